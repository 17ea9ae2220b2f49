//! What a problem is, once loaded.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use glob::Pattern;

use super::limits::LimitSettings;
use super::scoring::{Scoring, is_within};
use crate::compare::Comparison;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::language::ByLanguage;
use crate::solvers::Builtin;
use crate::spec::{Range, Spec};
use crate::text;
use crate::verdict::Verdict;
use crate::warning::{About, Warning};

/// Marks the name of a bundled problem or a built-in solver.
pub(super) const BUILTIN: &str = "builtin:";
/// The least score that is surely not a rounded 0.
pub(super) const SOME_POINTS: f64 = 1e-5;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The bundled name, or the name of the folder or zip.
    pub name: String,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    /// Absent when options alone describe the problem.
    pub folder: Option<Location>,
    pub statement: Option<Location>,
    pub tests: Vec<Test>,
    pub storage: TestStorage,
    pub solutions: Vec<KnownSolution>,
    pub reference: Option<ReferenceSource>,
    pub inputs: Inputs,
    pub checking: Checking,
    pub building: Building,
    pub limits: LimitSettings,
    pub files: StreamFiles,
    pub scoring: Scoring,
    /// Held back until this problem is the one to be used.
    pub warnings: Vec<Warning>,
}

/// How the tests are kept.
#[derive(Clone, Debug, Default)]
pub struct TestStorage {
    /// The tests are bundled or zipped.
    pub read_only: bool,
    /// Why the tests cannot be judged. Commands that need no tests go on regardless.
    pub fault: Option<Error>,
    /// Files of the tests that the package only describes. They must be made before judging.
    pub unmade: Vec<UnmadeTest>,
    /// Where a new `NAME.in` and its answer belong, and the answer's extension.
    pub new_tests: Option<(Location, &'static str)>,
    /// The tests that `problem.toml` calls secret.
    pub(super) secret: Vec<Pattern>,
    /// They are another judge's, so only the samples are known to be public.
    pub(super) shows_only_samples: bool,
    pub plan: Vec<PlannedTests>,
}

/// What an input may be, and where new ones come from.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub spec: Option<Spec>,
    pub generator: Option<Location>,
    /// They come before the seed.
    pub generator_args: Vec<String>,
    /// The built-in solver that knows this problem's edge cases, even if an option has since
    /// replaced it as the reference.
    pub solver: Option<Builtin>,
    pub validators: Vec<Helper>,
    /// One in a language that is not set up is a warning, not an error.
    pub optional_validators: bool,
    /// For an input that is not a stored test; a stored test has its own.
    pub validator_args: Vec<String>,
}

/// How an output is judged.
#[derive(Clone, Debug, Default)]
pub struct Checking {
    pub comparison: Comparison,
    /// Answers are not cleaned, because the package's own judge would not clean them.
    pub verbatim_answers: bool,
    pub checker: Option<Helper>,
    /// For an input that is not a stored test; a stored test has its own.
    pub checker_args: Vec<String>,
    pub interactor: Option<Helper>,
    /// These two are what the statement says, where nothing else has said how to judge.
    pub has_several_answers: bool,
    pub is_interactive: bool,
}

impl Checking {
    /// No program of the problem's own judges an output.
    pub fn compares(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }
}

/// How a solution is built.
#[derive(Clone, Debug, Default)]
pub struct Building {
    pub legacy_dialect: bool,
    /// Of the sources and tests that are not in UTF-8.
    pub encoding: Option<text::Encoding>,
    /// Added to the command that compiles a solution.
    pub flags: ByLanguage<String>,
    /// Files or folders that are added to a solution, such as a grader that calls it.
    pub resources: ByLanguage<Location>,
    /// Files or folders that hold `main`, and call what a solution defines.
    pub drivers: Vec<Location>,
    /// C++ is built with the newest standard, as the package's own judge builds it.
    pub newest_standard: bool,
}

/// Files that a solution uses in place of stdin and stdout.
#[derive(Clone, Debug, Default)]
pub struct StreamFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Problem {
    pub(super) fn named(name: String, folder: Option<&Location>) -> Self {
        Self {
            name,
            folder: folder.cloned(),
            ..Self::default()
        }
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.warnings.push(Warning::new(About::Problem, message));
    }

    /// A fault of the problem as a whole.
    pub fn error(&self, message: impl Display) -> Error {
        let error = Error::usage(message);
        self.folder.iter().fold(error, Error::in_file)
    }

    /// The first fault is the one that is reported.
    pub(super) fn blame_tests(&mut self, fault: Error) {
        self.storage.fault.get_or_insert(fault);
    }

    /// Its name and aliases, in lower case.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (self.aliases.iter().chain([&self.name])).map(|name| name.to_lowercase())
    }

    pub fn require_writable(&self) -> Result<()> {
        let message = if !self.storage.unmade.is_empty() {
            "this package only describes its tests, so none can be written to it; \
             get them with `minijudge export --out FILE.zip`"
        } else if self.storage.read_only {
            "bundled and zipped problems and tests are read-only; \
             make a copy with `minijudge new DIR --from PROBLEM`, and work on that"
        } else {
            return Ok(());
        };
        Err(Error::usage(message))
    }

    /// A built-in reference brings its hard inputs, and its spec if nothing else gives inputs.
    pub fn adopt_solver(&mut self) -> Result<()> {
        if let Some(ReferenceSource::Builtin(solver)) = self.reference {
            self.inputs.solver = Some(solver);
            if self.inputs.spec.is_none() && self.inputs.generator.is_none() {
                self.inputs.spec = Some(Spec::parse(solver.spec())?);
            }
        }
        Ok(())
    }

    /// An interactor needs none, unless a checker then judges what it wrote down.
    pub fn has_answers(&self) -> bool {
        self.checking.interactor.is_none() || self.checking.checker.is_some()
    }

    /// For a new test's answer.
    pub fn answer_extension(&self) -> &'static str {
        (self.storage.new_tests.as_ref()).map_or("out", |(_, extension)| extension)
    }

    /// There may be no tests, and a test may lack its answer.
    pub fn checked_tests(&self) -> Result<&[Test]> {
        self.storage.fault.clone().map_or(Ok(&self.tests), Err)
    }

    pub fn language_of(&self, source: &Location) -> Option<String> {
        let known = self.solutions.iter().find(|it| it.source == *source)?;
        known.language.map(str::to_owned)
    }

    pub fn accepted_solutions(&self) -> impl Iterator<Item = &Location> {
        let accepted = self.solutions.iter().filter(|it| it.is_accepted());
        accepted.map(|it| &it.source)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Test {
    pub name: String,
    pub input: Location,
    /// Absent until `solve --write` makes it; an interactive problem may do without.
    pub answer: Option<Location>,
    /// Its package says so.
    pub is_sample: bool,
    /// Set when the test's group differs from the problem.
    pub comparison: Option<Comparison>,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
}

impl Test {
    pub fn new(name: String, input: Location, answer: Option<Location>) -> Self {
        Self {
            name,
            input,
            answer,
            ..Self::default()
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Location> {
        [&self.input].into_iter().chain(&self.answer)
    }
}

/// Its missing files belong in the scratch folder, since a package is never changed.
#[derive(Clone, Debug)]
pub struct UnmadeTest {
    pub input: Location,
    /// The program that prints the input, and its arguments, unless the package has the input.
    pub generator: Option<(Location, Vec<String>)>,
    /// Where the reference's answer goes, unless the package has one.
    pub answer: Option<Location>,
}

#[derive(Clone, Debug, Default)]
pub struct KnownSolution {
    /// A source file, or a folder of them.
    pub source: Location,
    /// Any one of these is as it should be.
    pub expected: Vec<Verdict>,
    /// The least and the most that it should score, if that is stated.
    pub score: Option<RangeInclusive<f64>>,
    /// Where the package names one, it overrules the extension.
    pub(super) language: Option<&'static str>,
}

impl KnownSolution {
    pub(super) fn new(source: Location, expected: &[Verdict]) -> Self {
        Self {
            source,
            expected: expected.to_vec(),
            ..Self::default()
        }
    }

    /// It is meant to pass every test, if not always with the best possible score.
    pub fn is_accepted(&self) -> bool {
        self.expected.contains(&Verdict::Accepted)
            && self.expected.iter().all(|it| it.earns_credit())
    }

    /// What it should score, in words.
    pub fn stated_score(&self) -> Option<String> {
        Some(match self.score.clone()?.into_inner() {
            (least, most) if least == most => least.to_string(),
            (SOME_POINTS, _) => "more than 0".to_owned(),
            (least, most) => format!("{least} to {most}"),
        })
    }

    pub fn may_score(&self, score: f64) -> bool {
        self.score.as_ref().is_none_or(|it| is_within(score, it))
    }
}

#[derive(Clone, Debug)]
pub enum ReferenceSource {
    Builtin(Builtin),
    Program(Location),
}

impl ReferenceSource {
    /// Reads `builtin:NAME` or the path of a program.
    pub fn parse(text: &Path) -> Result<Self> {
        if let Some(builtin) = text.to_str().and_then(Self::builtin) {
            return builtin.map_err(Error::usage);
        }
        Location::existing(text).map(Self::Program)
    }

    /// `None` unless the text starts with `builtin:`.
    pub(super) fn builtin(text: &str) -> Option<Result<Self, String>> {
        let name = text.strip_prefix(BUILTIN)?;
        let names = Builtin::ALL.map(Builtin::name);
        let found = (Builtin::ALL.into_iter()).find(|it| it.name().eq_ignore_ascii_case(name));
        Some(found.map(Self::Builtin).ok_or_else(|| {
            let near = text::nearest(name, names);
            let guess = near.map_or(String::new(), |it| format!("did you mean {BUILTIN}{it}? "));
            let names = names.join(", ");
            format!("there is no built-in solver {name:?}; {guess}(built in: {names})")
        }))
    }
}

/// A validator, checker or interactor.
#[derive(Clone, Debug)]
pub struct Helper {
    /// A source file, or a folder of them.
    pub source: Location,
    pub protocol: Protocol,
}

impl Helper {
    pub fn new(source: Location, protocol: Protocol) -> Self {
        Self { source, protocol }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    /// A checker that takes `input answer output`, and prints the share earned.
    Cms,
    /// A checker that takes `input answer output`, and exits with 0 to accept.
    Hustoj,
}

/// One `[[generate]]` table.
#[derive(Clone, Debug)]
pub struct PlannedTests {
    pub name: String,
    pub count: u64,
    pub source: PlannedSource,
}

#[derive(Clone, Debug)]
pub enum PlannedSource {
    /// The problem's spec, held within these ranges. With no spec there are no ranges, and the
    /// problem's generator stands in.
    Spec(Vec<Range>),
    /// For one test the program gets exactly these arguments.
    Generator {
        program: Location,
        args: Vec<String>,
    },
}

impl PlannedTests {
    /// `NAME-1`, `NAME-2` and so on.
    pub fn test_names(&self) -> impl Iterator<Item = String> {
        (1..=self.count).map(|number| format!("{}-{number}", self.name))
    }
}
