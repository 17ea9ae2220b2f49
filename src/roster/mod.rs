//! Finds each student's program for each problem, and accounts for every other file.
//!
//! It goes in three steps: `layout` tells whose each thing in the download is, `belongings` lists
//! one student's files, and `choice` picks the programs among them. Where two readings are
//! possible, the teacher is shown both: a mark is never given on a guess.

mod belongings;
mod choice;
mod labels;
mod layout;
mod names;
mod renamed;
mod typed;

use std::path::Path;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::archive::Unpacker;
use crate::interrupt;
use crate::language::Languages;
use crate::problem::Problem;
use belongings::Belongings;
use names::KnownNames;

pub struct Roster {
    /// In the natural order of their names.
    pub students: Vec<Enrolment>,
    /// Every other file, litter aside. A link, and a hidden or generated folder, is not entered.
    pub unmatched: Vec<Unmatched>,
}

/// Two students may share a name, but then not an id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Person {
    pub name: String,
    /// What the course system knows them by.
    pub id: Option<String>,
}

pub struct Enrolment {
    pub person: Person,
    /// The course system says so.
    pub is_late: bool,
    /// One for each problem, in order.
    pub handed_in: Vec<HandedIn>,
}

pub enum HandedIn {
    Program(StudentProgram),
    Nothing,
    /// Each of these could be the program.
    Several(Vec<Location>),
    /// No program was found, but this may hide one.
    Hidden(Obstacle),
}

pub struct StudentProgram {
    pub main: Location,
    /// Sources that start no program of their own.
    pub companions: Vec<Location>,
    /// The only place that headers may come from. A loose file has none.
    pub own_folder: Option<Location>,
    /// It was typed into a form, so its language is a guess.
    pub is_typed: bool,
}

#[derive(Clone)]
pub enum Obstacle {
    /// A locked folder or a damaged zip.
    Unreadable(Error),
    /// A form that only the teacher can turn into source files, and how to do so.
    Unsupported(Location, &'static str),
}

pub struct Unmatched {
    pub location: Location,
    pub kind: Leftover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// It is no known student's.
    Ownerless,
    /// A source that was not used, or any file of a student who lacks a program.
    PossibleWork,
    /// A header, a test, a README or the like, beside work that was found.
    Accessory,
}

/// `class` is a folder or a zip.
pub fn read(class: &Path, problems: &[&Problem], languages: &Languages) -> Result<Roster> {
    let names = KnownNames::new(problems, languages)?;
    let mut unpacker = Unpacker::with_dead_links();
    let (deliveries, ownerless) = layout::read(&Location::new(class), &names, &mut unpacker)?;
    let leftover = |kind| move |location| Unmatched { location, kind };
    let mut unmatched = Vec::from_iter(ownerless.into_iter().map(leftover(Leftover::Ownerless)));
    let mut students = Vec::new();
    for delivery in deliveries {
        let belongings = Belongings::gather(&delivery.pieces, &names, &mut unpacker)?;
        let handed_in: Vec<HandedIn> = (0..problems.len())
            .map(|problem| choice::choose(&belongings, problem, &names))
            .collect();
        unmatched.extend(belongings.left_over(&handed_in, &names));
        students.push(Enrolment {
            person: delivery.person,
            is_late: delivery.is_late,
            handed_in,
        });
    }
    interrupt::check()?;
    if students.is_empty() {
        let message = "no students were found; give the course system's download as it is, or lay \
                       the files out as STUDENT/PROBLEM.cpp, or as STUDENT.cpp when there is one \
                       problem";
        return Err(Error::usage(message).in_file(class.display()));
    }
    Ok(Roster {
        students,
        unmatched,
    })
}

impl HandedIn {
    pub fn program(&self) -> Option<&StudentProgram> {
        match self {
            Self::Program(files) => Some(files),
            _ => None,
        }
    }

    fn includes(&self, file: &Location) -> bool {
        match self {
            Self::Program(files) => files.main == *file || files.companions.contains(file),
            Self::Several(candidates) => candidates.contains(file),
            Self::Nothing | Self::Hidden(_) => false,
        }
    }
}

#[cfg(test)]
mod tests;
