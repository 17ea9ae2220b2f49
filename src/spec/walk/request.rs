//! What the walk tells a source when it wants a value.

use std::collections::HashSet;

use super::stop::{Flow, WalkStop};
use crate::spec::domain::Domain;
use crate::spec::expr::Slot;
use crate::spec::measure::{Position, RunningMeasure};
use crate::spec::model::{List, Var};
use crate::spec::span::Span;

/// The walk's request for the value of one name.
pub struct Request<'s> {
    pub slot: Slot,
    pub var: &'s Var,
    /// Not empty, unless the source reads or the list has no items.
    pub domain: Domain,
    /// The most that suits the size and budget share that a generator asked for.
    pub size_cap: i128,
    /// Which item is meant, of a list that goes item by item.
    pub item: Option<Position>,
}

impl<'s> Request<'s> {
    pub fn new(slot: Slot, var: &'s Var, domain: Domain) -> Self {
        Self {
            slot,
            var,
            size_cap: domain.span.hi,
            domain,
            item: None,
        }
    }

    pub fn span(&self) -> Span {
        self.domain.span
    }
}

/// A list that is about to go item by item.
pub struct Items<'s> {
    /// Its domain holds every item.
    pub request: Request<'s>,
    pub list: &'s List,
    pub count: u64,
    pub measures: Vec<RunningMeasure<'s>>,
}

/// Holds the items of a list to its order and to `distinct`.
#[derive(Default)]
pub struct ItemsSoFar {
    pub previous: Option<i128>,
    seen: HashSet<i128>,
}

impl ItemsSoFar {
    /// Takes the item, or else says what is wrong with it.
    #[inline]
    pub fn add(&mut self, var: &Var, item: i128) -> Option<&'static str> {
        let is_repeated = match var.order {
            Some(order) if order.forbids(self.previous, item) => {
                return Some(order.pick(
                    "this item is less than the one before it, but the array must be sorted",
                    "this item is more than the one before it, but the array must be descending",
                ));
            }
            _ if !var.is_distinct_list() => false,
            Some(_) => self.previous == Some(item),
            None => !self.seen.insert(item),
        };
        if is_repeated {
            return Some("this item is there twice, but the items must be distinct");
        }
        self.previous = Some(item);
        None
    }
}

/// Stuck unless the domain holds this many different values.
#[inline]
pub fn has_room(request: &Request, different: u64) -> Flow {
    match different {
        0 => Ok(()),
        1 if !request.domain.is_empty() => Ok(()),
        _ if request.domain.is_empty() => Err(too_few(request, "no value is")),
        _ if request.domain.ranks().members() >= different.into() => Ok(()),
        _ => Err(too_few(request, "too few distinct values are")),
    }
}

#[cold]
fn too_few(request: &Request, what: &str) -> WalkStop {
    WalkStop::Stuck(format!("{what} left for `{}`", request.var.name))
}
