//! Gives each sign one spelling, whether it came as TeX, as Markdown or as typed.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

/// Macros can call each other, so the bytes that they may read and write are counted.
const MOST_WORK: usize = 2_000_000;
const DEEPEST: u32 = 12;

#[derive(Deserialize)]
struct Table {
    signs: HashMap<String, Vec<String>>,
    commands: HashMap<String, Vec<String>>,
    ignored: HashMap<String, usize>,
}

/// How many arguments it takes, and what it stands for.
type Command = (usize, String);

struct Notation {
    /// Each spelling with its sign, the longest first.
    signs: Vec<(String, String)>,
    commands: HashMap<String, Command>,
}

static NOTATION: LazyLock<Notation> = LazyLock::new(|| {
    let table: Table = toml::from_str(include_str!("words/notation.toml")).expect("it is tested");
    let by_spelling = |(sign, spellings): (String, Vec<String>)| {
        spellings.into_iter().map(move |it| (it, sign.clone()))
    };
    let mut signs = Vec::from_iter(table.signs.into_iter().flat_map(by_spelling));
    signs.sort_by(|a, b| (b.0.len(), b).cmp(&(a.0.len(), a)));
    let commands = table.commands.into_iter().flat_map(by_spelling);
    let commands = commands.map(|(name, body)| (name, command(body)));
    let ignored = (table.ignored.into_iter()).map(|(name, count)| (name, (count, String::new())));
    Notation {
        signs,
        commands: commands.chain(ignored).collect(),
    }
});

fn command(body: String) -> Command {
    let arguments = (1..=9).rfind(|it| body.contains(&format!("#{it}")));
    (arguments.unwrap_or(0), body)
}

pub fn is_tex(text: &str) -> bool {
    let marks = [
        r"\section",
        r"\problemname",
        r"\InputFile",
        r"\begin{Input}",
    ];
    marks.iter().any(|it| text.contains(it))
}

pub fn tex_to_markdown(text: &str) -> String {
    let uncommented = |line: &str| {
        let mut marks = line.match_indices('%').map(|(at, _)| at);
        match marks.find(|&at| !line[..at].ends_with('\\')) {
            Some(at) => line[..at].to_owned(),
            None => format!("{line}\n"),
        }
    };
    expanded(&String::from_iter(text.lines().map(uncommented)).replace('~', " "))
}

/// Prose, with one spelling for each sign.
pub fn plain(text: &str) -> String {
    let text = with_scripts_marked(&expanded(text))
        .nfkc()
        .collect::<String>();
    let respell = |text: String, (spelling, sign): &(String, String)| text.replace(spelling, sign);
    NOTATION.signs.iter().fold(text, respell)
}

/// `10^{5}` for `10⁵`, which would otherwise be normalised to `105`.
fn with_scripts_marked(text: &str) -> String {
    let mark = |letter: &char| match letter {
        '²' | '³' | '¹' | '⁰'..='ⁿ' => Some('^'),
        '₀'..='ₜ' | 'ᵢ' | 'ⱼ' => Some('_'),
        _ => None,
    };
    let letters = Vec::from_iter(text.chars());
    let runs = letters.chunk_by(|a, b| mark(a) == mark(b));
    runs.map(|run| match mark(&run[0]) {
        Some(mark) => format!("{mark}{{{}}}", String::from_iter(run)),
        None => String::from_iter(run),
    })
    .collect()
}

fn expanded(text: &str) -> String {
    let mut expander = Expander {
        macros: HashMap::new(),
        work: 0,
        out: String::new(),
    };
    expander.expand(text, 0);
    expander.out
}

struct Expander {
    macros: HashMap<String, Command>,
    work: usize,
    out: String,
}

impl Expander {
    /// A command that is not known stays as it is.
    fn expand(&mut self, mut rest: &str, depth: u32) {
        while let Some((before, after)) = rest.split_once('\\')
            && depth < DEEPEST
            && self.work < MOST_WORK
        {
            self.out += before;
            let name = command_name(after);
            rest = &after[name.len()..];
            match name {
                "newcommand" | "renewcommand" | "def" => self.define(&mut rest),
                "verb" => {
                    let mark = rest.chars().next().unwrap_or('|');
                    let mut parts = rest.splitn(3, mark).skip(1);
                    self.out += &format!("⟪{}⟫", parts.next().unwrap_or_default());
                    rest = parts.next().unwrap_or_default();
                }
                "tt" if self.out.ends_with('{') => {
                    let (literal, after) = rest.split_once('}').unwrap_or((rest, ""));
                    self.out.pop();
                    self.expand(&format!("⟪{}⟫", literal.trim()), depth + 1);
                    rest = after;
                }
                _ => match self.macros.get(name).or(NOTATION.commands.get(name)) {
                    Some(command) => {
                        let body = self.filled(command.clone(), &mut rest);
                        self.expand(&body, depth + 1);
                    }
                    None => self.out += &format!("\\{name}"),
                },
            }
        }
        self.out += rest;
    }

    fn define(&mut self, rest: &mut &str) {
        let name = self.argument(rest).trim_start_matches('\\').to_owned();
        let body = self.argument(rest).to_owned();
        self.macros.insert(name, command(body));
    }

    fn filled(&mut self, (arguments, mut body): Command, rest: &mut &str) -> String {
        for number in 1..=arguments {
            let (mark, argument) = (format!("#{number}"), self.argument(rest));
            self.work += body.matches(&mark).count() * argument.len();
            if self.work < MOST_WORK {
                body = body.replace(&mark, argument);
            }
        }
        self.work += body.len();
        body
    }

    /// A group in braces, a command or a character; after any star and `[option]`.
    fn argument<'t>(&mut self, rest: &mut &'t str) -> &'t str {
        let mut text = rest.trim_start_matches('*').trim_start();
        if text.starts_with('[') {
            text = text.split_once(']').map_or("", |it| it.1);
        }
        let mut depth = 0;
        let closes = |letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        };
        let (argument, length) = match text.chars().next() {
            Some('{') => text
                .find(closes)
                .map_or(("", text.len()), |end| (&text[1..end], end + 1)),
            Some('\\') => {
                let length = 1 + command_name(&text[1..]).len();
                (&text[..length], length)
            }
            Some(letter) => (&text[..letter.len_utf8()], letter.len_utf8()),
            None => ("", 0),
        };
        *rest = &text[length..];
        argument
    }
}

/// Letters, or one other character; or more, if the table knows it, as it does `begin{verbatim}`.
fn command_name(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let length = letters.max(text.chars().next().map_or(0, char::len_utf8));
    let mut longer = (length + 1..length + 16).filter_map(|end| text.get(..end));
    let known = longer.find(|it| it.ends_with(['}', '=']) && NOTATION.commands.contains_key(*it));
    known.unwrap_or(&text[..length])
}
