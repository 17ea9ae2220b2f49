//! The reasons that a submission needs the teacher's eye, for every report to list alike.

use super::book::{Gradebook, Graded};
use crate::judge::Status;

pub const FLAGGED: &str = "Accepted, but flagged by stress";
const NOT_JUDGED: &str = "Not judged";
/// In the order of `remarks`. Those that keep a mark open come first.
const TITLES: [&str; 5] = [
    "More than one candidate; keep one and grade again",
    NOT_JUDGED,
    "No submission",
    "Unstable; the mark could change on a regrade",
    FLAGGED,
];

/// What there is to say, which may be nothing, and the work that it is said of.
pub struct Mention {
    pub text: String,
    /// The positions of a student and a problem.
    pub work: Vec<(usize, usize)>,
    /// On the last of several mentions that have the same way out.
    pub shared_advice: Option<String>,
}

/// Under each title that has any. What holds for many, such as the want of a compiler, is said once.
pub fn concerns(book: &Gradebook) -> Vec<(&'static str, Vec<Mention>)> {
    let mut lists = Vec::from(TITLES.map(|title| (title, Vec::new())));
    for (at, (_, work)) in book.all_work().enumerate() {
        let place = (at / book.problems.len(), at % book.problems.len());
        for ((_, mentions), remark) in lists.iter_mut().zip(remarks(work)) {
            if let Some(text) = remark {
                add(mentions, text, place);
            }
        }
    }
    lists.retain(|(_, mentions)| !mentions.is_empty());
    if let Some((_, mentions)) = lists.iter_mut().find(|(title, _)| *title == NOT_JUDGED) {
        share_advice(mentions);
    }
    lists
}

fn add(mentions: &mut Vec<Mention>, text: String, place: (usize, usize)) {
    match (mentions.iter_mut()).find(|it| it.text == text && !text.is_empty()) {
        Some(earlier) => earlier.work.push(place),
        None => mentions.push(Mention {
            text,
            work: vec![place],
            shared_advice: None,
        }),
    }
}

/// Puts together the mentions that differ in their file or cause alone, and advises on them once.
fn share_advice(mentions: &mut [Mention]) {
    // A message of one line ends in its way out, after a semicolon.
    let advice_in = |Mention { text, .. }: &Mention| {
        let (_, advice) = text.rsplit_once("; ").filter(|_| !text.contains('\n'))?;
        Some(advice.to_owned())
    };
    mentions.sort_by_cached_key(advice_in);
    for alike in mentions.chunk_by_mut(|a, b| advice_in(a) == advice_in(b)) {
        if let (Some(advice), count @ 2..) = (advice_in(&alike[0]), alike.len()) {
            for Mention { text, .. } in alike.iter_mut() {
                text.truncate(text.len() - "; ".len() - advice.len());
            }
            alike[count - 1].shared_advice = Some(format!("For each of these {count}: {advice}"));
        }
    }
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
