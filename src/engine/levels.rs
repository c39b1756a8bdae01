//! Lines that run through the levels of stacks.

use super::{Machine, Piece};
use crate::board::{Direction, Site};

impl Machine<'_> {
    /// Whether the top of a stack is in a row of so many like it: straight down, level, or sloping.
    pub fn has_line_by_level(&self, pivot: Site, direction: Direction, length: i32) -> bool {
        let (piece, beneath) = (self.state.at(pivot).piece, self.state.beneath(pivot));
        let (level, wanted) = (beneath.len(), length.max(1) as usize - 1);
        let column = beneath.rchunks(wanted.max(1)).next().unwrap_or_default();
        let below: usize = (column.iter().map(|it| usize::from(it.piece == piece))).sum();
        if piece == Piece::NONE || below >= wanted {
            return piece != Piece::NONE;
        }
        for [ray, opposite] in self.equipment().board.axes(pivot, direction) {
            let [down, flat, up] = self.runs_along(ray, wanted, piece, level);
            let [falling, even, rising] = self.runs_along(opposite, wanted, piece, level);
            if (down + rising).max(flat + even).max(up + falling) >= wanted {
                return true;
            }
        }
        false
    }

    /// How far a piece's kind goes on from a level: downwards, level and upwards. Nothing branches on the pieces.
    #[inline(always)]
    fn runs_along(&self, ray: &[Site], most: usize, piece: Piece, level: usize) -> [usize; 3] {
        let (mut runs, mut go_on) = ([0; 3], [true; 3]);
        for (steps, &site) in (1..).zip(&ray[..most.min(ray.len())]) {
            let (beneath, top) = (self.state.beneath(site), self.state.at(site));
            let levels = [level.wrapping_sub(steps), level, level + steps];
            for (slope, level) in levels.into_iter().enumerate() {
                let found = beneath.get(level).unwrap_or(top);
                go_on[slope] &= (found.piece == piece) & (level <= beneath.len());
                runs[slope] += usize::from(go_on[slope]);
            }
        }
        runs
    }
}
