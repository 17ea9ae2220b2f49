//! The first place at which an unfinished shape leaves the examples unexplained.

use super::cost::{Cost, ODD, RARE, SLIGHT, UNUSUAL, when};
use super::example::InputLine;
use super::outline::Outline;
use super::shape::{Column, Expr, Meaning, Part, Shape, Variable, counts_of, linear};
use super::traversal::{Halt, Traversal};

pub struct Gap<'a> {
    pub shape: &'a Shape,
    pub outline: Outline<'a>,
    pub at: usize,
    /// Those that have stopped here.
    pub traversals: Vec<&'a Traversal<'a>>,
    pub names: Vec<Variable>,
    pub enclosing: Vec<usize>,
    /// The columns that already count something.
    pub counting: Vec<Column>,
    /// What the statement offers as a count here, and every count that is worth a try.
    pub stated: Vec<Expr>,
    pub counts: Vec<Expr>,
    /// Whether lines may go without a count.
    pub uncounted: bool,
}

/// A way to fill a gap: its cost, its parts, and their `Shape::mentions`.
#[derive(Clone, Default)]
pub struct Move(pub Cost, pub Vec<Part>, pub Vec<(Column, usize)>);

impl<'a> Gap<'a> {
    pub fn first(
        shape: &'a Shape,
        traversals: &'a [Traversal],
        outline: Outline<'a>,
        uncounted: bool,
    ) -> Option<Self> {
        let gap = |traversal: &Traversal| match traversal.halt {
            Halt::Gap(at) => Some(at),
            _ => None,
        };
        let at = traversals.iter().filter_map(gap).min()?;
        let names = shape.names_before(at);
        let stated = outline.counts(shape, &names);
        let (mut counts, counting) = (
            counts_of(&names),
            shape.counts().into_iter().flat_map(Expr::names),
        );
        counts.retain(|it| !stated.contains(it));
        Some(Self {
            shape,
            outline,
            at,
            traversals: traversals.iter().filter(|it| gap(it) == Some(at)).collect(),
            names,
            enclosing: shape.enclosing(at),
            counting: counting.copied().collect(),
            counts: [stated.clone(), counts].concat(),
            stated,
            uncounted,
        })
    }

    pub fn begins_block(&self) -> bool {
        self.enclosing.last() == Some(&self.at.wrapping_sub(1))
    }

    pub fn next_lines(&self) -> impl Iterator<Item = (&'a Traversal<'a>, &'a InputLine)> {
        (self.traversals.iter()).filter_map(|&it| Some((it, it.line()?)))
    }

    /// What counts the innermost repeat.
    pub fn rows_count(&self) -> Option<&'a Expr> {
        self.shape.count_of(*self.enclosing.last()?)
    }

    /// Of a count that the statement does not give.
    pub fn cost_of(&self, count: &Expr) -> Cost {
        let form = match (linear(count), count.less_offset().0.parts()) {
            (Some((_, 0)), _) => 0.0,
            (Some((_, -1)), _) => UNUSUAL,
            (Some(_), _) | (_, Some((_, '*', _))) => ODD,
            (_, Some(_)) => ODD + UNUSUAL,
            // The same length in three tests is no accident.
            _ if self.traversals.len() >= 3 => RARE + UNUSUAL,
            _ => 3.0 * RARE,
        };
        // A number that counts nothing yet is there for a reason.
        let mention = |column: &Column| match self.names.iter().find(|it| it.column == *column) {
            Some(name) if name.meaning != Meaning::Number => ODD,
            _ => when(self.counting.contains(column), SLIGHT + form / 2.0),
        };
        form + count.names().into_iter().map(mention).sum::<Cost>() + self.outline.silence()
    }
}
