//! Degenerate geometry. Pairs of numbers are put on one line, or on a small tilted grid, which
//! gives repeated and collinear points, parallels, right angles and points on one circle, with
//! coordinates of any size.

use crate::rng::Rng;
use crate::spec::model::Span;
use crate::spec::pattern::{magnitude, uniform};

pub struct Figure {
    origin: [i128; 2],
    direction: [i128; 2],
    /// How many steps a point may lie from the origin, along the direction and across it.
    reach: [i128; 2],
    /// Some points miss by one.
    wobbles: bool,
    point: [i128; 2],
}

impl Figure {
    /// `points` is how many are to come, if that is known.
    pub fn new(rng: &mut Rng, span: Span, points: u64) -> Self {
        let width = span.width().min(1 << 100) as i128;
        let along = rng.pick(&[1, 2, 3, 6, points.into()]);
        let across = if rng.one_in(2) { 0 } else { along.min(3) };
        let longest = (width / (4 * along)).max(1);
        let step = match rng.below(3) {
            0 => 1,
            1 => (magnitude(rng, longest as u128) as i128).max(1),
            _ => longest,
        };
        let any = [0, 1].map(|_| uniform(rng, Span::new(-step, step)));
        let straight = [[step, 0], [0, step], [step, step], [step, -step]];
        let direction = *straight.get(rng.index(7)).unwrap_or(&any);
        let extent = along * (direction[0].abs() + direction[1].abs());
        let lo = span.nearest(span.lo.saturating_add(extent));
        let room = Span::new(lo, span.hi.saturating_sub(extent).max(lo));
        let centre = rng.one_in(3).then(|| room.nearest(0));
        Self {
            origin: [0, 1].map(|_| centre.unwrap_or_else(|| uniform(rng, room))),
            direction,
            reach: [along, across],
            wobbles: rng.one_in(4),
            point: [0; 2],
        }
    }

    /// Axis 0, the x, starts a new point.
    pub fn coordinate(&mut self, rng: &mut Rng, axis: usize) -> i128 {
        if axis == 0 {
            let [along, across] = self.reach.map(|most| uniform(rng, Span::new(-most, most)));
            let [dx, dy] = self.direction;
            self.point = [along * dx - across * dy, along * dy + across * dx];
        }
        let misses = self.wobbles && rng.one_in(4);
        let miss = if misses { rng.pick(&[-1, 1]) } else { 0 };
        self.origin[axis].saturating_add(self.point[axis] + miss)
    }
}
