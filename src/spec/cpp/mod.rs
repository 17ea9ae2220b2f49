//! A spec as a standalone validator in C++17, for contest systems that require one.
//!
//! It shares no logic with the walk, and a test holds the two to the same answers. `helpers.hpp`
//! is in sections, each emitted only if the code after it has one of the words on its `//:` line.

mod code;
mod steps;
mod values;

use super::model::Spec;
use super::range::targets;
use code::{Code, listed, quoted};

/// The exit codes of a validator.
#[derive(Clone, Copy)]
pub enum ValidatorExits {
    /// 0 for a valid input, and 1 for an invalid one.
    Plain,
    /// 42 and 43.
    Kattis,
}

impl Spec {
    /// It takes ranges as its arguments.
    pub fn cpp_validator(&self, exits: ValidatorExits) -> String {
        let (valid, invalid) = match exits {
            ValidatorExits::Plain => (0, 1),
            ValidatorExits::Kattis => (42, 43),
        };
        let names = listed(targets(&self.vars).iter().map(quoted));
        with_helpers(format!(
            "{}\nconst int EXIT_VALID = {valid}, EXIT_INVALID = {invalid};\n\
             const std::vector<std::string> RANGE_NAMES{{{names}}};\n\n{}",
            self.cpp_function(),
            include_str!("main.cpp")
        ))
    }

    /// `read_input()`, which throws `Invalid`.
    pub(super) fn cpp_function(&self) -> String {
        let mut code = Code::new(&self.vars);
        code.line("void read_input() {");
        code.steps(&self.steps);
        code.line("end_input();");
        code.line("}");
        code.text
    }
}

pub(super) fn with_helpers(mut program: String) -> String {
    for section in include_str!("helpers.hpp").rsplit("\n//: ") {
        let (words, text) = section.split_once('\n').unwrap_or_default();
        if words.starts_with("//") {
            program = format!("{section}\n{program}");
        } else if words.split(' ').any(|word| program.contains(word)) {
            program = format!("{text}\n{program}");
        }
    }
    program
}
