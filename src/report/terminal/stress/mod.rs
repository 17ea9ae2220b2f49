//! A counterexample, or exactly what was covered without finding one.

mod guess;
mod hunt;
mod summary;

use std::path::{Path, PathBuf};

pub use self::guess::guessed;
use self::summary::coverage;
use super::check::{debug_hint, diagnosed, not_run, notes};
use super::layout::{glimpse, labelled};
use super::replay::replay;
use super::style::{green, red, yellow};
use crate::error::ErrorKind;
use crate::files::Location;
use crate::stress::{Checks, Counterexample, HuntKind, StressOptions, Stressed};
use crate::text::{printable_line, shell_word};
use crate::units::{counted, show_count};
use crate::verdict::Verdict;

const LONGEST_SHOWN_WHOLE: usize = 6;

pub fn stressed(stressed: &Stressed, options: &StressOptions) -> String {
    let Stressed {
        solution,
        findings,
        errors,
        ..
    } = stressed;
    let Some(found) = &findings.counterexample else {
        let colour = match errors.first().map(|it| it.kind) {
            _ if solution.verdict == Some(Verdict::CompileError) => return not_run(solution),
            None => green,
            Some(ErrorKind::Interrupted) => yellow,
            Some(_) => return String::new(),
        };
        if let Some(worst) = findings
            .worst_cases
            .first()
            .filter(|_| options.seeks_worst())
        {
            let report = hunt::worst_case(worst, findings, options.plan) + &guess::beyond(findings);
            return format!(
                "{report}{}\n{}",
                notes(solution),
                next_steps(stressed, options)
            );
        }
        return format!(
            "{} {}",
            colour("No counterexample"),
            coverage(stressed, options)
        ) + &hunt::unreached(findings)
            + &guess::beyond(findings)
            + &notes(solution);
    };
    let mut text = format!(
        "{}\n\n{}",
        headline(found, stressed, options),
        counterexample(found, 2)
    );
    text.extend(stressed.diagnosis.as_ref().map(diagnosed));
    text += &format!("{}\n{}", notes(solution), caveats(found, stressed, options));
    if options.plan.keep_going {
        text += &format!(
            "{} {}",
            counted(findings.failures, "failure"),
            coverage(stressed, options)
        );
    }
    match found.test {
        Some(_) => text + &format!("Replay:  {}\n", replay(stressed, options)),
        None => text + &next_steps(stressed, options),
    }
}

fn headline(found: &Counterexample, stressed: &Stressed, options: &StressOptions) -> String {
    let mut text = red(found.outcome.verdict.words());
    text += &match found.hunt {
        HuntKind::Given => (found.test.as_ref()).map_or(String::new(), |it| {
            format!(" on the stored test {}", printable_line(it))
        }),
        HuntKind::Every => format!(" on input {}", show_count(found.round)),
        _ => format!(
            " on round {} (seed {})",
            show_count(found.round),
            options.plan.seed
        ),
    };
    if found.flaky {
        text += ", but flaky: the same input passed when it was run again";
    } else if found.shrink_runs > 0 {
        let partly = if stressed.findings.error.is_some() || found.is_partly_shrunk {
            "partly "
        } else {
            ""
        };
        text += &format!(", {partly}shrunk in {}", counted(found.shrink_runs, "run"));
    }
    text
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

fn next_steps(stressed: &Stressed, options: &StressOptions) -> String {
    let files = &stressed.files;
    let file =
        |label: &str, path: &Option<PathBuf>| Some(format!("{label} {}", path.as_ref()?.display()));
    let mut lines = Vec::from_iter(file("Input:  ", &files.input));
    lines.extend(file("Unshrunk:", &files.original));
    lines.push(format!("Replay:  {}", replay(stressed, options)));
    let word = |folder: &Path| shell_word(&Location::new(".").join(folder).to_string());
    let real = |folder: &Path| folder.canonicalize().ok();
    lines.push(
        match (files.saved.as_ref().zip(options.save), options.home) {
            (Some((path, folder)), home) if home.and_then(real) == real(folder) => {
                format!("Saved:   {}", path.display())
            }
            (Some((path, folder)), _) => {
                format!(
                    "Saved:   {}; check with --tests {}",
                    path.display(),
                    word(folder)
                )
            }
            (None, Some(home)) => format!("Keep it: add --save {}", word(home)),
            (None, None) => {
                "Keep it: add --save more-tests, then check with --tests more-tests".to_owned()
            }
        },
    );
    lines
        .iter()
        .map(|line| printable_line(line) + "\n")
        .collect()
}

fn ran_to_the_end(found: &Counterexample) -> bool {
    matches!(
        found.outcome.verdict,
        Verdict::WrongAnswer | Verdict::PresentationError | Verdict::PartialCredit
    )
}

pub(super) fn counterexample(found: &Counterexample, depth: usize) -> String {
    let outcome = &found.outcome;
    let expected = glimpse(&found.case.answer);
    let got = glimpse(&found.actual);
    // Two short lines that differ visibly speak for themselves.
    let is_plain = outcome.verdict == Verdict::WrongAnswer
        && !outcome.diff.is_empty()
        && [&expected, &got]
            .iter()
            .all(|it| it.len() < 30 && !it.contains('\n'));
    // Long ones would be mostly equal lines, and might be cut before the difference.
    let is_long = |text: &String| text.lines().count() > LONGEST_SHOWN_WHOLE || text.contains('…');
    let needs_diff = !outcome.diff.is_empty() && (is_long(&expected) || is_long(&got));
    let has_output = !needs_diff && found.case.answer.len() + found.actual.len() > 0;
    let case = (found.failing_case).map_or(String::new(), |(failing, all)| {
        format!("{failing} of {all} is the first that fails")
    });
    let mut text = labelled(depth, "input", &glimpse(&found.case.input));
    for (label, body, shown) in [
        ("case", &case, true),
        ("expected", &expected, has_output && found.is_answered),
        ("got", &got, has_output && ran_to_the_end(found)),
        ("cause", &outcome.message, !is_plain),
        (
            "diff",
            &outcome.diff,
            needs_diff || outcome.verdict == Verdict::PresentationError || expected == got,
        ),
        ("dialogue", &outcome.transcript, true),
        ("stderr", &outcome.stderr, true),
    ] {
        if shown {
            text += &labelled(depth, label, body);
        }
    }
    text
}
