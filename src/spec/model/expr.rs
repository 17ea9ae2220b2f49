//! Expressions, worked out exactly or over spans. A condition is worth 1 or 0.

use super::span::Span;
use crate::error::Result;

/// A name's index in the spec. Slots rise in the order of the text.
pub type Slot = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Name(Slot),
    Apply(Op, Box<[Expr; 2]>),
    Item(Box<Subscript>),
}

/// An item of an array, or the index in its alphabet of a letter of a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Subscript {
    pub list: Slot,
    /// From zero.
    pub index: Expr,
    /// The name whose span holds the item until it is known. A letter has none.
    pub forecast: Option<Slot>,
}

/// A number, or what is wrong with the arithmetic.
type Value = Result<i128, &'static str>;

impl Subscript {
    fn value(&self, names: &[Span], lists: &[Vec<i128>]) -> Value {
        let item = self.at(self.index.value(names, lists)?, lists);
        item.ok_or("has an index outside its array or word")
    }

    fn at(&self, index: i128, lists: &[Vec<i128>]) -> Option<i128> {
        let items = lists.get(self.list)?;
        items.get(usize::try_from(index).ok()?).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Equal,
    AtMost,
    And,
    Or,
}

impl Default for Expr {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Self {
        Self::Number(value)
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl Expr {
    pub fn apply(&self, op: Op, right: impl Into<Self>) -> Self {
        Self::Apply(op, Box::new([self.clone(), right.into()]))
    }

    pub fn at_most(&self, right: impl Into<Self>) -> Self {
        self.apply(Op::AtMost, right)
    }

    pub fn times(&self, right: impl Into<Self>) -> Self {
        self.apply(Op::Multiply, right)
    }

    /// The least and the most sum of this many values that each lie within `each`. Values that are
    /// `distinct` lie at least 0, 1, 2 and so on from either bound.
    pub fn sums_of(&self, each: &Self, distinct: bool) -> [Self; 2] {
        let sum = self.times(each);
        let spread = self.times(self.apply(Op::Add, -1)).apply(Op::Divide, 2);
        match distinct {
            true => [Op::Add, Op::Subtract].map(|op| sum.apply(op, &spread)),
            false => [sum.clone(), sum],
        }
    }

    pub fn negated(&self) -> Self {
        self.apply(Op::Equal, 0)
    }

    /// `Min` or `Max`, which two equal sides do not need.
    pub fn extreme(self, op: Op, other: Self) -> Self {
        match (&self, &other) {
            _ if self == other => self,
            (Self::Number(a), Self::Number(b)) => op.value(*a, *b).map_or(self, Self::Number),
            _ => self.apply(op, other),
        }
    }

    pub fn replacing(&self, slot: Slot, with: &Self) -> Self {
        match self {
            Self::Name(name) if *name == slot => with.clone(),
            Self::Apply(op, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.replacing(slot, with));
                left.apply(*op, right)
            }
            Self::Item(item) => Self::Item(Box::new(Subscript {
                index: item.index.replacing(slot, with),
                ..**item
            })),
            _ => self.clone(),
        }
    }

    /// The value, given names that are each known to a point, and the items of arrays by slot.
    #[inline]
    pub fn value(&self, names: &[Span], lists: &[Vec<i128>]) -> Value {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Name(slot) => Ok(names[*slot].lo),
            Self::Apply(op, sides) => op.work_out(sides, names, lists),
            Self::Item(item) => item.value(names, lists),
        }
    }

    /// A span that holds every value that the expression can take.
    pub fn span(&self, names: &[Span]) -> Span {
        self.span_given(names, &[])
    }

    pub fn span_given(&self, names: &[Span], lists: &[Vec<i128>]) -> Span {
        let of = |part: &Self| part.span_given(names, lists);
        match self {
            Self::Number(value) => Span::point(*value),
            Self::Name(slot) => names[*slot],
            Self::Apply(op, sides) => op.span(of(&sides[0]), of(&sides[1])),
            Self::Item(item) => {
                let index = of(&item.index);
                match item.at(index.lo, lists) {
                    Some(known) if index.is_point() => Span::point(known),
                    _ => item.forecast.map_or(Span::ALL, |slot| names[slot]),
                }
            }
        }
    }

    pub fn names(&self) -> Vec<Slot> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Apply(_, sides) => sides.iter().flat_map(Self::names).collect(),
            Self::Item(item) => {
                let own = [item.list].into_iter().chain(item.forecast);
                own.chain(item.index.names()).collect()
            }
        }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(name) => *name == slot,
            Self::Apply(_, sides) => sides.iter().any(|side| side.mentions(slot)),
            Self::Item(item) => item.list == slot || item.index.mentions(slot),
        }
    }

    pub fn terms(&self) -> u64 {
        match self {
            Self::Apply(_, sides) => sides.iter().map(Self::terms).sum(),
            Self::Item(item) => 1 + item.index.terms(),
            _ => 1,
        }
    }
}

impl Op {
    fn work_out(self, sides: &[Expr; 2], names: &[Span], lists: &[Vec<i128>]) -> Value {
        match (self, sides[0].value(names, lists)?) {
            (Self::And, 0) => Ok(0),
            (Self::Or, 1) => Ok(1),
            (_, left) => self.value(left, sides[1].value(names, lists)?),
        }
    }

    pub fn value(self, a: i128, b: i128) -> Value {
        let borrow = || i128::from(a % b != 0 && (a < 0) != (b < 0));
        match self {
            Self::Divide | Self::Remainder if b == 0 => return Err("divides by zero"),
            Self::Power if b < 0 => return Err("has a negative power"),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|quotient| quotient - borrow()),
            Self::Remainder => a.checked_rem(b).map(|rest| rest + b * borrow()),
            Self::Power => a.checked_pow(exponent(b)),
            Self::Min | Self::And => Some(a.min(b)),
            Self::Max | Self::Or => Some(a.max(b)),
            Self::Equal => Some((a == b).into()),
            Self::AtMost => Some((a <= b).into()),
        }
        .ok_or("does not fit in 128 bits")
    }

    fn span(self, a: Span, b: Span) -> Span {
        if a.is_point()
            && b.is_point()
            && let Ok(value) = self.value(a.lo, b.lo)
        {
            return Span::point(value);
        }
        let corners = |f: fn(i128, i128) -> i128| {
            let [p, q, r, s] = [f(a.lo, b.lo), f(a.lo, b.hi), f(a.hi, b.lo), f(a.hi, b.hi)];
            Span::new(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        };
        match self {
            Self::Add => corners(i128::saturating_add),
            Self::Subtract => corners(i128::saturating_sub),
            Self::Multiply => corners(i128::saturating_mul),
            Self::Divide if b.lo > 0 => corners(i128::div_euclid),
            Self::Remainder if b.lo > 0 => remainders(a, b),
            Self::Power if a.lo >= 0 && b.lo >= 0 => corners(|a, b| a.saturating_pow(exponent(b))),
            Self::Divide | Self::Remainder | Self::Power => Span::ALL,
            Self::Min | Self::And => corners(i128::min),
            Self::Max | Self::Or => corners(i128::max),
            Self::Equal => Span::new(0, (a.lo <= b.hi && b.lo <= a.hi).into()),
            Self::AtMost => Span::new((a.hi <= b.lo).into(), (a.lo <= b.hi).into()),
        }
    }
}

/// Past 128 only the parity matters: every base but 0, 1 and -1 overflows.
fn exponent(power: i128) -> u32 {
    power.min(128 + power % 2) as u32
}

fn remainders(of: Span, by: Span) -> Span {
    if by.is_point() && of.lo.div_euclid(by.lo) == of.hi.div_euclid(by.lo) {
        return Span::new(of.lo.rem_euclid(by.lo), of.hi.rem_euclid(by.lo));
    }
    Span::new(0, by.hi - 1)
}
