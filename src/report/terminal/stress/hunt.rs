//! What the hunts have to say when nothing failed: the worst case, and the lines never reached.

use crate::report::terminal::layout::{glimpse, labelled};
use crate::report::terminal::style::{green, yellow};
use crate::stress::{Findings, Plan, Resource, WorstCase};
use crate::text::printable_line;
use crate::units::{counted, one_decimal, show_size, show_time};

/// From this share of the limit on, another machine may well give another verdict.
const CLOSE: f64 = 0.5;
const MOST_LINES_SHOWN: usize = 20;

/// What it used of its resource, and the limit.
pub fn use_and_limit(worst: &WorstCase) -> [String; 2] {
    match worst.resource {
        Resource::Time => [worst.cpu, worst.limits.time].map(show_time),
        Resource::Memory => [worst.memory, worst.limits.memory].map(show_size),
    }
}

pub fn worst_case(worst: &WorstCase, findings: &Findings, plan: Plan) -> String {
    let noun = match worst.resource {
        Resource::Time => "time",
        Resource::Memory => "memory",
    };
    let [used, limit] = use_and_limit(worst);
    let share = worst.share_of_limit();
    let colour = if share < CLOSE { green } else { yellow };
    let mut text = format!(
        "{} {used}, {:.0}% of the {noun} limit of {limit}, in {} (seed {}, {} s)\n\n",
        colour("Worst case found:"),
        100.0 * share,
        counted(findings.rounds, "round"),
        plan.seed,
        one_decimal(findings.elapsed.as_secs_f64())
    );
    let pattern = (worst.pattern.iter()).map(|(name, values)| format!("{name}: {values}\n"));
    text += &labelled(2, "input", &glimpse(&worst.input));
    text += &labelled(2, "pattern", &String::from_iter(pattern));
    let growth = match worst.growth {
        Some(power) => format!("{noun} grows about as size^{:.1}", power.max(0.0)),
        None => "too little changes with the input's size to tell".to_owned(),
    };
    text + &labelled(2, "growth", &growth)
}

pub fn unreached(findings: &Findings) -> String {
    let mut text = String::new();
    for it in &findings.unreached {
        text += &code_on_lines("Never reached:", &it.lines, &it.file);
        text += &code_on_lines("Reached only in part:", &it.partly, &it.file);
    }
    text
}

fn code_on_lines(label: &str, lines: &[usize], file: &str) -> String {
    let noun = match lines.len() {
        0 => return String::new(),
        1 => "line",
        _ => "lines",
    };
    let shown = lines.iter().take(MOST_LINES_SHOWN).map(usize::to_string);
    let mut list = Vec::from_iter(shown).join(", ");
    if let more @ 1.. = lines.len().saturating_sub(MOST_LINES_SHOWN) {
        list += &format!(" and {more} more");
    }
    printable_line(&format!("{label} code on {noun} {list} of {file}")) + "\n"
}
