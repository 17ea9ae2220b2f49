//! The supervisor's handle on a warm server.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Signal, WaitId, WaitIdOptions, kill_process, waitid};

use super::spawn::Spawner;
use super::syscalls;
use crate::process::launch::{Ending, Launch, Request, Usage};
use crate::process::monitor::{LiveRun, Monitor, kill};
use crate::process::proc;
use crate::process::warm::WarmStart;

const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
/// A pipe delivers this much in one piece.
const LONGEST_REQUEST: usize = 4096;
/// In a JVM's reply: the run has left something behind.
const SPENT: i32 = 256;

/// The stdin, stdout and stderr that all runs share.
pub struct Streams {
    pub stdin: File,
    pub stdout: File,
    pub stderr: (PipeReader, PipeWriter),
}

pub struct Server {
    id: Pid,
    forks: bool,
    /// Its filter lets it fork only with this, which no child is left knowing.
    password: [i32; 2],
    /// How many arguments and variables each request must have. Absent once the server is spent.
    shape: Option<(usize, usize)>,
    /// The reading end is kept open here too, so that writing to a dead server raises no signal.
    requests: (PipeReader, PipeWriter),
    replies: PipeReader,
    /// What start-up took, which a cold run would be charged.
    start_up_cpu: Duration,
    start_up_memory: u64,
    memory_limit: u64,
}

impl Server {
    /// An error means that the program cannot be run warm.
    pub fn start(
        kind: &WarmStart,
        launch: &Launch,
        first: &Request,
        streams: &Streams,
    ) -> io::Result<Self> {
        let password = [0, 1].map(|half| RandomState::new().hash_one(half) as i32 | 1);
        // Only the stub needs places for the words of later requests.
        let none = &Request::default();
        let (filter, words) = match kind {
            WarmStart::Stub => (syscalls::for_fork_server(password, false), first),
            WarmStart::Python => (syscalls::for_fork_server(password, true), none),
            WarmStart::Jvm(_) => (syscalls::for_each_run(launch), none),
        };
        let mut spawner = Spawner::new(launch, filter)?;
        // The time of all runs would add up.
        spawner.resources.retain(|it| it.0 != Resource::Cpu);
        let requests = io::pipe()?;
        let (replies, their_end) = io::pipe()?;
        let all = [
            streams.stdin.as_fd(),
            streams.stdout.as_fd(),
            streams.stderr.1.as_fd(),
            requests.0.as_fd(),
            their_end.as_fd(),
        ];
        let mut server = Self {
            id: launch.start(|| spawner.spawn(words, &all))?,
            forks: !matches!(kind, WarmStart::Jvm(_)),
            password,
            shape: Some((first.arguments.len(), first.variables.len())),
            requests,
            replies,
            start_up_cpu: Duration::ZERO,
            start_up_memory: 0,
            memory_limit: launch.limits.memory,
        };
        drop(their_end);
        server.reply()?;
        let id = server.id.as_raw_pid();
        server.start_up_cpu = proc::cpu_time(id);
        server.start_up_memory = proc::resident_bytes(id);
        Ok(server)
    }

    pub fn can_serve(&self, request: &Request) -> bool {
        self.shape == Some((request.arguments.len(), request.variables.len()))
    }

    /// An error means that the server is of no more use.
    pub fn run(
        &mut self,
        request: &Request,
        streams: &Streams,
        monitor: &mut Monitor,
    ) -> io::Result<Usage> {
        let mut stdin = &streams.stdin;
        let mut stdout = &streams.stdout;
        stdin.rewind()?;
        stdout.rewind()?;
        let mut run = LiveRun::new(request, &streams.stderr.0, monitor);
        run.stdout = Some(stdout);
        let mut usage;
        if self.forks {
            self.send(request)?;
            usage = monitor.wait(self.child()?, run)?;
            usage.memory += self.start_up_memory;
        } else {
            run.resident = Some((self.replies.as_fd(), proc::cpu_time(self.id.as_raw_pid())));
            self.send(request)?;
            kill_process(self.id, Signal::CONT)?;
            usage = monitor.wait(self.id, run)?;
            let may_go_on = is_child(self.id) && self.pause(&mut usage);
            self.shape = self.shape.filter(|_| may_go_on);
        }
        Ok(Usage {
            start_up: self.start_up_cpu,
            cpu: usage.cpu + self.start_up_cpu,
            was_warm: true,
            left_stdin_unread: stdin.stream_position()? == 0,
            ..usage
        })
    }

    /// Takes in how a JVM's run ended, and stops it, so that nothing runs while nobody watches.
    /// Says whether it is fit for another.
    fn pause(&self, usage: &mut Usage) -> bool {
        let reply = self.reply().unwrap_or(SPENT + 1);
        usage.ending = Ending::Exited(reply % SPENT);
        // Garbage and compiled code add up from run to run.
        let has_grown = usage.memory > self.memory_limit / 10 * 8;
        reply < SPENT && !has_grown && kill_process(self.id, Signal::STOP).is_ok()
    }

    fn send(&self, request: &Request) -> io::Result<()> {
        let [low, high] = self.password;
        let count = request.arguments.len() as i32;
        let mut bytes = [low, high, count].map(i32::to_ne_bytes).concat();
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
    fn child(&self) -> io::Result<Pid> {
        let id = Pid::from_raw(self.reply()?.max(0));
        id.filter(|&id| id != self.id && is_child(id))
            .ok_or_else(|| io::Error::other("the server could not fork"))
    }

    fn reply(&self) -> io::Result<i32> {
        let judge = io::stdin();
        let timeout = Timespec::try_from(REPLY_TIMEOUT).ok();
        let mut waits = [self.replies.as_fd(), judge.as_fd()]
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut waits, timeout.as_ref()))?;
        let mut bytes = [0; 4];
        if waits[0].revents().is_empty() || (&self.replies).read(&mut bytes)? != bytes.len() {
            return Err(io::Error::other("the server gave no reply"));
        }
        Ok(i32::from_ne_bytes(bytes))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if is_child(self.id) {
            kill(self.id.as_raw_pid());
            let _ = waitid(WaitId::Pid(self.id), WaitIdOptions::EXITED);
        }
    }
}

/// Not once it has been reaped.
fn is_child(id: Pid) -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::Pid(id), only_look).is_ok()
}
