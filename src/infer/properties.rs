//! Guesses the properties of whole arrays, repeats and columns. Each is offered with its support:
//! the evidence that it would have if it held, less its doubt. `admit` finds out whether it does.

use super::cost::{Cost, SLIGHT, UNUSUAL, USUAL, tosses, when};
use super::draft::{Basis, Rule, Side, Spot};
use super::drafting::Drafting;
use super::shape::Column;
use super::spelling::{number, quoted, set};
use crate::statement::Term;

/// A total below this is no bound that a statement would set.
const LEAST_TOTAL: i128 = 1000;
/// A grid with more kinds of cell has no landmarks.
const MOST_CELL_KINDS: usize = 8;

impl Drafting<'_> {
    pub fn guess_properties(&mut self) {
        (0..self.roles.shape.parts.len()).for_each(|at| self.of_pairs(at));
        for column in self.columns.clone() {
            self.of_groups(column);
            if self.roles.is_integer(column) {
                self.of_numbers(column);
            } else if self.roles[column].tally.alphabet() == b"()" {
                let without = format!("{} need not be balanced", self.draft.names[column]);
                self.offer(column, Spot::After(column).rule("balanced"), 0.0, &without);
            }
            if let Some(repeat) = self.roles[column].block() {
                self.of_blocks(column, repeat);
            }
        }
    }

    /// `without` is the condition that lifts the rule. If that is empty, the rule is kept for good
    /// or not at all. Returns whether it is believed.
    fn offer(&mut self, column: Column, rule: Rule, support: Cost, without: &str) -> bool {
        let support = support - self.silence(column, &rule);
        let is_stated = self.draft.has(&rule);
        let is_wanted = support >= 0.0 || support.is_finite() && !without.is_empty();
        let holds = !is_stated && is_wanted && self.admit(vec![rule], Basis::Guessed);
        if holds && !without.is_empty() {
            self.assume(column, without.to_owned(), support);
        }
        is_stated || holds && support >= 0.0
    }

    /// A statement that was read in full would have said it, if it were so; though a tree is often
    /// only in the story.
    fn silence(&self, column: Column, rule: &Rule) -> Cost {
        let is_tree = matches!(rule, Rule::Text(_, text) if text.starts_with("tree"));
        let ends = Side::BOTH.map(|it| self.draft.is_stated(column, it));
        let is_whole = ends == [true; 2] && !self.has_unread_rule();
        let silence = UNUSUAL + when(is_whole, Cost::INFINITY);
        when(self.roles.mention(column).is_some() && !is_tree, silence)
    }

    fn of_pairs(&mut self, repeat: usize) {
        let roles = self.roles;
        let part = &roles.evidence.parts[repeat];
        let is_plain = |&end: &Column| roles.is_integer(end) && !roles.is_size[end];
        let Some([u, v]) = part.pair.filter(|it| it.iter().all(is_plain)) else {
            return;
        };
        let tally = &roles[u].tally;
        let names = &self.draft.names;
        let repeats = format!("pairs {} {} can repeat", names[u], names[v]);
        let mut offer = |word, support, without: &str| {
            let clause = self.draft.clause(repeat, word, &[u, v]);
            self.offer(v, clause, support, without)
        };
        let vertices = roles.vertices(repeat).and_then(|it| tally.relation(it));
        let edges = vertices.filter(|_| !roles.is_intervals(repeat));
        let is_tree = roles.could_be_tree(repeat) && offer("tree", 0.0, "");
        if is_tree || tally.groups.pairs == 0.0 && edges.is_none() {
            return;
        }
        if edges.is_none() || !offer("simple", 0.0, "there can be loops and repeated edges") {
            // So many problems promise different points that two are evidence enough. Queries may
            // recur.
            let room = roles.extremes(u).breadth() * roles.extremes(v).breadth();
            let support = tally.groups.pairs / room - when(vertices.is_some(), USUAL);
            offer("distinct", support, &repeats);
        }
        let Some(edges) = edges else { return };
        // Each edge beyond those of a tree could have closed a cycle, if turned.
        let spare = tally.seen as f64 - part.runs as f64 * (tally.mean(edges) - 1.0);
        offer("connected", 0.0, "the graph need not be connected");
        let support = tosses(spare.round() as u64) - SLIGHT / 2.0;
        let order = roles[v].tally.relation(u);
        if order.is_some_and(|it| it.excess.least < 0 && it.excess.most > 0) {
            offer("dag", support, "the edges can form a cycle");
        }
    }

    /// Of the items of an array, or the first value of a repeat's rows.
    fn of_groups(&mut self, column: Column) {
        let roles = self.roles;
        let shown = &roles[column];
        let caps = &roles.caps[column];
        let tally = &shown.tally;
        let groups = &tally.groups;
        let is_free = roles.partner[column].is_none() && !roles.is_size[column];
        let is_first = shown.leads_block() && shown.line.start == column;
        let is_group = shown.is_array || is_first && is_free;
        let has_parents = caps.iter().any(|it| it.is_position());
        let is_name = roles.lengths[column].is_none() && tally.lengths.most > 1 && !shown.is_array;
        let (distinct, sorted) = match roles.is_integer(column) {
            _ if !is_group || has_parents || groups.pairs == 0.0 => return,
            // Indexes are often distinct. Samples are often written in order, so that takes the
            // most.
            true if shown.is_array && !caps.is_empty() => (groups.distinct - USUAL, groups.sorted),
            true => (groups.distinct - SLIGHT, groups.sorted),
            // So are the names of rows.
            false if is_name => (tosses(tally.seen) - SLIGHT / 2.0, -Cost::INFINITY),
            false => return,
        };
        let mut offer = |word, support, how| {
            let without = format!("values of {} can {how}", self.draft.names[column]);
            let rule = self.group_rule(column, word);
            rule.is_some_and(|it| self.offer(column, it, support, &without))
        };
        let is_sorted = offer("sorted", sorted - UNUSUAL, "be in any order");
        // What is in order on purpose most often rises strictly.
        let least = if is_sorted { 0.0 } else { Cost::NEG_INFINITY };
        offer("distinct", distinct.max(least), "repeat");
    }

    /// A flag of an array, or a clause of the repeat.
    pub fn group_rule(&self, column: Column, word: &str) -> Option<Rule> {
        match self.roles[column].block() {
            Some(repeat) => Some(self.draft.clause(repeat, word, &[column])),
            None => (self.roles[column].is_array).then(|| Spot::After(column).rule(word)),
        }
    }

    fn of_numbers(&mut self, column: Column) {
        let roles = self.roles;
        let shown = &roles[column];
        let tally = &shown.tally;
        let name = self.draft.names[column].clone();
        let first = shown.line.start;
        let clause = |word| Some(self.draft.clause(shown.repeat?, word, &[first, column]));
        let mut graphs = ["tree", "simple"].into_iter().filter_map(clause);
        if let Some(before) = tally.relation(first).filter(|_| column == first + 1)
            && !before.was_equal
            && before.excess.least < 0
            && roles.shares_cap(column, before.name)
            && !graphs.any(|it| self.draft.has(&it))
        {
            let hole = self.draft.except(column, &Term::Name(first));
            let without = format!("{name} can equal {}", self.draft.names[first]);
            self.offer(column, hole, 0.0, &without);
        }
        let different = tally.few.as_ref().map_or(tally.seen, |it| it.len() as u64);
        let is_even = !tally.has_odd && tosses(different) >= SLIGHT;
        if is_even && !shown.is_array && roles.mention(column).is_none() {
            let rule = Spot::Require(column).rule(format!("{name} % 2 == 0"));
            let support = tosses(tally.seen) - UNUSUAL;
            self.offer(column, rule, support, &self.can_be(column, "odd"));
        }
        if tally.numbers.least < 0 && tally.numbers.most > 0 && !tally.has_zero {
            let support = tally.seen as f64 / (tally.numbers.breadth() - 1.0) - SLIGHT;
            let hole = self.draft.except(column, &Term::Number(0));
            self.offer(column, hole, support, &self.can_be(column, "0"));
        }
        let is_free = roles.caps[column].is_empty() && !roles.is_size[column];
        if tally.recurrence() >= UNUSUAL && tally.numbers.breadth() > different as f64 && is_free {
            let members = tally.few.iter().flatten();
            let members = set(members.map(|it| String::from_utf8_lossy(it).into()));
            let without = self.can_be(column, "other than those seen");
            self.offer(column, Spot::Whole(column).rule(members), 0.0, &without);
        }
    }

    /// Of the values in all the blocks of a repeat.
    fn of_blocks(&mut self, column: Column, repeat: usize) {
        let roles = self.roles;
        let shown = &roles[column];
        let part = &roles.evidence.parts[repeat];
        let tally = &shown.tally;
        let total = tally.groups.largest_total;
        let is_row = roles.lengths[column].is_some();
        let is_size = roles.is_size[column] || self.draft.is_word(column) && !is_row;
        let at_worst = roles.extremes(column).most * part.blocks.most;
        if is_size && total >= LEAST_TOTAL && at_worst > 2 * total {
            let clause = format!("sum({}) <= {}", self.draft.target(column), number(total));
            self.offer(column, Spot::With(repeat).rule(clause), 0.0, "");
        }
        // A letter of which each grid has just one, as it has a start.
        let kinds = shown.lone_letters.len() + 1..=MOST_CELL_KINDS;
        let is_grid = is_row && kinds.contains(&tally.alphabet().len());
        let support = (tally.letter_count() as f64 / part.runs as f64).max(2.0 * part.runs as f64);
        // A statement says it in so many ways that its silence does not count.
        let support = support - when(roles.mention(column).is_none(), UNUSUAL);
        let name = self.draft.names[column].clone();
        let letters = shown.lone_letters.iter();
        for &letter in letters.filter(|it| is_grid && !it.is_ascii_digit()) {
            let clause = format!("sum(count({name}, {})) == 1", quoted(&[letter]));
            let without = format!("there need not be just one {}", char::from(letter));
            self.offer(column, Spot::With(repeat).rule(clause), support, &without);
        }
    }
}
