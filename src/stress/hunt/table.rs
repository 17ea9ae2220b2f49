//! Each kind of hunt: its share of a search, and how it starts.

use super::every::Every;
use super::full_size::FullSize;
use super::guided::Guided;
use super::random::Random;
use super::worst::Worst;
use crate::error::Result;
use crate::stress::{Hunt, HuntKind, Resource, Run, Setup, Variant};

/// Hunts that need a build of their own wait this long, so that an easy fault costs none.
pub const OPENING_ROUNDS: u64 = 512;

pub struct Share {
    /// It waits until the search has played this many, unless nobody else is left.
    pub first_round: u64,
    pub of_rounds: u64,
    pub of_time: u64,
}

impl Share {
    pub fn of(kind: HuntKind) -> Self {
        let (first_round, of_rounds, of_time) = match kind {
            HuntKind::Given => (0, 1, 1),
            HuntKind::Every => (OPENING_ROUNDS, 300, 8),
            HuntKind::Small => (0, 60, 3),
            HuntKind::Large => (96, 40, 2),
            HuntKind::Guided => (OPENING_ROUNDS, 200, 4),
            HuntKind::Sanitizers => (OPENING_ROUNDS, 1, 1),
            HuntKind::FullSize => (OPENING_ROUNDS, 1, 2),
            HuntKind::Cases => (OPENING_ROUNDS, 10, 1),
            HuntKind::WorstTime => (OPENING_ROUNDS, 20, 3),
            HuntKind::WorstMemory => (OPENING_ROUNDS, 10, 1),
        };
        Self {
            first_round,
            of_rounds,
            of_time,
        }
    }
}

/// `None` if it does not suit the problem or the solution.
pub fn start<'a>(kind: HuntKind, setup: &'a Setup) -> Result<Option<Box<dyn Hunt<'a> + 'a>>> {
    Ok(match kind {
        HuntKind::Given => None,
        HuntKind::Every => boxed(Every::new(setup, Run::Plain)),
        HuntKind::Small => boxed(Some(Random::small(setup))),
        HuntKind::Large => boxed(Random::large(setup)),
        HuntKind::Guided => boxed(Guided::new(setup)?),
        HuntKind::Sanitizers => match setup.build(Variant::Watched)? {
            Some(_) if setup.has_few_inputs() => boxed(Every::new(setup, Run::Watched)),
            watched => boxed(watched.map(|_| Random::watched(setup))),
        },
        HuntKind::FullSize => boxed(FullSize::new(setup)),
        HuntKind::Cases => boxed(Random::apart(setup)),
        HuntKind::WorstTime => boxed(Worst::new(setup, Resource::Time)?),
        HuntKind::WorstMemory => boxed(Worst::new(setup, Resource::Memory)?),
    })
}

fn boxed<'a>(hunt: Option<impl Hunt<'a> + 'a>) -> Option<Box<dyn Hunt<'a> + 'a>> {
    Some(Box::new(hunt?))
}
