//! A web page, TeX or Markdown as the plain Markdown that `sections` reads.

use std::collections::HashMap;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::notation::{NOTATION, by_spelling, expanded, without_tex_comments};

/// How far up an end tag looks for its start.
const MOST_UNCLOSED: usize = 64;
const TEX_MARKS: [&str; 4] = [r"\section", r"\problemname", r"\InputFile", "{Input}"];

#[derive(Default)]
struct Element {
    name: String,
    /// What its end adds to the text. `None` if it is not shown.
    closing: Option<&'static str>,
    is_verbatim: bool,
    children: usize,
}

pub fn is_html(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("</") && !text.contains("\n### ")
}

pub fn to_markdown(text: &str) -> String {
    match text {
        _ if is_html(text) => from_html(text),
        _ if TEX_MARKS.iter().any(|it| text.contains(it)) => expanded(&without_tex_comments(text)),
        _ => tidied(text),
    }
}

fn from_html(page: &str) -> String {
    let mut forms = HashMap::<_, _>::from_iter(by_spelling(&NOTATION.elements));
    forms.extend((!page.contains("lang-en")).then_some((".lang-ja", "@")));
    let mut text = String::new();
    let mut open = vec![Element::default()];
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    open[0].closing = Some("");
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let depth = open.len() - 1;
        let parent = &mut open[depth];
        match token {
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name).into_owned();
                let values = |key: &str| tag.attributes.get(key.as_bytes()).into_iter();
                let text_of =
                    |key| String::from_iter(values(key).map(|it| String::from_utf8_lossy(it)));
                parent.children += 1;
                let mut keys = vec![format!("{} {}", parent.name, parent.children)];
                keys.push(format!("={}", text_of("type")));
                keys.extend(name.starts_with("mjx").then(|| name.clone()));
                keys.extend(text_of("class").split(' ').map(|it| format!(".{it}")));
                let form = keys.iter().chain([&name]).find_map(|it| forms.get(&**it));
                // Within a block, only lines and mathematics are marked.
                let is_marked = |it: &str| it.contains("⟪") || it.starts_with("\n\n");
                let form = form.filter(|it| !parent.is_verbatim || !is_marked(it));
                let form = form.copied().unwrap_or("@");
                let (opening, closing) = form.split_once('@').unwrap_or((form, ""));
                let closing = (parent.closing.is_some() && !form.is_empty()).then_some(closing);
                text.extend(closing.and(Some(opening)));
                let is_verbatim = parent.is_verbatim || name == "pre";
                let is_void = tag.self_closing || !form.is_empty() && !form.contains('@');
                open.extend((!is_void).then_some(Element {
                    name,
                    closing,
                    is_verbatim,
                    children: 0,
                }));
            }
            Token::EndTag(tag) => {
                let is_it = |&at: &usize| open[at].name.as_bytes() == &tag.name[..];
                let start = (1..=depth).rev().take(MOST_UNCLOSED).find(is_it);
                let closed = open.drain(start.unwrap_or(depth + 1)..);
                text.extend(closed.rev().flat_map(|it| it.closing));
            }
            Token::String(words) if parent.closing.is_some() => {
                let line_end = if parent.is_verbatim { "\n" } else { " " };
                text += &String::from_utf8_lossy(&words).replace('\n', line_end);
            }
            _ => {}
        }
    }
    text
}

/// Without addresses, tags that stand alone on a line, and Library Checker's Japanese.
fn tidied(text: &str) -> String {
    let mut lines = Vec::new();
    let mut open_div = None;
    let mut is_wanted = true;
    for mut line in text.lines() {
        let tag = line.trim().strip_prefix('<').unwrap_or_default();
        let is_name = |it: &&str| it.bytes().all(|it| it == b'/' || it.is_ascii_lowercase());
        if let Some(language) = line.strip_prefix("@{lang.") {
            is_wanted = !language.starts_with("ja");
            line = "";
        } else if let Some(tag) = tag.strip_suffix('>').filter(is_name) {
            line = "";
            // A division with nothing else in it was a preformatted block.
            if let ("/div", Some(start)) = (tag, open_div) {
                (lines[start], line) = ("```", "```");
            }
            open_div = (tag == "div" && is_wanted).then_some(lines.len());
        }
        lines.extend((is_wanted && !line.starts_with("@{example")).then_some(line));
    }
    let text = lines.join("\n");
    let mut parts = text.split("](http");
    let first = parts.next().into_iter();
    String::from_iter(first.chain(parts.map(|it| it.split_once(')').map_or(it, |it| it.1))))
}
