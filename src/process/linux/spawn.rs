//! Starts a program with its limits and confinement already in force.

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::ptr::{null, null_mut};

use rustix::process::{Pid, Resource, Rlimit, Signal, WaitOptions};

use super::bpf::Filter;
use super::errno::checked;
use super::filesystem::{self, FileRules};
use crate::process::launch::{Launch, Request};
use crate::units::KB;

const CHILD_STACK: usize = 64 * KB as usize;

/// What is the same for every run.
pub struct Spawner {
    command: Vec<CString>,
    environment: Vec<CString>,
    pub resources: Vec<(Resource, Rlimit)>,
    file_rules: Option<FileRules>,
    filter: Option<Filter>,
    child_stack: Vec<u128>,
}

impl Spawner {
    pub fn new(launch: &Launch, filter: Filter) -> io::Result<Self> {
        let variables = launch.variables()?.into_iter();
        let variables = variables.map(|(name, value)| [name, value].join("=".as_ref()));
        Ok(Self {
            command: c_strings(launch.command.iter().map(|word| word.as_bytes()))?,
            environment: c_strings(variables.map(OsStringExt::into_vec))?,
            resources: launch.backstops(),
            file_rules: launch.layers().landlock.then(|| FileRules::new(launch)),
            filter: launch.layers().seccomp.then_some(filter),
            child_stack: Vec::with_capacity(CHILD_STACK / size_of::<u128>()),
        })
    }

    /// `streams` become the program's descriptors 0, 1, 2 and so on.
    pub fn spawn(&mut self, request: &Request, streams: &[BorrowedFd]) -> io::Result<Pid> {
        let arguments = c_strings(request.arguments.iter().map(String::as_bytes))?;
        let variables = c_strings(request.variables.iter().map(String::as_bytes))?;
        let words = pointers(self.command.iter().chain(&arguments));
        let environment = pointers(variables.iter().chain(&self.environment));
        let ruleset = self.file_rules.as_ref().map(|it| it.ruleset(streams[0]));
        let ruleset = ruleset.transpose()?;
        let parent = rustix::process::getpid();
        in_child(&mut self.child_stack, || {
            rustix::process::setpgid(None, None)?;
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if rustix::process::getppid() != Some(parent) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(ruleset) = &ruleset {
                filesystem::enforce(ruleset.as_fd())?;
            }
            for (target, stream) in (0..).zip(streams) {
                // SAFETY: the child has its own descriptor table. The supervisor holds 0 to 3 open,
                // and 4 is the last target, so no stream is overwritten before it is copied.
                checked(unsafe { libc::dup2(stream.as_raw_fd(), target) })?;
            }
            for &(resource, limit) in &self.resources {
                rustix::process::setrlimit(resource, limit)?;
            }
            // SAFETY: an all-zero signal set is the empty one.
            unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), null_mut()) };
            self.filter.as_mut().map_or(Ok(()), Filter::install)?;
            // SAFETY: both lists end in null, and point to strings that outlive the call.
            checked(unsafe { libc::execve(words[0], words.as_ptr(), environment.as_ptr()) })
        })
    }
}

/// Starts a child that shares this process's memory until `exec` has replaced it. So `exec` must
/// not allocate; it returns only if it fails.
fn in_child(stack: &mut Vec<u128>, mut exec: impl FnMut() -> io::Result<c_int>) -> io::Result<Pid> {
    extern "C" fn enter(work: *mut c_void) -> c_int {
        // SAFETY: this is `work` below, which the parent does not touch while the child runs.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut failure = None;
    let mut work: &mut dyn FnMut() = &mut || failure = exec().err();
    let stack_top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this process has one thread and no signal handler, and sleeps until the child
    // has called `execve` or exited, so the child has `work` and the stack to itself.
    let id = unsafe { libc::clone(enter, stack_top.cast(), flags, (&raw mut work).cast()) };
    let id = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    if let Some(cause) = failure {
        rustix::process::waitpid(Some(id), WaitOptions::empty())?;
        return Err(cause);
    }
    Ok(id)
}

fn c_strings(words: impl Iterator<Item = impl Into<Vec<u8>>>) -> io::Result<Vec<CString>> {
    words.map(|word| Ok(CString::new(word)?)).collect()
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.map(|it| it.as_ptr()).chain([null()]).collect()
}
