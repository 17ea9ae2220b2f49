//! Reads the ruling of a checker or an interactor, in each judge's protocol.

use super::outcome::Outcome;
use super::runner::{Run, Runner};
use crate::error::{Error, Result};
use crate::problem::{Credit, Helper, Protocol};
use crate::process::Ending;
use crate::text;
use crate::units::MB;
use crate::verdict::Verdict::{self, PartialCredit, PresentationError, WrongAnswer};
use crate::warning::{About, warn};

const NO_SECOND_PASS: &str = "asks for another pass, in nextpass.in, and minijudge runs a solution \
    only once; use the problem's own judge";
const UNKNOWN_SCALE: &str =
    "uses `_pc`, whose scale differs from judge to judge; give the share with `quitp(0.5)`";
const TWO_SCALES: &str = "gives points above 1, which are read as percentages, but 1 or less is read \
    as a share: `points 1` is full marks; give shares throughout";

/// What one program made of one output.
pub struct Ruling<'a> {
    pub role: &'static str,
    pub helper: &'a Helper,
    /// It has the files that the run left.
    pub runner: &'a Runner<'a>,
    /// What the points are out of, where the package says.
    pub full_points: Option<f64>,
    /// Its feedback file, or else its stderr.
    pub said: &'a str,
}

impl Ruling<'_> {
    pub fn read(&self, run: &Run, credit: Credit, feedback: Option<&str>) -> Result<Outcome> {
        let protocol = self.helper.protocol;
        let said = self.said;
        let broke = || {
            let exited_with_0 = || "failed (exit code 0, where 42 or 43 is due); correct it".into();
            let complaint = run.complaint().unwrap_or_else(exited_with_0);
            let feedback = gist(feedback.unwrap_or_default());
            self.fault(&format!("{complaint}\n{feedback}"))
        };
        // No runtime exits with Kattis's codes, so there a logged exception is only a log.
        let threw = protocol != Protocol::Kattis && run.threw();
        let code = match run.usage.ending {
            Ending::Exited(code) if !run.passed_a_limit() && !threw => code,
            _ => return Err(broke()),
        };
        if self.runner.file("nextpass.in")?.is_some() {
            return Err(self.fault(NO_SECOND_PASS));
        }
        let printed = || run.stdout.preview(MB).map(|(text, _)| text);
        let is_hydros = credit == Credit::Hydro;
        match (protocol, code) {
            (Protocol::Testlib, 0..=2 | 4..) if is_hydros && (code == 7 || is_testlibs(said)) => {
                self.hydro_ruling()
            }
            (Protocol::Kattis, 42) if is_hydros => Ok(Outcome::accepted()),
            (Protocol::Kattis, 43) if is_hydros => {
                let points =
                    (self.runner.file_text("score.txt")?).and_then(|it| leading_number(&it));
                Ok(with_points(self.rejection(WrongAnswer, said), points))
            }
            // testlib's `_pc(n)` exits with n, which would pass for any other verdict, AC included.
            (Protocol::Testlib, _) if pc_points(said).is_some() => {
                let scaled = pc_points(said).zip(self.full_points);
                let (points, full) = scaled.ok_or_else(|| self.fault(UNKNOWN_SCALE))?;
                self.credit(points, full, said)
            }
            (Protocol::Testlib | Protocol::Hustoj, 0) => Ok(Outcome::accepted()),
            // testlib's 8 is an output that ended early, and its 4 one with text left over.
            (Protocol::Testlib, 1 | 8) => Ok(self.rejection(WrongAnswer, said)),
            (Protocol::Testlib, 2 | 4) => Ok(self.rejection(PresentationError, said)),
            (Protocol::Testlib, 7) => self.testlib_points(),
            (Protocol::Kattis, 42) => self.kattis_score(),
            (Protocol::Kattis, 43) => Ok(self.rejection(WrongAnswer, said)),
            (Protocol::Hustoj, _) => Ok(self.rejection(WrongAnswer, &(printed()? + said))),
            (Protocol::Cms, 0) => self.cms_score(&printed()?),
            _ => Err(broke()),
        }
    }

    fn kattis_score(&self) -> Result<Outcome> {
        let number_in = |name| match self.runner.file_text(name)? {
            Some(text) => self.score(leading_number(&text), name, &text).map(Some),
            None => Ok(None),
        };
        let share = number_in("score_multiplier.txt")?.unwrap_or(1.0);
        let points = number_in("score.txt")?;
        Ok(with_points(self.credit(share, 1.0, self.said)?, points))
    }

    /// Hydro goes by the message, not the exit code. A number above 1 is a percentage, for `_pc`
    /// too, and `score(n)` gives the test's points outright.
    fn hydro_ruling(&self) -> Result<Outcome> {
        let said = self.said;
        let stated = said.strip_prefix("points ").and_then(leading_number);
        let outcome = match pc_points(said).or(stated) {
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
    fn cms_score(&self, printed: &str) -> Result<Outcome> {
        // `translate:wrong` and the like stand for stock phrases.
        let is_stock = self.said.starts_with("translate:");
        let said = if is_stock { "" } else { self.said };
        let share = printed.lines().next().and_then(|it| it.trim().parse().ok());
        match self.score(share, "the first line of its output", printed)? {
            0.0 => Ok(self.rejection(WrongAnswer, said)),
            share => self.credit(share, 1.0, said),
        }
    }

    /// testlib prints `points 0.5 ...`, among anything that the program logs itself.
    fn testlib_points(&self) -> Result<Outcome> {
        let said = self.said;
        let source = &self.helper.source;
        let after_keyword = said.lines().filter_map(|line| line.strip_prefix("points"));
        let mut stated: Vec<f64> = after_keyword.filter_map(leading_number).collect();
        stated.dedup();
        let ((&[points], _) | (&[], Some(points))) = (&stated[..], leading_number(said)) else {
            let rule = "exactly one line must start with the points, as in `points 0.5`";
            return Err(self.fault(&format!("exited with 7 but said {:?}; {rule}", gist(said))));
        };
        let is_share = (0.0..=1.0).contains(&points);
        let usual = if is_share { 1.0 } else { 100.0 };
        if points > 1.0 && self.full_points.is_none() {
            warn(About::Problem, format!("{source} {TWO_SCALES}"));
        }
        self.credit(points, self.full_points.unwrap_or(usual), said)
    }

    fn credit(&self, points: f64, full: f64, said: &str) -> Result<Outcome> {
        if points == full || (full == 0.0 && points > 0.0) {
            return Ok(Outcome::accepted());
        }
        if !(0.0..full).contains(&points) {
            let fault = format!("gave {points} points; they must be from 0 to {full}");
            return Err(self.fault(&fault));
        }
        let reason = Some(said).filter(|it| !it.trim().is_empty());
        Ok(Outcome {
            credit: points / full,
            ..Outcome::new(PartialCredit, gist(reason.unwrap_or("partly right")))
        })
    }

    /// `read` is what could be made of the `text` in that `place`.
    fn score(&self, read: Option<f64>, place: &str, text: &str) -> Result<f64> {
        let fault = || format!("must give a score in {place}, but wrote {:?}", gist(text));
        (read.filter(|it| it.is_finite())).ok_or_else(|| self.fault(&fault()))
    }

    fn rejection(&self, verdict: Verdict, said: &str) -> Outcome {
        match said.trim() {
            "" => Outcome::new(verdict, format!("rejected by the {}", self.role)),
            _ => Outcome::new(verdict, gist(said)),
        }
    }

    fn fault(&self, what: &str) -> Error {
        let source = &self.helper.source;
        Error::judge(format!("the {} {source} {}", self.role, what.trim_end()))
    }
}

fn is_testlibs(said: &str) -> bool {
    let starts = ["ok ", "wrong answer ", "partially correct (", "points "];
    starts.iter().any(|it| said.starts_with(it))
}

/// A rejected output that earns points is partly right.
fn with_points(mut outcome: Outcome, points: Option<f64>) -> Outcome {
    if outcome.verdict == WrongAnswer && points > Some(0.0) {
        outcome.verdict = PartialCredit;
    }
    Outcome { points, ..outcome }
}

/// The argument of testlib's `_pc`, if that is how the program ended.
fn pc_points(said: &str) -> Option<f64> {
    let is_ruling = |line: &&str| line.starts_with("partially correct (");
    number_after("(", said.lines().find(is_ruling)?)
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
