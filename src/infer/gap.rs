//! The first place at which an unfinished shape leaves the examples unexplained, and the ways to
//! fill it: with a line, a repeat, or the end of one.

use super::cost::{Cost, ODD, RARE, REPEAT, SLIGHT, UNUSUAL, when};
use super::example::{InputLine, tokens};
use super::outline::Outline;
use super::shape::{Column, Expr, Part, Quantity, Shape, Times, Variable, counts_of, linear};
use super::traversal::{Halt, Traversal};
use crate::statement::Term;

/// Tiny numbers make thousands of counts fit.
const MOST_REPEATS: usize = 12;
const DEEPEST: usize = 3;
/// Up to so many numbers are more often different things than a table.
const LARGEST_RECORD: usize = 8;
const LONGEST_RUN: usize = 1000;

/// The terms of one search for a shape.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub outline: Outline<'a>,
    /// A shape is dropped when one this much cheaper has read as far.
    pub hopeless: Cost,
    /// Whether lines may go without a count.
    pub allows_uncounted: bool,
}

pub struct Gap<'a> {
    pub shape: &'a Shape,
    pub outline: Outline<'a>,
    pub at: usize,
    /// Those that have stopped here.
    pub traversals: Vec<&'a Traversal<'a>>,
    pub names: Vec<Variable>,
    /// The repeats around it, outermost first.
    pub enclosing: Vec<usize>,
    /// The columns that already count something.
    pub counting: Vec<Column>,
    /// What the statement offers as a count here, and every count that is worth a try.
    pub stated: Vec<Expr>,
    pub counts: Vec<Expr>,
    pub allows_uncounted: bool,
}

/// A way to fill a gap.
#[derive(Clone, Default)]
pub struct Move {
    pub cost: Cost,
    pub parts: Vec<Part>,
    /// As `Shape::mentions`.
    pub mentions: Vec<(Column, usize)>,
}

impl Move {
    pub fn new(cost: Cost, part: Part, mentions: Vec<(Column, usize)>) -> Self {
        Self {
            cost,
            parts: vec![part],
            mentions,
        }
    }

    pub fn applied(&self, shape: &Shape, gap: usize) -> Shape {
        let mut shape = shape.clone();
        for (at, part) in (gap..).zip(&self.parts) {
            shape = shape.with(at, part.clone());
        }
        shape.mentions.extend(&self.mentions);
        shape
    }
}

impl<'a> Gap<'a> {
    pub fn first(shape: &'a Shape, all: &'a [Traversal], attempt: Attempt<'a>) -> Option<Self> {
        let halt @ Halt::Gap(at) = all.iter().map(|it| it.halt).min()? else {
            return None;
        };
        let names = shape.names_before(at);
        let stated = attempt.outline.counts(shape, &names);
        let counting = shape.counts().into_iter().flat_map(Expr::names);
        let mut counts = counts_of(&names);
        counts.retain(|it| !stated.contains(it));
        Some(Self {
            shape,
            outline: attempt.outline,
            at,
            traversals: all.iter().filter(|it| it.halt == halt).collect(),
            names,
            enclosing: shape.enclosing(at),
            counting: counting.copied().collect(),
            counts: [stated.clone(), counts].concat(),
            stated,
            allows_uncounted: attempt.allows_uncounted,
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
            Some(name) if name.quantity != Quantity::Number => ODD,
            _ => when(self.counting.contains(column), SLIGHT + form / 2.0),
        };
        form + count.names().into_iter().map(mention).sum::<Cost>() + self.outline.silence()
    }

    pub fn moves(&self) -> Vec<Move> {
        let size = self.enclosing.last().map(|repeat| self.at - repeat - 1);
        let mut moves = match self.shape.parts.get(self.at) {
            Some(Part::Keyed(key, rests)) => self.rests(*key, rests),
            Some(_) => self.lines(),
            None if self.has_room() => [self.lines(), self.repeats()].concat(),
            None => Vec::new(),
        };
        if self.at == self.shape.parts.len() && size > Some(0) {
            // A block of several lines is less usual than a row, or than two lists that are told of.
            let second = UNUSUAL + self.outline.silence() / 2.0;
            (moves.iter_mut()).for_each(|it| it.cost += when(size == Some(1), second));
            moves.push(Move::new(0.0, Part::End, Vec::new()));
        }
        moves
    }

    /// Only a block that looks like one of several cases can be long.
    fn has_room(&self) -> bool {
        let Some(&repeat) = self.enclosing.last() else {
            return true;
        };
        let size = self.at - repeat - 1;
        let lines_needed = |traversal: &Traversal| {
            let count = self.rows_count().and_then(|it| it.count(&traversal.values));
            count.map_or(0, |count| count.saturating_sub(1) as usize * size.min(2))
        };
        let has_lines = (self.traversals.iter()).all(|it| lines_needed(it) <= it.ahead().len());
        has_lines && (size < 2 || self.holds_cases())
    }

    /// Whether the innermost repeat could be one of several cases.
    fn holds_cases(&self) -> bool {
        let is_alone =
            |part: &Part, it| matches!(part, Part::Row(row) if row.singles == (it..it + 1));
        match (&self.enclosing[..], self.rows_count()) {
            ([_, ..], Some(count)) if self.stated.contains(count) => true,
            ([_], None) => true,
            ([repeat], Some(Term::Name(name))) => is_alone(&self.shape.parts[repeat - 1], *name),
            _ => false,
        }
    }

    fn repeats(&self) -> Vec<Move> {
        let is_outermost = self.enclosing.is_empty();
        if !is_outermost && (!self.holds_cases() || self.enclosing.len() == DEEPEST) {
            return Vec::new();
        }
        let position = self.shape.columns;
        let open = |cost, times| Move::new(cost, Part::Repeat(position, times), Vec::new());
        let mut moves = Vec::new();
        for count in self.counts.iter().chain(&self.run_length()) {
            let fits =
                |it: &Traversal, blocks| (blocks as usize <= it.ahead().len()).then_some(blocks);
            let blocks = (self.traversals.iter()).map(|it| fits(it, count.count(&it.values)?));
            let blocks: Option<Vec<u32>> = blocks.collect();
            // The cases come once.
            let is_spent = self.outline.facts.has_cases && self.counting.contains(&0);
            let is_stated = self.stated.contains(count) && !(is_spent && count.name() == Some(&0));
            // So many like lines are more often two sections, one after the other.
            let doubt = match (linear(count), count.parts()) {
                (_, Some((Term::Number(_), '*', _))) => ODD,
                (Some((_, 1)), _) | (_, Some((_, '*' | '^', _))) => RARE + ODD,
                _ => 0.0,
            };
            let cost = REPEAT + when(!is_stated, self.cost_of(count) + doubt);
            let mut repeat = open(cost, Times::Counted(count.clone()));
            match blocks.and_then(|it| it.into_iter().max()) {
                None => {}
                Some(most) if !is_stated && (is_outermost && most <= 1 || self.begins_block()) => {}
                Some(0) => {
                    repeat.parts.extend([Part::Unseen, Part::End]);
                    moves.push(repeat);
                }
                Some(_) => moves.push(repeat),
            }
        }
        moves.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        moves.truncate(MOST_REPEATS);
        if is_outermost {
            let until = self.last_line().map(Times::Until);
            moves.extend(until.map(|it| open(REPEAT + ODD, it)));
            let to_the_end = open(REPEAT + self.outline.silence(), Times::ToTheEnd);
            moves.extend(self.allows_uncounted.then_some(to_the_end));
        }
        moves
    }

    /// How many lines like the next one there are in a row.
    fn run_length(&self) -> Option<Expr> {
        let (traversal, first) = self.next_lines().next()?;
        let lines = traversal.ahead().iter().take(LONGEST_RUN + 1);
        let run = lines.take_while(|it| (it.width, it.words) == (first.width, first.words));
        let length = run.count();
        let is_record = first.words == 0 && length * first.width as usize <= LARGEST_RECORD;
        ((3..=LONGEST_RUN).contains(&length) && !is_record).then_some(Term::Number(length as i128))
    }

    /// The line that ends every example, if it looks like a sign to stop.
    fn last_line(&self) -> Option<Vec<u8>> {
        let mut lasts =
            (self.traversals.iter()).map(|it| Some(it.example.text(it.example.lines.last()?)));
        let text = lasts.next()??;
        let signs: [&[u8]; 7] = [b"0", b"-1", b"#", b"*", b".", b"END", b"end"];
        let is_sign = tokens(text).all(|token| signs.contains(&token));
        let ends_several = self.traversals.iter().any(|it| it.ahead().len() > 2);
        (is_sign && ends_several && lasts.all(|it| it == Some(text))).then(|| text.to_vec())
    }
}
