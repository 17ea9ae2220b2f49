//! Watches a running program, stops it at a limit, and collects what it used.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::folder::{FILE_OVERHEAD, WorkFolder};
use super::launch::{Activity, Ending, Launch, Request, Role, Stop, Usage};
use super::launch::{MOST_THREADS, RERUN_MARGIN, STDERR_GAP};
use super::proc;
use crate::units::KB;

/// Of `ru_maxrss`.
const PEAK_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { KB };
const TICK: Duration = Duration::from_millis(2);
/// For the checks that walk a folder, and for a compiler, whose measurements nobody reads.
const SLOW_TICK: Duration = Duration::from_millis(20);
/// Working and sleeping together may take this many times the time limit, and at least
/// `LEAST_PATIENCE`. Waiting for a core is neither.
const PATIENCE: u32 = 3;
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

pub struct Monitor<'a> {
    launch: &'a Launch,
    folder: WorkFolder,
    child_signals: File,
    block: Vec<u8>,
}

/// One run, from just before its start.
pub struct LiveRun<'a> {
    request: &'a Request,
    started: Instant,
    /// What the work folder held at the start.
    given_bytes: u64,
    stderr: &'a PipeReader,
    pub stdout: Option<&'a File>,
    /// For a process that outlives the run: what becomes readable when the run is over, and the
    /// CPU time that the process had already used.
    pub resident: Option<(BorrowedFd<'a>, Duration)>,
}

/// What has been seen of a run so far.
#[derive(Default)]
struct Seen {
    usage: Usage,
    stderr: Vec<u8>,
    folder_bytes: u64,
    idle: Duration,
    last_slow_tick: Duration,
}

impl<'a> LiveRun<'a> {
    pub fn new(request: &'a Request, stderr: &'a PipeReader, monitor: &Monitor) -> Self {
        Self {
            request,
            given_bytes: monitor.folder.usage_at_rest(),
            started: Instant::now(),
            stderr,
            stdout: None,
            resident: None,
        }
    }

    fn own_part(&self, cpu: Duration) -> Duration {
        cpu.saturating_sub(self.resident.map_or(Duration::ZERO, |(_, before)| before))
    }

    fn written(&self, folder_bytes: u64) -> u64 {
        let stdout = self.stdout.and_then(|file| file.metadata().ok());
        // The first file is free of overhead, so that it may be exactly as large as the limit.
        let files = folder_bytes.saturating_sub(self.given_bytes + FILE_OVERHEAD);
        stdout.map_or(0, |metadata| metadata.len()).max(files)
    }
}

impl<'a> Monitor<'a> {
    /// `child_signals` becomes readable when a child ends.
    pub fn new(launch: &'a Launch, child_signals: File) -> io::Result<Self> {
        Ok(Self {
            launch,
            folder: WorkFolder::open()?,
            child_signals,
            block: vec![0; 64 * KB as usize],
        })
    }

    /// Returns once the run is over. If the judge goes away, the program is killed.
    pub fn wait(&mut self, process: Pid, run: LiveRun) -> io::Result<Usage> {
        let id = process.as_raw_pid();
        let judge = io::stdin();
        let mut seen = Seen::default();
        let is_compiler = self.launch.role == Role::Compiler;
        let tick = if is_compiler { SLOW_TICK } else { TICK };
        let stderr_kept = if is_compiler { 64 } else { 8 } * KB as usize;
        let timeout = Timespec::try_from(tick).map_err(io::Error::other)?;
        // A process that ends with its run sends no reply, and that place is not polled.
        let judge = judge.as_fd();
        let stderr = run.stderr.as_fd();
        let (reply, count) = run.resident.map_or((judge, 3), |(reply, _)| (reply, 4));
        let (ending, cpu, peak) = loop {
            let mut waits = [self.child_signals.as_fd(), stderr, judge, reply]
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            rustix::io::retry_on_intr(|| poll(&mut waits[..count], Some(&timeout)))?;
            let has_replied = waits[3].revents().contains(PollFlags::IN);
            let [signalled, has_stderr, judge_gone, _] = waits.map(|it| !it.revents().is_empty());
            if has_stderr {
                seen.read_stderr(run.stderr, &mut self.block, stderr_kept)?;
            }
            if judge_gone {
                kill(id);
            }
            if signalled {
                let _ = self.child_signals.read(&mut self.block)?;
                if let Some(used) = reap(id)? {
                    let _ = kill_process_group(process, Signal::KILL);
                    break used;
                }
            }
            let is_live = seen.usage.stopped.is_none();
            let now = run.started.elapsed();
            if is_live && has_replied {
                let memory = proc::resident_bytes(id);
                break (Ending::default(), proc::cpu_time(id), memory);
            } else if is_live && now - seen.usage.wall >= tick {
                seen.usage.wall = now;
                seen.usage.stopped = self.check_limits(id, &run, &mut seen).inspect(|_| kill(id));
            }
        };
        let wall = run.started.elapsed();
        if rustix::io::ioctl_fionread(run.stderr)? > 0 {
            seen.read_stderr(run.stderr, &mut self.block, stderr_kept)?;
        }
        let traps_allocations = self.launch.role == Role::Program && self.launch.layers().seccomp;
        let left = self.folder.usage();
        Ok(Usage {
            ending,
            cpu: run.own_part(cpu),
            wall,
            memory: seen.usage.memory.max(peak),
            written: run.written(seen.folder_bytes.max(left.unwrap_or(0))),
            allocation_refused: traps_allocations && ending == Ending::Signalled(libc::SIGSYS),
            stderr: seen.stderr_text(),
            left_files: left.is_some(),
            ..seen.usage
        })
    }

    fn check_limits(&self, id: i32, run: &LiveRun, seen: &mut Seen) -> Option<Stop> {
        let since_slow_tick = seen.usage.wall - seen.last_slow_tick;
        if since_slow_tick >= SLOW_TICK {
            let is_working = |id| proc::activity(id) == Activity::Working;
            if !is_working(id) && !run.request.partner.is_some_and(is_working) {
                if proc::is_stuck_on_a_lock(id) {
                    return Some(Stop::Stuck);
                }
                // Capped, so that a stall of this process is not charged to the program.
                seen.idle += since_slow_tick.min(SLOW_TICK * 5);
            }
            if proc::has_more_threads_than(id, MOST_THREADS) {
                return Some(Stop::Threads);
            }
            seen.last_slow_tick = seen.usage.wall;
            seen.folder_bytes = seen.folder_bytes.max(self.folder.usage().unwrap_or(0));
        }
        seen.usage.memory = seen.usage.memory.max(proc::resident_bytes(id));
        let limits = self.launch.limits;
        let cpu = run.own_part(proc::cpu_time(id));
        let time = run.request.time.unwrap_or(limits.time);
        if seen.usage.memory > limits.memory {
            Some(Stop::Memory)
        } else if cpu > time.mul_f64(RERUN_MARGIN) {
            Some(Stop::Time)
        } else if cpu + seen.idle > (time * PATIENCE).max(LEAST_PATIENCE) {
            Some(Stop::Idle)
        } else {
            (run.written(seen.folder_bytes) > limits.output).then_some(Stop::Output)
        }
    }
}

impl Seen {
    /// So many bytes are `kept` from each end.
    fn read_stderr(&mut self, mut pipe: impl Read, room: &mut [u8], kept: usize) -> io::Result<()> {
        let count = pipe.read(room)?;
        self.stderr.extend_from_slice(&room[..count]);
        self.usage.stderr_bytes += count as u64;
        if self.stderr.len() > 2 * kept {
            self.stderr.drain(kept..self.stderr.len() - kept);
        }
        Ok(())
    }

    fn stderr_text(&self) -> String {
        if self.usage.stderr_bytes == self.stderr.len() as u64 {
            return String::from_utf8_lossy(&self.stderr).into_owned();
        }
        let (start, end) = self.stderr.split_at(self.stderr.len() / 2);
        let [start, end] = [start, end].map(String::from_utf8_lossy);
        format!("{start}\n{STDERR_GAP}\n{end}")
    }
}

/// With any processes that it has started.
pub fn kill(id: i32) {
    if let Some(id) = Pid::from_raw(id) {
        let _ = kill_process_group(id, Signal::KILL);
        let _ = kill_process(id, Signal::KILL);
    }
}

/// How it ended, its CPU time and its peak memory, if it has ended.
fn reap(id: i32) -> io::Result<Option<(Ending, Duration, u64)>> {
    let mut status = 0;
    // SAFETY: all-zero bytes are a valid `rusage`.
    let mut used = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to locals.
    let reaped = unsafe { libc::wait4(id, &mut status, libc::WNOHANG, &mut used) };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let ending = match libc::WIFEXITED(status) {
        true => Ending::Exited(libc::WEXITSTATUS(status)),
        false => Ending::Signalled(libc::WTERMSIG(status)),
    };
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let cpu = time(used.ru_utime) + time(used.ru_stime);
    Ok((reaped > 0).then_some((ending, cpu, used.ru_maxrss as u64 * PEAK_UNIT)))
}
