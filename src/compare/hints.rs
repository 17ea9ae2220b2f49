//! Names the cause when an output is wrong only in a way that is hard to see, or that an option accepts.

use unicode_normalization::UnicodeNormalization;

use super::rules::{Comparison, TokenRules};
use super::search::{accepts, first_fault, tolerance};
use crate::error::Result;
use crate::files::Content;
use crate::units::MB;

pub fn hint(rule: Comparison, answer: &Content, output: &Content) -> Result<Option<String>> {
    if let Some(caseless) = rule.caseless().filter(|&it| it != rule)
        && accepts(caseless, answer, output)?
    {
        return Ok(Some(
            "only the case differs, which --ignore-case accepts".to_owned(),
        ));
    }
    Ok(rounding(rule, answer, output)?.or(look_alike(rule, answer, output)?))
}

fn rounding(rule: Comparison, answer: &Content, output: &Content) -> Result<Option<String>> {
    let own = rule.token_rules();
    let is_exact = own.absolute_tolerance.or(own.relative_tolerance).is_none();
    if !is_exact || !answer.head(MB)?.contains(&b'.') && !output.head(MB)?.contains(&b'.') {
        return Ok(None);
    }
    for error in [1e-6, 1e-4] {
        let rules = TokenRules {
            ignore_case: own.ignore_case,
            ..TokenRules::within(Some(error))
        };
        let looser = match rule {
            Comparison::Numbers(_) => Comparison::Numbers(rules),
            _ => Comparison::Tokens(rules),
        };
        let mut tolerance = tolerance(looser);
        if first_fault(looser, answer, output, &mut tolerance)?.is_none()
            && !tolerance.excused_an_integer
        {
            return Ok(Some(format!(
                "only the rounding differs, which --tolerance {error:e} accepts"
            )));
        }
    }
    Ok(None)
}

/// Text that was pasted from a document or a web page is full of these.
fn look_alike(rule: Comparison, answer: &Content, output: &Content) -> Result<Option<String>> {
    let [(expected, _), (got, _)] = [answer.preview(MB)?, output.preview(MB)?];
    let typeset = |text: &str, other: &str| {
        (text.chars()).find(|&it| !it.is_ascii() && plain(it).is_ascii() && !other.contains(it))
    };
    let in_answer = typeset(&expected, &got).map(|it| ("answer", it));
    let Some((side, found)) = in_answer.or_else(|| Some(("output", typeset(&got, &expected)?)))
    else {
        return Ok(None);
    };
    let retyped =
        |text: String| Content::from(String::from_iter(text.chars().map(plain)).into_bytes());
    let is_all = accepts(rule, &retyped(expected), &retyped(got))?;
    Ok(is_all.then(|| match &*plain(found) {
        "" => format!(
            "the {side} has the invisible U+{:04X}; delete it",
            u32::from(found)
        ),
        meant => format!(
            "the {side} has U+{:04X}, which only looks like {meant:?}; type it again",
            u32::from(found)
        ),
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
