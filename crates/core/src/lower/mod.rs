//! The fast tier: rules of known shapes are rewritten as tables, and the evaluator keeps the rest.
//!
//! Shapes are recognised by structure alone. A lowered rule builds its moves with the evaluator's
//! own code, so it can differ only in which moves it finds, and tests compare that.

pub mod account;
mod alarms;
mod beams;
mod bridge;
mod census;
mod chapter;
mod filling;
mod gap;
mod lanes;
mod move_memo;
mod move_table;
mod pairs;
mod pin_mask;
pub mod plan;
mod program;
mod quiet_playout;
mod rays;
mod routine;
mod sampler;
mod shapes;
mod sources;
mod strand;
mod threats;
mod windows;

pub use bridge::Bridge;
pub use census::{count_moves, outline_moves, surely_has_move};
pub use chapter::Chapter;
pub use filling::{Filling, Progress};
pub use move_memo::MoveMemo;
pub use move_table::MoveTable;
pub use pin_mask::PinMask;
pub use plan::Plan;
pub use program::program;
pub use quiet_playout::{QuietMoves, QuietPlayout};
pub use routine::Routine;
pub use sampler::Sampler;
pub use threats::reaches;
pub use windows::Windows;

use self::beams::Beams;
use self::lanes::{Builder, LaneKind, Lanes};
use self::threats::Threats;
use crate::bind::Uses;
use crate::engine::{Machine, Player, Rules};
use crate::ludemes::build::{Rule, Scope};
use crate::ludemes::{Bool, GroupTest, Moves};

/// Code of its own for a test for a line or a connection.
pub fn kernel(rule: &Rule<Bool>, scope: &mut Scope) -> Option<Bool> {
    match &**rule {
        Bool::Line(line) => Some(Bool::Windows(
            Windows::of(line, &scope.equipment().board)?.into(),
        )),
        Bool::Group(test) if let GroupTest::Connected(connection, site) = &**test => {
            let bridge = scope.evaluate(Player::FIRST, |m| Bridge::of(rule, connection, site, m));
            Some(Bool::Bridge(bridge.ok()??.into()))
        }
        _ => None,
    }
}

/// Lowers what can be lowered only once the whole game is known.
pub fn lower(scope: &mut Scope) {
    if may_reorder(&scope.rules) {
        lay_out_move_table(scope);
    }
    scope.rules.has_move_memo = true;
    for phase in 0..scope.rules.phases.len() {
        scope.rules.phases[phase].plans =
            by_player(scope, |m| Some(Plan::of(&m.rules.phases[phase].play, m)));
    }
    select_runs(scope);
}

/// Chooses how playouts make many moves at a time, if they can.
fn select_runs(scope: &mut Scope) {
    for index in 0..scope.rules.phases.len() {
        let filling = scope.evaluate(Player::FIRST, |m| Filling::of(&m.rules.phases[index], m));
        if let Ok(Some((filling, routines))) = filling {
            let phase = &mut scope.rules.phases[index];
            (phase.filling, phase.routines) = (Some(filling), routines);
        } else if scope.rules.move_table.is_some() {
            let made = by_player(scope, |m| {
                m.look_ahead(|m| QuietMoves::of(&m.rules.phases[index], m))
            });
            let (quiet_moves, routines): (_, Vec<_>) = made.into_iter().map(Option::unzip).unzip();
            let phase = &mut scope.rules.phases[index];
            phase.quiet_moves = quiet_moves;
            phase.routines = routines
                .into_iter()
                .map(Option::unwrap_or_default)
                .collect();
        }
    }
    let rules = &mut scope.rules;
    let routines = || rules.phases.iter().flat_map(|phase| &phase.routines);
    // A run does its bookkeeping afterwards, so no guard may wait on that.
    if !(routines().any(Routine::reads_books) && routines().any(|it| !it.ledger.is_empty())) {
        rules.has_routines = routines().any(|routine| !routine.is_bare());
        rules.has_fillings = rules.phases.iter().any(|phase| phase.filling.is_some());
        rules.has_quiet_moves = rules
            .phases
            .iter()
            .flat_map(|it| &it.quiet_moves)
            .any(Option::is_some);
    }
}

fn lay_out_move_table(scope: &mut Scope) {
    let rules = &scope.rules;
    let mut move_table = MoveTable::new(&rules.equipment);
    for mut chapter in chapters(rules) {
        for piece in scope.equipment().pieces() {
            // A player's piece moves only in that player's turn, so the mover can be taken as known.
            let owner = scope.equipment()[piece].owner;
            let fits = scope.equipment().is_player(owner) && !scope.equipment().is_large(piece);
            if fits && chapter.rest(piece).is_some() {
                _ = scope.evaluate(owner, |m| move_table.lower(&mut chapter, piece, m));
            }
        }
        move_table.chapters.push(chapter);
    }
    let consequences = scope.rules.consequences.iter();
    move_table.inert_consequences = consequences.map(|it| pin_mask::is_inert(it)).collect();
    if !scope.rules.is_intricate {
        move_table.beams = Beams::new(&move_table, scope.equipment());
    }
    move_table.threats = Threats::new(&move_table, &scope.rules);
    for number in 0..move_table.chapters.len() {
        move_table.chapters[number].lanes = by_player(scope, |m| {
            let mut builder = Builder::default();
            builder.add_pieces(0, (&move_table, &move_table.chapters[number]), None, m)?;
            Some(builder.finish(m))
        });
    }
    scope.rules.move_table = Some(move_table);
}

/// By owner: what can be made with that player as the mover.
fn by_player<T>(scope: &mut Scope, make: impl Fn(&mut Machine) -> Option<T>) -> Vec<Option<T>> {
    let players = scope.equipment().all_players();
    let made = players.map(|player| scope.evaluate(player, &make).ok()?);
    std::iter::once(None).chain(made).collect()
}

/// Whether the pieces' rules can be asked in any order, or not at all. The fast tier does both.
fn may_reorder(rules: &Rules) -> bool {
    let lent = rules.lent_moves.iter().map(|(moves, _)| moves);
    let writes = |rule: &Rule<Moves>| rule.uses().contains(Uses::WRITES);
    rules.piece_moves.iter().chain(lent).all(Rule::is_pure)
        && !rules.phases.iter().any(|phase| writes(&phase.play))
}

/// The pieces' own rules, and then each rule that is lent to them.
fn chapters(rules: &Rules) -> Vec<Chapter> {
    let equipment = &rules.equipment;
    let own = Chapter::new(equipment, |piece| {
        rules.piece_moves.get(piece.index()).cloned()
    });
    let lent = rules.lent_moves.iter().map(|(moves, kinds)| {
        Chapter::new(equipment, |piece| {
            let is_of_kind = kinds.as_ref().is_none_or(|kinds| kinds.contains(&piece));
            is_of_kind.then(|| moves.clone())
        })
    });
    std::iter::once(own).chain(lent).collect()
}
