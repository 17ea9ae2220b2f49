//! Moves that bring values toward zero, and letters toward the first of their alphabet.
//! A place is an index among all the values of the input. Replay moves a zero that is out of
//! range to the nearest value.

use std::collections::BTreeMap;

use super::search::{ShrinkSearch, rank};
use crate::error::Result;
use crate::spec::model::{Slot, ValueKind, Var};

/// How many of the values after it each value is paired with.
const PARTNERS: usize = 4;

/// Zeroes long runs first, so that few values are left to work on one by one.
pub fn zero_runs(search: &mut ShrinkSearch, patience: usize) -> Result<()> {
    let mut run = search.size();
    while run > 0 {
        let mut start = 0;
        let mut misses = 0;
        while start < search.size() && misses < patience && !search.is_over() {
            let places = start..(start + run).min(search.size());
            let movable = places.filter(|&it| search.is_plain(it) && !search.var(it).role.vertex);
            let high = movable.filter(|&place| search.distance(place) != 0);
            let edits = Vec::from_iter(high.map(|place| (place, 0)));
            misses += usize::from(!edits.is_empty() && !search.try_values(&edits)?);
            start += run;
        }
        run = if run == 1 { 0 } else { run.div_ceil(2) };
    }
    Ok(())
}

/// Replaces the numbers with the smallest that compare in the same way.
pub fn compress(search: &mut ShrinkSearch) -> Result<()> {
    let is_integer = |var: &Var| var.kind == ValueKind::Integer && !var.role.sized;
    let places = (0..search.size()).filter(|&place| is_integer(search.var(place)));
    let numbers = Vec::from_iter(places.map(|place| (place, search.value(place))));
    let mut ladder = Vec::from_iter(numbers.iter().map(|it| it.1).chain([0]));
    ladder.sort_unstable();
    ladder.dedup();
    let rung = |value: i128| ladder.partition_point(|&lower| lower < value) as i128;
    let edits = Vec::from_iter(numbers.iter().map(|it| (it.0, rung(it.1) - rung(0))));
    search.try_values(&edits).map(drop)
}

/// Numbers each name's values in order of first appearance, keeping equal values equal.
pub fn relabel(search: &mut ShrinkSearch) -> Result<()> {
    let mut labels: BTreeMap<Slot, BTreeMap<i128, i128>> = BTreeMap::new();
    let mut edits = Vec::new();
    for place in (0..search.size()).filter(|&place| search.is_plain(place)) {
        let (slot, value) = search.best.values[place];
        let labels = labels.entry(slot).or_default();
        let span = search.var(place).values();
        let next = span.nth_simplest(labels.len() as u128);
        edits.push((place, *labels.entry(value).or_insert(next)));
    }
    search.try_values(&edits).map(drop)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pairs {
    OfOneName,
    OfAnyNumbers,
}

/// Keeps a sum while emptying one of its terms, which can then be dropped.
pub fn pour_pairs(search: &mut ShrinkSearch, pairs: Pairs) -> Result<()> {
    each_pair(search, |search, from, to| {
        let [(slot, a), (other, b)] = [from, to].map(|place| search.best.values[place]);
        let are_numbers = search.var(from).is_number() && search.var(to).is_number();
        if slot != other && !(are_numbers && pairs == Pairs::OfAnyNumbers) {
            return Ok(());
        }
        let total = b.saturating_add(search.distance(from));
        let filled = search.var(to).values().nearest(total);
        let poured = a.saturating_sub(filled.saturating_sub(b));
        let is_poured = filled != b && search.try_values(&[(from, poured), (to, filled)])?;
        if !is_poured && rank(b) < rank(a) {
            search.try_values(&[(from, b), (to, a)])?;
        }
        Ok(())
    })
}

/// Lowers equal values together, then each value alone, then pairs. A pair keeps its difference,
/// or its sum if the signs differ.
pub fn lower_all(search: &mut ShrinkSearch) -> Result<()> {
    let mut groups: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
    for place in (0..search.size()).filter(|&place| search.is_plain(place)) {
        groups.entry(search.value(place)).or_default().push(place);
    }
    for places in groups.values().filter(|places| places.len() > 1) {
        lower(search, places)?;
    }
    (0..search.size()).try_for_each(|place| lower(search, &[place]))?;
    each_pair(search, |search, a, b| lower(search, &[a, b]))
}

fn each_pair(
    search: &mut ShrinkSearch,
    mut work: impl FnMut(&mut ShrinkSearch, usize, usize) -> Result<()>,
) -> Result<()> {
    for first in 0..search.size() {
        if first >= search.size() || search.is_over() {
            break;
        }
        if !search.is_plain(first) || search.distance(first) == 0 {
            continue;
        }
        let later = (first + 1..search.size()).take(16 * PARTNERS);
        let partners = later.filter(|&place| search.is_plain(place));
        for second in Vec::from_iter(partners.take(PARTNERS)) {
            if second < search.size() {
                work(search, first, second)?;
            }
        }
    }
    Ok(())
}

/// Moves the values at `places` toward zero by one amount, as far as the failure allows.
fn lower(search: &mut ShrinkSearch, places: &[usize]) -> Result<()> {
    let size = search.size();
    if search.is_over() || places.iter().any(|&place| place >= size) {
        return Ok(());
    }
    let distances = places.iter().map(|&place| search.distance(place));
    let farthest = distances.map(i128::unsigned_abs).min().unwrap_or(0);
    let starts = Vec::from_iter(places.iter().map(|&place| (place, search.value(place))));
    let try_moving = |search: &mut ShrinkSearch, amount: u128| -> Result<bool> {
        let moved = |&(place, value): &(usize, i128)| match value {
            ..0 => (place, value.saturating_add_unsigned(amount)),
            _ => (place, value.saturating_sub_unsigned(amount)),
        };
        let edits: Vec<_> = starts.iter().map(moved).collect();
        Ok(search.size() == size && search.try_values(&edits)?)
    };
    for amount in (farthest.saturating_sub(2).max(1)..=farthest).rev() {
        if try_moving(search, amount)? {
            return Ok(());
        }
    }
    // A value that is already at its limit costs a few runs, not a whole bisection.
    let mut reached = 0;
    for amount in [farthest / 2, 1, 2] {
        if reached == 0 && (1..farthest).contains(&amount) && try_moving(search, amount)? {
            reached = amount;
        }
    }
    if reached > 0 {
        bisect(reached, farthest, |amount| try_moving(search, amount))?;
    }
    if search.size() == size && starts.iter().all(|&(_, value)| value < 0) {
        let flip = |&place: &usize| (place, search.value(place).saturating_neg());
        search.try_values(&Vec::from_iter(places.iter().map(flip)))?;
    }
    Ok(())
}

/// Closes in on where the failure ends. Each candidate that still fails has become the best input.
pub fn bisect(
    mut failing: u128,
    mut passing: u128,
    mut fails_at: impl FnMut(u128) -> Result<bool>,
) -> Result<()> {
    while failing.abs_diff(passing) > 1 {
        let middle = failing.midpoint(passing);
        match fails_at(middle)? {
            true => failing = middle,
            false => passing = middle,
        }
    }
    Ok(())
}
