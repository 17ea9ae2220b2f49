//! One problem's inputs and answers, for many strangers' solutions to be searched against.

use std::sync::Mutex;

use super::search::search;
use super::{Builds, Checks, Findings, Plan, Setup, shrink};
use crate::compile::Program;
use crate::error::Result;
use crate::judge::{InputSpace, Judge, Reference, Start};
use crate::spec::Range;
use crate::units::show_count;
use crate::warning::{About, warn};

pub struct StressTest<'a> {
    pub judge: &'a Judge<'a>,
    pub space: InputSpace<'a>,
    /// The least of every search's `sizes_reached` that a slow reference caused.
    worst_retreat: Mutex<Option<(u64, u64)>>,
}

impl<'a> StressTest<'a> {
    /// The problem must have a reference.
    pub fn new(judge: &'a Judge, ranges: &[Range]) -> Result<Self> {
        let space = InputSpace::new(judge, ranges)?;
        // So that one which is missing or does not compile is reported before any work.
        Reference::new(judge, Start::Cold)?;
        judge.check_reference(&judge.problem.tests, ranges, None)?;
        Ok(Self {
            judge,
            space,
            worst_retreat: Mutex::default(),
        })
    }

    /// Each search finds the reference's reach anew, so that no solution's inputs depend on who
    /// went first. A TLE or an MLE is not shrunk, since a test should fail by a wide margin.
    pub fn search(&self, program: &Program, plan: Plan) -> Findings {
        let builds = Builds::untrusted(self.judge, program);
        let setup = Setup::new(&self.space, &builds, Checks::Answers, plan);
        let mut findings = search(&setup, &mut |_| {});
        if let Ok(mut worst) = self.worst_retreat.lock()
            && setup.reach.has_retreated()
        {
            *worst = worst.iter().copied().chain(findings.sizes_reached).min();
        }
        if findings.counterexample.is_none() && findings.error.is_none() {
            findings.error = self.judge.require_some_answer().err();
        }
        let found = &mut findings.counterexample;
        found.take_if(|it| plan.needs_answers && !it.is_answered);
        if let Some((found, spec)) = found.as_mut().zip(self.space.spec.as_ref())
            && findings.error.is_none()
            && !found.is_about_limits()
        {
            findings.error = shrink(&setup, found, spec).err();
        }
        findings
    }

    /// The report of a batch has no line for each search's coverage.
    pub fn warn_if_sizes_retreated(&self) {
        if let Ok(Some((reached, largest))) = self.worst_retreat.lock().as_deref() {
            let size = format!("about {} of {}", show_count(*reached), show_count(*largest));
            let advice =
                "use a faster one to go further, or --max-size to make a seed repeat exactly";
            let cause = format!("the reference got slow, so sizes stopped growing at {size}");
            warn(About::Inputs, format!("{cause}; {advice}"));
        }
    }
}
