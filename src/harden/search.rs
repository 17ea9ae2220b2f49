//! Judges the suspects on the stored tests, and stresses those that pass.

use std::collections::HashSet;

use super::hardening::{Examined, Finding, Hardening, Proposal};
use super::suspects::Suspect;
use crate::error::{ErrorKind, Result};
use crate::judge::{Suite, pool};
use crate::stress::{Counterexample, HuntKind, Plan, StressTest, dissent};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub fn judge_on_stored_tests(suite: &Suite, suspects: &[Suspect]) -> Result<Hardening> {
    let judged = suite.judge_each(&Vec::from_iter(suspects.iter().map(|it| &it.source)), true)?;
    let mut hardening = Hardening::default();
    for (suspect, submission) in suspects.iter().zip(judged) {
        let finding = match submission.verdict {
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
            error => hardening.errors.extend(error),
        }
        let path = suspect.source.location.to_string();
        hardening.solutions.push(Examined { path, finding });
    }
    Ok(hardening)
}

/// Distinct inputs that always fail some suspect, the shortest first. Those that were made to fail
/// now escape. With `mutate`, the reference is left to meet itself on the inputs for its mutants.
pub fn counterexamples(
    stress_test: &StressTest,
    suspects: &[Suspect],
    solutions: &mut [Examined],
    mut plan: Plan,
    mutate: bool,
) -> Result<Vec<Proposal>> {
    let (judge, machine) = (stress_test.judge, stress_test.judge.machine);
    let needs_search = |&at: &usize| {
        matches!(solutions[at].finding, Finding::Passes | Finding::Escapes)
            && !(mutate && judge.is_reference(&suspects[at].source.location))
    };
    let passing = Vec::from_iter((0..suspects.len()).filter(needs_search));
    let rounds = plan.budget.rounds();
    machine.begin("Stressing", rounds.map(|it| it * passing.len() as u64));
    plan.needs_answers = true;
    plan.jobs = pool::share(machine.jobs, passing.len());
    let searches = pool::map(machine.jobs, passing.iter(), |&at| {
        Ok(search(stress_test, &suspects[at], plan)?.map(|it| (at, it)))
    })?;
    stress_test.warn_if_sizes_retreated();
    let found = Vec::from_iter(searches.into_iter().flatten());

    let mut believed = Vec::from_iter(passing.iter().map(|&at| &suspects[at]));
    believed.retain(|it| !it.is_known_wrong());
    let believed = Vec::from_iter(believed.iter().map(|it| &it.source));
    let inputs = Vec::from_iter(found.iter().map(|it| &it.1));
    let withheld = dissent::withheld(judge, &believed, &inputs)?;
    let (mut upheld, mut seen) = (Vec::new(), HashSet::new());
    for ((at, found), _) in found.into_iter().zip(withheld).filter(|(_, it)| !it) {
        solutions[at].finding = Finding::Escapes;
        if !found.flaky && seen.insert(found.case.input.digest()?) {
            upheld.push(Proposal::new(found.case.clone(), Some(found)));
        }
    }
    upheld.sort_by_key(|it| it.case.input.len());
    Ok(upheld)
}

/// One that should be too slow or too large, and no more, is first given its worst case.
fn search(
    stress_test: &StressTest,
    suspect: &Suspect,
    plan: Plan,
) -> Result<Option<Counterexample>> {
    let program = suspect.build(stress_test.judge)?;
    let search = |hunts| {
        let findings = stress_test.search(&program, Plan { hunts, ..plan });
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
