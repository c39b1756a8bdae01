//! A position that a test starts from or ends in, with the way to it.

use crate::bind::Located;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::engine::Machine;
use crate::evidence::Given;
use crate::ludemes::Opening;
use crate::{Game, Move, Position, notation};

#[derive(Clone)]
pub struct Stage {
    pub position: Position,
    pub moves: Vec<String>,
    /// Whether the moves lead here from the game's own start, so that anyone can replay them.
    pub is_from_start: bool,
}

/// Why a stage could not be reached.
pub enum Setback {
    /// The reading lacks something that the evidence names.
    Foreign(Diagnostic),
    /// This move is not legal where the others have led.
    Illegal(Diagnostic, Box<Stage>),
    /// The rules themselves failed.
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Stage {
    pub fn start(game: &Game) -> Result<Self> {
        Ok(Self {
            position: game.start()?,
            moves: Vec::new(),
            is_from_start: true,
        })
    }

    pub fn given(&self, given: &Given) -> Result<Self, Setback> {
        let mut stage = self.clone();
        if given.position.is_some() || given.opening != Opening::default() {
            let game = self.position.game();
            let mut m = self.position.machine();
            given
                .position
                .iter()
                .for_each(|start| start.set_out(&mut m));
            (m.finish(()).and_then(|()| given.opening.adjust(&mut m)))
                .map_err(|failure| Setback::Foreign(failure.or_at(&given.origin)))?;
            stage = Self {
                position: Position::new(game, m)?,
                moves: Vec::new(),
                is_from_start: false,
            };
        }
        match &given.after {
            Some(moves) => stage.after(moves, usize::MAX),
            None => Ok(stage),
        }
    }

    /// Plays the first `count` of some written moves. All of them have to make sense in this game.
    pub fn after(mut self, moves: &Located<String>, count: usize) -> Result<Self, Setback> {
        let equipment = &self.position.game().rules().equipment;
        for text in notation::split(&moves.value) {
            notation::check_names(text, equipment)
                .map_err(|failure| Setback::Foreign(failure.at(&moves.origin)))?;
        }
        for text in notation::split(&moves.value).take(count) {
            match notation::read(text, &self.position).cloned() {
                Ok(chosen) => self.play(&chosen)?,
                Err(failure) => {
                    return Err(Setback::Illegal(failure.at(&moves.origin), Box::new(self)));
                }
            }
        }
        Ok(self)
    }

    /// Plays moves by their indices among the legal ones.
    pub fn along(mut self, path: &[usize]) -> Result<Self> {
        for &index in path {
            let chosen = self.position.moves().get(index).cloned();
            chosen.map_or(Ok(()), |chosen| self.play(&chosen))?;
        }
        Ok(self)
    }

    pub fn play(&mut self, chosen: &Move) -> Result<()> {
        let mut m = self.machine();
        m.play_listed((chosen.draft, &chosen.actions))?;
        self.position = Position::new(self.position.game(), m)?;
        self.moves.push(chosen.to_string());
        Ok(())
    }

    /// The limits on a game's length are no part of its rules, so claims do not meet them.
    pub fn machine(&self) -> Machine<'_> {
        Machine::without_limits(self.position.game().rules(), self.position.state().clone())
    }
}
