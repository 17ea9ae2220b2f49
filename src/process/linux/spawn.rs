//! Starts a program with its limits and confinement already in force.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use rustix::process::{Pid, Resource, Rlimit, Signal, WaitOptions, getpid};

use super::bpf::Filter;
use super::filesystem::{self, FileRules};
use super::syscalls;
use crate::process::launch::{Launch, Request};
use crate::process::{environment, resources};
use crate::units::KB;

const CHILD_STACK: usize = 64 * KB as usize;

pub struct Spawner {
    launch: Launch,
    prepared: Prepared,
}

/// What is the same for every run.
struct Prepared {
    command: Vec<CString>,
    environment: Vec<CString>,
    resources: Vec<(Resource, Rlimit)>,
    file_rules: Option<FileRules>,
    filter: Option<Filter>,
    child_stack: Vec<u128>,
}

impl Spawner {
    pub fn new(launch: &Launch) -> io::Result<Self> {
        let landlock = launch.sandbox.is_some_and(|layers| layers.landlock);
        let prepared = Prepared {
            command: c_strings(launch.command.iter().map(|word| word.as_bytes()))?,
            environment: variables(launch)?,
            resources: resources::backstops(launch),
            file_rules: landlock.then(|| FileRules::new(launch)),
            filter: launch.has_seccomp().then(|| syscalls::for_each_run(launch)),
            child_stack: Vec::with_capacity(CHILD_STACK / size_of::<u128>()),
        };
        let launch = launch.clone();
        Ok(Self { launch, prepared })
    }

    /// A warm server has a filter of its own, and no CPU limit, which would add up.
    pub fn for_server(launch: &Launch, filter: Filter) -> io::Result<Self> {
        let mut spawner = Self::new(launch)?;
        spawner.prepared.filter = launch.has_seccomp().then_some(filter);
        spawner
            .prepared
            .resources
            .retain(|it| it.0 != Resource::Cpu);
        Ok(spawner)
    }

    /// `streams` become the program's descriptors 0, 1, 2 and so on.
    pub fn spawn(&mut self, request: &Request, streams: &[BorrowedFd]) -> io::Result<Pid> {
        let arguments = c_strings(request.arguments.iter().map(String::as_bytes))?;
        let variables = c_strings(request.variables.iter().map(String::as_bytes))?;
        let Self { launch, prepared } = self;
        environment::start(launch, || prepared.spawn(&arguments, &variables, streams))
    }
}

impl Prepared {
    fn spawn(
        &mut self,
        arguments: &[CString],
        variables: &[CString],
        streams: &[BorrowedFd],
    ) -> io::Result<Pid> {
        let mut setup = ChildSetup {
            parent: getpid(),
            streams,
            resources: &self.resources,
            ruleset: self
                .file_rules
                .as_ref()
                .map(|rules| rules.ruleset(streams[0]))
                .transpose()?,
            filter: self.filter.as_mut(),
            path: &self.command[0],
            words: pointers(self.command.iter().chain(arguments)),
            environment: pointers(variables.iter().chain(&self.environment)),
            failure: None,
        };
        let stack_top = self.child_stack.spare_capacity_mut().as_mut_ptr_range().end;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: this process has one thread and no signal handler, and sleeps until the child
        // has called `execve` or exited, so the child has `setup` and the stack to itself.
        let id = unsafe {
            libc::clone(
                become_program,
                stack_top.cast(),
                flags,
                (&raw mut setup).cast(),
            )
        };
        let id = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
        match setup.failure {
            None => Ok(id),
            Some(cause) => {
                rustix::process::waitpid(Some(id), WaitOptions::empty())?;
                Err(cause)
            }
        }
    }
}

/// All that the child needs, made beforehand: it shares its parent's heap, and must not allocate.
struct ChildSetup<'a> {
    parent: Pid,
    streams: &'a [BorrowedFd<'a>],
    resources: &'a [(Resource, Rlimit)],
    ruleset: Option<OwnedFd>,
    filter: Option<&'a mut Filter>,
    path: &'a CStr,
    words: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    failure: Option<io::Error>,
}

extern "C" fn become_program(setup: *mut c_void) -> c_int {
    // SAFETY: `try_spawn` passes its own `ChildSetup`, and does not touch it while this runs.
    let setup = unsafe { &mut *setup.cast::<ChildSetup>() };
    setup.failure = setup.carry_out().err();
    127
}

impl ChildSetup<'_> {
    fn carry_out(&mut self) -> io::Result<()> {
        rustix::process::setpgid(None, None)?;
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if rustix::process::getppid() != Some(self.parent) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Some(ruleset) = &self.ruleset {
            filesystem::enforce(ruleset.as_fd())?;
        }
        for (target, stream) in (0..).zip(self.streams) {
            // SAFETY: the child has its own descriptor table. The supervisor holds 0 to 4
            // open, so no stream is overwritten before it is copied.
            if unsafe { libc::dup2(stream.as_raw_fd(), target) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        for &(resource, limit) in self.resources {
            rustix::process::setrlimit(resource, limit)?;
        }
        // SAFETY: an all-zero signal set is the empty one.
        unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut()) };
        if let Some(filter) = &mut self.filter {
            filter.install(getpid())?;
        }
        // SAFETY: both lists end in null, and point to strings that outlive the call.
        unsafe {
            libc::execve(
                self.path.as_ptr(),
                self.words.as_ptr(),
                self.environment.as_ptr(),
            )
        };
        Err(io::Error::last_os_error())
    }
}

fn variables(launch: &Launch) -> io::Result<Vec<CString>> {
    let pairs = environment::variables(launch)?.into_iter();
    c_strings(pairs.map(|(name, value)| [name.into_vec(), value.into_vec()].join(&b'=')))
}

fn c_strings(words: impl Iterator<Item = impl Into<Vec<u8>>>) -> io::Result<Vec<CString>> {
    words.map(|word| Ok(CString::new(word)?)).collect()
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings
        .into_iter()
        .map(|it| it.as_ptr())
        .chain([std::ptr::null()])
        .collect()
}
