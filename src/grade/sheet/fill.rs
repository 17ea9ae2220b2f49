//! Matches a sheet's rows with the class, and writes the marks in.

use std::collections::HashMap;
use std::mem;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::form::Form;
use super::table::{Table, is_same, number};
use crate::error::{Error, Result};
use crate::files::{Location, write_whole};
use crate::grade::book::{Gradebook, Student};
use crate::roster::CourseId;

/// By the position of a row.
type Owners<'a> = HashMap<usize, &'a Student>;
/// Of a name or a cell.
type Words = Vec<String>;

pub struct Sheet {
    file: Location,
    table: Table,
    form: Form,
}

/// What was done to a sheet.
#[derive(Default)]
pub struct Filling {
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

    /// Writes it to `path`, with the marks in it.
    pub fn fill(mut self, book: &Gradebook, path: &Path) -> Result<Filling> {
        let mut done = Filling::default();
        let owners = self.owners(book, &mut done.unmatched);
        if owners.is_empty() {
            let message = "no row of this sheet has the id and the name of any student; give the \
                           sheet and the download of one assignment";
            return Err(Error::usage(message).in_file(&self.file));
        }
        let column = self.form.column;
        done.column = self.table.rows[0][column].clone();
        done.maximum = self.form.maximum;
        for &(row, _) in &self.form.students {
            let name = self.name_on(row);
            match self.mark_for(row, owners.get(&row).copied()) {
                Ok(mark) => {
                    // Both systems read a decimal point in every language, which is not so of a comma.
                    let before = mem::replace(&mut self.table.rows[row][column], mark.to_string());
                    if !before.trim().is_empty() && number(&before) != Some(mark) {
                        done.replaced.push((name, before));
                    }
                    done.filled += 1;
                }
                Err(why) => done.kept.push((name, why)),
            }
        }
        if self.form.is_moodle && self.table.delimiter == b';' {
            done.advice.push("choose the semicolon as the separator");
        }
        // Moodle cannot read back a date in most languages, and then takes the row to be out of date.
        if self.form.is_moodle && !done.replaced.is_empty() {
            let advice = "allow updating records that have been modified more recently";
            done.advice.push(advice);
        }
        write_whole(path, |out| self.table.write(out)).map(|()| done)
    }

    /// Scaled to the sheet's maximum, to two decimals; or why the row keeps its cell.
    fn mark_for(&self, row: usize, owner: Option<&Student>) -> Result<f64, &'static str> {
        let cells = &self.table.rows[row];
        let lock = self.table.column("Grade can be changed");
        let mark = &cells[self.form.column];
        let maximum = self.form.maximum;
        let share = match owner.map(|it| (it, it.score())) {
            _ if lock.is_some_and(|it| is_same(&cells[it], "No")) => Err("locked"),
            _ if is_same(mark, "EX") => Err("excused"),
            _ if is_same(mark, "N/A") => Err("not assigned"),
            Some((_, None)) => Err("unsettled"),
            Some((it, _)) if it.max_score() == 0.0 => Err("the problems are worth no points"),
            Some((it, Some(score))) if it.is_graded() => Ok(score / it.max_score()),
            _ => Err("no work"),
        }?;
        Ok(((share * maximum * 100.0).round() / 100.0).min(maximum))
    }

    /// The student of each row that only one claims. The others are `unmatched`.
    fn owners<'a>(&self, book: &'a Gradebook, unmatched: &mut Vec<String>) -> Owners<'a> {
        let identity =
            |row: &Vec<_>| Vec::from_iter(row[..self.form.identity_columns].iter().map(words));
        let identities = Vec::from_iter(self.table.rows.iter().map(identity));
        let claims = Vec::from_iter(book.students.iter().map(|it| self.rows_of(it, &identities)));
        let mut claimants = vec![0; identities.len()];
        claims.iter().flatten().for_each(|&row| claimants[row] += 1);
        let mut owners = HashMap::new();
        for (student, rows) in book.students.iter().zip(claims) {
            match !rows.is_empty() && rows.iter().all(|&row| claimants[row] == 1) {
                true => owners.extend(rows.into_iter().map(|row| (row, student))),
                false => unmatched.push(student.label()),
            }
        }
        owners
    }

    /// Moodle numbers groups and participants alike, so its number needs the name to agree, and a
    /// group is found by its name. So is a student without an id, or by a login or an address.
    fn rows_of(&self, student: &Student, identities: &[Vec<Words>]) -> Vec<usize> {
        let name = words(&student.person.name);
        let rows_where = |fits: &dyn Fn(&CourseId, &[Words]) -> bool| {
            let rows = (self.form.students.iter()).filter(|(at, id)| fits(id, &identities[*at]));
            Vec::from_iter(rows.map(|it| it.0))
        };
        let is_in_name =
            |cell: &[String]| !cell.is_empty() && cell.iter().all(|it| name.contains(it));
        match &student.person.id {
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
                let is_name =
                    |it: &Words| is_in_name(it) && name.iter().all(|own| it.contains(own));
                let rows = rows_where(&|_, cells| cells.iter().any(is_name));
                if rows.len() == 1 { rows } else { Vec::new() }
            }
        }
    }

    fn name_on(&self, row: usize) -> String {
        let headings = &self.table.rows[0];
        let row = &self.table.rows[row];
        match self.form.is_moodle || is_same(&headings[1], "FirstName") {
            true => format!("{}, {}", row[0].trim(), row[1].trim()),
            false => row[0].trim().to_owned(),
        }
    }
}

/// As Moodle leaves a name when it makes it a file's.
fn words(name: impl AsRef<str>) -> Words {
    let is_kept = |it: &char| !r#"&<>"`|'’:\/"#.contains(*it);
    let name = String::from_iter(name.as_ref().nfc().filter(is_kept)).to_lowercase();
    let name = name.replace(['_', ','], " ");
    name.split_whitespace().map(str::to_owned).collect()
}
