//! What a statement says in words: the letters of each word, its counts, and its properties.

use super::conditions::among;
use super::draft::{Basis, Rule, Side, Spot, exactly};
use super::drafting::Drafting;
use super::outline::Outline;
use super::shape::{Column, Part, Row};
use super::types::Type;
use super::words::{alphabet, quoted, set};
use crate::statement::{Claim, Name, Says, Term, ValueKind, Weight};

impl Drafting<'_> {
    /// All that is listed of a column counts together: first in the firm claims that name it, and
    /// then in ever more of the rest.
    pub fn state_letters(&mut self) {
        let lists = Vec::from_iter(self.facts.claims.iter().filter_map(|claim| match claim {
            Claim(Says::Among(name, it), weight, at) => Some((
                (*weight, name.base.is_empty()),
                self.named(&[name], *at),
                it,
                *at,
            )),
            _ => None,
        }));
        for column in self.columns.clone() {
            let lists = Vec::from_iter(lists.iter().filter(|it| it.1.contains(&column)));
            let (is_number, mut is_used) = (self.roles.types[column] == Type::Integer, false);
            for rank @ (weight, _) in [
                (Weight::Firm, false),
                (Weight::Firm, true),
                (Weight::Aside, true),
            ] {
                let taken = lists.iter().filter(|it| {
                    it.0 <= rank
                        && it.0.0 == weight
                        && (!is_number || it.0 == (Weight::Firm, false))
                });
                let tries = self.forms(
                    column,
                    &Vec::from_iter(taken.flat_map(|it| it.2).map(|it| &**it)),
                );
                let basis = if weight == Weight::Firm {
                    Basis::Stated
                } else {
                    Basis::Guessed
                };
                is_used = is_used || tries.into_iter().any(|it| self.admit(it, basis));
            }
            // A word that is quoted near a number is about something else.
            for list in lists
                .iter()
                .filter(|it| it.0 == (Weight::Firm, false) && !is_used)
            {
                self.is_unread[list.3] |= !is_number || list.2.iter().all(|it| it.len() == 1);
            }
        }
    }

    /// The ways to take the literals: as numbers, as whole words, or as letters.
    fn forms(&self, column: Column, literals: &[&str]) -> Vec<Vec<Rule>> {
        if self.roles.types[column] == Type::Integer {
            let members = Vec::from_iter(
                literals
                    .iter()
                    .filter_map(|it| it.parse::<i64>().ok())
                    .map(i128::from),
            );
            return Vec::from_iter(
                members
                    .iter()
                    .any(|it| *it != members[0])
                    .then(|| among(column, members)),
            );
        }
        let letters = |literal: &&str| match *literal.as_bytes() {
            [letter] => Some(letter..=letter),
            [first, b'-', last] => Some(first..=last),
            _ => None,
        };
        let all = Vec::from_iter(literals.iter().filter_map(letters).flatten());
        let words =
            std::collections::BTreeSet::from_iter(literals.iter().map(|it| quoted(it.as_bytes())));
        let choice = vec![Rule::Text(Spot::Whole(column), set(words))];
        let mut word = vec![Rule::Text(Spot::Letters(column), alphabet(&all))];
        let is_text = self
            .roles
            .mention(column)
            .is_some_and(|it| it.kind == Some(ValueKind::Text));
        if self.roles.extremes(column).most == 1 && !is_text {
            word.extend(exactly(column, &Term::Number(1)));
        }
        let has_words = literals.iter().any(|it| letters(it).is_none());
        has_words
            .then_some(choice)
            .into_iter()
            .chain((!all.is_empty()).then_some(word))
            .collect()
    }

    /// Marks the values and counts that the statement does not tell of. A count of a word that is
    /// left over is its length.
    pub fn state_counts(&mut self) {
        let (roles, shape) = (self.roles, self.roles.shape);
        let outline = Outline(self.facts);
        for column in self
            .columns
            .clone()
            .into_iter()
            .filter(|_| !outline.0.sentences.is_empty())
        {
            let (facts, mention) = (&roles.evidence[column], roles.mention(column));
            let own = shape.parts[facts.part]
                .rows()
                .into_iter()
                .flat_map(Row::names);
            let names = Vec::from_iter(shape.names_before(facts.part).into_iter().chain(own));
            let resolved = |it: &Term| outline.resolved(it, &shape.mentions, &names);
            let mut stated = Vec::from_iter(
                mention
                    .iter()
                    .flat_map(|it| &it.counts)
                    .filter_map(resolved),
            );
            let around = shape
                .enclosing(facts.part)
                .into_iter()
                .map(|it| (it, shape.count_of(it)));
            let mut asides =
                Vec::from_iter(mention.is_none().then_some((facts.part, "more values")));
            for (part, count) in around.chain(
                facts
                    .is_array
                    .then(|| (facts.part, roles.group_count(column))),
            ) {
                let own = stated
                    .iter()
                    .position(|it| Some(it) == count)
                    .map(|at| stated.remove(at));
                let is_general = count.is_some()
                    && outline
                        .0
                        .counts
                        .iter()
                        .any(|it| resolved(it).as_ref() == count);
                asides.extend((own.is_none() && !is_general).then_some((part, "this count")));
            }
            self.draft.add(
                asides
                    .iter()
                    .map(|it| Rule::Text(Spot::Aside(it.0), it.1.into())),
                Basis::Guessed,
            );
            if let Some(length) = stated.pop().filter(|_| self.draft.is_word(column)) {
                self.admit(exactly(column, &length), Basis::Stated);
            }
        }
    }

    /// Those that set a range, or the rest, which may need every range to be known.
    pub fn state_properties(&mut self, sets_range: bool) {
        for Claim(says, weight, sentence) in &self.facts.claims {
            let Says::Has(names, property) = says else {
                continue;
            };
            // From the story, only what samples would never keep by chance is taken at its word.
            let is_trusted = *weight == Weight::Firm
                || *weight == Weight::Aside && matches!(*property, "tree" | "permutation");
            if is_trusted && sets_range == matches!(*property, "permutation" | "unpadded") {
                let is_used = property
                    .split('/')
                    .any(|it| self.state_property(names, it, *sentence));
                self.is_unread[*sentence] |= !is_used && *weight == Weight::Firm;
            }
        }
    }

    fn state_property(&mut self, names: &[Name], property: &str, sentence: usize) -> bool {
        let (roles, columns) = (self.roles, self.named(&Vec::from_iter(names), sentence));
        let is_sweeping = names.iter().any(|it| it.base.is_empty());
        let pairs = roles
            .evidence
            .parts
            .iter()
            .enumerate()
            .filter_map(|it| Some((it.0, it.1.pair?)));
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_by_key(|(at, ends)| {
            (
                !columns.contains(&ends[0]),
                roles.vertices(*at).is_some() == (property == "distinct"),
            )
        });
        let rows = Vec::from_iter(columns.iter().map(|&it| {
            roles.evidence[it]
                .repeat
                .filter(|_| !roles.evidence[it].is_array)
        }));
        let of_pair = |&(at, ends): &(usize, [Column; 2])| self.draft.clause(at, property, &ends);
        let apart = |&(_, [u, v]): &(_, [Column; 2])| {
            Rule::Text(Spot::After(v), format!("except {}", self.draft.names[u]))
        };
        // The first that holds is taken.
        let tries = match (property, &rows[..]) {
            ("tree" | "simple" | "connected" | "dag", _) => pairs.iter().map(of_pair).collect(),
            ("loopless", _) => pairs.iter().map(apart).collect(),
            ("distinct", _) if is_sweeping && !pairs.is_empty() => {
                pairs.iter().map(of_pair).collect()
            }
            ("distinct", [Some(repeat), Some(_), ..]) => {
                vec![self.draft.clause(*repeat, property, &columns)]
            }
            _ => {
                let mut holds = |&it: &Column| {
                    self.of_column(it, property)
                        .into_iter()
                        .flatten()
                        .any(|it| self.admit(it, Basis::Stated))
                };
                let outcomes = Vec::from_iter(columns.iter().map(&mut holds));
                return outcomes.contains(&true) && (is_sweeping || !outcomes.contains(&false));
            }
        };
        tries
            .into_iter()
            .any(|it| self.admit(vec![it], Basis::Stated))
    }

    /// The ways to take it.
    fn of_column(&self, column: Column, property: &str) -> Vec<Option<Vec<Rule>>> {
        let facts = &self.roles.evidence[column];
        let in_group = |words: &str| {
            words
                .split(' ')
                .map(|it| self.of_group(column, it))
                .collect::<Option<Vec<_>>>()
        };
        let is_block = |&it: &usize| {
            self.roles.shape.parts.get(it + 2) == Some(&Part::End) && facts.line.len() < 2
        };
        let across_rows = facts
            .repeat
            .filter(is_block)
            .map(|it| vec![self.draft.clause(it, property, &[column])]);
        let letters = |text: &str| Rule::Text(Spot::Letters(column), text.into());
        let from = |first: i128| {
            let last = self.roles.group_count(column)?.plus(first - 1);
            let ends = [(Side::Low, Term::Number(first)), (Side::High, last)];
            Some(
                [
                    in_group("distinct")?,
                    ends.map(|it| Rule::Bound(column, it.0, it.1)).into(),
                ]
                .concat(),
            )
        };
        match property {
            "permutation" => vec![from(1), from(0)],
            "balanced" => vec![Some(vec![
                letters("\"()\""),
                Rule::Text(Spot::After(column), property.into()),
            ])],
            "unpadded" => vec![Some(Vec::from_iter(
                self.draft.is_word(column).then(|| letters("/[1-9][0-9]*/")),
            ))],
            _ if self.roles.is_count[column] => Vec::new(),
            "distinct" | "symmetric" => vec![across_rows, in_group(property)],
            _ => vec![in_group(property)],
        }
    }
}
