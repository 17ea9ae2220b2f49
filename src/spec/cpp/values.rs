//! The C++ that reads one name: a value, a word or an array.

use super::code::{Code, Rule, letter, listed, quoted};
use crate::spec::model::{Expr, List, Measure, Slot, ValueKind};
use crate::spec::range::target_of;
use crate::spec::word::{Automaton, Grammar};

/// About how many numbers of an automaton's table go on a line.
const TABLE_WIDTH: usize = 20;

impl Code<'_> {
    pub fn value(&mut self, slot: Slot) {
        let var = &self.vars[slot];
        let name = self.name(slot);
        match &var.list {
            Some(list) => self.list(slot, list),
            None => self.single(slot, &name, &self.bounds(slot, None)),
        }
        let pairs = quoted(var.alphabet());
        match &var.grammar {
            Some(Grammar::Pattern(pattern)) => self.pattern(slot, pattern),
            Some(Grammar::Balanced) => self.line(format!("check_balance({name}, {pairs});")),
            None => {}
        }
        for &measured in &var.measures {
            self.measure(slot, measured);
        }
        if let Some(mark) = var.mark {
            self.line(format!("read_mark({});", letter(mark)));
        }
    }

    fn single(&mut self, slot: Slot, name: &str, bounds: &str) {
        let var = &self.vars[slot];
        let end = var.mark.or(var.alphabet().contains(&b' ').then_some(b'\n'));
        let end = end.map_or(String::new(), |end| format!(", {}", letter(end)));
        let call = match &var.kind {
            ValueKind::Choice(words) => {
                let words = listed(words.iter().map(quoted));
                format!("read_choice({}, {{{words}}}{end})", quoted(&var.name))
            }
            ValueKind::Word(alphabet) => format!("read_word({bounds}, {}{end})", quoted(alphabet)),
            _ => format!("read_number({bounds}{end})"),
        };
        self.line(format!("const auto {name} = {call};"));
        for array in &var.avoids {
            self.line(format!("avoided{array}.check({name});"));
        }
    }

    fn list(&mut self, slot: Slot, list: &List) {
        let var = &self.vars[slot];
        let name = self.name(slot);
        self.line(match var.is_number() {
            true => format!("std::vector<Int> {name};"),
            false => format!("std::vector<std::string> {name};"),
        });
        let mut bounds = self.bounds(slot, None);
        if list.position.is_none() && var.is_number() {
            self.line(format!("const Bounds bounds{slot} = {bounds};"));
            bounds = format!("bounds{slot}");
        }
        let mut rules = Vec::from_iter(self.order(slot, "each"));
        if list.distinct {
            rules.push(Rule::new("Distinct", slot, "", "each"));
        }
        let head = self.loop_head(slot, &list.count, list.position);
        self.each_turn(&head, &rules, |code| {
            code.single(slot, "each", &bounds);
            code.line(format!("{name}.push_back(each);"));
        });
        if var.role.avoided {
            self.line(format!("const Avoided avoided{slot}({name});"));
        }
    }

    pub fn order(&self, slot: Slot, added: &str) -> Option<Rule> {
        let order = self.vars[slot].order?.pick("ascending", "descending");
        let settings = listed([&self.vars[slot].name, order].map(quoted));
        Some(Rule::new("Ordered", slot, &settings, added))
    }

    pub fn loop_head(&self, slot: Slot, count: &Expr, position: Option<Slot>) -> String {
        let name = position.map_or(format!("turn{slot}"), |it| self.name(it));
        let turns = match position.map(|it| &self.vars[it]) {
            Some(var) => format!("Loop({}, {})", self.number(&var.lo), self.number(&var.hi)),
            None => format!("Loop::times({})", self.number(count)),
        };
        format!("for (auto {name} = {turns}; {name}.next();)")
    }

    /// With `position`, those of the first item.
    pub fn bounds(&self, slot: Slot, position: Option<Slot>) -> String {
        let var = &self.vars[slot];
        let number = |expr: &Expr| match position {
            Some(slot) => self.number(&expr.replacing(slot, &self.vars[slot].lo)),
            None => self.number(expr),
        };
        let name = quoted(target_of(&var.name, var.is_word()));
        let mut parts = vec![name, number(&var.lo), number(&var.hi)];
        if let ValueKind::Decimal(digits) = var.kind {
            parts.push(digits.to_string());
        }
        let holes = var.holes.iter().map(|[lo, hi]| match lo == hi {
            true => format!(".except({})", number(lo)),
            false => format!(".except({}, {})", number(lo), number(hi)),
        });
        format!("Bounds({}){}", listed(parts), String::from_iter(holes))
    }

    fn measure(&mut self, slot: Slot, measured: Slot) {
        let name = self.name(slot);
        let position = self.vars[slot].position();
        let bounds = self.bounds(slot, position);
        let call = match &self.vars[measured].kind {
            ValueKind::Measure(Measure::Sum) => format!("sum_of({name})"),
            ValueKind::Measure(Measure::Min) => format!("min_of({name}, {bounds})"),
            ValueKind::Measure(Measure::Max) => format!("max_of({name}, {bounds})"),
            ValueKind::Measure(Measure::Count(counted)) => {
                let counted = listed(counted.iter().map(|&it| self.member(slot, it)));
                format!("count_of({name}, {{{counted}}})")
            }
            _ => return,
        };
        self.line(format!("const Int {} = {call};", self.name(measured)));
    }

    fn pattern(&mut self, slot: Slot, pattern: &Automaton) {
        let (classes, rows) = pattern.table();
        let width = TABLE_WIDTH.div_ceil(1 + classes.len());
        let text = quoted(&pattern.text);
        let classes = listed(classes.iter().map(quoted));
        self.line(format!(
            "static const Automaton pattern{slot}{{{text}, {{{classes}}}, {{"
        ));
        for rows in rows.chunks(width) {
            self.line(listed(rows.concat().iter().map(i64::to_string)) + ",");
        }
        self.line("}};");
        self.line(format!("pattern{slot}.check({});", self.name(slot)));
    }
}
