//! Several small random numbers from one large one.

use rand::Rng;

use super::Random;

/// A random fraction, read off digit by digit in any bases.
///
/// The bias of the digits taken together is under the product of their bases in 2^64.
pub struct Digits(u64);

impl Digits {
    #[inline]
    pub fn new(random: &mut Random) -> Self {
        Self(random.next_u64())
    }

    #[inline]
    pub fn below(&mut self, base: usize) -> usize {
        let scaled = u128::from(self.0) * base as u128;
        self.0 = scaled as u64;
        (scaled >> 64) as usize
    }
}

/// A generator that is one number ahead, so that a loop need not wait for it after a mispredicted branch.
pub struct Ahead<'r> {
    random: &'r mut Random,
    next: Digits,
}

impl<'r> Ahead<'r> {
    #[inline(always)]
    pub fn new(random: &'r mut Random) -> Self {
        Self {
            next: Digits::new(random),
            random,
        }
    }

    #[inline(always)]
    pub fn digits(&mut self) -> Digits {
        std::mem::replace(&mut self.next, Digits::new(self.random))
    }
}
