//! A parsed spec: steps in the order of the input, over names that are told apart by slot. Some
//! names are no part of the input, so that the lookahead can reason about them as about any other.

use std::sync::Arc;

use super::expr::{Expr, Slot};
use super::measure::Measure;
use super::span::Span;
use super::word::Grammar;

/// The hidden name for the size that a generator aims to stay under.
pub const SIZE: Slot = 0;

#[derive(Clone, Debug)]
pub struct Spec {
    pub(super) steps: Vec<Step>,
    pub(super) vars: Vec<Var>,
    pub(super) needs: Vec<Need>,
    pub(super) largest_size: u64,
    /// No valid input is shorter.
    pub(super) least_bytes: u64,
    /// Further values for the generator to try.
    pub(super) hints: Arc<[i128]>,
    /// Whether a choice can turn out, further on, to lead to no valid input.
    pub(super) has_dead_ends: bool,
}

#[derive(Clone, Debug)]
pub enum Step {
    Value(Slot),
    EndLine,
    Repeat(Box<Repeat>),
    If {
        condition: Expr,
        line: u64,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    Require {
        condition: Expr,
        line: u64,
        complaint: String,
    },
}

#[derive(Clone, Debug)]
pub struct Repeat {
    /// A hidden slot, after every outer name and before every inner one.
    pub slot: Slot,
    pub line: u64,
    pub count: Expr,
    /// The `i` of `repeat i in 1..n`.
    pub position: Option<Slot>,
    pub open: Option<OpenEnd>,
    pub budgets: Vec<Budget>,
    pub graph: Option<Graph>,
    pub tuples: Vec<Tuple>,
    /// The names of its `sorted` clauses.
    pub sorted: Vec<Slot>,
    pub body: Vec<Step>,
}

/// How a repeat ends whose count is not written in the input.
#[derive(Clone, Debug)]
pub struct OpenEnd {
    /// A `ValueKind::Blocks`.
    pub count: Slot,
    /// With single spaces. Without one, the blocks run to the end of the input.
    pub terminator: Option<String>,
    pub first_line: LeastLine,
}

/// The least that the first line of some steps can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeastLine {
    /// There may be no line at all.
    Missing,
    Empty,
    Spaces,
    Token,
}

/// `sum(cost)` between two limits. Steps in the body hold each block's cost to `floor..room`.
#[derive(Clone, Debug)]
pub struct Budget {
    pub cost: Expr,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    pub complaint: String,
    /// Every name that the cost rests on, in order.
    pub inputs: Vec<Slot>,
    /// A hidden slot: the least that this block can spend and leave the rest able to make it up.
    pub floor: Slot,
    /// A hidden slot: the most that this block can spend and leave enough for the rest.
    pub room: Slot,
    /// A hidden slot: what a generator would like this block to spend.
    pub share: Slot,
    /// Where this repeat leaves its total, if the clause stands on a repeat around it. Its limits are
    /// then the `floor` and `room` of the outer block, and it goes on to use those slots for its own.
    pub subtotal: Option<Slot>,
}

/// A tree is a connected graph whose number of edges is fixed by a `Step::Require`.
#[derive(Clone, Debug)]
pub struct Graph {
    /// In the order of the input.
    pub ends: [Slot; 2],
    /// Edges run from the second end to the first.
    pub backward: bool,
    pub first_vertex: Expr,
    pub last_vertex: Expr,
    pub simple: bool,
    pub connected: bool,
    pub tree: bool,
    pub acyclic: bool,
    pub reachable: bool,
    /// A path leads from the first vertex to the last.
    pub route: bool,
    /// A `Tuple` is its two ends.
    pub distinct: bool,
}

/// The names of a `distinct` clause, in the order of the input.
#[derive(Clone, Debug)]
pub struct Tuple {
    pub names: Vec<Slot>,
}

/// A name. Every kind is an integer in `lo..hi`: see `ValueKind`.
#[derive(Clone, Debug)]
pub struct Var {
    pub name: String,
    pub line: u64,
    pub kind: ValueKind,
    pub lo: Expr,
    pub hi: Expr,
    /// Runs of values that it cannot take, each by its two ends.
    pub holes: Vec<[Expr; 2]>,
    pub list: Option<List>,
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

#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind {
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

#[derive(Clone, Debug)]
pub struct List {
    pub count: Expr,
    /// The `i` of `p[i in 2..n]`.
    pub position: Option<Slot>,
    pub distinct: bool,
    pub sorted: bool,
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
    /// It never falls from block to block.
    pub sorted: bool,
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

/// A condition further on, looked at before the names in it are all known.
#[derive(Clone, Debug)]
pub struct Need {
    pub condition: Expr,
    /// Every name that the condition rests on, in order.
    pub inputs: Vec<Slot>,
    /// The work of one look at it.
    pub effort: u64,
    pub complaint: String,
}

impl Repeat {
    pub fn new(slot: Slot, line: u64, count: Expr, body: Vec<Step>) -> Self {
        Self {
            slot,
            line,
            count,
            position: None,
            open: None,
            budgets: Vec::new(),
            graph: None,
            tuples: Vec::new(),
            sorted: Vec::new(),
            body,
        }
    }

    /// Whether a `sum` clause further out totals these blocks.
    pub fn has_subtotal(&self) -> bool {
        self.budgets.iter().any(|budget| budget.subtotal.is_some())
    }

    /// Whether no two blocks can have the same value of this name.
    pub fn is_distinct(&self, slot: Slot) -> bool {
        self.tuples.iter().any(|tuple| tuple.names == [slot])
    }

    pub fn terminator(&self) -> Option<&str> {
        self.open.as_ref()?.terminator.as_deref()
    }
}

impl Graph {
    /// Whether paths must lead from the first vertex.
    pub fn is_rooted(&self) -> bool {
        self.reachable || self.route
    }
    /// Turns ends in the order of the input into where an edge starts and stops, and back.
    pub fn directed<T>(&self, [u, v]: [T; 2]) -> [T; 2] {
        if self.backward { [v, u] } else { [u, v] }
    }
}

impl Var {
    pub fn new(name: &str, line: u64, kind: ValueKind, lo: Expr, hi: Expr) -> Self {
        Self {
            name: name.to_owned(),
            line,
            kind,
            lo,
            hi,
            holes: Vec::new(),
            list: None,
            grammar: None,
            mark: None,
            measures: Vec::new(),
            indexed: false,
            declared: Span::ALL,
            span: Span::ALL,
            role: NameRole::default(),
        }
    }

    pub fn hidden() -> Self {
        let (lo, hi) = (Expr::Number(i128::MIN), Expr::Number(i128::MAX));
        Self::new("", 0, ValueKind::Hidden, lo, hi)
    }

    /// Its bounds, and the ends of its holes.
    pub fn limits(&self) -> impl Iterator<Item = &Expr> {
        [&self.lo, &self.hi]
            .into_iter()
            .chain(self.holes.as_flattened())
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

    pub fn is_number(&self) -> bool {
        matches!(self.kind, ValueKind::Integer | ValueKind::Decimal(_))
    }

    /// Its value follows from other names, and is never chosen.
    pub fn is_derived(&self) -> bool {
        matches!(
            self.kind,
            ValueKind::Position
                | ValueKind::Measure(_)
                | ValueKind::Subtotal(_)
                | ValueKind::Hidden
        )
    }

    /// The values that it can take, given those of earlier names. Never empty.
    pub fn reach(&self, names: &[Span]) -> Span {
        let lo = self.lo.span(names).lo.max(self.span.lo);
        Span::new(lo, self.hi.span(names).hi.min(self.span.hi).max(lo))
    }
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
