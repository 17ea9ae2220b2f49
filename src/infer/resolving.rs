//! Finds the columns that a statement's names stand for.

use super::draft::Form;
use super::drafting::Drafting;
use super::shape::{Column, Expr, Part};
use crate::statement::{Claim, Measure, Name, Op, Term};

impl Drafting<'_> {
    /// The columns that any of the names is. A name that several lines have is that of the line
    /// just before the claim, if the claim stands among them.
    pub fn named(&self, names: &[&Name], claim: &Claim) -> Vec<Column> {
        let mentions = &self.facts.mentions;
        let is_among = mentions.iter().any(|it| it.place.0 >= claim.sentence);
        let is_named = |&column: &Column| {
            let mention = self.roles.mention(column);
            let is_nearest = mention.is_some_and(|own| {
                let alike = mentions
                    .iter()
                    .filter(|it| it.name.key() == own.name.key())
                    .map(|it| it.place.0);
                let nearest = alike.filter(|&it| it <= claim.sentence).max();
                !is_among || nearest.is_none_or(|it| it == own.place.0)
            });
            let is_it = |name: &&Name| {
                name.base.is_empty() || is_nearest && mention.is_some_and(|it| it.answers_to(name))
            };
            names.iter().any(is_it)
        };
        self.columns().into_iter().filter(is_named).collect()
    }

    /// The term as the bounds of `subject` could have it.
    pub fn resolved(&self, term: &Term, subject: Column) -> Option<Expr> {
        term.substitute(&|name, measure| {
            let Some(column) = self.find(name, subject) else {
                let shift = self.roles.mention(subject)?.shift;
                return Some(
                    self.position(subject)
                        .filter(|_| name.is_position())?
                        .plus(shift),
                );
            };
            let (value, mention) = (Term::Name(column), self.roles.mention(column));
            let is_array = self.roles.evidence[column].is_array;
            // The `k` of `a_k` runs as `i` does, unless it is a value.
            let is_fixed = |index: &&Term| {
                index
                    .names()
                    .iter()
                    .all(|it| self.find(it, subject).is_some())
            };
            let index = name
                .indexes
                .first()
                .filter(is_fixed)
                .filter(|_| mention.is_some_and(|it| it.name.key() != name.key()));
            match (self.draft.form(column).map(|it| it.0), measure, index) {
                (_, Some(Measure::Length), None) if is_array && !self.draft.is_word(column) => {
                    self.roles.group_count(column).cloned()
                }
                (Some(Form::Word(_)), Some(Measure::Bars | Measure::Length), None) => Some(value),
                (Some(Form::Word(_)), ..) | (_, Some(Measure::Length), _) => None,
                (_, Some(sum @ (Measure::Sum | Measure::Total)), None) => Some(value.measured(sum)),
                _ => {
                    let item = match index {
                        Some(index) => {
                            let index = self
                                .resolved(index, subject)
                                .filter(|_| is_array && name.indexes.len() == 1)?;
                            value.apply(Op::Item, index.plus(-mention?.shift))
                        }
                        None if is_array && column != subject => {
                            value.apply(Op::Item, self.position(subject)?)
                        }
                        None => value,
                    };
                    Some(measure.into_iter().fold(item, Term::measured))
                }
            }
        })
    }

    /// The latest that `subject` can mention. Beside `x_2`, `y_i` is `y_2`.
    fn find(&self, name: &Name, subject: Column) -> Option<Column> {
        if name.base.is_empty() {
            return Some(subject);
        }
        let fixed_indexes = |name: &Name| name.key()[name.base.len()..].to_owned();
        let own = self
            .roles
            .mention(subject)
            .map(|it| fixed_indexes(&it.name));
        let visible = self.roles.evidence.visible(self.roles.shape, subject);
        visible.into_iter().rfind(|&column| {
            self.roles.mention(column).is_some_and(|it| {
                let indexes = fixed_indexes(&it.name);
                it.answers_to(name)
                    && (indexes.is_empty()
                        || indexes == fixed_indexes(name)
                        || Some(indexes) == own)
            })
        })
    }

    /// Within its array, or else its repeat.
    fn position(&self, column: Column) -> Option<Expr> {
        let facts = &self.roles.evidence[column];
        match self.roles.shape.parts[facts.repeat.unwrap_or(facts.part)] {
            _ if facts.is_array => Some(Term::Name(column + 1)),
            Part::Repeat { position, .. } => Some(Term::Name(position)),
            _ => None,
        }
    }
}
