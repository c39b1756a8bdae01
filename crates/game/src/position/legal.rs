//! The legal moves of a position, and of the few before it. Texts and numbers are made on demand.

use std::sync::OnceLock;

use krida_core::engine::Outline;
use krida_core::ludemes::moves::Numbering;

use super::{Action, Move};

/// How many lists are kept. A search that backs up further has to list the moves again.
const KEPT: usize = 32;

#[derive(Default)]
struct Listing {
    list: Outline,
    actions: Vec<Action>,
    is_numbered: bool,
    /// The same, if they are first asked for where `actions` cannot be written.
    late_actions: OnceLock<Vec<Action>>,
    moves: OnceLock<Vec<Move>>,
}

/// A ring of lists, whose buffers are used again and again.
pub struct LegalMoves {
    ring: Vec<Listing>,
    current: usize,
    /// How many of the lists before the current one are those of the positions before.
    earlier: usize,
    /// The size that every list has room for.
    room: [usize; 2],
}

impl Listing {
    fn reserve(&mut self, size: [usize; 2]) {
        self.list.reserve(size);
        (self.actions).reserve(size[0].saturating_sub(self.actions.len()));
    }

    #[inline]
    fn forget(&mut self) {
        self.moves.take();
        self.late_actions.take();
        self.is_numbered = false;
    }
}

impl LegalMoves {
    pub fn new() -> Self {
        Self {
            ring: vec![Listing::default()],
            current: 0,
            earlier: 0,
            room: [0; 2],
        }
    }

    #[inline]
    pub fn list(&self) -> &Outline {
        &self.ring[self.current].list
    }

    pub fn named(&self, name: impl FnOnce(&Outline) -> Vec<Move>) -> &[Move] {
        let listing = &self.ring[self.current];
        listing.moves.get_or_init(|| name(&listing.list))
    }

    #[inline]
    pub fn numbered<'n>(&self, numbering: impl FnOnce() -> &'n Numbering) -> &[Action] {
        let listing = &self.ring[self.current];
        if listing.is_numbered {
            return &listing.actions;
        }
        listing.late_actions.get_or_init(|| {
            let mut actions = Vec::new();
            numbering().number(&listing.list, &mut actions);
            actions
        })
    }

    /// Numbers them now, while the buffer can be had.
    #[inline]
    pub fn number(&mut self, numbering: &Numbering) {
        let listing = &mut self.ring[self.current];
        if !std::mem::replace(&mut listing.is_numbered, true) {
            numbering.number(&listing.list, &mut listing.actions);
        }
    }

    /// Goes on to the next position's list, which is to be filled.
    #[inline]
    pub fn push(&mut self) -> &mut Outline {
        let size = self.list().size();
        if 2 * size[0] > self.room[0] || 2 * size[1] > self.room[1] {
            self.grow(size);
        }
        self.current = (self.current + 1) % KEPT;
        self.earlier = (self.earlier + 1).min(KEPT - 1);
        if self.current == self.ring.len() {
            self.ring.push_mut(Listing::default()).reserve(self.room);
        }
        self.renew()
    }

    /// All the lists grow at once, and by much, so that a search soon stops allocating.
    #[cold]
    fn grow(&mut self, size: [usize; 2]) {
        self.room = [0, 1].map(|part| self.room[part].max((2 * size[part]).next_power_of_two()));
        for listing in &mut self.ring {
            listing.reserve(self.room);
        }
    }

    /// Goes back to the list before, and says whether that is still there.
    #[inline]
    pub fn pop(&mut self) -> bool {
        if self.earlier == 0 {
            return false;
        }
        (self.current, self.earlier) = ((self.current + KEPT - 1) % KEPT, self.earlier - 1);
        true
    }

    /// Forgets the earlier lists, so that the buffers that were used first are used again.
    pub fn rewind(&mut self) {
        (self.current, self.earlier) = (0, 0);
    }

    /// The current list, to be filled anew.
    #[inline]
    pub fn renew(&mut self) -> &mut Outline {
        let listing = &mut self.ring[self.current];
        listing.forget();
        &mut listing.list
    }

    /// Takes on the current list of another.
    pub fn copy_from(&mut self, other: &Self) {
        self.rewind();
        self.renew().copy_from(other.list());
        let (own, other) = (&mut self.ring[0], &other.ring[other.current]);
        own.actions.clone_from(&other.actions);
        own.is_numbered = other.is_numbered;
    }
}
