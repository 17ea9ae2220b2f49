//! The steps of a spec, among them a repeat with the clauses that tie its blocks together.

use super::expr::{Expr, Slot};
use super::var::Var;

#[derive(Clone, Debug)]
pub enum Step {
    Value(Slot),
    EndLine,
    Repeat(Box<Repeat>),
    /// A condition, its line, and the steps for when it holds and for when it does not.
    If(Expr, u64, [Vec<Step>; 2]),
    /// A condition, its line, and what to say if it does not hold.
    Require(Expr, u64, String),
}

#[derive(Clone, Debug, Default)]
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
    /// The names of its `sorted` and `descending` clauses.
    pub sorted: Vec<Slot>,
    /// The names that have a `RowRule`.
    pub rows: Vec<Slot>,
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
#[derive(Clone, Debug, Default)]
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
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// In the order of the input.
    pub ends: [Slot; 2],
    /// Edges run from the second end to the first.
    pub backward: bool,
    /// The first and the last.
    pub vertices: [Expr; 2],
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

/// What a `distinct` clause compares.
#[derive(Clone, Debug, Default)]
pub struct Tuple {
    /// In the order of the input.
    pub names: Vec<Slot>,
    pub formulas: Vec<Expr>,
    /// The single number that completes it. Otherwise it is known only at the end of the block.
    pub last: Option<Slot>,
}

impl Tuple {
    /// Its names, unless it has a formula too.
    pub fn plain(&self) -> &[Slot] {
        if self.formulas.is_empty() {
            &self.names
        } else {
            &[]
        }
    }
}

impl Repeat {
    /// Whether a `sum` clause further out totals these blocks.
    pub fn has_subtotal(&self) -> bool {
        self.budgets.iter().any(|budget| budget.subtotal.is_some())
    }

    /// Whether no two blocks can have the same value of this name.
    pub fn is_distinct(&self, slot: Slot) -> bool {
        self.tuples.iter().any(|tuple| tuple.plain() == [slot])
    }

    /// The number that is the whole cost of `budget`, if it is also sorted or distinct.
    pub fn constrained_cost(&self, budget: &Budget, vars: &[Var]) -> Option<Slot> {
        let Expr::Name(slot) = budget.cost else {
            return None;
        };
        let is_constrained = self.sorted.contains(&slot) || self.is_distinct(slot);
        (is_constrained && vars[slot].is_number()).then_some(slot)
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
