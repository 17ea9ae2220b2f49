//! A problem as the extension sends it, and the files that it becomes.

use std::fs;
use std::io;
use std::path::Path;

use serde::Deserialize;
use toml::Value;

use crate::text::printable_line;

/// In characters, which at four bytes each still make a legal name.
const LONGEST_NAME: usize = 50;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In ms and in MB. One that the extension could not read on the page is null or 0.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<PageSample>,
    #[serde(default)]
    input: Stream,
    #[serde(default)]
    output: Stream,
}

#[derive(Deserialize)]
struct PageSample {
    input: String,
    output: String,
}

#[derive(Default, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Stream {
    #[default]
    #[serde(alias = "stdin", alias = "stdout")]
    Standard,
    #[serde(rename_all = "camelCase")]
    File { file_name: String },
    /// The newest download whose name matches, in a contest that is run on one's own machine.
    Regex,
}

impl Task {
    /// The start of its `problem.toml`, by which it is known if it comes again.
    pub fn heading(&self) -> String {
        let url = printable_line(&self.url);
        let title = Value::from(self.name.as_str());
        format!("# {url}\nschema = 1\ntitle = {title}\n")
    }

    /// Fills an empty folder.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let write = |path: &str, text: &str| fs::write(folder.join(path), text);
        fs::create_dir(folder.join("tests"))?;
        if self.interactive {
            write("statement.md", &self.dialogues())?;
        } else {
            for (sample, number) in self.tests.iter().zip(1..) {
                write(&format!("tests/sample-{number}.in"), &sample.input)?;
                write(&format!("tests/sample-{number}.out"), &sample.output)?;
            }
        }
        write("problem.toml", &self.settings())
    }

    /// An interactive problem's samples, as Markdown.
    fn dialogues(&self) -> String {
        let indented = |text: &str| String::from_iter(text.lines().map(|it| format!("    {it}\n")));
        let mut text = "This problem is interactive.\n".to_owned();
        for (sample, number) in self.tests.iter().zip(1..) {
            let reads = indented(&sample.input);
            text += &format!("\nIn sample {number}, the solution reads\n\n{reads}\n");
            text += &format!("and writes\n\n{}", indented(&sample.output));
        }
        text
    }

    /// What about it could mislead.
    pub fn warnings(&self) -> Vec<&'static str> {
        let mut warnings = Vec::new();
        if self.interactive {
            warnings.push(
                "it is interactive, so its samples are dialogues and not tests: they are in \
                 statement.md; to judge it, write an interactor and give it with --interactor",
            );
        } else if self.tests.iter().any(|it| it.output.trim().is_empty()) {
            warnings.push("a sample's answer is empty; compare it with the page");
        }
        if self.tests.is_empty() {
            warnings.push("the page gave no samples; put some in tests/");
        }
        if self.time_limit < Some(1.0) || self.memory_limit < Some(1.0) {
            warnings.push("the page lacks a limit, so a default stands in; set it in problem.toml");
        }
        if let Stream::Regex = self.input {
            warnings.push("its input is a file to download; here, solutions use stdin and stdout");
        }
        warnings
    }

    fn settings(&self) -> String {
        let limit = |key, amount: Option<f64>, unit| match amount {
            Some(amount @ 1.0..) => format!("{key} = \"{amount}{unit}\"\n"),
            _ => String::new(),
        };
        let file = |key, stream: &Stream| match stream {
            Stream::File { file_name } => format!("{key} = {}\n", Value::from(&**file_name)),
            _ => String::new(),
        };
        let limits =
            limit("time", self.time_limit, "ms") + &limit("memory", self.memory_limit, "MB");
        let files = file("input", &self.input) + &file("output", &self.output);
        match files.is_empty() || self.interactive || matches!(self.input, Stream::Regex) {
            true => format!("{}\n[limits]\n{limits}", self.heading()),
            false => format!("{}\n[limits]\n{limits}\n[files]\n{files}", self.heading()),
        }
    }
}

/// Letters and digits of any script, with hyphens for all else.
pub fn folder_name(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|it: char| !it.is_alphanumeric());
    let name = Vec::from_iter(words.filter(|it| !it.is_empty())).join("-");
    match String::from_iter(name.chars().take(LONGEST_NAME)).trim_end_matches('-') {
        "" => "problem".to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_plain_name() {
        for (title, name) in [
            ("G. Castle Defense", "g-castle-defense"),
            ("B - Vasya's Array (Easy)", "b-vasyas-array-easy"),
            ("../x", "x"),
            ("/etc/passwd", "etc-passwd"),
            ("--help $(id)\n\0", "help-id"),
            ("P1001 回文数", "p1001-回文数"),
            ("..", "problem"),
        ] {
            assert_eq!(folder_name(title), name);
        }
        assert_eq!(folder_name(&"𠀀".repeat(1000)).len(), 200);
    }
}
