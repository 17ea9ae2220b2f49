//! Lists and words. Those with a named index, holes, a grammar or a part in an expression go one
//! item at a time, each kept to what the rules leave open.

use super::measure::{Measures, RunningMeasure};
use super::request::{Flow, Items, ItemsSoFar, Request, bad_arithmetic, stuck};
use super::source::{SourceKind, ValueSource, Walk};
use super::speller::Speller;
use crate::spec::model::{Domain, List, Measure, Position, Slot, Span, ValueKind, Var};

impl<'s, S: ValueSource> Walk<'s, S> {
    pub(super) fn list(&mut self, slot: Slot, list: &'s List) -> Flow {
        let var = &self.names.spec.vars[slot];
        let chooses = S::KIND != SourceKind::Reader;
        let count = self.count(&list.count, var.line)?;
        let different = if list.distinct { count } else { count.min(1) };
        let mut items = Items {
            request: Request::new(slot, var, self.common_domain(var)?),
            count,
            measures: Vec::new(),
        };
        let request = &mut items.request;
        if chooses {
            request.has_room(different)?;
        }
        if !var.role.stepwise {
            return S::list(self, &mut items);
        }
        let all = request.span().hull(Span::point(request.span().lo));
        self.names.values[slot] = all;
        items.measures = self.start_measures(var, all)?;
        if chooses && count > 0 {
            for running in &items.measures {
                request.domain = request.domain.within(match running.measure {
                    Measure::Min => Span::new(running.allowed.lo, i128::MAX),
                    Measure::Max => Span::new(i128::MIN, running.allowed.hi),
                    _ => Span::ALL,
                });
            }
            request.has_room(different)?;
            request.size_cap = request.span().hi;
            if S::KIND == SourceKind::Generator && var.role.sized {
                self.limit_size(request);
                self.names.values[slot] = all;
            }
        }
        S::prepare_items(self, &items)?;
        self.each_item(&mut items)?;
        self.note_measures(&items.measures);
        if var.role.avoided {
            self.earlier.note_avoided(slot, &self.names.lists[slot]);
        }
        Ok(())
    }

    /// Holds every item. Bounds that use the index are taken over its whole range.
    fn common_domain(&mut self, var: &Var) -> Flow<Domain> {
        let Some(position) = var.position() else {
            return self.domain(var);
        };
        self.names.forecast(&[position], 0);
        let span = Span::new(self.names.span(&var.lo).lo, self.names.span(&var.hi).hi);
        Ok(var.outside_holes(span, |end| self.names.span(end)))
    }

    /// What the bounds allow for one item, before the other items have their say.
    pub fn item_domain(&mut self, whole: &Request, index: u64) -> Flow<Domain> {
        let mirror = self.earlier.mirror(whole.slot, index);
        let mirror = mirror.filter(|_| S::KIND != SourceKind::Reader);
        let span = whole.span().meet(mirror.map_or(Span::ALL, Span::point));
        self.move_to(whole.var.position(), index)?;
        Ok(match whole.var.position() {
            Some(_) => self.domain(whole.var)?.within(span),
            None if mirror.is_some() => whole.domain.within(span),
            None => whole.domain.clone(),
        })
    }

    pub fn each_item(&mut self, items: &mut Items<'s>) -> Flow {
        let whole = &items.request;
        let mut so_far = ItemsSoFar::default();
        let var = whole.var;
        let all = whole.span();
        let distinct = var.is_distinct_list();
        for position @ Position { index, .. } in Position::all(items.count) {
            self.spend(1)?;
            let mut request = Request::new(whole.slot, var, self.item_domain(whole, index)?);
            request.item = Some(position);
            request.size_cap = whole.size_cap;
            if S::KIND != SourceKind::Reader {
                if let Some(order) = var.order {
                    let window = order.window(all, so_far.previous, distinct, position.later());
                    request.domain = request.domain.within(window);
                }
                for running in &items.measures {
                    request.domain = running.narrow(&request.domain, position, var, all);
                }
                request.has_room(1)?;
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
        let slot = request.slot;
        let var = request.var;
        let mirrors = (0..length).map_while(|index| self.earlier.mirror(slot, index));
        let mut speller = Speller {
            length,
            letters: Vec::new(),
            start: mirrors.map(|letter| letter as u8).collect(),
            measures: self.start_measures(var, Span::ALL)?,
            var,
            slot,
        };
        S::spell(self, &mut speller)?;
        let letters = &speller.letters;
        self.spend(letters.len() as u64)?;
        if var.is_examined() {
            for (index, letter) in (0..).zip(letters.iter().map(|&it| it.into())) {
                if var.row_rule.is_some() {
                    (self.earlier.fault(request, index, letter)).map_or(Ok(()), stuck)?;
                }
                self.note_item(request, &mut speller.measures, index, letter)?;
            }
        }
        if self.terminators.is_watching() {
            let text = Vec::from_iter(letters.iter().map(|&at| var.alphabet()[usize::from(at)]));
            self.terminators.text(&text, var.mark);
        }
        self.note_measures(&speller.measures);
        Ok(())
    }

    /// Each with the values that later steps leave open to it.
    fn start_measures(&mut self, var: &'s Var, items: Span) -> Flow<Measures<'s>> {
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
                so_far: match measure {
                    Measure::Sum | Measure::Count(_) => 0,
                    Measure::Min => items.hi,
                    Measure::Max | Measure::Item(_) => items.lo,
                },
            });
        }
        Ok(measures)
    }

    #[inline]
    fn note_item(&mut self, of: &Request, measures: &mut Measures, index: u64, item: i128) -> Flow {
        let overflow = "has a sum that does not fit in 128 bits";
        if of.var.role.kept {
            self.names.lists[of.slot].push(item);
        }
        let added = measures.iter_mut().try_for_each(|it| it.add(index, item));
        Ok(added.ok_or_else(|| bad_arithmetic(of.var.line, overflow))?)
    }

    fn note_measures(&mut self, measures: &[RunningMeasure]) {
        for running in measures {
            self.names.values[running.slot] = Span::point(running.so_far);
        }
    }
}
