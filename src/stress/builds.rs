//! A solution's plain build, the others that hunts ask for, and what searches have learnt of it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::trace::{self, SourceLines};
use crate::compile::{Flavor, Program};
use crate::judge::{Judge, Start};

pub struct Builds<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) plain: &'a Program,
    /// How the other builds start. A stranger's code must not have a fork server.
    pub(super) start: Start,
    /// For `--debug`: whatever the sanitizers report in this build fails the solution.
    pub(super) debug: Option<Program>,
    /// Each is made when it is first needed, by `Setup::build`.
    pub(super) variants: [OnceLock<Option<Build>>; 5],
    pub(super) lessons: Lessons,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// With sanitizers that carry on, so that a harmless fault does not hide a later one.
    Watched,
    /// Signed integers wrap round at another place.
    Rewrapped,
    Traced,
    /// A branch that only the reference has is often just what the solution forgot.
    TracedReference,
    Counting,
}

pub struct Build {
    pub program: Program,
    /// Only of a traced build.
    pub lines: Option<SourceLines>,
}

#[derive(Default)]
pub struct Lessons {
    warm_passes: AtomicU64,
    /// An input has passed warm and failed cold.
    pub warm_runs_mislead: AtomicBool,
    /// The reference has agreed with an answer that rests on an overflow.
    pub overflow_is_meant: AtomicBool,
    /// Cases that were rightly answered together have got the same answers apart.
    pub cases_agree_apart: AtomicBool,
    /// Such cases have got other answers apart.
    pub cases_differ_apart: AtomicBool,
}

impl<'a> Builds<'a> {
    pub fn trusted(judge: &'a Judge, plain: &'a Program) -> Self {
        Self {
            judge,
            plain,
            start: Start::Warm,
            debug: None,
            variants: Default::default(),
            lessons: Lessons::default(),
        }
    }

    pub fn untrusted(judge: &'a Judge, plain: &'a Program) -> Self {
        Self {
            start: Start::Cold,
            ..Self::trusted(judge, plain)
        }
    }

    pub(super) fn has_built(&self, variant: Variant) -> bool {
        matches!(self.variants[variant as usize].get(), Some(Some(_)))
    }
}

impl Variant {
    pub fn flavor(self) -> Flavor {
        const WATCHED: &[&str] = &[
            "-g",
            "-Og",
            "-fsanitize=address,undefined",
            "-fsanitize-recover=all",
            "-fno-omit-frame-pointer",
            "-D_GLIBCXX_SANITIZE_VECTOR",
        ];
        let (flags, runtime) = match self {
            Self::Watched => (WATCHED, ""),
            Self::Rewrapped => (&["-Og", "-ftrapv"][..], include_str!("rewrap.c")),
            Self::Traced | Self::TracedReference => return trace::COVERAGE,
            Self::Counting => return trace::COST,
        };
        Flavor::Instrumented { flags, runtime }
    }
}

impl Lessons {
    /// Whether this warm pass is to be played again cold. The first always is, which shows at once
    /// if warm runs are no guide to this program.
    pub fn is_spot_check_due(&self) -> bool {
        let passes = self.warm_passes.fetch_add(1, Relaxed);
        let one_in = match passes {
            _ if self.warm_runs_mislead.load(Relaxed) => 16,
            ..1000 => 100,
            _ => 1000,
        };
        passes.is_multiple_of(one_in)
    }

    pub fn cases_are_independent(&self) -> bool {
        self.cases_agree_apart.load(Relaxed) && !self.cases_differ_apart.load(Relaxed)
    }
}
