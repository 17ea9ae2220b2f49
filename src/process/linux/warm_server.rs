//! The supervisor's handle on a warm server.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
    waitpid,
};

use super::spawn::Spawner;
use super::{proc, syscalls};
use crate::process::launch::{Ending, Launch, Request, Usage};
use crate::process::running::{Running, Watch};
use crate::process::warm::WarmStart;

const REPLY_TIMEOUT: Timespec = Timespec {
    tv_sec: 10,
    tv_nsec: 0,
};
/// A pipe delivers this much in one piece.
const LONGEST_REQUEST: usize = 4096;
/// In a JVM's reply: the run has left something behind.
const SPENT: i32 = 256;

pub struct SharedStreams {
    stdin: File,
    stdout: File,
    stderr: (PipeReader, PipeWriter),
}

impl SharedStreams {
    pub fn new([stdin, stdout]: [OwnedFd; 2]) -> io::Result<Self> {
        Ok(Self {
            stdin: stdin.into(),
            stdout: stdout.into(),
            stderr: io::pipe()?,
        })
    }
}

pub struct Server {
    id: Pid,
    forks: bool,
    /// Its filter lets it fork only with this, which no child is left knowing.
    password: [u32; 2],
    /// How many arguments and variables each request must have.
    shape: (usize, usize),
    /// The reading end is kept open here too, so that writing to a dead server raises no signal.
    requests: (PipeReader, PipeWriter),
    replies: PipeReader,
    /// What start-up took, which a cold run would be charged.
    start_up: (Duration, u64),
    memory_limit: u64,
    is_spent: bool,
}

impl Server {
    /// An error means that the program cannot be run warm.
    pub fn start(
        kind: &WarmStart,
        cold: &Launch,
        request: &Request,
        streams: &SharedStreams,
        judge: BorrowedFd,
    ) -> io::Result<Self> {
        let launch = kind.server_launch(cold).ok_or(io::ErrorKind::Unsupported)?;
        let password = [0, 1].map(|half| RandomState::new().hash_one(half) as u32 | 1);
        let filter = match kind.forks() {
            true => syscalls::for_fork_server(password, *kind == WarmStart::Python),
            false => syscalls::for_each_run(&launch),
        };
        let (requests, (replies, their_end)) = (io::pipe()?, io::pipe()?);
        let descriptors = [
            streams.stdin.as_fd(),
            streams.stdout.as_fd(),
            streams.stderr.1.as_fd(),
            requests.0.as_fd(),
            their_end.as_fd(),
        ];
        // Only the stub needs places for the words of later requests.
        let none = Request::default();
        let words = if *kind == WarmStart::Stub {
            request
        } else {
            &none
        };
        let id = Spawner::for_server(&launch, filter)?.spawn(words, &descriptors)?;
        drop(their_end);
        let mut server = Self {
            id,
            forks: kind.forks(),
            password,
            shape: shape(request),
            requests,
            replies,
            start_up: Default::default(),
            memory_limit: cold.limits.memory,
            is_spent: false,
        };
        server.reply(judge)?;
        let id = id.as_raw_pid();
        server.start_up = (proc::cpu_time(id), proc::resident_bytes(id));
        Ok(server)
    }

    pub fn can_serve(&self, request: &Request) -> bool {
        !self.is_spent && self.shape == shape(request)
    }

    /// An error means that the server is of no more use.
    pub fn run(
        &mut self,
        request: &Request,
        streams: &SharedStreams,
        monitor: &mut impl Watch,
        judge: BorrowedFd,
    ) -> io::Result<Usage> {
        (&streams.stdin).rewind()?;
        (&streams.stdout).rewind()?;
        let mut watched = Running {
            id: self.id,
            started: Instant::now(),
            request,
            stdout: Some(&streams.stdout),
            stderr: &streams.stderr.0,
            given_bytes: monitor.folder_usage(),
            resident: None,
        };
        let mut usage = if self.forks {
            self.send(request)?;
            watched.id = self.child(judge)?;
            let mut usage = monitor.wait(&watched, judge)?;
            usage.memory += self.start_up.1;
            usage
        } else {
            watched.resident = Some((self.replies.as_fd(), proc::cpu_time(self.id.as_raw_pid())));
            self.send(request)?;
            kill_process(self.id, Signal::CONT)?;
            let mut usage = monitor.wait(&watched, judge)?;
            self.pause(&mut usage, judge);
            usage
        };
        usage.start_up = self.start_up.0;
        usage.cpu += usage.start_up;
        usage.was_warm = true;
        Ok(usage)
    }

    /// Takes in how a JVM's run ended, and stops it, so that nothing runs while nobody watches.
    fn pause(&mut self, usage: &mut Usage, judge: BorrowedFd) {
        self.is_spent = true;
        if self.is_reaped() {
            return;
        }
        let reply = self.reply(judge).unwrap_or(SPENT + 1);
        usage.ending = Ending::Exited(reply % SPENT);
        // Garbage and compiled code add up from run to run.
        let has_grown = usage.memory > self.memory_limit / 10 * 8;
        self.is_spent = reply >= SPENT || has_grown || kill_process(self.id, Signal::STOP).is_err();
    }

    fn send(&self, request: &Request) -> io::Result<()> {
        let numbers = [
            self.password[0],
            self.password[1],
            request.arguments.len() as u32,
        ];
        let mut bytes = numbers.map(u32::to_ne_bytes).concat();
        for word in request.arguments.iter().chain(&request.variables) {
            bytes.extend(word.bytes().chain([0]));
        }
        if bytes.len() > LONGEST_REQUEST {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        (&self.requests.1).write_all(&bytes)
    }

    /// The number is believed only if it names our own child, or we could be made to kill a
    /// stranger.
    fn child(&self, judge: BorrowedFd) -> io::Result<Pid> {
        let id = Pid::from_raw(self.reply(judge)?.max(0));
        id.filter(|&id| id != self.id && is_child(id))
            .ok_or_else(|| io::Error::other("the server could not fork"))
    }

    fn reply(&self, judge: BorrowedFd) -> io::Result<i32> {
        let mut waits = [
            PollFd::new(&self.replies, PollFlags::IN),
            PollFd::new(&judge, PollFlags::IN),
        ];
        rustix::io::retry_on_intr(|| poll(&mut waits, Some(&REPLY_TIMEOUT)))?;
        let mut bytes = [0; 4];
        if waits[0].revents().is_empty() || (&self.replies).read(&mut bytes)? != bytes.len() {
            return Err(io::Error::other("the server gave no reply"));
        }
        Ok(i32::from_ne_bytes(bytes))
    }

    fn is_reaped(&self) -> bool {
        !is_child(self.id)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !self.is_reaped() {
            let _ = kill_process_group(self.id, Signal::KILL);
            let _ = waitpid(Some(self.id), WaitOptions::empty());
        }
    }
}

fn shape(request: &Request) -> (usize, usize) {
    (request.arguments.len(), request.variables.len())
}

fn is_child(id: Pid) -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::Pid(id), only_look).is_ok()
}
