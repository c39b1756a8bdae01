//! What a game's mode and its meta rules put round the written moves, or after them.

use std::collections::BTreeMap;

use krida_board::{Site, Special};

use super::Moves;
use super::batch::Batch;
use crate::engine::{Action, Bindings, Draft, Flow, GO_ON, Machine, MoveKind, OFF, Player, Sink};
use crate::ludemes::build::Rule;

/// A round of forced moves may be cheap, and yet has to run the fuel down soon.
const ROUND_COST: usize = 1000;

pub enum Imposed {
    /// Of the moves of a simultaneous round, those of the player who is choosing.
    OwnChoices(Rule<Moves>),
    NextGame,
    /// The moves that have no such action.
    Without(Rule<Moves>, Ban),
    /// Each move that is the only one to its site, and then again, until there is none.
    Forced(Rule<Moves>),
    /// Pieces drop through the layers, for as long as any can.
    Falls,
}

/// Whether an action is not allowed.
pub type Ban = fn(Action, &Machine) -> bool;

impl Imposed {
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        match self {
            Self::OwnChoices(play) => own_choices(play, m, at).pour(m, sink),
            Self::NextGame => {
                sink.accept(m, m.draft(m.actions.len(), MoveKind::NextGame, OFF, OFF))
            }
            Self::Without(moves, ban) => {
                let target = sink.target;
                let mut filter = |m: &mut Machine<'g>, draft: Draft| {
                    if m.actions[draft.own_actions()].iter().any(|&it| ban(it, m)) {
                        m.discard(draft);
                        return GO_ON;
                    }
                    sink.accept(m, draft)
                };
                moves.generate(m, at, &mut Sink::aimed(target, &mut filter))
            }
            Self::Forced(play) => m.look_ahead(|m| forced(play, m, at)).pour(m, sink),
            Self::Falls => m.look_ahead(falls).pour(m, sink),
        }
    }
}

fn own_choices(play: &Moves, m: &mut Machine, at: Bindings) -> Batch {
    let (turn, mut own) = (m.state.turn, Batch::default());
    m.give_turn_to_leader();
    let leader = m.state.turn.mover;
    Batch::of(play, m, at).each(m, |m, draft| {
        let actions = &m.actions[draft.actions()];
        if chooser(actions).unwrap_or(leader) == turn.mover {
            own.push(draft, actions);
        }
    });
    m.state.turn = turn;
    own
}

/// The outermost rule that names a player decides.
fn chooser(actions: &[Action]) -> Option<Player> {
    actions.iter().rev().find_map(|action| match *action {
        Action::By(player) => Some(player),
        _ => None,
    })
}

fn forced(play: &Moves, m: &mut Machine, at: Bindings) -> Batch {
    let mut all = Batch::default();
    while m.burn(ROUND_COST) {
        let (moves, mut rivals, made) = (Batch::of(play, m, at), BTreeMap::new(), all.len());
        moves.each(m, |_, draft| *rivals.entry(draft.to).or_insert(0) += 1);
        moves.each(m, |m, draft| {
            if rivals[&draft.to] == 1 {
                all.push(draft, &m.actions[draft.actions()]);
                m.do_effect(draft, at, &mut drop);
            }
        });
        if all.len() == made {
            break;
        }
    }
    all
}

fn falls(m: &mut Machine) -> Batch {
    let (board, mut all) = (&m.equipment().board, Batch::default());
    while m.burn(board.len()) {
        let is_empty = |site: &Site| m.state.at(*site).is_empty();
        let fall = |from| {
            let below = board.steps(from, Special::Downward.into());
            Some((from, below.iter().copied().find(is_empty)?))
        };
        let Some((from, to)) = board.sites().filter(|it| !is_empty(it)).find_map(fall) else {
            break;
        };
        let draft = m.arrive(m.actions.len(), from, to);
        all.push(draft, &m.actions[draft.actions()]);
        m.do_effect(draft, Bindings::NONE, &mut drop);
        m.discard(draft);
    }
    all
}

/// Whether an action takes away a piece that several others rest on.
pub fn unpins(action: Action, m: &Machine) -> bool {
    let taken = action.journey().map(|(from, _)| from).or(action.removal());
    let taken = taken.and_then(|site| m.equipment().board_site(site.into()));
    let is_held = |site: &Site| !m.state.at(*site).is_empty();
    taken.filter(is_held).is_some_and(|site| {
        let above = m.equipment().board.steps(site, Special::Upward.into());
        above.iter().copied().filter(is_held).count() > 1
    })
}

/// Whether an action moves a piece along one of the slopes that it lies on.
pub fn climbs_own_slope(action: Action, m: &Machine) -> bool {
    action.journey().is_some_and(|(from, to)| {
        let board = &m.equipment().board;
        m.equipment().board_site(from.into()).is_some()
            && (board.axes(from, Special::Upward.into()).flatten()).any(|ray| ray.contains(&to))
    })
}
