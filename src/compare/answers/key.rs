//! What counts in the stored answers, which may have a prompt and wording of their own.

use std::collections::{HashMap, HashSet};

use super::words::{Role, Word, counted, in_prompts, split};
use crate::compare::number::Tolerance;
use crate::compare::rules::{Comparison, TokenRules};

pub struct AnswerKey {
    pub(super) rules: TokenRules,
    pub(super) answers: Vec<Vec<Word>>,
    /// Each word that counts in some answer.
    pub(super) vocabulary: HashSet<String>,
    /// Some answer has a part that looks like a prompt, such as `Case 2:`.
    pub(super) prompts_count: bool,
}

impl AnswerKey {
    /// `None` unless two of the answers differ, since only that tells an answer from its wording.
    pub fn new(rules: TokenRules, answers: &[Vec<u8>]) -> Option<Self> {
        let mut answers = Vec::from_iter(answers.iter().map(|it| split(it, rules.ignore_case)));
        let differs_at = |&at: &usize| {
            let words = answers.iter().map(|it| it.get(at).map(|word| &word.text));
            HashSet::<_>::from_iter(words).len() > 1
        };
        let shared = (0..answers.iter().map(Vec::len).max()?).find(differs_at)?;
        let prompt = shared_prompt(&answers[0][..shared]);
        let wording = wording(&Vec::from_iter(answers.iter().map(|it| &it[prompt..])));
        for word in answers.iter_mut().flat_map(|it| &mut it[prompt..]) {
            if !wording.contains(&word.text) {
                word.role = Role::Counted;
            }
        }
        let prompts_count = (answers.iter_mut()).any(|it| in_prompts(it).any(|word| word.counts()));
        Some(Self {
            rules,
            vocabulary: (answers.iter().flat_map(|it| counted(it)).map(str::to_owned)).collect(),
            prompts_count,
            answers,
        })
    }

    /// Numbers agree by value, but zeros in front are part of the form, as in `01:05`.
    pub(super) fn agree(&self, expected: &str, got: &str) -> bool {
        let is_value = |it: &[u8]| {
            !matches!(it, [b'0', b'0'..=b'9', ..]) && it.last().is_some_and(u8::is_ascii_digit)
        };
        let mut tolerance = Tolerance::of(Comparison::Answers(self.rules));
        let [expected, got] = [expected, got].map(str::as_bytes);
        expected == got
            || is_value(expected) && is_value(got) && tolerance.has_same_value(expected, got)
    }
}

/// How much of the start that all the answers share asks for input. A label after an earlier
/// one, as in `min: 0, max:`, has an answer before it.
fn shared_prompt(start: &[Word]) -> usize {
    let is_prompt = |part: &&[Word]| part[0].has_letters() && part[part.len() - 1].ends_prompt();
    let parts = start.split_inclusive(Word::ends_prompt);
    parts.take_while(is_prompt).map(<[Word]>::len).sum()
}

/// The words that every answer has, as often and in the same order, but for a line's only word
/// and a word in capitals. There are none if that would take all of an answer, or what `not` denies.
fn wording<'a>(answers: &[&'a [Word]]) -> HashSet<String> {
    let tally = |words: &&'a [Word]| {
        let mut counts = HashMap::<&str, usize>::new();
        for word in words.iter().filter(|it| !it.is_number) {
            *counts.entry(&word.text).or_default() += 1;
        }
        counts
    };
    let tallies = Vec::from_iter(answers.iter().map(tally));
    let mut alike = tallies[0].clone();
    alike.retain(|word, count| tallies.iter().all(|it| it.get(word) == Some(count)));
    alike.retain(|word, _| word.len() == 1 || !word.chars().all(char::is_uppercase));
    for line in answers[0].chunk_by(|a, b| a.line == b.line) {
        if let [only] = line {
            alike.remove(&*only.text);
        }
    }
    let is_alike = |word: &&Word| alike.contains_key(&*word.text);
    let in_order =
        |words: &'a [Word]| Vec::from_iter(words.iter().filter(is_alike).map(|it| &it.text));
    let can_spare = |words: &&'a [Word]| {
        let mut rest = words.iter().filter(|it| !is_alike(it)).peekable();
        rest.peek().is_some()
            && !rest.any(Word::is_negation)
            && in_order(words) == in_order(answers[0])
    };
    match answers.iter().all(can_spare) {
        true => alike.into_keys().map(str::to_owned).collect(),
        false => HashSet::new(),
    }
}
