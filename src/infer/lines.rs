//! The ways to explain one line, each with its price.

use super::example::{InputLine, tokens};
use super::moves::{AGAIN, Gap, Price};
use super::shape::{Column, Count, Meaning, Part, Row};
use super::traversal::Traversal;
use crate::spec::parse_integer;

const LINE: Price = 5;
const SINGLE: Price = 10;
const ARRAY: Price = 12;
const KEYED: Price = 25;
/// For a value that is a word in one place and a number in another.
const MIXED: Price = 60;
const TEXT: Price = 70;
const MOST_SINGLES: u32 = 12;
const MOST_BEFORE_AN_ARRAY: u32 = 3;
const MOST_KEYS: usize = 10;
const MOST_RESTS_TRIED: usize = 3;

impl Gap<'_> {
    pub fn lines(&self) -> Vec<(Price, Part)> {
        let column = self.shape.columns;
        let mut parts = Vec::new();
        let mut offer = |price, part| {
            if parts.iter().all(|(_, other)| *other != part) {
                parts.push((price, part));
            }
        };
        for (traversal, line) in self.next_lines() {
            for (price, row) in self.rows(traversal, line, 0) {
                offer(LINE + price, Part::Row(row));
            }
            if self.begins_block() && (!self.uncounted || line.words & 1 == 1) {
                offer(
                    KEYED,
                    Part::Keyed {
                        key: column,
                        rests: Vec::new(),
                    },
                );
            }
            if line.words != 0 || (self.uncounted && traversal.example.lines.len() == 1) {
                offer(TEXT, Part::Text(column));
            }
        }
        parts
    }

    /// What may follow a key that is new.
    pub fn rests(&self, key: Column, known: &[(Vec<u8>, Row)]) -> Vec<(Price, Part)> {
        let Some((traversal, line)) = self.next_lines().next() else {
            return Vec::new();
        };
        let first = tokens(traversal.example.text(line))
            .next()
            .unwrap_or_default();
        let is_key = match first {
            [b'0'..=b'9', rest @ ..] => rest.is_empty(),
            _ => first.len() <= 20 && first.iter().all(u8::is_ascii_graphic),
        };
        if !is_key || known.len() == MOST_KEYS {
            return Vec::new();
        }
        let keyed = |(price, row): (Price, Row)| {
            let rests = [known, &[(first.to_vec(), row)]].concat();
            (LINE + price / 2, Part::Keyed { key, rests })
        };
        let mut rows = self.rows(traversal, line, 1);
        // A key is often seen only once or twice, and then its first value counts the rest by chance.
        for (price, _) in rows.iter_mut().filter(|(_, row)| row.array.is_some()) {
            *price += 2 * SINGLE;
        }
        rows.sort_by_key(|(price, _)| *price);
        rows.into_iter().take(MOST_RESTS_TRIED).map(keyed).collect()
    }

    /// The rows that fit a line, less its first `skipped` tokens.
    fn rows(&self, traversal: &Traversal, line: &InputLine, skipped: u32) -> Vec<(Price, Row)> {
        let (first, width) = (self.shape.columns, line.width - skipped);
        let row = |singles: u32, array| Row {
            singles: first..first + singles as usize,
            words: Some(line.words >> skipped & ((1 << singles) - 1)),
            array,
        };
        let mut rows = Vec::new();
        if width <= MOST_SINGLES {
            let plain = row(width, None);
            // A row of a grid may happen to be all digits.
            let mixed = if line.width == 1 { MIXED / 2 } else { MIXED };
            rows.push((
                SINGLE * width + mixed,
                Row {
                    words: None,
                    ..plain.clone()
                },
            ));
            rows.push((SINGLE * width, plain));
        }
        let fixed = Count::Fixed(width.into());
        if width > self.widest_record() || width > 3 && self.rows_count() == Some(fixed) {
            rows.push((self.array_price(fixed), row(0, Some(fixed))));
        }
        let leading = tokens(traversal.example.text(line)).skip(skipped as usize);
        let leading = leading.take(MOST_BEFORE_AN_ARRAY as usize);
        let mut values = traversal.values.clone();
        values.extend(leading.map(|token| parse_integer(token).unwrap_or(-1)));
        for singles in 0..=width.min(MOST_BEFORE_AN_ARRAY) {
            let names = [self.names.clone(), row(singles, None).names().collect()].concat();
            for count in Count::all(&names) {
                let value = count.value(&values);
                if value == Some(width - singles) || (value, singles, skipped) == (Some(0), 0, 0) {
                    let kinds = u32::from(line.words) >> skipped >> singles;
                    let is_mixed =
                        kinds != 0 && line.width < 16 && kinds.count_ones() != width - singles;
                    let price = self.array_price(count)
                        + self.doubt(count, singles, value)
                        + if is_mixed { MIXED } else { 0 };
                    rows.push((SINGLE * singles + price, row(singles, Some(count))));
                }
            }
        }
        rows
    }

    fn array_price(&self, count: Count) -> Price {
        let is_known = self.shape.counts().contains(&count);
        ARRAY + if is_known { AGAIN } else { self.price(count) }
    }

    /// What counts the innermost repeat.
    fn rows_count(&self) -> Option<Count> {
        self.shape.count_of(*self.enclosing.last()?)
    }

    /// Up to this many values on a line are different things, unless something counts them.
    fn widest_record(&self) -> u32 {
        match self.rows_count() {
            Some(Count::Plus(..)) => 6,
            None if self.enclosing.is_empty() => 7,
            _ => 4,
        }
    }

    /// What speaks against an array of `length` items after so many single values.
    fn doubt(&self, count: Count, singles: u32, length: Option<u32>) -> Price {
        // Values before an array are unusual, unless they count it.
        let is_own = |column: &Column| *column >= self.shape.columns;
        if count.columns().iter().any(is_own) {
            return 14 * (singles - 1) + if self.enclosing.is_empty() { 8 } else { 2 };
        }
        let is_steady = (self.traversals.iter()).all(|it| count.value(&it.values) == length);
        let as_row = match self.rows_count() {
            // A size that is always 1, or 2 in several tests, may well count nothing.
            _ if is_steady && self.enclosing.is_empty() => match length {
                Some(1) => 40,
                Some(2) if self.traversals.len() > 1 => 12,
                _ => 0,
            },
            // The number of cases is no size within one, though it is the width of a matrix.
            Some(cases) if cases == count && !self.begins_block() => 30,
            _ if !self.begins_block() => 0,
            _ if is_steady && length <= Some(6) => self.doubt_of_short_rows(count),
            // One row fewer than a size is the mark of a tree.
            Some(Count::Plus(_, -1)) => 12,
            _ => 0,
        };
        20 * singles + as_row
    }

    /// Short rows that never change length are more often pairs and triples than arrays.
    fn doubt_of_short_rows(&self, count: Count) -> Price {
        let Count::Plus(width, 0) = count else {
            return 40;
        };
        let numbers = self.names.iter();
        let numbers = numbers.filter(|it| it.meaning != Meaning::Position).count();
        let are_only_sides = numbers == 1 + usize::from(!self.counting.contains(&width));
        // `n m` and then m edges would be a matrix that gives its width first.
        let is_turned = matches!(self.rows_count(), Some(Count::Plus(height, _)) if height > width);
        let follows_height =
            matches!(self.rows_count(), Some(Count::Plus(height, 0)) if height + 1 == width);
        let is_matrix = are_only_sides && !is_turned || follows_height;
        if is_matrix { 9 } else { 24 }
    }
}
