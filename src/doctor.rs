//! Finds out which languages work here, by judging a small program in each.

use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Case, Judge, Machine, SolutionRunner, Start, pool};
use crate::language::Language;
use crate::problem::Problem;
use crate::text;

const IF_UNTESTED: &str = "give it a `self_test` in the configuration file";
const IF_BROKEN: &str = "if it works with --sandbox off, list the folders that it needs under \
    `readable` in the configuration file";

pub struct Checkup {
    pub language: String,
    /// The tool's path and version.
    pub tool: Option<(String, String)>,
    pub health: Health,
    /// What to do, unless it works.
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Works,
    Untested,
    Missing,
    Broken,
}

impl Health {
    pub fn word(self) -> &'static str {
        match self {
            Self::Works => "works",
            Self::Untested => "untested",
            Self::Missing => "missing",
            Self::Broken => "broken",
        }
    }
}

pub fn examine(machine: &Machine) -> Result<Vec<Checkup>> {
    let languages = machine.compiler.languages.all();
    machine.begin("Testing the languages", Some(languages.len() as u64));
    pool::map(machine.jobs, languages.iter(), |language| {
        let toolchain = machine.compiler.toolchain(language);
        let (health, message) = match toolchain.clone().and_then(|_| self_test(machine, language)) {
            Ok(true) => (Health::Works, String::new()),
            Ok(false) => (Health::Untested, IF_UNTESTED.to_owned()),
            Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
            Err(error) if toolchain.is_ok() => (Health::Broken, error.message),
            Err(error) => (Health::Missing, error.message),
        };
        machine.advance(1);
        let tool = (toolchain.ok()).and_then(|it| it.compiler.clone().or(it.runtime.clone()));
        Ok(Checkup {
            language: language.name.clone(),
            tool: tool.map(|it| (it.path.display().to_string(), it.version)),
            health,
            message,
        })
    })
}

/// Returns whether the language has one. An error says how it failed.
fn self_test(machine: &Machine, language: &Language) -> Result<bool> {
    let Some(build) = machine.compiler.build_self_test(language)? else {
        return Ok(false);
    };
    let broken = |what: String| {
        let what = text::excerpt(what.trim_end(), 8, 200);
        Error::judge(format!("{what}\n{IF_BROKEN}"))
    };
    let failure = || broken(format!("the self-test does not compile\n{}", build.output));
    let program = build.program.ok_or_else(failure)?;
    let problem = Problem::default();
    let judge = Judge::unmeasured(machine, &problem);
    let case = Case::new(&problem, b"21\n".to_vec().into(), b"42\n".to_vec().into());
    let mut runner = SolutionRunner::new(&judge, &program, Start::Cold)?;
    let outcome = runner.judge(&case)?.outcome;
    let fault = format!("the self-test got {}: {}", outcome.verdict, outcome.message);
    match outcome.verdict.is_accepted() {
        true => Ok(true),
        false => Err(broken(fault + "\n" + &outcome.stderr)),
    }
}
