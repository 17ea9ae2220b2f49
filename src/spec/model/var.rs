//! A name of a spec: what its text declares, and what the analysis finds out about it.

use super::expr::{Expr, Op, Slot};
use super::order::Order;
use super::span::{Domain, Span};
use crate::spec::word::Grammar;

/// A name. Every kind is an integer in `lo..hi`: see `ValueKind`.
#[derive(Clone, Debug, Default)]
pub struct Var {
    pub name: String,
    pub line: u64,
    pub kind: ValueKind,
    pub lo: Expr,
    pub hi: Expr,
    /// Runs of values that it cannot take, each by its two ends.
    pub holes: Vec<[Expr; 2]>,
    /// Earlier arrays whose items it cannot take.
    pub avoids: Vec<Slot>,
    pub list: Option<List>,
    /// Of its items, or else of its values from block to block.
    pub order: Option<Order>,
    pub row_rule: Option<RowRule>,
    pub grammar: Option<Grammar>,
    /// What joins it to the next value in place of a space, as in `3,4`.
    pub mark: Option<u8>,
    /// The slots, just after its own, of what expressions ask of this array or word.
    pub measures: Vec<Slot>,
    /// An expression takes one of its items or letters.
    pub indexed: bool,
    /// Holds every value that the text allows, before any `Range`.
    pub declared: Span,
    /// Holds every value of every valid input.
    pub span: Span,
    pub role: NameRole,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ValueKind {
    #[default]
    Integer,
    /// In units of the last of this many digits.
    Decimal(u32),
    /// The index of one of these words.
    Choice(Vec<String>),
    /// The length of a word over these letters.
    Word(Vec<u8>),
    /// The number of blocks of an `OpenEnd`: chosen like any value, but not written.
    Blocks,
    /// Goes through its range, with the blocks of a repeat or the items of an array.
    Position,
    /// Follows from the array or word before it.
    Measure(Measure),
    /// What the blocks of this inner repeat add to the `sum` clause of an outer one.
    Subtotal(Slot),
    /// Set by the walk, and no part of the input.
    Hidden,
}

/// What an expression asks of an array or a word.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Sum,
    Min,
    Max,
    /// How many items are among these values, or letters among these indices.
    Count(Vec<i128>),
    /// The item this far from the first.
    Item(Expr),
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub count: Expr,
    /// The `i` of `p[i in 2..n]`.
    pub position: Option<Slot>,
    pub distinct: bool,
}

/// What ties an array or word to itself in the other blocks of its repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowRule {
    Distinct,
    Symmetric,
}

/// What a name means to the rest of the spec.
#[derive(Clone, Debug, Default)]
pub struct NameRole {
    /// Something later depends on its value.
    pub used: bool,
    /// It decides the size of the input.
    pub sized: bool,
    /// It is an end of an edge.
    pub vertex: bool,
    /// It is in a `Tuple`.
    pub unique: bool,
    /// It is among the `Var::avoids` of a later name.
    pub avoided: bool,
    /// It may be the x or the y of a point.
    pub axis: Option<usize>,
    /// Nothing follows it on the first line of a block that has a terminator.
    pub ends_line: bool,
    /// A value within its bounds can still break a rule.
    pub has_rules: bool,
    /// Its items or letters are asked for one at a time.
    pub stepwise: bool,
    /// Its items or letters are kept in `Names::lists`.
    pub kept: bool,
    /// It competes with later names for a budget, which this value is enough to spend.
    pub enough: Option<i128>,
    /// Indices in `Spec::needs` of what a value must leave possible.
    pub needs: Vec<usize>,
    /// Likewise, for what a generator would like to hold.
    pub wishes: Vec<usize>,
}

impl Var {
    pub fn new(name: &str, line: u64, kind: ValueKind, lo: Expr, hi: Expr) -> Self {
        Self {
            name: name.to_owned(),
            line,
            kind,
            lo,
            hi,
            ..Self::default()
        }
    }

    pub fn hidden() -> Self {
        Self::new("", 0, ValueKind::Hidden, i128::MIN.into(), i128::MAX.into())
    }

    /// Its bounds, and the ends of its holes.
    pub fn limits(&self) -> impl Iterator<Item = &Expr> {
        let bounds = [&self.lo, &self.hi];
        bounds.into_iter().chain(self.holes.as_flattened())
    }

    /// `span` without what is surely in a hole, given a span for each end of one.
    pub fn outside_holes(&self, span: Span, of_end: impl Fn(&Expr) -> Span) -> Domain {
        let surely = |[lo, hi]: &[Expr; 2]| Span::new(of_end(lo).hi, of_end(hi).lo);
        Domain::new(span, self.holes.iter().map(surely).collect())
    }

    /// Some of its values may be taken, by another array or by its own earlier rows.
    pub fn keeps_apart(&self) -> bool {
        !self.avoids.is_empty() || self.row_rule == Some(RowRule::Distinct)
    }

    /// How many integers lie within its bounds.
    pub fn width(&self) -> Expr {
        self.hi.apply(Op::Subtract, &self.lo).apply(Op::Add, 1)
    }

    /// The index of an array that names it.
    pub fn position(&self) -> Option<Slot> {
        self.list.as_ref()?.position
    }

    /// It is an array or a word.
    pub fn has_parts(&self) -> bool {
        self.list.is_some() || self.is_word()
    }

    pub fn is_distinct_list(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.distinct)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, ValueKind::Word(_))
    }

    /// Empty unless it is a word.
    pub fn alphabet(&self) -> &[u8] {
        match &self.kind {
            ValueKind::Word(alphabet) => alphabet,
            _ => &[],
        }
    }

    /// The indices in its alphabet.
    pub fn letters(&self) -> Span {
        Span::new(0, self.alphabet().len() as i128 - 1)
    }

    /// Holds every value or item, or the index of every letter.
    pub fn values(&self) -> Span {
        if self.is_word() {
            self.letters()
        } else {
            self.span
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, ValueKind::Integer | ValueKind::Decimal(_))
    }

    pub fn is_single_number(&self) -> bool {
        self.is_number() && self.list.is_none()
    }

    /// Something later looks at its items or letters, or at a measure of them.
    pub fn is_examined(&self) -> bool {
        self.role.kept || !self.measures.is_empty()
    }

    /// Its value follows from other names, and is never chosen.
    pub fn is_derived(&self) -> bool {
        use ValueKind::{Hidden, Measure, Position, Subtotal};
        matches!(self.kind, Position | Measure(_) | Subtotal(_) | Hidden)
    }

    /// The values that it can take, given those of earlier names. Never empty.
    pub fn reach(&self, names: &[Span]) -> Span {
        let lo = self.lo.span(names).lo.max(self.span.lo);
        Span::new(lo, self.hi.span(names).hi.min(self.span.hi).max(lo))
    }
}

/// Whether `condition` holds a block to its part of a `Budget`. No other uses a hidden name.
pub fn is_budget_check(condition: &Expr, vars: &[Var]) -> bool {
    let is_hidden = |slot: Slot| vars[slot].kind == ValueKind::Hidden;
    condition.names().into_iter().any(is_hidden)
}

/// The names in `expr`, those in their bounds, and so on, in order.
pub fn inputs_of(expr: &Expr, vars: &[Var]) -> Vec<Slot> {
    let mut found = vec![false; vars.len()];
    let mut pending = expr.names();
    while let Some(slot) = pending.pop() {
        if !std::mem::replace(&mut found[slot], true) {
            pending.extend(vars[slot].lo.names());
            pending.extend(vars[slot].hi.names());
        }
    }
    (0..vars.len()).filter(|&slot| found[slot]).collect()
}
