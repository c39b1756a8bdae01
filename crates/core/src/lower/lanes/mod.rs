//! Tests a short move for all the pieces of a kind at once, with bitboards.
//!
//! A *lane* is a set of slots, one at most from each site of a word, that need the same things at
//! the same distances in the numbering of sites. Turning a word by such a distance brings each need
//! under its origin. That asks nothing of the board's shape, though a regular one has fewer lanes.

mod build;
mod needs;
mod tickets;

use std::ops::Range;

pub use build::Builder;
use smallvec::SmallVec;

use self::tickets::Tickets;
use crate::engine::{Flow, GO_ON, Machine, Piece, Random, STOP, SiteSet, State, ones};

/// Past these, drawing slots one by one is quicker.
const MOST_LANES: usize = 32;
const MOST_CELLS: usize = 16;

#[derive(Default)]
pub struct Lanes {
    cells: Vec<Cell>,
    squads: Vec<Squad>,
    lanes: Vec<Lane>,
    /// By lane and then by origin.
    slots: Vec<[u32; 64]>,
    tickets: Tickets,
    /// The pieces that have moves outside the lanes.
    stragglers: Vec<Piece>,
}

/// One word of the sites that have something: two of the state's words together, or their complement.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    words: [usize; 2],
    flip: u64,
}

/// The pieces of one kind in one word, and their lanes.
struct Squad {
    /// Among the state's words, and among those of a set.
    pieces: usize,
    word: usize,
    /// A cell that their own sites have to be in.
    home: u8,
    lanes: Range<usize>,
}

#[derive(Clone, Copy)]
struct Lane {
    origins: u64,
    needs: [Need; 2],
    kind: LaneKind,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Need {
    cell: u8,
    turn: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct LaneKind {
    /// Which of the builder's rules it comes from.
    pub source: u8,
    /// Whether its needs cover the move table's quick test of a slot.
    pub is_probed: bool,
    /// Whether meeting them is all that it takes to have a move.
    pub is_certain: bool,
}

impl Lanes {
    /// Whether they have all the moves in this position.
    #[inline]
    pub fn suffice(&self, state: &State) -> bool {
        state.is_flat() && (self.stragglers.iter()).all(|&piece| state.sites_with(piece).is_empty())
    }

    #[inline(always)]
    fn cells(&self, state: &State) -> Cells {
        let (words, mut cells) = (state.words(), Cells([0; MOST_CELLS]));
        cells.0[0] = !0;
        for (value, cell) in cells.0[1..].iter_mut().zip(&self.cells) {
            *value = (words[cell.words[0]] | words[cell.words[1]]) ^ cell.flip;
        }
        cells
    }

    /// Shows each lane's number and its open origins, unless its squad has no pieces.
    #[inline(always)]
    fn survey(
        &self,
        cells: &Cells,
        state: &State,
        mut visit: impl FnMut(&Squad, usize, &Lane, u64) -> Flow,
    ) -> Flow {
        for squad in &self.squads {
            let pieces = squad.pieces(cells, state);
            if pieces != 0 {
                let lanes = self.lanes[squad.lanes.clone()].iter();
                for (lane, number) in lanes.zip(squad.lanes.start..) {
                    visit(squad, number, lane, lane.open(pieces, cells))?;
                }
            }
        }
        GO_ON
    }

    /// Adds the sites from which any lane is open.
    #[inline]
    pub fn add_origins(&self, state: &State, sites: &mut SiteSet) {
        let words = sites.words_mut();
        _ = self.survey(&self.cells(state), state, |squad, _, _, open| {
            words[squad.word] |= open;
            GO_ON
        });
    }

    #[inline(never)]
    pub fn surely_have_move(&self, state: &State) -> bool {
        let look = |_: &Squad, _, lane: &Lane, open| match lane.kind.is_certain && open != 0 {
            true => STOP,
            false => GO_ON,
        };
        self.survey(&self.cells(state), state, look).is_break()
    }

    /// Whether their rule plainly has no move.
    #[inline(never)]
    pub fn are_closed(&self, state: &State) -> bool {
        let mut all_open = 0;
        _ = self.survey(&self.cells(state), state, |_, _, _, open| {
            all_open |= open;
            GO_ON
        });
        all_open == 0 && self.suffice(state)
    }

    /// An open slot at random, if a few guesses find one.
    #[inline(always)]
    pub fn guess(&self, state: &State, random: &mut Random) -> Option<(usize, LaneKind)> {
        let (lane, origin) = self.tickets.guess(&self.cells(state), state, random)?;
        Some(self.slot(lane, origin.into()))
    }

    #[inline(always)]
    fn slot(&self, lane: u8, origin: u32) -> (usize, LaneKind) {
        let slot = self.slots[usize::from(lane)][origin as usize % 64];
        (slot as usize, self.lanes[usize::from(lane)].kind)
    }

    /// All the open slots.
    #[inline(always)]
    pub fn open_slots(&self, state: &State) -> SmallVec<[(usize, LaneKind); 32]> {
        let mut slots = SmallVec::new();
        _ = self.survey(&self.cells(state), state, |_, lane, _, open| {
            ones(open).for_each(|origin| slots.push(self.slot(lane as u8, origin)));
            GO_ON
        });
        slots
    }

    /// Visits the open slots that start from some sites of the first word.
    #[inline(always)]
    pub fn for_each_open<'g>(
        &self,
        origins: u64,
        m: &mut Machine<'g>,
        mut visit: impl FnMut(&mut Machine<'g>, (usize, LaneKind)) -> Flow,
    ) -> Flow {
        let cells = self.cells(&m.state);
        for squad in self.squads.iter().filter(|squad| squad.word == 0) {
            let pieces = squad.pieces(&cells, &m.state) & origins;
            for number in squad.lanes.clone().take_while(|_| pieces != 0) {
                for origin in ones(self.lanes[number].open(pieces, &cells)) {
                    visit(m, self.slot(number as u8, origin))?;
                }
            }
        }
        GO_ON
    }
}

impl Squad {
    /// Those that are at home.
    #[inline(always)]
    fn pieces(&self, cells: &Cells, state: &State) -> u64 {
        state.words()[self.pieces] & cells.get(self.home)
    }
}

impl Lane {
    /// Those of some pieces that it is open to.
    #[inline(always)]
    fn open(&self, pieces: u64, cells: &Cells) -> u64 {
        let turned = |need: &Need| cells.get(need.cell).rotate_right(need.turn.into());
        pieces & self.origins & turned(&self.needs[0]) & turned(&self.needs[1])
    }
}

/// The cells in one position. The first has every site, and the last none.
struct Cells([u64; MOST_CELLS]);

impl Cells {
    #[inline(always)]
    fn get(&self, number: u8) -> u64 {
        self.0[usize::from(number) % MOST_CELLS]
    }
}
