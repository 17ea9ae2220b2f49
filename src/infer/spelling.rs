//! Spells numbers, alphabets, choices and regular expressions.

use super::extremes::Extremes;
use super::tally::{ColumnTally, MOST_DIGITS};

const KINDS: [(u8, u8); 3] = [(b'0', b'9'), (b'A', b'Z'), (b'a', b'z')];

/// `2e5` for 200000.
pub fn number(value: i128) -> String {
    let text = value.to_string();
    let front = text.trim_end_matches('0');
    match text.len() - front.len() {
        zeros @ 4.. => format!("{front}e{zeros}"),
        _ => text,
    }
}

pub fn quoted(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// The first and the last of each run of letters.
fn letter_ranges(shown: &[u8]) -> Vec<(u8, u8)> {
    let mut ranges = Vec::new();
    for (first, last) in KINDS {
        let own: Vec<u8> = (first..=last).filter(|it| shown.contains(it)).collect();
        let runs = own.chunk_by(|a, b| a + 1 == *b);
        ranges.extend(runs.map(|it| (it[0], it[it.len() - 1])));
    }
    // A hyphen goes last, where it cannot make a range.
    let signs = (b'!'..=b'~').filter(|&it| it != b'-').chain([b'-']);
    let signs = signs.filter(|it| it.is_ascii_punctuation() && shown.contains(it));
    ranges.extend(signs.map(|it| (it, it)));
    ranges
}

/// Letters that are not shown may be forbidden, until most of their kind are shown.
fn likely_letters(tally: &ColumnTally) -> Vec<u8> {
    let mut letters = tally.alphabet();
    for (first, last) in KINDS {
        let own = Vec::from_iter((first..=last).filter(|it| letters.contains(it)));
        if 2 * own.len() > (b'a'..=b'z').len() {
            letters.extend(own[0]..own[own.len() - 1]);
        }
    }
    letters
}

pub fn likely_alphabet(tally: &ColumnTally) -> String {
    alphabet(&likely_letters(tally))
}

pub fn alphabet(letters: &[u8]) -> String {
    let spell = |(first, last): (u8, u8)| match last - first {
        0..3 => (first..=last).collect(),
        _ => vec![first, b'-', last],
    };
    let ranges = letter_ranges(letters).into_iter();
    quoted(&Vec::from_iter(ranges.flat_map(spell)))
}

pub fn set(members: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", Vec::from_iter(members).join(", "))
}

/// The most digits after the point, and the least and the most value.
pub fn decimals(tally: &ColumnTally) -> (u32, [String; 2]) {
    let (digits, mut units) = tally.decimals.unwrap_or((0, Extremes::default()));
    let one = 10_i128.pow(MOST_DIGITS);
    if tally.integers > 0 {
        units.add(tally.numbers.least * one);
        units.add(tally.numbers.most * one);
    }
    let spell = |units: i128| {
        let sign = if units < 0 { "-" } else { "" };
        let size = units.abs();
        let width = MOST_DIGITS as usize;
        let text = format!("{sign}{}.{:0width$}", size / one, size % one);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    (digits.max(1), [units.least, units.most].map(spell))
}

/// A long number, a word of a fixed form, or text with spaces.
pub fn pattern(tally: &ColumnTally) -> String {
    let shown = tally.alphabet();
    let longest = tally.lengths.most;
    if tally.all_whole {
        let sign = if shown.contains(&b'-') { "-?" } else { "" };
        let zero = if tally.has_zero { "0|" } else { "" };
        return format!("/{zero}{sign}[1-9][0-9]{{0,{}}}/", longest - 1);
    }
    if let Some(form) = tally.form() {
        return format!("/{}/", form.pattern(|is_wanted| class(tally, is_wanted)));
    }
    let word = format!("{}{{1,{}}}", class(tally, &|_| true), tally.longest_piece);
    format!("/{word}( {word}){{0,{}}}/", tally.most_pieces - 1)
}

/// A regular expression for one of the wanted letters.
fn class(tally: &ColumnTally, is_wanted: &dyn Fn(u8) -> bool) -> String {
    let escape = |letter: u8| match letter {
        b'/' => r"\/".to_owned(),
        _ => regex_syntax::escape(&char::from(letter).to_string()),
    };
    let spell = |&(first, last): &(u8, u8)| match last - first {
        0 => escape(first),
        1 => escape(first) + &escape(last),
        _ => format!("{}-{}", escape(first), escape(last)),
    };
    let mut ranges = letter_ranges(&likely_letters(tally));
    ranges.retain(|&(first, _)| is_wanted(first));
    match ranges[..] {
        [(first, last)] if first == last => escape(first),
        _ => format!("[{}]", String::from_iter(ranges.iter().map(spell))),
    }
}
