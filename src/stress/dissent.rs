//! Notices when many programs agree with each other and not with the reference.
//!
//! The reference may then be wrong, or the spec may allow what the statement does not. But a class
//! can share a bug, so numbers alone only raise a warning. A test is withheld when one of the
//! problem's own accepted solutions dissents too.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Counterexample;
use crate::compile::{Flavor, Source};
use crate::error::Result;
use crate::files::Content;
use crate::judge::{Case, Checker, Judge, SolutionRunner, Start, pool};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

const FEWEST_DISSENTERS: usize = 3;
/// These bound the work, however large the class is.
const PROGRAMS_ASKED: usize = 24;
const CASES_ASKED: usize = 6;

/// The stored tests accepted `passed`, and `found` has an input for each that a search then
/// failed. Says of each of those whether it must count against nobody.
pub fn withheld(judge: &Judge, passed: &[&Source], found: &[&Counterexample]) -> Result<Vec<bool>> {
    let mut withheld = vec![false; found.len()];
    if !is_many(found.len(), passed.len()) {
        return Ok(withheld);
    }
    let mut alike: HashMap<[u8; 32], Vec<usize>> = HashMap::new();
    for (index, counterexample) in found.iter().enumerate() {
        let digest = counterexample.case.input.digest()?;
        alike.entry(digest).or_default().push(index);
    }
    let mut groups = Vec::from_iter(alike.into_values());
    groups.sort_by_key(|it| (Reverse(it.len()), it[0]));
    let cases: Vec<&Case> = groups.iter().map(|it| &found[it[0]].case).collect();

    let Some(dissent) = find_dissent(judge, passed, &cases[..cases.len().min(CASES_ASKED)])? else {
        return Ok(withheld);
    };

    let mut witness = None;
    for location in judge.problem.accepted_solutions() {
        let outputs = wrong_outputs(judge, &judge.source(location), &cases)?;
        for (group, _) in groups.iter().zip(outputs).filter(|it| it.1.is_some()) {
            witness.get_or_insert(location);
            group.iter().for_each(|&index| withheld[index] = true);
        }
    }
    let consequence = match witness {
        Some(location) => format!("{location} disagrees with the reference too, so the tests that it fails are withheld"),
        None => "they may also share a bug, so the test counts unless a second accepted solution of the problem's disagrees too".to_owned(),
    };
    let message = format!("the reference or the spec may be at fault: {dissent}; {consequence}");
    warn(About::Problem, message);
    Ok(withheld)
}

fn is_many(some: usize, all: usize) -> bool {
    some >= FEWEST_DISSENTERS && some * 2 >= all
}

/// In words, the first case on which many give one answer that is not the reference's.
fn find_dissent(judge: &Judge, accepted: &[&Source], cases: &[&Case]) -> Result<Option<String>> {
    let stride = accepted.len().div_ceil(PROGRAMS_ASKED).max(1);
    let ask = |source: &&Source| wrong_outputs(judge, source, cases);
    let outputs = pool::map(judge.machine.jobs, accepted.iter().step_by(stride), ask)?;
    let mut checker = Checker::new(judge, Start::Cold);
    for (column, &case) in cases.iter().enumerate() {
        let others = Vec::from_iter(outputs.iter().flat_map(|it| it.get(column)?.as_ref()));
        for &output in &others {
            let mut theirs = case.clone();
            theirs.answer = output.clone();
            let checked = others.iter().flat_map(|it| checker.check(&theirs, it));
            let agreeing = checked.filter(|it| it.verdict.is_accepted()).count();
            if is_many(agreeing, outputs.len()) {
                let [input, theirs, its] =
                    [&case.input, output, &case.answer].map(|it| it.glimpse(6, 60));
                return Ok(Some(format!(
                    "on the input {input:?}, {agreeing} of {} programs tried agree on {theirs:?}, and the reference says {its:?}",
                    outputs.len()
                )));
            }
        }
    }
    Ok(None)
}

/// For each case, what the program printed if that is a wrong answer. Empty if it does not build.
fn wrong_outputs(judge: &Judge, source: &Source, cases: &[&Case]) -> Result<Vec<Option<Content>>> {
    let build = judge.machine.build(source, Flavor::Plain);
    crate::interrupt::check()?;
    let Some(program) = build.ok().and_then(|it| it.program) else {
        return Ok(Vec::new());
    };
    let mut solution = SolutionRunner::new(judge, &program, Start::Cold)?;
    let output = |case: &&Case| {
        let trial = solution.judge(case)?;
        Ok((trial.outcome.verdict == Verdict::WrongAnswer).then_some(trial.output))
    };
    cases.iter().map(output).collect()
}
