//! Games in which the players only fill the board, until there is a line or a connection.
//!
//! A playout of one keeps its own list of empty sites, and tries the end rules only on an alarm.

mod links;

use std::sync::Arc;

use self::links::{Links, Marks};
use super::Windows;
use super::plan::{Leaf, Plan, Way};
use crate::bind::{Counter, Rule};
use crate::board::Site;
use crate::engine::{Chores, Digits, Machine, Piece, Player, Random};
use crate::ludemes::{
    Bool, Comparison, ContentsRegion, ContentsTest, EndRule, HistoryInt, Int, Logic, LookAhead,
    Region, Role,
};

#[derive(Default)]
pub struct Filling {
    /// By mover.
    pieces: Vec<Piece>,
    /// How many moves there are before no other kind can be on offer, such as a swap.
    pub opening: u32,
    /// Every end rule needs one of these, or else a full board.
    lines: Vec<Arc<Windows>>,
    links: Option<Links>,
}

/// What one playout keeps.
#[derive(Default)]
pub struct Progress {
    empty: Vec<Site>,
    marks: Marks,
}

impl Filling {
    pub fn of(m: &mut Machine) -> Option<Self> {
        let [phase] = &m.rules.phases[..] else {
            return None;
        };
        Chores::SWAPS.contains(m.rules.chores).then_some(())?;
        let mut filling = Self {
            pieces: vec![Piece::NONE],
            ..Self::default()
        };
        for player in m.equipment().all_players() {
            let piece = filling.piece_of(phase.plan(player)?)?;
            (m.equipment()[piece].owner == player).then(|| filling.pieces.push(piece))?;
        }
        for rule in phase.end.iter().chain(&m.rules.end) {
            let EndRule::If { condition, .. } = rule else {
                return None;
            };
            filling.watch_for(condition, m)?;
        }
        Some(filling)
    }

    fn piece_of(&mut self, plan: &Plan) -> Option<Piece> {
        match plan {
            Plan::Leaf(Leaf {
                way: Way::Add(piece, ends),
                consequences,
                ..
            }) if consequences.is_empty() => {
                matches!(**ends, Region::Contents(ContentsRegion::Empty)).then_some(*piece)
            }
            Plan::If(condition, branches)
                if let Bool::Compare(Comparison::Equal, moves, number) = &**condition
                    && let Int::History(HistoryInt::Count(Counter::Moves)) = **moves
                    && let Int::Const(number @ 0..) = **number =>
            {
                self.opening = self.opening.max(number as u32 + 1);
                self.piece_of(&branches[1])
            }
            _ => None,
        }
    }

    /// Sets alarms without which the condition cannot hold while there is an empty site.
    fn watch_for(&mut self, condition: &Rule<Bool>, m: &mut Machine) -> Option<()> {
        match &**condition {
            Bool::Contents(ContentsTest::Full) => {}
            Bool::LookAhead(LookAhead::NoMoves(Role::Next)) => {}
            Bool::Logic(Logic::Any(parts)) => {
                parts.iter().try_for_each(|part| self.watch_for(part, m))?
            }
            Bool::Logic(Logic::All(parts)) => self.watch_for(parts.first()?, m)?,
            Bool::Windows(windows) if windows.is_usual => self.lines.push(windows.clone()),
            Bool::Bridge(bridge) => self.watch_for(&bridge.written, m)?,
            _ if self.links.is_none() => self.links = Some(Links::of(condition, m)?),
            _ => return None,
        }
        Some(())
    }

    #[inline]
    pub fn begin(&self, progress: &mut Progress, m: &Machine) {
        progress.empty.clear();
        let empty = m.state.sites_with(Piece::NONE);
        empty.for_each_in(&m.equipment().on_board, |site| progress.empty.push(site));
        if let Some(links) = &self.links {
            links.begin(&mut progress.marks, m);
        }
    }

    /// The next move, unless the board is full.
    #[inline(always)]
    pub fn draw(
        &self,
        mover: Player,
        progress: &mut Progress,
        random: &mut Random,
    ) -> Option<(Piece, Site)> {
        let count = Some(progress.empty.len()).filter(|&count| count > 0)?;
        let site = progress.empty.swap_remove(Digits::new(random).below(count));
        Some((self.pieces[mover.index()], site))
    }

    /// Notes a piece that has been placed. Returns whether an end rule may now hold.
    #[inline(always)]
    pub fn note(&self, piece: Piece, site: Site, progress: &mut Progress, m: &Machine) -> bool {
        let members = m.state.sites_with(piece);
        progress.empty.is_empty()
            || (self.links.as_ref()).is_some_and(|links| links.add(site, &mut progress.marks, m))
            || self
                .lines
                .iter()
                .any(|line| line.fits(site, members.words()))
    }
}
