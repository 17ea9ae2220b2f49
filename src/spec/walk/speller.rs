//! Says, letter by letter, which letters still lead to a valid word of the chosen length.

use super::measure::RunningMeasure;
use super::request::{Flow, stuck};
use crate::spec::model::{Measure, Position, Slot, Span, Var};
use crate::spec::word::{Grammar, Letters, Progress};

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

impl Speller<'_> {
    /// Has `choose` pick each letter from those that can stand there. Each rule alone always leaves
    /// one, but two together may not.
    pub fn spell(&mut self, mut choose: impl FnMut(Letters, Position) -> Option<u8>) -> Flow {
        let alphabet: Letters = (1 << self.var.alphabet().len()) - 1;
        let mut progress = Progress::default();
        let mut quotas = self.quotas();
        let grammar = self.var.grammar.as_ref();
        for position in Position::all(self.length) {
            let later = position.later();
            let mut allowed =
                alphabet & grammar.map_or(alphabet, |it| progress.toward_end(it, later));
            for &(counted, left) in &quotas {
                if left.hi == 0 {
                    allowed &= !counted;
                }
                if left.lo > later.into() {
                    allowed &= counted;
                }
            }
            if let Some(letter) = self.start.get(position.index as usize) {
                allowed &= 1 << letter;
            }
            let letter = (allowed != 0).then(|| choose(allowed, position)).flatten();
            let goes_on = |&letter: &u8| grammar.is_none_or(|it| progress.add(it, letter));
            let Some(letter) = letter.filter(goes_on) else {
                return stuck(format!("no letters fit every rule for `{}`", self.var.name));
            };
            for (_, left) in quotas.iter_mut().filter(|it| it.0 >> letter & 1 == 1) {
                *left = Span::new(left.lo - 1, left.hi - 1);
            }
            self.letters.push(letter);
        }
        Ok(())
    }

    /// The alphabet, in groups within which no rule tells one letter from another.
    pub fn alike(&self) -> Vec<Letters> {
        let size = self.var.alphabet().len();
        let mut groups = match &self.var.grammar {
            None if !self.var.role.kept => vec![(1 << size) - 1],
            Some(Grammar::Pattern(pattern)) if !self.var.role.kept => pattern.classes.clone(),
            _ => (0..size).map(|letter| 1 << letter).collect(),
        };
        for (counted, _) in self.quotas() {
            let halves = groups.iter().flat_map(|it| [it & counted, it & !counted]);
            groups = halves.filter(|&group| group != 0).collect();
        }
        groups
    }

    /// For each `count(...)` of the word: the letters that it counts, and how many there may be.
    fn quotas(&self) -> Vec<(Letters, Span)> {
        let with = |letters: Letters, index: &i128| letters | 1 << index;
        let quota = |running: &RunningMeasure| match running.measure {
            Measure::Count(counted) => Some((counted.iter().fold(0, with), running.allowed)),
            _ => None,
        };
        self.measures.iter().filter_map(quota).collect()
    }
}
