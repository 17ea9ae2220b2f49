//! A counterexample, or exactly what was covered without finding one.

mod hunt;

use std::path::{Path, PathBuf};

use super::check::{diagnosed, not_run, notes};
use super::layout::{glimpse, indented, labelled};
use super::replay::replay;
use super::style::{green, red, yellow};
use crate::error::ErrorKind;
use crate::files::Location;
use crate::stress::{Checks, Counterexample, HuntKind, StressOptions, Stressed};
use crate::text::{printable_line, shell_word};
use crate::units::{counted, one_decimal, show_count};
use crate::verdict::Verdict;

pub fn guessed(spec: &str) -> String {
    format!(
        "No spec was given, so this one was inferred from the tests:\n\n{}\n",
        indented(2, spec)
    )
}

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
            let report = hunt::worst_case(worst, findings, options.plan);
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
    text + &next_steps(stressed, options)
}

fn headline(found: &Counterexample, stressed: &Stressed, options: &StressOptions) -> String {
    let mut text = red(found.outcome.verdict.words());
    text += &match found.hunt {
        HuntKind::Given => String::new(),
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
    if options.guess.is_some() && !stressed.is_validated {
        text += "That this input is valid rests on a guess. If it is not, correct the spec above and give it with --spec.\n";
    } else if found.original.is_some() && !stressed.is_validated {
        text += "It was shrunk under a spec guessed from the generator's inputs; if it is not valid, add --validator or --spec.\n";
    } else if !stressed.has_spec && found.shrink_runs == 0 && found.hunt != HuntKind::Given {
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

fn coverage(stressed: &Stressed, options: &StressOptions) -> String {
    let findings = &stressed.findings;
    let mut text = match (options.is_exhaustive(), findings.variety.few()) {
        _ if findings.exhaustive => format!("in all {}", counted(findings.runs(), "input")),
        (true, _) => format!("in the first {}", counted(findings.runs(), "input")),
        (_, Some(different)) => format!(
            "in {}, with only {}",
            counted(findings.runs(), "round"),
            counted(different, "different input")
        ),
        (_, None) => format!("in {}", counted(findings.runs(), "random input")),
    };
    if findings.runs_of(HuntKind::Guided) > 0 {
        text += &format!(
            ", {} of them guided",
            show_count(findings.runs_of(HuntKind::Guided))
        );
    }
    if !options.ranges.is_empty() {
        let ranges: Vec<String> = options.ranges.iter().map(ToString::to_string).collect();
        text += &format!(" with {}", ranges.join(", "));
    }
    let seconds = one_decimal(findings.elapsed.as_secs_f64());
    text += &match options.is_exhaustive() {
        true => format!(" ({seconds} s)\n"),
        false => format!(" (seed {}, {seconds} s)\n", options.plan.seed),
    };
    if findings.skipped > 0 {
        text += &format!(
            "Skipped as not valid: {}\n",
            counted(findings.skipped, "more input")
        );
    }
    if let Some((reached, largest)) = findings.sizes_reached {
        let why = if options.plan.max_size == Some(reached) {
            "--max-size"
        } else {
            "the reference got slow"
        };
        text += &format!(
            "Sizes stopped growing at about {} of {}: {why}\n",
            show_count(reached),
            show_count(largest)
        );
    }
    text + &match stressed.checks {
        _ if options.seeks_worst() => String::new(),
        Checks::Nothing => {
            "Only crashes and limits were checked; for wrong answers, add --reference FILE\n"
                .to_owned()
        }
        Checks::CheckerAlone { .. } => {
            "With no reference, the checker alone judged each output\n".to_owned()
        }
        Checks::Answers if findings.unanswered() == 0 => String::new(),
        Checks::Answers => format!(
            "On {} beyond the reference, only crashes and limits were checked\n",
            counted(findings.unanswered(), "input")
        ),
    }
}

fn ran_to_the_end(found: &Counterexample) -> bool {
    matches!(
        found.outcome.verdict,
        Verdict::WrongAnswer | Verdict::PresentationError | Verdict::PartialCredit
    )
}

pub(super) fn counterexample(found: &Counterexample, depth: usize) -> String {
    let outcome = &found.outcome;
    let (expected, got) = (glimpse(&found.case.answer), glimpse(&found.actual));
    // Two short lines that differ visibly speak for themselves.
    let is_plain = outcome.verdict == Verdict::WrongAnswer
        && !outcome.diff.is_empty()
        && [&expected, &got]
            .iter()
            .all(|it| it.len() < 30 && !it.contains('\n'));
    let has_output = found.case.answer.len() + found.actual.len() > 0;
    let mut text = labelled(depth, "input", &glimpse(&found.case.input));
    for (label, body, shown) in [
        ("expected", &expected, has_output && found.is_answered),
        ("got", &got, has_output && ran_to_the_end(found)),
        ("cause", &outcome.message, !is_plain),
        (
            "diff",
            &outcome.diff,
            outcome.verdict == Verdict::PresentationError || expected == got,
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
