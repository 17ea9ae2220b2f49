//! Each command's JSON document. The field names here are a promise to users.

pub mod check;
pub mod doctor;
pub mod generate;
pub mod grade;
pub mod harden;
pub mod problem;
pub mod solve;
pub mod spec;
pub mod stress;
pub mod verify;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use crate::error::Error;
use crate::judge::{Judgement, Outcome};
use crate::spec::Range;
use crate::units::KB;
use crate::verdict::Verdict;
use crate::warning;

const SCHEMA: u32 = 1;
/// Longer texts are cut, and `truncated` says so.
const LONGEST_TEXT: u64 = 64 * KB;

/// A command's own fields. Its submissions are made one at a time, since a class has many.
#[derive(Default)]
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

impl Document<'_> {
    pub fn write(
        self,
        command: Option<&str>,
        ok: bool,
        error: Option<&Error>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut head = json!({"schema": SCHEMA, "command": command, "ok": ok});
        let warnings = warning::all().into_iter();
        head["warnings"] = warnings
            .map(|it| json!({"about": it.about.word(), "message": it.message}))
            .collect();
        if let Some(error) = error {
            head["error"] = fault(error);
        }
        let head = merged(head, self.fields).to_string();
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

/// Null adds nothing, so it stands for fields that are left out.
fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

fn fault(error: &Error) -> Value {
    json!({"message": error.message, "path": error.path, "line": error.line})
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn limits(time: Duration, memory: u64) -> Value {
    json!({"time_ms": time.as_millis() as u64, "memory_kib": memory / KB})
}

fn outcome(outcome: &Outcome) -> Value {
    let fields = json!({
        "verdict": outcome.verdict.code(),
        "message": outcome.message,
        "cpu_ms": milliseconds(outcome.cpu),
        "wall_ms": milliseconds(outcome.wall),
        "memory_kib": outcome.memory / KB,
    });
    merged(fields, transcript(outcome))
}

fn transcript(outcome: &Outcome) -> Value {
    match outcome.transcript.as_str() {
        "" => Value::Null,
        text => json!({"transcript": text}),
    }
}

fn submission(it: &Judgement) -> Value {
    let tests = it
        .tests
        .iter()
        .map(|test| merged(json!({"name": test.name}), outcome(&test.outcome)));
    let subtasks = it
        .subtasks
        .iter()
        .map(|it| json!({"name": it.name, "score": it.score, "max_score": it.max_score}));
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
        "tests": Value::from_iter(tests),
        "subtasks": Value::from_iter(subtasks),
    })
}

/// For a command about one solution: the fields of a submission that need no stored tests.
fn solution(it: &Judgement) -> Value {
    json!({
        "path": it.path,
        "language": it.language,
        "verdict": it.verdict.map(Verdict::code),
        "limits": it.limits.map(|it| limits(it.time, it.memory)),
        "notes": it.notes,
        "compile_output": it.compile_output,
    })
}

fn expected_verdicts(verdicts: &[Verdict]) -> Value {
    json!({"expected_verdicts": Value::from_iter(verdicts.iter().map(|it| it.code()))})
}

/// For a command whose result is a file or a folder.
pub fn written<'a>(path: &Path) -> Document<'a> {
    json!({"written": [path.to_string_lossy()]}).into()
}

pub fn listen<'a>(folders: &[PathBuf]) -> Document<'a> {
    json!({"written": paths(folders)}).into()
}

pub fn completions<'a>(script: &str) -> Document<'a> {
    json!({"script": script}).into()
}

fn shown(ranges: &[Range]) -> Vec<String> {
    ranges.iter().map(ToString::to_string).collect()
}

fn paths(paths: &[PathBuf]) -> Value {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}
