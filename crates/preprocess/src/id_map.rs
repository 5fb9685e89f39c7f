//! A map from small ids, which one unit after another fills and clears.

pub(crate) struct IdMap<V> {
    values: Vec<Option<V>>,
    used: Vec<u32>,
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        IdMap { values: Vec::new(), used: Vec::new() }
    }
}

impl<V: Copy> IdMap<V> {
    #[inline]
    pub fn get(&self, id: impl Into<u32>) -> Option<V> {
        *self.values.get(id.into() as usize)?
    }

    #[inline]
    pub fn insert(&mut self, id: impl Into<u32>, value: V) {
        let id = id.into();
        if id as usize >= self.values.len() {
            self.values.resize(id as usize + 64, None);
        }
        if self.values[id as usize].replace(value).is_none() {
            self.used.push(id);
        }
    }

    /// Empty, but with its memory.
    pub fn cleared(mut self) -> IdMap<V> {
        for id in self.used.drain(..) {
            self.values[id as usize] = None;
        }
        self
    }
}
