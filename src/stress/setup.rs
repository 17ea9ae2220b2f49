//! What the hunts and the workers of one search share.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::trace::{SourceLines, Trace};
use super::{Build, Builds, Checks, Constants, HuntKind, Plan, Reach, Variant};
use crate::compile::Program;
use crate::error::Result;
use crate::interrupt;
use crate::judge::{InputSpace, Judge, Reference, SolutionRunner, Start};
use crate::spec::{Size, Spec};
use crate::warning::{About, warn};

/// Up to this many inputs are all run before anything else is tried.
const FEW_INPUTS: u64 = 2000;
/// With more, a budget of time would hardly see the end of them.
const MOST_LISTED: u64 = 100_000;

pub struct Setup<'a> {
    pub judge: &'a Judge<'a>,
    pub space: &'a InputSpace<'a>,
    pub builds: &'a Builds<'a>,
    pub checks: Checks,
    pub plan: Plan,
    pub(super) reach: Reach,
    /// Of the solution and the reference.
    pub(super) constants: Constants,
    /// The spec, with the constants as values to try.
    pub(super) hinted: Option<Spec>,
    reference: Option<&'a Program>,
    /// Moved on by the time that compiling takes.
    origin: Mutex<Instant>,
    input_count: OnceLock<Option<u64>>,
}

impl<'a> Setup<'a> {
    /// A budget of time runs from now.
    pub fn new(space: &'a InputSpace, builds: &'a Builds, checks: Checks, plan: Plan) -> Self {
        let judge = builds.judge;
        let reference = (checks == Checks::Answers).then(|| Reference::new(judge, Start::Cold));
        let reference = reference.and_then(|it| it.ok()?.program());
        let programs = [builds.plain].into_iter().chain(reference);
        let constants = Constants::of(programs.flat_map(Program::texts));
        Self {
            judge,
            space,
            builds,
            checks,
            plan,
            reach: Reach::new(judge.time_limit(), space.largest_size(), plan),
            hinted: (space.spec.as_ref()).map(|it| it.with_hints(&constants.numbers)),
            constants,
            reference,
            origin: Instant::now().into(),
            input_count: OnceLock::new(),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.origin().elapsed()
    }

    pub(super) fn restart_clock(&self) {
        *self.origin() = Instant::now();
    }

    fn origin(&self) -> MutexGuard<'_, Instant> {
        self.origin.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The spec, if hunts may build inputs of any size from it. Beside a generator it may allow
    /// too much.
    pub(super) fn whole_spec(&self) -> Option<&Spec> {
        let is_whole = self.space.program.is_none() && self.reach.top == self.space.largest_size();
        self.hinted.as_ref().filter(|_| is_whole)
    }

    /// `None` unless the plan may run them all.
    pub(super) fn input_count(&self) -> Option<u64> {
        let most = self.plan.budget.rounds().unwrap_or(MOST_LISTED);
        let is_listed = self.plan.hunts.contains(&HuntKind::Every);
        let count = || self.whole_spec().filter(|_| is_listed)?.count_quickly(most);
        self.input_count.get_or_init(count).filter(|&it| it > 0)
    }

    pub(super) fn has_few_inputs(&self) -> bool {
        let few = self.plan.budget.rounds().unwrap_or(FEW_INPUTS);
        self.input_count().is_some_and(|it| it <= few)
    }

    /// Only C and C++ have other builds. Each of a class's programs would have to be compiled
    /// again, so a stranger's has none but for its worst case.
    pub(super) fn build(&self, variant: Variant) -> Result<Option<&'a Build>> {
        let plain = match variant {
            _ if self.builds.start == Start::Cold && variant != Variant::Counting => None,
            Variant::TracedReference => self.reference,
            _ => Some(self.builds.plain),
        };
        let Some(plain) = plain.filter(|it| it.language.family.is_c_or_cpp()) else {
            return Ok(None);
        };
        let built = self.builds.variants[variant as usize].get_or_init(|| {
            let began = Instant::now();
            let built = self.make(plain, variant);
            *self.origin() += began.elapsed();
            built
        });
        interrupt::check().map(|()| built.as_ref())
    }

    fn make(&self, plain: &Program, variant: Variant) -> Option<Build> {
        let built = self.judge.machine.build(&plain.source, variant.flavor());
        let is_traced = !matches!(variant, Variant::Watched | Variant::Rewrapped);
        let Some(program) = built.ok()?.program else {
            if is_traced {
                let name = &plain.source.location;
                let message =
                    "could not be built with instruments, so the search has less to go by";
                warn(About::Solution, format!("{name} {message}"));
            }
            return None;
        };
        let lines = match variant {
            Variant::Watched | Variant::Rewrapped => None,
            Variant::Counting => self.steady_trace(&program).map(|_| None)?,
            _ => SourceLines::of(&program, &self.steady_trace(&program)?),
        };
        Some(Build { program, lines })
    }

    /// Of the least input. Traces are of no use if even that takes too long, or other paths each time.
    fn steady_trace(&self, program: &Program) -> Option<Trace> {
        let mut generator = self.space.generator().ok()?;
        let least = generator.draw(0, 0, Size::Smallest).ok()?;
        let limits = self.judge.generous_limits();
        let runner = SolutionRunner::with_limits(self.judge, program, limits, self.builds.start);
        let mut runner = runner.ok()?;
        let [first, second] = [(); 2].map(|()| Trace::of(&mut runner, &least).ok()?);
        first.filter(|it| !it.was_cut_short && second.as_ref() == Some(it))
    }
}
