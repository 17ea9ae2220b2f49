//! The input's values in order: from a picture if there is one, or else from prose; and the forms
//! of its queries, wherever they stand.

use super::facts::{Facts, Mention, Standing};
use super::pieces::Piece;
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::tokens::tokens;
use super::vocabulary::{self, Meaning, Section, Sense};
use super::{picture, prose};

const MOST_MENTIONS: usize = 100;

pub fn add(facts: &mut Facts, sentences: &[Sentence]) {
    let is_input = |it: &(usize, &Sentence)| it.1.section == Section::Input;
    let lines = sentences
        .iter()
        .enumerate()
        .filter(is_input)
        .filter(|it| it.1.is_picture());
    let pictured = picture::mentions(lines.map(|(number, it)| (number, &it.tokens[..])));
    let (mut told, counts) = prose::mentions(sentences);
    let (mut queries, pictured): (Vec<_>, Vec<_>) =
        pictured.into_iter().partition(|it| it.query.is_some());
    let is_first = |first: &Mention| {
        !told
            .iter()
            .any(|it| it.standing == Standing::Announced && it.place < first.place)
    };
    if pictured.first().is_some_and(is_first) {
        told = pictured;
    }
    (facts.mentions, facts.counts) = (told, counts);
    let may_count = facts.mentions.iter().filter(|it| {
        it.is_named() && it.counts.len() <= 1 && sentences[it.place.0].has(Meaning::HowMany)
    });
    let may_count = Vec::from_iter(may_count.map(|it| Term::Name(it.name.clone())));

    queries.extend(sentences.iter().enumerate().flat_map(queries_in));
    let first_sentence = |key: &Option<String>| {
        queries
            .iter()
            .find(|it| it.query == *key)
            .map(|it| it.place)
    };
    if queries.iter().any(|it| it.query != queries[0].query) {
        let is_in_query = |it: &Mention| {
            queries
                .iter()
                .any(|other| other.name.key() == it.name.key())
        };
        facts
            .mentions
            .retain(|it| it.standing == Standing::Announced || !is_in_query(it));
        let is_new = |it: &&Mention| first_sentence(&it.query) == Some(it.place);
        facts
            .mentions
            .extend(queries.iter().filter(is_new).cloned());
    }
    facts.mentions.truncate(MOST_MENTIONS);
    add_cases(facts, sentences);
    facts.counts.extend(may_count);
    name_the_unnamed(facts, sentences);

    let keys = Vec::from_iter(facts.mentions.iter().map(|it| it.name.key()));
    let is_product =
        |it: &Mention| it.standing < Standing::Announced && factors(&it.name, &keys).is_some();
    facts.mentions.retain(|it| !is_product(it));
}

fn queries_in((number, sentence): (usize, &Sentence)) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for (at, piece) in sentence.pieces.iter().enumerate() {
        if let (Piece::Query(key, names), Section::Story | Section::Input) =
            (piece, sentence.section)
        {
            mentions.extend(names.iter().map(|name| Mention {
                name: name.clone(),
                query: Some(key.clone()),
                standing: Standing::Announced,
                place: (number, at),
                ..Mention::default()
            }));
        }
    }
    mentions
}

/// `n` and `m` for `nm`, if they are names.
pub fn factors(name: &Name, keys: &[String]) -> Option<Vec<Name>> {
    let letters = Vec::from_iter(name.base.chars().map(String::from));
    let is_product =
        letters.len() > 1 && name.indexes.is_empty() && letters.iter().all(|it| keys.contains(it));
    is_product.then(|| letters.iter().map(|it| Name::plain(it)).collect())
}

/// A number that stands alone at the top counts the cases, if there is talk of any.
fn add_cases(facts: &mut Facts, sentences: &[Sentence]) {
    let input = || sentences.iter().filter(|it| it.section == Section::Input);
    let is_placeholder = |it: &Mention| {
        let sense = vocabulary::phrase(&tokens(&it.name.base)).map(|it| it.0);
        matches!(sense, Some(Sense::Word(Meaning::Cases | Meaning::Queries)))
            && !it.counts.is_empty()
    };
    let placeholders = Vec::from_iter(facts.mentions.extract_if(.., |it| is_placeholder(it)));
    facts
        .counts
        .extend(placeholders.iter().flat_map(|it| it.counts.clone()));
    let has_cases = !placeholders.is_empty() || input().any(|it| it.has(Meaning::Cases));
    let may_have_cases = has_cases || input().any(|it| it.has(Meaning::Queries));
    facts.is_open_ended = has_cases || input().any(|it| it.has(Meaning::UntilTheEnd));

    let Some((first, later)) = facts.mentions.split_first_mut() else {
        return;
    };
    let cases = Term::Name(Name::plain(&first.name.key()));
    let counts_items = later.iter().any(|it| it.counts.contains(&cases));
    let is_alone = first.counts.is_empty()
        && later
            .first()
            .is_some_and(|it| it.starts_line || !placeholders.is_empty());
    let is_counted = placeholders.iter().all(|it| it.counts.contains(&cases));
    let is_said = has_cases || sentences[first.place.0].has(Meaning::Queries);
    if may_have_cases
        && is_said
        && is_alone
        && is_counted
        && !counts_items
        && !input().any(|it| it.has(Meaning::UntilTheEnd))
    {
        later
            .iter_mut()
            .for_each(|it| it.counts.insert(0, cases.clone()));
        facts.counts.push(cases.clone());
    }
    facts.is_open_ended &=
        !facts.counts.contains(&cases) || input().any(|it| it.has(Meaning::UntilTheEnd));
}

/// A name that only counts and bounds give is that of the first value with none.
fn name_the_unnamed(facts: &mut Facts, sentences: &[Sentence]) {
    let mut ranked = Vec::from_iter(sentences.iter().filter(|it| it.section != Section::Output));
    ranked.sort_by_key(|it| it.section == Section::Story);
    let bounded = ranked
        .iter()
        .flat_map(|it| &it.pieces)
        .filter_map(|piece| match piece {
            Piece::Chain(chain) if chain.is_order() => Some(chain.names()),
            _ => None,
        });
    let names = Vec::from_iter(
        facts
            .counts
            .iter()
            .flat_map(Term::names)
            .chain(bounded.flatten())
            .take(1000)
            .cloned(),
    );
    for name in names {
        for mention in facts.mentions.iter_mut().filter(|it| it.answers_to(&name)) {
            mention.standing = mention.standing.max(Standing::Likely);
        }
        if name.is_position() || facts.mentions.iter().any(|it| it.answers_to(&name)) {
            continue;
        }
        let is_listed = |it: &Mention| {
            it.counts
                .iter()
                .any(|count| facts.counts.last() != Some(count) || it.counts.len() == 1)
        };
        let suits =
            |it: &&mut Mention| !it.is_named() && is_listed(it) != name.running().is_empty();
        if let Some(mention) = facts.mentions.iter_mut().find(suits) {
            let (old, new) = (mention.name.key(), Term::Name(name.clone()));
            mention.name = name;
            facts.is_doubtful = true;
            let counts = facts.mentions.iter_mut().flat_map(|it| &mut it.counts);
            for count in counts.filter(|it| it.name().is_some_and(|it| it.base == old)) {
                *count = new.clone();
            }
        }
    }
}
