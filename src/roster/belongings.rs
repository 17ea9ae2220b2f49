//! Lists one student's files, wherever they are: in folders, in zips, or renamed among the class's.
//!
//! What cannot be opened is noted and passed over, since one student must not stop the class.

use std::fs;

use super::layout::Piece;
use super::names::{KnownNames, is_among, is_file_of, is_open_folder, is_zip};
use super::renamed::restore_name;
use super::typed::TypedProgram;
use super::{HandedIn, Leftover, Obstacle, Unmatched};
use crate::error::{Error, Result};
use crate::files::archive::Unpacker;
use crate::files::listing::{self, Child, split_extension};
use crate::files::{Location, scratch};
use crate::interrupt;
use crate::units::MB;

const MOST_NESTED_ZIPS: usize = 3;
/// Tools fill these with sources that nobody handed in.
const GENERATED_FOLDERS: [&str; 5] = [
    "CMakeFiles",
    "node_modules",
    "site-packages",
    "venv",
    "__pycache__",
];
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

#[derive(Default)]
pub struct Belongings {
    pub sources: Vec<StudentSource>,
    pub obstacles: Vec<Obstacle>,
    others: Vec<Location>,
}

pub struct StudentSource {
    pub location: Location,
    /// As the student called it.
    pub name: String,
    /// The problem that it is named for.
    pub problem: Option<usize>,
    pub place: Whereabouts,
    pub is_typed: bool,
}

/// Where a file lies among a student's own.
#[derive(Clone, Default)]
pub struct Whereabouts {
    /// The folders and zips above it, outermost first.
    pub folders: Vec<String>,
    /// The student's folder, or the innermost zip.
    pub root: Option<Location>,
    zips: usize,
}

impl StudentSource {
    /// A repository's own tests have a `main` too.
    pub fn is_test(&self, names: &KnownNames) -> bool {
        let stem = split_extension(&self.name).0;
        let mut path = self.place.folders.iter().map(String::as_str).chain([stem]);
        path.any(|name| {
            let is_marked = name.starts_with("test_") || name.ends_with("_test");
            (is_marked || is_among(name, &["test", "tests"]))
                && names.problem_called(name).is_none()
        })
    }
}

impl Belongings {
    pub fn gather(pieces: &[Piece], names: &KnownNames, unpacker: &mut Unpacker) -> Result<Self> {
        let mut found = Self::default();
        let (mut pending, mut renamed, mut pages) = (Vec::new(), Vec::new(), Vec::new());
        for piece in pieces {
            match piece {
                Piece::Container(child) => {
                    pending.extend(found.open(child, Whereabouts::default(), unpacker));
                }
                Piece::Loose(child) => found.sources.push(StudentSource {
                    location: child.location.clone(),
                    name: child.name.clone(),
                    problem: Some(0),
                    place: Whereabouts::default(),
                    is_typed: false,
                }),
                Piece::Renamed(child, name) => renamed.push(Child {
                    name: name.clone(),
                    ..child.clone()
                }),
                Piece::OnlineText(page) if !is_open_folder(page) => pages.push(page.clone()),
                Piece::OnlineText(folder) => {
                    for (child, place) in found.open(folder, Whereabouts::default(), unpacker) {
                        match is_file_of(&child, &["html"]) {
                            true => pages.push(child),
                            false => pending.push((child, place)),
                        }
                    }
                }
            }
        }
        if !renamed.is_empty() {
            let folder = scratch::folder()?.keep();
            let place = Whereabouts {
                root: Some(Location::new(&folder)),
                ..Whereabouts::default()
            };
            for file in &renamed {
                match restore_name(file, &renamed, &folder, names) {
                    Ok(restored) => pending.push((restored, place.clone())),
                    Err(error) => found.give_up(file, error),
                }
            }
        }
        pending.reverse();
        while let Some((child, mut place)) = pending.pop() {
            interrupt::check()?;
            let is_folder = is_open_folder(&child) && !is_among(&child.name, &GENERATED_FOLDERS);
            if is_folder || is_zip(&child) {
                let name = if is_folder { &child.name } else { child.stem() };
                place.folders.push(name.to_owned());
                pending.extend(found.open(&child, place, unpacker).into_iter().rev());
            } else if names.is_source(&child) {
                found.sources.push(StudentSource {
                    problem: names.problem_called(child.stem()),
                    location: child.location,
                    name: child.name,
                    place,
                    is_typed: false,
                });
            } else if is_file_of(&child, &OTHER_ARCHIVES) {
                let advice = "only zips are opened; unpack this in its place, and grade again";
                found.set_aside(&child, advice);
            } else {
                found.others.push(child.location);
            }
        }
        for page in &pages {
            found.read_typed(page, names)?;
        }
        Ok(found)
    }

    /// What no problem took.
    pub fn left_over(self, handed_in: &[HandedIn], names: &KnownNames) -> Vec<Unmatched> {
        let lacks_work = handed_in.iter().any(|it| matches!(it, HandedIn::Nothing));
        let unmatched = |location, is_suspect: bool| Unmatched {
            location,
            kind: match is_suspect || lacks_work {
                true => Leftover::PossibleWork,
                false => Leftover::Accessory,
            },
        };
        let is_unused =
            |file: &&StudentSource| !handed_in.iter().any(|it| it.includes(&file.location));
        // A beginner's `test.c` at the top may well be an attempt.
        let is_test_suite = |it: &StudentSource| it.is_test(names) && !it.place.folders.is_empty();
        let unused = self.sources.iter().filter(is_unused);
        let unused = unused.map(|it| unmatched(it.location.clone(), !is_test_suite(it)));
        let others = self.others.into_iter().map(|it| unmatched(it, false));
        unused.chain(others).collect()
    }

    /// What a folder or a zip holds.
    fn open(
        &mut self,
        container: &Child,
        mut place: Whereabouts,
        unpacker: &mut Unpacker,
    ) -> Vec<(Child, Whereabouts)> {
        let mut folder = Ok(container.location.clone());
        if is_zip(container) {
            if place.zips == MOST_NESTED_ZIPS {
                let advice = "this zip lies too deep in others; unpack it, and grade again";
                self.set_aside(container, advice);
                return Vec::new();
            }
            folder = unpacker.unpack(&container.location);
            (place.zips, place.root) = (place.zips + 1, None);
        }
        let listed = folder.and_then(|folder| {
            place.root.get_or_insert_with(|| folder.clone());
            listing::children(&folder)
        });
        match listed {
            Ok(children) => children.into_iter().map(|it| (it, place.clone())).collect(),
            Err(error) => {
                self.give_up(container, error);
                Vec::new()
            }
        }
    }

    /// Makes a source of a page that plainly holds a program. With no file name to say which problem
    /// that is for, there must be only one.
    fn read_typed(&mut self, page: &Child, names: &KnownNames) -> Result<()> {
        let html = page.location.read_text(MB).unwrap_or_default();
        let Some(typed) = TypedProgram::on_page(&html).filter(|_| names.problem_count == 1) else {
            let advice = "this was typed into a form, and is not plainly one problem's program; \
                          save the program as a source file in its place, and grade again";
            self.set_aside(page, advice);
            return Ok(());
        };
        let mut uploads = (self.sources.iter()).filter_map(|it| it.location.read_text(MB).ok());
        if uploads.any(|text| typed.is_copy_of(&text)) {
            self.others.push(page.location.clone());
            return Ok(());
        }
        let name = format!("onlinetext.{}", typed.extension);
        let copy = scratch::folder()?.keep().join(&name);
        fs::write(&copy, typed.text)?;
        self.sources.push(StudentSource {
            location: Location::shown_as(copy, page.location.to_string()),
            name,
            problem: None,
            place: Whereabouts::default(),
            is_typed: true,
        });
        Ok(())
    }

    fn set_aside(&mut self, child: &Child, advice: &'static str) {
        self.others.push(child.location.clone());
        (self.obstacles).push(Obstacle::Unsupported(child.location.clone(), advice));
    }

    fn give_up(&mut self, child: &Child, error: Error) {
        self.others.push(child.location.clone());
        self.obstacles.push(Obstacle::Unreadable(error));
    }
}
