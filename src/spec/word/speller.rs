//! Says, letter by letter, which letters still lead to a valid word of the chosen length.

use super::automaton::Automaton;
use super::grammar::{Grammar, nest};
use super::letters::{Letters, letters_of};
use crate::spec::expr::Slot;
use crate::spec::measure::{Position, RunningMeasure};
use crate::spec::model::{Measure, Var};
use crate::spec::span::Span;
use crate::spec::walk::{Flow, WalkStop};

/// Every even index.
const OPENING_BRACKETS: Letters = u128::MAX / 3;

/// One word of a known length, under way.
pub struct Speller<'s> {
    pub length: u64,
    /// As indices in the alphabet.
    pub letters: Vec<u8>,
    /// The letters that it must start with.
    pub start: Vec<u8>,
    pub measures: Vec<RunningMeasure<'s>>,
    pub var: &'s Var,
    pub slot: Slot,
}

impl<'s> Speller<'s> {
    pub fn new(slot: Slot, var: &'s Var, length: u64, measures: Vec<RunningMeasure<'s>>) -> Self {
        Self {
            length,
            letters: Vec::new(),
            start: Vec::new(),
            measures,
            var,
            slot,
        }
    }

    /// Has `choose` pick each letter from those that can stand there. It takes two rules at odds
    /// to be stuck.
    pub fn spell(&mut self, choose: impl FnMut(Letters, Position) -> Option<u8>) -> Flow {
        let name = &self.var.name;
        let stuck = || WalkStop::Stuck(format!("no letters fit every rule for `{name}`"));
        self.try_spell(choose).ok_or_else(stuck)
    }

    fn try_spell(&mut self, mut choose: impl FnMut(Letters, Position) -> Option<u8>) -> Option<()> {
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
            if let Some(letter) = self.start.get(index as usize) {
                allowed &= 1 << letter;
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
