//! Draws a move with a few shifts of bitboards, on a board that fits one word.
//!
//! On a regular board, most of a piece's paths are one path at different places: a *bundle*. A ticket
//! is then a piece and a bundle, and testing it reads no table by site.

use std::collections::HashMap;

use super::Atlas;
use super::digits::Digits;
use crate::bind::Rule;
use crate::engine::{Bindings, Draft, Equipment, Machine, Piece, Player, Random, ones};
use crate::ludemes::Moves;

/// With more, drawing and testing single slots is the cheaper way.
const MOST_BUNDLES: usize = 32;
const MOST_CLASSES: usize = 8;

/// All of one player's slots, in bundles.
#[derive(Default)]
pub struct Shifts {
    /// Sets of pieces, among which "no piece" may be.
    classes: Vec<Vec<Piece>>,
    bundles: Vec<Bundle>,
    /// The sites at which any bundle has a slot.
    sites: u64,
}

struct Bundle {
    /// The sites at which it has a slot.
    sites: u64,
    needs: Needs,
    slots: [u32; 64],
}

/// What has to stand on the site itself, on the path's first site and on its last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Needs {
    mover: u8,
    first: Need,
    last: Need,
}

/// A piece of some class, so many sites further on, counting round the word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Need {
    class: u8,
    distance: u8,
}

impl Shifts {
    /// The bundles of a player whose pieces are all in the atlas, if they are few enough.
    pub fn new(player: Player, atlas: &Atlas, equipment: &Equipment) -> Option<Self> {
        if equipment.board.len() > 64 || atlas.owners_with_rests().contains(player) {
            return None;
        }
        let mut shifts = Self::default();
        let mut by_needs = HashMap::<Needs, Vec<usize>>::new();
        for piece in equipment
            .pieces()
            .filter(|&piece| equipment[piece].owner == player)
        {
            for from in equipment.board.sites() {
                for slot in atlas.slots(piece, from) {
                    let [first, last] = atlas.demands(slot).map(|(site, pieces)| {
                        let distance = (site.0.wrapping_sub(from.0) % 64) as u8;
                        Some(Need {
                            class: shifts.class(pieces)?,
                            distance,
                        })
                    });
                    let needs = Needs {
                        mover: shifts.class(vec![piece])?,
                        first: first?,
                        last: last?,
                    };
                    shifts.add(
                        slot,
                        from.index(),
                        needs,
                        by_needs.entry(needs).or_default(),
                    )?;
                }
            }
        }
        Some(shifts)
    }

    fn class(&mut self, pieces: Vec<Piece>) -> Option<u8> {
        let index = self
            .classes
            .iter()
            .position(|class| *class == pieces)
            .unwrap_or_else(|| {
                self.classes.push(pieces);
                self.classes.len() - 1
            });
        (index < MOST_CLASSES).then_some(index as u8)
    }

    /// Adds a slot to one of the bundles that are `alike` and have none at `site` yet, or to a new one.
    fn add(
        &mut self,
        slot: usize,
        site: usize,
        needs: Needs,
        alike: &mut Vec<usize>,
    ) -> Option<()> {
        let has_room = |&index: &usize| self.bundles[index].sites >> site & 1 == 0;
        let index = alike.iter().copied().find(has_room).unwrap_or_else(|| {
            alike.push(self.bundles.len());
            self.bundles.push(Bundle {
                sites: 0,
                needs,
                slots: [0; 64],
            });
            self.bundles.len() - 1
        });
        self.bundles[index].sites |= 1 << site;
        self.bundles[index].slots[site] = slot as u32;
        self.sites |= 1 << site;
        (index < MOST_BUNDLES).then_some(())
    }

    /// Draws tickets until one gives a move, or that has become unlikely.
    #[inline(always)]
    fn draw(&self, atlas: &Atlas, m: &mut Machine, random: &mut Random) -> Option<Draft> {
        let mut classes = [0; MOST_CLASSES];
        for (sites, pieces) in classes.iter_mut().zip(&self.classes) {
            *sites = pieces
                .iter()
                .fold(0, |sites, &piece| sites | m.state.first_word_with(piece));
        }
        let (mut sites, mut pieces) = ([0; 64], 0);
        for site in ones(m.state.sites_of(m.state.turn.mover).words()[0] & self.sites) {
            sites[pieces % 64] = site as u8;
            pieces += 1;
        }
        let mut patience = pieces * self.bundles.len();
        loop {
            let slot = self.pick(&classes, &sites[..pieces], &mut patience, random)?;
            if let Some(draft) = atlas.try_slot(slot, m, Bindings::NONE) {
                return Some(draft);
            }
        }
    }

    /// Draws until a ticket's slot may be open, given where each class of piece stands.
    #[inline(never)]
    fn pick(
        &self,
        classes: &[u64; MOST_CLASSES],
        pieces: &[u8],
        patience: &mut usize,
        random: &mut Random,
    ) -> Option<usize> {
        let sites_of = |class: u8| classes[usize::from(class) % MOST_CLASSES];
        let meeting = |need: Need| sites_of(need.class).rotate_right(need.distance.into());
        loop {
            *patience = patience.checked_sub(1)?;
            // A ticket takes 11 bits at most, so three leave a bias under one in two billion.
            let mut digits = Digits::new(random);
            for _ in 0..3 {
                let (bundle, site) = (
                    &self.bundles[digits.below(self.bundles.len())],
                    pieces[digits.below(pieces.len())] % 64,
                );
                let Needs { mover, first, last } = bundle.needs;
                if (bundle.sites & sites_of(mover) & meeting(first) & meeting(last)) >> site & 1
                    != 0
                {
                    return Some(bundle.slots[usize::from(site)] as usize);
                }
            }
        }
    }
}

/// Draws a move, if `play` is just the moves of the mover's pieces and those are in bundles.
#[inline(always)]
pub fn draw_by_shifts(play: &Rule<Moves>, m: &mut Machine, random: &mut Random) -> Option<Draft> {
    let is_plain = matches!(&**play, Moves::EachPiece(each) if each.is_plain());
    let atlas = m.rules.atlas.as_ref().filter(|_| is_plain)?;
    let shifts = atlas.shifts[m.state.turn.mover.index()].as_ref()?;
    m.enter(
        play,
        #[inline(always)]
        |m| shifts.draw(atlas, m, random),
    )?
}
