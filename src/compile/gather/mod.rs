//! Reads a submission into the files that its compiler will see, and nothing else.
//!
//! From the files that were named, each language's own rules lead to further ones: headers,
//! modules, classes. Those rules are only approximated, so they err towards copying too much;
//! `scope` alone decides what must stay out.

mod c;
mod data;
mod driver;
mod gathered;
mod given;
mod java;
mod javascript;
mod python;
mod rust;
mod scope;
mod siblings;

use std::path::PathBuf;

use self::gathered::Gathered;
use self::scope::FileScope;
use super::entry;
use super::source::Source;
use super::source_set::SourceSet;
use crate::error::Result;
use crate::files::Location;
use crate::language::{Family, Language, Languages};

impl Source {
    /// Every file that a build reads, the main one first.
    pub fn origins(&self, languages: &Languages) -> Result<Vec<Location>> {
        let sources = gather(self, self.language(languages)?, true, &[])?;
        let mut origins: Vec<_> = sources.files.into_iter().map(|file| file.origin).collect();
        origins.dedup();
        origins.retain(|origin| !origin.path().is_dir());
        Ok(origins)
    }
}

/// `classes` are the folders and zips that hold other people's work.
pub fn gather(
    source: &Source,
    language: &Language,
    confined: bool,
    classes: &[PathBuf],
) -> Result<SourceSet> {
    let mut found = Gathered {
        source,
        language,
        scope: FileScope::new(source, language, confined, classes),
        set: SourceSet::default(),
    };
    found.set.family = language.family;
    found.add_named()?;
    for resource in language.pick(&source.resources) {
        found.add_resource(resource)?;
    }
    entry::put_first(&mut found.set.files, language.family);
    driver::add(&mut found)?;
    let named = (found.set.files.iter()).find(|it| it.origin == source.location);
    found.set.as_written = named.map(|it| it.text.clone()).unwrap_or_default();
    let follow = match language.family {
        Family::C | Family::Cpp => c::follow,
        Family::Java => java::follow,
        Family::JavaScript => javascript::follow,
        Family::Python => python::follow,
        Family::Rust => rust::follow,
        Family::Go | Family::Kotlin => siblings::follow_declarations,
        Family::Other => siblings::follow_names,
    };
    let given = found.set.files.len();
    let mut next = 0;
    while next < found.set.files.len() {
        follow(&mut found, next)?;
        next += 1;
    }
    data::find(&mut found)?;
    match language.family {
        Family::Python => python::finish(&mut found),
        Family::Java | Family::Go | Family::Kotlin => found.set.neighbours = next - given,
        _ => {}
    }
    found.set.main_class = java::main_class(&found.set);
    Ok(found.set)
}
