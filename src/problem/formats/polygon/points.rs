//! Polygon's points and groups, as subtasks.

use super::assets::checker_mentions;
use crate::error::Result;
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::Problem;
use crate::problem::scoring::{Aggregate, Group, Member};
use crate::settings::Setting;
use crate::verdict::Verdict;

const POLICIES: [(&str, Aggregate); 2] = [
    ("complete-group", Aggregate::Min),
    ("each-test", Aggregate::Sum),
];

pub fn add_subtasks(problem: &mut Problem, judging: &Setting, testset: &Setting) -> Result<()> {
    let mut groups: Vec<(&str, Vec<Member>)> = Vec::new();
    let mut worths = Vec::new();
    for (at, test) in testset.all(&["tests", "test"]).into_iter().enumerate() {
        worths.push(test.read("points", Setting::points)?.unwrap_or(0.0));
        let (name, member) = (test.text_of("group"), Member::Test(at, worths[at]));
        match groups.iter_mut().rfind(|(known, _)| *known == name) {
            Some((_, tests)) => tests.push(member),
            None => groups.push((name, vec![member])),
        }
    }
    let percent = judging.read("treat-points-from-checker-as-percent", Setting::boolean)?;
    add_checkers_scale(problem, testset, &worths, percent == Some(true))?;

    let declared = testset.all(&["groups", "group"]);
    let declaration = |name: &str| declared.iter().find(|it| it.text_of("name") == name);
    let mut subtasks = Vec::new();
    for (name, tests) in &groups {
        let shown = if name.is_empty() { "tests" } else { name };
        let mut subtask = Group::of(shown, Aggregate::Sum, tests.clone());
        if let Some(group) = declaration(name) {
            let aggregate = group.read("points-policy", |it| it.one_of(&POLICIES))?;
            let aggregate = aggregate.unwrap_or(Aggregate::Sum);
            if aggregate == Aggregate::Min || subtask.points == 0.0 {
                let total = group
                    .read("points", Setting::points)?
                    .unwrap_or(subtask.points);
                subtask = Group::worth(shown, total, aggregate, &subtask.tests);
            }
            for dependency in group.all(&["dependencies", "dependency"]) {
                let required = dependency.require("group")?.text()?;
                match groups.iter().position(|(name, _)| *name == required) {
                    Some(position) => subtask.depends_on.push(position),
                    // A group with no tests cannot be failed.
                    None if declaration(required).is_some() => {}
                    None => {
                        let message = format!("no group is called {required:?}; correct the name");
                        return Err(dependency.error(message));
                    }
                }
            }
        }
        subtasks.push(subtask);
    }
    if subtasks.iter().any(|it| it.points > 0.0) {
        problem.scoring.set_subtasks(subtasks);
    }
    Ok(())
}

/// A checker's points are a percentage, or else the test's own points.
fn add_checkers_scale(
    problem: &mut Problem,
    testset: &Setting,
    worths: &[f64],
    is_percent: bool,
) -> Result<()> {
    let most = Aggregate::Max.of(worths.iter().copied());
    for (test, &worth) in problem.tests.iter().zip(worths) {
        // A checker cannot tell that a sample is worth nothing.
        let own = if worth > 0.0 { worth } else { most };
        let full = if is_percent { 100.0 } else { own };
        if full > 0.0 {
            problem.scoring.full_points.insert(test.name.clone(), full);
        }
    }
    if !checker_mentions(problem, &["quitp", "_pc("]) {
        return Ok(());
    }
    if let Some(unscaled) = testset.all(&["tests", "test", "points"]).first()
        && problem.scoring.full_points.is_empty()
    {
        return unscaled.refuse("a checker's points where no test has a maximum");
    }
    // Where a checker measures an answer's quality, none need be the best possible.
    for solution in problem.solutions.iter_mut().filter(|it| it.is_accepted()) {
        solution.expected.push(Verdict::PartialCredit);
    }
    Ok(())
}
