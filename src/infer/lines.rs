//! The ways to explain one line, each with its cost.

use super::cost::{Cost, LINE, ODD, RARE, SLIGHT, UNUSUAL, VALUE, when};
use super::example::{InputLine, tokens};
use super::gap::{Gap, Move};
use super::outline::Place;
use super::shape::{Column, Expr, Meaning, Part, Row, counts_of, linear};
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
const MOST_RESTS_TRIED: usize = 3;

/// A row that fits a line.
struct Fit {
    row: Row,
    /// What is odd about its words.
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
        for fit in self.rows(traversal, line, 0) {
            // A mention that suits a value badly may be meant for a later one.
            let [eager, shy] = [2.0 * RARE, ODD].map(|dearest| self.named(&fit, dearest));
            moves.extend((shy.mentions != eager.mentions).then_some(shy));
            moves.push(eager);
        }
        let alone = |cost: Cost, part, is_word| {
            let (mut taken, place) = (
                self.shape.mentions.clone(),
                self.place(column, None, true, is_word),
            );
            self.outline.take(&mut taken, &self.names, &place, ODD);
            Move {
                mentions: taken.split_off(self.shape.mentions.len()),
                ..Move::new(cost, [part])
            }
        };
        if self.begins_block() && (self.rows_count().is_some() || line.words & 1 == 1) {
            let keyed = |rests| Part::Keyed { key: column, rests };
            moves.push(alone(RARE, keyed(Vec::new()), false));
            for (cost, words) in [(LINE, Some(0)), (LINE + ODD, None)] {
                let (rests, mentions) = self.stated_rests(column, words);
                let mut stated = alone(cost, keyed(rests), false);
                stated.mentions.extend(&mentions);
                moves.extend((!mentions.is_empty()).then_some(stated));
            }
        }
        if self
            .next_lines()
            .any(|(it, line)| line.words != 0 || self.uncounted && it.example.lines.len() == 1)
        {
            moves.push(alone(TEXT + VALUE, Part::Text(column), true));
        }
        moves
    }

    fn place<'e>(
        &'e self,
        column: Column,
        array: Option<&'e Expr>,
        starts_line: bool,
        is_word: bool,
    ) -> Place<'e> {
        let around = self
            .enclosing
            .iter()
            .filter_map(|&it| self.shape.count_of(it));
        Place {
            column,
            counts: around.chain(array).collect(),
            is_array: array.is_some(),
            starts_line,
            is_word,
        }
    }

    /// Gives the row's values the mentions that cost less than `dearest`.
    fn named(&self, Fit { row, mixing, doubt }: &Fit, dearest: Cost) -> Move {
        let (mut taken, mut cost) = (self.shape.mentions.clone(), LINE + mixing);
        let names = [self.names.clone(), row.names().collect()].concat();
        for (column, index) in row.singles.clone().zip(0..) {
            let is_word = row.words.is_none_or(|it| it >> index & 1 == 1);
            cost += self.outline.take(
                &mut taken,
                &names,
                &self.place(column, None, index == 0, is_word),
                dearest,
            );
        }
        if let Some(count) = &row.array {
            let place = self.place(row.items(), Some(count), row.singles.is_empty(), false);
            cost += self.outline.take(&mut taken, &names, &place, dearest);
            let mention = taken.last().filter(|it| it.0 == row.items());
            let mut stated = mention
                .iter()
                .flat_map(|it| &self.outline.facts.mentions[it.1].counts);
            cost += when(
                !stated.any(|it| self.outline.resolved(it, &taken, &names).as_ref() == Some(count)),
                *doubt,
            );
        }
        Move {
            mentions: taken.split_off(self.shape.mentions.len()),
            ..Move::new(cost, [Part::Row(row.clone())])
        }
    }

    /// The kinds of query that the statement lists, and their columns' mentions.
    #[expect(
        clippy::type_complexity,
        reason = "they are fields of a part and of a move"
    )]
    fn stated_rests(
        &self,
        key: Column,
        words: Option<u16>,
    ) -> (Vec<(Vec<u8>, Row)>, Vec<(Column, usize)>) {
        let (mut rests, mut mentions, mut first) = (Vec::new(), Vec::new(), key + 1);
        for (token, mut rest) in self.outline.queries().into_iter().take(MOST_KEYS) {
            rest.truncate(MOST_SINGLES as usize);
            let row = Row {
                singles: first..first + rest.len(),
                words,
                array: None,
            };
            mentions.extend(row.singles.clone().zip(rest));
            first = row.position() + 1;
            rests.push((token.into(), row));
        }
        (rests, mentions)
    }

    /// What may follow a key that is new.
    pub fn rests(&self, key: Column, known: &[(Vec<u8>, Row)]) -> Vec<Move> {
        let Some((traversal, line)) = self.next_lines().next() else {
            return Vec::new();
        };
        let first = tokens(traversal.example.text(line))
            .next()
            .unwrap_or_default();
        let is_key = match first {
            [b'0'..=b'9', rest @ ..] => rest.is_empty(),
            _ => first.len() <= LONGEST_KEY && first.iter().all(u8::is_ascii_graphic),
        };
        if !is_key || known.len() == MOST_KEYS {
            return Vec::new();
        }
        let keyed = |Fit { row, mixing, doubt }| {
            // A key is often seen only once or twice, and then its first value counts the rest by chance.
            let values = (VALUE + self.outline.silence()) * row.singles.len() as f64;
            let cost = values + mixing + when(row.array.is_some(), VALUE + doubt + RARE);
            let rests = [known, &[(first.to_vec(), row)]].concat();
            Move::new(LINE + cost / 2.0, [Part::Keyed { key, rests }])
        };
        let mut moves = Vec::from_iter(self.rows(traversal, line, 1).into_iter().map(keyed));
        moves.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        moves.truncate(MOST_RESTS_TRIED);
        moves
    }

    /// The rows that fit a line, less its first `skipped` tokens.
    fn rows(&self, traversal: &Traversal, line: &InputLine, skipped: u32) -> Vec<Fit> {
        let (first, width) = (self.shape.columns, line.width - skipped);
        let row = |singles: u32, array| Row {
            singles: first..first + singles as usize,
            words: Some(line.words >> skipped & ((1 << singles) - 1)),
            array,
        };
        let mut rows = Vec::new();
        let mut offer = |row, mixing, doubt| rows.push(Fit { row, mixing, doubt });
        if width <= MOST_SINGLES {
            // A row of a grid may happen to be all digits.
            let mixing = if line.width == 1 { MIXED / 2.0 } else { MIXED };
            offer(
                Row {
                    words: None,
                    ..row(width, None)
                },
                mixing,
                0.0,
            );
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
                    let is_mixed = kinds != 0
                        && line.width < u16::BITS
                        && kinds.count_ones() != width - singles;
                    let doubt = self.array_cost(count) + self.doubt(count, singles, value);
                    offer(
                        row(singles, Some(count.clone())),
                        when(is_mixed, MIXED),
                        doubt,
                    );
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
            return ODD * f64::from(singles - 1)
                + if self.enclosing.is_empty() {
                    UNUSUAL + SLIGHT
                } else {
                    SLIGHT
                };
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
        let numbers = self
            .names
            .iter()
            .filter(|it| it.meaning != Meaning::Position)
            .count();
        let are_only_sides = numbers == 1 + usize::from(!self.counting.contains(&width));
        let height = self.rows_count().and_then(linear);
        // `n m` and then m edges would be a matrix that gives its width first.
        let is_turned = height.is_some_and(|(height, _)| height > width);
        let is_matrix = are_only_sides && !is_turned || height == Some((width.wrapping_sub(1), 0));
        if is_matrix { ODD } else { RARE + UNUSUAL }
    }
}
