//! The moves and throws that have led to a position.

use krida_core::engine::{Chance, Checkpoints, Throw};
use krida_syntax::diagnostic::Result;

use super::{Move, Position, StepKind};

impl Position {
    /// The last moves that have led here, in order: as many as there are, up to `most`.
    ///
    /// ```
    /// let mut position = krida::Game::load("tic-tac-toe")?.start()?;
    /// position.play_text("A1 B2 C3")?;
    /// assert_eq!(format!("{:?}", position.last_moves(2)), "[Move(B2), Move(C3)]");
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn last_moves(&self, most: usize) -> Vec<Move> {
        let mut earlier = self.clone();
        let mut moves = Vec::from_iter(std::iter::from_fn(|| earlier.take_back()).take(most));
        moves.reverse();
        moves
    }

    /// All those moves with every throw among them, the one for the coming move too.
    /// [`Self::play_text`] reads them.
    pub fn transcript(&self) -> Vec<String> {
        let (mut earlier, mut texts) = (self.clone(), Vec::from_iter(self.throw()));
        while let Some(played) = earlier.take_back() {
            texts.push(played.to_string());
            texts.extend(earlier.throw());
        }
        texts.reverse();
        texts
    }

    /// Becomes the start that [`Game::start_with_seed`](crate::Game::start_with_seed) gives, in
    /// the buffers that it has.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn restart(&mut self, seed: u64) -> Result<()> {
        self.steps.clear();
        self.checkpoints.copy_from(&Checkpoints::default());
        self.past = None;
        self.legal.rewind();
        self.advance(StepKind::Start, Some(Chance::seeded(seed)))?;
        self.number_if_in_use();
        Ok(())
    }

    /// Plays the legal move with this index, with the throw that follows it elsewhere.
    #[doc(hidden)]
    pub fn follow(&mut self, index: usize, throw: Throw) -> Result<()> {
        let chance = self.chance().clone().giving(throw);
        self.advance(StepKind::Move(index), Some(chance))
    }

    fn take_back(&mut self) -> Option<Move> {
        let StepKind::Move(index) = self.steps.last()?.kind else {
            return None;
        };
        self.retreat();
        self.moves().get(index).cloned()
    }
}
