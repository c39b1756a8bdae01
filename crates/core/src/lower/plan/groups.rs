//! Groups of stones and their liberties, as bitboards of a fixed number of words.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use krida_board::{Board, Direction, Site};

#[derive(Clone, Copy, PartialEq)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn of(words: &[u64]) -> Self {
        Self(array::from_fn(|index| {
            words.get(index).copied().unwrap_or(0)
        }))
    }

    #[inline(always)]
    pub fn only(site: Site) -> Self {
        Self(array::from_fn(|index| {
            u64::from(index == site.index() / 64) << (site.0 % 64)
        }))
    }

    /// Takes out the lowest site.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Site> {
        let (mut lowest, mut is_first) = (0, true);
        for word in &mut self.0 {
            lowest += u32::from(is_first) * word.trailing_zeros();
            (*word, is_first) = (
                *word & word.wrapping_sub(is_first.into()),
                is_first & (*word == 0),
            );
        }
        (!is_first).then_some(Site(lowest))
    }

    #[inline(always)]
    fn has_several(mut self) -> bool {
        self.pop();
        self != Self::NONE
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|index| !self.0[index]))
    }
}

/// Some whole groups, and the sites that are next to their stones.
#[derive(Clone, Copy)]
pub struct Groups<const WORDS: usize> {
    pub stones: Bits<WORDS>,
    pub around: Bits<WORDS>,
}

impl<const WORDS: usize> Groups<WORDS> {
    const NONE: Self = Self {
        stones: Bits::NONE,
        around: Bits::NONE,
    };
}

/// By site: those that are one step from it.
pub struct Neighbours<const WORDS: usize>(Vec<Bits<WORDS>>);

impl<const WORDS: usize> Neighbours<WORDS> {
    /// Unless the board is too large, or a step cannot be taken back.
    pub fn of(board: &Board, way: Direction) -> Option<Self> {
        (board.len() <= 64 * WORDS).then_some(())?;
        let of_site = |from| {
            (board.steps(from, way).iter()).try_fold(Bits::NONE, |all, &to| {
                (board.steps(to, way).contains(&from)).then(|| all | Bits::only(to))
            })
        };
        board.sites().map(of_site).collect::<Option<_>>().map(Self)
    }

    /// The sites that are next to any of these.
    #[inline]
    pub fn around(&self, mut sites: Bits<WORDS>) -> Bits<WORDS> {
        let mut around = Bits::NONE;
        while let Some(site) = sites.pop() {
            around = around | self.0[site.index()];
        }
        around
    }

    /// Of the groups of `stones` that touch some sites: those with several liberties, and the others.
    #[inline]
    pub fn by_liberties(
        &self,
        mut stones: Bits<WORDS>,
        sites: Bits<WORDS>,
        empty: Bits<WORDS>,
    ) -> [Groups<WORDS>; 2] {
        let (seeds, mut sorted) = (self.around(sites), [Groups::NONE; 2]);
        while let Some(seed) = (seeds & stones).pop() {
            let group = self.group_at(seed, stones);
            let alike = &mut sorted[usize::from(!(group.around & empty).has_several())];
            (alike.stones, alike.around) =
                (alike.stones | group.stones, alike.around | group.around);
            stones = stones & !group.stones;
        }
        sorted
    }

    #[inline]
    fn group_at(&self, seed: Site, among: Bits<WORDS>) -> Groups<WORDS> {
        let (mut stones, mut around) = (Bits::only(seed), self.0[seed.index()]);
        while let ring = around & among & !stones
            && ring != Bits::NONE
        {
            (stones, around) = (stones | ring, around | self.around(ring));
        }
        Groups { stones, around }
    }
}
