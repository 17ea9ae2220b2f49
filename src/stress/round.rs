//! One round: what a hunt proposes, and what it hears back.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::plan::Run;
use super::setup::Setup;
use super::trace::Trace;
use crate::error::{Error, Result};
use crate::files::Content;
use crate::judge::{Case, Diagnosis, Generator, InputSpace, Suite};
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
    /// The test at this position, with its own answer and limits.
    Stored(&'a Suite<'a>, usize),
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
    /// Undefined behaviour that did not change the output.
    pub faults: Vec<Diagnosis>,
    /// Whether any program was started warm, and whether the solution then came near a limit.
    pub(super) was_warm: bool,
    pub(super) was_close: bool,
    /// Of a random input.
    pub(super) size: Option<u64>,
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

impl Draft<'_> {
    pub(super) fn size(&self, space: &InputSpace) -> Option<u64> {
        let Self::Random { size, .. } = self else {
            return None;
        };
        Some(match *size {
            Size::Smallest => 1,
            Size::UpTo(size) => size,
            Size::Largest => space.largest_size(),
        })
    }
}

impl Played {
    pub(super) fn new(case: Case, is_answered: bool) -> Self {
        Self {
            case,
            is_answered,
            reference_cpu: Duration::ZERO,
            too_hard: None,
            fate: Fate::Unjudged,
            was_warm: false,
            was_close: false,
            faults: Vec::new(),
            size: None,
            rejected: 0,
            traces: Vec::new(),
        }
    }

    pub(super) fn of(setup: &Setup, input: &Content) -> Self {
        Self::new(
            Case::new(setup.judge.problem, input.clone(), Content::empty()),
            false,
        )
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.fate, Fate::Passed { .. })
    }
}
