//! The legal moves of a position, and of the few before it. Texts and numbers are made on demand.

use std::sync::OnceLock;

use krida_core::engine::Outline;
use krida_core::ludemes::moves::Numbering;

use super::{Action, Move};

/// How many earlier lists are kept. A search that backs up further has to list the moves again.
const KEPT: usize = 32;

#[derive(Default)]
struct Listing {
    outline: Outline,
    actions: Vec<Action>,
    is_numbered: bool,
    /// The same, if they are first asked for where `actions` cannot be written.
    late_actions: OnceLock<Vec<Action>>,
    moves: OnceLock<Vec<Move>>,
}

/// The lists' buffers are used again and again.
#[derive(Default)]
pub struct LegalMoves {
    /// It is no part of the ring, so that a batch of positions has one pointer less to follow.
    current: Listing,
    ring: Vec<Listing>,
    /// The place in the ring that the current one will take.
    next: usize,
    /// How many of the lists before that place are those of the positions before.
    earlier: usize,
    /// The size that every list has room for.
    room: [usize; 2],
}

impl Listing {
    fn reserve(&mut self, size: [usize; 2]) {
        self.outline.reserve(size);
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
    #[inline]
    pub fn outline(&self) -> &Outline {
        &self.current.outline
    }

    pub fn named(&self, name: impl FnOnce(&Outline) -> Vec<Move>) -> &[Move] {
        let listing = &self.current;
        listing.moves.get_or_init(|| name(&listing.outline))
    }

    #[inline]
    pub fn numbered<'n>(&self, numbering: impl FnOnce() -> &'n Numbering) -> &[Action] {
        let listing = &self.current;
        if listing.is_numbered {
            return &listing.actions;
        }
        listing.late_actions.get_or_init(|| {
            let mut actions = Vec::new();
            numbering().number(&listing.outline, &mut actions);
            actions
        })
    }

    /// Numbers them now, while the buffer can be had.
    #[inline]
    pub fn number(&mut self, numbering: &Numbering) {
        let listing = &mut self.current;
        if !std::mem::replace(&mut listing.is_numbered, true) {
            numbering.number(&listing.outline, &mut listing.actions);
        }
    }

    /// Goes on to the next position's list, which is to be filled.
    #[inline]
    pub fn push(&mut self) -> &mut Outline {
        let size = self.outline().size();
        if 2 * size[0] > self.room[0] || 2 * size[1] > self.room[1] {
            self.grow(size);
        }
        if self.next == self.ring.len() {
            self.ring.push_mut(Listing::default()).reserve(self.room);
        }
        std::mem::swap(&mut self.current, &mut self.ring[self.next]);
        (self.next, self.earlier) = ((self.next + 1) % KEPT, (self.earlier + 1).min(KEPT));
        self.renew()
    }

    /// All the lists grow at once, and by much, so that a search soon stops allocating.
    #[cold]
    fn grow(&mut self, size: [usize; 2]) {
        self.room = [0, 1].map(|part| self.room[part].max((2 * size[part]).next_power_of_two()));
        for listing in self.ring.iter_mut().chain([&mut self.current]) {
            listing.reserve(self.room);
        }
    }

    /// Goes back to the list before, and says whether that is still there.
    #[inline]
    pub fn pop(&mut self) -> bool {
        if self.earlier == 0 {
            return false;
        }
        (self.next, self.earlier) = ((self.next + KEPT - 1) % KEPT, self.earlier - 1);
        std::mem::swap(&mut self.current, &mut self.ring[self.next]);
        true
    }

    /// Forgets the earlier lists, so that the buffers that were used first are used again.
    pub fn rewind(&mut self) {
        (self.next, self.earlier) = (0, 0);
    }

    /// The current list, to be filled anew.
    #[inline]
    pub fn renew(&mut self) -> &mut Outline {
        let listing = &mut self.current;
        listing.forget();
        &mut listing.outline
    }

    /// Takes on the current list of another.
    pub fn copy_from(&mut self, other: &Self) {
        self.rewind();
        self.renew().copy_from(other.outline());
        let (own, other) = (&mut self.current, &other.current);
        own.actions.clone_from(&other.actions);
        own.is_numbered = other.is_numbered;
    }
}
