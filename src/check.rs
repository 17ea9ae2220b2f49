//! Judges solutions on the stored tests, or on those that a reference stands in for.

use std::collections::HashSet;

use crate::compile::Source;
use crate::error::{Error, Result};
use crate::generate::{DEFAULT_COUNT, RandomTests, hold};
use crate::judge::{Diagnosis, Judge, Judgement, Suite, TestResult, diagnose, pool};
use crate::problem::Test;
use crate::solve::{solve, test_of};
use crate::text;
use crate::units::counted;
use crate::verdict::Verdict::{Accepted, JudgeError};

pub struct CheckPlan<'a> {
    /// Names or patterns of tests; none means all.
    pub only: &'a [String],
    pub fail_fast: bool,
    /// Look for the source line of the first failure.
    pub debug: bool,
    /// If set, the reference stands in for answers, or for tests, that are not stored.
    pub stand_in_seed: Option<u64>,
}

/// `say` tells the user of tests that were made up.
pub fn check(
    judge: &Judge,
    sources: &[Source],
    plan: &CheckPlan,
    say: fn(&str),
) -> Result<Vec<(Judgement, Option<Diagnosis>)>> {
    let mut problem = judge.problem.clone();
    if let Some(seed) = plan.stand_in_seed {
        problem.tests = match generated_tests(judge, seed)? {
            None => answered_tests(judge)?,
            Some(tests) => {
                let count = counted(tests.len(), "test");
                say(&format!(
                    "No tests are stored, so {count} were generated; `gen --out DIR --seed {seed}` keeps them"
                ));
                tests
            }
        };
    }
    if !plan.only.is_empty() {
        // The tests that are not run would count as failed.
        problem.drop_scoring();
    }
    let judge = Judge::new(judge.machine, &problem)?;
    let tests = select(problem.checked_tests()?, plan.only)?;
    judge_all(&Suite::new(&judge, tests)?, sources, plan)
}

fn judge_all(
    suite: &Suite,
    sources: &[Source],
    plan: &CheckPlan,
) -> Result<Vec<(Judgement, Option<Diagnosis>)>> {
    let (judge, machine) = (suite.judge, suite.judge.machine);
    machine.begin("Judging", Some((sources.len() * suite.tests.len()) as u64));
    let jobs = pool::share(machine.jobs, sources.len());
    pool::map(machine.jobs, sources.iter(), |source| {
        let submission = suite.judge(source, plan.fail_fast, jobs)?;
        let is_failure = |test: &TestResult| !matches!(test.outcome.verdict, Accepted | JudgeError);
        let failure = submission.tests.iter().position(is_failure);
        let diagnosis = failure
            .filter(|_| plan.debug)
            .map(|index| diagnose(judge, source, &suite.case(index)?));
        Ok((submission, diagnosis.transpose()?))
    })
}

/// The tests that any of `only` stands for, or all of them if it is empty.
fn select<'a>(tests: &'a [Test], only: &[String]) -> Result<Vec<&'a Test>> {
    let mut wanted = HashSet::new();
    for typed in only.iter().filter(|_| !tests.is_empty()) {
        wanted.extend(matching(tests, typed)?);
    }
    let is_wanted = |test: &&Test| only.is_empty() || wanted.contains(test.name.as_str());
    Ok(tests.iter().filter(is_wanted).collect())
}

/// A test's own name or its input's wins over a pattern, since a name may hold `[` or `*`.
fn matching<'a>(tests: &'a [Test], typed: &str) -> Result<Vec<&'a str>> {
    let stem = typed.strip_suffix(".in").unwrap_or(typed);
    let names = || tests.iter().map(|test| test.name.as_str());
    let of_input = tests
        .iter()
        .filter(|test| test.input.path().ends_with(typed));
    let pattern = glob::Pattern::new(stem).ok();
    let choices: [Vec<&str>; 3] = [
        names().filter(|&name| name == stem).collect(),
        of_input.map(|test| test.name.as_str()).collect(),
        names()
            .filter(|name| pattern.as_ref().is_some_and(|it| it.matches(name)))
            .collect(),
    ];
    if let Some(found) = choices.into_iter().find(|it| !it.is_empty()) {
        return Ok(found);
    }
    let near = names().find(|name| name.contains(stem));
    let advice = match near.or_else(|| text::nearest(stem, names())) {
        Some(near) => format!("did you mean {near}?"),
        None => "--verbose lists the tests".to_owned(),
    };
    Err(Error::usage(format!(
        "there is no test named {stem:?}; {advice}"
    )))
}

/// For a problem with no tests but a way to make inputs.
fn generated_tests(judge: &Judge, seed: u64) -> Result<Option<Vec<Test>>> {
    let problem = judge.problem;
    let makes_inputs = problem.inputs.spec.is_some() || problem.inputs.generator.is_some();
    if !problem.checked_tests()?.is_empty() || !makes_inputs {
        return Ok(None);
    }
    let random = RandomTests {
        count: DEFAULT_COUNT,
        seed,
        ranges: &[],
    };
    let made = random.make(judge)?.into_iter().enumerate();
    let tests =
        made.map(|(index, it)| test_of(problem, random.name(index), it.input, Some(it.answer)));
    Ok(Some(tests.collect()))
}

/// The stored tests, with the reference's answer for each that lacks one.
fn answered_tests(judge: &Judge) -> Result<Vec<Test>> {
    let mut tests = judge.problem.tests.clone();
    let lacks_answer = |test: &Test| Suite::missing_answer(judge, test).is_some();
    let unanswered = Vec::from_iter(tests.iter().filter(|it| lacks_answer(it)).cloned());
    if !unanswered.is_empty() {
        judge.check_reference(&tests, &[], None)?;
        let answers = solve(judge, &unanswered, false, |_, answer| hold(answer))?;
        for (test, answer) in tests.iter_mut().filter(|it| lacks_answer(it)).zip(answers) {
            test.answer = Some(answer);
        }
    }
    judge.require_some_answer().map(|()| tests)
}
