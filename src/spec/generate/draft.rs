//! Bends freely drawn values until their measures have values that the spec allows. The change
//! is spread over them, and what one measure has settled is pinned against the next.

use super::random::Drawer;
use crate::rng::Rng;
use crate::spec::arithmetic::sum_of;
use crate::spec::model::{Domain, Measure, Span};
use crate::spec::pattern::uniform;
use crate::spec::walk::RunningMeasure;

/// How far from a wish the value of a measure is sought, when a condition such as parity rules it out.
const MOST_NUDGE: i128 = 32;

/// Values, each with the span within which it may still move.
pub struct ArrayDraft {
    pub values: Vec<i128>,
    pub spans: Vec<Span>,
    pub domain: Domain,
}

/// The value to give a measure that came out as `drawn`.
fn target(walk: &mut Drawer, running: &RunningMeasure, drawn: i128) -> i128 {
    let rng = &mut walk.source.rng;
    let allowed = running.allowed;
    let names = &mut walk.names;
    let wish = match allowed.contains(drawn) || rng.one_in(2) {
        true => allowed.nearest(drawn),
        false => uniform(rng, allowed),
    };
    let needs = &names.spec.vars[running.slot].role.needs;
    let near = (0..=MOST_NUDGE).flat_map(|by| [wish.saturating_sub(by), wish.saturating_add(by)]);
    let is_met = |&it: &i128| names.unmet(needs, running.slot, Span::point(it)).is_none();
    let fitting = near.filter(|&it| allowed.contains(it)).find(is_met);
    let target = fitting.unwrap_or(wish);
    names.values[running.slot] = Span::point(target);
    target
}

impl ArrayDraft {
    pub fn new(values: Vec<i128>, span: Span) -> Self {
        Self {
            spans: vec![span; values.len()],
            values,
            domain: span.into(),
        }
    }

    /// Sums come last, since they can be met by whichever values the other measures leave free.
    pub fn fit(&mut self, walk: &mut Drawer, measures: &[RunningMeasure]) {
        if self.values.is_empty() {
            return;
        }
        let sum = measures.iter().find(|it| *it.measure == Measure::Sum);
        let others = measures.iter().filter(|it| *it.measure != Measure::Sum);
        for running in others.chain(sum) {
            let anywhere = walk.source.rng.index(self.values.len());
            let values = self.values.iter().copied();
            match running.measure {
                Measure::Sum => self.fit_sum(walk, running, 0),
                Measure::Count(counted) => {
                    let drawn = values.filter(|value| counted.contains(value)).count() as i128;
                    let change = target(walk, running, drawn) - drawn;
                    self.recount(&mut walk.source.rng, counted, change);
                }
                Measure::Min => {
                    let least = target(walk, running, values.min().unwrap_or(0));
                    self.bound(Span::new(least, i128::MAX), least, anywhere);
                }
                Measure::Max => {
                    let most = target(walk, running, values.max().unwrap_or(0));
                    self.bound(Span::new(i128::MIN, most), most, anywhere);
                }
                Measure::Item(_) => {
                    let index = running.index.map_or(usize::MAX, |index| index as usize);
                    if let Some(&drawn) = self.values.get(index) {
                        self.pin(index, target(walk, running, drawn));
                    }
                }
            }
        }
    }

    /// The values will yet be `raised` by this much in all.
    pub fn fit_sum(&mut self, walk: &mut Drawer, running: &RunningMeasure, raised: i128) {
        let sum = sum_of(&self.values).saturating_add(raised);
        let change = target(walk, running, sum).saturating_sub(sum);
        self.shift(&mut walk.source.rng, change);
    }

    fn pin(&mut self, index: usize, value: i128) {
        self.values[index] = value;
        self.spans[index] = Span::point(value);
    }

    /// Keeps every value within `span`, and one at `extreme`: at `spare` if none is there yet.
    fn bound(&mut self, span: Span, extreme: i128, spare: usize) {
        for (value, own) in self.values.iter_mut().zip(&mut self.spans) {
            *own = Span::new(span.nearest(own.lo), span.nearest(own.hi));
            *value = span.nearest(*value);
        }
        let reached = self.values.iter().position(|&value| value == extreme);
        let mut free = (spare..self.values.len()).chain(0..spare);
        if let Some(index) = reached.or_else(|| free.find(|&at| self.spans[at].contains(extreme))) {
            self.pin(index, extreme);
        }
    }

    /// Changes the sum by `change`. Each value moves in proportion to the room that it has.
    pub fn shift(&mut self, rng: &mut Rng, change: i128) {
        let end = |span: Span| if change < 0 { span.lo } else { span.hi };
        let room = |draft: &Self, at: usize| draft.values[at].abs_diff(end(draft.spans[at]));
        let order = shuffled(rng, self.values.len());
        let mut left = change.unsigned_abs();
        let rooms = order.iter().map(|&at| room(self, at));
        let mut all_room = rooms.fold(0, u128::saturating_add);
        // A second pass takes up what rounding and gaps have left over.
        for &at in order.iter().chain(&order) {
            let value = self.values[at];
            let own_room = room(self, at);
            let fair = (left as f64 * own_room as f64 / all_room.max(1) as f64).round() as u128;
            let amount = fair.min(own_room).min(left);
            let moved = self.domain.nearest(match change {
                ..0 => value.saturating_sub_unsigned(amount),
                _ => value.saturating_add_unsigned(amount),
            });
            if let Some(rest) = left.checked_sub(moved.abs_diff(value)) {
                self.values[at] = moved;
                left = rest;
            }
            all_room = all_room.saturating_sub(own_room);
        }
    }

    /// Changes how many values are `counted` by `change`, and pins those that are.
    fn recount(&mut self, rng: &mut Rng, counted: &[i128], mut change: i128) {
        let others = self.domain.without(counted);
        for at in shuffled(rng, self.values.len()) {
            let span = self.spans[at];
            let is_counted = counted.contains(&self.values[at]);
            if change < 0 && is_counted && !others.within(span).is_empty() {
                let others = others.within(span);
                self.values[at] = others.at_rank(uniform(rng, others.ranks()));
                change += 1;
            } else if change > 0 && !is_counted && !span.is_point() {
                self.pin(at, rng.pick(counted));
                change -= 1;
            } else if is_counted {
                self.pin(at, self.values[at]);
            }
        }
    }
}

fn shuffled(rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut order);
    order
}
