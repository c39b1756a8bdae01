//! Sets of sites, as bits.

use std::ops::Deref;

use smallvec::{SmallVec, smallvec};

use crate::board::Site;

/// Enough for a 19 by 19 board and its hands without touching the heap.
type Owned = SmallVec<[u64; 6]>;

/// A set of sites. Sets that are combined have the same capacity: that of their game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SiteSet<Words = Owned>(Words);

impl<Words: Deref<Target = [u64]>> SiteSet<Words> {
    #[inline]
    pub fn contains(&self, site: Site) -> bool {
        let word = self.0.get(site.index() / 64);
        word.is_some_and(|word| word >> (site.0 % 64) & 1 != 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The sites in ascending order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Site> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| sites_in(index, word))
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

    pub fn nth(&self, mut n: usize) -> Option<Site> {
        for (index, &word) in self.0.iter().enumerate() {
            match n.checked_sub(word.count_ones() as usize) {
                Some(left) => n = left,
                None => return sites_in(index, word).nth(n),
            }
        }
        None
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn to_owned(&self) -> SiteSet {
        SiteSet(Owned::from_slice(&self.0))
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
    pub fn new(capacity: usize) -> Self {
        Self(smallvec![0; capacity.div_ceil(64)])
    }

    #[inline]
    pub fn insert(&mut self, site: Site) {
        self.0[site.index() / 64] |= 1 << (site.0 % 64);
    }

    pub fn add(&mut self, other: &SiteSet<impl Deref<Target = [u64]>>) {
        self.combine(other.words(), |own, other| own | other);
    }

    pub fn keep(&mut self, other: &SiteSet<impl Deref<Target = [u64]>>) {
        self.combine(other.words(), |own, other| own & other);
    }

    pub fn subtract(&mut self, other: &SiteSet<impl Deref<Target = [u64]>>) {
        self.combine(other.words(), |own, other| own & !other);
    }

    #[inline]
    fn combine(&mut self, other: &[u64], combine: impl Fn(u64, u64) -> u64) {
        for (own, &other) in self.0.iter_mut().zip(other) {
            *own = combine(*own, other);
        }
    }
}

impl Extend<Site> for SiteSet {
    fn extend<I: IntoIterator<Item = Site>>(&mut self, sites: I) {
        sites.into_iter().for_each(|site| self.insert(site));
    }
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
