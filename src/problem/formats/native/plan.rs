//! Reads `[[generate]]`.

use super::values::{existing, ranges};
use crate::error::Result;
use crate::files::Location;
use crate::problem::model::Problem;
use crate::problem::plan::{PlannedSource, PlannedTests};
use crate::settings::Setting;

const MOST_TESTS: u64 = 10_000;

pub fn read(problem: &mut Problem, list: &[Setting], folder: &Location) -> Result<()> {
    for table in list {
        table.allow(&["name", "count", "range", "generator", "args"])?;
        let setting = table.require("name")?;
        let name = setting.string()?;
        // A hidden file is never a test, and the number and extension need room.
        if setting.file_name().is_err() || name.starts_with('.') || name.len() > 200 {
            return Err(setting.error(r#"expected the start of a file's name, as in "small""#));
        }
        if (problem.storage.plan.iter())
            .any(|other| other.name.to_lowercase() == name.to_lowercase())
        {
            return Err(setting.error(format!("two tables are called {name:?}; rename one")));
        }
        let count = table.read("count", |it| it.whole_number(1..=MOST_TESTS))?;
        let planned = PlannedTests {
            name,
            count: count.unwrap_or(1),
            source: source(problem, table, folder)?,
        };
        problem.storage.plan.push(planned);
    }
    Ok(())
}

fn source(problem: &Problem, table: &Setting, folder: &Location) -> Result<PlannedSource> {
    let args = table.read("args", Setting::arguments)?;
    let own = table.read("generator", |it| existing(it, folder))?;
    if own.is_none() && args.is_none() {
        if problem.inputs.spec.is_none() && problem.inputs.generator.is_none() {
            return Err(table.error("nothing makes these inputs; add a `spec` or a `generator`"));
        }
        let ranges = table.read("range", |it| ranges(it, problem))?;
        return Ok(PlannedSource::Spec(ranges.unwrap_or_default()));
    }
    if let Some(range) = table.get("range") {
        let message =
            "a range narrows the spec, not a program; remove it, or `generator` and `args`";
        return Err(range.error(message));
    }
    match own.or_else(|| problem.inputs.generator.clone()) {
        Some(program) => Ok(PlannedSource::Generator {
            program,
            args: args.unwrap_or_default(),
        }),
        None => Err(table.error("`args` are for a program; name it with `generator`")),
    }
}
