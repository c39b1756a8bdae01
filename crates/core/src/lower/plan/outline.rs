//! The sites of all a plan's moves, where those can be had without building any.

use krida_board::Site;

use super::{Leaf, Plan, Way, occupied};
use crate::engine::{Bindings, Found, Machine, MoveKind, SiteSet};

/// Moves of one kind, one to each of some sites.
pub struct Fan {
    pub kind: MoveKind,
    /// Without one, each starts where it ends.
    pub from: Option<Site>,
    pub ends: SiteSet,
}

impl Plan {
    /// Its moves, if it has some and they are of that shape. Its rule has to be pure.
    #[inline]
    pub fn fan(&self, m: &mut Machine) -> Option<Fan> {
        let Self::Leaf(leaf) = self.settle(m) else {
            return None;
        };
        let (kind, from, ends) = match &leaf.way {
            Way::Add(piece, ends) => (MoveKind::Add(*piece), None, ends.eval(m, Bindings::NONE)),
            Way::Carry(from, ends) => {
                let from = Some(occupied(from, m)?);
                (MoveKind::Travel, from, ends.eval(m, Bindings::NONE))
            }
            Way::Flanks(flanks) => (MoveKind::Other, None, flanks.open_sites(m)?),
            _ => return None,
        };
        (!ends.is_empty()).then_some(Fan { kind, from, ends })
    }

    /// One move of its fan, unless the evaluator has to build that.
    #[inline]
    pub fn find<'g>(&'g self, from: Site, to: Site, m: &mut Machine<'g>) -> Option<Found<'g>> {
        let Self::Leaf(Leaf {
            way, consequences, ..
        }) = self.settle(m)
        else {
            return None;
        };
        match way {
            Way::Add(piece, _) => Some(Found::Placement(*piece, to, consequences)),
            Way::Carry(..) => Some(Found::Journey(from, to, consequences)),
            _ => None,
        }
    }
}
