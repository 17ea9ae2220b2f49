//! The checks, in their order.

use super::bounds::SpecBounds;
use super::solutions::{Verified, check_solutions};
use super::timing::Timing;
use super::{inputs, timing, upkeep};
use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Agreement, Judge, ReferenceTrial, Start, Status, Suite, Validator, pool};
use crate::problem::Test;

#[derive(Default)]
pub struct Verification {
    pub problem: String,
    pub test_count: usize,
    /// Whether anything could check the inputs, and the answers.
    pub inputs_checked: bool,
    pub answers_checked: bool,
    /// Bad inputs and stale answers.
    pub faults: Vec<Error>,
    pub solutions: Vec<Verified>,
    pub timing: Option<Timing>,
    /// A validator, checker or reference that failed.
    pub errors: Vec<Error>,
}

impl Verification {
    pub fn holds(&self) -> bool {
        self.faults.is_empty() && !self.solutions.iter().any(Verified::is_surprising)
    }

    /// Carries on past the failure of a helper program, which leaves the rest worth checking.
    fn attempt<T>(&mut self, check: Result<T>) -> Result<Option<T>> {
        match check {
            Err(error) if error.kind == ErrorKind::Judge => {
                self.errors.push(error);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Gives the tests that solutions can be judged on: nobody is to blame for failing a test
    /// that is itself at fault.
    fn check_inputs<'a>(&mut self, judge: &Judge<'a>) -> Result<Vec<&'a Test>> {
        let problem = judge.problem;
        let bounds = problem.inputs.spec.as_ref().map(SpecBounds::new);
        let Some(mut inspected) = self.attempt(inputs::inspect(judge, bounds.as_ref()))? else {
            return Ok(problem.tests.iter().collect());
        };
        self.inputs_checked = bounds.is_some() || !Validator::new(judge, Start::Cold)?.is_empty();
        if bounds.is_none()
            && self.inputs_checked
            && let Some(first) = inspected.first()
        {
            let trial = inputs::try_validators(judge, first.test);
            self.inputs_checked = self.attempt(trial)? == Some(true);
        }
        let faults = (inspected.iter()).flat_map(|it| it.fault.iter().chain(&it.out_of_range));
        self.faults.extend(faults.cloned());
        inspected.retain(|it| it.fault.is_none());
        upkeep::warn_of_duplicates(problem, &inspected)?;
        // A faulty test may be the one that was meant to reach a bound.
        if let Some(bounds) = bounds.filter(|_| self.faults.is_empty()) {
            let reaches = Vec::from_iter(inspected.iter().map(|it| &it.reach));
            bounds.warn_of_unreached(problem, &reaches);
        }
        Ok(inspected.iter().map(|it| it.test).collect())
    }
}

pub fn verify(judge: &Judge) -> Result<Verification> {
    let problem = judge.problem;
    let test_count = problem.checked_tests()?.len();
    if test_count == 0 {
        return Err(Suite::no_tests(judge));
    }
    let mut found = Verification {
        problem: problem.name.clone(),
        test_count,
        ..Default::default()
    };
    let begin = |what: &str, steps: usize| {
        let activity = format!("Checking the {what} of {}", problem.name);
        judge.machine.begin(&activity, Some(steps as u64));
    };

    begin("tests", test_count);
    let mut suite = Suite::unchecked(judge, found.check_inputs(judge)?);
    upkeep::warn_of_stale_tests(judge)?;
    // An interactor may read the stored answer, so there only the solutions can check it.
    if problem.reference.is_some() && problem.checking.interactor.is_none() {
        begin("answers", suite.tests.len());
        let stale = found.attempt(stale_answers(&suite))?;
        found.answers_checked = stale.is_some();
        found.faults.extend(stale.unwrap_or_default());
    }
    if !suite.tests.is_empty() {
        suite.take_shortcuts()?;
        found.solutions = check_solutions(&suite)?;
        found.timing = timing::timing(&suite, &found.solutions)?;
    }
    let submissions = found.solutions.iter().map(|it| &it.submission);
    let mut judged = submissions.filter(|it| it.status == Status::Judged);
    found.errors.extend(judged.find_map(|it| it.error.clone()));
    let is_checked = found.inputs_checked || found.answers_checked;
    if !is_checked && problem.solutions.is_empty() && found.errors.is_empty() {
        let way_out = "add a spec, a reference or solutions to the problem";
        return Err(problem.error(format!("nothing here can be verified; {way_out}")));
    }
    Ok(found)
}

/// The stored answers that the reference does not agree with.
fn stale_answers(suite: &Suite) -> Result<Vec<Error>> {
    let judge = suite.judge;
    let check = |trial: &mut ReferenceTrial, index| {
        judge.machine.advance(1);
        match trial.on(index)? {
            Agreement::Agrees => Ok(None),
            Agreement::Differs(fault) | Agreement::Declines(fault) => Ok(Some(fault)),
            Agreement::TooHard(error) | Agreement::Crashes(error) => Err(error),
        }
    };
    let tests = (0..suite.tests.len()).filter(|&at| judge.tests_reference(suite.tests[at]));
    let prepare = || ReferenceTrial::new(suite, Start::Cold);
    let checked = pool::map_with(judge.machine.jobs, tests, prepare, check)?;
    Ok(checked.into_iter().flatten().collect())
}
