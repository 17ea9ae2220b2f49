//! Finds in a table which rows are students, and where their marks go.
//!
//! Canvas never translates what is read here. Moodle translates all of it, so its worksheet is
//! known by the order of its columns.

use super::table::{Table, is_same, number};
use crate::error::{Error, Result};
use crate::roster::CourseId;
use crate::text::listed;

pub struct Form {
    pub is_moodle: bool,
    /// Of the marks.
    pub column: usize,
    pub maximum: f64,
    /// This many, from the left, say who a student is.
    pub identity_columns: usize,
    /// The position of each student's row, and their id.
    pub students: Vec<(usize, CourseId)>,
}

impl Form {
    /// `wanted` names the column.
    pub fn of(table: &Table, wanted: Option<&str>) -> Result<Self> {
        let rows = &table.rows;
        if let Some(points) = rows.iter().find(|it| it[0].contains("Points Possible")) {
            return canvas(table, points, wanted);
        }
        let students = (1..rows.len()).filter_map(|at| Some((at, participant(&rows[at][0])?)));
        let students = Vec::from_iter(students);
        match students.first() {
            Some((1, _)) if participant(&rows[0][0]).is_none() => moodle(table, students, wanted),
            Some(_) => Err(altered("the headings are not in the first row alone")),
            None => Err(Error::usage(
                "this is neither Moodle's grading worksheet, whose rows start like `Participant 12`, \
                 nor Canvas's gradebook export, which has a row of `Points Possible`; give one of those",
            )),
        }
    }
}

fn altered(fault: &str) -> Error {
    let advice = "so the course system would refuse this sheet; download it again";
    Error::usage(format!("{fault}, {advice}"))
}

/// `Participant 12`, in any language.
fn participant(cell: &str) -> Option<CourseId> {
    let word = cell.trim().trim_end_matches(|it: char| it.is_ascii_digit());
    let id = &cell.trim()[word.len()..];
    (word.starts_with(char::is_alphabetic) && !id.is_empty())
        .then(|| CourseId::Moodle(id.to_owned()))
}

/// The grade comes just before its maximum, which is the same number in every row.
fn moodle(table: &Table, students: Vec<(usize, CourseId)>, wanted: Option<&str>) -> Result<Form> {
    let headings = &table.rows[0];
    if table.column("Identifier").is_some() && table.column("Last modified (grade)").is_none() {
        return Err(altered("the column `Last modified (grade)` is missing"));
    }
    let rows = Vec::from_iter(students.iter().map(|(at, _)| &table.rows[*at]));
    let cells = |column: usize| rows.iter().map(move |row| &row[column]);
    let maximum = |column: usize| {
        let first = number(&rows[0][column]);
        first.filter(|_| cells(column).all(|it| number(it) == first))
    };
    let holds_marks = |column| cells(column).all(|it| it.trim().is_empty() || number(it).is_some());
    let choices = match table.column("Grade").zip(table.column("Maximum grade")) {
        Some((column, most)) => Vec::from_iter(maximum(most).map(|it| (column, it))),
        None => {
            let columns = (2..headings.len() - 1).filter(|&at| holds_marks(at));
            Vec::from_iter(columns.filter_map(|at| Some((at, maximum(at + 1)?))))
        }
    };
    let (column, maximum) = choose(headings, choices, wanted)?;
    if column < 2 {
        let message = "the students' names are not before the marks; download the sheet again";
        return Err(Error::usage(message));
    }
    Ok(Form {
        is_moodle: true,
        column,
        maximum,
        identity_columns: column,
        students,
    })
}

fn canvas(table: &Table, points: &[String], wanted: Option<&str>) -> Result<Form> {
    let rows = &table.rows;
    let headings = &rows[0];
    let (Some(id @ (1 | 2)), Some(section)) = (table.column("ID"), table.column("Section")) else {
        let fault = "the first row is not the headings `Student`, `ID` and so on to `Section`";
        return Err(altered(fault));
    };
    let choices = (section + 1..headings.len()).filter_map(|at| Some((at, number(&points[at])?)));
    let (column, maximum) = choose(headings, choices.collect(), wanted)?;
    let id_on = |at: usize| rows[at][id].trim().trim_end_matches(".0").to_owned();
    let students = (1..rows.len()).filter(|&at| !rows[at][id].trim().is_empty());
    Ok(Form {
        is_moodle: false,
        column,
        maximum,
        identity_columns: section,
        students: Vec::from_iter(students.map(|at| (at, CourseId::Canvas(id_on(at))))),
    })
}

/// Its position and its maximum.
type Column = (usize, f64);

/// Canvas's `Lab 1 (57)` also goes by `Lab 1`.
fn choose(headings: &[String], mut usable: Vec<Column>, wanted: Option<&str>) -> Result<Column> {
    usable.retain(|(_, maximum)| *maximum > 0.0);
    let is_wanted = |(at, _): &&Column| {
        let title = headings[*at].rsplit_once(" (").map_or("", |it| it.0);
        wanted.is_none_or(|it| is_same(&headings[*at], it) || is_same(title, it))
    };
    let names = Vec::from_iter(usable.iter().map(|(at, _)| format!("`{}`", headings[*at])));
    let names = listed(&names, 30);
    let message = match (&Vec::from_iter(usable.iter().filter(is_wanted))[..], wanted) {
        ([only], _) => return Ok(**only),
        _ if usable.is_empty() => {
            "no column for marks has a maximum that is plainly one number, such as 100.00; \
            grade the assignment by points and not by a scale, and download the sheet again"
                .to_owned()
        }
        ([], Some(wanted)) => {
            format!("no column for marks is called `{wanted}`; give --column one of {names}")
        }
        _ => format!("several columns could take the marks; give --column one of {names}"),
    };
    Err(Error::usage(message))
}
