//! Random games, for a fixed amount of work. The same rules always give the same games.

use krida_core::engine::{Draft, Machine, Random};
use krida_game::Game;
use rand::SeedableRng;

/// The fuel that a move is charged besides what its rules burn.
const MOVE_COST: i64 = 100;

/// A longer game is left unfinished.
const LONGEST_GAME: u32 = 1000;

pub struct Sampler<'g> {
    pub m: Machine<'g>,
    random: Random,
    fuel: i64,
    games: u32,
    played: u32,
    burnt: i64,
    /// The part of that which drawing and making the moves took.
    pub burnt_by_rules: i64,
}

impl<'g> Sampler<'g> {
    /// It is spent after so many games, or so much of the machine's fuel.
    pub fn new(game: &'g Game, games: u32, fuel: i64) -> Self {
        let (mut m, mut random) = (game.machine(), Random::seed_from_u64(0));
        m.reseed(&mut random);
        Self {
            m,
            random,
            fuel,
            games,
            played: 0,
            burnt: 0,
            burnt_by_rules: 0,
        }
    }

    /// From 1 at first, to 0 or less when it is spent.
    pub fn share_left(&self) -> f32 {
        let by_fuel = self.burnt as f32 / self.fuel as f32;
        1.0 - by_fuel.max(self.played as f32 / self.games as f32)
    }

    /// Plays one game, for as long as its rules work. `look` sees each position, and says what that cost.
    pub fn play(&mut self, mut look: impl FnMut(&mut Machine) -> usize) {
        self.play_by(|m, random| (look(m), m.draw(random)));
    }

    /// The same, but `choose` also puts a move into the machine's buffer.
    pub fn play_by(&mut self, mut choose: impl FnMut(&mut Machine, &mut Random) -> (usize, Draft)) {
        let m = &mut self.m;
        m.restart();
        self.played += 1;
        for _ in 0..LONGEST_GAME {
            self.burnt += MOVE_COST + m.work();
            self.burnt_by_rules += m.work();
            if m.finish(()).is_err() || m.state.is_over() || self.burnt > self.fuel {
                break;
            }
            let (cost, draft) = choose(m, &mut self.random);
            self.burnt += cost as i64;
            m.advance(draft, &mut drop);
        }
    }
}
