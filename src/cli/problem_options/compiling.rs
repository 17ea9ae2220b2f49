//! The options that change how sources are built.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::context::{Context, Sandbox};
use crate::error::{Error, Result};
use crate::judge::Machine;
use crate::language::{parse_define, parse_standard};
use crate::problem::Problem;
use crate::text::Encoding;
use crate::warning::{About, warn};

const HEADING: &str = "Compiling";

#[derive(Args)]
pub struct CompileOptions {
    /// The standard of C++ or C, as in c++20; may be given once for each [default: c++17, c11]
    #[arg(long = "std", value_name = "STANDARD", value_parser = parse_standard, help_heading = HEADING)]
    standards: Vec<String>,
    /// Define a macro of C and C++; may be repeated
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = parse_define, help_heading = HEADING)]
    defines: Vec<String>,
    /// A folder of your own headers or modules; may be repeated
    #[arg(long = "include", value_name = "DIR", help_heading = HEADING)]
    includes: Vec<PathBuf>,
    /// With legacy, C and C++ written for old Windows compilers is repaired
    #[arg(long, help_heading = HEADING)]
    dialect: Option<Dialect>,
    /// What the sources and tests that are not in UTF-8 are in, as in gbk or windows-1252
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<Encoding>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Dialect {
    Standard,
    Legacy,
}

impl CompileOptions {
    pub fn apply(&self, problem: &mut Problem) {
        problem.building.encoding = self.encoding.or(problem.building.encoding);
        if let Some(dialect) = self.dialect {
            problem.building.legacy_dialect = dialect == Dialect::Legacy;
        }
    }

    /// One that can judge `all` these problems.
    pub fn machine(&self, context: &Context, mode: Sandbox, all: &[Problem]) -> Result<Machine> {
        let mut checkings = all.iter().map(|it| &it.checking);
        if checkings.any(|it| it.is_interactive && it.interactor.is_none()) {
            let message = "the statement says that the problem is interactive, so an interactor is \
                           needed; give --interactor FILE";
            return Err(Error::usage(message));
        }
        if let Some(folder) = self.includes.iter().find(|folder| !folder.is_dir()) {
            let message = "--include needs a folder that exists; check the path";
            return Err(Error::usage(message).in_file(folder.display()));
        }
        let mut machine = context.machine(mode)?;
        machine.compiler.includes.clone_from(&self.includes);
        machine.compiler.standards.clone_from(&self.standards);
        machine.compiler.defines.clone_from(&self.defines);
        for name in all.iter().flat_map(|it| it.limits.by_language.keys()) {
            if let Err(error) = machine.compiler.languages.named(name) {
                let message = format!("[limits.{name}] in problem.toml has no effect: {error}");
                warn(About::Problem, message);
            }
        }
        Ok(machine)
    }
}
