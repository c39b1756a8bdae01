//! The sites that moves join, on a board of one word.

use krida_board::Site;

use crate::engine::{Flow, GO_ON, STOP, ones};
use crate::ludemes::moves::Ends;

/// They may be added in any order, and come out sorted.
pub struct Pairs {
    /// By the site that they start from: where the moves end.
    ends: [u64; Self::SITES],
    origins: u64,
}

impl Default for Pairs {
    #[inline(always)]
    fn default() -> Self {
        Self {
            ends: [0; Self::SITES],
            origins: 0,
        }
    }
}

impl Pairs {
    pub const SITES: usize = 64;

    /// Stops if one of these is there already.
    #[inline(always)]
    pub fn add(&mut self, from: Site, ends: u64) -> Flow {
        let known = &mut self.ends[from.index() % Self::SITES];
        let flow = if *known & ends == 0 { GO_ON } else { STOP };
        *known |= ends;
        self.origins |= u64::from(ends != 0) << (from.index() % Self::SITES);
        flow
    }

    /// It is one loop with no other branch, since the number of a piece's moves cannot be foreseen.
    pub fn append_to(&mut self, ends: &mut Vec<Ends>) {
        while let Some(from) = ones(self.origins).next() {
            let left = &mut self.ends[from as usize % Self::SITES];
            let to = left.trailing_zeros();
            *left &= left.wrapping_sub(1);
            self.origins ^= u64::from(*left == 0) << from;
            ends.push(Ends { from, to });
        }
    }
}
