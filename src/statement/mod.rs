//! Reads a problem's statement: its samples, its limits, and what it says of the input.
//!
//! Every format becomes Markdown (`markup`), which `sections` divides. `sentences`, `pieces` and
//! `joining` turn the prose into meanings and formulas, by the tables in `words/`. `mentions`,
//! `claims` and `settling` gather `Facts` from those, for `infer` to hold against the samples.

mod chains;
mod claims;
mod facts;
mod formula;
mod joining;
mod judging;
mod markup;
mod mentions;
mod notation;
mod pasted;
mod phrases;
mod picture;
mod pieces;
mod prose;
mod sections;
mod sentences;
mod settling;
mod term;
mod tokens;
mod vocabulary;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::text;
use crate::units::{KB, MB, show_size};
pub use facts::{Condition, Facts, Mention, Remark, Says, Standing, ValueKind, Weight};
use judging::Judging;
pub use sections::Sample;
pub use term::{LARGEST_NUMBER, Measure, Name, Term};

/// Of a problem's own `statement.*`, the best first.
pub const EXTENSIONS: [&str; 6] = ["md", "html", "htm", "tex", "txt", "pdf"];
/// A saved page is mostly scripts and styles.
pub const LARGEST_FILE: u64 = 4 * MB;
const LONGEST_TEXT: u64 = 128 * KB;
/// Each costs a pass over the text.
const MOST_PARAMETERS: usize = 30;
/// How a PDF, a zip or a Word document, a picture and an MHTML archive begin.
const OTHER_FORMATS: [&[u8]; 5] = [b"%PDF", b"PK\x03", b"\x89PNG", b"\xff\xd8", b"From: <"];

const NOT_TEXT: &str = "a PDF, a picture or a document cannot be read as a statement; paste its text into a file, or into --statement -";
const NOT_UTF_8: &str = "this is not UTF-8 text; save it so, or paste it into --statement -";

pub struct Statement {
    pub samples: Vec<Sample>,
    pub judging: Judging,
    pub facts: Facts,
}

impl Statement {
    pub fn read(file: &Location) -> Result<Self> {
        let bytes = file.read(LARGEST_FILE)?;
        if OTHER_FORMATS.iter().any(|it| bytes.starts_with(it)) {
            return Err(Error::usage(NOT_TEXT).in_file(file));
        }
        let text = with_parameters(text::decode(&bytes), file);
        let markdown = markup::to_markdown(&text);
        if markdown.len() as u64 > LONGEST_TEXT {
            let limit = show_size(LONGEST_TEXT);
            let message =
                format!("this has over {limit} of text; give only the problem's own part");
            return Err(Error::usage(message).in_file(file));
        }
        let (passages, samples) = sections::divide(&markdown);
        let (sentences, is_doubtful) = sentences::sentences(&passages, markup::is_paste(&text));
        let mut facts = Facts::default();
        mentions::add(&mut facts, &sentences);
        claims::add(&mut facts, &sentences);
        settling::settle(&mut facts);
        facts.is_doubtful |= is_doubtful;
        if samples.is_empty() && facts.mentions.is_empty() && text::is_garbled(&markdown) {
            return Err(Error::usage(NOT_UTF_8).in_file(file));
        }
        Ok(Self {
            samples,
            judging: judging::read(&sentences),
            facts,
        })
    }
}

/// Library Checker keeps a statement's numbers in a file beside it.
fn with_parameters(mut text: String, statement: &Location) -> String {
    let parameters = text.contains("@{param.").then(|| parameters(statement));
    for (name, value) in parameters.flatten().iter().flatten().take(MOST_PARAMETERS) {
        let number = value.as_integer().map_or("▣".into(), |it| it.to_string());
        text = text.replace(&format!("@{{param.{name}}}"), &number);
    }
    text
}

fn parameters(statement: &Location) -> Option<toml::Table> {
    let file = statement.beside("info.toml".as_ref());
    let mut settings: toml::Table = file.read_text(MB).ok()?.parse().ok()?;
    settings.remove("params")?.try_into().ok()
}
