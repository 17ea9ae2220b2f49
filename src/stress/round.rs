//! One round: what a hunt proposes, and what it hears back.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::plan::Run;
use super::trace::Trace;
use crate::error::{Error, Result};
use crate::files::Content;
use crate::judge::{Case, Generator};
use crate::spec::Size;

pub struct Round<'a> {
    pub input: Draft<'a>,
    /// Even so, it is not asked of an input that is known to be beyond its reach.
    pub asks_reference: bool,
    pub run: Run,
}

type Maker<'a> = Box<dyn FnOnce(&mut Generator) -> Result<Option<Content>> + Send + 'a>;

/// An input, or the way for a worker to make it.
pub enum Draft<'a> {
    /// It fits the spec, and the validators have yet to see it.
    Ready(Content),
    /// The seed's random input of this number.
    Random { number: u64, size: Size },
    /// Like `Ready`, once it is made.
    Made(Maker<'a>),
}

pub struct Played {
    pub case: Case,
    /// If not, the case's answer is empty.
    pub is_answered: bool,
    pub reference_cpu: Duration,
    /// Why the reference, though asked, gave no answer.
    pub too_hard: Option<Error>,
    pub fate: Fate,
    /// Inputs that a validator turned down before this one.
    pub(super) rejected: u64,
    /// One for each instrumented program, unless it crashed or was stopped.
    pub(super) traces: Vec<Option<Trace>>,
}

pub enum Fate {
    Passed {
        cpu: Duration,
        memory: u64,
    },
    Failed(Box<Counterexample>),
    /// A validator or the reference says that the input does not count.
    Invalid,
    /// Only with `Plan::skips_reference_crashes`.
    ReferenceCrashed,
    /// The solution's plain build was not run.
    Unjudged,
}

impl<'a> Round<'a> {
    pub fn new(input: Draft<'a>, run: Run) -> Self {
        Self {
            input,
            asks_reference: true,
            run,
        }
    }

    pub fn without_reference(input: Draft<'a>, run: Run) -> Self {
        Self {
            asks_reference: false,
            ..Self::new(input, run)
        }
    }
}

impl Played {
    pub(super) fn new(case: Case, fate: Fate) -> Self {
        Self {
            case,
            is_answered: false,
            reference_cpu: Duration::ZERO,
            too_hard: None,
            fate,
            rejected: 0,
            traces: Vec::new(),
        }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.fate, Fate::Passed { .. })
    }
}
