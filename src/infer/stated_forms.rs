//! What a statement says of the letters of words, and of which counts and values it tells at all.

use super::draft::{Basis, Form, Rule, Side};
use super::drafting::Drafting;
use super::outline::Outline;
use super::shape::{Column, Expr, Part};
use super::stated_bounds::among_numbers;
use super::types::Type;
use super::words::{alphabet, quoted, set};
use crate::spec::parse_integer;
use crate::statement::{Claim, Says, Term, ValueKind, Weight};

impl Drafting<'_> {
    pub fn state_forms(&mut self) {
        let mut is_used = vec![false; self.facts.claims.len()];
        for column in self.columns() {
            let about = |(index, claim): (usize, &'_ Claim)| match &claim.says {
                Says::Among(name, literals)
                    if claim.weight < Weight::Partial
                        && self.named(&[name], claim).contains(&column) =>
                {
                    Some((index, claim.weight, name.base.is_empty(), literals.clone()))
                }
                _ => None,
            };
            let claims = Vec::from_iter(self.facts.claims.iter().enumerate().filter_map(about));
            // Each try has all that one sort of sentence lists: the surest sort first.
            let is_number = self.roles.types[column] == Type::Integer;
            for (weight, sweeping) in [
                (Weight::Firm, false),
                (Weight::Firm, true),
                (Weight::Aside, false),
                (Weight::Aside, true),
            ] {
                let taken = claims
                    .iter()
                    .filter(|it| it.1 == weight && (sweeping || !it.2));
                let literals =
                    Vec::from_iter(taken.clone().flat_map(|it| it.3.iter().map(String::as_str)));
                let basis = if weight == Weight::Firm {
                    Basis::Stated
                } else {
                    Basis::Guessed
                };
                let is_sure = weight == Weight::Firm && !sweeping;
                let mut tries = self
                    .forms(column, &literals)
                    .into_iter()
                    .filter(|_| is_sure || !is_number);
                if tries.any(|rules| self.admit(rules, basis)) {
                    taken.for_each(|it| is_used[it.0] = true);
                    break;
                }
            }
        }
        for (claim, is_used) in self.facts.claims.iter().zip(is_used) {
            let Says::Among(name, literals) = &claim.says else {
                continue;
            };
            // A word that is quoted near a number is about something else.
            let is_number = |column: &Column| self.roles.types[*column] == Type::Integer;
            let is_apt = literals
                .iter()
                .all(|it| it.len() == 1 || parse_integer(it.as_bytes()).is_some())
                || !self.named(&[name], claim).iter().all(is_number);
            self.is_unread[claim.sentence] |= claim.weight == Weight::Firm && is_apt && !is_used;
        }
    }

    /// The ways to take the literals: as numbers, as whole words, or as letters.
    fn forms(&self, column: Column, literals: &[&str]) -> Vec<Vec<Rule>> {
        let letters = |literal: &&str| match *literal.as_bytes() {
            [letter] if letter.is_ascii_graphic() => Some(letter..=letter),
            [first, b'-', last]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                Some(first..=last)
            }
            _ => None,
        };
        let mut all_letters = Vec::from_iter(literals.iter().filter_map(letters).flatten());
        all_letters.sort_unstable();
        all_letters.dedup();
        let has_words = literals.iter().any(|it| letters(it).is_none());
        let is_integer = self
            .roles
            .mention(column)
            .is_some_and(|it| matches!(it.kind, Some(ValueKind::Integer | ValueKind::LongInteger)));
        if is_integer && literals == ["0-9"] {
            return vec![Vec::new()];
        }
        if self.roles.types[column] == Type::Integer {
            let mut members = Vec::from_iter(
                literals
                    .iter()
                    .filter_map(|it| parse_integer(it.as_bytes())),
            );
            members.extend(
                all_letters
                    .iter()
                    .filter(|it| it.is_ascii_digit())
                    .map(|it| i128::from(it - b'0')),
            );
            return Vec::from_iter(
                (members.len() > 1 && members.iter().any(|it| *it != members[0]))
                    .then(|| among_numbers(column, members)),
            );
        }
        let mut words = Vec::from_iter(literals.iter().map(|it| quoted(it.as_bytes())));
        words.sort();
        words.dedup();
        let choice = has_words.then(|| vec![Rule::Form(column, Form::Whole(set(words)))]);
        let mut word = vec![Rule::Form(column, Form::Word(alphabet(&all_letters)))];
        if self.roles.evidence[column].tally.lengths.only() == Some(1)
            && self
                .roles
                .mention(column)
                .is_none_or(|it| it.kind != Some(ValueKind::Text))
        {
            word.extend(Rule::exactly(column, &Term::Number(1)));
        }
        choice
            .into_iter()
            .chain((!all_letters.is_empty()).then_some(word))
            .collect()
    }

    /// Marks the counts and values that the statement does not tell of. A count of a word that is
    /// left over is its length.
    pub fn state_counts(&mut self) {
        let (shape, outline) = (self.roles.shape, Outline { facts: self.facts });
        let resolved = |count: &Term, names: &[_]| outline.resolved(count, &shape.mentions, names);
        let mut stated = Vec::<(usize, Expr)>::new();
        for column in self.columns() {
            let (facts, name) = (
                &self.roles.evidence[column],
                self.draft.values[column].name.clone(),
            );
            let Some(mention) = self.roles.mention(column) else {
                self.draft.add(
                    [Rule::Unstated(facts.part, format!("that there is {name}"))],
                    Basis::Guessed,
                );
                continue;
            };
            let own = shape.parts[facts.part]
                .rows()
                .into_iter()
                .flat_map(|it| it.names());
            let names = Vec::from_iter(shape.names_before(facts.part).into_iter().chain(own));
            let mut counts =
                Vec::from_iter(mention.counts.iter().filter_map(|it| resolved(it, &names)));
            let around = shape
                .enclosing(facts.part)
                .into_iter()
                .filter_map(|it| Some((it, shape.count_of(it)?)));
            let array = self
                .roles
                .group_count(column)
                .filter(|_| facts.is_array)
                .map(|it| (facts.part, it));
            for (part, count) in around.chain(array) {
                stated.extend(
                    counts
                        .iter()
                        .position(|it| it == count)
                        .map(|at| (part, counts.remove(at))),
                );
            }
            if let Some(length) = counts.pop().filter(|_| self.draft.is_word(column)) {
                self.admit(Rule::exactly(column, &length), Basis::Stated);
            }
            if mention.kind == Some(ValueKind::Real) && self.roles.types[column] == Type::Integer {
                self.draft.add(
                    [Rule::Unstated(facts.part, format!("that {name} is whole"))],
                    Basis::Guessed,
                );
            }
        }
        for (at, part) in shape.parts.iter().enumerate() {
            let count = match part {
                Part::Repeat { .. } => shape.count_of(at),
                Part::Row(row) if row.array.is_some() => row.array.as_ref(),
                _ => continue,
            };
            let is_general = |it: &Term| resolved(it, &shape.names_before(at)).as_ref() == count;
            if count.is_none()
                || !stated.iter().any(|it| it.0 == at) && !self.facts.counts.iter().any(is_general)
            {
                self.draft
                    .add([Rule::Unstated(at, "the count".to_owned())], Basis::Guessed);
            }
        }
    }

    /// A word that has a longest length, and no shortest, is not empty.
    pub fn state_lengths(&mut self) {
        for column in self.columns() {
            if self.draft.is_word(column)
                && self.draft.is_stated(column, Side::High)
                && !self.draft.is_stated(column, Side::Low)
            {
                self.admit(
                    vec![Rule::Bound(column, Side::Low, Term::Number(1))],
                    Basis::Stated,
                );
            }
        }
    }
}
