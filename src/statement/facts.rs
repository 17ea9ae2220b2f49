//! What a statement says of its input. None of it has met a sample yet.

use super::term::{Name, Term};

#[derive(Debug, Default)]
pub struct Facts {
    /// In the order of the input.
    pub mentions: Vec<Mention>,
    /// What is said to count anything, such as the test cases.
    pub counts: Vec<Term>,
    pub claims: Vec<Claim>,
    /// One for each sentence.
    pub remarks: Vec<Remark>,
    /// The first value counts cases, which hold all the rest.
    pub has_cases: bool,
    pub is_directed: bool,
    /// Blocks may go on until the input ends.
    pub is_open_ended: bool,
    /// Something could have been meant in another way.
    pub is_doubtful: bool,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub text: String,
    /// It has more to say of the input than its claims do.
    pub is_unread: bool,
    /// What it promises, no bound could say.
    pub is_about_answer: bool,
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
    /// Another value has its base, so that only its very name means it.
    pub has_namesake: bool,
    /// Of its noun, or else of its name.
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub sentence: usize,
    pub piece: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Number,
    Real,
    Text,
}

/// How surely a name is one of the input's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It only comes up in passing.
    #[default]
    Passing,
    /// It has bounds; or it is announced, but with no name.
    Likely,
    Announced,
}

#[derive(Debug)]
pub struct Claim {
    pub says: Says,
    pub weight: Weight,
    pub sentence: usize,
}

/// A claim that a term holds.
pub struct Condition {
    pub term: Term,
    pub weight: Weight,
    pub sentence: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Says {
    Holds(Term),
    /// A key of the table `properties`.
    Has(Vec<Name>, &'static str),
    /// Each is a value that it can have, a letter, or a range of letters.
    Among(Name, Vec<String>),
}

/// How far a claim can be trusted, the furthest first.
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
    pub fn at(place: Place, standing: Standing) -> Self {
        Self {
            place,
            standing,
            ..Self::default()
        }
    }

    pub fn called(&self, name: &Name) -> Self {
        let name = name.clone();
        let like = self.clone();
        Self { name, ..like }
    }

    pub fn term(&self) -> Term {
        Term::Name(self.name.clone())
    }

    pub fn is_announced(&self) -> bool {
        self.standing == Standing::Announced
    }

    pub fn is_text(&self) -> bool {
        self.kind == Some(ValueKind::Text)
    }

    pub fn is_number(&self) -> bool {
        self.kind.is_some() && !self.is_text()
    }

    /// A value that the statement gives no name has a number for one.
    pub fn is_named(&self) -> bool {
        self.name.base.starts_with(char::is_alphabetic)
    }

    /// `x_i` may be either of `x_1` and `x_2`, and `a_1` is an item of `a`.
    pub fn answers_to(&self, name: &Name) -> bool {
        if self.name.base != name.base {
            return false;
        }
        let keys = [self.name.key(), name.key()];
        let is_as_indexed = self.name.indexes.is_empty() == name.indexes.is_empty();
        keys[0] == keys[1] && is_as_indexed || keys.contains(&name.base) && !self.has_namesake
    }
}

impl Facts {
    pub fn conditions(&self) -> Vec<Condition> {
        Vec::from_iter(self.claims.iter().filter_map(|claim| match &claim.says {
            Says::Holds(term) => Some(Condition {
                term: term.clone(),
                weight: claim.weight,
                sentence: claim.sentence,
            }),
            _ => None,
        }))
    }

    pub(super) fn each_of(&mut self, name: &Name, change: impl Fn(&mut Mention)) {
        let all = self.mentions.iter_mut();
        all.filter(|it| it.answers_to(name)).for_each(change);
    }

    pub fn knows(&self, name: &Name) -> bool {
        self.mentions.iter().any(|it| it.answers_to(name))
    }
}
