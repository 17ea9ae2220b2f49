//! Whose turn it is, among the hunts of one search.
//!
//! In the opening, and all through a budget of rounds, turns go by rounds played, so that a seed
//! repeats. After the opening a budget of time is shared by the clock, so that slow rounds in one
//! hunt do not starve the others.

use std::time::Duration;

use super::hunt::{OPENING_ROUNDS, Share};
use super::{Findings, HuntKind, Setup};

/// The opening takes at most one part in this many of a budget of time.
const OPENING_PARTS: u32 = 5;
/// By the clock, a turn takes one part in this many.
const TURN_PARTS: u32 = 50;

pub struct Turn {
    pub hunt: HuntKind,
    pub is_by_clock: bool,
    /// When the search has taken this long, the turn ends.
    pub deadline: Duration,
}

/// The turn goes to whichever of `live` has had the least for its share. `None` ends the search.
pub fn next_turn(live: &[HuntKind], setup: &Setup, findings: &Findings) -> Option<Turn> {
    let length = setup.plan.budget.time().unwrap_or(Duration::MAX);
    let elapsed = setup.elapsed();
    // Where inputs are few, listing them has half of the time to itself.
    let is_listing =
        live.contains(&HuntKind::Every) && setup.has_few_inputs() && elapsed < length / 2;
    let is_opening = findings.rounds < OPENING_ROUNDS && elapsed < length / OPENING_PARTS;
    let (is_by_clock, deadline) = match length {
        _ if elapsed >= length && findings.rounds > 0 => return None,
        Duration::MAX => (false, length),
        _ if is_listing => (false, length / 2),
        _ if is_opening => (false, length / OPENING_PARTS),
        _ => (true, length.min(elapsed + length / TURN_PARTS)),
    };
    let rank = |&hunt: &HuntKind| {
        let share = Share::of(hunt);
        let tally = &findings.tallies[hunt as usize];
        let wait = share.first_round.saturating_sub(findings.rounds);
        match is_by_clock {
            _ if is_listing => (u64::from(hunt != HuntKind::Every), 0),
            true => (0, tally.time_by_clock.as_micros() as u64 / share.of_time),
            false => (wait, tally.rounds * 1000 / share.of_rounds),
        }
    };
    let hunt = live.iter().copied().min_by_key(rank)?;
    Some(Turn {
        hunt,
        is_by_clock,
        deadline,
    })
}
