//! The JSON of `stress`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::check::debug;
use super::{Document, LONGEST_TEXT, merged, paths, shown, solution, transcript};
use crate::stress::{
    BreakingPoint, Checks, Counterexample, HuntKind, StressOptions, Stressed, Tally, WorstCase,
};

pub(super) fn counterexample(it: &Counterexample) -> Value {
    let texts = [&it.case.input, &it.case.answer, &it.actual];
    let [input, expected, actual] =
        texts.map(|text| text.preview(LONGEST_TEXT).unwrap_or((String::new(), true)));
    let fields = json!({
        "input": input.0,
        "expected": expected.0,
        "actual": actual.0,
        "verdict": it.outcome.verdict.code(),
        "message": it.outcome.message,
        "flaky": it.flaky,
        "truncated": input.1 || expected.1 || actual.1,
    });
    merged(fields, transcript(&it.outcome))
}

fn breaking_point(it: &BreakingPoint) -> Value {
    let outcome = &it.found.outcome;
    let diagnosis = it.found.diagnosis.as_ref();
    json!({
        "condition": it.condition,
        "verdict": outcome.verdict.code(),
        "message": diagnosis.map_or(&outcome.message, |it| &it.message),
        "line": diagnosis.and_then(|it| Some(it.place.as_ref()?.line)),
    })
}

fn worst_case(it: &WorstCase, input_file: Option<String>) -> Value {
    let (input, truncated) = it
        .input
        .preview(LONGEST_TEXT)
        .unwrap_or((String::new(), true));
    let rounded = |figure: f64| (figure * 1000.0).round() / 1000.0;
    json!({
        "input": input,
        "truncated": truncated,
        "input_file": input_file,
        "pattern": it.pattern.iter().cloned().collect::<Value>(),
        "cpu_ms": rounded(it.cpu.as_secs_f64() * 1000.0),
        "memory_kib": it.memory / 1024,
        "share_of_limit": rounded(it.share_of_limit()),
        "growth": it.growth.map(rounded),
    })
}

pub fn stress<'a>(stressed: &Stressed, options: &StressOptions) -> Document<'a> {
    let findings = &stressed.findings;
    let file = |path: &Option<PathBuf>| path.as_ref().map(|it| it.display().to_string());
    let found = findings.counterexample.as_ref();
    let files = json!({
        "test": found.and_then(|it| it.test.as_ref()),
        "case": found.and_then(|it| Some(it.failing_case?.0)),
        "assumes": findings.guesswork.assumes,
        "input_file": file(&stressed.files.input),
        "original_file": file(&stressed.files.original),
    });
    let unreached = findings
        .unreached
        .iter()
        .map(|it| json!({ "file": it.file, "lines": it.lines, "partly": it.partly }));
    let hunts = HuntKind::ALL.iter().filter_map(|&hunt| {
        let Tally { rounds, runs, .. } = findings.tallies[hunt as usize];
        (rounds > 0).then(|| json!({ "name": hunt.name(), "rounds": rounds, "runs": runs }))
    });
    let fields = json!({
        "seed": options.plan.seed,
        "runs": findings.runs(),
        "runs_without_reference": if stressed.checks == Checks::Answers { findings.unanswered() } else { 0 },
        "guided_runs": findings.tallies[HuntKind::Guided as usize].runs,
        "hunts": hunts.collect::<Value>(),
        "stored_tests_passed": stressed.stored_tests_passed,
        "skipped": findings.skipped,
        "reference_crashes": findings.reference_crashes,
        "failures": findings.failures,
        "exhaustive": findings.exhaustive,
        "output_checked": stressed.checks != Checks::Nothing,
        "inferred_spec": options.guess.map(|it| &it.text),
        "ranges": shown(options.ranges),
        "max_size": findings.sizes_reached.map(|(reached, _)| reached),
        "counterexample": found.map(|it| merged(counterexample(it), files)),
        "breaking_points": findings.guesswork.breaking_points.iter().map(breaking_point).collect::<Value>(),
        "worst": findings.worst_cases.first().filter(|_| options.seeks_worst()).map(|it| worst_case(it, file(&stressed.files.input))),
        "unreached": unreached.collect::<Value>(),
        "written": paths(stressed.files.saved.as_slice()),
    });
    let fields = merged(fields, solution(&stressed.solution));
    merged(
        fields,
        stressed.diagnosis.as_ref().map(debug).unwrap_or_default(),
    )
    .into()
}
