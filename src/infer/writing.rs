//! Writes a draft as the text of a spec, with a comment on each line that holds a guess.

use super::draft::{Basis, Draft, Form, Rule, Side};
use super::shape::{Column, Expr, Part, Row, Times};
use super::words::{number, quoted, set};
use crate::spec::parse_integer;
use crate::statement::{Op, Term};

/// Comments line up after the lines that are no longer than this.
const WIDEST_ALIGNED: usize = 50;

/// What the comments say.
#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    /// What the examples had, wherever the spec goes beyond them.
    Seen,
    /// What did not come from the statement.
    Guessed,
}

pub fn write(draft: &Draft, comments: Comments) -> String {
    let mut writer = Writer {
        draft,
        comments,
        reach: vec![[None; 2]; draft.shape.columns],
        lines: Vec::new(),
        notes: Vec::new(),
        depth: 0,
    };
    (0..draft.shape.parts.len()).for_each(|at| writer.part(at));
    let commented = writer.lines.iter().filter(|(_, notes)| !notes.is_empty());
    let widths = commented.map(|(code, _)| code.len());
    let width = widths.filter(|&it| it <= WIDEST_ALIGNED).max().unwrap_or(0);
    let label = if comments == Comments::Guessed {
        "guessed: "
    } else {
        ""
    };
    let lines = writer
        .lines
        .into_iter()
        .map(|(code, notes)| match notes.is_empty() {
            true => format!("{code}\n"),
            false => format!("{code:width$}  # {label}{}\n", notes.join("; ")),
        });
    lines.collect()
}

struct Writer<'a> {
    draft: &'a Draft,
    comments: Comments,
    /// The least and the most that each column written so far can be.
    reach: Vec<[Option<i128>; 2]>,
    /// Each with its notes.
    lines: Vec<(String, Vec<String>)>,
    /// For the line being written.
    notes: Vec<String>,
    depth: usize,
}

impl<'a> Writer<'a> {
    fn line(&mut self, code: &str) {
        let notes = std::mem::take(&mut self.notes);
        self.lines.push(("  ".repeat(self.depth) + code, notes));
    }

    fn note(&mut self, basis: Basis, seen: &str, guessed: &str) {
        let note = if self.comments == Comments::Seen {
            seen
        } else {
            guessed
        };
        if basis == Basis::Guessed && !note.is_empty() && !self.notes.iter().any(|it| it == note) {
            self.notes.push(note.to_owned());
        }
    }

    fn name(&self, column: Column) -> &'a str {
        &self.draft.values[column].name
    }

    /// What `pick` makes of the rules, each once.
    fn rules(&self, pick: impl Fn(&Rule) -> Option<String>) -> Vec<(String, Basis)> {
        let mut picked = Vec::<(String, Basis)>::new();
        for (text, basis) in
            (self.draft.rules.iter()).filter_map(|(rule, basis)| Some((pick(rule)?, *basis)))
        {
            picked.extend(
                picked
                    .iter()
                    .all(|it| it.0 != text)
                    .then_some((text, basis)),
            );
        }
        picked
    }

    fn part(&mut self, at: usize) {
        let shape = &self.draft.shape;
        // Without a count, an empty line would pass for the start of one more block.
        let all_counted = shape
            .enclosing(at)
            .iter()
            .all(|&it| shape.count_of(it).is_some());
        let is_line = matches!(
            shape.parts[at],
            Part::Row(_) | Part::Keyed { .. } | Part::Text(_)
        );
        if is_line && all_counted && self.draft.parts[at].follows_blank {
            self.line(&format!("blank{at}[0] in 0..0"));
        }
        for (what, basis) in self.rules(|it| match it {
            Rule::Unstated(part, what) if *part == at => Some(what.clone()),
            _ => None,
        }) {
            self.note(basis, "", &what);
        }
        let code = match &shape.parts[at] {
            Part::Row(row) => self.row(row),
            Part::Text(column) => format!("{} in {}", self.name(*column), self.domain(*column)),
            Part::Keyed { key, rests } => return self.keyed(*key, rests),
            Part::Repeat { position, times } => self.repeat(at, *position, times),
            Part::End | Part::Unseen => {
                self.depth -= 1;
                "}".to_owned()
            }
        };
        self.line(&code);
        self.depth += usize::from(matches!(shape.parts[at], Part::Repeat { .. }));
    }

    fn repeat(&mut self, at: usize, position: Column, times: &Times) -> String {
        let blocks = self.draft.parts[at].blocks;
        let blocks = format!("{}..{}", blocks.least, number(blocks.most));
        let mut head = match times {
            Times::Counted(count) => self.positions(position, count),
            Times::Until(last) => format!("{blocks} until {}", quoted(last)),
            Times::ToTheEnd => blocks,
        };
        let clauses = self.rules(|it| match it {
            Rule::Clause(part, clause) if *part == at => Some(clause.clone()),
            _ => None,
        });
        for ((clause, basis), index) in clauses.iter().zip(0..) {
            head += &format!("{} {clause}", if index == 0 { " with" } else { "," });
            self.note(*basis, "holds in every input", clause);
        }
        format!("repeat {head} {{")
    }

    fn keyed(&mut self, key: Column, rests: &[(Vec<u8>, Row)]) {
        let mut rests = Vec::from_iter(rests);
        rests.sort_by_key(|(token, _)| token);
        let is_number = rests
            .iter()
            .all(|(token, _)| parse_integer(token).is_some());
        let spell = |token: &[u8]| match is_number {
            true => String::from_utf8_lossy(token).into_owned(),
            false => quoted(token),
        };
        let keys: Vec<String> = rests.iter().map(|(token, _)| spell(token)).collect();
        let name = self.name(key);
        self.line(&format!("{name} in {},", set(keys.clone())));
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
    fn positions(&self, position: Column, count: &Expr) -> String {
        let in_rules = self.draft.rules.iter().filter_map(|(rule, _)| match rule {
            Rule::Bound(.., expr) | Rule::Except(_, expr) | Rule::Require(_, expr) => Some(expr),
            _ => None,
        });
        let mut exprs = in_rules.chain(self.draft.shape.counts());
        match exprs.any(|it| it.names().contains(&&position)) {
            true => format!(
                "{} in 1..{}",
                self.name(position),
                self.draft.spelled(count)
            ),
            false => self.draft.spelled(count),
        }
    }

    fn row(&mut self, row: &Row) -> String {
        let mut declarations = Vec::<(String, String)>::new();
        for column in row.singles.clone() {
            let (domain, name) = (self.domain(column), self.name(column));
            match declarations.last_mut() {
                Some((names, shared)) if *shared == domain => *names += &format!(", {name}"),
                _ => declarations.push((name.to_owned(), domain)),
            }
        }
        if let Some(count) = &row.array {
            let name = format!(
                "{}[{}]",
                self.name(row.items()),
                self.positions(row.position(), count)
            );
            declarations.push((name, self.domain(row.items())));
        }
        let mut items = Vec::from_iter(
            declarations
                .iter()
                .map(|(names, domain)| format!("{names} in {domain}")),
        );
        let columns = row.singles.start..row.singles.end + usize::from(row.array.is_some());
        for (condition, basis) in self.rules(|it| match it {
            Rule::Require(column, condition) if columns.contains(column) => {
                Some(self.draft.spelled(condition))
            }
            _ => None,
        }) {
            self.note(basis, "", &condition);
            items.push(format!("require {condition}"));
        }
        items.join(", ")
    }

    /// What follows `in`.
    fn domain(&mut self, column: Column) -> String {
        let (name, form) = (self.name(column), self.draft.form(column));
        if let Some((_, basis)) = form {
            self.note(basis, "", &format!("the form of {name}"));
        }
        let mut domain = match form.map(|it| it.0) {
            Some(Form::Whole(text)) => text.clone(),
            Some(Form::Word(letters)) => match self.range(column, None) {
                [low, high] if low == high => format!("{letters}[{low}]"),
                ends => format!("{letters}[{}]", ends.join("..")),
            },
            Some(Form::Decimal(digits, seen)) => format!(
                "{} digits {digits}",
                self.range(column, Some(seen)).join("..")
            ),
            None => self.range(column, None).join(".."),
        };
        let holes = self.rules(|it| match it {
            Rule::Except(own, hole) if *own == column => Some(self.draft.spelled(hole)),
            _ => None,
        });
        for (hole, basis) in &holes {
            self.note(*basis, "", &format!("{name} != {hole}"));
        }
        match &holes[..] {
            [] => {}
            [(hole, _)] => domain += &format!(" except {hole}"),
            _ => domain += &format!(" except {}", set(holes.into_iter().map(|it| it.0))),
        }
        for (flag, basis) in self.rules(|it| match it {
            Rule::Flag(own, flag) if *own == column => Some((*flag).to_owned()),
            _ => None,
        }) {
            self.note(basis, &format!("always {flag}"), &flag);
            domain += &format!(" {flag}");
        }
        domain
    }

    /// `decimals` stands in for what was seen.
    fn range(&mut self, column: Column, decimals: Option<&[String; 2]>) -> [String; 2] {
        let (seen, name) = (
            self.draft.values[column].seen,
            self.draft.spelled(&Term::Name(column)),
        );
        let shown = decimals
            .cloned()
            .unwrap_or([seen.least, seen.most].map(number));
        let ends = [Side::Low, Side::High].map(|side| match self.limit(column, side) {
            Some(limit) => self.draft.spelled(&limit),
            None => shown[side as usize].clone(),
        });
        for (side, sign) in [(Side::Low, ">="), (Side::High, "<=")] {
            if !self.draft.is_stated(column, side) {
                self.note(
                    Basis::Guessed,
                    "",
                    &format!("{name} {sign} {}", ends[side as usize]),
                );
            }
        }
        if ends != shown && (ends[0] != ends[1] || !self.draft.is_word(column)) {
            let opening = if self.notes.iter().any(|it| it.starts_with("seen")) {
                ""
            } else {
                "seen: "
            };
            let shown = if shown[0] == shown[1] {
                shown[0].clone()
            } else {
                shown.join("..")
            };
            self.note(Basis::Guessed, &format!("{opening}{name} {shown}"), "");
        }
        ends
    }

    /// The tightest of its bounds on one side, less a constant that the others imply.
    fn limit(&mut self, column: Column, side: Side) -> Option<Expr> {
        let (tighter, looser, op): (fn(_, _) -> _, fn(_, _) -> _, _) = match side {
            Side::Low => (i128::max, i128::min, Op::Max),
            Side::High => (i128::min, i128::max, Op::Min),
        };
        let bounds = Vec::from_iter(self.draft.bounds(column, side));
        let constants = |basis| {
            bounds
                .iter()
                .filter(move |it| it.1 == basis)
                .filter_map(|it| it.0.number())
        };
        let constant = constants(Basis::Stated)
            .chain(constants(Basis::Guessed).reduce(looser))
            .reduce(tighter);
        let mut terms = Vec::from_iter(
            bounds
                .iter()
                .map(|it| it.0.clone())
                .filter(|it| it.number().is_none()),
        );
        let all = terms.clone();
        let is_looser = |own: &Expr, other: &Expr| {
            let ((own, offset), (other, more)) = (own.less_offset(), other.less_offset());
            own == other && tighter(offset, more) != offset
        };
        terms.retain(|it| !all.iter().any(|other| is_looser(it, other)));
        terms.dedup();
        let reach = |term: &Expr| {
            let (name, offset) = term.less_offset();
            Some(self.reach[*name.name()?][side as usize]? + offset)
        };
        let implied = terms.iter().filter_map(reach).reduce(tighter);
        let reach = implied.into_iter().chain(constant).reduce(tighter);
        self.reach[column][side as usize] = reach;
        terms.extend(constant.filter(|_| reach != implied).map(Term::Number));
        terms.into_iter().reduce(|a, b| a.apply(op, b))
    }
}
