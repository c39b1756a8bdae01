//! A game as far as it has been played.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Chance, Facets, Player, State, Throw};
use crate::ludemes::Opening;
use crate::sight::Sight;
use crate::{Game, Move, Position, notation};

/// The moves so far, with all that is needed to play them again.
pub struct Record {
    /// The game as the user named it: a path, or the name of a game at hand.
    pub name: String,
    pub opening: Opening,
    played: Vec<Played>,
    position: Position,
    seed: u64,
    /// The throws that did not come from the seed, by the number of moves before each. They
    /// outlast taking moves back, so that nobody throws again that way.
    stated: BTreeMap<usize, Throw>,
}

pub struct Played {
    pub chosen: Move,
    pub before: State,
    /// Whether it was a pass for want of any move.
    pub was_forced: bool,
    /// The throw that it was chosen for, as in `[3,5]`.
    pub throw: Option<String>,
    chance: Chance,
}

impl Record {
    /// `game` was loaded by this name, with this opening.
    pub fn new(name: &str, opening: Opening, game: &Game) -> Result<Self> {
        Self::seeded(name, opening, game, 0)
    }

    /// The same, with every throw that is not stated drawn from `seed`.
    pub fn seeded(name: &str, opening: Opening, game: &Game, seed: u64) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            opening,
            played: Vec::new(),
            position: game.start_with_seed(seed)?,
            seed,
            stated: BTreeMap::new(),
        })
    }

    /// The start of `game`, with the same name, opening and throws.
    pub fn anew(&self, game: &Game) -> Result<Self> {
        let mut record = Self::new(&self.name, self.opening.clone(), game)?;
        (record.seed, record.stated) = (self.seed, self.stated.clone());
        record.restart(self.seed)?;
        Ok(record)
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

    /// The moves with every throw among them, the one for the coming move too.
    pub fn written(&self) -> Vec<String> {
        let texts = |played: &Played| [played.throw.clone(), Some(played.chosen.to_string())];
        let texts = self.played.iter().flat_map(texts);
        texts.chain([self.position.throw()]).flatten().collect()
    }

    /// The text of the move with this index, without what was hidden at either of its ends.
    pub fn text_seen(&self, index: usize, sight: Sight) -> String {
        let (Played { chosen, before, .. }, equipment) =
            (&self.played[index], &self.game().rules().equipment);
        let hidden = |site, state| match equipment.site(site) {
            Some(site) if !sight.shares(before.turn.mover) => sight.hidden(site, state),
            _ => Facets::empty(),
        };
        let (from, to) = (chosen.draft.from, chosen.draft.to);
        let (at_start, at_end) = (hidden(from, before), hidden(to, self.state_after(index)));
        // A piece that is taken away leaves no secret behind, but its site was one.
        let at_end = if from == to {
            at_start | at_end
        } else {
            at_end
        };
        chosen.notation.text_without([at_start, at_end], equipment)
    }

    /// The state that follows the move with this index.
    pub fn state_after(&self, index: usize) -> &State {
        let next = self.played.get(index + 1);
        next.map_or(self.position.state(), |next| &next.before)
    }

    pub fn play(&mut self, chosen: Move) -> Result<()> {
        let was_forced = self.position.must_pass();
        let (before, chance) = (
            self.position.state().clone(),
            self.position.chance().clone(),
        );
        let (throw, coming) = (
            self.position.throw(),
            self.stated_for(self.played.len() + 1),
        );
        (self.position).play_with(&chosen, chance.clone().giving(coming))?;
        self.played.push(Played {
            chosen,
            before,
            throw,
            chance,
            was_forced,
        });
        Ok(())
    }

    /// Puts another outcome of the last throw in its place.
    pub fn settle(&mut self, outcome: Position) {
        (self.stated).insert(self.played.len(), outcome.chance().throw());
        self.position = outcome;
    }

    /// Plays the next of a list of moves, or takes its throw. An error says which move it is at,
    /// and names the `list`.
    pub fn play_written(&mut self, text: &str, list: &str) -> Result<()> {
        if notation::is_throw(text) {
            let outcome = notation::read_throw(text, &self.position).map_err(|error| {
                let (fault, number) = (error.diagnostics()[0].clone(), self.played.len() + 1);
                let message = format!("before move {number} of {list}, {fault}");
                fault.recast("bad-throw", message)
            })?;
            self.settle(outcome);
            return Ok(());
        }
        let chosen = self.position.find_move(text).map_err(|error| {
            let number = self.played.len() + 1;
            let message = format!("move {number} of {list}, `{text}`, is not legal");
            let advice = error.diagnostics()[0].help().map(str::to_owned);
            let message = match self.position.throw() {
                Some(throw) => format!("{message} with the throw {throw}"),
                None => message,
            };
            Diagnostic::error("illegal-move", message).with_help(advice)
        })?;
        self.play(chosen)
    }

    /// Takes back every move, and draws chance from `seed`. Stated throws belong to the first seed.
    pub fn restart(&mut self, seed: u64) -> Result<()> {
        if seed != self.seed {
            self.seed = seed;
            self.stated.clear();
        }
        let chance = Chance::seeded(seed).giving(self.stated_for(0));
        self.position = self.game().start_with(chance)?;
        self.played.clear();
        Ok(())
    }

    /// Takes back the move with this index, and all that followed it. The same throws will come again.
    pub fn take_back(&mut self, index: usize) -> Result<()> {
        self.position = self.position_before(index)?;
        self.played.truncate(index);
        Ok(())
    }

    /// The position in which the move with this index was chosen, or is to be.
    pub fn position_before(&self, index: usize) -> Result<Position> {
        match self.played.get(index) {
            Some(Played { before, chance, .. }) => {
                Position::resume(self.game(), before.clone(), chance.clone())
            }
            None => Ok(self.position.clone()),
        }
    }

    fn stated_for(&self, moves: usize) -> Throw {
        self.stated.get(&moves).cloned().unwrap_or_default()
    }
}

impl Played {
    pub fn mover(&self) -> Player {
        self.before.seat_to_move()
    }
}
