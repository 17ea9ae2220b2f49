//! Notes whether the checks of a command could have failed, so that it reports no empty pass.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::{Problem, ReferenceSource};

pub(super) const WAY_OUT: &str = "correct it, or, if it takes `input answer output`, give its \
    protocol in problem.toml: \"cms\" if it prints a score, \"hustoj\" if it answers by its exit code";

#[derive(Default)]
pub struct Evidence {
    blank_answers: AtomicBool,
    real_answers: AtomicBool,
    acceptances: AtomicU64,
    rejections: AtomicBool,
}

impl Evidence {
    pub(super) fn note_answer(&self, is_blank: bool) {
        match is_blank {
            true => self.blank_answers.store(true, Relaxed),
            false => self.real_answers.store(true, Relaxed),
        }
    }

    pub(super) fn note_rejection(&self) {
        self.rejections.store(true, Relaxed);
    }

    /// Whether the checker should now be tried on wrong outputs. Until it rejects one, that is
    /// done ever more rarely.
    pub(super) fn note_acceptance(&self) -> bool {
        !self.rejections.load(Relaxed)
            && (self.acceptances.fetch_add(1, Relaxed) + 1).is_power_of_two()
    }

    pub(super) fn require(&self, problem: &Problem) -> Result<()> {
        let is_lenient = self.acceptances.load(Relaxed) > 0 && !self.rejections.load(Relaxed);
        let is_silent = self.blank_answers.load(Relaxed) && !self.real_answers.load(Relaxed);
        match (&problem.checking.checker, &problem.reference) {
            _ if problem.checking.interactor.is_some() => Ok(()),
            (Some(checker), _) if is_lenient => Err(accepts_anything(&checker.source)),
            (None, Some(ReferenceSource::Program(source))) if is_silent => {
                let message = "the reference printed nothing for any input, so there is nothing \
                    to compare with; it must print its answer on stdout";
                Err(Error::judge(message).in_file(source))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn accepts_anything(checker: &Location) -> Error {
    Error::judge(format!(
        "the checker {checker} accepts nonsense, a made-up number and an empty output, so no solution \
         could fail; it must reject by its exit code: {WAY_OUT}"
    ))
}
