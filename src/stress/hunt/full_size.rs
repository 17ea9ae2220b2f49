//! Inputs as large as the spec allows: first the extremes, which make the largest sums and counts,
//! and then any pattern. The sanitizers watch, since the reference seldom gets this far.

use super::contract::{Hunt, STREAM};
use crate::error::Result;
use crate::rng::Rng;
use crate::spec::Recipes;
use crate::stress::plan::{LARGEST_SMALL, Run};
use crate::stress::{Draft, Round, Setup};

pub struct FullSize<'a> {
    setup: &'a Setup<'a>,
    patterns: Recipes<'a>,
    /// `None` before the extremes.
    rng: Option<Rng>,
}

impl<'a> FullSize<'a> {
    pub fn new(setup: &'a Setup) -> Option<Self> {
        let spec = setup.whole_spec()?;
        (spec.largest_size() > LARGEST_SMALL).then(|| Self {
            setup,
            patterns: Recipes::new(spec, setup.plan.seed),
            rng: None,
        })
    }
}

impl<'a> Hunt<'a> for FullSize<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        let Setup { plan, reach, .. } = self.setup;
        let asks_reference = reach.size() == reach.top;
        let patterns = match &mut self.rng {
            _ if plan.needs_answers && !asks_reference => return Ok(Vec::new()),
            Some(rng) => [(); 4].map(|()| self.patterns.any(rng)),
            None => self.patterns.extremes(),
        };
        self.rng.get_or_insert_with(|| Rng::new(!plan.seed, STREAM));
        let mut rounds = Vec::new();
        for pattern in &patterns {
            if let Some(instance) = self.patterns.instance(pattern, 1.0)? {
                let mut round = Round::new(Draft::Ready(instance.input.into()), Run::Watched);
                round.asks_reference = asks_reference;
                rounds.push(round);
            }
        }
        Ok(rounds)
    }
}
