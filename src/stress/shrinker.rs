//! Makes the input of a failure small.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Counterexample, Fate, HuntKind, Player, Setup};
use crate::error::{Error, Result};
use crate::judge::Start;
use crate::rng::Rng;
use crate::spec::{Oracle, Spec};
use crate::units::MB;
use crate::verdict::Verdict;

const LARGEST_SHRUNK: u64 = 64 * MB;

struct Shrinker<'a, 'b> {
    setup: &'a Setup<'a>,
    player: Player<'a>,
    best: &'b mut Counterexample,
    deadline: Duration,
}

/// Works on `found` in place, so that Ctrl-C leaves the best so far. It may take what is left of a
/// budget of time, or half of the whole if that is more.
pub fn shrink(setup: &Setup, found: &mut Counterexample, spec: &Spec) -> Result<()> {
    let original = found.clone();
    if found.flaky || found.case.input.len() > LARGEST_SHRUNK {
        return Ok(());
    }
    // Runs are counted too, so that a seed replays; a run that hits a limit is a slow one.
    let runs = match found.outcome.verdict {
        // Its size is much of the point of a worst case.
        Verdict::TimeLimit if found.hunt == HuntKind::WorstTime => 6,
        Verdict::TimeLimit => 24,
        Verdict::MemoryLimit | Verdict::OutputLimit => 200,
        _ => 3000,
    };
    let mut player = Player::new(setup)?;
    let lessons = &setup.builds.lessons;
    let misled = lessons.warm_runs_mislead.load(Ordering::Relaxed);
    // Near the time limit, a warm run would only be followed by a cold one.
    if misled || found.outcome.verdict == Verdict::TimeLimit {
        player.start = Start::Cold;
    }
    let deadline = |length: Duration| length.max(setup.elapsed() + length / 2);
    let mut shrinker = Shrinker {
        setup,
        player,
        best: found,
        deadline: setup.plan.budget.time().map_or(Duration::MAX, deadline),
    };
    let spec = spec.with_hints(&setup.constants.numbers);
    let text = original.case.input.head(LARGEST_SHRUNK)?;
    let shrunk = spec.shrink(&text, setup.plan.seed, runs, &mut shrinker);
    let Shrinker {
        mut player, best, ..
    } = shrinker;
    if !best.is_partly_shrunk {
        shrunk?;
    }
    if best.case.input.is_same_as(&original.case.input) {
        return Ok(());
    }
    // The reference was not asked along the way, and may object to where that has led.
    match player.review(best.clone().into()) {
        Ok(Fate::Failed(reviewed)) => best.replace_with(*reviewed),
        _ => *best = original,
    }
    player.confirm(best)
}

impl Oracle for Shrinker<'_, '_> {
    fn fails(&mut self, input: &[u8]) -> Result<bool> {
        let best = &mut *self.best;
        if self.setup.elapsed() > self.deadline {
            best.is_partly_shrunk = true;
            return Err(Error::usage("the time for shrinking is over"));
        }
        best.shrink_runs += 1;
        let Some(found) = self.player.retry(best, input.to_vec().into())? else {
            return Ok(false);
        };
        best.replace_with(found);
        Ok(true)
    }

    fn candidates(&mut self, input: &[u8], rng: &mut Rng) -> Vec<Vec<u8>> {
        self.setup.space.simpler(input, rng)
    }

    fn weight(&mut self, input: &[u8]) -> u64 {
        self.setup.space.weight(input)
    }
}
