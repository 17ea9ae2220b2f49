//! Moves that bring values toward zero, and letters toward the first of their alphabet.
//! A place is an index among all the values of the input. Replay moves a zero that is out of
//! range to the nearest value.

use std::collections::BTreeMap;

use super::search::{ShrinkSearch, rank};
use crate::error::Result;
use crate::spec::expr::Slot;
use crate::spec::model::{ValueKind, Var};
use crate::spec::record::set_values;
use crate::spec::span::Span;

/// How many of the values after it each value is paired with.
const PARTNERS: usize = 4;

/// Zeroes long runs first, so that few values are left to work on one by one.
pub fn zero_runs(search: &mut ShrinkSearch, patience: usize) -> Result<()> {
    let mut run = search.size();
    while run > 0 {
        let (mut start, mut misses) = (0, 0);
        while start < search.size() && misses < patience && !search.is_over() {
            let places = start..(start + run).min(search.size());
            let edits: Vec<_> = places
                .filter(|&place| is_plain(search, place) && distance(search, place) != 0)
                .filter(|&place| !search.var(place).role.vertex)
                .map(|place| (place, 0))
                .collect();
            misses += usize::from(!edits.is_empty() && !try_values(search, &edits)?);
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
    try_values(search, &edits).map(drop)
}

/// Numbers each name's values in order of first appearance, keeping equal values equal.
pub fn relabel(search: &mut ShrinkSearch) -> Result<()> {
    let mut labels: BTreeMap<Slot, BTreeMap<i128, i128>> = BTreeMap::new();
    let mut edits = Vec::new();
    for place in (0..search.size()).filter(|&place| is_plain(search, place)) {
        let (slot, value) = search.best.values[place];
        let (labels, span) = (labels.entry(slot).or_default(), span_of(search.var(place)));
        let next = span.nth_simplest(labels.len() as u128);
        edits.push((place, *labels.entry(value).or_insert(next)));
    }
    try_values(search, &edits).map(drop)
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
        let filled = span_of(search.var(to)).nearest(b.saturating_add(distance(search, from)));
        let poured = a.saturating_sub(filled.saturating_sub(b));
        if filled != b && try_values(search, &[(from, poured), (to, filled)])? {
            return Ok(());
        }
        if rank(b) < rank(a) {
            try_values(search, &[(from, b), (to, a)])?;
        }
        Ok(())
    })
}

/// Keeps equal values equal.
pub fn lower_equals(search: &mut ShrinkSearch) -> Result<()> {
    let mut groups: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
    for place in (0..search.size()).filter(|&place| is_plain(search, place)) {
        groups.entry(search.value(place)).or_default().push(place);
    }
    groups
        .values()
        .filter(|places| places.len() > 1)
        .try_for_each(|places| lower(search, places))
}

pub fn lower_each(search: &mut ShrinkSearch) -> Result<()> {
    (0..search.size()).try_for_each(|place| lower(search, &[place]))
}

/// Keeps the difference of two values, or their sum if their signs differ.
pub fn lower_pairs(search: &mut ShrinkSearch) -> Result<()> {
    each_pair(search, |search, first, second| {
        lower(search, &[first, second])
    })
}

fn each_pair(
    search: &mut ShrinkSearch,
    mut work: impl FnMut(&mut ShrinkSearch, usize, usize) -> Result<()>,
) -> Result<()> {
    for first in 0..search.size() {
        if first >= search.size() || search.is_over() {
            break;
        }
        if !is_plain(search, first) || distance(search, first) == 0 {
            continue;
        }
        let later = (first + 1..search.size()).take(16 * PARTNERS);
        let partners: Vec<usize> = later
            .filter(|&place| is_plain(search, place))
            .take(PARTNERS)
            .collect();
        for second in partners {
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
    let farthest = places
        .iter()
        .map(|&place| distance(search, place).unsigned_abs())
        .min()
        .unwrap_or(0);
    let starts: Vec<(usize, i128)> = places
        .iter()
        .map(|&place| (place, search.value(place)))
        .collect();
    let try_moving = |search: &mut ShrinkSearch, amount: u128| {
        let moved = |&(place, value): &(usize, i128)| match value {
            ..0 => (place, value.saturating_add_unsigned(amount)),
            _ => (place, value.saturating_sub_unsigned(amount)),
        };
        let edits: Vec<_> = starts.iter().map(moved).collect();
        Ok(search.size() == size && try_values(search, &edits)?) as Result<bool>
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
        let edits: Vec<_> = places.iter().map(flip).collect();
        try_values(search, &edits)?;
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

/// `edits` are places and new values, in the order of the input.
pub fn try_values(search: &mut ShrinkSearch, edits: &[(usize, i128)]) -> Result<bool> {
    search.try_edit(|record| set_values(record, edits))
}

/// Whether changing this value leaves the sizes alone.
pub fn is_plain(search: &ShrinkSearch, place: usize) -> bool {
    let var = search.var(place);
    var.is_word() || var.list.is_some() || !var.role.sized
}

fn span_of(var: &Var) -> Span {
    if var.is_word() {
        var.letters()
    } else {
        var.span
    }
}

/// How far the value is from the simplest that its name allows.
pub fn distance(search: &ShrinkSearch, place: usize) -> i128 {
    let simplest = span_of(search.var(place)).nearest(0);
    search.value(place).saturating_sub(simplest)
}
