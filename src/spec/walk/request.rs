//! What the walk tells a source when it wants a value, and why a walk ends early.

use std::collections::HashSet;

use super::measure::RunningMeasure;
use crate::error::{Error, Result};
use crate::spec::model::{Domain, Position, Slot, Span, Var};

pub type Flow<T = ()> = Result<T, WalkStop>;

pub enum WalkStop {
    /// The values so far belong to no valid input, for this reason.
    Stuck(String),
    Failed(Error),
}

impl From<Error> for WalkStop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

#[cold]
pub fn stuck<T>(reason: impl Into<String>) -> Flow<T> {
    Err(WalkStop::Stuck(reason.into()))
}

#[cold]
pub fn bad_arithmetic(line: u64, fault: &str) -> Error {
    Error::usage(format!(
        "the arithmetic on line {line} of the spec {fault}; tighten the bounds of its names"
    ))
}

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

    /// Stuck unless the domain holds this many different values.
    #[inline]
    pub fn has_room(&self, different: u64) -> Flow {
        let lack = match different {
            0 => return Ok(()),
            _ if self.domain.is_empty() => "no value is",
            2.. if self.domain.ranks().members() < different.into() => {
                "too few distinct values are"
            }
            _ => return Ok(()),
        };
        stuck(format!("{lack} left for `{}`", self.var.name))
    }
}

/// The walk's request for the items of a list.
pub struct Items<'s> {
    /// Its domain holds every item.
    pub request: Request<'s>,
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
