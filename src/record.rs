//! A game as far as it has been played.

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Chance, Machine, MoveKind, Player, State};
use crate::ludemes::Opening;
use crate::{Game, Move, Position};

/// The moves so far, with all that is needed to play them again.
pub struct Record {
    /// The game as the user named it: a path, or the name of a game at hand.
    pub name: String,
    pub opening: Opening,
    played: Vec<Played>,
    position: Position,
}

pub struct Played {
    pub chosen: Move,
    pub before: State,
}

impl Record {
    /// `game` was loaded by this name, with this opening.
    pub fn new(name: &str, opening: Opening, game: &Game) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            opening,
            played: Vec::new(),
            position: game.start()?,
        })
    }

    pub fn game(&self) -> &Game {
        self.position.game()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn played(&self) -> &[Played] {
        &self.played
    }

    pub fn move_texts(&self) -> Vec<String> {
        let text = |played: &Played| played.chosen.to_string();
        self.played.iter().map(text).collect()
    }

    /// The state that follows the move with this index.
    pub fn state_after(&self, index: usize) -> &State {
        let next = self.played.get(index + 1);
        next.map_or(self.position.state(), |next| &next.before)
    }

    pub fn play(&mut self, chosen: Move) -> Result<()> {
        let before = self.position.state().clone();
        self.position.play(&chosen)?;
        self.played.push(Played { chosen, before });
        Ok(())
    }

    /// Plays the next of a list of moves. An error says which of them it is, and names the `list`.
    pub fn play_written(&mut self, text: &str, list: &str) -> Result<()> {
        let chosen = self.position.find_move(text).map_err(|error| {
            let number = self.played.len() + 1;
            let message = format!("move {number} of {list}, `{text}`, is not legal");
            let advice = error.diagnostics()[0].help().map(str::to_owned);
            Diagnostic::error("illegal-move", message).with_help(advice)
        })?;
        self.play(chosen)
    }

    /// Takes back every move, and draws all chance anew from `seed`.
    pub fn restart(&mut self, seed: u64) -> Result<()> {
        let mut machine = self.game().machine();
        machine.chance = Chance::seeded(seed);
        machine.restart();
        self.position = Position::new(self.game(), machine)?;
        self.played.clear();
        Ok(())
    }

    /// Takes back the move with this index, and all that followed it.
    pub fn take_back(&mut self, index: usize) -> Result<()> {
        if let Some(Played { before, .. }) = self.played.get(index) {
            let game = self.game();
            self.position = Position::new(game, Machine::new(game.rules(), before.clone()))?;
            self.played.truncate(index);
        }
        Ok(())
    }
}

impl Played {
    pub fn mover(&self) -> Player {
        self.before.seat_to_move()
    }

    pub fn was_forced(&self) -> bool {
        self.chosen.draft.kind == MoveKind::ForcedPass
    }
}
