//! Parses mathematics wherever it stands. Nothing need mark it, so whatever is not a whole term is
//! left for the prose.

use std::collections::HashSet;

use super::term::{Measure, Name, Term};
use super::tokens::{Gap, Kind, RELATIONS, Token};
use super::vocabulary::{self, Meaning::*};

const DEEPEST: u32 = 6;
const FUNCTIONS: [&str; 4] = ["min", "max", "len", "abs"];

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
        let none = Self::default();
        Self { terms, ..none }
    }

    /// Its terms, where `a_1, …, a_n` is `a_i`.
    pub fn subjects(&self) -> Vec<Term> {
        let is_spread = |it: &&Name| self.has_dots && !it.indexes.is_empty();
        let item = |term: &Term| Some(Term::Name(term.name().filter(is_spread)?.any_item()));
        let mut subjects = Vec::new();
        for subject in self.terms.iter().map(|it| item(it).unwrap_or(it.clone())) {
            subjects.extend((!subjects.contains(&subject)).then_some(subject));
        }
        subjects
    }
}

/// The words of several letters that are names: those in mathematics, or beside a relation.
pub fn long_names(tokens: &[Token]) -> HashSet<String> {
    let is_name = |[before, token, after]: &[Token; 3]| {
        let is_related = before.is(RELATIONS) || after.is(RELATIONS);
        let is_call = before.is("\\") || after.is("(") && after.gap == Gap::None && after.in_math;
        let is_known = vocabulary::knows(token) && token.text.contains(char::is_lowercase);
        // A word that we know needs both signs.
        let has_signs = token.in_math && is_related || !is_known && (token.in_math || is_related);
        token.is_word() && !is_call && has_signs
    };
    let threes = tokens.windows(3).filter_map(<[Token]>::first_chunk);
    let names = threes.filter(|it| is_name(it));
    names.map(|it| it[1].text.clone()).collect()
}

#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub rest: &'a [Token],
    /// `None` where every word is a name.
    long_names: Option<&'a HashSet<String>>,
    depth: u32,
    follows_relation: bool,
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a [Token], long_names: Option<&'a HashSet<String>>) -> Self {
        Self {
            rest,
            long_names,
            depth: 0,
            follows_relation: false,
        }
    }

    pub fn take(&mut self) -> Option<&'a Token> {
        let token = self.rest.split_off_first()?;
        self.follows_relation = token.is(RELATIONS);
        Some(token)
    }

    /// Takes the next token if it is one of these signs.
    pub fn eat(&mut self, signs: &str) -> Option<char> {
        self.rest.first().filter(|it| it.is(signs))?;
        self.take()?.text.chars().next()
    }

    /// Takes nothing unless all of it parses.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let parsed = parse(&mut trial)?;
        self.rest = trial.rest;
        self.follows_relation = false;
        Some(parsed)
    }

    pub fn list(&mut self) -> Option<List> {
        let bracketed = self.attempt(|parser| {
            let opening = parser.eat("([{")?;
            let list = parser.items()?;
            let brackets = format!("{opening}{}", parser.eat(")]}")?);
            (list.terms.len() > 1).then_some(List { brackets, ..list })
        });
        bracketed.or_else(|| self.items())
    }

    fn items(&mut self) -> Option<List> {
        let mut list = List::default();
        let length = self.rest.len();
        let mut needs_comma = false;
        // An item is a term, or `None` for dots.
        while let Some(item) = self.attempt(|parser| {
            let has_comma = parser.rest.len() < length && parser.eat(",").is_some();
            // As in `a_1 a_2 … a_n` and `a_1 ∼ a_n`.
            let last = list.terms.last().and_then(Term::name);
            let last = last.filter(|it| !it.indexes.is_empty());
            let is_next_item = last.is_some_and(|it| parser.sees_item_of(&it.base));
            match parser.eat(if last.is_some() { "…∼" } else { "…" }) {
                Some(_) => Some(None),
                None if has_comma || !needs_comma || is_next_item => parser.sum().map(Some),
                None => None,
            }
        }) {
            needs_comma = item.is_some();
            list.has_dots |= item.is_none();
            list.terms.extend(item);
        }
        (self.rest.len() < length).then_some(list)
    }

    fn sees_item_of(&self, base: &str) -> bool {
        matches!(self.rest, [it, mark, ..] if it.text == base && it.gap == Gap::Space && mark.is("_"))
    }

    fn sum(&mut self) -> Option<Term> {
        let first = self.product()?;
        let mut sum = first.clone();
        while let Some(longer) = self.attempt(|parser| {
            let sign = parser.eat("+-")?;
            // As in `a_1 + … + a_n`.
            if parser.eat("…").is_some() {
                parser.eat("+");
                parser.product()?;
                let each = first.renamed(&|it| Term::Name(it.any_item()));
                return Some(each.measured(Measure::Sum));
            }
            let gap = parser.rest.first()?.gap;
            let right = parser.product()?;
            // `0-100` is a range.
            let is_range = matches!(sum.number(), Some(0..)) && sum.number() < right.number();
            (sign == '+' || gap != Gap::None || !is_range).then(|| sum.clone().apply(sign, right))
        }) {
            sum = longer;
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Term> {
        let is_bound = self.follows_relation;
        let in_math = self.rest.first()?.in_math;
        let mut product = self.power()?;
        while let Some((sign, factor)) = self.attempt(|parser| {
            let sign = parser.eat("×*/");
            let next = parser.rest.first()?;
            let is_related = is_bound || parser.rest.get(1).is_some_and(|it| it.is(RELATIONS));
            let is_near = next.gap == Gap::None || next.gap == Gap::Space && in_math && is_related;
            let is_factor =
                next.in_math == in_math && (next.kind == Kind::Spelled || next.is("(⌊"));
            let sign = sign.or((is_near && is_factor).then_some('*'))?;
            Some((if sign == '/' { '/' } else { '*' }, parser.power()?))
        }) {
            product = product.apply(sign, factor);
        }
        Some(product)
    }

    fn power(&mut self) -> Option<Term> {
        self.attempt(|parser| {
            parser.depth = Some(parser.depth + 1).filter(|&it| it <= DEEPEST)?;
            if parser.eat("-").is_some() {
                return Some(Term::Number(0).apply('-', parser.power()?));
            }
            let base = parser.name().map(Term::Name).or_else(|| parser.atom())?;
            let exponent = parser.attempt(|it| it.eat("^").and_then(|_| it.power()));
            Some(exponent.map_or(base.clone(), |it| base.apply('^', it)))
        })
    }

    fn atom(&mut self) -> Option<Term> {
        let token = self.take().filter(|it| it.kind != Kind::Quoted)?;
        let arguments = |parser: &mut Self| {
            let list = parser.eat("({").and_then(|_| parser.items())?;
            (parser.eat(")}").is_some() && !list.has_dots).then(|| list.terms.into_iter())
        };
        match token.text.as_str() {
            text if token.kind == Kind::Number => Some(Term::parsed(text)),
            "(" | "{" | "⌊" => self.sum().filter(|_| self.eat(")}⌋").is_some()),
            "|" => Some(self.sum()?.measured(Measure::Bars)).filter(|_| self.eat("|").is_some()),
            "∑" => {
                // Its limits are passed over.
                while self.eat("_^").is_some() {
                    let is_group = self.take()?.is("{");
                    while is_group && !self.take()?.is("}") {}
                }
                Some(self.product()?.measured(Measure::Sum))
            }
            "min" => arguments(self)?.reduce(|a, b| a.apply('↓', b)),
            "max" => arguments(self)?.reduce(|a, b| a.apply('↑', b)),
            "len" | "abs" => Some(arguments(self)?.next()?.measured(Measure::Bars)),
            _ => None,
        }
    }

    pub fn name(&mut self) -> Option<Name> {
        if !self.sees_name() {
            return None;
        }
        let mut name = Name::plain(&self.take()?.text);
        while let Some(indexes) = self.attempt(Self::indexes) {
            name.indexes.extend(indexes);
        }
        Some(name)
    }

    pub fn sees_name(&self) -> bool {
        let is_word = |it: &Token| it.is_word() && it.text.is_ascii();
        // `a` is a name in "a and b", and not in "a string".
        let links = [And, Or, To, Is, Contains, Explains, OfLength].map(Some);
        let is_suffix = |it: &Token| it.gap == Gap::None && is_word(it) && it.text.len() > 2;
        match (self.rest, self.long_names) {
            ([token, ..], _) if token.kind != Kind::Spelled => false,
            ([_, next, ..], _) if next.is("_") => true,
            ([token, next, ..], _) if next.is("({") && FUNCTIONS.contains(&&*token.text) => false,
            ([_, ..], None) => true,
            // As in "x-axis".
            ([_, dash, it, ..], _) if dash.is("-") && !dash.in_math && is_suffix(it) => false,
            ([token, next, ..], _) if matches!(&*token.text, "a" | "A") && is_word(next) => {
                token.in_math || links.contains(&vocabulary::meaning(&self.rest[1..]))
            }
            ([token, ..], Some(names)) => {
                token.is_letter()
                    || names.contains(&token.text) && (token.in_math || !vocabulary::knows(token))
            }
            ([], _) => false,
        }
    }

    fn indexes(&mut self) -> Option<Vec<Term>> {
        self.depth += 1;
        self.long_names = None;
        let is_tight = self.rest.first()?.gap == Gap::None;
        if self.eat(if is_tight { "_[" } else { "_" })? == '_' && self.eat("{(").is_none() {
            let token = self.take()?;
            return match token.kind {
                Kind::Number => Some(vec![Term::parsed(&token.text)]),
                Kind::Spelled => Some(vec![Term::named(&token.text)]),
                _ => None,
            };
        }
        let mut list = self.items().filter(|it| !it.has_dots)?;
        // As in `a_{N1}` and `a_{i j}`.
        list.terms.extend(self.power());
        self.eat("})]").map(|_| list.terms)
    }
}
