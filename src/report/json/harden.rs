//! The JSON of `harden`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::stress::counterexample;
use super::{Document, LONGEST_TEXT, paths, shown};
use crate::harden::{Fate, GapTest, Hardening};
use crate::spec::Range;

pub fn harden<'a>(
    hardening: &Hardening,
    seed: u64,
    ranges: &[Range],
    written: &[PathBuf],
) -> Document<'a> {
    let solutions =
        (hardening.solutions.iter()).map(|it| json!({"path": it.path, "finding": it.finding}));
    let proposals = hardening.proposals.iter().map(|it| {
        let fails = it.fails.iter().map(|&(index, verdict)| json!({"path": hardening.solutions[index].path, "verdict": verdict.code()}));
        json!({"counterexample": counterexample(&it.counterexample), "fails": Value::from_iter(fails)})
    });
    let mut fields = json!({
        "seed": seed,
        "ranges": shown(ranges),
        "solutions": Value::from_iter(solutions),
        "proposals": Value::from_iter(proposals.chain(hardening.gap_tests.iter().map(gap_test))),
        "written": paths(written),
    });
    if hardening.mutants.is_some() {
        fields["mutants"] = mutants(hardening);
    }
    fields.into()
}

/// It has the shape of a proposal, though nothing was seen to fail it.
fn gap_test(test: &GapTest) -> Value {
    let [input, expected] = [&test.case.input, &test.case.answer]
        .map(|text| text.preview(LONGEST_TEXT).unwrap_or((String::new(), true)));
    let case =
        json!({"input": input.0, "expected": expected.0, "truncated": input.1 || expected.1});
    json!({"counterexample": case, "fails": [], "gaps": test.gaps})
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
