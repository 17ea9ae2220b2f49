//! What a statement says of limits, and of when an output is right.

use std::time::Duration;

use super::pieces::Piece;
use super::sentences::Sentence;
use super::term::Term;
use super::tokens::{Kind, Token};
use super::vocabulary::{self, Meaning, Section, Sense};
use crate::units::{parse_size, parse_time};

/// How many tokens may lie between a limit's label and its amount.
const LONGEST_LABEL: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judging {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub has_several_answers: bool,
    pub is_interactive: bool,
}

pub fn read(sentences: &[Sentence]) -> Judging {
    let tokens = Vec::from_iter(sentences.iter().flat_map(|it| it.tokens.iter().cloned()));
    let of_output = || {
        let is_elsewhere = |it: &Sentence| matches!(it.section, Section::Input | Section::Notes);
        let has_section = sentences.iter().any(|it| it.section == Section::Output);
        sentences
            .iter()
            .filter(move |it| it.section == Section::Output || !has_section && !is_elsewhere(it))
    };
    let errors = sentences
        .iter()
        .filter(|it| it.section != Section::Input && it.has(Meaning::Tolerance));
    let is_told = |it: &Sentence| {
        it.section == Section::Story && it.has(Meaning::SeveralAnswers) && it.has(Meaning::Answer)
    };
    Judging {
        time: amounts(&tokens, Meaning::TimeLimit).find_map(|it| parse_time(&it).ok()),
        memory: amounts(&tokens, Meaning::MemoryLimit).find_map(|it| parse_size(&it).ok()),
        tolerance: errors.flat_map(|it| &it.pieces).find_map(small_number),
        ignores_case: of_output().any(|it| it.has(Meaning::AnyCase)),
        has_several_answers: of_output().any(|it| {
            it.has(Meaning::SeveralAnswers)
                && !it.has(Meaning::AnyCase)
                && !it.has(Meaning::Tolerance)
        }) || sentences.iter().any(is_told),
        is_interactive: sentences
            .iter()
            .any(|it| it.section == Section::Interaction || it.has(Meaning::Interactive)),
    }
}

/// The first number with a unit after each such label, as `units` would read it.
fn amounts(tokens: &[Token], label: Meaning) -> impl Iterator<Item = String> {
    (0..tokens.len()).filter_map(move |at| {
        let (_, length) =
            vocabulary::phrase(&tokens[at..]).filter(|it| *it.0 == Sense::Word(label))?;
        let mut pairs = tokens[at + length..].windows(2).take(LONGEST_LABEL);
        let pair = pairs.find(|it| it[0].kind == Kind::Number)?;
        Some(format!(
            "{}{}",
            pair[0].text,
            vocabulary::unit(&pair[1].text)?
        ))
    })
}

fn small_number(piece: &Piece) -> Option<f64> {
    let terms = match piece {
        Piece::List(list) => list.terms.iter().collect(),
        Piece::Chain(chain) => chain.lists.iter().flat_map(|it| &it.terms).collect(),
        Piece::Bound(_, term) | Piece::Count(term) => vec![term],
        _ => vec![],
    };
    terms
        .into_iter()
        .filter_map(Term::real)
        .find(|it| 0.0 < *it && *it < 1.0)
}
