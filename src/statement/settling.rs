//! What only all the claims together can tell: what a stray name stands for, and which values are
//! words.

use super::facts::{Claim, Condition, Facts, Mention, Says, ValueKind, Weight};
use super::term::{Measure, Name, Term};

pub fn settle(facts: &mut Facts) {
    let conditions = facts.conditions();
    let mut claims = std::mem::take(&mut facts.claims);
    for claim in &mut claims {
        if let Says::Holds(condition) = &mut claim.says {
            *condition = condition.renamed(&|it| stands_for(facts, it, &conditions));
        }
    }
    // As in `-10^{100} ≤ x`, whose left side is a difference from 0.
    let terms = conditions.iter().map(|it| &it.term);
    let mut lows = terms.filter_map(|it| it.parts()?.0.parts());
    if !lows.any(|(first, ..)| *first == Term::Number(0)) {
        make_words_of_long_numbers(facts, &mut claims);
    }
    for claim in claims.iter().filter(|it| it.weight == Weight::Firm) {
        if let Says::Holds(condition) = &claim.says {
            note_kinds(facts, condition);
        }
    }
    facts.claims = claims;
}

/// A number that is too long for arithmetic is a word of digits, if it has no sign.
fn make_words_of_long_numbers(facts: &mut Facts, claims: &mut Vec<Claim>) {
    let mut long = Vec::new();
    for claim in claims.iter_mut().filter(|it| it.weight == Weight::Firm) {
        if let Says::Holds(condition) = &mut claim.says
            && let Some((Term::Name(name), sign @ ('≤' | '<'), limit)) = condition.parts()
            && let Some((Term::Number(10), '^', digits @ Term::Number(_))) = limit.parts()
        {
            long.push((name.clone(), claim.sentence));
            // The power itself has one digit more.
            facts.is_doubtful |= sign == '≤';
            let length = Term::Name(name.clone()).measured(Measure::Length);
            *condition = length.apply('≤', digits.clone());
        }
    }
    for (name, sentence) in long {
        let from = |least| Says::Holds(Term::Number(least).apply('≤', Term::Name(name.clone())));
        let has_zero = claims.iter().any(|it| it.says == from(0));
        claims.retain(|it| it.says != from(0) && it.says != from(1));
        facts.each_of(&name, |it| it.kind = Some(ValueKind::Text));
        claims.push(Claim {
            says: Says::Has(vec![name], if has_zero { "whole" } else { "unpadded" }),
            weight: Weight::Firm,
            sentence,
        });
    }
}

/// A name that is no value of the input may be defined, as in `n = a + b`; or be a product, as `nm`
/// is; or be in the other case; or be the length of the only word.
fn stands_for(facts: &Facts, name: &Name, conditions: &[Condition]) -> Term {
    let own = Term::Name(name.clone());
    let is_value = |it: &Mention| it.answers_to(name) && (it.is_announced() || it.kind.is_some());
    if facts.mentions.iter().any(is_value) || name.is_position() || name.is_every_value() {
        return own;
    }
    let is_known = |it: &Term| it.names().iter().all(|it| *it != name && facts.knows(it));
    // The story may use a name for something else.
    let trusted = (conditions.iter()).filter(|it| it.weight == Weight::Firm || !facts.knows(name));
    let definition = |condition: &Condition| match condition.term.parts()? {
        (it, '=', other) | (other, '=', it) if *it == own => Some(other.clone()),
        _ => None,
    };
    let definitions = trusted.filter_map(definition);
    let mut ways = Vec::from_iter(definitions.filter(|it| !it.names().is_empty()));
    let letters = name.base.chars().map(|it| Term::named(&it.to_string()));
    let product = letters.reduce(|a, b| a.apply('*', b));
    ways.extend(product.filter(|_| name.indexes.is_empty()));
    if !facts.knows(name) {
        for base in [name.base.to_lowercase(), name.base.to_uppercase()] {
            let indexes = name.indexes.clone();
            ways.push(Term::Name(Name { base, indexes }));
        }
        if let ([word], "n" | "N") = (&facts.mentions[..], &*name.base) {
            ways.push(word.term().measured(Measure::Length));
        }
    }
    ways.into_iter().find(is_known).unwrap_or(own)
}

/// What has bounds is a number, and what has a length is a word, even one of digits.
fn note_kinds(facts: &mut Facts, condition: &Term) -> Option<()> {
    let (left, sign, right) = condition.parts()?;
    for (side, other) in [(left, right), (right, left)] {
        let (value, kind) = match side {
            Term::Name(_) if sign != '=' && sign != '≠' => (side, ValueKind::Number),
            Term::Of(Measure::Bars, it) if sign == '=' || side == right => (&**it, ValueKind::Text),
            Term::Of(Measure::Length, it) => (&**it, ValueKind::Text),
            _ => continue,
        };
        facts.each_of(value.name()?, |it| {
            let is_measured = matches!(side, Term::Of(Measure::Length, _)) && it.counts.is_empty();
            if is_measured || it.kind.is_none() && it.counts.last() != Some(other) {
                it.kind = Some(kind);
            }
        });
    }
    Some(())
}
