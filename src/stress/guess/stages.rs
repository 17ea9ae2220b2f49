//! Spends the budget ring by ring, from the samples outward.

use std::slice::from_ref;
use std::time::Instant;

use super::breaking::{self, Guesswork};
use super::lead::Lead;
use super::rings::Rings;
use crate::error::{ErrorKind, Result};
use crate::infer::{Inferred, Ring};
use crate::judge::InputSpace;
use crate::spec::{Range, Size};
use crate::stress::HuntKind::{self, Every, FullSize, Sanitizers, Small, WorstMemory, WorstTime};
use crate::stress::{
    Budget, Checks, Draft, Fate, Findings, Given, Plan, Played, Player, Round, Run, Setup, search,
    search_with, shrink,
};
use crate::units::{KB, show_time};
use crate::verdict::Verdict;

/// A quick look ends after this many rounds, or this much of the budget.
const GLANCE_ROUNDS: u64 = 200;
const GLANCE_PERCENT: u32 = 10;
/// Of the inputs that crash the reference, this many small ones are learned from.
const CRASHES_KEPT: usize = 32;
/// Before a failure is believed, the reference is shown this many tiny inputs.
const CRASHES_SOUGHT: u64 = 24;
const MISSED_PROMISE: &str = "it is allowed, though the reference crashes on inputs like it";

/// A search beyond what is probably allowed: its ring, its hunts, and its percent of the budget.
type Outing = (Ring, &'static [HuntKind], u32);

type Explored = (Findings, Option<Lead>);

/// Values grow first, at sizes where the reference still answers.
const OUTINGS: [Outing; 5] = [
    (Ring::Far, &[Small], 5),
    (Ring::Contest, HuntKind::RANDOM, 10),
    (Ring::Contest, &[FullSize, Sanitizers], 12),
    (Ring::Contest, &[WorstTime], 12),
    (Ring::Contest, &[WorstMemory], 3),
];

struct Stages<'a> {
    setup: &'a Setup<'a>,
    rings: Rings<'a>,
    /// Each search has its own.
    seed: u64,
    findings: Findings,
    guesswork: Guesswork,
    lead: Option<Lead>,
}

pub fn search_rings(setup: &Setup, guess: &Inferred, ranges: &[Range]) -> Findings {
    let mut stages = Stages {
        setup,
        rings: Rings {
            guess,
            ranges: ranges.to_vec(),
            ruled_out: Vec::new(),
            avoided: Vec::new(),
            misses_a_promise: false,
        },
        seed: setup.plan.seed,
        findings: Findings::default(),
        guesswork: Guesswork::default(),
        lead: None,
    };
    let error = stages.run().err();
    let rings = stages.rings;
    let mut guesswork = stages.guesswork;
    guesswork.ruled_out = rings.conditions(&rings.ruled_out);
    // A validator that has accepted the input has settled all of this.
    if let Some(lead) = &stages.lead
        && setup.judge.problem.inputs.validators.is_empty()
    {
        guesswork.assumes = [rings.conditions(&lead.needs), guess.unread.clone()].concat();
        let missed = rings.misses_a_promise.then(|| MISSED_PROMISE.to_owned());
        guesswork.assumes.extend(missed);
        guesswork.assumes.extend(unstated_time_limit(setup, lead));
    }
    Findings {
        counterexample: stages.lead.map(|it| it.found),
        guesswork,
        error,
        is_repeatable: false,
        ..stages.findings
    }
}

fn unstated_time_limit(setup: &Setup, lead: &Lead) -> Option<String> {
    let problem = setup.judge.problem;
    let is_unstated = problem.statement.is_some() && problem.limits.time.is_none();
    let is_slow = lead.found.outcome.verdict == Verdict::TimeLimit;
    let limit = show_time(setup.judge.time_limit());
    (is_unstated && is_slow).then(|| format!("the time limit is {limit}"))
}

impl Stages<'_> {
    fn run(&mut self) -> Result<()> {
        let plan = self.setup.plan;
        let near = self.rings.assumed_in(&[Ring::Near]);
        let suits = |(ring, hunts, _): &Outing| {
            !self.rings.assumed_in(&[*ring]).is_empty()
                && hunts.iter().all(|it| plan.hunts.contains(it))
        };
        let outings = Vec::from_iter(OUTINGS.into_iter().filter(suits));
        // The second glance shows what crashes the reference before the long search begins.
        if near.is_empty() || !(self.glance(&[])? || self.glance(&near)?) {
            self.search_near(100 - outings.iter().map(|it| it.2).sum::<u32>())?;
        }
        for outing in outings {
            // One fault may have hidden another.
            if self.go_out(outing)? {
                self.go_out(outing)?;
            }
        }
        // A failure that needs only likelier assumptions is the better one.
        while let Some(&doubtful) = self.lead.as_ref().and_then(|it| it.needs.last())
            && let likelier = self.rings.likelier_than(doubtful)
            && !likelier.is_empty()
            && self.glance(&likelier)?
        {}
        self.shrink()
    }

    fn part(&self, percent: u32, hunts: &'static [HuntKind]) -> Plan {
        let budget = match self.setup.plan.budget {
            Budget::Rounds(count) => Budget::Rounds(count.saturating_mul(percent.into()) / 100),
            Budget::Time(length) => Budget::Time(length / 100 * percent),
            Budget::Unlimited => Budget::Unlimited,
        };
        Plan {
            budget,
            hunts,
            ..self.setup.plan
        }
    }

    /// True if it finds a lead.
    fn glance(&mut self, assumed: &[usize]) -> Result<bool> {
        if self.setup.plan.keep_going || !self.setup.plan.hunts.contains(&Small) {
            return Ok(false);
        }
        let plan = Plan {
            most_rounds: GLANCE_ROUNDS,
            ..self.part(GLANCE_PERCENT, &[Small])
        };
        let (findings, lead) = self.explore(assumed, self.setup.checks, plan)?;
        Ok(self.take_in(findings, lead))
    }

    /// The long search. A budget of rounds is all spent here, and outings come on top of it.
    fn search_near(&mut self, percent: u32) -> Result<()> {
        let plan = self.setup.plan;
        let spent = &self.findings;
        let budget = match plan.budget {
            Budget::Rounds(count) => Budget::Rounds(count.saturating_sub(spent.rounds)),
            Budget::Time(all) => Budget::Time((all / 100 * percent).saturating_sub(spent.elapsed)),
            Budget::Unlimited => Budget::Unlimited,
        };
        let assumed = self.rings.assumed_in(&[Ring::Near]);
        let (mut findings, lead) =
            self.explore(&assumed, self.setup.checks, Plan { budget, ..plan })?;
        let error = findings.error.take();
        let has_failed = findings.failures > 0;
        let is_discarded = !self.take_in(findings, lead) && has_failed;
        match error {
            Some(error) => Err(error),
            None if is_discarded => self.search_near(percent),
            None => Ok(()),
        }
    }

    /// True if it finds a breaking point.
    fn go_out(&mut self, (ring, hunts, percent): Outing) -> Result<bool> {
        // Once time is up, worst cases are left out, and one breaking point is enough.
        let is_late = (self.setup.plan.budget.time()).is_some_and(|it| self.findings.elapsed > it);
        let is_worst = matches!(hunts, [WorstTime | WorstMemory]) && self.setup.plan.hunts != hunts;
        let is_spared = is_worst || !self.guesswork.breaking_points.is_empty();
        if self.lead.is_some() || is_late && is_spared {
            return Ok(false);
        }
        // A brute force may well crash at full size, which says nothing of the bounds.
        let checks = match hunts.contains(&Small) {
            true => self.setup.checks,
            false => Checks::Nothing,
        };
        let assumed = self.rings.assumed_in(&[Ring::Near, ring]);
        let (findings, lead) = self.explore(&assumed, checks, self.part(percent, hunts))?;
        self.guesswork.runs_beyond += findings.runs();
        self.findings.elapsed += findings.elapsed;
        self.findings.reference_crashes += findings.reference_crashes;
        for worst in findings.worst_cases {
            let known = &mut self.findings.worst_cases;
            known.retain(|it| it.resource != worst.resource);
            known.push(worst);
        }
        let Some(mut lead) = lead.filter(|it| !it.found.flaky) else {
            return Ok(false);
        };
        let began = Instant::now();
        let point = breaking::locate(&mut lead, self.setup, &mut self.rings)?;
        self.findings.elapsed += began.elapsed();
        let Some(point) = point else {
            let one_failure = Findings {
                failures: 1,
                ..Findings::default()
            };
            self.take_in(one_failure, Some(lead));
            return Ok(false);
        };
        self.guesswork.add(point);
        Ok(true)
    }

    /// One search. Its failure is no lead if the reference's crashes rule out what it needs.
    fn explore(&mut self, assumed: &[usize], checks: Checks, plan: Plan) -> Result<Explored> {
        let plan = Plan {
            seed: self.seed,
            skips_reference_crashes: true,
            ..plan
        };
        let brief = Plan {
            budget: self.part(GLANCE_PERCENT, &[]).budget,
            ..plan
        };
        self.seed = self.seed.wrapping_add(1 << 32);
        let mut crashing = Vec::new();
        let mut listener = |played: &Played| {
            let is_useful = crashing.len() < CRASHES_KEPT && played.case.input.len() < 4 * KB;
            if is_useful && matches!(played.fate, Fate::ReferenceCrashed) {
                crashing.push(played.case.input.clone());
            }
        };
        let setup = self.setup;
        let rings = &mut self.rings;
        let mut spec = rings.spec(assumed)?;
        if assumed.is_empty() && plan.hunts == [Small] {
            // One large value in a sample spreads all the others, and ties would be rare.
            spec = spec.crowded();
        }
        let ring = InputSpace::with_spec(setup.judge, Some(&spec), &[])?;
        // "Every input" means those of the spec that the user sees, whatever crashes there.
        let is_listing = plan.hunts == [Every];
        let space = if is_listing { setup.space } else { &ring };
        let fresh = |plan| Setup::new(space, setup.builds, checks, plan);
        let mut findings = search(&fresh(plan), &mut listener);
        if findings.failures > 0 && !assumed.is_empty() {
            // The failure may have come before the crash that would have ruled it out.
            let draft = |number| Draft::Random {
                number,
                size: Size::UpTo(1 + number % 4),
            };
            let rounds = (0..CRASHES_SOUGHT).map(|it| Round::new(draft(it), Run::Unjudged));
            let sought = search_with(&fresh(brief), Given(rounds.collect()), &mut listener);
            findings.reference_crashes += sought.reference_crashes;
        }
        rings.learn(if is_listing { &[] } else { &crashing });
        let mut standing = assumed.to_vec();
        standing.retain(|it| !rings.ruled_out.contains(it));
        let lead = (findings.counterexample.take())
            .filter(|it| standing == assumed || rings.admit(&standing, from_ref(&it.case.input)))
            .map(|found| Lead {
                needs: rings.needed_by(&found.case.input, &standing),
                found,
            });
        let error = &mut findings.error;
        if let Some(interrupted) = error.take_if(|it| it.kind == ErrorKind::Interrupted) {
            self.take_in(findings, None);
            return Err(interrupted);
        }
        Ok((findings, lead))
    }

    /// True if there is a new lead.
    fn take_in(&mut self, mut findings: Findings, lead: Option<Lead>) -> bool {
        let rounds_before = self.findings.rounds;
        // Only the search that found the first lead has failures that count.
        if lead.is_none() || self.lead.is_some() {
            findings.failures = 0;
        }
        self.findings.absorb(findings);
        let Some(mut lead) = lead else {
            return false;
        };
        lead.found.round += rounds_before;
        self.lead = Some(lead);
        true
    }

    /// Shrinking leads to edges, which are often forbidden, so it gets no new assumption.
    fn shrink(&mut self) -> Result<()> {
        let setup = self.setup;
        let rings = &self.rings;
        let Some(lead) = self.lead.as_mut().filter(|it| !it.found.flaky) else {
            return Ok(());
        };
        setup.judge.machine.begin("Shrinking", None);
        lead.shed_assumptions(&mut Player::new(setup)?, rings)?;
        let shrunk = shrink(setup, &mut lead.found, &rings.spec(&lead.needs)?);
        lead.needs = rings.needed_by(&lead.found.case.input, &lead.needs);
        shrunk
    }
}
