//! Splits a text into words, numbers and signs, and knows which clause each is in.

const PROMPT_MARKS: [char; 6] = [':', '?', '>', '=', '：', '？'];
/// They end a clause, but do not set one answer apart from the next.
const STOPS: [&str; 6] = [",", ";", ".", "!", "，", "。"];
const NEGATIONS: [&str; 24] = [
    "not", "no", "non", "never", "neither", "nor", "cannot", "isnt", "nicht", "kein", "keine",
    "não", "nao", "pas", "niet", "geen", "nie", "inte", "ikke", "не", "不", "非", "没", "否",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wording,
    Counted,
    /// It could be an answer, but is in a prompt.
    Prompt,
    /// It could be an answer, but is the same in every test, or repeats the input.
    Idle,
}

#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub is_number: bool,
    pub line: usize,
    pub clause: usize,
    pub role: Role,
}

impl Word {
    pub fn counts(&self) -> bool {
        self.role == Role::Counted
    }

    /// As in `Enter a number:` and `sum =`.
    pub fn ends_prompt(&self) -> bool {
        self.text.contains(PROMPT_MARKS)
    }

    pub fn is_stop(&self) -> bool {
        STOPS.contains(&&*self.text)
    }

    pub fn is_negation(&self) -> bool {
        let text = self.text.to_lowercase();
        NEGATIONS.contains(&&*text) || text.ends_with("n't") || text.ends_with("n’t")
    }

    pub fn has_letters(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }
}

pub fn counted(words: &[Word]) -> Vec<&str> {
    let counted = words.iter().filter(|it| it.counts());
    counted.map(|it| &*it.text).collect()
}

/// A prompt runs from the first plain word of a clause to the `:` or the like that ends it.
pub fn in_prompts(words: &mut [Word]) -> impl Iterator<Item = &mut Word> {
    let clauses = words.chunk_by_mut(|a, b| a.clause == b.clause);
    let prompts = clauses.filter(|it| it.last().is_some_and(Word::ends_prompt));
    let is_before_it = |it: &&mut Word| it.counts() || !it.has_letters();
    prompts.flat_map(move |words| words.iter_mut().skip_while(is_before_it))
}

pub fn split(text: &[u8], ignore_case: bool) -> Vec<Word> {
    // A byte that is not UTF-8 stands for a letter of its own, so that two of them still differ.
    let mut chars = Vec::new();
    for chunk in text.utf8_chunks() {
        chars.extend(chunk.valid().chars());
        chars.extend(chunk.invalid().iter().map(|&it| char::from(it)));
    }
    if ignore_case {
        chars.iter_mut().for_each(char::make_ascii_lowercase);
    }
    let mut words = Vec::new();
    let mut at = 0;
    let mut line = 0;
    let mut clause = 0;
    while let Some(&first) = chars.get(at) {
        if first.is_whitespace() {
            let breaks = usize::from(first == '\n');
            at += 1;
            line += breaks;
            clause += breaks;
            continue;
        }
        let length = 1 + (at + 1..).take_while(|&it| goes_on(&chars, at, it)).count();
        // `an A` and `a B` differ only in the grade.
        let is_article = matches!(chars[at..], ['a', 'n', ' ', next, ..] if next.is_alphanumeric());
        let word = Word {
            text: String::from_iter(&chars[at..at + length - usize::from(is_article)]),
            is_number: starts_number(&chars, at),
            line,
            clause,
            role: Role::Wording,
        };
        clause += usize::from(word.ends_prompt() || word.is_stop());
        words.push(word);
        at += length;
    }
    words
}

/// A `-` after a digit is no sign, and a `.` after a letter or a digit starts no fraction.
fn starts_number(chars: &[char], at: usize) -> bool {
    let before = at.checked_sub(1).map_or(' ', |it| chars[it]);
    match chars[at..] {
        ['0'..='9', ..] => true,
        ['-', '0'..='9', ..] | ['-', '.', '0'..='9', ..] => !before.is_ascii_digit(),
        ['.', '0'..='9', ..] => !before.is_alphanumeric() && before != '.',
        _ => false,
    }
}

/// Whether the word that starts at `start` takes in the character at `at`.
fn goes_on(chars: &[char], start: usize, at: usize) -> bool {
    // Chinese and Japanese have no spaces, so each character is a word.
    let is_letter = |it: char| it.is_alphabetic() && !('\u{3000}'..'\u{a000}').contains(&it);
    let is_sign = |it: char| !it.is_alphanumeric() && !it.is_whitespace();
    match chars[at - 1..] {
        [_, '0'..='9', ..]
        | [_, '.' | 'e' | 'E', '0'..='9', ..]
        | [_, 'e' | 'E', '+' | '-', '0'..='9', ..]
        | ['e' | 'E', '+' | '-', ..]
            if starts_number(chars, start) =>
        {
            true
        }
        [_, '\'' | '’', next, ..] if is_letter(chars[start]) => is_letter(next),
        [_, next, ..] if is_letter(chars[start]) => is_letter(next),
        [last, next, ..] => is_sign(last) && is_sign(next) && !starts_number(chars, at),
        _ => false,
    }
}
