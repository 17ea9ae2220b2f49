//! Guesses the properties of whole arrays, repeats and columns. Each is offered with its support:
//! the evidence that it would have if it held, less its doubt. `admit` finds out whether it does.

use super::cost::{Cost, SLIGHT, UNUSUAL, USUAL, tosses, when};
use super::draft::{Basis, Rule, Side, Spot};
use super::drafting::Drafting;
use super::shape::{Column, Meaning};
use super::types::Type;
use super::words::{number, quoted, set};

/// A total below this is no bound that a statement would set.
const LEAST_TOTAL: i128 = 1000;
/// A grid with more kinds of cell has no landmarks.
const MOST_CELL_KINDS: usize = 8;

impl Drafting<'_> {
    pub fn guess_properties(&mut self) {
        (0..self.roles.shape.parts.len()).for_each(|at| _ = self.of_pairs(at));
        for column in self.columns.clone() {
            self.of_groups(column);
            self.of_numbers(column);
            self.of_blocks(column);
        }
    }

    /// `without` says what it is to do without the rule. If that is empty, the rule is kept for good
    /// or not at all. Returns whether it is believed.
    fn offer(&mut self, column: Column, rule: Rule, support: Cost, without: &str) -> bool {
        let support = support - self.silence(column, &rule);
        let is_stated = self.draft.rules.iter().any(|it| it.0 == rule);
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
        let ends = [Side::Low, Side::High].map(|it| self.draft.is_stated(column, it));
        let is_whole = ends == [true; 2] && !self.has_unread_rule();
        let silence = UNUSUAL + when(is_whole, Cost::INFINITY);
        when(self.roles.mention(column).is_some() && !is_tree, silence)
    }

    fn of_pairs(&mut self, repeat: usize) -> Option<()> {
        let (roles, part) = (self.roles, &self.roles.evidence.parts[repeat]);
        let is_plain = |&end: &Column| roles.types[end] == Type::Integer && !roles.is_size[end];
        let [u, v] = part.pair.filter(|it| it.iter().all(is_plain))?;
        let (tally, order) = (
            &roles.evidence[u].tally,
            roles.evidence[v].tally.relation(u)?.excess,
        );
        let repeats = format!(
            "pairs {} {} can repeat",
            self.draft.names[u], self.draft.names[v]
        );
        let mut offer = |word, support, without: &str| {
            self.offer(
                v,
                self.draft.clause(repeat, word, &[u, v]),
                support,
                without,
            )
        };
        let vertices = roles.vertices(repeat).and_then(|it| tally.relation(it));
        let edges = vertices.filter(|_| !roles.is_intervals(repeat));
        if roles.could_be_tree(repeat) && offer("tree", 0.0, "")
            || tally.groups.pairs == 0.0 && edges.is_none()
        {
            return None;
        }
        if edges.is_none() || !offer("simple", 0.0, "there can be loops and repeated edges") {
            // So many problems promise different points that two are evidence enough. Queries may recur.
            let apart =
                tally.groups.pairs / (roles.extremes(u).breadth() * roles.extremes(v).breadth());
            offer(
                "distinct",
                apart - when(vertices.is_some(), USUAL),
                &repeats,
            );
        }
        // Each edge beyond those of a tree could have closed a cycle, if turned.
        let spare = tally.seen as f64 - part.runs as f64 * (tally.mean(edges?) - 1.0);
        offer("connected", 0.0, "the graph need not be connected");
        let (support, is_mixed) = (
            tosses(spare.round() as u64) - SLIGHT / 2.0,
            order.least < 0 && order.most > 0,
        );
        (is_mixed && offer("dag", support, "the edges can form a cycle")).then_some(())
    }

    /// Of the items of an array, or the first value of a repeat's rows.
    fn of_groups(&mut self, column: Column) {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let (caps, tally, groups) = (&roles.caps[column], &facts.tally, &facts.tally.groups);
        let is_free = roles.partner[column].is_none() && !roles.is_size[column];
        let leads =
            facts.repeat == facts.part.checked_sub(1) && facts.line.start == column && is_free;
        let has_parents = caps.iter().any(|it| it.meaning == Meaning::Position);
        let (distinct, sorted) = match roles.types[column] {
            _ if !facts.is_array && !leads || has_parents || groups.pairs == 0.0 => return,
            // Indexes are often distinct. Samples are often written in order, so that takes the most.
            Type::Integer if facts.is_array && !caps.is_empty() => {
                (groups.distinct - USUAL, groups.sorted - UNUSUAL)
            }
            Type::Integer => (groups.distinct - SLIGHT, groups.sorted - UNUSUAL),
            _ if roles.lengths[column].is_some() || tally.lengths.most == 1 || facts.is_array => {
                return;
            }
            // So are the names of rows.
            _ => (tosses(tally.seen) - SLIGHT / 2.0, -Cost::INFINITY),
        };
        for (word, support, how) in [
            ("distinct", distinct, "repeat"),
            ("sorted", sorted, "be in any order"),
        ] {
            let without = format!("values of {} can {how}", self.draft.names[column]);
            (self.of_group(column, word).into_iter())
                .for_each(|it| _ = self.offer(column, it, support, &without));
        }
    }

    /// A flag of an array, or a clause of the repeat.
    pub fn of_group(&self, column: Column, word: &str) -> Option<Rule> {
        let facts = &self.roles.evidence[column];
        match facts.is_array {
            true => Some(Rule::Text(Spot::After(column), word.to_owned())),
            false => Some(self.draft.clause(facts.repeat?, word, &[column])),
        }
    }

    fn of_numbers(&mut self, column: Column) {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let (tally, name, subject) = (
            &facts.tally,
            self.draft.names[column].clone(),
            self.subject(column),
        );
        let other = self.draft.names[facts.line.start].clone();
        let has_graph = |it: &(Rule, _)| matches!(&it.0, Rule::Text(Spot::With(at), text) if Some(*at) == facts.repeat && text.starts_with(['t', 's']) && text.contains(&other));
        let may_loop = !self.draft.rules.iter().any(has_graph);
        let mut offer = |spot, text, support, without: String| {
            self.offer(column, Rule::Text(spot, text), support, &without)
        };
        if roles.types[column] != Type::Integer {
            let is_brackets = tally.alphabet() == b"()";
            let without = format!("{name} need not be balanced");
            is_brackets.then(|| offer(Spot::After(column), "balanced".into(), 0.0, without));
            return;
        }
        let before = tally
            .relation(facts.line.start)
            .filter(|_| column == facts.line.start + 1 && may_loop);
        if before.is_some_and(|it| {
            !it.was_equal && it.excess.least < 0 && roles.shares_cap(column, it.name)
        }) {
            offer(
                Spot::After(column),
                format!("except {other}"),
                0.0,
                format!("{name} can equal {other}"),
            );
        }
        let different = tally.few.as_ref().map_or(tally.seen, |it| it.len() as u64);
        if !tally.has_odd
            && !facts.is_array
            && tosses(different) >= SLIGHT
            && roles.mention(column).is_none()
        {
            offer(
                Spot::Require(column),
                format!("{name} % 2 == 0"),
                tosses(tally.seen) - UNUSUAL,
                format!("{name} can be odd"),
            );
        }
        if tally.numbers.least < 0 && tally.numbers.most > 0 && !tally.has_zero {
            let support = tally.seen as f64 / (tally.numbers.breadth() - 1.0) - SLIGHT;
            offer(
                Spot::After(column),
                "except 0".into(),
                support,
                format!("{subject} can be 0"),
            );
        }
        let is_free = roles.caps[column].is_empty() && !roles.is_size[column];
        if tally.recurrence() >= UNUSUAL && tally.numbers.breadth() > different as f64 && is_free {
            let members = tally
                .few
                .iter()
                .flatten()
                .map(|it| String::from_utf8_lossy(it).into());
            offer(
                Spot::Whole(column),
                set(members),
                0.0,
                format!("{subject} can be other than those seen"),
            );
        }
    }

    /// Of the values in all the blocks of a repeat.
    fn of_blocks(&mut self, column: Column) -> Option<()> {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let repeat = facts.repeat.filter(|_| !facts.is_array)?;
        let (part, tally, is_row) = (
            &roles.evidence.parts[repeat],
            &facts.tally,
            roles.lengths[column].is_some(),
        );
        let (total, is_size) = (
            tally.groups.largest_total,
            roles.is_size[column] || self.draft.is_word(column) && !is_row,
        );
        if is_size
            && total >= LEAST_TOTAL
            && roles.extremes(column).most * part.blocks.most > 2 * total
        {
            let clause = format!("sum({}) <= {}", self.draft.target(column), number(total));
            self.offer(column, Rule::Text(Spot::With(repeat), clause), 0.0, "");
        }
        // A letter of which each grid has just one, as it has a start.
        let is_grid = is_row
            && (facts.lone_letters.len() + 1..=MOST_CELL_KINDS).contains(&tally.alphabet().len());
        let support =
            (tally.letter_count() as f64 / part.runs as f64).max(2.0 * part.runs as f64) - UNUSUAL;
        for &letter in facts
            .lone_letters
            .iter()
            .filter(|it| is_grid && !it.is_ascii_digit())
        {
            let clause = format!(
                "sum(count({}, {})) == 1",
                self.draft.names[column],
                quoted(&[letter])
            );
            let without = format!("there need not be just one {}", char::from(letter));
            // A statement says it in so many ways that its silence does not count.
            let support = support + when(roles.mention(column).is_some(), UNUSUAL);
            self.offer(
                column,
                Rule::Text(Spot::With(repeat), clause),
                support,
                &without,
            );
        }
        Some(())
    }
}
