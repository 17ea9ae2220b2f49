//! Reads `[[subtasks]]` and `[expected_scores]`.

use super::values::{patterns, ranges};
use crate::error::Result;
use crate::files::Location;
use crate::problem::model::Problem;
use crate::problem::scoring::{Aggregate, Group};
use crate::settings::Setting;
use crate::text;

/// Each gets its tests later, since `--tests` may yet replace them.
pub fn read(problem: &mut Problem, list: &[Setting]) -> Result<()> {
    let mut subtasks: Vec<Group> = Vec::new();
    for (number, table) in (1..).zip(list) {
        table.allow(&["name", "points", "tests", "range", "depends_on"])?;
        let name = table.read("name", Setting::string)?;
        let name = name.unwrap_or_else(|| format!("{number}"));
        if subtasks.iter().any(|other| other.name == name) {
            let place = table.get("name").unwrap_or(table);
            return Err(place.error(format!("two subtasks are called {name:?}; rename one")));
        }
        let points = table.require("points")?.points()?;
        if table.filled("tests").is_none() && table.get("range").is_none() {
            let message = r#"expected `tests`, as in tests = ["small-*"], or a `range`; add one"#;
            return Err(table.get("tests").unwrap_or(table).error(message));
        }
        let earlier = |item| earlier_subtask(item, &subtasks);
        subtasks.push(Group {
            patterns: Some(patterns(table.list("tests"), problem)?),
            ranges: (table.read("range", |it| ranges(it, problem))?).unwrap_or_default(),
            depends_on: (table.list("depends_on").iter().map(earlier)).collect::<Result<_>>()?,
            ..Group::worth(&name, points, Aggregate::Min, &[])
        });
    }
    problem.scoring.set_subtasks(subtasks);
    Ok(())
}

/// Only an earlier one may be named, which rules out a cycle.
fn earlier_subtask(item: &Setting, earlier: &[Group]) -> Result<usize> {
    let name = item.word()?;
    let position = earlier.iter().position(|it| it.name == name);
    position.ok_or_else(|| {
        let advice = match text::nearest(&name, earlier.iter().map(|it| &*it.name)) {
            Some(near) => format!("did you mean {near:?}?"),
            None => "put that subtask first".to_owned(),
        };
        item.error(format!("no earlier subtask is called {name:?}; {advice}"))
    })
}

/// Each key is a solution's path from `root`, the folder of verdict folders.
pub fn read_expected_scores(
    problem: &mut Problem,
    table: &[Setting],
    root: &Location,
) -> Result<()> {
    let most = problem.max_score();
    let wanted = format!("a score from 0 to {most}");
    for entry in table {
        let range = entry.interval(0.0..=most + 1e-6, &wanted)?;
        let source = root.join(&entry.name);
        let mut solutions = problem.solutions.iter_mut();
        let Some(solution) = solutions.find(|it| it.source.path() == source.path()) else {
            return Err(entry.error(format!(
                "{source} is not a solution; \
                 write its folder and name in quotes, as in \"time-limit/slow.py\""
            )));
        };
        solution.score = Some(range);
    }
    Ok(())
}
