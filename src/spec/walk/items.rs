//! Lists and words. Those with a named index, holes, a grammar or a part in an expression go one
//! item at a time, each kept to what the rules leave open.

use std::collections::HashSet;

use super::request::{Items, Request, has_room};
use super::source::{SourceKind, ValueSource};
use super::state::Walk;
use super::stop::{Flow, bad_arithmetic};
use crate::spec::domain::Domain;
use crate::spec::expr::Slot;
use crate::spec::measure::{Position, RunningMeasure};
use crate::spec::model::{List, Measure, ValueKind, Var};
use crate::spec::span::Span;
use crate::spec::word::Speller;

impl<'s, S: ValueSource> Walk<'s, S> {
    pub(super) fn list(&mut self, slot: Slot, list: &'s List) -> Flow {
        let var = &self.names.spec.vars[slot];
        let count = self.count(&list.count, var.line)?;
        let different = if list.distinct { count } else { count.min(1) };
        let mut request = Request::new(slot, var, self.common_domain(var, list)?);
        if S::KIND != SourceKind::Reader {
            has_room(&request, different)?;
        }
        if !var.role.stepwise {
            return self.source.list(&request, list, count);
        }
        let all = Span::new(request.span().lo, request.span().hi.max(request.span().lo));
        self.names.values[slot] = all;
        let measures = self.start_measures(var, all)?;
        if S::KIND != SourceKind::Reader && count > 0 {
            for running in &measures {
                request.domain = request.domain.within(match running.measure {
                    Measure::Min => Span::new(running.allowed.lo, i128::MAX),
                    Measure::Max => Span::new(i128::MIN, running.allowed.hi),
                    _ => Span::ALL,
                });
            }
            has_room(&request, different)?;
            request.size_cap = request.span().hi;
            if S::KIND == SourceKind::Generator && var.role.sized {
                self.limit_size(&mut request);
                self.names.values[slot] = all;
            }
        }
        let mut items = Items {
            request,
            list,
            count,
            measures,
        };
        S::prepare_items(self, &items)?;
        self.each_item(&mut items)?;
        self.note_measures(&items.measures);
        Ok(())
    }

    /// Holds every item. Bounds that use the index are taken over its whole range.
    fn common_domain(&mut self, var: &Var, list: &List) -> Flow<Domain> {
        let Some(position) = list.position else {
            return self.domain(var);
        };
        self.names.forecast(&[position], 0);
        let span = Span::new(self.names.span(&var.lo).lo, self.names.span(&var.hi).hi);
        let surely = |[lo, hi]: &[_; 2]| Span::new(self.names.span(lo).hi, self.names.span(hi).lo);
        Ok(Domain::new(span, var.holes.iter().map(surely).collect()))
    }

    /// What the bounds allow for one item, before the other items have their say.
    pub fn item_domain(&mut self, items: &Items, index: u64) -> Flow<Domain> {
        if items.list.position.is_none() {
            return Ok(items.request.domain.clone());
        }
        self.move_to(items.list.position, index)?;
        Ok(self.domain(items.request.var)?.within(items.request.span()))
    }

    fn each_item(&mut self, items: &mut Items<'s>) -> Flow {
        let (slot, var, list, all) = (
            items.request.slot,
            items.request.var,
            items.list,
            items.request.span(),
        );
        let (mut previous, mut seen) = (None::<i128>, HashSet::new());
        for index in 0..items.count {
            self.spend(1)?;
            let position = Position {
                index,
                count: items.count,
            };
            let mut request = Request::new(slot, var, self.item_domain(items, index)?);
            (request.item, request.size_cap) = (Some(position), items.request.size_cap);
            if S::KIND != SourceKind::Reader {
                if list.sorted {
                    let step = i128::from(list.distinct);
                    let lo = previous.map_or(all.lo, |previous| previous.saturating_add(step));
                    let hi = all.hi.saturating_sub(step * i128::from(position.later()));
                    request.domain = request.domain.within(Span::new(lo, hi));
                }
                for running in &items.measures {
                    request.domain = running.narrow(&request.domain, position, list, all);
                }
                has_room(&request, 1)?;
            }
            let item = self.choose(&request, |_, item| match list.sorted {
                true if Some(item) < previous => {
                    Some("this item is less than the one before it, but the array must be sorted")
                }
                true if !list.distinct || Some(item) != previous => None,
                false if !list.distinct || seen.insert(item) => None,
                _ => Some("this item is there twice, but the items must be distinct"),
            })?;
            previous = Some(item);
            self.note_item(&request, &mut items.measures, index, item)?;
            self.terminators.value(var, item);
            self.source.accept(&request, item)?;
        }
        Ok(())
    }

    pub(super) fn word(&mut self, request: &Request<'s>, length: u64) -> Flow {
        let (var, alphabet) = (request.var, request.var.alphabet());
        let mut speller = Speller::new(var, length, self.start_measures(var, Span::ALL)?);
        S::spell(self, request, &mut speller)?;
        let Speller {
            letters,
            mut measures,
            ..
        } = speller;
        self.spend(letters.len() as u64)?;
        if var.role.kept || !measures.is_empty() {
            for (index, &letter) in (0..).zip(&letters) {
                self.note_item(request, &mut measures, index, letter.into())?;
            }
        }
        if self.terminators.is_watching() {
            let text: Vec<u8> = letters
                .iter()
                .map(|&at| alphabet[usize::from(at)])
                .collect();
            self.terminators.text(&text, var.mark);
        }
        self.note_measures(&measures);
        Ok(())
    }

    /// Each with the values that later steps leave open to it.
    fn start_measures(&mut self, var: &'s Var, items: Span) -> Flow<Vec<RunningMeasure<'s>>> {
        let mut measures = Vec::new();
        for &slot in &var.measures {
            let measured = &self.names.spec.vars[slot];
            let ValueKind::Measure(measure) = &measured.kind else {
                continue;
            };
            let mut allowed = measured.reach(&self.names.values);
            if S::KIND != SourceKind::Reader {
                allowed = self.narrow(slot, allowed)?;
            }
            self.names.values[slot] = allowed;
            let index = match measure {
                Measure::Item(index) => self.work_out(index, var.line).ok(),
                _ => None,
            };
            measures.push(RunningMeasure {
                slot,
                measure,
                allowed,
                index: index.and_then(|index| index.try_into().ok()),
                so_far: measure.of_nothing(items),
            });
        }
        Ok(measures)
    }

    #[inline]
    fn note_item(
        &mut self,
        request: &Request,
        measures: &mut [RunningMeasure],
        index: u64,
        item: i128,
    ) -> Flow {
        if request.var.role.kept {
            self.names.lists[request.slot].push(item);
        }
        let added = measures
            .iter_mut()
            .try_for_each(|running| running.add(index, item));
        added.ok_or_else(|| {
            bad_arithmetic(request.var.line, "has a sum that does not fit in 128 bits")
        })
    }

    fn note_measures(&mut self, measures: &[RunningMeasure]) {
        for running in measures {
            self.names.values[running.slot] = Span::point(running.so_far);
        }
    }
}
