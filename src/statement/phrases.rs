//! Claims in words: "at most 100 letters", "K is odd", "all points differ".

use super::chains::relation;
use super::facts::{Facts, Mention, Says, Weight};
use super::pieces::{Piece, noun_ahead};
use super::sentences::Sentence;
use super::term::{Measure, Name, Op, Term};
use super::vocabulary::{Meaning, Property, Section};
use super::zones::Zone;

/// How many pieces an adjective may stand before its noun.
const LONGEST_REACH: usize = 10;

pub struct Phrases<'a> {
    facts: &'a Facts,
    sentence: &'a Sentence,
    number: usize,
    /// The terms that were last spoken of.
    topic: Vec<Term>,
    /// What is taken of them, in the order said: the sum of the lengths.
    measures: Vec<Measure>,
    /// They have been given a bound, so a new topic starts afresh.
    is_bounded: bool,
}

type Said = Vec<(Says, Weight)>;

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
    pub fn read(&mut self, at: usize, zone: Zone) -> Option<Said> {
        use Meaning::{Even, NonEmpty, NonNegative, NonZero, Odd, Positive};
        let pieces = &self.sentence.pieces;
        let is_denied = pieces[..at].contains(&Piece::Word(Meaning::Maybe));
        let weight = if zone == Zone::Explaining {
            Weight::Aside
        } else {
            Weight::Firm
        };
        if !self.announced_by(at).is_empty() {
            self.topic.clear();
        }
        let subjects = self.subjects(at);
        let names = Vec::from_iter(subjects.iter().flat_map(Term::names).cloned());
        let each = |weight, says: &dyn Fn(Term) -> Option<Term>| {
            let said = |it: &Term| Some((Says::Holds(says(it.clone())?), weight));
            subjects.iter().map(said).collect::<Option<Said>>()
        };
        let each_name = |says: &dyn Fn(Name) -> Says| {
            Some(names.iter().map(|it| (says(it.clone()), weight)).collect())
        };
        let literals = self.literals(at);
        let (zero, one) = (Term::Number(0), Term::Number(1));
        match &pieces[at] {
            _ if !literals.is_empty() => match &pieces[at.saturating_sub(1)] {
                Piece::Bound('=', Term::Number(1)) => {
                    each_name(&|it| Says::Once(it, literals[0].clone()))
                }
                _ => Some(
                    names
                        .iter()
                        .map(|it| (Says::Among(it.clone(), literals.clone()), Weight::Firm))
                        .collect(),
                ),
            },
            Piece::List(list) => {
                self.speak_of(list.subjects(), at);
                Some(Vec::new())
            }
            Piece::Word(meaning @ (Meaning::Length | Meaning::Sum | Meaning::Magnitude)) => {
                self.start_afresh();
                self.measures.push(match meaning {
                    Meaning::Length => Measure::Length,
                    Meaning::Magnitude => Measure::Bars,
                    _ if self.sentence.has(Meaning::Cases) => Measure::Total,
                    _ => Measure::Sum,
                });
                Some(Vec::new())
            }
            Piece::Word(Meaning::Line) if !self.measures.is_empty() && self.topic.is_empty() => {
                self.topic = vec![Term::Name(Name::default())];
                Some(Vec::new())
            }
            Piece::Word(Meaning::Every) => {
                self.topic = vec![Term::Name(Name::default())];
                Some(Vec::new())
            }
            Piece::Bound(sign, limit) => self.bound(at, &subjects, &[(*sign, limit)], weight),
            Piece::Range(low, _)
                if !low.names().is_empty() && self.sentence.section != Section::Constraints =>
            {
                Some(Vec::new())
            }
            Piece::Range(low, high) => {
                self.bound(at, &subjects, &[('≥', low), ('≤', high)], weight)
            }
            Piece::Count(count) => match noun_ahead(&pieces[at + 1..]) {
                Some((noun, Meaning::Letter))
                    if count.number() != Some(1) && self.announced_by(at + 1 + noun).is_empty() =>
                {
                    each(Weight::Aside, &|it| {
                        relation(it.measured(Measure::Length), '=', count.clone())
                    })
                }
                _ if pieces.get(at + 1) == Some(&Piece::Word(Meaning::Places)) => {
                    self.bound(at, &subjects, &[('≤', count)], weight)
                }
                _ => Some(Vec::new()),
            },
            _ if is_denied => Some(Vec::new()),
            Piece::Word(Positive) => each(Weight::Aside, &|it| relation(it, '>', zero.clone())),
            Piece::Word(NonNegative) => each(Weight::Aside, &|it| relation(it, '≥', zero.clone())),
            Piece::Word(NonZero) => each(weight, &|it| relation(it, '≠', zero.clone())),
            Piece::Word(NonEmpty) => each(Weight::Aside, &|it| {
                relation(it.measured(Measure::Length), '≥', one.clone())
            }),
            Piece::Word(parity @ (Odd | Even)) => each(weight, &|it| {
                let measured = self.measures.iter().rev().copied().fold(it, Term::measured);
                relation(
                    measured.apply(Op::Remainder, Term::Number(2)),
                    '=',
                    Term::Number((*parity == Odd).into()),
                )
            }),
            Piece::Word(Meaning::SameLength) => match &subjects[..] {
                [.., first, second] => {
                    let [first, second] =
                        [first, second].map(|it| it.clone().measured(Measure::Length));
                    Some(vec![(Says::Holds(first.apply(Op::Equal, second)), weight)])
                }
                _ => None,
            },
            // "Two distinct vertices" differ from each other, and "distinct points" as pairs.
            Piece::Property(Property::Distinct)
                if subjects.len() == 2 && self.described(at).is_some() =>
            {
                Some(vec![(
                    Says::Holds(subjects[0].clone().apply(Op::Unequal, subjects[1].clone())),
                    weight,
                )])
            }
            Piece::Property(property) => Some(vec![(Says::Has(names, *property), weight)]),
            _ => Some(Vec::new()),
        }
    }

    fn speak_of(&mut self, mut terms: Vec<Term>, at: usize) {
        terms.retain(|term| {
            !term.names().is_empty() && term.names().iter().all(|it| self.is_known(it))
        });
        let before = &self.sentence.pieces[..at];
        let goes_on = matches!(
            before,
            [
                ..,
                Piece::List(_),
                Piece::Word(Meaning::And) | Piece::Sign(',')
            ] | [.., Piece::Sign(','), Piece::Word(Meaning::And)]
        );
        if !terms.is_empty() {
            self.start_afresh();
            self.topic.truncate(if goes_on { usize::MAX } else { 0 });
            self.topic.extend(terms);
            self.topic.truncate(LONGEST_REACH);
        }
    }

    fn start_afresh(&mut self) {
        if std::mem::take(&mut self.is_bounded) {
            self.measures.clear();
        }
    }

    fn is_known(&self, name: &Name) -> bool {
        self.facts.mentions.iter().any(|it| it.answers_to(name))
    }

    /// What a piece is about: the values that it describes, or those last spoken of, or the last
    /// that were announced, or else every value.
    fn subjects(&self, at: usize) -> Vec<Term> {
        let mentions = &self.facts.mentions;
        let last = mentions
            .iter()
            .map(|it| it.place)
            .filter(|&it| it <= (self.number, at))
            .max();
        let is_last =
            |it: &&Mention| Some(it.place) == last && self.sentence.section == Section::Input;
        let announced = Vec::from_iter(
            mentions
                .iter()
                .filter(is_last)
                .map(|it| Term::Name(it.name.clone())),
        );
        let is_of_input = !matches!(self.sentence.section, Section::Story | Section::Notes)
            || self.sentence.has(Meaning::AllTests);
        let is_general = matches!(
            self.sentence.pieces[at],
            Piece::Property(_) | Piece::Letters(_) | Piece::Quoted(_)
        );
        let every =
            Vec::from_iter((is_of_input || is_general).then(|| Term::Name(Name::default())));
        let mut choices = self
            .described(at)
            .into_iter()
            .chain([self.topic.clone(), announced]);
        choices.find(|it| !it.is_empty()).unwrap_or(every)
    }

    /// The values that follow an adjective: "n distinct positive integers", "a permutation p".
    fn described(&self, at: usize) -> Option<Vec<Term>> {
        let pieces = self
            .sentence
            .pieces
            .iter()
            .enumerate()
            .skip(at)
            .take(LONGEST_REACH);
        let ends_phrase = |it: &Piece| {
            matches!(
                it,
                Piece::Sign(_)
                    | Piece::Chain(_)
                    | Piece::List(_)
                    | Piece::Count(_)
                    | Piece::Word(Meaning::And | Meaning::Explains | Meaning::Line)
            )
        };
        let mut phrase = pieces.take_while(|(place, it)| *place == at || !ends_phrase(it));
        let announced = phrase
            .find_map(|(place, _)| Some(self.announced_by(place)).filter(|it| !it.is_empty()));
        announced.or_else(|| match &self.sentence.pieces[at..] {
            [Piece::Property(_), Piece::List(list), ..]
            | [
                _,
                Piece::Word(Meaning::Text | Meaning::Integer),
                Piece::List(list),
                ..,
            ] => Some(list.subjects()).filter(|it| {
                it.iter()
                    .all(|it| it.name().is_some_and(|it| self.is_known(it)))
            }),
            _ => None,
        })
    }

    fn announced_by(&self, at: usize) -> Vec<Term> {
        let mentions = self
            .facts
            .mentions
            .iter()
            .filter(|it| it.place == (self.number, at));
        mentions.map(|it| Term::Name(it.name.clone())).collect()
    }

    fn bound(
        &mut self,
        at: usize,
        subjects: &[Term],
        limits: &[(char, &Term)],
        weight: Weight,
    ) -> Option<Said> {
        let pieces = &self.sentence.pieces;
        let (noun, next) = (
            noun_ahead(&pieces[at + 1..]).map(|it| it.1),
            pieces.get(at + 1),
        );
        let names = subjects.iter().flat_map(Term::names).cloned();
        if next == Some(&Piece::Word(Meaning::Places)) {
            let places = limits[0].1.number()?;
            return Some(
                names
                    .map(|it| (Says::Places(it, places), Weight::Aside))
                    .collect(),
            );
        }
        if !self.literals(at + 1).is_empty() && noun.is_none() {
            return (limits == [('=', &Term::Number(1))]).then(Vec::new);
        }
        let is_clear = !self.topic.is_empty() && self.topic[0] != Term::Name(Name::default())
            || self.described(at).is_some()
            || !self.measures.is_empty();
        // "At most five roads" is about roads, and "numbered from 1 to n" about anything.
        let is_other = next == Some(&Piece::Prose) && noun.is_none()
            || matches!(
                noun,
                Some(Meaning::Line | Meaning::Cases | Meaning::Queries)
            );
        let is_firm =
            is_clear && !is_other && (limits.len() == 1 || self.sentence.section != Section::Input);
        if limits[0].0 == '=' && self.measures.is_empty() && noun != Some(Meaning::Letter) {
            return Some(Vec::new()).filter(|_| self.sentence.section == Section::Input);
        }
        if self.sentence.has(Meaning::Answer)
            || is_other
                && (limits[0].1.number() == Some(1) && limits.len() == 1
                    || self.sentence.section != Section::Input)
        {
            return Some(Vec::new()).filter(|_| weight == Weight::Aside);
        }
        let mut measures = self.measures.clone();
        measures.extend((noun == Some(Meaning::Letter)).then_some(Measure::Length));
        measures.dedup();
        // A sum is taken last, in whichever order the language says it.
        measures.sort_by_key(|it| matches!(it, Measure::Sum | Measure::Total));
        self.is_bounded = true;
        let mut said = Vec::new();
        for subject in subjects {
            let measured = measures
                .iter()
                .copied()
                .fold(subject.clone(), Term::measured);
            for (sign, limit) in limits {
                let condition = relation(measured.clone(), *sign, (*limit).clone())?;
                said.push((
                    Says::Holds(condition),
                    if is_firm { weight } else { Weight::Aside },
                ));
            }
        }
        Some(said)
    }

    /// The letters or words that a piece gives. Text that was pasted has no quotes around them.
    fn literals(&self, at: usize) -> Vec<String> {
        use Meaning::{And, Contains, Is, Letter, Or, To};
        let pieces = &self.sentence.pieces;
        let (before, after) = (&pieces[..at.min(pieces.len())], pieces.get(at + 1));
        let is_joint = |it: &&Piece| {
            matches!(
                it,
                Piece::Word(And | Or | Meaning::Filler) | Piece::Sign(',')
            )
        };
        let is_listed = |it: &&Piece| {
            is_joint(it)
                || matches!(
                    it,
                    Piece::List(_) | Piece::Sign('.' | '#' | '+' | '-' | '*' | '?' | '_' | '@')
                )
        };
        let lead = before.iter().rev().find(|it| !is_listed(it));
        let is_alternative = [before.last(), after].contains(&Some(&Piece::Word(Or)))
            || pieces.get(at + 1..at + 3) == Some(&[Piece::Sign(','), Piece::Word(Or)]);
        let is_spelling = matches!(
            lead,
            Some(Piece::Word(Contains | Letter | Is) | Piece::Letters(_) | Piece::Bound('=', _))
        );
        let is_bare = is_spelling
            && (self.sentence.section != Section::Input
                || lead != Some(&Piece::Word(Contains)) && lead != Some(&Piece::Word(Is)))
            || is_alternative;
        let bare = |term: &Term| match term {
            Term::Number(number) => Some(number.to_string())
                .filter(|_| is_alternative || lead != Some(&Piece::Word(Is))),
            Term::Name(name)
                if name.indexes.is_empty() && !name.is_position() && !self.is_known(name) =>
            {
                Some(name.base.clone())
            }
            _ => None,
        };
        match pieces.get(at) {
            Some(Piece::Letters(letters)) => letters.split(' ').map(String::from).collect(),
            Some(Piece::Quoted(last)) => match before {
                [.., Piece::Quoted(first), Piece::Word(To) | Piece::Sign('-')] => {
                    vec![format!("{first}-{last}")]
                }
                _ => vec![last.clone()],
            },
            Some(Piece::List(list)) if is_bare && !list.has_dots => list
                .terms
                .iter()
                .map(bare)
                .collect::<Option<_>>()
                .unwrap_or_default(),
            Some(Piece::Sign(sign)) if is_bare && ".#+-*?_@".contains(*sign) && after.is_some() => {
                vec![sign.to_string()]
            }
            _ => Vec::new(),
        }
    }
}
