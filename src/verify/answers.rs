//! Finds the stored answers that the reference does not agree with.

use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Checker, Reference, Start, Suite, pool, with_input};

pub fn stale_answers(suite: &Suite) -> Result<Vec<Error>> {
    let judge = suite.judge;
    let prepare = || {
        let reference = Reference::new(judge, Start::Cold)?;
        Ok((reference, Checker::new(judge, Start::Cold)))
    };
    let check = |(reference, checker): &mut (Reference, Checker), index: usize| {
        judge.machine.advance(1);
        let test = suite.tests[index];
        // The reference has only just given the answers that a package lacked.
        if (judge.problem.storage.unmade.iter())
            .any(|it| it.answer.is_some() && it.answer == test.answer)
        {
            return Ok(None);
        }
        let case = suite.case(index)?;
        let answer = match reference.answer(&case.input) {
            Ok(answer) => answer,
            Err(error) if error.kind == ErrorKind::Usage => {
                return Ok(Some(error.in_file(&test.input)));
            }
            Err(error) => return Err(with_input(error, &test.input.to_string(), &case.input)),
        };
        let outcome = checker.check(&case, &answer)?;
        let stale = || {
            let message = format!(
                "the reference does not agree with this answer ({}); correct one of them, or renew the answer with `minijudge solve --write`",
                outcome.message
            );
            Error::usage(message).in_file(test.answer.as_ref().unwrap_or(&test.input))
        };
        Ok((!outcome.verdict.is_accepted()).then(stale))
    };
    let checked = pool::map_with(judge.machine.jobs, 0..suite.tests.len(), prepare, check)?;
    Ok(checked.into_iter().flatten().collect())
}
