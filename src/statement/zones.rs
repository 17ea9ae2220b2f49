//! A sentence about the input first announces values, and then explains them: "the next line holds
//! k, the length of s". Names and nouns in the explanation announce nothing.

use super::pieces::{Piece, is_counted};
use super::vocabulary::Meaning;

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Opening,
    Announcing,
    Explaining,
    /// After "it is guaranteed".
    Promising,
}

/// The zone of each piece.
pub fn zones(pieces: &[Piece]) -> Vec<Zone> {
    use Meaning::{Contains, Explains, Line, Maybe, Promise, Sum, Then};
    let next = |zone: &mut Zone, at: usize| {
        let announces = |it: &Piece| matches!(it, Piece::Count(_) | Piece::Word(Line));
        *zone = match (&pieces[at], *zone) {
            (Piece::Word(Promise), _) => Zone::Promising,
            (Piece::Chain(chain), Zone::Explaining)
                if chain.signs == ['='] && pieces[at - 1] == Piece::Word(Meaning::Condition) =>
            {
                Zone::Opening
            }
            (Piece::Word(Then), _) if pieces[at + 1..].iter().take(3).any(announces) => {
                Zone::Announcing
            }
            (
                Piece::Word(Explains | Maybe) | Piece::Sign('—' | '-'),
                Zone::Opening | Zone::Announcing,
            )
            | (Piece::Word(Sum), Zone::Opening) => Zone::Explaining,
            (Piece::Word(Line | Contains), Zone::Opening) => Zone::Announcing,
            (Piece::Count(_), Zone::Opening) if is_counted(&pieces[at + 1..]) => Zone::Announcing,
            (_, same) => same,
        };
        Some(*zone)
    };
    (0..pieces.len()).scan(Zone::Opening, next).collect()
}
