//! How a value is spelt in an input, and how a message says what was expected.

use super::model::{Domain, Span, ValueKind, Var};
use super::word::ENDLESS;
use crate::text::{excerpt, printable_line};

/// No number is longer, and the parser keeps the words of a choice shorter.
pub const LONGEST_TOKEN: usize = 100;

/// A number of no more digits fits in 64 bits, which are faster to parse.
const SHORT_NUMBER: usize = 18;
/// A message lists the members of a set with no more than this many.
const FEW_VALUES: u128 = 8;
const FEW_LETTERS: usize = 4;
const QUOTED_WIDTH: usize = 44;

/// The number or choice that `token` spells, whatever its bounds.
#[inline]
pub fn parse_value(var: &Var, token: &[u8]) -> Option<i128> {
    match &var.kind {
        _ if token.len() > LONGEST_TOKEN => None,
        ValueKind::Choice(words) => {
            Some(words.iter().position(|it| it.as_bytes() == token)? as i128)
        }
        ValueKind::Decimal(digits) => parse_decimal(token, *digits),
        _ => parse_integer(token),
    }
}

/// Only the plain spelling: no `+5`, `007` or `-0`.
pub fn parse_integer(token: &[u8]) -> Option<i128> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    if !matches!(digits, [b'1'..=b'9', ..]) {
        return (token == b"0").then_some(0);
    }
    if digits.len() > SHORT_NUMBER {
        return str::from_utf8(token).ok()?.parse().ok();
    }
    let append = |size: i64, it: &u8| {
        it.is_ascii_digit()
            .then(|| size * 10 + i64::from(it - b'0'))
    };
    let size = digits.iter().try_fold(0, append)?;
    let is_negative = digits.len() < token.len();
    Some(i128::from(if is_negative { -size } else { size }))
}

/// In units of the last of `digits` places after the point.
pub fn parse_decimal(token: &[u8], digits: u32) -> Option<i128> {
    let text = str::from_utf8(token).ok()?;
    let (whole, part) = text.split_once('.').unwrap_or((text, "0"));
    let width = digits as usize;
    let is_whole = parse_integer(whole.as_bytes()).is_some();
    let plain = (whole == "-0" || is_whole) && (1..=width).contains(&part.len());
    let units = format!("{whole}{part:0<width$}").parse().ok()?;
    (plain && (units != 0 || whole == "0")).then_some(units)
}

pub fn show_decimal(units: i128, digits: u32) -> String {
    let sign = if units < 0 { "-" } else { "" };
    let unit = 10u128.pow(digits);
    let whole = units.unsigned_abs() / unit;
    let part = units.unsigned_abs() % unit;
    format!("{sign}{whole}.{part:0width$}", width = digits as usize)
}

pub fn describe(var: &Var, domain: &Domain) -> String {
    let show = |value: i128| match var.kind {
        ValueKind::Decimal(digits) => show_decimal(value, digits),
        _ => value.to_string(),
    };
    let run = |span: Span| format!("{}..{}", show(span.lo), show(span.hi));
    let span = domain.span;
    let ranks = domain.ranks();
    let mut range = run(span);
    if !domain.gaps.is_empty() {
        if ranks.members() <= FEW_VALUES {
            return either((ranks.lo..=ranks.hi).map(|rank| show(domain.at_rank(rank))));
        }
        let gap = |&it: &Span| if it.is_point() { show(it.lo) } else { run(it) };
        range = format!("{range} but not {}", either(domain.gaps.iter().map(gap)));
    }
    let Span { lo, hi } = span;
    match &var.kind {
        ValueKind::Choice(words) => either(words.iter().map(|word| quoted(word.as_bytes()))),
        ValueKind::Decimal(digits) => {
            format!("a number in {range} with at most {digits} digits after the point")
        }
        ValueKind::Word(_) if span == Span::point(1) => "1 letter".to_owned(),
        ValueKind::Word(_) if span.is_point() => format!("{lo} letters"),
        ValueKind::Word(_) if hi == ENDLESS => format!("{lo} or more letters"),
        ValueKind::Word(_) => format!("{lo} to {hi} letters"),
        _ => format!("an integer in {range}"),
    }
}

pub fn describe_letters(alphabet: &[u8]) -> String {
    if alphabet.len() <= FEW_LETTERS {
        return either(alphabet.chunks(1).map(quoted));
    }
    let follows = |&a: &u8, &b: &u8| [a, b].iter().all(u8::is_ascii_alphanumeric) && a + 1 == b;
    let runs = alphabet.chunk_by(follows).flat_map(|run| match run {
        [first, _, .., last] => vec![*first, b'-', *last],
        _ => run.to_vec(),
    });
    format!("one of {}", quoted(&runs.collect::<Vec<_>>()))
}

fn either(words: impl Iterator<Item = String>) -> String {
    let words: Vec<String> = words.collect();
    match words.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

pub fn quoted(bytes: &[u8]) -> String {
    let text = excerpt(&String::from_utf8_lossy(bytes), 1, QUOTED_WIDTH);
    format!("\"{}\"", printable_line(&text))
}
