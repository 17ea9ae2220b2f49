//! What the hunts have to say when nothing failed: the worst case, and the lines never reached.

use crate::report::terminal::layout::{glimpse, labelled};
use crate::report::terminal::style::{green, yellow};
use crate::stress::{Findings, Plan, Resource, WorstCase};
use crate::text::printable_line;
use crate::units::{counted, one_decimal, show_size, show_time};

/// From this share of the limit on, another machine may well give another verdict.
const CLOSE: f64 = 0.5;
const MOST_LINES_SHOWN: usize = 20;

pub fn worst_case(worst: &WorstCase, findings: &Findings, plan: Plan) -> String {
    let (noun, used, limit) = match worst.resource {
        Resource::Time => ("time", show_time(worst.cpu), show_time(worst.limits.time)),
        Resource::Memory => (
            "memory",
            show_size(worst.memory),
            show_size(worst.limits.memory),
        ),
    };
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
    let pattern = worst
        .pattern
        .iter()
        .map(|(name, values)| format!("{name}: {values}"));
    text += &labelled(2, "input", &glimpse(&worst.input));
    text += &labelled(2, "pattern", &pattern.collect::<Vec<_>>().join("\n"));
    let growth = match worst.growth {
        Some(power) => format!("{noun} grows about as size^{:.1}", power.max(0.0)),
        None => "too little changes with the input's size to tell".to_owned(),
    };
    text + &labelled(2, "growth", &growth)
}

pub fn unreached(findings: &Findings) -> String {
    let mut text = String::new();
    for file in &findings.unreached {
        for (label, lines) in [
            ("Never reached:", &file.lines),
            ("Reached only in part:", &file.partly),
        ] {
            let shown = lines.iter().take(MOST_LINES_SHOWN).map(usize::to_string);
            let mut list = shown.collect::<Vec<_>>().join(", ");
            if let more @ 1.. = lines.len().saturating_sub(MOST_LINES_SHOWN) {
                list += &format!(" and {more} more");
            }
            let noun = if lines.len() == 1 { "line" } else { "lines" };
            if !lines.is_empty() {
                text +=
                    &(printable_line(&format!("{label} code on {noun} {list} of {}", file.file))
                        + "\n");
            }
        }
    }
    text
}
