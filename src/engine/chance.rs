//! Chance: where throws and other random choices come from, and what a position keeps of them.
//!
//! As in Ludii, dice are thrown while moves are listed, and each move carries the throw. A state
//! keeps what its listing has drawn, so listing it again gives the same moves.

use rand::{RngExt, SeedableRng};
use smallvec::SmallVec;

use super::{Chores, Machine, Random};
use crate::board::Site;

/// The fuel that it takes to keep a draw.
const DRAW_COST: usize = 200;

/// One random choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// From 0. For a die, this is the index of its face.
    pub chosen: u32,
    pub among: u32,
    pub probability: f64,
    pub die: Option<Site>,
}

#[derive(Clone, Debug)]
enum Source {
    Seeded(Random),
    /// The k-th choice among n is the k-th of these modulo n, and they repeat.
    Cycle(Vec<u32>),
}

/// Where a machine's random choices come from.
#[derive(Clone, Debug)]
pub struct Chance {
    source: Source,
    /// All that has been drawn since the last move began, or since the start.
    pub log: Vec<Draw>,
    /// Within a listing: how many choices it has made.
    listed: Option<usize>,
}

impl Chance {
    pub fn seeded(seed: u64) -> Self {
        Self::of(Source::Seeded(Random::seed_from_u64(seed)))
    }

    /// Takes its choices from a list, which starts again with each move.
    pub fn scripted(draws: Vec<u32>) -> Self {
        Self::of(Source::Cycle(draws))
    }

    fn of(source: Source) -> Self {
        Self {
            source,
            log: Vec::new(),
            listed: None,
        }
    }

    /// Chooses among `among`, evenly unless there are `weights`, which then add up to 1.
    fn draw(&mut self, among: u32, weights: &[f64], die: Option<Site>) -> u32 {
        let chosen = match &mut self.source {
            Source::Seeded(random) if weights.is_empty() => random.random_range(0..among),
            Source::Seeded(random) => {
                let mut left: f64 = random.random();
                let is_reached = |weight: &f64| {
                    left -= weight;
                    left < 0.0
                };
                let chosen = weights.iter().position(is_reached);
                chosen.map_or(among - 1, |chosen| chosen as u32)
            }
            Source::Cycle(draws) => {
                let draw = draws.get(self.log.len() % draws.len().max(1));
                draw.map_or(0, |draw| draw % among)
            }
        };
        let probability = weights.get(chosen as usize).copied();
        self.log.push(Draw {
            chosen,
            among,
            probability: probability.unwrap_or(1.0 / f64::from(among)),
            die,
        });
        chosen
    }
}

impl Default for Chance {
    fn default() -> Self {
        Self::seeded(0)
    }
}

/// What chance has already decided about the coming move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Luck {
    /// The index of each die's face, once they have been thrown.
    pub throw: Vec<u32>,
    /// The other choices that listing the moves has made.
    pub choices: Vec<u32>,
}

impl Luck {
    pub fn clear(&mut self) {
        self.throw.clear();
        self.choices.clear();
    }
}

impl Machine<'_> {
    /// Throws every die, unless that has been done since a move was last made.
    pub fn throw(&mut self) -> SmallVec<[u32; 8]> {
        if self.state.luck.throw.is_empty() {
            for (site, faces) in self.equipment().all_dice() {
                let face = self.chance.draw(faces.len() as u32, &[], Some(site));
                self.state.luck.throw.push(face);
            }
        }
        SmallVec::from_slice(&self.state.luck.throw)
    }

    /// One of the numbers below `among`, each as likely as another.
    pub fn choose(&mut self, among: usize) -> Option<usize> {
        self.choose_by(among, &[])
    }

    /// The same, with a probability for each.
    pub fn choose_by(&mut self, among: usize, weights: &[f64]) -> Option<usize> {
        let among = u32::try_from(among).ok().filter(|&among| among > 0)?;
        if !self.burn(DRAW_COST) {
            return None;
        }
        let Some(index) = self.chance.listed else {
            return Some(self.chance.draw(among, weights, None) as usize);
        };
        self.chance.listed = Some(index + 1);
        let made = &mut self.state.luck.choices;
        if index == made.len() {
            made.push(self.chance.draw(among, weights, None));
        }
        Some((made[index] % among) as usize)
    }

    /// So many different items, or all of them if there are too few.
    pub fn choose_some<T: Copy + PartialEq>(&mut self, mut items: Vec<T>, wanted: i32) -> Vec<T> {
        let wanted = items.len().min(wanted.max(0) as usize);
        // Scripts are recorded from Ludii, which leaves an item in and draws again on a repeat.
        let may_repeat = matches!(self.chance.source, Source::Cycle(_));
        let mut chosen = Vec::new();
        while chosen.len() < wanted
            && let Some(index) = self.choose(items.len())
        {
            match may_repeat {
                true if chosen.contains(&items[index]) => {}
                true => chosen.push(items[index]),
                false => chosen.push(items.remove(index)),
            }
        }
        chosen
    }

    /// Runs a listing of the mover's moves, which makes the same choices as any before it.
    pub(super) fn listing<T>(&mut self, list: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.chance.listed.replace(0);
        let listed = list(self);
        self.chance.listed = outer;
        listed
    }

    /// Gives a game of chance a new future, drawn from `random`. Any other leaves `random` as it is.
    #[inline]
    pub fn reseed(&mut self, random: &mut Random) {
        if self.rules.chores.contains(Chores::CHANCE) {
            self.chance.source = Source::Seeded(Random::from_rng(random));
        }
    }
}
