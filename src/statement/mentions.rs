//! The input's values in order: from a picture if there is one, or else from prose; and the forms
//! of its queries, wherever they stand.

use super::facts::{Facts, Mention, Standing};
use super::picture;
use super::pieces::Piece;
use super::prose::{self, MOST_MENTIONS};
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::tokens::tokens;
use super::vocabulary::{self, Meaning::*, Section, Sense};

pub fn add(facts: &mut Facts, sentences: &[Sentence]) {
    let input = Vec::from_iter(
        (0..)
            .zip(sentences)
            .filter(|it| it.1.section == Section::Input),
    );
    let lines = input.iter().filter(|it| it.1.pieces.is_empty());
    let mut pictured = picture::mentions(lines.map(|it| (it.0, &it.1.tokens[..])));
    let mut queries = Vec::from_iter(pictured.extract_if(.., |it| it.query.is_some()));
    let told = prose::told(&input);
    let first_told = told
        .mentions
        .iter()
        .find(|it| it.standing == Standing::Announced);
    let is_first = |first: &Mention| first_told.is_none_or(|it| it.place > first.place);
    facts.mentions = if pictured.first().is_some_and(is_first) {
        pictured
    } else {
        told.mentions
    };
    facts.counts = told.counts;

    for (number, sentence) in (0..)
        .zip(sentences)
        .filter(|it| it.1.section <= Section::Input)
    {
        for (at, piece) in sentence.pieces.iter().enumerate() {
            let Piece::Query(key, names) = piece else {
                continue;
            };
            let mut like = Mention::default();
            (like.query, like.standing, like.place) =
                (Some(key.clone()), Standing::Announced, (number, at));
            if queries.len() < MOST_MENTIONS && queries.iter().all(|it| it.query != like.query) {
                queries.extend(names.iter().cloned().map(|name| Mention {
                    name,
                    ..like.clone()
                }));
            }
        }
    }
    if queries.iter().any(|it| it.query != queries[0].query) {
        let is_of_query = |it: &Mention| {
            queries
                .iter()
                .any(|other| other.name.key() == it.name.key())
        };
        facts
            .mentions
            .retain(|it| it.standing == Standing::Announced || !is_of_query(it));
        facts.mentions.extend(queries);
    }
    facts.mentions.truncate(MOST_MENTIONS);
    add_cases(facts, sentences, &|meaning| {
        input.iter().any(|it| it.1.has(meaning))
    });
    let may_count = facts
        .mentions
        .iter()
        .filter(|it| sentences[it.place.0].has(HowMany));
    facts
        .counts
        .extend(may_count.map(|it| Term::Name(it.name.clone())));
    name_the_unnamed(facts, sentences);
}

/// A number that stands alone at the top counts the cases, if there is talk of any.
fn add_cases(
    facts: &mut Facts,
    sentences: &[Sentence],
    is_said: &dyn Fn(vocabulary::Meaning) -> bool,
) {
    // As in `case_1 … case_T`.
    let is_placeholder = |it: &mut Mention| {
        let sense = vocabulary::phrase(&tokens(&it.name.base)).map(|it| it.0);
        matches!(sense, Some(Sense::Word(Cases | Queries))) && !it.counts.is_empty()
    };
    let pictured = facts.mentions.extract_if(.., is_placeholder);
    let pictured = Vec::from_iter(pictured.flat_map(|it| it.counts));
    facts.counts.extend(pictured.clone());
    let Some((first, later)) = facts.mentions.split_first_mut() else {
        return;
    };
    let cases = Term::Name(first.name.clone());
    let is_alone = first.counts.is_empty() && later.first().is_some_and(|it| it.starts_line);
    let is_told = (is_said(Cases) || sentences[first.place.0].has(Queries))
        && is_alone
        && pictured.is_empty();
    let is_free = !is_said(UntilTheEnd) && !later.iter().any(|it| it.counts.contains(&cases));
    if is_told && is_free || pictured == [cases.clone()] {
        later
            .iter_mut()
            .for_each(|it| it.counts.insert(0, cases.clone()));
        facts.counts.push(cases.clone());
    }
    facts.is_open_ended = is_said(UntilTheEnd) || is_said(Cases) && !facts.counts.contains(&cases);
}

/// A name that only counts and bounds give is that of the first value with none.
fn name_the_unnamed(facts: &mut Facts, sentences: &[Sentence]) {
    let mut ranked = Vec::from_iter(sentences.iter().filter(|it| it.section != Section::Output));
    ranked.sort_by_key(|it| it.section == Section::Story);
    let mut names = Vec::from_iter(facts.counts.iter().flat_map(Term::names).cloned());
    for piece in ranked.iter().flat_map(|it| &it.pieces) {
        if let Piece::Chain(chain) = piece {
            names.extend(
                chain
                    .names()
                    .filter(|it| chain.is_order() && !it.is_position())
                    .cloned(),
            );
        }
    }
    for name in names.into_iter().take(3 * MOST_MENTIONS) {
        let (is_new, is_listed) = (!facts.knows(&name), !name.running().is_empty());
        let suits = |it: &Mention| is_new && !it.is_named() && it.counts.is_empty() != is_listed;
        if let Some(mention) = facts
            .mentions
            .iter_mut()
            .find(|it| suits(it) || it.answers_to(&name))
        {
            mention.standing = mention.standing.max(Standing::Likely);
            if is_new {
                (mention.name, facts.is_doubtful) = (name, true);
            }
        }
    }
}

/// `n × m` for `nm`, if those are names and it is not announced as one.
pub fn factored(facts: &Facts, name: &Name) -> Term {
    let letters = Vec::from_iter(name.base.chars().map(|it| Name::plain(&it.to_string())));
    let is_own = |it: &Mention| it.name.base == name.base && it.standing == Standing::Announced;
    let is_product = name.indexes.is_empty()
        && letters.iter().all(|it| facts.knows(it))
        && !facts.mentions.iter().any(is_own);
    let product = letters
        .into_iter()
        .map(Term::Name)
        .reduce(|a, b| a.apply('*', b));
    product
        .filter(|_| is_product)
        .unwrap_or(Term::Name(name.clone()))
}
