//! The JSON of `harden`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::stress::counterexample;
use super::{Document, LONGEST_TEXT, paths, shown};
use crate::harden::{Fate, Hardening, Proposal};
use crate::spec::Range;

pub fn harden<'a>(
    hardening: &Hardening,
    seed: u64,
    ranges: &[Range],
    written: &[PathBuf],
) -> Document<'a> {
    let solutions =
        (hardening.solutions.iter()).map(|it| json!({"path": it.path, "finding": it.finding}));
    let proposals = hardening.proposals.iter().map(|it| proposal(hardening, it));
    let mut fields = json!({
        "seed": seed,
        "ranges": shown(ranges),
        "solutions": Value::from_iter(solutions),
        "proposals": Value::from_iter(proposals),
        "written": paths(written),
    });
    if hardening.mutants.is_some() {
        fields["mutants"] = mutants(hardening);
    }
    fields.into()
}

fn proposal(hardening: &Hardening, test: &Proposal) -> Value {
    // One that nothing was seen to fail has the same shape.
    let case = test
        .counterexample
        .as_ref()
        .map(counterexample)
        .unwrap_or_else(|| {
            let [input, expected] = [&test.case.input, &test.case.answer]
                .map(|text| text.preview(LONGEST_TEXT).unwrap_or((String::new(), true)));
            json!({"input": input.0, "expected": expected.0, "truncated": input.1 || expected.1})
        });
    let fails = (test.fails.iter()).map(
        |&(at, verdict)| json!({"path": hardening.solutions[at].path, "verdict": verdict.code()}),
    );
    let mut fields = json!({"counterexample": case, "fails": Value::from_iter(fails)});
    if !test.gaps.is_empty() {
        fields["gaps"] = json!(test.gaps);
    }
    fields
}

fn mutants(hardening: &Hardening) -> Value {
    let listed = |is_wanted: fn(Fate) -> bool| -> Vec<Value> {
        let mutants = hardening.mutants_that(is_wanted).into_iter();
        mutants
            .map(|it| {
                json!({
                    "path": it.path,
                    "line": it.line.number,
                    "mistake": it.mistake.name(),
                    "before": it.line.before,
                    "after": it.line.after,
                })
            })
            .collect()
    };
    let (exposures, survivors) = (listed(Fate::is_exposed), listed(|it| it == Fate::Survived));
    json!({
        "total": hardening.mutants_that(|_| true).len(),
        "caught": hardening.mutants_that(|it| it == Fate::Caught).len(),
        "exposed": exposures.len(),
        "survived": survivors.len(),
        "exposed_changes": exposures,
        "survivors": survivors,
    })
}
