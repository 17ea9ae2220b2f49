//! Random valid inputs. Nearly every rule is met by construction; for the rest a value, then a
//! block, then the whole input is tried again, at other sizes if it must be.

mod arrays;
mod draft;
mod edge_plan;
mod figure;
mod limits;
mod random;
mod recipes;
mod repeats;
mod sizes;
mod source;

use std::io::Write;

use super::model::{Drawing, Expr, Op, Spec};
use super::pattern::Recipe;
use super::walk::WalkStop;
use super::writer::Writer;
use crate::error::{Error, Result};
use crate::files::LARGEST_TEST;
use crate::rng::Rng;
use crate::units::show_size;
pub use random::Size;
use random::{MOST_WASTE, RandomValues};
pub use recipes::Recipes;

const TRIES: u64 = 1000;
/// After this many tries, no input of the size asked for may exist, so others are tried.
const TRIES_AT_ONE_SIZE: u64 = 20;
/// A longer input is not kept from its rehearsal, but drawn again.
const MOST_REHEARSED: usize = 16 << 20;
/// Distinct words are easy to draw when there are this many to each that is needed.
const WORDS_PER_DRAW: u64 = 4;

/// After a success, the work that went into failed tries. Otherwise, why the last one failed.
type Drawn = Result<u64>;

impl Spec {
    /// About the largest count or length that the spec allows; 1 if it has none.
    pub fn largest_size(&self) -> u64 {
        self.cautious.as_deref().unwrap_or(self).largest_size
    }

    /// The same spec, whose random inputs also try these values, their neighbours and their
    /// multiples: the constants in a program's source, say.
    pub fn with_hints(&self, hints: &[i128]) -> Spec {
        let mut spec = self.clone();
        spec.hints = hints.into();
        spec.cautious = None;
        spec
    }

    /// The same spec, whose random inputs mostly have their values crowded together and few
    /// letters, and at times any other pattern.
    pub fn crowded(&self) -> Spec {
        let mut spec = self.clone();
        spec.drawing = Drawing::Crowded;
        spec.cautious = None;
        spec
    }

    /// Its distinct words are long enough for `count` of them to differ by chance.
    fn eased(&self, count: u64) -> Spec {
        let mut vars = self.vars.clone();
        for var in vars.iter_mut().filter(|it| it.is_word() && it.role.unique) {
            let letters = var.alphabet().len().max(2) as u64;
            let enough =
                Expr::Number((count.saturating_mul(WORDS_PER_DRAW).ilog(letters) + 1).into());
            var.lo = var.lo.apply(Op::Max, enough.apply(Op::Min, &var.hi));
        }
        let mut spec = self.with_vars(&vars);
        spec.drawing = Drawing::Eased;
        spec
    }

    pub(super) fn check_size(&self, limit: u64) -> Result<()> {
        if self.least_bytes > limit {
            return Err(Error::usage(format!(
                "even the smallest input would be larger than {}; lower the sizes in the spec",
                show_size(limit)
            )));
        }
        Ok(())
    }

    /// Streams one valid input. If the usual way finds none, it may be that no input is so large,
    /// or that too few are: an eased spec is then tried, at ever smaller sizes.
    pub fn generate(&self, rng: &mut Rng, mut size: Size, out: &mut dyn Write) -> Result<()> {
        let usual = self.cautious.as_deref().unwrap_or(self);
        let refusal = match usual.try_often(LARGEST_TEST, 0, rng, size, out)? {
            Err(refusal) if self.has_dead_ends => refusal,
            drawn => return drawn.map(drop),
        };
        let mut most = match size {
            Size::Smallest => 1,
            Size::UpTo(most) => most.clamp(1, self.largest_size),
            Size::Largest => self.largest_size,
        };
        let mut allowance = MOST_WASTE / 2;
        while most > 0 {
            let eased = self.eased(most);
            let waste = MOST_WASTE - allowance;
            let drawn = eased.try_often(LARGEST_TEST, waste, rng, size, out)?;
            if drawn.is_ok() {
                return Ok(());
            }
            most /= 4;
            size = Size::UpTo(most);
            allowance /= 2;
        }
        Err(refusal)
    }

    /// Draws in only one way, an input of at most `limit` bytes. `waste` is what to count as wasted
    /// already.
    pub(super) fn try_often(
        &self,
        limit: u64,
        mut waste: u64,
        rng: &mut Rng,
        size: Size,
        out: &mut dyn Write,
    ) -> Result<Drawn> {
        self.check_size(limit)?;
        // Nothing that is sent can be taken back, so a walk that may get stuck is rehearsed.
        let seed = rng.bits();
        let mut tries = 0;
        let mut rehearsing = self.has_dead_ends;
        loop {
            let writer = match rehearsing {
                true => Writer::new(None, MOST_REHEARSED, limit),
                false => Writer::new(Some(&mut *out), 0, limit),
            };
            let rng = Rng::new(seed, tries);
            let size = self.relaxed(size, tries);
            let mut walk = RandomValues::walk(self, rng, size, writer);
            let random = &mut walk.source;
            random.waste = waste;
            // Crowded values may well break a rule, so they get one try, whose work is not counted.
            let is_crowded = self.drawing == Drawing::Crowded && tries == 0;
            if is_crowded {
                random.recipe = Recipe::crowded(&self.fields(), &mut random.rng, &random.memory);
            }
            let outcome = walk.run();
            let writer = walk.source.writer;
            let wasted = walk.source.waste;
            let reason = match outcome {
                Ok(()) if rehearsing && writer.sent > 0 => {
                    rehearsing = false;
                    writer.expect(0)?;
                    continue;
                }
                Ok(()) => {
                    writer.expect(0)?;
                    let rest = writer.held;
                    out.write_all(&rest)?;
                    return Ok(Ok(wasted));
                }
                Err(WalkStop::Stuck(reason)) => reason,
                Err(WalkStop::Failed(error)) => return Err(error),
            };
            tries += 1;
            if !is_crowded {
                waste = wasted + walk.names.work + writer.length();
            }
            if tries == TRIES || waste > MOST_WASTE || !rehearsing {
                return Ok(Err(Error::usage(format!(
                    "the spec cannot be satisfied, or only rarely: in the last of {tries} tries, {reason}; \
                     loosen the spec or the ranges, or use a generator program"
                ))));
            }
        }
    }

    /// The size to aim for after this many tries have failed.
    fn relaxed(&self, size: Size, tries: u64) -> Size {
        let doublings = (tries / TRIES_AT_ONE_SIZE).min(20);
        match size {
            _ if doublings == 0 => size,
            Size::Smallest => Size::UpTo(1 << doublings),
            Size::UpTo(size) => Size::UpTo(size.max(1).saturating_mul(1 << doublings)),
            Size::Largest => Size::UpTo((self.largest_size >> (doublings - 1)).max(2)),
        }
    }
}
