//! Cuts passages into sentences, and sets apart the lines that picture the input.

use super::chains::Chain;
use super::facts::Place;
use super::formula::long_names;
use super::joining::joined;
use super::pieces::{Piece, Zone, pieces, zones};
use super::sections::Passage;
use super::tokens::{Gap, Kind, RELATIONS, Token, tokens};
use super::vocabulary::{Meaning, Section};
use super::{notation, pasted};

/// In tokens. What is longer is a table or a listing, and is cut.
const LONGEST_SENTENCE: usize = 300;

pub struct Sentence {
    pub number: usize,
    pub section: Section,
    pub text: String,
    pub tokens: Vec<Token>,
    /// Empty for a line of a picture.
    pub pieces: Vec<Piece>,
    /// One for each piece.
    pub zones: Vec<Zone>,
}

impl Sentence {
    pub fn place(&self, piece: usize) -> Place {
        let sentence = self.number;
        Place { sentence, piece }
    }

    pub fn is_of_input(&self) -> bool {
        self.section == Section::Input
    }

    /// In Markdown or in TeX. `|s| ≤ |t|` is none.
    pub fn is_row_of_table(&self) -> bool {
        let cells = self.text.strip_prefix('|').unwrap_or_default();
        let is_numbered = cells.starts_with(|it: char| it.is_ascii_digit());
        is_numbered || cells.ends_with(" |") || self.text.contains(" & ")
    }

    /// Its chains that bound something.
    pub fn orders(&self) -> impl Iterator<Item = &Chain> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Chain(chain) if chain.is_order() => Some(chain),
            _ => None,
        })
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.pieces.contains(&Piece::Word(meaning))
    }
}

/// Also says whether a number in them could have been meant in another way.
pub fn sentences(passages: &[Passage], is_paste: bool) -> (Vec<Sentence>, bool) {
    let plain = |passage: &Passage| match is_paste {
        true => notation::plain(&pasted::rejoined(&passage.text)),
        false => notation::plain(&passage.text),
    };
    let texts = Vec::from_iter(passages.iter().map(plain));
    let is_flat = !texts.iter().any(|it| it.contains('^'));
    let mut all_tokens = Vec::new();
    let mut is_doubtful = false;
    for (passage, text) in passages.iter().zip(&texts) {
        // Whoever types `<=` may well mean the 105 after it.
        let is_typed = !passage.text.contains(['≤', '≦', '⩽']);
        let (tokens, has_doubt) = match is_paste {
            true => pasted::raise_exponents(&tokens(text), is_flat, is_typed),
            false => (tokens(text), false),
        };
        is_doubtful |=
            has_doubt && matches!(passage.section, Section::Input | Section::Constraints);
        all_tokens.push(pasted::lower_subscripts(&tokens));
    }
    let names = long_names(&all_tokens.concat());
    let mut sentences = Vec::new();
    for ((passage, text), tokens) in passages.iter().zip(&texts).zip(&all_tokens) {
        for (tokens, is_picture) in cut(tokens, passage.section, passage.is_block) {
            let text = &text[tokens[0].source.start..tokens[tokens.len() - 1].source.end];
            let text = Vec::from_iter(text.split_whitespace()).join(" ");
            let pieces = joined(pieces(if is_picture { &[] } else { tokens }, &names));
            sentences.push(Sentence {
                number: sentences.len(),
                section: passage.section,
                text: text.replace('$', "").replace(['⟪', '⟫'], "`"),
                tokens: tokens.to_vec(),
                zones: zones(&pieces),
                pieces,
            });
        }
    }
    (sentences, is_doubtful)
}

/// Each sentence, and whether it is a line of a picture.
fn cut(tokens: &[Token], section: Section, is_block: bool) -> Vec<(&[Token], bool)> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut may_picture = true;
    for line in tokens.chunk_by(|_, next| next.gap < Gap::Line) {
        let is_due = section == Section::Input && may_picture || is_block;
        let is_picture = is_due && !has_prose(line, is_block);
        let is_item = line[0].is("-*•+") && line.get(1).is_some_and(|it| it.gap > Gap::None);
        if is_picture || is_item || at > 0 && begins_sentence(&tokens[at - 1], &line[0], section) {
            sentences.push((&tokens[start..at], false));
            start = at + usize::from(is_item);
        }
        at += line.len();
        for end in at - line.len() + 1..=at {
            let is_end = is_picture && end == at || !is_picture && is_full_stop(&tokens[end - 1..]);
            if is_end || end == start + LONGEST_SENTENCE {
                sentences.push((&tokens[start..end], is_picture));
                start = end;
            }
        }
        may_picture = is_picture || tokens[at - 1].is(":");
    }
    sentences.push((&tokens[start..], false));
    sentences.retain(|it| !it.0.is_empty());
    sentences
}

fn has_prose(line: &[Token], is_block: bool) -> bool {
    line.iter().enumerate().any(|(at, token)| {
        let is_joined = |it: &Token| it.is("_") || it.gap == Gap::None && !it.is(",.:");
        let has_index = line.get(at + 1).is_some_and(is_joined);
        let could_be_name = token.in_math || is_block || has_index || token.text.len() <= 2;
        token.is(RELATIONS) || token.kind == Kind::Ideograph || token.is_word() && !could_be_name
    })
}

/// A line that is wrapped, or broken by a formula, goes on with the sentence.
fn begins_sentence(last: &Token, first: &Token, section: Section) -> bool {
    let is_joined = last.is("≤<≥>=≠∈,(⌊+×") || first.is(RELATIONS) || first.is(",.)⌋—×");
    let goes_on = is_joined || first.is_word() && first.text.starts_with(char::is_lowercase);
    let is_listed = section > Section::Output || last.is(":;|");
    first.gap == Gap::Paragraph && !last.is(",")
        || !goes_on && (is_listed || first.is_word() && !first.in_math)
}

fn is_full_stop(tokens: &[Token]) -> bool {
    let is_followed =
        (tokens.get(1)).is_some_and(|it| it.gap == Gap::None && it.text.is_ascii() && !it.in_math);
    tokens[0].is("。") || tokens[0].is(".?") && tokens[0].gap != Gap::Space && !is_followed
}
