//! What other modules may know of a spec's names, to edit a `Record` or build one from nothing.
//! It is only a guide: `Spec::replay` puts right whatever an edit breaks.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;

use super::model::{Expr, Op, Repeat, Slot, Span, Spec, Step, ValueKind};
use super::word::finite;

/// One name or repeat of a spec.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub slot: Slot,
    /// Empty for a repeat. The count that `repeat 1..30` does not write is a size named `repeat`.
    pub name: String,
    /// The repeat in whose blocks it lies.
    pub within: Option<Slot>,
    pub shape: FieldShape,
    /// Holds every value or item. A letter or a choice is its index, and a decimal is in units of
    /// its last digit.
    pub values: Span,
    /// Holds every number of items, letters or blocks.
    pub lengths: Span,
    /// The names in its bounds: `n` and `l` for `r in l..n`.
    pub bounded_by: Vec<Slot>,
    /// The names in its length or count: `n` for `a[n]`.
    pub counted_by: Vec<Slot>,
    /// Its value, or a word's length, decides how large the input is.
    pub is_size: bool,
    /// Its values are numbers, and not letters or choices of words.
    pub is_number: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum FieldShape {
    /// An `Entry::One`.
    #[default]
    Scalar,
    /// An `Entry::Many`.
    List,
    /// An `Entry::Many` of indices in the alphabet.
    Word { alphabet: Vec<u8> },
    /// An `Entry::Blocks`.
    Repeat { graph: Option<GraphRules> },
}

/// What the clauses of a repeat ask of its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphRules {
    /// Edges run from the first to the second.
    pub ends: [Slot; 2],
    pub tree: bool,
}

impl Spec {
    /// In the order of the input. A repeat comes before the names in its blocks.
    pub fn fields(&self) -> Vec<Field> {
        let spans: Vec<Span> = self.vars.iter().map(|var| var.span).collect();
        self.fields_of(&self.steps, &spans)
    }

    fn fields_of(&self, steps: &[Step], spans: &[Span]) -> Vec<Field> {
        let of_step = |step: &Step| match step {
            Step::Value(slot) => vec![self.value_field(*slot, spans)],
            Step::Repeat(repeat) => self.repeat_fields(repeat, spans),
            Step::If(_, _, sides) => self.fields_of(&sides.concat(), spans),
            _ => Vec::new(),
        };
        steps.iter().flat_map(of_step).collect()
    }

    pub(super) fn fields_by_slot(&self) -> HashMap<Slot, Field> {
        self.fields().into_iter().map(|it| (it.slot, it)).collect()
    }

    fn value_field(&self, slot: Slot, spans: &[Span]) -> Field {
        let var = &self.vars[slot];
        let count = var.list.as_ref().map_or(&Expr::Number(1), |it| &it.count);
        let mut field = Field {
            name: var.name.clone(),
            values: var.values(),
            bounded_by: self.names_in(&[&var.lo, &var.hi]),
            is_size: var.role.sized,
            is_number: var.is_number() || var.kind == ValueKind::Blocks,
            ..self.counted(slot, count, spans)
        };
        if let ValueKind::Word(alphabet) = var.kind.clone() {
            field.lengths = finite(var.span);
            field.counted_by = take(&mut field.bounded_by);
            field.shape = FieldShape::Word { alphabet };
        } else if var.list.is_some() {
            field.shape = FieldShape::List;
        }
        field
    }

    fn repeat_fields(&self, repeat: &Repeat, spans: &[Span]) -> Vec<Field> {
        let graph = repeat.graph.as_ref().map(|graph| GraphRules {
            ends: graph.directed(graph.ends),
            tree: graph.tree,
        });
        let mut own = self.counted(repeat.slot, &repeat.count, spans);
        own.shape = FieldShape::Repeat { graph };
        let mut inner = self.fields_of(&repeat.body, spans);
        for field in &mut inner {
            field.within.get_or_insert(repeat.slot);
        }
        let unwritten = (repeat.open.iter()).map(|open| self.value_field(open.count, spans));
        unwritten.chain([own]).chain(inner).collect()
    }

    /// A field with only its lengths filled in.
    fn counted(&self, slot: Slot, count: &Expr, spans: &[Span]) -> Field {
        Field {
            slot,
            values: Span::point(0),
            lengths: count.apply(Op::Max, 0).span(spans),
            counted_by: self.names_in(&[count]),
            ..Field::default()
        }
    }

    /// A position or a measure gives way to the names that it follows from.
    fn names_in(&self, exprs: &[&Expr]) -> Vec<Slot> {
        let sources = |slot: Slot| match &self.vars[slot] {
            var if var.is_derived() => self.names_in(&[&var.lo, &var.hi]),
            _ => vec![slot],
        };
        let names = exprs.iter().flat_map(|expr| expr.names());
        Vec::from_iter(BTreeSet::from_iter(names.flat_map(sources)))
    }
}
