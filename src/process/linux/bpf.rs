//! Assembles rules into one seccomp filter.
//!
//! No crate does this for us. `seccompiler` allows a filter only two outcomes, and cannot fill in
//! the child's process id without allocating, which a child that shares our memory must not do.

use std::io;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JGT, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET,
    BPF_W, c_long, sock_filter,
};
use rustix::process::Pid;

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
pub const OWN_ID: u32 = 0x7fff_fffe;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    Deny,
    Kill,
}

/// A condition on the argument at an index. All but `Above` look at its low 32 bits.
pub enum Condition {
    OneOf(u32, Vec<u32>),
    AnyBit(u32, u32),
    /// Like `OneOf`, for the bits in a mask.
    Masked(u32, u32, Vec<u32>),
    Above(u32, u64),
}

/// The action is taken if all the conditions hold. The first rule that matches wins.
pub struct CallRule(pub c_long, pub Vec<Condition>, pub Action);

pub struct Filter {
    code: Vec<sock_filter>,
    /// The instructions that compare with `OWN_ID`.
    own_id_at: Vec<usize>,
}

impl Filter {
    /// A call that no rule matches and that is not `allowed` fails with `EPERM`, or with `ENOSYS`
    /// if it is modern enough for the C library to have a fallback.
    pub fn allowing(rules: &[CallRule], allowed: &[c_long]) -> Self {
        let otherwise = [
            jump(BPF_JGE, FIRST_MODERN_CALL, 0, 1),
            fail_with(libc::ENOSYS),
            fail_with(libc::EPERM),
        ];
        Self::new(
            rules,
            [for_each(allowed, Action::Allow), otherwise.to_vec()].concat(),
        )
    }

    /// A call that no rule matches and that is not `denied` is left to the filters before this.
    pub fn denying(rules: &[CallRule], denied: &[c_long]) -> Self {
        Self::new(
            rules,
            [for_each(denied, Action::Deny), vec![action(Action::Allow)]].concat(),
        )
    }

    fn new(rules: &[CallRule], ending: Vec<sock_filter>) -> Self {
        let mut code = vec![
            // To cache its answers, the kernel tries a new filter on every call number, which costs
            // a short run more than it saves. Reading an argument first makes it give up at once.
            load(ARGUMENTS),
            load(ARCH),
            jump(BPF_JEQ, AUDIT_ARCH, 1, 0),
            fail_with(libc::ENOSYS),
            load(NUMBER),
        ];
        code.extend(rules.iter().flat_map(CallRule::code).chain(ending));
        let own_id_at = (0..code.len()).filter(|&at| code[at].k == OWN_ID).collect();
        Self { code, own_id_at }
    }

    /// The instructions as the kernel takes them, for another process to install.
    pub fn to_hex(&self) -> String {
        let bytes = self.code.iter().flat_map(|it| {
            [
                &it.code.to_ne_bytes()[..],
                &[it.jt, it.jf],
                &it.k.to_ne_bytes(),
            ]
            .concat()
        });
        bytes.map(|byte| format!("{byte:02x}")).collect()
    }

    /// Applies to the calling process from now on. It does not allocate.
    pub fn install(&mut self, own_id: Pid) -> io::Result<()> {
        let Self { code, own_id_at } = self;
        for &at in &*own_id_at {
            code[at].k = own_id.as_raw_pid() as u32;
        }
        let program = libc::sock_fprog {
            len: code.len() as u16,
            filter: code.as_mut_ptr(),
        };
        // Without the flag, older kernels slow the program down with speculation barriers.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: `program` describes `code`, and the kernel copies it during the call.
        match unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            )
        } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

/// Gives all of these calls one outcome, and lets any other go on to the code that follows. Each
/// run of consecutive numbers is one range test.
fn for_each(calls: &[c_long], outcome: Action) -> Vec<sock_filter> {
    let mut numbers: Vec<u32> = calls.iter().map(|&call| call as u32).collect();
    numbers.sort_unstable();
    let mut backwards = vec![action(outcome), jump(BPF_JGE, 0, 1, 1)];
    for run in numbers.chunk_by(|a, b| a + 1 == *b).rev() {
        let to_outcome = backwards.len() - 1;
        if let [first, .., last] = *run {
            backwards.push(jump(BPF_JGT, last, 0, to_outcome));
            backwards.push(jump(BPF_JGE, first, 0, 1));
        } else {
            backwards.push(jump(BPF_JEQ, run[0], to_outcome, 0));
        }
    }
    backwards.reverse();
    backwards
}

impl CallRule {
    /// Starts and ends with the call's number in the accumulator.
    fn code(&self) -> Vec<sock_filter> {
        let Self(call, conditions, outcome) = self;
        let mut code = vec![action(*outcome)];
        for condition in conditions.iter().rev() {
            code.splice(0..0, condition.code(code.len()));
        }
        if !conditions.is_empty() {
            code.push(load(NUMBER));
        }
        code.insert(0, jump(BPF_JEQ, *call as u32, 0, code.len()));
        code
    }
}

impl Condition {
    /// Falls through if the condition holds, and otherwise skips `rest` instructions.
    fn code(&self, rest: usize) -> Vec<sock_filter> {
        let low = |index: &u32| load(ARGUMENTS + 8 * index);
        let one_of = |values: &[u32]| -> Vec<sock_filter> {
            let choices = values.iter().zip((0..values.len()).rev());
            choices
                .map(|(&value, later)| {
                    jump(BPF_JEQ, value, later, if later == 0 { rest } else { 0 })
                })
                .collect()
        };
        match self {
            Self::OneOf(index, values) => [vec![low(index)], one_of(values)].concat(),
            Self::Masked(index, mask, values) => [
                vec![low(index), statement(BPF_ALU | BPF_AND, *mask)],
                one_of(values),
            ]
            .concat(),
            Self::AnyBit(index, bits) => vec![low(index), jump(BPF_JSET, *bits, 0, rest)],
            Self::Above(index, bound) => vec![
                load(ARGUMENTS + 8 * index + 4),
                jump(BPF_JGT, (bound >> 32) as u32, 3, 0),
                jump(BPF_JEQ, (bound >> 32) as u32, 0, rest + 2),
                low(index),
                jump(BPF_JGT, *bound as u32, 0, rest),
            ],
        }
    }
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(condition: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    let short =
        |distance| u8::try_from(distance).expect("the policy is small enough for short jumps");
    sock_filter {
        jt: short(if_true),
        jf: short(if_false),
        ..statement(BPF_JMP | condition, k)
    }
}

fn fail_with(errno: i32) -> sock_filter {
    statement(BPF_RET, libc::SECCOMP_RET_ERRNO | errno as u32)
}

fn action(action: Action) -> sock_filter {
    match action {
        Action::Allow => statement(BPF_RET, libc::SECCOMP_RET_ALLOW),
        Action::Deny => fail_with(libc::EPERM),
        Action::Kill => statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
    }
}
