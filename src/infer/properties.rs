//! Guesses the properties of whole arrays, repeats and columns. Each has its doubt, and the evidence
//! that it would have if it held; `admit` then finds out whether it does.

use super::cost::{Cost, SLIGHT, UNUSUAL, USUAL, tosses, when};
use super::draft::{Basis, Form, Rule, Side};
use super::drafting::Drafting;
use super::shape::{Column, Meaning};
use super::types::Type;
use super::words::{number, quoted, set};
use crate::statement::{Op, Property, Says, Term, Weight};

/// A total below this is no bound that a statement would set.
const LEAST_TOTAL: i128 = 1000;
/// A grid with more kinds of cell has no landmarks.
const MOST_CELL_KINDS: usize = 8;

struct Guess {
    column: Column,
    rule: Rule,
    /// The evidence for it, less the doubt.
    support: Cost,
    /// As a statement would have said it.
    property: Option<Property>,
    /// What it is to do without it. One with none is kept whole, or not at all.
    without: Option<String>,
}

impl Drafting<'_> {
    pub fn guess_properties(&mut self) {
        let mut guesses = Vec::new();
        for repeat in 0..self.roles.shape.parts.len() {
            guesses.extend(self.of_pairs(repeat));
        }
        for column in self.columns() {
            guesses.extend(self.of_groups(column));
            guesses.extend(self.of_values(column));
        }
        for guess in &mut guesses {
            guess.support -= self.silence(guess);
        }
        // One that is believed must not be kept out by one that is not.
        guesses.sort_by_key(|it| it.support < 0.0);
        for Guess {
            column,
            rule,
            support,
            without,
            ..
        } in guesses
        {
            let first = self.draft.rules.len();
            let is_wanted = support >= 0.0 || support.is_finite() && without.is_some();
            if is_wanted
                && !self.is_implied(&rule)
                && self.admit(vec![rule], Basis::Guessed)
                && let Some(condition) = without
            {
                self.assume_without(first, column, condition, support);
            }
        }
    }

    /// A statement that was read in full would have said it, if it were so.
    fn silence(&self, guess: &Guess) -> Cost {
        let is_hinted = self.facts.claims.iter().any(|claim| match &claim.says {
            Says::Has(names, said)
                if Some(*said) == guess.property && claim.weight == Weight::Aside =>
            {
                let mention = self.roles.mention(guess.column);
                *said > Property::Tree
                    || mention.is_some_and(|it| names.iter().any(|name| it.answers_to(name)))
            }
            _ => false,
        });
        let is_bounded = [Side::Low, Side::High]
            .iter()
            .all(|&it| self.draft.is_stated(guess.column, it));
        match self.roles.mention(guess.column) {
            _ if is_hinted || guess.property == Some(Property::Tree) => 0.0,
            Some(_) if is_bounded && !self.has_unread_rule() => Cost::INFINITY,
            mention => when(mention.is_some(), UNUSUAL),
        }
    }

    /// Whether it is there already, or a clause on the same repeat says as much.
    fn is_implied(&self, rule: &Rule) -> bool {
        let has = |repeat: Option<usize>, words: &[&str]| {
            let is_one = |clause: &str| words.iter().any(|it| clause.starts_with(it));
            self.draft.rules.iter().any(|it| matches!(&it.0, Rule::Clause(own, clause) if Some(*own) == repeat && is_one(clause)))
        };
        match rule {
            _ if self.draft.rules.iter().any(|it| it.0 == *rule) => true,
            Rule::Except(column, Term::Name(_)) => has(
                self.roles.evidence[*column].repeat,
                &["tree", "simple", "dag"],
            ),
            Rule::Clause(repeat, clause) if clause.starts_with("distinct") => {
                has(Some(*repeat), &["tree", "simple", "distinct"])
            }
            Rule::Clause(repeat, _) => has(Some(*repeat), &["tree"]),
            _ => false,
        }
    }

    fn of_pairs(&self, repeat: usize) -> Vec<Guess> {
        let (roles, part) = (self.roles, &self.roles.evidence.parts[repeat]);
        let Some([u, v]) = part.pair.filter(|it| {
            it.iter()
                .all(|&end| roles.types[end] == Type::Integer && !roles.is_size[end])
        }) else {
            return Vec::new();
        };
        let guess = |word, support, property, without: &str| Guess {
            column: v,
            rule: self.draft.clause(repeat, word, &[u, v]),
            support,
            property: Some(property),
            without: Some(without.to_owned()).filter(|it| !it.is_empty()),
        };
        let (facts, names) = (
            &roles.evidence[u],
            [u, v].map(|it| &self.draft.values[it].name),
        );
        let repeats = format!("pairs {} {} can repeat", names[0], names[1]);
        let apart =
            facts.groups.pairs / (roles.extremes(u).breadth() * roles.extremes(v).breadth());
        let Some(vertices) = roles
            .vertices(repeat)
            .and_then(|it| facts.tally.relation(it))
        else {
            // So many problems promise different points that two are evidence enough.
            return Vec::from_iter(
                (apart > 0.0).then(|| guess("distinct", apart, Property::Distinct, &repeats)),
            );
        };
        let distinct = guess("distinct", apart - USUAL, Property::Distinct, &repeats);
        if roles.is_intervals(repeat) {
            return vec![distinct];
        }
        // Each edge beyond those of a tree could have closed a cycle, if turned.
        let spare = facts.tally.seen as f64 - part.runs as f64 * (facts.tally.mean(vertices) - 1.0);
        let has_direction = roles.evidence[v]
            .tally
            .relation(u)
            .is_some_and(|it| it.excess.least >= 0 || it.excess.most <= 0);
        let acyclic = guess(
            "dag",
            tosses(spare.round() as u64) - SLIGHT / 2.0,
            Property::Acyclic,
            "the edges can form a cycle",
        );
        let tree = roles
            .could_be_tree(repeat)
            .then(|| guess("tree", 0.0, Property::Tree, ""));
        let simple = guess(
            "simple",
            0.0,
            Property::Simple,
            "there can be loops and repeated edges",
        );
        let connected = guess(
            "connected",
            0.0,
            Property::Connected,
            "the graph need not be connected",
        );
        tree.into_iter()
            .chain([simple, distinct, connected])
            .chain((!has_direction).then_some(acyclic))
            .collect()
    }

    /// Of the items of an array, or the first value of a repeat's rows.
    fn of_groups(&self, column: Column) -> Vec<Guess> {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let (name, groups) = (&self.draft.values[column].name, &facts.groups);
        let leads = facts
            .repeat
            .filter(|&it| roles.evidence.parts[it].singles.first() == Some(&column));
        let is_free = roles.partner[column].is_none() && !roles.is_size[column];
        let has_parents = roles.caps[column]
            .iter()
            .any(|it| it.meaning == Meaning::Position);
        if !facts.is_array && (leads.is_none() || !is_free) || has_parents || groups.pairs == 0.0 {
            return Vec::new();
        }
        let guess = |word, support, property, without| Guess {
            column,
            rule: leads
                .filter(|_| !facts.is_array)
                .map_or(Rule::Flag(column, word), |it| {
                    self.draft.clause(it, word, &[column])
                }),
            support,
            property: Some(property),
            without: Some(format!("values of {name} can {without}")),
        };
        let is_index = !roles.caps[column].is_empty();
        let distinct = match roles.types[column] {
            // Indexes are often distinct, and so are the names of rows.
            Type::Integer if is_index && facts.is_array => groups.distinct - USUAL,
            Type::Integer => groups.distinct - SLIGHT,
            _ if roles.lengths[column].is_none()
                && facts.tally.lengths.most > 1
                && !facts.is_array =>
            {
                tosses(facts.tally.seen) - SLIGHT / 2.0
            }
            _ => return Vec::new(),
        };
        // Samples are often written in order, so that takes the most.
        let sorted = guess(
            "sorted",
            groups.sorted - UNUSUAL,
            Property::Ascending,
            "be in any order",
        );
        let sorted = (roles.types[column] == Type::Integer).then_some(sorted);
        [guess("distinct", distinct, Property::Distinct, "repeat")]
            .into_iter()
            .chain(sorted)
            .collect()
    }

    fn of_values(&self, column: Column) -> Vec<Guess> {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let (tally, name, subject) = (
            &facts.tally,
            &self.draft.values[column].name,
            self.subject(column),
        );
        let mut guesses = Vec::new();
        let mut guess = |rule, support, without: Option<String>| {
            guesses.push(Guess {
                column,
                rule,
                support,
                property: None,
                without,
            });
        };
        if roles.types[column] == Type::Integer {
            let before = roles
                .relations(column)
                .find(|it| it.name.column + 1 == column && it.name.column == facts.line.start);
            if let Some(before) = before.filter(|it| {
                !it.was_equal && it.excess.least < 0 && self.shares_cap(column, it.name)
            }) {
                let other = Term::Name(before.name.column);
                let without = format!("{name} can equal {}", self.draft.spelled(&other));
                guess(Rule::Except(column, other), 0.0, Some(without));
            }
            if !tally.has_odd && !facts.is_array && roles.mention(column).is_none() {
                let is_even = Term::Name(column)
                    .apply(Op::Remainder, Term::Number(2))
                    .apply(Op::Equal, Term::Number(0));
                let support =
                    tosses(tally.seen.min(2 * tally.different().min(tally.seen))) - UNUSUAL;
                guess(
                    Rule::Require(column, is_even),
                    support,
                    (support >= 0.0).then(|| format!("{name} can be odd")),
                );
            }
            if tally.numbers.least < 0 && tally.numbers.most > 0 && !tally.has_zero {
                let support = tally.seen as f64 / (tally.numbers.breadth() - 1.0) - SLIGHT;
                guess(
                    Rule::Except(column, Term::Number(0)),
                    support,
                    Some(format!("{subject} can be 0")),
                );
            }
            let has_holes = |it: &Vec<i128>| it.windows(2).any(|it| it[0] + 1 < it[1]);
            if let Some(numbers) = tally
                .few_numbers()
                .filter(has_holes)
                .filter(|_| roles.caps[column].is_empty() && !roles.is_size[column])
            {
                let (members, support) = (
                    set(numbers.into_iter().map(number)),
                    tally.recurrence() - UNUSUAL,
                );
                guess(
                    Rule::Form(column, Form::Whole(members)),
                    support,
                    (support >= 0.0).then(|| format!("{subject} can be other than those seen")),
                );
            }
        }
        if tally.alphabet() == b"()" {
            guess(
                Rule::Flag(column, "balanced"),
                0.0,
                Some(format!("{name} need not be balanced")),
            );
        }
        let Some(repeat) = facts.repeat.filter(|_| !facts.is_array) else {
            return guesses;
        };
        let (part, total) = (&roles.evidence.parts[repeat], facts.groups.largest_total);
        let is_size = roles.is_size[column]
            || roles.types[column] == Type::Word && roles.lengths[column].is_none();
        if is_size
            && total >= LEAST_TOTAL
            && roles.extremes(column).most * part.blocks.most > 2 * total
        {
            guess(
                Rule::Clause(
                    repeat,
                    format!(
                        "sum({}) <= {}",
                        self.draft.spelled(&Term::Name(column)),
                        number(total)
                    ),
                ),
                0.0,
                None,
            );
        }
        // A letter of which each grid has just one, as it has a start.
        let is_grid = roles.lengths[column].is_some()
            && (facts.lone_letters.len() + 1..=MOST_CELL_KINDS).contains(&tally.alphabet().len());
        for &letter in facts
            .lone_letters
            .iter()
            .filter(|it| is_grid && !it.is_ascii_digit())
        {
            let support = (tally.letter_count() as f64 / part.runs as f64)
                .max(2.0 * part.runs as f64)
                - UNUSUAL;
            let without = format!("there need not be just one {}", char::from(letter));
            guess(
                Rule::Clause(
                    repeat,
                    format!("sum(count({name}, {})) == 1", quoted(&[letter])),
                ),
                support,
                Some(without),
            );
        }
        guesses
    }
}
