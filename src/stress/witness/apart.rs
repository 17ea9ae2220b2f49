//! Inputs that hold several cases. A program that leaves state behind answers them in one way
//! together, and in another apart.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::testimony::{Hearing, Testimony};
use crate::error::Result;
use crate::files::{Content, Spool};
use crate::judge::Outcome;
use crate::spec::{Entry, FieldShape, Record, Slot, Spec};
use crate::units::MB;
use crate::verdict::Verdict;

const LARGEST_INPUT: u64 = 16 * MB;
const NOT_RESET: &str = "the same cases get other answers when they are split between two inputs; \
    look for state that is not reset between cases";

pub struct Cases<'a> {
    spec: &'a Spec,
    /// Of the count, and of the repeat.
    slots: [Slot; 2],
    blocks: Vec<Record>,
}

impl<'a> Cases<'a> {
    /// Whether an input is only a count, named as a number of cases is, and that many blocks.
    pub fn are_in(spec: &Spec) -> bool {
        let mut outermost = spec.fields();
        outermost.retain(|it| it.within.is_none());
        let [count, repeat] = outermost.as_slice() else {
            return false;
        };
        let name = count.name.to_lowercase();
        matches!(repeat.shape, FieldShape::Repeat { graph: None })
            && (name.starts_with('t') || name.contains("case") || name == "repeat")
    }

    /// `None` unless it has two or more.
    pub fn of(spec: &'a Spec, input: &Content) -> Option<Self> {
        let record =
            Self::are_in(spec).then(|| spec.record(&input.head(LARGEST_INPUT).ok()?).ok())??;
        match <[Entry; 2]>::try_from(record).ok()? {
            [count, Entry::Blocks(repeat, blocks)] if blocks.len() > 1 => Some(Self {
                spec,
                slots: [count.slot(), repeat],
                blocks,
            }),
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        self.blocks.len()
    }

    /// An input of just these, if the spec allows it.
    pub fn only(&self, cases: Range<usize>) -> Result<Option<Content>> {
        let record = vec![
            Entry::One(self.slots[0], cases.len() as i128),
            Entry::Blocks(self.slots[1], self.blocks[cases].to_vec()),
        ];
        let input = self.spec.replay(&record, None, LARGEST_INPUT)?;
        let is_faithful = |input: &Vec<u8>| self.spec.record(input).is_ok_and(|it| it == record);
        Ok(input.filter(is_faithful).map(Content::from))
    }
}

/// Cases that are numbered in the output, or that build on each other, differ apart even when all
/// is well. So this accuses only if no answered input has differed, and one has not.
pub fn run_apart(hearing: &mut Hearing) -> Result<Testimony> {
    let Some(apart) = output_in_halves(hearing)? else {
        return Ok(Testimony::default());
    };
    let (differs, builds) = (hearing.differs_from(apart)?, hearing.setup.builds);
    if hearing.is_answered {
        builds.cases_apart[usize::from(differs)].store(true, Relaxed);
    }
    let accuses = differs && builds.cases_are_independent();
    Ok(Testimony {
        accusation: accuses.then(|| Outcome::new(Verdict::WrongAnswer, NOT_RESET)),
        faults: Vec::new(),
    })
}

fn output_in_halves(hearing: &mut Hearing) -> Result<Option<Content>> {
    let (setup, mut outputs) = (hearing.setup, Spool::default());
    let spec = setup.space.spec.as_ref();
    let Some(cases) = spec.and_then(|it| Cases::of(it, &hearing.case.input)) else {
        return Ok(None);
    };
    let runner = hearing.runners.of(setup.builds.plain, hearing.start)?;
    for half in [0..cases.count() / 2, cases.count() / 2..cases.count()] {
        match cases
            .only(half)?
            .map(|it| runner.execute(&it))
            .transpose()?
        {
            Some(trial) if trial.outcome.verdict.is_accepted() => {
                trial.output.cleaned()?.copy_to(&mut outputs)?
            }
            _ => return Ok(None),
        }
    }
    outputs.finish().map(Some)
}
