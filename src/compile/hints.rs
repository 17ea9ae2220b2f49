//! What to tell the author about a source, beyond the compiler's own words.

use super::legacy;
use super::lexer::{Lexed, words};
use super::source_set::SourceSet;
use crate::language::Family;

/// How compilers complain of what came after C++17, without the quotes.
const NEWER_CPP: [&str; 7] = [
    "C++2",
    "-std=c++2",
    "ranges has not been declared",
    "views has not been declared",
    "no member named contains",
    "no member named starts_with",
    "error: popcount",
];

const NO_ATCODER: &str = "the AtCoder Library does not come with the compiler: download \
    ac-library, and give --include with the folder that holds atcoder/";
const NO_OWN_HEADER: &str = "the compiler sees only headers and other files of your own, named by \
    a relative path or found through --include, and never a test";
const NO_PB_DS: &str = "`ext/pb_ds` and the like come only with GCC's library; install GCC, and \
    name it under [languages.cpp] in the configuration file";
const FREOPEN: &str = "`freopen` takes the place of stdin or stdout: put it inside \
    `#ifndef ONLINE_JUDGE`, or name the files under [files] in problem.toml";
const REDIRECTED: &str = "a file takes the place of stdin or stdout: remove that line, or name \
    the files under [files] in problem.toml";
const ONE_READER: &str = "a new Scanner or BufferedReader takes all the input that is waiting, \
    and leaves none for the next: make one, and use it for every read";

/// How linkers say that a function was declared and not defined.
pub const UNDEFINED: [&str; 3] = [
    "undefined reference to",
    "undefined symbol:",
    "Undefined symbols",
];
/// How compilers say that a name is not known.
#[rustfmt::skip]
pub const UNDECLARED: [&str; 9] = [
    "was not declared", "has not been declared", "undeclared", "implicit declaration",
    "does not name a type", "unknown type name", "no template named", "no member named",
    "cannot find symbol",
];

/// Some languages would accept an empty file, and compilers drown a binary one in errors.
pub fn not_a_source(sources: &SourceSet) -> Option<String> {
    let main = sources.main();
    if main.bytes.is_none() && sources.files.iter().all(|file| file.text.trim().is_empty()) {
        Some(format!("{}: the file is empty\n", main.origin))
    } else if main.text.trim_end_matches('\0').contains('\0') {
        Some(format!(
            "{}: this is a binary file, not source code\n",
            main.origin
        ))
    } else {
        None
    }
}

/// For a source that does not compile. Code pasted from a page often has blanks that are not.
pub fn false_blank(sources: &SourceSet) -> Option<String> {
    let is_false_blank = |c: char| matches!(c, '\u{a0}' | '\u{200b}' | '\u{3000}');
    let code = Lexed::new(&sources.main().text).code;
    let line = code
        .lines()
        .position(|line| line.contains(is_false_blank))?
        + 1;
    Some(format!(
        "line {line} has a non-breaking or other special space; retype it as a plain one"
    ))
}

/// For a source that does not link.
pub fn withheld_source(sources: &SourceSet, errors: &str) -> Option<String> {
    let file = sources.extras.withheld.as_ref()?;
    UNDEFINED.iter().any(|it| errors.contains(it)).then(|| {
        format!("{file} is not linked; put it and its header in an --include folder that holds no tests and no submissions")
    })
}

/// For C and C++. `errors` is empty if the source compiles.
pub fn notes(sources: &SourceSet, is_legacy: bool, command: &str, errors: &str) -> Vec<String> {
    let (family, has_failed) = (sources.family, !errors.is_empty());
    let mut notes = Vec::new();
    if !is_legacy {
        for repair in legacy::repairs(&sources.main().text, family == Family::Cpp, errors) {
            if repair.compiles || has_failed {
                let (construct, remedy) = (repair.construct, repair.remedy);
                notes.push(format!(
                    "{construct} needs an old compiler: {remedy}, or give --dialect legacy"
                ));
            }
        }
    }
    match missing_header(sources, errors) {
        Some(header) if header[1..].starts_with("atcoder/") => notes.push(NO_ATCODER.to_owned()),
        Some(header) if header.starts_with("<ext/") => notes.push(NO_PB_DS.to_owned()),
        Some(header) if header.starts_with('"') => notes.push(NO_OWN_HEADER.to_owned()),
        _ => {}
    }
    let errors = errors.replace(['‘', '’', '\''], "");
    if command.contains("++17") && NEWER_CPP.iter().any(|it| errors.contains(it)) {
        notes.push("this is built as C++17; for a newer standard, give --std c++20".to_owned());
    }
    notes
}

/// The first header that the compiler could not find, with its quotes or angle brackets.
fn missing_header<'a>(sources: &'a SourceSet, errors: &str) -> Option<&'a str> {
    let is_missing = |header: &&str| {
        let name = &header[1..header.len() - 1];
        let endings = [": No such file", ": Permission denied", "' file not found"];
        endings
            .iter()
            .any(|it| errors.contains(&format!("{name}{it}")))
    };
    sources.files.iter().find_map(|file| {
        let ranges = Lexed::new(&file.text).includes().into_iter();
        ranges.map(|range| &file.text[range]).find(is_missing)
    })
}

/// What may be the cause, if a program that compiles then fails.
pub fn suspicions(
    sources: &SourceSet,
    uses_files: bool,
    command: &str,
    warnings: &str,
) -> Vec<String> {
    let telling = warnings.lines().filter(|line| {
        (line.contains("[-Wreturn-type]") && line.contains("non-void"))
            || line.ends_with("uninitialized]")
            || line.contains("[-Wimplicit-function-declaration]")
    });
    let mut found: Vec<String> = telling.take(3).map(str::to_owned).collect();
    let text = &sources.main().text;
    let code = match sources.family {
        _ if uses_files => String::new(),
        Family::C | Family::Cpp => active_lines(&Lexed::new(text).code, command),
        Family::Python => text.lines().filter(|it| it.starts_with("sys.")).collect(),
        _ if text.contains("ONLINE_JUDGE") => String::new(),
        _ => Lexed::new(text).code,
    };
    let code = code.replace(' ', "");
    let redirections = [
        "stdin=open(",
        "stdout=open(",
        "System.setIn(newFile",
        "streamcin(",
        "streamcout(",
    ];
    if code.contains("freopen") {
        found.push(FREOPEN.to_owned());
    } else if redirections.iter().any(|it| code.contains(it)) {
        found.push(REDIRECTED.to_owned());
    } else if let Some(file) = sources.extras.left_behind.first()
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
    let flags = command
        .split_whitespace()
        .filter_map(|it| it.trim_start_matches('\'').strip_prefix("-D"));
    let mut defined = Vec::from_iter(flags.filter_map(|it| words(it).next()));
    defined.extend(["1", "__GNUC__", "__linux__", "__cplusplus"]);
    let (mut conditions, mut active) = (Vec::new(), String::new());
    for line in code.lines().map(str::trim_start) {
        let is_active = !conditions.contains(&false);
        let directive = words(line).filter(|&it| line.starts_with('#') && it != "defined");
        match Vec::from_iter(directive)[..] {
            [kind @ ("if" | "ifdef" | "ifndef"), name] => {
                conditions
                    .push(defined.contains(&name) != (kind == "ifndef" || line.contains('!')));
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
    let signs = [
        "NoSuchElementException",
        "Cannot parse null",
        "NumberFormatException: null",
        "readLine()\" is null",
    ];
    if !signs.iter().any(|it| stderr.contains(it)) {
        return None;
    }
    let code: String = sources
        .files
        .iter()
        .map(|it| Lexed::new(&it.text).code)
        .collect();
    let (before, after) = code.split_once("System.in")?;
    let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
    let in_main = before.rsplit_once(" main").map_or("}", |it| it.1);
    let may_repeat =
        in_main.contains('}') || words(in_main).any(|it| matches!(it, "for" | "while" | "do"));
    (after.contains("System.in") || (may_repeat && !statement.contains("static")))
        .then_some(ONE_READER)
}
