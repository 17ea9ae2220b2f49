//! The ways to fill the first gap in a shape, each with its price. A single value costs 10.

use super::example::{InputLine, tokens};
use super::shape::{Column, Count, Meaning, Part, Shape, Times, Variable};
use super::traversal::{Halt, Traversal};

pub type Price = u32;

const REPEAT: Price = 8;
/// A block of several lines is less usual than a row.
const SECOND_LINE: Price = 6;
/// For a name that already counts something: one that does not yet is there for a reason.
pub const AGAIN: Price = 3;

pub struct Gap<'a> {
    pub shape: &'a Shape,
    pub at: usize,
    /// Those that have stopped here.
    pub traversals: Vec<&'a Traversal<'a>>,
    pub names: Vec<Variable>,
    pub enclosing: Vec<usize>,
    /// The columns that already count something.
    pub counting: Vec<Column>,
    /// Whether lines may go without a count.
    pub uncounted: bool,
}

impl<'a> Gap<'a> {
    pub fn first(shape: &'a Shape, traversals: &'a [Traversal], uncounted: bool) -> Option<Self> {
        let gap = |traversal: &Traversal| match traversal.halt {
            Halt::Gap(at) => Some(at),
            _ => None,
        };
        let at = traversals.iter().filter_map(gap).min()?;
        Some(Self {
            shape,
            at,
            traversals: traversals.iter().filter(|it| gap(it) == Some(at)).collect(),
            names: shape.names_before(at),
            enclosing: shape.enclosing(at),
            counting: shape
                .counts()
                .into_iter()
                .flat_map(Count::columns)
                .collect(),
            uncounted,
        })
    }

    pub fn moves(&self) -> Vec<(Price, Shape)> {
        let place = |(price, part)| (price, self.shape.with(self.at, part));
        match self.shape.parts.get(self.at) {
            Some(Part::Keyed { key, rests }) => {
                self.rests(*key, rests).into_iter().map(place).collect()
            }
            Some(_) => self.lines().into_iter().map(place).collect(),
            None => {
                let size = self.enclosing.last().map(|repeat| self.at - repeat - 1);
                let mut moves = Vec::from_iter((size > Some(0)).then(|| place((0, Part::End))));
                if self.has_room() {
                    let second = if size == Some(1) { SECOND_LINE } else { 0 };
                    let lines = self.lines().into_iter().map(place).chain(self.repeats());
                    moves.extend(lines.map(|(price, shape)| (price + second, shape)));
                }
                moves
            }
        }
    }

    /// Only a block that looks like one of several cases can be long.
    fn has_room(&self) -> bool {
        let Some(&repeat) = self.enclosing.last() else {
            return true;
        };
        let size = self.at - repeat - 1;
        let lines_needed = |traversal: &Traversal| {
            let count = self
                .shape
                .count_of(repeat)
                .and_then(|it| it.value(&traversal.values));
            count.map_or(0, |count| count.saturating_sub(1) as usize * size.min(2))
        };
        self.traversals
            .iter()
            .all(|it| lines_needed(it) <= it.lines_left())
            && (size < 2 || self.holds_cases())
    }

    fn holds_cases(&self) -> bool {
        let [repeat] = self.enclosing[..] else {
            return false;
        };
        match self.shape.count_of(repeat) {
            None => true,
            Some(Count::Plus(name, 0)) => {
                matches!(&self.shape.parts[repeat - 1], Part::Row(row) if row.singles == (name..name + 1))
            }
            Some(_) => false,
        }
    }

    pub fn begins_block(&self) -> bool {
        self.enclosing
            .last()
            .is_some_and(|repeat| self.at == repeat + 1)
    }

    pub fn next_lines(&self) -> impl Iterator<Item = (&'a Traversal<'a>, &'a InputLine)> {
        self.traversals
            .iter()
            .filter_map(|&it| Some((it, it.line()?)))
    }

    pub fn price(&self, count: Count) -> Price {
        let form = match count {
            // The same length in three tests is no accident.
            Count::Fixed(_) if self.traversals.len() >= 3 => 30,
            Count::Fixed(_) => 80,
            Count::Plus(_, 0) => 0,
            Count::Plus(_, -1) => 8,
            Count::Plus(..) | Count::Twice(_) | Count::Product(..) => 14,
            Count::PowerOfTwo(_) | Count::Remaining(..) => 18,
        };
        let mention = |column| match self.names.iter().find(|it| it.column == column) {
            Some(name) if name.meaning != Meaning::Number => 12,
            _ if self.counting.contains(&column) => AGAIN + form / 2,
            _ => 0,
        };
        form + count.columns().into_iter().map(mention).sum::<Price>()
    }

    fn repeats(&self) -> Vec<(Price, Shape)> {
        let is_outermost = self.enclosing.is_empty();
        let is_within_case = self.holds_cases() && !self.begins_block();
        if !is_outermost && !is_within_case {
            return Vec::new();
        }
        let position = self.shape.columns;
        let open = |times| self.shape.with(self.at, Part::Repeat { position, times });
        let mut moves = Vec::new();
        for count in Count::all(&self.names).into_iter().chain(self.run_length()) {
            let blocks = |it: &&Traversal| {
                let count = count.value(&it.values);
                count.filter(|&count| count as usize <= it.lines_left())
            };
            let blocks: Option<Vec<u32>> = self.traversals.iter().map(blocks).collect();
            // So many like lines are more often two sections, one after the other.
            let doubt = match count {
                Count::Plus(_, 1) | Count::PowerOfTwo(_) | Count::Product(..) => 40,
                Count::Twice(_) => 14,
                _ => 0,
            };
            let price = REPEAT + self.price(count) + doubt;
            let shape = open(Times::Counted(count));
            match blocks.and_then(|it| it.into_iter().max()) {
                None => {}
                Some(0 | 1) if is_outermost => {}
                Some(0) => {
                    let shape = shape.with(self.at + 1, Part::Unseen);
                    moves.push((price, shape.with(self.at + 2, Part::End)));
                }
                Some(_) => moves.push((price, shape)),
            }
        }
        if is_outermost {
            moves.extend(
                self.last_line()
                    .map(|last| (REPEAT + 16, open(Times::Until(last)))),
            );
            moves.extend(self.uncounted.then(|| (REPEAT, open(Times::ToTheEnd))));
        }
        moves
    }

    /// How many lines like the next one there are in a row.
    fn run_length(&self) -> Option<Count> {
        let (traversal, first) = self.next_lines().next()?;
        let lines = traversal.example.lines[traversal.at..].iter().take(1001);
        let run = lines.take_while(|it| (it.width, it.words) == (first.width, first.words));
        let length = run.count() as i128;
        // A few numbers are more often a few different things.
        let is_record = first.words == 0 && length * i128::from(first.width) <= 8;
        ((3..=1000).contains(&length) && !is_record).then_some(Count::Fixed(length))
    }

    /// The line that ends every example, if it looks like a sign to stop.
    fn last_line(&self) -> Option<Vec<u8>> {
        let last = |it: &&'a Traversal| Some(it.example.text(it.example.lines.last()?));
        let text = last(self.traversals.first()?)?;
        let signs: [&[u8]; 7] = [b"0", b"-1", b"#", b"*", b".", b"END", b"end"];
        let is_sign = tokens(text).all(|token| signs.contains(&token));
        let ends_all = self.traversals.iter().all(|it| last(it) == Some(text));
        let ends_several = self.traversals.iter().any(|it| it.lines_left() > 2);
        (is_sign && ends_all && ends_several).then(|| text.to_vec())
    }
}
