//! Takes claims from each sentence, and notes the sentences that have more to say.

use super::chains::Chain;
use super::facts::{Claim, Facts, Remark, Says, ValueKind, Weight};
use super::mentions::factors;
use super::phrases::Phrases;
use super::pieces::Piece;
use super::sentences::Sentence;
use super::term::{Measure, Name, Op, Term};
use super::vocabulary::{Meaning, Property, Section};
use super::zones::{Zone, zones};

/// Each costs a reading of the samples.
const MOST_CLAIMS: usize = 250;

pub fn add(facts: &mut Facts, sentences: &[Sentence]) {
    // A sentence that ends in a colon says which tests the next ones are about.
    let mut carried = None;
    for (number, sentence) in sentences.iter().enumerate() {
        carried = carried.filter(|_| sentences[number.max(1) - 1].section == sentence.section);
        let (weights, scope) = weights(sentence, carried);
        carried = if sentence.text.ends_with(':') {
            scope
        } else {
            carried.filter(|_| scope == carried)
        };
        let is_relevant = !matches!(sentence.section, Section::Output | Section::Interaction);
        let mut claims = Vec::new();
        let mut is_unread = false;
        if is_relevant {
            let mut phrases = Phrases::new(facts, sentence, number);
            let zones = zones(&sentence.pieces);
            for at in 0..sentence.pieces.len() {
                let said = match &sentence.pieces[at] {
                    Piece::Chain(_) => chain(facts, sentence, at, zones[at]),
                    _ => phrases.read(at, zones[at]),
                };
                is_unread |= said.is_none() && weights[at] == Weight::Firm;
                claims.extend(said.into_iter().flatten().map(|(says, weight)| Claim {
                    says,
                    weight: weight.max(weights[at]),
                    sentence: number,
                }));
            }
            let is_used = claims.iter().any(|it| it.weight == Weight::Firm)
                || facts.mentions.iter().any(|it| it.place.0 == number);
            is_unread |= has_more_to_say(sentence, &zones, &weights, is_used);
        }
        is_unread |= !claims.is_empty()
            && facts.claims.len() + claims.len() > MOST_CLAIMS
            && weights.contains(&Weight::Firm);
        facts
            .claims
            .extend(claims.into_iter().take(MOST_CLAIMS - facts.claims.len()));
        facts.remarks.push(Remark {
            text: sentence.text.clone(),
            is_unread,
            is_about_answer: sentence.has(Meaning::Answer),
        });
    }
    spell_out(facts);
    note_kinds(facts);
}

/// The weight of each piece, and the last that the sentence set by naming some tests or all.
fn weights(sentence: &Sentence, mut scope: Option<Weight>) -> (Vec<Weight>, Option<Weight>) {
    let is_order = |it: &Piece| matches!(it, Piece::Chain(chain) if chain.is_order());
    let is_only_bounds =
        sentence.pieces.iter().any(is_order) && !sentence.pieces.contains(&Piece::Prose);
    let is_table_row = sentence.text.starts_with("| ")
        || sentence.text.matches('|').count() > 4
            && sentence.text.ends_with('|')
            && sentence.text.starts_with('|');
    let mut usual = match sentence.section {
        _ if is_table_row => Weight::Partial,
        Section::Input | Section::Constraints => Weight::Firm,
        Section::Notes if is_only_bounds => Weight::Firm,
        Section::Subtasks => Weight::Partial,
        _ => Weight::Aside,
    };
    let weights = sentence.pieces.iter().map(|piece| {
        match piece {
            Piece::Word(Meaning::Subtask) => scope = Some(Weight::Partial),
            Piece::Word(Meaning::AllTests)
                if sentence.section != Section::Story || sentence.pieces.iter().any(is_order) =>
            {
                scope = Some(Weight::Firm)
            }
            Piece::Word(Meaning::Promise) if usual == Weight::Aside => usual = Weight::Firm,
            _ => {}
        }
        scope.unwrap_or(usual)
    });
    (weights.collect(), scope)
}

/// Every word of a constraint or a promise must be known. The rest of the input's description only
/// has to be of some use.
fn has_more_to_say(sentence: &Sentence, zones: &[Zone], weights: &[Weight], is_used: bool) -> bool {
    let is_description = sentence.section == Section::Input;
    let explains = zones.contains(&Zone::Explaining)
        || zones.contains(&Zone::Announcing)
        || sentence.has(Meaning::Condition);
    let firm = (0..zones.len()).filter(|&at| weights[at] == Weight::Firm);
    let mut firm = firm.take_while(|&at| sentence.pieces[at] != Piece::Word(Meaning::Maybe));
    let is_leading = |at: usize| weights[at..].contains(&Weight::Partial);
    firm.any(|at| {
        let is_strict = zones[at] == Zone::Promising
            || !is_description && !is_leading(at) && !sentence.has(Meaning::Maybe);
        match sentence.pieces[at] {
            Piece::Sign('≤' | '<' | '≥' | '>' | '≠' | '∈') => true,
            Piece::Sign('\\' | '▣' | '=' | '!' | '√' | '⌈' | '@')
            | Piece::Word(Meaning::Answer) => is_strict,
            Piece::Word(Meaning::Restriction) => is_strict || zones[at] != Zone::Explaining,
            Piece::Prose => is_strict || !is_used && !explains,
            _ => false,
        }
    })
}

/// `None` if it cannot be used.
fn chain(facts: &Facts, sentence: &Sentence, at: usize, zone: Zone) -> Option<Vec<(Says, Weight)>> {
    let pieces = &sentence.pieces;
    let chain_at = |at: usize| match pieces.get(at) {
        Some(Piece::Chain(chain)) => Some(chain),
        _ => None,
    };
    let is_or = |at: usize| pieces.get(at) == Some(&Piece::Word(Meaning::Or));
    let chain = chain_at(at)?;
    let is_conditional = |start: usize| {
        pieces[start] == Piece::Word(Meaning::Condition)
            && !chain_at(start + 1).is_some_and(|it| is_of_positions(facts, it))
    };
    let is_description = sentence.section == Section::Input && zone != Zone::Promising;
    let is_of_query = facts
        .mentions
        .iter()
        .any(|it| it.query.is_some() && chain.names().any(|name| it.answers_to(name)));
    let has_condition = (0..if is_description { at } else { pieces.len() }).any(is_conditional);
    let explains = is_description
        && !chain.is_order()
        && (sentence.has(Meaning::Condition) || chain.signs == ['='] && zone == Zone::Explaining);
    if is_of_positions(facts, chain)
        || explains
        || at > 1 && is_or(at - 1) && chain_at(at - 2).is_some()
    {
        return Some(Vec::new());
    }
    if has_condition && !is_of_query {
        return None;
    }
    let mut conditions = chain.conditions()?;
    for next in (at + 2..).step_by(2).take_while(|&it| is_or(it - 1)) {
        let [only] = &conditions[..] else { return None };
        let other = match (pieces.get(next)?, only.parts()?) {
            (Piece::Chain(other), _) => other.conditions().filter(|it| it.len() == 1)?.remove(0),
            (Piece::List(list), _) => chain.lists[0]
                .terms
                .first()?
                .clone()
                .apply(Op::Equal, list.terms.first()?.clone()),
            _ => return None,
        };
        conditions = vec![only.clone().apply(Op::Or, other)];
    }
    let says = |condition: Term| match condition.parts()? {
        (op, Term::Of(Measure::Sum, term), limit) if sentence.has(Meaning::Cases) => Some(
            Says::Holds(Term::Of(Measure::Total, term.clone()).apply(op, limit.clone())),
        ),
        _ => among_items(&condition),
    };
    conditions
        .into_iter()
        .map(|it| Some((says(it)?, Weight::Firm)))
        .collect()
}

/// As `1 ≤ i < j ≤ n` is.
fn is_of_positions(facts: &Facts, chain: &Chain) -> bool {
    let is_unknown = |name: &Name| !facts.mentions.iter().any(|it| it.answers_to(name));
    let is_position = |name: &Name| (name.is_position() || name.base == "k") && is_unknown(name);
    chain.names().any(is_position) && chain.names().all(|it| it.indexes.is_empty())
}

/// A condition between two items of a list is a property of the list. `None` if it is between two
/// items in any other way.
fn among_items(condition: &Term) -> Option<Says> {
    let names = condition.names();
    let mut running = names
        .iter()
        .map(|it| it.running())
        .filter(|it| !it.is_empty());
    let first = running.next().unwrap_or_default();
    if running.all(|it| it[0] == first[0] && (it.len() != first.len() || it == first)) {
        return Some(Says::Holds(condition.clone()));
    }
    let (op, left, right) = condition.parts()?;
    if op == Op::Or {
        return match (among_items(left)?, among_items(right)?) {
            (Says::Has(left, Property::Distinct), Says::Has(right, Property::Distinct)) => {
                Some(Says::Has([left, right].concat(), Property::Distinct))
            }
            _ => None,
        };
    }
    let (left, right) = (left.name()?, right.name()?);
    let ((from, here), (to, there)) = (
        left.running().first()?.less_offset(),
        right.running().first()?.less_offset(),
    );
    let rises = if from == to {
        here < there
    } else {
        from.name()?.base < to.name()?.base
    };
    let property = match (op, rises) {
        _ if left.key() != right.key() => return None,
        (Op::Unequal, _) if from != to => Property::Distinct,
        (Op::Equal, _) if left.indexes.iter().rev().eq(&right.indexes) => Property::Symmetric,
        (Op::AtMost, true) => Property::Ascending,
        (Op::AtMost, false) => Property::Descending,
        (Op::Below, true) => Property::Increasing,
        (Op::Below, false) => Property::Decreasing,
        _ => return None,
    };
    Some(Says::Has(vec![left.clone()], property))
}

/// Spells out the names that are not the input's: `nm` is `n × m`, and after "s has length n", `n`
/// is that length.
fn spell_out(facts: &mut Facts) {
    let keys = Vec::from_iter(facts.mentions.iter().map(|it| it.name.key()));
    let is_known = |name: &Name| facts.mentions.iter().any(|it| it.answers_to(name));
    let definition = |claim: &Claim| {
        let Says::Holds(condition) = &claim.says else {
            return None;
        };
        let (_, left, right) = condition
            .parts()
            .filter(|it| it.0 == Op::Equal && claim.weight < Weight::Partial)?;
        [(left, right), (right, left)]
            .into_iter()
            .find_map(|(name, meaning)| {
                let name = name
                    .name()
                    .filter(|it| !is_known(it) && !it.is_position() && it.indexes.is_empty())?;
                let is_defined = meaning.name().is_none()
                    && !meaning.names().is_empty()
                    && meaning.names().into_iter().all(is_known);
                is_defined.then(|| (name.clone(), meaning.clone()))
            })
    };
    let definitions = Vec::from_iter(facts.claims.iter().filter_map(definition));
    let spelled = |name: &Name, measure: Option<Measure>| {
        let factors = factors(name, &keys).filter(|_| !keys.contains(&name.base));
        let factors = factors
            .unwrap_or(vec![name.clone()])
            .into_iter()
            .map(Term::Name);
        let meaning = definitions
            .iter()
            .find(|it| it.0 == *name)
            .map(|it| it.1.clone());
        let meaning = meaning.or(factors.reduce(|a, b| a.apply(Op::Multiply, b)))?;
        Some(measure.into_iter().fold(meaning, Term::measured))
    };
    let conditions = facts
        .claims
        .iter_mut()
        .filter_map(|claim| match &mut claim.says {
            Says::Holds(condition) => Some(condition),
            _ => None,
        });
    let counts = facts.mentions.iter_mut().flat_map(|it| &mut it.counts);
    for term in conditions.chain(counts).chain(&mut facts.counts) {
        *term = term.substitute(&spelled).unwrap_or(term.clone());
    }
}

/// What is said of a value can tell that its digits are letters, or too many for a number.
fn note_kinds(facts: &mut Facts) {
    let is_long = |term: &Term| {
        matches!(
            term.less_offset().0.parts(),
            Some((Op::Power, Term::Number(10), Term::Number(_)))
        )
    };
    for claim in facts.claims.iter().filter(|it| it.weight == Weight::Firm) {
        let Says::Holds(condition) = &claim.says else {
            continue;
        };
        let Some((op, left, right)) = condition.parts() else {
            continue;
        };
        for (side, is_left) in [(left, true), (right, false)] {
            let (name, kind) = match side {
                Term::Name(name) if is_left && is_long(right) => {
                    (Some(name), ValueKind::LongInteger)
                }
                Term::Name(name) if matches!(op, Op::AtMost | Op::Below) => {
                    (Some(name), ValueKind::Integer)
                }
                Term::Of(Measure::Bars, term) if op == Op::Equal || !is_left => (
                    term.name().filter(|it| it.running().len() < 2),
                    ValueKind::Text,
                ),
                Term::Of(Measure::Length, term) => (term.name(), ValueKind::Text),
                _ => continue,
            };
            for mention in (facts.mentions.iter_mut())
                .filter(|it| name.is_some_and(|name| it.answers_to(name)))
            {
                let is_list = mention.counts.last() == Some(if is_left { right } else { left });
                mention.kind = match (mention.kind, side) {
                    _ if is_list => mention.kind,
                    (Some(ValueKind::Integer), Term::Of(Measure::Length, _)) => {
                        Some(ValueKind::LongInteger)
                    }
                    (Some(ValueKind::Integer), Term::Name(_)) | (None, _) => Some(kind),
                    (other, _) => other,
                };
            }
        }
    }
}
