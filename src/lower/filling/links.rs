//! Keeps track of which goals each group touches, while pieces are only added.

use smallvec::SmallVec;

use crate::board::Site;
use crate::engine::{Bindings, Machine};
use crate::jagged::Jagged;
use crate::ludemes::{Bool, Directions, GroupTest, HistoryInt, Int, Role, Who};

/// By owner and then by site: [`PIECE`] where the owner has one, and a bit for each goal of its group.
pub type Marks = Vec<u8>;

const PIECE: u8 = 1 << 7;

pub struct Links {
    neighbours: Jagged<Site>,
    /// The mark that a lone piece would have.
    alone: Vec<u8>,
    /// By owner: how many goals a group has to touch.
    enough: Vec<u32>,
}

impl Links {
    /// If the condition asks for a connection of fixed regions through the last move.
    pub fn of(condition: &Bool, m: &mut Machine) -> Option<Self> {
        let Bool::Group(test) = condition else {
            return None;
        };
        let GroupTest::Connected(connection, through) = &**test else {
            return None;
        };
        let (Directions::Absolute(ways), Int::History(HistoryInt::LastTo)) =
            (&*connection.directions, &**through)
        else {
            return None;
        };
        let (equipment, board) = (m.equipment(), &m.equipment().board);
        let steps = |site| {
            ways.iter()
                .flat_map(move |&way| board.steps(site, way))
                .copied()
        };
        let is_mutual = |site| steps(site).all(|other| steps(other).any(|back| back == site));
        let is_of_mover = matches!(connection.player(), None | Some(Who::Left(Role::Mover)));
        (is_of_mover && board.sites().all(is_mutual)).then_some(())?;
        let mut links = Self {
            neighbours: board.sites().map(steps).collect(),
            alone: Vec::new(),
            enough: Vec::new(),
        };
        for owner in equipment.all_owners() {
            let goals = connection.goals_of(owner);
            (goals.len() <= PIECE.ilog2() as usize).then_some(())?;
            let mut alone = vec![PIECE; board.len()];
            for (goal, bit) in goals.iter().zip(0..) {
                goal.is_fixed().then_some(())?;
                let sites = goal.sites(m, Bindings::NONE).among(&equipment.on_board);
                sites
                    .iter()
                    .for_each(|site| alone[site.index()] |= 1 << bit);
            }
            links.alone.extend(alone);
            links
                .enough
                .push(connection.fixed_number(goals)?.max(1) as u32);
        }
        Some(links)
    }

    pub fn begin(&self, marks: &mut Marks, m: &Machine) {
        marks.clear();
        marks.resize(self.alone.len(), 0);
        for owner in m.equipment().all_owners() {
            let pieces = m.state.sites_of(owner);
            pieces.for_each_in(&m.equipment().on_board, |site| _ = self.add(site, marks, m));
        }
    }

    /// Notes the piece on a site. Returns whether its group touches enough goals.
    #[inline]
    pub fn add(&self, site: Site, marks: &mut Marks, m: &Machine) -> bool {
        let (owner, sites) = (m.state.at(site).owner.index(), self.neighbours.rows());
        let marks = &mut marks[owner * sites..][..sites];
        let alone = self.alone[owner * sites + site.index()];
        let mark =
            (self.neighbours[site.index()].iter()).fold(alone, |all, it| all | marks[it.index()]);
        marks[site.index()] = mark;
        if mark == PIECE {
            return false;
        }
        // A mark only grows, so a whole playout spreads to each piece a few times at most.
        let mut open = SmallVec::<[Site; 32]>::from_slice(&[site]);
        while let Some(from) = open.pop() {
            for &to in &self.neighbours[from.index()] {
                if (1..mark).contains(&marks[to.index()]) {
                    marks[to.index()] = mark;
                    open.push(to);
                }
            }
        }
        mark.count_ones() > self.enough[owner]
    }
}
