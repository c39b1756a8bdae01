//! What a move captured, told from the positions before and after it.

use super::{Equipment, Piece, SiteSet, State};
use crate::board::Site;

/// The sites of the board that have lost a piece which was not the mover's, at any level.
/// If as many of its kind are on the board as before, it was only pushed about, or sown.
pub fn captured_sites(before: &State, after: &State, equipment: &Equipment) -> SiteSet {
    let mut captured = equipment.no_sites();
    let others = (equipment.pieces()).filter(|&piece| equipment[piece].owner != before.turn.mover);
    for piece in others {
        let places = |state: &State| {
            let mut sites = state.stacks_with(piece);
            sites.keep(&equipment.on_board);
            sites
        };
        let total = |state| -> i64 { places(state).iter().map(|it| held(state, it, piece)).sum() };
        if total(after) < total(before) {
            let has_lost = |&site: &Site| held(after, site, piece) < held(before, site, piece);
            // A hole is emptied to be sown.
            let is_sown =
                |&site: &Site| before.at(site).count > 1 && i32::from(site) == after.turn.last.from;
            captured.extend(
                places(before)
                    .iter()
                    .filter(has_lost)
                    .filter(|it| !is_sown(it)),
            );
        }
    }
    captured
}

fn held(state: &State, site: Site, piece: Piece) -> i64 {
    let own = state.stack(site).filter(|it| it.piece == piece);
    own.map(|it| i64::from(it.count.max(1))).sum()
}
