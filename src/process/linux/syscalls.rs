//! The seccomp policy: which system calls a confined program may make.

use libc::*;

use super::bpf::Action::{Allow, Deny, Kill};
use super::bpf::Condition::{Above, AnyBit, Masked, OneOf};
use super::bpf::{CallRule, Condition, Filter, OWN_ID};
use crate::process::launch::{Launch, Role};

/// These touch only the caller, or files that Landlock guards. A socket pair is among them
/// because runtimes make one for themselves; with no way to address it, it reaches no one.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_socketpair,
    SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_sendfile, SYS_copy_file_range, SYS_fadvise64,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_mkdirat,
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu, SYS_getpriority,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_capget,
    SYS_getrusage, SYS_sysinfo, SYS_uname, SYS_getrandom,
    SYS_getsockname, SYS_getsockopt, SYS_recvfrom, SYS_recvmsg,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
];

/// Older forms of the same, which newer architectures never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_OLDER: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_unlink, SYS_rename,
    SYS_mkdir, SYS_rmdir, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    SYS_arch_prctl,
];
#[cfg(not(target_arch = "x86_64"))]
const HARMLESS_OLDER: &[c_long] = &[];

/// The one way to fork that a fork server uses: the child becomes the supervisor's.
const SERVER_FORK: c_int = CLONE_PARENT | SIGCHLD;
const SIGNALLING: [c_long; 3] = [SYS_kill, SYS_tkill, SYS_tgkill];

/// What a supervisor needs beyond `HARMLESS`. A program gets them only as `for_each_run` says.
#[rustfmt::skip]
const SUPERVISING: &[c_long] = &[
    SYS_clone, SYS_kill, SYS_tkill, SYS_tgkill, SYS_prlimit64, SYS_setpgid,
    SYS_sendmsg, SYS_setsockopt, SYS_utimensat, SYS_seccomp,
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

impl Launch {
    pub(super) fn has_seccomp(&self) -> bool {
        self.sandbox.is_some_and(|layers| layers.seccomp)
    }
}

/// The kernel compiles each filter that is installed, at a cost that grows with its length. So
/// the supervisor takes most of the policy on itself, once, and its children inherit it.
pub fn for_supervisor(launch: &Launch) -> Filter {
    let mut rules = Vec::new();
    match launch.role {
        Role::Program => rules.extend(trap_allocations(launch.limits.largest_allocation())),
        Role::Compiler => rules.extend(compiler_rules()),
        Role::Sanitized => {}
    }
    rules.extend(harmless_uses());
    rules.extend(open_rules(SYS_openat, 2));
    #[cfg(target_arch = "x86_64")]
    rules.extend(open_rules(SYS_open, 1));
    Filter::allowing(&rules, &[HARMLESS, HARMLESS_OLDER, SUPERVISING].concat())
}

/// Takes back what only the supervisor may do.
pub fn for_each_run(launch: &Launch) -> Filter {
    let mut rules = vec![
        threads(),
        CallRule(SYS_prlimit64, vec![OneOf(0, vec![0, OWN_ID])], Allow),
    ];
    rules.extend(SIGNALLING.map(|call| CallRule(call, vec![OneOf(0, vec![OWN_ID])], Allow)));
    if launch.role == Role::Compiler {
        let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID;
        rules.push(CallRule(SYS_clone, vec![masked(0, namespaces, 0)], Allow));
    }
    Filter::denying(&rules, SUPERVISING)
}

/// As `for_each_run`, but whoever has the password may fork.
///
/// C's server wipes the password before the program starts. That costs nothing, whereas a filter
/// for each child costs a quarter of a tiny run. Python's cannot be sure of wiping every copy, so
/// its children do add `for_forked_child`.
pub fn for_fork_server([low, high]: [u32; 2], children_add_a_filter: bool) -> Filter {
    let with_password = vec![
        one_of(0, &[SERVER_FORK]),
        OneOf(4, vec![low]),
        OneOf(5, vec![high]),
    ];
    let mut rules = vec![
        threads(),
        CallRule(SYS_clone, with_password, Allow),
        CallRule(SYS_prlimit64, vec![one_of(0, &[0])], Allow),
    ];
    // A child's id is not known here. Dying sends the input to a cold run instead.
    rules.extend(SIGNALLING.map(|call| CallRule(call, vec![], Kill)));
    rules.extend(children_add_a_filter.then(|| CallRule(SYS_seccomp, vec![], Allow)));
    Filter::denying(&rules, SUPERVISING)
}

pub fn for_forked_child() -> Filter {
    Filter::denying(&[threads()], &[SYS_clone, SYS_seccomp])
}

fn threads() -> CallRule {
    CallRule(SYS_clone, vec![AnyBit(0, CLONE_THREAD as u32)], Allow)
}

/// An exit status cannot tell a refused allocation from any other crash; `SIGSYS` can.
fn trap_allocations(largest: u64) -> [CallRule; 2] {
    [
        CallRule(
            SYS_mmap,
            vec![AnyBit(2, PROT_WRITE as u32), Above(1, largest)],
            Kill,
        ),
        CallRule(SYS_mremap, vec![Above(2, largest)], Kill),
    ]
}

fn compiler_rules() -> Vec<CallRule> {
    vec![
        #[cfg(target_arch = "x86_64")]
        CallRule(SYS_vfork, vec![], Allow),
        #[cfg(target_arch = "x86_64")]
        CallRule(SYS_fork, vec![], Allow),
        CallRule(SYS_fallocate, vec![], Allow),
    ]
}

fn harmless_uses() -> Vec<CallRule> {
    let descriptor_commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    let queries =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as u32);
    let shared_anonymous = MAP_SHARED | MAP_ANONYMOUS;
    vec![
        // Pages of a shared mapping can be kept alive without being resident.
        CallRule(
            SYS_mmap,
            vec![masked(3, shared_anonymous, shared_anonymous)],
            Deny,
        ),
        CallRule(SYS_mmap, vec![], Allow),
        CallRule(SYS_mremap, vec![], Allow),
        // Later kinds of advice page memory out, or undo the ban on huge pages.
        CallRule(SYS_madvise, vec![Above(2, MADV_KEEPONFORK as u64)], Deny),
        CallRule(SYS_madvise, vec![], Allow),
        CallRule(SYS_fcntl, vec![one_of(1, &descriptor_commands)], Allow),
        CallRule(SYS_ioctl, vec![OneOf(1, queries.to_vec())], Allow),
        CallRule(
            SYS_prctl,
            vec![one_of(0, &[PR_SET_NAME, PR_GET_NAME])],
            Allow,
        ),
        CallRule(
            SYS_prctl,
            vec![one_of(0, &[PR_SET_PDEATHSIG]), one_of(1, &[SIGKILL])],
            Allow,
        ),
    ]
}

/// Before Linux 6.2, Landlock lets a file be emptied by an open that does not ask to write it.
fn open_rules(call: c_long, flags_at: u32) -> [CallRule; 2] {
    let no_write = [O_RDONLY, O_ACCMODE]
        .map(|mode| (mode | O_TRUNC) as u32)
        .to_vec();
    [
        CallRule(
            call,
            vec![Masked(flags_at, (O_ACCMODE | O_TRUNC) as u32, no_write)],
            Deny,
        ),
        CallRule(call, vec![], Allow),
    ]
}

fn one_of(index: u32, values: &[c_int]) -> Condition {
    OneOf(index, values.iter().map(|&value| value as u32).collect())
}

fn masked(index: u32, mask: c_int, equals: c_int) -> Condition {
    Masked(index, mask as u32, vec![equals as u32])
}
