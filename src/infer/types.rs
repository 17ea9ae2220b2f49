//! Tells integers, decimals and words apart. Spelling is not enough: `101` may be a row of a grid.

use super::roles::Roles;
use super::shape::{Column, Count, Part};
use super::tally::MOST_DIGITS;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Integer,
    Decimal,
    Choice,
    /// With the count that gives its length, if one does.
    Word(Option<Count>),
    /// Needs a regular expression.
    Pattern,
}

impl Roles<'_> {
    pub fn type_of(&self, column: Column) -> Type {
        let facts = &self.evidence[column];
        let (tally, length) = (&facts.tally, self.length_of(column));
        let all_integers = tally.integers == tally.seen;
        let largest_decimal = 10_i128.pow(MOST_DIGITS);
        let has_huge =
            tally.numbers.least < -largest_decimal || tally.numbers.most > largest_decimal;
        match self.shape.parts[facts.part] {
            Part::Text(_) => Type::Pattern,
            _ if all_integers && !self.is_digit_string(column, length) => Type::Integer,
            Part::Keyed { key, .. } if key == column => Type::Choice,
            _ if all_integers || self.is_count[column] => Type::Word(length),
            _ if tally.decimals.is_some() && !has_huge => Type::Decimal,
            _ if tally.all_whole && length.is_none() => Type::Pattern,
            _ if self.is_choice(column, length) => Type::Choice,
            _ if tally.form().is_some() && tally.seen >= 2 && length.is_none() => Type::Pattern,
            _ => Type::Word(length),
        }
    }

    fn is_digit_string(&self, column: Column, length: Option<Count>) -> bool {
        let tally = &self.evidence[column].tally;
        matches!(length, Some(Count::Plus(_, 0)))
            && self.evidence[column].is_alone()
            && !self.is_count[column]
            && tally.numbers.least >= 0
            && tally.lengths.most >= 3
            && tally.letter_count() >= 6
    }

    /// Commands and labels come again and again, and mostly stand beside other values.
    fn is_choice(&self, column: Column, length: Option<Count>) -> bool {
        let facts = &self.evidence[column];
        let (tally, different) = (&facts.tally, facts.tally.different());
        let recur = tally.seen / 3 >= different && tally.lengths.most <= 12;
        match facts.is_alone() {
            true => {
                let is_keyword = different == 1 && tally.seen >= 2;
                (recur || is_keyword) && tally.alphabet().len() > 3 && length.is_none()
            }
            false => recur || different <= 2,
        }
    }

    /// Prefers a plain name, and then one that counts nothing else. Any other count must have
    /// been right about more than one length.
    fn length_of(&self, column: Column) -> Option<Count> {
        let tally = &self.evidence[column].tally;
        let is_usable = |&name: &Column| {
            tally
                .relation(name)
                .is_some_and(|it| self.can_mention(it.name))
        };
        let oddness = |&count: &Count| match count {
            _ if tally.lengths.most <= 1 || !count.columns().iter().all(is_usable) => None,
            Count::Plus(name, 0) => Some((u8::from(self.is_count[name]), count)),
            _ => tally.lengths.only().is_none().then_some((2, count)),
        };
        let counts = tally.length_counts.iter().filter_map(oddness);
        counts
            .min_by_key(|(oddness, _)| *oddness)
            .map(|(_, count)| count)
    }
}
