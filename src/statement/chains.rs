//! Chains of relations, such as `1 ≤ l ≤ r ≤ n`, and the conditions that they state.

use super::formula::List;
use super::term::{Measure, Name, Op, Term};

/// Lists on both sides of a relation state one condition for each pair.
const MOST_PAIRS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub lists: Vec<List>,
    /// One fewer.
    pub signs: Vec<char>,
}

/// A comma parts the names in `1 ≤ n, m ≤ 9`, and two chains in `n ≤ 9, m ≤ 9`. Also gives the terms
/// before the first chain and after the last.
pub fn chains(
    mut first: List,
    links: Vec<(char, List)>,
) -> (Option<List>, Vec<Chain>, Option<List>) {
    if links.is_empty() {
        return (Some(first), Vec::new(), None);
    }
    let is_name = |term: &Term| matches!(term, Term::Name(_) | Term::Of(Measure::Bars, _));
    let is_loose = |list: &List| list.brackets.is_empty() && list.terms.len() > 1;
    let before = (is_loose(&first) && !first.terms.last().is_some_and(is_name)).then(|| {
        let last = List::of(first.terms.split_off(first.terms.len() - 1));
        std::mem::replace(&mut first, last)
    });
    let start = |list| Chain {
        lists: vec![list],
        signs: Vec::new(),
    };
    let (mut chains, mut chain, mut after) = (Vec::new(), start(first), None);
    let mut links = links.into_iter().peekable();
    while let Some((sign, mut list)) = links.next() {
        let next = links.peek().map(|it| it.0);
        let is_whole = match next {
            _ if !is_loose(&list) => true,
            None => {
                matches!(sign, '=' | '∈') && list.terms.iter().all(|it| it.number().is_some())
                    || chain.lists[0].terms.iter().all(|it| it.real().is_some())
                        && chain.signs.is_empty()
                        && list.terms.iter().all(is_name)
            }
            Some(next) => {
                let is_one_way = ["≤<", "≥>"]
                    .iter()
                    .any(|it| it.contains(sign) && it.contains(next));
                let follows_limit =
                    chain.signs.is_empty() && !chain.lists[0].terms.iter().any(is_name);
                is_one_way && follows_limit && list.terms.iter().all(|it| it.real().is_none())
            }
        };
        let others = (!is_whole).then(|| List::of(list.terms.split_off(1)));
        chain.signs.push(sign);
        chain.lists.push(list);
        match others {
            Some(others) if next.is_some() => {
                chains.push(std::mem::replace(&mut chain, start(others)))
            }
            others => after = others,
        }
    }
    chains.push(chain);
    (before, chains, after)
}

impl Chain {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.lists
            .iter()
            .flat_map(|it| &it.terms)
            .flat_map(Term::names)
    }

    pub fn is_order(&self) -> bool {
        self.signs.iter().any(|it| "≤<≥>∈".contains(*it))
    }

    /// `None` if it is of a form that is not known.
    pub fn conditions(&self) -> Option<Vec<Term>> {
        let has_dots = self.lists.iter().any(|it| it.terms.is_empty());
        let lists = Vec::from_iter(self.lists.iter().map(|it| List {
            has_dots: has_dots || it.has_dots,
            ..it.clone()
        }));
        let mut conditions = Vec::new();
        for (sides, &sign) in lists.windows(2).zip(&self.signs) {
            // In `|s| = |t| = n`, each is n.
            let last = lists
                .last()
                .filter(|_| self.signs.iter().all(|&it| it == '='));
            let sides = [&sides[0], last.unwrap_or(&sides[1])];
            let (left, right) = (sides[0].subjects(), sides[1].subjects());
            let any = |op, pairs: Vec<(Term, Term)>| {
                let each = pairs.into_iter().map(|(a, b)| a.apply(op, b));
                each.reduce(|a, b| a.apply(Op::Or, b))
            };
            let pairs = left
                .iter()
                .flat_map(|a| right.iter().map(|b| (a.clone(), b.clone())));
            let pairs = Vec::from_iter(pairs.take(MOST_PAIRS));
            match (&*sides[0].brackets, sign, &*sides[1].brackets, &right[..]) {
                // `a_1 < a_2 < … < a_n`
                _ if has_dots && (left == right || right.is_empty()) => {
                    let item = left.first().and_then(Term::name);
                    conditions.extend(
                        item.and_then(|it| relation(Term::Name(it.clone()), sign, successor(it))),
                    );
                }
                ("()", '≠', "()", _) => {
                    conditions.push(any(Op::Unequal, left.into_iter().zip(right).collect())?)
                }
                ("", '∈' | '=', "{}" | "", [_, _, ..]) if !sides[1].has_dots => {
                    let members = |it: &Term| {
                        right
                            .iter()
                            .map(|member| (it.clone(), member.clone()))
                            .collect()
                    };
                    conditions.extend(left.iter().filter_map(|it| any(Op::Equal, members(it))));
                }
                ("", '∈', ends, [low, .., high]) => {
                    let sign = |is_open| if is_open { '<' } else { '≤' };
                    for term in left {
                        conditions.extend(relation(
                            low.clone(),
                            sign(ends.starts_with('(')),
                            term.clone(),
                        ));
                        conditions.extend(relation(term, sign(ends.ends_with(')')), high.clone()));
                    }
                }
                ("", _, "", _) => {
                    for (left, right) in pairs {
                        conditions.push(relation(left, sign, right)?);
                    }
                }
                _ => return None,
            }
        }
        Some(conditions)
    }
}

/// `a_{i+1}` for `a_i`.
fn successor(item: &Name) -> Term {
    Term::Name(Name {
        base: item.base.clone(),
        indexes: item.indexes.iter().map(|it| it.plus(1)).collect(),
    })
}

/// `|` is "is a multiple of".
pub fn relation(left: Term, sign: char, right: Term) -> Option<Term> {
    Some(match sign {
        '≤' => left.apply(Op::AtMost, right),
        '<' => left.apply(Op::Below, right),
        '≥' => right.apply(Op::AtMost, left),
        '>' => right.apply(Op::Below, left),
        '=' => left.apply(Op::Equal, right),
        '≠' => left.apply(Op::Unequal, right),
        '|' => left
            .apply(Op::Remainder, right)
            .apply(Op::Equal, Term::Number(0)),
        _ => return None,
    })
}
