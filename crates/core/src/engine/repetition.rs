//! Telling whether a position has been seen before. As in Ludii, positions are compared by hashes.

use krida_board::Site;

use super::{Contents, HistoryFlags, List, Machine, Piece, Register};
use crate::bind::Uses;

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
    pub fn history_flag(self) -> HistoryFlags {
        match (self.is_situational, self.is_in_turn) {
            (false, false) => HistoryFlags::POSITIONS,
            (false, true) => HistoryFlags::POSITIONS_IN_TURN,
            (true, false) => HistoryFlags::SITUATIONS,
            (true, true) => HistoryFlags::SITUATIONS_IN_TURN,
        }
    }
}

/// It holds for one position, and has the hash of all but the pieces.
#[derive(Clone, Copy)]
pub struct RepetitionTest(Hash);

impl RepetitionTest {
    #[inline]
    pub fn would_repeat(self, piece: Piece, site: Site, taken: &[u64], m: &Machine) -> bool {
        let changed = |own, index, word: u64| {
            let is_added = (own, index) == (piece, site.index() / 64);
            word & !taken.get(index).unwrap_or(&0) | u64::from(is_added) << (site.0 % 64)
        };
        m.state.seen.contains(m.hash_with_pieces(self.0, changed))
    }
}

impl Machine<'_> {
    pub fn is_repeat(&mut self, kind: Repetition) -> bool {
        let hash = self.hash(kind);
        match kind.is_in_turn {
            true => self.state.lists(List::SEEN_THIS_TURN, hash),
            false => self.state.seen.contains(hash),
        }
    }

    /// If the pieces alone tell positions apart, a test of whether the sites would be as they once
    /// were with one more piece, and without those on some sites.
    #[inline]
    pub fn repetition_test(&self) -> Option<RepetitionTest> {
        let is_known = self.state.seen.are_bare && self.state.sites_with_states().next().is_none();
        is_known.then(|| RepetitionTest(self.hash_of_rest(Repetition::default())))
    }

    /// Whether the last rounds of moves have gone through the same positions three times.
    pub fn is_cycle(&self) -> bool {
        let length = usize::from(self.equipment().players).pow(2);
        let recent = self.state.seen.hashes().rchunks_exact(3 * length).next();
        recent.is_some_and(|recent| recent.iter().zip(&recent[length..]).all(|(a, b)| a == b))
    }

    /// Begins the record, once the start rules have been applied.
    pub(super) fn record_start(&mut self) {
        let (equipment, uses) = (self.equipment(), self.rules.profile.uses);
        self.state.seen.are_bare = self
            .rules
            .history_flags
            .intersects(HistoryFlags::REPETITIONS)
            && !uses.intersects(Uses::LABELS | Uses::PILES | Uses::STACKS)
            && !equipment.has_large_pieces()
            && !(equipment
                .all_sites()
                .filter(|&site| equipment.faces(site).is_none()))
            .any(|site| {
                has_more(&Contents {
                    state: 0,
                    ..*self.state.at(site)
                })
            });
        if self.state.seen.hashes().is_empty()
            && self.rules.history_flags.contains(HistoryFlags::POSITIONS)
        {
            self.state.seen.unused = vec![!0; self.state.words_in_a_set()];
        }
        self.record_position(true);
    }

    /// As in Ludii, a game's list has the position after the first move of each turn, not the last.
    pub(super) fn record_position(&mut self, is_start: bool) {
        let (flags, turn) = (self.rules.history_flags, self.state.turn);
        let is_new_turn = turn.mover != turn.prev;
        if is_new_turn
            && flags.intersects(HistoryFlags::POSITIONS_IN_TURN | HistoryFlags::SITUATIONS_IN_TURN)
        {
            self.clear(List::SEEN_THIS_TURN);
        }
        for (is_situational, is_in_turn) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            let kind = Repetition::new(is_situational, is_in_turn);
            let is_due = flags.contains(kind.history_flag()) && (is_in_turn || is_new_turn);
            let is_for_cycles =
                flags.contains(HistoryFlags::CYCLES) && kind == Repetition::default();
            if is_due && !(is_start && is_situational) || is_for_cycles && !is_start {
                let hash = self.hash(kind);
                match is_in_turn {
                    true => self.append(List::SEEN_THIS_TURN, hash),
                    false => self.see(hash),
                }
            }
        }
    }

    pub(super) fn store_position(&mut self) {
        let hash = self.hash(Repetition::default());
        self.clear(List::STORED);
        self.append(List::STORED, hash);
    }

    pub fn hash(&mut self, kind: Repetition) -> i64 {
        self.burn(self.equipment().capacity);
        self.hash_with_pieces(self.hash_of_rest(kind), |_, _, word| word)
    }

    /// `changed` has a say in each word of the sites of each piece.
    #[inline(always)]
    fn hash_with_pieces(&self, mut hash: Hash, changed: impl Fn(Piece, usize, u64) -> u64) -> i64 {
        for piece in self.equipment().pieces() {
            for (index, &word) in self.state.sites_with(piece).words().iter().enumerate() {
                hash.mix(changed(piece, index, word), 0);
            }
        }
        hash.0 as i64
    }

    /// The sets of sites say where the pieces are, and in most games few sites have more to tell.
    fn hash_of_rest(&self, kind: Repetition) -> Hash {
        let (equipment, state) = (self.equipment(), &self.state);
        let mut hash = Hash::default();
        if state.seen.are_bare {
            for site in state
                .sites_with_states()
                .chain(equipment.all_dice().map(|(site, _)| site))
            {
                hash.add_contents(site.0, state.at(site));
            }
        } else {
            // Among a few piles, it is quicker to take them all than to choose.
            let takes_all = self.rules.has_piles && equipment.capacity <= 64;
            for (site, contents) in (0..).zip(&state.sites) {
                if takes_all || has_more(contents) {
                    hash.add_contents(site, contents);
                }
            }
            for (site, contents) in state.covered() {
                hash.add(contents.piece.into(), 0);
                hash.add_contents(site.0, contents);
            }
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
        hash
    }
}

/// Whether a site's piece does not say all about it.
fn has_more(it: &Contents) -> bool {
    (it.count ^ i32::from(!it.is_empty())) | it.state | it.value | i32::from(it.rotation) != 0
}

/// The same on every platform, which the standard library's hashers do not promise.
#[derive(Clone, Copy, Default)]
struct Hash(u64);

impl Hash {
    fn add(&mut self, high: i32, low: i32) {
        self.mix(word(high, low), 0);
    }

    fn add_contents(&mut self, site: u32, it: &Contents) {
        let place = (site << 8 | u32::from(it.rotation)) as i32;
        self.mix(word(it.state, it.count), word(place, it.value) << 1);
    }

    /// `more` is even, so that the factor stays odd.
    fn mix(&mut self, word: u64, more: u64) {
        let factor = u128::from(0x9e37_79b9_7f4a_7c15 ^ more);
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * factor;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}

fn word(high: i32, low: i32) -> u64 {
    u64::from(high as u32) << 32 | u64::from(low as u32)
}
