//! Reads a problem's statement: its samples, its limits, and what it says of the input.
//!
//! Every format becomes Markdown (`html`, `notation`, `markdown`), which `sections` divides.
//! `sentences` and `pieces` turn the prose into meanings and formulas, by the tables in `words/`.
//! `mentions` and `claims` gather `Facts` from those, for `infer` to hold against the samples.

mod chains;
mod claims;
mod facts;
mod formula;
mod html;
mod judging;
mod markdown;
mod mentions;
mod notation;
mod pasted;
mod phrases;
mod picture;
mod pieces;
mod prose;
mod sections;
mod sentences;
mod term;
mod tokens;
mod vocabulary;
mod zones;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::text;
use crate::units::{KB, MB, show_size};
pub use facts::{Claim, Facts, Mention, Says, Standing, ValueKind, Weight};
pub use judging::Judging;
pub use sections::Sample;
pub use term::{LARGEST_NUMBER, Measure, Name, Op, Term};
pub use vocabulary::Property;

/// A saved page is mostly scripts and styles.
pub const LARGEST_FILE: u64 = 4 * MB;
const LONGEST_TEXT: u64 = 128 * KB;

/// How files that are no text begin, and what they are.
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"%PDF", "a PDF"),
    (b"PK\x03\x04", "a zip or a Word document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"From: <Saved by", "a page saved as MHTML"),
];

#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub samples: Vec<Sample>,
    pub judging: Judging,
    pub facts: Facts,
}

impl Statement {
    pub fn read(file: &Location) -> Result<Self> {
        let bytes = file.read(LARGEST_FILE)?;
        if let Some((_, what)) = OTHER_FORMATS.iter().find(|it| bytes.starts_with(it.0)) {
            let message = format!(
                "this is {what}, which cannot be read as a statement; paste its text into a file, or into --statement -"
            );
            return Err(Error::usage(message).in_file(file));
        }
        Self::parse(&markdown::with_parameters(text::decode(&bytes), file))
            .map_err(|it| it.in_file(file))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let is_marked_up = html::is_html(text) || text.matches('$').nth(3).is_some();
        let markdown = match text {
            _ if html::is_html(text) => html::to_markdown(text),
            _ if notation::is_tex(text) => notation::tex_to_markdown(text),
            _ => markdown::tidied(text),
        };
        if markdown
            .split_whitespace()
            .map(|it| it.len() as u64 + 1)
            .sum::<u64>()
            > LONGEST_TEXT
        {
            return Err(Error::usage(format!(
                "a statement can have {} of text, and this has more; give only the problem's own part",
                show_size(LONGEST_TEXT)
            )));
        }
        let (passages, samples) = sections::divide(&markdown);
        let (sentences, is_doubtful) = sentences::sentences(&passages, is_marked_up);
        let mut facts = Facts {
            is_doubtful,
            ..Facts::default()
        };
        mentions::add(&mut facts, &sentences);
        claims::add(&mut facts, &sentences);
        Ok(Self {
            samples,
            judging: judging::read(&sentences),
            facts,
        })
    }
}
