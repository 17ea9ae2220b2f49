//! Each command's JSON document. The field names here are a promise to users.

pub mod brief;
pub mod check;
pub mod grade;
pub mod harden;
pub mod stress;

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::error::Error;
use crate::files::Content;
use crate::judge::{Diagnosis, Judgement, Outcome, TestResult};
use crate::problem::SubtaskScore;
use crate::units::{KB, MB};
use crate::verdict::Verdict;
use crate::warning::{self, Warning};

const SCHEMA: u32 = 1;
/// Longer texts are cut, and `truncated` says so.
const LONGEST_TEXT: u64 = 64 * KB;
/// The same, for a text that is the command's whole result.
const LONGEST_OUTPUT: u64 = 16 * MB;

/// A command's own fields. Its submissions are made one at a time, since a class has many.
pub struct Document<'a> {
    fields: Value,
    submissions: Option<Box<dyn Iterator<Item = Value> + 'a>>,
}

impl From<Value> for Document<'_> {
    fn from(fields: Value) -> Self {
        Self {
            fields,
            submissions: None,
        }
    }
}

impl<'a> Document<'a> {
    fn with_submissions(fields: Value, submissions: impl Iterator<Item = Value> + 'a) -> Self {
        let submissions = Some(Box::new(submissions) as _);
        Self {
            fields,
            submissions,
        }
    }

    pub fn write(
        self,
        command: Option<&str>,
        ok: bool,
        error: Option<&Error>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let warning = |it: &Warning| json!({"about": it.about, "message": it.message});
        let warnings = list(&warning::all(), warning);
        let head = json!({"schema": SCHEMA, "command": command, "ok": ok, "warnings": warnings});
        let error = json!(error.map(|it| json!({"error": fault(it)})));
        let head = merged([head, error, self.fields]).to_string();
        let Some(submissions) = self.submissions else {
            return writeln!(out, "{head}");
        };
        let left_open = &head[..head.len() - 1];
        write!(out, r#"{left_open},"submissions":["#)?;
        for (index, submission) in submissions.enumerate() {
            write!(out, "{}{submission}", if index > 0 { "," } else { "" })?;
        }
        writeln!(out, "]}}")
    }
}

/// The fields of all the objects. Null adds nothing, so it stands for fields that are left out.
fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let mut fields = Map::new();
    for object in objects {
        if let Value::Object(more) = object {
            fields.extend(more);
        }
    }
    fields.into()
}

fn list<Item>(items: impl IntoIterator<Item = Item>, show: impl Fn(Item) -> Value) -> Value {
    items.into_iter().map(show).collect()
}

fn fault(error: &Error) -> Value {
    json!({"message": error.message, "path": error.path, "line": error.line})
}

fn debug(it: &Diagnosis) -> Value {
    let (path, line) = it.place.as_ref().map(|at| (&at.path, at.line)).unzip();
    json!({"debug": {"message": it.message, "path": path, "line": line}})
}

/// The text, and whether it was cut.
fn start_of(content: &Content) -> (String, bool) {
    let unreadable = (String::new(), true);
    content.preview(LONGEST_TEXT).unwrap_or(unreadable)
}

fn limits(time: Duration, memory: u64) -> Value {
    json!({"time_ms": time.as_millis() as u64, "memory_kib": memory / KB})
}

fn outcome(outcome: &Outcome) -> Value {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let fields = json!({
        "verdict": outcome.verdict.code(),
        "message": outcome.message,
        "cpu_ms": milliseconds(outcome.cpu),
        "wall_ms": milliseconds(outcome.wall),
        "memory_kib": outcome.memory / KB,
    });
    merged([fields, transcript(outcome)])
}

fn transcript(outcome: &Outcome) -> Value {
    match outcome.transcript.as_str() {
        "" => Value::Null,
        text => json!({"transcript": text}),
    }
}

fn submission(it: &Judgement) -> Value {
    let test = |it: &TestResult| merged([json!({"name": it.name}), outcome(&it.outcome)]);
    let subtask =
        |it: &SubtaskScore| json!({"name": it.name, "score": it.score, "max_score": it.max_score});
    json!({
        "problem": it.problem,
        "path": it.path,
        "language": it.language,
        "status": it.status.word(),
        "verdict": it.verdict.map(Verdict::code),
        "score": it.score,
        "max_score": it.max_score,
        "limits": it.limits.map(|it| limits(it.time, it.memory)),
        "notes": it.notes,
        "compile_output": it.compile_output,
        "tests": list(&it.tests, test),
        "subtasks": list(&it.subtasks, subtask),
    })
}

/// For a command about one solution: the fields of a submission that need no stored tests.
fn solution(it: &Judgement) -> Value {
    const KEYS: &str = "path language verdict limits notes compile_output";
    let mut all = submission(it);
    KEYS.split(' ').map(|key| (key, all[key].take())).collect()
}

fn strings(items: &[impl ToString]) -> Value {
    list(items, |it| it.to_string().into())
}

fn paths(paths: &[impl AsRef<Path>]) -> Value {
    list(paths, |it| it.as_ref().to_string_lossy().into())
}
