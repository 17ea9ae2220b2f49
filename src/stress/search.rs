//! The one loop. A hunt proposes rounds, the workers play them, and the hunt hears of each in
//! order before it proposes more. So a seed means the same at any `--jobs`.

use super::counterexample::Counterexample;
use super::findings::Findings;
use super::hunt::{self, Hunt};
use super::plan::{Checks, HuntKind};
use super::player::Player;
use super::round::{Fate, Played};
use super::schedule::{Entrant, Spent, next_turn};
use super::setup::Setup;
use super::shrinker::confirm;
use crate::error::{Error, Result};
use crate::judge::pool::{self, Workers};
use crate::units::MB;
use crate::verdict::Verdict;

/// With no spec to shrink by, the smallest of this many failures is taken.
const FAILURES_TO_CHOOSE_FROM: u64 = 100;

/// Hears of every round, in order.
pub type Listener<'l> = &'l mut (dyn FnMut(&Played) + Send);

/// Runs the plan's hunts until one finds a failure, which is confirmed but not shrunk.
pub fn search(setup: &Setup, listener: Listener) -> Findings {
    let entrants = setup.plan.hunts.iter().map(|&it| Entrant::new(it, None));
    Search::run(setup, entrants.collect(), listener)
}

/// With this hunt in place of the plan's.
pub fn search_with<'a>(setup: &'a Setup, hunt: impl Hunt<'a> + 'a, listener: Listener) -> Findings {
    let entrant = Entrant::new(HuntKind::Given, Some(Box::new(hunt)));
    Search::run(setup, vec![entrant], listener)
}

struct Search<'a, 'l> {
    setup: &'a Setup<'a>,
    listener: Listener<'l>,
    findings: Findings,
    /// The first time that the reference was too slow to answer.
    too_hard: Option<Error>,
    has_enough: bool,
}

impl<'a, 'l> Search<'a, 'l> {
    fn run(setup: &'a Setup, mut entrants: Vec<Entrant<'a>>, listener: Listener<'l>) -> Findings {
        let mut search = Self {
            setup,
            listener,
            findings: Findings::default(),
            too_hard: None,
            has_enough: false,
        };
        let played = search.take_turns(&mut entrants);
        let findings = &mut search.findings;
        findings.elapsed = setup.clock.elapsed();
        findings.is_repeatable &= !setup.reach.has_retreated() && search.too_hard.is_none();
        let sizes = (setup.reach.size(), setup.space.largest_size());
        findings.sizes_reached = (sizes.0 < sizes.1).then_some(sizes);
        let error = played.and_then(|()| search.conclude(entrants)).err();
        Findings {
            error,
            ..search.findings
        }
    }

    fn take_turns(&mut self, entrants: &mut [Entrant<'a>]) -> Result<()> {
        let Setup { plan, clock, .. } = self.setup;
        let (setup, mut workers) = (self.setup, Workers::new(plan.jobs));
        self.findings.is_repeatable = true;
        let last_round = plan
            .most_rounds
            .min(plan.budget.rounds().unwrap_or(u64::MAX));
        while !self.has_enough && self.findings.rounds < last_round {
            let before = Spent {
                rounds: self.findings.rounds,
                time: clock.elapsed(),
            };
            let Some(turn) = next_turn(entrants, setup, before) else {
                break;
            };
            self.findings.is_repeatable &= !turn.is_by_clock;
            let Entrant {
                kind,
                hunt,
                waiting,
                spent,
                is_over,
            } = &mut entrants[turn.entrant];
            if hunt.is_none() {
                *hunt = hunt::start(*kind, setup)?;
                self.findings.tally(*kind).is_unsuited = hunt.is_none();
            }
            if let Some(hunt) = hunt.as_mut().filter(|_| waiting.is_empty()) {
                waiting.extend(hunt.propose()?);
            }
            let Some(hunt) = hunt.as_mut().filter(|_| !waiting.is_empty()) else {
                *is_over = true;
                if *kind == HuntKind::Every && hunt.is_some() {
                    self.findings.exhaustive = true;
                    // Only the sanitizers can see more in an input that has passed.
                    entrants
                        .iter_mut()
                        .for_each(|it| it.is_over |= it.kind != HuntKind::Sanitizers);
                }
                continue;
            };
            let rounds = (before.rounds..last_round)
                .take_while(|&round| round == before.rounds || clock.elapsed() < turn.deadline)
                .map_while(|_| waiting.pop_front());
            workers.run(
                rounds,
                || Player::new(setup),
                Player::play,
                |played| {
                    hunt.hear(&played)?;
                    self.take_in(*kind, played)?;
                    Ok(pool::stop_if(self.has_enough))
                },
            )?;
            spent.rounds += self.findings.rounds - before.rounds;
            if turn.is_by_clock {
                spent.time += clock.elapsed().saturating_sub(before.time);
            }
        }
        Ok(())
    }

    fn take_in(&mut self, hunt: HuntKind, played: Played) -> Result<()> {
        let (setup, findings) = (self.setup, &mut self.findings);
        (self.listener)(&played);
        setup.judge.machine.advance(1);
        findings.rounds += 1;
        findings.tally(hunt).rounds += 1;
        findings.note(played.faults);
        findings.skipped += played.rejected;
        self.too_hard = self.too_hard.take().or(played.too_hard);
        match played.fate {
            Fate::Invalid => findings.skipped += 1,
            Fate::ReferenceCrashed => findings.reference_crashes += 1,
            Fate::Unjudged => {}
            Fate::Passed { .. } | Fate::Failed(_) => {
                let tally = findings.tally(hunt);
                tally.runs += 1;
                tally.largest_size = tally.largest_size.max(played.size);
                tally.unanswered += u64::from(!played.is_answered);
                if setup.space.program.is_some() {
                    findings.variety.note(&played.case.input)?;
                }
            }
        }
        let Fate::Failed(mut found) = played.fate else {
            return Ok(());
        };
        (found.hunt, found.round) = (hunt, findings.rounds);
        self.take_in_failure(*found)
    }

    /// Keeps the smallest.
    fn take_in_failure(&mut self, found: Counterexample) -> Result<()> {
        let (Setup { space, plan, .. }, findings) = (self.setup, &mut self.findings);
        findings.failures += 1;
        let wants_more = space.spec.is_none()
            && found.hunt != HuntKind::Given
            && found.outcome.verdict != Verdict::TimeLimit
            && findings.failures < FAILURES_TO_CHOOSE_FROM;
        self.has_enough = !plan.keep_going && !wants_more;
        let rank = |it: &Counterexample| -> Result<_> {
            let input = &it.case.input;
            Ok((it.flaky, input.len(), space.weight(&input.head(MB)?)))
        };
        let best = findings.counterexample.as_ref().map(rank).transpose()?;
        if best.is_none() || Some(rank(&found)?) < best {
            findings.counterexample = Some(found);
        }
        Ok(())
    }

    fn conclude(&mut self, entrants: Vec<Entrant<'a>>) -> Result<()> {
        let (setup, findings) = (self.setup, &mut self.findings);
        findings.variety.warn_if_unseeded(setup.space);
        let player = &mut Player::new(setup)?;
        if let Some(found) = &mut findings.counterexample {
            return confirm(setup, player, found);
        }
        // A search that compared nothing must not pass for one that found nothing.
        if entrants.iter().all(|it| it.kind != HuntKind::Given) {
            let has_compared = findings.runs() > findings.unanswered();
            match self.too_hard.take() {
                Some(error) if !has_compared && setup.checks == Checks::Answers => {
                    return Err(error);
                }
                _ if findings.runs() == 0 && findings.skipped > 0 => {
                    return Err(Error::usage(
                        "the validator rejects every input of the spec, or the reference exits with 77 on each; correct one of them",
                    ));
                }
                _ => {}
            }
        }
        let mut hunts = entrants.into_iter().filter_map(|it| it.hunt);
        hunts.try_for_each(|mut hunt| hunt.conclude(player, findings))
    }
}
