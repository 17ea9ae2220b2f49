//! Finds the columns that a statement's names stand for.

use super::drafting::Drafting;
use super::shape::{Column, Expr, Part};
use crate::statement::{Measure, Mention, Name, Term};

impl Drafting<'_> {
    /// The columns that any of the names is. A name that several lines have is that of the line
    /// that the sentence announces, if it announces any.
    pub fn named(&self, names: &[&Name], sentence: usize) -> Vec<Column> {
        let mentions = &self.facts.mentions;
        let is_nearest = |own: &Mention| {
            let is_here = |it: &Mention| it.name == own.name && it.place.0 == sentence;
            is_here(own) || !mentions.iter().any(is_here)
        };
        let is_named = |&column: &Column| {
            let is_it = |name| {
                self.roles
                    .mention(column)
                    .is_some_and(|it| it.answers_to(name) && is_nearest(it))
            };
            names.iter().any(|name| name.base.is_empty() || is_it(name))
        };
        self.columns.iter().copied().filter(is_named).collect()
    }

    /// The term as the bounds of `subject` could have it.
    pub fn resolved(&self, term: &Term, subject: Column) -> Option<Expr> {
        let own = &self.roles.evidence[subject];
        let position = match self.roles.shape.parts[own.repeat.unwrap_or(own.part)] {
            _ if own.is_array => Some(Term::Name(subject + 1)),
            Part::Repeat(position, _) => Some(Term::Name(position)),
            _ => None,
        };
        term.map(&|name, measure| {
            let Some(column) = self.find(name, subject) else {
                let shift = self
                    .roles
                    .mention(subject)
                    .filter(|_| name.is_position())?
                    .shift;
                return Some(position.as_ref()?.plus(shift));
            };
            let (value, mention) = (Term::Name(column), self.roles.mention(column));
            let (is_array, is_word) = (
                self.roles.evidence[column].is_array,
                self.draft.is_word(column),
            );
            // The `k` of `a_k` runs as `i` does, unless it is a value.
            let index = name
                .indexes
                .first()
                .filter(|_| mention.is_some_and(|it| it.name.key() != name.key()));
            let index =
                index.filter(|it| it.names().iter().all(|it| self.find(it, subject).is_some()));
            let item = match (measure, index) {
                (Some(Measure::Bars | Measure::Length), None) if is_word => return Some(value),
                (Some(Measure::Length), None) if is_array => {
                    return self.roles.group_count(column).cloned();
                }
                (Some(Measure::Length), _) => return None,
                _ if is_word || index.is_some() && (!is_array || name.indexes.len() > 1) => {
                    return None;
                }
                (_, Some(index)) => {
                    value.apply('[', self.resolved(index, subject)?.plus(-mention?.shift))
                }
                (None | Some(Measure::Bars), None) if is_array && column != subject => {
                    value.apply('[', position.clone()?)
                }
                _ => value,
            };
            Some(measure.into_iter().fold(item, Term::measured))
        })
    }

    /// The latest that `subject` can mention. Beside `x_2`, `y_i` is `y_2`.
    fn find(&self, name: &Name, subject: Column) -> Option<Column> {
        let fixed = |name: &Name| name.key().split_off(name.base.len());
        let own = self.roles.mention(subject).map(|it| fixed(&it.name));
        let suits = |it: &Mention| {
            it.answers_to(name)
                && [Some(String::new()), Some(fixed(name)), own.clone()]
                    .contains(&Some(fixed(&it.name)))
        };
        let visible = self.roles.evidence.visible(self.roles.shape, subject);
        (visible.into_iter())
            .rfind(|&it| name.base.is_empty() || self.roles.mention(it).is_some_and(suits))
    }
}
