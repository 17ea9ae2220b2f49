//! What each column is taken to be: an integer, a decimal or a word; a count or a size. `caps` adds
//! the names that bound it.

use super::cost::SLIGHT;
use super::evidence::{ColumnEvidence, Evidence};
use super::extremes::Extremes;
use super::shape::{Column, Expr, Part, Quantity, Shape, Variable};
use super::tally::{MOST_DIGITS, Relation};
use crate::statement::{Mention, ValueKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Integer,
    Decimal,
    Choice,
    Word,
    /// Needs a regular expression.
    Pattern,
}

pub struct Roles<'a> {
    pub shape: &'a Shape,
    pub evidence: &'a Evidence,
    mentions: &'a [Mention],
    /// The rest are by column. A position is an integer.
    pub types: Vec<Type>,
    /// What gives the length of a word.
    pub lengths: Vec<Option<&'a Expr>>,
    /// The names that it grows with and never passes.
    pub caps: Vec<Vec<Variable>>,
    pub is_count: Vec<bool>,
    /// A count, or the cap of many values.
    pub is_size: Vec<bool>,
    /// For an end of an edge or of an interval: the other end.
    pub partner: Vec<Option<Column>>,
}

impl std::ops::Index<Column> for Roles<'_> {
    type Output = ColumnEvidence;

    fn index(&self, column: Column) -> &ColumnEvidence {
        self.shown(column)
    }
}

impl<'a> Roles<'a> {
    pub fn new(shape: &'a Shape, evidence: &'a Evidence, mentions: &'a [Mention]) -> Self {
        let mut roles = Self {
            shape,
            evidence,
            mentions,
            lengths: vec![None; shape.columns],
            types: vec![Type::Integer; shape.columns],
            caps: vec![Vec::new(); shape.columns],
            is_count: vec![false; shape.columns],
            is_size: Vec::new(),
            partner: vec![None; shape.columns],
        };
        shape.counts().iter().for_each(|it| roles.note_count(it));
        for &column in &evidence.declared {
            roles.types[column] = roles.type_of(column);
            if let (Type::Word, Some(count)) = (roles.types[column], roles.length_of(column)) {
                roles.lengths[column] = Some(count);
                roles.note_count(count);
            }
        }
        for &column in &evidence.declared {
            roles.caps[column] = roles.caps_of(column);
        }
        for part in 0..shape.parts.len() {
            if let Some(([u, v], vertices)) = roles.ends_of_edges(part) {
                for (end, other) in [(u, v), (v, u)] {
                    roles.caps[end] = vec![vertices];
                    roles.partner[end] = Some(other);
                }
            }
        }
        roles.is_size = roles.is_count.clone();
        for &column in &evidence.declared {
            for &cap in &roles.caps[column] {
                roles.is_size[cap.column] |= !roles.is_peer(column, cap);
            }
        }
        roles
    }

    fn note_count(&mut self, count: &Expr) {
        (count.names().iter()).for_each(|&&it| self.is_count[it] = true);
    }

    pub fn mention(&self, column: Column) -> Option<&'a Mention> {
        self.mentions.get(self.shape.mention_of(column)?)
    }

    /// As indexing does, but it outlives the borrow of `self`.
    fn shown(&self, column: Column) -> &'a ColumnEvidence {
        let shown = &self.evidence.columns[column];
        shown.as_ref().expect("it is a value")
    }

    pub fn is_integer(&self, column: Column) -> bool {
        self.types[column] == Type::Integer
    }

    pub fn is_letter(&self, column: Column) -> bool {
        self.types[column] == Type::Word && self[column].tally.lengths.most == 1
    }

    pub fn is_called_text(&self, column: Column) -> bool {
        self.mention(column).is_some_and(Mention::is_text)
    }

    /// The values that a bound of this one can mention, itself last.
    pub fn visible(&self, column: Column) -> Vec<Column> {
        let line = &self[column].line;
        let enclosing = self.shape.enclosing(self[column].part);
        let is_visible = |&other: &Column| {
            let is_query =
                matches!(self.shape.parts[self[other].part], Part::Keyed(key, _) if key != other);
            let is_around = self[other].repeat.is_none_or(|it| enclosing.contains(&it));
            is_around && (!is_query || self[other].line == *line)
        };
        let all = self.evidence.declared.iter().copied();
        let earlier = all.take_while(|&it| it != column);
        earlier.filter(is_visible).chain([column]).collect()
    }

    /// Only ever 0 or 1, which any small size would seem to bound.
    pub fn is_flag(&self, column: Column) -> bool {
        let tally = &self[column].tally;
        let is_binary = tally.numbers == Extremes { least: 0, most: 1 };
        is_binary && tally.recurrence() >= 2.0 && !self.is_count[column]
    }

    fn can_mention(&self, name: Variable) -> bool {
        match name.quantity {
            Quantity::Length => {
                self.types[name.column] == Type::Word && !self.is_letter(name.column)
            }
            _ => self.types[name.column] == Type::Integer,
        }
    }

    /// The numbers of an integer, or the lengths of anything else.
    pub fn extremes(&self, column: Column) -> Extremes {
        let tally = &self[column].tally;
        match self.types[column] {
            _ if tally.seen == 0 => Extremes { least: 1, most: 1 },
            Type::Integer => tally.numbers,
            _ => tally.lengths,
        }
    }

    /// Those that could become bounds.
    pub fn relations(&self, column: Column) -> impl Iterator<Item = &'a Relation> {
        let tally = &self.shown(column).tally;
        let is_comparable = match self.types[column] {
            Type::Integer => tally.seen > 0,
            // A length that never changes follows no name.
            Type::Word if tally.has_fixed_length() => false,
            Type::Word => self.lengths[column].is_none() && tally.integers == 0,
            _ => false,
        };
        let relations = tally.relations.iter();
        relations.filter(move |it| is_comparable && self.can_mention(it.name))
    }

    /// Those of its relations that are with names of its own block.
    pub fn peers(&self, column: Column) -> impl Iterator<Item = &'a Relation> {
        (self.relations(column)).filter(move |it| self.is_peer(column, it.name))
    }

    /// Whether the name is on the same line and under the same cap, as `l` is with `r`.
    pub fn shares_cap(&self, column: Column, name: Variable) -> bool {
        let shown = &self[column];
        let caps = &self.caps[column];
        let is_beside = !shown.is_array && shown.line.contains(&name.column);
        is_beside && self.caps[name.column].iter().any(|it| caps.contains(it))
    }

    /// Whether the two are declared in one block, so that each value meets just one of the name's.
    pub fn is_peer(&self, column: Column, name: Variable) -> bool {
        let shown = &self[column];
        let is_value = !name.is_position();
        is_value && !shown.is_array && self[name.column].repeat == shown.repeat
    }

    /// The outermost repeat around it, which may be that of the cases.
    pub fn outermost(&self, column: Column) -> Option<usize> {
        self.shape.enclosing(self[column].part).first().copied()
    }

    pub fn array_count(&self, column: Column) -> Option<&'a Expr> {
        let mut rows = self.shape.parts[self[column].part].rows().into_iter();
        rows.find(|row| row.items() == column)?.array.as_ref()
    }

    /// What counts the column's array, or else its repeat.
    pub fn group_count(&self, column: Column) -> Option<&'a Expr> {
        let of_rows = self[column].block().and_then(|it| self.shape.count_of(it));
        self.array_count(column).or(of_rows)
    }

    /// Spelling is not enough: `101` may be a row of a grid.
    fn type_of(&self, column: Column) -> Type {
        let shown = &self[column];
        let tally = &shown.tally;
        let length = self.length_of(column);
        let all_integers = tally.integers == tally.seen;
        let largest_decimal = 10_i128.pow(MOST_DIGITS);
        let Extremes { least, most } = tally.numbers;
        let has_huge = least < -largest_decimal || most > largest_decimal;
        let is_real = self.mention(column).and_then(|it| it.kind) == Some(ValueKind::Real);
        let are_digits = shown.is_array && all_integers && tally.lengths.most == 1;
        let is_text = self.is_called_text(column) && !are_digits;
        let has_form = tally.form().is_some() && tally.seen >= 2 && length.is_none();
        match self.shape.parts[shown.part] {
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
        let tally = &self[column].tally;
        let mention = self.mention(column);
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
        let shown = &self[column];
        let tally = &shown.tally;
        let is_keyword = tally.recurrence() == tally.seen as f64 && tally.seen >= 2;
        let could_be_row = shown.is_alone() && (tally.alphabet().len() <= 3 || length.is_some());
        (is_keyword || tally.recurrence() >= SLIGHT) && !could_be_row
    }

    /// Prefers a plain name, and then one that counts nothing else. Any other count must have
    /// been right about more than one length.
    fn length_of(&self, column: Column) -> Option<&'a Expr> {
        let tally = &self.shown(column).tally;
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
