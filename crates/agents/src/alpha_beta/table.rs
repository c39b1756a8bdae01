//! The transposition table: what is known of the positions that have been searched.
//!
//! Threads share it without locks. A slot holds an entry, and its key mixed with that entry, so one
//! that two threads wrote at once matches no key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::value::{Value, Window, moves_to_end};

/// The most that it has, which take 64 MB.
const MOST_SLOTS: u64 = 1 << 22;
const FEWEST_SLOTS: u64 = 1 << 8;

pub struct TranspositionTable(Vec<[AtomicU64; 2]>);

#[derive(Clone, Copy)]
pub struct Entry {
    pub value: Value,
    /// How far ahead it was searched.
    pub depth: u8,
    /// Whether the true value may be higher, and whether it may be lower.
    pub may_be_more: bool,
    pub may_be_less: bool,
    pub best: Option<usize>,
}

impl Entry {
    /// The depth of a search in which nothing was guessed.
    pub const TO_THE_END: u8 = u8::MAX;

    /// Whether a search in this window would tell no more.
    pub fn settles(self, window: Window) -> bool {
        (!self.may_be_less || self.value <= window.alpha)
            && (!self.may_be_more || self.value >= window.beta)
    }

    /// Whether it has a move that is sure to win, or any move where all lose.
    pub fn is_proof(&self) -> bool {
        let is_sure = if self.value > 0 {
            !self.may_be_less
        } else {
            !self.may_be_more
        };
        is_sure && self.best.is_some() && moves_to_end(self.value).is_some()
    }

    fn pack(self) -> u64 {
        let best = self.best.and_then(|index| u16::try_from(index + 1).ok());
        u64::from(self.value as u32)
            | u64::from(best.unwrap_or(0)) << 32
            | u64::from(self.depth) << 48
            | u64::from(self.may_be_more) << 56
            | u64::from(self.may_be_less) << 57
    }

    fn unpack(bits: u64) -> Self {
        Self {
            value: bits as Value,
            best: usize::from((bits >> 32) as u16).checked_sub(1),
            depth: (bits >> 48) as u8,
            may_be_more: bits >> 56 & 1 != 0,
            may_be_less: bits >> 57 & 1 != 0,
        }
    }
}

impl TranspositionTable {
    /// With room for about so many positions.
    pub fn new(positions: u64) -> Self {
        let slots = (positions.clamp(FEWEST_SLOTS, MOST_SLOTS)).next_power_of_two();
        Self((0..slots).map(|_| Default::default()).collect())
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let [check, bits] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        (check ^ bits == key).then(|| Entry::unpack(bits))
    }

    pub fn put(&self, key: u64, entry: Entry) {
        let ([check, bits], packed) = (self.slot(key), entry.pack());
        check.store(key ^ packed, Relaxed);
        bits.store(packed, Relaxed);
    }

    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[key as usize & (self.0.len() - 1)]
    }
}
