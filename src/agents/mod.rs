//! Who chooses the moves. Agents know a game only by playing it.

mod alpha_beta;
mod blind;
mod estimate;
mod name;
#[cfg(test)]
mod tests;
mod uct;

use std::sync::atomic::AtomicBool;

use rand::SeedableRng;

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Draft, Machine, MoveList, Random, View};
use crate::position::{Move, Position};

/// What sits in one seat. It reads and displays as text such as `uct:1000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// A person, whom the command has to ask.
    Human,
    Random,
    /// Monte Carlo tree search, with this many playouts for each move.
    Uct {
        iterations: u32,
    },
    /// Minimax, this many moves deep.
    AlphaBeta {
        depth: u32,
    },
}

impl Agent {
    /// Roughly how many positions it looks at for one move.
    pub fn price(self) -> u64 {
        match self {
            Self::Human | Self::Random => 1,
            Self::Uct { iterations } => iterations.into(),
            Self::AlphaBeta { depth } => 10_u64.saturating_pow(depth),
        }
    }

    /// Chooses a move. Soon after `interrupted` is set, a search settles for its best so far.
    pub fn choose(
        self,
        position: &Position,
        random: &mut Random,
        interrupted: &AtomicBool,
    ) -> Result<Move> {
        let mut m = position.machine();
        let draft = match m.rules.has_chance() {
            // The game's throws may come from the very seed that `random` has.
            true => self.decide(&mut m, &mut Random::from_rng(random), interrupted)?,
            false => self.decide(&mut m, random, interrupted)?,
        };
        let chosen = position.moves().iter().find(|legal| {
            let Draft { kind, from, to, .. } = legal.draft;
            (kind, from, to) == (draft.kind, draft.from, draft.to)
                && *legal.actions == m.actions[draft.actions()]
        });
        let chosen = chosen.ok_or_else(|| no_move("the rules no longer yield the same moves"))?;
        Ok(chosen.clone())
    }

    /// Chooses a move, and leaves it in the machine's buffer for [`Machine::play`].
    pub fn decide(
        self,
        m: &mut Machine,
        random: &mut Random,
        interrupted: &AtomicBool,
    ) -> Result<Draft, Diagnostic> {
        match self {
            _ if m.state.is_over() => Err(no_move("the game is over")),
            Self::Human => Err(no_move("krida cannot move for a human")),
            Self::Random => {
                let draft = m.draw(random);
                m.finish(draft)
            }
            Self::Uct { iterations } => {
                let view = view_of(m);
                let each = iterations.div_ceil(if view.is_some() { blind::WORLDS } else { 1 });
                by_search(m, view, random, &mut |m, moves, random| {
                    uct::search(m, moves, each, random, interrupted)
                })
            }
            Self::AlphaBeta { depth } => {
                by_search(m, view_of(m), random, &mut |m, moves, random| {
                    alpha_beta::search(m, moves, depth, random, interrupted)
                })
            }
        }
    }
}

/// Gives the index of the best of some moves.
type Search<'a> = dyn FnMut(&mut Machine, &MoveList, &mut Random) -> Result<usize, Diagnostic> + 'a;

/// What the mover knows, unless that is everything.
fn view_of(m: &Machine) -> Option<View> {
    let view = || View::of(&m.state, m.state.turn.mover, m.rules);
    m.rules.has_secrets.then(view).flatten()
}

/// Puts into the machine's buffer the move that `search` finds. A forced move needs no search.
/// The search has a machine of its own, which knows neither the coming throws nor what is hidden.
fn by_search(
    m: &mut Machine,
    view: Option<View>,
    random: &mut Random,
    search: &mut Search,
) -> Result<Draft, Diagnostic> {
    let mut moves = MoveList::default();
    m.list(&mut moves)?;
    let best = match (moves.len(), view) {
        (1, _) => 0,
        (_, Some(view)) => {
            let legal = Vec::from_iter(moves.iter().map(|(draft, _)| blind::outline(draft)));
            blind::vote(&view, &legal, m.rules, search, random)
        }
        (_, None) => {
            let mut own = Machine::new(m.rules, m.state.clone());
            own.reseed(random);
            search(&mut own, &moves, random)?
        }
    };
    let (draft, actions) = moves.get(best);
    m.actions.clear();
    m.actions.extend_from_slice(actions);
    Ok(draft.moved_to(0))
}

fn no_move(reason: &str) -> Diagnostic {
    Diagnostic::error("no-move", format!("no move can be chosen: {reason}"))
}
