//! Matches a sheet's rows with the class, and writes the marks in.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::form::Form;
use super::table::{Table, is_same, number};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::grade::book::{Gradebook, Student};
use crate::roster::CourseId;

pub struct Sheet {
    file: Location,
    table: Table,
    form: Form,
}

pub struct FilledSheet {
    table: Table,
    pub column: String,
    pub maximum: f64,
    pub filled: usize,
    /// Each student whose cell stays as it was, and why.
    pub kept: Vec<(String, &'static str)>,
    /// Each student whose cell had another mark, and that mark.
    pub replaced: Vec<(String, String)>,
    /// The students whose work matches no row.
    pub unmatched: Vec<String>,
    /// What to choose on importing it.
    pub advice: Vec<&'static str>,
}

impl Sheet {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let file = Location::new(path);
        let table = Table::read(&file).map_err(|it| it.in_file(&file))?;
        let form = Form::of(&table, column).map_err(|it| it.in_file(&file))?;
        Ok(Self { file, table, form })
    }

    pub fn fill(mut self, book: &Gradebook) -> Result<FilledSheet> {
        let (owners, unmatched) = self.owners(book);
        if owners.is_empty() {
            let message = "no row of this sheet has the id and the name of any student; give the \
                           sheet and the download of one assignment";
            return Err(Error::usage(message).in_file(&self.file));
        }
        let (column, maximum) = (self.form.column, self.form.maximum);
        let lock = self.table.column("Grade can be changed");
        let (mut filled, mut kept, mut replaced) = (0, Vec::new(), Vec::new());
        for (at, _) in &self.form.students {
            let name = self.name_on(*at);
            let row = &mut self.table.rows[*at];
            let is_locked = lock.is_some_and(|it| is_same(&row[it], "No"));
            let mark = match owners.get(at).map(|it| (it, it.score())) {
                _ if is_locked => Err("locked"),
                _ if is_same(&row[column], "EX") => Err("excused"),
                _ if is_same(&row[column], "N/A") => Err("not assigned"),
                Some((_, None)) => Err("unsettled"),
                Some((student, Some(score))) if student.is_graded() => {
                    Ok(score / student.max_score())
                }
                _ => Err("no work"),
            };
            match mark.map(|share| ((share * maximum * 100.0).round() / 100.0).min(maximum)) {
                Ok(mark) => {
                    // Both systems read a decimal point in every language, which is not so of a comma.
                    let before = std::mem::replace(&mut row[column], mark.to_string());
                    if !before.trim().is_empty() && number(&before) != Some(mark) {
                        replaced.push((name, before));
                    }
                    filled += 1;
                }
                Err(why) => kept.push((name, why)),
            }
        }
        let mut advice = Vec::new();
        if self.form.is_moodle && self.table.has_semicolons {
            advice.push("choose the semicolon as the separator");
        }
        // Moodle cannot read back a date in most languages, and then takes the row to be out of date.
        if self.form.is_moodle && !replaced.is_empty() {
            advice.push("allow updating records that have been modified more recently");
        }
        Ok(FilledSheet {
            column: self.table.rows[0][column].clone(),
            advice,
            table: self.table,
            maximum,
            filled,
            kept,
            replaced,
            unmatched,
        })
    }

    /// The student of each row that only one claims, and the students who are left without.
    fn owners<'a>(&self, book: &'a Gradebook) -> (HashMap<usize, &'a Student>, Vec<String>) {
        let details =
            |row: &Vec<String>| Vec::from_iter(row[..self.form.details].iter().map(|it| words(it)));
        let details = Vec::from_iter(self.table.rows.iter().map(details));
        let claims = Vec::from_iter(
            book.students
                .iter()
                .map(|it| (it, self.rows_of(it, &details))),
        );
        let mut claimants = HashMap::<usize, usize>::new();
        for row in claims.iter().flat_map(|it| &it.1) {
            *claimants.entry(*row).or_default() += 1;
        }
        let (mut owners, mut unmatched) = (HashMap::new(), Vec::new());
        for (student, rows) in claims {
            match !rows.is_empty() && rows.iter().all(|row| claimants[row] == 1) {
                true => owners.extend(rows.into_iter().map(|row| (row, student))),
                false => unmatched.push(student.label()),
            }
        }
        (owners, unmatched)
    }

    /// Moodle numbers groups and participants alike, so its number needs the name to agree, and a
    /// group is found by its name. So is a student without an id, or by a login or an address.
    fn rows_of(&self, student: &Student, details: &[Vec<Vec<String>>]) -> Vec<usize> {
        let name = words(&student.name);
        let rows_where = |fits: &dyn Fn(&CourseId, &[Vec<String>]) -> bool| {
            let rows = self.form.students.iter();
            Vec::from_iter(
                rows.filter(|(at, id)| fits(id, &details[*at]))
                    .map(|it| it.0),
            )
        };
        let is_in_name =
            |cell: &[String]| !cell.is_empty() && cell.iter().all(|it| name.contains(it));
        match &student.course_id {
            Some(own @ CourseId::Canvas(_)) => rows_where(&|id, _| id == own),
            Some(own @ CourseId::Moodle(number)) if self.form.is_moodle => {
                // Under anonymous marking the name is the word in `Participant 12`.
                let is_anonymous = |first: &[String]| first.concat() == name.concat() + number;
                let person = rows_where(&|id, cells| {
                    id == own && (is_in_name(&cells[1]) || is_anonymous(&cells[0]))
                });
                match person.is_empty() && !student.has_namesake {
                    true => rows_where(&|_, cells| cells[2..].contains(&name)),
                    false => person,
                }
            }
            _ => {
                let sorted = |words: &[String]| HashSet::<String>::from_iter(words.iter().cloned());
                let rows = rows_where(&|_, cells| {
                    cells
                        .iter()
                        .any(|it| !it.is_empty() && sorted(it) == sorted(&name))
                });
                if rows.len() == 1 { rows } else { Vec::new() }
            }
        }
    }

    fn name_on(&self, row: usize) -> String {
        let (headings, row) = (&self.table.rows[0], &self.table.rows[row]);
        match self.form.is_moodle || is_same(&headings[1], "FirstName") {
            true => format!("{}, {}", row[0].trim(), row[1].trim()),
            false => row[0].trim().to_owned(),
        }
    }
}

impl FilledSheet {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.table.write(out)
    }
}

/// As Moodle leaves a name when it makes it a file's.
fn words(name: &str) -> Vec<String> {
    let name = name.nfc().collect::<String>().to_lowercase();
    let name = name.replace(
        ['&', '<', '>', '"', '`', '|', '\'', '’', ':', '\\', '/'],
        "",
    );
    let words = name.split(|it: char| it.is_whitespace() || matches!(it, '_' | ','));
    words
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}
