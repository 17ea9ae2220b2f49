//! One round: what a hunt proposes, and what it hears back.

use std::time::Duration;

use super::trace::Trace;
use super::{Counterexample, Run, Setup};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::judge::{Case, Diagnosis, Suite};
use crate::spec::Size;

pub struct Round<'a> {
    pub input: Draft<'a>,
    /// Even so, it is not asked of an input that is known to be beyond its reach.
    pub asks_reference: bool,
    pub run: Run,
}

type Maker<'a> = Box<dyn FnOnce() -> Result<Option<Content>> + Send + 'a>;

/// An input, or the way for a worker to make it.
pub enum Draft<'a> {
    /// It fits the spec, and the validators have yet to see it.
    Ready(Content),
    /// The seed's random input of this number.
    Random { number: u64, size: Size },
    /// The test at this position, with its own answer and limits.
    Stored(&'a Suite<'a>, usize),
    /// Like `Ready`, once it is made.
    Made(Maker<'a>),
}

#[derive(Default)]
pub struct Played {
    pub case: Case,
    /// If not, the case's answer is empty.
    pub is_answered: bool,
    pub reference_cpu: Duration,
    /// Why the reference, though asked, gave no answer.
    pub too_hard: Option<Error>,
    pub fate: Fate,
    /// The plain build's, if it passed.
    pub(super) output: Content,
    /// Undefined behaviour that did not change the output.
    pub faults: Vec<Diagnosis>,
    /// Whether any program was started warm, and whether the solution then came near a limit.
    pub(super) was_warm: bool,
    pub(super) was_close: bool,
    /// Of a random input.
    pub(super) size: Option<u64>,
    /// Inputs that a validator turned down before this one.
    pub(super) rejected: u64,
    /// Of the solution and of the reference, where the run asked for them and there are any.
    pub(super) traces: [Option<Trace>; 2],
}

#[derive(Default)]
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
    #[default]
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
    pub(super) fn new(case: Case, is_answered: bool) -> Self {
        Self {
            case,
            is_answered,
            ..Self::default()
        }
    }

    pub(super) fn of(setup: &Setup, input: &Content) -> Self {
        let case = Case::new(setup.judge.problem, input.clone(), Content::default());
        Self::new(case, false)
    }

    pub(super) fn invalid(setup: &Setup, input: &Content) -> Self {
        Self {
            fate: Fate::Invalid,
            ..Self::of(setup, input)
        }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.fate, Fate::Passed { .. })
    }
}
