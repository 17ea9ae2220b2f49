//! The ways to fill a gap: with a line, a repeat, or the end of one.

use super::cost::{Cost, ODD, RARE, REPEAT, UNUSUAL, when};
use super::example::tokens;
use super::gap::{Gap, Move};
use super::shape::{Expr, Part, Times, linear};
use super::traversal::Traversal;
use crate::statement::Term;

/// Tiny numbers make thousands of counts fit.
const MOST_MOVES: usize = 24;
const DEEPEST: usize = 3;
/// Up to so many numbers are more often different things than a table.
const LARGEST_RECORD: usize = 8;
const LONGEST_RUN: usize = 1000;

fn plain(cost: Cost, parts: &[Part]) -> Move {
    Move(cost, parts.to_vec(), Vec::new())
}

impl Gap<'_> {
    /// The cheapest first.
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
            moves
                .iter_mut()
                .for_each(|it| it.0 += when(size == Some(1), second));
            moves.push(plain(0.0, &[Part::End]));
        }
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        moves.truncate(MOST_MOVES);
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
        self.traversals
            .iter()
            .all(|it| lines_needed(it) <= it.lines_left())
            && (size < 2 || self.holds_cases())
    }

    fn holds_cases(&self) -> bool {
        match (&self.enclosing[..], self.rows_count()) {
            ([_, ..], Some(count)) if self.stated.contains(count) => true,
            ([_], None) => true,
            ([repeat], Some(Term::Name(name))) => {
                matches!(&self.shape.parts[repeat - 1], Part::Row(row) if row.singles == (*name..name + 1))
            }
            _ => false,
        }
    }

    fn repeats(&self) -> Vec<Move> {
        let is_outermost = self.enclosing.is_empty();
        if !is_outermost && (!self.holds_cases() || self.enclosing.len() == DEEPEST) {
            return Vec::new();
        }
        let position = self.shape.columns;
        let open = |times| Part::Repeat(position, times);
        let mut moves = Vec::new();
        for count in self.counts.iter().chain(&self.run_length()) {
            let blocks = |it: &&Traversal| {
                count
                    .count(&it.values)
                    .filter(|&count| count as usize <= it.lines_left())
            };
            let blocks: Option<Vec<u32>> = self.traversals.iter().map(blocks).collect();
            let is_stated = self.stated.contains(count);
            // So many like lines are more often two sections, one after the other.
            let doubt = match (linear(count), count.parts()) {
                (_, Some((Term::Number(_), '*', _))) => ODD,
                (Some((_, 1)), _) | (_, Some((_, '*' | '^', _))) => RARE + ODD,
                _ => 0.0,
            };
            let cost = REPEAT + when(!is_stated, self.cost_of(count) + doubt);
            let repeat = open(Times::Counted(count.clone()));
            match blocks.and_then(|it| it.into_iter().max()) {
                None => {}
                Some(most) if !is_stated && (is_outermost && most <= 1 || self.begins_block()) => {}
                Some(0) => moves.push(plain(cost, &[repeat, Part::Unseen, Part::End])),
                Some(_) => moves.push(plain(cost, &[repeat])),
            }
        }
        if is_outermost {
            let until = self.last_line().map(|last| open(Times::Until(last)));
            moves.extend(until.map(|it| plain(REPEAT + ODD, &[it])));
            let doubt = self.outline.silence();
            moves.extend(
                self.uncounted
                    .then(|| plain(REPEAT + doubt, &[open(Times::ToTheEnd)])),
            );
        }
        moves
    }

    /// How many lines like the next one there are in a row.
    fn run_length(&self) -> Option<Expr> {
        let (traversal, first) = self.next_lines().next()?;
        let lines = traversal.example.lines[traversal.at..]
            .iter()
            .take(LONGEST_RUN + 1);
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
        let ends_several = self.traversals.iter().any(|it| it.lines_left() > 2);
        (is_sign && ends_several && lasts.all(|it| it == Some(text))).then(|| text.to_vec())
    }
}
