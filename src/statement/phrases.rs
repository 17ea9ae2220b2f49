//! Claims in words: "at most 100 letters", "K is odd", "all points differ".

use super::facts::{Facts, Mention, Place, Says, Weight, Weight::Aside, Weight::Firm};
use super::pieces::{Piece, Piece::*, Zone, noun_ahead};
use super::sentences::Sentence;
use super::term::{Measure, Name, Term};
use super::vocabulary::{Meaning::*, Section};

/// How many pieces an adjective may stand before its noun.
const LONGEST_REACH: usize = 10;
const MOST_SUBJECTS: usize = 10;
/// Those that pasted text can give as letters, with no quotes around them.
const BARE_SIGNS: &str = ".#+-*?_@";

pub type Said = Vec<(Says, Weight)>;
/// Each is a relation and its right side.
type Limits<'a> = &'a [(char, &'a Term)];

pub struct Phrases<'a> {
    facts: &'a Facts,
    sentence: &'a Sentence,
    /// The terms that were last spoken of.
    topic: Vec<Term>,
    /// What is taken of them: the sum of the lengths.
    measures: Vec<Measure>,
    /// They have been given a bound, so a new topic starts afresh.
    is_bounded: bool,
}

fn every_value() -> Vec<Term> {
    vec![Term::Name(Name::default())]
}

fn conditions(subjects: &[Term], measures: &[Measure], limits: Limits, weight: Weight) -> Said {
    let mut said = Said::new();
    for subject in subjects.iter().cloned() {
        let measured = measures.iter().copied().fold(subject, Term::measured);
        for &(sign, limit) in limits {
            let condition = measured.clone().apply(sign, limit.clone());
            said.push((Says::Holds(condition), weight));
        }
    }
    said
}

impl<'a> Phrases<'a> {
    pub fn new(facts: &'a Facts, sentence: &'a Sentence) -> Self {
        Self {
            facts,
            sentence,
            topic: Vec::new(),
            measures: Vec::new(),
            is_bounded: false,
        }
    }

    /// `None` if the piece restricts the input, and cannot be used.
    pub fn read(&mut self, at: usize) -> Option<Said> {
        let sentence = self.sentence;
        let literals = self.literals(at);
        if literals.is_empty() && self.follow_topic(at) {
            return Some(Vec::new());
        }
        let (before, rest) = sentence.pieces.split_at(at);
        let subjects = self.subjects(at);
        // "Different roads" says nothing of the values.
        let is_aside =
            sentence.zones[at] == Zone::Explaining || matches!(rest, [Property(_), Prose, ..]);
        let is_firm = !is_aside || !sentence.is_of_input();
        let weight = if is_firm { Firm } else { Aside };
        let is_constraint = sentence.section == Section::Constraints;
        let counts_letters = noun_ahead(&rest[1..]) == Some(Letter);
        let limited = |sign, limit, weight| {
            let limits = [(sign, limit)];
            Some(conditions(&subjects, &self.measures, &limits, weight))
        };
        match (&rest[0], &subjects[..]) {
            _ if !literals.is_empty() => {
                let names = subjects.iter().flat_map(Term::names).cloned();
                let said = names.map(|it| (Says::Among(it, literals.clone()), Firm));
                let is_whole = subjects.iter().all(|it| self.is_whole_value(it));
                (is_whole || !is_constraint).then(|| said.collect())
            }
            (Bound(sign, limit), _) => self.bound(at, &[(*sign, limit)], weight),
            (Range(low, high), _) if low.names().is_empty() || is_constraint => {
                self.bound(at, &[('≥', low), ('≤', high)], weight)
            }
            (Count(Term::Number(1)), _) => Some(Vec::new()),
            (Count(count), _) if counts_letters && self.described(at).is_none() => {
                self.bound(at, &[('=', count)], Aside)
            }
            _ if before.contains(&Word(Maybe)) => Some(Vec::new()),
            // A formula beside "positive" may allow 0 after all.
            (Adjective(sign @ ('>' | '≥'), limit), _) => limited(*sign, limit, Aside),
            (Adjective(sign, limit), _) => limited(*sign, limit, weight),
            (Word(SameLength), [.., first, second]) => {
                let [a, b] = [first, second].map(|it| it.clone().measured(Measure::Length));
                Some(vec![(Says::Holds(a.apply('=', b)), weight)])
            }
            (Property(property), _) => {
                let says = self.property(at, property, &subjects)?;
                Some(says.into_iter().map(|it| (it, weight)).collect())
            }
            _ => Some(Vec::new()),
        }
    }

    /// Not `s_1` or `|s| - |t|`.
    fn is_whole_value(&self, term: &Term) -> bool {
        let is_any_item = |it: &Name| it.indexes.iter().all(|it| it.name().is_some());
        let is_own = |name: &Name| self.facts.mentions.iter().any(|it| it.name == *name);
        term.name().is_some_and(|it| is_any_item(it) || is_own(it))
    }

    fn property(&self, at: usize, property: &'static str, subjects: &[Term]) -> Option<Vec<Says>> {
        let (before, rest) = self.sentence.pieces.split_at(at);
        let names = Vec::from_iter(subjects.iter().flat_map(Term::names).cloned());
        let list = before.iter().rev().find_map(Piece::list);
        let is_tuple = list.is_some_and(|it| !it.brackets.is_empty());
        let is_described = self.described(at).is_some();
        let is_directed = self.facts.is_directed;
        let is_idle = self.sentence.is_of_input() && self.sentence.zones[at] == Zone::Opening;
        let of_graph = |property| Says::Has(vec![Name::default()], property);
        Some(match (property, subjects) {
            ("simple", _) if is_directed => vec![of_graph("loopless"), of_graph("distinct")],
            ("simple/distinct", _) if is_directed => vec![of_graph("distinct")],
            // "Different values stand for different things."
            _ if is_idle && !is_described && noun_ahead(&rest[1..]).is_some() => return None,
            ("distinct", [_, _, ..]) if list.is_some_and(|it| it.has_dots) => {
                let each = names.iter().map(|it| Says::Has(vec![it.clone()], property));
                each.chain([Says::Has(names.clone(), "disjoint")]).collect()
            }
            // "u and v are distinct" from each other, but "the points are distinct" as pairs.
            ("distinct", [_, _, ..]) if is_described || !self.topic.is_empty() && !is_tuple => {
                let differ =
                    |a: usize, b: usize| subjects[a].clone().apply('≠', subjects[b].clone());
                let pairs = (1..subjects.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
                pairs.map(|(a, b)| Says::Holds(differ(a, b))).collect()
            }
            _ => vec![Says::Has(names, property)],
        })
    }

    /// Notes what the piece says of the topic. Returns whether that is all that it does.
    fn follow_topic(&mut self, at: usize) -> bool {
        let pieces = &self.sentence.pieces;
        let lacks_topic = !self.measures.is_empty() && self.topic.is_empty();
        let (measure, topic) = match &pieces[at] {
            Word(Length) => (Some(Measure::Length), None),
            Word(Magnitude) => (Some(Measure::Bars), None),
            Word(Sum) if self.sentence.has(Cases) => (Some(Measure::Total), None),
            Word(Sum) => (Some(Measure::Sum), None),
            List(it) if it.terms.iter().any(|it| self.is_known(it)) => (None, Some(it.subjects())),
            Word(Every) => (None, Some(every_value())),
            Word(Line) if lacks_topic => (None, Some(every_value())),
            _ if !self.announced_by(at).is_empty() => (None, Some(Vec::new())),
            Word(meaning) => return *meaning != SameLength,
            piece => return matches!(piece, Prose | Sign(_)),
        };
        if std::mem::take(&mut self.is_bounded) {
            self.measures.clear();
        }
        self.measures.extend(measure);
        if let Some(terms) = topic {
            let kept = match pieces[..at] {
                [.., List(_) | Sign(','), Word(And)] | [.., List(_), Sign(',')] => self.topic.len(),
                _ => 0,
            };
            self.topic.splice(kept.., terms);
            self.topic.truncate(MOST_SUBJECTS);
        }
        true
    }

    fn is_known(&self, term: &Term) -> bool {
        !term.names().is_empty() && term.names().iter().all(|it| self.facts.knows(it))
    }

    /// What a piece is about: the values that it describes, or those last spoken of, or the last
    /// that were announced, or else every value.
    fn subjects(&self, at: usize) -> Vec<Term> {
        let sentence = self.sentence;
        let places = self.facts.mentions.iter().map(|it| it.place);
        let earlier = places.filter(|&it| it <= sentence.place(at) && sentence.is_of_input());
        let last = earlier.max().map(|it| self.at_place(it));
        let is_story = matches!(sentence.section, Section::Story | Section::Notes);
        let is_general = matches!(sentence.pieces[at], Property(_) | Letters(_) | Quoted(_));
        let every = (!is_story || is_general || sentence.has(AllTests)).then(every_value);
        let ways = [self.described(at), Some(self.topic.clone()), last, every];
        let first = ways.into_iter().flatten().find(|it| !it.is_empty());
        first.unwrap_or_default()
    }

    /// The values that follow an adjective: "n distinct positive integers", "a permutation p".
    fn described(&self, at: usize) -> Option<Vec<Term>> {
        let pieces = &self.sentence.pieces[at..];
        let goes_on = |it: &&Piece| match it {
            Word(meaning) => !matches!(meaning, And | Explains | Line),
            _ => !matches!(it, Sign(_) | Chain(_) | List(_) | Count(_)),
        };
        let phrase = pieces[1..].iter().take(LONGEST_REACH).take_while(goes_on);
        let mut announced = (at..=at + phrase.count()).map(|it| self.announced_by(it));
        let named = match pieces {
            [Property(_), List(it), ..] | [_, Word(Text | Integer), List(it), ..] => it.subjects(),
            _ => Vec::new(),
        };
        let is_value = |it: &Term| it.name().is_some() && self.is_known(it);
        let named = (!named.is_empty() && named.iter().all(is_value)).then_some(named);
        announced.find(|it| !it.is_empty()).or(named)
    }

    fn announced_by(&self, at: usize) -> Vec<Term> {
        self.at_place(self.sentence.place(at))
    }

    fn at_place(&self, place: Place) -> Vec<Term> {
        let mentions = self.facts.mentions.iter().filter(|it| it.place == place);
        mentions.map(Mention::term).collect()
    }

    /// Puts the limits on what the piece is about. `None` as for `read`.
    fn bound(&mut self, at: usize, limits: Limits, weight: Weight) -> Option<Said> {
        let is_of_input = self.sentence.is_of_input();
        let mut measures = self.measures.clone();
        let after = match &self.sentence.pieces[at + 1..] {
            [Word(And), Bound(..), after @ ..] | after => after,
        };
        let noun = noun_ahead(after);
        measures.extend((noun == Some(Letter)).then_some(Measure::Length));
        // A sum is taken last, in whichever order the language says it.
        measures.sort();
        measures.dedup();
        // "At most five roads" is about roads, and "numbered from 1 to n" about anything.
        let is_other = matches!(noun, Some(Line | Cases | Queries))
            || noun.is_none() && matches!(after, [Prose | Quoted(_), ..]);
        let is_one = matches!(limits, [(_, Term::Number(1))]);
        if limits[0].0 == '=' && measures.is_empty() {
            return is_of_input.then(Vec::new);
        } else if self.sentence.has(Answer) || is_other && (is_one || !is_of_input) {
            return (weight == Aside).then(Vec::new);
        }
        let has_topic = !self.topic.is_empty() || !self.measures.is_empty();
        let is_clear = (has_topic || self.described(at).is_some()) && !is_other;
        let is_firm = is_clear && (limits.len() == 1 || !is_of_input);
        let weight = if is_firm { weight } else { Aside };
        self.is_bounded = true;
        Some(conditions(&self.subjects(at), &measures, limits, weight))
    }

    /// The letters or words that a piece gives. Text that was pasted has no quotes around them.
    fn literals(&self, at: usize) -> Vec<String> {
        let (before, rest) = self.sentence.pieces.split_at(at);
        let is_sign = |it: &Piece| matches!(it, Sign(sign) if BARE_SIGNS.contains(*sign));
        let is_joint = |it: &Piece| matches!(it, List(_) | Word(And | Or | Filler) | Sign(','));
        let is_alternative = before.last() == Some(&Word(Or))
            || matches!(rest, [_, Word(Or), ..] | [_, Sign(','), Word(Or), ..]);
        let is_bare = match before.iter().rfind(|it| !is_sign(it) && !is_joint(it)) {
            _ if is_alternative => true,
            Some(Word(Contains)) => !self.sentence.is_of_input(),
            lead => matches!(lead, Some(Word(Letter) | Letters(_))),
        };
        let is_free = |it: &Name| it.indexes.is_empty() && !it.is_position();
        let bare = |term: &Term| match term.name() {
            Some(it) => (is_free(it) && !self.facts.knows(it)).then(|| it.base.clone()),
            None => Some(term.number()?.to_string()),
        };
        let has_more = || !self.literals(at + 1).is_empty();
        match (before, rest) {
            // As in "the digits 4 and 7".
            (_, [Letters("0-9"), Quoted(_) | List(_), ..]) if has_more() => Vec::new(),
            (_, [Letters(letters), ..]) => letters.split(' ').map(String::from).collect(),
            ([.., Quoted(a), Word(To) | Sign('-')], [Quoted(z), ..]) => vec![format!("{a}-{z}")],
            (_, [Quoted(text), ..]) => vec![text.clone()],
            (_, [List(it), ..]) if is_bare && !it.has_dots => {
                Option::from_iter(it.terms.iter().map(bare)).unwrap_or_default()
            }
            (_, [it @ Sign(sign), _, ..]) if is_bare && is_sign(it) => vec![sign.to_string()],
            _ => Vec::new(),
        }
    }
}
