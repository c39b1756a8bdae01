//! The sites of all a plan's moves, where those can be had without building any.

use krida_board::Site;

use super::{Plan, Way, occupied};
use crate::engine::{Bindings, Draft, Found, Machine, MoveKind, SiteSet};

/// Moves of one kind, one to each of some sites.
pub struct Fan {
    pub kind: MoveKind,
    /// Without one, each starts where it ends.
    pub from: Option<Site>,
    pub ends: SiteSet,
    /// Whether a pass comes after them.
    pub has_pass: bool,
}

impl Plan {
    /// Its moves, if it has some and they are of that shape. Its rule has to be pure.
    #[inline]
    pub fn fan(&self, m: &mut Machine) -> Option<Fan> {
        let Self::Leaf(leaf) = self.settle(m) else {
            return None;
        };
        let (kind, from, ends) = match &leaf.way {
            _ if let Some(stones) = &leaf.stones => {
                (MoveKind::Add(stones.piece), None, stones.open_sites(m)?)
            }
            Way::Add(piece, ends) => (MoveKind::Add(*piece), None, ends.eval(m, Bindings::NONE)),
            Way::Carry(from, ends) => {
                let from = Some(occupied(from, m)?);
                (MoveKind::Travel, from, ends.eval(m, Bindings::NONE))
            }
            Way::Flanks(flanks) => (MoveKind::Other, None, flanks.open_sites(m)?),
            _ => return None,
        };
        let has_pass = leaf.stones.as_ref().is_some_and(|it| it.may_pass);
        (has_pass || !ends.is_empty()).then_some(Fan {
            kind,
            from,
            ends,
            has_pass,
        })
    }

    /// One move of its fan, unless the evaluator has to build that.
    #[inline]
    pub fn find<'g>(&'g self, outlined: Draft, m: &mut Machine<'g>) -> Option<Found<'g>> {
        let Self::Leaf(leaf) = self.settle(m) else {
            return None;
        };
        let [from, to] = [outlined.from, outlined.to].map(|site| m.equipment().site(site));
        match &leaf.way {
            _ if let Some(stones) = &leaf.stones => Some(stones.find(to, m)),
            Way::Add(piece, _) => Some(Found::Placement(*piece, to?, &leaf.consequences)),
            Way::Carry(..) => Some(Found::Journey(from?, to?, &leaf.consequences)),
            _ => None,
        }
    }
}
