//! The programs of an exported package.
//!
//! A validator, checker or interactor in another protocol is copied as it is, with an adapter
//! beside it. The adapter runs in the same process, since a judge need not let it start another.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use super::package::{Package, PackageFormat, refusal, safe_name};
use crate::compile::Source;
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::export::bundle::BundleEntry;
use crate::problem::model::{Helper, Protocol};
use crate::problem::scoring::Credit;
use crate::spec::ValidatorExits;
use crate::text::shell_word;
use crate::units::MB;
use crate::warning::{About, warn};

/// A program's files, by their paths within its folder.
type FilesByName = BTreeMap<String, Location>;

const CPP: [&str; 3] = ["cpp", "cc", "cxx"];

impl Package<'_> {
    pub fn add_input_validators(&mut self) -> Result<()> {
        let inputs = &self.problem.inputs;
        // The spec's validator would fail on another's arguments.
        if let (Some(spec), []) = (&inputs.spec, &inputs.validator_args[..]) {
            let source = spec.cpp_validator(ValidatorExits::Kattis);
            self.add_text("input_validators/spec.cpp", source);
        } else if inputs.validators.is_empty() {
            let message = "the package has no input validator, which Kattis requires; set `spec` or `validator` in problem.toml";
            warn(About::Problem, message);
        }
        for (number, validator) in (1..).zip(&inputs.validators) {
            let folder = format!("input_validators/validator{number}");
            if self.add_helper(&folder, validator, "VALIDATOR")?.is_none() {
                let source = &validator.source;
                warn(
                    About::Problem,
                    format!(
                        "{source} is left out; only a validator in C, C++ or Python can be adapted to Kattis"
                    ),
                );
            }
        }
        Ok(())
    }

    pub fn add_output_validator(&mut self) -> Result<()> {
        let (checking, scoring) = (&self.problem.checking, &self.problem.scoring);
        let Some(helper) = checking.interactor.as_ref().or(checking.checker.as_ref()) else {
            return Ok(());
        };
        let refuse = |feature| Err(refusal(feature).in_file(&helper.source));
        let role = match helper.protocol {
            _ if checking.interactor.is_some() => "INTERACTOR",
            Protocol::Cms => "CMS_CHECKER",
            Protocol::Hustoj => "HUSTOJ_CHECKER",
            _ => "TESTLIB_CHECKER",
        };
        let folder = match self.format {
            PackageFormat::Kattis => "output_validator",
            PackageFormat::Problemtools => "output_validator/validator",
            PackageFormat::Domjudge => "output_validators/validator",
        };
        let Some(names) = self.add_helper(folder, helper, role)? else {
            return refuse("a checker or interactor that is not in C, C++ or Python");
        };
        let mut files = self.files_of(&helper.source)?;
        files.remove("testlib.h");
        let text = String::from_iter(files.values().flat_map(|it| it.read_text(4 * MB)));
        let gives_points = match helper.protocol {
            Protocol::Testlib => text.contains("quitp") || text.contains("points"),
            other => other == Protocol::Cms,
        };
        let is_hydros = scoring.credit == Credit::Hydro
            && (text.contains("\"score(") || text.contains("score.txt"));
        if text.contains("_pc(") || is_hydros || gives_points && !scoring.full_points.is_empty() {
            return refuse("points on another judge's scale");
        }
        self.gives_points = gives_points && self.is_scored();
        if gives_points && !self.gives_points {
            warn(
                About::Problem,
                "without subtasks the package is pass-fail, so partial credit counts as a wrong answer",
            );
        }
        match self.format {
            PackageFormat::Domjudge if self.gives_points => return refuse("partial credit"),
            PackageFormat::Domjudge if names.iter().any(|it| it.contains('/')) => {
                return refuse("a checker's subfolders");
            }
            PackageFormat::Domjudge => self.add_script(folder, &names),
            _ => {}
        }
        Ok(())
    }

    /// Left to itself, DOMjudge builds only the first source that it finds.
    fn add_script(&mut self, folder: &str, names: &[String]) {
        let sources = |extensions: &[&str]| with_extension(names, extensions).join(" ");
        let (cpp, c, python) = (
            sources(&CPP),
            sources(&["c"]),
            with_extension(names, &["py"]),
        );
        let main = python
            .iter()
            .min_by_key(|it| !it.trim_start_matches('_').starts_with("main"));
        let (name, command) = match main {
            _ if names.iter().any(|it| it == "build" || it == "run") => return,
            _ if !cpp.is_empty() => ("build", format!("g++ -O2 -std=gnu++20 -o run {cpp} {c}")),
            _ if !c.is_empty() => ("build", format!("gcc -O2 -o run {c} -lm")),
            Some(main) => (
                "run",
                format!(r#"exec python3 "$(dirname "$0")"/{main} "$@""#),
            ),
            None => return,
        };
        self.add_text(
            format!("{folder}/{name}"),
            format!("#!/bin/sh\n{}\n", command.trim_end()),
        );
    }

    /// Gives the names of its files; none, with nothing added, if its language has no adapter.
    fn add_helper(
        &mut self,
        folder: &str,
        helper: &Helper,
        role: &str,
    ) -> Result<Option<Vec<String>>> {
        const RENAMED: &str = "adapted_program.py";
        let mut files = self.files_of(&helper.source)?;
        let mut names = Vec::from_iter(files.keys().cloned());
        if helper.protocol != Protocol::Kattis {
            let has = |extensions: &[&str]| !with_extension(&names, extensions).is_empty();
            let in_c = format!("#define {role}\n{}", include_str!("adapter.c"));
            let (name, adapter) = if has(&CPP) {
                ("kattis_adapter.cpp", in_c)
            } else if has(&["c"]) {
                ("kattis_adapter.c", in_c)
            } else if has(&["py"]) && helper.source.path().is_file() {
                files.retain(|_, file| *file != helper.source);
                files.insert(RENAMED.to_owned(), helper.source.clone());
                (
                    "main.py",
                    format!(
                        "{}\n\nadapt({role:?}, {RENAMED:?})\n",
                        include_str!("adapter.py")
                    ),
                )
            } else {
                return Ok(None);
            };
            self.add_text(format!("{folder}/{name}"), adapter);
            names.insert(0, name.to_owned());
        }
        self.add_folder(folder, files);
        Ok(Some(names))
    }

    pub fn add_folder(&mut self, folder: &str, files: FilesByName) {
        for (name, file) in files {
            self.bundle
                .add(format!("{folder}/{name}"), BundleEntry::Copy(file));
        }
    }

    /// All that a folder holds; or a source, with what its build reads from beside it or from an
    /// `--include` folder.
    pub fn files_of(&self, program: &Location) -> Result<FilesByName> {
        if program.path().is_dir() {
            let is_litter = |path: &Path| {
                path.ends_with("__pycache__") || listing::file_name(path).starts_with('.')
            };
            let paths = listing::files_under(program, usize::MAX, is_litter)?.into_iter();
            return Ok(paths
                .map(|it| (listing::decode(it.as_os_str()), program.join(it)))
                .collect());
        }
        let includes = &self.compiler.includes;
        let source = Source {
            includes: includes.clone(),
            ..Source::new(program.clone())
        };
        let homes = program
            .path()
            .parent()
            .into_iter()
            .chain(includes.iter().map(AsRef::as_ref));
        let is_below = |path: &&Path| {
            path.components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        let name = safe_name(&listing::file_name(program.path()));
        let mut files = FilesByName::from([(name, program.clone())]);
        // A source in a language that is not set up goes alone.
        let origins = source.origins(&self.compiler.languages).unwrap_or_default();
        for file in origins.into_iter().filter(|it| it != program) {
            let mut paths = homes
                .clone()
                .flat_map(|home| file.path().strip_prefix(home));
            match paths.find(is_below) {
                Some(path) => _ = files.insert(listing::decode(path.as_os_str()), file.clone()),
                None => warn(
                    About::Problem,
                    format!(
                        "{program} uses {file}, which is outside its folder and is left out; move it beside the program"
                    ),
                ),
            }
        }
        Ok(files)
    }
}

/// Each as a word of a command.
fn with_extension(names: &[String], extensions: &[&str]) -> Vec<String> {
    let has = |name: &&String| extensions.contains(&listing::split_extension(name).1);
    names.iter().filter(has).map(|it| shell_word(it)).collect()
}
