//! Problems in brief: the bundled ones, one with its statement, and those that `listen` receives.

use super::layout::{header, table};
use super::style::bold;
use crate::listen::Arrival;
use crate::problem::{DEFAULT_MEMORY, DEFAULT_TIME, Problem};
use crate::text::{printable, printable_line};
use crate::units::{counted, show_size, show_time};

pub fn listed(problems: &[Problem]) -> String {
    let mut rows = vec![header(&["name", "alias", "title", "tests", "limits"])];
    for it in problems {
        let name = it.name.clone();
        let aliases = it.aliases.join(", ");
        let title = it.title.clone().unwrap_or_default();
        let tests = it.tests.len().to_string();
        rows.push(vec![name, aliases, title, tests, limits(it)]);
    }
    table(&rows, &[3]) + "\nRead one: minijudge show -p NAME\n"
}

pub fn shown(problem: &Problem, statement: Option<&str>) -> String {
    let title = printable_line(problem.title.as_ref().unwrap_or(&problem.name));
    let text = match (statement, &problem.statement) {
        (Some(statement), _) => printable(statement.trim_end()) + "\n\n",
        (None, Some(file)) => printable_line(&format!("The statement is in {file}")) + "\n\n",
        (None, None) => String::new(),
    };
    let tests = counted(problem.tests.len(), "test");
    let solutions = counted(problem.solutions.len(), "solution");
    let title = bold(&title);
    let limits = limits(problem);
    format!("{text}{title}: {limits}; {tests}, {solutions}\n")
}

fn limits(problem: &Problem) -> String {
    let given = &problem.limits;
    let time = match (given.time, given.time_multiplier) {
        (None, Some(multiplier)) => format!("{multiplier} times the slowest accepted solution"),
        (time, _) => show_time(time.unwrap_or(DEFAULT_TIME)),
    };
    let memory = show_size(given.memory.unwrap_or(DEFAULT_MEMORY));
    format!("{time}, {memory}")
}

pub fn listening(port: u16) -> String {
    format!(
        "Listening on port {port}. Click Competitive Companion on a problem or a contest; Ctrl-C to stop"
    )
}

pub fn arrived(arrival: &Arrival) -> String {
    let folder = printable_line(&arrival.folder.to_string_lossy());
    let Some(problem) = &arrival.problem else {
        return format!("{folder}/  is here already, and was left as it is");
    };
    let mut facts = vec![counted(problem.tests.len(), "sample")];
    facts.extend(problem.limits.time.map(show_time));
    facts.extend(problem.limits.memory.map(show_size));
    facts.extend(problem.files.input.iter().map(|it| format!("reads {it}")));
    facts.extend(problem.files.output.iter().map(|it| format!("writes {it}")));
    let next = match problem.statement {
        Some(_) => String::new(),
        None => format!(
            "\nNext: save the page as {folder}/statement.html, so that stress knows the bounds"
        ),
    };
    format!("{folder}/  {}{next}", printable_line(&facts.join(", ")))
}
