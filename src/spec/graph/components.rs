//! The connected components of a graph, as disjoint sets of indices that are joined by size.

#[derive(Default)]
pub struct Components {
    /// For a root, minus the size of its set. An index past the end is alone.
    parents: Vec<i32>,
    pub joins: u64,
}

impl Components {
    pub fn join(&mut self, ends: [usize; 2]) {
        let [a, b] = ends.map(|end| self.root(end));
        if a != b {
            let length = self.parents.len().max(a.max(b) + 1);
            self.parents.resize(length, -1);
            let is_smaller = self.parents[a] > self.parents[b];
            let (small, large) = if is_smaller { (a, b) } else { (b, a) };
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
            self.joins += 1;
        }
    }

    /// The same for all of one component.
    pub fn root(&self, mut index: usize) -> usize {
        while let Some(&parent @ 0..) = self.parents.get(index) {
            index = parent as usize;
        }
        index
    }
}
