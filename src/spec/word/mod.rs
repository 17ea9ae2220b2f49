//! Words whose letters depend on one another: those of a regular expression, balanced brackets,
//! and words with a counted letter. A `Speller` says, letter by letter, which letters still lead
//! to a valid word of the chosen length, so every source builds such words with no second try.

mod automaton;
mod lengths;

use std::sync::Arc;

use super::measure::{Measure, Position, RunningMeasure};
use super::model::Var;
use super::span::Span;
pub use automaton::Automaton;

/// The greatest length of a word whose pattern sets none.
pub const ENDLESS: i128 = 1 << 40;
/// How much longer than it must be such a word is made.
const ENDLESS_REACH: i128 = 100;

/// Every even index.
const OPENING_BRACKETS: Letters = u128::MAX / 3;

/// One bit for each index in an alphabet, which is ASCII.
pub type Letters = u128;

#[derive(Clone, Debug)]
pub enum Grammar {
    /// The alphabet is pairs of an opening and a closing bracket.
    Balanced,
    Pattern(Arc<Automaton>),
}

impl Grammar {
    pub fn has_length(&self, length: i128) -> bool {
        match self {
            Self::Balanced => length % 2 == 0,
            Self::Pattern(pattern) => pattern.can_end(Automaton::START, length as u64),
        }
    }

    /// The index of the first letter that cannot stand, or the length if the word ends too soon.
    pub fn first_fault(&self, letters: &[u8]) -> Option<usize> {
        let Self::Pattern(pattern) = self else {
            let mut open = Vec::new();
            let fault = letters.iter().position(|&letter| !nest(&mut open, letter));
            return fault.or((!open.is_empty()).then_some(letters.len()));
        };
        let mut state = Automaton::START;
        for (index, &letter) in letters.iter().enumerate() {
            match pattern.after(state, letter) {
                Some(next) => state = next,
                None => return Some(index),
            }
        }
        (!pattern.can_end(state, 0)).then_some(letters.len())
    }
}

/// False if `bracket` closes nothing.
fn nest(open: &mut Vec<u8>, bracket: u8) -> bool {
    if bracket.is_multiple_of(2) {
        open.push(bracket);
        return true;
    }
    open.pop() == Some(bracket - 1)
}

/// The lengths to generate, of those that `span` allows.
pub fn finite(span: Span) -> Span {
    match span.hi {
        ENDLESS => Span::new(span.lo, span.nearest(span.lo + ENDLESS_REACH)),
        _ => span,
    }
}

fn letters_of(indices: &[i128]) -> Letters {
    indices.iter().fold(0, |set, index| set | 1 << index)
}

pub fn each_letter(mut letters: Letters) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (letters != 0).then(|| letters.trailing_zeros() as u8)?;
        letters &= letters - 1;
        Some(lowest)
    })
}

pub fn nearest_letter(letters: Letters, wish: i128) -> Option<u8> {
    match wish {
        0..128 if letters >> wish & 1 == 1 => Some(wish as u8),
        _ => each_letter(letters).min_by_key(|&letter| wish.abs_diff(letter.into())),
    }
}

/// One word of a known length, under way.
pub struct Speller<'s> {
    pub length: u64,
    /// As indices in the alphabet.
    pub letters: Vec<u8>,
    pub measures: Vec<RunningMeasure<'s>>,
    var: &'s Var,
}

impl<'s> Speller<'s> {
    pub fn new(var: &'s Var, length: u64, measures: Vec<RunningMeasure<'s>>) -> Self {
        Self {
            length,
            letters: Vec::new(),
            measures,
            var,
        }
    }

    /// Has `choose` pick each letter from those that can stand there. `None` at a dead end, which
    /// takes two rules at odds.
    pub fn spell(&mut self, mut choose: impl FnMut(Letters, Position) -> Option<u8>) -> Option<()> {
        let alphabet: Letters = (1 << self.var.alphabet().len()) - 1;
        let (mut state, mut open, mut quotas) = (Automaton::START, Vec::new(), self.quotas());
        for index in 0..self.length {
            let count = self.length;
            let position = Position { index, count };
            let later = position.later();
            let mut allowed = match &self.var.grammar {
                None => alphabet,
                Some(Grammar::Pattern(pattern)) => pattern.letters_toward(state, later),
                Some(Grammar::Balanced) => {
                    let closing = open.last().map_or(0, |&bracket: &u8| 2u128 << bracket);
                    match later > open.len() as u64 {
                        true => closing | (alphabet & OPENING_BRACKETS),
                        false => closing,
                    }
                }
            };
            for &(counted, left) in &quotas {
                if left.hi == 0 {
                    allowed &= !counted;
                }
                if left.lo > later.into() {
                    allowed &= counted;
                }
            }
            if allowed == 0 {
                return None;
            }
            let letter = choose(allowed, position)?;
            match &self.var.grammar {
                None => {}
                Some(Grammar::Pattern(pattern)) => state = pattern.after(state, letter)?,
                Some(Grammar::Balanced) => _ = nest(&mut open, letter),
            }
            for (_, left) in quotas
                .iter_mut()
                .filter(|(counted, _)| counted >> letter & 1 == 1)
            {
                *left = Span::new(left.lo - 1, left.hi - 1);
            }
            self.letters.push(letter);
        }
        Some(())
    }

    /// The alphabet, in groups within which no rule tells one letter from another.
    pub fn alike(&self) -> Vec<Letters> {
        let size = self.var.alphabet().len();
        let mut groups = match &self.var.grammar {
            None if !self.var.role.kept => vec![(1 << size) - 1],
            Some(Grammar::Pattern(pattern)) if !self.var.role.kept => pattern.classes().to_vec(),
            _ => (0..size).map(|letter| 1 << letter).collect(),
        };
        for (counted, _) in self.quotas() {
            let halves = groups
                .iter()
                .flat_map(|group| [group & counted, group & !counted]);
            groups = halves.filter(|&group| group != 0).collect();
        }
        groups
    }

    /// For each `count(...)` of the word: the letters that it counts, and how many there may be.
    fn quotas(&self) -> Vec<(Letters, Span)> {
        let quota = |running: &RunningMeasure| match running.measure {
            Measure::Count(counted) => Some((letters_of(counted), running.allowed)),
            _ => None,
        };
        self.measures.iter().filter_map(quota).collect()
    }
}
