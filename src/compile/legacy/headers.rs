//! Repairs headers: those that are gone, and those that old ones brought along unasked.

use std::collections::HashSet;

use super::finder::Finder;
use crate::compile::lexer::{Lexed, words};
use crate::text::mentions;

/// Names that old headers brought along unasked: the C header, and some of what it declares.
#[rustfmt::skip]
const IMPLIED_HEADERS: [(&str, &[&str]); 6] = [
    ("string.h", &[
        "memset", "memcpy", "memmove", "memcmp", "strlen", "strcmp", "strncmp", "strcpy", "strncpy",
        "strcat", "strncat", "strchr", "strrchr", "strstr", "strtok",
    ]),
    ("limits.h", &[
        "INT_MAX", "INT_MIN", "UINT_MAX", "SHRT_MAX", "LONG_MAX", "LONG_MIN", "LLONG_MAX", "LLONG_MIN",
        "ULONG_MAX", "ULLONG_MAX", "SHRT_MIN", "CHAR_MAX",
    ]),
    ("stdio.h", &["printf", "scanf", "sprintf", "sscanf", "getchar", "putchar", "puts", "EOF"]),
    ("stdlib.h", &["malloc", "calloc", "qsort", "atoi", "atof", "abs", "rand", "exit", "system"]),
    ("math.h", &["pow", "sqrt", "fabs", "floor", "ceil", "log", "log10"]),
    ("ctype.h", &["isdigit", "isalpha", "isspace", "tolower", "toupper"]),
];

/// Each old stream header, and the names that it put outside `std`. All of `std` would clash with
/// a program's own `max` or `swap`.
#[rustfmt::skip]
const OLD_HEADERS: [(&str, &[&str]); 3] = [
    ("iostream", STREAM_NAMES),
    ("iomanip", &["setw", "setfill", "setprecision", "setiosflags", "resetiosflags", "fixed"]),
    ("fstream", &["fstream", "ifstream", "ofstream"]),
];
#[rustfmt::skip]
const STREAM_NAMES: &[&str] = &[
    "cin", "cout", "cerr", "endl", "flush", "ws", "hex", "dec", "oct", "ios", "istream", "ostream",
];

/// Visual Studio's and Borland's. A program that finds its own is not repaired.
const WINDOWS_HEADERS: [&str; 4] = ["conio.h", "pch.h", "stdafx.h", "tchar.h"];

impl Finder<'_> {
    pub(super) fn old_headers(&mut self, lexed: &Lexed, errors: &str) {
        for range in lexed.includes() {
            let name = &self.source[range.start + 1..range.end - 1];
            let old = (OLD_HEADERS.into_iter()).find(|it| Some(it.0) == name.strip_suffix(".h"));
            let plain = name.to_lowercase().replace('\\', "/");
            let complaints = [format!("{name}: No such"), format!("{name}' file")];
            let is_missing = complaints.iter().any(|it| errors.contains(it));
            if WINDOWS_HEADERS.contains(&plain.as_str()) {
                let repair = self.repair(&format!("`{name}`"), "remove it", false);
                repair.edits.push((range, "<stdio.h>".to_owned()));
                repair.prelude = "#define _tmain main\n#define _TCHAR char\n".to_owned();
            } else if let Some((modern, names)) = old {
                let remedy = format!("write `<{modern}>` and `using namespace std;`");
                let repair = self.repair(&format!("`<{name}>`"), &remedy, false);
                repair.edits.push((range, format!("<{modern}>")));
                let names = names.iter().chain(STREAM_NAMES);
                let usings: String = names.map(|name| format!("using std::{name};\n")).collect();
                repair.prelude = format!("#include <iostream>\n#include <{modern}>\n{usings}");
            } else if is_missing && plain != name && self.source[range.clone()].starts_with('<') {
                let repair =
                    self.repair(&format!("`<{name}>`"), &format!("write `<{plain}>`"), false);
                repair.edits.push((range, format!("<{plain}>")));
            }
        }
    }

    pub(super) fn implied_headers(&mut self, errors: &str) {
        let complaints = errors.lines().filter_map(|line| line.split_once("error:"));
        let complaints = complaints.filter_map(|(_, it)| it.split("did you mean").next());
        let signs = ["declar", "not a member", "no member named"];
        let undeclared = complaints.filter(|it| mentions(it, &signs)).flat_map(words);
        let undeclared: HashSet<&str> = undeclared.collect();
        for (header, names) in IMPLIED_HEADERS {
            if let Some(name) = names.iter().find(|&it| undeclared.contains(it)) {
                let remedy = format!("add `#include <{header}>`");
                let mut prelude = format!("#include <{header}>\n");
                if self.is_cpp {
                    prelude += &format!("#include <c{}>\n", header.trim_end_matches(".h"));
                }
                // These headers declare functions with names that programs use for their own.
                prelude += match header {
                    "string.h" => "#define index minijudge_index\n",
                    "math.h" => "#define y0 minijudge_y0\n#define y1 minijudge_y1\n",
                    _ => "",
                };
                let construct = format!("`{name}` without its header");
                self.repair(&construct, &remedy, false).prelude = prelude;
            }
        }
    }
}
