//! For each state of an automaton, the numbers of further letters after which it can accept.
//! They are exact for the 64 shortest. Longer ones are told by their range and common step, which
//! can only let too much through, and for patterns that people write does not.

use std::collections::BTreeSet;

use crate::spec::arithmetic::gcd;
use crate::spec::model::Span;

/// The greatest length of a word whose pattern sets none.
pub const ENDLESS: i128 = 1 << 40;
/// How much longer than it must be such a word is made.
const ENDLESS_REACH: i128 = 100;

/// The lengths to generate, of those that `span` allows.
pub fn finite(span: Span) -> Span {
    match span.hi {
        ENDLESS => Span::new(span.lo, span.nearest(span.lo + ENDLESS_REACH)),
        _ => span,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lengths {
    pub least: u64,
    /// `u64::MAX` if there is no end to them.
    pub most: u64,
    /// Bit k stands for `least + k`.
    shortest: u64,
    /// Divides the difference of any two.
    step: u64,
}

impl Lengths {
    const ZERO: Self = Self {
        least: 0,
        most: 0,
        shortest: 1,
        step: 0,
    };

    fn one_longer(mut self, is_endless: bool) -> Self {
        self.least += 1;
        let more = if is_endless { u64::MAX } else { 1 };
        self.most = self.most.saturating_add(more);
        self
    }

    fn union(self, other: Self) -> Self {
        let least = self.least.min(other.least);
        let shortest = |of: Self| of.shortest.unbounded_shl((of.least - least) as u32);
        Self {
            least,
            most: self.most.max(other.most),
            shortest: shortest(self) | shortest(other),
            step: gcd(gcd(self.step, other.step), self.least.abs_diff(other.least)),
        }
    }

    pub fn contains(self, length: u64) -> bool {
        match length.checked_sub(self.least) {
            Some(more @ 0..64) => self.shortest >> more & 1 == 1,
            Some(more) => length <= self.most && (self.step == 1 || more.is_multiple_of(self.step)),
            None => false,
        }
    }
}

/// `moves` holds the targets of each state. A state that cannot accept gets `None`.
///
/// A state's lengths follow from those of its targets, so it is worked out after them. Only on a
/// cycle is one worked out again, until nothing changes.
pub fn lengths_of_states(accepts: &[bool], moves: &[Vec<u32>]) -> Vec<Option<Lengths>> {
    let order = targets_first(moves);
    let mut ranks = vec![0; moves.len()];
    let mut sources = vec![Vec::new(); moves.len()];
    for (rank, &state) in order.iter().enumerate() {
        ranks[state] = rank;
        for &target in &moves[state] {
            sources[target as usize].push(rank);
        }
    }
    let mut all: Vec<Option<Lengths>> = vec![None; moves.len()];
    let mut pending: BTreeSet<usize> = (0..order.len()).collect();
    while let Some(rank) = pending.pop_first() {
        let state = order[rank];
        let through = |&target: &u32| {
            let closes_cycle = ranks[target as usize] >= rank;
            Some(all[target as usize]?.one_longer(closes_cycle))
        };
        let here = accepts[state].then_some(Lengths::ZERO);
        let further = moves[state].iter().filter_map(through);
        let lengths = further.chain(here).reduce(Lengths::union);
        if std::mem::replace(&mut all[state], lengths) != lengths {
            pending.extend(&sources[state]);
        }
    }
    all
}

/// The states in the order in which a depth-first search from the first one leaves them.
fn targets_first(moves: &[Vec<u32>]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut seen = vec![false; moves.len()];
    let mut path = vec![(0, moves[0].iter())];
    seen[0] = true;
    while let Some((state, targets)) = path.last_mut() {
        if let Some(target) = targets.map(|&it| it as usize).find(|&it| !seen[it]) {
            seen[target] = true;
            path.push((target, moves[target].iter()));
        } else {
            order.push(*state);
            path.pop();
        }
    }
    order
}
