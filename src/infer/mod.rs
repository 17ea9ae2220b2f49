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
mod cost;
mod draft;
mod drafting;
mod evidence;
mod example;
mod gap;
mod groups;
mod keys;
mod lines;
mod markers;
mod moves;
mod names;
mod outline;
mod properties;
mod ranges;
mod resolving;
mod roles;
mod search;
mod shape;
mod stated_bounds;
mod stated_forms;
mod stated_properties;
mod strain;
mod tally;
#[cfg(test)]
mod tests;
mod traversal;
mod types;
mod word_form;
mod words;
mod writing;

use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::problem::{Problem, Test};
use crate::spec::Spec;
use crate::statement::{Facts, Standing, Statement};
use crate::text::{excerpt, printable_line};
use crate::units::{KB, counted};
pub use assumptions::{Assumption, Inferred, Ring};
use drafting::Drafting;
use evidence::Evidence;
use example::Example;
use roles::Roles;
use shape::Shape;
use traversal::Traversal;
use writing::{Comments, write};

const MOST_SEARCHED_AT_FIRST: usize = 12;
const SMALL: u64 = 4 * KB;
const LONGEST_QUOTED: usize = 200;

/// `cleaned`, and with its name for messages.
type Input = (String, Content);

/// With what the problem's statement says. Whoever adopted that has reported any fault in it.
pub fn from_tests(problem: &Problem) -> Result<Inferred> {
    let load = |test: &Test| {
        Ok((
            test.input.to_string(),
            Content::load(&test.input)?.cleaned()?,
        ))
    };
    let inputs = problem
        .checked_tests()?
        .iter()
        .map(load)
        .collect::<Result<Vec<_>>>()?;
    let statement = problem
        .statement
        .as_ref()
        .and_then(|it| Statement::read(it).ok());
    read(&inputs, statement.as_ref().map(|it| &it.facts))
}

/// A spec that accepts every input.
pub fn infer(inputs: &[Input]) -> Result<Inferred> {
    read(inputs, None)
}

fn read(inputs: &[Input], stated: Option<&Facts>) -> Result<Inferred> {
    let no_facts = Facts::default();
    let facts = stated.unwrap_or(&no_facts);
    let mut inputs = Vec::from_iter(inputs);
    inputs.sort_by_key(|(_, content)| content.len());
    let small = inputs
        .partition_point(|(_, content)| content.len() <= SMALL)
        .max(1);
    let spread = inputs
        .iter()
        .take(small)
        .step_by(small.div_ceil(MOST_SEARCHED_AT_FIRST));
    let mut searched = Vec::from_iter(spread.copied());
    let (shape, evidence) = shape(&inputs, &mut searched, facts)?;
    let roles = Roles::new(&shape, &evidence, &facts.mentions);
    loop {
        let examples = Vec::from_iter(searched.iter().map(|it| &it.1));
        let mut drafting = Drafting::new(&roles, facts, &examples);
        drafting.state_forms();
        drafting.state_counts();
        drafting.state_properties(true);
        drafting.state_bounds();
        drafting.state_lengths();
        drafting.guess_ranges();
        drafting.state_properties(false);
        drafting.guess_properties();
        let narrowest = write(&drafting.draft, Comments::Seen);
        let spec = Spec::parse(&narrowest).map_err(|error| misguessed(error, &narrowest))?;
        let refused = |&input: &&'_ Input| {
            Some(
                spec.validate(&mut input.1.reader())
                    .err()?
                    .in_file(&input.0),
            )
        };
        match inputs.iter().find_map(|it| Some((*it, refused(it)?))) {
            None => return finished(drafting, stated.is_some(), inputs.len()),
            Some((input, error)) if searched.iter().any(|it| std::ptr::eq(*it, input)) => {
                return Err(misguessed(error, &narrowest));
            }
            Some((input, _)) => searched.push(input),
        }
    }
}

fn shape<'i>(
    inputs: &[&'i Input],
    searched: &mut Vec<&'i Input>,
    facts: &Facts,
) -> Result<(Shape, Evidence)> {
    if inputs.is_empty() {
        return Err(Error::usage(
            "there are no tests to guess a spec from; add a sample, or give --tests DIR",
        ));
    }
    'search: loop {
        let examples = searched
            .iter()
            .map(|(name, content)| Example::load(name, content));
        let examples = examples.collect::<Result<Vec<_>>>()?;
        let shape = search::cheapest(&examples, facts)?;
        let shape = markers::split(keys::split(shape, &examples), &examples);
        let mut evidence = Evidence::new(&shape);
        for &input in inputs {
            if !Traversal::new(&shape, &Example::load(&input.0, &input.1)?, &mut evidence)
                .fits(&shape)
            {
                searched.push(input);
                continue 'search;
            }
        }
        if shape.parts.is_empty() {
            return Err(Error::usage(
                "the tests' inputs are empty, so there is nothing to guess a spec from",
            ));
        }
        return Ok((shape, evidence));
    }
}

fn finished(mut drafting: Drafting, has_statement: bool, inputs: usize) -> Result<Inferred> {
    drafting
        .assumptions
        .sort_by(|a, b| a.ring.cmp(&b.ring).then(a.doubt.total_cmp(&b.doubt)));
    let (facts, shape) = (drafting.facts, drafting.roles.shape);
    let printed = assumptions::widened(
        &drafting.draft,
        drafting.assumptions.iter().filter(|it| it.is_printed),
    );
    let unread = facts
        .remarks
        .iter()
        .zip(&drafting.is_unread)
        .filter(|it| *it.1);
    let unread =
        Vec::from_iter(unread.map(|it| printable_line(&excerpt(&it.0.text, 1, LONGEST_QUOTED))));
    let is_left_out = |index: usize| {
        facts.mentions[index].standing == Standing::Announced
            && shape.mentions.iter().all(|it| it.1 != index)
    };
    let body = write(
        &printed,
        if has_statement {
            Comments::Guessed
        } else {
            Comments::Seen
        },
    );
    let guessed = !has_statement
        || body.contains("# guessed")
        || facts.is_doubtful
        || drafting.has_unread_rule()
        || (0..facts.mentions.len()).any(is_left_out);
    let heading = match (has_statement, guessed) {
        (false, _) => format!(
            "Guessed from {}. Check it against the statement.",
            counted(inputs, "input")
        ),
        (true, true) => {
            "Read from the statement, but in part guessed. Check it against the statement."
                .to_owned()
        }
        (true, false) => "Read from the statement.".to_owned(),
    };
    let ending = String::from_iter(unread.iter().map(|it| format!("# unread: {it}\n")));
    let text = format!("# {heading}\n{body}{ending}");
    Ok(Inferred {
        spec: Spec::parse(&text).map_err(|error| misguessed(error, &text))?,
        text,
        guessed,
        unread,
        assumptions: drafting.assumptions,
        draft: drafting.draft,
    })
}

/// The guess read the input in a way that a spec cannot.
fn misguessed(mut error: Error, text: &str) -> Error {
    if error.kind == ErrorKind::Usage {
        error.message = format!(
            "no spec fits the tests: {}; correct this guess, and give it with --spec:\n{}",
            error.message,
            text.trim_end()
        );
    }
    error
}
