//! The supervisor process: it serves one judge's requests to run one program.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use super::channel::Channel;
use super::launch::{Ending, Instruction, Launch, Reply, Request, Usage};
use super::monitor::Monitor;
use super::running::{Running, Watch};
use super::system::{self, Spawner, Warm};
use crate::error::shortage;

/// The hidden first argument that makes the binary a supervisor.
pub const SUPERVISE: &str = "--internal-supervisor";

/// Talks to the judge on stdin, until the judge hangs up or dies.
pub fn supervise() -> ExitCode {
    let Ok(socket) = forget_inherited().and_then(|()| io::stdin().as_fd().try_clone_to_owned())
    else {
        return ExitCode::FAILURE;
    };
    let mut channel = Channel::new(UnixStream::from(socket));
    match serve(&mut channel) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let message = shortage(&cause).map_or_else(|| cause.to_string(), str::to_owned);
            let _ = channel.send(&Reply::Failed(message), &[]);
            ExitCode::FAILURE
        }
    }
}

/// Programs get none of the shell's descriptors, and none of its signal actions.
fn forget_inherited() -> io::Result<()> {
    let names = std::fs::read_dir(system::OWN_DESCRIPTORS)?.flatten();
    let open = Vec::from_iter(names.filter_map(|it| it.file_name().to_str()?.parse().ok()));
    for descriptor in open.into_iter().filter(|&it| it > 2) {
        // SAFETY: nothing in this process owns one yet; the listing's own gives EBADF.
        unsafe { libc::close(descriptor) };
    }
    for signal in 1..32 {
        // SAFETY: the default action runs none of this process's code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    Ok(())
}

fn serve(judge: &mut Channel) -> io::Result<()> {
    let Some((launch, hidden)) = judge.receive::<(Launch, Vec<PathBuf>)>(|_| Ok(()))? else {
        return Ok(());
    };
    system::prepare_supervisor(&launch, &hidden)?;
    let mut supervisor = Supervisor {
        too_large_to_load: system::is_too_large_to_load(&launch),
        spawner: Spawner::new(&launch)?,
        monitor: Monitor::new(&launch)?,
        warm: None,
        launch: &launch,
    };
    system::confine_supervisor(&launch)?;
    while let Some(instruction) = judge.receive(|_| Ok(()))? {
        let reply = match instruction {
            Instruction::Run(request) => Reply::Finished(supervisor.run(&request, judge)?),
            Instruction::PrepareWarm(kind) => {
                supervisor.warm = Some(Warm::new(kind, streams(judge)?)?);
                continue;
            }
            Instruction::RunWarm(request) => match supervisor.run_warm(&request, judge) {
                Some(usage) => Reply::Finished(usage),
                None => Reply::CannotRunWarm,
            },
        };
        judge.send(&reply, &[])?;
    }
    Ok(())
}

/// The stdin and stdout that came with the last instruction.
fn streams(judge: &mut Channel) -> io::Result<[OwnedFd; 2]> {
    let too_few = || rustix::io::Errno::MFILE.into();
    judge.take_descriptors().ok_or_else(too_few)
}

struct Supervisor<'a> {
    launch: &'a Launch,
    too_large_to_load: bool,
    spawner: Spawner,
    monitor: Monitor,
    warm: Option<Warm>,
}

impl Supervisor<'_> {
    fn run(&mut self, request: &Request, judge: &mut Channel) -> io::Result<Usage> {
        let [stdin, stdout] = streams(judge)?;
        if self.too_large_to_load && !request.announce {
            return Ok(Usage {
                ending: Ending::Signalled(libc::SIGSEGV),
                allocation_refused: true,
                ..Usage::default()
            });
        }
        let (stderr, stderr_writer) = io::pipe()?;
        let given_bytes = self.monitor.folder_usage();
        let started = Instant::now();
        let id = self.spawner.spawn(
            request,
            &[stdin.as_fd(), stdout.as_fd(), stderr_writer.as_fd()],
        )?;
        if request.announce {
            judge.send(&Reply::Started(id.as_raw_pid()), &[])?;
        }
        // A pipe is let go, so that its other end sees the program close it.
        drop(stdin);
        let stdout =
            Some(File::from(stdout)).filter(|file| file.metadata().is_ok_and(|it| it.is_file()));
        let watched = Running {
            id,
            started,
            request,
            stdout: stdout.as_ref(),
            stderr: &stderr,
            given_bytes,
            resident: None,
        };
        self.monitor.wait(&watched, judge.as_fd())
    }

    fn run_warm(&mut self, request: &Request, judge: &Channel) -> Option<Usage> {
        let mut warm = self.warm.take().filter(|_| !self.too_large_to_load)?;
        let usage = warm.run(self.launch, request, &mut self.monitor, judge.as_fd())?;
        self.warm = Some(warm);
        Some(usage)
    }
}
