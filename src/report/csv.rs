//! The class report as a spreadsheet.

use std::io::{self, Write};

use csv::{QuoteStyle, Terminator, WriterBuilder};

use crate::grade::{Gradebook, Graded, Student};
use crate::text::printable_line;

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// East Asian editions take the full-width signs too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Each comes last, and only if some student has something in it, so that the rest keep their places.
const OPTIONAL_COLUMNS: [(&str, Cell); 3] = [
    ("id", |it| it.id().map(as_text).unwrap_or_default()),
    ("late", |it| if it.is_late { "yes" } else { "" }.to_owned()),
    ("unstable", unstable_problems),
];

type Cell = fn(&Student) -> String;

pub fn write(book: &Gradebook, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    // Quoted, because some spreadsheets also split at a semicolon.
    let mut sheet = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(out);
    let mut titles = ["rank", "student", "score"].map(String::from).to_vec();
    for problem in &book.problems {
        let title = |column| as_text(&format!("{} {column}", problem.name));
        titles.extend(["verdict", "score", "flagged"].map(title));
    }
    let mut optional = OPTIONAL_COLUMNS.to_vec();
    optional.retain(|(_, cell)| book.students.iter().any(|it| !cell(it).is_empty()));
    titles.extend(optional.iter().map(|&(title, _)| title.to_owned()));
    sheet.write_record(titles)?;
    for student in &book.students {
        let rank = if_known(student.rank);
        let score = if_known(student.score());
        let mut row = vec![rank, as_text(&student.person.name), score];
        row.extend(student.work.iter().flat_map(|work| cells(book, work)));
        row.extend(optional.iter().map(|(_, cell)| cell(student)));
        sheet.write_record(row)?;
    }
    sheet.flush()
}

/// What is not known stays empty, so that it cannot pass for a zero.
fn if_known(number: Option<impl ToString>) -> String {
    number.map(|it| it.to_string()).unwrap_or_default()
}

fn cells(book: &Gradebook, work: &Graded) -> [String; 3] {
    let it = &work.submission;
    let flagged = match work.counterexample {
        Some(_) => "yes",
        None if book.stress_seed.is_some() && it.is_accepted() && it.error.is_none() => "no",
        None => "",
    };
    [it.standing().into(), if_known(work.mark()), flagged.into()]
}

fn unstable_problems(student: &Student) -> String {
    let unstable = student.work.iter().filter(|it| it.instability.is_some());
    as_text(&Vec::from_iter(unstable.map(|it| &*it.submission.problem)).join(" "))
}

/// A tab or CR is spelt out, so it cannot hide the start of a formula.
pub(super) fn as_text(name: &str) -> String {
    let name = printable_line(name);
    match name.trim_start().starts_with(FORMULA_STARTS) {
        true => format!("'{name}"),
        false => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_starts_like_a_formula_is_left_as_one() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        assert_eq!(as_text("\t=1"), "\\t=1");
        assert_eq!(as_text("\r=1"), "\\r=1");
        assert_eq!(as_text("a-b"), "a-b");
    }
}
