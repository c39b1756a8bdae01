//! The moves that capture most, or that make the longest turn.

use super::Moves;
use super::batch::Batch;
use crate::bind::{Table, Uses};
use crate::engine::{Action, Bindings, Draft, Flow, Machine, Sink};
use crate::ludemes::Bool;
use crate::ludemes::build::{Args, Rule};
use crate::ludemes::families::affirms;

pub struct Greatest {
    /// Whether the rest of the turn counts, and not just the move.
    is_of_turn: bool,
    /// Whether captures count by their pieces' values.
    by_value: Option<Rule<Bool>>,
    pub moves: Rule<Moves>,
}

impl Greatest {
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let (batch, by_value) = (
            Batch::of(&self.moves, m, at),
            affirms(&self.by_value, m, at),
        );
        if batch.len() <= 1 {
            return batch.pour(m, sink);
        }
        let worths = batch.each(m, |m, draft| match self.is_of_turn {
            true => worth_of_turn(draft, by_value, m),
            false => captures(draft, by_value, m, at),
        });
        let most = worths.iter().max();
        let mut best = (0..batch.len()).filter(|&index| Some(&worths[index]) == most);
        best.try_for_each(|index| sink.built(m, |m| batch.load(index, m)))
    }
}

/// How many pieces a move removes, or what they are worth.
fn captures(draft: Draft, by_value: bool, m: &mut Machine, at: Bindings) -> i64 {
    let mut removed = Vec::new();
    m.look_ahead(|m| {
        m.perform(draft, at, &mut |action: Action| {
            removed.extend(action.removal())
        })
    });
    let worth = |&site| {
        if by_value {
            m.state.at(site).value.into()
        } else {
            1
        }
    };
    removed.iter().map(worth).sum()
}

/// The most moves, or the most captured value, of a turn that begins with this move.
fn worth_of_turn(draft: Draft, by_value: bool, m: &mut Machine) -> i64 {
    let own = if by_value {
        captures(draft, true, m, Bindings::NONE)
    } else {
        1
    };
    let rest = m.look_ahead(|m| {
        m.take_turn(draft, &mut drop);
        let turn = m.state.turn;
        if turn.ending.is_some() || turn.mover != turn.prev {
            return None;
        }
        let play = &m.rules.phase_of(&m.state, turn.mover).play;
        m.enter(play, |m| {
            let batch = Batch::of(play, m, Bindings::NONE);
            let worths = batch.each(m, |m, draft| worth_of_turn(draft, by_value, m));
            // With no move, the pass is one.
            worths.into_iter().max().unwrap_or((!by_value).into())
        })
    });
    own + rest.unwrap_or(0)
}

pub fn declare(table: &mut Table) {
    for (name, doc, is_of_turn) in [
        (
            "max Moves",
            "The moves that begin the longest turns or, `withValue:`, those that capture most value.",
            true,
        ),
        (
            "max Captures",
            "The moves that remove the most pieces, or the most value.",
            false,
        ),
    ] {
        table
            .add(name, doc, move |args| greatest(is_of_turn, args))
            .uses(Uses::TRIES_MOVES | Uses::INPUTS);
    }
}

fn greatest(is_of_turn: bool, args: &mut Args) -> Moves {
    let by_value: Option<_> = args.slot("withValue:");
    args.uses_if(by_value.is_some(), Uses::SITE_VALUES);
    let greatest = Greatest {
        is_of_turn,
        by_value,
        moves: args.slot("moves"),
    };
    Moves::Greatest(greatest).without_then(args)
}
