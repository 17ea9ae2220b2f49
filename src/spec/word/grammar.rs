//! The rules that tie the letters of a word together.

use std::sync::Arc;

use super::automaton::Automaton;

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
pub fn nest(open: &mut Vec<u8>, bracket: u8) -> bool {
    if bracket.is_multiple_of(2) {
        open.push(bracket);
        return true;
    }
    open.pop() == Some(bracket - 1)
}
