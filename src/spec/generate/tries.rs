//! Tries to draw an input until one comes out valid, at other sizes if it must.

use std::io::{self, Write};

use super::random::{MOST_WASTE, RandomValues, Size};
use crate::error::{Error, Result};
use crate::files::LARGEST_TEST;
use crate::rng::Rng;
use crate::spec::analysis::analyse;
use crate::spec::expr::{Expr, Op};
use crate::spec::model::{Drawing, Spec};
use crate::spec::walk::WalkStop;
use crate::spec::writer::Writer;
use crate::units::show_size;

const TRIES: u64 = 1000;
/// After this many tries, no input of the size asked for may exist, so others are tried.
const TRIES_AT_ONE_SIZE: u64 = 20;
/// A longer input is not kept from its rehearsal, but drawn again.
const MOST_REHEARSED: usize = 16 << 20;

/// Distinct words are easy to draw when there are this many to each that is needed.
const ROOMY: u64 = 4;

/// The work that went into tries that came to nothing, or why all of them did.
type Drawn = Result<u64, Error>;

/// The text of a walk that may yet get stuck. `None` once it is too long.
struct Rehearsal(Option<Vec<u8>>);

impl Write for Rehearsal {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Some(kept) if kept.len() + text.len() <= MOST_REHEARSED => kept.extend_from_slice(text),
            _ => self.0 = None,
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Spec {
    pub(in crate::spec) fn check_size(&self, limit: u64) -> Result<()> {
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
    pub fn generate(&self, rng: &mut Rng, size: Size, out: &mut dyn Write) -> Result<()> {
        let refusal = match self.try_often(LARGEST_TEST, 0, rng, size, out)? {
            Err(refusal) if self.has_dead_ends => refusal,
            drawn => return drawn.map(drop),
        };
        let mut most = match size {
            Size::Smallest => 1,
            Size::UpTo(most) => most.clamp(1, self.largest_size),
            Size::Largest => self.largest_size,
        };
        let (mut size, mut allowance) = (size, MOST_WASTE / 2);
        while most > 0 {
            let eased = self.eased(most);
            if eased
                .try_often(LARGEST_TEST, MOST_WASTE - allowance, rng, size, out)?
                .is_ok()
            {
                return Ok(());
            }
            (most, allowance) = (most / 4, allowance / 2);
            size = Size::UpTo(most);
        }
        Err(refusal)
    }

    /// Its distinct words are long enough for `count` of them to differ by chance.
    fn eased(&self, count: u64) -> Spec {
        let mut vars = self.vars.clone();
        for var in vars
            .iter_mut()
            .filter(|var| var.is_word() && var.role.unique)
        {
            let letters = var.alphabet().len().max(2) as u64;
            let enough = Expr::Number((count.saturating_mul(ROOMY).ilog(letters) + 1).into());
            var.lo = var
                .lo
                .clone()
                .apply(Op::Max, enough.apply(Op::Min, var.hi.clone()));
        }
        Spec {
            drawing: Drawing::Eased,
            ..analyse(self.steps.clone(), vars)
        }
    }

    /// Only the usual way. Returns the work that went into tries that came to nothing.
    pub(in crate::spec) fn generate_within(
        &self,
        limit: u64,
        rng: &mut Rng,
        size: Size,
        out: &mut dyn Write,
    ) -> Result<u64> {
        self.try_often(limit, 0, rng, size, out)?
    }

    /// `waste` is what to count as wasted already.
    fn try_often(
        &self,
        limit: u64,
        mut waste: u64,
        rng: &mut Rng,
        size: Size,
        out: &mut dyn Write,
    ) -> Result<Drawn> {
        self.check_size(limit)?;
        let seed = rng.bits();
        let mut tries = 0;
        // Nothing that is sent can be taken back, so a walk that may get stuck is rehearsed.
        let mut rehearsing = self.has_dead_ends;
        loop {
            let mut rehearsal = Rehearsal(Some(Vec::new()));
            let target = if rehearsing {
                &mut rehearsal
            } else {
                &mut *out
            };
            let writer = Writer::streaming(target, limit);
            // Crowded values may well break a rule, so they get one try, whose work is not counted.
            let is_crowded = self.drawing == Drawing::Crowded && tries == 0;
            let (rng, size) = (Rng::new(seed, tries), self.relaxed(size, tries));
            let mut walk = RandomValues::walk(self, rng, size, is_crowded, writer);
            walk.source.waste = waste;
            let outcome = walk.run();
            let (writer, waste_so_far) = (walk.source.writer, walk.source.waste);
            let reason = match outcome {
                Ok(()) => {
                    writer.finish()?;
                    // With no rehearsal, all has been sent and nothing was kept.
                    let Rehearsal(Some(kept)) = rehearsal else {
                        rehearsing = false;
                        continue;
                    };
                    out.write_all(&kept)?;
                    return Ok(Ok(waste_so_far));
                }
                Err(WalkStop::Stuck(reason)) => reason,
                Err(WalkStop::Failed(error)) => return Err(error),
            };
            tries += 1;
            if !is_crowded {
                waste = waste_so_far + walk.names.work + writer.length();
            }
            if tries == TRIES || waste > MOST_WASTE || !rehearsing {
                return Ok(Err(Error::usage(format!(
                    "the spec cannot be satisfied, or only rarely: in the last of {tries} tries, {reason}; \
                     loosen the spec or the ranges, or use a generator program"
                ))));
            }
        }
    }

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
