//! Follows `import`. Modules keep their paths below the script's folder, so no line changes.

use std::path::Path;

use super::gathered::{Gathered, plain_path};
use crate::compile::lexer::words;
use crate::compile::source_set::{LARGEST_SOURCE, LAUNCHER, SourceFile};
use crate::error::Result;
use crate::files::Location;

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

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    for module in imports(&file.text) {
        let path = module.trim_start_matches('.');
        let dots = module.len() - path.len();
        // The copy of a lone script is `main.py`, which would hide a module of that name.
        if at == 0
            && found.set.driver.is_none()
            && module == "main"
            && found.set.files[0].name == "main.py"
            && !file.origin.path().ends_with("main.py")
        {
            found.set.files[0].name = "__main__.py".to_owned();
        }
        let base = if dots == 0 && found.set.driver != Some(at) {
            &found.set.files[0]
        } else {
            &file
        }
        .clone();
        let folder = "../".repeat(dots.saturating_sub(1));
        let stem = folder + &path.replace('.', "/");
        'found: for relative in [format!("{stem}/__init__.py"), format!("{stem}.py")] {
            let Some(name) = plain_path(Path::new(&base.beside(&relative))) else {
                continue;
            };
            for place in found.places(&base.origin, &relative) {
                if place != file.origin
                    && !is_namesake(&module, &place, &file.text)
                    && found.add_as(&place, name.clone())?
                {
                    break 'found;
                }
            }
        }
    }
    Ok(())
}

/// Every module that the text may import, with the packages above it: `a`, `a.b`, `.c`.
fn imports(text: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for (at, keyword) in text.match_indices("import") {
        let before = text[..at]
            .rsplit(['\n', ';', ':'])
            .next()
            .unwrap_or_default()
            .trim();
        let after = &text[at + keyword.len()..];
        if !after.starts_with([' ', '\t', '(', '*']) {
            continue;
        }
        let prefix = match before.strip_prefix("from").map(str::trim) {
            Some(package) if package.ends_with('.') => package.to_owned(),
            Some(package) => format!("{package}."),
            None if before.is_empty() => String::new(),
            None => continue,
        };
        let list = match after.trim_start().strip_prefix('(') {
            Some(inner) => inner.split([')', '(']).next(),
            None => after.split(['\n', ';', '#']).next(),
        };
        for name in list
            .unwrap_or_default()
            .split(',')
            .filter_map(|it| it.split_whitespace().next())
        {
            let module = format!("{prefix}{name}");
            let ends = module
                .match_indices('.')
                .map(|(end, _)| end)
                .chain([module.len()]);
            modules.extend(ends.map(|end| module[..end].to_owned()));
        }
    }
    let is_name = |it: &str| !it.is_empty() && it.chars().all(|c| c.is_alphanumeric() || c == '_');
    modules.retain(|module| module.trim_start_matches('.').split('.').all(is_name));
    modules.sort();
    modules.dedup();
    modules
}

/// Another solution called `heapq.py` must not replace the standard module. A module of that name
/// is the author's own only if it reads no input, and defines something that the importer takes.
fn is_namesake(module: &str, place: &Location, importer: &str) -> bool {
    if !STANDARD_MODULES.contains(&module) {
        return false;
    }
    let text = place.read_text(LARGEST_SOURCE).unwrap_or_default();
    if text.contains("input(") || text.contains("stdin") {
        return true;
    }
    let mut defined = (text.lines()).filter_map(|line| {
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
        run_as_package(found);
    }
}

/// Relative imports work only in a module that is run as part of its package.
fn run_as_package(found: &mut Gathered) {
    let folder = &found.source.location;
    let is_free = |name: &&str| {
        words(name).eq([*name])
            && !STANDARD_MODULES.contains(name)
            && found.set.named(&format!("{name}.py")).is_none()
    };
    let own_name = folder.path().file_name().and_then(|it| it.to_str());
    let package = own_name.filter(is_free).unwrap_or("_package");
    for file in &mut found.set.files {
        file.name = format!("{package}/{}", file.name);
    }
    let script = format!(
        "import os, runpy, sys\n\
         sys.path.insert(1, os.path.join(os.path.dirname(__file__), '{package}'))\n\
         runpy.run_module('{package}', run_name='__main__', alter_sys=True)\n"
    );
    found
        .set
        .files
        .push(SourceFile::generated(folder, LAUNCHER, script));
}

/// The text is UTF-8 by now, whatever its first two lines declare.
fn without_coding_line(text: &str) -> String {
    let declares = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    let kept = lines.map(|(index, line)| match index < 2 && declares(line) {
        true => "#\n",
        false => line,
    });
    kept.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_import_names_its_modules_and_their_packages() {
        let text = "import a.b as x, c\nif 1: from .d import (e,\n f)\nfrom . import g; from h import *\nimportant = 'import i'";
        assert_eq!(
            imports(text),
            [".d", ".d.e", ".d.f", ".g", "a", "a.b", "c", "h"]
        );
    }
}
