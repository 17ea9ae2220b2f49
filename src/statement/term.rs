//! A formula. A statement's terms are over its own names, and a spec's are over its columns.

use std::sync::Arc;

/// Larger numbers are left as they are written, which keeps all arithmetic within 128 bits.
pub const LARGEST_NUMBER: u128 = 10_u128.pow(20);

#[derive(Clone, Debug, PartialEq)]
pub enum Term<N = Name> {
    Number(i128),
    Decimal(f64),
    Name(N),
    Of(Measure, Arc<Self>),
    Binary(Op, Arc<[Self; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// A word's length, or a number's magnitude.
    Bars,
    Length,
    Sum,
    /// The sum over all test cases.
    Total,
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
    Item,
    AtMost,
    Below,
    Equal,
    Unequal,
    Or,
}

/// `a_{i,1}` has the base `a` and two indexes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    /// Empty for "every value".
    pub base: String,
    pub indexes: Vec<Term>,
}

impl Op {
    fn of_integers(self, left: i128, right: i128) -> Option<i128> {
        let value = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            _ => None,
        };
        value.filter(|it| it.unsigned_abs() <= LARGEST_NUMBER)
    }
}

impl<N: Clone> Term<N> {
    /// Constants are worked out, so that equal terms are mostly written alike.
    pub fn apply(self, op: Op, right: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&self, &right)
            && let Some(value) = op.of_integers(*left, *right)
        {
            return Self::Number(value);
        }
        match (op, self.real(), right.real(), &self, &right) {
            (Op::Add, .., Self::Number(offset)) => self.plus(*offset),
            (Op::Subtract, .., Self::Number(offset)) => self.plus(-offset),
            (Op::Add, .., Self::Number(offset), _) => right.plus(*offset),
            (Op::Multiply, .., Self::Number(1), _) => right,
            (Op::Subtract, Some(left), Some(right), ..) => Self::from_real(left - right),
            (Op::Multiply, Some(left), Some(right), ..) => Self::from_real(left * right),
            (Op::Power, Some(10.0), Some(exponent @ ..0.0), ..) => {
                Self::from_real(format!("1e{exponent}").parse().unwrap_or(0.0))
            }
            _ => Self::Binary(op, Arc::new([self, right])),
        }
    }

    pub fn from_real(value: f64) -> Self {
        let error = (value - value.round()).abs();
        match error <= value.abs() * 4.0 * f64::EPSILON && value.abs() <= LARGEST_NUMBER as f64 {
            true => Self::Number(value.round() as i128),
            false => Self::Decimal(value),
        }
    }

    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Number(value) => Some(value as f64),
            Self::Decimal(value) => Some(value),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&N> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn parts(&self) -> Option<(Op, &Self, &Self)> {
        match self {
            Self::Binary(op, sides) => Some((*op, &sides[0], &sides[1])),
            _ => None,
        }
    }

    pub fn plus(&self, more: i128) -> Self {
        match self.less_offset() {
            (Self::Number(value), _) => Self::Number(value + more),
            (core, offset) if offset + more == 0 => core.clone(),
            (core, offset) => Self::Binary(
                Op::Add,
                Arc::new([core.clone(), Self::Number(offset + more)]),
            ),
        }
    }

    /// `n` and -1 for `n - 1`.
    pub fn less_offset(&self) -> (&Self, i128) {
        match self.parts() {
            Some((Op::Add, core, Self::Number(offset))) => (core, *offset),
            _ => (self, 0),
        }
    }

    pub fn negated(self) -> Self {
        Self::Number(0).apply(Op::Subtract, self)
    }

    pub fn measured(self, measure: Measure) -> Self {
        Self::Of(measure, Arc::new(self))
    }

    pub fn names(&self) -> Vec<&N> {
        match self {
            Self::Name(name) => vec![name],
            Self::Of(_, term) => term.names(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::names).collect(),
            _ => Vec::new(),
        }
    }

    /// Puts a term in place of each name. `replace` is told the measure that is taken of the name.
    pub fn substitute<M: Clone>(
        &self,
        replace: &impl Fn(&N, Option<Measure>) -> Option<Term<M>>,
    ) -> Option<Term<M>> {
        Some(match self {
            Self::Number(value) => Term::Number(*value),
            Self::Decimal(value) => Term::Decimal(*value),
            Self::Name(name) => replace(name, None)?,
            Self::Of(measure, term) => match term.name() {
                Some(name) => replace(name, Some(*measure))?,
                None => term.substitute(replace)?.measured(*measure),
            },
            Self::Binary(op, sides) => {
                (sides[0].substitute(replace)?).apply(*op, sides[1].substitute(replace)?)
            }
        })
    }
}

impl Term<usize> {
    /// Its value as a count, given each name's. `None` if it is negative, or absurd.
    pub fn count(&self, values: &[i128]) -> Option<u32> {
        self.value(values)?.try_into().ok()
    }

    fn value(&self, values: &[i128]) -> Option<i128> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Name(name) => Some(values[*name]).filter(|&it| it >= 0),
            Self::Binary(op, sides) => {
                op.of_integers(sides[0].value(values)?, sides[1].value(values)?)
            }
            _ => None,
        }
    }
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self {
            base: base.to_owned(),
            indexes: Vec::new(),
        }
    }

    /// `i`, `j` or `ij`.
    pub fn is_position(&self) -> bool {
        !self.base.is_empty() && self.base.chars().all(|it| matches!(it, 'i' | 'j'))
    }

    /// The indexes that run over positions, as `i + 1` does.
    pub fn running(&self) -> Vec<&Term> {
        self.indexes.iter().filter(|it| runs(it)).collect()
    }

    /// What tells it from other names: `x_1` for `x_{i,1}`.
    pub fn key(&self) -> String {
        let spell = |index: &Term| match index.number() {
            Some(number) => number.to_string(),
            None => index.names().into_iter().map(Name::key).collect(),
        };
        let fixed = self.indexes.iter().filter(|it| !runs(it)).map(spell);
        fixed.fold(self.base.clone(), |key, index| format!("{key}_{index}"))
    }

    /// The same with the index `i`, for any of `a_1 … a_n`.
    pub fn any_item(&self) -> Self {
        Self {
            base: self.base.clone(),
            indexes: vec![Term::Name(Self::plain("i"))],
        }
    }
}

fn runs(index: &Term) -> bool {
    index.names().into_iter().any(Name::is_position)
}
