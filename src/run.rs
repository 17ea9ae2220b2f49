//! Runs a solution once, on an input that has no answer.

use crate::compile::{Flavor, Source};
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Case, Input, Judge, Judgement, SolutionRunner, Start, Trial};
use crate::verdict::Verdict;

/// There is no trial if the solution does not compile, or if the interactor fails. The input is
/// asked for last, since it may have to be typed.
pub fn run(
    judge: &Judge,
    source: &Source,
    input: impl FnOnce() -> Result<Content>,
) -> Result<(Judgement, Option<Trial>)> {
    let mut submission = Judgement::new(judge, source, 1);
    judge.machine.begin("Compiling", None);
    let build = judge.machine.build(source, Flavor::Plain)?;
    let Some(program) = submission.record_build(Ok(build))? else {
        return Ok((submission, None));
    };
    let input = Input::prepare(judge.problem, input()?)?.content;
    let case = Case::new(judge.problem, input, Content::default());
    let attempt = SolutionRunner::new(judge, &program, Start::Cold).and_then(|mut solution| {
        let mut trial = solution.execute(&case.input)?;
        solution.add_transcript(&case, &mut trial.outcome)?;
        trial.usage.stderr = program.restore_names(&trial.usage.stderr);
        Ok(trial)
    });
    let verdict = match &attempt {
        Ok(trial) => trial.outcome.verdict,
        Err(error) if error.kind == ErrorKind::Judge => Verdict::JudgeError,
        Err(error) => return Err(error.clone()),
    };
    submission.error = attempt.as_ref().err().cloned();
    submission.set_verdict(verdict);
    Ok((submission, attempt.ok()))
}
