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
    programs: Programs,
}

/// Those that judging relies on, by role and path. Each is built for whoever asks first, and if
/// that fails, all get the same error. It is a list, so that it can grow while workers borrow from it.
#[derive(Default)]
struct Programs {
    name: OnceLock<(&'static str, PathBuf)>,
    first: OnceLock<Result<Program>>,
    rest: OnceLock<Box<Programs>>,
}

impl Programs {
    fn entry(&self, name: (&'static str, PathBuf)) -> &OnceLock<Result<Program>> {
        match *self.name.get_or_init(|| name.clone()) == name {
            true => &self.first,
            false => self.rest.get_or_init(Box::default).entry(name),
        }
    }
}

impl<'a> Judge<'a> {
    /// For judging solutions. It refuses a checker that would let any of them through.
    pub fn new(machine: &'a Machine, problem: &'a Problem) -> Result<Self> {
        let mut judge = Self::unmeasured(machine, problem);
        judge.make_missing_tests()?;
        judge.measure_time_limit()?;
        judge.refuse_lenient_referee()?;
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
            programs: Programs::default(),
        }
    }

    /// Call it before a search reports a pass, or answers are stored. It fails if the reference
    /// has printed nothing, or the checker has rejected nothing.
    pub fn require_some_answer(&self) -> Result<()> {
        self.evidence.require(self.problem)
    }

    pub fn is_reference(&self, location: &Location) -> bool {
        matches!(&self.problem.reference, Some(ReferenceSource::Program(it)) if it.path() == location.path())
    }

    /// A solution to this problem.
    pub fn source(&self, location: &Location) -> Source {
        let files = &self.problem.files;
        let mut drivers = self.problem.building.drivers.clone();
        // A reference that no driver can call is a whole program.
        if self.is_reference(location) {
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
    pub(super) fn helper_source(&self, location: &Location) -> Source {
        Source {
            includes: self.machine.compiler.includes.clone(),
            test_files: Arc::clone(&self.test_files),
            newest_standard: self.problem.building.newest_standard,
            encoding: self.problem.building.encoding,
            ..Source::new(location.clone())
        }
    }

    /// A program that judging relies on. If it does not compile, the judge has failed.
    pub(super) fn program(&self, role: &'static str, source: &Source) -> Result<&Program> {
        let entry = self.programs.entry((role, source.location.path().into()));
        let program = entry.get_or_init(|| self.build(role, source));
        program.as_ref().map_err(Clone::clone)
    }

    fn build(&self, role: &str, source: &Source) -> Result<Program> {
        let build = self.machine.build(source, Flavor::ForkServer)?;
        if let Some(doubt) = build.doubt.filter(|_| build.program.is_some()) {
            warn(About::Problem, &doubt);
            self.doubt.get_or_init(|| doubt);
        }
        build.program.ok_or_else(|| {
            let output = text::excerpt(&build.output, 20, 200);
            let mut message = format!("the {role} does not compile; correct it\n{output}");
            message.extend(build.notes.iter().map(|it| format!("\nnote: {it}")));
            Error::judge(message).in_file(&source.location)
        })
    }

    pub(super) fn helper_runner(
        &self,
        role: &'static str,
        location: &Location,
        start: Start,
    ) -> Result<Runner<'_>> {
        let mut source = self.helper_source(location);
        // A generator is the user's own work, as a solution is, and takes the same options.
        source.is_helper = role != "generator";
        let program = self.program(role, &source)?;
        let limits = self.generous_limits();
        Ok(Runner::new(self.machine, program, limits, start))
    }
}
