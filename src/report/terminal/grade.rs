//! The ranked table of a class, everything that needs the teacher's eye, and a summary.

use super::check::checked;
use super::layout::{header, indented, table};
use super::stress::counterexample;
use super::style::{bold, standing, yellow};
use crate::grade::{FLAGGED, Filling, Gradebook, Graded, Mention, Student, concerns};
use crate::judge::Status;
use crate::text::printable_line;
use crate::units::{counted, one_decimal};

pub fn graded(book: &Gradebook, sheet: Option<&Filling>, verbose: bool) -> String {
    let mut text = ranking(book);
    // Flagged work is shown below, each with its input.
    for (title, mentions) in concerns(book).iter().filter(|it| it.0 != FLAGGED) {
        text += &list(title, mentions.iter().map(|it| mention(book, it)));
    }
    text += &unmatched(book, verbose);
    for (student, work) in book.all_work() {
        text += &flagged(student, work);
        if verbose && work.submission.status == Status::Judged {
            text += &format!("\n{}", checked(&work.submission, true));
        }
    }
    for advice in &book.advice {
        text += &format!("\n{}\n", yellow(&printable_line(advice)));
    }
    text.extend(sheet.map(filled));
    text + "\n" + &summary(book)
}

fn filled(sheet: &Filling) -> String {
    let line = |row: &str, remark: &str| printable_line(&format!("{row}: {remark}"));
    let kept = sheet.kept.iter().map(|(row, why)| line(row, why));
    let replaced = sheet.replaced.iter().map(|(row, was)| line(row, was));
    let mut text = list("Rows of the sheet that keep their cell", kept)
        + &list("Earlier marks that were replaced", replaced)
        + &list("Work that matches no row", sheet.unmatched.clone());
    let marks = counted(sheet.filled, "mark");
    let column = printable_line(&sheet.column);
    let maximum = sheet.maximum;
    text += &format!("\nFilled in {marks} under {column}, out of {maximum}\n");
    text.extend((sheet.advice.iter()).map(|it| format!("When you import it, {it}\n")));
    text
}

fn ranking(book: &Gradebook) -> String {
    let has_ids = (book.students.iter()).any(|it| it.id_worth_showing().is_some());
    let mut titles = header(&["rank", "student"]);
    titles.extend(has_ids.then(|| "id".to_owned()));
    let score_column = titles.len();
    titles.push("score".to_owned());
    titles.extend(book.problems.iter().map(|it| printable_line(&it.name)));
    let mut rows = vec![titles];
    for student in &book.students {
        let rank = student.rank.map(|it| it.to_string()).unwrap_or_default();
        let mut row = vec![rank, printable_line(&student.person.name)];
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
    text.extend(work.instability.as_ref().map(|_| yellow(" unstable")));
    text.extend(work.counterexample.as_ref().map(|_| yellow(" flagged")));
    text
}

fn mention(book: &Gradebook, mention: &Mention) -> String {
    let name = |&(at, problem): &(usize, usize)| {
        let student = &book.students[at];
        whose(student, &student.work[problem])
    };
    let mut text = Vec::from_iter(mention.work.iter().map(name)).join(", ");
    if !mention.text.is_empty() {
        text += &format!(": {}", mention.text);
    }
    text.extend(mention.shared_advice.iter().map(|it| format!("\n{it}")));
    text.replace('\n', "\n  ")
}

fn unmatched(book: &Gradebook, verbose: bool) -> String {
    let all = book.unmatched.iter();
    let files = match verbose {
        true => Vec::from_iter(all.map(|(file, _)| printable_line(&file.to_string()))),
        false => book.suspect_files(),
    };
    let mut text = list("Files that match no problem", files);
    let is_missing = |(_, work): (_, &Graded)| work.source.is_none();
    if book.problems.len() > 1 && !text.is_empty() && book.all_work().any(is_missing) {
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
    let whose = whose(student, work);
    let verdict = found.outcome.verdict;
    format!("\n{whose} passes the stored tests, but gets {verdict} on this input{flaky}:\n")
        + &counterexample(found, 2)
}

fn summary(book: &Gradebook) -> String {
    let count = |holds: fn(&Graded) -> bool| book.all_work().filter(|it| holds(it.1)).count();
    let left_out = book.left_out().map(|it| format!("Not graded: {it}"));
    let mut text = String::from_iter(left_out.map(|it| yellow(&it) + "\n"));
    let students = counted(book.students.len() - book.not_graded(), "student");
    let accepted = count(|it| it.submission.is_accepted());
    let marked = count(|it| it.submission.status == Status::Judged && it.mark().is_some());
    let marked = counted(marked, "submission");
    text += &format!("Graded {students}: {accepted} of {marked} accepted");
    if let Some(seed) = book.stress_seed {
        let flagged = count(|it| it.counterexample.is_some());
        text += &format!(", {flagged} of them flagged by stress (seed {seed})");
    }
    if let unstable @ 1.. = count(|it| it.instability.is_some()) {
        text += &format!("; {unstable} unstable");
    }
    text + "\n"
}

fn list(title: &str, items: impl IntoIterator<Item = String>) -> String {
    match indented(2, &Vec::from_iter(items).join("\n")) {
        nothing if nothing.is_empty() => nothing,
        items => format!("\n{}\n{items}", bold(&format!("{title}:"))),
    }
}

fn whose(student: &Student, work: &Graded) -> String {
    let problem = printable_line(&work.submission.problem);
    format!("{} ({problem})", student.label())
}
