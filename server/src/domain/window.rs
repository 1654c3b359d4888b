//! The newest rows of a long list, and how they have changed since the last batch.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::limits::LOBBY_ROWS;

pub struct Window<Row> {
    /// By age, each with the id by which clients know it.
    rows: BTreeMap<i64, (String, Row)>,
    shown: BTreeMap<i64, String>,
    touched: BTreeMap<i64, String>,
    has_moved: bool,
}

impl<Row: Clone> Window<Row> {
    pub fn new() -> Self {
        Self {
            rows: BTreeMap::new(),
            shown: BTreeMap::new(),
            touched: BTreeMap::new(),
            has_moved: false,
        }
    }

    pub fn set(&mut self, key: i64, id: String, row: Row) {
        if self.shown.contains_key(&key) {
            self.touched.insert(key, id.clone());
        }
        self.has_moved |= self.rows.insert(key, (id, row)).is_none();
    }

    pub fn replace(&mut self, rows: Vec<(i64, String, Row)>) {
        self.rows.clear();
        self.has_moved = true;
        rows.into_iter()
            .for_each(|(key, id, row)| self.set(key, id, row));
    }

    pub fn remove(&mut self, key: i64) {
        self.has_moved |= self.rows.remove(&key).is_some();
    }

    /// The rows that the next batch will leave shown, the newest first.
    pub fn newest(&self) -> impl Iterator<Item = &Row> {
        self.rows
            .values()
            .rev()
            .take(LOBBY_ROWS)
            .map(|(_, row)| row)
    }

    /// Oldest first. The next batch holds every row that differs from any snapshot given since.
    pub fn snapshot(&mut self) -> Vec<Row> {
        self.slide();
        self.shown
            .keys()
            .filter_map(|key| Some(self.rows.get(key)?.1.clone()))
            .collect()
    }

    /// The rows that are new or changed, and the ids of those that are gone.
    pub fn batch(&mut self) -> (Vec<Row>, Vec<String>) {
        self.slide();
        let (mut changed, mut gone) = (Vec::new(), Vec::new());
        for (key, id) in std::mem::take(&mut self.touched) {
            match self
                .rows
                .get(&key)
                .filter(|_| self.shown.contains_key(&key))
            {
                Some((_, row)) => changed.push(row.clone()),
                None => gone.push(id),
            }
        }
        (changed, gone)
    }

    fn slide(&mut self) {
        if !std::mem::take(&mut self.has_moved) {
            return;
        }
        let newest: BTreeSet<i64> = self.rows.keys().rev().take(LOBBY_ROWS).copied().collect();
        self.touched
            .extend(self.shown.extract_if(.., |key, _| !newest.contains(key)));
        for (key, (id, _)) in self.rows.iter().rev().take(LOBBY_ROWS) {
            if !self.shown.contains_key(key) {
                self.shown.insert(*key, id.clone());
                self.touched.insert(*key, id.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_snapshot_with_the_later_batches_gives_the_present_rows() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut window = Window::new();
        let mut readers: Vec<BTreeMap<i64, u32>> = Vec::new();
        for turn in 0..20_000 {
            let key = random.i64(0..500);
            match random.u8(0..100) {
                0 => readers.push(window.snapshot().into_iter().collect()),
                1 => {
                    let (changed, gone) = window.batch();
                    let truth: BTreeMap<_, _> = window.snapshot().into_iter().collect();
                    assert!(truth.len() <= LOBBY_ROWS);
                    for reader in readers.iter_mut().rev().take(5) {
                        gone.iter()
                            .for_each(|id| _ = reader.remove(&id.parse().unwrap()));
                        reader.extend(changed.iter().copied());
                        assert_eq!(*reader, truth);
                    }
                }
                2..50 => window.remove(key),
                _ => window.set(key, key.to_string(), (key, turn)),
            }
        }
    }
}
