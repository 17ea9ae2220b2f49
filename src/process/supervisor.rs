//! The supervisor process: it serves one judge's requests to run one program.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;
use std::time::Instant;

use super::channel::Channel;
use super::launch::{Ending, Instruction, Launch, Reply, Request, Role, Usage};
use super::monitor::{Monitor, Running};
use super::spawn::{Spawner, prepare_parent};
use super::warm::{Server, SharedStreams, WarmStart};
use super::{elf, footprint, syscalls};
use crate::error::shortage;

/// The hidden first argument that makes the binary a supervisor.
pub const SUPERVISE: &str = "--internal-supervisor";

/// A server that must be started again after every few runs is slower than none.
const COST_OF_A_START: u64 = 4;
const FIRST_CREDIT: u64 = 5 * COST_OF_A_START;

/// Talks to the judge on stdin, until the judge hangs up or dies.
pub fn supervise() -> ExitCode {
    let Ok(socket) = io::stdin().as_fd().try_clone_to_owned() else {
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

fn serve(judge: &mut Channel) -> io::Result<()> {
    let Some(launch) = judge.receive::<Launch>(|_| Ok(()))? else {
        return Ok(());
    };
    prepare_parent(&launch)?;
    let is_measured = launch.role == Role::Program;
    let mut supervisor = Supervisor {
        too_large_to_load: is_measured
            && elf::loaded_size(launch.command[0].as_ref()) > launch.limits.largest_allocation(),
        spawner: Spawner::new(&launch)?,
        monitor: Monitor::new(&launch)?,
        warm: None,
        launch: &launch,
    };
    if is_measured {
        footprint::shed();
    }
    if launch.has_seccomp() {
        syscalls::for_supervisor(&launch).install(rustix::process::getpid())?;
    }
    while let Some(instruction) = judge.receive(|_| Ok(()))? {
        let reply = match instruction {
            Instruction::Run(request) => Reply::Finished(supervisor.run(&request, judge)?),
            Instruction::PrepareWarm(kind) => {
                supervisor.warm = Some(Warm {
                    kind,
                    streams: SharedStreams::new(streams(judge)?)?,
                    server: None,
                    credit: FIRST_CREDIT,
                });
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

struct Warm {
    kind: WarmStart,
    streams: SharedStreams,
    server: Option<Server>,
    /// Each run earns one, and each start of a server costs `COST_OF_A_START`.
    credit: u64,
}

impl Supervisor<'_> {
    fn run(&mut self, request: &Request, judge: &mut Channel) -> io::Result<Usage> {
        let [stdin, stdout] = streams(judge)?;
        // The kernel may refuse to load it, and that would look like any other crash.
        if self.too_large_to_load && !request.announce {
            return Ok(Usage {
                ending: Ending::Signalled(libc::SIGSEGV),
                allocation_refused: true,
                ..Usage::default()
            });
        }
        let (stderr, stderr_writer) = io::pipe()?;
        let given_bytes = self.monitor.folder.usage_at_rest();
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
        let (streams, judge) = (&warm.streams, judge.as_fd());
        let mut server = match warm.server.filter(|it| it.can_serve(request)) {
            Some(server) => server,
            None => {
                warm.credit = warm.credit.checked_sub(COST_OF_A_START)?;
                Server::start(&warm.kind, self.launch, request, streams, judge).ok()?
            }
        };
        let usage = server
            .run(request, streams, &mut self.monitor, judge)
            .ok()?;
        (warm.server, warm.credit) = (Some(server), warm.credit + 1);
        self.warm = Some(warm);
        Some(usage)
    }
}
