//! Reads each input once, for all that `verify` asks of it: whether it is valid, which bounds it
//! reaches, and whether it repeats another. Only a subtask with a `range` reads it again.

use super::bounds::{Reach, SpecBounds};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::interrupt;
use crate::judge::{Input, Judge, Start, Suite, Validator, pool};
use crate::problem::{Problem, Test};
use crate::spec::Form;
use crate::units::MB;
use crate::warning::{About, warn};

const SPACED: &str =
    "extra white space, which programs will not get but another judge may pass on; remove it";
const UNCLEAN: &str = "the validator got a cleaned copy, and on another judge may reject this file; \
                       save it with LF line ends, a final newline and no byte order mark";

pub struct Inspected<'a> {
    pub test: &'a Test,
    /// Why nobody can be judged on this test.
    pub fault: Option<Error>,
    /// One for each of its subtasks whose range it breaks.
    pub out_of_range: Vec<Error>,
    pub digest: [u8; 32],
    pub reach: Reach,
    /// What does no harm here, but may on another judge.
    blemish: Option<&'static str>,
}

pub fn inspect<'a>(judge: &Judge<'a>, bounds: Option<&SpecBounds>) -> Result<Vec<Inspected<'a>>> {
    let problem = judge.problem;
    let inspect_one = |validator: &mut Validator, (position, test): (usize, &'a Test)| {
        judge.machine.advance(1);
        let stored = Content::load(&test.input)?;
        let mut reach = Reach::default();
        let input = Input::prepare_with(problem, stored.clone(), |spec, text| match bounds {
            Some(bounds) => bounds.validate(text, &mut reach),
            None => spec.validate(text),
        })?;
        let fault = validator.fault(&input, &test.validator_args)?;
        let fault = (fault.map(|it| it.in_file(&test.input)))
            .or_else(|| Suite::missing_answer(judge, test));
        let blemish = match input.form {
            Ok(Form::Spaced) => Some(SPACED),
            _ if !validator.is_empty() && !input.content.is_same_as(&stored) => Some(UNCLEAN),
            _ => None,
        };
        Ok(Inspected {
            test,
            out_of_range: match fault {
                Some(_) => Vec::new(),
                None => broken_ranges(problem, position, &input.content)?,
            },
            fault,
            digest: input.content.digest()?,
            reach,
            blemish,
        })
    };
    let prepare = || Validator::new(judge, Start::Cold);
    let tests = problem.tests.iter().enumerate();
    let inspected = pool::map_with(judge.machine.jobs, tests, prepare, inspect_one)?;
    for Inspected { test, blemish, .. } in &inspected {
        blemish.inspect(|it| warn(About::Tests, format!("{}: {it}", test.input)));
    }
    Ok(inspected)
}

/// Whether the validators reject some damaged copy of the test. If not, they check nothing: that is
/// an error, or a warning in a package that its own judge would take.
pub fn try_validators(judge: &Judge, test: &Test) -> Result<bool> {
    let inputs = &judge.problem.inputs;
    let mut validator = Validator::new(judge, Start::Cold)?;
    let start = Content::load(&test.input)?.head(MB)?;
    let junk = b"-738291645 junk \x01\n";
    for damaged in [vec![], junk.to_vec(), [&start[..], junk].concat()] {
        let objection = validator.objection(&damaged.into(), &test.validator_args);
        interrupt::check()?;
        // One that breaks down has not accepted.
        if !matches!(objection, Ok(None)) {
            return Ok(true);
        }
    }
    let cause = "the validator accepts junk and an empty input, so it checks nothing";
    let error = Error::judge(format!("{cause}; correct it, or add a spec"));
    let error = error.in_file(&inputs.validators[0].source);
    if !inputs.optional_validators {
        return Err(error);
    }
    warn(About::Problem, error);
    Ok(false)
}

/// `input` is that of the problem's test at `position`.
fn broken_ranges(problem: &Problem, position: usize, input: &Content) -> Result<Vec<Error>> {
    let mut faults = Vec::new();
    for subtask in problem.subtasks() {
        if !subtask.ranges.is_empty()
            && subtask.tests.contains(&position)
            && let Some(mut fault) = problem.misfit(input, &subtask.ranges)?
        {
            let ranges = Vec::from_iter(subtask.ranges.iter().map(ToString::to_string));
            let name = &subtask.name;
            let ranges = ranges.join(", ");
            let cause = &fault.message;
            fault.message = format!(
                "this test is outside the range of subtask {name} ({ranges}): {cause}; \
                 correct it, or leave it out of the subtask"
            );
            faults.push(fault.in_file(&problem.tests[position].input));
        }
    }
    Ok(faults)
}
