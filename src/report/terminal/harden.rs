//! The proposed tests, what each one fails, and what nothing failed.

use std::path::PathBuf;

use super::layout::{at_most, counts, indented, labelled};
use super::style::{bold, green, red};
use crate::harden::{Fate, Finding, Hardening, TriedMutant};
use crate::text::{excerpt, printable_line};
use crate::units::counted;

const MUTANTS_A_TEST: usize = 3;
const SURVIVORS_SHOWN: usize = 20;

/// `written` is empty, or has the path of each new test.
pub fn hardened(hardening: &Hardening, seed: u64, written: &[PathBuf], verbose: bool) -> String {
    let mut text = format!("{} (seed {seed})\n", headline(hardening));
    for index in 0..hardening.proposals.len() {
        let path = written.get(index).map(|it| it.display().to_string());
        let title = path.unwrap_or_else(|| format!("Test {}", index + 1));
        text += &format!("\n{}\n", bold(&printable_line(&title)));
        text += &new_test(hardening, index, verbose);
    }
    let escaping = hardening.solutions_that(Finding::Escapes);
    if !escaping.is_empty() {
        text += "\nNo input was found that always fails these; try more --rounds, or write a test for them:\n";
        text.extend(escaping.iter().map(|it| indented(2, &printable_line(it))));
    }
    let survivors = hardening.mutants_that(|it| it == Fate::Survived);
    if !survivors.is_empty() {
        text += "\nNo input was found that fails these mutants. Each is either still right, or needs a test from you:\n";
        text += &indented(2, &changes(&survivors, SURVIVORS_SHOWN, verbose));
    }
    text + "\n" + &summary(hardening, seed, !written.is_empty())
}

fn headline(hardening: &Hardening) -> String {
    let count = |finding| hardening.solutions_that(finding).len();
    let solutions = count(Finding::Exposed) + count(Finding::Escapes);
    let mutants = hardening.mutants_that(Fate::is_exposed).len();
    let found = counts(&[(solutions, "wrong solution"), (mutants, "wrong mutant")]);
    match solutions + mutants {
        0 => green("No wrong solution was found that passes the stored tests"),
        1 => red(&format!("{} passes the stored tests", found[0])),
        _ => red(&format!("{} pass the stored tests", found.join(" and "))),
    }
}

fn new_test(hardening: &Hardening, index: usize, verbose: bool) -> String {
    let test = &hardening.proposals[index];
    let fails = String::from_iter(test.fails.iter().map(|(at, verdict)| {
        let path = printable_line(&hardening.solutions[*at].path());
        format!("{path} ({verdict})\n")
    }));
    let mutants = hardening.mutants_that(|it| it == Fate::Exposed(index));
    // Only a test for a solution is shrunk; the start of any other says little.
    let lines = if fails.is_empty() { 4 } else { 24 };
    labelled(2, "input", &test.case.input.glimpse(lines, 100))
        + &labelled(2, "expected", &test.case.answer.glimpse(lines, 100))
        + &labelled(2, "fails", &fails)
        + &labelled(2, "mutants", &changes(&mutants, MUTANTS_A_TEST, verbose))
        + &labelled(2, "covers", &printable_line(&test.gaps.join(", ")))
}

fn changes(mutants: &[&TriedMutant], most: usize, verbose: bool) -> String {
    let change = |it: &&TriedMutant| {
        let [before, after] = [&it.line.before, &it.line.after].map(|it| excerpt(it, 1, 160));
        let path = printable_line(&it.path);
        let line = it.line.number;
        let mistake = it.mistake.name();
        format!("{path}:{line}: {mistake}\n  - {before}\n  + {after}\n")
    };
    at_most(most, verbose, mutants.iter().map(change))
}

fn summary(hardening: &Hardening, seed: u64, written: bool) -> String {
    let state = match written {
        true => "now added",
        false => "proposed here",
    };
    let by_tests = |exposed: usize, tests: usize| match tests {
        0 => "\n".to_owned(),
        _ => format!(", {exposed} caught by {} {state}\n", counted(tests, "test")),
    };
    let mut text = String::new();
    if !hardening.solutions.is_empty() {
        let count = |finding| hardening.solutions_that(finding).len();
        let caught = count(Finding::Caught);
        let passing = count(Finding::Passes);
        let all = counted(hardening.solutions.len(), "solution");
        text += &format!("Of {all}: {caught} already caught, {passing} with no fault found");
        if let skipped @ 1.. = count(Finding::Skipped) {
            text += &format!(", {skipped} skipped");
        }
        let tests = hardening.proposals.iter().filter(|it| !it.fails.is_empty());
        text += &by_tests(count(Finding::Exposed), tests.count());
    }
    if let Some(mutants) = &hardening.mutants {
        let count = |fate| hardening.mutants_that(|it| it == fate).len();
        let caught = count(Fate::Caught);
        let survived = count(Fate::Survived);
        let all = counted(mutants.len(), "mutant");
        text += &format!("Of {all}: {caught} already caught, {survived} survived");
        let tests = (0..hardening.proposals.len()).filter(|&at| count(Fate::Exposed(at)) > 0);
        text += &by_tests(mutants.len() - caught - survived, tests.count());
    }
    let for_gaps = hardening.proposals.iter().filter(|it| !it.gaps.is_empty());
    if let tests @ 1.. = for_gaps.count() {
        let tests = counted(tests, "more test");
        text += &format!("For kinds of input that no test had: {tests} {state}\n");
    }
    if !written && !hardening.proposals.is_empty() {
        text += &format!("Add them: run again with --seed {seed} --write\n");
    }
    text
}
