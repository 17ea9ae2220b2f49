//! Watches a running program, stops it at a limit, and collects what it used.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::folder::{FILE_OVERHEAD, WorkFolder};
use super::launch::{
    Ending, Launch, Limits, MOST_THREADS, RERUN_MARGIN, Role, STDERR_GAP, Stop, Usage,
};
use super::running::{Activity, Running, Watch};
use super::system::{self, activity, cpu_time, resident_bytes};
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

impl Running<'_> {
    fn cpu(&self) -> Duration {
        self.of_this_run(cpu_time(self.id.as_raw_pid()))
    }

    fn of_this_run(&self, cpu: Duration) -> Duration {
        cpu.saturating_sub(self.resident.map_or(Duration::ZERO, |(_, before)| before))
    }
}

pub struct Monitor {
    folder: WorkFolder,
    limits: Limits,
    traps_allocations: bool,
    tick: Duration,
    /// From each end of stderr.
    stderr_kept: usize,
    child_signals: File,
    block: Vec<u8>,
}

/// What has been seen of a run so far.
#[derive(Default)]
struct Seen {
    stderr: Vec<u8>,
    stderr_bytes: u64,
    memory: u64,
    folder_bytes: u64,
    idle: Duration,
    last_tick: Duration,
    last_slow_tick: Duration,
    stopped: Option<Stop>,
}

impl Monitor {
    pub fn new(launch: &Launch) -> io::Result<Self> {
        let is_compiler = launch.role == Role::Compiler;
        Ok(Self {
            tick: if is_compiler { SLOW_TICK } else { TICK },
            folder: WorkFolder::open()?,
            limits: launch.limits,
            traps_allocations: launch.role == Role::Program
                && launch.sandbox.is_some_and(|it| it.seccomp),
            stderr_kept: if is_compiler { 64 } else { 8 } * KB as usize,
            child_signals: system::child_signals()?,
            block: vec![0; 64 * KB as usize],
        })
    }
}

impl Watch for Monitor {
    fn folder_usage(&self) -> u64 {
        self.folder.usage_at_rest()
    }

    fn wait(&mut self, run: &Running, judge: BorrowedFd) -> io::Result<Usage> {
        let mut seen = Seen::default();
        let tick = Timespec::try_from(self.tick).map_err(io::Error::other)?;
        // A process that ends with its run sends no reply, and that place is not polled.
        let reply = run.resident.map_or(judge, |(reply, _)| reply);
        let (ending, cpu, peak) = loop {
            let mut waits = [self.child_signals.as_fd(), run.stderr.as_fd(), judge, reply]
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            let count = if run.resident.is_some() { 4 } else { 3 };
            rustix::io::retry_on_intr(|| poll(&mut waits[..count], Some(&tick)))?;
            let has_replied = waits[3].revents().contains(PollFlags::IN);
            let [signalled, has_stderr, judge_gone, _] = waits.map(|it| !it.revents().is_empty());
            if has_stderr {
                self.read_stderr(run.stderr, &mut seen)?;
            }
            if judge_gone {
                kill_all(run.id);
            }
            if signalled {
                let _ = self.child_signals.read(&mut self.block)?;
                if let Some((ending, cpu, peak)) = reap(run.id)? {
                    let _ = kill_process_group(run.id, Signal::KILL);
                    break (ending, run.of_this_run(cpu), peak);
                }
            }
            if seen.stopped.is_none() {
                if has_replied {
                    let memory = resident_bytes(run.id.as_raw_pid());
                    break (Ending::default(), run.cpu(), memory);
                }
                seen.stopped = self.check_limits(run, &mut seen);
                if seen.stopped.is_some() {
                    kill_all(run.id);
                }
            }
        };
        let wall = run.started.elapsed();
        if rustix::io::ioctl_fionread(run.stderr)? > 0 {
            self.read_stderr(run.stderr, &mut seen)?;
        }
        let folder_bytes = self.folder.usage();
        seen.folder_bytes = seen.folder_bytes.max(folder_bytes.unwrap_or(0));
        Ok(Usage {
            ending,
            stopped: seen.stopped,
            cpu,
            wall,
            memory: seen.memory.max(peak),
            written: self.written(run, &seen),
            allocation_refused: self.traps_allocations && ending == Ending::Signalled(libc::SIGSYS),
            stderr: seen.stderr_text(),
            stderr_bytes: seen.stderr_bytes,
            left_files: folder_bytes.is_some(),
            ..Usage::default()
        })
    }
}

impl Monitor {
    fn check_limits(&self, run: &Running, seen: &mut Seen) -> Option<Stop> {
        let now = run.started.elapsed();
        if now - seen.last_tick < self.tick {
            return None;
        }
        seen.last_tick = now;
        let id = run.id.as_raw_pid();
        if now - seen.last_slow_tick >= SLOW_TICK {
            let is_working = |id| activity(id) == Activity::Working;
            if !is_working(id) && !run.request.partner.is_some_and(is_working) {
                if system::is_stuck_on_a_lock(id) {
                    return Some(Stop::Stuck);
                }
                // Capped, so that a stall of this process is not charged to the program.
                seen.idle += (now - seen.last_slow_tick).min(SLOW_TICK * 5);
            }
            if system::has_more_threads_than(id, MOST_THREADS) {
                return Some(Stop::Threads);
            }
            seen.last_slow_tick = now;
            seen.folder_bytes = seen.folder_bytes.max(self.folder.usage().unwrap_or(0));
        }
        seen.memory = seen.memory.max(resident_bytes(id));
        let (cpu, time) = (run.cpu(), run.request.time.unwrap_or(self.limits.time));
        if seen.memory > self.limits.memory {
            Some(Stop::Memory)
        } else if cpu > time.mul_f64(RERUN_MARGIN) {
            Some(Stop::Time)
        } else if cpu + seen.idle > (time * PATIENCE).max(LEAST_PATIENCE) {
            Some(Stop::Idle)
        } else {
            (self.written(run, seen) > self.limits.output).then_some(Stop::Output)
        }
    }

    fn written(&self, run: &Running, seen: &Seen) -> u64 {
        let stdout = run.stdout.and_then(|file| file.metadata().ok());
        // The first file is free of overhead, so that it may be exactly as large as the limit.
        let files = seen
            .folder_bytes
            .saturating_sub(run.given_bytes + FILE_OVERHEAD);
        stdout.map_or(0, |metadata| metadata.len()).max(files)
    }

    fn read_stderr(&mut self, mut pipe: &PipeReader, seen: &mut Seen) -> io::Result<()> {
        let count = pipe.read(&mut self.block)?;
        seen.stderr.extend_from_slice(&self.block[..count]);
        seen.stderr_bytes += count as u64;
        if seen.stderr.len() > 2 * self.stderr_kept {
            seen.stderr
                .drain(self.stderr_kept..seen.stderr.len() - self.stderr_kept);
        }
        Ok(())
    }
}

impl Seen {
    fn stderr_text(&self) -> String {
        if self.stderr_bytes == self.stderr.len() as u64 {
            return String::from_utf8_lossy(&self.stderr).into_owned();
        }
        let (start, end) = self.stderr.split_at(self.stderr.len() / 2);
        [start, end]
            .map(String::from_utf8_lossy)
            .join(&format!("\n{STDERR_GAP}\n"))
    }
}

fn kill_all(id: Pid) {
    let _ = kill_process_group(id, Signal::KILL);
    let _ = kill_process(id, Signal::KILL);
}

/// How it ended, its CPU time and its peak memory, if it has ended.
fn reap(id: Pid) -> io::Result<Option<(Ending, Duration, u64)>> {
    let mut status = 0;
    // SAFETY: all-zero bytes are a valid `rusage`, and both pointers are to locals.
    let (reaped, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(id.as_raw_pid(), &mut status, libc::WNOHANG, &mut used),
            used,
        )
    };
    let ending = match libc::WIFEXITED(status) {
        true => Ending::Exited(libc::WEXITSTATUS(status)),
        false => Ending::Signalled(libc::WTERMSIG(status)),
    };
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let cpu = time(used.ru_utime) + time(used.ru_stime);
    match reaped {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some((ending, cpu, used.ru_maxrss as u64 * PEAK_UNIT))),
    }
}
