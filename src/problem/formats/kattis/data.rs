//! The tests under `data/`: samples first, and each group in lexicographic order.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::group::GroupSettings;
use super::metadata::Metadata;
use super::{grader, programs, scores};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::listing::{self, Child};
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::{Problem, Test};
use crate::problem::scoring::Member;
use crate::problem::test_files;
use crate::settings::{Setting, read_yaml};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", scores::FILE];
const JUDGED: [&str; 2] = ["sample", "secret"];

pub fn add_tests(
    problem: &mut Problem,
    data: &Location,
    flags: Option<&Setting>,
    metadata: &Metadata,
) -> Result<()> {
    let outermost = GroupSettings::outermost(problem, flags)?;
    let mut walk = GroupWalk {
        problem,
        metadata,
        last: (data.join("secret"), outermost.clone()),
        ancestors: Vec::new(),
        stated: BTreeMap::new(),
        has_older_file: false,
    };
    let top = walk.enter(data, "", &outermost)?;
    walk.last.1 = top.clone();
    let mut members = Vec::new();
    for name in JUDGED {
        members.extend(walk.group(&data.join(name), name, &top)?);
    }
    let (problem, root) = (walk.problem, top.grader.group("data", members, metadata));
    warn_of_unused(problem, data)?;
    // The drafts between the two versions score in either way, and only their keys tell which.
    let key_of = |keys: &[&str]| walk.stated.values().find_map(|it| it.first_of(keys));
    let newer_key = key_of(&scores::KEYS);
    let is_older = key_of(&grader::KEYS).is_some() || walk.has_older_file && newer_key.is_none();
    if metadata.scoring && !metadata.legacy && !is_older {
        scores::add_subtasks(problem, &data.join("secret"), &walk.stated)?;
    } else if metadata.scoring || !grader::gives_first_failure(&root) {
        if let (Some(key), true) = (newer_key, metadata.scoring) {
            return key.refuse("the newer format's scores beside the older one's grader");
        }
        if root.bound().is_infinite() {
            problem.warn(format!(
                "the package does not bound its scores, so {} stands in for full marks; \
                 add a `range` to data/testdata.yaml",
                root.points
            ));
        }
        problem.scoring.root = Some(root).filter(|it| !it.members.is_empty());
        problem.scoring.gives_verdict = true;
        problem.scoring.is_pass_fail = !metadata.scoring;
    }

    // A new or generated input is treated like those of the last secret group.
    let (home, settings) = walk.last;
    problem.storage.new_tests = Some((home, "ans"));
    problem.checking.comparison = settings.comparison;
    problem.checking.checker_args = settings.checker_args;
    problem.inputs.validator_args = settings.validator_args;
    for test in &mut problem.tests {
        test.comparison.take_if(|own| *own == settings.comparison);
    }
    Ok(())
}

fn warn_of_unused(problem: &mut Problem, data: &Location) -> Result<()> {
    for child in listing::visible(data)? {
        let has_tests = child.is_folder() || child.name.ends_with(".in");
        if has_tests && !JUDGED.contains(&child.name.as_str()) {
            problem.warn(format!(
                "{} is not used: minijudge runs only the tests in data/sample and data/secret",
                child.location
            ));
        }
    }
    Ok(())
}

struct GroupWalk<'a> {
    problem: &'a mut Problem,
    metadata: &'a Metadata,
    last: (Location, GroupSettings),
    ancestors: Vec<PathBuf>,
    /// By a group's name, its own settings file.
    stated: BTreeMap<String, Setting>,
    has_older_file: bool,
}

impl GroupWalk<'_> {
    /// `None` for a group with no tests.
    fn group(
        &mut self,
        folder: &Location,
        name: &str,
        parent: &GroupSettings,
    ) -> Result<Option<Member>> {
        let Ok(real) = folder.path().canonicalize() else {
            return Ok(None);
        };
        if self.ancestors.contains(&real) {
            let message = "this link leads back to a folder that holds it; remove it";
            return Err(Error::usage(message).in_file(folder));
        }
        self.ancestors.push(real);
        let settings = self.enter(folder, name, parent)?;
        if name == "secret" {
            self.last = (folder.clone(), settings.clone());
        }
        let mut children = listing::visible(folder)?;
        children.retain(|it| match it.is_folder() || it.name.ends_with(".in") {
            true => programs::counts(self.problem, &it.location),
            false => programs::is_valid_name(&it.name),
        });
        children.sort_by(|a, b| base_name(a).cmp(base_name(b)));
        let by_name: HashMap<&str, &Location> =
            (children.iter().map(|it| (it.name.as_str(), &it.location))).collect();
        let mut members = Vec::new();
        for child in &children {
            let (stem, extension) = listing::split_extension(&child.name);
            let beside = |extension| by_name.get(format!("{stem}.{extension}").as_str()).copied();
            match (extension, child.is_folder()) {
                ("files", true) => return child.location.refuse("a test's .files folder"),
                (_, true) => {
                    let name = format!("{name}/{}", child.name);
                    members.extend(self.group(&child.location, &name, &settings)?);
                }
                ("ans", _) if beside("in").is_none() => {
                    (self.problem).blame_tests(test_files::lone_answer(&child.location));
                }
                ("in", _) => {
                    let mut own = settings.clone();
                    if let Some(file) = beside("yaml") {
                        own.apply(self.problem, &read_yaml(file)?, self.metadata)?;
                    }
                    let (input, answer) = (child.location.clone(), beside("ans").cloned());
                    members.push(settings.grader.test(self.problem.tests.len()));
                    self.problem.tests.push(Test {
                        comparison: Some(own.comparison),
                        checker_args: own.checker_args,
                        validator_args: own.validator_args,
                        ..Test::new(format!("{name}/{stem}"), input, answer)
                    });
                    if name.starts_with("secret") && self.last.0 != *folder {
                        self.last = (folder.clone(), settings.clone());
                    }
                }
                _ => {}
            }
        }
        self.ancestors.pop();
        let group = settings.grader.group(name, members, self.metadata);
        Ok((!group.members.is_empty()).then(|| group.into()))
    }

    fn enter(
        &mut self,
        folder: &Location,
        name: &str,
        parent: &GroupSettings,
    ) -> Result<GroupSettings> {
        let mut settings = parent.clone();
        for file in GROUP_FILES.into_iter().filter(|it| folder.has(it)) {
            let root = read_yaml(&self.metadata.constants.filled_in(folder.join(file))?)?;
            settings.apply(self.problem, &root, self.metadata)?;
            self.has_older_file |= file != scores::FILE;
            self.stated.insert(name.to_owned(), root);
        }
        Ok(settings)
    }
}

fn base_name(child: &Child) -> &str {
    match child.kind.is_dir() {
        true => &child.name,
        false => child.stem(),
    }
}
