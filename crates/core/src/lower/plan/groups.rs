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
    pub fn has_several(mut self) -> bool {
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

    /// Takes out of `stones` the first group that has one of `seeds`, and gives it with the sites next to it.
    #[inline]
    pub fn take_group(
        &self,
        seeds: Bits<WORDS>,
        stones: &mut Bits<WORDS>,
    ) -> Option<[Bits<WORDS>; 2]> {
        let seed = (seeds & *stones).pop()?;
        let (mut group, mut around) = (Bits::only(seed), self.0[seed.index()]);
        loop {
            let ring = around & *stones & !group;
            if ring == Bits::NONE {
                *stones = *stones & !group;
                return Some([group, around]);
            }
            (group, around) = (group | ring, around | self.around(ring));
        }
    }
}
