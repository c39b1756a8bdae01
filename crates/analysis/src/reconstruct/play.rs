//! Whether a candidate is worth playing, by a few random games whose cost is counted.

use std::hash::{Hash, Hasher};

use krida_core::engine::{Draft, Machine};
use krida_game::Game;
use rand::RngExt;
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use crate::cost;
use crate::series::stream;
use crate::tally::Tally;

/// How a candidate went in some games of random moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RandomPlay {
    /// How many were played.
    pub games: u64,
    /// How many each player won.
    pub wins: Vec<u64>,
    /// How many had not ended after 1,000 moves, or at the limits.
    pub unfinished: u64,
    /// The mean length of a game.
    pub moves: f64,
    /// The mean number of legal moves.
    pub branching: f64,
    /// What it declares and never uses: its `dice`, its `tracks` or its `pieces' moves`.
    pub unused: Option<String>,
}

impl RandomPlay {
    pub(super) fn is_over_at_once(&self) -> bool {
        self.moves < Sample::SHORTEST
    }

    /// What keeps it from being a sound game, if anything does.
    pub fn doubt(&self) -> Option<String> {
        let winners = self.wins.iter().filter(|&&wins| wins > 0).count();
        let doubt = match winners {
            _ if self.is_over_at_once() => "it is over at once",
            0 => "no game is won",
            1 if self.wins.len() > 1 => "only one player wins",
            _ if 2 * self.unfinished > self.games => "most games do not end",
            _ if self.branching <= 1.0 => "nobody has a choice",
            _ => return Some(format!("its {} are not used", self.unused.as_ref()?)),
        };
        Some(doubt.to_owned())
    }
}

/// How much is played.
#[derive(Clone, Copy)]
pub struct Extent {
    pub games: u64,
    pub longest: u32,
    /// No game is begun after so many microseconds.
    pub work: u64,
    /// The most microseconds that a position may take, on average.
    pub slowest: u64,
}

#[derive(Default)]
pub struct Sample {
    pub play: RandomPlay,
    /// A hash of each game.
    pub fingerprints: Vec<u64>,
    /// About how many microseconds it took.
    pub work: u64,
    pub positions: u64,
    /// What makes it no game at all.
    pub flaw: Option<&'static str>,
    listed: u64,
    has_moved: bool,
}

impl Sample {
    pub const NO_MOVE: &str = "nobody can move";
    const SHORTEST: f64 = 6.0;

    pub fn of(game: &Game, extent: Extent, seed: u64) -> Self {
        let (mut m, mut sample, mut tally) = (game.machine(), Self::default(), Tally::default());
        let (mut hasher, mut begun) = (FxHasher::default(), 0);
        while begun < extent.games && sample.work < extent.work && sample.flaw.is_none() {
            sample.flaw = sample
                .play_one(&mut m, (seed, begun), extent, &mut hasher)
                .err();
            if m.state.is_over() {
                tally.record(&m, None);
            }
            sample.fingerprints.push(hasher.finish());
            begun += 1;
        }
        if !sample.has_moved {
            sample.flaw.get_or_insert(Self::NO_MOVE);
        }
        sample.play = RandomPlay {
            games: begun,
            wins: tally.wins[..game.players()].to_vec(),
            unfinished: begun - tally.games + tally.timeouts,
            moves: sample.positions as f64 / begun as f64,
            branching: sample.listed as f64 / sample.positions.max(1) as f64,
            unused: None,
        };
        sample
    }

    /// In microseconds.
    pub fn cost_of_a_position(&self) -> u64 {
        self.work / self.positions.max(1)
    }

    fn play_one(
        &mut self,
        m: &mut Machine,
        (seed, index): (u64, u64),
        extent: Extent,
        hasher: &mut FxHasher,
    ) -> Result<(), &'static str> {
        let (mut random, mut drafts) = (stream(seed, index), Vec::<Draft>::new());
        m.reseed(&mut random);
        m.restart();
        self.pay(m)?;
        while !m.state.is_over() && m.state.turn.all_moves() < extent.longest {
            drafts.clear();
            m.actions.clear();
            m.generate_all(&mut drafts);
            self.pay(m)?;
            m.keep_distinct(&mut drafts);
            let chosen = drafts[random.random_range(0..drafts.len() as u32) as usize];
            (drafts.len(), chosen.from, chosen.to).hash(hasher);
            self.has_moved |= !chosen.is_pass();
            self.listed += drafts.len() as u64;
            self.positions += 1;
            self.work += 1 + drafts.len() as u64 / 10;
            m.advance(chosen, &mut drop);
            self.pay(m)?;
            if self.work > extent.slowest * (self.positions + 20) {
                return Err("it is too slow to test");
            }
        }
        for player in m.equipment().all_players() {
            (m.state.total(player), m.state.rank(player).to_bits()).hash(hasher);
        }
        Ok(())
    }

    fn pay(&mut self, m: &mut Machine) -> Result<(), &'static str> {
        let work = cost::of_work(m);
        let outcome = m.finish(());
        self.work += outcome.as_ref().map_or_else(cost::of_failure, |()| work);
        outcome.map_err(|_| "its rules fail in play")
    }
}
