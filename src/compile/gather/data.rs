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

/// A longer string is a message.
const LONGEST_NAME: usize = 100;

pub fn find(found: &mut Gathered) -> Result<()> {
    let source = found.source;
    let text_of = |file: &SourceFile| match &file.bytes {
        Some(script) if found.language.is_scripted => text::decode(script),
        _ => file.text.clone(),
    };
    let texts = Vec::from_iter(found.set.files.iter().map(text_of));
    let quoted = texts.iter().flat_map(|text| text.split(['"', '\'']));
    let names: BTreeSet<String> = quoted
        .filter(|it| it.len() < LONGEST_NAME && !it.contains(['\n', ';', '(', '%']))
        .filter_map(plain_path)
        .filter(|it| !source.stream_files.contains(it) && !found.scope.is_code(Path::new(it)))
        .take(MOST_FILES)
        .collect();
    let is_script = found.language.run.iter().any(|it| it.contains("{source}"));
    if is_script && source.location.path().is_dir() {
        add_beside_script(found, &texts)?;
    }
    let folders = data_folders(found);
    (names.into_iter()).try_for_each(|name| give(found, name, &folders))
}

/// A script that is given as a folder may look for its data beside itself.
fn add_beside_script(found: &mut Gathered, texts: &[String]) -> Result<()> {
    let folder = &found.source.location;
    let entries = WalkDir::new(folder.path()).sort_by_file_name();
    for entry in entries.into_iter().flatten().take(MOST_FILES) {
        let ends = ['"', '\''].map(|quote| format!("{}{quote}", entry.file_name().display()));
        let is_named = texts.iter().any(|it| mentions(it, &[&ends[0], &ends[1]]));
        if let Some(path) = plain_path(entry.relative_path()).filter(|_| is_named) {
            found.add_as(&folder.join(&path), path)?;
        }
    }
    Ok(())
}

fn data_folders(found: &Gathered) -> Vec<Location> {
    let source = found.source;
    let is_own = |folder: &Path| folder.canonicalize().ok() == found.scope.own_folder();
    let libraries = source.includes.iter().filter(|it| !is_own(it));
    let mut folders = Vec::from_iter(libraries.map(Location::new));
    if source.is_helper && source.location.path().is_dir() {
        folders.insert(0, source.location.clone());
    }
    folders
}

/// Gives the program the file of this name, or records why it goes without one that exists.
fn give(found: &mut Gathered, name: String, folders: &[Location]) -> Result<()> {
    let within =
        |folder: &Location| Some(in_any_case(&folder.join(&name))).filter(|it| it.path().is_file());
    let as_resource = |it: &Location| match it.path().is_dir() {
        true => within(it),
        false => it.path().ends_with(&name).then(|| it.clone()),
    };
    let resources = found.language.pick(&found.source.resources);
    let resource = resources.iter().find_map(as_resource);
    let is_resource = resource.is_some();
    let set = &mut found.set;
    match resource.or_else(|| folders.iter().find_map(within)) {
        Some(file) if !name.contains('/') && (is_resource || found.scope.allows(file.path())) => {
            set.data.push((name, Content::load(&file)?));
        }
        Some(file) => drop(set.doubt.get_or_insert(format!(
            "the program names {file}, which it is not given; put data files at the top of \
             an --include folder that holds no tests and no submissions"
        ))),
        None if name.contains('.') => {
            let own_folder = set.main().origin.beside(Path::new(""));
            set.left_behind = within(&own_folder).or(set.left_behind.take());
        }
        None => {}
    }
    Ok(())
}
