//! Words, numbers, quotations and signs. Each Chinese or Japanese character is a word.

/// Each opening mark, and then those that close it.
const QUOTES: [&str; 8] = ["⟪⟫", "``'", "\"\"", "''", "«»", "“”", "‘'", "「」"];
const LONGEST_QUOTATION: usize = 60;
pub const RELATIONS: &str = "≤<≥>=≠∈";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A word that is written in an alphabet.
    Spelled,
    Ideograph,
    Number,
    Quoted,
    Sign,
}

/// What lies before a token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    /// The end of one formula and the start of another.
    Apart,
    Line,
    Paragraph,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    /// Without its quotes, or the separators of its thousands.
    pub text: String,
    pub gap: Gap,
    pub in_math: bool,
    pub source: std::ops::Range<usize>,
}

impl Token {
    /// Whether it is one of these signs.
    pub fn is(&self, signs: &str) -> bool {
        self.kind == Kind::Sign && signs.contains(&self.text)
    }

    pub fn is_letter(&self) -> bool {
        self.kind == Kind::Spelled && self.text.trim_end_matches('\'').chars().count() == 1
    }

    /// Of several letters.
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Spelled && !self.is_letter()
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::<Token>::new();
    let mut at = 0;
    let mut gap = Gap::Paragraph;
    // How many dollars began the formula that is under way.
    let mut dollars = 0;
    let mut follows_math = false;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let in_math = dollars > 0;
        if first == '$' {
            let run = rest.bytes().take(3).take_while(|&it| it == b'$').count();
            at += if in_math { run.min(dollars) } else { run };
            dollars = if in_math { 0 } else { run };
            if follows_math {
                gap = gap.max(Gap::Apart);
            }
            follows_math = in_math;
        } else if first == '\n' && gap >= Gap::Line {
            at += 1;
            gap = Gap::Paragraph;
            dollars = 0;
        } else if first.is_whitespace() || first == '~' && in_math {
            gap = gap.max(if first == '\n' { Gap::Line } else { Gap::Space });
            at += first.len_utf8();
        } else {
            let previous = tokens.last().filter(|_| gap == Gap::None);
            let (kind, length, text) = first_token(rest, first, previous);
            tokens.push(Token {
                kind,
                text,
                gap,
                in_math,
                source: at..at + length,
            });
            at += length;
            gap = Gap::None;
            follows_math = false;
        }
    }
    tokens
}

/// The kind, length and text of the token that begins `rest`, right after `previous`.
fn first_token(rest: &str, first: char, previous: Option<&Token>) -> (Kind, usize, String) {
    let is_script = previous.is_some_and(|it| it.is("_^"));
    let is_spelled = |it: char| it.is_alphabetic() && it < '\u{2e80}';
    let letters = |text: &str| text.len() - text.trim_start_matches(is_spelled).len();
    let (word, after) = rest.split_at(letters(rest));
    let (kind, length) = match after.strip_prefix('\'') {
        _ if first.is_ascii_digit() => (Kind::Number, number_length(rest, is_script)),
        _ if word.is_empty() && first.is_alphabetic() => (Kind::Ideograph, first.len_utf8()),
        _ if word.is_empty() => (Kind::Sign, first.len_utf8()),
        // As in `a_ib_i`.
        _ if is_script && after.starts_with('_') => (Kind::Spelled, first.len_utf8()),
        Some(more) => (Kind::Spelled, word.len() + 1 + letters(more)),
        None => (Kind::Spelled, word.len()),
    };
    let is_separator = |it| kind == Kind::Number && matches!(it, ',' | ' ');
    quotation(rest, first).unwrap_or((kind, length, rest[..length].replace(is_separator, "")))
}

fn quotation(rest: &str, first: char) -> Option<(Kind, usize, String)> {
    let closers = QUOTES.iter().find_map(|it| it.strip_prefix(first))?;
    let inside = rest.char_indices().skip(2).take(LONGEST_QUOTATION);
    let mut inside = inside.take_while(|it| it.1 != '\n');
    let (end, closer) = inside.find(|it| closers.contains(it.1))?;
    let text = rest[first.len_utf8()..end].replace('$', "");
    let bare = text.trim_matches(|it| QUOTES.concat().contains(it)).trim();
    Some((Kind::Quoted, end + closer.len_utf8(), bare.to_owned()))
}

/// `200 000`, `7,000,000`, `1.5` and `1e-6` are one number each.
fn number_length(rest: &str, is_script: bool) -> usize {
    let digits = |at: usize| rest[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    while !is_script && digits(0) <= 3 && rest[end..].starts_with([',', ' ']) {
        let start = rest.len() - rest[end + 1..].trim_start_matches(' ').len();
        // In `n ≤ 100,200 ≤ m` and in `100, 200` there are two.
        let after = rest[start + digits(start)..].trim_start();
        let is_apart = start > end + 1 || after.starts_with(|it| RELATIONS.contains(it));
        if digits(start) != 3 || is_apart && !rest[start..].starts_with('0') {
            break;
        }
        end = start + 3;
    }
    for mark in [".", "e", "e-", "E", "E-"] {
        if !is_script && rest[end..].starts_with(mark) && digits(end + mark.len()) > 0 {
            end += mark.len() + digits(end + mark.len());
        }
    }
    end
}
