//! Takes claims from each sentence, and notes the sentences that have more to say.

use super::chains;
use super::facts::{Claim, Facts, Remark, Says, Weight};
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
        let is_same_section = sentences[number.saturating_sub(1)].section == sentence.section;
        let mut scope = carried.filter(|_| is_same_section);
        let weights = weights(sentence, &mut scope);
        carried = scope.filter(|_| sentence.text.ends_with(':') || scope == carried);
        let mut phrases = Phrases::new(facts, sentence);
        let mut claims = Vec::new();
        let mut is_unread = false;
        for (at, &weight) in weights.iter().enumerate() {
            let said = match &sentence.pieces[at] {
                _ if facts.claims.len() + claims.len() >= MOST_CLAIMS => None,
                Chain(own) => of_chain(facts, sentence, at, own),
                _ => phrases.read(at),
            };
            is_unread |= said.is_none() && weight == Weight::Firm;
            claims.extend(said.into_iter().flatten().map(|(says, own)| Claim {
                says,
                weight: own.max(weight),
                sentence: number,
            }));
        }
        let is_used = claims.iter().any(|it| it.weight == Weight::Firm)
            || facts.mentions.iter().any(|it| it.place.sentence == number);
        facts.claims.extend(claims);
        facts.remarks.push(Remark {
            text: sentence.text.clone(),
            is_unread: is_unread || has_more_to_say(sentence, &weights, is_used),
            is_about_answer: sentence.has(Answer),
        });
    }
}

/// The weight of each piece, or of none in a sentence that is beside the point. Naming some tests,
/// or all, sets the `scope`.
fn weights(sentence: &Sentence, scope: &mut Option<Weight>) -> Vec<Weight> {
    let pieces = &sentence.pieces;
    let has_bounds = sentence.orders().next().is_some();
    let mut usual = match sentence.section {
        _ if sentence.has(Advice) => return Vec::new(),
        Section::Output if sentence.has(Promise) && sentence.has(Answer) => Weight::Aside,
        Section::Output | Section::Interaction => return Vec::new(),
        _ if sentence.is_row_of_table() => Weight::Partial,
        Section::Input | Section::Constraints => Weight::Firm,
        Section::Notes if has_bounds && !pieces.contains(&Prose) => Weight::Firm,
        Section::Subtasks => Weight::Partial,
        _ => Weight::Aside,
    };
    let is_story = sentence.section == Section::Story && !has_bounds;
    let weight = |piece: &Piece| {
        match piece {
            Word(Subtask) => *scope = Some(Weight::Partial),
            Word(AllTests) if !is_story => *scope = Some(Weight::Firm),
            Word(Promise) if usual == Weight::Aside => usual = Weight::Firm,
            _ => {}
        }
        scope.unwrap_or(usual)
    };
    pieces.iter().map(weight).collect()
}

/// Every word of a constraint or a promise must be known. The rest of the input's description only
/// has to be of some use.
fn has_more_to_say(sentence: &Sentence, weights: &[Weight], is_used: bool) -> bool {
    let Sentence { pieces, zones, .. } = sentence;
    let is_constraint = !sentence.is_of_input() && !sentence.has(Maybe) && !sentence.has(Subtask);
    let announces = zones.iter().any(|&it| it != Zone::Opening);
    let is_idle = !is_used && !announces && !sentence.has(Condition) && !sentence.has(Subtask);
    let firm = (0..weights.len()).filter(|&at| weights[at] == Weight::Firm);
    firm.take_while(|&at| pieces[at] != Word(Maybe)).any(|at| {
        let is_strict = is_constraint || zones[at] == Zone::Promising;
        match &pieces[at..] {
            [Sign('≤' | '<' | '≥' | '>' | '≠' | '∈'), ..] => true,
            [Sign('\\' | '▣' | '=' | '!' | '√' | '⌈') | Word(Answer), ..] => is_strict,
            [Word(Then), Word(Letter), ..] => is_strict,
            [Word(Restriction), ..] => is_strict || zones[at] != Zone::Explaining,
            // "At least two points lie on the axis."
            [Bound('≥', _), Prose, ..] => zones[at] != Zone::Explaining,
            // A number that was cut in two.
            [Chain(_), List(rest), ..] => rest.terms.first().and_then(Term::number).is_some(),
            [Prose, ..] => is_strict || is_idle,
            _ => false,
        }
    })
}

/// `None` if it cannot be used.
fn of_chain(facts: &Facts, sentence: &Sentence, at: usize, own: &chains::Chain) -> Option<Said> {
    let pieces = &sentence.pieces;
    let zone = sentence.zones[at];
    let has_k = facts.knows(&Name::plain("K"));
    let is_position =
        |it: &Name| (it.is_position() || it.base == "k" && !has_k) && !facts.knows(it);
    // As `1 ≤ i < j ≤ n` is.
    let is_of_positions = |it: &chains::Chain| {
        it.names().any(is_position) && it.names().all(|it| it.indexes.is_empty())
    };
    let is_description = sentence.is_of_input() && zone != Zone::Promising;
    let is_gloss = sentence.has(Condition) || own.links[1].sign == '=' && zone == Zone::Explaining;
    let explains = (is_description && is_gloss || sentence.has(Maybe)) && !own.is_order();
    if is_of_positions(own) || explains || matches!(pieces[..at], [.., Chain(_), Word(Or)]) {
        return Some(Vec::new());
    }
    let is_condition = |pair: &[Piece]| {
        pair[0] == Word(Condition) && !matches!(&pair[1], Chain(it) if is_of_positions(it))
    };
    let mut queries = facts.mentions.iter().filter(|it| it.query.is_some());
    let is_of_query = queries.any(|it| own.names().any(|name| it.answers_to(name)));
    let reach = if is_description { at + 1 } else { pieces.len() };
    if pieces[..reach].windows(2).any(is_condition) && !is_of_query {
        return None;
    }
    let mut conditions = with_alternatives(own, &pieces[at + 1..])?;
    if !sentence.text.contains('⌊') {
        conditions = conditions.iter().map(with_exact_division).collect();
    }
    let says = |condition: &Term| match condition.parts()? {
        (Term::Of(Measure::Sum, each), sign, limit) if sentence.has(Cases) => {
            let total = Term::Of(Measure::Total, each.clone()).apply(sign, limit.clone());
            Some((Says::Holds(total), Weight::Firm))
        }
        _ => Some((among_items(condition)?, Weight::Firm)),
    };
    conditions.iter().map(says).collect()
}

/// The chain's conditions, or the one that it makes with what follows: `x = 1 or 2`, `x < 0 or x >
/// 9`.
fn with_alternatives(own: &chains::Chain, after: &[Piece]) -> Option<Vec<Term>> {
    let mut conditions = own.conditions()?;
    let first = own.links[0].list.terms.first();
    for pair in after.chunks(2).take_while(|it| it[0] == Word(Or)) {
        let [other] = match pair.get(1)? {
            Chain(other) => other.conditions()?.try_into().ok()?,
            List(it) => [first?.clone().apply('=', it.terms.first()?.clone())],
            _ => return None,
        };
        let [only] = conditions.try_into().ok()?;
        conditions = vec![Term::apply(only, '∨', other)];
    }
    Some(conditions)
}

/// A spec's division rounds down, so `n/2 ≤ k` is `(n + 1) / 2 ≤ k` there.
fn with_exact_division(condition: &Term) -> Term {
    let rounded_up = |term: &Term| {
        let (core, offset) = term.less_offset();
        let Some((dividend, '/', divisor)) = core.parts() else {
            return term.clone();
        };
        let raised = dividend.clone().apply('+', divisor.plus(-1));
        raised.apply('/', divisor.clone()).plus(offset)
    };
    match condition.parts() {
        Some((low, '≤', high)) => rounded_up(low).apply('≤', high.clone()),
        Some((low, '<', high)) => low.clone().apply('<', rounded_up(high)),
        _ => condition.clone(),
    }
}

/// A condition between two items of a list is a property of the list. `None` if it is between two
/// items in any other way.
fn among_items(condition: &Term) -> Option<Says> {
    let running = condition.names().into_iter().map(Name::running);
    let running = Vec::from_iter(running.filter(|it| !it.is_empty()));
    let is_same_item = |it: &Vec<_>| it.starts_with(&running[0]) || running[0].starts_with(it);
    if running.iter().all(is_same_item) {
        return Some(Says::Holds(condition.clone()));
    }
    let (left, sign, right) = condition.parts()?;
    // As in `(u_i, v_i) ≠ (u_j, v_j)`.
    if let (Some((a, '≠', c)), '∨', Some((b, '≠', d))) = (left.parts(), sign, right.parts()) {
        let names = vec![a.name()?.clone(), b.name()?.clone()];
        let [a, b, c, d] = [a, b, c, d].map(|it| it.name().map(Name::key));
        let is_turned = (&a, &b) == (&d, &c);
        let property = if is_turned { "simple" } else { "distinct" };
        return (is_turned || (a, b) == (c, d)).then_some(Says::Has(names, property));
    }
    let left = left.name()?;
    let right = right.name()?;
    let (from, from_offset) = running[0][0].less_offset();
    let (to, to_offset) = running[1][0].less_offset();
    let is_forward = (&from.name()?.base, from_offset) < (&to.name()?.base, to_offset);
    let property = match (sign, is_forward) {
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
