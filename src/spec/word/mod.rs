//! Words whose letters depend on one another: those of a regular expression, balanced brackets,
//! and words with a counted letter. A `Speller` says, letter by letter, which letters still lead
//! to a valid word of the chosen length, so every source builds such words with no second try.

mod automaton;
mod grammar;
mod lengths;
mod letters;
mod speller;

pub use automaton::Automaton;
pub use grammar::Grammar;
pub use lengths::{ENDLESS, finite};
pub use letters::{each_letter, nearest_letter};
pub use speller::Speller;
