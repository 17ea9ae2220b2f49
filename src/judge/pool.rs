//! Shares work among threads, with results that do not depend on how many there are.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::error::Result;
use crate::interrupt;
use crate::process::Pin;

/// How far one worker may get ahead of a slow item, which bounds the results held.
const LEAD_PER_WORKER: usize = 64;

/// What the workers share. Items are numbered as they are issued.
struct Queue<'a, Items, Output> {
    items: Items,
    issued: usize,
    collected: usize,
    /// Results that came before their turn.
    waiting: BTreeMap<usize, Result<Output>>,
    collect: &'a mut (dyn FnMut(Output) -> Result<ControlFlow<()>> + Send),
    /// Set once `collect` has broken off or met an error.
    end: Option<Result<()>>,
}

/// Workers that keep their state, and their cores, from one run to the next. For warm starts.
pub struct Workers<State> {
    states: Vec<Option<State>>,
    are_pinned: bool,
}

impl<State: Send> Workers<State> {
    pub fn new(jobs: usize) -> Self {
        Self {
            states: (0..jobs.max(1)).map(|_| None).collect(),
            are_pinned: true,
        }
    }

    /// As `pool::run`.
    pub fn run<Item, Output: Send>(
        &mut self,
        items: impl Iterator<Item = Item> + Send,
        prepare: impl Fn() -> Result<State> + Sync,
        work: impl Fn(&mut State, Item) -> Result<Output> + Sync,
        mut collect: impl FnMut(Output) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let jobs = self.states.len();
        let are_pinned = self.are_pinned;
        let queue = Mutex::new(Queue {
            items: items.fuse(),
            issued: 0,
            collected: 0,
            waiting: BTreeMap::new(),
            collect: &mut collect,
            end: None,
        });
        let progress = Condvar::new();
        let is_full = |it: &Queue<_, _>| it.issued - it.collected >= jobs * LEAD_PER_WORKER;
        let worker = &|(index, state): (usize, &mut Option<State>)| {
            let _core = are_pinned.then(|| Pin::for_worker(index, jobs));
            let mut done = None;
            loop {
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some((index, output)) = done.take() {
                    let was_full = is_full(&queue);
                    queue.deliver(index, output);
                    if was_full {
                        progress.notify_all();
                    }
                }
                let waited = progress.wait_while(queue, |it| it.end.is_none() && is_full(it));
                let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
                let Some(item) = queue.end.is_none().then(|| queue.items.next()).flatten() else {
                    return;
                };
                let index = queue.issued;
                queue.issued += 1;
                drop(queue);
                let output = interrupt::check().and_then(|()| match state {
                    Some(state) => work(state, item),
                    None => work(state.insert(prepare()?), item),
                });
                done = Some((index, output));
            }
        };
        std::thread::scope(|scope| {
            let mut places = self.states.iter_mut().enumerate();
            let own = places.next();
            for place in places {
                // If the system refuses a thread, fewer do the same work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || worker(place));
            }
            own.into_iter().for_each(worker);
        });
        interrupt::check()?;
        let queue = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        queue.end.unwrap_or(Ok(()))
    }
}

pub fn stop_if(is_done: bool) -> ControlFlow<()> {
    match is_done {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    }
}

/// Gives each item to `work`, and the results to `collect` in the items' order, until it breaks
/// off or meets an error. A worker's state is made by `prepare` when it gets its first item.
pub fn run<Item, State: Send, Output: Send>(
    jobs: usize,
    items: impl Iterator<Item = Item> + Send,
    prepare: impl Fn() -> Result<State> + Sync,
    work: impl Fn(&mut State, Item) -> Result<Output> + Sync,
    collect: impl FnMut(Output) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let jobs = jobs.min(items.size_hint().1.unwrap_or(jobs));
    let mut workers = Workers::new(jobs);
    workers.are_pinned = false;
    workers.run(items, prepare, work, collect)
}

/// `run` for work that needs no state and whose every result is wanted.
pub fn map<Item, Output: Send>(
    jobs: usize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    map_with(jobs, items, || Ok(()), |(), item| work(item))
}

pub fn map_with<Item, State: Send, Output: Send>(
    jobs: usize,
    items: impl Iterator<Item = Item> + Send,
    prepare: impl Fn() -> Result<State> + Sync,
    work: impl Fn(&mut State, Item) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    run(jobs, items, prepare, work, |output| {
        outputs.push(output);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(outputs)
}

/// The workers that each of `tasks` may have when they run side by side.
pub fn share(jobs: usize, tasks: usize) -> usize {
    (jobs / tasks.max(1)).max(1)
}

impl<Items, Output> Queue<'_, Items, Output> {
    fn deliver(&mut self, index: usize, output: Result<Output>) {
        self.waiting.insert(index, output);
        while self.end.is_none()
            && let Some(output) = self.waiting.remove(&self.collected)
        {
            self.collected += 1;
            match output.and_then(&mut self.collect) {
                Ok(ControlFlow::Continue(())) => {}
                stop => self.end = Some(stop.map(drop)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    #[test]
    fn no_items_give_no_results() {
        assert!(map(2, 0..0, Ok).unwrap().is_empty());
    }

    #[test]
    fn the_first_error_in_order_wins_however_slow_it_is() {
        for jobs in [1, 2, 7] {
            let result = map(jobs, 0..10_000, |item| {
                if item == 5 {
                    std::thread::sleep(std::time::Duration::from_millis(30));
                }
                if item >= 5 {
                    Err(Error::usage(item))
                } else {
                    Ok(item)
                }
            });
            assert_eq!(result.unwrap_err().message, "5");
            assert_eq!(map(jobs, 0..2000, Ok).unwrap(), Vec::from_iter(0..2000));
        }
    }
}
