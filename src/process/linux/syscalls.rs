//! The seccomp policy: which system calls a confined program may make.

use libc::*;

use super::bpf::Condition::{Above, AnyBit, Masked, OneOf};
use super::bpf::{ALLOW, DENY, Filter, KILL, OWN_ID};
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
    SYS_unlinkat, SYS_renameat2, SYS_mkdirat,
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

/// Older forms of the same.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_OLDER: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_unlink, SYS_rename,
    SYS_mkdir, SYS_rmdir, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    SYS_arch_prctl, SYS_renameat,
];
/// ARM has only `renameat`, `getrlimit` and `setrlimit`, which `libc` does not name there.
#[cfg(target_arch = "aarch64")]
const HARMLESS_OLDER: &[c_long] = &[38, 163, 164];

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

/// The kernel compiles each filter that is installed, at a cost that grows with its length. So
/// the supervisor takes most of the policy on itself, once, and its children inherit it.
pub fn for_supervisor(launch: &Launch) -> Filter {
    let mut filter = Filter::new();
    if launch.role == Role::Program {
        // An exit status cannot tell a refused allocation from any other crash; `SIGSYS` can.
        let largest = launch.limits.largest_allocation();
        filter.rule(KILL, SYS_mmap, &[AnyBit(2, PROT_WRITE), Above(1, largest)]);
        filter.rule(KILL, SYS_mremap, &[Above(2, largest)]);
    } else if launch.role == Role::Compiler {
        #[cfg(target_arch = "x86_64")]
        filter.rule(ALLOW, SYS_vfork, &[]);
        #[cfg(target_arch = "x86_64")]
        filter.rule(ALLOW, SYS_fork, &[]);
        filter.rule(ALLOW, SYS_fallocate, &[]);
    }
    allow_harmless_uses(&mut filter);
    allow_opening(&mut filter, SYS_openat, 2);
    #[cfg(target_arch = "x86_64")]
    allow_opening(&mut filter, SYS_open, 1);
    filter.allowing(&[HARMLESS, HARMLESS_OLDER, SUPERVISING].concat())
}

/// Takes back what only the supervisor may do.
pub fn for_each_run(launch: &Launch) -> Filter {
    let mut filter = allowing_threads(Filter::for_one_run());
    filter.rule(ALLOW, SYS_prlimit64, &[OneOf(0, &[0, OWN_ID])]);
    for call in SIGNALLING {
        filter.rule(ALLOW, call, &[OneOf(0, &[OWN_ID])]);
    }
    if launch.role == Role::Compiler {
        let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID;
        filter.rule(ALLOW, SYS_clone, &[Masked(0, namespaces, &[0])]);
    }
    filter.denying(SUPERVISING)
}

/// As `for_each_run`, but whoever has the password may fork.
///
/// C's server wipes the password before the program starts. That costs nothing, whereas a filter
/// for each child costs a quarter of a tiny run. Python's cannot be sure of wiping every copy, so
/// its children do add `for_forked_child`.
pub fn for_fork_server([low, high]: [c_int; 2], children_add_a_filter: bool) -> Filter {
    let mut filter = allowing_threads(Filter::new());
    let with_password = [
        OneOf(0, &[SERVER_FORK]),
        OneOf(4, &[low]),
        OneOf(5, &[high]),
    ];
    filter.rule(ALLOW, SYS_clone, &with_password);
    filter.rule(ALLOW, SYS_prlimit64, &[OneOf(0, &[0])]);
    // A child's id is not known here. Dying sends the input to a cold run instead.
    for call in SIGNALLING {
        filter.rule(KILL, call, &[]);
    }
    if children_add_a_filter {
        filter.rule(ALLOW, SYS_seccomp, &[]);
    }
    filter.denying(SUPERVISING)
}

pub fn for_forked_child() -> Filter {
    allowing_threads(Filter::for_one_run()).denying(&[SYS_clone, SYS_seccomp])
}

fn allowing_threads(mut filter: Filter) -> Filter {
    filter.rule(ALLOW, SYS_clone, &[AnyBit(0, CLONE_THREAD)]);
    filter
}

fn allow_harmless_uses(filter: &mut Filter) {
    // Pages of a shared mapping can be kept alive without being resident.
    let shared = MAP_SHARED | MAP_ANONYMOUS;
    filter.rule(DENY, SYS_mmap, &[Masked(3, shared, &[shared])]);
    filter.rule(ALLOW, SYS_mmap, &[]);
    filter.rule(ALLOW, SYS_mremap, &[]);
    // Later kinds of advice page memory out, or undo the ban on huge pages.
    filter.rule(DENY, SYS_madvise, &[Above(2, MADV_KEEPONFORK as u64)]);
    filter.rule(ALLOW, SYS_madvise, &[]);
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    filter.rule(ALLOW, SYS_fcntl, &[OneOf(1, &commands)]);
    let queries = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|it| it as c_int);
    filter.rule(ALLOW, SYS_ioctl, &[OneOf(1, &queries)]);
    filter.rule(ALLOW, SYS_prctl, &[OneOf(0, &[PR_SET_NAME, PR_GET_NAME])]);
    let dying_with_parent = [OneOf(0, &[PR_SET_PDEATHSIG]), OneOf(1, &[SIGKILL])];
    filter.rule(ALLOW, SYS_prctl, &dying_with_parent);
}

/// Before Linux 6.2, Landlock lets a file be emptied by an open that does not ask to write it.
fn allow_opening(filter: &mut Filter, call: c_long, flags_at: u32) {
    let emptying = [O_RDONLY, O_ACCMODE].map(|mode| mode | O_TRUNC);
    let empties = Masked(flags_at, O_ACCMODE | O_TRUNC, &emptying);
    filter.rule(DENY, call, &[empties]);
    filter.rule(ALLOW, call, &[]);
}
