//! Telling whether a position has been seen before. As in Ludii, positions are compared by hashes.

use super::{Chores, Contents, List, Machine, Register};
use crate::board::Site;

/// What counts as the same, and among which positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repetition {
    /// Whether whose turn it is, the scores and the like count, besides the sites.
    pub is_situational: bool,
    pub is_in_turn: bool,
}

impl Repetition {
    pub const fn new(is_situational: bool, is_in_turn: bool) -> Self {
        Self {
            is_situational,
            is_in_turn,
        }
    }

    /// The record that has to be kept for it.
    pub fn chore(self) -> Chores {
        match (self.is_situational, self.is_in_turn) {
            (false, false) => Chores::POSITIONS,
            (false, true) => Chores::POSITIONS_IN_TURN,
            (true, false) => Chores::SITUATIONS,
            (true, true) => Chores::SITUATIONS_IN_TURN,
        }
    }

    fn list(self) -> List {
        if self.is_in_turn {
            List::SEEN_THIS_TURN
        } else {
            List::SEEN
        }
    }
}

impl Machine<'_> {
    pub fn is_repeat(&mut self, kind: Repetition) -> bool {
        let hash = self.hash(kind);
        self.state.lists(kind.list(), hash)
    }

    /// Whether the last rounds of moves have gone through the same positions three times.
    pub fn is_cycle(&self) -> bool {
        let length = usize::from(self.equipment().players).pow(2);
        let recent = Vec::from_iter(self.state.list(List::SEEN).rev().take(3 * length));
        recent.len() == 3 * length && recent[..2 * length] == recent[length..]
    }

    /// As in Ludii, a game's list has the position after the first move of each turn, not the last.
    pub(super) fn record_position(&mut self, is_start: bool) {
        let (chores, turn) = (self.rules.chores, self.state.turn);
        let is_new_turn = turn.mover != turn.prev;
        if is_new_turn && chores.intersects(Chores::POSITIONS_IN_TURN | Chores::SITUATIONS_IN_TURN)
        {
            self.clear(List::SEEN_THIS_TURN);
        }
        for (is_situational, is_in_turn) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            let kind = Repetition::new(is_situational, is_in_turn);
            let is_due = chores.contains(kind.chore()) && (is_in_turn || is_new_turn);
            let is_for_cycles = chores.contains(Chores::CYCLES) && kind == Repetition::default();
            if is_due && !(is_start && is_situational) || is_for_cycles && !is_start {
                let hash = self.hash(kind);
                self.append(kind.list(), hash);
            }
        }
    }

    pub(super) fn store_position(&mut self) {
        let hash = self.hash(Repetition::default());
        self.clear(List::STORED);
        self.append(List::STORED, hash);
    }

    pub fn hash(&mut self, kind: Repetition) -> i64 {
        let (equipment, state) = (self.equipment(), &self.state);
        let mut hash = Hash::default();
        // The sets of sites say where the pieces are, and few sites have more to tell.
        for &word in &state.planes[state.first_piece_plane * state.stride..] {
            hash.add((word >> 32) as i32, word as i32);
        }
        let more = |it: &Contents| {
            (it.count ^ i32::from(!it.is_empty())) | it.state | it.value | i32::from(it.rotation)
        };
        // This pass has no branches, and mostly spares the next.
        let has_more = state.sites.iter().fold(0, |all, it| all | more(it)) != 0;
        let tops = (0..)
            .map(Site)
            .zip(&state.sites[..])
            .take_while(|_| has_more);
        let covered = state
            .covered
            .iter()
            .map(|(site, contents)| (*site, contents));
        for (site, contents) in tops.filter(|(_, it)| more(it) != 0).chain(covered) {
            hash.add(
                site.into(),
                i32::from(contents.piece) << 8 | i32::from(contents.rotation),
            );
            hash.add(contents.count, contents.state);
            hash.add(contents.value, 0);
        }
        hash.add(state.get(Register::UNNAMED), 0);
        for player in equipment.all_players() {
            hash.add(
                state.get(Register::team(player)),
                state.get(Register::seat(player)),
            );
            if kind.is_situational {
                hash.add(state.get(Register::score(player)), 0);
            }
        }
        if kind.is_situational {
            let turn = &state.turn;
            hash.add(turn.mover.into(), turn.next.into());
            hash.add(turn.prev.into(), turn.moves_this_turn as i32);
            hash.add(turn.active.0 as i32, turn.stalemated.0 as i32);
            hash.add(
                state.get(Register::PASSES),
                state.pending().iter().fold(0, |all, one| all ^ one),
            );
        }
        self.burn(equipment.capacity);
        hash.0 as i64
    }
}

/// The same on every platform, which the standard library's hashers do not promise.
#[derive(Default)]
struct Hash(u64);

impl Hash {
    fn add(&mut self, high: i32, low: i32) {
        let word = u64::from(high as u32) << 32 | u64::from(low as u32);
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}
