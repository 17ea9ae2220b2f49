//! Divides Markdown or plain text into its sections, and takes out the samples.

use std::collections::VecDeque;

use super::tokens::tokens;
use super::vocabulary::{self, Section};

pub struct Passage {
    pub section: Section,
    pub text: String,
    /// A preformatted block.
    pub is_verbatim: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// The passages that are no samples, and the samples.
pub fn divide(text: &str) -> (Vec<Passage>, Vec<Sample>) {
    let (mut passages, mut samples) = (Vec::new(), Vec::new());
    let mut all = by_headings(text).into_iter().peekable();
    // A table gives both its headings before either of its blocks.
    let mut awaited = VecDeque::new();
    while let Some(mut passage) = all.next() {
        let has_block = all.peek().is_some_and(|it| it.is_verbatim);
        if passage.section < Section::Samples {
            awaited.clear();
        } else if passage.is_verbatim {
            let is_next = passage.section == Section::Samples;
            let lacks_output = samples
                .last()
                .is_some_and(|it: &Sample| it.output.is_none());
            let turn = [Section::SampleInput, Section::SampleOutput][usize::from(lacks_output)];
            if let Some(role) = awaited.pop_front().or(is_next.then_some(turn)) {
                add(&mut samples, role, &passage.text);
                continue;
            }
        } else {
            awaited.extend(match passage.section {
                Section::SampleTable => vec![Section::SampleInput, Section::SampleOutput],
                Section::Samples | Section::Copy => vec![],
                role => vec![role],
            });
            let is_shown =
                !passage.text.trim().is_empty() && (!has_block || !is_prose(&passage.text));
            while is_shown && let Some(role) = awaited.pop_front() {
                let text = passage.text.trim_start_matches('\n');
                let length = match (role, awaited.is_empty()) {
                    (Section::SampleOutput, _) => output_length(text),
                    (_, true) => text.len(),
                    (_, false) => text
                        .trim_end()
                        .rfind("\n\n")
                        .or(text.find('\t'))
                        .unwrap_or(0),
                };
                add(&mut samples, role, &text[..length]);
                passage.text = text[length..].trim_start_matches('\t').to_owned();
            }
        }
        passage.section = passage.section.min(Section::Notes);
        passages.push(passage);
    }
    (passages, samples)
}

fn add(samples: &mut Vec<Sample>, role: Section, text: &str) {
    let text = text.replace('\u{a0}', " ");
    let lines = Vec::from_iter(text.lines().map(str::trim_end));
    let text = lines.join("\n").trim_matches('\n').to_owned() + "\n";
    match (role, samples.last_mut()) {
        (Section::SampleInput, _) if text != "\n" => samples.push(Sample {
            input: text,
            output: None,
        }),
        (Section::SampleOutput, Some(sample)) => _ = sample.output.get_or_insert(text),
        _ => {}
    }
}

/// With no block around it, an output ends where its explanation, or the page's footer, begins.
fn output_length(text: &str) -> usize {
    let first = text.lines().next().unwrap_or_default();
    let is_wordy = |line: &str| {
        line.split_whitespace()
            .any(|it| it.len() > 1 && it.contains(char::is_alphabetic))
    };
    let is_output = |line: &&str| {
        let is_unlike = is_prose(line) && !is_prose(first)
            || is_wordy(line) && line.contains(' ') && !is_wordy(first);
        !is_unlike
    };
    text.split_inclusive('\n')
        .take_while(is_output)
        .map(str::len)
        .sum()
}

fn is_prose(text: &str) -> bool {
    let is_common = |it: &&super::tokens::Token| {
        it.is_spelled() && !it.is_one_letter() && vocabulary::knows(it)
    };
    let tokens = tokens(text);
    !text.replace('\u{a0}', " ").is_ascii()
        || tokens.len() > 1 && tokens.iter().filter(is_common).count() > 0 && text.contains(' ')
}

/// Each heading begins a passage, and so does each end of a block. Text that follows a sample's
/// block is under `Copy`, which asks for no more of it.
fn by_headings(text: &str) -> Vec<Passage> {
    let begin = |section, is_verbatim| Passage {
        section,
        text: String::new(),
        is_verbatim,
    };
    let (mut passages, mut current) = (Vec::new(), begin(Section::Story, false));
    let (mut in_samples, mut section) = (false, Section::Story);
    for line in text.lines() {
        let is_fence = ["```", "~~~"]
            .iter()
            .any(|it| line.trim_start().starts_with(it));
        let (heading, rest) = heading_of(line, section)
            .filter(|_| !current.is_verbatim)
            .unzip();
        let next = match heading {
            _ if is_fence && current.is_verbatim && section > Section::Samples => {
                begin(Section::Copy, false)
            }
            _ if is_fence => begin(section, !current.is_verbatim),
            Some(Section::Copy) => continue,
            None => {
                current.text += &format!("{line}\n");
                continue;
            }
            Some(heading) => {
                let is_sample =
                    in_samples || line.contains(|it: char| it.is_ascii_digit()) && rest == Some("");
                section = match heading {
                    Section::Input if is_sample => Section::SampleInput,
                    Section::Output if is_sample => Section::SampleOutput,
                    other => other,
                };
                in_samples |= section >= Section::Samples;
                begin(section, false)
            }
        };
        passages.push(std::mem::replace(&mut current, next));
        current
            .text
            .extend(rest.filter(|it| !it.is_empty()).map(|it| format!("{it}\n")));
    }
    passages.push(current);
    // Codeforces heads a page with `input` and `output`, for the names of the streams.
    let last_input = passages.iter().rposition(|it| it.section == Section::Input);
    let first_output = passages.iter().position(|it| it.section == Section::Output);
    if let Some((input, _)) = last_input
        .zip(first_output)
        .filter(|(input, output)| output < input)
    {
        let start = passages[..input]
            .iter()
            .rposition(|it| it.section != Section::Input);
        (passages[..=start.unwrap_or(0)].iter_mut()).for_each(|it| it.section = Section::Story);
    }
    passages
}

/// The section that the line begins, and what follows the heading on it.
fn heading_of(line: &str, current: Section) -> Option<(Section, &str)> {
    let is_marked = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    let is_sentence = !is_marked && line.trim_end().ends_with(['.', '。']);
    let whole = vocabulary::heading(line).filter(|_| !is_sentence);
    let before_colon = line.split_once([':', '：', '】']).and_then(|(lead, rest)| {
        let section = vocabulary::heading(lead)
            .filter(|&it| it != Section::Notes || current >= Section::Notes);
        Some((section?, rest.trim_start_matches(['*', ' '])))
    });
    let is_named = is_marked && line.contains(char::is_alphabetic);
    let other = match current {
        Section::Story | Section::Input | Section::Constraints => current,
        _ => Section::Notes,
    };
    let other = is_named.then(|| (other, line.trim_start_matches('#')));
    before_colon.or(whole.map(|it| (it, ""))).or(other)
}
