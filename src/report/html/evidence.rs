//! The words and the evidence for a verdict, which the teacher's page and the student's share.

use crate::files::{Content, Location};
use crate::grade::{Graded, whole_text};
use crate::judge::{Judgement, Status, TestResult};
use crate::report::points;
use crate::text::{decode_as, excerpt, printable};
use crate::units::{MB, counted, show_size, show_time};

/// A label, by which the style sheet sets it, and a text that is safe to show.
pub type Fact = (&'static str, String);

/// `whole` is the input and the answer, where they are to be shown in place of their starts.
pub fn of_failure(work: &Graded, test: &TestResult, whole: [Option<&str>; 2]) -> Vec<Fact> {
    let outcome = &test.outcome;
    let [whole_input, whole_answer] = whole;
    // Of a single short line, a diff would only say the same again.
    let is_short = |text: &str| !text.contains(['\n', '…']);
    let needs_diff = !is_short(&test.expected) || !is_short(&test.actual);
    // What a program says to an interactor is in the dialogue.
    let [expected, got] = match outcome.transcript.is_empty() {
        true => [whole_answer.unwrap_or(&test.expected), &test.actual],
        false => [whole_answer.unwrap_or_default(), ""],
    };
    let facts = [
        ("cause", &*outcome.message),
        ("input", whole_input.unwrap_or(&test.input)),
        ("expected", expected),
        ("got", got),
        ("diff", if needs_diff { &outcome.diff } else { "" }),
        ("dialogue", &outcome.transcript),
        ("stderr", &outcome.stderr),
    ];
    shown(work, &facts)
}

/// Of the input that stress found, if it found one.
pub fn of_counterexample(work: &Graded) -> Option<Vec<Fact>> {
    let found = work.counterexample.as_ref()?;
    let start_of = |it: &Content| whole_text(it).unwrap_or_else(|| it.glimpse(40, 200));
    let mut test = TestResult::new("", found.outcome.clone());
    let how_often = if found.flaky { ", not every time" } else { "" };
    let cause = format!("{}{how_often}: ", found.outcome.verdict.words());
    test.outcome.message.insert_str(0, &cause);
    let texts = [&found.case.input, &found.case.answer, &found.actual];
    [test.input, test.expected, test.actual] = texts.map(|it| start_of(it).into());
    Some(of_failure(work, &test, [None; 2]))
}

/// Of a submission as a whole. `instability` and `notes` are as much as the reader may know.
pub fn of_submission(work: &Graded, instability: &str, notes: &[String]) -> Vec<Fact> {
    let it = &work.submission;
    let is_settled = work.mark().is_some();
    let subtasks = it.subtasks.iter().filter(|_| is_settled);
    let subtasks = subtasks.map(|it| format!("{}: {}", it.name, points(it.score, it.max_score)));
    let limits = (it.limits).map(|it| format!("{}, {}", show_time(it.time), show_size(it.memory)));
    let notes_label = if is_settled { "notes" } else { "reason" };
    let facts = [
        ("unstable", instability),
        (notes_label, &notes.join("\n")),
        ("subtasks", &Vec::from_iter(subtasks).join("\n")),
        ("language", it.language.as_deref().unwrap_or_default()),
        ("limits", &limits.unwrap_or_default()),
        ("compiler", &excerpt(&it.compile_output, 60, 240)),
    ];
    shown(work, &facts)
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
fn shown(work: &Graded, facts: &[(&'static str, &str)]) -> Vec<Fact> {
    let shorten = |text: String, it: &Location| text.replace(&it.to_string(), &short_name(it));
    let show = |text: &str| printable(&work.files_read.iter().fold(text.into(), shorten));
    let given = facts.iter().filter(|(_, text)| !text.is_empty());
    given.map(|&(label, text)| (label, show(text))).collect()
}

pub fn short_name(file: &Location) -> String {
    let path = file.to_string();
    path.rsplit('/').next().unwrap_or(&path).to_owned()
}

/// A source as it is shown. It is read only now, so that a class's are never all in memory.
pub fn source_text(work: &Graded, file: &Location) -> String {
    let encoding = work.source.as_ref().and_then(|it| it.encoding);
    match file.read(MB / 4).map(|bytes| decode_as(&bytes, encoding)) {
        Ok(text) if text.trim().is_empty() => "(empty)".to_owned(),
        Ok(text) if text.contains('\0') => "(not text)".to_owned(),
        Ok(text) => printable(text.trim_end()),
        Err(_) => "(too large to show, or not readable)".to_owned(),
    }
}
