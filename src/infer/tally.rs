//! What the examples show of one column, gathered a token at a time in fixed memory.

use super::cost::Cost;
use super::example::tokens;
use super::extremes::{Extremes, Groups};
use super::shape::{Column, Expr, Variable, counts_of};
use super::word_form::WordForm;
use crate::spec::parse_decimal;
use crate::statement::LARGEST_NUMBER;

pub const MOST_DIGITS: u32 = 18;
// These bound `ColumnTally::few`.
const MOST_DIFFERENT: usize = 8;
const LONGEST_KEPT: usize = 40;
/// Logarithms are slow, and this many values settle any question of chance.
const MOST_WEIGHED: u64 = 10_000;
/// By how much the values of a test tend to stay short of their bound.
const SHORTFALL: f64 = 1.1;

/// How a column's numbers, or lengths, stand to an earlier name.
#[derive(Clone)]
pub struct Relation {
    pub name: Variable,
    /// The column's value less the name's.
    pub excess: Extremes,
    pub was_equal: bool,
    /// The sum of the logarithms of the name's values.
    log_sum: f64,
}

#[derive(Default)]
pub struct ColumnTally {
    pub seen: u64,
    /// How many of the tokens were integers.
    pub integers: u64,
    pub numbers: Extremes,
    pub has_zero: bool,
    pub has_odd: bool,
    /// Of the tokens that are not integers, while all are decimals: the most digits after the
    /// point, and the values in units of the last of `MOST_DIGITS`.
    pub decimals: Option<(u32, Extremes)>,
    /// While every token is a whole number, however long.
    pub all_whole: bool,
    pub lengths: Extremes,
    /// The counts that every length has equalled.
    pub length_counts: Vec<Expr>,
    /// How often each has come.
    pub letters: Vec<u64>,
    /// Those that all the tokens have.
    forms: Vec<WordForm>,
    /// For a line of text: the most words in it, and the longest.
    pub most_pieces: usize,
    pub longest_piece: usize,
    /// The different tokens, while they are few.
    pub few: Option<Vec<Vec<u8>>>,
    pub relations: Vec<Relation>,
    pub groups: Groups,
}

impl ColumnTally {
    pub fn new(names: &[Variable]) -> Self {
        let relation = |&name| Relation {
            name,
            excess: Extremes::default(),
            was_equal: false,
            log_sum: 0.0,
        };
        Self {
            decimals: Some(Default::default()),
            all_whole: true,
            length_counts: counts_of(names),
            letters: vec![0; 256],
            few: Some(Vec::new()),
            relations: names.iter().map(relation).collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, token: &[u8], number: Option<i128>, values: &[i128]) {
        let number = number.filter(|it| it.unsigned_abs() <= LARGEST_NUMBER);
        self.seen += 1;
        self.add_spelling(token, values);
        match number {
            Some(number) => {
                self.integers += 1;
                self.numbers.add(number);
                self.has_zero |= number == 0;
                self.has_odd |= number & 1 == 1;
            }
            None => self.add_other(token),
        }
        let value = number.unwrap_or(token.len() as i128);
        self.groups.add(value);
        let weighs = self.seen <= MOST_WEIGHED;
        for relation in &mut self.relations {
            let other = values[relation.name.column];
            relation.excess.add(value.saturating_sub(other));
            relation.was_equal |= value == other;
            if weighs {
                relation.log_sum += (other.max(1) as f64).ln();
            }
        }
    }

    fn add_spelling(&mut self, token: &[u8], values: &[i128]) {
        self.lengths.add(token.len() as i128);
        self.length_counts
            .retain(|count| count.count(values) == Some(token.len() as u32));
        for &letter in token {
            self.letters[usize::from(letter)] += 1;
        }
        if self.seen == 1 {
            self.forms = WordForm::all(token);
        }
        self.forms.retain_mut(|form| form.add(token).is_some());
        // Following a long column of plain numbers would only cost time.
        if self.integers == MOST_WEIGHED {
            self.forms.clear();
        }
        let is_short = token.len() <= LONGEST_KEPT;
        match &mut self.few {
            Some(few) if few.iter().any(|it| it == token) => {}
            Some(few) if few.len() < MOST_DIFFERENT && is_short => few.push(token.into()),
            _ => self.few = None,
        }
    }

    fn add_other(&mut self, token: &[u8]) {
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        self.all_whole = self.all_whole
            && matches!(digits, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit));
        self.decimals = self.decimals.and_then(|(digits, mut units)| {
            let after_point = token.iter().rev().position(|&letter| letter == b'.')?;
            units.add(parse_decimal(token, MOST_DIGITS)?);
            Some((digits.max(after_point as u32), units))
        });
    }

    pub fn add_text(&mut self, text: &[u8], values: &[i128]) {
        self.add(text, None, values);
        self.all_whole = false;
        self.forms.clear();
        self.most_pieces = self.most_pieces.max(tokens(text).count());
        let lengths = tokens(text).map(<[u8]>::len);
        self.longest_piece = lengths.fold(self.longest_piece, usize::max);
    }

    pub fn form(&self) -> Option<&WordForm> {
        self.forms.first().filter(|it| it.is_distinctive())
    }

    /// The cost of supposing that there are other tokens: how often each has come, on average.
    pub fn recurrence(&self) -> Cost {
        (self.few.as_ref()).map_or(0.0, |few| self.seen as f64 / few.len() as f64)
    }

    /// Whether the tokens are single letters, or were equally long too often for chance.
    pub fn has_fixed_length(&self) -> bool {
        (self.lengths.only()).is_some_and(|it| it == 1 || self.seen >= 3)
    }

    pub fn letter_count(&self) -> u64 {
        self.letters.iter().sum()
    }

    pub fn alphabet(&self) -> Vec<u8> {
        Vec::from_iter((0..=u8::MAX).filter(|&it| self.letters[usize::from(it)] > 0))
    }

    pub fn relation(&self, column: Column) -> Option<&Relation> {
        self.relations.iter().find(|it| it.name.column == column)
    }

    /// The cost of taking the values to lie below `most`, and not to follow the name. It is
    /// negative if they stay well short of the name.
    pub fn following(&self, relation: &Relation, most: i128) -> Cost {
        let weighed = self.seen.min(MOST_WEIGHED) as f64;
        // Values below a position are bunched at the low end, wherever they come from.
        let is_position = relation.name.is_position();
        let reach = (most + 1) as f64 * if is_position { 1.0 } else { SHORTFALL };
        weighed * reach.ln() - relation.log_sum
    }

    /// The name's geometric mean.
    pub fn mean(&self, relation: &Relation) -> f64 {
        (relation.log_sum / self.seen.clamp(1, MOST_WEIGHED) as f64).exp()
    }

    /// The cost of calling it an accident that no value equalled the name.
    pub fn avoiding(&self, relation: &Relation) -> Cost {
        self.seen as f64 / self.mean(relation)
    }
}
