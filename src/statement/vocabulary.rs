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
/// In a phrase, it stands for up to `MOST_SKIPPED` tokens.
const WILDCARD: &str = "…";
const MOST_SKIPPED: usize = 14;
/// In bytes.
const LONGEST_HEADING: usize = 80;

/// In the order of a page. Those from `Samples` on belong to the samples.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    #[default]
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

/// `words/english.toml` says what each is for. The nouns come first.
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
    Length,
    OfLength,
    SameLength,
    Sum,
    Magnitude,
    Every,
    Condition,
    Maybe,
    Promise,
    Restriction,
    Answer,
    Advice,
    Directed,
    Undirected,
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

/// What a phrase stands for: the table that has it, and its key there.
pub enum Sense {
    Word(Meaning),
    Adjective(String),
    Letters(String),
    Number(String),
    Property(String),
    Relation(String),
}

type Table<K> = BTreeMap<K, Vec<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Language {
    headings: Table<Section>,
    words: Table<Meaning>,
    adjectives: Table<String>,
    letters: Table<String>,
    numbers: Table<String>,
    properties: Table<String>,
    relations: Table<String>,
}

#[derive(Default)]
struct Vocabulary {
    headings: HashMap<String, Section>,
    /// By their first word.
    phrases: HashMap<String, Vec<(Vec<String>, Sense)>>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut all = Vocabulary::default();
    for text in LANGUAGES {
        let language: Language = toml::from_str(text).expect("it is tested");
        for (heading, section) in spelled(language.headings) {
            all.headings.insert(letters_of(&heading), section);
        }
        all.add(language.words, Sense::Word);
        all.add(language.adjectives, Sense::Adjective);
        all.add(language.letters, Sense::Letters);
        all.add(language.numbers, Sense::Number);
        all.add(language.properties, Sense::Property);
        all.add(language.relations, Sense::Relation);
    }
    all
});

impl Vocabulary {
    fn add<K: Clone>(&mut self, table: Table<K>, sense: fn(K) -> Sense) {
        for (text, key) in spelled(table) {
            let words = Vec::from_iter(tokens(&text).into_iter().map(|it| it.text));
            let alike = self.phrases.entry(words[0].clone()).or_default();
            alike.push((words, sense(key)));
        }
    }
}

/// Each way to spell each phrase of a table, with its key.
fn spelled<K: Clone>(table: Table<K>) -> impl Iterator<Item = (String, K)> {
    table.into_iter().flat_map(|(key, phrases)| {
        let spellings = phrases.into_iter().flat_map(|it| spellings(&it));
        spellings.map(move |text| (text, key.clone()))
    })
}

/// `{a,b} c` is `a c` or `b c`.
fn spellings(phrase: &str) -> Vec<String> {
    let [before, choices, after] = Vec::from_iter(phrase.splitn(3, ['{', '}']))[..] else {
        return vec![phrase.to_owned()];
    };
    let chosen = |choice| spellings(&format!("{before}{choice}{after}"));
    choices.split(',').flat_map(chosen).collect()
}

fn letters_of(text: &str) -> String {
    (text.to_lowercase()).replace(|it: char| !it.is_alphabetic(), "")
}

/// Marks, numbers and a button around it do not count.
pub fn heading(line: &str) -> Option<Section> {
    let letters = letters_of(Some(line).filter(|it| it.len() < LONGEST_HEADING)?);
    let of = |text: &str| VOCABULARY.headings.get(text).copied();
    let mut splits = (1..letters.len()).filter_map(|at| letters.split_at_checked(at));
    let before_button = splits.find(|it| of(it.1) == Some(Section::Copy));
    of(&letters).or_else(|| of(before_button?.0))
}

/// The longest phrase that begins the tokens, and how many it takes: those up to its first wildcard.
pub fn phrase(tokens: &[Token]) -> Option<(&'static Sense, usize)> {
    let first = tokens.first()?.text.to_lowercase();
    let alike = VOCABULARY.phrases.get(&first)?;
    let fitting = alike.iter().filter(|it| begins(tokens, &it.0));
    let (words, sense) = fitting.max_by_key(|it| it.0.len())?;
    Some((sense, words.iter().take_while(|it| *it != WILDCARD).count()))
}

/// That of the phrase that begins the tokens, if it is in the table `words`.
pub fn meaning(tokens: &[Token]) -> Option<Meaning> {
    match phrase(tokens)? {
        (Sense::Word(meaning), _) => Some(*meaning),
        _ => None,
    }
}

fn begins(tokens: &[Token], words: &[String]) -> bool {
    // Quotes may stand around the digits of "0 to 9", but not around a word.
    let is_bare = |it: &Token| it.kind != Kind::Quoted || it.text.parse::<u8>().is_ok();
    let is = |token: &Token, word| is_bare(token) && token.text.eq_ignore_ascii_case(word);
    let mut skips = 0..tokens.len().min(MOST_SKIPPED);
    match (words, tokens) {
        ([word, words @ ..], _) if word == WILDCARD => skips.any(|at| begins(&tokens[at..], words)),
        ([word, words @ ..], [token, tokens @ ..]) => is(token, word) && begins(tokens, words),
        _ => words.is_empty(),
    }
}

pub fn knows(token: &Token) -> bool {
    phrase(std::slice::from_ref(token)).is_some()
}
