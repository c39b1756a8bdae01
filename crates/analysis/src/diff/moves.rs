//! Which move of one game is which of the other.

use krida_core::engine::{Draft, MoveKind, Piece, Player, Saying};
use krida_syntax::diagnostic::Diagnostic;

use super::pair::Pair;
use super::position::Mismatch;

/// One move of both games, by its index among the legal moves of each.
pub type PairedMove = [usize; 2];

/// What a player sees of a move, apart from its piece. Sites are places, and `None` is off the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gesture {
    Between(Option<u32>, Option<u32>),
    /// A site is selected, or a piece comes to it: a new one, or one from a hand.
    At(Option<u32>),
    Remove(Option<u32>),
    Promote(Option<u32>),
    Rotate(Option<u32>, u8),
    Swap,
    NextGame,
    HandOn(Player),
    /// By its place among the sayings of both games.
    Say(usize),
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
    pub fn gesture(&self, step: PairedMove) -> Gesture {
        self.describe(0, self.lists[0].get(step[0]).0).0
    }

    /// Lists both games' moves and fills `steps`, unless some move has no match.
    pub(super) fn match_moves(&mut self) -> Result<Option<Mismatch>, Diagnostic> {
        let mut offers = std::mem::take(&mut self.offers);
        for (side, offers) in offers.iter_mut().enumerate() {
            self.machines[side].list(&mut self.lists[side])?;
            offers.clear();
            offers.extend(
                self.lists[side]
                    .iter()
                    .enumerate()
                    .map(|(index, (draft, _))| {
                        let (gesture, piece) = self.describe(side, draft);
                        Offer {
                            gesture,
                            piece,
                            index,
                        }
                    }),
            );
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
        Ok(differs.then_some(Mismatch::Moves(only)))
    }

    /// Matches the moves of one gesture, one to one. Those that are written alike are told apart by what they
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
            let has_rival = fitting.iter().any(|&it| it != step && are_rivals(it, step));
            let scores_differ = match has_rival {
                true => self.agree_after(step)?,
                false => Some(false),
            };
            agreeing.extend(scores_differ.map(|differ| (step, differ)));
        }
        // Moves that lead to the same scores too are paired first.
        agreeing.sort_by_cached_key(|&(_, scores_differ)| scores_differ);
        let begun = self.steps.len();
        for (step, _) in agreeing {
            if !self.steps[begun..]
                .iter()
                .any(|&taken| are_rivals(taken, step))
            {
                self.steps.push(step);
            }
        }
        for (side, offers) in [firsts, seconds].into_iter().enumerate() {
            let is_left = |&index: &usize| self.steps[begun..].iter().all(|it| it[side] != index);
            only[side].extend(offers.iter().map(|offer| offer.index).filter(is_left));
        }
        Ok(())
    }

    fn are_alike(&mut self, [first, second]: [&Offer; 2]) -> bool {
        let pieces = first.piece.zip(second.piece);
        pieces.is_none_or(|pieces| self.kinds.pair(pieces.into()))
    }

    /// If both games look the same after a move of each: whether their scores differ.
    fn agree_after(&mut self, step: PairedMove) -> Result<Option<bool>, Diagnostic> {
        let (before, kinds) = (
            self.machines
                .each_ref()
                .map(|m| (m.state.clone(), m.chance.clone())),
            self.kinds.clone(),
        );
        self.advance(Some(step))?;
        self.draws_agree = true;
        let agree = self.compare_states().is_none();
        let scores_differ = self.scores_differ();
        if !agree {
            self.kinds = kinds;
        }
        for (m, before) in self.machines.iter_mut().zip(before) {
            (m.state, m.chance) = before;
        }
        Ok(agree.then_some(scores_differ))
    }

    fn describe(&self, side: usize, draft: Draft) -> (Gesture, Option<Piece>) {
        let m = &self.machines[side];
        let [from, to] = [draft.from, draft.to].map(|site| self.places.of(side, site));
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
            MoveKind::Rotate(rotation) => (Gesture::Rotate(to, rotation), None),
            MoveKind::Swap => (Gesture::Swap, None),
            MoveKind::NextGame => (Gesture::NextGame, None),
            MoveKind::HandOn(player) => (Gesture::HandOn(player), None),
            MoveKind::Say(saying) => (Gesture::Say(self.place_of(side, saying)), None),
            MoveKind::Other => (Gesture::Other, None),
        }
    }

    fn place_of(&self, side: usize, saying: Saying) -> usize {
        let sayings = self.machines.each_ref().map(|m| &m.equipment().sayings);
        let text = &sayings[side][usize::from(saying.0)];
        let others = sayings.into_iter().flatten();
        others
            .take_while(|it| !it.eq_ignore_ascii_case(text))
            .count()
    }
}

/// Whether two steps have a move in common.
fn are_rivals(one: PairedMove, other: PairedMove) -> bool {
    one[0] == other[0] || one[1] == other[1]
}
