mod copies;
mod foreign;
mod kattis;
mod layouts;
mod native;
mod scores;
mod secrets;

use tempfile::TempDir;

use super::{Credit, Problem, TestScore, open};
use crate::error::Result;
use crate::files::{Location, fixture};
use crate::verdict::Verdict;

fn opened(items: &[&str]) -> (TempDir, Problem) {
    let folder = fixture::folder(items);
    let problem = open(folder.path(), None).unwrap();
    (folder, problem)
}

fn refusal(items: &[&str]) -> String {
    open(fixture::folder(items).path(), None)
        .unwrap_err()
        .to_string()
}

fn names(problem: &Problem) -> Vec<&str> {
    let tests = problem.checked_tests().unwrap();
    tests.iter().map(|test| test.name.as_str()).collect()
}

/// The score and any overruling verdict, given a letter for each test: `A` accepted, `W` wrong,
/// `T` too slow, `R` crashed, `h` half right.
fn scored(problem: &Problem, letters: &str) -> (f64, Option<Verdict>) {
    let stated = (problem.scoring.credit != Credit::Hydro).then_some(0.5);
    let result = |letter| match letter {
        'A' => TestScore::new(Verdict::Accepted, 1.0, None),
        'h' => TestScore::new(Verdict::PartialCredit, 0.5, stated),
        'T' => TestScore::new(Verdict::TimeLimit, 0.0, None),
        'R' => TestScore::new(Verdict::RuntimeError, 0.0, None),
        _ => TestScore::new(Verdict::WrongAnswer, 0.0, None),
    };
    assert_eq!(letters.len(), problem.tests.len());
    let score = problem.score(
        &Vec::from_iter(letters.chars().map(result).map(Some)),
        letters.len(),
        &no_grader,
    );
    (score.points, score.verdict)
}

fn no_grader(_: &[String], _: String) -> Result<String> {
    panic!("this package has no grader of its own")
}

fn text(file: &Location) -> String {
    String::from_utf8(file.read(1 << 20).unwrap()).unwrap()
}

impl super::Problem {
    fn warning_texts(&self) -> Vec<String> {
        self.warnings.iter().map(ToString::to_string).collect()
    }
}
