//! Chains of relations, such as `1 ≤ l ≤ r ≤ n`, and the conditions that they state.

use super::formula::List;
use super::term::{Measure, Name, Term};

/// Lists on both sides of a relation state one condition for each pair.
const MOST_PAIRS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The relation before the list, which for the first is a space.
    pub sign: char,
    pub list: List,
}

impl Link {
    pub fn new(sign: char, list: List) -> Self {
        Self { sign, list }
    }
}

/// A comma parts the names in `1 ≤ n, m ≤ 9`, and two chains in `n ≤ 9, m ≤ 9`. A chain of one list
/// has the terms that belong to none.
pub fn chains(all: &[Link]) -> Vec<Chain> {
    let is_name = |term: &Term| matches!(term, Term::Name(_) | Term::Of(Measure::Bars, _));
    let is_constant = |term: &Term| term.names().is_empty();
    let mut chains = Vec::new();
    let mut links = Vec::<Link>::new();
    for (at, link @ Link { sign, list }) in all.iter().enumerate() {
        let terms = &list.terms;
        let next = all.get(at + 1).map(|it| it.sign);
        let follows_limit = matches!(&links[..], [it] if !it.list.terms.iter().any(is_name));
        let way = ["≤<", "≥>"].into_iter().find(|it| it.contains(*sign));
        let is_one_way = |next| way.is_some_and(|it| it.contains(next));
        let is_whole = match (at, next) {
            _ if terms.len() < 2 || !list.brackets.is_empty() => true,
            (0, _) => next.is_none() || terms.last().is_some_and(is_name),
            (_, None) if "=∈".contains(*sign) => terms.iter().all(is_constant),
            _ => follows_limit && next.is_none_or(is_one_way) && !terms.iter().any(is_constant),
        };
        if is_whole {
            links.push(link.clone());
            continue;
        }
        let (own, others) = terms.split_at(if at == 0 { terms.len() - 1 } else { 1 });
        let mut own = List::of(own.to_vec());
        own.has_dots = at == 0 && list.has_dots;
        links.push(Link::new(*sign, own));
        chains.push(Chain { links });
        links = vec![Link::new(' ', List::of(others.to_vec()))];
    }
    chains.push(Chain { links });
    chains
}

fn either(conditions: impl Iterator<Item = Term>) -> Option<Term> {
    conditions.reduce(|a, b| a.apply('∨', b))
}

impl Chain {
    pub fn lists(&self) -> impl Iterator<Item = &List> {
        self.links.iter().map(|it| &it.list)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.lists().flat_map(|it| &it.terms).flat_map(Term::names)
    }

    /// The 2 of `t = 2`.
    pub fn constant(&self) -> Option<i128> {
        let last = self.links.last().filter(|it| it.sign == '=')?;
        last.list.terms.first()?.number()
    }

    pub fn is_order(&self) -> bool {
        self.links.iter().any(|it| "≤<≥>∈".contains(it.sign))
    }

    /// `None` if it is of a form that is not known.
    pub fn conditions(&self) -> Option<Vec<Term>> {
        let has_dots = self.links.iter().any(|it| it.list.terms.is_empty());
        let mut links = self.links.clone();
        links.iter_mut().for_each(|it| it.list.has_dots |= has_dots);
        // In `|s| = |t| = n`, each is n.
        let is_all_equal = links[1..].iter().all(|it| it.sign == '=');
        let last = links.last().filter(|_| is_all_equal);
        let mut conditions = Vec::new();
        for pair in links.windows(2) {
            let before = &pair[0].list;
            let Link { sign, list: after } = last.unwrap_or(&pair[1]);
            let left = before.subjects();
            let right = after.subjects();
            if let ("()", '≠', "()") = (&*before.brackets, sign, &*after.brackets) {
                let pairs = left.into_iter().zip(right);
                conditions.extend(either(pairs.map(|(a, b)| a.apply('≠', b))));
                continue;
            }
            for term in left.iter().take(MOST_PAIRS / right.len().max(1)) {
                let with_each =
                    |sign| (right.iter().cloned()).map(move |it| term.clone().apply(sign, it));
                match (&*before.brackets, sign, &*after.brackets, &right[..]) {
                    // `a_1 < a_2 < … < a_n`
                    _ if has_dots && (left == right || right.is_empty()) => {
                        let mut next = term.name()?.any_item();
                        next.indexes[0] = next.indexes[0].plus(1);
                        conditions.push(term.clone().apply(*sign, Term::Name(next)));
                    }
                    ("", '∈' | '=', "{}" | "", [_, _, ..]) if !after.has_dots => {
                        conditions.extend(either(with_each('=')))
                    }
                    ("", '∈', ends, [low, .., high]) => {
                        let sign = |bracket| if ends.contains(bracket) { '<' } else { '≤' };
                        conditions.push(low.clone().apply(sign('('), term.clone()));
                        conditions.push(term.clone().apply(sign(')'), high.clone()));
                    }
                    ("", sign, "", _) if *sign != '∈' => conditions.extend(with_each(*sign)),
                    _ => return None,
                }
            }
        }
        Some(conditions)
    }
}
