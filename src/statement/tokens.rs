//! Words, numbers, quotations and signs. Each Chinese or Japanese character is a word.

const QUOTES: [(char, &str); 8] = [
    ('⟪', "⟫"),
    ('`', "`'"),
    ('"', "\""),
    ('\'', "'"),
    ('«', "»"),
    ('“', "”"),
    ('‘', "'"),
    ('「', "」"),
];
const LONGEST_QUOTATION: usize = 60;
pub const RELATIONS: &str = "≤<≥>=≠∈";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Quoted,
    Sign,
}

/// What lies before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    /// The end of one formula and the start of another.
    Apart,
    Line,
    Paragraph,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Without its quotes, or the separators of its thousands.
    pub text: String,
    pub gap: Gap,
    pub in_math: bool,
    pub source: std::ops::Range<usize>,
}

impl Token {
    pub fn is(&self, signs: &str) -> bool {
        self.kind == Kind::Sign && signs.contains(&self.text)
    }

    /// A word that is written in an alphabet.
    pub fn is_spelled(&self) -> bool {
        self.kind == Kind::Word && self.text.starts_with(is_letter)
    }

    pub fn is_one_letter(&self) -> bool {
        self.is_spelled() && self.text.trim_end_matches('\'').chars().count() == 1
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && letter < '\u{2e80}'
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::<Token>::new();
    // How many dollars began the formula that is under way.
    let (mut at, mut gap, mut dollars, mut left_math) = (0, Gap::Paragraph, 0, false);
    while let Some(first) = text[at..].chars().next() {
        let (rest, in_math) = (&text[at..], dollars > 0);
        if first == '$' {
            let run = rest.bytes().take(3).take_while(|&it| it == b'$').count();
            at += if in_math { run.min(dollars) } else { run };
            dollars = if in_math { 0 } else { run };
            gap = if left_math { gap.max(Gap::Apart) } else { gap };
            left_math = in_math;
            continue;
        }
        if first.is_whitespace() || first == '~' && in_math {
            gap = match first {
                '\n' if gap >= Gap::Line => Gap::Paragraph,
                '\n' => Gap::Line,
                _ => gap.max(Gap::Space),
            };
            dollars = if gap == Gap::Paragraph { 0 } else { dollars };
            at += first.len_utf8();
            continue;
        }
        let previous = tokens.last().filter(|_| gap == Gap::None);
        let (kind, length, text) = next(rest, first, previous);
        tokens.push(Token {
            kind,
            text,
            gap,
            in_math,
            source: at..at + length,
        });
        (at, gap, left_math) = (at + length, Gap::None, false);
    }
    tokens
}

/// The kind, length and text of the token that begins `rest`, right after `previous`.
fn next(rest: &str, first: char, previous: Option<&Token>) -> (Kind, usize, String) {
    let is_script = previous.is_some_and(|it| it.is("_^"));
    let is_apostrophe = first == '\'' && previous.is_some_and(Token::is_spelled);
    if let Some((length, quoted)) = quotation(rest, first).filter(|_| !is_apostrophe) {
        return (Kind::Quoted, length, quoted);
    }
    let (kind, length) = match first {
        '0'..='9' => {
            let length = number_length(rest, is_script);
            return (Kind::Number, length, rest[..length].replace([',', ' '], ""));
        }
        _ if is_letter(first) => (Kind::Word, word_length(rest, is_script)),
        _ if first.is_alphabetic() => (Kind::Word, first.len_utf8()),
        _ => (Kind::Sign, first.len_utf8()),
    };
    (kind, length, rest[..length].to_owned())
}

fn quotation(rest: &str, first: char) -> Option<(usize, String)> {
    let (_, closers) = QUOTES.iter().find(|it| it.0 == first)?;
    let inside = rest.char_indices().skip(2).take(LONGEST_QUOTATION);
    let mut inside = inside.take_while(|it| it.1 != '\n');
    let (end, closer) = inside.find(|it| closers.contains(it.1))?;
    let quoted = &rest[first.len_utf8()..end];
    let is_quote = |it: char| it == '$' || QUOTES.iter().any(|(a, b)| *a == it || b.contains(it));
    let bare = quoted.trim_matches(is_quote).trim();
    let text = if bare.is_empty() { quoted } else { bare };
    Some((end + closer.len_utf8(), text.to_owned()))
}

fn word_length(rest: &str, is_script: bool) -> usize {
    let letters = |text: &str| text.len() - text.trim_start_matches(is_letter).len();
    let length = letters(rest);
    match rest[length..].strip_prefix('\'') {
        // As in `a_ib_i`.
        _ if is_script && rest[length..].starts_with('_') => rest.ceil_char_boundary(1),
        Some(after) if length == 1 || letters(after) > 0 => length + 1 + letters(after),
        _ => length,
    }
}

/// `200 000`, `7,000,000`, `1.5` and `1e-6` are one number each.
fn number_length(rest: &str, is_script: bool) -> usize {
    let digits = |at: usize| rest[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    if is_script {
        return end;
    }
    let has_groups = end <= 3 && !rest.starts_with('0');
    while has_groups && rest[end..].starts_with([',', ' ']) {
        let start = rest.len() - rest[end + 1..].trim_start_matches(' ').len();
        // In `n ≤ 100,200 ≤ m` and in `100, 200` there are two.
        let is_apart = start > end + 1
            || (rest[start + digits(start)..].trim_start())
                .starts_with(|it| RELATIONS.contains(it));
        if digits(start) != 3 || is_apart && !rest[start..].starts_with('0') {
            break;
        }
        end = start + 3;
    }
    for mark in [".", "e", "e-", "E", "E-"] {
        if rest[end..].starts_with(mark) && digits(end + mark.len()) > 0 {
            end += mark.len() + digits(end + mark.len());
        }
    }
    end
}
