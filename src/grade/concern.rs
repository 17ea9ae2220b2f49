//! The reasons that a submission needs the teacher's eye, for every report to list alike.

use super::book::{Gradebook, Graded};
use crate::judge::Status;

pub const FLAGGED: &str = "Accepted, but flagged by stress";
/// In the order of `remarks`. Those that keep a mark open come first.
const TITLES: [&str; 5] = [
    "More than one candidate; keep one and grade again",
    "Not judged",
    "No submission",
    "Unstable; the mark could change on a regrade",
    FLAGGED,
];

/// What there is to say, which may be nothing, and the work that it is said of.
pub struct Mention {
    pub text: String,
    /// The positions of a student and a problem.
    pub work: Vec<(usize, usize)>,
}

/// Under each title that has any. What holds for many, such as the want of a compiler, is said once.
pub fn concerns(book: &Gradebook) -> Vec<(&'static str, Vec<Mention>)> {
    let mut lists = Vec::from(TITLES.map(|title| (title, Vec::<Mention>::new())));
    for (at, (_, work)) in book.all_work().enumerate() {
        let place = (at / book.problems.len(), at % book.problems.len());
        for ((_, mentions), remark) in lists.iter_mut().zip(remarks(work)) {
            let (Some(text), work) = (remark, vec![place]) else {
                continue;
            };
            match (mentions.iter_mut()).find(|it| it.text == text && !text.is_empty()) {
                Some(earlier) => earlier.work.extend(work),
                None => mentions.push(Mention { text, work }),
            }
        }
    }
    lists.retain(|(_, mentions)| !mentions.is_empty());
    lists
}

fn remarks(work: &Graded) -> [Option<String>; 5] {
    let it = &work.submission;
    // The source itself goes without saying, but a header of its own has to be named.
    let failure = it.error.as_ref().map(|error| match &error.path {
        Some(_) if error.path != it.path => error.to_string(),
        _ => error.message.clone(),
    });
    let skipped = (it.status == Status::Skipped).then(|| it.notes.join("; "));
    [
        (it.status == Status::Ambiguous).then(|| work.candidates().join(", ")),
        failure.filter(|_| work.mark().is_none()).or(skipped),
        (it.status == Status::Missing).then(String::new),
        work.instability.as_ref().map(ToString::to_string),
        work.counterexample.as_ref().map(|_| String::new()),
    ]
}
