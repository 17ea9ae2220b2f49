//! A web page, TeX or Markdown as the plain Markdown that `sections` reads.

use std::collections::HashMap;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::notation::{NOTATION, by_spelling, expanded, without_tex_comments};
use crate::text::mentions;

/// How far up an end tag looks for its start.
const MOST_UNCLOSED: usize = 64;
const TEX_MARKS: [&str; 4] = [r"\section", r"\problemname", r"\InputFile", "{Input}"];

type Forms<'f> = HashMap<&'f str, &'f str>;

#[derive(Default)]
struct Element {
    name: String,
    /// What its end adds to the text. `None` if it is not shown.
    closing: Option<&'static str>,
    is_verbatim: bool,
    children: usize,
}

fn is_html(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("</") && !text.contains("\n### ")
}

/// Neither tags nor dollars mark its formulas, so copying may have broken them.
pub fn is_paste(text: &str) -> bool {
    !is_html(text) && text.matches('$').count() < 4
}

pub fn to_markdown(text: &str) -> String {
    let markdown = match text {
        _ if is_html(text) => from_html(text),
        _ if mentions(text, &TEX_MARKS) => expanded(&without_tex_comments(text)),
        _ => tidied(text),
    };
    // Nested elements leave many empty paragraphs, but those of a block are data.
    let mut in_block = false;
    let paragraphs = markdown.split("\n\n").filter(|paragraph| {
        in_block ^= paragraph.lines().filter(|it| is_fence(it)).count() % 2 == 1;
        in_block || !paragraph.trim().is_empty()
    });
    Vec::from_iter(paragraphs).join("\n\n")
}

/// Whether the line begins or ends a preformatted block.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn from_html(page: &str) -> String {
    let mut forms = Forms::from_iter(by_spelling(&NOTATION.elements));
    // AtCoder's Japanese is shown only where there is no English.
    forms.extend((!page.contains("lang-en")).then_some((".lang-ja", "@")));
    let mut text = String::new();
    let mut open = vec![Element::default()];
    open[0].closing = Some("");
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let depth = open.len() - 1;
        let parent = &mut open[depth];
        match token {
            Token::StartTag(tag) => {
                parent.children += 1;
                let form = form_of(&tag, parent, &forms).unwrap_or("@");
                let (opening, closing) = form.split_once('@').unwrap_or((form, ""));
                let is_shown = parent.closing.is_some() && !form.is_empty();
                text.extend(is_shown.then_some(opening));
                let name = String::from_utf8_lossy(&tag.name).into_owned();
                let is_verbatim = parent.is_verbatim || name == "pre";
                let is_void = tag.self_closing || !form.is_empty() && !form.contains('@');
                open.extend((!is_void).then_some(Element {
                    name,
                    closing: is_shown.then_some(closing),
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

/// What the table `elements` makes of the parent's latest child.
fn form_of<'f>(tag: &StartTag<()>, parent: &Element, forms: &Forms<'f>) -> Option<&'f str> {
    let value = |key: &str| tag.attributes.get(key.as_bytes()).map_or(&[][..], |it| it);
    let attribute = |key| String::from_utf8_lossy(value(key));
    let name = String::from_utf8_lossy(&tag.name).into_owned();
    let mut keys = vec![format!("{} {}", parent.name, parent.children)];
    keys.push(format!("={}", attribute("type")));
    // The class of MathJax's container would hide the formula in it.
    keys.extend(name.starts_with("mjx").then(|| name.clone()));
    keys.extend(attribute("class").split(' ').map(|it| format!(".{it}")));
    keys.push(name);
    let form = keys.iter().find_map(|it| forms.get(&**it))?;
    // Within a block, only lines and mathematics are marked.
    let is_prose = form.contains('⟪') || form.starts_with("\n\n");
    (!parent.is_verbatim || !is_prose).then_some(form)
}

/// Without addresses, tags that stand alone on a line, and Library Checker's Japanese. A block is
/// left as it is.
fn tidied(text: &str) -> String {
    // In plain text, a tag or a row of tildes is more likely a line of a sample.
    let is_markdown = mentions(text, &["\n# ", "\n## ", "\n### "]);
    let mut lines = Vec::new();
    let mut open_div = None;
    let mut is_wanted = true;
    let mut open_fence = None;
    for mut line in text.lines() {
        let has_tildes = is_markdown && line.starts_with("~~~");
        let fence = is_fence(line).then_some('`').or(has_tildes.then_some('~'));
        // Only its own kind of fence ends a block.
        if fence.is_some() && (open_fence.is_none() || open_fence == fence) {
            open_fence = open_fence.xor(fence);
            line = "```";
        }
        let in_block = open_fence.is_some();
        if let Some(language) = line.strip_prefix("@{lang.") {
            is_wanted = !language.starts_with("ja");
            line = "";
        } else if let Some(tag) = lone_tag(line).filter(|_| is_markdown && !in_block) {
            line = "";
            // A division with nothing else in it was a preformatted block.
            if let ("/div", Some(start)) = (tag, open_div) {
                line = "```";
                lines[start] = line.to_owned();
            }
            open_div = (tag == "div" && is_wanted).then_some(lines.len());
        }
        if is_wanted && !line.starts_with("@{example") {
            lines.push(if in_block {
                line.to_owned()
            } else {
                without_addresses(line)
            });
        }
    }
    lines.join("\n")
}

fn lone_tag(line: &str) -> Option<&str> {
    let tag = line.trim().strip_prefix('<')?.strip_suffix('>')?;
    let name = tag.trim_matches('/');
    (!name.is_empty() && name.bytes().all(|it| it.is_ascii_lowercase())).then_some(tag)
}

fn without_addresses(line: &str) -> String {
    let mut parts = line.split("](http");
    let first = parts.next().into_iter();
    String::from_iter(first.chain(parts.map(|it| it.split_once(')').map_or(it, |it| it.1))))
}
