//! A web page as Markdown with TeX in it.
//!
//! A saved page holds each formula twice: as it is drawn, and as TeX or MathML. The drawing is left
//! out.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const VOID: [&str; 9] = [
    "br", "hr", "img", "input", "link", "meta", "source", "wbr", "col",
];
const UNSEEN: [&str; 11] = [
    "annotation",
    "button",
    "nav",
    "script",
    "select",
    "style",
    "svg",
    "template",
    "textarea",
    "title",
    "mjx-math",
];
/// How far up an end tag looks for its start.
const MOST_UNCLOSED: usize = 64;

struct Element {
    name: String,
    /// What its end adds to the text.
    closing: &'static str,
    is_hidden: bool,
    is_verbatim: bool,
    children: usize,
}

pub fn is_html(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("</") && !text.contains("\n### ")
}

pub fn to_markdown(page: &str) -> String {
    let has_english = page.contains("lang-en");
    let (mut text, mut open) = (String::new(), Vec::<Element>::new());
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match token {
            Token::StartTag(tag) => {
                let element = Element::new(&tag, open.last_mut(), has_english, &mut text);
                if !VOID.contains(&element.name.as_str()) && !tag.self_closing {
                    open.push(element);
                }
            }
            Token::EndTag(tag) => {
                let mut innermost = open.iter().rev().take(MOST_UNCLOSED);
                let depth = innermost.position(|it| it.name.as_bytes() == &tag.name[..]);
                let kept = open.len() - depth.map_or(0, |it| it + 1);
                for element in open.drain(kept..).rev().filter(|it| !it.is_hidden) {
                    text += element.closing;
                }
            }
            Token::String(words) => {
                let words = String::from_utf8_lossy(&words);
                match open.last() {
                    Some(parent) if parent.is_hidden => {}
                    Some(parent) if parent.is_verbatim => text += &words,
                    _ => text += &words.replace('\n', " "),
                }
            }
            _ => {}
        }
    }
    text
}

impl Element {
    /// Adds what its start stands for to `text`.
    fn new(
        tag: &StartTag<()>,
        parent: Option<&mut Self>,
        has_english: bool,
        text: &mut String,
    ) -> Self {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let attribute = |key: &str| match tag.attributes.get(key.as_bytes()) {
            Some(value) => String::from_utf8_lossy(value).into_owned(),
            None => String::new(),
        };
        let class = attribute("class");
        let is_tex = name == "script" && attribute("type").starts_with("math/tex");
        let is_drawing =
            class.starts_with("MathJax") && name != "mjx-container" || class.contains("katex-html");
        let is_hidden = UNSEEN.contains(&name.as_str()) && !is_tex
            || is_drawing
            || class.contains("lang-ja") && has_english
            || class.contains("btn-copy")
            || class.contains("copier")
            || attribute("style").replace(' ', "").contains("display:none")
                && !class.contains("lang-en")
            || parent.as_ref().is_some_and(|it| it.is_hidden);
        let is_within_verbatim = parent.as_ref().is_some_and(|it| it.is_verbatim);
        let place = parent.map(|parent| {
            parent.children += 1;
            (parent.name.as_str(), parent.children)
        });
        let (opening, closing) = match (name.as_str(), place) {
            (_, Some(("msub" | "msubsup" | "munder" | "munderover", 2))) | ("sub", _) => {
                ("_{", "}")
            }
            (_, Some(("msup", 2) | ("msubsup" | "munderover", 3))) | ("sup", _) => ("^{", "}"),
            (_, Some(("mfrac", 1))) => ("(", ")"),
            (_, Some(("mfrac", 2))) => ("/(", ")"),
            ("msqrt", _) => ("√(", ")"),
            ("var" | "math", _) => ("$", "$"),
            _ if is_tex || class == "tex-span" => ("$", "$"),
            ("br", _) => ("\n", ""),
            ("div", _) if is_within_verbatim => ("", "\n"),
            _ if is_within_verbatim => ("", ""),
            ("pre", _) => ("\n```\n", "\n```\n"),
            ("code" | "tt" | "samp" | "kbd", _) => ("⟪", "⟫"),
            _ if class == "tex-font-style-tt" => ("⟪", "⟫"),
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => ("\n\n# ", "\n\n"),
            ("li", _) => ("\n- ", "\n"),
            ("img", _) => (" ▣ ", ""),
            ("p" | "div" | "section" | "ul" | "ol" | "hr" | "td" | "th" | "dt" | "dd", _) => {
                ("\n\n", "\n\n")
            }
            _ => ("", ""),
        };
        *text += if is_hidden { "" } else { opening };
        Self {
            is_verbatim: is_within_verbatim || name == "pre",
            name,
            closing,
            is_hidden,
            children: 0,
        }
    }
}
