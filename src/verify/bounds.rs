//! Which bounds of the spec an input reaches, and a warning for those that no test does.
//!
//! A bound that rests on other names, as in `k in 1..n`, is reached wherever k equals n. Each size
//! can also reach its bound in some test while none has them all large at once.

use std::io::{self, BufRead};

use crate::error::Result;
use crate::files::{LARGEST_TEST, Spool};
use crate::judge::Judge;
use crate::problem::Problem;
use crate::rng::Rng;
use crate::spec::{Field, FieldShape, Form, Size, Slot, Span, Spec};
use crate::units::show_count;
use crate::warning::{About, warn};

/// A test with this share of the largest input's values counts as large.
pub const LARGE_ENOUGH: f64 = 0.7;

#[derive(Clone, Copy, PartialEq)]
enum End {
    Least,
    Most,
}

pub struct SpecBounds<'a> {
    spec: &'a Spec,
    fields: Vec<Field>,
}

/// What one input reaches.
#[derive(Default)]
pub struct Reach {
    /// By slot, and then by `End`.
    ends: Vec<[bool; 2]>,
    /// How many values and letters it has.
    pub volume: u64,
}

impl<'a> SpecBounds<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let fields = spec.fields();
        Self { spec, fields }
    }

    /// As `Spec::validate`, and fills in `reach`.
    pub fn validate(&self, input: &mut dyn BufRead, reach: &mut Reach) -> Result<Form> {
        // Indexed, since it is looked up for every value.
        let slots = 0..=self.fields.iter().map(|it| it.slot).max().unwrap_or(0);
        let by_slot =
            Vec::from_iter(slots.map(|slot| self.fields.iter().find(|it| it.slot == slot)));
        reach.ends = vec![[false; 2]; by_slot.len()];
        self.spec.observe(input, &mut |slot, value, allowed| {
            let Some(&Some(field)) = by_slot.get(slot) else {
                return;
            };
            reach.volume += if is_word(field) { value as u64 } else { 1 };
            // A `require` may draw the bounds in, and a word may have no longest length.
            let possible = bounds_of(field);
            let is_endless = is_word(field) && allowed.hi > LARGEST_TEST.into();
            let [least, most] = &mut reach.ends[slot];
            *least |= value <= allowed.lo.max(possible.lo);
            *most |= value >= allowed.hi.min(possible.hi) || is_endless;
        })
    }

    /// The bounds that an input reaches, each as its name and `least` or `most`.
    pub fn reached(&self, reach: &Reach) -> Vec<String> {
        let reached = self
            .ends()
            .filter(|&(field, end)| reach.ends[field.slot][end as usize]);
        let has_bounds = |(field, _): &(&Field, End)| field.is_number || is_word(field);
        (reached
            .filter(has_bounds)
            .map(|(field, end)| at_its(field, end)))
        .collect()
    }

    /// `reaches` are those of all the tests.
    pub(super) fn warn_of_unreached(&self, judge: &Judge, reaches: &[&Reach]) {
        let (mut missed, mut lacks_a_size) = (Vec::new(), false);
        for (field, end) in self.ends() {
            if !reaches.iter().any(|it| it.ends[field.slot][end as usize])
                && let Some(bound) = describe(self.spec, field, end)
                && !missed.contains(&bound)
            {
                lacks_a_size |= field.is_size && end == End::Most;
                missed.push(bound);
            }
        }
        let name = subject(judge.problem);
        if !missed.is_empty() {
            warn(
                About::Tests,
                format!(
                    "no test of {name} has {}; add some that reach these bounds of the spec",
                    missed.join(", or ")
                ),
            );
        }
        let is_free_size = |it: &&Field| it.is_size && it.counted_by.is_empty();
        let sizes = Vec::from_iter(self.fields.iter().filter(is_free_size));
        let volume = reaches.iter().map(|it| it.volume).max().unwrap_or(0);
        // One size that is written once is large whenever it reaches its bound.
        if !lacks_a_size
            && (sizes.len() > 1 || sizes.iter().any(|it| it.within.is_some()))
            && let Some(largest) = self.largest_volume()
            && (volume as f64) < largest as f64 * LARGE_ENOUGH
        {
            warn(
                About::Tests,
                format!(
                    "no test of {name} has {} at their largest together: the largest has {} values and letters, and the spec allows {}",
                    Vec::from_iter(sizes.into_iter().map(target)).join(" and "),
                    show_count(volume),
                    show_count(largest)
                ),
            );
        }
    }

    /// Both ends of each name. A vertex is left out: its number is only a label, and a graph held
    /// to one of them is slow to look for.
    fn ends(&self) -> impl Iterator<Item = (&Field, End)> {
        let vertices = self.fields.iter().filter_map(|it| match it.shape {
            FieldShape::Repeat { graph } => Some(graph?.ends),
            _ => None,
        });
        let vertices: Vec<Slot> = vertices.flatten().collect();
        let fields = (self.fields.iter()).filter(move |it| !vertices.contains(&it.slot));
        fields.flat_map(|field| [(field, End::Least), (field, End::Most)])
    }

    fn largest_volume(&self) -> Option<u64> {
        let (mut input, mut reach) = (Spool::default(), Reach::default());
        (self
            .spec
            .generate(&mut Rng::new(0, 0), Size::Largest, &mut input))
        .ok()?;
        (self.validate(&mut input.finish().ok()?.reader(), &mut reach)).ok()?;
        Some(reach.volume)
    }
}

/// `None` if it is no bound that a valid input could reach.
fn describe(spec: &Spec, field: &Field, end: End) -> Option<String> {
    if !field.is_number && !is_word(field) {
        return None;
    }
    let rests_on = if is_word(field) {
        &field.counted_by
    } else {
        &field.bounded_by
    };
    let span = bounds_of(field);
    let bound = match end {
        End::Least => span.lo,
        End::Most => span.hi,
    };
    let name = target(field);
    // A range takes whole numbers, so that of a decimal is not its bound in its own units.
    let narrowed = (format!("{name}={bound}").parse().ok())
        .and_then(|range| spec.narrowed(&[range]).ok())
        .filter(|_| rests_on.is_empty());
    let Some(narrowed) = narrowed else {
        return Some(at_its(field, end));
    };
    // A `require` may rule the bound out. The items of an array could not all be held to it.
    let is_possible = matches!(field.shape, FieldShape::List { .. })
        || (narrowed.generate(&mut Rng::new(0, 0), Size::Smallest, &mut io::sink())).is_ok();
    is_possible.then(|| format!("{name} = {bound}"))
}

fn at_its(field: &Field, end: End) -> String {
    match end {
        End::Least => format!("{} at its least", target(field)),
        End::Most => format!("{} at its most", target(field)),
    }
}

/// Of its value, or of a word's length.
fn bounds_of(field: &Field) -> Span {
    if is_word(field) {
        field.lengths
    } else {
        field.values
    }
}

fn is_word(field: &Field) -> bool {
    matches!(field.shape, FieldShape::Word { .. })
}

/// As a range names it.
fn target(field: &Field) -> String {
    match is_word(field) {
        true => format!("len({})", field.name),
        false => field.name.clone(),
    }
}

/// For a warning, which may be one of several problems'.
pub(super) fn subject(problem: &Problem) -> &str {
    match problem.name.as_str() {
        "" => "this problem",
        name => name,
    }
}
