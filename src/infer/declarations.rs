//! Writes the values of one line: each name, with what follows its `in`.

use super::bounds::Limit;
use super::shape::{Column, Count, Row};
use super::types::Type;
use super::words::{self, number};
use super::writing::SpecText;

impl SpecText<'_> {
    pub fn row(&mut self, row: &Row) -> String {
        let (mut declarations, mut conditions): (Vec<(String, String)>, _) =
            (Vec::new(), Vec::new());
        for column in row.singles.clone() {
            let (domain, name) = (self.domain(column), &self.names[column]);
            match declarations.last_mut() {
                Some((names, shared)) if *shared == domain => *names += &format!(", {name}"),
                _ => declarations.push((name.clone(), domain)),
            }
            conditions.extend(self.conditions(column));
        }
        if let Some(count) = row.array {
            let items = row.items();
            let mut domain = self.domain(items);
            let properties = [
                ("distinct", self.roles.is_distinct(items)),
                ("sorted", self.roles.is_sorted(items)),
            ];
            for (property, _) in properties.into_iter().filter(|(_, holds)| *holds) {
                domain += &format!(" {property}");
                self.notes.push(format!("always {property}"));
            }
            let length = self.positions(row.position(), count);
            declarations.push((format!("{}[{length}]", self.names[items]), domain));
        }
        let declarations = declarations
            .into_iter()
            .map(|(names, domain)| format!("{names} in {domain}"));
        let requirement =
            (!conditions.is_empty()).then(|| format!("require {}", conditions.join(" and ")));
        Vec::from_iter(declarations.chain(requirement)).join(", ")
    }

    fn conditions(&self, column: Column) -> Vec<String> {
        let (roles, name) = (self.roles, &self.names[column]);
        let facts = &roles.evidence[column];
        if roles.types[column] != Type::Integer {
            return Vec::new();
        }
        let avoided = roles
            .bounds(column)
            .avoids
            .filter(|_| !roles.rules_out_loops(column))
            .into_iter();
        let mut conditions: Vec<String> = avoided
            .map(|it| format!("{} != {name}", self.names[it.column]))
            .collect();
        let different = facts.tally.different();
        if !facts.tally.has_odd
            && facts.tally.seen >= 7
            && different >= 4
            && self.set(column).is_none()
        {
            conditions.push(format!("{name} % 2 == 0"));
        }
        conditions
    }

    /// What follows `in`.
    pub fn domain(&mut self, column: Column) -> String {
        let tally = &self.roles.evidence[column].tally;
        match self.roles.types[column] {
            Type::Integer => self.set(column).unwrap_or_else(|| self.integers(column)),
            Type::Decimal => words::decimals(tally),
            Type::Choice => words::choice(tally),
            Type::Word(count) => {
                let length = match count {
                    Some(count) => self.count(count),
                    None => self.range(column),
                };
                let length = length
                    .split_once("..")
                    .filter(|(low, high)| low == high)
                    .map_or(&*length, |it| it.0);
                let balanced = if tally.is_balanced { " balanced" } else { "" };
                format!("{}[{length}]{balanced}", words::alphabet(tally))
            }
            Type::Pattern => words::pattern(tally),
        }
    }

    /// For a few numbers with holes between them, each seen many times.
    fn set(&self, column: Column) -> Option<String> {
        let (roles, tally) = (self.roles, &self.roles.evidence[column].tally);
        let numbers = tally
            .few_numbers()
            .filter(|it| tally.seen >= 6 * it.len() as u64)?;
        let has_holes = numbers.windows(2).any(|it| it[0] + 1 < it[1]);
        let is_free = roles.caps[column].is_empty() && !roles.is_size[column];
        let numbers: Vec<String> = numbers.into_iter().map(number).collect();
        (has_holes && is_free).then(|| format!("{{{}}}", numbers.join(", ")))
    }

    fn integers(&mut self, column: Column) -> String {
        let tally = &self.roles.evidence[column].tally;
        let (least, most) = (tally.numbers.least, tally.numbers.most);
        let skips_zero = least < 0
            && most > 0
            && !tally.has_zero
            && i128::from(tally.seen) >= 3 * (most - least);
        self.range(column) + if skips_zero { " except 0" } else { "" }
    }

    fn range(&mut self, column: Column) -> String {
        let (bounds, shown) = (self.roles.bounds(column), self.roles.extremes(column));
        let is_as_shown =
            (bounds.low.constant, bounds.high.constant) == (Some(shown.least), Some(shown.most));
        if !is_as_shown && shown.least <= shown.most {
            let (least, most) = (number(shown.least), number(shown.most));
            let seen = if least == most {
                least
            } else {
                format!("{least}..{most}")
            };
            let opening = if self.notes.iter().any(|it| it.starts_with("seen")) {
                ""
            } else {
                "seen: "
            };
            self.notes
                .push(format!("{opening}{} {seen}", self.mention(column)));
        }
        format!(
            "{}..{}",
            self.limit(&bounds.low, "max"),
            self.limit(&bounds.high, "min")
        )
    }

    fn limit(&self, limit: &Limit, tightest: &str) -> String {
        let names = limit
            .names
            .iter()
            .map(|(name, offset)| self.count(Count::Plus(name.column, *offset)));
        let terms = names.chain(limit.constant.map(number));
        terms
            .reduce(|first, second| format!("{tightest}({first}, {second})"))
            .unwrap_or_default()
    }
}
