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
        let can_generate = problem.inputs.spec.is_some() || problem.inputs.generator.is_some();
        problem.tests = match problem.checked_tests()?.is_empty() && can_generate {
            true => generated_tests(judge, seed, say)?,
            false => answered_tests(judge)?,
        };
    }
    if !plan.only.is_empty() {
        // The tests that are not run would count as failed.
        problem.drop_scoring();
    }
    let judge = Judge::new(judge.machine, &problem)?;
    let tests = select(problem.checked_tests()?, plan.only)?;
    let suite = Suite::new(&judge, tests)?;
    let judged = suite.judge_each(sources, plan.fail_fast)?;
    let is_failure = |test: &TestResult| !matches!(test.outcome.verdict, Accepted | JudgeError);
    let explain = |(source, judgement): (&Source, Judgement)| {
        let failure = judgement.tests.iter().position(is_failure);
        let diagnose = |index| diagnose(&judge, source, &suite.case(index)?);
        let diagnosis = failure.filter(|_| plan.debug).map(diagnose);
        Ok((judgement, diagnosis.transpose()?))
    };
    pool::map(judge.machine.jobs, sources.iter().zip(judged), explain)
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
    let pattern = glob::Pattern::new(stem).ok();
    let ways: [&dyn Fn(&Test) -> bool; 3] = [
        &|test| test.name == stem,
        &|test| test.input.path().ends_with(typed),
        &|test| pattern.as_ref().is_some_and(|it| it.matches(&test.name)),
    ];
    if let Some(way) = ways.iter().find(|way| tests.iter().any(way)) {
        let found = tests.iter().filter(|test| way(test));
        return Ok(found.map(|test| test.name.as_str()).collect());
    }
    let near = names().find(|name| name.contains(stem));
    let advice = match near.or_else(|| text::nearest(stem, names())) {
        Some(near) => format!("did you mean {near}?"),
        None => "--verbose lists the tests".to_owned(),
    };
    let message = format!("there is no test named {stem:?}; {advice}");
    Err(Error::usage(message))
}

fn generated_tests(judge: &Judge, seed: u64, say: fn(&str)) -> Result<Vec<Test>> {
    let random = RandomTests {
        count: DEFAULT_COUNT,
        seed,
        ranges: &[],
    };
    let mut tests = Vec::new();
    for made in random.make(judge)? {
        let name = random.name(tests.len());
        tests.push(test_of(judge.problem, name, made.input, Some(made.answer)));
    }
    let fact = format!("No tests are stored, so {}", counted(tests.len(), "test"));
    let advice = format!("`gen --out DIR --seed {seed}` keeps them");
    say(&format!("{fact} were generated; {advice}"));
    Ok(tests)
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
