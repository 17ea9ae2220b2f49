//! Adds rules to a draft, each only if every example keeps it. The spec's own parser and validator
//! are the judges of that.

use super::assumptions::{Assumption, Ring};
use super::cost::{Cost, SLIGHT, UNUSUAL};
use super::draft::{Basis, Draft, Rule, Spot};
use super::names::names;
use super::roles::Roles;
use super::shape::Column;
use super::types::Type;
use super::words::{self, number};
use super::writing::write;
use crate::files::Content;
use crate::spec::Spec;
use crate::statement::Facts;

pub struct Drafting<'a> {
    pub roles: &'a Roles<'a>,
    pub facts: &'a Facts,
    examples: Vec<&'a Content>,
    /// But for keys, whose values are those that the shape lists.
    pub columns: Vec<Column>,
    pub draft: Draft,
    pub assumptions: Vec<Assumption>,
    /// By sentence.
    pub is_unread: Vec<bool>,
}

impl<'a> Drafting<'a> {
    /// With the form that each value seems to have.
    pub fn new(roles: &'a Roles, facts: &'a Facts, examples: Vec<&'a Content>) -> Self {
        let (shape, evidence) = (roles.shape, roles.evidence);
        let mut columns = evidence.declared.clone();
        columns.retain(|&it| !shape.is_key(it));
        let mut draft = Draft {
            shape: shape.clone(),
            parts: evidence.parts.clone(),
            names: names(roles),
            seen: vec![Default::default(); shape.columns],
            rules: Vec::new(),
            has_statement: !facts.sentences.is_empty(),
        };
        for &column in &columns {
            let (tally, seen) = (&evidence[column].tally, roles.extremes(column));
            draft.seen[column] = [seen.least, seen.most].map(number);
            let choices = tally.few.iter().flatten().map(|it| words::quoted(it));
            let (spot, text) = match roles.types[column] {
                Type::Integer => continue,
                Type::Decimal => {
                    let (digits, seen) = words::decimals(tally);
                    draft.seen[column] = seen;
                    (Spot::After(column), format!("digits {digits}"))
                }
                Type::Choice => (Spot::Whole(column), words::set(choices)),
                Type::Word => (
                    Spot::Letters(column),
                    words::alphabet(&words::likely_letters(tally)),
                ),
                Type::Pattern => (Spot::Whole(column), words::pattern(tally)),
            };
            draft.add([Rule::Text(spot, text)], Basis::Guessed);
        }
        let (assumptions, is_unread) =
            (Vec::new(), facts.sentences.iter().map(|it| it.1).collect());
        Self {
            roles,
            facts,
            examples,
            columns,
            draft,
            assumptions,
            is_unread,
        }
    }

    /// Adds all the rules, or else none.
    pub fn admit(&mut self, rules: Vec<Rule>, basis: Basis) -> bool {
        let (before, is_none) = (self.draft.rules.len(), rules.is_empty());
        self.draft.add(rules, basis);
        let accepts = |spec: Spec| {
            self.examples
                .iter()
                .all(|it| spec.validate(&mut it.reader()).is_ok())
        };
        let holds = is_none || Spec::parse(&write(&self.draft)).is_ok_and(accepts);
        self.draft
            .rules
            .truncate(if holds { usize::MAX } else { before });
        holds
    }

    /// That the last rule need not hold. It is probably so, unless the rule has `support`.
    pub fn assume(&mut self, column: Column, condition: String, support: Cost) -> &mut Assumption {
        let last = self.assumptions.len();
        self.assumptions.push(Assumption {
            ring: if support < 0.0 { Ring::Near } else { Ring::Far },
            condition,
            target: self.draft.target(column),
            is_size: self.roles.is_size[column] || self.draft.is_word(column),
            doubt: support.max(-UNUSUAL) + UNUSUAL + SLIGHT,
            is_printed: support < 0.0,
            drops: Some(self.draft.rules.len() - 1),
            adds: Vec::new(),
        });
        &mut self.assumptions[last]
    }

    /// "n", "values of a" or "len(s)".
    pub fn subject(&self, column: Column) -> String {
        let is_array = self.roles.evidence[column].is_array;
        ["", "values of "][usize::from(is_array)].to_owned() + &self.draft.target(column)
    }

    /// Whether a sentence that went unread could hold a rule.
    pub fn has_unread_rule(&self) -> bool {
        (0..self.is_unread.len())
            .any(|it| self.is_unread[it] && !self.facts.about_answer.contains(&it))
    }
}
