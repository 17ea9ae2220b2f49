//! Puts a compile error between a driver and a solution into a beginner's words.

use super::errors::{UNDECLARED, UNDEFINED};
use crate::compile::lexer::{Lexed, words};
use crate::compile::source_set::SourceSet;
use crate::language::Family;
use crate::text::{self, mentions};

const CANNOT_CALL: &str = "the tests cannot call your code as it is written; check the parameters \
    and the return type of each function against the assignment";

pub enum DriverError {
    /// The solution does not have what the driver uses.
    Misfit(String),
    /// No solution could be built with this driver.
    Broken(String),
}

/// `None` if the first error is in the solution itself. `errors` has the user's names for files.
pub fn explain(sources: &SourceSet, errors: &str) -> Option<DriverError> {
    let driver = &sources.files[sources.driver?];
    let is_error =
        |line: &&str| mentions(line, &["error: ", "File \""]) || mentions(line, &UNDEFINED);
    let mut lines = errors.lines().skip_while(|line| !is_error(line));
    let first = lines.next()?;
    if !mentions(first, &UNDEFINED) && !first.contains(&driver.origin.to_string()) {
        return None;
    }
    let Some(wanted) = missing_name(first, lines) else {
        let is_syntax = mentions(first, &["error: expected", "' expected"]);
        let broken = format!("the driver {} does not compile; correct it", driver.origin);
        return Some(match is_syntax || sources.family == Family::Python {
            true => DriverError::Broken(broken),
            false => DriverError::Misfit(CANNOT_CALL.to_owned()),
        });
    };
    let name = words(wanted.split('(').next()?).last()?;
    let in_driver = |word: &str| words(&driver.text).any(|it| it == word);
    let own = Lexed::new(&sources.main().text).code;
    let candidates = words(&own).filter(|it| it.len() > 2 && !in_driver(it));
    let advice = match text::nearest(name, candidates) {
        _ if words(&own).any(|it| it == name) => "check its parameters, and where it is defined",
        Some(near) => &format!("if `{near}` is meant to be it, rename that"),
        None => "check its spelling and capitals",
    };
    let note = format!("the tests use `{wanted}`, which your program does not define; {advice}");
    in_driver(name).then_some(DriverError::Misfit(note))
}

/// As the message has it, which may be with the types of its parameters.
fn missing_name<'a>(first: &'a str, mut rest: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if !mentions(first, &UNDEFINED) && !mentions(first, &UNDECLARED) {
        return None;
    }
    let quotes = ['`', '\'', '‘', '’', '"'];
    if first.contains("cannot find symbol") {
        let symbol = rest.find_map(|line| line.trim().strip_prefix("symbol:"))?;
        return Some(symbol.trim().split_once(' ')?.1);
    }
    if first.contains("Undefined symbols") {
        return Some(rest.next()?.split(quotes).nth(1)?.trim_start_matches('_'));
    }
    let complaint = first.rsplit(": ").next()?;
    let complaint = complaint.rsplit("no member named").next()?;
    Some(complaint.split(quotes).nth(1).unwrap_or(complaint))
}
