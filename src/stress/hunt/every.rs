//! Every valid input, the smallest first.

use crate::error::{Error, Result};
use crate::spec::{Range, Spec};
use crate::stress::{Draft, Hunt, Round, Run, Setup};
use crate::units::{MB, show_count};

const MOST_INPUTS: u64 = 1_000_000;
const INPUTS_PER_BATCH: usize = 2048;
const BYTES_PER_BATCH: u64 = 4 * MB;

pub struct Every<'a> {
    inputs: Box<dyn Iterator<Item = Result<Vec<u8>>> + Send + 'a>,
    run: Run,
}

impl<'a> Every<'a> {
    /// Among other hunts, only if it may get to the end.
    pub fn new(setup: &'a Setup, run: Run) -> Option<Self> {
        let suits = setup.plan.hunts.len() == 1 || setup.input_count().is_some();
        let inputs = Box::new(setup.space.spec.as_ref()?.enumerate().fuse());
        suits.then_some(Self { inputs, run })
    }
}

impl<'a> Hunt<'a> for Every<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        let mut rounds = Vec::new();
        let mut bytes = 0;
        while rounds.len() < INPUTS_PER_BATCH
            && bytes < BYTES_PER_BATCH
            && let Some(input) = self.inputs.next().transpose()?
        {
            bytes += input.len() as u64;
            rounds.push(Round::new(Draft::Ready(input.into()), self.run));
        }
        Ok(rounds)
    }
}

/// For `--exhaustive`. `ranges` have already narrowed the spec. Too many is an error.
pub fn count_inputs(spec: Option<&Spec>, ranges: &[Range]) -> Result<u64> {
    let no_spec = || Error::usage("--exhaustive needs a spec to list the inputs; add --spec");
    let spec = spec.ok_or_else(no_spec)?;
    match spec.count(MOST_INPUTS)? {
        Some(0) => Err(Error::usage(
            "no input satisfies the spec; loosen it, or the ranges",
        )),
        Some(count) => Ok(count),
        None => {
            let suggested = spec.suggest_ranges(MOST_INPUTS);
            let options = Vec::from_iter(suggested.iter().map(Range::as_option));
            let advice = match (options.is_empty(), ranges.is_empty()) {
                (true, _) => {
                    "narrow it with --range NAME=LOW..HIGH, or leave out --exhaustive".to_owned()
                }
                (false, true) => format!("try {}", options.join(" ")),
                (false, false) => format!("try adding {}", options.join(" ")),
            };
            Err(Error::usage(format!(
                "there are more than {} inputs, too many to run them all; {advice}",
                show_count(MOST_INPUTS)
            )))
        }
    }
}
