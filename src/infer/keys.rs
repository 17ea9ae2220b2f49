//! Tells kinds of query apart when all are as wide: `0 p x` and `1 l r` fit one row, but their
//! values have different bounds.

use super::cost::SLIGHT;
use super::evidence::Evidence;
use super::example::Example;
use super::roles::Roles;
use super::shape::{Part, Shape};
use super::types::Type;

/// The same shape, with each row that starts with a kind of query keyed by it.
pub fn split(shape: Shape, examples: &[Example]) -> Shape {
    let could_be_query = |at: usize| match &shape.parts[at - 1..] {
        [Part::Repeat(..), Part::Row(row), Part::End, ..] if row.singles.len() >= 3 => {
            (row.array.is_none() && shape.mention_of(row.singles.end - 1).is_none())
                .then_some((at, row))
        }
        _ => None,
    };
    let rows: Vec<_> = (1..shape.parts.len()).filter_map(could_be_query).collect();
    if rows.is_empty() {
        return shape;
    }
    let evidence = Evidence::of(&shape, examples);
    let (roles, mut split) = (Roles::new(&shape, &evidence, &[]), shape.clone());
    for (at, row) in rows {
        if row.singles.clone().all(|column| roles.is_flag(column)) {
            continue;
        }
        let (key, mut rests, mut first) = (row.singles.start, Vec::new(), split.columns);
        for token in kinds(&roles, key).unwrap_or_default() {
            let mut rest = row.clone();
            (rest.singles, rest.words) = (
                first..first + row.singles.len() - 1,
                row.words.map(|it| it >> 1),
            );
            first = rest.position() + 1;
            rests.push((token.clone(), rest));
        }
        if !rests.is_empty() {
            split = split.with(at, Part::Keyed(key, rests));
        }
    }
    split
}

fn kinds<'a>(roles: &Roles<'a>, key: usize) -> Option<&'a [Vec<u8>]> {
    let tally = &roles.evidence[key].tally;
    let recur = |it: &&[_]| it.len() >= 2 && tally.recurrence() >= 2.0;
    let kinds = tally.few.as_deref().filter(recur)?;
    let next = &roles.evidence[key + 1].tally;
    let could_be_edges =
        roles.partner[key].is_some() && next.relation(key).is_some_and(|it| !it.was_equal);
    let is_index = !roles.caps[key].is_empty() && (could_be_edges || tally.recurrence() < SLIGHT);
    let is_code = (0..=1).contains(&tally.numbers.least) && tally.numbers.most <= 3 && !is_index;
    let own = roles.types[key];
    (own == Type::Choice || own == Type::Integer && is_code).then_some(kinds)
}
