//! One submission: its verdict in a line, and its first failure in full.

use super::layout::{ended, header, indented, labelled, table};
use super::style::{self, standing};
use crate::judge::{Diagnosis, Judgement, TestResult, Trial};
use crate::report::points;
use crate::text::{excerpt, printable_line};
use crate::units::{counted, show_count, show_size, show_time};
use crate::verdict::Verdict;

const FURTHER_FAILURES: usize = 4;

pub fn all_checked(all: &[(Judgement, Option<Diagnosis>)], verbose: bool) -> String {
    let mut text = String::new();
    for (submission, diagnosis) in all {
        text += &checked(submission, verbose);
        text += &match diagnosis {
            Some(diagnosis) => diagnosed(diagnosis),
            None => indented(2, debug_hint(submission, submission.verdict)),
        };
    }
    text
}

pub(super) fn checked(it: &Judgement, verbose: bool) -> String {
    let mut text = headline(it, &summary(it));
    text += &match verbose {
        true if it.tests.is_empty() => evidence(it, true),
        true => every_test(it) + &evidence(it, true),
        false => evidence(it, false) + &further_failures(it),
    };
    for subtask in &it.subtasks {
        let points = points(subtask.score, subtask.max_score);
        text += &indented(2, &format!("subtask {}: {points}", subtask.name));
    }
    text
}

/// For a command that has `--debug`, and was not given it.
pub(super) fn debug_hint(submission: &Judgement, verdict: Option<Verdict>) -> &'static str {
    match submission.family.is_c_or_cpp() && verdict == Some(Verdict::RuntimeError) {
        true => "Find the line: add --debug\n",
        false => "",
    }
}

/// A line each, for a few besides the deciding one.
fn further_failures(submission: &Judgement) -> String {
    let Some(deciding) = submission.deciding_test() else {
        return String::new();
    };
    let mut others = submission.failures().filter(|it| it.name != deciding.name);
    let mut text = String::new();
    for TestResult { name, outcome, .. } in others.by_ref().take(FURTHER_FAILURES) {
        let line = format!("{name}: {}, {}", outcome.verdict, outcome.message);
        text += &indented(2, &line);
    }
    if let more @ 1.. = others.count() {
        text += &format!("  and {more} more; --verbose lists every test\n");
    }
    text
}

pub(super) fn headline(submission: &Judgement, summary: &str) -> String {
    let path = path_of(submission);
    let standing = standing(submission);
    ended(format!("{path}  {standing}  {summary}"))
}

pub(super) fn path_of(submission: &Judgement) -> String {
    printable_line(submission.path.as_deref().unwrap_or_default())
}

/// For a solution that did not compile, or that the judge could not run.
pub fn not_run(submission: &Judgement) -> String {
    headline(submission, &summary(submission)) + &evidence(submission, false)
}

fn summary(submission: &Judgement) -> String {
    match submission.verdict {
        None => return String::new(),
        Some(Verdict::JudgeError) if submission.tests.is_empty() => return String::new(),
        Some(Verdict::CompileError) => return "it does not compile".to_owned(),
        Some(_) => {}
    }
    let passed = show_count(submission.passed() as u64);
    let tests = counted(submission.test_count, "test");
    let mut parts = vec![format!("{passed} of {tests} passed")];
    if let not_run @ 1.. = submission.test_count - submission.tests.len() {
        parts.push(format!("{not_run} not run"));
    }
    if !submission.subtasks.is_empty() || submission.verdict == Some(Verdict::PartialCredit) {
        parts.push(points(submission.score, submission.max_score));
    }
    if submission.tests.iter().any(|it| it.outcome.is_measured()) {
        parts.push(format!("slowest {}", show_time(submission.slowest())));
        let memory = show_size(submission.most_memory());
        parts.push(format!("most memory {memory}"));
    }
    parts.join(", ")
}

/// The compiler's message or the deciding test, and the notes.
pub(super) fn evidence(submission: &Judgement, verbose: bool) -> String {
    let mut text = String::new();
    if verbose || submission.verdict == Some(Verdict::CompileError) {
        let lines = if verbose { 500 } else { 30 };
        text += &indented(2, &excerpt(&submission.compile_output, lines, 240));
    }
    if let Some(test) = submission.deciding_test() {
        let outcome = &test.outcome;
        // A failure of the judge is shown in full as an error.
        let is_judges_failure = outcome.verdict == Verdict::JudgeError;
        let first_line = outcome.message.lines().next().filter(|_| is_judges_failure);
        let message = first_line.unwrap_or(&outcome.message);
        text += &indented(2, &format!("{}: {message}", test.name));
        if !is_judges_failure && !test.input.ends_with('…') {
            text += &labelled(4, "input", &test.input);
        }
        text += &labelled(4, "diff", &outcome.diff);
        text += &labelled(4, "dialogue", &outcome.transcript);
        text += &labelled(4, "stderr", &outcome.stderr);
    }
    text + &notes(submission)
}

pub(super) fn notes(submission: &Judgement) -> String {
    // A skipped submission's note is its error, which is shown by itself.
    let notes = submission.verdict.iter().flat_map(|_| &submission.notes);
    String::from_iter(notes.map(|note| indented(2, &format!("note: {note}"))))
}

pub(super) fn every_test(submission: &Judgement) -> String {
    let mut rows = vec![header(&["  test", "verdict", "time", "memory"])];
    for TestResult { name, outcome, .. } in &submission.tests {
        let name = format!("  {}", printable_line(name));
        let [time, memory] = outcome.time_and_memory();
        let verdict = outcome.verdict;
        let message = printable_line(&outcome.message);
        rows.push(vec![name, style::verdict(verdict), time, memory, message]);
    }
    table(&rows, &[2, 3])
}

pub(super) fn diagnosed(diagnosis: &Diagnosis) -> String {
    let message = &diagnosis.message;
    let text = match &diagnosis.place {
        Some(at) => format!("{0}:{1}: {message}\n  {1} | {2}", at.path, at.line, at.code),
        None => message.clone(),
    };
    indented(2, &format!("debug: {text}"))
}

/// What `run` says after the program's own output.
pub fn ran(submission: &Judgement, trial: &Trial) -> String {
    let outcome = &trial.outcome;
    let used = format!("{}, {}", show_time(outcome.cpu), show_size(outcome.memory));
    let path = path_of(submission);
    let message = printable_line(&outcome.message);
    let line = match outcome.verdict {
        Verdict::Accepted => format!("{path}  {}  {used}\n", style::green("finished")),
        _ => headline(submission, &format!("{message}; {used}")),
    };
    line + &labelled(2, "dialogue", &outcome.transcript)
        + &labelled(2, "stderr", &trial.usage.stderr)
        + &notes(submission)
}
