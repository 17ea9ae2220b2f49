//! Chooses few tests that between them fail every row that can be failed.
//!
//! Filling the whole table would cost too much. The row that is hardest to fail forces the choice,
//! so only its offers are tried on the others.

use std::cmp::Reverse;

use super::table::{Row, Table};
use crate::error::Result;

/// Adds to `tests` while they are fewer than `room`, and only inputs that `confirm` allows.
pub fn cover<'a>(
    table: &Table<'a>,
    mut rows: Vec<&mut Row<'a>>,
    tests: &mut Vec<usize>,
    room: usize,
    mut confirm: impl FnMut(usize) -> Result<bool>,
) -> Result<()> {
    // How many inputs it took to find each offer. Imagined rows keep their order.
    rows.sort_by_key(|it| Reverse(it.cells.len().checked_div(it.offers.len())));
    let (rows, earlier) = (&mut rows[..], tests.len());
    while tests.len() < room
        && let standing @ [_, ..] = &mut standing(rows, tests)[..]
    {
        let offers = standing[0].offers.clone();
        table.fill(standing, &offers, usize::MAX)?;
        let gain = |&&input: &&usize| standing.iter().filter(|it| it.fails(input)).count();
        let best = *offers.iter().rev().max_by_key(gain).unwrap_or(&offers[0]);
        if confirm(best)? {
            tests.push(best);
        } else {
            // The row is given up, since each try may be slow.
            standing[0].offers.clear();
            (rows.iter_mut()).for_each(|row| row.offers.retain(|&it| it != best));
        }
    }
    for at in (earlier..tests.len()).rev() {
        let test = tests.remove(at);
        let mut orphans = standing(rows, tests);
        orphans.retain(|it| it.fails(test));
        table.fill(&mut orphans, tests, 1)?;
        if orphans.iter().any(|it| it.first_failure(tests).is_none()) {
            tests.insert(at, test);
        }
    }
    Ok(())
}

fn standing<'r, 'a>(rows: &'r mut [&mut Row<'a>], tests: &[usize]) -> Vec<&'r mut Row<'a>> {
    let stands = |row: &&mut Row| !row.offers.is_empty() && row.first_failure(tests).is_none();
    rows.iter_mut().map(|it| &mut **it).filter(stands).collect()
}
