//! The input's values in order: from a picture if there is one, or else from prose; and the forms
//! of its queries, wherever they stand.

use super::facts::{Facts, Mention, Standing};
use super::picture;
use super::pieces::Piece;
use super::prose::{self, MOST_MENTIONS, MOST_NAMINGS};
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::tokens::tokens;
use super::vocabulary::{self, Meaning::*, Section};

pub fn add(facts: &mut Facts, sentences: &[Sentence]) {
    let input = Vec::from_iter(sentences.iter().filter(|it| it.is_of_input()));
    let (mut pictured, is_repeated) = picture::mentions(&input);
    let queries = Vec::from_iter(pictured.extract_if(.., |it| it.query.is_some()));
    let told = prose::told(&input);
    let first_told = told.mentions.iter().find(|it| it.is_announced());
    let is_first = |first: &Mention| first_told.is_none_or(|it| it.place > first.place);
    let is_drawn = pictured.first().is_some_and(is_first);
    facts.mentions = if is_drawn { pictured } else { told.mentions };
    facts.counts = told.counts;
    facts.is_open_ended = input.iter().any(|it| it.has(UntilTheEnd));
    let is_said = |meaning| sentences.iter().any(|it| it.has(meaning));
    facts.is_directed = is_said(Directed) && !is_said(Undirected);
    add_queries(facts, queries, sentences);
    let speaks_of_cases = is_drawn && is_repeated || input.iter().any(|it| it.has(Cases));
    add_cases(facts, sentences, speaks_of_cases);
    let may_count = |it: &&Mention| sentences[it.place.sentence].has(HowMany);
    let counts = facts.mentions.iter().filter(may_count).map(Mention::term);
    facts.counts.extend(counts);
    name_the_unnamed(facts, sentences);
    mark_namesakes(&mut facts.mentions);
}

/// Each kind of query once, if there are several kinds.
fn add_queries(facts: &mut Facts, mut queries: Vec<Mention>, sentences: &[Sentence]) {
    for sentence in sentences.iter().filter(|it| it.section <= Section::Input) {
        for (at, piece) in sentence.pieces.iter().enumerate() {
            if let Piece::Query(key, names) = piece
                && queries.len() < MOST_MENTIONS
                && queries.iter().all(|it| it.query.as_ref() != Some(key))
            {
                let mut like = Mention::at(sentence.place(at), Standing::Announced);
                like.query = Some(key.clone());
                queries.extend(names.iter().map(|it| like.called(it)));
            }
        }
    }
    if queries.iter().any(|it| it.query != queries[0].query) {
        let keys = Vec::from_iter(queries.iter().map(|it| it.name.key()));
        let is_kept = |it: &Mention| it.is_announced() || !keys.contains(&it.name.key());
        facts.mentions.retain(is_kept);
        facts.mentions.extend(queries);
    }
    facts.mentions.truncate(MOST_MENTIONS);
}

/// A number that stands alone at the top counts the cases, if there is talk of any.
fn add_cases(facts: &mut Facts, sentences: &[Sentence], speaks_of_cases: bool) {
    // As in `case_1 … case_T`.
    let is_placeholder = |it: &mut Mention| {
        let meaning = vocabulary::meaning(&tokens(&it.name.base));
        matches!(meaning, Some(Cases | Queries)) && !it.counts.is_empty()
    };
    let pictured = facts.mentions.extract_if(.., is_placeholder);
    let pictured = Vec::from_iter(pictured.flat_map(|it| it.counts));
    facts.counts.extend(pictured.clone());
    let Some((first, later)) = facts.mentions.split_first_mut() else {
        return;
    };
    let cases = first.term();
    let is_alone = first.counts.is_empty() && later.first().is_some_and(|it| it.starts_line);
    let is_told = (speaks_of_cases || sentences[first.place.sentence].has(Queries)) && is_alone;
    let is_free = !facts.is_open_ended && !later.iter().any(|it| it.counts.contains(&cases));
    facts.has_cases = is_told && is_free && pictured.is_empty() || pictured == [cases.clone()];
    for mention in later.iter_mut().filter(|_| facts.has_cases) {
        mention.counts.insert(0, cases.clone());
    }
    facts.counts.extend(facts.has_cases.then(|| cases.clone()));
    facts.is_open_ended |= speaks_of_cases && !facts.counts.contains(&cases);
}

/// A name that only counts and bounds give is that of the first value with none.
fn name_the_unnamed(facts: &mut Facts, sentences: &[Sentence]) {
    let mut ranked = Vec::from_iter(sentences.iter().filter(|it| it.section != Section::Output));
    ranked.sort_by_key(|it| it.section == Section::Story);
    let mut names = Vec::from_iter(facts.counts.iter().flat_map(Term::names).cloned());
    for chain in ranked.iter().flat_map(|it| it.orders()) {
        names.extend(chain.names().filter(|it| !it.is_position()).cloned());
    }
    for name in names.into_iter().take(MOST_NAMINGS) {
        let is_new = !facts.knows(&name);
        let is_listed = !name.running().is_empty();
        let suits = |it: &Mention| is_new && !it.is_named() && it.counts.is_empty() != is_listed;
        let is_it = |it: &&mut Mention| suits(it) || it.answers_to(&name);
        if let Some(mention) = facts.mentions.iter_mut().find(is_it) {
            mention.standing = mention.standing.max(Standing::Likely);
            if is_new {
                mention.name = name;
                facts.is_doubtful = true;
            }
        }
    }
}

/// `x`, `x_0` and `x_i` are three values, if the input has each.
fn mark_namesakes(mentions: &mut [Mention]) {
    let is_value = |it: &&Mention| it.standing > Standing::Passing && it.query.is_none();
    let names = Vec::from_iter(mentions.iter().filter(is_value).map(|it| it.name.clone()));
    let form = |it: &Name| (it.indexes.is_empty(), it.running().is_empty());
    for own in mentions.iter_mut().filter(|it| it.query.is_none()) {
        let is_namesake = |it: &Name| it.base == own.name.base && form(it) != form(&own.name);
        own.has_namesake = names.iter().any(is_namesake);
    }
}
