//! What was checked and what was not, with a line for each hunt.

use super::hunt::use_and_limit;
use crate::report::terminal::layout::table;
use crate::stress::{Checks, HuntKind, Resource, StressOptions, Stressed, Tally};
use crate::units::{counted, one_decimal, show_count};

pub fn coverage(stressed: &Stressed, options: &StressOptions) -> String {
    let mut rows = Vec::new();
    if stressed.stored_tests_passed > 0 {
        let passed = format!("{} passed", show_count(stressed.stored_tests_passed));
        rows.push(vec!["  stored tests".to_owned(), passed]);
    }
    for &hunt in HuntKind::ALL {
        let line = of_hunt(hunt, stressed, options);
        rows.extend(line.map(|it| vec![format!("  {}", hunt.name()), it]));
    }
    extent(stressed, options) + &table(&rows, &[]) + &left_unchecked(stressed, options)
}

fn extent(stressed: &Stressed, options: &StressOptions) -> String {
    let findings = &stressed.findings;
    let runs = findings.runs();
    let mut text = match findings.variety.few() {
        _ if options.input.is_some() => return "in this input\n".to_owned(),
        _ if findings.exhaustive => format!("in all {}", counted(runs, "input")),
        _ if options.is_exhaustive() => format!("in the first {}", counted(runs, "input")),
        Some(different) => {
            let different = counted(different, "different input");
            format!("in {}, with only {different}", counted(runs, "round"))
        }
        None => format!("in {}", counted(runs, "random input")),
    };
    if !options.ranges.is_empty() {
        let ranges: Vec<String> = options.ranges.iter().map(ToString::to_string).collect();
        text += &format!(" with {}", ranges.join(", "));
    }
    let seconds = one_decimal(findings.elapsed.as_secs_f64());
    text + &match options.is_exhaustive() {
        true => format!(" ({seconds} s)\n"),
        false => format!(" (seed {}, {seconds} s)\n", options.plan.seed),
    }
}

/// `None` if the hunt would have added nothing, or the user asked for another.
fn of_hunt(hunt: HuntKind, stressed: &Stressed, options: &StressOptions) -> Option<String> {
    let tally = &stressed.findings.tallies[hunt as usize];
    let is_missed = options.input.is_none()
        && options.plan.hunts.len() > HuntKind::RANDOM.len()
        && !matches!(hunt, HuntKind::Every | HuntKind::Cases)
        && (!stressed.findings.exhaustive || hunt == HuntKind::Sanitizers);
    let reason = match hunt {
        _ if options.is_exhaustive() => return None,
        _ if tally.rounds > 0 => return Some(work_done(hunt, tally, stressed)),
        _ if !is_missed => return None,
        _ if !options.plan.hunts.contains(&hunt) => "it goes by time, and not by --rounds",
        _ if !tally.had_a_turn => "the budget ran out first",
        HuntKind::Sanitizers if stressed.solution.family.is_c_or_cpp() => {
            "they did not build; --debug says why"
        }
        HuntKind::Sanitizers => "they are only for C and C++",
        _ if stressed.has_generator => "the inputs come only from the generator",
        HuntKind::Guided => "even the smallest input is too large",
        _ if options.plan.max_size.is_some() => "--max-size rules it out",
        _ => return None,
    };
    Some(format!("not checked: {reason}"))
}

fn work_done(hunt: HuntKind, tally: &Tally, stressed: &Stressed) -> String {
    let resource = match hunt {
        HuntKind::WorstTime => Some(Resource::Time),
        HuntKind::WorstMemory => Some(Resource::Memory),
        _ => None,
    };
    let mut worst_cases = stressed.findings.worst_cases.iter();
    if let Some(worst) = worst_cases.find(|it| Some(it.resource) == resource) {
        let [used, limit] = use_and_limit(worst);
        let trials = counted(tally.rounds, "trial");
        return format!("{used} of the {limit} allowed, after {trials}");
    }
    let mut text = counted(tally.runs, "input");
    if let Some(size @ 2..) = tally.largest_size {
        text += &format!(", of sizes up to {}", show_count(size));
    }
    if hunt == HuntKind::Every && !stressed.findings.exhaustive {
        text += ", which is not all of them";
    }
    if tally.unanswered > 0 && stressed.checks == Checks::Answers {
        let count = show_count(tally.unanswered);
        text += &format!("; on {count}, beyond the reference, no answer was compared");
    }
    text
}

fn left_unchecked(stressed: &Stressed, options: &StressOptions) -> String {
    let findings = &stressed.findings;
    let mut text = String::new();
    if findings.skipped > 0 {
        let inputs = counted(findings.skipped, "more input");
        text += &format!("Skipped as not valid: {inputs}\n");
    }
    if let Some((reached, largest)) = findings.sizes_reached {
        let size = format!("about {} of {}", show_count(reached), show_count(largest));
        text += &match options.plan.max_size == Some(reached) {
            true => format!("Sizes stopped growing at {size}: --max-size\n"),
            false => {
                format!("Answers were compared up to a size of {size}: the reference got slow\n")
            }
        };
    }
    text + match stressed.checks {
        _ if options.seeks_worst() => "",
        Checks::Nothing => {
            "Only crashes and limits were checked; for wrong answers, add --reference FILE\n"
        }
        Checks::CheckerAlone { .. } => "With no reference, the checker alone judged each output\n",
        Checks::Answers => "",
    }
}
