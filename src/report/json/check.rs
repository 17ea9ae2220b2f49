//! The JSON of `check` and `run`.

use serde_json::{Value, json};

use super::{Document, merged, outcome, solution, submission};
use crate::error::Result;
use crate::judge::{Diagnosis, Judgement, Outcome, Trial};
use crate::units::MB;
use crate::verdict::Verdict;

pub(super) fn debug(it: &Diagnosis) -> Value {
    let (path, line) = it
        .place
        .as_ref()
        .map(|place| (&place.path, place.line))
        .unzip();
    json!({"debug": {"message": it.message, "path": path, "line": line}})
}

pub fn check(checked: &[(Judgement, Option<Diagnosis>)]) -> Document<'_> {
    let submissions = checked.iter().map(|(judged, diagnosis)| {
        let debug = diagnosis.as_ref().map(debug);
        merged(submission(judged), debug.unwrap_or_default())
    });
    Document {
        fields: Value::Null,
        submissions: Some(Box::new(submissions)),
    }
}

/// With no trial, the solution did not compile, or the judge failed.
pub fn run<'a>(built: &Judgement, trial: Option<&Trial>) -> Result<Document<'a>> {
    let (output, truncated) = trial
        .map(|it| it.output.preview(16 * MB))
        .transpose()?
        .unwrap_or_default();
    let not_run = Outcome::new(
        built.verdict.unwrap_or(Verdict::CompileError),
        built.error.as_ref().map_or("", |it| &it.message),
    );
    let streams = json!({
        "output": output,
        "truncated": truncated,
        "stderr": trial.map_or("", |it| &it.usage.stderr),
    });
    let ran = outcome(trial.map_or(&not_run, |it| &it.outcome));
    Ok(merged(merged(solution(built), ran), streams).into())
}
