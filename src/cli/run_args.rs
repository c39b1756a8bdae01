//! The flags that say how games are run: who plays, with what seed, and on how many threads.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use krida::agents::{Builtin, Program};
use krida::session::Seat;
use krida::thread_pool;
use rayon::ThreadPool;

use super::interrupt::{catch_one_interrupt, is_interrupted};
use super::output::{Outcome, note};

const MOST_GAMES: u64 = 1_000_000_000_000;

#[derive(Args, Clone, Default)]
pub struct SeatArgs {
    /// Who plays: human, random, auto[:EFFORT] (1000), uct[:ITERATIONS] (1000) or alphabeta[:DEPTH] (3).
    /// A search may have a time for each move instead, as in auto:2s or alphabeta:500ms.
    /// In the terminal, run:COMMAND seats a program. Give it once for all seats, or once for each
    #[arg(long = "agent", value_name = "AGENT", value_parser = seat)]
    pub seats: Vec<Seat>,
}

/// Who plays in a series of games.
#[derive(Args)]
pub struct ContenderArgs {
    /// Who plays: random, auto[:EFFORT] (1000), uct[:ITERATIONS] (1000), alphabeta[:DEPTH] (3) or run:COMMAND.
    /// A search may have a time for each move instead, as in auto:2s, but then no seed repeats its games.
    /// Give it once for all seats, or once for each
    #[arg(long = "agent", value_name = "AGENT", default_value = "random")]
    #[arg(value_parser = contender)]
    pub seats: Vec<Seat>,
}

impl ContenderArgs {
    /// Seats them in a request, each by the function for its kind.
    pub fn seat<R>(
        &self,
        request: R,
        builtin: fn(R, Builtin) -> R,
        program: fn(R, Program) -> R,
    ) -> R {
        self.seats
            .iter()
            .fold(request, |request, seat| match seat.clone() {
                Seat::Agent(agent) => builtin(request, agent),
                Seat::Program(agent) => program(request, agent),
                _ => request,
            })
    }
}

fn seat(text: &str) -> krida::Result<Seat> {
    program(text).unwrap_or_else(|| text.parse())
}

fn contender(text: &str) -> krida::Result<Seat> {
    program(text).unwrap_or_else(|| text.parse().map(Seat::Agent))
}

fn program(text: &str) -> Option<krida::Result<Seat>> {
    let (name, command) = text.split_once(':').unwrap_or((text, ""));
    (name.trim().eq_ignore_ascii_case("run")).then(|| Program::new(command).map(Seat::Program))
}

/// How many games are played, and how.
#[derive(Args)]
#[command(mut_arg("seed", |arg| arg.default_value("0")))]
pub struct SeriesArgs {
    /// How many games to play [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,

    /// Play until every share is known to within this, such as 0.01 or 1%. --games is then the most to play
    #[arg(long, value_name = "MARGIN", value_parser = margin)]
    pub precision: Option<f64>,

    #[command(flatten)]
    pub seed: SeedArgs,

    #[command(flatten)]
    pub threads: ThreadArgs,
}

impl SeriesArgs {
    pub fn games(&self, usual: u64) -> u64 {
        let unless_given = self.precision.map_or(usual, |_| MOST_GAMES);
        self.games.unwrap_or(unless_given)
    }

    /// Runs a study that Ctrl-C cuts short once the games in hand are over.
    pub fn play<T: Send>(&self, run: impl FnOnce() -> krida::Result<T> + Send) -> Outcome<T> {
        catch_one_interrupt();
        let found = self.threads.pool()?.install(run)?;
        if is_interrupted() {
            note("Stopped by Ctrl-C. These are the games so far.");
        }
        Ok(found)
    }
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(points) => points.trim().parse().map(|points: f64| points / 100.0),
        None => text.trim().parse(),
    };
    share.map_err(|_| "write it like 0.01 or 1%")
}

#[derive(Args, Clone, Default)]
pub struct SeedArgs {
    /// The seed of every random choice: the same seed gives the same games
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedArgs {
    /// An analysis is repeatable even if no seed is given.
    pub fn or_zero(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Unlike an analysis, a game should be a new one every time.
    pub fn or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}

#[derive(Args, Clone, Default)]
pub struct ThreadArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn pool(&self) -> Outcome<ThreadPool> {
        Ok(thread_pool(self.threads.map(usize::from))?)
    }
}
