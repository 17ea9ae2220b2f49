//! A table of each problem's solutions, and whatever is not as it should be.

use super::check::{every_test, evidence, headline};
use super::layout::{header, indented, table};
use super::style::{bold, green, red, yellow};
use crate::judge::Status;
use crate::text::printable_line;
use crate::units::{counted, show_size, show_time};
use crate::verify::{Advice, Timed, Timing, Verification, Verified};

const FAULTS_SHOWN: usize = 20;

pub fn verified(problems: &[Verification], failed_itself: bool, verbose: bool) -> String {
    let mut text: String = problems
        .iter()
        .map(|problem| one_problem(problem, verbose) + "\n")
        .collect();
    let solutions = || problems.iter().flat_map(|problem| &problem.solutions);
    let faults = problems
        .iter()
        .map(|problem| problem.faults.len())
        .sum::<usize>();
    let surprises = solutions().filter(|it| it.is_surprising()).count();
    let verdicts = solutions().filter(|it| it.has_unexpected_verdict()).count();
    let skipped = solutions()
        .filter(|it| it.submission.status == Status::Skipped)
        .count();
    text += &if faults + surprises > 0 {
        let counts = [
            (faults, "faulty test"),
            (verdicts, "unexpected verdict"),
            (surprises - verdicts, "unexpected score"),
        ];
        let found: Vec<String> = counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun))
            .collect();
        format!("{} {}", red("Not verified:"), found.join(", "))
    } else if failed_itself {
        format!("{} the checks could not be completed", red("Not verified:"))
    } else {
        let tests = problems
            .iter()
            .map(|problem| problem.test_count)
            .sum::<usize>();
        let judged = counted(solutions().count() - skipped, "solution");
        format!(
            "{} {}, {}, {judged}",
            green("Verified"),
            counted(problems.len(), "problem"),
            counted(tests, "test")
        )
    };
    if skipped > 0 {
        text += &format!("; {skipped} skipped");
    }
    text + "\n"
}

fn one_problem(problem: &Verification, verbose: bool) -> String {
    let mut facts = vec![counted(problem.test_count, "test")];
    if problem.faults.is_empty() {
        facts.push(match problem.inputs_checked {
            true => "inputs valid".to_owned(),
            false => "inputs not validated".to_owned(),
        });
        if problem.answers_checked {
            facts.push("answers agree with the reference".to_owned());
        }
    }
    let mut text = match problem.problem.as_str() {
        "" => String::new(),
        name => bold(&printable_line(name)) + ": ",
    };
    text += &(facts.join(", ") + "\n");
    let most = if verbose { usize::MAX } else { FAULTS_SHOWN };
    for fault in problem.faults.iter().take(most) {
        text += &indented(2, &fault.to_string());
    }
    if let more @ 1.. = problem.faults.len().saturating_sub(most) {
        text += &format!("  and {more} more; --verbose lists them\n");
    }
    if !problem.solutions.is_empty() {
        let mut rows = vec![header(&[
            "  solution",
            "expected",
            "verdict",
            "time",
            "memory",
        ])];
        rows.extend(problem.solutions.iter().map(row));
        text += &table(&rows, &[3, 4]);
        text += &scores(&problem.solutions);
    }
    if let Some(timing) = &problem.timing {
        text += &indented(2, &time_advice(timing));
    }
    for solution in &problem.solutions {
        let submission = &solution.submission;
        if solution.has_unexpected_verdict() {
            let advice = match submission.is_accepted() {
                true => "find a test that fails it with `minijudge harden`, or file it anew",
                false => "correct it, or file it anew",
            };
            text += "\n";
            text += &headline(
                submission,
                &format!("but it is filed as {}; {advice}", expected(solution)),
            );
            text += &evidence(submission, false);
        } else if let (true, Some(stated)) = (
            solution.has_unexpected_score(),
            solution.stated.stated_score(),
        ) {
            let remark = format!(
                "scores {}, but the problem says {stated}; correct one of them, or the tests",
                submission.score
            );
            text += &format!("\n{}", headline(submission, &remark));
        } else if verbose && !submission.tests.is_empty() {
            text += &format!("\n{}{}", headline(submission, ""), every_test(submission));
        }
    }
    text
}

/// What each solution earns on each subtask. Empty if there are none.
fn scores(solutions: &[Verified]) -> String {
    let judged = solutions.iter().map(|it| &it.submission);
    let scored = Vec::from_iter(judged.filter(|it| !it.subtasks.is_empty()));
    let Some(first) = scored.first() else {
        return String::new();
    };
    let line = |title: &str, subtasks: Vec<String>, total: String| {
        [
            vec![format!("  {}", printable_line(title))],
            subtasks,
            vec![total],
        ]
        .concat()
    };
    let names = first.subtasks.iter().map(|it| printable_line(&it.name));
    let worths = first.subtasks.iter().map(|it| it.max_score.to_string());
    let mut rows = vec![
        line("subtask", names.collect(), "total".to_owned()),
        line("points", worths.collect(), first.max_score.to_string()),
    ];
    for solution in &scored {
        let earned = solution.subtasks.iter().map(|it| it.score.to_string());
        let path = solution.path.as_deref().unwrap_or_default();
        rows.push(line(path, earned.collect(), solution.score.to_string()));
    }
    format!("\n{}\n", table(&rows, &Vec::from_iter(1..rows[0].len())))
}

fn time_advice(timing: &Timing) -> String {
    let share = |who: &str, timed: &Option<Timed>| {
        let timed = timed.as_ref()?;
        let (name, percent) = (timed.path.rsplit('/').next()?, timed.share() * 100.0);
        let over = if timed.stopped { "over " } else { "" };
        Some(format!("the {who} takes {over}{percent:.0}% ({name})"))
    };
    let shares = [
        share("slowest right solution", &timing.slowest_right),
        share("fastest slow one", &timing.fastest_slow),
    ];
    let shares: Vec<String> = shares.into_iter().flatten().collect();
    let advice = match timing.advice() {
        Advice::Safe => "has a safe margin".to_owned(),
        Advice::RaiseTo(time) => format!("is tight; raise it to {} or more", show_time(time)),
        Advice::LowerTo(time) => format!(
            "is loose; lower it to {} or less, or add harder tests",
            show_time(time)
        ),
        Advice::NoRoom => {
            "has no safe margin, and no other would; add tests on which the slow are slower"
                .to_owned()
        }
    };
    format!(
        "The time limit of {} {advice}: {}",
        show_time(timing.limit),
        shares.join(", ")
    )
}

fn expected(solution: &Verified) -> String {
    let verdicts = &solution.stated.expected;
    if verdicts.len() > 5 && !verdicts.iter().any(|it| it.is_accepted()) {
        return "not AC".to_owned();
    }
    Vec::from_iter(verdicts.iter().map(|it| it.code())).join("/")
}

fn row(solution: &Verified) -> Vec<String> {
    let submission = &solution.submission;
    let (colour, remark): (fn(&str) -> String, String) = match &submission.error {
        Some(error) if submission.verdict.is_none() => (
            yellow,
            error.message.lines().next().unwrap_or_default().to_owned(),
        ),
        Some(_) => (red, "the judge failed".to_owned()),
        _ if solution.is_surprising() => (red, "unexpected".to_owned()),
        _ => (
            green,
            submission
                .deciding_test()
                .map_or(String::new(), |test| format!("on {}", test.name)),
        ),
    };
    let measured = |figure: String| {
        if submission.tests.is_empty() {
            String::new()
        } else {
            figure
        }
    };
    vec![
        format!(
            "  {}",
            printable_line(submission.path.as_deref().unwrap_or_default())
        ),
        expected(solution),
        colour(submission.standing()),
        measured(show_time(submission.slowest())),
        measured(show_size(submission.most_memory())),
        printable_line(&remark),
    ]
}
