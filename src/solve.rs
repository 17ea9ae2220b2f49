//! Gives the reference's answers to inputs that the user has.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::files::{Content, Location, write_whole};
use crate::generate::{clean_digest, hold, tests_besides};
use crate::judge::{Judge, Origin, TestMaker};
use crate::problem::{Problem, ReferenceSource, Test, answer_beside};
use crate::units::MB;

/// The problem's test with this input, or else a new one that is judged as the problem says.
pub fn test_of(problem: &Problem, name: String, input: Location, answer: Option<Location>) -> Test {
    let stored = (problem.tests.iter()).find(|it| it.input.path() == input.path());
    stored.cloned().unwrap_or_else(|| Test {
        checker_args: problem.checking.checker_args.clone(),
        validator_args: problem.inputs.validator_args.clone(),
        ..Test::new(name, input, answer)
    })
}

/// Stores the answers, and gives the paths written. `note` hears of every answer. Without `force`,
/// a stored answer that the reference disputes is an error, and one that is as right stays.
pub fn write_answers(
    judge: &Judge,
    tests: &mut [Test],
    force: bool,
    mut note: impl FnMut(&Test, &Content) -> Result<()> + Send,
) -> Result<Vec<PathBuf>> {
    let targets = answer_files(tests, judge.problem.answer_extension())?;
    for (test, target) in tests.iter_mut().zip(&targets) {
        test.answer = Some(target.clone()).filter(|it| !force && it.path().exists());
    }
    let inputs = Vec::from_iter(tests.iter().map(|it| it.input.path().to_owned()));
    let others = tests_besides(judge, &inputs).into_iter();
    judge.check_reference(others.chain(&*tests), &[], None)?;
    let answers = solve(judge, tests, false, |test, answer| {
        note(test, answer).and_then(|()| hold(answer))
    })?;
    judge.require_some_answer()?;
    let mut written = Vec::new();
    for ((test, target), answer) in tests.iter().zip(targets).zip(answers) {
        if test.answer.is_none() || clean_digest(&target)? == clean_digest(&answer)? {
            let answer = Content::load(&answer)?;
            write_whole(target.path(), |file| answer.copy_to(file))?;
            written.push(target.path().to_owned());
        }
    }
    Ok(written)
}

/// Each answer's present file, or a new one beside its input. Refuses one that has no place, or
/// that links to another input's.
fn answer_files(tests: &[Test], extension: &str) -> Result<Vec<Location>> {
    let mut owners = HashMap::new();
    let file_of = |test: &Test| {
        let input = test.input.path();
        let suffix = input.extension().unwrap_or_default().to_ascii_lowercase();
        let beside = (suffix == "in" || suffix == "inp")
            .then(|| Location::new(answer_beside(input, extension)));
        let unnamed = "--write cannot name this input's answer; rename it to NAME.in";
        let file = (test.answer.clone().or(beside)).ok_or_else(|| test.input.error(unnamed))?;
        let input = input.canonicalize().ok();
        if let Ok(real) = file.path().canonicalize()
            && *owners.entry(real).or_insert_with(|| input.clone()) != input
        {
            let message = "through a link, this is another input's answer too; remove the link";
            return Err(file.error(message));
        }
        Ok(file)
    };
    tests.iter().map(file_of).collect()
}

/// Hands each answer to `deliver`, in order. With `explain`, it comes with the cells to press.
pub fn solve<Delivered: Send>(
    judge: &Judge,
    tests: &[Test],
    explain: bool,
    mut deliver: impl FnMut(&Test, &Content) -> Result<Delivered> + Send,
) -> Result<Vec<Delivered>> {
    if !judge.problem.has_answers() {
        let cause = "an interactive problem has no answers to print, unless it has a checker";
        return Err(Error::usage(format!("{cause}; try `minijudge run`")));
    }
    let no_explainer = "only a built-in solver can explain its answer; leave out --explain";
    let explainer = match &judge.problem.reference {
        _ if !explain => None,
        Some(ReferenceSource::Builtin(solver)) => Some(solver),
        _ => return Err(Error::usage(no_explainer)),
    };
    (judge.machine).begin("Solving", Some(tests.len() as u64));
    let files = (tests.iter()).map(|it| Origin::File(&it.input, &it.validator_args));
    TestMaker::new(judge, "").make_each(files, |position, input, mut answer| {
        if let Some(solver) = explainer {
            answer = solver.explain(&input.head(16 * MB)?)?.into_bytes().into();
        }
        deliver(&tests[position], &answer)
    })
}
