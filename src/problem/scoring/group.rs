//! Tests that earn points together. A subtask is a group, and so is the whole problem.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glob::Pattern;

use crate::error::Error;
use crate::files::Location;
use crate::spec::Range;

/// Scores are rounded to six decimals, so that much is forgiven.
pub const ROUNDING: f64 = 1e-6;

pub fn is_within(score: f64, range: &RangeInclusive<f64>) -> bool {
    (range.start() - ROUNDING..=range.end() + ROUNDING).contains(&score)
}

#[derive(Clone, Debug, Default)]
pub struct Scoring {
    /// With none, the score is the share of tests passed.
    pub root: Option<Group>,
    /// As in a legacy Kattis package: the root gives the verdict, and no points unless that is AC.
    pub gives_verdict: bool,
    /// The root gives the verdict alone.
    pub is_pass_fail: bool,
    pub credit: Credit,
    /// A Kattis package's own grader.
    pub grader: Option<Location>,
    /// By a test's name, what a testlib checker's points are out of.
    pub full_points: BTreeMap<String, f64>,
}

/// What a partly right test earns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Credit {
    /// Its share of what it is worth.
    #[default]
    Share,
    /// The score that the checker states, or else that share, rounded down to whole points.
    Hydro,
    /// The score that the checker states, if it states one. The test counts as passed.
    Kattis,
}

impl Scoring {
    pub fn set_subtasks(&mut self, subtasks: Vec<Group>) {
        let members = Vec::from_iter(subtasks.into_iter().map(Box::new).map(Member::Group));
        self.root = (!members.is_empty()).then(|| Group::of("", Aggregate::Sum, members));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    /// Full marks.
    pub points: f64,
    /// The positions in `Problem::tests` of all that it holds.
    pub tests: Vec<usize>,
    /// What each of its tests must keep to, beyond the spec.
    pub ranges: Vec<Range>,
    /// In the order of judging.
    pub members: Vec<Member>,
    pub rule: GroupRule,
    /// Positions of the groups beside it. It earns nothing unless each of them is passed in full.
    pub depends_on: Vec<usize>,
    /// How a subtask of `problem.toml` chooses its tests. Another judge's group lists them.
    pub patterns: Option<Vec<Pattern>>,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// A position in `Problem::tests`, and what the test is worth.
    Test(usize, f64),
    Group(Box<Group>),
}

/// How a group makes one score and one verdict of its members'. Only Kattis sets more than
/// `aggregate`.
#[derive(Clone, Debug, Default)]
pub struct GroupRule {
    pub aggregate: Aggregate,
    pub stops_at_failure: bool,
    pub verdict: VerdictMode,
    pub accepts_if_any_does: bool,
    pub reject_score: f64,
    /// If the package's own grader takes the place of the above, its arguments.
    pub grader_args: Option<Vec<String>>,
    /// A test may score more than it is worth.
    pub is_open_ended: bool,
    /// The scores that are allowed, and the error, placed at that setting, for any other.
    pub range: Option<(RangeInclusive<f64>, Error)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VerdictMode {
    #[default]
    WorstError,
    FirstError,
    AlwaysAccept,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregate {
    #[default]
    Sum,
    Average,
    Min,
    Max,
}

impl Aggregate {
    pub fn of(self, scores: impl ExactSizeIterator<Item = f64>) -> f64 {
        let count = scores.len().max(1) as f64;
        match self {
            Self::Sum => scores.sum(),
            Self::Average => scores.sum::<f64>() / count,
            Self::Min => scores.reduce(f64::min).unwrap_or(0.0),
            Self::Max => scores.reduce(f64::max).unwrap_or(0.0),
        }
    }
}

impl Group {
    pub fn new(name: &str, rule: GroupRule, members: Vec<Member>) -> Self {
        let tests = members.iter().flat_map(|member| match member {
            Member::Test(at, _) => std::slice::from_ref(at),
            Member::Group(group) => &group.tests,
        });
        let mut group = Self {
            name: name.to_owned(),
            tests: tests.copied().collect(),
            members,
            rule,
            ..Self::default()
        };
        group.points = match group.bound() {
            f64::INFINITY => group.best(Member::worth),
            bound => bound,
        };
        group
    }

    pub fn of(name: &str, aggregate: Aggregate, members: Vec<Member>) -> Self {
        let rule = GroupRule {
            aggregate,
            ..GroupRule::default()
        };
        Self::new(name, rule, members)
    }

    /// In a sum, the tests share the points equally. Otherwise each is worth them all.
    pub fn worth(name: &str, points: f64, aggregate: Aggregate, tests: &[usize]) -> Self {
        let each = match aggregate {
            Aggregate::Sum => points / tests.len() as f64,
            _ => points,
        };
        let members = tests.iter().map(|&at| Member::Test(at, each)).collect();
        Self {
            points,
            ..Self::of(name, aggregate, members)
        }
    }

    /// The most that it can score, which may be infinite.
    pub fn bound(&self) -> f64 {
        self.best(|member| match member {
            _ if self.rule.grader_args.is_some() => f64::INFINITY,
            Member::Test(..) if self.rule.is_open_ended => f64::INFINITY,
            Member::Group(group) if group.bound().is_infinite() => f64::INFINITY,
            member => member.worth(),
        })
    }

    fn best(&self, most: impl Fn(&Member) -> f64) -> f64 {
        let best = self.rule.aggregate.of(self.members.iter().map(most));
        (self.rule.range.as_ref()).map_or(best, |(range, _)| best.min(*range.end()))
    }

    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Test(..) => None,
            Member::Group(group) => Some(&**group),
        })
    }
}

impl Member {
    pub fn worth(&self) -> f64 {
        match self {
            Self::Test(_, worth) => *worth,
            Self::Group(group) => group.points,
        }
    }
}
