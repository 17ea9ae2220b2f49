//! Turns the properties that a statement gives in words into flags and clauses.

use super::draft::{Basis, Form, Rule, Side};
use super::drafting::Drafting;
use super::shape::Column;
use super::types::Type;
use super::words::{long_integer, quoted};
use crate::statement::{Claim, Name, Property, Says, Term, Weight};

impl Drafting<'_> {
    /// Those that set a range, or the rest, which may need every range to be known.
    pub fn state_properties(&mut self, sets_range: bool) {
        for claim in self
            .facts
            .claims
            .iter()
            .filter(|it| it.weight < Weight::Partial)
        {
            let is_used = match &claim.says {
                Says::Has(_, property) if sets_range != (*property == Property::Permutation) => {
                    continue;
                }
                // From the story, only what samples would never keep by chance is taken at its word.
                Says::Has(names, property)
                    if claim.weight == Weight::Firm
                        || matches!(property, Property::Tree | Property::Permutation) =>
                {
                    self.state_property(names, *property, claim)
                }
                Says::Once(name, letter) if !sets_range && claim.weight == Weight::Firm => self
                    .each(name, claim, |drafting, column| {
                        let (name, letter) = (
                            &drafting.draft.values[column].name,
                            quoted(letter.as_bytes()),
                        );
                        Some(Rule::Clause(
                            drafting.roles.evidence[column].repeat?,
                            format!("sum(count({name}, {letter})) == 1"),
                        ))
                    }),
                Says::Places(name, places) if !sets_range => {
                    self.each(name, claim, |drafting, column| {
                        match drafting.draft.form(column)?.0 {
                            Form::Decimal(_, seen) => Some(Rule::Form(
                                column,
                                Form::Decimal((*places).try_into().ok()?, seen.clone()),
                            )),
                            _ => None,
                        }
                    })
                }
                _ => continue,
            };
            self.is_unread[claim.sentence] |= !is_used && claim.weight == Weight::Firm;
        }
    }

    /// Whether the rule suits any column of that name.
    fn each(
        &mut self,
        name: &Name,
        claim: &Claim,
        rule: impl Fn(&Self, Column) -> Option<Rule>,
    ) -> bool {
        let rules = Vec::from_iter(
            self.named(&[name], claim)
                .into_iter()
                .filter_map(|it| rule(self, it)),
        );
        !rules.is_empty() && self.admit(rules, Basis::Stated)
    }

    fn state_property(&mut self, names: &[Name], property: Property, claim: &Claim) -> bool {
        let evidence = self.roles.evidence;
        let columns = self.named(&Vec::from_iter(names), claim);
        let is_sweeping = names.iter().any(|it| it.base.is_empty());
        let mut repeats = Vec::from_iter(
            (0..evidence.parts.len()).filter_map(|it| Some((it, evidence.parts[it].pair?))),
        );
        repeats.sort_by_key(|&(repeat, ends)| {
            (
                !ends.iter().any(|it| columns.contains(it)),
                property >= Property::Tree && self.roles.vertices(repeat).is_none(),
            )
        });
        let of_edges = |words: &[&str]| {
            let clauses = |&(repeat, ends): &(usize, [Column; 2])| {
                words
                    .iter()
                    .map(|it| self.draft.clause(repeat, it, &ends))
                    .collect()
            };
            repeats.iter().map(clauses).collect()
        };
        // The first try that holds is taken.
        let tries: Vec<Vec<Rule>> = match property {
            Property::Tree => of_edges(&["tree"]),
            Property::Simple => of_edges(&["simple"]),
            Property::NoRepeatedEdges => [of_edges(&["simple"]), of_edges(&["distinct"])].concat(),
            Property::Connected => of_edges(&["connected"]),
            Property::Acyclic => of_edges(&["dag"]),
            Property::NoLoops => repeats
                .iter()
                .map(|&(_, [u, v])| vec![Rule::Except(v, Term::Name(u))])
                .collect(),
            Property::Distinct if is_sweeping && !repeats.is_empty() => of_edges(&["distinct"]),
            Property::Distinct
                if columns.len() > 1
                    && !is_sweeping
                    && columns.iter().all(|&it| !evidence[it].is_array) =>
            {
                let earlier = |(at, &column): (usize, &Column)| {
                    columns[..at]
                        .iter()
                        .map(move |&it| Rule::Except(column, Term::Name(it)))
                };
                vec![match evidence[columns[0]].repeat {
                    Some(repeat) => vec![self.draft.clause(repeat, "distinct", &columns)],
                    None => columns.iter().enumerate().flat_map(earlier).collect(),
                }]
            }
            _ => {
                let mut is_used = false;
                for &column in &columns {
                    let holds = self
                        .of_column(column, property)
                        .into_iter()
                        .any(|it| self.admit(it, Basis::Stated));
                    is_used = holds || is_used && is_sweeping;
                }
                return is_used;
            }
        };
        tries.into_iter().any(|it| self.admit(it, Basis::Stated))
    }

    fn of_column(&self, column: Column, property: Property) -> Vec<Vec<Rule>> {
        let facts = &self.roles.evidence[column];
        let of_group = |words: &[&'static str]| {
            let rule = |&word: &&'static str| match facts.is_array {
                true => Some(Rule::Flag(column, word)),
                false => Some(self.draft.clause(
                    facts.repeat.filter(|_| !self.roles.is_count[column])?,
                    word,
                    &[column],
                )),
            };
            Vec::from_iter(words.iter().map(rule).collect::<Option<Vec<_>>>())
        };
        let across_rows = |word| {
            Vec::from_iter(
                facts
                    .repeat
                    .map(|it| vec![self.draft.clause(it, word, &[column])]),
            )
        };
        let is_matrix = facts.is_array
            && facts.line.is_empty()
            && facts.repeat.is_some_and(|it| it + 1 == facts.part);
        match property {
            Property::Distinct if is_matrix => {
                [across_rows("distinct"), of_group(&["distinct"])].concat()
            }
            Property::Distinct => of_group(&["distinct"]),
            Property::Ascending => of_group(&["sorted"]),
            Property::Descending => of_group(&["descending"]),
            Property::Increasing => of_group(&["distinct", "sorted"]),
            Property::Decreasing => of_group(&["distinct", "descending"]),
            Property::Symmetric => across_rows("symmetric"),
            Property::Balanced => vec![vec![
                Rule::Form(column, Form::Word(quoted(b"()"))),
                Rule::Flag(column, "balanced"),
            ]],
            Property::NoLeadingZero if self.roles.types[column] == Type::Integer => {
                vec![Vec::new()]
            }
            Property::NoLeadingZero => {
                vec![vec![Rule::Form(column, Form::Word(long_integer(false)))]]
            }
            Property::Permutation => {
                let from = |first: i128| {
                    let last = self.roles.group_count(column)?.plus(first - 1);
                    let ends = [
                        Rule::Bound(column, Side::Low, Term::Number(first)),
                        Rule::Bound(column, Side::High, last),
                    ];
                    Some([of_group(&["distinct"]).pop()?, ends.into()].concat())
                };
                [1, 0].into_iter().filter_map(from).collect()
            }
            _ => Vec::new(),
        }
    }
}
