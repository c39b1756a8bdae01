//! Sets of sites, as bits.

use std::ops::{Deref, Range};

use krida_board::Site;
use smallvec::{SmallVec, smallvec};

use super::{Digits, Random};

/// Enough for a 19 by 19 board and its hands without touching the heap.
const INLINE: usize = 6;

/// They are the digits of one number, which is long enough even on the largest board.
const GUESSES: usize = 3;

type Owned = SmallVec<[u64; INLINE]>;

/// A set of sites. Sets that are combined have the same capacity: that of their game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SiteSet<Words = Owned>(Words);

impl<Words: Deref<Target = [u64]>> SiteSet<Words> {
    #[inline]
    pub fn contains(&self, site: Site) -> bool {
        let word = self.0.get(site.index() / 64);
        word.is_some_and(|word| word >> (site.0 % 64) & 1 != 0)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many of the sites are also in `other`.
    #[inline]
    pub fn len_in(&self, other: &SiteSet) -> usize {
        let pairs = self.0.iter().zip(other.words());
        pairs
            .map(|(own, other)| (own & other).count_ones() as usize)
            .sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn meets(&self, other: &SiteSet<impl Deref<Target = [u64]>>) -> bool {
        let mut pairs = self.0.iter().zip(other.words());
        pairs.any(|(own, other)| own & other != 0)
    }

    /// The sites in ascending order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Site> {
        sites_of_words(self.0.iter().copied())
    }

    /// Visits the sites that are also in `other`, in ascending order.
    #[inline(always)]
    pub fn for_each_in(&self, other: &SiteSet, mut visit: impl FnMut(Site)) {
        for (index, (own, other)) in self.0.iter().zip(other.words()).enumerate() {
            for site in sites_in(index, own & other) {
                visit(site);
            }
        }
    }

    /// The sites that are also in `other`, in ascending order.
    #[inline(always)]
    pub fn iter_in(&self, other: &SiteSet) -> impl Iterator<Item = Site> {
        sites_of_words(self.0.iter().zip(other.words()).map(|(a, b)| a & b))
    }

    pub fn nth(&self, mut n: usize) -> Option<Site> {
        for (index, &word) in self.0.iter().enumerate() {
            match n.checked_sub(word.count_ones() as usize) {
                Some(left) => n = left,
                None => return Some(Site(index as u32 * 64 + nth_one(word, n))),
            }
        }
        None
    }

    /// One of the sites at random. All are below `bound`.
    #[inline(always)]
    pub fn choose(&self, bound: usize, random: &mut Random) -> Option<Site> {
        // Most sets are dense enough for a few guesses to find one.
        let mut digits = Digits::new(random);
        for _ in 0..GUESSES {
            let guess = Site(digits.below(bound) as u32);
            if self.contains(guess) {
                return Some(guess);
            }
        }
        self.choose_by_rank(random)
    }

    /// The same, for a set that is likely to be sparse.
    #[inline(never)]
    pub fn choose_by_rank(&self, random: &mut Random) -> Option<Site> {
        self.nth(Digits::new(random).below(self.len()))
    }

    #[inline]
    pub fn first(&self) -> Option<Site> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(Site(index as u32 * 64 + self.0[index].trailing_zeros()))
    }

    /// The sites that are also in `other`.
    #[inline]
    pub fn among(&self, other: &SiteSet<impl Deref<Target = [u64]>>) -> SiteSet {
        let mut sites = self.to_owned();
        sites.keep(other);
        sites
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn to_owned(&self) -> SiteSet {
        // A copy of unknown length would be a call, which costs more than these few words.
        let words = self.words();
        let copy = match *words {
            [a] => [a, 0, 0, 0, 0, 0],
            [a, b] => [a, b, 0, 0, 0, 0],
            _ if words.len() > INLINE => return SiteSet(Owned::from_slice(words)),
            _ => std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)),
        };
        SiteSet(Owned::from_buf_and_len(copy, words.len()))
    }
}

impl<'a> SiteSet<&'a [u64]> {
    #[inline]
    pub fn borrowed(words: &'a [u64]) -> Self {
        Self(words)
    }
}

impl SiteSet {
    /// The empty set with room for the sites below `capacity`.
    #[inline]
    pub fn new(capacity: usize) -> Self {
        match capacity.div_ceil(64) {
            words @ ..=INLINE => Self(Owned::from_buf_and_len([0; INLINE], words)),
            words => Self(smallvec![0; words]),
        }
    }

    #[inline]
    pub fn insert(&mut self, site: Site) {
        self.0[site.index() / 64] |= 1 << (site.0 % 64);
    }

    /// The same with no branch, for a condition that cannot be foreseen.
    #[inline]
    pub fn insert_if(&mut self, site: Site, holds: bool) {
        self.0[site.index() / 64] |= u64::from(holds) << (site.0 % 64);
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// Adds the sites with these numbers.
    pub fn fill(&mut self, numbers: Range<u32>) {
        for (word, first) in self.0.iter_mut().zip((0..).step_by(64)) {
            let from = |number: u32| u64::MAX.unbounded_shl(number.saturating_sub(first));
            *word |= from(numbers.start) & !from(numbers.end);
        }
    }

    /// Takes a site out, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, site: Site) -> bool {
        let (word, bit) = (&mut self.0[site.index() / 64], 1 << (site.0 % 64));
        let was_there = *word & bit != 0;
        *word &= !bit;
        was_there
    }

    #[inline]
    pub fn add(&mut self, other: &SiteSet<impl Deref<Target = [u64]>>) {
        self.combine(other.words(), |own, other| own | other);
    }

    #[inline]
    pub fn keep(&mut self, other: &SiteSet<impl Deref<Target = [u64]>>) {
        self.combine(other.words(), |own, other| own & other);
    }

    #[inline]
    pub fn subtract(&mut self, other: &SiteSet<impl Deref<Target = [u64]>>) {
        self.combine(other.words(), |own, other| own & !other);
    }

    #[inline]
    fn combine(&mut self, other: &[u64], combine: impl Fn(u64, u64) -> u64) {
        // The general loop takes longer to set up than the usual word or two take to do.
        match (&mut self.0[..], other) {
            ([own], [other]) => *own = combine(*own, *other),
            ([a, b], [c, d]) => (*a, *b) = (combine(*a, *c), combine(*b, *d)),
            (own, _) => (own.iter_mut().zip(other)).for_each(|(a, b)| *a = combine(*a, *b)),
        }
    }
}

impl Extend<Site> for SiteSet {
    fn extend<I: IntoIterator<Item = Site>>(&mut self, sites: I) {
        sites.into_iter().for_each(|site| self.insert(site));
    }
}

#[inline(always)]
pub(super) fn sites_of_words(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = Site> {
    let (mut word, mut next) = (0_u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            (word, next) = (words.next()?, next + 64);
        }
        let site = Site(next - 64 + word.trailing_zeros());
        word &= word - 1;
        Some(site)
    })
}

/// The sites that the word at `index` of a set stands for.
#[inline]
fn sites_in(index: usize, word: u64) -> impl Iterator<Item = Site> {
    ones(word).map(move |bit| Site(index as u32 * 64 + bit))
}

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The place of the set bit that has `n` others below it. No branch depends on the bits.
#[inline]
fn nth_one(bits: u64, n: usize) -> u32 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let pairs = bits - (bits >> 1 & (EACH_BYTE * 0x55));
    let nibbles = (pairs & (EACH_BYTE * 0x33)) + (pairs >> 2 & (EACH_BYTE * 0x33));
    let running_totals = ((nibbles + (nibbles >> 4)) & (EACH_BYTE * 0x0f)).wrapping_mul(EACH_BYTE);
    // A byte keeps its top bit if the total so far is at most `n`, so that the bit lies beyond it.
    let passed = ((n as u64 | 0x80) * EACH_BYTE - running_totals) >> 7 & EACH_BYTE;
    let start = (passed.wrapping_mul(EACH_BYTE) >> 56) as u32 * 8;
    let left = n as u64 - (running_totals << 8 >> start & 0xff);
    start + u32::from(ONES_OF_BYTES[usize::from((bits >> start) as u8)][left as usize % 8])
}

/// By byte: the places of its set bits.
static ONES_OF_BYTES: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut left, mut rank) = (byte as u8, 0);
        while left != 0 {
            table[byte][rank] = left.trailing_zeros() as u8;
            (left, rank) = (left & (left - 1), rank + 1);
        }
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::{nth_one, ones};
    use crate::engine::Random;

    #[test]
    fn every_set_bit_is_found_by_its_rank() {
        let mut random = Random::seed_from_u64(1);
        let words = (0..200).map(|shift| random.next_u64() & random.next_u64() << (shift % 64));
        for bits in words.chain([u64::MAX, 1, 1 << 63]) {
            for (rank, place) in ones(bits).enumerate() {
                assert_eq!(nth_one(bits, rank), place);
            }
        }
    }
}
