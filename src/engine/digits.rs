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
