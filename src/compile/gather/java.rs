//! Offers `javac` each nearby class whose name the source uses.
//!
//! They are copied but not named in the command, so `javac` compiles one only if the name really
//! means that class: a variable `A` does not bring in the solution `A.java`.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::gathered::{Gathered, sources_in};
use crate::compile::java;
use crate::compile::lexer::{Lexed, words};
use crate::compile::source_set::{LARGEST_SOURCE, SourceFile, SourceSet};
use crate::error::Result;
use crate::language::Family;

/// Standard classes that solutions use, and that other solutions are named after.
#[rustfmt::skip]
const STANDARD_CLASSES: &[&str] = &[
    "ArrayDeque", "ArrayList", "Arrays", "BigDecimal", "BigInteger", "BitSet", "Calendar",
    "Character", "Collections", "Comparator", "Date", "Deque", "Double", "HashMap", "HashSet",
    "Integer", "LinkedList", "List", "Long", "Map", "Math", "Number", "Pattern", "Point", "Polygon",
    "PriorityQueue", "Queue", "Random", "Rectangle", "Scanner", "Set", "Stack", "String",
    "StringBuilder", "TreeMap", "TreeSet", "Vector",
];

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let code = Lexed::new(&file.text).code;
    let used: HashSet<&str> = words(&code).collect();
    let own_package = java::names(&file.text, "").package.replace('.', "/");
    let to_root = "../".repeat(own_package.matches('/').count());
    let mut folders = found.places(&file.origin, ".");
    for package in packages(&code) {
        folders.push(file.origin.beside(&Path::new(&to_root).join(&package)));
        folders.extend(found.places(&file.origin, &package));
    }
    folders.dedup();
    for (class, origin) in folders.iter().flat_map(|it| sources_in(it, found.language)) {
        if !used.contains(class.as_str())
            || found.set.files.iter().any(|it| it.origin == origin)
            || !found.scope.allows(origin.path())
        {
            continue;
        }
        let names = java::names(&origin.read_text(LARGEST_SOURCE)?, &class);
        let is_namesake = names.main_class.is_some() && STANDARD_CLASSES.contains(&class.as_str());
        if !is_namesake && names.top_level.contains(&class) {
            let name = format!("{}{class}.java", names.package.replace('.', "/"));
            found.add_as(&origin, name)?;
        }
    }
    Ok(())
}

/// What could be a package's folder: the part of a dotted name before its class, or its `*`.
fn packages(code: &str) -> BTreeSet<String> {
    let dotted = code.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
    let folder = |name: &str| {
        let qualifiers = name.rsplit_once('.')?.0.split('.');
        let parts = qualifiers.take_while(|it| it.starts_with(char::is_lowercase));
        Some(parts.collect::<Vec<_>>().join("/")).filter(|it| !it.is_empty())
    };
    dotted.filter_map(folder).collect()
}

/// A file must be called as its public class is.
pub fn file_name(file: &SourceFile, is_alone: bool) -> String {
    match java::names(&file.text, "").public_class {
        Some(class) => file.beside(&format!("{class}.java")),
        None if is_alone => "Main.java".to_owned(),
        None => file.name.clone(),
    }
}

/// The likeliest of the classes that have a `main`.
pub fn main_class(set: &SourceSet) -> String {
    let files = set.driver.map_or(&set.files[..], |at| &set.files[at..=at]);
    let sources = (files.iter()).filter(|it| set.family == Family::Java && it.is_compiled());
    let ranked = sources.filter_map(|file| {
        let saved_as = file.origin.path().file_stem().unwrap_or_default();
        java::names(&file.text, &saved_as.to_string_lossy()).main_class
    });
    match ranked.min_by_key(|(rank, _)| *rank) {
        Some((_, class)) => class,
        None => set.main().name.trim_end_matches(".java").to_owned(),
    }
}
