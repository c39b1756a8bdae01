//! One player's pieces during a run, and the drawing of their tickets.

use std::hint::select_unpredictable;

use super::{Cells, EMPTY, Gate, STATES, Stroll, Ticket};
use crate::engine::{Ahead, Machine};

/// With 64 pieces of 64 tickets each, these leave a bias of at most one in 2^28.
const TICKETS_PER_NUMBER: usize = 3;

pub struct Party<'g> {
    pub stroll: &'g Stroll,
    pub walkers: Vec<Walker>,
    /// How many pieces it has besides, in hand.
    pub reserve: usize,
    /// No walker has more tickets than this.
    width: u32,
}

#[derive(Clone, Copy)]
pub struct Walker {
    pub site: u8,
    pub state: u8,
    /// Where the game's state has it.
    pub origin: u8,
    first_ticket: u32,
    tickets: u32,
}

impl Walker {
    #[inline(always)]
    fn new([site, state, origin]: [u8; 3], row: u32, stroll: &Stroll) -> Self {
        let row = stroll.tickets.range(row as usize);
        Self {
            site,
            state,
            origin,
            first_ticket: row.start as u32,
            tickets: (row.end - row.start) as u32,
        }
    }
}

impl<'g> Party<'g> {
    pub fn new(stroll: &'g Stroll) -> Self {
        Self {
            stroll,
            walkers: Vec::new(),
            reserve: 0,
            width: 0,
        }
    }

    /// Lists the pieces of the mover, unless one does not fit or a quiet move could end the game.
    #[inline(never)]
    pub fn gather(&mut self, stroll: &'g Stroll, m: &mut Machine) -> Option<()> {
        if stroll.steady.iter().any(|(test, at)| test.holds(m, *at)) {
            return None;
        }
        let (state, mover) = (&m.state, m.state.turn.mover);
        let (contents, kinds) = (state.sites(), &stroll.kinds[..]);
        self.walkers.clear();
        for site in state.sites_of(mover).iter_in(&m.equipment().on_board) {
            let (it, site) = (&contents[site.index()], site.0 as u8);
            let kind = kinds[it.piece.index()].filter(|_| it.count == 1)?;
            let state = u8::try_from(it.state).ok().filter(|&it| it < STATES)?;
            let walker = Walker::new([site, state, site], kind.row(state, site), stroll);
            self.walkers.push(walker);
        }
        self.reserve = (state.total(mover) as usize).wrapping_sub(self.walkers.len());
        self.stroll = stroll;
        self.narrow();
        Some(())
    }

    #[inline]
    fn narrow(&mut self) {
        self.width = self.walkers.iter().fold(0, |most, it| most.max(it.tickets));
    }

    /// Takes a walker to where a ticket ends. Returns where it was.
    #[inline(always)]
    pub fn advance(&mut self, index: usize, ticket: &Ticket, cells: &mut Cells) -> u8 {
        let walker = &mut self.walkers[index];
        let (from, state) = (walker.site, ticket.new_state.unwrap_or(walker.state));
        cells[usize::from(ticket.end)] = std::mem::replace(&mut cells[usize::from(from)], EMPTY);
        *walker = Walker::new(
            [ticket.end, state, walker.origin],
            ticket.next_row,
            self.stroll,
        );
        self.width = self.width.max(walker.tickets);
        from
    }

    pub fn lose(&mut self, index: usize) -> Walker {
        let fallen = self.walkers.swap_remove(index);
        self.narrow();
        fallen
    }

    /// How many numbers to draw before giving up. By then, listing the moves would have been quicker.
    #[inline(always)]
    pub fn patience(&self) -> usize {
        self.width as usize * self.walkers.len()
    }

    /// A ticket whose two sites are open, each as likely as any other, and the index of its piece.
    #[inline(always)]
    pub fn draw(
        &self,
        cells: &Cells,
        patience: &mut usize,
        random: &mut Ahead,
    ) -> Option<(usize, &'g Ticket)> {
        let (walkers, gates) = (&self.walkers[..], &self.stroll.gates[..]);
        loop {
            *patience = patience.checked_sub(1)?;
            let mut digits = random.digits();
            for _ in 0..TICKETS_PER_NUMBER {
                let (index, place) = (
                    digits.below(walkers.len()),
                    digits.below(self.width as usize) as u32,
                );
                let walker = &walkers[index];
                let number =
                    select_unpredictable(place < walker.tickets, walker.first_ticket + place, 0);
                let Gate { sites, barred } = &gates[number as usize];
                let [first, last] = sites.map(|site| cells[usize::from(site)]);
                if barred[0] & first | barred[1] & last == 0 {
                    return Some((index, &self.stroll.tickets.items()[number as usize]));
                }
            }
        }
    }
}
