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

pub fn rejoined(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    for line in without_doubles(&Vec::from_iter(text.lines())) {
        let is_script = |it: &String| (1..12).contains(&it.trim().len()) && !it.starts_with(' ');
        let mark = match &lines[..] {
            [.., _, _] if line.trim() == ZERO_WIDTH => '_',
            [.., last] if last.ends_with(ZERO_WIDTH) => {
                let last = lines.pop().unwrap_or_default().replace(ZERO_WIDTH, "");
                lines.push(last + line.strip_prefix(' ').unwrap_or(line));
                continue;
            }
            [.., base, script]
                if base.ends_with(' ') && is_script(script) && line.starts_with(' ') =>
            {
                '^'
            }
            _ => {
                lines.push(line.to_owned());
                continue;
            }
        };
        let (script, base) = (
            lines.pop().unwrap_or_default(),
            lines.pop().unwrap_or_default(),
        );
        let rest = line.strip_prefix(' ').unwrap_or(line);
        lines.push(format!(
            "{}{mark}{{{}}}{rest}",
            base.trim_end(),
            script.trim()
        ));
    }
    lines.join("\n")
}

/// Leaves out each run of symbols, one to a line, that the lines after it spell again.
fn without_doubles<'t>(lines: &[&'t str]) -> Vec<&'t str> {
    let bare = |line: &&str| -> Vec<char> {
        let letters = line.nfkc().take(2 * LONGEST_FORMULA);
        letters.filter(|it| it.is_alphanumeric()).collect()
    };
    let letters = Vec::from_iter(lines.iter().map(bare));
    let is_symbol = |line: &&&str| line.len() <= 12 && !line.is_empty() && !line.ends_with(' ');
    let (mut kept, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let symbols = lines[at..]
            .iter()
            .take(LONGEST_FORMULA)
            .take_while(is_symbol);
        let is_doubled = |&end: &usize| {
            let mut again = letters[end..].iter().take(2 * LONGEST_FORMULA).flatten();
            let start = |line: &&str| line.nfkc().next();
            letters[at..end].iter().any(|it| !it.is_empty())
                && letters[at..end]
                    .iter()
                    .flatten()
                    .all(|it| again.next() == Some(it))
                && lines.get(end).and_then(start) == start(&lines[at])
        };
        at = (at + 1..=at + symbols.count())
            .rfind(is_doubled)
            .unwrap_or(at);
        kept.push(lines[at]);
        at += 1;
    }
    kept
}

/// `10^5` for `105`, and `10^-6` for `10-6`. Returns whether any could well have meant itself.
pub fn raise_exponents(flat: &mut Vec<Token>) -> bool {
    let is_from_a_page = flat.iter().any(|it| it.is("≤"));
    let (mut raised, mut is_doubtful) = (Vec::new(), false);
    for (at, token) in flat.iter().enumerate() {
        let is_plain = token.kind == Kind::Number && token.source.len() == token.text.len();
        let is_negative = matches!(&flat[at + 1..], [minus, number, ..]
            if minus.is("-") && number.kind == Kind::Number && number.text.len() <= 2);
        let base = match token.text.parse().ok().filter(|_| is_plain) {
            Some(102..=109 | 1010..=1018 | 10100 | 101000 | 1010000 | 10100000) => "10",
            Some(10) if is_negative => "10",
            Some(216..=220 | 230..=232 | 260..=264) => "2",
            _ => {
                raised.push(token.clone());
                continue;
            }
        };
        is_doubtful |= base == "2" || !is_from_a_page;
        raised.extend(respelled(
            token,
            &format!("{base}^{}", &token.text[base.len()..]),
        ));
    }
    *flat = raised;
    is_doubtful
}

/// `a_{1}`, `a_{i,j}` and `a_{n-1}` for `a1`, `ai,j` and `an-1`.
pub fn lower_subscripts(flat: &[Token]) -> Vec<Token> {
    let is_tight = |at: usize| flat.get(at).filter(|it| it.gap == Gap::None);
    let has_number = |at: usize| is_tight(at + 1).is_some_and(|it| it.kind == Kind::Number);
    let is_numbered =
        |&at: &usize| flat[at].is_spelled() && flat[at].text.len() <= 2 && has_number(at);
    let numbered: HashSet<&str> = (0..flat.len())
        .filter(is_numbered)
        .map(|at| flat[at].text.as_str())
        .collect();
    let (mut lowered, mut at) = (Vec::<Token>::new(), 0);
    while let Some(token) = flat.get(at) {
        let follows_dots = lowered.iter().rev().take(2).any(|it| it.is("…"));
        let is_script = lowered.last().is_some_and(|it| it.is("_^{\\"));
        let is_word = || {
            !follows_dots && vocabulary::knows(token) && !token.in_math
                || !token.is_spelled()
                || is_tight(at + 1).is_some_and(|it| it.is("_"))
        };
        let (base, mut index, mut end) = match token.text.split_at_checked(1) {
            _ if is_script => ("", String::new(), at + 1),
            _ if is_numbered(&at) => (&*token.text, flat[at + 1].text.clone(), at + 2),
            Some((base, index))
                if (matches!(index, "i" | "j" | "ij")
                    || index.len() == 1 && numbered.contains(base))
                    && !is_word() =>
            {
                (base, index.to_owned(), at + 1)
            }
            _ => ("", String::new(), at + 1),
        };
        while let (Some(sign), Some(more), false) =
            (is_tight(end), is_tight(end + 1), base.is_empty())
        {
            let is_lone = more.kind == Kind::Number || more.is_one_letter() && !has_number(end + 1);
            let begins_relation = flat.get(end + 2).is_some_and(|it| it.is("≤<"));
            let goes_on = match sign.text.as_str() {
                "," => more.text == "j" || is_lone && !begins_relation && !index.contains(','),
                "+" | "-" => more.text == "1" && index.ends_with(char::is_alphabetic),
                _ => false,
            };
            if !goes_on {
                break;
            }
            (index, end) = (index + &sign.text + &more.text, end + 2);
        }
        match base {
            "" => lowered.push(token.clone()),
            _ => lowered.extend(respelled(token, &format!("{base}_{{{index}}}"))),
        }
        if let Some(last) = lowered.last_mut() {
            last.source.end = flat[end - 1].source.end;
        }
        at = end;
    }
    lowered
}

fn respelled(token: &Token, text: &str) -> Vec<Token> {
    let placed = |(at, new): (usize, Token)| Token {
        gap: if at == 0 { token.gap } else { new.gap },
        in_math: token.in_math,
        source: token.source.clone(),
        ..new
    };
    tokens(text).into_iter().enumerate().map(placed).collect()
}
