//! Whose turn it is, among the hunts of one search.
//!
//! In the opening, and all through a budget of rounds, turns go by rounds played, so that a seed
//! repeats. After the opening a budget of time is shared by the clock, so that slow rounds in one
//! hunt do not starve the others.

use std::collections::VecDeque;
use std::time::Duration;

use super::hunt::{Hunt, OPENING_ROUNDS, Share};
use super::plan::{Budget, HuntKind};
use super::round::Round;
use super::setup::Setup;

/// The opening takes at most one part in this many of a budget of time.
const OPENING_PARTS: u32 = 5;
/// By the clock, a turn takes one part in this many.
const TURN_PARTS: u32 = 50;

/// One hunt's place in a search.
pub struct Entrant<'a> {
    pub kind: HuntKind,
    /// Made at its first turn, since some need a build of their own.
    pub hunt: Option<Box<dyn Hunt<'a> + 'a>>,
    /// Proposed, and not yet played.
    pub waiting: VecDeque<Round<'a>>,
    pub spent: Spent,
    pub is_over: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub rounds: u64,
    pub time: Duration,
}

pub struct Turn {
    pub entrant: usize,
    pub is_by_clock: bool,
    /// When the search has taken this long, the turn ends.
    pub deadline: Duration,
}

impl<'a> Entrant<'a> {
    pub fn new(kind: HuntKind, hunt: Option<Box<dyn Hunt<'a> + 'a>>) -> Self {
        Self {
            kind,
            hunt,
            waiting: VecDeque::new(),
            spent: Spent::default(),
            is_over: false,
        }
    }
}

/// The turn goes to whoever has had the least for its share. `None` ends the search.
pub fn next_turn(entrants: &[Entrant], setup: &Setup, spent: Spent) -> Option<Turn> {
    let live = || entrants.iter().enumerate().filter(|(_, it)| !it.is_over);
    // Where inputs are few, listing them has half of the time to itself.
    let deadline = setup.plan.budget.time().map_or(Duration::MAX, |it| it / 2);
    if let Some((entrant, _)) = live().find(|(_, it)| it.kind == HuntKind::Every)
        && spent.time < deadline
        && setup.has_few_inputs()
    {
        return Some(Turn {
            entrant,
            is_by_clock: false,
            deadline,
        });
    }
    let (is_by_clock, deadline) = match setup.plan.budget {
        Budget::Time(length) if spent.time >= length && spent.rounds > 0 => return None,
        Budget::Time(length)
            if spent.rounds < OPENING_ROUNDS && spent.time < length / OPENING_PARTS =>
        {
            (false, length / OPENING_PARTS)
        }
        Budget::Time(length) => (true, length.min(spent.time + length / TURN_PARTS)),
        _ => (false, Duration::MAX),
    };
    let rank = |entrant: &Entrant| {
        let share = Share::of(entrant.kind);
        match is_by_clock {
            true => (0, entrant.spent.time.as_micros() as u64 / share.of_time),
            false => (
                share.first_round.saturating_sub(spent.rounds),
                entrant.spent.rounds * 1000 / share.of_rounds,
            ),
        }
    };
    let (entrant, _) = live().min_by_key(|(_, it)| rank(it))?;
    Some(Turn {
        entrant,
        is_by_clock,
        deadline,
    })
}
