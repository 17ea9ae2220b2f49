//! Takes a program out of the web page in which a course system packs what was typed into its form.
//!
//! Most such pages hold only a remark, and the system may have rewritten the rest: Moodle can turn
//! the `(n)` of `print(n)` into a picture. So a page counts only if its markup is plain and its text
//! has the marks of one language.

use html5gum::{Token, Tokenizer};

/// A language's extension, how some line must start, and what else the text must hold. The first
/// row that fits counts. Spaces are ignored.
const MARKS: [(&str, &str, &str); 12] = [
    ("cpp", "#include", "std::"),
    ("cpp", "#include", "usingnamespace"),
    ("cpp", "#include<cstdio>", "main("),
    ("c", "#include", "main("),
    ("java", "importjava.", "voidmain("),
    ("java", "publicclass", "voidmain("),
    ("go", "packagemain", "funcmain("),
    ("rs", "fnmain(", "print"),
    ("kt", "funmain(", "print"),
    ("js", "console.log(", "require("),
    ("py", "print(", "input("),
    ("py", "print(", "stdin"),
];

pub struct TypedProgram {
    pub text: String,
    /// `None` if some of the markup may stand for a part of the program.
    pub extension: Option<&'static str>,
}

impl TypedProgram {
    /// `None` for a remark.
    pub fn on_page(page: &str) -> Option<Self> {
        let (text, is_plain) = text_of(page);
        let lines = Vec::from_iter(text.lines().map(without_spaces));
        let (extension, ..) = MARKS.into_iter().find(|(_, start, part)| {
            lines.iter().any(|it| it.starts_with(start)) && lines.iter().any(|it| it.contains(part))
        })?;
        let extension = is_plain.then_some(extension);
        Some(Self { text, extension })
    }

    pub fn is_copy_of(&self, source: &str) -> bool {
        without_spaces(&self.text) == without_spaces(source)
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The text with its lines and indentation, and whether the markup did no more than lay it out.
fn text_of(page: &str) -> (String, bool) {
    let mut text = String::new();
    let mut is_plain = true;
    let mut is_title = false;
    let mut is_after_break = true;
    for Ok(token) in Tokenizer::new(page) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (&tag.name, true),
            Token::EndTag(tag) => (&tag.name, false),
            Token::String(words) if !is_title => {
                let words = String::from_utf8_lossy(words);
                // A line end in the markup, just after a tag that ended the line, is not another.
                let rest = words.strip_prefix('\n').filter(|_| is_after_break);
                text += rest.unwrap_or(&words);
                is_after_break = false;
                continue;
            }
            _ => continue,
        };
        match &name[..] {
            // Canvas heads the page with the assignment's name and the student's.
            b"title" | b"h1" => is_title = opens,
            b"br" => {
                text.push('\n');
                is_after_break = true;
            }
            b"p" | b"div" | b"pre" => {
                text.truncate(text.trim_end_matches([' ', '\t']).len());
                text.extend((!text.ends_with('\n')).then_some('\n'));
                is_after_break = true;
            }
            b"html" | b"head" | b"meta" | b"body" | b"span" | b"code" | b"font" | b"a" => {}
            _ => is_plain = false,
        }
    }
    let text = text.replace('\u{a0}', " ");
    (format!("{}\n", text.trim()), is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_indentation_come_through_each_editors_markup() {
        for page in [
            "<p>if input() &lt; 'a':</p>\n<p>&nbsp; print(1)</p>",
            "<p dir=ltr>if input() &lt; &#39;a&#39;:<br>\u{a0} print(1)<br></p><p><br></p>",
            "<div>if input() &lt; 'a':<br />\n  print(1)</div>",
            "<pre><code><span>if</span> input() &lt; 'a':\n  <span>print</span>(1)\n</code></pre>",
            "<title>Lab: Ana</title>\n<h1>Lab: Ana</h1>\n<div>\n  \
             <div>if input() &lt; 'a':</div>\n  <div>  print(1)</div>\n</div>",
        ] {
            let (text, is_plain) = text_of(page);
            assert!(is_plain, "{page}");
            assert_eq!(text, "if input() < 'a':\n  print(1)\n", "{page}");
        }
    }

    #[test]
    fn only_what_is_plainly_a_program_has_a_language() {
        for (page, expected) in [
            ("#include &lt;ctype.h&gt;<br>int main () {}", "c"),
            ("# include &lt;iostream&gt;<br>using namespace std;", "cpp"),
            ("public class A {<br>static void main(String[] a)", "java"),
            ("import sys<br>print(sys.stdin.read())", "py"),
            ("<p>Done</p>", ""),
            ("I used input() and print(), and #include in main().", ""),
            ("n = input()<br>print(1)<br>print<img alt=No>", "garbled"),
            ("print(input()<em>2</em>3)", "garbled"),
            ("#include <stdio.h><br>int main() {}", "garbled"),
        ] {
            let found =
                TypedProgram::on_page(page).map_or("", |it| it.extension.unwrap_or("garbled"));
            assert_eq!(found, expected, "{page}");
        }
    }
}
