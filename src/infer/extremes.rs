//! The least and the most that was seen.

#[derive(Clone, Copy, PartialEq)]
pub struct Extremes {
    pub least: i128,
    pub most: i128,
}

impl Default for Extremes {
    fn default() -> Self {
        let (least, most) = (i128::MAX, i128::MIN);
        Self { least, most }
    }
}

impl Extremes {
    pub fn add(&mut self, value: i128) {
        (self.least, self.most) = (self.least.min(value), self.most.max(value));
    }

    /// How many integers lie within them.
    pub fn breadth(self) -> f64 {
        (self.most.saturating_sub(self.least) as f64 + 1.0).max(1.0)
    }

    pub fn only(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }
}
