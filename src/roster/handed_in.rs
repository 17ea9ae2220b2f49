//! What one student has for one problem.

use crate::error::Error;
use crate::files::Location;

pub enum HandedIn {
    Program(StudentProgram),
    Nothing,
    /// Each of these could be the program.
    Several(Vec<Location>),
    /// The program may be in a file that we cannot use.
    Blocked(Obstacle),
}

pub struct StudentProgram {
    pub main: Location,
    /// Sources that start no program of their own.
    pub companions: Vec<Location>,
    /// Other programs, with less of a claim. They matter unless this one is accepted.
    pub rivals: Vec<Location>,
    /// The only place that headers may come from. A loose file has none.
    pub own_folder: Option<Location>,
    /// It was typed into a form, so its language is a guess.
    pub is_typed: bool,
}

#[derive(Clone)]
pub enum Obstacle {
    /// A locked folder or a damaged zip.
    Unreadable(Error),
    /// A file that only the teacher can make sense of, and what to do about it.
    Unsupported(Location, &'static str),
}

impl HandedIn {
    pub(super) fn includes(&self, file: &Location) -> bool {
        match self {
            Self::Program(files) => files.main == *file || files.companions.contains(file),
            Self::Several(candidates) => candidates.contains(file),
            Self::Nothing | Self::Blocked(_) => false,
        }
    }
}
