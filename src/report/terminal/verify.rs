//! A table of each problem's solutions, and whatever is not as it should be.

use super::check::{every_test, evidence, headline, path_of};
use super::layout::{at_most, counts, header, indented, table};
use super::style::{bold, green, red, yellow};
use crate::judge::Status;
use crate::text::printable_line;
use crate::units::{counted, show_size, show_time};
use crate::verify::{Advice, Timed, Timing, Verification, Verified};

const FAULTS_SHOWN: usize = 20;
/// Failing verdicts beyond this many are summed up as `not AC`.
const VERDICTS_NAMED: usize = 5;
const COLUMNS: [&str; 5] = ["  solution", "expected", "verdict", "time", "memory"];

pub fn verified(problems: &[Verification], failed_itself: bool, verbose: bool) -> String {
    let mut text = String::from_iter(problems.iter().map(|it| one_problem(it, verbose) + "\n"));
    let solutions = || problems.iter().flat_map(|it| &it.solutions);
    let count = |holds: fn(&Verified) -> bool| solutions().filter(|it| holds(it)).count();
    let total = |of: fn(&Verification) -> usize| problems.iter().map(of).sum::<usize>();
    let skipped = count(|it| it.submission.status == Status::Skipped);
    let wrong_verdicts = count(Verified::has_unexpected_verdict);
    let wrong_scores = count(Verified::is_surprising) - wrong_verdicts;
    let faults = counts(&[
        (total(|it| it.faults.len()), "faulty test"),
        (wrong_verdicts, "unexpected verdict"),
        (wrong_scores, "unexpected score"),
    ]);
    text += &if !faults.is_empty() {
        format!("{} {}", red("Not verified:"), faults.join(", "))
    } else if failed_itself {
        format!("{} the checks could not be completed", red("Not verified:"))
    } else {
        let tests = counted(total(|it| it.test_count), "test");
        let judged = counted(solutions().count() - skipped, "solution");
        let problems = counted(problems.len(), "problem");
        format!("{} {problems}, {tests}, {judged}", green("Verified"))
    };
    text.extend((skipped > 0).then(|| format!("; {skipped} skipped")));
    text + "\n"
}

fn one_problem(problem: &Verification, verbose: bool) -> String {
    let mut text = match problem.problem.as_str() {
        "" => String::new(),
        name => bold(&printable_line(name)) + ": ",
    };
    text += &counted(problem.test_count, "test");
    if problem.faults.is_empty() {
        text += match problem.inputs_checked {
            true => ", inputs valid",
            false => ", inputs not validated",
        };
        if problem.answers_checked {
            text += ", answers agree with the reference";
        }
    }
    text += "\n";
    let faults = problem.faults.iter().map(|it| format!("{it}\n"));
    text += &indented(2, &at_most(FAULTS_SHOWN, verbose, faults));
    if !problem.solutions.is_empty() {
        let mut rows = vec![header(&COLUMNS)];
        rows.extend(problem.solutions.iter().map(row));
        text += &(table(&rows, &[3, 4]) + &scores(&problem.solutions));
    }
    text.extend(problem.timing.as_ref().map(time_advice));
    text.extend(problem.solutions.iter().map(|it| in_detail(it, verbose)));
    text
}

fn row(solution: &Verified) -> Vec<String> {
    let it = &solution.submission;
    let deciding = it.deciding_test().map(|test| format!("on {}", test.name));
    let (standing, remark) = match &it.error {
        Some(error) if it.verdict.is_none() => {
            (yellow(it.standing()), error.message.lines().next())
        }
        Some(_) => (red(it.standing()), Some("the judge failed")),
        None if solution.is_surprising() => (red(it.standing()), Some("unexpected")),
        None => (green(it.standing()), deciding.as_deref()),
    };
    let [time, memory] = match it.tests.is_empty() {
        true => Default::default(),
        false => [show_time(it.slowest()), show_size(it.most_memory())],
    };
    let path = format!("  {}", path_of(it));
    let remark = printable_line(remark.unwrap_or_default());
    vec![path, expected(solution), standing, time, memory, remark]
}

fn expected(solution: &Verified) -> String {
    let verdicts = &solution.stated.expected;
    if verdicts.len() > VERDICTS_NAMED && !verdicts.iter().any(|it| it.is_accepted()) {
        return "not AC".to_owned();
    }
    Vec::from_iter(verdicts.iter().map(|it| it.code())).join("/")
}

/// What each solution earns on each subtask. Empty if there are none.
fn scores(solutions: &[Verified]) -> String {
    let judged = solutions.iter().map(|it| &it.submission);
    let scored = Vec::from_iter(judged.filter(|it| !it.subtasks.is_empty()));
    let Some(first) = scored.first() else {
        return String::new();
    };
    let mut names = header(&["  subtask"]);
    let mut worths = header(&["  points"]);
    names.extend(first.subtasks.iter().map(|it| printable_line(&it.name)));
    names.push("total".to_owned());
    worths.extend(first.subtasks.iter().map(|it| it.max_score.to_string()));
    worths.push(first.max_score.to_string());
    let mut rows = vec![names, worths];
    for solution in scored {
        let mut row = vec![format!("  {}", path_of(solution))];
        row.extend(solution.subtasks.iter().map(|it| it.score.to_string()));
        row.push(solution.score.to_string());
        rows.push(row);
    }
    format!("\n{}\n", table(&rows, &Vec::from_iter(1..rows[0].len())))
}

fn time_advice(timing: &Timing) -> String {
    let share = |who: &str, timed: &Option<Timed>| {
        let timed = timed.as_ref()?;
        let name = timed.path.rsplit('/').next()?;
        let percent = timed.share() * 100.0;
        let over = if timed.stopped { "over " } else { "" };
        Some(format!("the {who} takes {over}{percent:.0}% ({name})"))
    };
    let mut shares = Vec::from_iter(share("slowest right solution", &timing.slowest_right));
    shares.extend(share("fastest slow one", &timing.fastest_slow));
    let advice = match timing.advice() {
        Advice::Safe => "has a safe margin",
        Advice::RaiseTo(time) => &format!("is tight; raise it to {} or more", show_time(time)),
        Advice::LowerTo(time) => {
            let time = show_time(time);
            &format!("is loose; lower it to {time} or less, or add harder tests")
        }
        Advice::NoRoom => {
            "has no safe margin, and no other would; add tests on which the slow are slower"
        }
    };
    let limit = show_time(timing.limit);
    let shares = shares.join(", ");
    indented(2, &format!("The time limit of {limit} {advice}: {shares}"))
}

/// Of a solution that is not as it was filed; with `--verbose`, of any.
fn in_detail(solution: &Verified, verbose: bool) -> String {
    let it = &solution.submission;
    let stated_score = solution.stated.stated_score();
    if solution.has_unexpected_verdict() {
        let advice = match it.is_accepted() {
            true => "find a test that fails it with `minijudge harden`, or file it anew",
            false => "correct it, or file it anew",
        };
        let remark = format!("but it is filed as {}; {advice}", expected(solution));
        format!("\n{}{}", headline(it, &remark), evidence(it, false))
    } else if let Some(stated) = stated_score.filter(|_| solution.has_unexpected_score()) {
        let fault = format!("scores {}, but the problem says {stated}", it.score);
        let remark = format!("{fault}; correct one of them, or the tests");
        format!("\n{}", headline(it, &remark))
    } else if verbose && !it.tests.is_empty() {
        format!("\n{}{}", headline(it, ""), every_test(it))
    } else {
        String::new()
    }
}
