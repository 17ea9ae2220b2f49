//! The points and groups of a Polygon package's tests.

use super::assets::checker_mentions;
use crate::error::Result;
use crate::problem::Aggregate::{Max, Min, Sum};
use crate::problem::formats::common::Refuse;
use crate::problem::{Aggregate, Group, Member, Problem};
use crate::settings::Setting;
use crate::verdict::Verdict;

const POLICIES: [(&str, Aggregate); 2] = [("complete-group", Min), ("each-test", Sum)];

pub fn add(problem: &mut Problem, judging: &Setting, testset: &Setting) -> Result<()> {
    let mut groups: Vec<(&str, Vec<Member>)> = Vec::new();
    let mut worths = Vec::new();
    for (at, test) in testset.all(&["tests", "test"]).into_iter().enumerate() {
        worths.push(test.read("points", Setting::points)?.unwrap_or(0.0));
        let name = test.text_of("group");
        let member = Member::Test(at, worths[at]);
        match groups.iter_mut().rfind(|(known, _)| *known == name) {
            Some((_, tests)) => tests.push(member),
            None => groups.push((name, vec![member])),
        }
    }
    let is_percent = judging.read("treat-points-from-checker-as-percent", Setting::boolean)?;
    add_full_points(problem, &worths, is_percent == Some(true));
    if checker_mentions(problem, &["quitp", "_pc("]) {
        allow_partial_credit(problem, testset)?;
    }
    let subtasks = subtasks(testset, &groups)?;
    if subtasks.iter().any(|it| it.points > 0.0) {
        problem.scoring.set_subtasks(subtasks);
    }
    Ok(())
}

/// A checker's points are a percentage, or else the test's own points. It cannot tell that a
/// sample is worth nothing, so there they are out of the most that any test is worth.
fn add_full_points(problem: &mut Problem, worths: &[f64], is_percent: bool) {
    let most = Max.of(worths.iter().copied());
    for (test, &worth) in problem.tests.iter().zip(worths) {
        let own = if worth > 0.0 { worth } else { most };
        let full = if is_percent { 100.0 } else { own };
        (problem.scoring.full_points).extend((full > 0.0).then(|| (test.name.clone(), full)));
    }
}

/// `groups` are the names that the tests give, each with its tests.
fn subtasks(testset: &Setting, groups: &[(&str, Vec<Member>)]) -> Result<Vec<Group>> {
    let declared = testset.all(&["groups", "group"]);
    let declaration = |name: &str| declared.iter().find(|it| it.text_of("name") == name);
    let mut subtasks = Vec::new();
    for (name, tests) in groups {
        let shown = if name.is_empty() { "tests" } else { name };
        let mut subtask = Group::of(shown, Sum, tests.clone());
        if let Some(group) = declaration(name) {
            let aggregate = group.read("points-policy", |it| it.one_of(&POLICIES))?;
            let aggregate = aggregate.unwrap_or(Sum);
            if aggregate == Min || subtask.points == 0.0 {
                let total = group.read("points", Setting::points)?;
                let total = total.unwrap_or(subtask.points);
                subtask = Group::worth(shown, total, aggregate, &subtask.tests);
            }
            for dependency in group.all(&["dependencies", "dependency"]) {
                let required = dependency.require("group")?.text()?;
                let position = groups.iter().position(|(name, _)| *name == required);
                // A group with no tests cannot be failed.
                if position.is_none() && declaration(required).is_none() {
                    let message = format!("no group is called {required:?}; correct the name");
                    return Err(dependency.error(message));
                }
                subtask.depends_on.extend(position);
            }
        }
        subtasks.push(subtask);
    }
    Ok(subtasks)
}

fn allow_partial_credit(problem: &mut Problem, testset: &Setting) -> Result<()> {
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
