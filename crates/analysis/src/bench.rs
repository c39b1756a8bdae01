//! How fast a game is, and why.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use krida_agents::Stop;
use krida_core::engine::{Machine, Random};
use krida_core::lower::account::{Verdict, account};
use krida_core::ludemes::build::opening_words;
use krida_game::Game;
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::source::Origin;
use serde::Serialize;
use web_time::Instant;

use crate::series::stream;

/// Reading the clock after every playout would slow the shortest games.
const MOVES_BETWEEN_READINGS: u64 = 500;

const BETWEEN_SAMPLES: Duration = Duration::from_micros(100);

/// How much [`bench()`] played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Speed {
    /// The games that it finished.
    pub playouts: u64,
    /// Their moves.
    pub moves: u64,
    /// How long that took.
    pub seconds: f64,
    /// On how many threads.
    pub threads: usize,
}

/// What the fast tier made of one written rule.
#[derive(Clone, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Lowering {
    /// Where the rule is written.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1.
    pub column: usize,
    /// Its first words.
    pub text: String,
    /// Whether the fast tier took it over.
    pub lowered: bool,
    /// How, or why not.
    pub reason: &'static str,
}

/// A rule that compiled code leaves to the evaluator.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EvaluatorCall {
    /// Where the rule is written.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1.
    pub column: usize,
    /// Its first words.
    pub text: String,
    /// Of all the time, without that of the other such rules that it leads to.
    pub share: f64,
}

/// Plays random games for about so long, on every thread.
///
/// ```
/// let game = krida::Game::load("hex")?;
/// let speed = krida::analysis::bench(&game, std::time::Duration::from_millis(5), 0)?;
/// assert!(speed.moves > speed.playouts);
/// # Ok::<(), krida::Error>(())
/// ```
///
/// # Errors
///
/// If the rules fail.
pub fn bench(game: &Game, time: Duration, seed: u64) -> Result<Speed> {
    bench_until(game, time, seed, &|| false)
}

/// The same, which ends early once `stop` says so.
#[doc(hidden)]
pub fn bench_until(game: &Game, time: Duration, seed: u64, stop: Stop) -> Result<Speed> {
    let began = Instant::now();
    let is_late = || began.elapsed() >= time || stop();
    let shares = rayon::broadcast(|it| {
        play_until(
            is_late,
            &mut game.machine(),
            stream(seed, it.index() as u64),
        )
    });
    let mut speed = Speed {
        playouts: 0,
        moves: 0,
        seconds: began.elapsed().as_secs_f64(),
        threads: shares.len(),
    };
    for share in shares {
        let (playouts, moves) = share?;
        speed.playouts += playouts;
        speed.moves += moves;
    }
    Ok(speed)
}

/// What compiled code leaves to the evaluator in random games of about so long, the costliest first.
///
/// ```
/// let game = krida::Game::load("oware")?;
/// let calls = krida::analysis::evaluator_calls(&game, std::time::Duration::from_millis(50), 0)?;
/// assert!(calls.iter().any(|call| call.text.starts_with("(sow")));
/// # Ok::<(), krida::Error>(())
/// ```
///
/// # Errors
///
/// If the rules fail, or there can be no second thread to take the samples.
pub fn evaluator_calls(game: &Game, time: Duration, seed: u64) -> Result<Vec<EvaluatorCall>> {
    let (began, mut m, is_over) = (Instant::now(), game.machine(), AtomicBool::new(false));
    let current = m.spotlight.insert(Box::default()).current.clone();
    let sample = || {
        let mut samples = HashMap::<usize, u32>::new();
        while !is_over.load(Ordering::Relaxed) {
            *samples.entry(current.load(Ordering::Relaxed)).or_default() += 1;
            thread::sleep(BETWEEN_SAMPLES);
        }
        samples
    };
    let samples = thread::scope(|scope| {
        let sampler = thread::Builder::new().spawn_scoped(scope, sample);
        let sampler = sampler.map_err(|cause| {
            Diagnostic::error("no-threads", format!("cannot start a thread: {cause}"))
        })?;
        let played = play_until(|| began.elapsed() >= time, &mut m, stream(seed, 0));
        is_over.store(true, Ordering::Relaxed);
        played.map(|_| sampler.join().unwrap_or_default())
    })?;
    let (all, mut shares) = (
        samples.values().sum::<u32>().max(1),
        BTreeMap::<_, f64>::new(),
    );
    for (address, origin) in &m.spotlight.unwrap_or_default().origins {
        let seen = samples.get(address).copied().unwrap_or(0);
        *shares.entry(place(origin)).or_default() += f64::from(seen) / f64::from(all);
    }
    let call = |((file, line, column, text), share)| EvaluatorCall {
        file,
        line,
        column,
        text,
        share,
    };
    let mut calls = Vec::from_iter(
        shares
            .into_iter()
            .map(call)
            .filter(|it| !it.file.is_empty()),
    );
    calls.sort_by(|a, b| b.share.total_cmp(&a.share));
    Ok(calls)
}

/// What a game has been compiled to, as player 1 has it. The text may change with any release.
///
/// ```
/// let game = krida::Game::load("tic-tac-toe")?;
/// assert!(krida::analysis::program(&game).contains("by filling the board"));
/// # Ok::<(), krida::Error>(())
/// ```
pub fn program(game: &Game) -> String {
    krida_core::lower::program(&mut game.machine())
}

/// The file, the line, the column and the first words of a rule.
fn place(origin: &Origin) -> (String, usize, usize, String) {
    let span = origin.lead();
    let (line, column) = span.line_and_column();
    (
        span.source.name.clone(),
        line,
        column,
        opening_words(origin),
    )
}

/// How many playouts it finished, which is at least one, and how many moves they had.
fn play_until(
    is_late: impl Fn() -> bool,
    m: &mut Machine,
    mut random: Random,
) -> Result<(u64, u64), Diagnostic> {
    m.reseed(&mut random);
    let (mut playouts, mut moves, mut next_reading) = (0, 0, 0);
    loop {
        m.restart();
        m.play_out(&mut random)?;
        playouts += 1;
        moves += u64::from(m.state.turn.all_moves());
        if moves >= next_reading {
            if is_late() {
                return Ok((playouts, moves));
            }
            next_reading = moves + MOVES_BETWEEN_READINGS;
        }
    }
}

/// What the fast tier made of each rule of moves, in the order of the text.
///
/// ```
/// let game = krida::Game::load("breakthrough")?;
/// assert!(krida::analysis::lowerings(&game).iter().all(|rule| rule.lowered));
/// # Ok::<(), krida::Error>(())
/// ```
pub fn lowerings(game: &Game) -> Vec<Lowering> {
    let describe = |verdict: Verdict| {
        let (file, line, column, text) = place(&verdict.origin);
        Lowering {
            file,
            line,
            column,
            text,
            lowered: verdict.is_lowered,
            reason: verdict.reason,
        }
    };
    let written = account(&mut game.machine()).into_iter().map(describe);
    Vec::from_iter(BTreeSet::from_iter(
        written.filter(|rule| !rule.file.is_empty()),
    ))
}
