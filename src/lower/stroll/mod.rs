//! Runs of quiet moves, which only carry a piece or capture one, and cannot end the game.
//!
//! A run has its own small copy of the board and a list of each player's pieces. It neither builds
//! nor judges its moves: that the next player has a move shows when one is drawn.

mod make;
mod party;
mod quiet;
mod run;

pub use run::Strollers;

use super::Lanes;
use crate::bind::Rule;
use crate::engine::{Bindings, Consequence, Draft, Machine, Piece, State};
use crate::jagged::Jagged;
use crate::ludemes::{Bool, Threat};

/// A byte numbers the sites, so that no index into the board has to be checked.
const MOST_SITES: usize = 256;

/// A piece in any higher state has no quiet moves.
const STATES: u8 = 8;

/// Enough for a path across a board of 14 by 14.
const LONGEST_MIDDLE: usize = 12;

/// By site: one bit, for its piece. The lowest is for none.
type Cells = [u32; MOST_SITES];
const EMPTY: u32 = 1;

/// For one mover in one phase, whose moves are all in the atlas.
pub struct Stroll {
    /// By kind, by state if that matters, and then by site. The first row has just a blank.
    tickets: Jagged<Ticket>,
    /// By ticket. They lie apart, since most draws read nothing else.
    gates: Vec<Gate>,
    /// By piece, unless it has moves outside the atlas.
    kinds: Vec<Option<Kind>>,
    /// The consequences that the rule of play adds, for each of its parts.
    sources: Vec<Vec<Consequence>>,
    /// Moves that take priority.
    rivals: Vec<Lanes>,
    /// What has to hold after a move: that this piece is not threatened.
    safety: Option<(Rule<Bool>, Piece)>,
    /// Whether those, or some paths, read the state, which then has to follow every move.
    reads_state: bool,
    /// The tests of the end rules that only a capture can change.
    steady: Vec<(Rule<Bool>, Bindings)>,
    /// A bit for each number of pieces that a player can be left with, and no such test change.
    safe_totals: u64,
}

#[derive(Clone, Copy)]
struct Kind {
    first_row: u32,
    /// 0 if its moves are the same in every state.
    rows_per_state: u32,
}

impl Kind {
    #[inline]
    fn row(self, state: u8, site: u8) -> u32 {
        self.first_row + u32::from(state) * self.rows_per_state + u32::from(site)
    }
}

/// The first and the last site of a path, and the pieces that may not be on each.
#[derive(Clone, Copy, Default)]
struct Gate {
    sites: [u8; 2],
    barred: [u32; 2],
}

/// The other sites of a path.
#[derive(Clone, Copy, Default)]
enum Middle {
    #[default]
    Nothing,
    /// Sites that have to be empty, with the last repeated as padding.
    Empties([u8; LONGEST_MIDDLE]),
    /// The atlas has to be asked.
    Other,
}

/// A slot of the atlas, with all that a quiet move has to know of it.
#[derive(Clone, Copy, Default)]
pub struct Ticket {
    end: u8,
    middle: Middle,
    /// Whether it is quiet where there is nothing to capture, and whether it is so otherwise too.
    is_quiet: bool,
    takes_quietly: bool,
    /// Where it captures.
    prey: u8,
    /// The state that it gives its piece, and the row that the piece then has.
    new_state: Option<u8>,
    next_row: u32,
    source: u8,
    slot: u32,
}

impl Middle {
    /// Whether it is known to bar the way.
    #[inline(always)]
    fn is_barred(&self, cells: &Cells) -> bool {
        let occupants = |sites: &[u8]| {
            sites
                .iter()
                .fold(0, |all, &it| all | cells[usize::from(it)])
        };
        matches!(self, Self::Empties(sites) if occupants(sites) != EMPTY)
    }
}

impl Stroll {
    #[inline(always)]
    fn is_unrivalled(&self, state: &State) -> bool {
        self.rivals.iter().all(|lanes| lanes.are_closed(state))
    }

    /// Whether the move just made is legal. `None` leaves that to the evaluator.
    #[inline(always)]
    fn is_safe(&self, m: &Machine) -> Option<bool> {
        let Some((test, king)) = &self.safety else {
            return Some(true);
        };
        Some(!Threat::denied_by(test)?.quickly(*king, m)?)
    }

    /// The move of a ticket that has been drawn, if it is legal.
    pub fn redeem<'g>(&'g self, ticket: &Ticket, m: &mut Machine<'g>) -> Option<Draft> {
        let (atlas, at) = (m.rules.atlas.as_ref()?, Bindings::NONE);
        let found = atlas.find(ticket.slot as usize, m, at)?;
        let found = m.enclose(found, &self.sources[usize::from(ticket.source)]);
        let draft = m.write_out(found);
        let mut tests = self.safety.iter();
        (tests.all(|(test, _)| test.holds_after(draft, m, at))).then_some(draft)
    }
}
