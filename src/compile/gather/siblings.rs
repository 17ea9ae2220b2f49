//! Finds the files that a source needs from its own folder, in languages that do not name them.

use std::collections::HashSet;
use std::path::Path;

use super::gathered::{Gathered, sources_in};
use crate::compile::lexer::{Lexed, words};
use crate::compile::source_set::{LARGEST_SOURCE, Purpose};
use crate::error::Result;
use crate::files::listing;

/// The keywords that a declared name follows, in Go or Kotlin.
#[rustfmt::skip]
const DECLARING: [&str; 11] = [
    "class", "const", "enum", "fun", "func", "interface", "object", "type", "typealias", "val", "var",
];

/// Go and Kotlin: a sibling joins the program if it declares a name that the program uses, and
/// none that the program declares too. Another solution declares `main`, and so stays out.
pub fn follow_declarations(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let code = Lexed::new(&file.text).code;
    let used: HashSet<&str> = words(&code).collect();
    for (stem, origin) in sources_in(&file.origin.beside(Path::new(".")), found.language) {
        if stem.ends_with("_test") || !found.scope.allows(origin.path()) {
            continue;
        }
        let read = origin.read_text(LARGEST_SOURCE);
        let text = read.inspect_err(|error| found.set.doubt = Some(error.to_string()));
        let offered = declared(&text.unwrap_or_default());
        let clashes = |text: &str| !declared(text).is_disjoint(&offered);
        if offered.iter().any(|name| used.contains(name.as_str()))
            && !found.set.files.iter().any(|it| clashes(&it.text))
        {
            let number = found.set.files.len();
            let ending = &found.language.source_extension;
            if let Some(added) = found.add_once(&origin, format!("part{number}.{ending}"))? {
                found.set.files[added].purpose = Purpose::Compiled;
            }
        }
    }
    Ok(())
}

/// What the lines that start at the margin declare. For a method, that is its own name in Kotlin
/// and in Go alike: the word before the parameters.
fn declared(text: &str) -> HashSet<String> {
    let name_in = |line: &str| {
        let mut rest = words(line).skip_while(|word| !DECLARING.contains(word));
        let name = match rest.next()? {
            "func" if line.starts_with("func (") => words(line.split_once(')')?.1).next(),
            "fun" => words(line.split('(').next()?).last(),
            _ => rest.find(|word| !DECLARING.contains(word)),
        };
        name.map(str::to_owned)
    };
    let code = Lexed::new(text).code;
    let at_margin = |line: &&str| line.starts_with(char::is_alphabetic);
    let names = code.lines().filter(at_margin).filter_map(name_in);
    names.filter(|name| name != "init").collect()
}

/// Any other language: a sibling is offered if the source has its name, as in `uses helper`.
pub fn follow_names(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let text = file.text.to_lowercase();
    let used: HashSet<&str> = words(&text).collect();
    for (stem, origin) in sources_in(&file.origin.beside(Path::new(".")), found.language) {
        if origin != found.set.files[0].origin && used.contains(stem.to_lowercase().as_str()) {
            found.add_as(&origin, file.beside(&listing::file_name(origin.path())))?;
        }
    }
    Ok(())
}
