//! Starts a program with its limits in force, and tells when it ends.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicI32, Ordering};

use rustix::process::{Pid, Resource, setrlimit};

use crate::process::launch::{Launch, Request};

/// Gets a byte for each child that ends.
static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);

/// Gives the way to start the program, and a file that becomes readable when a child ends.
pub fn prepare_supervisor(launch: &Launch, _hidden: &[PathBuf]) -> io::Result<(Spawner, File)> {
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
    Ok((Spawner(launch.clone()), OwnedFd::from(reader).into()))
}

pub struct Spawner(Launch);

impl Spawner {
    pub fn spawn(&mut self, request: &Request, streams: &[BorrowedFd]) -> io::Result<Pid> {
        let launch = &self.0;
        let mut command = Command::new(&launch.command[0]);
        command
            .args(&launch.command[1..])
            .args(&request.arguments)
            .env_clear()
            .envs(launch.variables()?)
            .envs(request.variables.iter().filter_map(|it| it.split_once('=')))
            .stdin(streams[0].try_clone_to_owned()?)
            .stdout(streams[1].try_clone_to_owned()?)
            .stderr(streams[2].try_clone_to_owned()?)
            .process_group(0);
        let mut backstops = launch.backstops();
        // macOS has no working limit on memory, so only the monitor holds a program to one.
        backstops.retain(|(resource, _)| *resource != Resource::Data);
        let limit = move || {
            // It may also refuse a limit on the stack. No verdict rests on a backstop.
            backstops.iter().for_each(|it| _ = setrlimit(it.0, it.1));
            Ok(())
        };
        // SAFETY: between fork and exec the child only makes system calls.
        unsafe { command.pre_exec(limit) };
        Ok(Pid::from_child(&command.spawn()?))
    }
}
