//! How a checker, interactor or grader is called, and how it gives its ruling, in each judge's protocol.

use super::case::Case;
use super::outcome::Outcome;
use super::prepared::Judge;
use super::runner::{Call, Run, Runner, Start};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::problem::{Credit, Helper, Protocol};
use crate::process::{Ending, Request};
use crate::text;
use crate::units::MB;
use crate::verdict::Verdict::{self, PresentationError, WrongAnswer};
use crate::warning::{About, warn};

pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const ANSWER: &str = "answer";

const NO_SECOND_PASS: &str = "asks for another pass, in nextpass.in, and minijudge runs a solution \
    only once; use the problem's own judge";
const UNKNOWN_SCALE: &str =
    "uses `_pc`, whose scale differs from judge to judge; give the share with `quitp(0.5)`";

/// The ruling that one program is asked for on one case.
pub struct Ruling<'a> {
    pub role: &'static str,
    pub helper: &'a Helper,
    pub case: &'a Case,
    pub credit: Credit,
}

impl Ruling<'_> {
    pub fn request(&self) -> Request {
        let files = match self.helper.protocol {
            Protocol::Testlib => [INPUT, OUTPUT, ANSWER],
            Protocol::Kattis => [INPUT, ANSWER, "./"],
            Protocol::Cms | Protocol::Hustoj => [INPUT, ANSWER, OUTPUT],
        };
        // testlib's interactor would take a checker's `--group` for the name of a report file.
        let mut arguments = files.map(str::to_owned).to_vec();
        if self.role != "interactor" || self.helper.protocol != Protocol::Testlib {
            arguments.extend_from_slice(&self.case.checker_args);
        }
        Request {
            arguments,
            ..Request::default()
        }
    }

    /// `runner` has the files that the run left.
    pub fn read(&self, run: &Run, runner: &Runner) -> Result<Outcome> {
        let protocol = self.helper.protocol;
        let feedback = text_of(runner, "judgemessage.txt")?;
        let said = feedback.as_deref().unwrap_or(&run.usage.stderr);
        let broke = || {
            let exited_with_0 = || "failed (exit code 0, where 42 or 43 is due); correct it".into();
            let complaint = run.complaint("correct it").unwrap_or_else(exited_with_0);
            let feedback = gist(feedback.as_deref().unwrap_or_default());
            self.fault(&format!("{complaint}\n{feedback}"))
        };
        let passed_a_limit = run
            .failure()
            .is_some_and(|it| it.verdict != Verdict::RuntimeError);
        // No runtime exits with Kattis's codes, so there a logged exception is only a log.
        let threw = protocol != Protocol::Kattis && run.threw();
        let code = match run.usage.ending {
            Ending::Exited(code) if !passed_a_limit && !threw => code,
            _ => return Err(broke()),
        };
        if runner.file("nextpass.in")?.is_some() {
            return Err(self.fault(NO_SECOND_PASS));
        }
        let printed = || run.stdout.preview(MB).map(|(text, _)| text);
        let is_hydros = self.credit == Credit::Hydro;
        match (protocol, code) {
            (Protocol::Testlib, 0..=2 | 4..) if is_hydros && (code == 7 || is_testlibs(said)) => {
                self.hydro_ruling(said)
            }
            (Protocol::Kattis, 42) if is_hydros => Ok(Outcome::accepted()),
            (Protocol::Kattis, 43) if is_hydros => {
                let points = text_of(runner, "score.txt")?.and_then(|it| leading_number(&it));
                Ok(with_points(self.rejection(WrongAnswer, said), points))
            }
            (Protocol::Testlib, _) if pc_points(said).is_some() => self.pc_credit(said),
            (Protocol::Testlib | Protocol::Hustoj, 0) => Ok(Outcome::accepted()),
            // testlib's 8 is an output that ended early, and its 4 one with text left over.
            (Protocol::Testlib, 1 | 8) => Ok(self.rejection(WrongAnswer, said)),
            (Protocol::Testlib, 2 | 4) => Ok(self.rejection(PresentationError, said)),
            (Protocol::Testlib, 7) => self.testlib_points(said),
            (Protocol::Kattis, 42) => self.kattis_score(runner, said),
            (Protocol::Kattis, 43) => Ok(self.rejection(WrongAnswer, said)),
            (Protocol::Hustoj, _) => Ok(self.rejection(WrongAnswer, &(printed()? + said))),
            (Protocol::Cms, 0) => self.cms_score(&printed()?, said),
            _ => Err(broke()),
        }
    }

    fn kattis_score(&self, runner: &Runner, said: &str) -> Result<Outcome> {
        let number_in = |name| match text_of(runner, name)? {
            Some(text) => self.score(leading_number(&text), name, &text).map(Some),
            None => Ok(None),
        };
        let share = number_in("score_multiplier.txt")?.unwrap_or(1.0);
        Ok(Outcome {
            points: number_in("score.txt")?,
            ..self.credit(share, 1.0, said)?
        })
    }

    /// Hydro goes by the message, not the exit code. A number above 1 is a percentage, for `_pc`
    /// too, and `score(n)` gives the test's points outright.
    fn hydro_ruling(&self, said: &str) -> Result<Outcome> {
        let (_, message) = said.split_once(' ').unwrap_or_default();
        let stated =
            pc_points(said).or(leading_number(message).filter(|_| said.starts_with("points ")));
        let outcome = match stated {
            Some(number) => self.credit(number, if number > 1.0 { 100.0 } else { 1.0 }, said)?,
            None if said.starts_with("ok ") => Outcome::accepted(),
            None => self.rejection(WrongAnswer, said),
        };
        if number_after("status(", said).is_some() {
            return Err(self.fault("uses Hydro's `status(n)`, which minijudge does not support"));
        }
        Ok(with_points(outcome, number_after("score(", said)))
    }

    /// The score is the whole first line of stdout: `1 word is wrong` is not full marks.
    fn cms_score(&self, printed: &str, said: &str) -> Result<Outcome> {
        // `translate:wrong` and the like stand for stock phrases.
        let is_stock = said.starts_with("translate:");
        let said = if is_stock { "" } else { said };
        let share = printed.lines().next().and_then(|it| it.trim().parse().ok());
        match self.score(share, "the first line of its output", printed)? {
            0.0 => Ok(self.rejection(WrongAnswer, said)),
            share => self.credit(share, 1.0, said),
        }
    }

    /// testlib prints `points 0.5 ...`, among anything that the program logs itself.
    fn testlib_points(&self, said: &str) -> Result<Outcome> {
        let after_keyword = said.lines().filter_map(|line| line.strip_prefix("points"));
        let mut stated: Vec<f64> = after_keyword.filter_map(leading_number).collect();
        stated.dedup();
        let points = match stated[..] {
            [] => leading_number(said),
            [only] => Some(only),
            _ => None,
        };
        let points = points.ok_or_else(|| {
            self.fault(&format!(
                "exited with 7 but said {:?}; exactly one line must start with the points, as in `points 0.5`",
                gist(said)
            ))
        })?;
        let is_share = (0.0..=1.0).contains(&points);
        let full = (self.case.full_points).unwrap_or(if is_share { 1.0 } else { 100.0 });
        if points > 1.0 && self.case.full_points.is_none() {
            let source = &self.helper.source;
            let message = format!(
                "{source} gives points above 1, which are read as percentages, but 1 or less is read as a share: `points 1` is full marks; give shares throughout"
            );
            warn(About::Problem, message);
        }
        self.credit(points, full, said)
    }

    /// testlib's `_pc(n)` exits with n, which would pass for any other verdict, AC included.
    fn pc_credit(&self, said: &str) -> Result<Outcome> {
        let scaled = pc_points(said).zip(self.case.full_points);
        let (points, full) = scaled.ok_or_else(|| self.fault(UNKNOWN_SCALE))?;
        self.credit(points, full, said)
    }

    fn credit(&self, points: f64, full: f64, said: &str) -> Result<Outcome> {
        if points == full || (full == 0.0 && points > 0.0) {
            return Ok(Outcome::accepted());
        }
        if !(0.0..full).contains(&points) {
            return Err(self.fault(&format!(
                "gave {points} points; they must be from 0 to {full}"
            )));
        }
        let reason = Some(said).filter(|it| !it.trim().is_empty());
        Ok(Outcome {
            credit: points / full,
            ..Outcome::new(
                Verdict::PartialCredit,
                gist(reason.unwrap_or("partly right")),
            )
        })
    }

    /// `read` is what could be made of the `text` in that `place`.
    fn score(&self, read: Option<f64>, place: &str, text: &str) -> Result<f64> {
        read.filter(|it| it.is_finite()).ok_or_else(|| {
            let text = gist(text);
            self.fault(&format!("must give a score in {place}, but wrote {text:?}"))
        })
    }

    fn rejection(&self, verdict: Verdict, said: &str) -> Outcome {
        match said.trim() {
            "" => Outcome::new(verdict, format!("rejected by the {}", self.role)),
            _ => Outcome::new(verdict, gist(said)),
        }
    }

    pub fn fault(&self, what: &str) -> Error {
        let (role, source) = (self.role, &self.helper.source);
        Error::judge(format!("the {role} {source} {}", what.trim_end()))
    }
}

impl Judge<'_> {
    /// Runs a Kattis package's own grader on a group's results, and gives what it printed.
    pub(super) fn run_grader(&self, arguments: &[String], results: String) -> Result<String> {
        let source = self.problem.scoring.grader.as_ref();
        let source = source.ok_or_else(|| Error::judge("the package has no grader"))?;
        let mut runner = self.helper_runner("grader", source, &self.grader, Start::Cold)?;
        let run = runner.run(&Call {
            stdin: Some(&Content::from(results.into_bytes())),
            ..Call::with_arguments(arguments)
        })?;
        match run.complaint("correct it") {
            Some(complaint) => Err(Error::judge(format!("the grader {source} {complaint}"))),
            None => Ok(run.stdout.preview(MB)?.0),
        }
    }
}

/// A file that the program left in its folder.
fn text_of(runner: &Runner, name: &str) -> Result<Option<String>> {
    let file = runner.file(name)?;
    file.map(|it| Ok(it.preview(MB)?.0)).transpose()
}

fn is_testlibs(said: &str) -> bool {
    let starts = ["ok ", "wrong answer ", "partially correct (", "points "];
    starts.iter().any(|it| said.starts_with(it))
}

/// A rejected output that earns points is partly right.
fn with_points(mut outcome: Outcome, points: Option<f64>) -> Outcome {
    if outcome.verdict == WrongAnswer && points > Some(0.0) {
        outcome.verdict = Verdict::PartialCredit;
    }
    Outcome { points, ..outcome }
}

/// The argument of testlib's `_pc`, if that is how the program ended.
fn pc_points(said: &str) -> Option<f64> {
    let line = said
        .lines()
        .find(|it| it.starts_with("partially correct ("))?;
    number_after("(", line)
}

/// The whole number between `opening` and the next `)`.
fn number_after(opening: &str, said: &str) -> Option<f64> {
    let (number, _) = said.split_once(opening)?.1.split_once(')')?;
    number.parse::<i32>().ok().map(f64::from)
}

fn leading_number(text: &str) -> Option<f64> {
    let mut words = text.trim_start().split([' ', '\t', '\r', '\n', ';', ',']);
    words.next()?.parse().ok()
}

/// One line. A program that keeps a log gives its reason last.
fn gist(said: &str) -> String {
    let mut lines: Vec<&str> = said.trim().lines().collect();
    if lines.len() > 4 {
        lines.splice(1..lines.len() - 2, ["…"]);
    }
    text::excerpt(&lines.join("\n"), 4, 200).replace('\n', "; ")
}
