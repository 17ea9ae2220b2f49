//! Follows `import`. Modules keep their paths below the script's folder, so no line changes.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::gathered::{Gathered, plain_path};
use crate::compile::lexer::words;
use crate::compile::source_set::{LARGEST_SOURCE, LAUNCHER, SourceFile, SourceSet};
use crate::error::Result;
use crate::files::Location;
use crate::text::mentions;

/// Standard modules that solutions import, and that other solutions are named after.
#[rustfmt::skip]
const STANDARD_MODULES: &[&str] = &[
    "abc", "argparse", "array", "ast", "base64", "binascii", "bisect", "calendar", "cmath",
    "codecs", "collections", "contextlib", "copy", "csv", "dataclasses", "datetime", "decimal",
    "difflib", "enum", "fileinput", "fractions", "functools", "graphlib", "hashlib", "heapq",
    "html", "inspect", "io", "ipaddress", "itertools", "json", "keyword", "locale", "logging",
    "math", "numbers", "numpy", "operator", "os", "pickle", "platform", "pprint", "queue", "random",
    "re", "resource", "secrets", "signal", "statistics", "string", "struct", "sys", "textwrap",
    "threading", "time", "timeit", "traceback", "types", "typing", "unicodedata", "unittest",
    "uuid", "warnings", "zlib",
];

const IMPORT: &str = r"(?mx)
    (?: ^ | [;:] ) [\ \t]*
    (?: from [\ \t]* (?<package> \S+? ) [\ \t]* )?
    import (?<names> [\ \t]* \( [^()]* | [\ \t*] [^\n;\#]* )";
static IMPORTS: LazyLock<Regex> = LazyLock::new(|| Regex::new(IMPORT).unwrap());

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let modules = imports(&file.text);
    // The copy of a lone script is `main.py`, which would hide a module of that name.
    let is_renamed = file.name == "main.py" && !file.origin.path().ends_with("main.py");
    if at == 0 && is_renamed && found.set.driver.is_none() && modules.contains("main") {
        found.set.files[0].name = "__main__.py".to_owned();
    }
    let main = found.set.main().clone();
    'modules: for module in modules {
        let path = module.trim_start_matches('.');
        let dots = module.len() - path.len();
        let is_from_main = dots == 0 && found.set.driver != Some(at);
        let base = if is_from_main { &main } else { &file };
        let stem = "../".repeat(dots.saturating_sub(1)) + &path.replace('.', "/");
        for relative in [format!("{stem}/__init__.py"), format!("{stem}.py")] {
            for place in found.places(&base.origin, &relative) {
                if let Some(name) = plain_path(base.beside(&relative))
                    && place != file.origin
                    && !is_namesake(&module, &place, &file.text)
                    && found.add_as(&place, name)?
                {
                    continue 'modules;
                }
            }
        }
    }
    Ok(())
}

/// Every module that the text may import, with the packages above it: `a`, `a.b`, `.c`.
fn imports(text: &str) -> BTreeSet<String> {
    let joined = text.replace("\\\n", " ");
    let mut modules = BTreeSet::new();
    for import in IMPORTS.captures_iter(&joined) {
        let package = import.name("package").map_or("", |it| it.as_str());
        let is_named = package.ends_with(|c| c != '.');
        let dot = if is_named { "." } else { "" };
        let names = import["names"].split([',', '(']);
        for name in names.filter_map(|it| it.split_whitespace().next()) {
            let path = format!("{package}{dot}{name}.");
            let ends = path.match_indices('.');
            modules.extend(ends.map(|(end, _)| path[..end].to_owned()));
        }
    }
    let is_name = |it: &str| words(it).eq([it]);
    modules.retain(|module| module.trim_start_matches('.').split('.').all(is_name));
    modules
}

/// Another solution called `heapq.py` must not replace the standard module. A module of that name
/// is the author's own only if it reads no input, and defines something that the importer takes.
fn is_namesake(module: &str, place: &Location, importer: &str) -> bool {
    if !STANDARD_MODULES.contains(&module) {
        return false;
    }
    let text = place.read_text(LARGEST_SOURCE).unwrap_or_default();
    if mentions(&text, &["input(", "stdin"]) {
        return true;
    }
    let mut defined = text.lines().filter_map(|line| {
        words(line.strip_prefix("def ").or(line.strip_prefix("class "))?).next()
    });
    let from = format!("from {module} import");
    !defined.any(|name| {
        let takes = |line: &str| {
            line.trim_start().starts_with(&from) && words(line).skip(3).any(|it| it == name)
        };
        importer.contains(&format!("{module}.{name}(")) || importer.lines().any(takes)
    })
}

pub fn finish(found: &mut Gathered) {
    for file in &mut found.set.files {
        file.text = without_coding_line(&file.text);
    }
    let is_package = found.set.files[0].name == "__main__.py" && found.set.driver.is_none();
    if is_package && found.set.named("__init__.py").is_some() {
        run_as_package(&mut found.set, &found.source.location);
    }
}

/// Relative imports work only in a module that is run as part of its package.
fn run_as_package(set: &mut SourceSet, folder: &Location) {
    let is_free = |name: &&str| {
        words(name).eq([*name])
            && !STANDARD_MODULES.contains(name)
            && set.named(&format!("{name}.py")).is_none()
    };
    let own_name = folder.path().file_name().and_then(|it| it.to_str());
    let package = own_name.filter(is_free).unwrap_or("_package");
    for file in &mut set.files {
        file.name = format!("{package}/{}", file.name);
    }
    let script = format!(
        "import os, runpy, sys\n\
         sys.path.insert(1, os.path.join(os.path.dirname(__file__), '{package}'))\n\
         runpy.run_module('{package}', run_name='__main__', alter_sys=True)\n"
    );
    let launcher = SourceFile::generated(folder, LAUNCHER, script);
    set.files.push(launcher);
}

/// The text is UTF-8 by now, whatever a comment in its first two lines declares.
fn without_coding_line(text: &str) -> String {
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let has_no_code = |line: &&mut &str| line.trim().is_empty() || line.trim().starts_with('#');
    for line in lines.iter_mut().take(2).take_while(has_no_code) {
        if line.contains("coding") {
            *line = "#\n";
        }
    }
    lines.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_import_names_its_modules_and_their_packages() {
        let text = "import a.b as x, \\\n c\nif 1: from .d import (e,\n f)\nfrom . import g; from h import *\nimportant = 'import i'";
        assert_eq!(
            Vec::from_iter(imports(text)),
            [".d", ".d.e", ".d.f", ".g", "a", "a.b", "c", "h"]
        );
    }
}
