//! What words mean. They are in `words/`, in a file for each language.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::tokens::{Kind, Token, tokens};

const LANGUAGES: [&str; 3] = [
    include_str!("words/english.toml"),
    include_str!("words/chinese.toml"),
    include_str!("words/japanese.toml"),
];
/// In a phrase, it stands for up to `LONGEST_GAP` tokens.
const GAP: &str = "…";
const LONGEST_GAP: usize = 14;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Story,
    Input,
    Output,
    Constraints,
    Subtasks,
    Interaction,
    Notes,
    Samples,
    SampleInput,
    SampleOutput,
    /// The heading of a table with the input beside the output.
    SampleTable,
    /// A button beside a heading.
    Copy,
}

/// `words/english.toml` says what each is for.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Line,
    Cases,
    Queries,
    Integer,
    Real,
    Text,
    Letter,
    HowMany,
    Counter,
    BeforeOrdinal,
    AfterOrdinal,
    Then,
    Contains,
    Explains,
    UntilTheEnd,
    Is,
    Of,
    And,
    Or,
    To,
    Between,
    AtMost,
    AtLeast,
    Below,
    Above,
    Exactly,
    Multiple,
    Length,
    OfLength,
    SameLength,
    Sum,
    Magnitude,
    Places,
    Positive,
    NonNegative,
    NonZero,
    NonEmpty,
    Odd,
    Even,
    Every,
    Condition,
    Maybe,
    Promise,
    Restriction,
    Answer,
    Subtask,
    AllTests,
    TimeLimit,
    MemoryLimit,
    Tolerance,
    AnyCase,
    SeveralAnswers,
    Interactive,
    Spacing,
    Filler,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    Distinct,
    Ascending,
    Descending,
    Increasing,
    Decreasing,
    Permutation,
    Symmetric,
    Balanced,
    NoLeadingZero,
    /// From here on, they are of a graph.
    Tree,
    Simple,
    NoLoops,
    NoRepeatedEdges,
    Connected,
    Acyclic,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sense {
    Word(Meaning),
    Property(Property),
    Number(i128),
    /// An alphabet, as a spec writes it.
    Letters(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Language {
    headings: BTreeMap<Section, Vec<String>>,
    words: BTreeMap<Meaning, Vec<String>>,
    properties: BTreeMap<Property, Vec<String>>,
    /// From one up.
    numbers: Vec<String>,
    letters: BTreeMap<String, Vec<String>>,
    units: BTreeMap<String, Vec<String>>,
}

#[derive(Default)]
struct Vocabulary {
    headings: HashMap<String, Section>,
    /// By their first word, the longest first.
    phrases: HashMap<String, Vec<(Vec<String>, Sense)>>,
    units: HashMap<String, String>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let (mut all, mut senses) = (Vocabulary::default(), Vec::new());
    for text in LANGUAGES {
        let language: Language = toml::from_str(text).expect("it is tested");
        (all.headings).extend(spelled(language.headings).map(|(text, it)| (letters_of(&text), it)));
        all.units.extend(spelled(language.units));
        let numbers = (1..)
            .zip(language.numbers)
            .map(|(it, text)| (it, vec![text]));
        senses.extend(spelled(numbers).map(|(text, it)| (text, Sense::Number(it))));
        senses.extend(spelled(language.letters).map(|(text, it)| (text, Sense::Letters(it))));
        senses.extend(spelled(language.properties).map(|(text, it)| (text, Sense::Property(it))));
        senses.extend(spelled(language.words).map(|(text, it)| (text, Sense::Word(it))));
    }
    for (text, sense) in senses {
        let words = Vec::from_iter(tokens(&text).into_iter().map(|it| it.text));
        all.phrases
            .entry(words[0].clone())
            .or_default()
            .push((words, sense));
    }
    for phrases in all.phrases.values_mut() {
        phrases.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
    }
    all
});

/// Each way to spell each phrase of a table, with what it stands for.
fn spelled<T: Clone>(
    table: impl IntoIterator<Item = (T, Vec<String>)>,
) -> impl Iterator<Item = (String, T)> {
    table.into_iter().flat_map(|(sense, phrases)| {
        let spellings = phrases.into_iter().flat_map(|it| spellings(&it));
        spellings.map(move |text| (text, sense.clone()))
    })
}

/// `{a,b} c` is `a c` or `b c`.
fn spellings(phrase: &str) -> Vec<String> {
    let Some(((before, choices), after)) =
        (phrase.split_once('}')).and_then(|(front, after)| Some((front.split_once('{')?, after)))
    else {
        return vec![phrase.to_owned()];
    };
    let chosen = |choice| spellings(&format!("{before}{choice}{after}"));
    choices.split(',').flat_map(chosen).collect()
}

fn letters_of(text: &str) -> String {
    text.to_lowercase()
        .replace(|it: char| !it.is_alphabetic(), "")
}

/// Marks, numbers and a button around it do not count.
pub fn heading(line: &str) -> Option<Section> {
    let letters = letters_of(Some(line).filter(|it| it.len() < 80)?);
    let headings = &VOCABULARY.headings;
    let mut buttons = headings.iter().filter(|it| *it.1 == Section::Copy);
    let bare = buttons.find_map(|it| letters.strip_suffix(it.0).filter(|it| !it.is_empty()));
    headings.get(bare.unwrap_or(&letters)).copied()
}

/// The longest phrase that begins the tokens, and how many it takes: those up to its first gap.
pub fn phrase(tokens: &[Token]) -> Option<(&'static Sense, usize)> {
    let phrases = VOCABULARY
        .phrases
        .get(&tokens.first()?.text.to_lowercase())?;
    let (words, sense) = phrases.iter().find(|(words, _)| begins(tokens, words))?;
    Some((sense, words.iter().take_while(|it| *it != GAP).count()))
}

fn begins(tokens: &[Token], words: &[String]) -> bool {
    match (words, tokens) {
        ([], _) => true,
        ([gap, words @ ..], _) if gap == GAP => {
            (0..tokens.len().min(LONGEST_GAP)).any(|skipped| begins(&tokens[skipped..], words))
        }
        ([word, words @ ..], [token, tokens @ ..]) => {
            token.kind != Kind::Quoted
                && token.text.eq_ignore_ascii_case(word)
                && begins(tokens, words)
        }
        _ => false,
    }
}

pub fn knows(token: &Token) -> bool {
    phrase(std::slice::from_ref(token)).is_some()
}

/// As `units` reads it.
pub fn unit(word: &str) -> Option<&'static str> {
    VOCABULARY
        .units
        .get(&word.to_lowercase())
        .map(String::as_str)
}
