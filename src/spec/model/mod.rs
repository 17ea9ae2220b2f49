//! A parsed spec: steps in the order of the input, over names that are told apart by slot. Some
//! names are no part of the input, so that the lookahead can reason about them as about any other.

mod expr;
mod order;
mod span;
mod step;
mod var;

use std::sync::Arc;

pub use expr::{Expr, Op, Slot, Subscript};
pub use order::{Order, Position};
pub use span::{Domain, Span};
pub use step::{Budget, Graph, LeastLine, OpenEnd, Repeat, Step, Tuple};
pub use var::{List, Measure, NameRole, RowRule, ValueKind, Var, inputs_of, is_budget_check};

/// The hidden name for the size that a generator aims to stay under.
pub const SIZE: Slot = 0;

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub(super) steps: Vec<Step>,
    pub(super) vars: Vec<Var>,
    pub(super) needs: Vec<Need>,
    pub(super) largest_size: u64,
    /// No valid input is shorter.
    pub(super) least_bytes: u64,
    /// Further values for the generator to try.
    pub(super) hints: Arc<[i128]>,
    pub(super) drawing: Drawing,
    /// Whether a choice can turn out, further on, to lead to no valid input.
    pub(super) has_dead_ends: bool,
    /// A stricter analysis, which stored plans rest on, so the generator tries it first. It allows
    /// only as many blocks as a `distinct` name has values in the last one. Most specs need none.
    pub(super) cautious: Option<Arc<Spec>>,
}

/// How random inputs are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Drawing {
    /// The way that stored plans rest on. It never changes where it leads to an input.
    #[default]
    Usual,
    /// The first try follows `Recipe::crowded`.
    Crowded,
    /// For when the usual way has given up.
    Eased,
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
