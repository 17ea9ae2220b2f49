//! Adds rules to a draft, each only if every example keeps it. The spec's own parser and validator
//! are the judges of that.

use super::assumptions::{Assumption, Ring};
use super::cost::{Cost, SLIGHT, UNUSUAL};
use super::draft::{Basis, Draft, Rule, Spot};
use super::names::names;
use super::roles::{Roles, Type};
use super::shape::Column;
use super::spelling::{self, number};
use super::writing::write;
use crate::files::Content;
use crate::spec::Spec;
use crate::statement::{Facts, Mention, Remark};

pub struct Drafting<'a> {
    pub roles: &'a Roles<'a>,
    pub facts: &'a Facts,
    examples: Vec<&'a Content>,
    /// But for keys, whose values are those that the shape lists.
    pub columns: Vec<Column>,
    pub draft: Draft,
    pub assumptions: Vec<Assumption>,
    pub remarks: Vec<Remark>,
}

impl<'a> Drafting<'a> {
    /// With the form that each value seems to have.
    pub fn new(roles: &'a Roles, facts: &'a Facts, examples: Vec<&'a Content>) -> Self {
        let shape = roles.shape;
        let mut columns = roles.evidence.declared.clone();
        columns.retain(|&it| !shape.is_key(it));
        let mut draft = Draft {
            shape: shape.clone(),
            parts: roles.evidence.parts.clone(),
            names: names(roles),
            seen: vec![Default::default(); shape.columns],
            rules: Vec::new(),
            has_statement: !facts.remarks.is_empty(),
        };
        let letters = columns.iter().filter(|&&it| roles.is_letter(it));
        let lone = Vec::from_iter(letters.flat_map(|&it| roles[it].tally.alphabet()));
        let lone = spelling::alphabet(&lone);
        for &column in &columns {
            let tally = &roles[column].tally;
            let seen = roles.extremes(column);
            draft.seen[column] = [seen.least, seen.most].map(number);
            let choices = tally.few.iter().flatten().map(|it| spelling::quoted(it));
            let (spot, text) = match roles.types[column] {
                Type::Integer => continue,
                Type::Decimal => {
                    let (digits, seen) = spelling::decimals(tally);
                    draft.seen[column] = seen;
                    (Spot::After(column), format!("digits {digits}"))
                }
                Type::Choice => (Spot::Whole(column), spelling::set(choices)),
                // One letter, seen once, is one of those that stand alone.
                Type::Word if tally.letter_count() == 1 => (Spot::Letters(column), lone.clone()),
                Type::Word => (Spot::Letters(column), spelling::likely_alphabet(tally)),
                Type::Pattern => (Spot::Whole(column), spelling::pattern(tally)),
            };
            draft.add([spot.rule(text)], Basis::Guessed);
        }
        Self {
            roles,
            facts,
            examples,
            columns,
            draft,
            assumptions: Vec::new(),
            remarks: facts.remarks.clone(),
        }
    }

    /// First those that are stated, and then guesses for what is left.
    pub fn add_rules(&mut self) {
        let columns = self.columns.clone();
        // The other properties may need every range to be known.
        let sets_range = |property: &str| matches!(property, "permutation" | "unpadded" | "whole");
        self.state_letters();
        if self.draft.has_statement {
            columns.iter().for_each(|&it| self.state_counts(it));
        }
        self.state_properties(sets_range);
        self.state_conditions();
        columns.iter().for_each(|&it| self.guess_range(it));
        self.state_properties(|it| !sets_range(it));
        self.guess_properties();
    }

    /// Adds all the rules, or else none.
    pub fn admit(&mut self, rules: Vec<Rule>, basis: Basis) -> bool {
        if rules.is_empty() {
            return true;
        }
        let before = self.draft.rules.len();
        self.draft.add(rules, basis);
        let mut examples = self.examples.iter();
        let accepts = |spec: Spec| examples.all(|it| spec.validate(&mut it.reader()).is_ok());
        let holds = Spec::parse(&write(&self.draft)).is_ok_and(accepts);
        if !holds {
            self.draft.rules.truncate(before);
        }
        holds
    }

    /// Notes the assumption that the last rule need not hold. It is probably so, unless the rule
    /// has `support`.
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

    /// Such as "n can be 1", or "values of a can be 0".
    pub fn can_be(&self, column: Column, what: &str) -> String {
        let is_array = self.roles[column].is_array;
        let lead = if is_array { "values of " } else { "" };
        format!("{lead}{} can be {what}", self.draft.target(column))
    }

    /// Whether a sentence that went unread could hold a rule.
    pub fn has_unread_rule(&self) -> bool {
        (self.remarks.iter()).any(|it| it.is_unread && !it.is_about_answer)
    }

    /// Whether the statement says more than the draft does, or could mean something else.
    pub fn has_doubt(&self) -> bool {
        let is_taken = |index| self.draft.shape.mentions.iter().any(|it| it.1 == index);
        let is_lost = |(index, it): (_, &Mention)| it.is_announced() && !is_taken(index);
        let has_lost = self.facts.mentions.iter().enumerate().any(is_lost);
        self.facts.is_doubtful || has_lost || self.has_unread_rule()
    }
}
