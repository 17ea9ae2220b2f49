//! Where a program begins to fail, on inputs that the statement may well forbid.

use std::time::Instant;

use super::lead::Lead;
use super::rings::Rings;
use crate::error::Result;
use crate::infer::{Assumption, Ring};
use crate::spec::{Range, Span};
use crate::stress::{Counterexample, Player, Setup, witness};
use crate::units::show_count;

/// Time and memory are not measured finely, so their thresholds are found to one part in this many.
const ROUGH_PARTS: i128 = 5;
/// Later searches stay this many times below a threshold, where its fault hides no other.
const RETREAT: i128 = 16;

/// What a search under a guess has to say, besides its other findings.
#[derive(Default)]
pub struct Guesswork {
    /// What must be true for the counterexample to be a valid input.
    pub assumes: Vec<String>,
    pub breaking_points: Vec<BreakingPoint>,
    /// Conditions under which the reference crashed.
    pub ruled_out: Vec<String>,
    /// Inputs that were run beyond what is probably allowed.
    pub runs_beyond: u64,
}

/// A failure that accuses nobody, since the statement may well forbid its input.
pub struct BreakingPoint {
    /// As in "once n reaches about 45,000".
    pub condition: String,
    pub found: Counterexample,
    /// With these, the search would take such inputs to be allowed.
    pub ranges: Vec<Range>,
}

impl Guesswork {
    /// A point replaces one that the same names cause, since it was found below that.
    pub(super) fn add(&mut self, point: BreakingPoint) {
        let cause = |it: &BreakingPoint| {
            let targets = Vec::from_iter(it.ranges.iter().map(Range::target));
            (it.found.outcome.verdict, targets)
        };
        (self.breaking_points).retain(|it| it.ranges.is_empty() || cause(it) != cause(&point));
        self.breaking_points.push(point);
    }
}

#[derive(Clone, Copy)]
enum Growth {
    Values,
    Sizes,
}

/// Lowers the lead to where it begins to fail, and keeps later searches clear of that. `None` if it
/// turns out to need only what is probably allowed.
pub fn locate(lead: &mut Lead, setup: &Setup, rings: &mut Rings) -> Result<Option<BreakingPoint>> {
    let player = &mut Player::new(setup)?;
    let values = bisect(Growth::Values, lead, player, rings)?;
    let sizes = bisect(Growth::Sizes, lead, player, rings)?;
    lead.shed_assumptions(player, rings)?;
    witness::explain(setup, &mut lead.found)?;

    let mut unlikely = lead.needs.clone();
    // If small values fail too, the cause is the rule that was dropped to let them grow.
    let is_lifted = |it: &Assumption| it.drops.is_some() && !it.is_size && values.hi <= RETREAT;
    unlikely.retain(|&at| match rings.assumption(at).ring {
        Ring::Near => false,
        Ring::Far => true,
        Ring::Contest => is_lifted(rings.assumption(at)),
    });
    lead.needs.retain(|it| !unlikely.contains(it));
    let mut conditions = rings.conditions(&unlikely);
    let mut ranges = Vec::new();
    rings.avoided.extend(unlikely);
    for (growth, threshold) in [(Growth::Values, values), (Growth::Sizes, sizes)] {
        let grown = grown(growth, lead, rings)?;
        conditions.extend((!grown.is_empty()).then(|| describe(&grown, threshold)));
        let cap = (threshold.hi / RETREAT).max(threshold.lo.min(RETREAT));
        rings.ranges.extend(capped(&grown, cap));
        ranges.extend(grown);
    }
    let word = if ranges.is_empty() { "if" } else { "once" };
    Ok((!conditions.is_empty()).then(|| BreakingPoint {
        condition: format!("{word} {}", conditions.join(" and ")),
        found: lead.found.clone(),
        ranges,
    }))
}

/// From a magnitude that passes to one that fails. Names are lowered together, or in `a * b` one
/// would take all the blame.
fn bisect(growth: Growth, lead: &mut Lead, player: &mut Player, rings: &Rings) -> Result<Span> {
    let spec = rings.guess.assuming(&lead.needs)?;
    let grown = grown(growth, lead, rings)?;
    let magnitudes = grown.iter().map(|it| it.span.hi.max(-it.span.lo));
    let mut passes = 0;
    let mut fails = magnitudes.max().unwrap_or(0);
    let parts = match lead.found.is_about_limits() {
        true => ROUGH_PARTS,
        false => i128::MAX,
    };
    let began = Instant::now();
    let budget = player.runners.setup.plan.budget.time();
    while fails - passes > 1.max(fails / parts) && budget.is_none_or(|it| began.elapsed() < it / 2)
    {
        let middle = match fails / 4 > passes {
            true => (passes + 1).saturating_mul(fails).isqrt(),
            false => passes.midpoint(fails),
        };
        match lead.move_into(&spec, &spec.narrowed(&capped(&grown, middle))?, player)? {
            true => fails = middle,
            false => passes = middle,
        }
    }
    Ok(Span::new(passes, fails))
}

/// The sizes, or the values, that the lead takes far beyond the samples.
fn grown(growth: Growth, lead: &Lead, rings: &Rings) -> Result<Vec<Range>> {
    let spec = rings.guess.assuming(&lead.needs)?;
    let needed = lead.needs.iter().map(|&at| rings.assumption(at));
    let of_sizes = matches!(growth, Growth::Sizes);
    let grown = needed.filter(|it| it.ring == Ring::Contest && it.is_size == of_sizes);
    let mut ranges = Vec::from_iter(grown.filter_map(|it| spec.whole_range(&it.target)));
    ranges.sort_by_key(Range::target);
    ranges.dedup_by_key(|it| it.target());
    Ok(ranges)
}

fn capped(ranges: &[Range], magnitude: i128) -> Vec<Range> {
    let window = Span::new(-magnitude, magnitude);
    ranges.iter().map(|it| it.clamped(window)).collect()
}

fn describe(grown: &[Range], threshold: Span) -> String {
    let names = Vec::from_iter(grown.iter().map(Range::target)).join(" and ");
    let verb = if grown.len() > 1 { "reach" } else { "reaches" };
    let reached = u64::try_from(threshold.hi).unwrap_or(u64::MAX);
    let unit = 10u64.pow(reached.max(10).ilog10() - 1);
    match threshold.width() {
        ..=1 => format!("{names} {verb} {}", show_count(reached)),
        _ => format!("{names} {verb} about {}", show_count(reached / unit * unit)),
    }
}
