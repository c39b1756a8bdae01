//! Runs of prey that end at a friend, as bitboards of up to 64 sites.

use krida_board::Site;

use crate::compile::Test;
use crate::engine::{Machine, Piece, Plane, State};
use crate::lower::rays::is_rising;
use crate::ludemes::moves::Flank;
use crate::ludemes::{Bool, Field};

const MOST_RAYS: usize = 8;

pub struct Custody {
    /// By site, in the board's order.
    rays: Vec<[Ray; MOST_RAYS]>,
    /// The state's words that have the prey, and those that have the friends.
    sides: [Vec<usize>; 2],
}

/// The same in one position.
#[derive(Clone, Copy)]
pub struct Sides<'c> {
    rays: &'c [[Ray; MOST_RAYS]],
    pub prey: u64,
    friends: u64,
}

impl Custody {
    pub fn of(flank: &Flank, m: &Machine) -> Option<Self> {
        let board = &m.equipment().board;
        (board.len() <= 64).then_some(())?;
        let mut rays = vec![[Ray::default(); MOST_RAYS]; board.len()];
        for from in board.sites() {
            for (index, sites) in board.rays(from, flank.direction).enumerate() {
                *rays[from.index()].get_mut(index)? = Ray::new(from, sites)?;
            }
        }
        let [prey, friends] = flank.custody()?.map(|(test, _)| words_where(test, m));
        let sides = [prey?, friends?];
        Some(Self { rays, sides })
    }

    /// Unless some site is in a state that has no set.
    #[inline(always)]
    pub fn sides(&self, m: &Machine) -> Option<Sides<'_>> {
        let words = m.state.words();
        let known = (words
            .iter()
            .step_by(m.state.words_in_a_set())
            .take(State::STATES))
        .fold(0, |all, it| all | it);
        (m.equipment().on_board.words()[0] & !known == 0).then_some(())?;
        let union = |side: &[usize]| side.iter().fold(0, |all, &it| all | words[it]);
        let prey = union(&self.sides[0]);
        Some(Sides {
            rays: &self.rays,
            prey,
            friends: union(&self.sides[1]) & !prey,
        })
    }
}

impl Sides<'_> {
    /// A bit for each ray from a site that has such a run.
    #[inline(always)]
    pub fn closed_rays(self, site: Site) -> u64 {
        let Some(rays) = self.rays.get(site.index()) else {
            return 0;
        };
        (rays.iter().zip(0..)).fold(0, |closed, (ray, index)| {
            closed | u64::from(ray.is_closed(self.prey, self.friends)) << index
        })
    }
}

/// Its sites are in one of the first two, as their numbers rise or fall.
#[derive(Clone, Copy, Default)]
struct Ray {
    rising: u64,
    falling: u64,
    first: u64,
}

impl Ray {
    fn new(from: Site, sites: &[Site]) -> Option<Self> {
        let mask = |sites: &[Site]| sites.iter().fold(0, |mask, it| mask | 1 << it.0);
        let (rising, falling) = match is_rising(from, sites)? {
            true => (mask(sites), 0),
            false => (0, mask(sites)),
        };
        Some(Self {
            rising,
            falling,
            first: mask(sites.get(..1)?),
        })
    }

    /// Whether it begins with prey, and the nearest site that has none has a friend.
    #[inline(always)]
    fn is_closed(&self, prey: u64, friends: u64) -> bool {
        let stops = self.rising & !prey;
        let is_closed_above = stops & stops.wrapping_neg() & friends != 0;
        let is_closed_below = self.falling & friends > self.falling & !(prey | friends);
        (self.first & prey != 0) & (is_closed_above | is_closed_below)
    }
}

/// Those of the state's words that together have the sites of which a table holds.
fn words_where(test: &Bool, m: &Machine) -> Option<Vec<usize>> {
    let Test::Has(table) = test.code()? else {
        return None;
    };
    let planes: Vec<_> = match table.field {
        Field::State => (0..State::STATES).map(Plane::State).collect(),
        Field::Piece => (std::iter::once(Piece::NONE).chain(m.equipment().pieces()))
            .map(Plane::Piece)
            .collect(),
        _ => return None,
    };
    let holds = |&(_, number): &(Plane, i32)| table.entry(m.state.turn.mover, number) == Some(true);
    let chosen = planes.into_iter().zip(0..).filter(holds);
    Some(
        chosen
            .map(|(it, _)| m.equipment().first_word_of(it))
            .collect(),
    )
}
