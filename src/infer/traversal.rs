//! Follows a shape through an example. The shape may be unfinished: the traversal then stops at the
//! gap, and what it knows there tells the search what could fill it.

use super::example::{Example, InputLine, tokens};
use super::shape::{Column, Part, Row, Shape, Times};
use crate::spec::parse_integer;

/// Is told what a traversal meets. `values` has the latest number, or length, of each column.
pub trait Observer {
    /// Whether arrays are to be read at all, which the search can do without.
    const READS_ARRAYS: bool = true;

    fn token(&mut self, _: Column, _token: &[u8], _number: Option<i128>, _values: &[i128]) {}
    fn text(&mut self, _: Column, _text: &[u8], _values: &[i128]) {}
    fn line(&mut self, _part: usize, _follows_blank: bool) {}
    fn end_array(&mut self, _items: Column) {}
    fn end_repeat(&mut self, _part: usize, _blocks: u32) {}
}

impl Observer for () {
    const READS_ARRAYS: bool = false;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Halt {
    /// The part with this index is missing or unfinished. Past the last part, the input may be over.
    Gap(usize),
    /// An unfinished repeat is to be passed over, and there is no telling to where.
    Lost,
    Misfit,
}

/// The part to go on with.
type Next = Result<usize, Halt>;

pub struct Traversal<'e> {
    pub example: &'e Example<'e>,
    /// The index of the next line.
    pub at: usize,
    pub values: Vec<i128>,
    /// The repeats under way: each one's part, and how many of its blocks have begun.
    open: Vec<(usize, u32)>,
    /// The next blank line belongs to an empty array.
    blank_is_taken: bool,
    pub halt: Halt,
}

impl<'e> Traversal<'e> {
    pub fn new(shape: &Shape, example: &'e Example, observer: &mut impl Observer) -> Self {
        let mut traversal = Self {
            example,
            at: 0,
            values: vec![-1; shape.columns],
            open: Vec::new(),
            blank_is_taken: false,
            halt: Halt::Lost,
        };
        let mut part = 0;
        traversal.halt = loop {
            match traversal.step(shape, part, observer) {
                Ok(next) => part = next,
                Err(halt) => break halt,
            }
        };
        traversal
    }

    pub fn fits(&self, shape: &Shape) -> bool {
        self.halt == Halt::Gap(shape.parts.len()) && self.open.is_empty() && self.line().is_none()
    }

    pub fn line(&self) -> Option<&'e InputLine> {
        self.example.lines.get(self.at)
    }

    pub fn ahead(&self) -> &'e [InputLine] {
        &self.example.lines[self.at..]
    }

    fn step(&mut self, shape: &Shape, at: usize, observer: &mut impl Observer) -> Next {
        let part = match shape.parts.get(at) {
            None | Some(Part::Unseen) => return Err(Halt::Gap(at)),
            Some(Part::Repeat(..)) => {
                self.open.push((at, 0));
                return self.next_block(shape, observer);
            }
            Some(Part::End) => return self.next_block(shape, observer),
            Some(Part::Row(row)) if row.singles.is_empty() && self.length(row) == Some(0) => {
                self.blank_is_taken = true;
                let has_line = self.line().is_none_or(|it| it.follows_blank);
                return has_line.then_some(at + 1).ok_or(Halt::Misfit);
            }
            Some(part) => part,
        };
        let line = self.line().ok_or(Halt::Misfit)?;
        match part {
            Part::Row(row) => self.row(row, 0, observer)?,
            Part::Keyed(key, rests) => {
                let first = self.example.first_token(line);
                let (_, row) = rests.iter().find(|it| it.0 == first).ok_or(Halt::Gap(at))?;
                observer.token(*key, first, parse_integer(first), &self.values);
                self.row(row, 1, observer)?;
            }
            Part::Text(column) => observer.text(*column, self.example.text(line), &self.values),
            _ => {}
        }
        observer.line(at, line.follows_blank && !self.blank_is_taken);
        self.at += 1;
        self.blank_is_taken = false;
        Ok(at + 1)
    }

    /// Reads the next line, less its first `skipped` tokens.
    fn row<O: Observer>(&mut self, row: &Row, skipped: u32, observer: &mut O) -> Result<(), Halt> {
        let line = &self.ahead()[0];
        let singles = row.singles.len() as u32;
        let mut tokens = tokens(self.example.text(line)).skip(skipped as usize);
        let width = line.width - skipped;
        let words = line.words >> skipped & ((1 << singles) - 1);
        if width < singles || row.words.is_some_and(|expected| expected != words) {
            return Err(Halt::Misfit);
        }
        for ((column, token), index) in row.singles.clone().zip(&mut tokens).zip(0..) {
            let number = parse_integer(token);
            observer.token(column, token, number, &self.values);
            let length = (words >> index & 1 == 1).then_some(token.len() as i128);
            self.values[column] = length.or(number).unwrap_or(-1);
        }
        if self.length(row) != Some(width - singles) {
            return Err(Halt::Misfit);
        }
        if O::READS_ARRAYS && width > singles {
            for (token, position) in tokens.zip(1..) {
                self.values[row.position()] = position;
                observer.token(row.items(), token, parse_integer(token), &self.values);
            }
            observer.end_array(row.items());
        }
        Ok(())
    }

    /// Of its array, if it has one.
    fn length(&self, row: &Row) -> Option<u32> {
        (row.array.as_ref()).map_or(Some(0), |it| it.count(&self.values))
    }

    /// Begins the innermost repeat's next block, or leaves the repeat.
    fn next_block(&mut self, shape: &Shape, observer: &mut impl Observer) -> Next {
        let (at, begun) = self.open.pop().ok_or(Halt::Misfit)?;
        let Part::Repeat(position, times) = &shape.parts[at] else {
            return Err(Halt::Misfit);
        };
        let goes_on = match times {
            Times::Counted(count) => begun < count.count(&self.values).ok_or(Halt::Misfit)?,
            Times::ToTheEnd => self.line().is_some(),
            Times::Until(last) => {
                let is_last = self.example.text(self.line().ok_or(Halt::Misfit)?) == last;
                self.at += usize::from(is_last);
                !is_last
            }
        };
        if !goes_on {
            observer.end_repeat(at, begun);
            return shape.end_of(at).map(|end| end + 1).ok_or(Halt::Lost);
        }
        // Blocks of nothing but empty arrays would go on for ever.
        if begun as usize > self.at {
            return Err(Halt::Misfit);
        }
        self.open.push((at, begun + 1));
        self.values[*position] = (begun + 1).into();
        Ok(at + 1)
    }
}
