//! Mends what copying from a page does to mathematics. KaTeX puts each exponent and subscript on a
//! line of its own, and may give a formula twice. Other pages flatten `10^5` to `105`, and `a_i` to
//! `ai`.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::tokens::{Gap, Kind, Token, tokens};
use super::vocabulary;

/// KaTeX ends a subscript with this on a line of its own.
const ZERO_WIDTH: &str = "\u{200b}";
/// In lines, of which a formula's first copy has one for each symbol.
const LONGEST_FORMULA: usize = 60;
/// In bytes, of a symbol or a script that has a line of its own.
const LONGEST_SYMBOL: usize = 12;

/// With each exponent and subscript back on the line of its base.
pub fn rejoined(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    let is_script =
        |it: &str| (1..LONGEST_SYMBOL).contains(&it.trim().len()) && !it.starts_with(' ');
    for line in without_doubles(&Vec::from_iter(text.lines())) {
        let rest = line.strip_prefix(' ').unwrap_or(line);
        let scripted =
            |base: &str, mark, it| (2, format!("{}{mark}{{{it}}}{rest}", base.trim_end()));
        let (taken, joined) = match &lines[..] {
            [.., base, it] if line.trim() == ZERO_WIDTH => scripted(base, '_', it),
            [.., last] if last.ends_with(ZERO_WIDTH) => (1, last.replace(ZERO_WIDTH, "") + rest),
            [.., base, it] if base.ends_with(' ') && is_script(it) && rest != line => {
                scripted(base, '^', it)
            }
            _ => (0, line.to_owned()),
        };
        lines.splice(lines.len() - taken.., [joined]);
    }
    lines.join("\n")
}

/// Leaves out each run of symbols, one to a line, that the lines after it spell again.
fn without_doubles<'t>(lines: &[&'t str]) -> Vec<&'t str> {
    let bare = |line: &&str| Vec::from_iter(line.nfkc().filter(|it| it.is_alphanumeric()));
    let letters = Vec::from_iter(lines.iter().map(bare));
    let is_symbol =
        |line: &&&str| (1..=LONGEST_SYMBOL).contains(&line.len()) && !line.ends_with(' ');
    let start = |at: usize| lines.get(at).and_then(|it| it.nfkc().next());
    let mut kept = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let ahead = lines[at..].iter().take(LONGEST_FORMULA);
        let is_doubled = |&end: &usize| {
            let mut once = letters[at..end].iter().flatten().peekable();
            let mut again = letters[end..].iter().take(2 * LONGEST_FORMULA).flatten();
            let starts_alike = start(end) == start(at) && once.peek().is_some();
            starts_alike && once.all(|it| again.next() == Some(it))
        };
        let end = (at + 1..=at + ahead.take_while(is_symbol).count()).rfind(is_doubled);
        kept.push(lines[end.unwrap_or(at)]);
        at = end.unwrap_or(at) + 1;
    }
    kept
}

/// `10^5` for `105`, and `10^-6` for `10-6`. Also says whether any could well have meant itself.
/// Unless the statement `is_all_flat`, only a factor is raised, as in `2×105`.
pub fn raise_exponents(flat: &[Token], is_all_flat: bool, is_typed: bool) -> (Vec<Token>, bool) {
    let mut raised = Vec::new();
    let mut is_doubtful = false;
    for (at, token) in flat.iter().enumerate() {
        let is_due = is_all_flat || at > 0 && flat[at - 1].is("×");
        let is_plain =
            is_due && token.kind == Kind::Number && token.source.len() == token.text.len();
        let is_negative =
            matches!(&flat[at + 1..], [minus, it, ..] if minus.is("-") && it.text.len() <= 2);
        let (base, exponent) = match token.text.parse().ok().filter(|_| is_plain) {
            Some(102..=109 | 1010..=1018 | 10100 | 101000 | 10100000) => token.text.split_at(2),
            Some(10) if is_negative => ("10", ""),
            Some(216..=220 | 230..=232 | 260..=264) => token.text.split_at(1),
            _ => ("", ""),
        };
        is_doubtful |= base == "2" || base == "10" && is_typed;
        raised.extend(respelled(&flat[at..=at], base, &format!("^{exponent}")));
    }
    (raised, is_doubtful)
}

/// `a_{1}`, `a_{i,j}` and `a_{n-1}` for `a1`, `ai,j` and `an-1`.
pub fn lower_subscripts(flat: &[Token]) -> Vec<Token> {
    let has_number = |at: usize| joined(flat, at + 1).is_some_and(|it| it.kind == Kind::Number);
    let is_short = |at: usize| flat[at].kind == Kind::Spelled && flat[at].text.len() <= 2;
    // The bases that come with a number somewhere, as `a` does in `a1`.
    let numbered = (0..flat.len()).filter(|&at| is_short(at) && has_number(at));
    let numbered = HashSet::<_>::from_iter(numbered.map(|at| &*flat[at].text));
    let mut lowered = Vec::<Token>::new();
    let mut at = 0;
    while let Some(token) = flat.get(at) {
        let follows_dots = lowered.iter().rev().take(2).any(|it| it.is("…"));
        let is_word = !follows_dots && !token.in_math && vocabulary::knows(token);
        let (stem, last) = token.text.split_at_checked(2).unwrap_or_default();
        let is_long = last.len() == 1 && numbered.contains(stem);
        let (first, rest) =
            (token.text.split_at_checked(1 + usize::from(is_long))).unwrap_or_default();
        let is_numbered = rest.len() == 1 && numbered.contains(first);
        let is_index = is_numbered || matches!(rest, "i" | "j" | "ij");
        let is_marked = lowered.last().is_some_and(|it| it.is("_^{\\"))
            || joined(flat, at + 1).is_some_and(|it| it.is("_"));
        let (base, mut index, mut end) = match token.kind == Kind::Spelled && !is_marked {
            true if is_short(at) && has_number(at) => {
                (&*token.text, flat[at + 1].text.clone(), at + 2)
            }
            true if is_index && !is_word => (first, rest.to_owned(), at + 1),
            _ => ("", String::new(), at + 1),
        };
        while !base.is_empty() && index_goes_on(&index, &flat[end..]) {
            index = index + &flat[end].text + &flat[end + 1].text;
            end += 2;
        }
        lowered.extend(respelled(&flat[at..end], base, &format!("_{{{index}}}")));
        at = end;
    }
    lowered
}

/// The token, if nothing parts it from the one before.
fn joined(tokens: &[Token], at: usize) -> Option<&Token> {
    tokens.get(at).filter(|it| it.gap == Gap::None)
}

/// Whether the next two tokens belong to an index, as `,j` and `-1` do.
fn index_goes_on(index: &str, rest: &[Token]) -> bool {
    let Some((sign, more)) = joined(rest, 0).zip(joined(rest, 1)) else {
        return false;
    };
    let has_number = joined(rest, 2).is_some_and(|it| it.kind == Kind::Number);
    let is_lone = more.kind == Kind::Number || more.is_letter() && !has_number;
    // The `b` of `ai,b≤9` is a name.
    let is_last = !index.contains(',') && !rest.get(2).is_some_and(|it| it.is("≤<"));
    let is_second = sign.is(",") && (more.text == "j" || is_lone && is_last);
    let is_offset = sign.is("+-") && more.text == "1" && index.ends_with(char::is_alphabetic);
    is_second || is_offset
}

/// The old tokens, if there is no base.
fn respelled(old: &[Token], base: &str, script: &str) -> Vec<Token> {
    if base.is_empty() {
        return old.to_vec();
    }
    let mut new = tokens(&[base, script].concat());
    for token in &mut new {
        token.source = old[0].source.start..old[old.len() - 1].source.end;
        token.in_math = old[0].in_math;
    }
    new[0].gap = old[0].gap;
    new
}
