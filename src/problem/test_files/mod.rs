//! Pairs inputs with their answers by name.
//!
//! The names that judges use pair first, and half a test under such a name is a fault. What is
//! left is then paired loosely, in the ways that people and editors name files; a leftover of
//! that kind may be anything, so it is only pointed out.

mod names;

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::model::Test;
use crate::error::{Error, Result};
use crate::files::{Content, Location, listing};
use names::{FileRole, LooseName, Style};

#[derive(Default)]
pub struct Paired {
    /// In natural order.
    pub tests: Vec<Test>,
    pub lone_answers: Vec<Location>,
    /// Files that look like test data, and belong to no test.
    pub strays: Vec<Location>,
    pub fault: Option<Error>,
}

/// The files that are known to be of one test, which may yet lack its input or its answer.
struct Candidate {
    name: String,
    style: Style,
    /// Never empty. The inputs come first.
    files: Vec<(FileRole, PathBuf)>,
}

/// `files` are relative to `folder`; those that are not named like tests are passed over.
pub fn pair(folder: &Location, files: Vec<PathBuf>) -> Paired {
    let mut paired = Paired::default();
    let mut taken = HashSet::new();
    let (mut candidates, mut strays) = candidates(folder, files);
    candidates = join(candidates, |name| name.template);
    candidates = join(candidates, |name| name.bare);
    candidates.sort_by(|a, b| (a.style, &a.files).cmp(&(b.style, &b.files)));
    for Candidate { name, style, files } in candidates {
        let located = Vec::from_iter(files.iter().map(|(_, path)| folder.join(path)));
        let (inputs, answers) =
            located.split_at(files.partition_point(|it| it.0 == FileRole::Input));
        if style == Style::Loose && (inputs.is_empty() || answers.is_empty()) {
            strays.push(files[0].1.clone());
        } else if let Some(input) = inputs.first() {
            let twins = || require_alike("input", inputs).and(require_alike("answer", answers));
            paired.fault = paired.fault.or_else(|| twins().err());
            let name = match taken.insert(name.clone()) {
                true => name,
                false => listing::decode(files[0].1.as_os_str()),
            };
            let answer = answers.first().cloned();
            paired.tests.push(Test::new(name, input.clone(), answer));
        } else {
            paired.lone_answers.extend_from_slice(answers);
        }
    }
    strays.sort();
    paired.strays = strays.iter().map(|path| folder.join(path)).collect();
    (paired.tests).sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    paired
}

/// Where the answer to `NAME.in` belongs: in its present file, or in a new one beside it.
pub fn answer_beside(input: &Path, extension: &str) -> PathBuf {
    let is_program = |path: &Path| is_compiled_program(&Location::new(""), path);
    let stored = ["out", "ans", "OUT", "ANS"].map(|it| input.with_extension(it));
    let stored = stored.into_iter().filter(|it| it.exists());
    let mut choices = stored.chain([input.with_extension(extension)]);
    (choices.find(|it| !is_program(it))).unwrap_or_else(|| input.with_extension("ans"))
}

pub fn lone_answer(answer: &Location) -> Error {
    answer.error("this answer has no input of the same name; add the input, or remove this file")
}

/// Whether a file is named as an input or an answer, such as `a.in` or `ans1.txt`. A name with
/// no number, such as `out.txt`, is more likely a note or a program's output.
pub fn is_named_as_test(path: &Path) -> bool {
    let name = listing::file_name(path);
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let is_strict = matches!(names::strict(&name), Some((_, _, Style::Extension)));
    let is_loose = is_numbered && names::has_role(&listing::decode(path.as_os_str()));
    !name.starts_with('.') && name != "a.out" && (is_strict || is_loose)
}

/// The files with strict names, by test, and each other file whose name gives it a role; and the
/// rest of those that may be test data.
fn candidates(folder: &Location, files: Vec<PathBuf>) -> (Vec<Candidate>, Vec<PathBuf>) {
    let mut strict = BTreeMap::<_, Vec<_>>::new();
    let mut loose = Vec::new();
    let mut strays = Vec::new();
    // Polygon's inputs are bare numbers. What such a file is depends on the others.
    let is_numbered = |path: &PathBuf| names::is_number(&listing::file_name(path));
    let (numbered, named): (Vec<_>, Vec<_>) = files.into_iter().partition(is_numbered);
    for path in named.into_iter().chain(numbered) {
        let text = listing::decode(path.as_os_str());
        let mut found = names::strict(&text);
        if is_numbered(&path) {
            match strict.get(&(text.clone(), Style::Extension)) {
                // Beside `1.in`, a file called `1` is the program that `1.cpp` became.
                Some(files) if files.iter().any(|(role, _)| *role == FileRole::Input) => continue,
                _ if is_compiled_program(folder, &path) => continue,
                None if names::has_role(&text) => {}
                _ => found = Some((FileRole::Input, text.clone(), Style::Extension)),
            }
        }
        let is_data = || !is_compiled_program(folder, &path);
        match found {
            Some((role, name, style)) if role == FileRole::Input || is_data() => {
                strict.entry((name, style)).or_default().push((role, path));
            }
            None if names::may_be_data(&text) && is_data() => {
                let LooseName { role, bare, .. } = LooseName::read(&text);
                match role {
                    Some(role) => loose.push(((bare, Style::Loose), vec![(role, path)])),
                    None => strays.push(path),
                }
            }
            _ => {}
        }
    }
    let candidate = |((name, style), mut files): (_, Vec<_>)| {
        files.sort();
        Candidate { name, style, files }
    };
    let candidates = strict.into_iter().chain(loose).map(candidate);
    (candidates.collect(), strays)
}

/// Joins an input that lacks its answer with an answer that lacks its input, if their names have
/// the same `likeness`, in any case.
fn join(candidates: Vec<Candidate>, likeness: fn(LooseName) -> String) -> Vec<Candidate> {
    let mut alike = BTreeMap::<String, Vec<Candidate>>::new();
    let mut done = Vec::new();
    for candidate in candidates {
        let (role, path) = &candidate.files[0];
        if candidate.files.iter().any(|(other, _)| other != role) {
            done.push(candidate);
        } else {
            let key = likeness(LooseName::read(&listing::decode(path.as_os_str())));
            alike.entry(key.to_lowercase()).or_default().push(candidate);
        }
    }
    for mut halves in alike.into_values() {
        halves.sort_by_key(|it| (it.files[0].0, it.style, it.files[0].1.clone()));
        let is_answer = |it: &Candidate| it.files[0].0 != FileRole::Input;
        if let Some(at @ 1..) = halves.iter().position(is_answer) {
            let answer = halves.remove(at);
            halves[0].files.extend(answer.files);
        }
        done.append(&mut halves);
    }
    done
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

/// Of files that are all the input, or all the answer, of one test.
fn require_alike(role: &str, files: &[Location]) -> Result<()> {
    let digest = |file| Ok::<_, Error>(Content::load(file)?.cleaned()?.digest()?);
    for (first, second) in files.iter().zip(files.iter().skip(1)) {
        if digest(first)? != digest(second)? {
            let cause = format!("{second} is the {role} of the same test, and differs");
            return Err(first.error(format!("{cause}; remove the wrong one")));
        }
    }
    Ok(())
}
