//! Games in which the players only fill the board, until there is a line or a connection.
//!
//! A playout of one keeps its own list of open sites, and tries the end rules only on an alarm.

mod links;
mod make;
mod rows;

use self::links::{Links, Marks};
use self::rows::{Counts, Rows};
use crate::board::Site;
use crate::engine::{Digits, Machine, Piece, Player, Random, Turn};

pub struct Filling {
    /// By mover.
    pieces: Vec<Piece>,
    /// How many moves there are before no other kind can be on offer, such as a swap.
    pub opening: u32,
    pub cells: Cells,
    /// The open sites of an empty board.
    all_open: Vec<(Site, u32)>,
    /// Every end rule needs a full board, or else one of these. A game has lines or links, not both.
    rows: Rows,
    links: Option<Links>,
}

/// The places for pieces, numbered level by level. Where pieces do not stack, they are the sites.
#[derive(Clone, Copy)]
pub struct Cells {
    sites: usize,
    depth: usize,
}

impl Cells {
    #[inline]
    pub fn len(self) -> usize {
        self.sites * self.depth
    }

    #[inline]
    fn at(self, site: Site, level: usize) -> usize {
        level * self.sites + site.index()
    }
}

/// What one playout keeps.
#[derive(Default)]
pub struct Progress {
    /// The sites that have room, each with its lowest free cell.
    open: Vec<(Site, u32)>,
    counts: Counts,
    marks: Marks,
    made: Vec<Site>,
}

impl Filling {
    #[inline]
    pub fn begin(&self, progress: &mut Progress, m: &Machine) {
        let (equipment, state) = (m.equipment(), &m.state);
        self.rows.begin(&mut progress.counts);
        if let Some(links) = &self.links {
            links.begin(&mut progress.marks, m);
        }
        let open = &mut progress.open;
        open.clone_from(&self.all_open);
        if state.sites_with(Piece::NONE).includes(&equipment.on_board) {
            return;
        }
        for site in equipment.board.sites() {
            let mut free = self.cells.at(site, 0);
            for contents in state.stack(site).take(self.cells.depth) {
                if self.pieces.get(contents.owner.index()) == Some(&contents.piece) {
                    self.rows.add(free, contents.owner, &mut progress.counts);
                }
                free += self.cells.sites;
            }
            open[site.index()].1 = free as u32;
        }
        open.retain(|&(_, free)| (free as usize) < self.cells.len());
    }

    #[inline]
    pub fn piece(&self, mover: Player) -> Piece {
        self.pieces[mover.index()]
    }

    /// The sites of the next moves, up to one after which an end rule may hold, or the board is full.
    #[inline(never)]
    pub fn run<'p>(
        &self,
        turn: &Turn,
        progress: &'p mut Progress,
        random: &mut Random,
    ) -> &'p [Site] {
        let Progress {
            open,
            counts,
            marks,
            made,
        } = progress;
        let (mut mover, mut left, mut moves) = (turn.mover, &mut open[..], 0);
        made.resize(self.cells.len(), Site(0));
        while let Some(&last) = left.last() {
            let drawn = &mut left[Digits::new(random).below(left.len())];
            let (site, cell) = (drawn.0, drawn.1 as usize);
            match cell + self.cells.sites {
                above if above < self.cells.len() => drawn.1 = above as u32,
                _ => {
                    *drawn = last;
                    left.split_off_last_mut();
                }
            }
            (made[moves], moves) = (site, moves + 1);
            let is_alarming = match &self.links {
                None => self.rows.add(cell, mover, counts),
                Some(links) => links.add(site, mover, marks),
            };
            if is_alarming {
                break;
            }
            mover = turn.active.after(mover);
        }
        let left = left.len();
        open.truncate(left);
        &made[..moves]
    }
}
