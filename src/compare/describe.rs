//! Puts a difference into one line of words and a short diff.

use similar::{Algorithm, capture_diff_slices};

use super::cursor::is_space;
use super::examine::accepts;
use super::in_text::{Number, WrongNumber};
use super::place::{Place, Snippet};
use super::rules::Comparison;
use super::scan::Difference;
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
    /// If one side `has_run_out` of tokens, its last one was right.
    fn at(place: &Place, other: &Place, has_run_out: bool) -> Self {
        let word = place.word();
        let is_wrong = !has_run_out && !word.bytes.is_empty() && word.bytes != other.word().bytes;
        match place.byte() {
            None if !is_wrong => Self::End,
            Some(byte) if is_space(byte) && !is_wrong => Self::Space(byte),
            _ => Self::Word(word.show_word()),
        }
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
    rule: Comparison,
    answer: &Content,
    output: &Content,
    difference: Difference,
    only_spacing: bool,
) -> Result<Mismatch> {
    let Difference { at, anchor } = difference;
    let has_run_out = anchor != at;
    let mut in_answer = Place::find(answer, at.answer)?;
    let mut in_output = Place::find(output, at.output)?;
    let expected = Differing::at(&in_answer, &in_output, has_run_out);
    let got = Differing::at(&in_output, &in_answer, has_run_out);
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
            let expected = expected.name();
            let got = got.name();
            format!("line {line}, column {column}: expected {expected}, got {got}")
        }
    };
    let has_space = matches!(expected, Differing::Space(_)) || matches!(got, Differing::Space(_));
    if has_run_out {
        in_answer = Place::find(answer, anchor.answer)?;
        in_output = Place::find(output, anchor.output)?;
    }
    let lines = diff(rule, &in_answer, &in_output)?;
    Ok(Mismatch {
        only_spacing,
        message,
        diff: joined(lines, only_spacing || has_space),
    })
}

/// For the numbers rule, whose lines need not line up: the diff is the one line of each side.
pub fn wrong_number(answer: &Content, output: &Content, wrong: &WrongNumber) -> Result<Mismatch> {
    let in_answer = Place::find(answer, wrong.expected.offset)?;
    let in_output = Place::find(output, wrong.got.offset)?;
    let show = |it: &Number| text::excerpt(&String::from_utf8_lossy(&it.text), 1, 40);
    let expected = show(&wrong.expected);
    let got = show(&wrong.got);
    let count = wrong.count;
    let at = format!("line {}, column {}", in_output.line, in_output.column);
    let message = if got.is_empty() {
        let numbers = counted(count - 1, "number");
        let line = in_answer.line;
        format!(
            "the output has {numbers}; expected {expected} next, from line {line} of the answer"
        )
    } else if expected.is_empty() {
        format!("{at}: extra number {got} after all those of the answer")
    } else {
        format!("{at}: expected {expected} as number {count}, got {got}")
    };
    let mut lines = Vec::from_iter(in_answer.lines_onward().first().map(|&it| ("- ", it)));
    lines.extend(in_output.lines_onward().first().map(|&it| ("+ ", it)));
    Ok(Mismatch {
        only_spacing: false,
        message,
        diff: joined(lines, false),
    })
}

/// Each line has its sign.
type Diff<'a> = Vec<(&'static str, Snippet<'a>)>;

fn joined(lines: Diff, with_spacing: bool) -> String {
    let show = |(sign, line): (&str, Snippet)| format!("{sign}{}", line.show_line(with_spacing));
    Vec::from_iter(lines.into_iter().map(show)).join("\n")
}

fn diff<'a>(rule: Comparison, answer: &'a Place, output: &'a Place) -> Result<Diff<'a>> {
    let is_right = |a: &[u8], b: &[u8]| accepts(rule, &a.to_vec().into(), &b.to_vec().into());
    let mut expected = answer.lines_onward();
    let mut got = output.lines_onward();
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
    if old == new && !new.is_empty() {
        new[0] = b"";
    }

    let context = output.lines_before(LINES_BEFORE).into_iter();
    let mut shown = Vec::from_iter(context.map(|line| ("  ", line)));
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    for change in operations.iter().flat_map(|op| op.iter_changes(&old, &new)) {
        shown.push(match (change.old_index(), change.new_index()) {
            (Some(0..LINES_SHOWN), Some(at @ 0..LINES_SHOWN)) => ("  ", got[at]),
            (Some(at @ 0..LINES_SHOWN), None) => ("- ", expected[at]),
            (None, Some(at @ 0..LINES_SHOWN)) => ("+ ", got[at]),
            _ => continue,
        });
    }
    Ok(shown)
}
