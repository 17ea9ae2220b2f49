//! What `listen` says as it goes.

use crate::listen::Arrival;
use crate::text::printable_line;
use crate::units::{counted, show_size, show_time};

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
