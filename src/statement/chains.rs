//! Chains of relations, such as `1 ≤ l ≤ r ≤ n`, and the conditions that they state.

use super::formula::List;
use super::term::{Measure, Name, Term};

/// Lists on both sides of a relation state one condition for each pair.
const MOST_PAIRS: usize = 60;

/// Each list with the sign before it, which for the first is a space.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain(pub Vec<(char, List)>);

/// A comma parts the names in `1 ≤ n, m ≤ 9`, and two chains in `n ≤ 9, m ≤ 9`. A chain of one list
/// has the terms that belong to none.
pub fn chains(links: &[(char, List)]) -> Vec<Chain> {
    let is_name = |term: &Term| matches!(term, Term::Name(_) | Term::Of(Measure::Bars, _));
    let is_constant = |term: &Term| term.names().is_empty();
    let mut chains = Vec::new();
    let mut chain = Vec::<(char, List)>::new();
    for (at, (sign, list)) in links.iter().enumerate() {
        let terms = &list.terms;
        let next = links.get(at + 1).map(|it| it.0);
        let follows_limit = matches!(&chain[..], [(_, it)] if !it.terms.iter().any(is_name));
        let way = ["≤<", "≥>"].into_iter().find(|it| it.contains(*sign));
        let is_one_way = |next| way.is_some_and(|it| it.contains(next));
        let is_whole = match (at, next) {
            _ if terms.len() < 2 || !list.brackets.is_empty() => true,
            (0, _) => next.is_none() || terms.last().is_some_and(is_name),
            (_, None) if "=∈".contains(*sign) => terms.iter().all(is_constant),
            _ => follows_limit && next.is_none_or(is_one_way) && !terms.iter().any(is_constant),
        };
        if is_whole {
            chain.push((*sign, list.clone()));
            continue;
        }
        let (own, others) = terms.split_at(if at == 0 { terms.len() - 1 } else { 1 });
        let mut own = List::of(own.to_vec());
        own.has_dots = at == 0 && list.has_dots;
        chain.push((*sign, own));
        chains.push(Chain(chain));
        chain = vec![(' ', List::of(others.to_vec()))];
    }
    chains.into_iter().chain([Chain(chain)]).collect()
}

impl Chain {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let terms = self.0.iter().flat_map(|it| &it.1.terms);
        terms.flat_map(Term::names)
    }

    /// The 2 of `t = 2`.
    pub fn constant(&self) -> Option<i128> {
        let (_, last) = self.0.last().filter(|it| it.0 == '=')?;
        last.terms.first()?.number()
    }

    pub fn is_order(&self) -> bool {
        self.0.iter().any(|it| "≤<≥>∈".contains(it.0))
    }

    /// `None` if it is of a form that is not known.
    pub fn conditions(&self) -> Option<Vec<Term>> {
        let has_dots = self.0.iter().any(|it| it.1.terms.is_empty());
        let mut links = self.0.clone();
        links.iter_mut().for_each(|it| it.1.has_dots |= has_dots);

        let either = |terms: Vec<Term>| terms.into_iter().reduce(|a, b| a.apply('∨', b));
        // In `|s| = |t| = n`, each is n.
        let is_all_equal = self.0[1..].iter().all(|it| it.0 == '=');
        let last = links.last().filter(|_| is_all_equal);
        let mut conditions = Vec::new();
        for link in links.windows(2) {
            let ((_, before), (sign, after)) = (&link[0], last.unwrap_or(&link[1]));
            let left = before.subjects();
            let right = after.subjects();

            if let ("()", '≠', "()") = (&*before.brackets, sign, &*after.brackets) {
                let differences = left.into_iter().zip(right).map(|it| it.0.apply('≠', it.1));
                conditions.extend(either(differences.collect()));
                continue;
            }
            for term in left.iter().take(MOST_PAIRS / right.len().max(1)) {
                let related = |sign| move |it: &Term| term.clone().apply(sign, it.clone());
                let with_each = |sign| right.iter().map(related(sign));
                match (&*before.brackets, sign, &*after.brackets, &right[..]) {
                    // `a_1 < a_2 < … < a_n`
                    _ if has_dots && (left == right || right.is_empty()) => {
                        let mut next = term.name()?.any_item();
                        next.indexes[0] = next.indexes[0].plus(1);
                        conditions.push(term.clone().apply(*sign, Term::Name(next)));
                    }
                    ("", '∈' | '=', "{}" | "", [_, _, ..]) if !after.has_dots => {
                        conditions.extend(either(with_each('=').collect()))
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
