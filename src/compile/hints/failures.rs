//! Likely causes, for when a program that compiles then fails.

use crate::compile::lexer::{Lexed, words};
use crate::compile::source::Source;
use crate::compile::source_set::SourceSet;
use crate::language::Family;
use crate::text::mentions;

const FREOPEN: &str = "`freopen` takes the place of stdin or stdout: put it inside \
    `#ifndef ONLINE_JUDGE`, or name the files under [files] in problem.toml";
const REDIRECTED: &str = "a file takes the place of stdin or stdout: remove that line, or name \
    the files under [files] in problem.toml";
const ONE_READER: &str = "a new Scanner or BufferedReader takes all the input that is waiting, \
    and leaves none for the next: make one, and use it for every read";

pub fn suspicions(source: &Source, sources: &SourceSet, command: &str, log: &str) -> Vec<String> {
    let relevant = log.lines().filter(|line| {
        (line.contains("[-Wreturn-type]") && line.contains("non-void"))
            || line.ends_with("uninitialized]")
            || line.contains("[-Wimplicit-function-declaration]")
    });
    let mut found: Vec<String> = relevant.take(3).map(str::to_owned).collect();
    let text = &sources.main().text;
    let code = match sources.family {
        _ if !source.stream_files.is_empty() => String::new(),
        Family::C | Family::Cpp => active_lines(&Lexed::new(text).code, command),
        Family::Python => text.lines().filter(|it| it.starts_with("sys.")).collect(),
        _ if text.contains("ONLINE_JUDGE") => String::new(),
        _ => Lexed::new(text).code,
    };
    let code = code.replace(' ', "");
    let redirections = [
        "stdin=open(",
        "stdout=open(",
        ".setIn(newFile",
        "streamcout(",
    ];
    if code.contains("freopen") {
        found.push(FREOPEN.to_owned());
    } else if mentions(&code, &redirections) {
        found.push(REDIRECTED.to_owned());
    } else if let Some(file) = &sources.left_behind
        && !text.contains("ONLINE_JUDGE")
    {
        found.push(format!(
            "the program runs in an empty folder, without {file}; to give it that file, put it in another folder, and name that with --include"
        ));
    }
    found
}

/// The code without what an `#if` of one macro leaves out. Any other `#if` is taken to hold.
fn active_lines(code: &str, command: &str) -> String {
    let parts = command.split_whitespace();
    let flags = parts.filter_map(|it| it.trim_start_matches('\'').strip_prefix("-D"));
    let mut defined = Vec::from_iter(flags.filter_map(|it| words(it).next()));
    defined.extend(["1", "__GNUC__", "__linux__", "__cplusplus"]);
    let mut conditions = Vec::new();
    let mut active = String::new();
    for line in code.lines().map(str::trim_start) {
        let is_active = !conditions.contains(&false);
        let directive = words(line).filter(|&it| line.starts_with('#') && it != "defined");
        match Vec::from_iter(directive)[..] {
            [kind @ ("if" | "ifdef" | "ifndef"), name] => {
                let is_negated = kind == "ifndef" || line.contains('!');
                conditions.push(defined.contains(&name) != is_negated);
            }
            ["if", ..] => conditions.push(true),
            ["else" | "elif", ..] => conditions.last_mut().into_iter().for_each(|it| *it = !*it),
            ["endif", ..] => drop(conditions.pop()),
            ["define", name, ..] if is_active => {
                defined.push(name);
                active += line;
            }
            _ if is_active => active += line,
            _ => {}
        }
    }
    active
}

/// For a Java program that found no more input, unless it surely makes just one reader.
pub fn crash(sources: &SourceSet, stderr: &str) -> Option<&'static str> {
    // The exceptions of a Scanner and of a BufferedReader that have run dry.
    let ran_dry = ["NoSuchElement", ": null", "null string", ")\" is null"];
    if sources.family != Family::Java || !mentions(stderr, &ran_dry) {
        return None;
    }
    let code = String::from_iter(sources.files.iter().map(|it| Lexed::new(&it.text).code));
    let (before, after) = code.split_once("System.in")?;
    let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
    let in_main = before.rsplit_once(" main").map_or("}", |it| it.1);
    let may_repeat =
        in_main.contains('}') || words(in_main).any(|it| matches!(it, "for" | "while" | "do"));
    (after.contains("System.in") || (may_repeat && !statement.contains("static")))
        .then_some(ONE_READER)
}
