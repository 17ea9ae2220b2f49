//! How one submission fared on the stored tests.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::runner::{Call, Start};
use super::{Judge, Outcome};
use crate::compile::{Build, Program, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::language::Family;
use crate::problem::{Problem, SubtaskScore, TestScore};
use crate::process::Limits;
use crate::units::MB;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Judged,
    /// It could not be built, through no fault of its code.
    Skipped,
    Missing,
    Ambiguous,
}

#[derive(Default)]
pub struct Judgement {
    pub problem: String,
    pub path: Option<String>,
    pub language: Option<String>,
    pub family: Family,
    pub status: Status,
    pub verdict: Option<Verdict>,
    pub score: f64,
    pub max_score: f64,
    pub limits: Option<Limits>,
    pub notes: Vec<String>,
    pub compile_output: String,
    /// Those that were run, in order.
    pub tests: Vec<TestResult>,
    pub test_count: usize,
    pub subtasks: Vec<SubtaskScore>,
    /// Why it was skipped or got JE.
    pub error: Option<Error>,
    /// Why its failure may be no fault of its own. This is among the notes too.
    pub doubt: Option<String>,
    suspicions: Vec<String>,
}

#[derive(Clone, Default)]
pub struct TestResult {
    pub name: Box<str>,
    /// If the test failed, the starts of its input, its answer and the program's output.
    pub input: Arc<str>,
    pub expected: Arc<str>,
    pub actual: Arc<str>,
    /// Its input or its answer is in an encoding that nobody stated.
    pub(super) is_garbled: bool,
    pub outcome: Outcome,
}

impl TestResult {
    pub(super) fn has_failed(&self) -> bool {
        !self.outcome.verdict.is_accepted()
    }

    pub(super) fn score(&self) -> TestScore {
        let outcome = &self.outcome;
        TestScore::new(outcome.verdict, outcome.credit, outcome.points)
    }

    pub fn new(name: &str, outcome: Outcome) -> Self {
        Self {
            name: name.into(),
            outcome,
            ..Self::default()
        }
    }
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Judged => "judged",
            Self::Skipped => "skipped",
            Self::Missing => "missing",
            Self::Ambiguous => "ambiguous",
        }
    }
}

impl Judgement {
    pub fn absent(problem: &Problem, status: Status, test_count: usize) -> Self {
        Self {
            problem: problem.name.clone(),
            status,
            max_score: problem.max_score(),
            test_count,
            ..Self::default()
        }
    }

    pub fn new(judge: &Judge, source: &Source, test_count: usize) -> Self {
        let language = source.language(&judge.machine.compiler.languages).ok();
        Self {
            path: Some(source.location.to_string()),
            language: language.map(|it| it.name.clone()),
            family: language.map_or(Family::Other, |it| it.family),
            limits: language.map(|it| judge.limits(it)),
            ..Self::absent(judge.problem, Status::Judged, test_count)
        }
    }

    /// Takes in how the build went, and gives the program if there is one.
    pub fn record_build(&mut self, build: Result<Build>) -> Result<Option<Program>> {
        match build {
            Ok(build) => {
                self.doubt = build.doubt;
                self.notes = build.notes;
                self.suspicions = build.suspicions;
                self.compile_output = build.output;
                self.verdict = build.program.is_none().then_some(Verdict::CompileError);
                Ok(build.program)
            }
            Err(error) if error.kind == ErrorKind::Interrupted => Err(error),
            Err(error) => {
                self.status = Status::Skipped;
                self.notes.push(error.message.clone());
                self.error = Some(self.path.iter().fold(error, Error::in_file));
                Ok(None)
            }
        }
    }

    /// Sets the verdict, and shows what the source looked suspect for if that is a failure.
    pub fn set_verdict(&mut self, verdict: Verdict) {
        self.verdict = Some(verdict);
        if !verdict.is_accepted() {
            self.notes.append(&mut self.suspicions);
        }
    }

    pub(super) fn conclude(&mut self, judge: &Judge) {
        let problem = judge.problem;
        let deciding = self.deciding_test();
        let verdict = deciding.map_or(Verdict::Accepted, |test| test.outcome.verdict);
        let broken = deciding.filter(|_| verdict == Verdict::JudgeError);
        let error = broken.map(|test| Error::judge(&test.outcome.message));
        let scores = self.tests.iter().map(|it| (&*it.name, it.score()));
        let scores: HashMap<&str, TestScore> = scores.collect();
        let results = (problem.tests.iter()).map(|it| scores.get(&*it.name).copied());
        let grader = |arguments: &[String], results| run_grader(judge, arguments, results);
        let score = problem.score(&Vec::from_iter(results), self.test_count, &grader);
        self.score = score.points;
        self.subtasks = score.subtasks;
        let overruled = score.verdict.filter(|_| error.is_none());
        self.error = error.or(score.fault);
        self.set_verdict(overruled.unwrap_or(verdict));
    }

    /// The first with the submission's verdict, unless the judge itself failed later.
    pub fn deciding_test(&self) -> Option<&TestResult> {
        let first_with = |verdict| self.failures().find(|it| it.outcome.verdict == verdict);
        let first = self.failures().next().filter(|_| !self.is_accepted());
        let alike = self.verdict.and_then(first_with);
        let is_broken = |it: &&TestResult| it.outcome.verdict == Verdict::JudgeError;
        self.tests.last().filter(is_broken).or(alike).or(first)
    }

    pub fn failures(&self) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(|it| it.has_failed())
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    pub fn passed(&self) -> usize {
        self.tests.len() - self.failures().count()
    }

    pub fn slowest(&self) -> Duration {
        let times = self.tests.iter().map(|it| it.outcome.cpu);
        times.max().unwrap_or_default()
    }

    pub fn most_memory(&self) -> u64 {
        let sizes = self.tests.iter().map(|it| it.outcome.memory);
        sizes.max().unwrap_or(0)
    }

    /// The verdict, or why there is none.
    pub fn standing(&self) -> &'static str {
        self.verdict.map_or(self.status.word(), Verdict::code)
    }
}

/// Runs a Kattis package's own grader on a group's results, and gives what it printed.
fn run_grader(judge: &Judge, arguments: &[String], results: String) -> Result<String> {
    let source = judge.problem.scoring.grader.as_ref();
    let source = source.ok_or_else(|| Error::judge("the package has no grader"))?;
    let mut runner = judge.helper_runner("grader", source, Start::Cold)?;
    let run = runner.run(&Call::new(arguments, Some(&results.into_bytes().into())))?;
    match run.complaint() {
        Some(complaint) => Err(Error::judge(format!("the grader {source} {complaint}"))),
        None => Ok(run.stdout.preview(MB)?.0),
    }
}
