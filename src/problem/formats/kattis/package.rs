//! A package that is being read: its constants, its own programs, and the files that are left out.

use std::fs;

use crate::error::{Error, Result};
use crate::files::{Child, Location, listing, scratch};
use crate::problem::formats::common::Refuse;
use crate::problem::{Credit, Helper, Problem, Protocol, programs};
use crate::settings::Setting;
use crate::units::MB;

pub struct Package<'a> {
    pub problem: &'a mut Problem,
    pub folder: &'a Location,
    /// Each token, such as `{{name}}`, and the value that it stands for.
    pub constants: Vec<(String, String)>,
    pub kind: Kind,
}

/// What `problem.yaml` says of it.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub legacy: bool,
    pub interactive: bool,
    pub scoring: bool,
    /// Only a legacy package says so; a newer one has a validator or has none.
    pub custom_validation: bool,
    /// The validator may state a test's score.
    pub custom_score: bool,
}

impl Package<'_> {
    pub fn add_constants(&mut self, table: &[Setting]) -> Result<()> {
        for constant in table {
            let mut add = |suffix: &str, value: &Setting| {
                let token = ["{{", &constant.name, suffix, "}}"].concat();
                value.string().map(|it| self.constants.push((token, it)))
            };
            let variants = constant.entries().unwrap_or_default();
            let value = (variants.first()).map_or(Ok(constant), |_| constant.require("value"))?;
            add("", value).and(add(".value", value))?;
            (variants.iter()).try_for_each(|it| add(&format!(".{}", it.name), it))?;
        }
        Ok(())
    }

    pub fn filled_in(&self, text: String) -> String {
        (self.constants.iter()).fold(text, |text, (token, value)| text.replace(token, value))
    }

    /// A folder of the package, with the constants filled in. A package is never changed, so where
    /// there are any, this is a copy under the same name.
    pub fn part(&self, name: &str) -> Result<Location> {
        let original = self.folder.join(name);
        if self.constants.is_empty() || !original.path().is_dir() {
            return Ok(original);
        }
        let copy = scratch::folder()?.keep().join(name);
        for path in listing::files_under(&original, usize::MAX, |_| false)? {
            let bytes = match String::from_utf8(original.join(&path).read(256 * MB)?) {
                Ok(text) => self.filled_in(text).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            fs::create_dir_all(listing::folder_of(&copy.join(&path)))?;
            fs::write(copy.join(path), bytes)?;
        }
        Ok(Location::shown_as(copy, original.to_string()))
    }

    pub fn add_programs(&mut self) -> Result<()> {
        if let Some(file) = listing::visible(&self.folder.join("static_validator"))?.first() {
            return file.location.refuse("static validators");
        }
        self.add_output_validator()?;
        self.problem.scoring.grader = only_one(self.helpers("graders")?, "graders")?;
        let Self { problem, kind, .. } = self;
        kind.custom_score |= kind.scoring && !kind.legacy && !problem.checking.compares();
        if kind.custom_score {
            problem.scoring.credit = Credit::Kattis;
        }
        // `include/default` is for each language that has no folder of its own, and is kept as "".
        for Child { name, location, .. } in listing::visible(&self.part("include")?)? {
            let name = language(&name).unwrap_or(name.trim_start_matches("default"));
            (self.problem.building.resources.entry(name.to_owned())).or_insert(vec![location]);
        }
        // No verdict depends on an input validator, so one that cannot be run is only a warning.
        self.problem.inputs.optional_validators = true;
        let older = self.helpers("input_format_validators")?;
        for source in [older, self.helpers("input_validators")?].concat() {
            if let Some(feature) = unsupported(&source, true)? {
                let cause = format!("because minijudge does not support {feature}");
                (self.problem).warn(format!("{source} does not check the inputs, {cause}"));
            } else {
                (self.problem.inputs.validators).push(Helper::new(source, Protocol::Kattis));
            }
        }
        Ok(())
    }

    /// The programs in a folder of them.
    fn helpers(&mut self, folder: &str) -> Result<Vec<Location>> {
        let all = programs::list(&self.part(folder)?)?.into_iter();
        let all = all.map(|it| it.location);
        Ok(all.filter(|it| is_used(self.problem, it)).collect())
    }

    fn add_output_validator(&mut self) -> Result<()> {
        // The newer folder is one program, unless it holds only folders, as the older one may.
        let single = self.part("output_validator")?;
        let mut found = self.helpers("output_validator")?;
        let has_files = found.iter().any(|it| it.path().is_file());
        if has_script(&single) || has_files && listing::visible(&single)?.len() > 1 {
            found = vec![single.clone()];
        }
        found.extend(self.helpers("output_validators")?);
        let legacy = self.kind.legacy;
        let is_needed = self.kind.custom_validation || self.kind.interactive;
        if let Some(first) = found.first().filter(|_| legacy && !is_needed) {
            let cause = "problem.yaml does not say `validation: custom`";
            (self.problem).warn(format!("{first} is not used, because {cause}"));
            return Ok(());
        }
        if found.is_empty() && is_needed {
            let message = "problem.yaml calls for an output validator, and there is none; add it";
            let place = format!("{single}{}", if legacy { "s" } else { "" });
            (self.problem).blame_tests(Error::usage(message).in_file(place));
            found.push(single);
        }
        let role = match self.kind.interactive {
            true => &mut self.problem.checking.interactor,
            false => &mut self.problem.checking.checker,
        };
        *role = only_one(found, "output validators")?.map(|it| Helper::new(it, Protocol::Kattis));
        Ok(())
    }
}

/// Verdicts depend on it, so one that cannot be built is refused.
fn only_one(found: Vec<Location>, plural: &str) -> Result<Option<Location>> {
    match &found[..] {
        [_, second, ..] => second.refuse(&format!("several {plural}")),
        [only] => unsupported(only, true)?.map_or(Ok(Some(only.clone())), |it| only.refuse(it)),
        [] => Ok(None),
    }
}

/// What the format allows of a program, and the judge would build wrongly or not at all.
pub fn unsupported(program: &Location, is_helper: bool) -> Result<Option<&'static str>> {
    if has_script(program) {
        return Ok((!is_helper).then_some("submissions with their own build or run script"));
    }
    let parts = programs::list(program)?;
    // Kattis compiles these too, and minijudge only those at the top.
    for part in &parts {
        let mut inner = programs::list(&part.location)?.into_iter();
        if inner.any(|it| ["c", "cc", "cpp", "cxx"].contains(&it.location.extension())) {
            return Ok(Some("C or C++ sources in subfolders"));
        }
    }
    let mut files = parts.iter().map(|it| &it.location).chain([program]);
    Ok(files.find_map(|file| match file.extension() {
        "ctd" => Some("checktestdata"),
        "viva" => Some("VIVA"),
        "py2" => Some("Python 2"),
        "py" if is_python_2(file) => Some("Python 2"),
        _ => None,
    }))
}

/// By its `#!` line or, failing that, by its `print` statements and `raw_input`.
fn is_python_2(file: &Location) -> bool {
    let text = file.read_text(4 * MB).unwrap_or_default();
    let first_line = text.lines().next().unwrap_or("");
    if first_line.starts_with("#!") && first_line.contains(['2', '3']) {
        return first_line.contains("python2") || first_line.contains("pypy2");
    }
    let mut parser = tree_sitter::Parser::new();
    let set = parser.set_language(&tree_sitter_python::LANGUAGE.into());
    let tree = set.ok().and_then(|()| parser.parse(&text, None));
    let has_print_statement = tree.is_some_and(|tree| {
        let mut cursor = tree.walk();
        (0..tree.root_node().descendant_count()).any(|at| {
            cursor.goto_descendant(at);
            cursor.node().kind() == "print_statement"
        })
    });
    // A program for both versions also names it without calling it.
    let calls_raw_input = text.contains("raw_input(")
        && text.matches("raw_input").count() == text.matches("raw_input(").count();
    has_print_statement || calls_raw_input && !text.contains("def raw_input")
}

fn has_script(program: &Location) -> bool {
    (["build", "run"].iter()).any(|name| program.path().join(name).is_file())
}

/// Letters, digits, `_`, `.` and `-`, and neither of the last two at the start. The format has a
/// judge act as if any other file were not there.
pub fn is_valid_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    // The format's own table of languages has this extension.
    !name.starts_with(['.', '-']) && name.trim_end_matches(".c++").chars().all(is_allowed)
}

/// Whether the file has a valid name. If not, a warning says that it is left out.
pub fn is_used(problem: &mut Problem, file: &Location) -> bool {
    let is_valid = is_valid_name(&listing::file_name(file.path()));
    if !is_valid {
        problem.warn(format!(
            "{file} is left out, because the Kattis format ignores such a name; \
             use only letters, digits, `_`, `.` and `-`"
        ));
    }
    is_valid
}

/// Our name for one of the format's codes for a language.
pub fn language(code: &str) -> Option<&'static str> {
    let names = ["c", "cpp", "go", "java", "javascript", "kotlin", "rust"];
    let python = code.starts_with("python3").then_some("python");
    names.into_iter().find(|it| *it == code).or(python)
}
