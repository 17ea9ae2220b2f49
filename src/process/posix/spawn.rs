//! Starts a program with its limits in force, and tells when it ends.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicI32, Ordering};

use rustix::process::{Pid, Resource, setrlimit};

use crate::process::launch::{Launch, Request};
use crate::process::{environment, resources};

/// The writing end of `child_signals`.
static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);

pub struct Spawner(Launch);

impl Spawner {
    pub fn new(launch: &Launch) -> io::Result<Self> {
        Ok(Self(launch.clone()))
    }

    pub fn spawn(&mut self, request: &Request, streams: &[BorrowedFd]) -> io::Result<Pid> {
        let launch = &self.0;
        let mut command = Command::new(&launch.command[0]);
        command
            .args(&launch.command[1..])
            .args(&request.arguments)
            .env_clear()
            .envs(environment::variables(launch)?)
            .envs(request.variables.iter().filter_map(|it| it.split_once('=')))
            .stdin(streams[0].try_clone_to_owned()?)
            .stdout(streams[1].try_clone_to_owned()?)
            .stderr(streams[2].try_clone_to_owned()?)
            .process_group(0);
        let mut backstops = resources::backstops(launch);
        // macOS has no working limit on memory, so only the monitor holds a program to one.
        backstops.retain(|(resource, _)| *resource != Resource::Data);
        let limit = move || {
            backstops
                .iter()
                .try_for_each(|it| Ok(setrlimit(it.0, it.1)?))
        };
        // SAFETY: between fork and exec the child only makes system calls.
        unsafe { command.pre_exec(limit) };
        environment::start(launch, || Ok(Pid::from_child(&command.spawn()?)))
    }
}

/// Becomes readable when a child ends.
pub fn child_signals() -> io::Result<File> {
    extern "C" fn note(_signal: libc::c_int) {
        // SAFETY: `write` may be called from a handler, and the pipe is never closed.
        unsafe { libc::write(SIGNAL_PIPE.load(Ordering::Relaxed), c"!".as_ptr().cast(), 1) };
    }
    let (reader, writer) = io::pipe()?;
    SIGNAL_PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
    // SAFETY: the handler does only what a handler may, and an all-zero signal set is empty.
    unsafe {
        libc::signal(libc::SIGCHLD, note as *const () as libc::sighandler_t);
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
    }
    Ok(OwnedFd::from(reader).into())
}
