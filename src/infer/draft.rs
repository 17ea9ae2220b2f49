//! A spec in the making: a shape, and a list of rules that each came from the statement or from a
//! guess.

use super::shape::{Column, Expr, Shape};
use super::tally::Extremes;
use super::words::number;
use crate::statement::{Measure, Op, Term};

#[derive(Clone)]
pub struct Draft {
    pub shape: Shape,
    /// By column.
    pub values: Vec<Value>,
    /// By part.
    pub parts: Vec<PartTraits>,
    pub rules: Vec<(Rule, Basis)>,
}

#[derive(Clone)]
pub struct Value {
    pub name: String,
    /// Its numbers, or lengths. They bound it on any side on which no rule does.
    pub seen: Extremes,
}

#[derive(Clone)]
pub struct PartTraits {
    pub follows_blank: bool,
    /// For a repeat with no count.
    pub blocks: Extremes,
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
    Except(Column, Expr),
    /// The last one counts. A value with none is an integer.
    Form(Column, Form),
    /// Such as `sorted`.
    Flag(Column, &'static str),
    Require(Column, Expr),
    /// What follows `with` in the repeat that is this part.
    Clause(usize, String),
    /// Something about this part that only the samples speak for.
    Unstated(usize, String),
}

#[derive(Clone, PartialEq)]
pub enum Form {
    /// Its digits, and the least and the most that was seen.
    Decimal(u32, [String; 2]),
    /// An alphabet or a pattern, which a length follows.
    Word(String),
    /// A set or a pattern, which nothing follows.
    Whole(String),
}

impl Rule {
    pub fn exactly(column: Column, value: &Expr) -> Vec<Self> {
        Vec::from([Side::Low, Side::High].map(|side| Self::Bound(column, side, value.clone())))
    }
}

impl Draft {
    pub fn add(&mut self, rules: impl IntoIterator<Item = Rule>, basis: Basis) {
        self.rules.extend(rules.into_iter().map(|it| (it, basis)));
    }

    pub fn form(&self, column: Column) -> Option<(&Form, Basis)> {
        self.rules
            .iter()
            .rev()
            .find_map(|(rule, basis)| match rule {
                Rule::Form(own, form) if *own == column => Some((form, *basis)),
                _ => None,
            })
    }

    pub fn is_word(&self, column: Column) -> bool {
        matches!(self.form(column), Some((Form::Word(_), _)))
    }

    pub fn bounds(&self, column: Column, side: Side) -> impl Iterator<Item = (&Expr, Basis)> {
        self.rules
            .iter()
            .filter_map(move |(rule, basis)| match rule {
                Rule::Bound(own, on, limit) if (*own, *on) == (column, side) => {
                    Some((limit, *basis))
                }
                _ => None,
            })
    }

    pub fn is_stated(&self, column: Column, side: Side) -> bool {
        self.bounds(column, side).any(|it| it.1 == Basis::Stated)
    }

    /// Such as `tree(u, v)`.
    pub fn clause(&self, repeat: usize, word: &str, columns: &[Column]) -> Rule {
        let names = Vec::from_iter(columns.iter().map(|&it| self.values[it].name.as_str()));
        Rule::Clause(repeat, format!("{word}({})", names.join(", ")))
    }

    pub fn spelled(&self, expr: &Expr) -> String {
        self.spelled_above(expr, 0)
    }

    /// In brackets, if it binds less tightly than `rank`.
    fn spelled_above(&self, expr: &Expr, rank: u8) -> String {
        let (op, left, right) = match expr {
            Term::Number(value @ ..0) if rank > 2 => return format!("({})", number(*value)),
            Term::Number(value) => return number(*value),
            Term::Decimal(value) => return value.to_string(),
            Term::Name(column) if self.is_word(*column) => {
                return format!("len({})", self.values[*column].name);
            }
            Term::Name(column) => return self.values[*column].name.clone(),
            Term::Of(Measure::Sum | Measure::Total, term) => {
                return format!("sum({})", self.spelled(term));
            }
            Term::Of(_, term) => (Op::Max, &**term, &Expr::clone(term).negated()),
            Term::Binary(op, sides) => (*op, &sides[0], &sides[1]),
        };
        let whole = |term| self.spelled(term);
        let (own, sign, right) = match (op, right) {
            (Op::Min, _) => return format!("min({}, {})", whole(left), whole(right)),
            (Op::Max, _) => return format!("max({}, {})", whole(left), whole(right)),
            (Op::Item, _) => return format!("{}[{}]", whole(left), whole(right)),
            (Op::Or, _) => (0, "or", right),
            (Op::AtMost, _) => (1, "<=", right),
            (Op::Below, _) => (1, "<", right),
            (Op::Equal, _) => (1, "==", right),
            (Op::Unequal, _) => (1, "!=", right),
            (Op::Add, Term::Number(offset @ ..0)) => (2, "-", &Term::Number(-offset)),
            (Op::Add, _) => (2, "+", right),
            (Op::Subtract, _) => (2, "-", right),
            (Op::Multiply, _) => (3, "*", right),
            (Op::Divide, _) => (3, "/", right),
            (Op::Remainder, _) => (3, "%", right),
            (Op::Power, _) => (4, "^", right),
        };
        let right = self.spelled_above(right, own + 1);
        let text = match (op, left) {
            (Op::Subtract, Term::Number(0)) => format!("-{right}"),
            _ => format!(
                "{} {sign} {right}",
                self.spelled_above(left, own + u8::from(op == Op::Power))
            ),
        };
        if own < rank {
            format!("({text})")
        } else {
            text
        }
    }
}
