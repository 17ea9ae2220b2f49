//! The tests under `data/`: samples first, and each group in lexicographic order.

use std::collections::HashMap;
use std::path::PathBuf;

use super::group::GroupSettings;
use super::metadata::Metadata;
use super::{grader, names, scores};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::listing::{self, Child};
use crate::problem::model::{Problem, Test};
use crate::problem::scoring::groups::{Member, TestGroup};
use crate::problem::{refusal, test_files};
use crate::settings::{Setting, read_yaml};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", scores::FILE];
const JUDGED: [&str; 2] = ["sample", "secret"];

pub fn add_tests(
    problem: &mut Problem,
    data: &Location,
    flags: Option<&Setting>,
    metadata: &Metadata,
) -> Result<()> {
    let outermost = GroupSettings::outermost(problem, flags, metadata)?;
    let mut walk = GroupWalk {
        metadata,
        last: (data.join("secret"), outermost.clone()),
        ancestors: Vec::new(),
        uses_grader: metadata.legacy,
        scoring_key: None,
    };
    let top = walk.enter(problem, data, &outermost)?;
    walk.last.1 = top.clone();
    let mut root = TestGroup {
        name: "data".to_owned(),
        grader: top.grader.clone(),
        members: Vec::new(),
    };
    for name in JUDGED {
        (root.members).extend(walk.group(problem, &data.join(name), name, &top)?);
    }
    warn_of_unused(problem, data)?;
    match (metadata.scoring, walk.uses_grader, walk.scoring_key) {
        (true, true, Some(misplaced)) => return Err(misplaced),
        (true, true, None) => add_scored_groups(problem, root),
        (true, false, _) => scores::add_subtasks(problem, &data.join("secret"))?,
        (false, ..) => {
            problem.grading.groups = Some(root).filter(|it| !it.stops_at_first_failure())
        }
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

fn add_scored_groups(problem: &mut Problem, root: TestGroup) {
    if root.is_unbounded() {
        problem.warn(format!(
            "the package does not bound its scores, so {} stands in for full marks; \
             add a `range` to data/testdata.yaml",
            root.max_score()
        ));
    }
    problem.subtasks = root.subtasks();
    problem.grading.groups = Some(root);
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
    metadata: &'a Metadata,
    last: (Location, GroupSettings),
    ancestors: Vec<PathBuf>,
    /// The drafts between the two versions score in either way, and only their keys tell which.
    uses_grader: bool,
    /// The error for a key of the newer way, if the package turns out to use the older.
    scoring_key: Option<Error>,
}

impl GroupWalk<'_> {
    /// `None` for a group with no tests.
    fn group(
        &mut self,
        problem: &mut Problem,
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
        let settings = self.enter(problem, folder, parent)?;
        if name == "secret" {
            self.last = (folder.clone(), settings.clone());
        }
        let mut children = listing::visible(folder)?;
        children.retain(|it| match it.is_folder() || it.name.ends_with(".in") {
            true => names::counts(problem, &it.location),
            false => names::is_valid(&it.name),
        });
        children.sort_by(|a, b| base_name(a).cmp(base_name(b)));
        let by_name: HashMap<&str, &Location> =
            (children.iter().map(|it| (it.name.as_str(), &it.location))).collect();
        let mut members = Vec::new();
        for child in &children {
            let (stem, extension) = listing::split_extension(&child.name);
            let beside = |extension| by_name.get(format!("{stem}.{extension}").as_str()).copied();
            match (extension, child.is_folder()) {
                ("files", true) => {
                    return Err(refusal::of_file(&child.location, "a test's .files folder"));
                }
                (_, true) => {
                    let name = format!("{name}/{}", child.name);
                    members.extend(self.group(problem, &child.location, &name, &settings)?);
                }
                ("ans", _) if beside("in").is_none() => {
                    let fault = || test_files::lone_answer(&child.location);
                    problem.storage.fault.get_or_insert_with(fault);
                }
                ("in", _) => {
                    let mut own = settings.clone();
                    if let Some(file) = beside("yaml") {
                        own.apply(problem, &read_yaml(file)?, self.metadata)?;
                    }
                    let (input, answer) = (child.location.clone(), beside("ans").cloned());
                    members.push(Member::Test(problem.tests.len()));
                    problem.tests.push(Test {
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
        let group = TestGroup {
            name: name.to_owned(),
            grader: settings.grader,
            members,
        };
        Ok((!group.members.is_empty()).then_some(Member::Group(group)))
    }

    fn enter(
        &mut self,
        problem: &mut Problem,
        folder: &Location,
        parent: &GroupSettings,
    ) -> Result<GroupSettings> {
        let mut settings = parent.clone();
        for name in GROUP_FILES {
            let file = folder.join(name);
            if !file.path().exists() {
                continue;
            }
            let root = read_yaml(&file)?;
            settings.apply(problem, &root, self.metadata)?;
            let has = |key: &&str| root.get(key).is_some();
            self.uses_grader |= name != scores::FILE || grader::KEYS.iter().any(has);
            if let Some(key) = scores::KEYS.iter().find_map(|key| root.get(key)) {
                let feature = "the newer format's scores beside the older one's grader";
                (self.scoring_key).get_or_insert(refusal::of_setting(key, feature));
            }
        }
        Ok(settings)
    }
}

fn base_name(child: &Child) -> &str {
    if child.kind.is_dir() {
        &child.name
    } else {
        child.stem()
    }
}
