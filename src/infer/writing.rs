//! Writes the spec's text. A line's comment says what in it goes beyond the examples.

use super::clauses::Clause;
use super::constants::roomy;
use super::names::names;
use super::roles::Roles;
use super::shape::{Column, Count, Meaning, Part, Row, Times};
use super::types::Type;
use super::words::{number, quoted};
use crate::spec::parse_integer;
use crate::units::counted;

pub fn write(roles: &Roles, examples: usize) -> String {
    let mut draft = SpecText {
        roles,
        names: names(roles),
        lines: Vec::new(),
        notes: Vec::new(),
        depth: 0,
    };
    (0..roles.shape.parts.len()).for_each(|at| draft.part(at));
    let commented = draft.lines.iter().filter(|(_, notes)| !notes.is_empty());
    let width = commented
        .map(|(code, _)| code.len())
        .filter(|&it| it <= 50)
        .max()
        .unwrap_or(0);
    let mut text = format!(
        "# Guessed from {}. Check it against the statement.\n",
        counted(examples, "input")
    );
    for (code, notes) in draft.lines {
        text += &match notes.is_empty() {
            true => format!("{code}\n"),
            false => format!("{code:width$}  # {}\n", notes.join("; ")),
        };
    }
    text
}

pub struct SpecText<'a> {
    pub roles: &'a Roles<'a>,
    pub names: Vec<String>,
    /// Each with its notes.
    lines: Vec<(String, Vec<String>)>,
    /// For the line being written.
    pub notes: Vec<String>,
    depth: usize,
}

impl SpecText<'_> {
    fn line(&mut self, code: &str) {
        self.lines.push((
            "  ".repeat(self.depth) + code,
            std::mem::take(&mut self.notes),
        ));
    }

    fn part(&mut self, at: usize) {
        let part = &self.roles.shape.parts[at];
        let is_line = matches!(part, Part::Row(_) | Part::Keyed { .. } | Part::Text(_));
        // Without a count, an empty line would pass for the start of one more block.
        let is_counted = |&repeat: &usize| self.roles.shape.count_of(repeat).is_some();
        let all_counted = self.roles.shape.enclosing(at).iter().all(is_counted);
        if is_line && all_counted && self.roles.evidence.parts[at].always_follows_blank {
            self.line(&format!("blank{at}[0] in 0..0"));
        }
        match part {
            Part::Row(row) => {
                let code = self.row(row);
                self.line(&code);
            }
            Part::Text(column) => {
                let domain = self.domain(*column);
                self.line(&format!("{} in {domain}", self.names[*column]));
            }
            Part::Keyed { key, rests } => self.keyed(*key, rests),
            Part::Repeat { position, times } => self.repeat(at, *position, times),
            Part::End | Part::Unseen => {
                self.depth -= 1;
                self.line("}");
            }
        }
    }

    fn repeat(&mut self, at: usize, position: Column, times: &Times) {
        let facts = &self.roles.evidence.parts[at];
        let most = number(roomy(facts.blocks.most, facts.runs));
        let blocks = format!("{}..{most}", facts.blocks.least.min(1));
        let mut head = match times {
            Times::Counted(count) => self.positions(position, *count),
            Times::Until(last) => format!("{blocks} until {}", quoted(last)),
            Times::ToTheEnd => blocks,
        };
        let clauses = Vec::from_iter(self.roles.clauses(at).iter().map(|it| self.clause(it)));
        if !clauses.is_empty() {
            head += &format!(" with {}", clauses.join(", "));
            self.notes.push("holds in every input".to_owned());
        }
        self.line(&format!("repeat {head} {{"));
        self.depth += 1;
    }

    fn clause(&self, clause: &Clause) -> String {
        let name = |column: Column| &self.names[column];
        match *clause {
            Clause::Pair(word, [u, v]) => format!("{word}({}, {})", name(u), name(v)),
            Clause::Distinct(column) => format!("distinct({})", name(column)),
            Clause::Sorted(column) => format!("sorted({})", name(column)),
            Clause::Total(column, most) => {
                format!("sum({}) <= {}", self.mention(column), number(most))
            }
            Clause::JustOne(column, letter) => {
                format!("sum(count({}, {})) == 1", name(column), quoted(&[letter]))
            }
        }
    }

    fn keyed(&mut self, key: Column, rests: &[(Vec<u8>, Row)]) {
        let mut rests = Vec::from_iter(rests);
        rests.sort_by_key(|(token, _)| token);
        let is_number = rests
            .iter()
            .all(|(token, _)| parse_integer(token).is_some());
        let spell = |token: &[u8]| {
            if is_number {
                String::from_utf8_lossy(token).into_owned()
            } else {
                quoted(token)
            }
        };
        let keys: Vec<String> = rests.iter().map(|(token, _)| spell(token)).collect();
        let name = self.names[key].clone();
        self.line(&format!("{name} in {{{}}},", keys.join(", ")));
        for (index, (_, row)) in rests.iter().enumerate() {
            let opening = match index {
                0 => format!("if {name} == {}", keys[0]),
                _ if index + 1 == keys.len() => "else".to_owned(),
                _ => format!("else if {name} == {}", keys[index]),
            };
            let code = format!("{opening} {{ {} }}", self.row(row));
            self.line(&code.replace("{  }", "{}"));
        }
    }

    /// A count, with a name for the position if anything needs it.
    pub fn positions(&self, position: Column, count: Count) -> String {
        let is_cap = |&column: &Column| {
            let names = self.roles.bounds(column).high.names;
            names
                .iter()
                .any(|(name, _)| name.meaning == Meaning::Position && name.column == position)
        };
        match self.roles.is_count[position] || self.roles.evidence.declared.iter().any(is_cap) {
            true => format!("{} in 1..{}", self.names[position], self.count(count)),
            false => self.count(count),
        }
    }

    pub fn count(&self, count: Count) -> String {
        let plus = |text: String, offset: i128| match offset {
            0 => text,
            ..0 => format!("{text} - {}", -offset),
            _ => format!("{text} + {offset}"),
        };
        let name = |column| self.mention(column);
        match count {
            Count::Fixed(count) => number(count),
            Count::Plus(column, offset) => plus(name(column), offset),
            Count::Twice(column) => format!("2 * {}", name(column)),
            Count::PowerOfTwo(column) => format!("2 ^ {}", name(column)),
            Count::Product(first, second) => format!("{} * {}", name(first), name(second)),
            Count::Remaining(all, done, offset) => {
                plus(format!("{} - {}", name(all), name(done)), offset)
            }
        }
    }

    pub fn mention(&self, column: Column) -> String {
        match self.roles.types[column] {
            Type::Integer => self.names[column].clone(),
            _ => format!("len({})", self.names[column]),
        }
    }
}
