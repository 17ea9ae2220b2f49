//! A solution's plain build, and the others that hunts ask for. Each is made once, when first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::clock::Clock;
use super::trace::{Instrumented, Purpose};
use crate::compile::{Flavor, Program};
use crate::error::Result;
use crate::files::Content;
use crate::interrupt;
use crate::judge::{Judge, Start, pool};

#[derive(Clone, Copy)]
pub enum Variant {
    /// With sanitizers that carry on, so that a harmless fault does not hide a later one.
    Watched,
    /// Signed integers wrap round at another place.
    Rewrapped,
}

pub struct Builds<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) plain: &'a Program,
    /// How the other builds start. A stranger's code must not have a fork server.
    pub(super) start: Start,
    /// For `--debug`: whatever the sanitizers report in this build fails the solution.
    pub(super) debug: Option<Program>,
    traced: OnceLock<Vec<Instrumented>>,
    counting: OnceLock<Vec<Instrumented>>,
    variants: [OnceLock<Option<Program>>; 2],
    /// The reference has agreed with an answer that rests on an overflow.
    pub(super) overflow_is_meant: AtomicBool,
    /// Whether cases that were rightly answered have given the same apart, and whether otherwise.
    pub(super) cases_apart: [AtomicBool; 2],
}

impl Variant {
    fn flavor(self) -> Flavor {
        match self {
            Self::Watched => Flavor::Instrumented {
                flags: &[
                    "-g",
                    "-Og",
                    "-fsanitize=address,undefined",
                    "-fsanitize-recover=all",
                    "-fno-omit-frame-pointer",
                    "-D_GLIBCXX_SANITIZE_VECTOR",
                ],
                runtime: "",
            },
            Self::Rewrapped => Flavor::Instrumented {
                flags: &["-Og", "-ftrapv"],
                runtime: include_str!("rewrap.c"),
            },
        }
    }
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
            variants: Default::default(),
            overflow_is_meant: Default::default(),
            cases_apart: Default::default(),
        }
    }

    pub fn untrusted(judge: &'a Judge, plain: &'a Program) -> Self {
        Self {
            start: Start::Cold,
            ..Self::trusted(judge, plain)
        }
    }

    /// Only for C and C++ that is trusted, and that builds so.
    pub(super) fn variant(&self, variant: Variant, clock: &Clock) -> Result<Option<&Program>> {
        let suits = self.start == Start::Warm && self.plain.language.family.is_c_or_cpp();
        let build = || {
            self.judge
                .machine
                .build(&self.plain.source, variant.flavor())
                .ok()?
                .program
        };
        let built =
            self.variants[variant as usize].get_or_init(|| suits.then(|| clock.paused(build))?);
        interrupt::check().map(|()| built.as_ref())
    }

    pub(super) fn has_built(&self, variant: Variant) -> bool {
        matches!(self.variants[variant as usize].get(), Some(Some(_)))
    }

    pub(super) fn cases_are_independent(&self) -> bool {
        self.cases_apart.each_ref().map(|it| it.load(Relaxed)) == [true, false]
    }

    /// Builds those of `programs` that can be traced, as `small_input` shows.
    pub(super) fn instrument(
        &self,
        purpose: Purpose,
        programs: &[&Program],
        small_input: &Content,
        clock: &Clock,
    ) -> Result<&[Instrumented]> {
        if self.place_of(purpose).get().is_none() {
            let built = clock.paused(|| {
                pool::map(self.judge.machine.jobs, programs.iter(), |program| {
                    Instrumented::build(self.judge, program, purpose, small_input, self.start)
                })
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
