//! The reasons that a submission needs the teacher's eye, for every report to list alike.

use super::book::{Gradebook, Graded};
use crate::judge::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    Ambiguous,
    NotJudged,
    Missing,
    Unstable,
    Flagged,
}

/// What there is to say, which may be nothing, and the work that it is said of.
pub struct Mention {
    pub text: String,
    /// The positions of a student and a problem.
    pub work: Vec<(usize, usize)>,
}

impl Concern {
    /// Those that keep a mark open come first.
    pub const ALL: [Self; 5] = [
        Self::Ambiguous,
        Self::NotJudged,
        Self::Missing,
        Self::Unstable,
        Self::Flagged,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Ambiguous => "More than one candidate; keep one and grade again",
            Self::NotJudged => "Not judged",
            Self::Missing => "No submission",
            Self::Unstable => "Unstable; the mark could change on a regrade",
            Self::Flagged => "Accepted, but flagged by stress",
        }
    }

    /// What holds for many students, such as the want of a compiler, is said once.
    pub fn mentions(self, book: &Gradebook) -> Vec<Mention> {
        let mut mentions = Vec::<Mention>::new();
        for (at, (_, work)) in book.all_work().enumerate() {
            let Some(text) = self.about(work) else {
                continue;
            };
            let place = (at / book.problems.len(), at % book.problems.len());
            match (mentions.iter_mut()).find(|it| it.text == text && !text.is_empty()) {
                Some(earlier) => earlier.work.push(place),
                None => mentions.push(Mention {
                    text,
                    work: vec![place],
                }),
            }
        }
        mentions
    }

    fn about(self, work: &Graded) -> Option<String> {
        let it = &work.submission;
        match self {
            Self::Ambiguous => {
                (it.status == Status::Ambiguous).then(|| work.candidates().join(", "))
            }
            Self::NotJudged => match &it.error {
                _ if it.status == Status::Skipped => Some(it.notes.join("; ")),
                Some(error) if work.mark().is_none() => Some(error.message.clone()),
                _ => None,
            },
            Self::Missing => (it.status == Status::Missing).then(String::new),
            Self::Unstable => work.instability.as_ref().map(ToString::to_string),
            Self::Flagged => work.counterexample.as_ref().map(|_| String::new()),
        }
    }
}
