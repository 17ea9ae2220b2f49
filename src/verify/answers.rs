//! Finds the stored answers that the reference does not agree with.

use crate::error::{Error, Result};
use crate::judge::{Agreement, ReferenceTrial, Start, Suite, pool};

pub fn stale_answers(suite: &Suite) -> Result<Vec<Error>> {
    let (judge, machine) = (suite.judge, suite.judge.machine);
    let check = |trial: &mut ReferenceTrial, index| {
        machine.advance(1);
        match trial.on(index)? {
            Agreement::Agrees => Ok(None),
            Agreement::Differs(fault) | Agreement::Declines(fault) => Ok(Some(fault)),
            Agreement::TooHard(error) | Agreement::Crashes(error) => Err(error),
        }
    };
    let tests = (0..suite.tests.len()).filter(|&at| judge.tests_reference(suite.tests[at]));
    let prepare = || ReferenceTrial::new(suite, Start::Cold);
    let checked = pool::map_with(machine.jobs, tests, prepare, check)?;
    Ok(checked.into_iter().flatten().collect())
}
