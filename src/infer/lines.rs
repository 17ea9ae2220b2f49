//! The ways to explain one line, each with its cost.

use super::cost::{Cost, LINE, ODD, RARE, SLIGHT, UNUSUAL, VALUE, when};
use super::example::{InputLine, tokens};
use super::gap::{Gap, Move};
use super::outline::Seat;
use super::shape::{Column, Expr, Part, Row, counts_of, linear};
use super::traversal::Traversal;
use crate::spec::parse_integer;
use crate::statement::Term;

/// For a value that is a word in one place and a number in another.
const MIXED: Cost = 2.0 * RARE;
/// A whole line as one value explains nearly anything.
const TEXT: Cost = MIXED + ODD;
const MOST_SINGLES: u32 = 12;
const MOST_BEFORE_AN_ARRAY: u32 = 3;
const MOST_KEYS: usize = 10;
const LONGEST_KEY: usize = 20;
const MOST_ROWS_TRIED: usize = 8;
const MOST_RESTS_TRIED: usize = 3;

/// A row that fits a line.
struct Fit {
    row: Row,
    /// Of taking words and numbers for one kind of value.
    mixing: Cost,
    /// What speaks against its array, unless the statement gives that.
    doubt: Cost,
}

impl Gap<'_> {
    /// What fits all the examples must fit the widest line, which the fewest rows fit by chance.
    pub fn lines(&self) -> Vec<Move> {
        let Some((traversal, line)) = self.next_lines().max_by_key(|it| it.1.width) else {
            return Vec::new();
        };
        let column = self.shape.columns;
        let mut moves = Vec::new();
        let mut fits = self.rows(traversal, line, 0);
        // Naming is slow, and tiny numbers make many arrays fit by chance.
        let is_unstated = |count: &Expr| !self.stated.contains(count);
        let doubt = |it: &Fit| it.mixing + when(it.row.array.iter().any(is_unstated), it.doubt);
        fits.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        for fit in fits.into_iter().take(MOST_ROWS_TRIED) {
            // A mention that suits a value badly may be meant for a later one.
            let [eager, shy] = [2.0 * RARE, ODD].map(|dearest| self.named(&fit, dearest));
            moves.extend((shy.mentions != eager.mentions).then_some(shy));
            moves.push(eager);
        }
        let alone = |cost, part, words| {
            let fit = Fit {
                row: Row::new(column, 1, words, None),
                mixing: 0.0,
                doubt: 0.0,
            };
            Move::new(cost, part, self.named(&fit, ODD).mentions)
        };
        let has_rests = traversal.ahead().iter().any(|it| it.width > 1);
        if self.begins_block() && has_rests && (self.rows_count().is_some() || line.words & 1 == 1)
        {
            moves.push(alone(RARE, Part::Keyed(column, Vec::new()), Some(0)));
        }
        let is_all = |it: &Traversal| self.allows_uncounted && it.example.lines.len() == 1;
        if self.next_lines().any(|it| it.1.words != 0 || is_all(it.0)) {
            let cost = TEXT + VALUE + self.outline.silence();
            moves.push(alone(cost, Part::Text(column), None));
        }
        moves
    }

    /// Gives the row's values the mentions that cost less than `dearest`.
    fn named(&self, fit: &Fit, dearest: Cost) -> Move {
        let row = &fit.row;
        let mut taken = self.shape.mentions.clone();
        let mut cost = LINE + fit.mixing;
        let names = [self.names.clone(), row.names().collect()].concat();
        let around = (self.enclosing.iter()).filter_map(|&it| self.shape.count_of(it));
        for (index, column) in row.columns().enumerate() {
            let array = row.array.as_ref().filter(|_| column == row.items());
            let seat = Seat {
                column,
                counts: around.clone().chain(array).collect(),
                doubt: array.map(|_| fit.doubt),
                starts_line: index == 0,
                is_word: array.is_none() && row.words.is_none_or(|it| it >> index & 1 == 1),
            };
            cost += self.outline.take(&mut taken, &names, &seat, dearest);
        }
        let mentions = taken.split_off(self.shape.mentions.len());
        Move::new(cost, Part::Row(row.clone()), mentions)
    }

    /// What may follow a key that is new.
    pub fn rests(&self, key: Column, known: &[(Vec<u8>, Row)]) -> Vec<Move> {
        let Some((traversal, line)) = self.next_lines().next() else {
            return Vec::new();
        };
        let first = traversal.example.first_token(line);
        let is_number = first[0].is_ascii_digit();
        let longest = if is_number { 1 } else { LONGEST_KEY };
        if first.len() > longest || known.len() == MOST_KEYS {
            return Vec::new();
        }
        let stated = self.outline.query(first);
        let keyed = |Fit { row, mixing, doubt }| {
            // A key is often seen only once or twice, and then its first value counts the rest by
            // chance.
            let values =
                VALUE * row.columns().len() as f64 + when(row.array.is_some(), doubt + RARE);
            let is_stated = row.array.is_none() && row.singles.len() == stated.len();
            let mentions = row.columns().zip(stated.clone()).filter(|_| is_stated);
            let rests = [known, &[(first.to_vec(), row)]].concat();
            let cost = when(!is_stated, LINE + values / 2.0) + mixing / 2.0;
            Move::new(cost, Part::Keyed(key, rests), mentions.collect())
        };
        let mut moves = Vec::from_iter(self.rows(traversal, line, 1).into_iter().map(keyed));
        moves.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        moves.truncate(MOST_RESTS_TRIED);
        moves
    }

    /// The rows that fit a line, less its first `skipped` tokens.
    fn rows(&self, traversal: &Traversal, line: &InputLine, skipped: u32) -> Vec<Fit> {
        let first = self.shape.columns;
        let width = line.width - skipped;
        let words = |singles: u32| Some(line.words >> skipped & ((1 << singles) - 1));
        let row = |singles: u32, array| Row::new(first, singles, words(singles), array);
        let mut rows = Vec::new();
        let mut offer = |row, mixing, doubt| rows.push(Fit { row, mixing, doubt });
        if width <= MOST_SINGLES {
            // A row of a grid may happen to be all digits.
            let mixing = if line.width == 1 { MIXED / 2.0 } else { MIXED };
            offer(Row::new(first, width, None, None), mixing, 0.0);
            offer(row(width, None), 0.0, 0.0);
        }
        let fixed = Term::Number(width.into());
        if width > self.widest_record() || width > 3 && self.rows_count() == Some(&fixed) {
            offer(row(0, Some(fixed.clone())), 0.0, self.array_cost(&fixed));
        }
        let leading = tokens(traversal.example.text(line)).skip(skipped as usize);
        let leading = leading.take(MOST_BEFORE_AN_ARRAY as usize);
        let mut values = traversal.values.clone();
        values.extend(leading.map(|token| parse_integer(token).unwrap_or(-1)));
        for singles in 0..=width.min(MOST_BEFORE_AN_ARRAY) {
            let own = counts_of(&Vec::from_iter(row(singles, None).names()));
            for count in self.counts.iter().chain(&own) {
                let value = count.count(&values);
                if value == Some(width - singles) || (value, singles, skipped) == (Some(0), 0, 0) {
                    let kinds = u32::from(line.words) >> skipped >> singles;
                    let is_mixed = kinds != 0 && kinds.count_ones() != width - singles;
                    let mixing = when(is_mixed && line.width < u16::BITS, MIXED);
                    let doubt = self.array_cost(count) + self.doubt(count, singles, value);
                    offer(row(singles, Some(count.clone())), mixing, doubt);
                }
            }
        }
        rows
    }

    fn array_cost(&self, count: &Expr) -> Cost {
        match self.shape.counts().contains(&count) {
            true => SLIGHT + self.outline.silence(),
            false => self.cost_of(count),
        }
    }

    /// Up to this many values on a line are different things, unless something counts them.
    fn widest_record(&self) -> u32 {
        match self.rows_count().and_then(linear) {
            Some(_) => 6,
            None if self.enclosing.is_empty() => 7,
            None => 4,
        }
    }

    /// What speaks against an array of `length` items after so many single values.
    fn doubt(&self, count: &Expr, singles: u32, length: Option<u32>) -> Cost {
        // Values before an array are unusual, unless they count it.
        if count.names().iter().any(|&&it| it >= self.shape.columns) {
            let is_record =
                |it: &InputLine| it.width <= 4 && it.width.checked_sub(singles) == length;
            let alone = UNUSUAL + when(self.next_lines().all(|it| is_record(it.1)), RARE);
            return ODD * f64::from(singles - 1) + SLIGHT + when(self.enclosing.is_empty(), alone);
        }
        // A length that never changes is little evidence, and the less the shorter it is.
        let is_steady = (self.traversals.iter()).all(|it| count.count(&it.values) == length);
        let as_row = match (self.rows_count(), length.filter(|_| is_steady)) {
            (_, Some(1)) if self.enclosing.is_empty() => RARE + ODD,
            (_, Some(2)) if self.enclosing.is_empty() => when(self.traversals.len() > 1, ODD),
            // The number of cases is no size within one, though it is the width of a matrix.
            (cases, _) if !self.begins_block() => when(cases == Some(count), RARE + ODD),
            (_, Some(..=6)) => self.doubt_of_short_rows(count),
            // One row fewer than a size is the mark of a tree.
            (rows, _) => when(matches!(rows.and_then(linear), Some((_, -1))), ODD),
        };
        RARE * f64::from(singles) + as_row
    }

    /// Short rows that never change length are more often pairs and triples than arrays.
    fn doubt_of_short_rows(&self, count: &Expr) -> Cost {
        let Term::Name(width) = *count else {
            return RARE + ODD;
        };
        let numbers = (self.names.iter()).filter(|it| !it.is_position());
        let are_only_sides = numbers.count() == 1 + usize::from(!self.counting.contains(&width));
        let height = self.rows_count().and_then(linear);
        // `n m` and then m edges would be a matrix that gives its width first.
        let is_turned = height.is_some_and(|(height, _)| height > width);
        let is_matrix = are_only_sides && !is_turned || height == Some((width.wrapping_sub(1), 0));
        if is_matrix { ODD } else { RARE + UNUSUAL }
    }
}
