//! A position that a test starts from or ends in, with the way to it.

use krida_core::engine::{Chance, Machine, Player, Random, Throw};
use krida_core::ludemes::Opening;
use krida_core::ludemes::build::Located;
use krida_game::{Game, Move, Position, moves, notation};
use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use rand::Rng;

use crate::evidence::Given;
use crate::line::{Line, Path};

#[derive(Clone)]
pub struct Stage {
    pub position: Position,
    /// With their throws. If the last is missing, the position stands for all that it could be.
    pub moves: Vec<String>,
    /// Whether the moves lead here from the game's own start, so that anyone can replay them.
    pub is_from_start: bool,
    /// Otherwise, the opening that they lead from, if there is one that sets it out.
    pub opening: Option<Opening>,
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
            opening: None,
        })
    }

    pub fn given(&self, given: &Given) -> Result<Self, Setback> {
        let mut stage = self.clone();
        if given.position.is_some() || given.opening != Opening::default() {
            let game = self.position.game();
            let is_drawn = match &given.position {
                Some(start) => start.is_random(),
                None => {
                    game.rules().random_start.is_some()
                        && self.moves.is_empty()
                        && self.is_from_start
                }
            };
            if is_drawn {
                let refusal = Diagnostic::error("bad-throw", "this position is left to chance");
                let help = "place the pieces with `position:`, and not at random".to_owned();
                return Err(Setback::Foreign(refusal.at(&given.origin).with_help(help)));
            }
            let mut m = self.position.machine();
            m.state.luck.clear();
            given
                .position
                .iter()
                .for_each(|start| start.set_out(&mut m));
            let colour_of = |seat| m.state.player_in(Player(seat)).0;
            let opening = Opening {
                mover: given.opening.mover.map(colour_of),
                ..given.opening.clone()
            };
            (m.finish(()).and_then(|()| opening.adjust(&mut m)))
                .map_err(|failure| Setback::Foreign(failure.or_at(&given.origin)))?;
            let is_whole = given.position.is_some() || self.is_from_start && self.moves.is_empty();
            stage = Self {
                opening: is_whole.then_some(opening),
                position: match given.position {
                    Some(_) => Position::of_machine(game, m)?,
                    None => self.position.adjusted(m)?,
                },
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
        for text in moves::split(&moves.value) {
            moves::check_names(text, equipment)
                .map_err(|failure| Setback::Foreign(failure.at(&moves.origin)))?;
        }
        for text in moves::split(&moves.value).take(count) {
            if notation::is_throw(text) {
                let fault = |error: Error| error.into_first().or_at(&moves.origin);
                let outcome = moves::read_throw(text, &self.position);
                self.settle(outcome.map_err(|error| Setback::Foreign(fault(error)))?);
                continue;
            }
            if let Some(throw) = self.position.throw().filter(|_| !self.is_settled()) {
                let lack = Diagnostic::error("bad-throw", format!("`{text}` needs its throw"));
                let help = format!("write that before it, like `{throw}`");
                return Err(Setback::Foreign(lack.at(&moves.origin).with_help(help)));
            }
            match moves::read(text, &self.position).cloned() {
                Ok(chosen) => self.play(&chosen)?,
                Err(failure) => {
                    return Err(Setback::Illegal(failure.at(&moves.origin), Box::new(self)));
                }
            }
        }
        Ok(self)
    }

    /// Whether the position is one, and not any that the last throw could give.
    pub fn is_settled(&self) -> bool {
        self.position.draws().is_empty() || self.ends_in_throw()
    }

    /// States the last throw: it is the one that gives `outcome`.
    pub fn settle(&mut self, outcome: Position) {
        if self.ends_in_throw() {
            self.moves.pop();
        }
        self.moves.extend(outcome.throw());
        self.position = outcome;
    }

    /// The position, with a throw that is drawn from `random` if it has none stated.
    pub fn any_outcome(&self, random: &mut Random) -> Result<Position> {
        match self.is_settled() {
            true => Ok(self.position.clone()),
            false => (self.position).with_chance(Chance::seeded(random.next_u64())),
        }
    }

    fn ends_in_throw(&self) -> bool {
        (self.moves.last()).is_some_and(|text| notation::is_throw(text))
    }

    pub fn along(mut self, path: &Path) -> Result<Self> {
        let Line { moves, end } = Line::play(&self.position, path)?;
        if self.ends_in_throw() {
            self.moves.pop();
        }
        self.moves.extend(moves);
        self.position = end;
        Ok(self)
    }

    pub fn play(&mut self, chosen: &Move) -> Result<()> {
        self.position = self.position.after(chosen, Throw::new())?;
        self.moves.push(chosen.to_string());
        Ok(())
    }

    /// The limits on a game's length are no part of its rules, so claims do not meet them.
    pub fn machine(&self) -> Machine<'_> {
        let mut m =
            Machine::without_limits(self.position.game().rules(), self.position.state().clone());
        // A condition has to draw the same wherever it is asked.
        m.chance = Chance::first_way();
        m
    }
}
