//! What a statement says of limits, and of when an output is right.

use std::time::Duration;

use super::notation::{NOTATION, by_spelling};
use super::pieces::Piece;
use super::sentences::Sentence;
use super::term::Term;
use super::tokens::{Kind, Token};
use super::vocabulary::{self, Meaning, Meaning::*, Section};
use crate::units::{parse_size, parse_time};

/// How many tokens may lie between a limit's label and its amount.
const LONGEST_LABEL: usize = 8;

pub struct Judging {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub has_several_answers: bool,
    pub is_interactive: bool,
}

pub fn read(all: &[Sentence]) -> Judging {
    let tokens = Vec::from_iter(all.iter().flat_map(|it| it.tokens.clone()));
    let is_on_answer = |it: &Sentence| it.section == Section::Story && it.has(Answer);
    let output = || (all.iter()).filter(|it| it.section == Section::Output || is_on_answer(it));
    let is_on_error = |it: &&Sentence| !it.is_of_input() && it.has(Tolerance);
    let mut errors = all.iter().filter(is_on_error).flat_map(|it| &it.pieces);
    let allows_any =
        |it: &Sentence| it.has(SeveralAnswers) && !it.has(AnyCase) && !it.has(Tolerance);
    let is_dialogue = |it: &Sentence| it.section == Section::Interaction || it.has(Interactive);
    Judging {
        time: amount(&tokens, TimeLimit).and_then(|it| parse_time(&it).ok()),
        memory: amount(&tokens, MemoryLimit).and_then(|it| parse_size(&it).ok()),
        tolerance: errors.find_map(small_number),
        ignores_case: output().any(|it| it.has(AnyCase)),
        has_several_answers: output().any(allows_any),
        is_interactive: all.iter().any(is_dialogue),
    }
}

/// The first number with a unit after such a label, as `units` would read it.
fn amount(tokens: &[Token], label: Meaning) -> Option<String> {
    (0..tokens.len()).find_map(|at| {
        vocabulary::meaning(&tokens[at..]).filter(|&it| it == label)?;
        let mut pairs = tokens[at..].windows(2).take(LONGEST_LABEL);
        let pair = pairs.find(|it| it[0].kind == Kind::Number)?;
        let mut units = by_spelling(&NOTATION.units);
        let (_, unit) = units.find(|(spelling, _)| spelling.eq_ignore_ascii_case(&pair[1].text))?;
        Some(pair[0].text.clone() + unit)
    })
}

fn small_number(piece: &Piece) -> Option<f64> {
    let term = match piece {
        Piece::List(list) => list.terms.first(),
        Piece::Chain(chain) => chain.links.last()?.list.terms.first(),
        Piece::Bound(_, term) | Piece::Count(term) => Some(term),
        _ => None,
    };
    let Term::Decimal(value @ 0.0..1.0) = term? else {
        return None;
    };
    Some(*value)
}
