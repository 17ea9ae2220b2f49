//! A problem's stored tests, and the judging of one submission on them.

mod shortcuts;
mod wording;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::case::{Case, Input, cleaned_answer};
use super::{Judge, Judgement, Outcome, SolutionRunner, Start, TestResult, Trial, pool};
use crate::compile::{Flavor, Program, Source, unknown_encoding};
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::problem::Test;
use crate::text::{self, Encoding};
use crate::units::MB;
use crate::verdict::Verdict;
use crate::warning::{About, warn};
use shortcuts::Shortcuts;
use wording::Wording;

pub struct Suite<'a> {
    pub judge: &'a Judge<'a>,
    pub tests: Vec<&'a Test>,
    /// Set for a test once its input is known to need no cleaning.
    is_clean: Vec<OnceLock<bool>>,
    previews: Vec<OnceLock<Preview>>,
    wording: OnceLock<Result<Option<Wording>>>,
    warns_of_invalid_inputs: bool,
    /// Set by `take_shortcuts`.
    twins: Option<Vec<usize>>,
}

/// What all who fail a test share: the starts of its input and answer, and whether either is garbled.
type Preview = (Arc<str>, Arc<str>, bool);

impl<'a> Suite<'a> {
    pub fn of_all_tests(judge: &'a Judge) -> Result<Self> {
        Self::new(judge, judge.problem.checked_tests()?.iter().collect())
    }

    /// Having no tests, or one with no answer, is an error.
    pub fn new(judge: &'a Judge, tests: Vec<&'a Test>) -> Result<Self> {
        if tests.is_empty() {
            return Err(Self::no_tests(judge));
        }
        if let Some(error) = tests.iter().find_map(|it| Self::missing_answer(judge, it)) {
            return Err(error);
        }
        let mut suite = Self::unchecked(judge, tests);
        suite.warns_of_invalid_inputs = true;
        Ok(suite)
    }

    /// As `unchecked`.
    pub(super) fn smallest_first(judge: &'a Judge, mut tests: Vec<&'a Test>) -> Self {
        tests.sort_by_cached_key(|it| it.input.path().metadata().map_or(0, |it| it.len()));
        Self::unchecked(judge, tests)
    }

    /// For a caller that has seen to the answers, and that reports invalid inputs itself.
    pub fn unchecked(judge: &'a Judge, tests: Vec<&'a Test>) -> Self {
        let (is_clean, previews) = tests.iter().map(|_| Default::default()).unzip();
        Self {
            judge,
            tests,
            is_clean,
            previews,
            wording: OnceLock::new(),
            warns_of_invalid_inputs: false,
            twins: None,
        }
    }

    /// From now on a repeated test is run once, and the tests that a failure makes pointless get
    /// no result. That needs all of the problem's tests.
    pub fn take_shortcuts(&mut self) -> Result<()> {
        let mut first = HashMap::new();
        let mut twins = Vec::new();
        for index in 0..self.tests.len() {
            let case = self.case(index)?;
            let files = [case.input.digest()?, case.answer.digest()?];
            let rules = format!("{:?}", (case.comparison, case.limits, case.full_points));
            let key = (files, rules, case.checker_args);
            twins.push(*first.entry(key).or_insert(index));
        }
        self.twins = Some(twins).filter(|it| it.len() == self.judge.problem.tests.len());
        Ok(())
    }

    pub fn position(&self, result: &TestResult) -> Option<usize> {
        self.tests.iter().position(|it| *it.name == *result.name)
    }

    pub fn no_tests(judge: &Judge) -> Error {
        let error = Error::usage(
            "there are no tests; add pairs such as tests/1.in and tests/1.out, \
             make some with `minijudge gen --out tests`, or give --tests DIR\n\
             An interactive problem needs only the inputs, and --interactor FILE",
        );
        judge.problem.folder.iter().fold(error, Error::in_file)
    }

    pub fn missing_answer(judge: &Judge, test: &Test) -> Option<Error> {
        let message =
            "this input has no answer file; add one, or make it with `minijudge solve --write`";
        (test.answer.is_none() && judge.problem.has_answers())
            .then(|| Error::usage(message).in_file(&test.input))
    }

    pub fn case(&self, index: usize) -> Result<Case> {
        let problem = self.judge.problem;
        let test = self.tests[index];
        let mut input = Content::load(&test.input)?;
        if self.is_clean[index].get() != Some(&true) {
            let prepared = Input::prepare(problem, input.clone())?;
            let is_clean = prepared.content.is_same_as(&input);
            if self.is_clean[index].set(is_clean).is_ok()
                && let (Err(error), true) = (prepared.form, self.warns_of_invalid_inputs)
            {
                let fault = "this input does not fit the spec, and is used as it is";
                let error = error.in_file(&test.input);
                warn(About::Tests, format!("{error}; {fault}"));
            }
            input = prepared.content;
        }
        let answer = (test.answer.as_ref()).map_or(Ok(Content::default()), Content::load)?;
        Ok(Case {
            input,
            answer: cleaned_answer(problem, answer)?,
            comparison: test.comparison.unwrap_or(problem.checking.comparison),
            checker_args: test.checker_args.clone(),
            limits: problem.limits.for_test(&test.name),
            full_points: problem.full_points(&test.name),
        })
    }

    /// As `judge`, side by side.
    pub fn judge_each(&self, sources: &[Source], fail_fast: bool) -> Result<Vec<Judgement>> {
        let machine = self.judge.machine;
        machine.begin("Judging", Some((sources.len() * self.tests.len()) as u64));
        let jobs = pool::share(machine.jobs, sources.len());
        let judge = |source| self.judge(source, fail_fast, jobs);
        pool::map(machine.jobs, sources.iter(), judge)
    }

    /// Advances the progress by the number of tests. What stops only this submission is
    /// recorded in it; a bad test file is an error.
    pub fn judge(&self, source: &Source, fail_fast: bool, jobs: usize) -> Result<Judgement> {
        let judge = self.judge;
        let machine = judge.machine;
        let wording = (self.wording).get_or_init(|| Wording::of(judge.problem, &self.tests));
        let wording = wording.as_ref().map_err(Clone::clone)?.as_ref();
        let mut judgement = Judgement::new(judge, source, self.tests.len());
        if let Some(program) = judgement.record_build(machine.build(source, Flavor::Plain))? {
            judgement.tests = self.run_tests(&program, wording, fail_fast, jobs)?;
            judgement.conclude(judge);
        }
        machine.advance((self.tests.len() - judgement.tests.len()) as u64);
        if judgement.is_accepted() {
            judgement.doubt = None;
        } else if judgement.doubt.is_none() {
            judgement.doubt = self.doubt(&judgement);
            judgement.notes.extend(judgement.doubt.clone());
        }
        Ok(judgement)
    }

    /// What is garbled in a test that it failed, or in one of the problem's own programs.
    fn doubt(&self, judgement: &Judgement) -> Option<String> {
        let test = judgement.failures().find(|it| it.is_garbled);
        let test = test.filter(|_| self.judge.problem.building.encoding != Some(Encoding::UTF_8));
        let of_helper = judgement.failures().next().and(self.judge.doubt.get());
        (test.map(|it| unknown_encoding(&format!("test {}", it.name)))).or(of_helper.cloned())
    }

    fn run_tests(
        &self,
        program: &Program,
        wording: Option<&Wording>,
        fail_fast: bool,
        jobs: usize,
    ) -> Result<Vec<TestResult>> {
        let needs_all = wording.is_some_and(|it| it.decides);
        let twins = self.twins.as_deref().filter(|_| !needs_all);
        let shortcuts = twins.map(|it| Shortcuts::new(self.judge.problem, it));
        let wording = wording.filter(|_| twins.is_none());
        let fail_fast = fail_fast && !needs_all;
        let prepare = || SolutionRunner::new(self.judge, program, Start::Cold);
        let work = |solution: &mut SolutionRunner, index| {
            let mut printed = None;
            let mut run = || {
                let case = self.case(index)?;
                let trial = solution.judge(&case)?;
                printed = wording.and_then(|it| it.printed(index, &case, &trial));
                Ok(self.result(index, &case, trial))
            };
            let result = match &shortcuts {
                Some(shortcuts) => shortcuts.result(index, run)?,
                None => Some(run()?),
            };
            Ok((result, printed))
        };
        let mut results = Vec::new();
        let mut outputs = Vec::new();
        let mut next = 0;
        let advance = || self.judge.machine.advance(1);
        let take_in = |(result, printed): (Option<TestResult>, _)| {
            let counts = |it: &_| (shortcuts.as_ref()).is_none_or(|all| all.counts(next, Some(it)));
            let result = result.filter(counts).inspect(|_| advance());
            let stops = fail_fast && result.as_ref().is_some_and(TestResult::has_failed);
            next += 1;
            results.extend(result);
            outputs.extend(printed);
            Ok(pool::stop_if(stops))
        };
        if let Err(error) = pool::run(jobs, 0..self.tests.len(), prepare, work, take_in) {
            if error.kind != ErrorKind::Judge {
                return Err(error);
            }
            let outcome = Outcome::new(Verdict::JudgeError, error.to_string());
            results.push(TestResult::new(&self.tests[next].name, outcome));
            advance();
        } else if self.judge.problem.checking.interactor.is_some()
            && let Some(first) = results.iter_mut().find(|it| it.has_failed())
            && let Some(at) = self.position(first)
        {
            prepare()?.add_transcript(&self.case(at)?, &mut first.outcome)?;
        }
        wording.inspect(|it| it.weigh(&outputs, &mut results));
        Ok(results)
    }

    pub fn result(&self, index: usize, case: &Case, trial: Trial) -> TestResult {
        let mut result = TestResult::new(&self.tests[index].name, trial.outcome);
        if result.has_failed() {
            let glimpse = |content: &Content| Arc::from(content.glimpse(20, 100));
            let is_garbled = |it: &Content| it.preview(MB).is_ok_and(|it| text::is_garbled(&it.0));
            let Case { input, answer, .. } = case;
            let preview = self.previews[index].get_or_init(|| {
                let is_garbled = is_garbled(input) || is_garbled(answer);
                (glimpse(input), glimpse(answer), is_garbled)
            });
            (result.input, result.expected, result.is_garbled) = preview.clone();
            result.actual = glimpse(&trial.output);
        }
        result
    }
}
