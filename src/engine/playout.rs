//! Playing at random until the game is over.

use super::{Machine, MoveKind, Random};
use crate::diagnostic::Diagnostic;
use crate::lower::Filling;

impl Machine<'_> {
    pub fn play_out(&mut self, random: &mut Random) -> Result<(), Diagnostic> {
        if let Some(filling) = &self.rules.filling {
            self.play_until(filling.opening, random)?;
            if !self.may_reach_limit_in(self.equipment().board.len() as u32)
                && self.state.turn.stalemated.len() == 0
            {
                self.fill_board(filling, random)?;
            }
        }
        self.play_until(u32::MAX, random)
    }

    #[inline(never)]
    fn play_until(&mut self, moves: u32, random: &mut Random) -> Result<(), Diagnostic> {
        while !self.state.is_over() && self.state.turn.moves < moves {
            self.play_random(random)?;
        }
        Ok(())
    }

    /// Plays until the game is over, or one site is left.
    #[inline(never)]
    fn fill_board(&mut self, filling: &Filling, random: &mut Random) -> Result<(), Diagnostic> {
        let mut progress = std::mem::take(&mut self.progress);
        filling.begin(&mut progress, self);
        while !self.state.is_over()
            && let Some((piece, site)) = filling.draw(&mut progress, self, random)
        {
            self.begin(MoveKind::Add(piece));
            self.perform_placement(piece, site);
            if filling.note(piece, site, &mut progress, self) {
                self.conclude();
                self.finish(())?;
            } else {
                self.count_move();
            }
            self.pass_turn();
        }
        self.progress = progress;
        Ok(())
    }
}
