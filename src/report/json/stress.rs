//! The JSON of `stress`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Document, debug, list, merged, paths, solution, start_of, strings, transcript};
use crate::stress::{
    BreakingPoint, Checks, Counterexample, HuntKind, StressOptions, Stressed, Tally, WorstCase,
};
use crate::units::KB;

pub(super) fn counterexample(it: &Counterexample) -> Value {
    let [input, expected, actual] = [&it.case.input, &it.case.answer, &it.actual].map(start_of);
    let fields = json!({
        "input": input.0,
        "expected": expected.0,
        "actual": actual.0,
        "verdict": it.outcome.verdict.code(),
        "message": it.outcome.message,
        "flaky": it.flaky,
        "truncated": input.1 || expected.1 || actual.1,
    });
    merged([fields, transcript(&it.outcome)])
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
    let (input, truncated) = start_of(&it.input);
    let rounded = |figure: f64| (figure * 1000.0).round() / 1000.0;
    json!({
        "input": input,
        "truncated": truncated,
        "input_file": input_file,
        "pattern": it.pattern.iter().cloned().collect::<Value>(),
        "cpu_ms": rounded(it.cpu.as_secs_f64() * 1000.0),
        "memory_kib": it.memory / KB,
        "share_of_limit": rounded(it.share_of_limit()),
        "growth": it.growth.map(rounded),
    })
}

pub fn stress<'a>(stressed: &Stressed, options: &StressOptions) -> Document<'a> {
    let findings = &stressed.findings;
    let file = |path: &Option<PathBuf>| path.as_ref().map(|it| it.display().to_string());
    let found = findings.counterexample.as_ref();
    let origin = json!({
        "test": found.and_then(|it| it.test.as_ref()),
        "case": found.and_then(|it| Some(it.failing_case?.0)),
        "assumes": findings.guesswork.assumes,
        "input_file": file(&stressed.files.input),
        "original_file": file(&stressed.files.original),
    });
    let worst = findings.worst_cases.first();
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
        "ranges": strings(options.ranges),
        "max_size": findings.sizes_reached.map(|(reached, _)| reached),
        "counterexample": found.map(|it| merged([counterexample(it), origin])),
        "breaking_points": list(&findings.guesswork.breaking_points, breaking_point),
        "worst": worst.filter(|_| options.seeks_worst()).map(|it| worst_case(it, file(&stressed.files.input))),
        "unreached": list(&findings.unreached, |it| json!({"file": it.file, "lines": it.lines, "partly": it.partly})),
        "written": paths(stressed.files.saved.as_slice()),
    });
    let debug = stressed.diagnosis.as_ref().map(debug);
    merged([fields, solution(&stressed.solution), debug.into()]).into()
}
