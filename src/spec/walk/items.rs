//! Lists and words. Those with a named index, holes, a grammar or a part in an expression go one
//! item at a time, each kept to what the rules leave open.

use super::request::{Items, ItemsSoFar, Request, has_room};
use super::source::{SourceKind, ValueSource};
use super::state::Walk;
use super::stop::{Flow, WalkStop, bad_arithmetic};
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
            return self.source.list(&request, count);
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
        if var.role.avoided {
            self.earlier.note_avoided(slot, &self.names.lists[slot]);
        }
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
        let whole = &items.request;
        let mirror = self
            .earlier
            .mirror(whole.slot, index)
            .filter(|_| S::KIND != SourceKind::Reader);
        let span = whole.span().meet(mirror.map_or(Span::ALL, Span::point));
        self.move_to(items.list.position, index)?;
        Ok(match items.list.position {
            Some(_) => self.domain(whole.var)?.within(span),
            None if mirror.is_some() => whole.domain.within(span),
            None => whole.domain.clone(),
        })
    }

    fn each_item(&mut self, items: &mut Items<'s>) -> Flow {
        let (slot, var, all) = (items.request.slot, items.request.var, items.request.span());
        let mut so_far = ItemsSoFar::default();
        for index in 0..items.count {
            self.spend(1)?;
            let position = Position {
                index,
                count: items.count,
            };
            let mut request = Request::new(slot, var, self.item_domain(items, index)?);
            (request.item, request.size_cap) = (Some(position), items.request.size_cap);
            if S::KIND != SourceKind::Reader {
                if let Some(order) = var.order {
                    let window =
                        order.window(all, so_far.previous, items.list.distinct, position.later());
                    request.domain = request.domain.within(window);
                }
                for running in &items.measures {
                    request.domain = running.narrow(&request.domain, position, var, all);
                }
                has_room(&request, 1)?;
            }
            let item = self.choose(&request, |walk, item| {
                let fault = walk.earlier.fault(&request, index, item);
                fault.or_else(|| so_far.add(var, item))
            })?;
            self.note_item(&request, &mut items.measures, index, item)?;
            self.terminators.value(var, item);
            self.source.accept(&request, item)?;
        }
        Ok(())
    }

    pub(super) fn word(&mut self, request: &Request<'s>, length: u64) -> Flow {
        let (var, alphabet) = (request.var, request.var.alphabet());
        let mut speller = Speller::new(
            request.slot,
            var,
            length,
            self.start_measures(var, Span::ALL)?,
        );
        let mirrors = (0..length).map_while(|index| self.earlier.mirror(request.slot, index));
        speller.start = mirrors.map(|letter| letter as u8).collect();
        S::spell(self, &mut speller)?;
        let (letters, mut measures) = (speller.letters, speller.measures);
        self.spend(letters.len() as u64)?;
        let mut rows = (0..).zip(&letters).take_while(|_| var.row_rule.is_some());
        if let Some(fault) = rows.find_map(|(at, &it)| self.earlier.fault(request, at, it.into())) {
            return Err(WalkStop::Stuck(fault.to_owned()));
        }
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
