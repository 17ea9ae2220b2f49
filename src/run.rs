//! Runs a solution once, on an input that has no answer.

use crate::compile::{Flavor, Program, Source};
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
    let (machine, problem) = (judge.machine, judge.problem);
    let mut submission = Judgement::new(judge, source, 1);
    machine.begin("Compiling", None);
    let Some(program) = submission.record_build(Ok(machine.build(source, Flavor::Plain)?))? else {
        return Ok((submission, None));
    };
    let input = Input::prepare(problem, input()?)?.content;
    let case = Case::new(problem, input, Content::empty());
    let trial = match attempt(judge, &program, &case) {
        Err(error) if error.kind == ErrorKind::Judge => {
            submission.error = Some(error);
            None
        }
        trial => Some(trial?),
    };
    let verdict = trial.as_ref().map(|it| it.outcome.verdict);
    submission.set_verdict(verdict.unwrap_or(Verdict::JudgeError), problem);
    Ok((submission, trial))
}

fn attempt(judge: &Judge, program: &Program, case: &Case) -> Result<Trial> {
    let mut solution = SolutionRunner::new(judge, program, Start::Cold)?;
    let mut trial = solution.execute(&case.input)?;
    solution.add_transcript(case, &mut trial.outcome)?;
    Ok(trial)
}
