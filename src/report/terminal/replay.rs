//! The command that repeats a search.

use crate::stress::{HuntKind, StressOptions, Stressed};
use crate::text::{printable_line, shell_word};

/// The options that say which inputs to try.
const EXTENTS: &str = "--rounds --duration --exhaustive --worst --input";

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
