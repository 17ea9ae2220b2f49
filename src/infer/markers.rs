//! Sets apart the first item of an array when it is a marker and not a value like the others: the
//! 0 or -1 that stands for the root's parent, or a position that is always the origin.

use super::evidence::Evidence;
use super::example::Example;
use super::shape::{Part, Row, Shape};
use super::traversal::Traversal;
use crate::statement::Term;

/// Fewer items could all be above the first by chance.
const FEWEST_ITEMS: u64 = 5;

/// The same shape, with each such item as a single value before its array.
pub fn split(shape: Shape, examples: &[Example]) -> Shape {
    let lone_array = |(at, part): (usize, &Part)| match part {
        Part::Row(row) if row.singles.is_empty() => {
            let name = *row.array.as_ref()?.name()?;
            shape
                .mention_of(row.items())
                .is_none()
                .then_some((at, row.items(), name))
        }
        _ => None,
    };
    let arrays = Vec::from_iter(shape.parts.iter().enumerate().filter_map(lone_array));
    if arrays.is_empty() {
        return shape;
    }
    let evidence = Evidence::of(&shape, examples);
    let mut split = shape.clone();
    for (at, items, name) in arrays {
        let facts = &evidence[items];
        // The rows of a matrix are left whole.
        let is_marked = evidence.declared.contains(&name)
            && evidence[name].repeat == facts.repeat
            && facts.tally.integers >= FEWEST_ITEMS
            && facts.tally.integers == facts.tally.seen
            && facts.tally.groups.starts_with_marker();
        if is_marked {
            let row = Row::new(split.columns, 1, Some(0), Some(Term::Name(name).plus(-1)));
            split = split.with(at, Part::Row(row));
        }
    }
    // An empty array has no first item.
    let fits = |example| Traversal::new(&split, example, &mut ()).fits(&split);
    let does_fit = examples.iter().all(fits);
    if does_fit { split } else { shape }
}
