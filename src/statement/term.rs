//! A formula. A statement's terms are over its own names, and a spec's are over its columns.

use std::sync::Arc;

use Term::{Binary, Decimal, Number};

/// Larger numbers are left as they are written, which keeps all arithmetic within 128 bits.
pub const LARGEST_NUMBER: u128 = 10_u128.pow(20);

#[derive(Clone, Debug, PartialEq)]
pub enum Term<N = Name> {
    Number(i128),
    Decimal(f64),
    Name(N),
    Of(Measure, Arc<Self>),
    /// Its sign is one of `+ - * / % ^ ≤ < = ≠ ∨`; `↓` and `↑` for the lesser and the greater; or
    /// `[` for an item.
    Binary(char, Arc<[Self; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    /// A word's length, or a number's magnitude.
    Bars,
    Length,
    Sum,
    /// The sum over all test cases.
    Total,
}

/// `a_{i,1}` has the base `a` and two indexes. An empty base stands for every value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub indexes: Vec<Term>,
}

type Replacing<'a, N, M> = dyn Fn(&N, Option<Measure>) -> Option<Term<M>> + 'a;

fn worked_out(left: i128, sign: char, right: i128) -> Option<i128> {
    let value = match sign {
        '+' => left.checked_add(right),
        '-' => left.checked_sub(right),
        '*' => left.checked_mul(right),
        '/' => left.checked_div_euclid(right),
        '^' => left.checked_pow(right.try_into().ok()?),
        _ => None,
    };
    value.filter(|it| it.unsigned_abs() <= LARGEST_NUMBER)
}

impl<N: Clone + PartialEq> Term<N> {
    /// Constants are worked out, so that equal terms are mostly written alike. It also takes `≥` and
    /// `>`; and `|` and `∤` for being a multiple or not.
    pub fn apply(self, sign: char, right: Self) -> Self {
        let integers = self.number().zip(right.number());
        if let Some(value) = integers.and_then(|(left, right)| worked_out(left, sign, right)) {
            return Number(value);
        }
        let (left_core, a) = self.less_offset();
        let (right_core, b) = right.less_offset();
        match (&self, sign, &right) {
            (_, '≥', _) => right.apply('≤', self),
            (_, '>', _) => right.apply('<', self),
            (_, '|', _) => self.apply('%', right).apply('=', Number(0)),
            (_, '∤', _) => self.apply('%', right).apply('≠', Number(0)),
            (_, '+', Number(offset)) => self.plus(*offset),
            (_, '-', Number(offset)) => self.plus(-offset),
            (Number(offset), '+', _) => right.plus(*offset),
            (_, '+' | '-', _) if a != 0 || b != 0 => {
                let offset = if sign == '+' { a + b } else { a - b };
                Self::apply(left_core.clone(), sign, right_core.clone()).plus(offset)
            }
            // As when lines n + 2 to n + m + 1 are counted.
            (Binary('+', both), '-', _) if both[0] == right => both[1].clone(),
            (Binary('+', both), '-', _) if both[1] == right => both[0].clone(),
            (Binary('*', both), '-', _) if both[1] == right => both[0].plus(-1).apply('*', right),
            (Number(1), '*', _) => right,
            (Number(0), '-', Decimal(value)) => Decimal(-value),
            (Decimal(a), '*', Decimal(b)) => Self::rounded(a * b),
            (Decimal(it), '*', Number(by)) | (Number(by), '*', Decimal(it)) => {
                Self::rounded(it * *by as f64)
            }
            (Number(10), '^', Number(exponent @ ..0)) => Self::parsed(&format!("1e{exponent}")),
            _ => Binary(sign, Arc::new([self, right])),
        }
    }

    /// Without the error that a product has in its last digits.
    fn rounded(product: f64) -> Self {
        Self::parsed(&format!("{product:.12e}"))
    }

    /// The number that a token spells.
    pub fn parsed(text: &str) -> Self {
        let real: f64 = text.parse().unwrap_or(0.0);
        match real.fract() == 0.0 && real.abs() <= LARGEST_NUMBER as f64 {
            true => Number(text.parse().unwrap_or(real as i128)),
            false => Decimal(real),
        }
    }

    pub fn number(&self) -> Option<i128> {
        let Number(value) = self else { return None };
        Some(*value)
    }

    pub fn name(&self) -> Option<&N> {
        let Self::Name(name) = self else { return None };
        Some(name)
    }

    /// The left side, the sign and the right side.
    pub fn parts(&self) -> Option<(&Self, char, &Self)> {
        let Binary(op, both) = self else { return None };
        Some((&both[0], *op, &both[1]))
    }

    pub fn plus(&self, more: i128) -> Self {
        match self.less_offset() {
            (Number(value), _) => Number(value + more),
            (core, offset) if offset + more == 0 => core.clone(),
            (core, offset) => Binary('+', Arc::new([core.clone(), Number(offset + more)])),
        }
    }

    /// `n` and -1 for `n - 1`.
    pub fn less_offset(&self) -> (&Self, i128) {
        match self.parts() {
            Some((core, '+', Number(offset))) => (core, *offset),
            _ => (self, 0),
        }
    }

    pub fn measured(self, measure: Measure) -> Self {
        Self::Of(measure, Arc::new(self))
    }

    pub fn names(&self) -> Vec<&N> {
        match self {
            Self::Name(name) => vec![name],
            Self::Of(_, term) => term.names(),
            Binary(_, sides) => sides.iter().flat_map(Self::names).collect(),
            _ => Vec::new(),
        }
    }

    /// Puts a term in place of each name, and of the measure that is taken of it.
    pub fn map<M: Clone + PartialEq>(&self, new: &Replacing<N, M>) -> Option<Term<M>> {
        Some(match self {
            Number(value) => Number(*value),
            Decimal(value) => Decimal(*value),
            Self::Name(name) => new(name, None)?,
            Self::Of(measure, term) if term.name().is_some() => new(term.name()?, Some(*measure))?,
            Self::Of(measure, term) => term.map(new)?.measured(*measure),
            Binary(sign, sides) => sides[0].map(new)?.apply(*sign, sides[1].map(new)?),
        })
    }
}

impl Term {
    /// A name with no index.
    pub fn named(base: &str) -> Self {
        Self::Name(Name::plain(base))
    }

    /// With a term in place of each name.
    pub fn renamed(&self, new: &dyn Fn(&Name) -> Self) -> Self {
        let measured = |name: &Name, of: Option<_>| of.into_iter().fold(new(name), Self::measured);
        let renamed = self.map(&|name, of| Some(measured(name, of)));
        renamed.unwrap_or_else(|| self.clone())
    }
}

impl Term<usize> {
    /// Its value as a count, given each name's. `None` if it is negative, or absurd.
    pub fn count(&self, values: &[i128]) -> Option<u32> {
        self.value(values)?.try_into().ok()
    }

    fn value(&self, values: &[i128]) -> Option<i128> {
        match self {
            Self::Name(name) => Some(values[*name]).filter(|&it| it >= 0),
            Binary(op, both) => worked_out(both[0].value(values)?, *op, both[1].value(values)?),
            other => other.number(),
        }
    }
}

impl Name {
    pub fn plain(base: &str) -> Self {
        let base = base.to_owned();
        let indexes = Vec::new();
        Self { base, indexes }
    }

    /// The same with the index `i`, for any of `a_1 … a_n`.
    pub fn any_item(&self) -> Self {
        let base = self.base.clone();
        let indexes = vec![Term::named("i")];
        Self { base, indexes }
    }

    pub fn is_every_value(&self) -> bool {
        self.base.is_empty()
    }

    pub fn is_position(&self) -> bool {
        matches!(&*self.base, "i" | "j" | "ij")
    }

    /// The indexes that run over positions, as `i + 1` does.
    pub fn running(&self) -> Vec<&Term> {
        let runs = |index: &&Term| index.names().into_iter().any(Name::is_position);
        self.indexes.iter().filter(runs).collect()
    }

    /// What tells it from other names: `x_1` for `x_{i,1}`.
    pub fn key(&self) -> String {
        let mut key = self.base.clone();
        let running = self.running();
        for index in self.indexes.iter().filter(|it| !running.contains(it)) {
            let letters = String::from_iter(index.names().into_iter().map(Name::key));
            key += &format!("_{}", index.number().map_or(letters, |it| it.to_string()));
        }
        key
    }
}
