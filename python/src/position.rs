//! Positions and moves.

use krida::{Diagnostic, Rng};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::arrays::{Array, filled};
use crate::convert::{OrRaise, data};
use crate::game::{Game, fresh_seed};
use crate::spares::Lent;

/// A legal move of some position. `str` gives its text.
#[pyclass(frozen, get_all, eq, hash, from_py_object, module = "krida")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// As it is typed, such as `A1-A2`, `King@D1` or `pass`.
    text: String,
    /// Its number, below `Game.num_actions`.
    action: usize,
    /// The number of the site that it starts from, unless that is also its target.
    /// `Game.sites` has the board's, and those of hands come after.
    source: Option<usize>,
    /// The number of the site that it ends on, or acts on.
    target: Option<usize>,
}

#[pymethods]
impl Move {
    #[new]
    fn new(text: String, action: usize, source: Option<usize>, target: Option<usize>) -> Self {
        Self {
            text,
            action,
            source,
            target,
        }
    }

    fn __getnewargs__(&self) -> (&str, usize, Option<usize>, Option<usize>) {
        (&self.text, self.action, self.source, self.target)
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.text)
    }
}

/// A move, in any of the ways that Python may give one.
#[derive(FromPyObject)]
pub enum Choice {
    #[pyo3(annotation = "Move")]
    Move(Move),
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "int")]
    Action(i64),
}

impl Choice {
    pub fn in_position(&self, position: &krida::Position) -> PyResult<krida::Move> {
        match self {
            Self::Move(Move { text, .. }) | Self::Text(text) => position.find_move(text),
            &Self::Action(number) => position.move_of(action(number)?),
        }
        .or_raise()
    }
}

#[inline]
pub fn action(number: i64) -> PyResult<krida::Action> {
    let negative = |_| Diagnostic::error("illegal-move", format!("action {number} is not legal"));
    usize::try_from(number).map_err(negative).or_raise()
}

/// A game at one moment, with the way there. `Game.start` gives one, and playing changes it.
///
/// It shows as a board in a notebook, and prints as one. It pickles with its game.
#[pyclass(module = "krida")]
pub struct Position {
    /// The game that this is a position of.
    #[pyo3(get)]
    game: Py<Game>,
    pub position: Lent,
    /// The texts of its first moves. They are made only when they are asked for.
    history: Vec<String>,
    /// What its throws follow from: the seed of its start, and each later one after so many moves.
    seed: u64,
    reseeds: Vec<(usize, u64)>,
}

impl Position {
    pub fn start(game: Bound<Game>, seed: u64) -> PyResult<Self> {
        let position = (game.get().spares.start(&game.get().game, seed)).or_raise()?;
        Ok(Self::of(game.unbind(), position, seed))
    }

    /// With the throws to come drawn from `seed`.
    pub fn copy_of(game: Py<Game>, position: &krida::Position, seed: u64) -> Self {
        let position = game.get().spares.copy(position);
        let mut copy = Self::of(game, position, 0);
        copy.reseed(Some(seed));
        copy
    }

    fn of(game: Py<Game>, position: Lent, seed: u64) -> Self {
        Self {
            game,
            position,
            history: Vec::new(),
            seed,
            reseeds: Vec::new(),
        }
    }
}

/// The arguments of `Position._restore`.
type Pickled = (Py<Game>, u64, Vec<String>, Vec<(usize, u64)>);

#[pymethods]
impl Position {
    /// The player to move, from 1. Once the game is over, the one who moved last.
    #[getter]
    fn mover(&self) -> usize {
        self.position.mover()
    }

    /// Who is to move, by the number that they began with. It is the `mover` unless players have
    /// exchanged colours.
    #[getter]
    fn seat_to_move(&self) -> usize {
        self.position.seat_to_move()
    }

    /// The colour that a seat has now, unless there is no such seat.
    fn player_in(&self, seat: usize) -> Option<usize> {
        self.position.player_in(seat)
    }

    /// The players who have yet to choose before anything changes, in the order in which they do.
    /// Where players take turns, that is the mover alone.
    #[getter]
    fn choosers(&self) -> Vec<usize> {
        self.position.choosers()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.position.is_over()
    }

    /// Each player's place once the game is over. Those who tie share the mean of their places.
    /// A lone player has 1 for a win, and otherwise 0.
    #[getter]
    fn ranks(&self) -> Option<Vec<f64>> {
        self.position.ranks()
    }

    /// What the game is worth to each seat once it is over: from 1 for first place to -1 for last.
    #[getter]
    fn returns(&self) -> Option<Vec<f64>> {
        self.position.returns().map(Vec::from_iter)
    }

    /// Each player's score.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.position.scores()
    }

    /// How many moves have been played.
    #[getter]
    fn moves_played(&self) -> usize {
        self.position.moves_played()
    }

    /// The texts of those moves. Nothing in them is hidden.
    #[getter]
    fn history<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let unnamed = (self.position.moves_played()).saturating_sub(self.history.len());
        let moves = self.position.last_moves(unnamed);
        self.history.extend(moves.iter().map(ToString::to_string));
        PyList::new(py, &self.history)
    }

    /// The same with every throw among them, as `play` reads them.
    #[getter]
    fn transcript(&self) -> Vec<String> {
        self.position.transcript()
    }

    /// What was thrown or drawn since the last move was chosen, as in `[3,5]`, if anything was.
    #[getter]
    fn throw(&self) -> Option<String> {
        self.position.throw()
    }

    /// A hash of all that the rules can tell about it, for a table of transpositions.
    #[getter]
    fn key(&self) -> u64 {
        self.position.key()
    }

    /// The legal moves. A player who cannot move has `pass`, so there are none only at the end.
    fn moves(&self) -> Vec<Move> {
        let moves = self
            .position
            .moves()
            .iter()
            .zip(self.position.legal_actions());
        moves
            .map(|(it, &action)| Move::new(it.to_string(), action, it.source(), it.target()))
            .collect()
    }

    /// The numbers of those moves, in ascending order.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let actions = self.position.legal_actions();
        if actions.is_sorted() {
            return PyList::new(py, actions);
        }
        let mut sorted = actions.to_vec();
        sorted.sort_unstable();
        PyList::new(py, sorted)
    }

    /// Plays a `Move`, an action, or any moves and throws as they are typed: `"[3,5] A1-A4"`.
    /// If one is not legal, it raises `krida.Error` and changes nothing.
    #[pyo3(signature = (chosen, /))]
    fn play(&mut self, chosen: Choice) -> PyResult<()> {
        match &chosen {
            Choice::Text(text) if !text.trim().is_empty() => self.position.play_text(text),
            _ => {
                let legal = chosen.in_position(&self.position)?;
                self.position.play(&legal)
            }
        }
        .or_raise()
    }

    /// Plays the move that has this number. It is quicker than `play`.
    fn apply_action(&mut self, action: i64) -> PyResult<()> {
        self.position.apply_action(self::action(action)?).or_raise()
    }

    /// Takes back the last move, and says whether there was one. The same throws will come again.
    fn undo(&mut self) -> bool {
        let (had_move, left) = (self.position.undo(), self.position.moves_played());
        self.history.truncate(left);
        self.reseeds.retain(|&(moves, _)| moves <= left);
        had_move
    }

    /// Another position that stands as this one does. It will meet the same throws: see `reseed`.
    fn copy(&self, py: Python) -> Self {
        let position = self.game.get().spares.copy(&self.position);
        Self {
            reseeds: self.reseeds.clone(),
            ..Self::of(self.game.clone_ref(py), position, self.seed)
        }
    }

    /// Lets all that is still to be thrown follow from another seed, or from a fresh one.
    #[pyo3(signature = (seed = None))]
    fn reseed(&mut self, seed: Option<u64>) {
        let (now, seed) = (
            self.position.moves_played(),
            seed.unwrap_or_else(fresh_seed),
        );
        self.position.reseed(seed);
        self.reseeds.pop_if(|(moves, _)| *moves == now);
        self.reseeds.push((now, seed));
    }

    /// How many dice were thrown and other choices drawn for its `throw`.
    #[getter]
    fn num_draws(&self) -> usize {
        self.position.num_draws()
    }

    /// The ways that one of those could have fallen, each as its number, text and probability.
    fn ways(&self, draw: usize) -> PyResult<Vec<(usize, String, f64)>> {
        let ways = self.position.ways(draw).or_raise()?.into_iter();
        Ok(ways
            .map(|it| (it.number, it.text, it.probability))
            .collect())
    }

    /// Lets a draw fall in the way that has this number. Those after it are made again.
    fn redraw(&mut self, draw: usize, way: usize) -> PyResult<()> {
        self.position.redraw(draw, way).or_raise()
    }

    /// Plays a game from here to its end at random, and gives its `returns`. The position stays as it is.
    #[pyo3(signature = (seed = None))]
    fn playout(&mut self, py: Python, seed: Option<u64>) -> PyResult<Vec<f64>> {
        let mut rng = Rng::seeded(seed.unwrap_or_else(fresh_seed));
        let playout = py.detach(|| self.position.playout(&mut rng)).or_raise()?;
        Ok(playout.values().iter().map(|it| 2.0 * it - 1.0).collect())
    }

    /// What a player sees, as `float32` of the shape `Game.observation_shape`. It is the mover's by default.
    #[pyo3(signature = (player = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<usize>,
    ) -> PyResult<Array<'py, f32>> {
        let (position, player) = (&self.position, player.unwrap_or(self.position.mover()));
        let shape = position.game().observation_shape();
        filled(py, &shape, |it| position.write_observation(player, it))
    }

    /// What a player sees, as the engine's protocol has it. With no player, nothing is hidden.
    #[pyo3(signature = (player = None))]
    fn view<'py>(&self, py: Python<'py>, player: Option<usize>) -> PyResult<Bound<'py, PyAny>> {
        match player {
            Some(player) => data(py, &self.position.view(player).or_raise()?),
            None => data(py, &self.position.full_view()),
        }
    }

    /// The full name of the piece at a coordinate, such as `Soldier1`. Nothing is hidden from it.
    fn piece_at(&self, coordinate: &str) -> Option<&str> {
        self.position.piece_at(coordinate)
    }

    /// A picture of it.
    fn svg(&self) -> String {
        self.position.svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.position.to_string()
    }

    fn __repr__(&self) -> String {
        let (name, moves) = (self.position.game().name(), self.position.moves_played());
        format!(
            "<Position of {name} after {}>",
            krida::text::counted(moves, "move")
        )
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: &Bound<PyAny>) -> Self {
        self.copy(memo.py())
    }

    /// Moves are kept as texts, since their numbers may change with a release.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let (game, reseeds) = (self.game.clone_ref(py), self.reseeds.clone());
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (game, self.seed, self.transcript(), reseeds)))
    }

    #[classmethod]
    fn _restore(
        _: &Bound<PyType>,
        game: Bound<Game>,
        seed: u64,
        transcript: Vec<String>,
        reseeds: Vec<(usize, u64)>,
    ) -> PyResult<Self> {
        let (mut restored, mut reseeds) =
            (Self::start(game, seed)?, reseeds.into_iter().peekable());
        for text in transcript.iter().map(String::as_str).chain([""]) {
            let now = restored.position.moves_played();
            if let Some((_, seed)) = reseeds.next_if(|&(moves, _)| moves == now) {
                restored.reseed(Some(seed));
            }
            restored.position.play_text(text).or_raise()?;
        }
        Ok(restored)
    }
}
