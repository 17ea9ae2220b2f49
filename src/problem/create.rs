//! Makes a problem's folder: a small starter, or a copy of what another problem needs.
//!
//! A copy leaves out what tools made, and brings in the programs that `problem.toml` names outside
//! its folder, each with the files that it includes.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::formats::native;
use super::model::{Problem, ReferenceSource};
use super::{programs, test_files};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::files::{Location, listing, write_folder};
use crate::settings::{self, LARGEST_SETTINGS};
use crate::{interrupt, language};

static SUM: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/problem/starter");
static PAIR_SUM: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/pair-sum");
static GUESS_NUMBER: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/guess-number");
/// At the top of a problem's folder. Hidden folders and Python's caches are left out anywhere.
const TOOL_FOLDERS: [&str; 3] = ["target", "node_modules", "venv"];

/// What a new problem starts from.
pub enum Starter<'a> {
    Plain,
    WithChecker,
    WithInteractor,
    CopyOf(&'a Problem),
}

/// `dir` must be empty or absent, and stays as it was unless all goes well.
pub fn create(dir: &Path, starter: Starter) -> Result<()> {
    write_folder(dir, |draft| match starter {
        Starter::Plain => SUM.extract(draft),
        Starter::WithChecker => PAIR_SUM.extract(draft),
        Starter::WithInteractor => GUESS_NUMBER.extract(draft),
        Starter::CopyOf(problem) => copy_problem(problem, draft),
    })
}

fn copy_problem(problem: &Problem, target: &Path) -> io::Result<()> {
    let Some(folder) = &problem.folder else {
        let message = "there is no problem to copy; give --from a folder, a zip or a bundled name";
        return Err(io::Error::other(Error::usage(message)));
    };
    for path in needed_under(folder)? {
        copy_file(&folder.join(&path), &target.join(&path))?;
    }
    match folder.has(native::FILE) {
        true => bring_in_programs(folder, target),
        false => Ok(()),
    }
}

/// Copies the programs that `problem.toml` names and `target` lacks, and points its copy at them.
fn bring_in_programs(folder: &Location, target: &Path) -> io::Result<()> {
    let file = folder.join(native::FILE);
    let mut text = file.read_text(LARGEST_SETTINGS).map_err(io::Error::other)?;
    let root = settings::parse_toml(&file, &text).map_err(io::Error::other)?;
    let mut edits = Vec::new();
    let mut brought = HashMap::new();
    for entry in native::paths(&root) {
        let setting = entry.get("source").unwrap_or(entry);
        let path = setting.text().map_err(io::Error::other)?;
        let is_copied = listing::stays_inside(path.as_ref()) && target.join(path).exists();
        if is_copied || ReferenceSource::builtin(path).is_some() {
            continue;
        }
        if !brought.contains_key(path) {
            // Only the drivers are a list, whose items have no name.
            let key = Some(&*entry.name).filter(|it| !it.is_empty());
            let copy = bring_in(&folder.join(path), key.unwrap_or("driver"), target)?;
            brought.insert(path, copy);
        }
        let quoted = toml::Value::from(brought[path].to_string_lossy().as_ref()).to_string();
        edits.push((setting.span.clone(), quoted));
    }
    if edits.is_empty() {
        return Ok(());
    }
    // From the end, so that an edit moves no span that is still to come.
    edits.sort_by_key(|(span, _)| span.start);
    for (span, quoted) in edits.into_iter().rev() {
        text.replace_range(span, &quoted);
    }
    fs::write(target.join(native::FILE), text)
}

/// Copies a source or a folder into a new folder named for `key`, and gives its path from
/// `target`. What it includes keeps its place beside it, or above.
fn bring_in(source: &Location, key: &str, target: &Path) -> io::Result<PathBuf> {
    let mut home = PathBuf::from(key);
    while target.join(&home).exists() {
        home.as_mut_os_string().push("-copy");
    }
    let source = normalized(source.path())?;
    let mut base = source.clone();
    let mut files = Vec::new();
    if source.is_dir() {
        let inside = needed_under(&Location::new(&source))?;
        files.extend(inside.iter().map(|it| source.join(it)));
    } else {
        base.pop();
        let mut headers = listing::visible(&Location::new(&base)).map_err(io::Error::other)?;
        headers.retain(|it| programs::is_header(&it.location) && !it.is_folder());
        files.extend(headers.iter().map(|it| it.location.path().to_owned()));
        files.push(source.clone());
    }
    // A file that is no source includes nothing.
    let languages = language::load().map_err(io::Error::other)?;
    let origins = |file| Source::new(Location::new(file)).origins(&languages);
    for included in Vec::from_iter(files.iter().flat_map(origins).flatten()) {
        files.push(normalized(included.path())?);
    }
    // Up to the nearest folder that holds them all.
    while !files.iter().all(|file| file.starts_with(&base)) && base.pop() {}
    let place = |path: &Path| home.join(path.strip_prefix(&base).unwrap_or(path));
    fs::create_dir_all(target.join(&home))?;
    for file in BTreeSet::from_iter(&files) {
        copy_file(&Location::new(file), &target.join(place(file)))?;
    }
    Ok(place(&source).components().collect())
}

/// From the root and without `..`, but a link to a file keeps its own name.
fn normalized(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

fn needed_under(folder: &Location) -> io::Result<Vec<PathBuf>> {
    let skip = |path: &Path| {
        let name = listing::file_name(path);
        let is_tool_folder = name.starts_with('.')
            || name == "__pycache__"
            || TOOL_FOLDERS.iter().any(|it| path == Path::new(it));
        match folder.path().join(path).is_dir() {
            true => is_tool_folder,
            false => name == ".git" || is_build_product(folder, path),
        }
    };
    listing::files_under(folder, usize::MAX, skip).map_err(io::Error::other)
}

fn is_build_product(folder: &Location, path: &Path) -> bool {
    match path.extension() {
        Some(extension) if !path.ends_with("a.out") => extension == "gch",
        _ => test_files::is_compiled_program(folder, path),
    }
}

/// The copy is writable even if the original is not.
fn copy_file(source: &Location, target: &Path) -> io::Result<()> {
    let opened = interrupt::check().and_then(|()| source.open(u64::MAX));
    let (mut file, _) = opened.map_err(io::Error::other)?;
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    io::copy(&mut file, &mut File::create(target)?).map(drop)
}
