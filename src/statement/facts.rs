//! What a statement says of its input. None of it has met a sample yet.

use super::term::{Name, Term};

#[derive(Debug, Default)]
pub struct Facts {
    /// In the order of the input.
    pub mentions: Vec<Mention>,
    /// What is said to count anything, such as the test cases.
    pub counts: Vec<Term>,
    pub claims: Vec<Claim>,
    /// The text of each sentence; and whether it has more to say of the input than its claims do.
    pub sentences: Vec<(String, bool)>,
    /// Those that promise something of the answer, which no bound could say.
    pub about_answer: Vec<usize>,
    /// Blocks may go on until the input ends.
    pub is_open_ended: bool,
    /// Something could have been meant in another way.
    pub is_doubtful: bool,
}

/// A value, or a list of them, that the input is said to hold.
#[derive(Clone, Debug, Default)]
pub struct Mention {
    pub name: Name,
    pub kind: Option<ValueKind>,
    /// Of the cases, lines, items and letters that it is among, from the outside in.
    pub counts: Vec<Term>,
    /// By how much its first index passes 1: 1 for `p_2 … p_n`.
    pub shift: i128,
    pub starts_line: bool,
    /// The first token of the kind of query that it belongs to.
    pub query: Option<String>,
    pub standing: Standing,
    /// The sentence, and the piece in it of its noun or else of its name.
    pub place: (usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Number,
    Text,
}

/// How surely a name is one of the input's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    #[default]
    Passing,
    /// It has bounds; or it is announced, but with no name.
    Likely,
    Announced,
}

/// What is said, how far it can be trusted, and in which sentence.
#[derive(Debug)]
pub struct Claim(pub Says, pub Weight, pub usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Says {
    Holds(Term),
    /// A key of the table `properties`.
    Has(Vec<Name>, &'static str),
    /// Each is a value that it can have, a letter, or a range of letters.
    Among(Name, Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// If it cannot be used, its sentence is unread.
    Firm,
    /// It may be about something else, as in the story. It only fills a gap.
    Aside,
    /// It is for some of the tests only.
    Partial,
}

impl Mention {
    /// A value that the statement gives no name has a number for one.
    pub fn is_named(&self) -> bool {
        self.name.base.starts_with(char::is_alphabetic)
    }

    /// `x_i` may be either of `x_1` and `x_2`, and `a_1` is an item of `a`.
    pub fn answers_to(&self, name: &Name) -> bool {
        let keys = || [self.name.key(), name.key()];
        self.name.base == name.base && (keys().contains(&name.base) || keys()[0] == keys()[1])
    }
}

impl Facts {
    pub fn knows(&self, name: &Name) -> bool {
        self.mentions.iter().any(|it| it.answers_to(name))
    }
}
