//! Draws a random move without listing them all.
//!
//! The rule of play offers *lots*, each with a number of tickets. A ticket stands for one move at
//! most, and each move that the rules yield has exactly one. So drawing tickets evenly until one
//! proves legal gives every legal move the same chance, and only those drawn are ever tested.

mod offers;

use std::hint::select_unpredictable;

use rand::RngExt;

use super::Atlas;
use super::digits::Digits;
use crate::bind::Rule;
use crate::board::Site;
use crate::engine::{Bindings, Consequence, Draft, Machine, Piece, Random, SiteSet, State, Var};
use crate::ludemes::moves::{Add, FromTo, Select};
use crate::ludemes::{Bool, Moves};

/// How many tickets are drawn at once. Testing a few more costs less than one mispredicted branch.
const HANDFUL: usize = 4;

/// Past this many, listing the moves is the better bet however many tickets there are.
const MOST_HANDFULS: u64 = 1 << 14;

#[derive(Default)]
pub struct Pool<'g> {
    lots: Vec<Lot>,
    /// The most tickets of any lot.
    widest: u32,
    offers: Vec<Offer<'g>>,
    wrappers: Vec<Wrapper<'g>>,
    regions: Vec<SiteSet>,
    listed: Vec<Draft>,
}

/// There is one for each piece on the board, so it is kept small.
#[derive(Clone, Copy)]
struct Lot {
    tickets: u32,
    /// The atlas's slot for its first ticket, or [`NO_SLOT`] if its tickets are something else.
    first_slot: u32,
    offer: u32,
}

/// Past the end of any atlas.
const NO_SLOT: u32 = u32::MAX / 2;

/// What some lots have in common.
struct Offer<'g> {
    prize: Prize<'g>,
    at: Bindings,
    wrapper: WrapperId,
}

/// What a lot's tickets are numbers of.
enum Prize<'g> {
    Slots,
    /// The sites of one of the pool's regions.
    Carry(&'g FromTo, Site, usize),
    Add(&'g Add, Piece, usize),
    Select(&'g Select, usize),
    /// A rule that has one move at most for each `(site)`.
    AtSite(&'g Moves, usize),
    /// Moves of no known shape, which are generated in full, from this index on.
    Listed(usize),
}

/// A rule that encloses an offer, and is applied only to a move that is drawn.
struct Wrapper<'g> {
    duty: Duty<'g>,
    outer: WrapperId,
}

type WrapperId = Option<u32>;

enum Duty<'g> {
    Then(Consequence),
    Afterwards(&'g Bool, Bindings),
}

impl<'g> Pool<'g> {
    /// Chooses one of the mover's moves, and leaves its actions in the machine's buffer.
    #[inline(never)]
    pub fn draw(
        &mut self,
        play: &'g Rule<Moves>,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Draft {
        let atlas = m.rules.atlas.as_ref();
        let drawn =
            atlas.and_then(|atlas| m.enter(play, |m| self.draw_tickets(play, atlas, m, random))?);
        drawn.unwrap_or_else(|| self.draw_from_list(m, random))
    }

    #[inline]
    fn draw_tickets(
        &mut self,
        play: &'g Moves,
        atlas: &Atlas,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Draft> {
        self.clear();
        _ = self.offer(play, None, m, Bindings::NONE);
        // There may be no legal move, so drawing ends once it has cost about as much as listing.
        let tickets = self.lots.len() as u64 * u64::from(self.widest);
        for _ in 0..tickets.min(MOST_HANDFULS) {
            let picked = match self.lots[..] {
                // Only the atlas's slots have blanks that are plain to see.
                [only] if only.first_slot == NO_SLOT => {
                    Some((0, Digits::new(random).below(only.tickets as usize)))
                }
                _ => pick(&self.lots, self.widest, atlas, &m.state, random),
            };
            if let Some((lot, ticket)) = picked
                && let Some(draft) = self.redeem(self.lots[lot], ticket, atlas, m)
            {
                return Some(draft);
            }
        }
        None
    }

    #[inline(never)]
    fn draw_from_list(&mut self, m: &mut Machine, random: &mut Random) -> Draft {
        self.listed.clear();
        m.generate_all(&mut self.listed);
        self.listed[random.random_range(0..self.listed.len() as u32) as usize]
    }

    /// Builds the move of a ticket, and passes it out through the rules that enclose it.
    #[inline]
    fn redeem(&self, lot: Lot, ticket: usize, atlas: &Atlas, m: &mut Machine<'g>) -> Option<Draft> {
        let Offer {
            ref prize,
            at,
            mut wrapper,
        } = self.offers[lot.offer as usize];
        let mut draft = match *prize {
            Prize::Slots => atlas.try_slot(lot.first_slot as usize + ticket, m, at)?,
            Prize::Carry(carry, from, region) => {
                carry
                    .to
                    .try_landing(from, self.regions[region].nth(ticket)?, m, at)?
            }
            Prize::Add(add, piece, region) => {
                add.try_site(piece, self.regions[region].nth(ticket)?, m, at)?
            }
            Prize::Select(select, region) => {
                select.try_site(self.regions[region].nth(ticket)?, m, at)?
            }
            Prize::AtSite(rule, region) => {
                let site = self.regions[region].nth(ticket)?;
                let at = at.with(Var::Site, site).with(Var::To, site);
                m.first_move(None, |m, sink| rule.generate(m, at, sink))?
            }
            Prize::Listed(first) => {
                let (draft, newest) = (self.listed[first + ticket], m.actions.len());
                m.actions.extend_from_within(draft.actions());
                draft.moved_to(newest)
            }
        };
        while let Some(Wrapper { duty, outer }) =
            wrapper.map(|index| &self.wrappers[index as usize])
        {
            match *duty {
                Duty::Then(consequence) => draft = m.followed_by(draft, consequence),
                Duty::Afterwards(condition, at) if condition.holds_after(draft, m, at) => {}
                Duty::Afterwards(..) => {
                    m.discard(draft);
                    return None;
                }
            }
            wrapper = *outer;
        }
        Some(draft)
    }

    fn clear(&mut self) {
        self.lots.clear();
        self.offers.clear();
        self.wrappers.clear();
        self.regions.clear();
        self.listed.clear();
        self.widest = 0;
    }
}

/// The last of a handful of tickets that is no obvious blank, and the index of its lot.
///
/// Every lot is treated as the widest, with blanks to make up the number, which needs no search.
#[inline(never)]
fn pick(
    lots: &[Lot],
    widest: u32,
    atlas: &Atlas,
    state: &State,
    random: &mut Random,
) -> Option<(usize, usize)> {
    let mut picked = (usize::MAX, 0);
    for _ in 0..HANDFUL {
        let mut digits = Digits::new(random);
        let (index, ticket) = (digits.below(lots.len()), digits.below(widest as usize));
        let Lot {
            tickets,
            first_slot,
            ..
        } = lots[index];
        let is_real = ticket < tickets as usize;
        let slot = first_slot as usize + select_unpredictable(is_real, ticket, 0);
        picked = select_unpredictable(
            is_real & atlas.may_be_open(slot, state),
            (index, ticket),
            picked,
        );
    }
    (picked.0 != usize::MAX).then_some(picked)
}
