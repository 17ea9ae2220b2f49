//! A spec in the making: a shape, and a list of rules that each came from the statement or from a
//! guess.

use super::evidence::PartEvidence;
use super::shape::{Column, Expr, Shape};
use super::spelling::number;
use crate::statement::{Measure, Term};

#[derive(Clone)]
pub struct Draft {
    pub shape: Shape,
    pub parts: Vec<PartEvidence>,
    /// By column.
    pub names: Vec<String>,
    /// The least and the most of its values, or lengths. They bound it where no rule does.
    pub seen: Vec<[String; 2]>,
    pub rules: Vec<(Rule, Basis)>,
    pub has_statement: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Stated,
    Guessed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low,
    High,
}

#[derive(Clone, PartialEq)]
pub enum Rule {
    /// Of a number, or of a word's length. Of the constants that are guessed, the loosest counts.
    Bound(Column, Side, Expr),
    /// Words of the spec, and where they go.
    Text(Spot, String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    /// An alphabet or a pattern, before a length. Of these and the next, the last one counts.
    Letters(Column),
    /// A set or a pattern, in place of a range.
    Whole(Column),
    /// Such as `sorted` or `except 0`.
    After(Column),
    Require(Column),
    /// A clause of the repeat that is this part.
    With(usize),
    /// Only in a comment: something about this part that the statement does not say.
    Comment(usize),
}

impl Basis {
    pub fn stated_if(is_sure: bool) -> Self {
        if is_sure { Self::Stated } else { Self::Guessed }
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Low, Self::High];

    pub fn pick<T>(self, low: T, high: T) -> T {
        if self == Self::Low { low } else { high }
    }

    pub fn outward(self) -> i128 {
        self.pick(-1, 1)
    }

    pub fn beyond(self) -> &'static str {
        self.pick("under", "over")
    }
}

impl Spot {
    pub fn rule(self, text: impl Into<String>) -> Rule {
        Rule::Text(self, text.into())
    }
}

pub fn exactly(column: Column, value: &Expr) -> Vec<Rule> {
    Vec::from(Side::BOTH.map(|side| Rule::Bound(column, side, value.clone())))
}

impl Draft {
    pub fn add(&mut self, rules: impl IntoIterator<Item = Rule>, basis: Basis) {
        self.rules.extend(rules.into_iter().map(|it| (it, basis)));
    }

    /// `None` for a number in a range.
    pub fn form(&self, column: Column) -> Option<(Spot, &str, Basis)> {
        let spots = [Spot::Letters(column), Spot::Whole(column)];
        self.rules.iter().rev().find_map(|rule| match rule {
            (Rule::Text(at, text), basis) if spots.contains(at) => Some((*at, &**text, *basis)),
            _ => None,
        })
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|it| it.0 == *rule)
    }

    pub fn except(&self, column: Column, hole: &Expr) -> Rule {
        Spot::After(column).rule(format!("except {}", self.spelled(hole)))
    }

    pub fn is_word(&self, column: Column) -> bool {
        matches!(self.form(column), Some((Spot::Letters(_), ..)))
    }

    pub fn bounds(&self, column: Column, side: Side) -> Vec<(&Expr, Basis)> {
        Vec::from_iter(self.rules.iter().filter_map(|(rule, basis)| match rule {
            Rule::Bound(own, on, limit) if (*own, *on) == (column, side) => Some((limit, *basis)),
            _ => None,
        }))
    }

    pub fn is_stated(&self, column: Column, side: Side) -> bool {
        (self.bounds(column, side).iter()).any(|it| it.1 == Basis::Stated)
    }

    /// Such as `tree(u, v)`.
    pub fn clause(&self, repeat: usize, word: &str, columns: &[Column]) -> Rule {
        let names = Vec::from_iter(columns.iter().map(|&it| &*self.names[it]));
        Spot::With(repeat).rule(format!("{word}({})", names.join(", ")))
    }

    /// `n`, or `len(s)`.
    pub fn target(&self, column: Column) -> String {
        match self.is_word(column) {
            true => format!("len({})", self.names[column]),
            false => self.names[column].clone(),
        }
    }

    /// As a spec has it.
    pub fn spelled(&self, expr: &Expr) -> String {
        // By how tightly they bind.
        let ranks = ["∨", "≤<=≠", "+-", "*/%", "^"];
        let rank = |sign| ranks.iter().position(|it| it.contains(sign));
        let (left, sign, right) = match expr {
            Term::Number(value) => return number(*value),
            Term::Decimal(value) => return value.to_string(),
            Term::Name(column) => return self.target(*column),
            Term::Of(Measure::Bars, term) => return format!("abs({})", self.spelled(term)),
            Term::Of(_, term) => return format!("sum({})", self.spelled(term)),
            Term::Binary(sign, sides) => (&sides[0], *sign, &sides[1]),
        };
        let [a, b] = [(left, 0), (right, 1)].map(|(side, more)| {
            match side.parts().and_then(|it| rank(it.1)).zip(rank(sign)) {
                Some((own, outer)) if own < outer + more => format!("({})", self.spelled(side)),
                _ => self.spelled(side),
            }
        });
        match sign {
            '↓' => format!("min({a}, {b})"),
            '↑' => format!("max({a}, {b})"),
            '[' => format!("{a}[{b}]"),
            '-' if a == "0" => format!("-{b}"),
            '+' if right.number().is_some_and(|it| it < 0) => format!("{a} - {}", &b[1..]),
            '∨' => format!("{a} or {b}"),
            '≤' => format!("{a} <= {b}"),
            '=' => format!("{a} == {b}"),
            '≠' => format!("{a} != {b}"),
            _ => format!("{a} {sign} {b}"),
        }
    }
}
