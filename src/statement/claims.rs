//! Takes claims from each sentence, and notes the sentences that have more to say.

use super::chains;
use super::facts::{Claim, Facts, Says, ValueKind, Weight};
use super::mentions::factored;
use super::phrases::{Phrases, Said};
use super::pieces::{Piece, Piece::*, Zone};
use super::sentences::Sentence;
use super::term::{Measure, Name, Term};
use super::vocabulary::{Meaning::*, Section};

/// Each costs a reading of the samples.
const MOST_CLAIMS: usize = 200;

pub fn add(facts: &mut Facts, sentences: &[Sentence]) {
    // A sentence that ends in a colon says which tests the next ones are about.
    let mut carried = None;
    for (number, sentence) in sentences.iter().enumerate() {
        let is_same_section = sentences[number.max(1) - 1].section == sentence.section;
        let mut scope = carried.filter(|_| is_same_section);
        let weights = weights(sentence, &mut scope);
        carried = scope.filter(|_| sentence.text.ends_with(':') || scope == carried);
        let (mut phrases, mut claims, mut is_unread) =
            (Phrases::new(facts, sentence, number), Vec::new(), false);
        for (at, &weight) in weights.iter().enumerate() {
            let said = match &sentence.pieces[at] {
                _ if facts.claims.len() + claims.len() >= MOST_CLAIMS => None,
                Chain(own) => of_chain(facts, sentence, at, own),
                _ => phrases.read(at),
            };
            is_unread |= said.is_none() && weight == Weight::Firm;
            claims.extend(
                said.into_iter()
                    .flatten()
                    .map(|it| Claim(it.0, it.1.max(weight), number)),
            );
        }
        let is_used = claims.iter().any(|it| it.1 == Weight::Firm)
            || facts.mentions.iter().any(|it| it.place.0 == number);
        is_unread |= has_more_to_say(sentence, &weights, is_used);
        facts.claims.extend(claims);
        facts
            .about_answer
            .extend(sentence.has(Answer).then_some(number));
        facts.sentences.push((sentence.text.clone(), is_unread));
    }
    note_kinds(facts);
}

/// The weight of each piece, or of none in a section on the output. Naming some tests, or all,
/// sets the `scope`.
fn weights(sentence: &Sentence, scope: &mut Option<Weight>) -> Vec<Weight> {
    let has_bounds = sentence
        .pieces
        .iter()
        .any(|it| matches!(it, Chain(chain) if chain.is_order()));
    let mut usual = match sentence.section {
        Section::Output | Section::Interaction => return Vec::new(),
        _ if sentence.text.starts_with('|') && sentence.text.ends_with(" |") => Weight::Partial,
        Section::Input | Section::Constraints => Weight::Firm,
        Section::Notes if has_bounds && !sentence.pieces.contains(&Prose) => Weight::Firm,
        Section::Subtasks => Weight::Partial,
        _ => Weight::Aside,
    };
    let weight = |piece: &Piece| {
        match piece {
            Word(Subtask) => *scope = Some(Weight::Partial),
            Word(AllTests) if sentence.section != Section::Story || has_bounds => {
                *scope = Some(Weight::Firm)
            }
            Word(Promise) if usual == Weight::Aside => usual = Weight::Firm,
            _ => {}
        }
        scope.unwrap_or(usual)
    };
    sentence.pieces.iter().map(weight).collect()
}

/// Every word of a constraint or a promise must be known. The rest of the input's description only
/// has to be of some use.
fn has_more_to_say(sentence: &Sentence, weights: &[Weight], is_used: bool) -> bool {
    let Sentence { pieces, zones, .. } = sentence;
    let is_constraint =
        sentence.section != Section::Input && !sentence.has(Maybe) && !sentence.has(Subtask);
    let is_idle =
        !is_used && !sentence.has(Condition) && zones.iter().all(|&it| it == Zone::Opening);
    let firm = (0..weights.len()).filter(|&at| weights[at] == Weight::Firm);
    firm.take_while(|&at| pieces[at] != Word(Maybe)).any(|at| {
        let is_strict = is_constraint || zones[at] == Zone::Promising;
        match pieces[at] {
            Sign('≤' | '<' | '≥' | '>' | '≠' | '∈') => true,
            Sign('\\' | '▣' | '=' | '!' | '√' | '⌈') | Word(Answer) => is_strict,
            Word(Restriction) => is_strict || zones[at] != Zone::Explaining,
            Prose => is_strict || is_idle,
            _ => false,
        }
    })
}

/// `None` if it cannot be used.
fn of_chain(facts: &Facts, sentence: &Sentence, at: usize, own: &chains::Chain) -> Option<Said> {
    let (pieces, zone) = (&sentence.pieces, sentence.zones[at]);
    // As `1 ≤ i < j ≤ n` is.
    let is_position = |it: &Name| (it.is_position() || it.base == "k") && !facts.knows(it);
    let is_of_positions = |it: &chains::Chain| {
        it.names().any(is_position) && it.names().all(|it| it.indexes.is_empty())
    };
    let is_description = sentence.section == Section::Input && zone != Zone::Promising;
    let explains = is_description
        && !own.is_order()
        && (sentence.has(Condition) || own.0[1].0 == '=' && zone == Zone::Explaining);
    if is_of_positions(own) || explains || matches!(pieces[..at], [.., Chain(_), Word(Or)]) {
        return Some(Vec::new());
    }
    let is_condition = |pair: &[Piece]| {
        pair[0] == Word(Condition) && !matches!(&pair[1], Chain(it) if is_of_positions(it))
    };
    let is_of_query = |name| {
        facts
            .mentions
            .iter()
            .any(|it| it.query.is_some() && it.answers_to(name))
    };
    let reach = if is_description {
        &pieces[..=at]
    } else {
        pieces
    };
    if reach.windows(2).any(is_condition) && !own.names().any(is_of_query) {
        return None;
    }
    let mut conditions = own.conditions()?;
    for pair in pieces[at + 1..]
        .chunks(2)
        .take_while(|it| it[0] == Word(Or))
    {
        let other = match pair.get(1)? {
            Chain(other) => other.conditions().filter(|it| it.len() == 1)?.pop()?,
            List(it) => own.0[0]
                .1
                .terms
                .first()?
                .clone()
                .apply('=', it.terms.first()?.clone()),
            _ => return None,
        };
        let [only] = conditions.try_into().ok()?;
        conditions = vec![Term::apply(only, '∨', other)];
    }
    let says = |condition: &Term| {
        let condition = condition
            .map(&|name, of| Some(of.into_iter().fold(factored(facts, name), Term::measured)))?;
        match condition.parts()? {
            (Term::Of(Measure::Sum, each), sign, limit) if sentence.has(Cases) => Some(
                Says::Holds(Term::Of(Measure::Total, each.clone()).apply(sign, limit.clone())),
            ),
            _ => among_items(&condition),
        }
    };
    conditions
        .iter()
        .map(|it| Some((says(it)?, Weight::Firm)))
        .collect()
}

/// A condition between two items of a list is a property of the list. `None` if it is between two
/// items in any other way.
fn among_items(condition: &Term) -> Option<Says> {
    let running = Vec::from_iter(
        condition
            .names()
            .into_iter()
            .map(Name::running)
            .filter(|it| !it.is_empty()),
    );
    if running
        .iter()
        .all(|it| it.starts_with(&running[0]) || running[0].starts_with(it))
    {
        return Some(Says::Holds(condition.clone()));
    }
    let (left, sign, right) = condition.parts()?;
    if sign == '∨' {
        let (Says::Has(left, "distinct"), Says::Has(right, "distinct")) =
            (among_items(left)?, among_items(right)?)
        else {
            return None;
        };
        return Some(Says::Has([left, right].concat(), "distinct"));
    }
    let (left, right) = (left.name()?, right.name()?);
    let ((from, here), (to, there)) = (running[0][0].less_offset(), running[1][0].less_offset());
    let property = match (sign, (&from.name()?.base, here) < (&to.name()?.base, there)) {
        ('≠', _) if from != to => "distinct",
        ('=', _) if left.indexes.iter().rev().eq(&right.indexes) => "symmetric",
        ('≤', true) => "sorted",
        ('≤', false) => "descending",
        ('<', true) => "distinct sorted",
        ('<', false) => "distinct descending",
        _ => return None,
    };
    (left.key() == right.key()).then(|| Says::Has(vec![left.clone()], property))
}

/// What has bounds is a number, and what has a length is a word, even one of digits.
fn note_kinds(facts: &mut Facts) {
    for claim in &facts.claims {
        let Claim(Says::Holds(condition), Weight::Firm, _) = claim else {
            continue;
        };
        let Some((left, sign, right)) = condition.parts() else {
            continue;
        };
        for (side, other) in [(left, right), (right, left)] {
            let (name, kind) = match side {
                Term::Name(name) if sign != '=' && sign != '≠' => (Some(name), ValueKind::Number),
                Term::Of(Measure::Bars, it) if sign == '=' || side == right => {
                    (it.name(), ValueKind::Text)
                }
                Term::Of(Measure::Length, it) => (it.name(), ValueKind::Text),
                _ => continue,
            };
            for mention in facts
                .mentions
                .iter_mut()
                .filter(|it| name.is_some_and(|name| it.answers_to(name)))
            {
                let is_measured =
                    matches!(side, Term::Of(Measure::Length, _)) && mention.counts.is_empty();
                if is_measured || mention.kind.is_none() && mention.counts.last() != Some(other) {
                    mention.kind = Some(kind);
                }
            }
        }
    }
}
