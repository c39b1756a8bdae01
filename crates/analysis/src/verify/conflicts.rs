//! Finds the smallest sets of claims that no reading satisfies together.

use std::collections::BTreeSet;

pub const MOST_CONFLICTS: usize = 50;

/// The search is exponential in the worst case, so it takes this many steps at most.
const MOST_STEPS: usize = 1_000_000;

pub struct Conflicts {
    /// Each is minimal, and the smallest come first. Claims go by their indices.
    pub sets: Vec<BTreeSet<usize>>,
    pub is_complete: bool,
}

/// A conflict has, for every reading, one of the claims that are `refuted` in it.
pub fn find(refuted: &[BTreeSet<usize>]) -> Conflicts {
    let mut search = ConflictSearch {
        refuted: BTreeSet::from_iter(refuted).into_iter().collect(),
        found: Vec::new(),
        steps: 0,
        was_too_small: true,
    };
    let mut size = 0;
    while search.was_too_small && !search.is_spent() {
        (size, search.was_too_small) = (size + 1, false);
        search.extend(&mut BTreeSet::new(), size, &BTreeSet::new());
    }
    let is_complete = !search.is_spent();
    search.found.truncate(MOST_CONFLICTS);
    search
        .found
        .sort_by_cached_key(|set| (set.len(), set.clone()));
    Conflicts {
        sets: search.found,
        is_complete,
    }
}

struct ConflictSearch<'a> {
    refuted: Vec<&'a BTreeSet<usize>>,
    found: Vec<BTreeSet<usize>>,
    steps: usize,
    was_too_small: bool,
}

impl ConflictSearch<'_> {
    /// Adds claims to `chosen`, up to `size`, until no reading survives it.
    fn extend(&mut self, chosen: &mut BTreeSet<usize>, size: usize, barred: &BTreeSet<usize>) {
        self.steps += 1;
        if self.is_spent() || self.found.iter().any(|known| known.is_subset(chosen)) {
            return;
        }
        let survivors = self
            .refuted
            .iter()
            .filter(|claims| claims.is_disjoint(chosen));
        let Some(&survivor) = survivors.min_by_key(|claims| claims.len()) else {
            return self.found.push(chosen.clone());
        };
        if chosen.len() == size {
            self.was_too_small = true;
            return;
        }
        let mut barred = barred.clone();
        for &claim in survivor {
            if barred.insert(claim) {
                chosen.insert(claim);
                self.extend(chosen, size, &barred);
                chosen.remove(&claim);
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.steps > MOST_STEPS || self.found.len() > MOST_CONFLICTS
    }
}

#[cfg(test)]
mod tests {
    use krida_core::engine::Random;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_finds_what_trying_every_set_finds() {
        let mut random = Random::seed_from_u64(3);
        let set = |bits: u32| BTreeSet::from_iter((0..7).filter(|claim| bits >> claim & 1 == 1));
        for _ in 0..300 {
            let readings = Vec::from_iter(
                (0..random.random_range(1..7)).map(|_| random.random_range(1..128_u32)),
            );
            let is_conflict = |bits: u32| readings.iter().all(|refuted| refuted & bits != 0);
            let is_minimal = |&bits: &u32| {
                is_conflict(bits)
                    && set(bits)
                        .iter()
                        .all(|claim| !is_conflict(bits ^ 1 << claim))
            };
            let mut expected = Vec::from_iter((1..128).filter(is_minimal).map(set));
            expected.sort_by_cached_key(|set| (set.len(), set.clone()));
            let found = find(&Vec::from_iter(readings.iter().copied().map(set)));
            assert_eq!((found.sets, found.is_complete), (expected, true));
        }
    }

    #[test]
    fn it_says_when_there_are_more() {
        let pairs = Vec::from_iter((0..10).map(|pair| BTreeSet::from([2 * pair, 2 * pair + 1])));
        let found = find(&pairs);
        assert_eq!(
            (found.sets.len(), found.is_complete),
            (MOST_CONFLICTS, false)
        );
    }
}
