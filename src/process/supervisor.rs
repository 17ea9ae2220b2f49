//! The supervisor process: it serves one judge's requests to run one program.

use std::io;
use std::os::fd::AsFd;
use std::process::ExitCode;

use super::channel::{Assignment, Channel, Instruction, Reply};
use super::elf;
use super::launch::{Ending, Role, Usage};
use super::monitor::{LiveRun, Monitor};
use super::system::{self, Warm};
use crate::error::shortage;

/// The hidden first argument that makes the binary a supervisor.
pub const SUPERVISE: &str = "--internal-supervisor";

/// Talks to the judge on stdin, until the judge hangs up or dies.
pub fn supervise() -> ExitCode {
    let Ok(socket) = forget_inherited().and(io::stdin().as_fd().try_clone_to_owned()) else {
        return ExitCode::FAILURE;
    };
    let mut judge = Channel::new(socket.into());
    let Err(cause) = serve(&mut judge) else {
        return ExitCode::SUCCESS;
    };
    let message = shortage(&cause).map_or_else(|| cause.to_string(), str::to_owned);
    let _ = judge.send(&Reply::Failed(message), &[]);
    ExitCode::FAILURE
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
    let Some(Assignment {
        launch,
        hidden,
        warm,
    }) = judge.receive()?
    else {
        return Ok(());
    };
    let warm = warm.map(|kind| Warm::new(kind, &launch, judge.take_streams()?));
    // The kernel may refuse such a program, and that would look like any other crash.
    let is_too_large = launch.role == Role::Program
        && elf::loaded_size(launch.command[0].as_ref()) > launch.limits.largest_allocation();
    let mut warm = warm.transpose()?.filter(|_| !is_too_large);
    let (mut spawner, child_signals) = system::prepare_supervisor(&launch, &hidden)?;
    let mut monitor = Monitor::new(&launch, child_signals)?;
    while let Some(instruction) = judge.receive()? {
        let usage = match instruction {
            Instruction::RunWarm(request) => warm.take().and_then(|mut it| {
                let usage = it.run(&request, &mut monitor)?;
                warm = Some(it);
                Some(usage)
            }),
            Instruction::Run(request) if is_too_large && !request.announce => {
                judge.take_streams()?;
                Some(Usage {
                    ending: Ending::Signalled(libc::SIGSEGV),
                    allocation_refused: true,
                    ..Usage::default()
                })
            }
            Instruction::Run(request) => {
                let [stdin, stdout] = judge.take_streams()?;
                let (stderr, writer) = io::pipe()?;
                let mut run = LiveRun::new(&request, &stderr, &monitor);
                let streams = [stdin.as_fd(), stdout.as_fd(), writer.as_fd()];
                let id = launch.start(|| spawner.spawn(&request, &streams))?;
                if request.announce {
                    judge.send(&Reply::Started(id.as_raw_pid()), &[])?;
                }
                // A pipe is let go, so that its other end sees the program close it.
                drop(stdin);
                let stdout = Some(stdout).filter(|it| it.metadata().is_ok_and(|it| it.is_file()));
                run.stdout = stdout.as_ref();
                Some(monitor.wait(id, run)?)
            }
        };
        judge.send(&usage.map_or(Reply::CannotRunWarm, Reply::Finished), &[])?;
    }
    Ok(())
}
