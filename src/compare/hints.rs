//! Names the cause when an output is wrong only in a way that is hard to see, or that an option accepts.

use unicode_normalization::UnicodeNormalization;

use super::examine::{Finding, accepts, examine};
use super::rules::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::Content;
use crate::units::MB;

const USUAL_TOLERANCES: [f64; 2] = [1e-6, 1e-4];

pub fn hint(rule: Comparison, answer: &Content, output: &Content) -> Result<Option<String>> {
    let own = rule.token_rules();
    if let Some(caseless) = rule.caseless().filter(|_| !own.ignore_case)
        && accepts(caseless, answer, output)?
    {
        let hint = "only the case differs, which --ignore-case accepts";
        return Ok(Some(hint.to_owned()));
    }
    let is_exact = own.absolute_tolerance.or(own.relative_tolerance).is_none();
    let has_fraction = answer.head(MB)?.contains(&b'.') || output.head(MB)?.contains(&b'.');
    let may_be_rounding = is_exact && has_fraction;
    for error in USUAL_TOLERANCES.into_iter().filter(|_| may_be_rounding) {
        let mut rules = TokenRules::within(Some(error));
        rules.ignore_case = own.ignore_case;
        let looser = match rule {
            Comparison::Numbers(_) => Comparison::Numbers(rules),
            _ => Comparison::Tokens(rules),
        };
        if let Finding::Right = examine(looser, answer, output)? {
            let hint = format!("only the rounding differs, which --tolerance {error:e} accepts");
            return Ok(Some(hint));
        }
    }
    look_alike(rule, answer, output)
}

/// Text that was pasted from a document or a web page is full of these.
fn look_alike(rule: Comparison, answer: &Content, output: &Content) -> Result<Option<String>> {
    let expected = answer.preview(MB)?.0;
    let got = output.preview(MB)?.0;
    let typeset = |text: &str, other: &str| {
        (text.chars()).find(|&it| !it.is_ascii() && plain(it).is_ascii() && !other.contains(it))
    };
    let (side, found) = match (typeset(&expected, &got), typeset(&got, &expected)) {
        (Some(found), _) => ("answer", found),
        (None, Some(found)) => ("output", found),
        (None, None) => return Ok(None),
    };
    let retyped = |text: &str| String::from_iter(text.chars().map(plain)).into_bytes();
    let is_all = accepts(rule, &retyped(&expected).into(), &retyped(&got).into())?;
    let code = format!("U+{:04X}", u32::from(found));
    Ok(is_all.then(|| match &*plain(found) {
        "" => format!("the {side} has the invisible {code}; delete it"),
        meant => format!("the {side} has {code}, which only looks like {meant:?}; type it again"),
    }))
}

fn plain(typeset: char) -> String {
    match typeset {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "-".to_owned(),
        '‘' | '’' => "'".to_owned(),
        '“' | '”' => "\"".to_owned(),
        '×' => "x".to_owned(),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => String::new(),
        _ => typeset.nfkc().collect(),
    }
}
