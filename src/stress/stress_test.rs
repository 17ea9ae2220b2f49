//! A problem's inputs and answers, for any number of solutions to be searched against.

use std::sync::Mutex;
use std::time::Duration;

use super::findings::Findings;
use super::hunt::{self, Builds, Guided, Resource};
use super::schedule::{Exhaustive, Random};
use super::search::Search;
use super::source::InputSource;
use super::tester::{Checks, SpotChecks, Subject};
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::judge::{InputSpace, Judge, Reference, Start};
use crate::spec::{Range, Spec};
use crate::text;
use crate::units::show_count;
use crate::warning::{About, warn};

pub const DEFAULT_ROUNDS: u64 = 2000;
const MOST_EXHAUSTIVE: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub enum Extent {
    Rounds(u64),
    Duration(Duration),
    Exhaustive,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub extent: Extent,
    pub keep_going: bool,
    pub jobs: usize,
    /// One of many searches: its caller shows the progress, and wants tests that fail by a wide
    /// margin, which shrinking a TLE or an MLE would take away.
    pub in_batch: bool,
}

pub struct StressTest<'a> {
    pub judge: &'a Judge<'a>,
    pub space: InputSpace<'a>,
    pub(super) checks: Checks,
    pub(super) max_size: Option<u64>,
    /// The solution built with the sanitizers, when there is one solution.
    pub(super) sanitized: Option<Program>,
    ranges: &'a [Range],
    /// The least of every search's `sizes_reached` that a slow reference caused.
    pub(super) worst_retreat: Mutex<Option<(u64, u64)>>,
}

impl<'a> StressTest<'a> {
    /// The problem must have a reference.
    pub fn new(judge: &'a Judge, ranges: &'a [Range], max_size: Option<u64>) -> Result<Self> {
        Self::with(
            judge,
            InputSpace::new(judge, ranges)?,
            Checks::Answers,
            ranges,
            max_size,
        )
    }

    pub(super) fn with(
        judge: &'a Judge,
        space: InputSpace<'a>,
        checks: Checks,
        ranges: &'a [Range],
        max_size: Option<u64>,
    ) -> Result<Self> {
        if checks == Checks::Answers {
            // So that one which is missing or does not compile is reported before any work.
            Reference::new(judge, Start::Cold)?;
        }
        Ok(Self {
            judge,
            space,
            checks,
            max_size,
            sanitized: None,
            ranges,
            worst_retreat: Mutex::default(),
        })
    }

    /// How many rounds there will be, if that is known. Too many to enumerate is an error.
    pub fn round_count(&self, extent: Extent) -> Result<Option<u64>> {
        let spec = match extent {
            Extent::Rounds(count) => return Ok(Some(count)),
            Extent::Duration(_) => return Ok(None),
            Extent::Exhaustive => self.spec_to_enumerate()?,
        };
        match spec.count(MOST_EXHAUSTIVE)? {
            Some(0) => Err(Error::usage(
                "no input satisfies the spec; loosen it, or the ranges",
            )),
            Some(count) => Ok(Some(count)),
            None => {
                let suggested = spec.suggest_ranges(MOST_EXHAUSTIVE);
                let options: Vec<String> = suggested
                    .iter()
                    .map(|it| format!("--range {}", text::shell_word(&it.to_string())))
                    .collect();
                let advice = match (options.is_empty(), self.ranges.is_empty()) {
                    (true, _) => "narrow it with --range NAME=LOW..HIGH, or leave out --exhaustive"
                        .to_owned(),
                    (false, true) => format!("try {}", options.join(" ")),
                    (false, false) => format!("try adding {}", options.join(" ")),
                };
                Err(Error::usage(format!(
                    "there are more than {} inputs, too many to run them all; {advice}",
                    show_count(MOST_EXHAUSTIVE)
                )))
            }
        }
    }

    fn spec_to_enumerate(&self) -> Result<&Spec> {
        let no_spec = || Error::usage("--exhaustive needs a spec to list the inputs; add --spec");
        self.space.spec.as_ref().ok_or_else(no_spec)
    }

    /// The solution, and then the reference if that is a program and is in use.
    pub(super) fn programs<'p>(&'p self, solution: &'p Program) -> Result<Vec<&'p Program>> {
        let mut programs = vec![solution];
        if self.checks == Checks::Answers {
            programs.extend(Reference::new(self.judge, Start::Cold)?.program());
        }
        Ok(programs)
    }

    /// With the inputs that the plan's extent calls for. A spec may be looser than a generator
    /// program beside it, so only the program's inputs are trusted then.
    pub fn search(&self, program: &Program, plan: Plan) -> Findings {
        match (plan.extent, &self.space.spec) {
            (Extent::Exhaustive, spec) => {
                self.search_with(program, plan, &mut Exhaustive(spec.as_ref()))
            }
            (_, Some(spec)) if self.space.program.is_none() && Guided::suits(spec) => {
                let builds = Builds::default();
                self.search_with(
                    program,
                    plan,
                    &mut Guided::new(self, spec, program, plan, &builds),
                )
            }
            _ => self.search_at_random(program, plan),
        }
    }

    pub(super) fn search_at_random(&self, program: &Program, plan: Plan) -> Findings {
        self.search_with(program, plan, &mut Random::new(plan))
    }

    /// For the input that costs the most. No reference is asked, so a counterexample has no answer.
    pub fn search_worst(&self, program: &Program, plan: Plan, resource: Resource) -> Findings {
        hunt::search_for_worst(self, program, plan, resource).unwrap_or_else(|error| Findings {
            error: Some(error),
            ..Findings::default()
        })
    }

    pub(super) fn search_with(
        &self,
        program: &Program,
        plan: Plan,
        source: &mut dyn InputSource,
    ) -> Findings {
        let subject = Subject {
            judge: self.judge,
            program,
            sanitized: self.sanitized.as_ref(),
            checks: self.checks,
            spot_checks: SpotChecks::default(),
        };
        Search::new(self, &subject, plan).run(source)
    }

    /// For a batch of searches, whose report has no line for each one's coverage.
    pub fn warn_if_sizes_retreated(&self) {
        if let Ok(Some((reached, largest))) = self.worst_retreat.lock().as_deref() {
            warn(
                About::Inputs,
                format!(
                    "the reference got slow, so sizes stopped growing at about {} of {}; use a faster one to go further, or --max-size to make a seed repeat exactly",
                    show_count(*reached),
                    show_count(*largest)
                ),
            );
        }
    }
}
