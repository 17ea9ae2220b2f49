//! A solution's plain build, and the others that hunts ask for. Each is made once, when first needed.

use std::sync::OnceLock;

use super::trace::{Instrumented, Purpose};
use crate::compile::Program;
use crate::error::Result;
use crate::files::Content;
use crate::judge::{Judge, Start, pool};

pub struct Builds<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) plain: &'a Program,
    /// How the other builds start. A stranger's code must not have a fork server.
    pub(super) start: Start,
    /// For `--debug`: whatever the sanitizers report in this build fails the solution.
    pub(super) debug: Option<Program>,
    traced: OnceLock<Vec<Instrumented>>,
    counting: OnceLock<Vec<Instrumented>>,
}

impl<'a> Builds<'a> {
    pub fn trusted(judge: &'a Judge, plain: &'a Program) -> Self {
        Self {
            judge,
            plain,
            start: Start::Warm,
            debug: None,
            traced: OnceLock::new(),
            counting: OnceLock::new(),
        }
    }

    pub fn untrusted(judge: &'a Judge, plain: &'a Program) -> Self {
        Self {
            start: Start::Cold,
            ..Self::trusted(judge, plain)
        }
    }

    /// Builds those of `programs` that can be traced, as `small_input` shows.
    pub(super) fn instrument(
        &self,
        purpose: Purpose,
        programs: &[&Program],
        small_input: &Content,
    ) -> Result<&[Instrumented]> {
        if self.place_of(purpose).get().is_none() {
            let built = pool::map(self.judge.machine.jobs, programs.iter(), |program| {
                Instrumented::build(self.judge, program, purpose, small_input, self.start)
            })?;
            self.place_of(purpose)
                .get_or_init(|| built.into_iter().flatten().collect());
        }
        Ok(self.instrumented(purpose))
    }

    pub(super) fn instrumented(&self, purpose: Purpose) -> &[Instrumented] {
        self.place_of(purpose).get().map_or(&[], Vec::as_slice)
    }

    fn place_of(&self, purpose: Purpose) -> &OnceLock<Vec<Instrumented>> {
        match purpose {
            Purpose::Coverage => &self.traced,
            Purpose::Cost => &self.counting,
        }
    }
}
