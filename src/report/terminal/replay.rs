//! What to type after a search: the command that repeats it, and the way to keep its input.

use std::path::Path;

use crate::files::Location;
use crate::stress::{HuntKind, StressOptions, Stressed};
use crate::text::{printable_line, shell_word};

/// The options that say which inputs to try.
const EXTENTS: &str = "--rounds --duration --exhaustive --worst --input";

pub fn next_steps(stressed: &Stressed, options: &StressOptions) -> String {
    let files = &stressed.files;
    let mut lines = Vec::new();
    for (label, file) in [("Input:  ", &files.input), ("Unshrunk:", &files.original)] {
        lines.extend(file.iter().map(|it| format!("{label} {}", it.display())));
    }
    lines.push(format!("Replay:  {}", replay(stressed, options)));
    lines.push(how_to_keep(files.saved.as_deref(), options));
    lines.iter().map(|it| printable_line(it) + "\n").collect()
}

fn how_to_keep(saved: Option<&Path>, options: &StressOptions) -> String {
    let word = |folder: &Path| shell_word(&Location::new(".").join(folder).to_string());
    let real = |folder: &Path| folder.canonicalize().ok();
    match (saved.map(Path::display).zip(options.save), options.home) {
        (Some((file, folder)), home) => match home.and_then(real) == real(folder) {
            true => format!("Saved:   {file}"),
            false => format!("Saved:   {file}; check with --tests {}", word(folder)),
        },
        (None, Some(home)) => format!("Keep it: add --save {}", word(home)),
        (None, None) => "Keep it: add --save more-tests, then check with --tests more-tests".into(),
    }
}

/// This command line, with whatever chance or the clock decided made explicit.
pub fn replay(stressed: &Stressed, options: &StressOptions) -> String {
    let plan = options.plan;
    let findings = &stressed.findings;
    let hunt = findings.counterexample.as_ref().map(|it| it.hunt);
    let mut dropped = vec!["--save", "--seed"];
    let mut added = Vec::new();
    if let Some(file) = &stressed.files.statement {
        dropped.push("--statement");
        added.push(format!("--statement {}", typed(&file.to_string_lossy())));
    }
    if let Some(file) = &stressed.files.replay {
        dropped.extend(EXTENTS.split(' '));
        added.push(format!("--input {}", typed(&file.to_string_lossy())));
    } else if hunt != Some(HuntKind::Given) {
        // Only a budget of time lists the inputs where they are few, and it always does so first.
        if plan.budget.time().is_some() && hunt != Some(HuntKind::Every) {
            dropped.push("--duration");
            added.push(format!("--rounds {}", findings.rounds));
        }
        added.push(format!("--seed {}", plan.seed));
    }
    command_line(&dropped, added)
}

/// Ours, without the `dropped` options and their values, and with the `added` ones.
fn command_line(dropped: &[&str], added: Vec<String>) -> String {
    let mut words = vec!["minijudge".to_owned()];
    let given = std::env::args_os().skip(1);
    let mut given = given.map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = given.next() {
        let name = word.split('=').next().unwrap_or_default();
        if !dropped.contains(&name) {
            words.push(typed(&word));
        } else if name == word && name != "--exhaustive" {
            given.next();
        }
    }
    let options_end = words.iter().take_while(|word| *word != "--").count();
    words.splice(options_end..options_end, added);
    words.join(" ")
}

/// As any shell reads it back from one line, even if it holds a line break.
fn typed(word: &str) -> String {
    if printable_line(word) == word {
        return shell_word(word);
    }
    let escaped = String::from_iter(word.bytes().map(|byte| match byte {
        b'\n' => "\\n".to_owned(),
        b' '..=b'~' if byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\0{byte:03o}"),
    }));
    format!("\"$(printf %b {})\"", shell_word(&escaped))
}
