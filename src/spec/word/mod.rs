//! Words whose letters depend on one another: those of a regular expression, and balanced brackets.

mod automaton;
mod lengths;
mod letters;

use std::sync::Arc;

pub use automaton::Automaton;
pub use lengths::{ENDLESS, finite};
pub use letters::{Letters, each_letter, indices_in, nearest_letter};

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
        let mut progress = Progress::default();
        let fault = letters.iter().position(|&it| !progress.add(self, it));
        let can_end = match self {
            Self::Balanced => progress.open.is_empty(),
            Self::Pattern(pattern) => pattern.can_end(progress.state, 0),
        };
        fault.or((!can_end).then_some(letters.len()))
    }
}

/// How far the start of a word has got through its grammar.
#[derive(Default)]
pub struct Progress {
    state: u32,
    /// The brackets that are still to be closed.
    open: Vec<u8>,
}

impl Progress {
    /// False if the letter cannot stand here.
    #[inline]
    pub fn add(&mut self, grammar: &Grammar, letter: u8) -> bool {
        match grammar {
            Grammar::Balanced if letter % 2 == 1 => return self.open.pop() == Some(letter - 1),
            Grammar::Balanced => self.open.push(letter),
            Grammar::Pattern(pattern) => match pattern.after(self.state, letter) {
                Some(next) => self.state = next,
                None => return false,
            },
        }
        true
    }

    /// The letters after which the word can end in `later` more.
    pub fn toward_end(&self, grammar: &Grammar, later: u64) -> Letters {
        /// Every even index.
        const OPENING: Letters = u128::MAX / 3;
        let closing = self.open.last().map_or(0, |&bracket| 2 << bracket);
        match grammar {
            Grammar::Pattern(pattern) => pattern.letters_toward(self.state, later),
            Grammar::Balanced if later > self.open.len() as u64 => closing | OPENING,
            Grammar::Balanced => closing,
        }
    }
}
