//! The words and the evidence for a verdict, which the teacher's page and the student's share.

use std::borrow::Cow;

use crate::files::{Content, Location};
use crate::grade::{Graded, whole_text};
use crate::judge::{Judgement, Status, TestResult};
use crate::report::points;
use crate::stress::Counterexample;
use crate::text::{decode_as, excerpt, printable};
use crate::units::{MB, counted, show_size, show_time};

/// A label and its text. The style sheet sets a fact by its label, and an empty one is not shown.
pub type Fact<'a> = (&'static str, Cow<'a, str>);

/// `whole` is the input and the answer, where they are to be shown in place of their starts.
pub fn of_failure<'a>(test: &'a TestResult, whole: [Option<&'a str>; 2]) -> [Fact<'a>; 7] {
    let outcome = &test.outcome;
    // Of a single short line, it would only say the same again.
    let is_short = |text: &str| !text.contains(['\n', '…']);
    let diff = match is_short(&test.expected) && is_short(&test.actual) {
        true => "",
        false => &outcome.diff,
    };
    // What a program says to an interactor is in the dialogue.
    let [expected, got] = match outcome.transcript.is_empty() {
        true => [whole[1].unwrap_or(&test.expected), &test.actual],
        false => [whole[1].unwrap_or_default(), ""],
    };
    [
        ("cause", &*outcome.message),
        ("input", whole[0].unwrap_or(&test.input)),
        ("expected", expected),
        ("got", got),
        ("diff", diff),
        ("dialogue", &outcome.transcript),
        ("stderr", &outcome.stderr),
    ]
    .map(|(label, text)| (label, text.into()))
}

pub fn of_counterexample(found: &Counterexample) -> [Fact<'static>; 6] {
    let outcome = &found.outcome;
    let how_often = if found.flaky { ", not every time" } else { "" };
    let verdict = outcome.verdict.words();
    let start_of =
        |content: &Content| whole_text(content).unwrap_or_else(|| content.glimpse(40, 200));
    let output = |content| match outcome.transcript.is_empty() {
        true => start_of(content),
        false => String::new(),
    };
    [
        (
            "cause",
            format!("{verdict}{how_often}: {}", outcome.message),
        ),
        ("input", start_of(&found.case.input)),
        ("expected", output(&found.case.answer)),
        ("got", output(&found.actual)),
        ("dialogue", outcome.transcript.clone()),
        ("stderr", outcome.stderr.clone()),
    ]
    .map(|(label, text)| (label, text.into()))
}

/// What a student may be told of a submission as a whole.
pub fn of_submission(work: &Graded) -> [Fact<'static>; 4] {
    let it = &work.submission;
    let subtasks = it
        .subtasks
        .iter()
        .filter(|_| work.mark().is_some())
        .map(|subtask| {
            let points = points(subtask.score, subtask.max_score);
            format!("{}: {points}", subtask.name)
        });
    let limits = (it.limits).map(|it| format!("{}, {}", show_time(it.time), show_size(it.memory)));
    [
        ("subtasks", Vec::from_iter(subtasks).join("\n")),
        ("language", it.language.clone().unwrap_or_default()),
        ("limits", limits.unwrap_or_default()),
        ("compiler", excerpt(&it.compile_output, 60, 240)),
    ]
    .map(|(label, text)| (label, text.into()))
}

/// `Wrong answer, 50 of 100 points, 1 of 2 tests passed`.
pub fn result(work: &Graded) -> String {
    let it = &work.submission;
    let mut text = standing_in_words(it).to_owned();
    let Some(mark) = work.mark() else {
        return text;
    };
    text += &format!(", {}", points(mark, it.max_score));
    if !it.tests.is_empty() {
        let tests = counted(it.test_count, "test");
        text += &format!(", {} of {tests} passed", it.passed());
    }
    text
}

pub fn standing_in_words(submission: &Judgement) -> &'static str {
    match (submission.verdict, submission.status) {
        (Some(verdict), _) => verdict.words(),
        (None, Status::Missing) => "No submission",
        (None, Status::Ambiguous) => "More than one candidate",
        (None, _) => "Not judged",
    }
}

/// Those that are not empty, safe to show. The teacher's folders are left out of the paths in a
/// compiler's or a runtime's words, since any page may be handed to the student.
pub fn shown<'a>(work: &Graded, facts: impl IntoIterator<Item = Fact<'a>>) -> Vec<Fact<'static>> {
    let shorten =
        |text: String, file: &Location| text.replace(&file.to_string(), &short_name(file));
    let show = |text: Cow<str>| printable(&work.read.iter().fold(text.into(), shorten)).into();
    let given = facts.into_iter().filter(|(_, text)| !text.is_empty());
    given.map(|(label, text)| (label, show(text))).collect()
}

pub fn short_name(file: &Location) -> String {
    let path = file.to_string();
    path.rsplit('/').next().unwrap_or(&path).to_owned()
}

/// A source as it is shown. It is read only now, so that a class's are never all in memory.
pub fn listing(work: &Graded, file: &Location) -> String {
    let encoding = work.source.as_ref().and_then(|it| it.encoding);
    match file.read(MB / 4).map(|bytes| decode_as(&bytes, encoding)) {
        Ok(text) if text.trim().is_empty() => "(empty)".to_owned(),
        Ok(text) if text.contains('\0') => "(not text)".to_owned(),
        Ok(text) => printable(text.trim_end()),
        Err(_) => "(too large to show, or not readable)".to_owned(),
    }
}
