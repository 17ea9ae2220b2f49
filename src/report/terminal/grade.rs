//! The ranked table of a class, everything that needs the teacher's eye, and a summary.

use super::check::checked;
use super::layout::{header, indented, table};
use super::stress::counterexample;
use super::style::{bold, standing, yellow};
use crate::grade::{Concern, FilledSheet, Gradebook, Graded, Mention, Student};
use crate::judge::Status;
use crate::text::printable_line;
use crate::units::{counted, one_decimal};

pub fn graded(book: &Gradebook, sheet: Option<&FilledSheet>, verbose: bool) -> String {
    let mut text = ranking(book);
    // Flagged work is shown below, each with its input.
    for concern in Concern::ALL
        .into_iter()
        .filter(|&it| it != Concern::Flagged)
    {
        text += &list(concern.title(), &concerned(book, concern));
    }
    text += &unmatched(book, verbose);
    for (student, work) in book.all_work() {
        text += &flagged(student, work);
        if verbose && work.submission.status == Status::Judged {
            text += &format!("\n{}", checked(&work.submission, None, true));
        }
    }
    for advice in &book.advice {
        text += &format!("\n{}\n", yellow(&printable_line(advice)));
    }
    text.extend(sheet.map(filled));
    text + "\n" + &summary(book)
}

fn filled(sheet: &FilledSheet) -> String {
    let line = |row: &str, remark: &str| printable_line(&format!("{row}: {remark}"));
    let kept = Vec::from_iter(sheet.kept.iter().map(|(row, why)| line(row, why)));
    let replaced = Vec::from_iter(sheet.replaced.iter().map(|(row, was)| line(row, was)));
    let mut text = list("Rows of the sheet that keep their cell", &kept)
        + &list("Earlier marks that were replaced", &replaced)
        + &list("Work that matches no row", &sheet.unmatched);
    let (marks, column) = (counted(sheet.filled, "mark"), printable_line(&sheet.column));
    text += &format!(
        "\nFilled in {marks} under {column}, out of {}\n",
        sheet.maximum
    );
    text.extend(
        sheet
            .advice
            .iter()
            .map(|it| format!("When you import it, {it}\n")),
    );
    text
}

fn ranking(book: &Gradebook) -> String {
    let has_ids = book.students.iter().any(|it| it.telling_id().is_some());
    let mut titles = header(&["rank", "student"]);
    titles.extend(has_ids.then(|| "id".to_owned()));
    let score_column = titles.len();
    titles.push("score".to_owned());
    titles.extend(book.problems.iter().map(|it| printable_line(&it.name)));
    let mut rows = vec![titles];
    for student in &book.students {
        let rank = student.rank.map(|it| it.to_string()).unwrap_or_default();
        let mut row = vec![rank, printable_line(&student.name)];
        row.extend(has_ids.then(|| printable_line(student.id().unwrap_or(""))));
        row.push(student.score().map(one_decimal).unwrap_or_default());
        row.extend(student.work.iter().map(cell));
        row.extend(student.is_late.then(|| yellow("late")));
        row.extend((!student.is_settled()).then(|| yellow("unsettled")));
        rows.push(row);
    }
    table(&rows, &[0, score_column])
}

fn cell(work: &Graded) -> String {
    let submission = &work.submission;
    let mut text = standing(submission);
    if !submission.tests.is_empty() && work.mark().is_some() {
        text += &format!(" {}/{}", submission.passed(), submission.test_count);
    }
    if work.instability.is_some() {
        text += &yellow(" unstable");
    }
    if work.counterexample.is_some() {
        text += &yellow(" flagged");
    }
    text
}

fn concerned(book: &Gradebook, concern: Concern) -> Vec<String> {
    let name = |&(student, problem): &(usize, usize)| {
        let student = &book.students[student];
        whose(student, &student.work[problem])
    };
    let item = |Mention { text, work }| {
        let names = Vec::from_iter(work.iter().map(name)).join(", ");
        let colon = if text.is_empty() { "" } else { ": " };
        format!("{names}{colon}{}", text.replace('\n', "\n  "))
    };
    concern.mentions(book).into_iter().map(item).collect()
}

fn unmatched(book: &Gradebook, verbose: bool) -> String {
    let all = book.unmatched.iter();
    let files = match verbose {
        true => Vec::from_iter(all.map(|it| printable_line(&it.location.to_string()))),
        false => book.suspect_files(),
    };
    let mut text = list("Files that match no problem", &files);
    let is_missing = |(_, work): (_, &Graded)| work.source.is_none();
    if book.problems.len() > 1 && !files.is_empty() && book.all_work().any(is_missing) {
        text += "With several problems, a file counts if it or its folder is named for a problem, \
                 or for one of `aliases` in problem.toml.\n";
    }
    text
}

fn flagged(student: &Student, work: &Graded) -> String {
    let Some(found) = &work.counterexample else {
        return String::new();
    };
    let flaky = match found.flaky {
        true => ", though not every time",
        false => "",
    };
    format!(
        "\n{} passes the stored tests, but gets {} on this input{flaky}:\n{}",
        whose(student, work),
        found.outcome.verdict,
        counterexample(found, 2)
    )
}

fn summary(book: &Gradebook) -> String {
    let count = |is_counted: fn(&Graded) -> bool| {
        book.all_work().filter(|(_, work)| is_counted(work)).count()
    };
    let mut text = match book.left_out() {
        Some(left_out) => yellow(&format!("Not graded: {left_out}")) + "\n",
        None => String::new(),
    };
    text += &format!(
        "Graded {}: {} of {} accepted",
        counted(book.students.len() - book.not_graded(), "student"),
        count(|it| it.submission.is_accepted()),
        counted(
            count(|it| it.submission.status == Status::Judged && it.mark().is_some()),
            "submission"
        ),
    );
    if let Some(seed) = book.stress_seed {
        let flagged = count(|it| it.counterexample.is_some());
        text += &format!(", {flagged} of them flagged by stress (seed {seed})");
    }
    if let unstable @ 1.. = count(|it| it.instability.is_some()) {
        text += &format!("; {unstable} unstable");
    }
    text + "\n"
}

fn list(title: &str, items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let title = bold(&format!("{title}:"));
    format!("\n{title}\n{}", indented(2, &items.join("\n")))
}

fn whose(student: &Student, work: &Graded) -> String {
    let problem = printable_line(&work.submission.problem);
    format!("{} ({problem})", student.label())
}
