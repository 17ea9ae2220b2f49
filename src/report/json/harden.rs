//! The JSON of `harden`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::stress::counterexample;
use super::{list, paths, start_of, strings};
use crate::harden::{Fate, Hardening, Proposal, TriedMutant};
use crate::spec::Range;

pub fn harden(all: &Hardening, seed: u64, ranges: &[Range], written: &[PathBuf]) -> Value {
    let mut fields = json!({
        "seed": seed,
        "ranges": strings(ranges),
        "solutions": list(&all.solutions, |it| json!({"path": it.path(), "finding": it.finding})),
        "proposals": list(&all.proposals, |it| proposal(all, it)),
        "written": paths(written),
    });
    if let Some(mutants) = &all.mutants {
        let exposed = all.mutants_that(Fate::is_exposed);
        let survivors = all.mutants_that(|it| it == Fate::Survived);
        fields["mutants"] = json!({
            "total": mutants.len(),
            "caught": all.mutants_that(|it| it == Fate::Caught).len(),
            "exposed": exposed.len(),
            "survived": survivors.len(),
            "exposed_changes": list(exposed, mutant),
            "survivors": list(survivors, mutant),
        });
    }
    fields
}

fn proposal(all: &Hardening, test: &Proposal) -> Value {
    // One that nothing was seen to fail has the same shape.
    let bare = || {
        let [input, expected] = [&test.case.input, &test.case.answer].map(start_of);
        json!({"input": input.0, "expected": expected.0, "truncated": input.1 || expected.1})
    };
    let mut fields = json!({
        "counterexample": test.counterexample.as_ref().map_or_else(bare, counterexample),
        "fails": list(&test.fails, |(at, it)| json!({"path": all.solutions[*at].path(), "verdict": it.code()})),
    });
    if !test.gaps.is_empty() {
        fields["gaps"] = json!(test.gaps);
    }
    fields
}

fn mutant(it: &TriedMutant) -> Value {
    json!({
        "path": it.path,
        "line": it.line.number,
        "mistake": it.mistake.name(),
        "before": it.line.before,
        "after": it.line.after,
    })
}
