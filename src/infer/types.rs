//! Tells integers, decimals and words apart. Spelling is not enough: `101` may be a row of a grid.

use super::cost::SLIGHT;
use super::extremes::Extremes;
use super::roles::{Roles, Type};
use super::shape::{Column, Expr, Part};
use super::tally::MOST_DIGITS;
use crate::statement::ValueKind;

impl<'a> Roles<'a> {
    pub fn type_of(&self, column: Column) -> Type {
        let facts = &self[column];
        let (tally, length) = (&facts.tally, self.length_of(column));
        let all_integers = tally.integers == tally.seen;
        let largest_decimal = 10_i128.pow(MOST_DIGITS);
        let Extremes { least, most } = tally.numbers;
        let has_huge = least < -largest_decimal || most > largest_decimal;
        let is_real = self.mention(column).and_then(|it| it.kind) == Some(ValueKind::Real);
        let are_digits = facts.is_array && all_integers && tally.lengths.most == 1;
        let is_text = self.is_called_text(column) && !are_digits;
        let has_form = tally.form().is_some() && tally.seen >= 2 && length.is_none();
        match self.shape.parts[facts.part] {
            Part::Text(_) => Type::Pattern,
            Part::Keyed(key, _) if key == column && !all_integers => Type::Choice,
            _ if is_text && !has_form && !self.is_count[column] => Type::Word,
            _ if is_real && all_integers && !has_huge && !self.is_count[column] => Type::Decimal,
            _ if all_integers && !self.is_digit_string(column, length) => Type::Integer,
            _ if all_integers || self.is_count[column] => Type::Word,
            _ if tally.decimals.is_some() && !has_huge => Type::Decimal,
            _ if tally.all_whole && length.is_none() => Type::Pattern,
            _ if self.is_choice(column, length) => Type::Choice,
            _ if has_form => Type::Pattern,
            _ => Type::Word,
        }
    }

    fn is_digit_string(&self, column: Column, length: Option<&Expr>) -> bool {
        let (tally, mention) = (&self[column].tally, self.mention(column));
        length.is_some_and(|it| it.name().is_some())
            && mention.is_none_or(|it| it.kind.is_none() && it.counts.len() > 1)
            && self[column].is_alone()
            && !self.is_count[column]
            && tally.numbers.least >= 0
            && tally.lengths.most >= 3
            && tally.letter_count() >= 6
    }

    /// Commands and labels come again and again, and mostly stand beside other values.
    fn is_choice(&self, column: Column, length: Option<&Expr>) -> bool {
        let facts = &self[column];
        let tally = &facts.tally;
        let is_keyword = tally.recurrence() == tally.seen as f64 && tally.seen >= 2;
        let could_be_row = facts.is_alone() && (tally.alphabet().len() <= 3 || length.is_some());
        (is_keyword || tally.recurrence() >= SLIGHT) && !could_be_row
    }

    /// Prefers a plain name, and then one that counts nothing else. Any other count must have
    /// been right about more than one length.
    pub fn length_of(&self, column: Column) -> Option<&'a Expr> {
        let tally = &self.facts(column).tally;
        let is_usable =
            |&name: &Column| (tally.relation(name)).is_some_and(|it| self.can_mention(it.name));
        let is_likely = |count: &&Expr| {
            let is_tested = count.name().is_some() || tally.lengths.only().is_none();
            is_tested && tally.lengths.most > 1 && count.names().into_iter().all(is_usable)
        };
        let counts = tally.length_counts.iter().filter(is_likely);
        counts.min_by_key(|it| it.name().map_or(2, |&name| u8::from(self.is_count[name])))
    }
}
