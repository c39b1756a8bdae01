//! Turns the rule of play into lots.

use super::{Duty, Lot, NO_SLOT, Offer, Pool, Prize, Wrapper, WrapperId, total};
use crate::engine::{Bindings, Flow, GO_ON, Machine, STOP, SiteSet, State, Var};
use crate::lower::{Atlas, Chapter};
use crate::ludemes::Moves;
use crate::ludemes::moves::{EachPiece, EachSite};

impl<'g> Pool<'g> {
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        rule: &'g Moves,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        match rule {
            Moves::EachPiece(each) if each.is_of_mover(m, at) => {
                self.offer_pieces(each, wrapper, m, at)
            }
            _ => self.offer_other(rule, wrapper, m, at),
        }
    }

    #[inline(never)]
    fn offer_other(
        &mut self,
        rule: &'g Moves,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        if !m.burn(2) {
            return STOP;
        }
        match rule {
            Moves::Any(rules) => rules
                .iter()
                .try_for_each(|rule| self.offer(rule, wrapper, m, at)),
            Moves::Priority(rules) if let Some((last, others)) = rules.split_last() => {
                let chosen = others.iter().find(|rule| rule.has_move(None, m, at));
                self.offer(chosen.unwrap_or(last), wrapper, m, at)
            }
            Moves::EachSite(each) if each.moves.is_single() => {
                let (tickets, region) = self.hold(each.region.eval(m, at));
                let prize = Prize::AtSite(&each.moves, region);
                self.add_lot(tickets, Offer { prize, at, wrapper })
            }
            Moves::EachSite(each) => {
                each.region.eval(m, at).iter().try_for_each(|site| {
                    self.offer(&each.moves, wrapper, m, EachSite::bind(at, site))
                })
            }
            Moves::Select(select) if select.is_of_one_site() => {
                let (tickets, region) = self.hold(select.from.sites.eval(m, at));
                let prize = Prize::Select(select, region);
                self.add_lot(tickets, Offer { prize, at, wrapper })
            }
            Moves::If(condition, yes, no) => {
                let chosen = if condition.holds(m, at) { yes } else { no };
                self.offer(chosen, wrapper, m, at)
            }
            Moves::Then(moves, consequence) => {
                let wrapper = self.wrap(Duty::Then(*consequence), wrapper);
                self.offer(moves, wrapper, m, at)
            }
            Moves::Afterwards(moves, condition) => {
                let wrapper = self.wrap(Duty::Afterwards(condition, at), wrapper);
                self.offer(moves, wrapper, m, at)
            }
            Moves::FromTo(carry) if carry.is_plain() => {
                carry.for_each_source(m, at, |m, from, at| {
                    let (tickets, region) = self.hold(carry.ends.eval(m, at));
                    self.add_lot(
                        tickets,
                        Offer {
                            prize: Prize::Carry(carry, from, region),
                            at,
                            wrapper,
                        },
                    )
                })
            }
            Moves::Add(add) if add.is_plain() => {
                let Some(piece) = m.equipment().piece(add.pieces[0].eval(m, at)) else {
                    return GO_ON;
                };
                let (tickets, region) = self.hold(add.ends.eval(m, at));
                self.add_lot(
                    tickets,
                    Offer {
                        prize: Prize::Add(add, piece, region),
                        at,
                        wrapper,
                    },
                )
            }
            _ => {
                let first = self.listed.len();
                self.list(rule, m, at)?;
                self.add_lot(
                    self.listed.len() - first,
                    Offer {
                        prize: Prize::Listed(first),
                        at,
                        wrapper,
                    },
                )
            }
        }
    }

    #[inline(always)]
    fn offer_pieces(
        &mut self,
        each: &'g EachPiece,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        let (mover, atlas) = (m.state.turn.mover, each.atlas(m.rules, at));
        if let Some((atlas, chapter)) = atlas {
            let (within, offer) = (each.within(m, at), self.offers.len() as u32);
            self.offers.push(Offer {
                prize: Prize::Slots,
                at,
                wrapper,
            });
            add_piece_lots(&mut self.lots, offer, &within, atlas, chapter, &m.state);
            if !chapter.owners_with_rests().contains(mover) {
                return GO_ON;
            }
        }
        self.offer_rests(each, wrapper, m, at)
    }

    /// Offers those of the pieces' moves that are not lowered.
    #[inline(never)]
    fn offer_rests(
        &mut self,
        each: &'g EachPiece,
        wrapper: WrapperId,
        m: &mut Machine<'g>,
        at: Bindings,
    ) -> Flow {
        for from in each.sites(m.state.turn.mover, m, at).iter() {
            if let Some(rest) = each.rest(m.state.at(from).piece, m.rules, at) {
                m.enter(rest, |m| {
                    self.offer(rest, wrapper, m, at.with(Var::From, from))
                })
                .unwrap_or(STOP)?;
            }
        }
        GO_ON
    }

    fn add_lot(&mut self, tickets: usize, offer: Offer<'g>) -> Flow {
        if tickets > 0 {
            self.lots.push(Lot {
                end: total(&self.lots).saturating_add(tickets as u32),
                first_slot: NO_SLOT,
                offer: self.offers.len() as u32,
            });
            self.offers.push(offer);
        }
        GO_ON
    }

    fn wrap(&mut self, duty: Duty<'g>, outer: WrapperId) -> WrapperId {
        self.wrappers.push(Wrapper { duty, outer });
        Some(self.wrappers.len() as u32 - 1)
    }

    /// Keeps a region, and returns its size and its index.
    fn hold(&mut self, region: SiteSet) -> (usize, usize) {
        let held = (region.len(), self.regions.len());
        self.regions.push(region);
        held
    }
}

/// Adds a lot for each of the mover's pieces `within` some sites.
#[inline(never)]
fn add_piece_lots(
    lots: &mut Vec<Lot>,
    offer: u32,
    within: &SiteSet,
    atlas: &Atlas,
    chapter: &Chapter,
    state: &State,
) {
    let mut end = total(lots);
    state
        .sites_of(state.turn.mover)
        .for_each_in(within, |site| {
            let slots = atlas.slots(chapter.row(state.at(site).piece, site));
            let (first_slot, tickets) = (slots.start as u32, (slots.end - slots.start) as u32);
            end = end.saturating_add(tickets);
            lots.push(Lot {
                end,
                first_slot,
                offer,
            });
        });
}
