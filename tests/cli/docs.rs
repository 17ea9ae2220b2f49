//! Runs each `console` block of the README and of every page under `docs/`, and compares what it
//! prints and how it exits. `PAGE=teachers` runs one page.
//!
//! In the expected output, `[..]` stands for any text within a line, and a line of `...` for any
//! lines. A command that does not exit with 0 ends with a line such as `[exit 1]`. A page's
//! commands share one folder, which has copies of `examples/` and `solutions/`, and `cd` lasts.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use walkdir::WalkDir;

use crate::listen::{Listening, task};
use crate::support::{BINARY, Desk, Ran, has, repository, search_path};

struct Example {
    command: String,
    output: Vec<String>,
    exit_code: i32,
}

impl Example {
    fn add_line(&mut self, line: &str) {
        let code = line
            .strip_prefix("[exit ")
            .and_then(|it| it.strip_suffix(']'));
        match code {
            Some(code) => self.exit_code = code.parse().unwrap(),
            None => self.output.push(line.to_owned()),
        }
    }

    fn is_shown_by(&self, ran: &Ran) -> bool {
        let expected = steady(self.output.iter().map(String::as_str));
        ran.code == Some(self.exit_code) && lines_match(&expected, &steady(ran.stdout.lines()))
    }
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut lines = page.lines();
    let mut block = None;
    while let Some(line) = lines.next() {
        match (block, line.strip_prefix("```"), line.strip_prefix("$ ")) {
            (None, language, _) => block = language,
            (Some(_), Some(_), _) => block = None,
            (Some("console"), _, Some(command)) => {
                let mut command = command.to_owned();
                while command.ends_with('\\')
                    || (command.contains("<<") && !command.ends_with("\nEOF"))
                {
                    command = format!(
                        "{command}\n{}",
                        lines.next().expect("the command is unfinished")
                    );
                }
                examples.push(Example {
                    command,
                    output: Vec::new(),
                    exit_code: 0,
                });
            }
            (Some("console"), ..) => examples.last_mut().unwrap().add_line(line),
            _ => assert!(
                !line.trim_start_matches("$ ").starts_with("minijudge "),
                "not in a console block, so never run: {line}"
            ),
        }
    }
    examples
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = pattern.split_once("[..]") else {
        return pattern == line;
    };
    let Some(rest) = line.strip_prefix(before) else {
        return false;
    };
    (0..=rest.len()).any(|cut| rest.get(cut..).is_some_and(|end| line_matches(after, end)))
}

fn lines_match(patterns: &[String], lines: &[String]) -> bool {
    match (patterns, lines) {
        ([], _) => lines.is_empty(),
        ([any, rest @ ..], _) if any == "..." => {
            (0..=lines.len()).any(|skipped| lines_match(rest, &lines[skipped..]))
        }
        ([pattern, rest @ ..], [line, others @ ..]) => {
            line_matches(pattern, line) && lines_match(rest, others)
        }
        (_, []) => false,
    }
}

/// Measurements differ from run to run, and the width of a table's columns with them.
fn steady<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let steady_line = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_measured = |at: usize| {
            let unit = words
                .get(at + 1)
                .map(|it| it.trim_end_matches([',', ')', ';']));
            words[at].trim_start_matches('(').parse::<f64>().is_ok()
                && matches!(unit, Some("ms" | "s" | "MB"))
        };
        (0..words.len())
            .map(|at| if is_measured(at) { "N" } else { words[at] })
            .collect::<Vec<_>>()
            .join(" ")
    };
    lines.into_iter().map(steady_line).collect()
}

fn run_in_shell(desk: &Desk, folder: &Path, command: &str) -> Ran {
    let command = command.replace("cargo run --release --", "minijudge");
    let path = search_path(Path::new(BINARY).parent());
    let mut shell = desk.command_for("sh");
    shell.args(["-c", &format!("exec 2>&1\n{command}")]);
    shell.current_dir(folder).env("PATH", path);
    Ran::of(shell, "")
}

/// Plays the browser, on a free port in place of the default one, and then presses Ctrl-C.
fn listen_and_click(desk: &Desk) -> Ran {
    let samples = json!([
        {"input": "5\n2 -4 3 -1 2\n", "output": "4\n"},
        {"input": "3\n1 2 3\n", "output": "6\n"},
        {"input": "6\n-3 7 -9 5 0 4\n", "output": "9\n"},
    ]);
    let mut browser = Listening::start(desk, &[]);
    browser.send(&task(
        "A. Best Stretch",
        json!({"tests": samples, "timeLimit": 2000}),
    ));
    let port = format!("port {}", browser.port);
    Ran {
        code: Some(130),
        stdout: browser.stop().replace(&port, "port 10043") + "^C\n",
        stderr: String::new(),
    }
}

/// How each command that did not do as the page says went instead.
fn run_page(page: &Path, examples: &[Example]) -> Vec<String> {
    let desk = Desk::new();
    let mut copy = desk.command_for("cp");
    copy.args(["-r", &repository("examples"), &repository("solutions"), "."]);
    Ran::of(copy, "").exits(0);
    let (mut folder, mut faults) = (desk.path(""), Vec::new());
    for example in examples {
        let command = example.command.as_str();
        let ran = match command {
            "minijudge listen" => listen_and_click(&desk),
            _ => run_in_shell(&desk, &folder, command),
        };
        if !example.is_shown_by(&ran) {
            let (page, code) = (page.display(), ran.code.unwrap_or(-1));
            faults.push(format!(
                "{page}:\n$ {command}\n{}[exit {code}]\n",
                ran.stdout
            ));
        } else if let Some(place) = command.strip_prefix("cd ").filter(|it| !it.contains(' ')) {
            folder.push(place);
        }
    }
    faults
}

fn pages() -> Vec<PathBuf> {
    let guides = WalkDir::new(repository("docs")).sort_by_file_name();
    let guides = guides.into_iter().map(|entry| entry.unwrap().into_path());
    let guides = guides.filter(|path| path.extension().is_some_and(|it| it == "md"));
    guides.chain([repository("README.md").into()]).collect()
}

#[test]
fn every_page_shows_what_really_happens() {
    if !has("python3") {
        return;
    }
    let chosen = std::env::var_os("PAGE");
    let (mut commands, mut faults) = (0, Vec::new());
    for page in pages() {
        if chosen.is_none() || page.file_stem() == chosen.as_deref() {
            let examples = examples(&fs::read_to_string(&page).unwrap());
            commands += examples.len();
            faults.extend(run_page(&page, &examples));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(commands >= if chosen.is_some() { 1 } else { 13 });
}

#[test]
fn another_exit_code_does_not_match() {
    let desk = Desk::new();
    let holds = |block: &str| {
        let example = &examples(&format!("```console\n{block}\n```"))[0];
        example.is_shown_by(&run_in_shell(&desk, &desk.path(""), &example.command))
    };
    assert!(holds("$ echo no; false\nno\n[exit 1]"));
    assert!(!holds("$ echo no; false\nno"));
    assert!(!holds("$ echo no; false\n..."));
    assert!(!holds("$ echo yes\nyes\n[exit 1]"));
}

#[test]
fn other_output_does_not_match() {
    let matches =
        |pattern: &str, text: &str| lines_match(&steady(pattern.lines()), &steady(text.lines()));
    assert!(matches(
        "a [..] c\n...\nslowest 1 ms",
        "a b c\nx\ny\nslowest   12 ms"
    ));
    assert!(!matches("a [..] c", "a b d"));
    assert!(!matches("expected 2", "expected 4"));
    assert!(!matches("a", "a\nb"));
}
