//! The JSON of `check`, `run` and `verify`.

use serde_json::{Value, json};

use super::{
    Document, LONGEST_OUTPUT, debug, fault, merged, outcome, solution, strings, submission,
};
use crate::error::Result;
use crate::judge::{Diagnosis, Judgement, Outcome, Trial};
use crate::verdict::Verdict;
use crate::verify::{Advice, Timed, Timing, Verification};

pub fn check(checked: &[(Judgement, Option<Diagnosis>)]) -> Document<'_> {
    let submissions = checked.iter().map(|(judged, diagnosis)| {
        merged([submission(judged), diagnosis.as_ref().map(debug).into()])
    });
    Document::with_submissions(Value::Null, submissions)
}

/// With no trial, the solution did not compile, or the judge failed.
pub fn run<'a>(built: &Judgement, trial: Option<&Trial>) -> Result<Document<'a>> {
    let output = trial.map(|it| it.output.preview(LONGEST_OUTPUT));
    let (output, truncated) = output.transpose()?.unwrap_or_default();
    let cause = built.error.as_ref().map_or("", |it| &it.message);
    let not_run = Outcome::new(built.verdict.unwrap_or(Verdict::CompileError), cause);
    let stderr = trial.map_or("", |it| &it.usage.stderr);
    let streams = json!({"output": output, "truncated": truncated, "stderr": stderr});
    let ran = outcome(trial.map_or(&not_run, |it| &it.outcome));
    Ok(merged([solution(built), ran, streams]).into())
}

pub fn verify(problems: &[Verification]) -> Document<'_> {
    let mut faults = Vec::new();
    let mut time_limits = Vec::new();
    for it in problems {
        let of_problem = |fields| merged([json!({"problem": it.problem}), fields]);
        faults.extend(it.faults.iter().map(fault).map(of_problem));
        time_limits.extend(it.timing.as_ref().map(time_limit).map(of_problem));
    }
    let submissions = problems.iter().flat_map(|it| &it.solutions).map(|it| {
        let mut fields = submission(&it.submission);
        fields["expected_verdicts"] = strings(&it.stated.expected);
        if let Some(score) = &it.stated.score {
            fields["expected_score"] = json!([score.start(), score.end()]);
        }
        fields
    });
    let fields = json!({"faults": faults, "time_limits": time_limits});
    Document::with_submissions(fields, submissions)
}

fn time_limit(timing: &Timing) -> Value {
    let timed = |it: &Timed| {
        let cpu = it.time.as_millis();
        let limit = it.limit.as_millis();
        json!({"path": it.path, "cpu_ms": cpu, "limit_ms": limit, "stopped": it.stopped})
    };
    json!({
        "limit_ms": timing.limit.as_millis(),
        "safe": matches!(timing.advice(), Advice::Safe),
        "slowest_right": timing.slowest_right.as_ref().map(timed),
        "fastest_slow": timing.fastest_slow.as_ref().map(timed),
    })
}
