//! A Polygon package, as Codeforces uses: `problem.xml` names every file.

mod assets;
mod points;
mod testset;

use std::time::Duration;

use super::common::{Refuse, existing};
use crate::error::Result;
use crate::files::Location;
use crate::problem::Problem;
use crate::settings::{self, Setting};
use crate::units::GB;

pub const FILE: &str = "problem.xml";

pub fn recognises(folder: &Location) -> Result<bool> {
    let file = folder.join(FILE);
    Ok(file.path().is_file() && settings::read_xml(&file)?.get("judging").is_some())
}

pub fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = &settings::read_xml(&folder.join(FILE))?;
    let judging = root.require("judging")?;
    let mut passes = root.all(&["assets", "interactor", "runs"]);
    passes.extend((judging.get("run-count")).filter(|it| it.text().ok() != Some("1")));
    if let Some(passes) = passes.first() {
        return passes.refuse("running a solution several times on a test");
    }
    problem.title = english(root.all(&["names", "name"])).map(|it| it.text_of("value").to_owned());
    let mut statements = root.all(&["statements", "statement"]);
    statements.retain(|it| it.text_of("type") == "application/x-tex");
    problem.statement = english(statements).and_then(|it| existing(folder, it.get("path")?).ok());

    let file = |key, stream| {
        let name = (judging.filled(key)).filter(|it| it.text().ok() != Some(stream));
        name.map(Setting::file_name).transpose()
    };
    problem.files.input = file("input-file", "stdin")?;
    problem.files.output = file("output-file", "stdout")?;
    assets::add_helpers(problem, folder, root)?;
    assets::add_solutions(problem, folder, root)?;

    let mut testsets = judging.all(&["testset"]);
    testsets.sort_by_key(|it| it.text_of("name") != "tests");
    for other in testsets.iter().skip(1) {
        let message = format!("the testset {:?} is not judged", other.text_of("name"));
        problem.warn(other.error(message));
    }
    let testset = *testsets.first().unwrap_or(&judging.require("testset")?);
    let limit = |key, most| testset.require(key)?.whole_number(1..=most);
    problem.limits.time = Some(Duration::from_millis(limit("time-limit", 86_400_000)?));
    problem.limits.memory = Some(limit("memory-limit", 1024 * GB)?);
    testset::add_tests(problem, folder, root, testset)?;
    points::add(problem, judging, testset)
}

fn english(translations: Vec<&Setting>) -> Option<&Setting> {
    (translations.into_iter()).min_by_key(|it| it.text_of("language") != "english")
}
