//! Stresses the suspects that pass the stored tests, and chooses few tests that fail them all.

use std::collections::HashSet;

use super::suspects::Suspect;
use super::{Examined, Finding, HardenOptions, Hardening, Proposal};
use crate::compile::{Flavor, Program};
use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Judge, SolutionRunner, Start, Suite, pool};
use crate::stress::{Counterexample, HuntKind, Plan, Resource, StressTest, dissent};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub fn examine(
    suite: &Suite,
    stress_test: &StressTest,
    suspects: &[Suspect],
    options: &HardenOptions,
) -> Result<Hardening> {
    let mut hardening = judge_on_stored_tests(suite, suspects)?;
    let solutions = &mut hardening.solutions;
    // Mutation runs the reference against itself on its own inputs, so that is not done twice.
    let needs_search = |&index: &usize| {
        matches!(solutions[index].finding, Finding::Passes | Finding::Escapes)
            && !(options.mutate && suspects[index].is_reference(suite.judge))
    };
    let passing: Vec<usize> = (0..suspects.len()).filter(needs_search).collect();
    let mut candidates = Vec::new();
    for (index, counterexample) in search(stress_test, suspects, &passing, options.plan)? {
        solutions[index].finding = Finding::Escapes;
        candidates.extend(Some(counterexample).filter(|it| !it.flaky));
    }
    let offers = try_on_all(suite.judge, suspects, solutions, candidates)?;
    hardening.proposals = cover(offers, solutions);
    Ok(hardening)
}

fn judge_on_stored_tests(suite: &Suite, suspects: &[Suspect]) -> Result<Hardening> {
    let machine = suite.judge.machine;
    machine.begin("Judging", Some((suspects.len() * suite.tests.len()) as u64));
    let jobs = pool::share(machine.jobs, suspects.len());
    let judged = pool::map(machine.jobs, suspects.iter(), |it| {
        suite.judge(&it.source, true, jobs)
    })?;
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
        hardening.solutions.push(Examined {
            path: suspect.source.location.to_string(),
            finding,
        });
    }
    Ok(hardening)
}

/// Gives the position of each suspect that was made to fail, and how.
fn search(
    stress_test: &StressTest,
    suspects: &[Suspect],
    passing: &[usize],
    mut plan: Plan,
) -> Result<Vec<(usize, Counterexample)>> {
    let (judge, machine) = (stress_test.judge, stress_test.judge.machine);
    let rounds = plan.budget.rounds();
    machine.begin("Stressing", rounds.map(|it| it * passing.len() as u64));
    plan.needs_answers = true;
    plan.jobs = pool::share(machine.jobs, passing.len());
    let searches = pool::map(machine.jobs, passing.iter(), |&index| {
        let program = build(judge, &suspects[index])?;
        if let Some(resource) = suspects[index].overspends()
            && let Some(found) = worst_case(stress_test, &program, plan, resource)?
        {
            return Ok(Some((index, found)));
        }
        let findings = stress_test.search(&program, plan);
        let found = findings.counterexample.map(|it| (index, it));
        findings.error.map_or(Ok(found), Err)
    })?;
    stress_test.warn_if_sizes_retreated();
    let found: Vec<_> = searches.into_iter().flatten().collect();

    let believed = passing.iter().map(|&index| &suspects[index]);
    let believed: Vec<_> = (believed
        .filter(|it| !it.is_known_wrong())
        .map(|it| &it.source))
    .collect();
    let counterexamples: Vec<_> = found.iter().map(|(_, it)| it).collect();
    let withheld = dissent::withheld(judge, &believed, &counterexamples)?;
    let upheld = found.into_iter().zip(withheld).filter(|(_, it)| !it);
    Ok(upheld.map(|(found, _)| found).collect())
}

/// An input that takes the program past its limit, and that the reference can answer.
fn worst_case(
    stress_test: &StressTest,
    program: &Program,
    plan: Plan,
    resource: Resource,
) -> Result<Option<Counterexample>> {
    let hunts: &[HuntKind] = match resource {
        Resource::Time => &[HuntKind::WorstTime],
        Resource::Memory => &[HuntKind::WorstMemory],
    };
    let findings = stress_test.search(program, Plan { hunts, ..plan });
    let found = findings.error.map_or(Ok(findings.counterexample), Err)?;
    Ok(found.filter(|it| !it.flaky))
}

/// Each distinct candidate, the shortest first, with the wrong solutions that it fails.
fn try_on_all(
    judge: &Judge,
    suspects: &[Suspect],
    solutions: &[Examined],
    mut candidates: Vec<Counterexample>,
) -> Result<Vec<Proposal>> {
    candidates.sort_by_key(|it| it.case.input.len());
    let mut seen = HashSet::new();
    candidates.retain(|it| (it.case.input.digest()).map_or(true, |digest| seen.insert(digest)));
    let is_wrong = |&index: &usize| solutions[index].finding == Finding::Escapes;
    let wrong: Vec<usize> = (0..solutions.len()).filter(is_wrong).collect();

    judge
        .machine
        .begin("Choosing tests", Some(wrong.len() as u64));
    let verdicts = pool::map(judge.machine.jobs, wrong.iter(), |&index| {
        let program = build(judge, &suspects[index])?;
        let mut solution = SolutionRunner::new(judge, &program, Start::Cold)?;
        judge.machine.advance(1);
        let verdict = |it: &Counterexample| Ok(solution.judge(&it.case)?.outcome.verdict);
        candidates.iter().map(verdict).collect::<Result<Vec<_>>>()
    })?;
    let offer = |(column, counterexample): (usize, _)| {
        let verdicts = (wrong.iter().zip(&verdicts)).map(|(&index, row)| (index, row[column]));
        Proposal {
            counterexample,
            fails: verdicts.filter(|(_, it)| !it.is_accepted()).collect(),
        }
    };
    Ok(candidates.into_iter().enumerate().map(offer).collect())
}

/// With no fork server, in which a stranger's code could run before it is confined.
fn build(judge: &Judge, suspect: &Suspect) -> Result<Program> {
    let changed = || {
        Error::judge("this file changed while it was judged; run again")
            .in_file(&suspect.source.location)
    };
    (judge.machine.build(&suspect.source, Flavor::Plain)?.program).ok_or_else(changed)
}

/// Takes the test that fails the most solutions still standing, the shorter on a tie, until none does.
fn cover(mut offers: Vec<Proposal>, solutions: &mut [Examined]) -> Vec<Proposal> {
    let mut chosen = Vec::new();
    loop {
        let gain = |offer: &Proposal| {
            offer
                .fails
                .iter()
                .filter(|(it, _)| solutions[*it].finding == Finding::Escapes)
                .count()
        };
        let best = (0..offers.len()).rev().max_by_key(|&at| gain(&offers[at]));
        let Some(best) = best.filter(|&at| gain(&offers[at]) > 0) else {
            return chosen;
        };
        let proposal = offers.remove(best);
        for &(index, _) in &proposal.fails {
            solutions[index].finding = Finding::Exposed;
        }
        chosen.push(proposal);
    }
}
