//! Lines of C++, and the names, literals and expressions in them.

use std::fmt::Display;

use crate::spec::model::{Expr, Measure, Op, Slot, ValueKind, Var};

pub struct Code<'s> {
    pub text: String,
    pub vars: &'s [Var],
    /// The identifier of each slot.
    names: Vec<String>,
    depth: usize,
}

/// An object of `helpers.hpp` that is told of each turn of a loop.
pub struct Rule {
    class: &'static str,
    name: String,
    /// The arguments of its constructor.
    settings: String,
    /// The arguments of its `add`.
    added: String,
}

impl Rule {
    /// `id` tells it from others of its class.
    pub fn new(class: &'static str, id: impl Display, settings: &str, added: &str) -> Self {
        Self {
            class,
            name: format!("{}{id}", class.to_lowercase()),
            settings: settings.to_owned(),
            added: added.to_owned(),
        }
    }
}

impl<'s> Code<'s> {
    pub fn new(vars: &'s [Var]) -> Self {
        let mut names = Vec::new();
        for (slot, var) in vars.iter().enumerate() {
            let name = identifier(slot, var);
            names.push(match names.contains(&name) {
                true => format!("{name}_{slot}"),
                false => name,
            });
        }
        Self {
            text: String::new(),
            vars,
            names,
            depth: 0,
        }
    }

    /// Its braces set the indentation.
    pub fn line(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line.starts_with('}'));
        self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
        self.depth += usize::from(line.ends_with('{'));
    }

    pub fn each_turn(&mut self, head: &str, rules: &[Rule], body: impl FnOnce(&mut Self)) {
        for rule @ Rule { class, name, .. } in rules {
            self.line(format!("{class} {name}{{{}}};", rule.settings));
        }
        self.line(format!("{head} {{"));
        body(self);
        for Rule { name, added, .. } in rules {
            self.line(format!("{name}.add({added});"));
        }
        self.line("}");
        let has_last_check = |rule: &&Rule| matches!(rule.class, "Total" | "Graph");
        for rule in rules.iter().filter(has_last_check) {
            self.line(format!("{}.finish();", rule.name));
        }
    }

    pub fn name(&self, slot: Slot) -> String {
        self.names[slot].clone()
    }

    /// A word stands for its length.
    pub fn number(&self, expr: &Expr) -> String {
        let vars = self.vars;
        let names = &self.names;
        let (op, [left, right]) = match expr {
            Expr::Number(value) => return literal(*value),
            &Expr::Name(it) if vars[it].is_word() => return format!("length({})", names[it]),
            &Expr::Name(it) => return self.name(it),
            Expr::Item(it) => {
                return format!("item({}, {})", names[it.list], self.number(&it.index));
            }
            Expr::Apply(op, sides) => (*op, &**sides),
        };
        let call = |function| format!("{function}({}, {})", self.number(left), self.number(right));
        let sign = match op {
            Op::Add => "+",
            Op::Subtract => "-",
            Op::Multiply => "*",
            Op::Divide => "/",
            Op::Remainder => "%",
            Op::Power => return call("power"),
            Op::Min => return call("smaller"),
            Op::Max => return call("larger"),
            _ => return format!("Int({})", self.condition(expr)),
        };
        // Two literals would be worked out in the types of C++.
        let left = match (left, right) {
            (Expr::Number(_), Expr::Number(_)) => format!("Int({})", self.number(left)),
            _ => self.operand(left),
        };
        format!("{left} {sign} {}", self.operand(right))
    }

    pub fn condition(&self, expr: &Expr) -> String {
        match expr {
            Expr::Apply(Op::Equal, it) if is_condition(&it[0]) && it[1] == 0.into() => {
                self.comparison(&it[0], true)
            }
            _ => self.comparison(expr, false),
        }
    }

    fn comparison(&self, expr: &Expr, is_negated: bool) -> String {
        let pick = |plain, negated| if is_negated { negated } else { plain };
        let (op, [left, right]) = match expr {
            Expr::Apply(op, sides) if is_condition(expr) => (*op, &**sides),
            _ => return format!("{} {} 0", self.number(expr), pick("!=", "==")),
        };
        let sides = match op {
            Op::And | Op::Or => [left, right].map(|side| format!("({})", self.condition(side))),
            _ => [self.number(left), self.compared_with(left, right)],
        };
        match op {
            Op::Equal => sides.join(pick(" == ", " != ")),
            Op::AtMost => sides.join(pick(" <= ", " > ")),
            Op::And => format!("{}({})", pick("", "!"), sides.join(" && ")),
            _ => format!("{}({})", pick("", "!"), sides.join(" || ")),
        }
    }

    /// A choice of words, or a letter, is compared as text.
    fn compared_with(&self, left: &Expr, right: &Expr) -> String {
        let is_word = |slot: Slot| self.vars[slot].is_word();
        match (left, right) {
            (Expr::Item(it), &Expr::Number(value)) => self.member(it.list, value),
            (&Expr::Name(it), &Expr::Number(value)) if !is_word(it) => self.member(it, value),
            _ => self.number(right),
        }
    }

    /// One value, item or letter of this name.
    pub fn member(&self, slot: Slot, value: i128) -> String {
        match &self.vars[slot].kind {
            ValueKind::Choice(words) => quoted(&words[value as usize]),
            ValueKind::Word(alphabet) => letter(alphabet[value as usize]),
            _ => literal(value),
        }
    }

    fn operand(&self, expr: &Expr) -> String {
        let text = self.number(expr);
        match expr {
            Expr::Apply(Op::Power | Op::Min | Op::Max, _) => text,
            Expr::Apply(..) if !is_condition(expr) => format!("({text})"),
            _ => text,
        }
    }
}

fn is_condition(expr: &Expr) -> bool {
    use Op::{And, AtMost, Equal, Or};
    matches!(expr, Expr::Apply(Equal | AtMost | And | Or, _))
}

/// A name that could be a keyword, a macro or a helper ends in `_`. Those that the spec does not
/// give end in their slot.
fn identifier(slot: Slot, var: &Var) -> String {
    let name = &var.name;
    let stem = match &var.kind {
        ValueKind::Measure(Measure::Sum) => "sum",
        ValueKind::Measure(Measure::Min) => "min",
        ValueKind::Measure(Measure::Max) => "max",
        ValueKind::Measure(_) => "count",
        ValueKind::Blocks => "blocks",
        _ if name.is_empty() => "total",
        _ if name.starts_with('_') => return format!("name{name}_"),
        _ if name.len() <= 2 && name != "do" => return name.clone(),
        _ => return format!("{name}_"),
    };
    format!("{stem}{slot}")
}

fn literal(value: i128) -> String {
    match value.unsigned_abs() <= i64::MAX as u128 {
        true => value.to_string(),
        false => format!("big(\"{value}\")"),
    }
}

pub fn listed(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts).join(", ")
}

pub fn letter(letter: u8) -> String {
    format!("'{}'", letter.escape_ascii())
}

/// Octal escapes have a fixed length, and two question marks could start a trigraph.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    let escaped = text.as_ref().iter().map(|&byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", String::from_iter(escaped).replace("??", "?\\?"))
}
