//! Divides Markdown or plain text into its sections, and takes out the samples.

use std::collections::VecDeque;

use super::markup;
use super::tokens::{Token, tokens};
use super::vocabulary::{self, Section, Section::*};

#[derive(Default)]
pub struct Passage {
    pub section: Section,
    /// It is preformatted.
    pub is_block: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// The passages, with the samples taken out of them; and the samples.
pub fn divide(text: &str) -> (Vec<Passage>, Vec<Sample>) {
    let mut passages = Vec::new();
    let mut samples = Vec::<Sample>::new();
    let mut all = by_headings(text).into_iter().peekable();
    // A table gives both its headings before either of its blocks.
    let mut awaited = VecDeque::new();
    let mut has_blocks = false;
    while let Some(mut passage) = all.next() {
        let is_block = passage.is_block;
        let lacks_output = samples.last().is_some_and(|it| it.output.is_none());
        match (passage.section, is_block) {
            (Samples, true) if lacks_output => awaited.push_back(SampleOutput),
            (Samples, true) => awaited.push_back(SampleInput),
            (SampleTable, false) => awaited.extend([SampleInput, SampleOutput]),
            (role @ (SampleInput | SampleOutput), false) => awaited.push_back(role),
            (section, _) if section < Samples => awaited.clear(),
            _ => {}
        }
        // Where samples are in blocks, what is in none is about them.
        has_blocks = has_blocks && !samples.is_empty() || is_block && !awaited.is_empty();
        let is_prose = has_blocks || all.peek().is_some_and(|it| it.is_block);
        let text = &mut passage.text;
        while (is_block && !text.is_empty() || !is_prose && !text.trim().is_empty())
            && let Some(role) = awaited.pop_front()
        {
            *text = text.trim_start_matches(['\n', '\t']).replace('\u{a0}', " ");
            let length = match (is_block, role, awaited.is_empty()) {
                (false, SampleOutput, _) => output_length(text),
                // The first cell of a pasted table.
                (false, _, false) => text.find('\t').or(text.find("\n\n")).unwrap_or(0),
                _ => text.len(),
            };
            add_to_samples(&mut samples, role, text.drain(..length).as_str());
        }
        if passage.section >= Samples {
            passage.section = Story;
        }
        passages.push(passage);
    }
    (passages, samples)
}

/// An input begins a sample, and an output completes the last.
fn add_to_samples(samples: &mut Vec<Sample>, role: Section, text: &str) {
    let lines = Vec::from_iter(text.lines().map(str::trim_end));
    let text = lines.join("\n").trim_matches('\n').to_owned() + "\n";
    match (role, samples.last_mut()) {
        (SampleInput, _) if text != "\n" => samples.push(Sample {
            input: text,
            output: None,
        }),
        (SampleOutput, Some(sample)) if sample.output.is_none() => sample.output = Some(text),
        _ => {}
    }
}

/// With no block around it, an output ends where its explanation, or the page's footer, begins:
/// at a line that is more like prose than its first.
fn output_length(text: &str) -> usize {
    // 2 for prose, 1 for several tokens with a word among them, and else 0.
    let wordiness = |line: &str| {
        let words = Vec::from_iter(tokens(line).into_iter().filter(Token::is_word));
        let is_spaced = line.trim_start().contains(' ');
        let is_prose = !line.is_ascii() || is_spaced && words.iter().any(vocabulary::knows);
        u8::from(is_prose) + u8::from(is_prose || is_spaced && !words.is_empty())
    };
    let first = text.lines().next().unwrap_or_default();
    let most = wordiness(first).max(tokens(first).iter().any(Token::is_word).into());
    let lines = text.split_inclusive('\n');
    let output = lines.take_while(|it| wordiness(it) <= most);
    output.map(str::len).sum()
}

/// Each heading begins a passage, and so does each end of a block. Text that follows a sample's
/// block is under `Copy`, which asks for no more of it.
fn by_headings(text: &str) -> Vec<Passage> {
    let mut passages = vec![Passage::default()];
    let mut in_samples = false;
    for line in text.lines() {
        let last = passages.len() - 1;
        let section = passages[last].section;
        let is_block = passages[last].is_block;
        let is_fence = markup::is_fence(line);
        let is_sample = in_samples || line.trim_end().ends_with(|it: char| it.is_ascii_digit());
        let (next, rest) = match heading_of(line, section).filter(|_| !is_block) {
            _ if is_fence && is_block && section > Samples => (Copy, ""),
            _ if is_fence => (section, ""),
            Some((Copy, _)) => continue,
            Some((Input, rest)) if is_sample => (SampleInput, rest),
            Some((Output, rest)) if is_sample => (SampleOutput, rest),
            Some(heading) => heading,
            None => {
                passages[last].text += &format!("{line}\n");
                continue;
            }
        };
        let passage = Passage {
            section: next,
            is_block: is_fence && !is_block,
            text: format!("{rest}\n"),
        };
        // Codeforces heads a page with `input` and `output`, for the names of the streams.
        if next == Input && section == Output {
            passages.iter_mut().for_each(|it| it.section = Story);
        }
        in_samples |= next >= Samples;
        passages.push(passage);
    }
    passages
}

/// The section that the line begins, and what follows the heading on it.
fn heading_of(line: &str, current: Section) -> Option<(Section, &str)> {
    let title = line.trim_start_matches('#');
    // `# S .` is a row of a grid.
    let has_word = (title.split(|it: char| !it.is_alphabetic())).any(|it| it.len() > 1);
    let is_marked = title != line && title.starts_with(' ') && has_word;
    let (lead, rest) = line.split_once([':', '：', '】']).unwrap_or((line, ""));
    let rest = rest.trim_start_matches(['*', ' ']);
    let is_sentence = lead.trim_end().ends_with(['.', '。']);
    match vocabulary::heading(lead).filter(|_| is_marked || !is_sentence) {
        Some(Notes) if current < Notes && !rest.is_empty() => None,
        Some(section) => Some((section, rest)),
        None if current <= Constraints => is_marked.then_some((current, title)),
        None => is_marked.then_some((Notes, title)),
    }
}
