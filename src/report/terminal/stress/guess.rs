//! What rests on a guess: a counterexample's assumptions, and where the program breaks further out.

use crate::infer::Inferred;
use crate::report::terminal::check::diagnosed;
use crate::report::terminal::layout::{glimpse, indented, labelled};
use crate::report::terminal::style::yellow;
use crate::spec::Range;
use crate::stress::{BreakingPoint, Findings, Guesswork};
use crate::text::printable_line;
use crate::units::counted;

/// A longer input shows less than its condition does.
const LONGEST_INPUT_SHOWN: u64 = 200;

pub fn guessed(guess: &Inferred) -> String {
    let spec = indented(2, &guess.text);
    let origin = match guess.guessed {
        true => "inferred from the tests",
        false => "read from the statement",
    };
    format!("No spec was given, so this one was {origin}:\n\n{spec}\n")
}

pub fn assumptions(guesswork: &Guesswork, guess: &Inferred) -> String {
    match &guesswork.assumes[..] {
        [] if guess.guessed => {
            "This input is like the samples, so the statement probably allows it.\n".to_owned()
        }
        [] => String::new(),
        assumes => format!(
            "{}\n{}If the statement forbids that, give its bounds with --range, --spec or --statement.\n",
            yellow("This input assumes:"),
            indented(2, &assumes.join("\n"))
        ),
    }
}

/// For a search that found no counterexample.
pub fn beyond(findings: &Findings) -> String {
    let guesswork = &findings.guesswork;
    let mut text = String::new();
    if findings.reference_crashes > 0 {
        let inputs = counted(findings.reference_crashes, "input");
        text += &format!("Skipped {inputs} on which the reference crashed");
        if !guesswork.ruled_out.is_empty() {
            text += &format!(", and stopped assuming: {}", guesswork.ruled_out.join("; "));
        }
        text += "\n";
    }
    if guesswork.runs_beyond > 0 && guesswork.breaking_points.is_empty() {
        let inputs = counted(guesswork.runs_beyond, "input");
        text += &format!(
            "Nothing broke on {inputs} far from the samples, with sizes and values as in contests\n"
        );
    }
    indented(0, &text) + &breaking_points(&guesswork.breaking_points)
}

fn breaking_points(points: &[BreakingPoint]) -> String {
    if points.is_empty() {
        return String::new();
    }
    let heading = yellow("It breaks beyond the samples. See whether the statement allows this:");
    format!("\n{heading}\n") + &String::from_iter(points.iter().map(breaking_point))
}

fn breaking_point(point: &BreakingPoint) -> String {
    let found = &point.found;
    let headline = format!("{} {}", found.outcome.verdict.words(), point.condition);
    let mut text = format!("\n  {}\n", printable_line(&headline));
    if found.case.input.len() <= LONGEST_INPUT_SHOWN {
        text += &labelled(4, "input", &glimpse(&found.case.input));
    }
    text += &labelled(4, "cause", &found.outcome.message);
    if let Some(diagnosis) = &found.diagnosis {
        text += &indented(2, &diagnosed(diagnosis));
    }
    let options = Vec::from_iter(point.ranges.iter().map(Range::as_option)).join(" ");
    if !options.is_empty() {
        text += &labelled(4, "if so", &format!("add {options}"));
    }
    text
}
