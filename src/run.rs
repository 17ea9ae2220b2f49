//! Runs a solution once, on an input that has no answer.

use crate::compile::{Flavor, Program, Source};
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Case, Input, Rules, Solution, Start, Submission, Trial};
use crate::verdict::Verdict;

/// There is no trial if the solution does not compile, or if the interactor fails. The input is
/// asked for last, since it may have to be typed.
pub fn run(
    rules: &Rules,
    source: &Source,
    input: impl FnOnce() -> Result<Content>,
) -> Result<(Submission, Option<Trial>)> {
    let (judge, problem) = (rules.judge, rules.problem);
    let mut submission = Submission::new(rules, source, 1);
    judge.begin("Compiling", None);
    let Some(program) = submission.record_build(Ok(judge.build(source, Flavor::Plain)?))? else {
        return Ok((submission, None));
    };
    let input = Input::prepare(problem, input()?)?.content;
    let case = Case::new(problem, input, Content::empty());
    let trial = match attempt(rules, &program, &case) {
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

fn attempt(rules: &Rules, program: &Program, case: &Case) -> Result<Trial> {
    let mut solution = Solution::new(rules, program, Start::Cold)?;
    let mut trial = solution.execute(&case.input)?;
    solution.add_transcript(case, &mut trial.outcome)?;
    Ok(trial)
}
