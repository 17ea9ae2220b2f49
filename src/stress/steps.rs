//! The order in which `stress` looks: the stored tests, then the hunts, and then it makes what
//! they find small and says where the fault is.

use std::path::Path;

use super::witness::{self, Cases};
use super::{
    Budget, Checks, Counterexample, Draft, Findings, Given, Plan, Player, Round, Run, Setup,
    StressOptions, Variant, guess, search, search_with, shrink,
};
use crate::error::{ErrorKind, Result};
use crate::files::{Content, Location};
use crate::infer;
use crate::judge::{Input, Suite};
use crate::spec::{Size, Spec};
use crate::units::{MB, show_count};
use crate::warning::{About, warn};

/// A spec is inferred from this many of a generator's inputs, or from about this much text.
const INPUTS_TO_INFER_FROM: u64 = 200;
const BYTES_TO_INFER_FROM: u64 = 16 * MB;
/// This many small inputs show whether cases are independent.
const INPUTS_TO_RUN_APART: u64 = 16;

/// No budget bounds these. One that fails is reported as it is.
pub fn run_stored_tests(setup: &Setup) -> Findings {
    let judge = setup.judge;
    let tests = judge.problem.checked_tests().unwrap_or_default().iter();
    let answered = tests.filter(|it| Suite::missing_answer(judge, it).is_none());
    let suite = Suite::unchecked(judge, answered.collect());
    let plan = Plan {
        budget: Budget::Unlimited,
        keep_going: false,
        ..setup.plan
    };
    let setup = Setup::new(setup.space, setup.builds, setup.checks, plan);
    let rounds = (0..suite.tests.len()).map(|at| Round::new(Draft::Stored(&suite, at), Run::Apart));
    let mut findings = search_with(&setup, Given(rounds.collect()), &mut |_| {});
    if let Some(found) = &mut findings.counterexample {
        found.test = Some(suite.tests[found.round as usize - 1].name.clone());
    }
    findings
}

/// For `--input`: puts one input through all that any hunt would.
pub fn run_one_input(setup: &Setup, path: &Path) -> Result<Findings> {
    let input = Input::prepare(setup.judge.problem, Content::load(&Location::new(path))?)?.content;
    let play = |rounds| search_with(setup, Given(rounds), &mut |_| {});
    let findings = play(vec![Round::new(Draft::Ready(input.clone()), Run::Watched)]);
    let has_cases = Cases::are_in(setup);
    if findings.counterexample.is_some() || findings.unanswered() == 0 || !has_cases {
        return Ok(findings);
    }
    // These runs are only to learn whether cases are independent.
    run_stored_tests(setup);
    let mut player = Player::new(setup)?;
    for number in 0..INPUTS_TO_RUN_APART {
        let size = Size::UpTo(4);
        player.play(Round::new(Draft::Random { number, size }, Run::Apart))?;
    }
    let apart = Round::without_reference(Draft::Ready(input), Run::Apart);
    Ok(play(vec![apart]))
}

pub fn hunt(setup: &Setup, options: &StressOptions) -> Findings {
    if let Some(guess) = options.guess {
        return guess::search_rings(setup, guess, options.ranges);
    }
    let mut findings = search(setup, &mut |_| {});
    let runs = findings.runs();
    let skipped = findings.skipped;
    match &mut findings.counterexample {
        Some(found) => {
            if findings.error.is_none() {
                findings.error = make_small(setup, found).err();
            }
            // A generator may take its chance from the clock, and no number of runs would show it.
            let is_generated = setup.space.program.is_some() && !options.is_exhaustive();
            findings.is_repeatable &= !is_generated && found.is_repeatable();
        }
        None if skipped > runs && runs > 0 => {
            let share = format!("{} of {}", show_count(skipped), show_count(skipped + runs));
            let cause = "inputs were skipped as not valid, so the rest may be too alike";
            warn(About::Inputs, format!("{share} {cause}; tighten the spec"));
        }
        None => {}
    }
    findings
}

/// Finds the failing case, and the failing line if that needs no more compiling.
pub fn locate(setup: &Setup, found: &mut Counterexample) -> Result<()> {
    if setup.builds.has_built(Variant::Watched) {
        witness::explain(setup, found)?;
    }
    let can_retry = !found.flaky && !found.is_about_limits() && found.run != Run::Apart;
    let Some(cases) = Cases::of(setup, &found.case.input).filter(|_| can_retry) else {
        return Ok(());
    };
    // With no reference, a stored answer cannot be cut to fit fewer cases, but a crash needs none.
    let is_answered = found.is_answered && setup.checks == Checks::Answers;
    let mut player = Player::new(setup)?;
    let like = Counterexample {
        is_answered,
        ..found.clone()
    };
    let mut passing = 0;
    let mut failing = cases.count() + 1;
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        let Some(input) = cases.only(0..middle)? else {
            return Ok(());
        };
        match player.retry(&like, input)? {
            Some(_) => failing = middle,
            None => passing = middle,
        }
    }
    found.failing_case = (failing <= cases.count()).then_some((failing, cases.count()));
    Ok(())
}

/// Under a spec that is inferred from the generator's inputs, if there is no other.
fn make_small(setup: &Setup, found: &mut Counterexample) -> Result<()> {
    setup.judge.machine.begin("Shrinking", None);
    if let Some(spec) = &setup.space.spec {
        return shrink(setup, found, spec);
    }
    let Some(spec) = infer_spec(setup, &found.case.input)? else {
        return Ok(());
    };
    let original = found.case.clone();
    let shrunk = shrink(setup, found, &spec);
    found.original = Some(original).filter(|it| !found.case.input.is_same_as(&it.input));
    shrunk
}

/// A spec that fits the failing input and many more of the generator's, if there is one.
fn infer_spec(setup: &Setup, failing: &Content) -> Result<Option<Spec>> {
    let mut inputs = vec![(String::new(), failing.clone())];
    let mut bytes = failing.len();
    let mut generator = setup.space.generator()?;
    for number in 0..INPUTS_TO_INFER_FROM {
        if bytes > BYTES_TO_INFER_FROM {
            break;
        }
        let input = generator.draw(setup.plan.seed, number, Size::Largest)?;
        bytes += input.len();
        inputs.push((String::new(), input));
    }
    match infer::infer(&inputs) {
        Err(error) if error.kind == ErrorKind::Usage => Ok(None),
        inferred => Ok(Some(inferred?.spec)),
    }
}
