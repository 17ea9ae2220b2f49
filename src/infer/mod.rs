//! Works out a spec from example inputs, and from the statement if there is one.
//!
//! `search` finds the cheapest shape that fits, by the one scale in `cost`; the statement's
//! `outline` is more evidence for it. `evidence` gathers what the examples show of each column, and
//! `roles` what each is taken to be. `drafting` then admits the rules that every example keeps:
//! first those that are stated, and then guesses for what is left.
//!
//! The work is done on a few small examples only. One that the result fails to fit joins them, and
//! the work begins again; so each large example is read about twice.

mod assumptions;
mod caps;
mod conditions;
mod cost;
mod draft;
mod drafting;
mod evidence;
mod example;
mod extremes;
mod gap;
mod lines;
mod names;
mod outline;
mod properties;
mod ranges;
mod resolving;
mod roles;
mod search;
mod shape;
mod spelling;
mod splitting;
mod stated;
mod tally;
#[cfg(test)]
mod tests;
mod traversal;
mod word_form;
mod writing;

use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::problem::{Problem, Test};
use crate::spec::Spec;
use crate::statement::{Facts, Statement};
use crate::text::{excerpt, printable_line};
use crate::units::{KB, counted};
pub use assumptions::{Assumption, Inferred, Ring};
use drafting::Drafting;
use evidence::Evidence;
use example::Example;
use roles::Roles;
use shape::Shape;
use traversal::Traversal;
use writing::{GUESSED, write};

const MOST_SEARCHED_AT_FIRST: usize = 12;
/// The search begins with inputs no larger than this, or else with the smallest.
const SMALL: u64 = 4 * KB;
const LONGEST_QUOTED: usize = 200;
const NO_TESTS: &str = "there are no tests to guess a spec from; add a sample, or give --tests DIR";
const ALL_EMPTY: &str = "the tests' inputs are empty, so there is nothing to guess a spec from";

/// Its name for messages, and its bytes, which are `cleaned`.
type Input = (String, Content);

/// With what the problem's statement says. Whoever adopted that has reported any fault in it.
pub fn from_tests(problem: &Problem) -> Result<Inferred> {
    let load = |it: &Test| Ok((it.input.to_string(), Content::load(&it.input)?.cleaned()?));
    let inputs: Result<Vec<_>> = problem.checked_tests()?.iter().map(load).collect();
    let statement = (problem.statement.as_ref()).and_then(|it| Statement::read(it).ok());
    infer_with(&inputs?, &statement.map(|it| it.facts).unwrap_or_default())
}

/// A spec that accepts every input.
pub fn infer(inputs: &[Input]) -> Result<Inferred> {
    infer_with(inputs, &Facts::default())
}

fn infer_with(inputs: &[Input], facts: &Facts) -> Result<Inferred> {
    if inputs.is_empty() {
        return Err(Error::usage(NO_TESTS));
    }
    let mut inputs = Vec::from_iter(inputs);
    inputs.sort_by_key(|it| it.1.len());
    let small = inputs.partition_point(|it| it.1.len() <= SMALL).max(1);
    let spread = (0..small).step_by(small.div_ceil(MOST_SEARCHED_AT_FIRST));
    let mut searched = Vec::from_iter(spread.map(|it| inputs[it]));
    let (shape, evidence) = fitting_shape(&inputs, &mut searched, facts)?;
    if shape.parts.is_empty() {
        return Err(Error::usage(ALL_EMPTY));
    }
    let roles = Roles::new(&shape, &evidence, &facts.mentions);
    loop {
        let mut drafting = Drafting::new(&roles, facts, searched.iter().map(|it| &it.1).collect());
        drafting.add_rules();
        let narrowest = write(&drafting.draft);
        let spec = Spec::parse(&narrowest).map_err(|it| misguessed(it, &narrowest))?;
        let fault =
            |(name, bytes): &Input| Some(spec.validate(&mut bytes.reader()).err()?.in_file(name));
        let is_new = |input| searched.iter().all(|it| !std::ptr::eq(*it, input));
        match inputs.iter().find_map(|&it| Some((it, fault(it)?))) {
            None => return finished(drafting, inputs.len()),
            Some((input, _)) if is_new(input) => searched.push(input),
            Some((_, error)) => return Err(misguessed(error, &narrowest)),
        }
    }
}

/// Each input that a shape fails to fit joins those that are `searched`.
fn fitting_shape<'i>(
    inputs: &[&'i Input],
    searched: &mut Vec<&'i Input>,
    facts: &Facts,
) -> Result<(Shape, Evidence)> {
    let load = |(name, bytes): &'i Input| Example::load(name, bytes);
    'search: loop {
        let examples = searched.iter().copied().map(load);
        let examples = examples.collect::<Result<Vec<_>>>()?;
        let shape = search::cheapest(&examples, facts)?;
        let shape = splitting::split(&shape, &examples);
        let mut evidence = Evidence::new(&shape);
        for &input in inputs {
            if !Traversal::new(&shape, &load(input)?, &mut evidence).fits(&shape) {
                searched.push(input);
                continue 'search;
            }
        }
        return Ok((shape, evidence));
    }
}

fn finished(drafting: Drafting, inputs: usize) -> Result<Inferred> {
    let has_doubt = drafting.has_doubt();
    let draft = drafting.draft;
    let mut assumptions = drafting.assumptions;
    assumptions.sort_by(|a, b| a.ring.cmp(&b.ring).then(a.doubt.total_cmp(&b.doubt)));
    let body = assumptions::printed(&draft, &assumptions);
    let unread = drafting.remarks.iter().filter(|it| it.is_unread);
    let unread = unread.map(|it| printable_line(&excerpt(&it.text, 1, LONGEST_QUOTED)));
    let unread = Vec::from_iter(unread);
    let guessed = has_doubt || body.contains(GUESSED) || !draft.has_statement;
    let source = match draft.has_statement {
        true => "Read from the statement, and in part guessed".to_owned(),
        false => format!("Guessed from {}", counted(inputs, "input")),
    };
    let mut text = match guessed {
        true => format!("# {source}. Check it against the statement.\n{body}"),
        false => format!("# Read from the statement.\n{body}"),
    };
    text.extend(unread.iter().map(|it| format!("# unread: {it}\n")));
    Ok(Inferred {
        spec: Spec::parse(&text).map_err(|it| misguessed(it, &text))?,
        text,
        guessed,
        unread,
        assumptions,
        draft,
    })
}

/// The guess read the input in a way that a spec cannot.
fn misguessed(mut error: Error, text: &str) -> Error {
    if error.kind == ErrorKind::Usage {
        let cause = &error.message;
        let text = text.trim_end();
        let way_out = "correct this guess, and give it with --spec";
        error.message = format!("no spec fits the tests: {cause}; {way_out}:\n{text}");
    }
    error
}
