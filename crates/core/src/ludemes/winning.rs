//! Finding the moves that win at once.

use super::families::Region;
use super::moves::Moves;
use super::players::Who;
use crate::bind::{Table, Uses};
use crate::engine::{Bindings, Draft, GO_ON, Machine, Player, Sink, SiteSet};
use crate::ludemes::build::Rule;

/// Where those of some moves end that would win the game for a player at once.
pub struct Winning(Who, Rule<Moves>);

impl Winning {
    pub fn eval(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        let (Self(who, moves), equipment) = (self, m.equipment());
        let mut sites = equipment.no_sites();
        let Some(player) = who.owner(m, at).filter(|&who| equipment.is_player(who)) else {
            return sites;
        };
        let mut try_out = |m: &mut Machine, draft: Draft| {
            let wins = m.look_ahead(|m| {
                m.take_turn(draft, &mut drop);
                m.state.rank(player) == 1.0
            });
            sites.extend(equipment.site(draft.to).filter(|_| wins));
            m.discard(draft);
            GO_ON
        };
        m.look_ahead(|m| {
            let turn = &mut m.state.turn;
            if player != turn.mover {
                let is_before = |&other: &Player| turn.active.after(other) == player;
                turn.prev = turn.active.iter().find(is_before).unwrap_or(turn.mover);
                (turn.mover, turn.next) = (player, turn.active.after(player));
            }
            _ = moves.generate(m, at, &mut Sink::new(&mut try_out));
        });
        sites
    }
}

pub fn declare(table: &mut Table) {
    table
        .add(
            "sites Winning",
            "Where those of some moves end that would win at once for a player, the mover by default.",
            |args| {
                let who = args.maybe_player("player").unwrap_or_default();
                Region::Winning(Winning(who, args.slot("moves")))
            },
        )
        .uses(Uses::INPUTS | Uses::TRIES_MOVES);
}
