//! The sites of all a plan's moves, where those can be had without asking the evaluator for them.

use krida_board::Site;

use super::{Leaf, Plan, Way, find_in_slot, occupied, redeem};
use crate::engine::{Bindings, Consequence, Found, GO_ON, Machine, STOP, SiteSet};
use crate::lower::lanes::{LaneKind, Lanes};
use crate::lower::pairs::Pairs;
use crate::ludemes::Moves;
use crate::ludemes::moves::Ends;

impl Plan {
    /// Appends the sites of its moves in order, and gives the rank of the alternative that has them.
    /// It gives none if there is no move, or no such way. Its rule has to be pure.
    #[inline]
    pub fn outline(&self, m: &mut Machine, ends: &mut Vec<Ends>) -> Option<usize> {
        for (rank, plan) in self.ranks(m).iter().enumerate() {
            plan.leaf(m)?.outline(m, ends)?;
            if !ends.is_empty() {
                return Some(rank);
            }
        }
        None
    }

    /// One move of its outline, unless the evaluator has to build that.
    #[inline]
    pub fn find<'g>(&'g self, rank: usize, ends: Ends, m: &mut Machine<'g>) -> Option<Found<'g>> {
        let leaf = self.ranks(m).get(rank)?.leaf(m)?;
        let [from, to] = [ends.from, ends.to].map(|site| m.equipment().site(site as i32));
        match &leaf.way {
            _ if let Some(stones) = &leaf.stones => Some(stones.find(from, m)),
            Way::Add(piece, _) => Some(Found::Placement(*piece, to?, &leaf.consequences)),
            Way::Flanks(flanks) => Some(Found::Placement(flanks.added()?, to?, &leaf.consequences)),
            Way::Carry(..) => Some(Found::Journey(from?, to?, &leaf.consequences)),
            Way::Lanes(lanes, sources) => find_in_lanes(lanes, sources, [from?, to?], m),
            _ => leaf.find_by_rule([from?, to?], m),
        }
    }

    /// The plans of which the first that has a move counts.
    #[inline(always)]
    fn ranks(&self, m: &mut Machine) -> &[Self] {
        match self.settle(m) {
            Self::Priority(plans) => plans,
            only => std::slice::from_ref(only),
        }
    }

    #[inline(always)]
    fn leaf(&self, m: &mut Machine) -> Option<&Leaf> {
        match self.settle(m) {
            Self::Leaf(leaf) => Some(leaf),
            _ => None,
        }
    }
}

impl Leaf {
    #[inline]
    fn outline(&self, m: &mut Machine, ends: &mut Vec<Ends>) -> Option<()> {
        let at = Bindings::NONE;
        let (from, targets) = match (&self.way, &*self.rule) {
            _ if let Some(stones) = &self.stones => (None, stones.open_sites(m)?),
            (Way::Add(_, targets), _) => (None, targets.eval(m, at)),
            (Way::Flanks(flanks), _) => (None, flanks.open_sites(m)?),
            (Way::Carry(from, targets), _) => (Some(occupied(from, m)?), targets.eval(m, at)),
            (Way::Lanes(lanes, _), _) => return outline_lanes(lanes, m, ends),
            (_, Moves::Select(select)) if select.is_of_one_site() => {
                (None, select.open_sites(m, at))
            }
            (_, Moves::FromTo(carry)) if carry.is_journey(m.rules) => {
                return (carry.for_each_source(m, at, |m, from, at| {
                    append(Some(from), &carry.ends.eval(m, at), ends);
                    GO_ON
                }))
                .continue_value();
            }
            _ => return None,
        };
        append(from, &targets, ends);
        if self.stones.as_ref().is_some_and(|stones| stones.may_pass) {
            ends.push(Ends::pass(m.equipment().capacity as u32));
        }
        Some(())
    }

    fn find_by_rule(&self, [from, to]: [Site; 2], m: &mut Machine) -> Option<Found<'_>> {
        match &*self.rule {
            Moves::Select(select) => {
                let draft = select.try_site(to, m, Bindings::NONE)?;
                Some(Found::Drafted(m.followed_by_all(draft, &self.consequences)))
            }
            Moves::FromTo(_) => Some(Found::Journey(from, to, &self.consequences)),
            _ => None,
        }
    }
}

/// Appends a move to each of some sites. With no `from`, each starts where it ends.
#[inline]
fn append(from: Option<Site>, targets: &SiteSet, ends: &mut Vec<Ends>) {
    for (&(mut word), first) in targets.words().iter().zip((0..).step_by(64)) {
        // With a known length, there is no test for room.
        ends.extend((0..word.count_ones()).map(move |_| {
            let to = Site(first + word.trailing_zeros());
            word &= word.wrapping_sub(1);
            Ends::between(from.unwrap_or(to), to)
        }));
    }
}

/// It gives up if two moves join the same sites.
#[inline(never)]
fn outline_lanes(lanes: &Lanes, m: &mut Machine, ends: &mut Vec<Ends>) -> Option<()> {
    let move_table = m.rules.move_table.as_ref()?;
    (m.equipment().board.len() <= Pairs::SITES && lanes.suffice(&m.state)).then_some(())?;
    let mut pairs = Pairs::default();
    let note = |m: &mut Machine, (slot, kind): (usize, LaneKind)| {
        let (path, _) = move_table.path(slot);
        let is_legal = kind.is_certain || has_move((slot, kind), m);
        pairs.add(path.from, u64::from(is_legal) << path.end.0)
    };
    lanes.for_each_open(!0, m, note).continue_value()?;
    pairs.append_to(ends);
    Some(())
}

#[inline(never)]
fn find_in_lanes<'g>(
    lanes: &Lanes,
    sources: &'g [Vec<Consequence>],
    [from, to]: [Site; 2],
    m: &mut Machine<'g>,
) -> Option<Found<'g>> {
    let move_table = m.rules.move_table.as_ref()?;
    let mut found = None;
    _ = lanes.for_each_open(1 << from.0, m, |m, slot| {
        if move_table.path(slot.0).0.end == to {
            found = redeem(slot, sources, m);
        }
        if found.is_some() { STOP } else { GO_ON }
    });
    found
}

#[inline(never)]
fn has_move(slot: (usize, LaneKind), m: &mut Machine) -> bool {
    let start = m.actions.len();
    let has_move = find_in_slot(slot, m).is_some();
    m.actions.truncate(start);
    has_move
}
