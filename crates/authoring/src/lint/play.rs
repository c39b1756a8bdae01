//! What only playing shows: a rule that fails, or a game that is over before it has begun.

use krida_core::engine::{Machine, MoveKind, Random};
use krida_game::notation::write_throw;
use krida_game::{Game, Position};
use krida_syntax::diagnostic::Diagnostic;
use rand::SeedableRng;

const GAMES: u64 = 5;

/// Each game stops at the first of these, so a slow one costs no more than a quick one.
const MOST_MOVES: usize = 400;
const MOST_WORK: i64 = 2_000_000;

/// How a random game went.
#[derive(Default)]
struct TrialGame {
    moves: usize,
    /// How many of those were not forced passes.
    choices: usize,
    is_over: bool,
    failure: Option<Diagnostic>,
}

pub fn lint(game: &Game) -> Option<Diagnostic> {
    if let Err(error) = game.start() {
        return error.diagnostics().first().cloned();
    }
    let mut playouts = Vec::new();
    for seed in 0..GAMES {
        let mut playout = play_out(game, seed);
        if let Some(failure) = playout.failure.take() {
            return Some(failure.with_more_help(way_there(game, seed, playout.moves)));
        }
        playouts.push(playout);
    }
    let (message, help) = if playouts.iter().all(|playout| playout.choices == 0) {
        (
            "nobody has a move: every player has to pass from the start",
            "`krida show` draws the start; see that it has the pieces that `play` moves",
        )
    } else if playouts
        .iter()
        .all(|playout| playout.is_over && playout.moves == 1)
    {
        (
            "every game that was tried ended with its first move",
            "an end rule seems to hold from the start",
        )
    } else {
        return None;
    };
    Some(Diagnostic::warning("no-play", message).with_help(help.to_owned()))
}

/// A failure of the start is left in the machine.
fn begin(game: &Game, seed: u64) -> (Machine<'_>, Random) {
    let (mut m, mut random) = (game.machine(), Random::seed_from_u64(seed));
    m.reseed(&mut random);
    m.restart();
    (m, random)
}

fn play_out(game: &Game, seed: u64) -> TrialGame {
    let (mut m, mut random) = begin(game, seed);
    let (mut playout, mut work) = (TrialGame::default(), 0);
    while !m.state.is_over() && playout.moves < MOST_MOVES && work < MOST_WORK {
        let draft = m.draw(&mut random);
        m.advance(draft, &mut drop);
        work += m.work();
        playout.moves += 1;
        playout.choices += usize::from(draft.kind != MoveKind::ForcedPass);
        if let Err(failure) = m.finish(()) {
            playout.failure = Some(failure);
            break;
        }
    }
    playout.is_over = m.state.is_over();
    playout
}

/// Says which moves lead to a failure at move `number` of the game with this seed.
fn way_there(game: &Game, seed: u64, number: usize) -> String {
    let (mut m, mut random) = begin(game, seed);
    let mut texts = Vec::new();
    for _ in 0..number {
        let draft = m.draw(&mut random);
        texts.extend(write_throw(&m.chance.throw(), m.equipment()));
        let here = Machine::new(game.rules(), m.state.clone());
        let Ok(position) = Position::of_machine(game, here) else {
            break;
        };
        let mut moves = position.moves().iter();
        let Some(chosen) = moves.find(|legal| {
            legal.draft == draft.moved_to(0) && legal.actions[..] == m.actions[draft.actions()]
        }) else {
            return format!("it happens at move {number} of a random game");
        };
        texts.push(chosen.to_string());
        _ = m.play(draft);
    }
    format!(
        "it happens in play, after `--moves \"{}\"`",
        texts.join(" ")
    )
}
