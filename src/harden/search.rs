//! Judges the suspects on the stored tests, and stresses those that pass.

use std::collections::HashSet;

use super::hardening::Proposal;
use super::suspects::{Finding, Suspect};
use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Suite, pool};
use crate::stress::{Counterexample, HuntKind, Plan, StressTest, dissent};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// Gives the failures of the judge.
pub fn judge_on_stored_tests(suite: &Suite, suspects: &mut [Suspect]) -> Result<Vec<Error>> {
    let sources = Vec::from_iter(suspects.iter().map(|it| it.source.clone()));
    let judged = suite.judge_each(&sources, true)?;
    let mut errors = Vec::new();
    for (suspect, submission) in suspects.iter_mut().zip(judged) {
        suspect.finding = match submission.verdict {
            Some(Verdict::Accepted) if suspect.is_known_wrong() => Finding::Escapes,
            Some(Verdict::Accepted) => Finding::Passes,
            None | Some(Verdict::JudgeError) => Finding::Skipped,
            Some(_) => Finding::Caught,
        };
        match submission.error {
            // One unreadable file among a class's is no reason to fail.
            Some(error) if error.kind == ErrorKind::Usage => {
                warn(About::Solution, format!("skipped {error}"))
            }
            error => errors.extend(error),
        }
    }
    Ok(errors)
}

/// Distinct inputs that always fail some suspect, the shortest first. Those that were made to fail
/// now escape. With `mutate`, the reference is left to meet itself on the inputs for its mutants.
pub fn counterexamples(
    stress_test: &StressTest,
    suspects: &mut [Suspect],
    mut plan: Plan,
    mutate: bool,
) -> Result<Vec<Proposal>> {
    let judge = stress_test.judge;
    let machine = judge.machine;
    let mut passing = Vec::from_iter(suspects);
    passing.retain(|it| matches!(it.finding, Finding::Passes | Finding::Escapes));
    passing.retain(|it| !mutate || !judge.is_reference(&it.source.location));
    let rounds = plan.budget.rounds();
    machine.begin("Stressing", rounds.map(|it| it * passing.len() as u64));
    plan.needs_answers = true;
    plan.jobs = pool::share(machine.jobs, passing.len());
    let search = |suspect: &&mut Suspect| search(stress_test, suspect, plan);
    let found = pool::map(machine.jobs, passing.iter(), search)?;
    stress_test.warn_if_sizes_retreated();

    let believed = passing.iter().filter(|it| !it.is_known_wrong());
    let believed = Vec::from_iter(believed.map(|it| &it.source));
    let withheld = dissent::withheld(judge, &believed, &Vec::from_iter(found.iter().flatten()))?;
    let failed = (passing.into_iter().zip(found)).filter_map(|(it, found)| Some((it, found?)));
    let mut upheld = Vec::new();
    let mut seen = HashSet::new();
    for ((suspect, found), _) in failed.zip(withheld).filter(|(_, it)| !it) {
        suspect.finding = Finding::Escapes;
        if !found.flaky && seen.insert(found.case.input.digest()?) {
            upheld.push(Proposal::new(found.case.clone(), Some(found)));
        }
    }
    upheld.sort_by_key(|it| it.case.input.len());
    Ok(upheld)
}

/// One that should be too slow or too large, and no more, is first given its worst case.
fn search(test: &StressTest, suspect: &Suspect, plan: Plan) -> Result<Option<Counterexample>> {
    let program = suspect.build(test.judge)?;
    let search = |hunts| {
        let findings = test.search(&program, Plan { hunts, ..plan });
        findings.error.map_or(Ok(findings.counterexample), Err)
    };
    let may_get = |verdict| suspect.expected.contains(&verdict);
    let worst = match suspect.is_known_wrong() && !may_get(Verdict::WrongAnswer) {
        true if may_get(Verdict::TimeLimit) => search(&[HuntKind::WorstTime])?,
        true if may_get(Verdict::MemoryLimit) => search(&[HuntKind::WorstMemory])?,
        _ => None,
    };
    (worst.filter(|it| !it.flaky)).map_or_else(|| search(plan.hunts), |it| Ok(Some(it)))
}
