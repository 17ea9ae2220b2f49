//! Finds the columns that a statement's names stand for.

use super::drafting::Drafting;
use super::shape::{Column, Expr, Part};
use crate::statement::{Measure, Mention, Name, Term};

impl Drafting<'_> {
    /// The columns that any of the names is. A name that several lines have is that of the line
    /// that the sentence announces, if it announces any.
    pub fn named(&self, names: &[&Name], sentence: usize) -> Vec<Column> {
        let is_nearest = |own: &&Mention| {
            let is_here = |it: &Mention| it.name == own.name && it.place.sentence == sentence;
            is_here(own) || !self.facts.mentions.iter().any(is_here)
        };
        let is_named = |&column: &Column| {
            let own = self.roles.mention(column).filter(is_nearest);
            let is_it = |name: &Name| own.is_some_and(|it| it.answers_to(name));
            names.iter().any(|it| it.is_every_value() || is_it(it))
        };
        self.columns.iter().copied().filter(is_named).collect()
    }

    /// The term as the bounds of `subject` could have it.
    pub fn resolved(&self, term: &Term, subject: Column) -> Option<Expr> {
        let roles = self.roles;
        let own = &roles[subject];
        let position = match roles.shape.parts[own.repeat.unwrap_or(own.part)] {
            _ if own.is_array => Some(Term::Name(subject + 1)),
            Part::Repeat(position, _) => Some(Term::Name(position)),
            _ => None,
        };
        let is_value = |it: &&Name| self.find(it, subject).is_some();
        term.map(&|name, measure| {
            let Some(column) = self.find(name, subject) else {
                let shift = roles.mention(subject).filter(|_| name.is_position())?.shift;
                return Some(position.as_ref()?.plus(shift));
            };
            let value = Term::Name(column);
            let mention = roles.mention(column);
            let is_array = roles[column].is_array;
            let is_word = self.draft.is_word(column);
            // The `k` of `a_k` runs as `i` does, unless it is a value.
            let is_item = mention.is_some_and(|it| it.name.key() != name.key());
            let is_index = |it: &&Term| is_item && it.names().iter().all(is_value);
            let item_at = |index| value.clone().apply('[', index);
            let is_other_array = is_array && column != subject;
            let item = match (measure, name.indexes.first().filter(is_index)) {
                (Some(Measure::Bars | Measure::Length), None) if is_word => return Some(value),
                (Some(Measure::Length), None) => return roles.array_count(column).cloned(),
                _ if is_word || measure == Some(Measure::Length) => return None,
                (_, Some(_)) if !is_array || name.indexes.len() > 1 => return None,
                (_, Some(it)) => item_at(self.resolved(it, subject)?.plus(-mention?.shift)),
                (None | Some(Measure::Bars), None) if is_other_array => item_at(position.clone()?),
                _ => value,
            };
            Some(measure.into_iter().fold(item, Term::measured))
        })
    }

    /// The latest that `subject` can mention. Beside `x_2`, `y_i` is `y_2`.
    fn find(&self, name: &Name, subject: Column) -> Option<Column> {
        let fixed = |name: &Name| name.key().split_off(name.base.len());
        let own = self.roles.mention(subject).map(|it| fixed(&it.name));
        let wanted = [String::new(), fixed(name), own.unwrap_or_default()];
        let suits = |it: &Mention| it.answers_to(name) && wanted.contains(&fixed(&it.name));
        let is_it =
            |&it: &Column| name.is_every_value() || self.roles.mention(it).is_some_and(suits);
        self.roles.visible(subject).into_iter().rfind(is_it)
    }
}
