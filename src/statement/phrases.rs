//! Claims in words: "at most 100 letters", "K is odd", "all points differ".

use super::facts::{Facts, Says, Weight};
use super::pieces::{Piece, Piece::*, Zone, noun_ahead};
use super::sentences::Sentence;
use super::term::{Measure, Name, Term};
use super::vocabulary::{Meaning::*, Section};

/// How many pieces an adjective may stand before its noun; and how many names a claim may have.
const LONGEST_REACH: usize = 10;
/// Those that pasted text can give as letters, with no quotes around them.
const BARE_SIGNS: &str = ".#+-*?_@";

pub type Said = Vec<(Says, Weight)>;

pub struct Phrases<'a> {
    facts: &'a Facts,
    sentence: &'a Sentence,
    number: usize,
    /// The terms that were last spoken of.
    topic: Vec<Term>,
    /// What is taken of them: the sum of the lengths.
    measures: Vec<Measure>,
    /// They have been given a bound, so a new topic starts afresh.
    is_bounded: bool,
}

impl<'a> Phrases<'a> {
    pub fn new(facts: &'a Facts, sentence: &'a Sentence, number: usize) -> Self {
        Self {
            facts,
            sentence,
            number,
            topic: Vec::new(),
            measures: Vec::new(),
            is_bounded: false,
        }
    }

    /// `None` if the piece restricts the input, and cannot be used.
    pub fn read(&mut self, at: usize) -> Option<Said> {
        let pieces = &self.sentence.pieces;
        let literals = self.literals(at);
        if literals.is_empty() && self.follow_topic(at) {
            return Some(Vec::new());
        }
        // "Different roads" says nothing of the values.
        let is_told = self.sentence.section == Section::Input;
        let is_aside = is_told && self.sentence.zones[at] == Zone::Explaining
            || is_told && matches!(pieces[at..], [Property(_), Prose, ..]);
        let weight = if is_aside {
            Weight::Aside
        } else {
            Weight::Firm
        };
        let subjects = self.subjects(at);
        let names = Vec::from_iter(subjects.iter().flat_map(Term::names).cloned());
        let holds =
            |left: &Term, sign, right: &Term| Says::Holds(left.clone().apply(sign, right.clone()));
        let length = |it: &Term| it.clone().measured(Measure::Length);
        let is_tuple = matches!(pieces[..at].iter().rfind(|it| matches!(it, List(_))), Some(List(it)) if !it.brackets.is_empty());
        let are_named = self.described(at).is_some() || !self.topic.is_empty() && !is_tuple;
        let says = match (&pieces[at], &subjects[..]) {
            _ if !literals.is_empty() => {
                return Some(
                    names
                        .into_iter()
                        .map(|it| (Says::Among(it, literals.clone()), Weight::Firm))
                        .collect(),
                );
            }
            (Bound(sign, limit), _) => return self.bound(at, &subjects, &[(*sign, limit)], weight),
            (Range(low, high), _)
                if low.names().is_empty() || self.sentence.section == Section::Constraints =>
            {
                return self.bound(at, &subjects, &[('≥', low), ('≤', high)], weight);
            }
            (Count(count), _)
                if matches!(noun_ahead(&pieces[at + 1..]), Some((_, Letter)))
                    && count.number() != Some(1)
                    && self.described(at).is_none() =>
            {
                return self.bound(at, &subjects, &[('=', count)], Weight::Aside);
            }
            _ if pieces[..at].contains(&Word(Maybe)) => Vec::new(),
            // A formula beside "positive" may allow 0 after all.
            (Adjective('>' | '≥', _), _) => return self.adjective(at, &subjects, Weight::Aside),
            (Adjective(..), _) => return self.adjective(at, &subjects, weight),
            (Word(SameLength), [.., first, second]) => {
                vec![holds(&length(first), '=', &length(second))]
            }
            // "u and v are distinct" from each other, but "the points are distinct" as pairs.
            (Property("distinct"), [_, _, ..]) if are_named => {
                let earlier = |at: usize| subjects[..at].iter().map(move |it| (it, at));
                (1..subjects.len())
                    .flat_map(earlier)
                    .map(|(it, at)| holds(it, '≠', &subjects[at]))
                    .collect()
            }
            (Property(property), _) => vec![Says::Has(names, property)],
            _ => Vec::new(),
        };
        Some(says.into_iter().map(|it| (it, weight)).collect())
    }

    /// Whether that is all that the piece does.
    fn follow_topic(&mut self, at: usize) -> bool {
        let pieces = &self.sentence.pieces;
        let is_known =
            |it: &Term| !it.names().is_empty() && it.names().iter().all(|it| self.facts.knows(it));
        let (measure, topic) = match &pieces[at] {
            Word(Length) => (Some(Measure::Length), None),
            Word(Magnitude) => (Some(Measure::Bars), None),
            Word(Sum) if self.sentence.has(Cases) => (Some(Measure::Total), None),
            Word(Sum) => (Some(Measure::Sum), None),
            List(list) if list.terms.iter().any(is_known) => (None, Some(list.subjects())),
            Word(Every) => (None, Some(vec![Term::Name(Name::default())])),
            Word(Line) if !self.measures.is_empty() && self.topic.is_empty() => {
                (None, Some(vec![Term::Name(Name::default())]))
            }
            _ if !self.announced_by(at).is_empty() => (None, Some(Vec::new())),
            piece => {
                return matches!(piece, Word(it) if *it != SameLength)
                    || matches!(piece, Prose | Sign(_));
            }
        };
        if std::mem::take(&mut self.is_bounded) {
            self.measures.clear();
        }
        self.measures.extend(measure);
        if let Some(terms) = topic {
            let goes_on = matches!(
                pieces[..at],
                [.., List(_) | Sign(','), Word(And)] | [.., List(_), Sign(',')]
            );
            self.topic
                .splice(if goes_on { self.topic.len() } else { 0 }.., terms);
            self.topic.truncate(LONGEST_REACH);
        }
        true
    }

    /// What a piece is about: the values that it describes, or those last spoken of, or the last
    /// that were announced, or else every value.
    fn subjects(&self, at: usize) -> Vec<Term> {
        let (places, section) = (
            self.facts.mentions.iter().map(|it| it.place),
            self.sentence.section,
        );
        let last = places
            .filter(|&it| it <= (self.number, at) && section == Section::Input)
            .max();
        let is_of_input =
            !matches!(section, Section::Story | Section::Notes) || self.sentence.has(AllTests);
        let is_general = matches!(
            self.sentence.pieces[at],
            Property(_) | Letters(_) | Quoted(_)
        );
        let every =
            Vec::from_iter((is_of_input || is_general).then(|| Term::Name(Name::default())));
        let others = [
            self.topic.clone(),
            last.map(|it| self.at_place(it)).unwrap_or_default(),
        ];
        self.described(at)
            .into_iter()
            .chain(others)
            .find(|it| !it.is_empty())
            .unwrap_or(every)
    }

    /// The values that follow an adjective: "n distinct positive integers", "a permutation p".
    fn described(&self, at: usize) -> Option<Vec<Term>> {
        let pieces = &self.sentence.pieces[at..];
        let ends = |it: &Piece| {
            matches!(
                it,
                Sign(_) | Chain(_) | List(_) | Count(_) | Word(And | Explains | Line)
            )
        };
        let length = pieces[1..]
            .iter()
            .take(LONGEST_REACH)
            .take_while(|it| !ends(it))
            .count();
        let announced = (at..=at + length)
            .map(|it| self.announced_by(it))
            .find(|it| !it.is_empty());
        announced.or_else(|| match pieces {
            [Property(_), List(it), ..] | [_, Word(Text | Integer), List(it), ..] => {
                Some(it.subjects()).filter(|it| {
                    it.iter()
                        .all(|it| it.name().is_some_and(|it| self.facts.knows(it)))
                })
            }
            _ => None,
        })
    }

    fn announced_by(&self, at: usize) -> Vec<Term> {
        self.at_place((self.number, at))
    }

    fn at_place(&self, place: (usize, usize)) -> Vec<Term> {
        let mentions = self.facts.mentions.iter().filter(|it| it.place == place);
        mentions.map(|it| Term::Name(it.name.clone())).collect()
    }

    fn adjective(&self, at: usize, subjects: &[Term], weight: Weight) -> Option<Said> {
        let Adjective(sign, limit) = &self.sentence.pieces[at] else {
            return None;
        };
        Some(self.conditions(subjects, &self.measures, &[(*sign, limit)], weight))
    }

    fn bound(
        &mut self,
        at: usize,
        subjects: &[Term],
        limits: &[(char, &Term)],
        weight: Weight,
    ) -> Option<Said> {
        let (after, is_told) = (
            &self.sentence.pieces[at + 1..],
            self.sentence.section == Section::Input,
        );
        let noun = noun_ahead(after).map(|it| it.1);
        let mut measures = self.measures.clone();
        measures.extend((noun == Some(Letter)).then_some(Measure::Length));
        // A sum is taken last, in whichever order the language says it.
        measures.sort();
        measures.dedup();
        // "At most five roads" is about roads, and "numbered from 1 to n" about anything.
        let is_other = matches!(
            (after, noun),
            ([Prose | Quoted(_), ..], None) | (_, Some(Line | Cases | Queries))
        );
        let is_one = matches!(limits, [(_, Term::Number(1))]);
        if limits[0].0 == '=' && measures.is_empty() {
            return is_told.then(Vec::new);
        } else if self.sentence.has(Answer) || is_other && (is_one || !is_told) {
            return (weight == Weight::Aside).then(Vec::new);
        }
        let is_clear =
            !self.topic.is_empty() || self.described(at).is_some() || !self.measures.is_empty();
        let is_firm = is_clear && !is_other && (limits.len() == 1 || !is_told);
        self.is_bounded = true;
        Some(self.conditions(
            subjects,
            &measures,
            limits,
            if is_firm { weight } else { Weight::Aside },
        ))
    }

    fn conditions(
        &self,
        subjects: &[Term],
        measures: &[Measure],
        limits: &[(char, &Term)],
        weight: Weight,
    ) -> Said {
        let measured = subjects
            .iter()
            .map(|it| measures.iter().copied().fold(it.clone(), Term::measured));
        let bounded = measured.flat_map(|it| {
            limits
                .iter()
                .map(move |(sign, limit)| it.clone().apply(*sign, (*limit).clone()))
        });
        bounded.map(|it| (Says::Holds(it), weight)).collect()
    }

    /// The letters or words that a piece gives. Text that was pasted has no quotes around them.
    fn literals(&self, at: usize) -> Vec<String> {
        let (before, rest) = self.sentence.pieces.split_at(at);
        let is_sign = |it: &Piece| matches!(it, Sign(sign) if BARE_SIGNS.contains(*sign));
        let is_listed = |it: &&Piece| {
            is_sign(it) || matches!(it, List(_) | Word(And | Or | Filler) | Sign(','))
        };
        let is_alternative = before.last() == Some(&Word(Or))
            || matches!(rest, [_, Word(Or), ..] | [_, Sign(','), Word(Or), ..]);
        let is_bare = match before.iter().rfind(|it| !is_listed(it)) {
            _ if is_alternative => true,
            Some(Word(Contains)) => self.sentence.section != Section::Input,
            lead => matches!(lead, Some(Word(Letter) | Letters(_))),
        };
        let bare = |term: &Term| match term.name() {
            Some(it) => (it.indexes.is_empty() && !it.is_position() && !self.facts.knows(it))
                .then(|| it.base.clone()),
            None => Some(term.number()?.to_string()),
        };
        match (before, rest) {
            (_, [Letters(letters), ..]) => letters.split(' ').map(String::from).collect(),
            ([.., Quoted(first), Word(To) | Sign('-')], [Quoted(last), ..]) => {
                vec![format!("{first}-{last}")]
            }
            (_, [Quoted(text), ..]) => vec![text.clone()],
            (_, [List(it), ..]) if is_bare && !it.has_dots => it
                .terms
                .iter()
                .map(bare)
                .collect::<Option<_>>()
                .unwrap_or_default(),
            (_, [it @ Sign(sign), _, ..]) if is_bare && is_sign(it) => vec![sign.to_string()],
            _ => Vec::new(),
        }
    }
}
