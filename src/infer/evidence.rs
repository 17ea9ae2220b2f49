//! All that the examples show about a shape's columns. One example is read at a time.

use std::ops::Range;

use super::example::Example;
use super::extremes::Extremes;
use super::shape::{Column, Part, Shape, Variable, latest};
use super::tally::ColumnTally;
use super::traversal::{Observer, Traversal};

pub struct Evidence {
    /// Positions have none.
    pub columns: Vec<Option<ColumnEvidence>>,
    /// The columns that hold values, in the order of the spec.
    pub declared: Vec<Column>,
    pub parts: Vec<PartEvidence>,
}

pub struct ColumnEvidence {
    pub part: usize,
    /// The innermost repeat around it.
    pub repeat: Option<usize>,
    /// The single values of its line.
    pub line: Range<Column>,
    pub is_array: bool,
    pub tally: ColumnTally,
    /// The letters that each run of its repeat has had just one of.
    pub lone_letters: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct PartEvidence {
    /// Some line of it has no empty line before it.
    pub is_close: bool,
    /// The rest are for a repeat.
    pub runs: u64,
    pub blocks: Extremes,
    /// The two numbers that its one row begins with, which may be a point or an edge.
    pub pair: Option<[Column; 2]>,
}

impl Evidence {
    pub fn new(shape: &Shape) -> Self {
        let mut evidence = Self {
            columns: (0..shape.columns).map(|_| None).collect(),
            declared: Vec::new(),
            parts: vec![PartEvidence::default(); shape.parts.len()],
        };
        for (at, part) in shape.parts.iter().enumerate() {
            let outer = shape.names_before(at);
            let repeat = shape.enclosing(at).pop();
            let mut declare = |column: Column, line: Range<Column>, is_array, own: &[Variable]| {
                let names = [&outer, own].concat();
                evidence.declared.push(column);
                evidence.columns[column] = Some(ColumnEvidence {
                    part: at,
                    repeat,
                    line,
                    is_array,
                    tally: ColumnTally::new(latest(&names)),
                    lone_letters: (b'!'..=b'~').collect(),
                });
            };
            if let Part::Keyed(column, _) | Part::Text(column) = *part {
                declare(column, column..column + 1, false, &[]);
            }
            for row in part.rows() {
                let mut own: Vec<Variable> = row.names().collect();
                for (column, index) in row.singles.clone().zip(0..) {
                    let earlier = &own[..own.len().min(index)];
                    declare(column, row.singles.clone(), false, earlier);
                }
                if row.array.is_some() {
                    own.push(Variable::position(row.position()));
                    declare(row.items(), row.singles.clone(), true, &own);
                }
            }
            if let [Part::Repeat(..), Part::Row(row), Part::End, ..] = &shape.parts[at..] {
                let has_pair = row.singles.len() >= 2 && row.words.is_some_and(|it| it & 0b11 == 0);
                let first = row.singles.start;
                evidence.parts[at].pair = has_pair.then_some([first, first + 1]);
            }
        }
        evidence
    }

    pub fn of(shape: &Shape, examples: &[Example]) -> Self {
        let mut evidence = Self::new(shape);
        for example in examples {
            Traversal::new(shape, example, &mut evidence);
        }
        evidence
    }

    fn column_mut(&mut self, column: Column) -> &mut ColumnEvidence {
        self.columns[column].as_mut().expect("it is a value")
    }
}

impl ColumnEvidence {
    pub fn is_alone(&self) -> bool {
        !self.is_array && self.line.len() == 1
    }

    /// An input has just one such value.
    pub fn is_setting(&self) -> bool {
        self.repeat.is_none() && !self.is_array
    }

    /// It is on the first line of a repeat.
    pub fn leads_block(&self) -> bool {
        self.repeat.is_some_and(|it| it + 1 == self.part)
    }

    /// The repeat, if each of its blocks has just one such value.
    pub fn block(&self) -> Option<usize> {
        self.repeat.filter(|_| !self.is_array)
    }
}

impl Observer for Evidence {
    fn token(&mut self, column: Column, token: &[u8], number: Option<i128>, values: &[i128]) {
        self.column_mut(column).tally.add(token, number, values);
    }

    fn text(&mut self, column: Column, text: &[u8], values: &[i128]) {
        self.column_mut(column).tally.add_text(text, values);
    }

    fn line(&mut self, part: usize, follows_blank: bool) {
        self.parts[part].is_close |= !follows_blank;
    }

    fn end_array(&mut self, items: Column) {
        self.column_mut(items).tally.groups.end();
    }

    fn end_repeat(&mut self, part: usize, blocks: u32) {
        let repeat = &mut self.parts[part];
        let columns = self.columns.iter_mut().flatten();
        repeat.runs += 1;
        repeat.blocks.add(blocks.into());
        for shown in columns.filter(|it| it.block() == Some(part)) {
            shown.tally.groups.end();
            let is_lone = |it: &u8| shown.tally.letters[usize::from(*it)] == repeat.runs;
            shown.lone_letters.retain(is_lone);
        }
    }
}
