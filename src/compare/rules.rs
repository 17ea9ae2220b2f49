//! The ways to compare, and how a user's settings combine into one.

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Comparison {
    /// White space at the end of a line, CR included, and blank lines at the end are ignored.
    #[default]
    Lines,
    /// `Lines`, whatever the case of ASCII letters.
    CaselessLines,
    Tokens(TokenRules),
    /// `Tokens`, each on the line that it has in the answer, as CMS compares.
    TokensByLine(TokenRules),
    /// Only the numbers in the text count, by value. An answer with none is compared by tokens.
    Numbers(TokenRules),
    /// A program's prompts and wording do not count. Only all of its outputs together show what those
    /// are, so one alone is compared by tokens.
    Answers(TokenRules),
    /// `Tokens` with the quirks of the Kattis default validator, so that a package gets the
    /// verdicts of its own judge: `1e` is the number 1, and a number exactly at the tolerance may
    /// fail through binary rounding.
    Kattis(TokenRules),
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    /// Of ASCII letters.
    pub ignore_case: bool,
    /// White space must match byte for byte, at the start and the end too.
    pub space_matters: bool,
    pub absolute_tolerance: Option<f64>,
    /// A share of the answer's number. Meeting either tolerance is enough.
    pub relative_tolerance: Option<f64>,
}

impl TokenRules {
    pub(super) fn within(tolerance: Option<f64>) -> Self {
        Self {
            absolute_tolerance: tolerance,
            relative_tolerance: tolerance,
            ..Self::default()
        }
    }
}

/// What a user names with `compare`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Lines,
    Tokens,
    Numbers,
    Answers,
    Exact,
}

impl Rule {
    pub const NAMES: [(&str, Self); 5] = [
        ("lines", Self::Lines),
        ("tokens", Self::Tokens),
        ("numbers", Self::Numbers),
        ("answers", Self::Answers),
        ("exact", Self::Exact),
    ];
}

impl Comparison {
    /// The tolerance is absolute or relative, and implies tokens unless a rule is named.
    pub fn new(
        rule: Option<Rule>,
        tolerance: Option<f64>,
        ignore_case: bool,
    ) -> Result<Self, &'static str> {
        let rules = TokenRules::within(tolerance);
        let comparison = match (rule, tolerance) {
            (None | Some(Rule::Lines), None) => Self::Lines,
            (None | Some(Rule::Tokens), _) => Self::Tokens(rules),
            (Some(Rule::Numbers), _) => Self::Numbers(rules),
            (Some(Rule::Answers), _) => Self::Answers(rules),
            (Some(Rule::Exact), None) => Self::Exact,
            (Some(Rule::Lines | Rule::Exact), Some(_)) => return Err(NEEDS_TOKENS),
        };
        match ignore_case {
            true => comparison.caseless().ok_or(EXACT_HAS_CASE),
            false => Ok(comparison),
        }
    }

    /// By tokens, with numbers allowed this absolute or relative error.
    pub fn tokens_within(tolerance: Option<f64>) -> Self {
        Self::Tokens(TokenRules::within(tolerance))
    }

    /// The same, whatever the case of letters. `Exact` has no such form.
    pub fn caseless(mut self) -> Option<Self> {
        match self {
            Self::Lines | Self::CaselessLines => self = Self::CaselessLines,
            _ => self.own_rules()?.ignore_case = true,
        }
        Some(self)
    }

    /// What it takes two tokens to match.
    pub fn token_rules(mut self) -> TokenRules {
        let mut rules = self.own_rules().copied().unwrap_or_default();
        rules.ignore_case |= self == Self::CaselessLines;
        rules
    }

    fn own_rules(&mut self) -> Option<&mut TokenRules> {
        match self {
            Self::Tokens(it) | Self::TokensByLine(it) | Self::Kattis(it) => Some(it),
            Self::Numbers(it) | Self::Answers(it) => Some(it),
            Self::Lines | Self::CaselessLines | Self::Exact => None,
        }
    }

    /// For a search, which judges each output by itself.
    pub fn require_single_outputs(self) -> Result<()> {
        let message = "--compare answers tells a program's wording from all the stored tests together, so \
                       it cannot judge new inputs one at a time; give --compare numbers or tokens for this";
        match self {
            Self::Answers(_) => Err(Error::usage(message)),
            _ => Ok(()),
        }
    }

    /// For a tolerance so wide that it is most likely a slip, such as `1e6` for `1e-6`.
    pub fn warning(self) -> Option<String> {
        let tolerance = (self.token_rules().relative_tolerance).filter(|&it| it >= 1.0)?;
        let meant = match tolerance >= 10.0 {
            true => 1.0 / tolerance,
            false => 1e-6,
        };
        Some(format!(
            "a tolerance of {tolerance:e} is relative too, so that 0 passes for any number; \
             did you mean {meant:.0e}?"
        ))
    }
}

pub const EXACT_HAS_CASE: &str =
    "the exact rule compares every byte, so it cannot ignore case; compare lines or tokens";
const NEEDS_TOKENS: &str =
    "a tolerance compares tokens or numbers; remove it, or name one of those rules";
