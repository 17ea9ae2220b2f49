//! Which bounds of the spec an input reaches, and a warning for those that no test does.
//!
//! A bound that rests on other names, as in `k in 1..n`, is reached wherever k equals n. Each size
//! can also reach its bound in some test while none has them all large at once.

use std::io::{self, BufRead};

use crate::error::Result;
use crate::files::{LARGEST_TEST, Spool};
use crate::problem::Problem;
use crate::rng::Rng;
use crate::spec::{Field, FieldShape, Form, Size, Slot, Span, Spec};
use crate::units::show_count;
use crate::warning::{About, warn};

/// A test with this share of the largest input's values counts as large.
pub const LARGE_ENOUGH: f64 = 0.7;

/// A bound is a field and an `end`, which is a position in this.
const ENDS: [&str; 2] = ["least", "most"];

pub struct SpecBounds<'a> {
    spec: &'a Spec,
    fields: Vec<Field>,
}

/// What one input reaches.
#[derive(Default)]
pub struct Reach {
    /// By slot, and then as in `ENDS`.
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
            let (possible, _) = bounds_of(field);
            let is_endless = is_word(field) && allowed.hi > LARGEST_TEST.into();
            let [least, most] = &mut reach.ends[slot];
            *least |= value <= allowed.lo.max(possible.lo);
            *most |= value >= allowed.hi.min(possible.hi) || is_endless;
        })
    }

    /// The bounds that an input reaches, each as its name and `least` or `most`.
    pub fn reached(&self, reach: &Reach) -> Vec<String> {
        let is_reached = |&(field, end): &(&Field, usize)| reach.ends[field.slot][end];
        self.ends().filter(is_reached).map(at_its).collect()
    }

    /// `reaches` are those of all the tests.
    pub(super) fn warn_of_unreached(&self, problem: &Problem, reaches: &[&Reach]) {
        let mut missed = Vec::new();
        let mut lacks_a_size = false;
        for (field, end) in self.ends() {
            if !reaches.iter().any(|it| it.ends[field.slot][end])
                && let Some(bound) = describe(self.spec, field, end)
                && !missed.contains(&bound)
            {
                lacks_a_size |= field.is_size && ENDS[end] == "most";
                missed.push(bound);
            }
        }
        let name = subject(problem);
        if !missed.is_empty() {
            let way_out = "add some that reach these bounds of the spec";
            let message = format!("no test of {name} has {}; {way_out}", missed.join(", or "));
            warn(About::Tests, message);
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
            let sizes = Vec::from_iter(sizes.into_iter().map(target)).join(" and ");
            let [volume, largest] = [volume, largest].map(show_count);
            let message = format!(
                "no test of {name} has {sizes} at their largest together: the largest has \
                 {volume} values and letters, and the spec allows {largest}"
            );
            warn(About::Tests, message);
        }
    }

    /// Both ends of each name. A vertex is left out: its number is only a label, and a graph held
    /// to one of them is slow to look for.
    fn ends(&self) -> impl Iterator<Item = (&Field, usize)> {
        let vertices = self.fields.iter().filter_map(|it| match it.shape {
            FieldShape::Repeat { graph } => Some(graph?.ends),
            _ => None,
        });
        let vertices: Vec<Slot> = vertices.flatten().collect();
        let fields = self.fields.iter().filter(|it| it.is_number || is_word(it));
        let fields = fields.filter(move |it| !vertices.contains(&it.slot));
        fields.flat_map(|field| [(field, 0), (field, 1)])
    }

    fn largest_volume(&self) -> Option<u64> {
        let mut input = Spool::default();
        let mut reach = Reach::default();
        let mut rng = Rng::new(0, 0);
        (self.spec.generate(&mut rng, Size::Largest, &mut input)).ok()?;
        (self.validate(&mut input.finish().ok()?.reader(), &mut reach)).ok()?;
        Some(reach.volume)
    }
}

/// `None` if it is no bound that a valid input could reach.
fn describe(spec: &Spec, field: &Field, end: usize) -> Option<String> {
    let (span, rests_on) = bounds_of(field);
    let name = target(field);
    let bound = [span.lo, span.hi][end];
    // A range takes whole numbers, so that of a decimal is not its bound in its own units.
    let narrowed = (format!("{name}={bound}").parse().ok())
        .and_then(|range| spec.narrowed(&[range]).ok())
        .filter(|_| rests_on.is_empty());
    let Some(narrowed) = narrowed else {
        return Some(at_its((field, end)));
    };
    // A `require` may rule the bound out. The items of an array could not all be held to it.
    let is_possible = field.shape == FieldShape::List
        || (narrowed.generate(&mut Rng::new(0, 0), Size::Smallest, &mut io::sink())).is_ok();
    is_possible.then(|| format!("{name} = {bound}"))
}

fn at_its((field, end): (&Field, usize)) -> String {
    format!("{} at its {}", target(field), ENDS[end])
}

/// Of its value, or of a word's length; and the names that they rest on.
fn bounds_of(field: &Field) -> (Span, &[Slot]) {
    match is_word(field) {
        true => (field.lengths, &field.counted_by),
        false => (field.values, &field.bounded_by),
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

/// How a warning names the problem, since several may be verified at once.
pub(super) fn subject(problem: &Problem) -> &str {
    match problem.name.as_str() {
        "" => "this problem",
        name => name,
    }
}
