//! Answers most threat tests from the atlas alone, without changing the state or building a move.

use super::Atlas;
use crate::board::Site;
use crate::engine::{Bindings, Equipment, Machine, Player, SiteSet};
use crate::ludemes::Moves;

/// The reverse of the atlas: by owner and then by target, the sites from which any piece could reach it.
pub struct Threats(Vec<Vec<SiteSet>>);

/// The table grows with the square of the board, so a larger one goes without.
const MOST_SITES: usize = 2_000;

impl Threats {
    pub fn new(atlas: &Atlas, equipment: &Equipment) -> Option<Self> {
        if equipment.capacity > MOST_SITES {
            return None;
        }
        let nowhere = vec![equipment.no_sites(); equipment.capacity];
        let mut by_owner = vec![nowhere; equipment.all_owners().count()];
        for piece in equipment.pieces() {
            let by_target = &mut by_owner[equipment[piece].owner.index()];
            for from in equipment.board.sites() {
                atlas
                    .ends(atlas.own().row(piece, from))
                    .for_each(|end| by_target[end.index()].insert(from));
            }
        }
        Some(Self(by_owner))
    }
}

impl Atlas {
    /// Whether `player` has one of `moves` that ends on `target`. `None` leaves it to the evaluator.
    #[inline]
    pub fn attacks(
        &self,
        moves: &Moves,
        player: Player,
        target: Site,
        m: &Machine,
        at: Bindings,
    ) -> Option<bool> {
        let is_unfiltered = are_of_pieces(moves)?;
        if !self.applies(at) || self.own().owners_with_rests().contains(player) {
            return None;
        }
        let (state, origins) = (
            &m.state,
            &self.threats.as_ref()?.0[player.index()][target.index()],
        );
        let (mut is_possible, mut is_certain) = (false, false);
        state.sites_of(player).for_each_in(origins, |from| {
            let row = self.own().row(state.at(from).piece, from);
            if self.may_reach(row, target) {
                for strand in self.open_strands(row, target, state) {
                    is_possible = true;
                    is_certain |= strand.is_certain && is_unfiltered;
                }
            }
        });
        (is_possible == is_certain).then_some(is_certain)
    }
}

/// Whether a rule has all the moves of the mover's pieces or just some. `None` if it may have others.
fn are_of_pieces(moves: &Moves) -> Option<bool> {
    match moves {
        Moves::EachPiece(each) => each.is_plain().then_some(true),
        Moves::Then(moves, _) => are_of_pieces(moves),
        Moves::Afterwards(moves, _) => are_of_pieces(moves).map(|_| false),
        _ => None,
    }
}
