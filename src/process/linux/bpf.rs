//! Assembles rules into one seccomp filter.
//!
//! No crate does this for us. `seccompiler` allows a filter only two outcomes, and cannot fill in
//! the child's process id without allocating, which a child that shares our memory must not do.

use std::io;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_LD, BPF_RET, BPF_W, c_int, c_long, sock_filter};
use libc::{BPF_JEQ, BPF_JGE, BPF_JGT, BPF_JMP, BPF_JSET, SECCOMP_SET_MODE_FILTER, SYS_seccomp};

use super::errno::checked;

#[cfg(target_arch = "x86_64")]
const AUDIT_ARCH: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const AUDIT_ARCH: u32 = 0xc000_00b7;

// Offsets into `struct seccomp_data`.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const ARGUMENTS: u32 = 16;

/// `clone3` and its neighbours, and all that come later, are numbered from here.
const FIRST_MODERN_CALL: u32 = 424;
/// Stands for the id of the process that installs the filter.
pub const OWN_ID: c_int = 0x7fff_fffe;

// The outcomes of a call.
pub const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
pub const DENY: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
pub const KILL: u32 = libc::SECCOMP_RET_KILL_PROCESS;
const UNKNOWN: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;

/// A condition on the argument at an index. All but `Above` look at its low 32 bits.
pub enum Condition<'a> {
    OneOf(u32, &'a [c_int]),
    AnyBit(u32, c_int),
    /// Like `OneOf`, for the bits in a mask.
    Masked(u32, c_int, &'a [c_int]),
    Above(u32, u64),
}

/// Rules, of which the first that matches wins. `allowing` or `denying` ends them.
pub struct Filter {
    code: Vec<sock_filter>,
    /// The instructions that compare with `OWN_ID`.
    own_id_at: Vec<usize>,
}

/// A null filter installs nothing; a kernel that takes filters answers `EFAULT`.
pub fn is_available() -> bool {
    set_filter(0, std::ptr::null()).is_err_and(|it| it.raw_os_error() == Some(libc::EFAULT))
}

fn set_filter(flags: libc::c_ulong, program: *const libc::sock_fprog) -> io::Result<()> {
    // SAFETY: the kernel only reads through the pointer, which it checks.
    checked(unsafe { libc::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, program) })
        .map(drop)
}

impl Filter {
    pub fn new() -> Self {
        let code = vec![
            load(ARCH),
            jump(BPF_JEQ, AUDIT_ARCH, 1, 0),
            end(UNKNOWN),
            load(NUMBER),
        ];
        let own_id_at = Vec::new();
        Self { code, own_id_at }
    }

    /// To cache its answers, the kernel tries a new filter on every call number, which costs one
    /// short run more than it saves. Reading an argument first makes it give up at once.
    pub fn for_one_run() -> Self {
        let mut filter = Self::new();
        filter.code.insert(0, load(ARGUMENTS));
        filter
    }

    /// The call has this outcome if all the conditions hold. The code starts and ends with the
    /// call's number in the accumulator.
    pub fn rule(&mut self, outcome: u32, call: c_long, conditions: &[Condition]) {
        let mut code = vec![end(outcome)];
        for condition in conditions.iter().rev() {
            code.splice(0..0, condition.code(code.len()));
        }
        code.extend(conditions.first().map(|_| load(NUMBER)));
        self.code.push(jump(BPF_JEQ, call as u32, 0, code.len()));
        let own_ids = (0..code.len()).filter(|&at| code[at].k == OWN_ID as u32);
        (self.own_id_at).extend(own_ids.map(|at| self.code.len() + at));
        self.code.extend(code);
    }

    /// Any other call fails with `EPERM`, or with `ENOSYS` if it is modern enough for the C library
    /// to have a fallback.
    pub fn allowing(mut self, calls: &[c_long]) -> Self {
        self.code.extend(for_each(calls, ALLOW));
        let if_modern = jump(BPF_JGE, FIRST_MODERN_CALL, 0, 1);
        self.code.extend([if_modern, end(UNKNOWN), end(DENY)]);
        self
    }

    /// Any other call is left to the filters before this.
    pub fn denying(mut self, calls: &[c_long]) -> Self {
        self.code.extend(for_each(calls, DENY).chain([end(ALLOW)]));
        self
    }

    /// The bytes of the instructions as the kernel takes them, for another process to install.
    pub fn to_hex(&self) -> String {
        let hex = |&sock_filter { code, jt, jf, k }: &_| {
            format!("{:04x}{jt:02x}{jf:02x}{:08x}", code.to_be(), k.to_be())
        };
        self.code.iter().map(hex).collect()
    }

    /// Applies to the calling process from now on. It does not allocate.
    pub fn install(&mut self) -> io::Result<()> {
        let own_id = rustix::process::getpid().as_raw_pid();
        for &at in &self.own_id_at {
            self.code[at].k = own_id as u32;
        }
        let len = self.code.len() as u16;
        let filter = self.code.as_mut_ptr();
        // Without the flag, older kernels slow the program down with speculation barriers.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        set_filter(flags, &libc::sock_fprog { len, filter })
    }
}

/// Gives all of these calls one outcome, and lets any other go on to the code that follows. Each
/// run of consecutive numbers is one range test.
fn for_each(calls: &[c_long], outcome: u32) -> impl Iterator<Item = sock_filter> {
    let mut numbers: Vec<u32> = calls.iter().map(|&call| call as u32).collect();
    numbers.sort_unstable();
    let mut backwards = vec![end(outcome), jump(BPF_JGE, 0, 1, 1)];
    for run in numbers.chunk_by(|a, b| a + 1 == *b).rev() {
        let to_outcome = backwards.len() - 1;
        if let [first, .., last] = *run {
            backwards.push(jump(BPF_JGT, last, 0, to_outcome));
            backwards.push(jump(BPF_JGE, first, 0, 1));
        } else {
            backwards.push(jump(BPF_JEQ, run[0], to_outcome, 0));
        }
    }
    backwards.into_iter().rev()
}

impl Condition<'_> {
    /// Falls through if the condition holds, and otherwise skips `rest` instructions.
    fn code(&self, rest: usize) -> Vec<sock_filter> {
        let low = |index: u32| load(ARGUMENTS + 8 * index);
        let one_of = |mut code: Vec<sock_filter>, values: &[c_int]| {
            for (&value, later) in values.iter().zip((0..values.len()).rev()) {
                let if_false = if later == 0 { rest } else { 0 };
                code.push(jump(BPF_JEQ, value as u32, later, if_false));
            }
            code
        };
        match *self {
            Self::OneOf(index, values) => one_of(vec![low(index)], values),
            Self::Masked(index, mask, values) => {
                let and = instruction(BPF_ALU | BPF_AND, mask as u32, [0, 0]);
                one_of(vec![low(index), and], values)
            }
            Self::AnyBit(index, bits) => vec![low(index), jump(BPF_JSET, bits as u32, 0, rest)],
            Self::Above(index, bound) => vec![
                load(ARGUMENTS + 8 * index + 4),
                jump(BPF_JGT, (bound >> 32) as u32, 3, 0),
                jump(BPF_JEQ, (bound >> 32) as u32, 0, rest + 2),
                low(index),
                jump(BPF_JGT, bound as u32, 0, rest),
            ],
        }
    }
}

fn instruction(code: u32, k: u32, jumps: [usize; 2]) -> sock_filter {
    let short = |jump| u8::try_from(jump).expect("the policy is small enough for short jumps");
    let code = code as u16;
    let [jt, jf] = jumps.map(short);
    sock_filter { code, jt, jf, k }
}

fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset, [0, 0])
}

fn jump(condition: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    instruction(BPF_JMP | condition, k, [if_true, if_false])
}

fn end(outcome: u32) -> sock_filter {
    instruction(BPF_RET, outcome, [0, 0])
}
