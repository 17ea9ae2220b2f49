//! Finds the data files that a program opens when it runs: those whose name it has in quotes.
//!
//! A solution's own folder gives none. An `input.txt` there would take the place of the test.

use std::collections::BTreeSet;
use std::path::Path;

use walkdir::WalkDir;

use super::gathered::{Gathered, MOST_FILES, in_any_case, plain_path};
use crate::compile::source_set::SourceFile;
use crate::error::Result;
use crate::files::{Content, Location};
use crate::text::{self, mentions};

pub fn find(found: &mut Gathered) -> Result<()> {
    let source = found.source;
    let language = found.language;
    let text_of = |file: &SourceFile| match &file.bytes {
        Some(script) if language.is_scripted => text::decode(script),
        _ => file.text.clone(),
    };
    let texts = Vec::from_iter(found.set.files.iter().map(text_of));
    let quoted = texts.iter().flat_map(|text| text.split(['"', '\'']));
    let names: BTreeSet<String> = quoted
        .filter(|it| it.len() < 100 && !it.contains(['\n', ';', '(', '%']))
        .filter_map(plain_path)
        .filter(|it| !source.stream_files.contains(it) && !found.scope.is_code(Path::new(it)))
        .take(MOST_FILES)
        .collect();
    // A script that is given as a folder may also look for them beside itself.
    if source.location.path().is_dir() && language.run.iter().any(|it| it.contains("{source}")) {
        let entries = WalkDir::new(source.location.path()).sort_by_file_name();
        for entry in entries.into_iter().flatten().take(MOST_FILES) {
            let ends = ['"', '\''].map(|quote| format!("{}{quote}", entry.file_name().display()));
            let is_named = texts.iter().any(|it| mentions(it, &[&ends[0], &ends[1]]));
            if let Some(path) = plain_path(entry.relative_path()).filter(|_| is_named) {
                found.add_as(&source.location.join(&path), path)?;
            }
        }
    }
    let own_folder = found.set.files[0].origin.beside(Path::new(""));
    let is_own = |folder: &Path| folder.canonicalize().ok() == found.scope.own_folder();
    let libraries = source.includes.iter().filter(|it| !is_own(it));
    let mut folders = Vec::from_iter(libraries.map(Location::new));
    if source.is_helper && source.location.path().is_dir() {
        folders.insert(0, source.location.clone());
    }
    let resources = language.pick(&source.resources);
    for name in names {
        let within = |folder: &Location| {
            Some(in_any_case(&folder.join(&name))).filter(|it| it.path().is_file())
        };
        let as_resource = |it: &Location| match it.path().is_dir() {
            true => within(it),
            false => it.path().ends_with(&name).then(|| it.clone()),
        };
        let resource = resources.iter().find_map(as_resource);
        let is_resource = resource.is_some();
        let Some(file) = resource.or_else(|| folders.iter().find_map(within)) else {
            if name.contains('.') {
                found.set.left_behind = within(&own_folder).or(found.set.left_behind.take());
            }
            continue;
        };
        let is_allowed = is_resource || found.scope.allows(file.path());
        match is_allowed && !name.contains('/') {
            true => found.set.data.push((name, Content::load(&file)?)),
            false => drop(found.set.doubt.get_or_insert(format!(
                "the program names {file}, which it is not given; put data files at the top of \
                 an --include folder that holds no tests and no submissions"
            ))),
        }
    }
    Ok(())
}
