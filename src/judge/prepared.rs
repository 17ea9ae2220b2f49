//! A problem made ready for judging: its limits settled, and its own programs built when needed.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::evidence::Evidence;
use super::machine::Machine;
use super::runner::{Runner, Start};
use crate::compile::{Flavor, Program, Source};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::{Problem, ReferenceSource};
use crate::text;
use crate::warning::{About, warn};

pub struct Judge<'a> {
    pub machine: &'a Machine,
    pub problem: &'a Problem,
    /// The problem's own, or what was measured for it.
    pub(super) time: Option<Duration>,
    /// No source may include these.
    test_files: Arc<[PathBuf]>,
    pub(super) evidence: Evidence,
    /// Why one of its own programs may not be as its author meant it.
    pub(super) doubt: OnceLock<String>,
    pub(super) reference: Lazy,
    pub(super) generator: Lazy,
    pub(super) checker: Lazy,
    pub(super) interactor: Lazy,
    pub(super) grader: Lazy,
    pub(super) validators: Vec<Lazy>,
}

/// A program that is built for whoever asks first. If that fails, all get the same error.
#[derive(Default)]
pub(super) struct Lazy(OnceLock<Result<Program>>);

impl Lazy {
    pub fn get(&self, build: impl FnOnce() -> Result<Program>) -> Result<&Program> {
        self.0.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

impl<'a> Judge<'a> {
    /// For judging solutions. It refuses a checker that would let any of them through.
    pub fn new(machine: &'a Machine, problem: &'a Problem) -> Result<Self> {
        let mut judge = Self::unmeasured(machine, problem);
        judge.make_missing_tests()?;
        judge.measure_time_limit()?;
        judge.refuse_lenient_checker()?;
        judge.refuse_lenient_interactor()?;
        Ok(judge)
    }

    /// For work that judges no solution, and so need not wait for a limit to be measured.
    pub fn unmeasured(machine: &'a Machine, problem: &'a Problem) -> Self {
        let files = (problem.tests.iter()).flat_map(|test| test.answer.iter().chain([&test.input]));
        let test_files: Arc<[PathBuf]> = files.map(|file| file.path().to_owned()).collect();
        machine.hide(&test_files);
        Self {
            test_files,
            machine,
            problem,
            time: problem.limits.time,
            evidence: Evidence::default(),
            doubt: OnceLock::new(),
            reference: Lazy::default(),
            generator: Lazy::default(),
            checker: Lazy::default(),
            interactor: Lazy::default(),
            grader: Lazy::default(),
            validators: problem
                .inputs
                .validators
                .iter()
                .map(|_| Lazy::default())
                .collect(),
        }
    }

    /// Call it before a search reports a pass, or answers are stored. It fails if the reference
    /// has printed nothing, or the checker has rejected nothing.
    pub fn require_some_answer(&self) -> Result<()> {
        self.evidence.require(self.problem)
    }

    /// A solution to this problem.
    pub fn source(&self, location: &Location) -> Source {
        let (files, mut drivers) = (&self.problem.files, self.problem.building.drivers.clone());
        // A reference that no driver can call is a whole program.
        if matches!(&self.problem.reference, Some(ReferenceSource::Program(it)) if it.path() == location.path())
        {
            let languages = &self.machine.compiler.languages;
            let own = Source::new(location.clone()).language(languages);
            drivers.retain(|driver| own.as_ref().is_ok_and(|it| it.reads(driver.path())));
        }
        Source {
            language: self.problem.language_of(location),
            legacy_dialect: self.problem.building.legacy_dialect,
            problem_flags: self.problem.building.flags.clone(),
            resources: self.problem.building.resources.clone(),
            drivers,
            stream_files: files.input.iter().chain(&files.output).cloned().collect(),
            ..self.helper_source(location)
        }
    }

    /// A generator, validator, checker or interactor.
    pub fn helper_source(&self, location: &Location) -> Source {
        Source {
            includes: self.machine.compiler.includes.clone(),
            test_files: Arc::clone(&self.test_files),
            newest_standard: self.problem.building.newest_standard,
            encoding: self.problem.building.encoding,
            ..Source::new(location.clone())
        }
    }

    /// A program that judging relies on. If it does not compile, the judge has failed.
    pub fn build_helper(&self, role: &str, source: &Source) -> Result<Program> {
        let build = self.machine.build(source, Flavor::ForkServer)?;
        if let Some(doubt) = build.doubt.filter(|_| build.program.is_some()) {
            warn(About::Problem, &doubt);
            self.doubt.get_or_init(|| doubt);
        }
        build.program.ok_or_else(|| {
            let output = text::excerpt(&build.output, 20, 200);
            let notes: String = build
                .notes
                .iter()
                .map(|it| format!("\nnote: {it}"))
                .collect();
            Error::judge(format!(
                "the {role} does not compile; correct it\n{output}{notes}"
            ))
            .in_file(&source.location)
        })
    }

    /// `built` keeps the program, so that all workers share one build.
    pub(super) fn helper_runner<'b>(
        &'b self,
        role: &str,
        location: &Location,
        built: &'b Lazy,
        start: Start,
    ) -> Result<Runner<'b>> {
        // A generator is the user's own work, as a solution is, and takes the same options.
        let source = || Source {
            is_helper: role != "generator",
            ..self.helper_source(location)
        };
        let program = built.get(|| self.build_helper(role, &source()))?;
        Ok(Runner::new(
            self.machine,
            program,
            self.generous_limits(),
            start,
        ))
    }
}
