//! What a statement says in words: the letters of each word, its counts, and its properties.

use std::collections::BTreeSet;

use super::conditions::among;
use super::draft::{Basis, Rule, Side, Spot, exactly};
use super::drafting::Drafting;
use super::outline::Outline;
use super::shape::{Column, Part, Row};
use super::spelling::{alphabet, quoted, set};
use crate::statement::Weight::{self, Aside, Firm};
use crate::statement::{Name, Says, Term};

/// Ways to take a claim, of which the first that holds is taken.
type Tries = Vec<Vec<Rule>>;

/// What one claim lists as the letters or the values of some columns.
struct Listing<'a> {
    columns: Vec<Column>,
    literals: &'a [String],
    weight: Weight,
    /// It is of every value, and names none.
    is_sweeping: bool,
    sentence: usize,
}

impl Drafting<'_> {
    pub fn state_letters(&mut self) {
        let mut listings = Vec::new();
        for claim in &self.facts.claims {
            if let Says::Among(name, literals) = &claim.says {
                listings.push(Listing {
                    columns: self.named(&[name], claim.sentence),
                    literals,
                    weight: claim.weight,
                    is_sweeping: name.is_every_value(),
                    sentence: claim.sentence,
                });
            }
        }
        for column in self.columns.clone() {
            let own = Vec::from_iter(listings.iter().filter(|it| it.columns.contains(&column)));
            self.state_listed(column, &own);
        }
    }

    /// What is listed of a column counts together: first in the firm claims that name it. For a
    /// word, all the firm claims come next, and then the asides.
    fn state_listed(&mut self, column: Column, listings: &[&Listing]) {
        let is_number = self.roles.is_integer(column);
        let mut is_admitted = |weight, may_sweep: bool| {
            let is_taken = |it: &&&Listing| it.weight == weight && (may_sweep || !it.is_sweeping);
            let literals = listings.iter().filter(is_taken).flat_map(|it| it.literals);
            let tries = self.forms(column, &Vec::from_iter(literals.map(String::as_str)));
            (tries.into_iter()).any(|it| self.admit(it, Basis::stated_if(weight == Firm)))
        };
        if is_admitted(Firm, false)
            || !is_number && (is_admitted(Firm, true) || is_admitted(Aside, true))
        {
            return;
        }
        let is_own = |it: &&&Listing| it.weight == Firm && !it.is_sweeping;
        for listing in listings.iter().filter(is_own) {
            // A word that is quoted near a number is about something else.
            let are_numbers = listing.literals.iter().all(|it| it.parse::<i64>().is_ok());
            self.remarks[listing.sentence].is_unread |= !is_number || are_numbers;
        }
    }

    /// The ways to take the literals: as numbers, as whole words, or as letters.
    fn forms(&self, column: Column, literals: &[&str]) -> Tries {
        if self.roles.is_integer(column) {
            let members = literals.iter().filter_map(|it| it.parse::<i64>().ok());
            let members = BTreeSet::from_iter(members.map(i128::from));
            return Vec::from_iter(among(column, members));
        }
        let letters = |literal: &&str| match *literal.as_bytes() {
            [letter] => Some(letter..=letter),
            [first, b'-', last] => Some(first..=last),
            _ => None,
        };
        let all = Vec::from_iter(literals.iter().filter_map(letters).flatten());
        let words = BTreeSet::from_iter(literals.iter().map(|it| quoted(it.as_bytes())));
        let choice = vec![Spot::Whole(column).rule(set(words))];
        let mut word = vec![Spot::Letters(column).rule(alphabet(&all))];
        if self.roles.extremes(column).most == 1 && !self.roles.is_called_text(column) {
            word.extend(exactly(column, &Term::Number(1)));
        }
        let has_words = literals.iter().any(|it| letters(it).is_none());
        let word = (!all.is_empty()).then_some(word);
        Vec::from_iter(has_words.then_some(choice).into_iter().chain(word))
    }

    /// Marks the values and counts that the statement does not tell of. A count of a word that is
    /// left over is its length.
    pub fn state_counts(&mut self, column: Column) {
        let roles = self.roles;
        let shape = roles.shape;
        let outline = Outline { facts: self.facts };
        let part = roles[column].part;
        let mention = roles.mention(column);
        let mut names = shape.names_before(part);
        names.extend(shape.parts[part].rows().into_iter().flat_map(Row::names));
        let resolved = |it: &Term| outline.resolved(it, &shape.mentions, &names);
        let stated = mention.iter().flat_map(|it| &it.counts);
        let mut stated = Vec::from_iter(stated.filter_map(resolved));
        let general = Vec::from_iter(self.facts.counts.iter().filter_map(resolved));
        let around = shape.enclosing(part).into_iter();
        let around = around.map(|it| (it, shape.count_of(it)));
        let mut untold = Vec::from_iter(mention.is_none().then_some((part, "more values")));
        for (part, count) in around.chain(roles.array_count(column).map(|it| (part, Some(it)))) {
            match stated.iter().position(|it| Some(it) == count) {
                Some(at) => drop(stated.remove(at)),
                None if count.is_some_and(|it| general.contains(it)) => {}
                None => untold.push((part, "this count")),
            }
        }
        let comments = (untold.into_iter()).map(|(at, what)| Spot::Comment(at).rule(what));
        self.draft.add(comments, Basis::Guessed);
        if let Some(length) = stated.pop().filter(|_| self.draft.is_word(column)) {
            self.admit(exactly(column, &length), Basis::Stated);
        }
    }

    pub fn state_properties(&mut self, is_due: impl Fn(&str) -> bool) {
        for claim in &self.facts.claims {
            // From the story, only what samples would never keep by chance is taken at its word.
            if let Says::Has(names, property) = &claim.says
                && let (Firm, _) | (Aside, "tree" | "permutation") = (claim.weight, *property)
                && is_due(property)
            {
                let mut ways = property.split('/');
                let is_used = ways.any(|it| self.state_property(names, it, claim.sentence));
                self.remarks[claim.sentence].is_unread |= !is_used && claim.weight == Firm;
            }
        }
    }

    fn state_property(&mut self, names: &[Name], property: &str, sentence: usize) -> bool {
        let roles = self.roles;
        let columns = self.named(&Vec::from_iter(names), sentence);
        let is_sweeping = names.iter().any(Name::is_every_value);
        let parts = roles.evidence.parts.iter().enumerate();
        let mut pairs = Vec::from_iter(parts.filter_map(|it| Some((it.0, it.1.pair?))));
        let is_unlikely = |at| roles.vertices(at).is_some() == (property == "distinct");
        pairs.sort_by_key(|(at, ends)| (!columns.contains(&ends[0]), is_unlikely(*at)));
        // Nobody says of a tree that it is simple, if there is another graph.
        pairs.sort_by_key(|&(at, _)| property == "simple" && roles.could_be_tree(at));
        let clause = |at, word, columns: &[Column]| vec![self.draft.clause(at, word, columns)];
        let of_pairs = |word| pairs.iter().map(move |(at, ends)| clause(*at, word, ends));
        let apart = |u, v| vec![self.draft.except(v, &Term::Name(u))];
        let tries: Tries = match (property, &columns[..]) {
            ("connected", _) => of_pairs("tree").chain(of_pairs(property)).collect(),
            ("tree" | "simple" | "dag", _) => of_pairs(property).collect(),
            ("distinct", _) if is_sweeping && !pairs.is_empty() => of_pairs(property).collect(),
            ("loopless", _) => pairs.iter().map(|&(_, [u, v])| apart(u, v)).collect(),
            // Of two values in a row, a spec can only keep each pair apart.
            ("disjoint", &[u, v]) => return self.state_any(vec![apart(u, v)]) && roles[u].is_array,
            ("distinct", &[u, v, ..])
                if roles[u].block().is_some() && roles[v].block().is_some() =>
            {
                Vec::from_iter(roles[u].block().map(|it| clause(it, property, &columns)))
            }
            _ => {
                let mut holds = |&it: &Column| self.state_any(self.of_column(it, property));
                let outcomes = Vec::from_iter(columns.iter().map(&mut holds));
                return outcomes.contains(&true) && (is_sweeping || !outcomes.contains(&false));
            }
        };
        self.state_any(tries)
    }

    fn state_any(&mut self, tries: Tries) -> bool {
        tries.into_iter().any(|it| self.admit(it, Basis::Stated))
    }

    /// The ways for one column to have a property.
    fn of_column(&self, column: Column, property: &str) -> Tries {
        let roles = self.roles;
        let shown = &roles[column];
        let of_group = |word| self.group_rule(column, word);
        let in_group = Option::from_iter(property.split(' ').map(of_group));
        let is_row = |&it: &usize| roles.shape.parts.get(it + 2) == Some(&Part::End);
        let rows = shown.repeat.filter(is_row).filter(|_| shown.line.len() < 2);
        let across_rows = rows.map(|it| vec![self.draft.clause(it, property, &[column])]);
        let letters = |text: &str| Spot::Letters(column).rule(text);
        let from = |first: i128| {
            let low = Rule::Bound(column, Side::Low, Term::Number(first));
            let last = roles.group_count(column)?.plus(first - 1);
            let high = Rule::Bound(column, Side::High, last);
            Some(vec![of_group("distinct")?, low, high])
        };
        let tries = match property {
            "permutation" => [from(1), from(0)],
            "balanced" => return vec![vec![letters("\"()\""), Spot::After(column).rule(property)]],
            "unpadded" | "whole" if !self.draft.is_word(column) => return vec![Vec::new()],
            "unpadded" => return vec![vec![letters("/[1-9][0-9]*/")]],
            "whole" => return vec![vec![letters("/0|[1-9][0-9]*/")]],
            _ if roles.is_count[column] => [None, None],
            "distinct" | "symmetric" => [across_rows, in_group],
            _ => [in_group, None],
        };
        tries.into_iter().flatten().collect()
    }
}
