//! Gives each sign one spelling, whether it came as TeX, as Markdown or as typed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::text::mentions;

/// Macros can call each other, so the bytes that they may write are counted.
const MOST_WORK: usize = 500_000;
const DEEPEST: u32 = 12;
/// Of the likes of `begin{verbatim}`.
const LONGEST_NAME: usize = 20;
const VERBATIM: [&str; 2] = ["begin{verbatim}", "begin{lstlisting}"];

/// What each of TeX's commands stands for.
type Commands = HashMap<String, String>;

/// `words/notation.toml`, in which each meaning has its spellings.
#[derive(Deserialize)]
pub struct Notation {
    signs: HashMap<String, Vec<String>>,
    commands: HashMap<String, Vec<String>>,
    ignored: HashMap<String, usize>,
    pub units: HashMap<String, Vec<String>>,
    pub elements: HashMap<String, Vec<String>>,
}

pub static NOTATION: LazyLock<Notation> =
    LazyLock::new(|| toml::from_str(include_str!("words/notation.toml")).expect("it is tested"));

/// Each spelling, with what it stands for.
pub fn by_spelling(table: &HashMap<String, Vec<String>>) -> impl Iterator<Item = (&str, &str)> {
    (table.iter()).flat_map(|(meaning, all)| all.iter().map(move |it| (&**it, &**meaning)))
}

/// And with spaces for ties. A verbatim block has neither.
pub fn without_tex_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut is_verbatim = false;
    for line in text.split_inclusive('\n') {
        if is_verbatim {
            kept += line;
        } else {
            let mut marks = line.match_indices('%').map(|(at, _)| at);
            let comment = marks.find(|&at| !line[..at].ends_with('\\'));
            let code = &line[..comment.unwrap_or(line.len())];
            kept += &code.replace('~', " ");
            is_verbatim = mentions(code, &VERBATIM);
        }
        is_verbatim &= !line.contains(r"\end{");
    }
    kept
}

/// Prose, with one spelling for each sign.
pub fn plain(text: &str) -> String {
    // `10⁵` would be normalised to `105`.
    let mark = |letter: &char| match letter {
        '²' | '³' | '¹' | '⁰'..='ⁿ' => Some('^'),
        '₀'..='ₜ' | 'ᵢ' | 'ⱼ' => Some('_'),
        _ => None,
    };
    let letters = Vec::from_iter(expanded(text).chars());
    let mut text = String::new();
    for run in letters.chunk_by(|a, b| mark(a) == mark(b)) {
        let normal = String::from_iter(run.iter().copied().nfkc());
        text += &match mark(&run[0]) {
            Some(mark) => format!("{mark}{{{normal}}}"),
            None => normal,
        };
    }
    let mut signs = Vec::from_iter(by_spelling(&NOTATION.signs));
    signs.sort_by_key(|&(spelling, _)| (Reverse(spelling.len()), spelling));
    (signs.iter()).fold(text, |text, (spelling, sign)| text.replace(spelling, sign))
}

/// With TeX's commands carried out. One that is not known stays as it is.
pub fn expanded(text: &str) -> String {
    let known = by_spelling(&NOTATION.commands).map(|it| (it.0.to_owned(), it.1.to_owned()));
    let text = text.replace(r"{\tt ", r"\texttt{");
    expand(&text, &mut known.collect(), &mut 0, 0)
}

fn expand(mut rest: &str, known: &mut Commands, work: &mut usize, depth: u32) -> String {
    let mut out = String::new();
    while let Some((before, after)) = rest.split_once('\\').filter(|_| depth < DEEPEST) {
        out += before;
        // A command is a word, one other character, or the likes of `begin{verbatim}` and `not=`.
        let end = after[..after.floor_char_boundary(LONGEST_NAME)].find(['}', '=']);
        let long = end.filter(|&it| known.contains_key(&after[..=it]));
        let name = long.map_or(command_name(after), |it| &after[..=it]);
        rest = &after[name.len()..];
        if let "newcommand" | "renewcommand" | "def" = name {
            let defined = argument(&mut rest).replace('\\', "");
            known.insert(defined, argument(&mut rest).to_owned());
        } else if let ("verb", Some(mark)) = (name, rest.chars().next()) {
            let (literal, after) = rest[mark.len_utf8()..].split_once(mark).unwrap_or_default();
            out = out + "⟪" + literal + "⟫";
            rest = after;
        } else if VERBATIM.contains(&name) {
            let (block, after) = rest.split_at(rest.find(r"\end{").unwrap_or(rest.len()));
            out = out + &known[name] + block;
            rest = after;
        } else if let Some(&count) = NOTATION.ignored.get(name) {
            (0..count).for_each(|_| _ = argument(&mut rest));
        } else if let Some(mut body) = known.get(name).filter(|_| *work < MOST_WORK).cloned() {
            let count = (1..=9).rfind(|it| body.contains(&format!("#{it}")));
            for number in 1..=count.unwrap_or(0) {
                body = body.replacen(&format!("#{number}"), argument(&mut rest), 2);
            }
            *work += body.len() + 1;
            out += &expand(&body, known, work, depth + 1);
        } else {
            out += &format!("\\{name}");
        }
    }
    out + rest
}

fn command_name(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    &text[..text.ceil_char_boundary(letters.max(1))]
}

/// A group in braces, a command or a character; after any star and `[option]`.
fn argument<'t>(rest: &mut &'t str) -> &'t str {
    let mut text = rest.trim_start_matches('*').trim_start();
    let mut depth = 0;
    if text.starts_with('[') {
        text = text.split_once(']').unwrap_or_default().1;
    }
    let closes = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    };
    let length = match text.strip_prefix('\\') {
        Some(command) => 1 + command_name(command).len(),
        None => text.ceil_char_boundary(text.find(closes).map_or(text.len(), |it| it + 1)),
    };
    (text, *rest) = text.split_at(length);
    let group = text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
    group.unwrap_or(text)
}
