//! Writes a draft as the text of a spec, with a comment on each line that holds a guess.

use super::draft::{Basis, Draft, Rule, Side, Spot};
use super::shape::{Column, Expr, Part, Row, Times};
use super::spelling::{number, quoted, set};
use crate::spec::parse_integer;
use crate::statement::Term;

/// Comments line up after the lines that are no longer than this.
const WIDEST_ALIGNED: usize = 50;
const SEEN: &str = "# seen:";
pub const GUESSED: &str = "# guessed, having seen:";

pub fn write(draft: &Draft) -> String {
    let mut writer = Writer {
        draft,
        reach: vec![[None; 2]; draft.shape.columns],
        lines: Vec::new(),
        notes: Vec::new(),
    };
    (0..draft.shape.parts.len()).for_each(|at| writer.part(at));
    let commented = writer.lines.iter().filter(|(_, notes)| !notes.is_empty());
    let widths = commented.map(|(code, _)| code.len());
    let width = widths.filter(|&it| it <= WIDEST_ALIGNED).max().unwrap_or(0);
    let label = if draft.has_statement { GUESSED } else { SEEN };
    let line = |(code, notes): &(String, Vec<String>)| match notes.is_empty() {
        true => format!("{code}\n"),
        false => format!("{code:width$}  {label} {}\n", notes.join("; ")),
    };
    writer.lines.iter().map(line).collect()
}

struct Writer<'a> {
    draft: &'a Draft,
    /// The least and the most that each column written so far can be.
    reach: Vec<[Option<i128>; 2]>,
    /// Each with its notes.
    lines: Vec<(String, Vec<String>)>,
    /// For the line being written.
    notes: Vec<String>,
}

impl<'a> Writer<'a> {
    fn line(&mut self, at: usize, code: &str) {
        let depth = self.draft.shape.enclosing(at).len() - usize::from(code == "}");
        let notes = std::mem::take(&mut self.notes);
        self.lines.push(("  ".repeat(depth) + code, notes));
    }

    /// Each once. Those that are guessed go into the notes too.
    fn texts(&mut self, spot: Spot) -> Vec<&'a str> {
        let mut texts = Vec::new();
        for (rule, basis) in &self.draft.rules {
            if let Rule::Text(own, text) = rule
                && *own == spot
                && !texts.contains(&&**text)
            {
                texts.push(&**text);
                let note = (*basis == Basis::Guessed).then(|| text.clone());
                self.notes.extend(note);
            }
        }
        texts
    }

    fn part(&mut self, at: usize) {
        let shape = &self.draft.shape;
        let shown = &self.draft.parts[at];
        // Without a count, an empty line would pass for the start of one more block.
        let all_counted = (shape.enclosing(at).iter()).all(|&it| shape.count_of(it).is_some());
        let is_line = !matches!(shape.parts[at], Part::Repeat(..) | Part::End | Part::Unseen);
        if is_line && all_counted && !shown.is_close {
            self.line(at, &format!("blank{at}[0] in 0..0"));
        }
        self.texts(Spot::Comment(at));
        let code = match &shape.parts[at] {
            Part::Row(row) => self.row(row),
            Part::Text(column) => self.row(&Row::new(*column, 1, None, None)),
            Part::Keyed(key, rests) => return self.keyed(at, *key, rests),
            Part::Repeat(position, times) => {
                let most = number(shown.blocks.roomy(shown.runs));
                let blocks = format!("{}..{most}", shown.blocks.least.min(1));
                let head = match times {
                    Times::Counted(count) => self.positions(*position, count),
                    Times::Until(last) => format!("{blocks} until {}", quoted(last)),
                    Times::ToTheEnd => blocks,
                };
                let clauses = self.texts(Spot::With(at)).join(", ");
                let with = if clauses.is_empty() { "" } else { " with " };
                format!("repeat {head}{with}{clauses} {{")
            }
            Part::End | Part::Unseen => "}".to_owned(),
        };
        self.line(at, &code);
    }

    fn keyed(&mut self, at: usize, key: Column, rests: &[(Vec<u8>, Row)]) {
        let mut rests = Vec::from_iter(rests);
        let name = &self.draft.names[key];
        rests.sort_by_key(|(token, _)| token);
        let numbers = rests.iter().map(|it| parse_integer(&it.0).map(number));
        let keys = numbers.collect::<Option<Vec<_>>>();
        let keys = keys.unwrap_or(rests.iter().map(|it| quoted(&it.0)).collect());
        self.line(at, &format!("{name} in {},", set(keys.clone())));
        for (index, (_, row)) in rests.iter().enumerate() {
            let opening = match index {
                0 => format!("if {name} == {}", keys[0]),
                _ if index + 1 == keys.len() => "else".to_owned(),
                _ => format!("else if {name} == {}", keys[index]),
            };
            let code = format!("{opening} {{ {} }}", self.row(row));
            self.line(at, &code.replace("{  }", "{}"));
        }
    }

    /// A count, with a name for the position if anything needs it.
    fn positions(&self, position: Column, count: &Expr) -> String {
        let name = &self.draft.names[position];
        let count = self.draft.spelled(count);
        let uses = |expr: &Expr| expr.names().contains(&&position);
        let is_mark = |it: char| !it.is_alphanumeric();
        let is_in_rule = |(rule, _): &(Rule, _)| match rule {
            Rule::Bound(.., limit) => uses(limit),
            Rule::Text(Spot::Letters(_) | Spot::Whole(_), _) => false,
            Rule::Text(_, text) => text.split(is_mark).any(|it| it == name),
        };
        let is_used = self.draft.rules.iter().any(is_in_rule)
            || self.draft.shape.counts().into_iter().any(uses);
        match is_used {
            true => format!("{name} in 1..{count}"),
            false => count,
        }
    }

    fn row(&mut self, row: &Row) -> String {
        let mut items = Vec::<String>::new();
        let mut conditions = Vec::new();
        let mut last = String::new();
        for column in row.columns() {
            let domain = format!(" in {}", self.domain(column));
            let mut name = self.draft.names[column].clone();
            if let Some(count) = row.array.as_ref().filter(|_| column == row.items()) {
                name += &format!("[{}]", self.positions(row.position(), count));
            } else if let Some(before) = items.last_mut().filter(|_| domain == last) {
                before.truncate(before.len() - last.len());
            }
            items.push(name + &domain);
            conditions.extend(self.texts(Spot::Require(column)));
            last = domain;
        }
        items.extend(conditions.iter().map(|it| format!("require {it}")));
        items.join(", ")
    }

    /// What follows `in`.
    fn domain(&mut self, column: Column) -> String {
        let form = self.draft.form(column);
        let name = &self.draft.names[column];
        if self.draft.has_statement && matches!(form, Some((.., Basis::Guessed))) {
            self.notes.push(format!("the form of {name}"));
        }
        let domain = match form {
            Some((Spot::Whole(_), text, _)) => text.to_owned(),
            Some((_, letters, _)) => format!("{letters}[{}]", span(&self.range(column))),
            None => self.range(column).join(".."),
        };
        (self.texts(Spot::After(column)).iter()).fold(domain, |text, it| text + " " + it)
    }

    fn range(&mut self, column: Column) -> [String; 2] {
        let draft = self.draft;
        let seen = &draft.seen[column];
        let limits = Side::BOTH.map(|side| self.limit(column, side).map(|it| draft.spelled(&it)));
        let ends = [0, 1].map(|it| limits[it].clone().unwrap_or(seen[it].clone()));
        let is_plain = ends == *seen || ends[0] == ends[1] && draft.is_word(column);
        let is_guessed = Side::BOTH.iter().any(|&it| !draft.is_stated(column, it));
        if is_guessed && (draft.has_statement || !is_plain) {
            self.notes.push(draft.target(column) + " " + &span(seen));
        }
        ends
    }

    /// The tightest of its bounds on one side, less those that the others imply.
    fn limit(&mut self, column: Column, side: Side) -> Option<Expr> {
        let outward = side.outward();
        let sign = side.pick('↑', '↓');
        let mut bounds = self.draft.bounds(column, side);
        let guessed = bounds.extract_if(.., |it| it.1 == Basis::Guessed && it.0.number().is_some());
        let loosest = guessed.max_by_key(|it| it.0.number().map(|it| it * outward));
        let mut terms = Vec::from_iter(bounds.into_iter().chain(loosest).map(|it| it.0.clone()));
        let reach = |term: &Expr| match term.less_offset() {
            (Term::Name(it), more) => Some(self.reach[*it][side as usize]? + more * outward),
            _ => Some(term.number()? * outward),
        };
        let tightest = terms.iter().filter_map(reach).min();
        let is_implied = (terms.iter()).any(|it| it.number().is_none() && reach(it) == tightest);
        terms.retain(|it| it.number().is_none() || !is_implied && reach(it) == tightest);
        let first_name = |it: &Expr| it.names().first().map_or(usize::MAX, |it| **it);
        terms.sort_by_key(|it| (first_name(it), it.less_offset().1 * outward));
        terms.dedup_by(|a, b| a.less_offset().0 == b.less_offset().0);
        self.reach[column][side as usize] = tightest;
        terms.into_iter().reduce(|a, b| a.apply(sign, b))
    }
}

fn span([low, high]: &[String; 2]) -> String {
    match low == high {
        true => low.clone(),
        false => format!("{low}..{high}"),
    }
}
