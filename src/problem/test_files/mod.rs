//! Pairs inputs with their answers by name.
//!
//! The names that judges use pair first, and half a test under such a name is a fault. What is
//! left is then paired loosely, in the ways that people and editors name files; a leftover of
//! that kind may be anything, so it is only pointed out.

mod loose;
mod strict;

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::model::Test;
use crate::error::{Error, Result};
use crate::files::listing;
use crate::files::{Content, Location};
use strict::{Files, PairKey, Style};

#[derive(Default)]
pub struct Paired {
    /// In natural order.
    pub tests: Vec<Test>,
    pub lone_answers: Vec<Location>,
    /// Files that look like test data, and belong to no test.
    pub strays: Vec<Location>,
    pub fault: Option<Error>,
}

/// `files` are relative to `folder`; those that are not named like tests are passed over.
pub fn pair(folder: &Location, files: Vec<PathBuf>) -> Paired {
    let mut paired = Paired::default();
    let mut names = HashSet::new();
    let (mut groups, others) = group(folder, files);
    let strays = loose::complete(&mut groups, others);
    paired.strays = strays.iter().map(|path| folder.join(path)).collect();
    for (key, files) in groups {
        let mut answers = files.answers.iter().map(|path| folder.join(path));
        let Some(input) = files.inputs.first() else {
            paired.lone_answers.extend(answers);
            continue;
        };
        let answer = answers.next();
        if paired.fault.is_none() {
            paired.fault = check(folder, &files).err();
        }
        let name = match names.insert(key.name.clone()) {
            true => key.name,
            false => listing::decode(input.as_os_str()),
        };
        paired
            .tests
            .push(Test::new(name, folder.join(input), answer));
    }
    (paired.tests).sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    paired
}

/// Where the answer to `NAME.in` belongs: in its present file, or in a new one beside it.
pub fn answer_beside(input: &Path, extension: &str) -> PathBuf {
    let is_program = |path: &Path| is_compiled_program(&Location::new(""), path);
    let stored = ["out", "ans", "OUT", "ANS"].map(|it| input.with_extension(it));
    let stored = stored.into_iter().filter(|it| it.exists());
    let mut choices = stored.chain([input.with_extension(extension)]);
    choices
        .find(|it| !is_program(it))
        .unwrap_or_else(|| input.with_extension("ans"))
}

pub fn lone_answer(answer: &Location) -> Error {
    Error::usage("this answer has no input of the same name; add the input, or remove this file")
        .in_file(answer)
}

/// Whether a file is named as an input or an answer, such as `a.in` or `ans1.txt`. A name with
/// no number, such as `out.txt`, is more likely a note or a program's output.
pub fn is_named_as_test(path: &Path) -> bool {
    let name = listing::file_name(path);
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let has_extension = |it: strict::TestFile| it.key.style == Style::Extension;
    !name.starts_with('.')
        && name != "a.out"
        && (strict::classify(&name).is_some_and(has_extension)
            || is_numbered && loose::has_role(&listing::decode(path.as_os_str())))
}

/// The files with strict names, by test, and the others that may be test data.
fn group(folder: &Location, mut files: Vec<PathBuf>) -> (BTreeMap<PairKey, Files>, Vec<PathBuf>) {
    let mut groups = BTreeMap::<PairKey, Files>::new();
    let (mut numbered, mut others) = (Vec::new(), Vec::new());
    files.sort();
    for path in files {
        let name = listing::decode(path.as_os_str());
        let file = strict::classify(&name);
        let is_data = || !is_compiled_program(folder, &path);
        match file {
            Some(file) if file.is_input => groups.entry(file.key).or_default().inputs.push(path),
            Some(file) if is_data() => groups.entry(file.key).or_default().answers.push(path),
            None if strict::is_number(&listing::file_name(&path)) => numbered.push((name, path)),
            None if loose::may_be_data(&name) && is_data() => others.push(path),
            _ => {}
        }
    }
    for (name, path) in numbered {
        let key = PairKey {
            name,
            style: Style::Extension,
        };
        match groups.get(&key) {
            // Beside `1.in`, a file called `1` is the program that `1.cpp` became.
            Some(files) if !files.inputs.is_empty() => {}
            _ if is_compiled_program(folder, &path) => {}
            None if loose::has_role(&key.name) => others.push(path),
            _ => groups.entry(key).or_default().inputs.push(path),
        }
    }
    (groups, others)
}

/// Only what could be a compiler's output is opened, so that loading reads no test.
pub fn is_compiled_program(folder: &Location, path: &Path) -> bool {
    let location = folder.join(path);
    let suspect = path.ends_with("a.out")
        || path.extension().is_none()
        || rustix::fs::access(location.path(), rustix::fs::Access::EXEC_OK).is_ok();
    let mut magic = [0; 4];
    suspect
        && (location.open(u64::MAX)).is_ok_and(|(mut file, _)| file.read_exact(&mut magic).is_ok())
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}

fn check(folder: &Location, files: &Files) -> Result<()> {
    for (role, paths) in [("input", &files.inputs), ("answer", &files.answers)] {
        for twins in paths.windows(2) {
            let [first, second] = [0, 1].map(|side| folder.join(&twins[side]));
            if !same_text(&first, &second)? {
                return Err(Error::usage(format!(
                    "{second} is the {role} of the same test, and differs; remove the wrong one"
                ))
                .in_file(first));
            }
        }
    }
    Ok(())
}

fn same_text(first: &Location, second: &Location) -> Result<bool> {
    let first = Content::load(first)?.cleaned()?;
    let second = Content::load(second)?.cleaned()?;
    if first.len() != second.len() {
        return Ok(false);
    }
    for (a, b) in first.reader().bytes().zip(second.reader().bytes()) {
        if a? != b? {
            return Ok(false);
        }
    }
    Ok(true)
}
