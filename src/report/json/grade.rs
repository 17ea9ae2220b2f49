//! The JSON of `grade`.

use serde_json::{Value, json};

use super::stress::counterexample;
use super::{Document, list, merged, strings, submission};
use crate::grade::{Filling, Gradebook};
use crate::spec::Range;

pub fn grade<'a>(book: &'a Gradebook, sheet: Option<&Filling>, ranges: &[Range]) -> Document<'a> {
    let students = list(&book.students, |it| {
        json!({
            "student": it.person.name,
            "rank": it.rank,
            "score": it.score(),
            "max_score": it.max_score(),
            "id": it.id(),
            "late": it.is_late,
            "settled": it.is_settled(),
        })
    });
    let submissions = book.all_work().map(|(student, work)| {
        let unstable = (work.instability.as_ref())
            .map(|it| json!({"cause": it.cause.word(), "test": it.test, "warning": it.warning}));
        let more = json!({
            "student": student.person.name,
            "student_id": student.id(),
            "candidates": work.candidates(),
            "unstable": unstable,
            "counterexample": work.counterexample.as_ref().map(counterexample),
        });
        let unsettled = work.mark().is_none();
        let scores = unsettled.then(|| json!({"score": null, "subtasks": []}));
        merged([submission(&work.submission), more, scores.into()])
    });
    let fields = json!({
        "seed": book.stress_seed,
        "ranges": strings(ranges),
        "students": students,
        "not_graded": book.not_graded(),
        "unmatched": list(&book.unmatched, |(file, _)| file.to_string().into()),
        "advice": book.advice,
        "sheet": sheet.map(filled),
    });
    Document::with_submissions(fields, submissions)
}

fn filled(sheet: &Filling) -> Value {
    json!({
        "column": sheet.column,
        "maximum": sheet.maximum,
        "filled": sheet.filled,
        "kept": list(&sheet.kept, |(row, why)| json!({"row": row, "reason": why})),
        "replaced": list(&sheet.replaced, |(row, was)| json!({"row": row, "was": was})),
        "unmatched": sheet.unmatched,
    })
}
