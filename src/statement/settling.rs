//! What only all the claims together can tell: what a stray name stands for, and which values are
//! words.

use super::facts::{Claim, Facts, Mention, Says, ValueKind, Weight};
use super::term::{Measure, Name, Term};

pub fn settle(facts: &mut Facts) {
    let conditions = Vec::from_iter(facts.conditions().map(|it| (it.0.clone(), it.1)));
    let mut lows = conditions.iter().filter_map(|it| it.0.parts()?.0.parts());
    let has_signs = lows.any(|it| *it.0 == Term::Number(0));
    let mut claims = std::mem::take(&mut facts.claims);
    let mut lengths = Vec::new();
    for Claim(says, weight, sentence) in &mut claims {
        let Says::Holds(condition) = says else {
            continue;
        };
        *condition = condition.renamed(&|it| meaning(facts, it, &conditions));
        // A number that is too long for arithmetic is a word of digits.
        if let Some((Term::Name(name), sign @ ('≤' | '<'), limit)) = condition.parts()
            && let Some((Term::Number(10), '^', digits @ Term::Number(_))) = limit.parts()
            && *weight == Weight::Firm
            && !has_signs
        {
            lengths.push((name.clone(), *sentence));
            facts.is_doubtful |= sign == '≤';
            let length = Term::Name(name.clone()).measured(Measure::Length);
            *condition = length.apply('≤', digits.clone());
        }
    }
    for (name, sentence) in lengths {
        let from = |least| Says::Holds(Term::Number(least).apply('≤', Term::Name(name.clone())));
        let has_zero = claims.iter().any(|it| it.0 == from(0));
        claims.retain(|it| it.0 != from(0) && it.0 != from(1));
        facts.each_of(&name, |it| it.kind = Some(ValueKind::Text));
        let digits = Says::Has(vec![name], if has_zero { "whole" } else { "unpadded" });
        claims.push(Claim(digits, Weight::Firm, sentence));
    }
    for claim in &claims {
        if let Claim(Says::Holds(condition), Weight::Firm, _) = claim {
            note_kinds(facts, condition);
        }
    }
    facts.claims = claims;
}

/// A name that is no value of the input may be defined, as in `n = a + b`; or be a product, as `nm`
/// is; or be in the other case; or be the length of the only word.
fn meaning(facts: &Facts, name: &Name, conditions: &[(Term, Weight)]) -> Term {
    let own = Term::Name(name.clone());
    let is_value = |it: &Mention| it.answers_to(name) && (it.is_announced() || it.kind.is_some());
    if facts.mentions.iter().any(is_value) || name.is_position() || name.base.is_empty() {
        return own;
    }
    let is_known = |it: &Term| it.names().iter().all(|it| *it != name && facts.knows(it));
    // The story may use a name for something else.
    let trusted = (conditions.iter()).filter(|it| it.1 == Weight::Firm || !facts.knows(name));
    let equals = trusted.filter_map(|it| it.0.parts().filter(|it| it.1 == '='));
    let pairs = equals.flat_map(|it| [(it.0, it.2), (it.2, it.0)]);
    let defined = pairs.filter(|it| *it.0 == own && !it.1.names().is_empty());
    let letter = |it: char| Term::Name(Name::plain(&it.to_string()));
    let letters = name.base.chars().map(letter);
    let product = letters.reduce(|a, b| a.apply('*', b));
    let mut ways = Vec::from_iter(defined.map(|it| it.1.clone()));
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
