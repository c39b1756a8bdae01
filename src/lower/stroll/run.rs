//! Plays a run of quiet moves.

use super::party::Party;
use super::{Cells, EMPTY, MOST_SITES, Middle, Stroll, Ticket};
use crate::board::Site;
use crate::engine::{Ahead, Contents, Machine, Player, PlayerSet, Random, Witness};

/// All that a run keeps.
pub struct Strollers<'g> {
    cells: Cells,
    /// By player, from the first.
    parties: Vec<Party<'g>>,
    /// Where the state has the pieces that have been captured.
    fallen: Vec<u8>,
    /// The pieces that are on their way to where the run has left them.
    lifted: Vec<(u8, Contents)>,
    /// Those of every player's stroll together.
    reads_state: bool,
    safe_totals: u64,
}

/// Moves that have been made on the board, but not yet counted.
pub struct Run<'g> {
    pub moves: u32,
    /// Where the last of them started and ended.
    pub last: [Site; 2],
    /// The ticket that was drawn next, if it is not quiet.
    pub loud: Option<(&'g Stroll, &'g Ticket)>,
}

impl Default for Strollers<'_> {
    fn default() -> Self {
        Self {
            cells: [EMPTY; MOST_SITES],
            parties: Vec::new(),
            fallen: Vec::new(),
            lifted: Vec::new(),
            reads_state: false,
            safe_totals: 0,
        }
    }
}

impl<'g> Strollers<'g> {
    /// Makes as many quiet moves as come up, but no more than `most`. `None` if no run can begin here.
    #[inline(always)]
    pub fn run(
        &mut self,
        most: u32,
        m: &mut Machine<'g>,
        random: &mut Random,
        see: &mut impl Witness,
    ) -> Option<Run<'g>> {
        self.gather(m)?;
        if self.reads_state {
            return Some(self.walk::<true>(most, m, random, see));
        }
        let run = self.walk::<false>(most, m, random, see);
        self.write_back(m);
        Some(run)
    }

    #[inline(never)]
    fn gather(&mut self, m: &mut Machine<'g>) -> Option<()> {
        let (rules, equipment, turn) = (m.rules, m.equipment(), m.state.turn);
        let stroll_of = |m: &Machine, player| rules.phase_of(&m.state, player).stroll(player);
        let can_begin = turn.prev != turn.mover
            && turn.active == PlayerSet::first(equipment.players)
            && stroll_of(m, turn.mover)?.is_unrivalled(&m.state);
        can_begin.then_some(())?;
        (self.reads_state, self.safe_totals) = (false, u64::MAX);
        let mut gather = |player: Player, m: &mut Machine| {
            let stroll = stroll_of(m, player)?;
            if self.parties.len() < player.index() {
                self.parties.push(Party::new(stroll));
            }
            self.reads_state |= stroll.reads_state;
            self.safe_totals &= stroll.safe_totals;
            (m.state.turn.mover, m.state.turn.next) = (player, turn.active.after(player));
            self.parties[player.index() - 1].gather(stroll, m)
        };
        let gathered = (equipment.all_players()).try_for_each(|player| gather(player, m));
        m.state.turn = turn;
        gathered?;
        let sites = m.state.sites();
        (self.cells.iter_mut().zip(sites)).for_each(|(cell, it)| *cell = 1 << it.piece.0);
        // A piece that passed through an empty site would have to wipe its state.
        (self.reads_state || sites.iter().all(|it| it.is_empty() == it.is_blank())).then_some(())
    }

    /// With `FOLLOWED`, the state follows every move, and captures are not quiet.
    #[inline(never)]
    fn walk<const FOLLOWED: bool>(
        &mut self,
        most: u32,
        m: &mut Machine<'g>,
        random: &mut Random,
        see: &mut impl Witness,
    ) -> Run<'g> {
        let (mut mover, mut moves, mut last) = (m.state.turn.mover.index() - 1, 0, [0; 2]);
        let mut random = Ahead::new(random);
        let loud = 'run: loop {
            let party = &self.parties[mover];
            let (stroll, mut patience) = (party.stroll, party.patience());
            if moves == most || FOLLOWED && moves > 0 && !stroll.is_unrivalled(&m.state) {
                break None;
            }
            let (index, ticket) = loop {
                let Some((index, ticket)) = party.draw(&self.cells, &mut patience, &mut random)
                else {
                    break 'run None;
                };
                let is_made = match FOLLOWED {
                    _ if ticket.middle.is_barred(&self.cells) => Some(false),
                    true => make_in_state(party.walkers[index].site, ticket, stroll, m),
                    false => ticket.is_quiet.then_some(true),
                };
                match is_made {
                    Some(true) => break (index, ticket),
                    Some(false) => {}
                    None => break 'run Some((stroll, ticket)),
                }
            };
            let occupants = self.cell(ticket.prey) | self.cell(ticket.end);
            if !FOLLOWED && occupants != EMPTY && self.capture(ticket, mover).is_none() {
                break Some((stroll, ticket));
            }
            let from = self.parties[mover].advance(index, ticket, &mut self.cells);
            last = [from, ticket.end];
            see(Player(mover as u8 + 1), last[0].into(), last[1].into());
            (mover, moves) = (mover + 1, moves + 1);
            if mover == self.parties.len() {
                mover = 0;
            }
        };
        let last = last.map(site);
        Run { moves, last, loud }
    }

    #[inline(always)]
    fn cell(&self, site: u8) -> u32 {
        self.cells[usize::from(site)]
    }

    /// Removes the prey of a ticket, if that is a quiet thing to do.
    #[inline(never)]
    fn capture(&mut self, ticket: &Ticket, mover: usize) -> Option<()> {
        let takes_one = ticket.prey == ticket.end || self.cell(ticket.end) == EMPTY;
        (ticket.takes_quietly && takes_one).then_some(())?;
        let parties = self.parties.iter_mut().enumerate();
        let (party, index) = parties
            .filter(|&(it, _)| it != mover)
            .find_map(|(_, party)| {
                let index = party.walkers.iter().position(|it| it.site == ticket.prey)?;
                Some((party, index))
            })?;
        let left = party.reserve.wrapping_add(party.walkers.len() - 1);
        (left < 64 && self.safe_totals >> left & 1 != 0).then_some(())?;
        self.fallen.push(party.lose(index).origin);
        self.cells[usize::from(ticket.prey)] = EMPTY;
        Some(())
    }

    /// Brings the state up to date.
    #[inline(never)]
    fn write_back(&mut self, m: &mut Machine) {
        for walker in self.parties.iter().flat_map(|party| &party.walkers) {
            let before = m.state.at(site(walker.origin));
            let now = Contents {
                state: walker.state.into(),
                ..*before
            };
            if walker.site != walker.origin || now != *before {
                self.lifted.push((walker.site, now));
                self.fallen.push(walker.origin);
            }
        }
        (self.fallen.drain(..)).for_each(|it| m.put(site(it), Contents::default()));
        (self.lifted.drain(..)).for_each(|(it, contents)| m.put(site(it), contents));
    }
}

/// Makes the move of a ticket if it is legal, and says whether it is. `None` if it is not quiet.
#[inline(always)]
fn make_in_state(from: u8, ticket: &Ticket, stroll: &Stroll, m: &mut Machine) -> Option<bool> {
    if matches!(ticket.middle, Middle::Other)
        && !m.rules.atlas.as_ref()?.is_open(ticket.slot, &m.state)
    {
        return Some(false);
    }
    let (from, to) = (site(from), site(ticket.end));
    (ticket.is_quiet && ticket.prey == ticket.end && m.state.at(to).is_blank()).then_some(())?;
    m.relocate(from, to);
    let is_safe = stroll.is_safe(m);
    if is_safe != Some(true) {
        m.relocate(to, from);
    } else if let Some(state) = ticket.new_state {
        m.relabel(to, |contents| contents.state = state.into());
    }
    is_safe
}

#[inline(always)]
fn site(number: u8) -> Site {
    Site(number.into())
}
