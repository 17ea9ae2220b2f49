//! Puts a difference into one line of words and a short diff.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::cursor::is_space;
use super::in_text::WrongNumber;
use super::place::{Place, Snippet};
use super::rules::Comparison;
use super::scan::{Difference, Offsets};
use super::search::accepts;
use crate::error::Result;
use crate::files::Content;
use crate::text;
use crate::units::counted;

#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The same tokens with other white space. Only rules that mind lines tell this apart.
    pub only_spacing: bool,
    /// One short line.
    pub message: String,
    /// A few lines, each starting with `- ` (expected), `+ ` (got) or two spaces, with no newline
    /// after the last.
    pub diff: String,
}

const LINES_BEFORE: usize = 2;
const LINES_SHOWN: usize = 3;
/// More than are shown, so that a missing line does not make the last one shown look extra.
const LINES_ALIGNED: usize = 8;

/// What one side has where the two differ.
enum Differing {
    Word(String),
    Space(u8),
    End,
}

impl Differing {
    fn at(place: &Place, other: &Place) -> Self {
        let word = place.word();
        let is_wrong = !word.bytes.is_empty() && word.bytes != other.word().bytes;
        match place.byte() {
            None if !is_wrong => Self::End,
            Some(byte) if is_space(byte) && !is_wrong => Self::Space(byte),
            _ => Self::word(place),
        }
    }

    fn word(place: &Place) -> Self {
        Self::Word(place.word().show_word())
    }

    fn name(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::Space(b' ') => "a space",
            Self::Space(b'\n') => "a line break",
            Self::Space(b'\t') => "a tab",
            Self::Space(b'\r') => "a carriage return",
            Self::Space(0x0b) => "a vertical tab",
            Self::Space(_) => "a form feed",
            Self::End => "the end of the output",
        }
    }
}

pub fn mismatch(
    comparison: Comparison,
    answer: &Content,
    output: &Content,
    difference: Difference,
    only_spacing: bool,
) -> Result<Mismatch> {
    let find = |offsets: Offsets| -> Result<_> {
        let in_answer = Place::find(answer, offsets.answer)?;
        Ok((in_answer, Place::find(output, offsets.output)?))
    };
    let mut places = find(difference.at)?;
    let (in_answer, in_output) = &places;
    let (expected, got) = match (in_answer.byte(), in_output.byte()) {
        // One side has run out of tokens; its last one was right.
        (None, _) if difference.anchor != difference.at => {
            (Differing::End, Differing::word(in_output))
        }
        (_, None) if difference.anchor != difference.at => {
            (Differing::word(in_answer), Differing::End)
        }
        _ => (
            Differing::at(in_answer, in_output),
            Differing::at(in_output, in_answer),
        ),
    };
    let line = in_output.line;
    let column = match got {
        Differing::Word(_) => in_output.word_column(),
        Differing::Space(_) | Differing::End => in_output.column,
    };
    let message = match (&expected, &got) {
        _ if output.len() == 0 => format!("the output is empty; expected {}", expected.name()),
        (Differing::Word(word), Differing::End) => {
            let line = in_answer.line;
            format!("the output ended early; expected {word} next, from line {line} of the answer")
        }
        (Differing::End, Differing::Word(word)) => {
            format!("line {line}, column {column}: extra text {word} after the whole answer")
        }
        _ => {
            let (expected, got) = (expected.name(), got.name());
            format!("line {line}, column {column}: expected {expected}, got {got}")
        }
    };
    let with_spacing = only_spacing
        || matches!(
            (expected, got),
            (Differing::Space(_), _) | (_, Differing::Space(_))
        );
    if difference.anchor != difference.at {
        places = find(difference.anchor)?;
    }
    Ok(Mismatch {
        only_spacing,
        message,
        diff: diff(comparison, &places.0, &places.1, with_spacing)?,
    })
}

/// For the numbers rule, whose lines need not line up: the diff is the one line of each side.
pub fn wrong_number(answer: &Content, output: &Content, wrong: &WrongNumber) -> Result<Mismatch> {
    let in_answer = Place::find(answer, wrong.at.answer)?;
    let in_output = Place::find(output, wrong.at.output)?;
    let show = |number: &[u8]| text::excerpt(&String::from_utf8_lossy(number), 1, 40);
    let (line, column, count) = (in_output.line, in_output.column, wrong.count);
    let message = match (
        wrong.expected.as_deref().map(show),
        wrong.got.as_deref().map(show),
    ) {
        (Some(expected), Some(got)) => {
            format!(
                "line {line}, column {column}: expected {expected} as number {count}, got {got}"
            )
        }
        (Some(expected), None) => format!(
            "the output has {}; expected {expected} next, from line {} of the answer",
            counted(count - 1, "number"),
            in_answer.line
        ),
        (None, got) => format!(
            "line {line}, column {column}: extra number {} after all those of the answer",
            got.unwrap_or_default()
        ),
    };
    let line_at = |sign: &str, place: &Place| {
        let line = place.lines_onward().first()?.show_line(false);
        Some(format!("{sign} {line}"))
    };
    let lines = [line_at("-", &in_answer), line_at("+", &in_output)];
    Ok(Mismatch {
        only_spacing: false,
        message,
        diff: Vec::from_iter(lines.into_iter().flatten()).join("\n"),
    })
}

fn diff(
    comparison: Comparison,
    answer: &Place,
    output: &Place,
    with_spacing: bool,
) -> Result<String> {
    let is_right = |expected: &[u8], got: &[u8]| -> Result<bool> {
        let (expected, got) = (expected.to_vec().into(), got.to_vec().into());
        accepts(comparison, &expected, &got)
    };
    let (mut expected, mut got) = (answer.lines_onward(), output.lines_onward());
    let mut known_lines = LINES_ALIGNED;
    let ignores_blank_end = is_right(b"", b"\n")?;
    for (place, lines) in [(answer, &mut expected), (output, &mut got)] {
        if !place.reaches_end {
            known_lines = known_lines.min(lines.len());
        } else if ignores_blank_end {
            let is_blank = |line: &mut Snippet| line.bytes.iter().all(|&byte| is_space(byte));
            while lines.pop_if(is_blank).is_some() {}
        }
    }
    expected.truncate(known_lines);
    got.truncate(known_lines);

    // A line that the comparison accepts is no difference, however it is spelled.
    let old: Vec<&[u8]> = expected.iter().map(|line| line.bytes).collect();
    let mut new: Vec<&[u8]> = got.iter().map(|line| line.bytes).collect();
    for (index, line) in new.iter_mut().enumerate() {
        for &right in old.get(index).into_iter().chain(&old) {
            if is_right(right, line)? {
                *line = right;
                break;
            }
        }
    }

    // Two lines that look alike still differ when the token is at another column in each.
    if old == new
        && let Some(first) = new.first_mut()
    {
        *first = b"";
    }

    let context = output.lines_before(LINES_BEFORE).into_iter();
    let mut shown: Vec<(&str, Snippet)> = context.map(|line| ("  ", line)).collect();
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    for change in operations.iter().flat_map(|op| op.iter_changes(&old, &new)) {
        let (sign, lines, index) = match change.tag() {
            ChangeTag::Delete => ("- ", &expected, change.old_index()),
            ChangeTag::Insert => ("+ ", &got, change.new_index()),
            ChangeTag::Equal => ("  ", &got, change.new_index()),
        };
        let indices = [change.old_index(), change.new_index()];
        if indices.iter().flatten().all(|&index| index < LINES_SHOWN) {
            shown.extend(index.map(|index| (sign, lines[index])));
        }
    }
    let show = |(sign, line): (&str, Snippet)| format!("{sign}{}", line.show_line(with_spacing));
    Ok(shown.into_iter().map(show).collect::<Vec<_>>().join("\n"))
}
