//! Cuts passages into sentences, and sets apart the lines that picture the input.

use super::formula::long_names;
use super::notation;
use super::pasted;
use super::pieces::{Piece, pieces};
use super::sections::Passage;
use super::tokens::{Gap, Kind, RELATIONS, Token, tokens};
use super::vocabulary::{Meaning, Section};

/// In tokens. What is longer is a table or a listing, and is cut.
const LONGEST_SENTENCE: usize = 300;

pub struct Sentence {
    pub section: Section,
    pub text: String,
    pub tokens: Vec<Token>,
    /// Empty for a line of a picture.
    pub pieces: Vec<Piece>,
}

impl Sentence {
    pub fn is_picture(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.pieces.contains(&Piece::Word(meaning))
    }
}

/// Also says whether a number in them could have been meant in another way.
pub fn sentences(passages: &[Passage], is_marked_up: bool) -> (Vec<Sentence>, bool) {
    let plain = |passage: &Passage| match is_marked_up {
        true => notation::plain(&passage.text),
        false => notation::plain(&pasted::rejoined(&passage.text)),
    };
    let texts = Vec::from_iter(passages.iter().map(plain));
    let is_flat = !is_marked_up && !texts.iter().any(|it| it.contains('^'));
    let mut is_doubtful = false;
    let mended = |(passage, text): (&Passage, &String)| {
        let mut tokens = tokens(text);
        let has_doubt = is_flat && pasted::raise_exponents(&mut tokens);
        is_doubtful |=
            has_doubt && matches!(passage.section, Section::Input | Section::Constraints);
        pasted::lower_subscripts(&tokens)
    };
    let all_tokens = Vec::from_iter(passages.iter().zip(&texts).map(mended));
    let names = long_names(all_tokens.iter().map(Vec::as_slice));

    let mut sentences = Vec::new();
    for ((passage, text), tokens) in passages.iter().zip(&texts).zip(&all_tokens) {
        for (tokens, is_picture) in cut(passage, tokens) {
            let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
            let text = text[first.source.start..last.source.end].replace('$', "");
            let words = Vec::from_iter(text.split_whitespace());
            sentences.push(Sentence {
                section: passage.section,
                text: words.join(" ").replace(['⟪', '⟫'], "`"),
                tokens: tokens.to_vec(),
                pieces: if is_picture {
                    Vec::new()
                } else {
                    pieces(tokens, &names)
                },
            });
        }
    }
    (sentences, is_doubtful)
}

/// Each sentence, and whether it is a line of a picture.
fn cut<'t>(passage: &Passage, tokens: &'t [Token]) -> Vec<(&'t [Token], bool)> {
    let (mut sentences, mut start, mut at) = (Vec::new(), 0, 0);
    let mut may_picture = passage.section == Section::Input;
    for line in tokens.chunk_by(|_, next| next.gap < Gap::Line) {
        let is_picture =
            (may_picture || passage.is_verbatim) && could_picture(line, passage.is_verbatim);
        let is_item = line[0].is("-*•+") && line.get(1).is_some_and(|it| it.gap > Gap::None);
        let is_new = is_picture
            || is_item
            || at > 0 && ends_with_line(&tokens[at - 1], line, passage.section);
        if is_new {
            sentences.push((&tokens[start..at], false));
            start = at + usize::from(is_item);
        }
        for end in at + 1..=at + line.len() {
            if is_picture && end == at + line.len()
                || !is_picture && is_full_stop(tokens, end - 1)
                || end - start.min(end) == LONGEST_SENTENCE
            {
                sentences.push((&tokens[start..end], is_picture));
                start = end;
            }
        }
        at += line.len();
        may_picture = passage.section == Section::Input && (is_picture || tokens[at - 1].is(":"));
    }
    sentences.push((&tokens[start..], false));
    sentences.retain(|(tokens, _)| !tokens.is_empty());
    sentences
}

fn could_picture(line: &[Token], is_verbatim: bool) -> bool {
    let is_prose = |(at, token): (usize, &Token)| {
        let has_index = line
            .get(at + 1)
            .is_some_and(|it| it.is("_") || it.kind == Kind::Number && it.gap == Gap::None);
        let is_short = token.in_math || is_verbatim || has_index || token.text.len() <= 2;
        token.is(RELATIONS) || token.kind == Kind::Word && !(token.is_spelled() && is_short)
    };
    !line.iter().enumerate().any(is_prose)
}

/// A line that is wrapped, or broken by a formula, goes on with the sentence.
fn ends_with_line(last: &Token, line: &[Token], section: Section) -> bool {
    let first = &line[0];
    let is_word = first.is_spelled() && !first.is_one_letter();
    let goes_on = last.is(RELATIONS)
        || last.is(",(+×")
        || first.is(RELATIONS)
        || first.is(",.)—×")
        || is_word && first.text.starts_with(char::is_lowercase);
    let is_formula = first.in_math || first.kind != Kind::Word || first.is_one_letter();
    let is_listed = section != Section::Input && section != Section::Story || last.is(":;|");
    first.gap == Gap::Paragraph && !last.is(",")
        || !goes_on && (is_listed || is_word && !is_formula)
}

fn is_full_stop(tokens: &[Token], at: usize) -> bool {
    let ends_word = tokens[at].gap == Gap::None || tokens[at].gap == Gap::Line;
    let is_followed = tokens
        .get(at + 1)
        .is_some_and(|it| it.gap == Gap::None && it.text.is_ascii());
    tokens[at].is("。") || tokens[at].is(".?") && ends_word && !is_followed
}
