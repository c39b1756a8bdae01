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

    /// Plays until the game is over, or the board is full.
    #[inline(never)]
    fn fill_board(&mut self, filling: &Filling, random: &mut Random) -> Result<(), Diagnostic> {
        let mut progress = std::mem::take(&mut self.progress);
        filling.begin(&mut progress, self);
        let (mut mover, mut quiet_moves) = (self.state.turn.mover, 0);
        while let Some((piece, site)) = filling.draw(mover, &mut progress, random) {
            self.place(piece, site);
            if !filling.note(piece, site, &mut progress, self) {
                (mover, quiet_moves) = (self.state.turn.active.after(mover), quiet_moves + 1);
                continue;
            }
            self.catch_up(std::mem::take(&mut quiet_moves));
            self.begin(MoveKind::Add(piece));
            self.note_last(site.into(), site.into(), false);
            self.conclude();
            self.pass_turn();
            self.finish(())?;
            if self.state.is_over() {
                break;
            }
            mover = self.state.turn.mover;
        }
        self.progress = progress;
        Ok(())
    }

    /// Counts and hands on the turns of moves that have been made, and that ended nothing.
    fn catch_up(&mut self, moves: u32) {
        // Whole rounds change only the counts, as long as one move is left to set all else.
        let players = u32::from(self.state.turn.active.len());
        let skipped = match players {
            2.. => moves.saturating_sub(1) / players * players,
            _ => 0,
        };
        self.state.turn.turns += skipped;
        self.state.turn.moves += moves;
        self.raise_counter(moves);
        for _ in skipped..moves {
            self.begin(MoveKind::Other);
            self.pass_turn();
        }
    }
}
