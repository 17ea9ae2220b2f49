//! Adds rules to a draft, each only if every example keeps it. The spec's own parser and validator
//! are the judges of that.

use super::assumptions::Assumption;
use super::draft::{Basis, Draft, Form, PartTraits, Rule, Value};
use super::names::names;
use super::roles::Roles;
use super::shape::{Column, Part};
use super::tally::Extremes;
use super::types::Type;
use super::words;
use super::writing::{Comments, write};
use crate::files::Content;
use crate::spec::Spec;
use crate::statement::{Facts, ValueKind};

pub struct Drafting<'a> {
    pub roles: &'a Roles<'a>,
    pub facts: &'a Facts,
    examples: &'a [&'a Content],
    pub draft: Draft,
    pub assumptions: Vec<Assumption>,
    /// By sentence.
    pub is_unread: Vec<bool>,
}

/// Samples are tiny, and many bugs need a few more items than they have. But a size that stays
/// small in many inputs may well have to.
pub fn roomy(most: i128, seen: u64) -> i128 {
    if seen < 20 {
        most.max((most + 2).clamp(5, 10))
    } else {
        most
    }
}

impl<'a> Drafting<'a> {
    /// With the form that each value seems to have.
    pub fn new(roles: &'a Roles, facts: &'a Facts, examples: &'a [&'a Content]) -> Self {
        let evidence = roles.evidence;
        let value = |(column, name): (Column, String)| {
            let is_seen = evidence.declared.contains(&column) && evidence[column].tally.seen > 0;
            let seen = if is_seen {
                roles.extremes(column)
            } else {
                Extremes { least: 1, most: 1 }
            };
            Value { name, seen }
        };
        let traits = evidence.parts.iter().map(|part| PartTraits {
            follows_blank: part.always_follows_blank,
            blocks: Extremes {
                least: part.blocks.least.min(1),
                most: roomy(part.blocks.most, part.runs),
            },
        });
        let mut draft = Draft {
            shape: roles.shape.clone(),
            values: names(roles).into_iter().enumerate().map(value).collect(),
            parts: traits.collect(),
            rules: Vec::new(),
        };
        for &column in &evidence.declared {
            draft.add(
                form(roles, column).map(|it| Rule::Form(column, it)),
                Basis::Guessed,
            );
        }
        Self {
            roles,
            facts,
            examples,
            draft,
            assumptions: Vec::new(),
            is_unread: facts.remarks.iter().map(|it| it.is_unread).collect(),
        }
    }

    /// The columns but for keys, whose values are those that the shape lists.
    pub fn columns(&self) -> Vec<Column> {
        let (shape, evidence) = (self.roles.shape, self.roles.evidence);
        let is_key = |&column: &Column| matches!(shape.parts[evidence[column].part], Part::Keyed { key, .. } if key == column);
        evidence
            .declared
            .iter()
            .copied()
            .filter(|it| !is_key(it))
            .collect()
    }

    /// Adds all the rules, or else none.
    pub fn admit(&mut self, rules: Vec<Rule>, basis: Basis) -> bool {
        let before = self.draft.rules.len();
        self.draft.add(rules, basis);
        let holds = self.draft.rules.len() == before
            || Spec::parse(&write(&self.draft, Comments::Seen)).is_ok_and(|spec| {
                self.examples
                    .iter()
                    .all(|it| spec.validate(&mut it.reader()).is_ok())
            });
        self.draft
            .rules
            .truncate(if holds { usize::MAX } else { before });
        holds
    }

    /// Whether a sentence that went unread could hold a rule.
    pub fn has_unread_rule(&self) -> bool {
        let mut remarks = self.facts.remarks.iter().zip(&self.is_unread);
        remarks.any(|(remark, &is_unread)| is_unread && !remark.is_about_answer)
    }
}

fn form(roles: &Roles, column: Column) -> Option<Form> {
    let tally = &roles.evidence[column].tally;
    Some(match roles.types[column] {
        Type::Integer => return None,
        Type::Decimal => {
            let (digits, seen) = words::decimals(tally);
            Form::Decimal(digits, seen)
        }
        Type::Choice => Form::Whole(words::set(
            tally.few.iter().flatten().map(|it| words::quoted(it)),
        )),
        Type::Word
            if roles
                .mention(column)
                .is_some_and(|it| it.kind == Some(ValueKind::LongInteger)) =>
        {
            Form::Word(words::long_integer(tally.has_zero))
        }
        Type::Word if tally.seen == 0 => Form::Word(words::quoted(b"a")),
        Type::Word => Form::Word(words::alphabet(&words::likely_letters(tally))),
        Type::Pattern => Form::Whole(words::pattern(tally)),
    })
}
