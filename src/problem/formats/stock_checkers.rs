//! testlib's stock checkers, which a package may name without holding their sources.

use super::refusal::Refuse;
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::settings::Setting;

/// The comparison that accepts what the checker `name` accepts.
pub fn comparison(name: &str, setting: &Setting) -> Result<Comparison> {
    let tokens = |rules| Ok(Comparison::Tokens(rules));
    match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => tokens(TokenRules::default()),
        "lcmp" => Ok(Comparison::TokensByLine(TokenRules::default())),
        "yesno" | "nyesno" => tokens(TokenRules {
            ignore_case: true,
            ..TokenRules::default()
        }),
        "rcmp4" => Ok(Comparison::tokens_within(Some(1e-4))),
        "rcmp6" | "dcmp" => Ok(Comparison::tokens_within(Some(1e-6))),
        "rcmp9" => Ok(Comparison::tokens_within(Some(1e-9))),
        "rcmp" | "acmp" => tokens(TokenRules {
            absolute_tolerance: Some(1.5e-6),
            ..TokenRules::default()
        }),
        _ => setting.refuse(&format!("the stock checker {name:?} without its source")),
    }
}
