//! The analyses of one position, or of two games. `krida/_analysis.py` has their documentation.

use std::time::Duration;

use krida::Rng;
use krida::agents::Builtin;
use krida::analysis::{self, Diff};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Found, OrRaise, misuse};
use crate::game::Game;
use crate::position::Position;
use crate::work::Work;

/// In bytes. Python gives it in mebibytes.
pub fn memory(arguments: &Bound<PyAny>) -> PyResult<usize> {
    let mebibytes: usize = arguments.get_item("memory")?.extract()?;
    Ok(mebibytes.saturating_mul(1 << 20))
}

#[pyfunction]
pub fn solve(position: &Position, keep_throw: bool, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (position, memory) = (position.position.clone(), memory(arguments)?);
    let budget = arguments.get_item("budget")?.extract()?;
    (arguments.extract::<Work>()?).run(arguments.py(), move |link| {
        let request = analysis::solve(&position).positions(budget).memory(memory);
        Found::of(
            "solve",
            &request.keep_throw(keep_throw).watch(link.watch()).run()?,
        )
    })
}

#[pyfunction]
pub fn diff(game: &Game, other: &Game, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (games, memory) = ([game, other].map(|it| it.game.clone()), memory(arguments)?);
    let budget: Option<u32> = arguments.get_item("budget")?.extract()?;
    let seed = arguments.get_item("seed")?.extract()?;
    (arguments.extract::<Work>()?).run(arguments.py(), move |link| {
        let request = analysis::diff(&games[0], &games[1])
            .memory(memory)
            .seed(seed);
        let request = budget.into_iter().fold(request, Diff::positions);
        Found::of("diff", &request.watch(link.watch()).run()?)
    })
}

#[pyfunction]
pub fn perft(
    py: Python,
    position: &Position,
    depth: u8,
    turns: bool,
    work: Work,
) -> PyResult<Found> {
    let position = position.position.clone();
    work.run(py, move |link| {
        let request = analysis::perft(&position, depth).turns(turns);
        Found::of(
            "perft",
            &json!({ "counts": request.watch(link.watch()).run()? }),
        )
    })
}

#[pyfunction]
pub fn why(py: Python, position: &Position, text: String) -> PyResult<Found> {
    let position = position.position.clone();
    Work::on_one_thread().run(py, move |_| {
        Found::of("why", &analysis::why(&position, &text)?)
    })
}

#[pyfunction]
pub fn think(
    py: Python,
    position: &Position,
    agent: &str,
    seed: u64,
    work: Work,
) -> PyResult<Found> {
    let (position, mut agent) = (
        position.position.clone(),
        agent.parse::<Builtin>().or_raise()?,
    );
    work.run(py, move |link| {
        let advice = agent.advise(&position, 1, &mut Rng::seeded(seed), &link.stop())?;
        let (best, moves) = (&advice[0], position.moves());
        let fields = json!({
            "move": moves.iter().position(|legal| *legal == best.chosen),
            "text": best.chosen.to_string(),
            "action": position.action_of(&best.chosen)?,
            "value": best.value,
            "line": Vec::from_iter(best.line.iter().map(ToString::to_string)),
        });
        Found::of("think", &fields)
    })
}

#[pyfunction]
pub fn bench(py: Python, game: &Game, seconds: f64, seed: u64, work: Work) -> PyResult<Found> {
    let time = Duration::try_from_secs_f64(seconds).map_err(|cause| misuse(cause.to_string()));
    let (game, time) = (game.game.clone(), time.or_raise()?);
    work.run(py, move |link| {
        Found::of(
            "bench",
            &analysis::bench_until(&game, time, seed, &link.stop())?,
        )
    })
}
