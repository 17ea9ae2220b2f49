//! Reads the answers out of all that one program printed.
//!
//! Numbers, the answers' own words and negations count, unless they are in a prompt, or are the
//! same in every test, or only repeat the input. Every other word must be one that the program
//! prints whenever it gives that answer.

use std::collections::{HashMap, HashSet};

use super::key::AnswerKey;
use super::words::{Role, Word, counted, in_prompts, split};
use crate::text::{excerpt, printable_line};

/// How far into an input a repeated word is looked for.
const MOST_INPUT_WORDS: usize = 100;

pub struct Printed {
    /// The position of the test's answer in the key.
    pub test: usize,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

struct Reading<'a> {
    answer: &'a [Word],
    /// What counts in the answer.
    expected: Vec<&'a str>,
    input: Vec<Word>,
    words: Vec<Word>,
}

/// For each of `printed`, what is wrong with it besides its wording, if anything is.
pub fn faults(key: &AnswerKey, printed: &[Printed]) -> Vec<Option<String>> {
    let reading = |it: &Printed| Reading {
        answer: &key.answers[it.test],
        expected: counted(&key.answers[it.test]),
        input: split(&it.input, key.rules.ignore_case),
        words: split(&it.output, key.rules.ignore_case),
    };
    let mut readings = Vec::from_iter(printed.iter().map(reading));
    let mut outputs_with = HashMap::<String, usize>::new();
    for word in readings.iter().flat_map(|it| vocabulary(&it.words)) {
        *outputs_with.entry(word.to_owned()).or_default() += 1;
    }
    for reading in &mut readings {
        reading.assign_roles(key, |word| outputs_with[word] == printed.len());
    }
    find_idle_words(key, &mut readings);

    // For each answer that the program gives, the words that always come with it.
    let mut usual = HashMap::<Vec<&str>, HashSet<&str>>::new();
    for Reading { words, .. } in &readings {
        let own = vocabulary(words);
        let shared = usual.entry(counted(words)).or_insert_with(|| own.clone());
        shared.retain(|word| own.contains(word) && outputs_with[*word] > 1);
    }
    // Where every answer is numbers, no word can be a part of one.
    let has_letters = |word: &String| word.starts_with(char::is_alphabetic);
    let words_are_free = !key.vocabulary.iter().any(has_letters);
    let fault = |reading: &Reading| {
        let usual = &usual[&counted(&reading.words)];
        let is_usual = |it: &Word| usual.contains(&*it.text) || words_are_free && it.has_letters();
        reading.fault(key, is_usual)
    };
    readings.iter().map(fault).collect()
}

/// Goes through the words that count, as a table with a row for each output. A column is idle if it
/// is not the next word of the answers, and is the same in every row or repeats the input.
fn find_idle_words(key: &AnswerKey, readings: &mut [Reading]) {
    let fewest = (readings.len() / 2 + 1).max(2);
    let counted_at =
        |it: &Reading| Vec::from_iter((0..it.words.len()).filter(|&at| it.words[at].counts()));
    let places = Vec::from_iter(readings.iter().map(counted_at));
    // The columns so far that are not idle.
    let mut kept = 0;
    for column in 0.. {
        let rows = Vec::from_iter((0..places.len()).filter(|&row| column < places[row].len()));
        if rows.len() < fewest {
            return;
        }
        let got = |row: usize| &readings[row].words[places[row][column]].text;
        let how_many =
            |holds: &dyn Fn(usize) -> bool| rows.iter().filter(|&&row| holds(row)).count();
        let is_right = |row: usize| {
            (readings[row].expected.get(kept)).is_some_and(|it| key.agree(it, got(row)))
        };
        let has_spare =
            |row: usize| places[row].len() - column + kept > readings[row].expected.len();
        let repeats = |at: usize| {
            let typed = |row: usize| readings[row].input.get(at);
            (rows.iter()).all(|&row| typed(row).is_some_and(|it| key.agree(&it.text, got(row))))
        };
        // A word that is wrong in a few tests is still the answer, unless another could be.
        let right = how_many(&is_right);
        let spare = how_many(&has_spare);
        let is_answer = right == rows.len() || 2 * right > rows.len() && 2 * spare < rows.len();
        let is_constant = rows.iter().all(|&row| got(row) == got(rows[0]));
        if is_answer || !is_constant && !(0..MOST_INPUT_WORDS).any(repeats) {
            kept += 1;
            continue;
        }
        for row in rows {
            readings[row].words[places[row][column]].role = Role::Idle;
        }
    }
}

impl Reading<'_> {
    fn assign_roles(&mut self, key: &AnswerKey, is_always_there: impl Fn(&str) -> bool) {
        let input = vocabulary(&self.input);
        for word in &mut self.words {
            let is_data = input.contains(&*word.text) && !is_always_there(&word.text);
            let is_known = key.vocabulary.contains(&word.text);
            if word.is_number || word.is_negation() || is_data || is_known {
                word.role = Role::Counted;
            }
        }
        for word in in_prompts(&mut self.words).filter(|_| !key.prompts_count) {
            if word.counts() && !word.is_negation() {
                word.role = Role::Prompt;
            }
        }
    }

    fn fault(&self, key: &AnswerKey, is_usual: impl Fn(&Word) -> bool) -> Option<String> {
        let show = |words: &[&str]| excerpt(&printable_line(&words.join(" ")), 1, 60);
        let expected = &self.expected;
        let got = counted(&self.words);
        if got.len() != expected.len() || !expected.iter().zip(&got).all(|(a, b)| key.agree(a, b)) {
            let has_other_case = |word: &&str| {
                let mut words = self.words.iter().map(|it| &it.text);
                !got.contains(word) && words.any(|it| it != word && it.eq_ignore_ascii_case(word))
            };
            let shown = show(expected);
            let given = show(&got);
            let mut fault = format!("wording aside, expected \"{shown}\", got \"{given}\"");
            if expected.iter().any(has_other_case) {
                fault += "; case counts without --ignore-case";
            }
            return Some(fault);
        }
        let is_suspect = |&(at, word): &(usize, &Word)| match word.role {
            Role::Wording => !is_usual(word),
            Role::Idle => !stands_apart(&self.words, at),
            Role::Counted | Role::Prompt => false,
        };
        if let Some((_, word)) = self.words.iter().enumerate().find(is_suspect) {
            let word = show(&[&word.text]);
            let fault = format!("the answer is there, but so is \"{word}\", which may change it");
            return Some(fault);
        }
        let message = "the right values have each other's labels";
        swaps_labels(self.answer, &self.words).then(|| message.to_owned())
    }
}

fn vocabulary(words: &[Word]) -> HashSet<&str> {
    words.iter().map(|it| &*it.text).collect()
}

/// Whether an idle word is plainly no part of the answer. It may be a part in `not odd`, in
/// `odd even`, on a line of its own, or under the same label as the answer.
fn stands_apart(words: &[Word], idle: usize) -> bool {
    let is_on_line = |it: &&Word| it.line == words[idle].line;
    let tells = |it: &&Word| it.role != Role::Idle && !it.is_stop();
    let earlier = words[..idle].iter().rev();
    let before = earlier.take_while(is_on_line).find(tells);
    let after = words[idle..].iter().take_while(is_on_line).find(tells);
    let is_among_wording =
        before.or(after).is_some() && !before.iter().chain(&after).any(|it| it.counts());

    let text = |at: usize, by| Some(&words.get(at.checked_add_signed(by)?)?.text);
    let bears_on = |answer: usize| {
        let has_same = |by| text(idle, by).is_some() && text(idle, by) == text(answer, by);
        let denies = words[idle].is_negation() && words[answer].clause == words[idle].clause;
        denies || has_same(-1) && has_same(-2) || has_same(1) && has_same(2)
    };
    is_among_wording && !(0..words.len()).any(|at| words[at].counts() && bears_on(at))
}

/// As `max: 1, min: 9` does for `min: 1, max: 9`.
fn swaps_labels(answer: &[Word], output: &[Word]) -> bool {
    // For each plain word, how many that count come before its last use.
    let places = |words: &[Word]| {
        let mut places = HashMap::new();
        for (place, between) in words.split(Word::counts).enumerate() {
            let labels = between.iter().filter(|it| it.has_letters());
            places.extend(labels.map(|it| (it.text.to_lowercase(), place)));
        }
        places
    };
    let expected = places(answer);
    let got = places(output);
    let pairs = (expected.iter()).filter_map(|(word, place)| Some((place, got.get(word)?)));
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort();
    !pairs.is_sorted_by_key(|it| it.1)
}
