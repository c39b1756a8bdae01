//! A game as far as it has been played.

mod history;

use std::collections::BTreeMap;
use std::sync::Arc;

use krida_core::engine::{Chance, Facets, Player, State, Throw};
use krida_syntax::diagnostic::{Diagnostic, Result};

use self::history::History;
use crate::game::Game;
use crate::position::{Move, Position};
use crate::sight::Sight;
use crate::{moves, notation};

/// The moves so far, with all that is needed to play them again.
pub struct Record {
    played: Vec<Played>,
    history: History,
    seed: u64,
    /// The throws that did not come from the seed, by the number of moves before each. They
    /// outlast taking moves back, so that nobody throws again that way.
    stated: BTreeMap<usize, Throw>,
}

pub struct Played {
    pub chosen: Move,
    /// The seat of who played it, and the colour that they had then.
    pub seat: Player,
    pub colour: Player,
    /// Whether it was a pass for want of any move.
    pub was_forced: bool,
    /// The throw that it was chosen for, as in `[3,5]`.
    pub throw: Option<String>,
}

/// A move that was played, between its two positions.
pub struct Ply<'a> {
    pub index: usize,
    pub played: &'a Played,
    pub before: Arc<Position>,
    pub after: Arc<Position>,
    /// The choices of its simultaneous round that came before it.
    pub fellows: &'a [Played],
    /// Whether that round is still open.
    is_sealed: bool,
}

impl Record {
    /// Every throw that is not stated is drawn from `seed`.
    pub fn new(game: &Game, seed: u64) -> Result<Self> {
        Self::drawing_from(Chance::seeded(seed), game, seed)
    }

    /// The same, but until it is restarted they come from `chance`.
    pub fn drawing_from(chance: Chance, game: &Game, seed: u64) -> Result<Self> {
        Ok(Self {
            played: Vec::new(),
            history: History::new(game.start_with(chance)?),
            seed,
            stated: BTreeMap::new(),
        })
    }

    /// The start of `game`, with the same throws.
    pub fn anew(&self, game: &Game) -> Result<Self> {
        let mut record = Self::new(game, self.seed)?;
        record.stated.clone_from(&self.stated);
        record.restart(self.seed)?;
        Ok(record)
    }

    pub fn game(&self) -> &Game {
        self.position().game()
    }

    pub fn position(&self) -> &Position {
        self.history.current()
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
        texts.chain([self.position().throw()]).flatten().collect()
    }

    /// The moves from the one with this index on. Their positions are worked out on the way.
    pub fn plies(&self, first: usize) -> impl Iterator<Item = Result<Ply<'_>>> {
        let mut reached = None;
        let rest = self.played.iter().enumerate().skip(first);
        rest.map(move |(index, played)| {
            let before = reached
                .take()
                .map_or_else(|| self.history.after(index), Ok)?;
            let after = self.history.following(index, &before)?;
            reached = Some(after.clone());
            Ok(Ply {
                index,
                played,
                fellows: &self.played[index.saturating_sub(before.state().sealed_choices())..index],
                is_sealed: index + self.position().state().sealed_choices() >= self.played.len(),
                before,
                after,
            })
        })
    }

    /// The move that leads to the position after so many, unless that is the start.
    pub fn ply_to(&self, moves: usize) -> Result<Option<Ply<'_>>> {
        let index = moves.checked_sub(1);
        index.and_then(|index| self.plies(index).next()).transpose()
    }

    pub fn last_ply(&self) -> Result<Option<Ply<'_>>> {
        self.ply_to(self.played.len())
    }

    /// The texts of the moves from one on, as far as they may be seen.
    pub fn texts_seen(&self, first: usize, sight: Sight) -> Result<Vec<String>> {
        if sight.is_total() {
            return Ok(self.move_texts().split_off(first));
        }
        (self.plies(first).map(|ply| Ok(ply?.text_seen(sight)))).collect()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.play_with(chosen, self.position().chance().clone())
    }

    /// The same, with another source for all that is drawn from now on.
    pub fn play_with(&mut self, chosen: Move, chance: Chance) -> Result<()> {
        let position = self.position();
        let played = Played {
            chosen: chosen.clone(),
            seat: position.state().seat_to_move(),
            colour: position.state().turn.mover,
            was_forced: position.must_pass(),
            throw: position.throw(),
        };
        let coming = self.stated_for(self.played.len() + 1);
        self.history.play(chosen, chance.giving(coming))?;
        self.played.push(played);
        Ok(())
    }

    /// Puts another outcome of the last throw in its place.
    pub fn settle(&mut self, outcome: Position) {
        (self.stated).insert(self.played.len(), outcome.chance().throw());
        self.settle_for_now(outcome);
    }

    /// The same, but once the move is taken back the throw is left to chance again.
    pub fn settle_for_now(&mut self, outcome: Position) {
        self.history.settle(outcome);
    }

    /// Plays the next of a list of moves, or takes its throw. An error says which move it is at,
    /// and names the `list`.
    pub fn play_written(&mut self, text: &str, list: &str) -> Result<()> {
        if notation::is_throw(text) {
            let outcome = moves::read_throw(text, self.position()).map_err(|error| {
                let (fault, number) = (error.into_first(), self.played.len() + 1);
                let message = format!("before move {number} of {list}, {fault}");
                fault.recast("bad-throw", message)
            })?;
            self.settle(outcome);
            return Ok(());
        }
        let chosen = self.position().find_move(text).map_err(|error| {
            let number = self.played.len() + 1;
            let message = format!("move {number} of {list}, `{text}`, is not legal");
            let advice = error.first().help().map(str::to_owned);
            let message = match self.position().throw() {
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
        self.history = History::new(self.game().start_with(chance)?);
        self.played.clear();
        Ok(())
    }

    /// Takes back the move with this index, and all that followed it. The same throws will come again.
    pub fn take_back(&mut self, index: usize) -> Result<()> {
        self.history.truncate(index)?;
        self.played.truncate(index);
        Ok(())
    }

    /// The position in which the move with this index was chosen, or is to be.
    pub fn position_before(&self, index: usize) -> Result<Position> {
        self.history.after(index).map(Arc::unwrap_or_clone)
    }

    fn stated_for(&self, moves: usize) -> Throw {
        self.stated.get(&moves).cloned().unwrap_or_default()
    }
}

impl Ply<'_> {
    /// Whether it is a choice in a round that waits for another.
    pub fn is_early_choice(&self) -> bool {
        self.after.state().sealed_choices() > 0
    }

    /// The text of the move, without what was hidden at either of its ends.
    pub fn text_seen(&self, sight: Sight) -> String {
        // What an early choice will hide is not known until the round is played.
        let is_secret =
            self.is_early_choice() && (self.is_sealed || self.before.game().rules().hides);
        match is_secret && !sight.shares(self.played.colour) {
            true => "?".to_owned(),
            false => self.text_of(self.played, sight),
        }
    }

    /// The same for it or for one of its fellows, once they have been made.
    pub fn text_of(&self, played: &Played, sight: Sight) -> String {
        let (chosen, equipment) = (&played.chosen, &self.before.game().rules().equipment);
        let hidden = |site, state: &State| match equipment.site(site) {
            Some(site) if !sight.shares(played.colour) => sight.hidden(site, state),
            _ => Facets::empty(),
        };
        let (from, to) = (chosen.draft.from, chosen.draft.to);
        let at_start = hidden(from, self.before.state());
        let at_end = hidden(to, self.after.state());
        // A piece that is taken away leaves no secret behind, but its site was one.
        let at_end = if from == to {
            at_start | at_end
        } else {
            at_end
        };
        chosen.notation.text_without([at_start, at_end], equipment)
    }
}
