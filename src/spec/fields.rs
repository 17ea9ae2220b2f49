//! What other modules may know of a spec's names, to edit a `Record` or build one from nothing.
//! It is only a guide: `Spec::replay` puts right whatever an edit breaks.

use super::expr::{Expr, Slot};
use super::model::{Repeat, Spec, Step, ValueKind, Var};
use super::span::Span;
use super::word::finite;

/// One name or repeat of a spec.
#[derive(Clone, Debug)]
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

#[derive(Clone, Debug, PartialEq)]
pub enum FieldShape {
    /// An `Entry::One`.
    Scalar,
    /// An `Entry::Many`.
    List { distinct: bool, sorted: bool },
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
    pub simple: bool,
    pub tree: bool,
}

impl Spec {
    /// In the order of the input. A repeat comes before the names in its blocks.
    pub fn fields(&self) -> Vec<Field> {
        let spans: Vec<Span> = self.vars.iter().map(|var| var.span).collect();
        let mut fields = Vec::new();
        self.describe(&self.steps, None, &spans, &mut fields);
        fields
    }

    fn describe(&self, steps: &[Step], within: Option<Slot>, spans: &[Span], out: &mut Vec<Field>) {
        for step in steps {
            match step {
                Step::Value(slot) => out.push(of_value(*slot, &self.vars, within, spans)),
                Step::Repeat(repeat) => {
                    let unwritten = repeat.open.iter().map(|open| open.count);
                    out.extend(unwritten.map(|slot| of_value(slot, &self.vars, within, spans)));
                    out.push(of_repeat(repeat, &self.vars, within, spans));
                    self.describe(&repeat.body, Some(repeat.slot), spans, out);
                }
                Step::If(_, [then, otherwise]) => {
                    self.describe(then, within, spans, out);
                    self.describe(otherwise, within, spans, out);
                }
                _ => {}
            }
        }
    }
}

fn of_value(slot: Slot, vars: &[Var], within: Option<Slot>, spans: &[Span]) -> Field {
    let var = &vars[slot];
    let mut field = Field {
        slot,
        name: var.name.clone(),
        within,
        shape: FieldShape::Scalar,
        values: var.span,
        lengths: Span::point(1),
        bounded_by: names_in(vars, &[&var.lo, &var.hi]),
        counted_by: Vec::new(),
        is_size: var.role.sized,
        is_number: var.is_number() || var.kind == ValueKind::Blocks,
    };
    if let ValueKind::Word(alphabet) = &var.kind {
        field.values = var.letters();
        field.lengths = finite(var.span);
        field.counted_by = std::mem::take(&mut field.bounded_by);
        let alphabet = alphabet.clone();
        field.shape = FieldShape::Word { alphabet };
    } else if let Some(list) = &var.list {
        field.lengths = counts(&list.count, spans);
        field.counted_by = names_in(vars, &[&list.count]);
        let (distinct, sorted) = (list.distinct, var.order.is_some());
        field.shape = FieldShape::List { distinct, sorted };
    }
    field
}

fn of_repeat(repeat: &Repeat, vars: &[Var], within: Option<Slot>, spans: &[Span]) -> Field {
    let graph = repeat.graph.as_ref().map(|graph| GraphRules {
        ends: graph.directed(graph.ends),
        simple: graph.simple,
        tree: graph.tree,
    });
    Field {
        slot: repeat.slot,
        name: String::new(),
        within,
        shape: FieldShape::Repeat { graph },
        values: Span::point(0),
        lengths: counts(&repeat.count, spans),
        bounded_by: Vec::new(),
        counted_by: names_in(vars, &[&repeat.count]),
        is_size: false,
        is_number: false,
    }
}

fn counts(count: &Expr, spans: &[Span]) -> Span {
    let span = count.span(spans);
    Span::new(span.lo.max(0), span.hi.max(0))
}

/// A position or a measure gives way to the names that it follows from.
fn names_in(vars: &[Var], exprs: &[&Expr]) -> Vec<Slot> {
    let sources = |slot: Slot| match vars[slot].is_derived() {
        true => names_in(vars, &[&vars[slot].lo, &vars[slot].hi]),
        false => vec![slot],
    };
    let mut names: Vec<Slot> = exprs
        .iter()
        .flat_map(|expr| expr.names())
        .flat_map(sources)
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}
