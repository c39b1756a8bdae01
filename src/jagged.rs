//! A list of lists in two allocations.

use std::ops::Index;

/// Rows of unequal length, stored end to end.
#[derive(Clone, Debug)]
pub struct Jagged<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Jagged<T> {
    pub fn push_row(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(self.items.len());
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T> Default for Jagged<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            starts: vec![0],
        }
    }
}

impl<T> Index<usize> for Jagged<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.starts[row]..self.starts[row + 1]]
    }
}

impl<T, Row: IntoIterator<Item = T>> FromIterator<Row> for Jagged<T> {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut jagged = Self::default();
        rows.into_iter().for_each(|row| jagged.push_row(row));
        jagged
    }
}
