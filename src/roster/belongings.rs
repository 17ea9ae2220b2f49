//! Lists one student's files, wherever they are: in folders, in zips, or renamed among the class's.
//!
//! What cannot be opened is noted and passed over, since one student must not stop the class.

use std::collections::HashMap;
use std::fs;

use super::handed_in::Obstacle;
use super::layout::Piece;
use super::names::{KnownNames, is_among, is_file_of, is_open_folder, is_under_git, is_zip};
use super::renamed::restore_name;
use super::typed::{Typed, TypedProgram};
use crate::error::Result;
use crate::files::archive::Unpacker;
use crate::files::listing::{self, Child};
use crate::files::{Location, scratch};
use crate::interrupt;
use crate::units::MB;

const MOST_NESTED_ZIPS: usize = 3;
/// Tools make these, and fill them with code that nobody handed in.
const GENERATED: [&str; 6] = [
    "CMakeFiles",
    "node_modules",
    "site-packages",
    "venv",
    "__pycache__",
    "tempCodeRunnerFile",
];
pub const TYPED_ADVICE: &str = "this was typed into a form, and is not plainly one problem's \
    program; save the program as a source file in its place, and grade again";

#[derive(Default)]
pub struct Belongings {
    pub sources: Vec<OwnFile>,
    pub others: Vec<OwnFile>,
}

#[derive(Clone)]
pub struct OwnFile {
    pub location: Location,
    /// As the student called it.
    pub name: String,
    /// The problem that it is named for.
    pub problem: Option<usize>,
    pub place: Whereabouts,
    /// By its name, or by its folder's.
    pub is_test: bool,
    pub is_typed: bool,
    /// Why a program in it would not be seen.
    pub obstacle: Option<Obstacle>,
}

/// Where a file lies among a student's own.
#[derive(Clone, Default)]
pub struct Whereabouts {
    /// The student's folder, or the innermost zip.
    pub root: Option<Location>,
    /// How many folders down it is.
    pub depth: usize,
    /// The problem that the nearest such folder or zip is named for.
    pub problem: Option<usize>,
    pub is_for_tests: bool,
    /// Generated documentation, whose scripts are no student's.
    is_web_site: bool,
    zips: usize,
}

impl Belongings {
    pub fn gather(pieces: &[Piece], names: &KnownNames, unpacker: &mut Unpacker) -> Result<Self> {
        let mut search = Search {
            found: Self::default(),
            names,
            unpacker,
        };
        let (mut renamed, mut pages) = (Vec::new(), Vec::new());
        let top = Whereabouts::default();
        for piece in pieces {
            match piece {
                Piece::Container(child) => search.enter(child, top.clone())?,
                Piece::Loose(child) => search.add(child, &top)?,
                Piece::Doubtful(child) => {
                    let advice = "the name does not tell whose this is, or whether it is all of \
                                  their work; give each student a folder, and grade again";
                    search.set_aside(child, &top, advice);
                }
                Piece::Renamed(child, name) | Piece::Attempt(child, name) => {
                    let is_replaced =
                        |it: &mut Child| matches!(piece, Piece::Attempt(..)) && it.name == *name;
                    for earlier in renamed.extract_if(.., is_replaced) {
                        search.keep_other(&earlier, &top, None);
                    }
                    let name = name.clone();
                    renamed.push(Child {
                        name,
                        ..child.clone()
                    });
                }
                Piece::OnlineText(page) if !is_open_folder(page) => pages.push(page.clone()),
                Piece::OnlineText(folder) => {
                    let (children, place) = search.open(folder, top.clone());
                    for child in children {
                        match is_file_of(&child, &["html"]) {
                            true => pages.push(child),
                            false => search.add(&child, &place)?,
                        }
                    }
                }
            }
        }
        search.add_renamed(&renamed)?;
        pages.iter().try_for_each(|page| search.add_typed(page))?;
        Ok(search.found)
    }
}

/// A test that several repositories have, byte for byte, came with the assignment.
pub fn set_aside_course_tests(class: &mut [Belongings]) {
    let text_of_test = |file: &OwnFile| {
        let is_suspect = file.is_test && file.place.root.as_ref().is_some_and(is_under_git);
        is_suspect.then(|| file.location.read(MB).ok())?
    };
    let mut copies = HashMap::<Vec<u8>, usize>::new();
    for text in (class.iter().flat_map(|it| &it.sources)).filter_map(text_of_test) {
        *copies.entry(text).or_default() += 1;
    }
    let is_shared =
        |file: &mut OwnFile| text_of_test(file).and_then(|it| copies.get(&it)) > Some(&1);
    for Belongings { sources, others } in class {
        others.extend(sources.extract_if(.., is_shared));
    }
}

struct Search<'a> {
    found: Belongings,
    names: &'a KnownNames<'a>,
    unpacker: &'a mut Unpacker,
}

impl Search<'_> {
    fn add(&mut self, child: &Child, place: &Whereabouts) -> Result<()> {
        interrupt::check()?;
        let names = self.names;
        if is_among(child.stem(), &GENERATED) || place.is_web_site && is_file_of(child, &["js"]) {
            self.keep_other(child, place, None);
        } else if is_open_folder(child) || is_zip(child) {
            let name = if is_zip(child) {
                child.stem()
            } else {
                &child.name
            };
            let inside = Whereabouts {
                depth: place.depth + 1,
                problem: names.problem_called(name).or(place.problem),
                is_for_tests: place.is_for_tests || names.is_test(name),
                is_web_site: place.is_web_site || child.location.path().join("index.html").exists(),
                ..place.clone()
            };
            self.enter(child, inside)?;
        } else if names.is_source(child) {
            self.found.sources.push(self.own_file(child, place));
        } else if let Some(advice) = names.how_to_open(child) {
            self.set_aside(child, place, advice);
        } else {
            self.keep_other(child, place, None);
        }
        Ok(())
    }

    fn enter(&mut self, container: &Child, place: Whereabouts) -> Result<()> {
        let (children, place) = self.open(container, place);
        children.iter().try_for_each(|it| self.add(it, &place))
    }

    /// What a folder or a zip holds, and where that is.
    fn open(&mut self, container: &Child, mut place: Whereabouts) -> (Vec<Child>, Whereabouts) {
        let mut folder = Ok(container.location.clone());
        if is_zip(container) {
            if place.zips == MOST_NESTED_ZIPS {
                let advice = "this zip lies too deep in others; unpack it, and grade again";
                self.set_aside(container, &place, advice);
                return (Vec::new(), place);
            }
            folder = self.unpacker.unpack(&container.location);
            (place.zips, place.root) = (place.zips + 1, None);
        }
        let listed = folder.and_then(|folder| {
            place.root.get_or_insert_with(|| folder.clone());
            listing::children(&folder)
        });
        let children = listed.unwrap_or_else(|error| {
            self.keep_other(container, &place, Some(Obstacle::Unreadable(error)));
            Vec::new()
        });
        (children, place)
    }

    fn add_renamed(&mut self, uploads: &[Child]) -> Result<()> {
        if uploads.is_empty() {
            return Ok(());
        }
        let folder = scratch::folder()?.keep();
        let place = Whereabouts {
            root: Some(Location::new(&folder)),
            ..Whereabouts::default()
        };
        for file in uploads {
            match restore_name(file, uploads, &folder, self.names) {
                Ok(restored) => self.add(&restored, &place)?,
                Err(error) => self.keep_other(file, &place, Some(Obstacle::Unreadable(error))),
            }
        }
        Ok(())
    }

    /// Makes a source of a page that plainly holds a program. With no file name to say which problem
    /// that is for, there must be only one.
    fn add_typed(&mut self, page: &Child) -> Result<()> {
        let mut file = OwnFile {
            is_typed: true,
            ..self.own_file(page, &Whereabouts::default())
        };
        let is_uploaded = |typed: &TypedProgram| {
            let uploads = self.found.sources.iter();
            (uploads.filter_map(|it| it.location.read_text(MB).ok()))
                .any(|it| typed.is_copy_of(&it))
        };
        match Typed::on_page(&page.location.read_text(MB).unwrap_or_default()) {
            Typed::Remark => self.found.others.push(file),
            Typed::Program(typed) if is_uploaded(&typed) => self.found.others.push(file),
            Typed::Program(typed) if self.names.problem_count == 1 => {
                file.name = format!("onlinetext.{}", typed.extension);
                let copy = scratch::folder()?.keep().join(&file.name);
                fs::write(&copy, typed.text)?;
                file.location = Location::shown_as(copy, page.location.to_string());
                self.found.sources.push(file);
            }
            Typed::Program(_) | Typed::Garbled => self.set_aside(page, &file.place, TYPED_ADVICE),
        }
        Ok(())
    }

    fn own_file(&self, child: &Child, place: &Whereabouts) -> OwnFile {
        OwnFile {
            location: child.location.clone(),
            name: child.name.clone(),
            problem: self.names.problem_called(child.stem()),
            place: place.clone(),
            is_test: place.is_for_tests || self.names.is_test(child.stem()),
            is_typed: false,
            obstacle: None,
        }
    }

    fn set_aside(&mut self, child: &Child, place: &Whereabouts, advice: &'static str) {
        let obstacle = Obstacle::Unsupported(child.location.clone(), advice);
        self.keep_other(child, place, Some(obstacle));
    }

    fn keep_other(&mut self, child: &Child, place: &Whereabouts, obstacle: Option<Obstacle>) {
        let file = self.own_file(child, place);
        self.found.others.push(OwnFile { obstacle, ..file });
    }
}
