//! Runs of prey that end at a friend, as bitboards of up to 64 sites.

use std::iter;

use krida_board::{Board, Direction, Site};

use crate::compile::Test;
use crate::engine::{Machine, Piece, Plane, State};
use crate::lower::rays::is_rising;
use crate::ludemes::moves::Flank;
use crate::ludemes::{Bool, Field};

const MOST_RAYS: usize = 8;

/// The state's words that have the prey, and those that have the friends.
pub struct Custody([Vec<usize>; 2]);

/// The same in one position.
#[derive(Clone, Copy)]
pub struct Sides {
    pub prey: u64,
    friends: u64,
}

impl Custody {
    pub fn of(flank: &Flank, m: &Machine) -> Option<Self> {
        (m.equipment().board.len() <= 64).then_some(())?;
        let [prey, friends] = flank.custody()?.map(|(test, _)| words_where(test, m));
        Some(Self([prey?, friends?]))
    }

    /// Unless some site is in a state that has no set.
    #[inline(always)]
    pub fn sides(&self, m: &Machine) -> Option<Sides> {
        let words = m.state.words();
        let known = (words
            .iter()
            .step_by(m.state.words_in_a_set())
            .take(State::STATES))
        .fold(0, |all, it| all | it);
        (m.equipment().on_board.words()[0] & !known == 0).then_some(())?;
        let union = |side: &[usize]| side.iter().fold(0, |all, &it| all | words[it]);
        let prey = union(&self.0[0]);
        Some(Sides {
            prey,
            friends: union(&self.0[1]) & !prey,
        })
    }
}

/// Finds all the sites that have a run at once, where the numbers along each ray are evenly spaced.
pub struct Strides {
    /// How far to turn a word to bring the next site under this one, and the sites that have such a ray.
    strides: Vec<(u32, u64)>,
    longest: usize,
}

impl Strides {
    pub fn of(board: &Board, direction: Direction) -> Option<Self> {
        let rays = || {
            (board.sites()).flat_map(|from| board.rays(from, direction).map(move |ray| (from, ray)))
        };
        let stride = |from: Site, ray: &[Site]| Some(ray.first()?.0.wrapping_sub(from.0) % 64);
        let mut origins = [0_u64; 64];
        for (from, ray) in rays() {
            origins[stride(from, ray)? as usize] |= 1 << from.0;
        }
        for (from, ray) in rays() {
            let stride = stride(from, ray)?;
            let next = |site: &Site| {
                (origins[stride as usize] >> site.0 & 1 != 0)
                    .then_some(Site((site.0 + stride) % 64))
            };
            (iter::successors(next(&from), next).eq(ray.iter().copied())).then_some(())?;
        }
        Some(Self {
            strides: (0..).zip(origins).filter(|&(_, it)| it != 0).collect(),
            longest: rays().map(|(_, ray)| ray.len()).max()?,
        })
    }

    #[inline]
    pub fn open_sites(&self, Sides { prey, friends }: Sides) -> u64 {
        self.strides.iter().fold(0, |open, &(stride, origins)| {
            let before = |sites: u64| sites.rotate_right(stride) & origins;
            let runs = (1..self.longest).fold(0, |runs, _| before(runs | friends) & prey);
            open | before(runs)
        })
    }
}

/// By site, in the board's order.
pub struct Rays(Vec<[Ray; MOST_RAYS]>);

impl Rays {
    pub fn of(board: &Board, direction: Direction) -> Option<Self> {
        let mut rays = vec![[Ray::default(); MOST_RAYS]; board.len()];
        for from in board.sites() {
            for (index, sites) in board.rays(from, direction).enumerate() {
                *rays[from.index()].get_mut(index)? = Ray::new(from, sites)?;
            }
        }
        Some(Self(rays))
    }

    /// A bit for each of those from a site that has a run.
    #[inline(always)]
    pub fn closed(&self, site: Site, sides: Sides) -> Option<u64> {
        let rays = self.0.get(site.index())?.iter().zip(0..);
        Some(rays.fold(0, |closed, (ray, index)| {
            closed | u64::from(ray.is_closed(sides.prey, sides.friends)) << index
        }))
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
        Field::Piece => (iter::once(Piece::NONE).chain(m.equipment().pieces()))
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
