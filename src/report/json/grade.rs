//! The JSON of `grade`.

use serde_json::{Value, json};

use super::stress::counterexample;
use super::{Document, merged, shown, submission};
use crate::grade::{FilledSheet, Gradebook};
use crate::spec::Range;

pub fn grade<'a>(
    book: &'a Gradebook,
    sheet: Option<&FilledSheet>,
    ranges: &[Range],
) -> Document<'a> {
    let students = book.students.iter().map(|it| {
        json!({
            "student": it.name,
            "rank": it.rank,
            "score": it.score(),
            "max_score": it.max_score(),
            "id": it.id(),
            "late": it.is_late,
            "settled": it.is_settled(),
        })
    });
    let submissions = book.all_work().map(|(student, work)| {
        let unstable = work
            .instability
            .as_ref()
            .map(|it| json!({"cause": it.cause.word(), "test": it.test, "warning": it.warning}));
        let more = json!({
            "student": student.name,
            "student_id": student.id(),
            "candidates": work.candidates(),
            "unstable": unstable,
            "counterexample": work.counterexample.as_ref().map(counterexample),
        });
        let unsettled = work.mark().is_none();
        let scores = unsettled.then(|| json!({"score": null, "subtasks": []}));
        merged(merged(submission(&work.submission), more), json!(scores))
    });
    let fields = json!({
        "seed": book.stress_seed,
        "ranges": shown(ranges),
        "students": Value::from_iter(students),
        "not_graded": book.not_graded(),
        "unmatched": Value::from_iter(book.unmatched.iter().map(|it| it.location.to_string())),
        "advice": book.advice,
        "sheet": sheet.map(filled),
    });
    Document {
        fields,
        submissions: Some(Box::new(submissions)),
    }
}

fn filled(sheet: &FilledSheet) -> Value {
    let kept = (sheet.kept.iter()).map(|(row, why)| json!({"row": row, "reason": why}));
    let replaced = (sheet.replaced.iter()).map(|(row, was)| json!({"row": row, "was": was}));
    json!({
        "column": sheet.column,
        "maximum": sheet.maximum,
        "filled": sheet.filled,
        "kept": Value::from_iter(kept),
        "replaced": Value::from_iter(replaced),
        "unmatched": sheet.unmatched,
    })
}
