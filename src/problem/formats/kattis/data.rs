//! The tests under `data/`: samples first, and each group in lexicographic order.

use std::collections::HashMap;
use std::path::PathBuf;

use super::group::{GRADER_KEYS, GroupSettings, gives_first_failure};
use super::package::{Package, is_used, is_valid_name};
use super::scores;
use crate::error::Result;
use crate::files::{Child, Location, listing};
use crate::problem::formats::common::Refuse;
use crate::problem::{Member, Test, test_files};
use crate::settings::{LARGEST_SETTINGS, Setting, parse_yaml, read_yaml};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", scores::FILE];

/// What the walk over the groups has seen.
#[derive(Default)]
struct Walk {
    /// The last secret group with tests.
    last: (Location, GroupSettings),
    ancestors: Vec<PathBuf>,
    stated: scores::Stated,
    has_older_file: bool,
}

impl Package<'_> {
    pub fn add_tests(&mut self, flags: Option<&Setting>) -> Result<()> {
        let data = self.folder.join("data");
        let kind = self.kind;
        let mut top = self.outermost(flags.unwrap_or(&Setting::root(&data)))?;
        let mut walk = Walk::default();
        self.enter(&mut walk, "", &mut top)?;
        walk.last = (data.join("secret"), top.clone());
        let samples = self.group(&mut walk, "sample", top.clone())?;
        let secret = self.group(&mut walk, "secret", top.clone())?;
        let ignores = top.grader_flags.iter().any(|it| it == "ignore_sample");
        let samples = samples.filter(|_| !ignores || top.has_own_grader || secret.is_none());
        let root = self.graded("data", top, samples.into_iter().chain(secret).collect());
        let problem = &mut *self.problem;
        for Child { name, location, .. } in listing::visible(&data)? {
            let holds_tests = location.path().is_dir() || name.ends_with(".in");
            if holds_tests && name != "sample" && name != "secret" {
                let cause = "minijudge runs only the tests in data/sample and data/secret";
                problem.warn(format!("{location} is not used: {cause}"));
            }
        }
        // The drafts between the two versions score in either way, and only their keys tell which.
        let key_of = |keys: &[&str]| walk.stated.values().find_map(|it| it.first_of(keys));
        let newer_key = key_of(&scores::KEYS);
        let is_older = walk.has_older_file && newer_key.is_none();
        let is_older = is_older || key_of(&GRADER_KEYS.concat()).is_some();
        if kind.scoring && !kind.legacy && !is_older {
            scores::add_subtasks(problem, &data.join("secret"), &walk.stated)?;
        } else if kind.scoring || !gives_first_failure(&root) {
            if let Some(key) = newer_key.filter(|_| kind.scoring) {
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
            problem.scoring.is_pass_fail = !kind.scoring;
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

    /// `None` for a group with no tests. `settings` are its parent's.
    fn group(
        &mut self,
        walk: &mut Walk,
        name: &str,
        mut settings: GroupSettings,
    ) -> Result<Option<Member>> {
        let folder = &self.folder.join("data").join(name);
        let Ok(real) = folder.path().canonicalize() else {
            return Ok(None);
        };
        if walk.ancestors.contains(&real) {
            let message = "this link leads back to a folder that holds it; remove it";
            return Err(folder.error(message));
        }
        walk.ancestors.push(real);
        self.enter(walk, name, &mut settings)?;
        if name == "secret" {
            walk.last = (folder.clone(), settings.clone());
        }
        let mut children = listing::visible(folder)?;
        children.retain(|it| match it.is_folder() || it.name.ends_with(".in") {
            true => is_used(self.problem, &it.location),
            false => is_valid_name(&it.name),
        });
        children.sort_by(|a, b| base_name(a).cmp(base_name(b)));
        let by_name: HashMap<_, _> = children.iter().map(|it| (&it.name, &it.location)).collect();
        let mut members = Vec::new();
        for child in &children {
            let (stem, extension) = listing::split_extension(&child.name);
            let beside = |extension| by_name.get(&format!("{stem}.{extension}")).copied();
            match (extension, child.is_folder()) {
                ("files", true) => return child.location.refuse("a test's .files folder"),
                (_, true) => {
                    let name = format!("{name}/{}", child.name);
                    members.extend(self.group(walk, &name, settings.clone())?);
                }
                ("ans", _) if beside("in").is_none() => {
                    (self.problem).blame_tests(test_files::lone_answer(&child.location));
                }
                ("in", _) => {
                    let mut own = settings.clone();
                    if let Some(file) = beside("yaml") {
                        self.apply(&mut own, &read_yaml(file)?)?;
                    }
                    let input = child.location.clone();
                    let answer = beside("ans").cloned();
                    let worth = settings.accept_score.unwrap_or(1.0);
                    members.push(Member::Test(self.problem.tests.len(), worth));
                    self.problem.tests.push(Test {
                        comparison: Some(own.comparison),
                        checker_args: own.checker_args,
                        validator_args: own.validator_args,
                        ..Test::new(format!("{name}/{stem}"), input, answer)
                    });
                    if name.starts_with("secret") && walk.last.0 != *folder {
                        walk.last = (folder.clone(), settings.clone());
                    }
                }
                _ => {}
            }
        }
        walk.ancestors.pop();
        let group = (!members.is_empty()).then(|| self.graded(name, settings, members));
        Ok(group.map(Box::new).map(Member::Group))
    }

    /// Overlays the settings files of the group `name`.
    fn enter(&mut self, walk: &mut Walk, name: &str, settings: &mut GroupSettings) -> Result<()> {
        let folder = self.folder.join("data").join(name);
        for file in GROUP_FILES.into_iter().filter(|it| folder.has(it)) {
            let text = self.filled_in(folder.join(file).read_text(LARGEST_SETTINGS)?);
            let root = parse_yaml(&folder.join(file), &text)?;
            self.apply(settings, &root)?;
            walk.has_older_file |= file != scores::FILE;
            walk.stated.insert(name.to_owned(), root);
        }
        Ok(())
    }
}

/// What the format orders by.
fn base_name(child: &Child) -> &str {
    match child.kind.is_dir() {
        true => &child.name,
        false => child.stem(),
    }
}
