//! The programs of an exported package.
//!
//! A validator, checker or interactor in another protocol is copied as it is, with an adapter
//! beside it. The adapter runs in the same process, since a judge need not let it start another.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use super::{Package, quoted, refusal, safe_name};
use crate::compile::Source;
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::export::bundle::BundleEntry;
use crate::problem::model::{Helper, Protocol};
use crate::units::MB;
use crate::warning::{About, warn};

/// A program's files, by their paths within its folder.
type FilesByName = BTreeMap<String, Location>;

impl Package<'_> {
    pub(super) fn add_input_validators(&mut self) -> Result<()> {
        let validators = &self.problem.inputs.validators;
        if validators.is_empty() {
            warn(
                About::Problem,
                "the package has no input validator, which Kattis requires, and a spec cannot be \
                 exported as one; set `validator` in problem.toml",
            );
        }
        for (number, validator) in (1..).zip(validators) {
            let folder = format!("input_validators/validator{number}");
            if !self.add_helper(&folder, validator, "VALIDATOR")? {
                warn(
                    About::Problem,
                    format!(
                        "{} is left out; only a validator in C, C++ or Python can be adapted to Kattis",
                        validator.source
                    ),
                );
            }
        }
        Ok(())
    }

    /// True if it may give partial credit, and so must be told what each test is worth.
    pub(super) fn add_output_validator(&mut self) -> Result<bool> {
        let problem = self.problem;
        let Some(helper) = problem
            .checking
            .interactor
            .as_ref()
            .or(problem.checking.checker.as_ref())
        else {
            return Ok(false);
        };
        let role = match helper.protocol {
            _ if problem.checking.interactor.is_some() => "INTERACTOR",
            Protocol::Cms => "CMS_CHECKER",
            Protocol::Hustoj => "HUSTOJ_CHECKER",
            _ => "TESTLIB_CHECKER",
        };
        if !self.add_helper("output_validator/validator", helper, role)? {
            let feature = "a checker or interactor that is not in C, C++ or Python";
            return Err(refusal(feature).in_file(&helper.source));
        }
        let mut files = self.files_of(&helper.source)?;
        files.remove("testlib.h");
        let text = String::from_iter(files.values().flat_map(|it| it.read_text(4 * MB)));
        let gives_points = match helper.protocol {
            Protocol::Testlib => text.contains("quitp") || text.contains("points"),
            other => other == Protocol::Cms,
        };
        if text.contains("_pc(") || gives_points && !problem.scoring.full_points.is_empty() {
            return Err(refusal("points on another judge's scale").in_file(&helper.source));
        }
        if gives_points && problem.subtasks().is_empty() {
            warn(
                About::Problem,
                "without subtasks the package is pass-fail, so partial credit counts as a wrong answer",
            );
        }
        Ok(gives_points && !problem.subtasks().is_empty())
    }

    /// False, with nothing added, if its language has no adapter.
    fn add_helper(&mut self, folder: &str, helper: &Helper, role: &str) -> Result<bool> {
        let mut files = self.files_of(&helper.source)?;
        if helper.protocol != Protocol::Kattis {
            let with = |extensions: &[&str]| {
                let has = |name: &&String| extensions.contains(&listing::split_extension(name).1);
                files.keys().find(has).cloned()
            };
            let in_c = |name| {
                (
                    name,
                    format!("#define {role}\n{}", include_str!("adapter.c")),
                )
            };
            let (name, adapter) = if with(&["cpp", "cc", "cxx"]).is_some() {
                in_c("kattis_adapter.cpp")
            } else if with(&["c"]).is_some() {
                in_c("kattis_adapter.c")
            } else if with(&["py"]).is_some() && helper.source.path().is_file() {
                const RENAMED: &str = "adapted_program.py";
                files.retain(|_, file| *file != helper.source);
                files.insert(RENAMED.to_owned(), helper.source.clone());
                let call = format!("adapt({}, {})", quoted(role), quoted(RENAMED));
                (
                    "main.py",
                    format!("{}\n\n{call}\n", include_str!("adapter.py")),
                )
            } else {
                return Ok(false);
            };
            self.bundle
                .add(format!("{folder}/{name}"), BundleEntry::Text(adapter));
        }
        self.add_folder(folder, files);
        Ok(true)
    }

    pub(super) fn add_folder(&mut self, folder: &str, files: FilesByName) {
        for (name, file) in files {
            self.bundle
                .add(format!("{folder}/{name}"), BundleEntry::Copy(file));
        }
    }

    /// All that a folder holds; or a source, with what its build reads from beside it or from an
    /// `--include` folder.
    pub(super) fn files_of(&mut self, program: &Location) -> Result<FilesByName> {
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
