//! Reads a whole class, a step at a time.

use std::path::Path;

use super::belongings::{self, Belongings, OwnFile};
use super::choice::choose;
use super::handed_in::HandedIn;
use super::labels::Person;
use super::layout;
use super::names::KnownNames;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::archive::Unpacker;
use crate::interrupt;
use crate::language::Languages;
use crate::problem::Problem;

#[derive(Default)]
pub struct Roster {
    /// In the natural order of their names.
    pub students: Vec<Enrolment>,
    /// Every other file, litter aside. A link, and a hidden or generated folder, is not entered.
    pub unmatched: Vec<Unmatched>,
}

pub struct Enrolment {
    pub person: Person,
    /// The course system says so.
    pub is_late: bool,
    /// One for each problem, in order.
    pub handed_in: Vec<HandedIn>,
}

pub type Unmatched = (Location, Leftover);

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
    if deliveries.is_empty() {
        let message = "no students were found; give the course system's download as it is, or lay \
                       the files out as STUDENT/PROBLEM.cpp, or as STUDENT.cpp when there is one \
                       problem";
        return Err(Error::usage(message).in_file(class.display()));
    }
    let mut gathered = Vec::new();
    for (_, pieces) in &deliveries {
        gathered.push(belongings::gather(pieces, &names, &mut unpacker)?);
    }
    belongings::set_aside_course_tests(&mut gathered);

    let mut roster = Roster::default();
    let ownerless = ownerless.into_iter().map(|it| (it, Leftover::Ownerless));
    roster.unmatched.extend(ownerless);
    for ((person, pieces), belongings) in deliveries.into_iter().zip(gathered) {
        interrupt::check()?;
        let handed_in = (0..problems.len()).map(|at| choose(&belongings, at, &names));
        let handed_in = Vec::from_iter(handed_in);
        roster.unmatched.extend(left_over(&belongings, &handed_in));
        roster.students.push(Enrolment {
            person,
            is_late: pieces.iter().any(|(_, label)| label.is_late),
            handed_in,
        });
    }
    Ok(roster)
}

/// What no problem took.
fn left_over(belongings: &Belongings, handed_in: &[HandedIn]) -> Vec<Unmatched> {
    let is_lacking = |it: &HandedIn| matches!(it, HandedIn::Nothing | HandedIn::Blocked(_));
    let lacks_work = handed_in.iter().any(is_lacking);
    let unmatched = |file: &OwnFile, is_suspect: bool| match is_suspect || lacks_work {
        true => (file.location.clone(), Leftover::PossibleWork),
        false => (file.location.clone(), Leftover::Accessory),
    };
    let is_unused = |file: &&OwnFile| !handed_in.iter().any(|it| it.includes(&file.location));
    let unused = belongings.sources.iter().filter(is_unused);
    let unused = unused.map(|it| unmatched(it, !it.place.is_for_tests));
    let others = belongings.others.iter().map(|it| unmatched(it, false));
    unused.chain(others).collect()
}
