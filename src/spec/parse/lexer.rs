//! Where one token of a spec ends.

use crate::text::printable_line;

const SYMBOLS: [&str; 21] = [
    "..", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{",
    "}", ",", ";",
];

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Name,
    Number,
    /// With its quotes.
    Quoted,
    /// A regular expression, with its slashes.
    Pattern,
    Symbol,
    LineEnd,
    End,
}

/// The kind and length of the token that `text` starts with.
pub fn split(text: &str) -> Result<(TokenKind, usize), String> {
    let bytes = text.as_bytes();
    let word_end = |start: usize| {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        start + bytes[start..].iter().take_while(in_word).count()
    };
    match bytes {
        [b'\n' | b';', ..] => Ok((TokenKind::LineEnd, 1)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ok((TokenKind::Name, word_end(0))),
        [b'0'..=b'9', ..] => match bytes[word_end(0)..] {
            [b'.', b'0'..=b'9', ..] => Ok((TokenKind::Number, word_end(word_end(0) + 1))),
            _ => Ok((TokenKind::Number, word_end(0))),
        },
        [b'"', ..] => {
            let mut at = 1;
            loop {
                match bytes[at..] {
                    [b'"', ..] => return Ok((TokenKind::Quoted, at + 1)),
                    [b'\\', b'"' | b'\\', ..] => at += 2,
                    [] | [b'\n', ..] => {
                        return Err("this quote is never closed; add a `\"`".to_owned());
                    }
                    _ => at += 1,
                }
            }
        }
        _ => match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => Ok((TokenKind::Symbol, symbol.len())),
            None => Err(stray(text.chars().next().unwrap_or(' '))),
        },
    }
}

/// A slash ends it, unless it is escaped or within square brackets.
pub fn split_pattern(text: &str) -> Result<(TokenKind, usize), String> {
    let (mut at, mut in_class) = (1, false);
    loop {
        match text.as_bytes()[at..] {
            [] | [b'\n', ..] => return Err("this pattern is never closed; add a `/`".to_owned()),
            [b'/', ..] if !in_class => return Ok((TokenKind::Pattern, at + 1)),
            [b'\\', b' '..=b'~', ..] => at += 1,
            [bracket @ (b'[' | b']'), ..] => in_class = bracket == b'[',
            _ => {}
        }
        at += 1;
    }
}

fn stray(found: char) -> String {
    let hint = match found {
        '=' => "declare with `in` and compare with `==`",
        '.' => "a range is written `1..9`",
        '\'' => "words go in double quotes",
        '&' | '|' | '!' => "write `and`, `or` and `not`",
        _ => "remove it",
    };
    format!(
        "`{}` has no meaning here; {hint}",
        printable_line(&found.to_string())
    )
}
