//! Who chooses the moves. Agents know a game only by playing it.

mod alpha_beta;
mod blind;
mod capture;
mod evaluation;
mod limit;
mod name;
mod signature;
#[cfg(test)]
mod tests;
mod uct;

use std::sync::atomic::AtomicBool;

use rand::SeedableRng;

pub use self::evaluation::Evaluation;
pub use self::limit::Budget;
use self::limit::Limit;
use crate::Game;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Draft, Machine, MoveList, Random, View};
use crate::position::{Move, Position};

/// What sits in one seat. It reads and displays as text such as `uct:1000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// A person, whom the command has to ask.
    Human,
    Random,
    /// Monte Carlo tree search. Its count is of playouts for each move.
    Uct(Budget),
    /// Minimax. Its count is of moves to look ahead.
    AlphaBeta(Budget),
}

/// What the agent in one seat keeps from one move to the next. Any position may follow any other.
#[derive(Default)]
pub struct Memory {
    tree: Option<uct::Tree>,
}

impl Agent {
    /// Whether it goes by the clock, so that one seed may give several games.
    pub fn is_timed(self) -> bool {
        matches!(
            self,
            Self::Uct(Budget::Time(_)) | Self::AlphaBeta(Budget::Time(_))
        )
    }

    /// Roughly how many positions it looks at for one move. With a time, there is no telling.
    pub fn price(self) -> u64 {
        match self {
            Self::Human | Self::Random => 1,
            Self::Uct(Budget::Count(iterations)) => iterations.into(),
            Self::AlphaBeta(Budget::Count(depth)) => 10_u64.saturating_pow(depth),
            Self::Uct(Budget::Time(_)) | Self::AlphaBeta(Budget::Time(_)) => u64::MAX,
        }
    }

    /// Chooses a move. Soon after `interrupted` is set, a search settles for its best so far.
    pub fn choose(
        self,
        position: &Position,
        memory: &mut Memory,
        random: &mut Random,
        interrupted: &AtomicBool,
    ) -> Result<Move> {
        let (game, mut m) = (position.game(), position.machine());
        let random = match m.rules.has_chance() {
            // The game's throws may come from the very seed that `random` has.
            true => &mut Random::from_rng(random),
            false => random,
        };
        let draft = self.decide(game, &mut m, memory, random, interrupted)?;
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
        game: &Game,
        m: &mut Machine,
        memory: &mut Memory,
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
            Self::Uct(budget) => {
                let view = view_of(m);
                let is_blind = view.is_some();
                let each = budget.divided(if is_blind { blind::WORLDS } else { 1 });
                by_search(m, view, random, &mut |m, moves, random| {
                    // The tree of an imagined position says nothing sure about any other.
                    let kept = if is_blind {
                        &mut None
                    } else {
                        &mut memory.tree
                    };
                    let limit = Limit::from_now(each, interrupted);
                    uct::search(game, m, moves, kept, limit, random)
                })
            }
            Self::AlphaBeta(budget) => {
                let view = view_of(m);
                let each = match budget {
                    Budget::Time(_) if view.is_some() => budget.divided(blind::WORLDS),
                    _ => budget,
                };
                by_search(m, view, random, &mut |m, moves, random| {
                    let limit = Limit::from_now(each, interrupted);
                    alpha_beta::search(game, m, moves, limit, random)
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
