//! A counterexample, or exactly what was covered without finding one.

mod guess;
mod hunt;
mod summary;

pub use self::guess::guessed;
use self::summary::coverage;
use super::check::{debug_hint, diagnosed, not_run, notes};
use super::layout::{glimpse, labelled};
use super::replay::{next_steps, replay};
use super::style::{green, red, yellow};
use crate::error::ErrorKind;
use crate::stress::{Checks, Counterexample, HuntKind, StressOptions, Stressed};
use crate::text::printable_line;
use crate::units::{counted, show_count};
use crate::verdict::Verdict::{CompileError, PartialCredit, PresentationError, WrongAnswer};

/// In lines. Longer outputs would be mostly equal, and might be cut before the difference.
const LONGEST_SHOWN_WHOLE: usize = 6;
/// In bytes. Two lines shorter than this show at a glance how they differ.
const SHORT_LINE: usize = 30;

pub fn stressed(stressed: &Stressed, options: &StressOptions) -> String {
    let Some(found) = &stressed.findings.counterexample else {
        return nothing_found(stressed, options);
    };
    let mut text = headline(found, stressed, options) + "\n\n" + &counterexample(found, 2);
    text.extend(stressed.diagnosis.as_ref().map(diagnosed));
    text += &(notes(&stressed.solution) + "\n" + &caveats(found, stressed, options));
    if options.plan.keep_going {
        let failures = counted(stressed.findings.failures, "failure");
        text += &format!("{failures} {}", coverage(stressed, options));
    }
    match found.test {
        Some(_) => text + &format!("Replay:  {}\n", replay(stressed, options)),
        None => text + &next_steps(stressed, options),
    }
}

fn nothing_found(stressed: &Stressed, options: &StressOptions) -> String {
    let findings = &stressed.findings;
    if stressed.solution.verdict == Some(CompileError) {
        return not_run(&stressed.solution);
    }
    let result = match stressed.errors.first().map(|it| it.kind) {
        None => green("No counterexample"),
        Some(ErrorKind::Interrupted) => yellow("No counterexample"),
        Some(_) => return String::new(),
    };
    let remarks = guess::beyond(findings) + &notes(&stressed.solution);
    match findings.worst_cases.first() {
        Some(worst) if options.seeks_worst() => {
            let worst = hunt::worst_case(worst, findings, options.plan);
            format!("{worst}{remarks}\n{}", next_steps(stressed, options))
        }
        _ => result + " " + &coverage(stressed, options) + &hunt::unreached(findings) + &remarks,
    }
}

fn headline(found: &Counterexample, stressed: &Stressed, options: &StressOptions) -> String {
    let round = show_count(found.round);
    let place = match (found.hunt, &found.test) {
        (HuntKind::Given, None) => String::new(),
        (HuntKind::Given, Some(test)) => format!(" on the stored test {}", printable_line(test)),
        (HuntKind::Every, _) => format!(" on input {round}"),
        _ => format!(" on round {round} (seed {})", options.plan.seed),
    };
    let was_cut_short = stressed.findings.error.is_some() || found.is_partly_shrunk;
    let shrinking = match found.shrink_runs {
        _ if found.flaky => ", but flaky: the same input passed when it was run again",
        0 => "",
        runs if was_cut_short => &format!(", partly shrunk in {}", counted(runs, "run")),
        runs => &format!(", shrunk in {}", counted(runs, "run")),
    };
    red(found.outcome.verdict.words()) + &place + shrinking
}

/// What the reader should know before believing the counterexample.
fn caveats(found: &Counterexample, stressed: &Stressed, options: &StressOptions) -> String {
    let mut text = String::new();
    if found.flaky {
        text +=
            "Look for uninitialised memory, a random or timed choice, or a run close to a limit.\n";
    }
    if stressed.checks == (Checks::CheckerAlone { is_assumed: true }) && ran_to_the_end(found) {
        text +=
            "This assumes a checker that needs no answer; if yours does, add --reference FILE.\n";
    }
    if stressed.diagnosis.is_none() {
        text += debug_hint(&stressed.solution, Some(found.outcome.verdict));
    }
    if found.hunt == HuntKind::Given {
        return text;
    }
    if let Some(guess) = options.guess.filter(|_| !stressed.is_validated) {
        text += &guess::assumptions(&stressed.findings.guesswork, guess);
    } else if found.original.is_some() && !stressed.is_validated {
        text += "It was shrunk under a spec guessed from the generator's inputs; if it is not valid, add --validator or --spec.\n";
    } else if !stressed.has_spec && found.shrink_runs == 0 {
        let failures = counted(stressed.findings.failures, "failure");
        text += &format!("This is the smallest of {failures}; a --spec would shrink it further.\n");
    }
    text
}

fn ran_to_the_end(found: &Counterexample) -> bool {
    [WrongAnswer, PresentationError, PartialCredit].contains(&found.outcome.verdict)
}

pub(super) fn counterexample(found: &Counterexample, depth: usize) -> String {
    let outcome = &found.outcome;
    let expected = glimpse(&found.case.answer);
    let got = glimpse(&found.actual);
    let is_short = |text: &str| text.len() < SHORT_LINE && !text.contains('\n');
    let is_long = |text: &str| text.lines().count() > LONGEST_SHOWN_WHOLE || text.contains('…');
    let has_diff = !outcome.diff.is_empty();
    let is_wrong = outcome.verdict == WrongAnswer;
    let is_obvious = is_wrong && has_diff && is_short(&expected) && is_short(&got);
    let looks_alike = outcome.verdict == PresentationError || expected == got;
    let needs_diff = has_diff && (is_long(&expected) || is_long(&got));
    let has_output = !needs_diff && found.case.answer.len() + found.actual.len() > 0;
    let case = (found.failing_case).map_or(String::new(), |(failing, all)| {
        format!("{failing} of {all} is the first that fails")
    });
    let facts = [
        ("input", &glimpse(&found.case.input), true),
        ("case", &case, true),
        ("expected", &expected, has_output && found.is_answered),
        ("got", &got, has_output && ran_to_the_end(found)),
        ("cause", &outcome.message, !is_obvious),
        ("diff", &outcome.diff, needs_diff || looks_alike),
        ("dialogue", &outcome.transcript, true),
        ("stderr", &outcome.stderr, true),
    ];
    let shown = facts.into_iter().filter(|&(.., is_shown)| is_shown);
    String::from_iter(shown.map(|(label, text, _)| labelled(depth, label, text)))
}
