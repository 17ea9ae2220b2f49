//! Tells apart the values of a column that fit one shape, but have different bounds: those of the
//! queries `0 p x` and `1 l r`; and a first item that is only a marker, such as the 0 or -1 that
//! stands for the root's parent.

use super::cost::SLIGHT;
use super::evidence::Evidence;
use super::example::Example;
use super::roles::{Roles, Type};
use super::shape::{Column, Part, Row, Shape};
use super::traversal::Traversal;
use crate::statement::Term;

/// Fewer items could all be above the first by chance.
const FEWEST_ITEMS: u64 = 5;

/// The same shape, but for such rows. What the statement tells of is left whole.
pub fn split(shape: &Shape, examples: &[Example]) -> Shape {
    let evidence = Evidence::of(shape, examples);
    let roles = Roles::new(shape, &evidence, &[]);
    let mut split = shape.clone();
    let is_block = |at: usize| at > 0 && shape.end_of(at - 1) == Some(at + 1);
    for (at, part) in shape.parts.iter().enumerate() {
        let other = match part {
            Part::Row(row) if row.array.is_some() => marked(&roles, row, split.columns),
            Part::Row(row) if is_block(at) => keyed(&roles, row, split.columns),
            _ => None,
        };
        // An empty array has no first item.
        let fits =
            |it: &Shape| (examples.iter()).all(|of| Traversal::new(it, of, &mut ()).fits(it));
        let other = other.map(|it| split.clone().with(at, it));
        split = other.filter(fits).unwrap_or(split);
    }
    split
}

/// With new columns from `first` on.
fn marked(roles: &Roles, row: &Row, first: Column) -> Option<Part> {
    let name = *row.array.as_ref()?.name()?;
    let shown = &roles[row.items()];
    // The rows of a matrix are left whole.
    let is_marked = row.singles.is_empty()
        && roles.shape.mention_of(row.items()).is_none()
        && roles.evidence.declared.contains(&name)
        && roles[name].repeat == shown.repeat
        && shown.tally.integers >= FEWEST_ITEMS.max(shown.tally.seen)
        && shown.tally.groups.starts_with_marker();
    is_marked.then(|| Part::Row(Row::new(first, 1, Some(0), Some(Term::Name(name).plus(-1)))))
}

fn keyed(roles: &Roles, row: &Row, first: Column) -> Option<Part> {
    let key = row.singles.start;
    let width = row.singles.len();
    let are_flags = row.singles.clone().all(|it| roles.is_flag(it));
    if width < 3 || are_flags || roles.shape.mention_of(row.singles.end - 1).is_some() {
        return None;
    }
    let tally = &roles[key].tally;
    let beside = roles[key + 1].tally.relation(key);
    let recur = |it: &&[_]| it.len() >= 2 && tally.recurrence() >= 2.0;
    let kinds = tally.few.as_deref().filter(recur)?;
    let could_be_edges = roles.partner[key].is_some() && beside.is_some_and(|it| !it.was_equal);
    let is_index = !roles.caps[key].is_empty() && (could_be_edges || tally.recurrence() < SLIGHT);
    let is_code = (0..=1).contains(&tally.numbers.least) && tally.numbers.most <= 3 && !is_index;
    let rest = |first| Row::new(first, width as u32 - 1, row.words.map(|it| it >> 1), None);
    let rests = (first..).step_by(width + 1).map(rest);
    let is_key = roles.types[key] == Type::Choice || roles.is_integer(key) && is_code;
    is_key.then(|| Part::Keyed(key, kinds.iter().cloned().zip(rests).collect()))
}
