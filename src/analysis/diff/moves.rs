//! Which move of one game is which of the other.

use super::pair::{Difference, Pair};
use crate::diagnostic::Diagnostic;
use crate::engine::{Draft, Machine, MoveKind, Piece};

/// One move of both games, by its index among the legal moves of each.
pub type Step = [usize; 2];

/// What a player sees of a move, apart from its piece. Sites are places, and `None` is off the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gesture {
    Between(Option<u32>, Option<u32>),
    /// A site is selected, or a piece comes to it: a new one, or one from a hand.
    At(Option<u32>),
    Remove(Option<u32>),
    Promote(Option<u32>),
    Pass,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub gesture: Gesture,
    /// The piece that the move brings, if any.
    piece: Option<Piece>,
    index: usize,
}

impl Pair<'_> {
    /// The gesture of a legal move of the first game.
    pub fn gesture(&self, step: Step) -> Gesture {
        let draft = self.lists[0].get(step[0]).0;
        describe(draft, &self.machines[0], &self.places.of_sites[0]).0
    }

    /// Lists both games' moves and fills `steps`, unless some move has no match.
    pub(super) fn match_moves(&mut self) -> Result<Option<Difference>, Diagnostic> {
        let mut offers = std::mem::take(&mut self.offers);
        for (side, offers) in offers.iter_mut().enumerate() {
            let (m, list) = (&mut self.machines[side], &mut self.lists[side]);
            m.list(list)?;
            offers.clear();
            offers.extend(list.iter().enumerate().map(|(index, (draft, _))| {
                let (gesture, piece) = describe(draft, m, &self.places.of_sites[side]);
                Offer {
                    gesture,
                    piece,
                    index,
                }
            }));
            offers.sort_unstable();
        }
        let mut only = [Vec::new(), Vec::new()];
        let mut rests = offers.each_ref().map(Vec::as_slice);
        while let Some(gesture) = rests
            .iter()
            .filter_map(|rest| Some(rest.first()?.gesture))
            .min()
        {
            let groups = rests.each_mut().map(|rest| {
                let alike = rest
                    .iter()
                    .take_while(|offer| offer.gesture == gesture)
                    .count();
                rest.split_off(..alike).unwrap_or_default()
            });
            match groups {
                [[first], [second]] if self.are_alike([first, second]) => {
                    self.steps.push([first.index, second.index]);
                }
                _ => self.match_group(groups, &mut only)?,
            }
        }
        self.offers = offers;
        let differs = only.iter().any(|moves| !moves.is_empty());
        Ok(differs.then_some(Difference::Moves(only)))
    }

    /// Matches the moves of one gesture. Those that are written alike are told apart by what they
    /// lead to, and failing that by their order.
    fn match_group(
        &mut self,
        [firsts, seconds]: [&[Offer]; 2],
        only: &mut [Vec<usize>; 2],
    ) -> Result<(), Diagnostic> {
        let mut fitting = Vec::new();
        for first in firsts {
            let alike = seconds
                .iter()
                .filter(|second| self.are_alike([first, second]));
            fitting.extend(alike.map(|second| [first.index, second.index]));
        }
        let mut agreeing = Vec::new();
        for &step in &fitting {
            let has_rival =
                |&other: &Step| other != step && (other[0] == step[0] || other[1] == step[1]);
            if !fitting.iter().any(has_rival) || self.agree_after(step)? {
                agreeing.push(step);
            }
        }
        let begun = self.steps.len();
        for (side, offers) in [firsts, seconds].into_iter().enumerate() {
            for offer in offers {
                let is_taken =
                    |side: usize, index| self.steps[begun..].iter().any(|step| step[side] == index);
                if is_taken(side, offer.index) {
                    continue;
                }
                let own = agreeing.iter().filter(|step| step[side] == offer.index);
                match own.min_by_key(|step| is_taken(1 - side, step[1 - side])) {
                    Some(&step) => self.steps.push(step),
                    None => only[side].push(offer.index),
                }
            }
        }
        Ok(())
    }

    fn are_alike(&mut self, [first, second]: [&Offer; 2]) -> bool {
        let pieces = first.piece.zip(second.piece);
        pieces.is_none_or(|pieces| self.kinds.pair(pieces.into()))
    }

    /// Whether both games look the same after a move of each.
    fn agree_after(&mut self, step: Step) -> Result<bool, Diagnostic> {
        let (before, kinds) = (
            self.machines
                .each_ref()
                .map(|m| (m.state.clone(), m.chance.clone())),
            self.kinds.clone(),
        );
        self.advance(Some(step))?;
        self.draws_agree = true;
        let agree = self.compare_states().is_none();
        if !agree {
            self.kinds = kinds;
        }
        for (m, before) in self.machines.iter_mut().zip(before) {
            (m.state, m.chance) = before;
        }
        Ok(agree)
    }
}

fn describe(draft: Draft, m: &Machine, places: &[u32]) -> (Gesture, Option<Piece>) {
    let place = |site: i32| places.get(usize::try_from(site).ok()?).copied();
    let (from, to) = (place(draft.from), place(draft.to));
    let in_hand = m.equipment().site(draft.from).filter(|_| from.is_none());
    let held = in_hand
        .map(|site| m.state.at(site).piece)
        .filter(|&piece| piece != Piece::NONE);
    match draft.kind {
        MoveKind::Travel | MoveKind::Select if held.is_some() => (Gesture::At(to), held),
        MoveKind::Add(piece) => (Gesture::At(to), Some(piece)),
        MoveKind::Select if draft.from == draft.to => (Gesture::At(to), None),
        MoveKind::Travel | MoveKind::Select => (Gesture::Between(from, to), None),
        MoveKind::Remove => (Gesture::Remove(to), None),
        MoveKind::Promote(piece) => (Gesture::Promote(to), Some(piece)),
        MoveKind::Pass | MoveKind::ForcedPass => (Gesture::Pass, None),
        MoveKind::Rotate(_) => (Gesture::At(to), None),
        MoveKind::Swap | MoveKind::HandOn(_) | MoveKind::Say(_) | MoveKind::Other => {
            (Gesture::Other, None)
        }
    }
}
