//! Answers most threat tests from the atlas alone, without changing the state or building a move.

use super::Atlas;
use crate::board::Site;
use crate::engine::{Bindings, Equipment, Machine, Player, SiteSet, State};
use crate::ludemes::{Moves, Threat};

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
    /// Leaves out of `sites` some from which the own rules of `owner`'s pieces cannot reach `target`.
    #[inline]
    pub fn keep_attackers(&self, owner: Player, target: Site, sites: &mut SiteSet, state: &State) {
        if let Some(threats) = &self.threats {
            let mut origins = threats.0[owner.index()][target.index()].to_owned();
            for &piece in self.own().pieces_with_rests() {
                origins.add(&state.sites_with(piece));
            }
            sites.keep(&origins);
        }
    }

    /// The sites from which the own rules of any of `owner`'s pieces could reach `target`, if that is known.
    #[inline]
    fn origins(&self, owner: Player, target: Site) -> Option<&SiteSet> {
        let threats = self.threats.as_ref()?;
        (!self.own().owners_with_rests().contains(owner))
            .then(|| &threats.0[owner.index()][target.index()])
    }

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
        let origins = self.origins(player, target).filter(|_| self.applies(at))?;
        let state = &m.state;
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

    /// Adds a site that bars each path of `player` onto `target`. `None` if some path may be open.
    pub(super) fn add_posts(
        &self,
        moves: &Moves,
        player: Player,
        target: Site,
        posts: &mut SiteSet,
        m: &Machine,
        at: Bindings,
    ) -> Option<()> {
        are_of_pieces(moves).filter(|_| self.applies(at))?;
        for from in m
            .state
            .sites_of(player)
            .among(self.origins(player, target)?)
            .iter()
        {
            let row = self.own().row(m.state.at(from).piece, from);
            if self.may_reach(row, target) {
                for slot in self.slots_onto(row, target) {
                    posts.insert(self.bars(slot, &m.state).next()?);
                }
            }
        }
        Some(())
    }
}

/// Whether the mover has one of `moves` that ends on `target`, within a test for a threat.
pub fn reaches(moves: &Moves, target: Site, m: &mut Machine, at: Bindings) -> bool {
    let Some(atlas) = m.rules.atlas.as_ref() else {
        return moves.has_move(Some(target), m, at);
    };
    match moves {
        Moves::Any(parts) => parts.iter().any(|part| reaches(part, target, m, at)),
        Moves::If(condition, yes, no) => {
            let chosen = if condition.holds(m, at) { yes } else { no };
            reaches(chosen, target, m, at)
        }
        Moves::Then(moves, _) => reaches(moves, target, m, at),
        // Within one such test, no other finds a threat.
        Moves::Afterwards(moves, test) if Threat::denied_by(test).is_some() => {
            reaches(moves, target, m, at)
        }
        _ => (atlas.attacks(moves, m.state.turn.mover, target, m, at))
            .unwrap_or_else(|| moves.has_move(Some(target), m, at)),
    }
}

/// Whether a rule has all the moves of the mover's pieces or just some. `None` if it may have others.
#[inline]
fn are_of_pieces(mut moves: &Moves) -> Option<bool> {
    let mut is_unfiltered = true;
    loop {
        match moves {
            Moves::EachPiece(each) => return each.is_plain().then_some(is_unfiltered),
            Moves::Then(inner, _) => moves = inner,
            Moves::Afterwards(inner, _) => (moves, is_unfiltered) = (inner, false),
            _ => return None,
        }
    }
}
