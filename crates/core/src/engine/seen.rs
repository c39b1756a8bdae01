//! The hashes of the positions that a game has been through, in order and as a set.

const BUCKETS: usize = 512;

/// A hash table whose chains run through the list, so that the last entry is easily taken back.
#[derive(Debug, Default)]
pub struct Seen {
    hashes: Vec<i64>,
    /// For each hash, the place of the one before it in its bucket. Places count from 1.
    earlier: Vec<u32>,
    /// The place of the last in each bucket. There are no buckets until they are needed.
    latest: Vec<u32>,
    /// Set if it is known that no site will ever have more to tell than its piece and its state.
    pub are_bare: bool,
    /// Sites that were empty in them all, as words. One that is taken back does not give its sites back.
    pub unused: Vec<u64>,
}

impl Seen {
    pub fn hashes(&self) -> &[i64] {
        &self.hashes
    }

    pub fn contains(&self, hash: i64) -> bool {
        let mut place = self.latest.get(bucket(hash)).copied().unwrap_or(0) as usize;
        while place > 0 && self.hashes[place - 1] != hash {
            place = self.earlier[place - 1] as usize;
        }
        place > 0
    }

    pub fn push(&mut self, hash: i64) {
        self.latest.resize(BUCKETS, 0);
        self.hashes.push(hash);
        let before = std::mem::replace(&mut self.latest[bucket(hash)], self.hashes.len() as u32);
        self.earlier.push(before);
    }

    pub fn pop(&mut self) {
        if let Some((hash, before)) = self.hashes.pop().zip(self.earlier.pop()) {
            self.latest[bucket(hash)] = before;
        }
    }

    pub fn clear(&mut self) {
        self.clone_from(&Self::default());
        self.unused.clear();
    }
}

fn bucket(hash: i64) -> usize {
    hash as usize % BUCKETS
}

impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        self.hashes == other.hashes
    }
}

impl Eq for Seen {}

// Written out so that `clone_from` reuses the buffers.
impl Clone for Seen {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.are_bare = source.are_bare;
        if !(self.latest.is_empty() && source.latest.is_empty()) {
            self.hashes.clone_from(&source.hashes);
            self.earlier.clone_from(&source.earlier);
            self.latest.clone_from(&source.latest);
            self.unused.clone_from(&source.unused);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{BUCKETS, Seen};

    #[test]
    fn a_hash_is_there_until_its_first_entry_is_taken_back() {
        let (mut seen, neighbour) = (Seen::default(), 7 + BUCKETS as i64);
        assert!(!seen.contains(7));
        [7, neighbour, 7].into_iter().for_each(|it| seen.push(it));
        for expected in [[true, true], [true, true], [true, false], [false, false]] {
            assert_eq!([7, neighbour].map(|hash| seen.contains(hash)), expected);
            seen.pop();
        }
        assert_eq!(seen, Seen::default());
    }
}
