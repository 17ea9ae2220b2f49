//! A checker or an interactor: how it is called, and whether it can reject anything.

use std::time::Duration;

use super::ruling::Ruling;
use super::runner::{Call, Run, Runner, Start};
use super::{Case, Judge, Outcome};
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::problem::{Helper, Protocol};

pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const ANSWER: &str = "answer";

/// These are wrong in any problem. Each comes with what a warning calls it.
pub const WRONG_OUTPUTS: [(&str, &str); 3] = [
    ("nonsense", "minijudge tries this checker\n"),
    ("a made-up number", "-738291645\n"),
    ("an empty output", ""),
];
/// For a trial on nonsense, which a careless interactor may read for ever.
const A_QUICK_RULING: Duration = Duration::from_millis(300);

pub struct Referee<'a> {
    pub judge: &'a Judge<'a>,
    pub helper: &'a Helper,
    pub runner: Runner<'a>,
    role: &'static str,
}

impl<'a> Referee<'a> {
    pub fn checker(judge: &'a Judge, start: Start) -> Result<Option<Self>> {
        let checker = judge.problem.checking.checker.as_ref();
        (checker.map(|it| Self::new(judge, "checker", it, start))).transpose()
    }

    pub fn interactor(judge: &'a Judge) -> Result<Option<Self>> {
        let interactor = judge.problem.checking.interactor.as_ref();
        (interactor.map(|it| Self::new(judge, "interactor", it, Start::Cold))).transpose()
    }

    fn new(judge: &'a Judge, role: &'static str, helper: &'a Helper, start: Start) -> Result<Self> {
        Ok(Self {
            judge,
            helper,
            runner: judge.helper_runner(role, &helper.source, start)?,
            role,
        })
    }

    /// With the arguments that its protocol asks for, and no files yet.
    pub fn call<'c>(&self, case: &Case) -> Call<'c> {
        let files = match self.helper.protocol {
            Protocol::Testlib => [INPUT, OUTPUT, ANSWER],
            Protocol::Kattis => [INPUT, ANSWER, "./"],
            Protocol::Cms | Protocol::Hustoj => [INPUT, ANSWER, OUTPUT],
        };
        let mut call = Call::new(&files.map(str::to_owned), None);
        // testlib's interactor would take a checker's `--group` for the name of a report file.
        if self.role == "checker" || self.helper.protocol != Protocol::Testlib {
            call.request.arguments.extend_from_slice(&case.checker_args);
        }
        call
    }

    /// An interactor gets `output` as all that a solution says, whatever it is asked.
    pub fn run_on(&mut self, case: &Case, output: &Content) -> Result<Run<'a>> {
        // It gets copies, since it may read no other files.
        let files = [
            (INPUT, &case.input),
            (ANSWER, &case.answer),
            (OUTPUT, output),
        ];
        let mut call = self.call(case);
        let is_interactor = self.role == "interactor";
        call.request.time = is_interactor.then_some(A_QUICK_RULING);
        (call.files, call.stdin) = match is_interactor || self.helper.protocol == Protocol::Kattis {
            true => (&files[..2], Some(output)),
            false => (&files[..], None),
        };
        self.runner.run(&call)
    }

    /// What it ruled in `run`, which is its last.
    pub fn ruling(&self, case: &Case, run: &Run) -> Result<Outcome> {
        let feedback = self.runner.file_text("judgemessage.txt")?;
        let ruling = Ruling {
            role: self.role,
            helper: self.helper,
            runner: &self.runner,
            full_points: case.full_points,
            said: feedback.as_deref().unwrap_or(&run.usage.stderr),
        };
        ruling.read(run, self.judge.problem.scoring.credit, feedback.as_deref())
    }

    /// Whether `output` gets full marks. A referee that breaks has not accepted.
    pub fn accepts(&mut self, case: &Case, output: &Content) -> Result<bool> {
        let run = self.run_on(case, output)?;
        match self.ruling(case, &run) {
            Err(error) if error.kind == ErrorKind::Judge => Ok(false),
            ruled => ruled.map(|it| it.verdict.is_accepted() && it.points != Some(0.0)),
        }
    }

    pub fn always_accepts(&mut self, cases: &[Case], output: &str) -> Result<bool> {
        let output = Content::from(output.as_bytes().to_vec());
        (cases.iter()).try_fold(true, |all, case| Ok(all && self.accepts(case, &output)?))
    }

    /// Whether every one of `WRONG_OUTPUTS` gets full marks on every one of `cases`.
    pub fn is_lenient(&mut self, cases: &[Case]) -> Result<bool> {
        let mut outputs = WRONG_OUTPUTS.iter().map(|it| it.1);
        outputs.try_fold(true, |all, it| Ok(all && self.always_accepts(cases, it)?))
    }
}
