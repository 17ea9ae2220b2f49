//! Guesses a spec from example inputs: first a shape (`search`), then what the examples show of
//! each of its columns (`evidence`), then bounds and properties (`roles`), and last the text.
//!
//! The shape is sought among a few small examples only. One that it then fails to fit joins them,
//! and the search begins again; so each large example is read about once.

mod bounds;
mod caps;
mod clauses;
mod constants;
mod declarations;
mod evidence;
mod example;
mod groups;
mod keys;
mod lines;
mod markers;
mod moves;
mod names;
mod roles;
mod search;
mod shape;
mod strain;
mod tally;
#[cfg(test)]
mod tests;
mod traversal;
mod types;
mod word_form;
mod words;
mod writing;

use crate::error::{Error, Result};
use crate::files::Content;
use crate::problem::Problem;
use crate::spec::Spec;
use crate::units::KB;
use evidence::Evidence;
use example::Example;
use roles::Roles;
use traversal::Traversal;

const MOST_SEARCHED_AT_FIRST: usize = 12;
const SMALL: u64 = 4 * KB;

pub struct Inferred {
    /// With comments that mark what was guessed.
    pub text: String,
    pub spec: Spec,
}

pub fn from_tests(problem: &Problem) -> Result<Inferred> {
    let load = |test: &crate::problem::Test| {
        Ok((
            test.input.to_string(),
            Content::load(&test.input)?.cleaned()?,
        ))
    };
    infer(
        &problem
            .checked_tests()?
            .iter()
            .map(load)
            .collect::<Result<Vec<_>>>()?,
    )
}

/// A spec that accepts every input. Each is `cleaned`, and comes with its name for messages.
pub fn infer(inputs: &[(String, Content)]) -> Result<Inferred> {
    let mut inputs = Vec::from_iter(inputs);
    inputs.sort_by_key(|(_, content)| content.len());
    let text = guess(&inputs)?;
    let spec = Spec::parse(&text).map_err(|error| misguessed(error, &text))?;
    for (name, content) in inputs {
        let validated = spec.validate(&mut content.reader());
        validated.map_err(|error| misguessed(error.in_file(name), &text))?;
    }
    Ok(Inferred { text, spec })
}

fn guess(smallest_first: &[&(String, Content)]) -> Result<String> {
    let small = smallest_first
        .partition_point(|(_, content)| content.len() <= SMALL)
        .max(1);
    let spread = smallest_first
        .iter()
        .take(small)
        .step_by(small.div_ceil(MOST_SEARCHED_AT_FIRST));
    let mut searched = spread
        .map(|(name, content)| Example::load(name, content))
        .collect::<Result<Vec<_>>>()?;
    if searched.is_empty() {
        return Err(Error::usage(
            "there are no tests to guess a spec from; add a sample, or give --tests DIR",
        ));
    }
    'search: loop {
        let shape = search::simplest(&searched)?;
        let shape = markers::split(keys::split(shape, &searched), &searched);
        let mut evidence = Evidence::new(&shape);
        for (name, content) in smallest_first {
            let example = Example::load(name, content)?;
            if !Traversal::new(&shape, &example, &mut evidence).fits(&shape) {
                searched.push(example);
                continue 'search;
            }
        }
        if shape.parts.is_empty() {
            return Err(Error::usage(
                "the tests' inputs are empty, so there is nothing to guess a spec from",
            ));
        }
        return Ok(writing::write(
            &Roles::new(&shape, &evidence),
            smallest_first.len(),
        ));
    }
}

/// The guess read the input in a way that a spec cannot.
fn misguessed(mut error: Error, text: &str) -> Error {
    if error.kind == crate::error::ErrorKind::Usage {
        error.message = format!(
            "no spec fits the tests: {}; correct this guess, and give it with --spec:\n{}",
            error.message,
            text.trim_end()
        );
    }
    error
}
