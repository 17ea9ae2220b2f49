//! Parses mathematics wherever it stands. Nothing need mark it, so whatever is not a whole term is
//! left for the prose.

use std::collections::HashSet;

use super::term::{LARGEST_NUMBER, Measure, Name, Op, Term};
use super::tokens::{Gap, Kind, RELATIONS, Token};
use super::vocabulary::{self, Meaning, Sense};

const DEEPEST: u32 = 6;

/// Terms with commas between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    pub terms: Vec<Term>,
    pub has_dots: bool,
    /// Such as `[)`.
    pub brackets: String,
}

impl List {
    pub fn of(terms: Vec<Term>) -> Self {
        Self {
            terms,
            ..Self::default()
        }
    }

    /// Its terms, where `a_1, …, a_n` is `a_i`.
    pub fn subjects(&self) -> Vec<Term> {
        let mut subjects = Vec::new();
        for term in &self.terms {
            let subject = match term.name() {
                Some(name) if self.has_dots && !name.indexes.is_empty() => {
                    Term::Name(name.any_item())
                }
                _ => term.clone(),
            };
            subjects.extend((!subjects.contains(&subject)).then_some(subject));
        }
        subjects
    }
}

/// The words of several letters that are names: those in mathematics, or beside a relation.
pub fn long_names<'t>(passages: impl Iterator<Item = &'t [Token]>) -> HashSet<String> {
    let mut names = HashSet::new();
    for tokens in passages {
        for (at, token) in tokens.iter().enumerate().filter(|it| it.1.is_spelled()) {
            let (before, after) = (tokens.get(at.wrapping_sub(1)), tokens.get(at + 1));
            let is_related = before.into_iter().chain(after).any(|it| it.is(RELATIONS));
            let is_call = before.is_some_and(|it| it.is("\\"))
                || after.is_some_and(|it| it.is("(") && it.gap == Gap::None && it.in_math);
            let is_name = match vocabulary::knows(token) {
                true => token.in_math && is_related,
                false => token.in_math || is_related,
            };
            names.extend((is_name && !is_call).then(|| token.text.clone()));
        }
    }
    names
}

pub struct Parser<'a> {
    tokens: &'a [Token],
    pub at: usize,
    /// `None` where every word is a name.
    long_names: Option<&'a HashSet<String>>,
    depth: u32,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], long_names: Option<&'a HashSet<String>>) -> Self {
        Self {
            tokens,
            at: 0,
            long_names,
            depth: 0,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn rest(&self) -> &'a [Token] {
        &self.tokens[self.at..]
    }

    pub fn eat(&mut self, signs: &str) -> Option<&'a str> {
        let token = self.peek().filter(|it| it.is(signs))?;
        self.at += 1;
        Some(&token.text)
    }

    /// Takes nothing unless all of it parses.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, depth, long_names) = (self.at, self.depth, self.long_names);
        let parsed = parse(self);
        (self.depth, self.long_names) = (depth, long_names);
        self.at = if parsed.is_some() { self.at } else { at };
        parsed
    }

    pub fn list(&mut self) -> Option<List> {
        let bracketed = self.attempt(|parser| {
            let (opening, list) = (parser.eat("([{")?, parser.items()?);
            let brackets = format!("{opening}{}", parser.eat(")]}")?);
            (list.terms.len() > 1).then_some(List { brackets, ..list })
        });
        bracketed.or_else(|| self.items())
    }

    fn items(&mut self) -> Option<List> {
        let (mut list, start) = (List::default(), self.at);
        let mut follows_dots = true;
        while let Some(item) = self.attempt(|parser| {
            let is_apart = parser.at > start && parser.eat(",").is_some();
            match parser.eat("…") {
                Some(_) => Some(None),
                None if is_apart || follows_dots => parser.sum().map(Some),
                None => None,
            }
        }) {
            follows_dots = item.is_none();
            list.has_dots |= follows_dots;
            list.terms.extend(item);
        }
        (self.at > start).then_some(list)
    }

    fn sum(&mut self) -> Option<Term> {
        let first = self.product()?;
        let mut sum = first.clone();
        while let Some(longer) = self.attempt(|parser| {
            let sign = parser.eat("+-")?;
            if parser.eat("…").is_some() {
                parser.eat("+");
                parser.product()?;
                let any = first.substitute(&|name, measure| {
                    let item = Term::Name(name.any_item());
                    Some(measure.into_iter().fold(item, Term::measured))
                });
                return Some(any?.measured(Measure::Sum));
            }
            let op = if sign == "+" { Op::Add } else { Op::Subtract };
            let is_tight = parser.peek()?.gap == Gap::None;
            let right = parser.product()?;
            // `0-100` is a range.
            let rises = sum
                .number()
                .zip(right.number())
                .is_some_and(|(a, b)| 0 <= a && a < b);
            (op == Op::Add || !is_tight || !rises).then(|| sum.clone().apply(op, right))
        }) {
            sum = longer;
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Term> {
        let start = self.at;
        let is_bound = start > 0 && self.tokens[start - 1].is(RELATIONS);
        let mut product = self.power()?;
        while let Some((op, factor)) = self.attempt(|parser| {
            let op = match (parser.eat("×*/"), parser.peek()?) {
                (Some("/"), _) => Op::Divide,
                (Some(_), _) => Op::Multiply,
                (None, next) => {
                    let is_near = next.gap == Gap::None
                        && next.in_math == parser.tokens[start].in_math
                        || next.gap == Gap::Space
                            && next.in_math
                            && (is_bound
                                || parser.rest().get(1).is_some_and(|it| it.is(RELATIONS)));
                    (is_near && (next.is_spelled() || next.is("("))).then_some(Op::Multiply)?
                }
            };
            Some((op, parser.power()?))
        }) {
            product = product.apply(op, factor);
        }
        Some(product)
    }

    fn power(&mut self) -> Option<Term> {
        self.attempt(|parser| {
            parser.depth = Some(parser.depth + 1).filter(|&it| it <= DEEPEST)?;
            if parser.eat("-").is_some() {
                return parser.power().map(Term::negated);
            }
            let base = parser.atom()?;
            let exponent = parser.attempt(|parser| parser.eat("^").and_then(|_| parser.power()));
            Some(
                exponent
                    .into_iter()
                    .fold(base, |base, it| base.apply(Op::Power, it)),
            )
        })
    }

    fn atom(&mut self) -> Option<Term> {
        if let Some(name) = self.name() {
            return Some(Term::Name(name));
        }
        let token = self.peek()?;
        self.at += 1;
        match (token.kind, token.text.to_lowercase().as_str()) {
            (Kind::Number, text) => match text.parse::<i128>() {
                Ok(number) => {
                    (number.unsigned_abs() <= LARGEST_NUMBER).then_some(Term::Number(number))
                }
                Err(_) => text.parse().ok().map(Term::from_real),
            },
            (Kind::Sign, "(" | "{") => self.sum().filter(|_| self.eat(")}").is_some()),
            (Kind::Sign, "|") => {
                let inside = self.sum().filter(|_| self.eat("|").is_some());
                Some(inside?.measured(Measure::Bars))
            }
            (Kind::Sign, "∑") => {
                while self.eat("_^").is_some() {
                    let is_group = self.peek()?.is("{");
                    self.at += 1 + self.rest().iter().position(|it| !is_group || it.is("}"))?;
                }
                Some(self.product()?.measured(Measure::Sum))
            }
            (Kind::Word, function @ ("min" | "max" | "len" | "abs")) => {
                let arguments = self.eat("({").and_then(|_| self.items())?;
                self.eat(")}").filter(|_| !arguments.has_dots)?;
                let mut terms = arguments.terms.into_iter();
                match function {
                    "min" => terms.reduce(|a, b| a.apply(Op::Min, b)),
                    "max" => terms.reduce(|a, b| a.apply(Op::Max, b)),
                    _ => Some(terms.next()?.measured(Measure::Bars)),
                }
            }
            _ => None,
        }
    }

    pub fn name(&mut self) -> Option<Name> {
        let token = self.peek().filter(|_| self.sees_name())?;
        self.at += 1;
        let mut name = Name::plain(&token.text);
        while let Some(indexes) = self.attempt(Self::indexes) {
            name.indexes.extend(indexes);
        }
        Some(name)
    }

    pub fn sees_name(&self) -> bool {
        let Some((token, rest)) = self.rest().split_first().filter(|it| it.0.is_spelled()) else {
            return false;
        };
        let is_call = ["min", "max", "len", "abs"].contains(&token.text.as_str())
            && rest.first().is_some_and(|it| it.is("({"));
        // As in "x-axis".
        let is_prefix = matches!(rest, [hyphen, word, ..] if hyphen.is("-") && !hyphen.in_math && word.gap == Gap::None && word.text.len() > 2 && word.is_spelled());
        let is_known = |names: &HashSet<String>| match token.is_one_letter() {
            true => !is_prefix && (token.in_math || !is_article(token, rest)),
            false => names.contains(&token.text) && (token.in_math || !vocabulary::knows(token)),
        };
        rest.first().is_some_and(|it| it.is("_"))
            || !is_call && self.long_names.is_none_or(is_known)
    }

    fn indexes(&mut self) -> Option<Vec<Term>> {
        self.depth = Some(self.depth + 1).filter(|&it| it <= DEEPEST)?;
        self.long_names = None;
        let is_tight = self.peek()?.gap == Gap::None;
        let mark = self.eat(if is_tight { "_[" } else { "_" })?;
        if mark == "_" && self.eat("{(").is_none() {
            let token = self.peek()?;
            let index = match token.kind {
                Kind::Number => Term::Number(token.text.parse::<u32>().ok()?.into()),
                _ => Term::Name(Name::plain(token.is_spelled().then_some(&token.text)?)),
            };
            self.at += 1;
            return Some(vec![index]);
        }
        let list = self.items().filter(|it| !it.has_dots)?;
        self.eat("})]").map(|_| list.terms)
    }
}

/// `a` is a name in "a and b", and not in "a string".
fn is_article(token: &Token, rest: &[Token]) -> bool {
    use Meaning::{And, AtLeast, AtMost, Contains, Explains, Is, OfLength, Or, To};
    let links = matches!(
        vocabulary::phrase(rest),
        Some((
            Sense::Word(And | Or | To | Is | Contains | Explains | AtMost | AtLeast | OfLength),
            _
        ))
    );
    let is_word = |it: &Token| it.is_spelled() && !it.is_one_letter() && it.text.is_ascii();
    token.text.eq_ignore_ascii_case("a") && rest.first().is_some_and(is_word) && !links
}
