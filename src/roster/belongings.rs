//! Lists one student's files, wherever they are: in folders, in zips, or renamed among the class's.
//!
//! What cannot be opened is noted and passed over, since one student must not stop the class.

use std::collections::HashMap;
use std::fs;

use super::handed_in::Obstacle;
use super::labels::{Label, Piece};
use super::names::{KnownNames, is_among, is_file_of, is_open_folder, is_under_git, is_zip};
use super::renamed::restore_name;
use super::typed::TypedProgram;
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
const DOUBTFUL_ADVICE: &str = "the name does not tell whose this is, or whether it is all of their \
    work; give each student a folder, and grade again";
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
    /// A page here is what was typed into a form.
    is_online_text: bool,
    /// How many zips down it is.
    zips: usize,
}

pub fn gather(
    pieces: &[(Child, Label)],
    names: &KnownNames,
    unpacker: &mut Unpacker,
) -> Result<Belongings> {
    let mut gatherer = Gatherer {
        found: Belongings::default(),
        pages: Vec::new(),
        names,
        unpacker,
    };
    let mut top = Whereabouts::default();
    let mut uploads = Vec::<Child>::new();
    for (child, Label { piece, .. }) in pieces {
        top.is_online_text = matches!(piece, Piece::OnlineText);
        match piece {
            _ if is_open_folder(child) => gatherer.enter(child, top.clone())?,
            Piece::Own if is_zip(child) => gatherer.enter(child, top.clone())?,
            Piece::Own | Piece::OnlineText => gatherer.add(child, &top)?,
            Piece::Doubtful => gatherer.set_aside(child, &top, DOUBTFUL_ADVICE),
            Piece::Upload(name) | Piece::Attempt(name) => {
                let replaces = matches!(piece, Piece::Attempt(_));
                for earlier in uploads.extract_if(.., |it| replaces && it.name == *name) {
                    gatherer.keep_other(&earlier, &top, None);
                }
                let mut upload = child.clone();
                upload.name.clone_from(name);
                uploads.push(upload);
            }
        }
    }
    if !uploads.is_empty() {
        gatherer.add_uploads(&uploads)?;
    }
    for page in std::mem::take(&mut gatherer.pages) {
        gatherer.add_typed(&page)?;
    }
    Ok(gatherer.found)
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

struct Gatherer<'a> {
    found: Belongings,
    /// They are read last, since one may only repeat a file.
    pages: Vec<Child>,
    names: &'a KnownNames<'a>,
    unpacker: &'a mut Unpacker,
}

impl Gatherer<'_> {
    fn add(&mut self, child: &Child, place: &Whereabouts) -> Result<()> {
        interrupt::check()?;
        let names = self.names;
        if is_among(child.stem(), &GENERATED) || place.is_web_site && is_file_of(child, &["js"]) {
            self.keep_other(child, place, None);
        } else if is_open_folder(child) || is_zip(child) {
            let name = match is_zip(child) {
                true => child.stem(),
                false => &child.name,
            };
            let inside = Whereabouts {
                depth: place.depth + 1,
                problem: names.problem_called(name).or(place.problem),
                is_for_tests: place.is_for_tests || names.is_test(name),
                is_web_site: place.is_web_site || child.location.has("index.html"),
                ..place.clone()
            };
            self.enter(child, inside)?;
        } else if place.is_online_text && place.depth == 0 && is_file_of(child, &["html"]) {
            self.pages.push(child.clone());
        } else if names.is_source(child) {
            self.found.sources.push(self.own_file(child, place));
        } else if let Some(advice) = names.how_to_open(child) {
            self.set_aside(child, place, advice);
        } else {
            self.keep_other(child, place, None);
        }
        Ok(())
    }

    /// A folder or a zip.
    fn enter(&mut self, container: &Child, mut place: Whereabouts) -> Result<()> {
        let mut folder = Ok(container.location.clone());
        if is_zip(container) && place.zips == MOST_NESTED_ZIPS {
            let advice = "this zip lies too deep in others; unpack it, and grade again";
            self.set_aside(container, &place, advice);
            return Ok(());
        } else if is_zip(container) {
            folder = self.unpacker.unpack(&container.location);
            place.zips += 1;
            place.root = None;
        }
        place.root = place.root.or(folder.clone().ok());
        match folder.and_then(|it| listing::children(&it)) {
            Ok(children) => children.iter().try_for_each(|it| self.add(it, &place))?,
            Err(error) => self.keep_other(container, &place, Some(Obstacle::Unreadable(error))),
        }
        Ok(())
    }

    fn add_uploads(&mut self, uploads: &[Child]) -> Result<()> {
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
        let mut file = self.own_file(page, &Whereabouts::default());
        file.is_typed = true;
        let text_of = |it: &OwnFile| it.location.read_text(MB).unwrap_or_default();
        let uploads = Vec::from_iter(self.found.sources.iter().map(text_of));
        let typed = TypedProgram::on_page(&text_of(&file));
        let Some(typed) = typed.filter(|typed| !uploads.iter().any(|it| typed.is_copy_of(it)))
        else {
            self.found.others.push(file);
            return Ok(());
        };
        if let (Some(extension), 1) = (typed.extension, self.names.problem_count) {
            file.name = format!("onlinetext.{extension}");
            let copy = scratch::folder()?.keep().join(&file.name);
            fs::write(&copy, typed.text)?;
            file.location = Location::shown_as(copy, page.location.to_string());
            self.found.sources.push(file);
        } else {
            self.set_aside(page, &file.place, TYPED_ADVICE);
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
