//! A spec without its bounds: which lines there are, and what counts them. It is a flat list in
//! which `Repeat` and `End` are brackets, so that the search can grow it one part at a time.

use std::ops::Range;

use crate::statement::Term;

/// A count or a bound is nearly always a recent name, and each costs time.
const MOST_NAMES: usize = 10;

/// Numbers each value that a shape declares, and the position within each array and repeat.
pub type Column = usize;
/// The name of a word stands for its length.
pub type Expr = Term<Column>;

#[derive(Clone, Default)]
pub struct Shape {
    pub parts: Vec<Part>,
    pub columns: usize,
    /// The columns that the statement tells of, each with the index of its mention.
    pub mentions: Vec<(Column, usize)>,
}

#[derive(Clone, PartialEq)]
pub enum Part {
    Row(Row),
    /// A line whose first token chooses the rest, as among queries.
    Keyed(Column, Vec<(Vec<u8>, Row)>),
    /// A whole line as one value, spaces and all.
    Text(Column),
    /// A line that no example has reached yet.
    Unseen,
    /// With the column of its position.
    Repeat(Column, Times),
    End,
}

/// Single values, and then perhaps an array.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub singles: Range<Column>,
    /// As `InputLine::words`, for the singles. `None` lets each be a word or a number.
    pub words: Option<u16>,
    pub array: Option<Expr>,
}

#[derive(Clone, PartialEq)]
pub enum Times {
    Counted(Expr),
    Until(Vec<u8>),
    ToTheEnd,
}

/// A column that later bounds and counts can mention.
#[derive(Clone, Copy, PartialEq)]
pub struct Variable {
    pub column: Column,
    pub quantity: Quantity,
}

/// What a variable stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Number,
    Length,
    Position,
}

impl Variable {
    pub fn position(column: Column) -> Self {
        let quantity = Quantity::Position;
        Self { column, quantity }
    }

    pub fn is_position(self) -> bool {
        self.quantity == Quantity::Position
    }
}

impl Row {
    pub fn new(first: Column, singles: u32, words: Option<u16>, array: Option<Expr>) -> Self {
        Self {
            singles: first..first + singles as usize,
            words,
            array,
        }
    }

    /// The column of its array.
    pub fn items(&self) -> Column {
        self.singles.end
    }

    /// The column of the position within its array.
    pub fn position(&self) -> Column {
        self.singles.end + 1
    }

    /// Its single values, and then its items.
    pub fn columns(&self) -> Range<Column> {
        self.singles.start..self.singles.end + self.array.iter().len()
    }

    pub fn names(&self) -> impl Iterator<Item = Variable> {
        self.singles.clone().zip(0..).filter_map(|(column, index)| {
            let quantity = match self.words? >> index & 1 {
                0 => Quantity::Number,
                _ => Quantity::Length,
            };
            Some(Variable { column, quantity })
        })
    }
}

pub fn latest(names: &[Variable]) -> &[Variable] {
    &names[names.len().saturating_sub(MOST_NAMES)..]
}

/// Every count that problems make of the latest names.
pub fn counts_of(names: &[Variable]) -> Vec<Expr> {
    let names = latest(names);
    let mut counts = Vec::new();
    for (index, variable) in names.iter().enumerate() {
        let name = || Term::Name(variable.column);
        counts.extend([0, -1, 1].map(|offset| name().plus(offset)));
        let is_number = |it: &&Variable| it.quantity == Quantity::Number;
        for earlier in names[..=index].iter().filter(is_number) {
            let with = |sign| Term::Name(earlier.column).apply(sign, name());
            match variable.quantity {
                Quantity::Number => counts.push(with('*')),
                // The rows of a triangle.
                Quantity::Position => counts.extend([with('-'), with('-').plus(1)]),
                Quantity::Length => {}
            }
        }
        if is_number(&variable) {
            counts.extend(['*', '^'].map(|sign| Term::Number(2).apply(sign, name())));
        }
    }
    counts
}

/// The name and the offset of a count such as `n - 1`.
pub fn linear(count: &Expr) -> Option<(Column, i128)> {
    let (name, offset) = count.less_offset();
    Some((*name.name()?, offset))
}

impl Part {
    pub fn rows(&self) -> Vec<&Row> {
        match self {
            Self::Row(row) => vec![row],
            Self::Keyed(_, rests) => rests.iter().map(|(_, row)| row).collect(),
            _ => vec![],
        }
    }

    pub fn positions(&self) -> Vec<Column> {
        match self {
            Self::Repeat(position, _) => vec![*position],
            _ => self.rows().into_iter().map(Row::position).collect(),
        }
    }
}

impl Shape {
    /// Puts the part in place of another, or at the end.
    pub fn with(mut self, at: usize, part: Part) -> Self {
        let own = match part {
            Part::Keyed(it, _) | Part::Text(it) => it,
            _ => 0,
        };
        let positions = part.positions().into_iter();
        self.columns = self.columns.max(positions.fold(own, usize::max) + 1);
        match self.parts.get_mut(at) {
            Some(old) => *old = part,
            None => self.parts.push(part),
        }
        self
    }

    /// The repeats around a part, outermost first.
    pub fn enclosing(&self, at: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for (index, part) in self.parts[..at].iter().enumerate() {
            match part {
                Part::Repeat(..) => open.push(index),
                Part::End => drop(open.pop()),
                _ => {}
            }
        }
        open
    }

    /// The `End` of a repeat, if it has one yet.
    pub fn end_of(&self, repeat: usize) -> Option<usize> {
        let mut depth = 0;
        (repeat..self.parts.len()).find(|&index| {
            depth += i32::from(matches!(self.parts[index], Part::Repeat(..)));
            depth -= i32::from(self.parts[index] == Part::End);
            depth == 0
        })
    }

    /// What a part can mention, of the parts before it.
    pub fn names_before(&self, at: usize) -> Vec<Variable> {
        let mut names = Vec::new();
        let mut outer = Vec::new();
        for part in &self.parts[..at] {
            match part {
                Part::Row(row) => names.extend(row.names()),
                Part::Repeat(position, times) => {
                    outer.push(names.len());
                    let is_counted = matches!(times, Times::Counted(_));
                    names.extend(is_counted.then_some(Variable::position(*position)));
                }
                Part::End => names.truncate(outer.pop().unwrap_or(0)),
                _ => {}
            }
        }
        names
    }

    pub fn count_of(&self, repeat: usize) -> Option<&Expr> {
        let Part::Repeat(_, Times::Counted(count)) = &self.parts[repeat] else {
            return None;
        };
        Some(count)
    }

    pub fn repeats_counted_by(&self, column: Column) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |&at| self.count_of(at) == Some(&Term::Name(column)))
    }

    pub fn mention_of(&self, column: Column) -> Option<usize> {
        Some(self.mentions.iter().find(|it| it.0 == column)?.1)
    }

    pub fn is_key(&self, column: Column) -> bool {
        let is_it = |part: &Part| matches!(part, Part::Keyed(key, _) if *key == column);
        self.parts.iter().any(is_it)
    }

    /// Of every array and repeat.
    pub fn counts(&self) -> Vec<&Expr> {
        let rows = self.parts.iter().flat_map(Part::rows);
        let repeats = (0..self.parts.len()).flat_map(|at| self.count_of(at));
        rows.flat_map(|it| &it.array).chain(repeats).collect()
    }
}
