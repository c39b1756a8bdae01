//! Draws a random move without listing them all.
//!
//! The rule of play offers *lots*, each with a number of tickets. A ticket stands for one move at
//! most, and each move that the rules yield has exactly one. So drawing tickets evenly until one
//! proves legal gives every legal move the same chance, and only those drawn are ever tested.

use rand::{Rng, RngExt};
use smallvec::SmallVec;

use super::PathTable;
use crate::board::Site;
use crate::engine::{
    Bindings, Consequence, Draft, Flow, GO_ON, Machine, Piece, Random, STOP, Sink, SiteSet, Var,
};
use crate::ludemes::moves::{Add, EachPiece, FromTo};
use crate::ludemes::{Bool, Moves};

/// Past this many blanks, listing the moves is the better bet however many tickets there are.
const MOST_TRIES: u64 = 1 << 16;

#[derive(Default)]
pub struct Pool<'g> {
    lots: Vec<Lot<'g>>,
    /// The most tickets of any lot.
    widest: u32,
    wrappers: Vec<Wrapper<'g>>,
    pieces: Vec<(&'g PathTable, Site)>,
    regions: Vec<SiteSet>,
    listed: Vec<Draft>,
}

struct Lot<'g> {
    tickets: u32,
    prize: Prize<'g>,
    at: Bindings,
    wrapper: WrapperId,
}

/// What a lot's tickets are numbers of.
enum Prize<'g> {
    /// The slots of the pool's pieces from `first` on, with `width` tickets for each piece.
    Slots {
        first: u32,
        width: u32,
    },
    /// The sites of one of the pool's regions.
    Carry(&'g FromTo, Site, u32),
    Add(&'g Add, Piece, u32),
    /// Moves of no known shape, which are generated in full, from this index on.
    Listed(u32),
}

/// A rule that encloses a lot, and is applied only to a move that is drawn.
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
    pub fn draw(&mut self, m: &mut Machine<'g>, random: &mut Random) -> Draft {
        if m.rules.can_draw {
            let play = &m.rules.phase_of(&m.state, m.state.turn.mover).play;
            if let Some(Some(draft)) = m.enter(play, |m| self.draw_tickets(play, m, random)) {
                return draft;
            }
        }
        self.listed.clear();
        m.generate_all(&mut self.listed);
        self.listed[random.random_range(0..self.listed.len() as u32) as usize]
    }

    /// Gives up once that has cost about as much as listing would, for there may be no legal move.
    fn draw_tickets(
        &mut self,
        play: &'g Moves,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Draft> {
        self.clear();
        _ = self.offer(play, None, m, Bindings::NONE);
        let (lots, widest) = (self.lots.len() as u64, u64::from(self.widest));
        // Every lot is treated as the widest, with blanks to make up the number. That needs no search.
        for _ in 0..(2 * lots * widest).min(MOST_TRIES) {
            let (lot, ticket) = two_below(lots, widest, random);
            let lot = &self.lots[lot];
            let draft = self
                .redeem(lot, ticket, m)
                .and_then(|draft| self.approve(draft, lot.wrapper, m));
            if draft.is_some() {
                return draft;
            }
        }
        None
    }

    fn clear(&mut self) {
        self.lots.clear();
        self.wrappers.clear();
        self.pieces.clear();
        self.regions.clear();
        self.listed.clear();
        self.widest = 0;
    }

    fn offer(
        &mut self,
        rule: &'g Moves,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        match rule {
            Moves::Any(rules) => rules
                .iter()
                .try_for_each(|rule| self.offer(rule, wrapper, m, at)),
            Moves::If(condition, yes, no) => self.offer(
                if condition.holds(m, at) { yes } else { no },
                wrapper,
                m,
                at,
            ),
            Moves::Then(moves, consequence) => {
                let wrapper = self.wrap(Duty::Then(*consequence), wrapper);
                self.offer(moves, wrapper, m, at)
            }
            Moves::Afterwards(moves, condition) => {
                let wrapper = self.wrap(Duty::Afterwards(condition, at), wrapper);
                self.offer(moves, wrapper, m, at)
            }
            Moves::EachPiece(each) if each.is_of_mover(m, at) => {
                self.offer_pieces(each, wrapper, m, at)
            }
            Moves::FromTo(carry) => carry.for_each_source(m, at, |m, from, at| {
                let (tickets, region) = self.hold(carry.ends.eval(m, at));
                self.add(tickets, Prize::Carry(carry, from, region), wrapper, at)
            }),
            Moves::Add(add) if add.to.apply.effect.is_none() && add.pieces.len() == 1 => {
                let Some(piece) = m.equipment().piece(add.pieces[0].eval(m, at)) else {
                    return GO_ON;
                };
                let (tickets, region) = self.hold(add.ends.eval(m, at));
                self.add(tickets, Prize::Add(add, piece, region), wrapper, at)
            }
            _ => {
                let first = self.listed.len();
                let mut keep = |m: &mut Machine, draft| {
                    self.listed.push(draft);
                    m.keep(draft)
                };
                rule.generate(m, at, &mut Sink::new(&mut keep))?;
                self.add(
                    self.listed.len() - first,
                    Prize::Listed(first as u32),
                    wrapper,
                    at,
                )
            }
        }
    }

    #[inline(never)]
    fn offer_pieces(
        &mut self,
        each: &'g EachPiece,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        let (mover, first) = (m.state.turn.mover, self.pieces.len());
        let (mut width, mut has_rest) = (0, false);
        each.survey(mover, m, at, |from, table| {
            has_rest |= table.is_none_or(|table| table.rest.is_some());
            if let Some(table) = table {
                width = width.max(table.widest);
                self.pieces.push((table, from));
            }
        });
        let tickets = (self.pieces.len() - first) * width as usize;
        self.add(
            tickets,
            Prize::Slots {
                first: first as u32,
                width,
            },
            wrapper,
            at,
        )?;
        if has_rest {
            self.offer_rest(each, wrapper, m, at)
        } else {
            GO_ON
        }
    }

    /// Offers those of the pieces' moves that are not lowered.
    #[inline(never)]
    fn offer_rest(
        &mut self,
        each: &'g EachPiece,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        let mut sites = SmallVec::<[Site; 32]>::new();
        each.survey(m.state.turn.mover, m, at, |from, _| sites.push(from));
        for from in sites {
            if let (_, Some(rest)) = each.moves_of(m.state.at(from).piece, m.rules, at) {
                m.enter(rest, |m| {
                    self.offer(rest, wrapper, m, at.with(Var::From, from))
                })
                .unwrap_or(STOP)?;
            }
        }
        GO_ON
    }

    #[inline]
    fn add(&mut self, tickets: usize, prize: Prize<'g>, wrapper: WrapperId, at: Bindings) -> Flow {
        if tickets > 0 {
            self.widest = self.widest.max(tickets as u32);
            self.lots.push(Lot {
                tickets: tickets as u32,
                prize,
                at,
                wrapper,
            });
        }
        GO_ON
    }

    fn wrap(&mut self, duty: Duty<'g>, outer: WrapperId) -> WrapperId {
        self.wrappers.push(Wrapper { duty, outer });
        Some(self.wrappers.len() as u32 - 1)
    }

    /// Keeps a region, and returns its size and its index.
    fn hold(&mut self, region: SiteSet) -> (usize, u32) {
        let held = (region.len(), self.regions.len() as u32);
        self.regions.push(region);
        held
    }

    /// Builds the move of a ticket, unless it is a blank.
    #[inline]
    fn redeem(&self, lot: &Lot<'g>, ticket: u32, m: &mut Machine<'g>) -> Option<Draft> {
        let site = |region: u32| self.regions[region as usize].nth(ticket as usize);
        match lot.prize {
            _ if ticket >= lot.tickets => None,
            Prize::Slots { first, width } => {
                let (table, from) = self.pieces[(first + ticket / width) as usize];
                let slot = table.slots(from).get((ticket % width) as usize)?;
                table
                    .is_open(slot, &m.state)
                    .then(|| table.build(from, slot, m, lot.at))?
            }
            Prize::Carry(carry, from, region) => {
                carry.to.try_landing(from, site(region)?, m, lot.at)
            }
            Prize::Add(add, piece, region) => add.try_site(piece, site(region)?, m, lot.at),
            Prize::Listed(first) => {
                let (draft, newest) = (self.listed[(first + ticket) as usize], m.actions.len());
                m.actions.extend_from_within(draft.actions());
                Some(draft.moved_to(newest))
            }
        }
    }

    /// Passes a move out through the rules that enclose its lot, any of which may refuse it.
    #[inline]
    fn approve(
        &self,
        mut draft: Draft,
        mut wrapper: WrapperId,
        m: &mut Machine<'g>,
    ) -> Option<Draft> {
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
}

/// Two random numbers, below `a` and below `b`, from one draw. The bias is under `a * b` in 2^64.
#[inline]
fn two_below(a: u64, b: u64, random: &mut Random) -> (usize, u32) {
    let first = u128::from(random.next_u64()) * u128::from(a);
    let second = u128::from(first as u64) * u128::from(b);
    ((first >> 64) as usize, (second >> 64) as u32)
}
