//! The programs of an exported package.
//!
//! A validator, checker or interactor in another protocol is copied as it is, with an adapter
//! beside it. The adapter runs in the same process, since a judge need not let it start another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::package::{Package, PackageFormat, refusal, safe_name, warn};
use crate::compile::Source;
use crate::error::Result;
use crate::files::{Content, Location, listing};
use crate::problem::{Credit, Helper, Protocol};
use crate::spec::ValidatorExits;
use crate::text::mentions;
use crate::units::MB;

/// A program's files, by their paths within its folder.
type FilesByName = BTreeMap<String, Location>;

const CPP: [&str; 3] = ["cpp", "cc", "cxx"];

impl Package<'_, '_> {
    pub fn add_input_validators(&mut self) -> Result<()> {
        let inputs = &self.problem.inputs;
        // The spec's validator would fail on another's arguments.
        if let (Some(spec), []) = (&inputs.spec, &inputs.validator_args[..]) {
            let source = spec.cpp_validator(ValidatorExits::Kattis);
            self.add_text("input_validators/spec.cpp", &source)?;
        } else if inputs.validators.is_empty() {
            let way_out = "set `spec` or `validator` in problem.toml";
            let cause = "the package has no input validator, which Kattis requires";
            warn(format!("{cause}; {way_out}"));
        }
        for (number, validator) in (1..).zip(&inputs.validators) {
            let folder = format!("input_validators/validator{number}");
            if !self.add_helper(&folder, validator, "VALIDATOR")? {
                let cause = "only a validator in C, C++ or Python can be adapted to Kattis";
                warn(format!("{} is left out; {cause}", validator.source));
            }
        }
        Ok(())
    }

    pub fn add_output_validator(&mut self) -> Result<()> {
        let checking = &self.problem.checking;
        let scoring = &self.problem.scoring;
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
        if !self.add_helper(folder, helper, role)? {
            return refuse("a checker or interactor that is not in C, C++ or Python");
        }
        let mut files = self.files_of(&helper.source)?;
        files.remove("testlib.h");
        let code = String::from_iter(files.values().flat_map(|it| it.read_text(4 * MB)));
        let gives_points = match helper.protocol {
            Protocol::Testlib => mentions(&code, &["quitp", "points"]),
            other => other == Protocol::Cms,
        };
        let is_hydros =
            scoring.credit == Credit::Hydro && mentions(&code, &["\"score(", "score.txt"]);
        if code.contains("_pc(") || is_hydros || gives_points && !scoring.full_points.is_empty() {
            return refuse("points on another judge's scale");
        }
        self.gives_points = gives_points && self.is_scored();
        if gives_points && !self.gives_points {
            warn("without subtasks the package is pass-fail, so partial credit is a wrong answer");
        }
        if self.format != PackageFormat::Domjudge {
            return Ok(());
        }
        if self.gives_points || files.keys().any(|it| it.contains('/')) {
            return refuse("a checker's partial credit or subfolders");
        }
        let has_script = files.contains_key("build") || files.contains_key("run");
        if !has_script && (has(&files, &CPP) || has(&files, &["c", "py"])) {
            self.add_text(&format!("{folder}/build"), include_str!("build.sh"))?;
        }
        Ok(())
    }

    /// False, with nothing added, if its language has no adapter.
    fn add_helper(&mut self, folder: &str, helper: &Helper, role: &str) -> Result<bool> {
        const RENAMED: &str = "adapted_program.py";
        let mut files = self.files_of(&helper.source)?;
        let in_c = include_str!("adapter.c");
        let in_python = include_str!("adapter.py");
        let (name, adapter) = match helper.protocol {
            Protocol::Kattis => ("", String::new()),
            _ if has(&files, &CPP) => ("kattis_adapter.cpp", format!("#define {role}\n{in_c}")),
            _ if has(&files, &["c"]) => ("kattis_adapter.c", format!("#define {role}\n{in_c}")),
            _ if has(&files, &["py"]) && helper.source.path().is_file() => {
                files.retain(|_, file| *file != helper.source);
                files.insert(RENAMED.to_owned(), helper.source.clone());
                let call = format!("adapt({role:?}, {RENAMED:?})");
                ("main.py", format!("{in_python}\n\n{call}\n"))
            }
            _ => return Ok(false),
        };
        self.add_text(&format!("{folder}/{name}"), &adapter)?;
        self.add_folder(folder, files).map(|()| true)
    }

    pub fn add_folder(&mut self, folder: &str, files: FilesByName) -> Result<()> {
        let add =
            |(name, file)| (self.bundle).add(&format!("{folder}/{name}"), Content::load(file)?);
        files.iter().try_for_each(add)
    }

    /// All that a folder holds; or a source, with what its build reads from beside it or from an
    /// `--include` folder.
    pub fn files_of(&self, program: &Location) -> Result<FilesByName> {
        if program.path().is_dir() {
            let is_litter = |path: &Path| listing::is_hidden(path) || path.ends_with("__pycache__");
            let paths = listing::files_under(program, usize::MAX, is_litter)?;
            let named = |it: &PathBuf| (listing::decode(it.as_os_str()), program.join(it));
            return Ok(paths.iter().map(named).collect());
        }
        let includes = &self.compiler.includes;
        let source = Source {
            includes: includes.clone(),
            ..Source::new(program.clone())
        };
        let mut homes = Vec::from_iter(program.path().parent());
        homes.extend(includes.iter().map(PathBuf::as_path));
        let is_below = |path: &&Path| path.iter().all(|it| it != ".." && it != "/");
        let name = safe_name(&listing::file_name(program.path()));
        let mut files = FilesByName::from([(name, program.clone())]);
        // A source in a language that is not set up goes alone.
        let origins = source.origins(&self.compiler.languages).unwrap_or_default();
        for file in origins.into_iter().filter(|it| it != program) {
            let mut paths = homes.iter().flat_map(|home| file.path().strip_prefix(home));
            match paths.find(is_below) {
                Some(path) => _ = files.insert(listing::decode(path.as_os_str()), file.clone()),
                None => warn(format!(
                    "{program} uses {file}, which is outside its folder and is left out; \
                     move it beside the program"
                )),
            }
        }
        Ok(files)
    }
}

fn has(files: &FilesByName, extensions: &[&str]) -> bool {
    (files.keys()).any(|name| extensions.contains(&listing::split_extension(name).1))
}
