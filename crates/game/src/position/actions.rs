//! Stepping by number, with no text and no allocation.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use krida_syntax::diagnostic::{Diagnostic, Result};

use super::{Move, Position, StepKind};

/// The number of a move, below [`Game::num_actions`](crate::Game::num_actions).
pub type Action = usize;

impl Position {
    /// The number of each of [the legal moves](Self::moves), in the same order.
    ///
    /// No two are alike, and each stands for the same two sites in every position of one reading.
    /// Where more moves join two sites than the rules seemed to allow, the excess takes the game's
    /// last 64 numbers, which stand for no sites in particular.
    ///
    /// ```
    /// fn count(position: &mut krida::Position, depth: u32) -> Result<u64, krida::Error> {
    ///     let mut total = u64::from(depth == 0);
    ///     for index in (0..position.legal_actions().len()).filter(|_| depth > 0) {
    ///         position.apply_action(position.legal_actions()[index])?;
    ///         total += count(position, depth - 1)?;
    ///         position.undo();
    ///     }
    ///     Ok(total)
    /// }
    /// assert_eq!(count(&mut krida::Game::load("chess")?.start()?, 3)?, 8902);
    /// # Ok::<(), krida::Error>(())
    /// ```
    #[inline]
    pub fn legal_actions(&self) -> &[Action] {
        self.legal.numbered(|| self.game().numbering())
    }

    /// Plays the move that has this number. Like [`Self::undo`], it allocates nothing of its own
    /// once its buffers have grown, unless the game has secrets.
    ///
    /// # Errors
    ///
    /// As for [`Self::play`].
    pub fn apply_action(&mut self, action: Action) -> Result<()> {
        self.advance(StepKind::Move(self.index_of_action(action)?), None)?;
        self.legal.number(self.owned.borrow_owner().numbering());
        Ok(())
    }

    /// The legal move that has this number.
    ///
    /// ```
    /// let position = krida::Game::load("chess")?.start()?;
    /// let action = position.action_of(&position.find_move("G1-F3")?)?;
    /// assert_eq!(position.move_of(action)?.to_string(), "G1-F3");
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn move_of(&self, action: Action) -> Result<Move> {
        Ok(self.moves()[self.index_of_action(action)?].clone())
    }

    /// The number of a legal move.
    ///
    /// # Errors
    ///
    /// If it is not legal here.
    pub fn action_of(&self, legal: &Move) -> Result<Action> {
        Ok(self.legal_actions()[self.index_of(legal)?])
    }

    /// A hash of all that the rules can tell about the position, for a table of transpositions.
    /// It leaves out how near the limits of turns and moves are, and may change with a release.
    ///
    /// ```
    /// let after = |moves: [&str; 3]| {
    ///     let mut position = krida::Game::load("tic-tac-toe")?.start()?;
    ///     moves.iter().try_for_each(|text| position.play(&position.find_move(text)?))?;
    ///     Ok::<_, krida::Error>(position.key())
    /// };
    /// assert_eq!(after(["A1", "B2", "C3"])?, after(["C3", "B2", "A1"])?);
    /// assert_ne!(after(["A1", "B2", "C3"])?, after(["B2", "A1", "C3"])?);
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn key(&self) -> u64 {
        thread_local!(static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        BYTES.with_borrow_mut(|bytes| {
            bytes.clear();
            self.game()
                .key_layout()
                .pack(self.game().rules(), self.state(), bytes);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
        })
    }

    #[inline]
    pub(super) fn index_of_action(&self, action: Action) -> Result<usize, Diagnostic> {
        let index = self.legal_actions().iter().position(|&it| it == action);
        index.ok_or_else(|| {
            Diagnostic::error("illegal-move", format!("action {action} is not legal here"))
        })
    }
}
