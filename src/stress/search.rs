//! The one loop. A hunt proposes rounds, the workers play them, and the hunt hears of each in
//! order before it proposes more. So a seed means the same at any `--jobs`.

use std::collections::VecDeque;
use std::collections::btree_map::{BTreeMap, Entry};

use super::schedule::next_turn;
use super::{
    Checks, Counterexample, Fate, Findings, Hunt, HuntKind, Played, Player, Round, Setup, hunt,
};
use crate::error::{Error, Result};
use crate::judge::pool::{self, Workers};
use crate::units::MB;
use crate::verdict::Verdict;

/// With no spec to shrink by, the smallest of this many failures is taken.
const FAILURES_TO_CHOOSE_FROM: u64 = 100;
const ALL_REJECTED: &str = "the validator rejects every input of the spec, or the reference exits \
    with 77 on each; correct one of them";

/// Hears of every round, in order.
type Listener<'l> = &'l mut (dyn FnMut(&Played) + Send);
/// Each hunt that has started, with the rounds that it has proposed and that are not yet played.
type Started<'a> = BTreeMap<HuntKind, (Box<dyn Hunt<'a> + 'a>, VecDeque<Round<'a>>)>;

/// Runs the plan's hunts until one finds a failure, which is confirmed but not shrunk.
pub fn search(setup: &Setup, listener: Listener) -> Findings {
    let mut findings = run(setup, setup.plan.hunts, Started::new(), listener);
    // A search that compared nothing must not pass for one that found nothing.
    if findings.error.is_none() && findings.failures == 0 {
        if findings.runs() == 0 && findings.skipped > 0 {
            findings.error = Some(Error::usage(ALL_REJECTED));
        } else if findings.runs() == findings.unanswered() && setup.checks == Checks::Answers {
            findings.error = findings.too_hard.take();
        }
    }
    findings
}

/// With this hunt in place of the plan's.
pub fn search_with<'a>(setup: &'a Setup, hunt: impl Hunt<'a> + 'a, listener: Listener) -> Findings {
    let started = Started::from([(HuntKind::Given, (Box::new(hunt) as _, VecDeque::new()))]);
    run(setup, &[HuntKind::Given], started, listener)
}

fn run<'a>(
    setup: &'a Setup,
    hunts: &[HuntKind],
    mut started: Started<'a>,
    listener: Listener,
) -> Findings {
    let mut findings = Findings::default();
    let played = take_turns(setup, hunts.to_vec(), &mut started, &mut findings, listener);
    findings.elapsed = setup.elapsed();
    findings.is_repeatable &= !setup.reach.has_retreated() && findings.too_hard.is_none();
    let sizes = (setup.reach.size(), setup.space.largest_size());
    findings.sizes_reached = (sizes.0 < sizes.1).then_some(sizes);
    findings.variety.warn_if_unseeded(setup.space);
    let player = played.and_then(|()| Player::new(setup));
    let concluded = player.and_then(|mut player| {
        let mut hunts = started.values_mut();
        match &mut findings.counterexample {
            Some(found) => player.confirm(found),
            None => hunts.try_for_each(|(hunt, _)| hunt.conclude(&mut player, &mut findings)),
        }
    });
    findings.error = concluded.err();
    findings
}

fn take_turns<'a>(
    setup: &'a Setup,
    mut live: Vec<HuntKind>,
    started: &mut Started<'a>,
    findings: &mut Findings,
    listener: Listener,
) -> Result<()> {
    let plan = setup.plan;
    let mut has_enough = false;
    let most_rounds = u64::min(plan.most_rounds, plan.budget.rounds().unwrap_or(u64::MAX));
    let mut workers = Workers::new(plan.jobs);
    findings.is_repeatable = true;
    while !has_enough
        && findings.rounds < most_rounds
        && let Some(turn) = next_turn(&live, setup, findings)
    {
        let kind = turn.hunt;
        let first = findings.rounds;
        let began = setup.elapsed();
        findings.is_repeatable &= !turn.is_by_clock;
        findings.tallies[kind as usize].had_a_turn = true;
        // Some need a build of their own, so none starts before its first turn.
        if let Entry::Vacant(place) = started.entry(kind)
            && let Some(hunt) = hunt::start(kind, setup)?
        {
            place.insert((hunt, VecDeque::new()));
        }
        let Some((hunt, waiting)) = started.get_mut(&kind) else {
            live.retain(|&it| it != kind);
            continue;
        };
        if waiting.is_empty() {
            waiting.extend(hunt.propose()?);
        }
        if waiting.is_empty() {
            // Once every input has passed, only the sanitizers can see more.
            findings.exhaustive |= kind == HuntKind::Every;
            live.retain(|&it| it != kind && (!findings.exhaustive || it == HuntKind::Sanitizers));
        }
        let rounds = (first..most_rounds)
            .take_while(|&round| round == first || setup.elapsed() < turn.deadline)
            .map_while(|_| waiting.pop_front());
        let hear = |played| {
            hunt.hear(&played)?;
            listener(&played);
            has_enough = take_in(setup, findings, kind, played)?;
            Ok(pool::stop_if(has_enough))
        };
        workers.run(rounds, || Player::new(setup), Player::play, hear)?;
        if turn.is_by_clock {
            findings.tallies[kind as usize].time_by_clock += setup.elapsed().saturating_sub(began);
        }
    }
    Ok(())
}

/// Keeps the smallest failure, and says whether the search has found enough.
fn take_in(setup: &Setup, findings: &mut Findings, hunt: HuntKind, played: Played) -> Result<bool> {
    let space = setup.space;
    setup.judge.machine.advance(1);
    if findings.count(hunt, &played) && space.program.is_some() {
        findings.variety.note(&played.case.input)?;
    }
    let Fate::Failed(mut found) = played.fate else {
        return Ok(false);
    };
    found.hunt = hunt;
    found.round = findings.rounds;
    let wants_more = space.spec.is_none()
        && hunt != HuntKind::Given
        && found.outcome.verdict != Verdict::TimeLimit
        && findings.failures < FAILURES_TO_CHOOSE_FROM;
    let rank = |it: &Counterexample| -> Result<_> {
        let input = &it.case.input;
        Ok((it.flaky, input.len(), space.weight(&input.head(MB)?)))
    };
    let best = findings.counterexample.as_ref().map(rank).transpose()?;
    if best.is_none() || Some(rank(&found)?) < best {
        findings.counterexample = Some(*found);
    }
    Ok(!setup.plan.keep_going && !wants_more)
}
