//! A loaded game.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use krida::Parcel;
use pyo3::prelude::*;
use serde_json::json;

use crate::batch::Batch;
use crate::convert::{OrRaise, data, json};
use crate::position::Position;
use crate::reading::{Reading, call_for};
use crate::spares::Spares;
use crate::work::{Work, checked_threads};

/// The rules of one game, with its options chosen. `krida.load` gives one.
///
/// It never changes. It pickles with its files, so it can be sent to a machine that lacks them.
#[pyclass(frozen, module = "krida")]
pub struct Game {
    pub game: krida::Game,
    /// Its files as they were when it was loaded.
    parcel: Option<Parcel>,
    pub spares: Spares,
}

impl Game {
    pub fn load(reading: &krida::Reading) -> krida::Result<Self> {
        let game = Self::of(&reading.load()?);
        let parcel = Some(reading.pack()?);
        Ok(Self { parcel, ..game })
    }

    /// For one that an analysis has loaded.
    pub fn of(game: &krida::Game) -> Self {
        Self {
            game: game.clone(),
            parcel: None,
            spares: Spares::default(),
        }
    }
}

#[pymethods]
impl Game {
    /// The name that its description gives it.
    #[getter]
    fn name(&self) -> &str {
        self.game.name()
    }

    /// How many players it has. They count from 1.
    #[getter]
    fn players(&self) -> usize {
        self.game.players()
    }

    /// Its `description`, `rules`, `source`, `origin` and `author`, where it gives them.
    #[getter]
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let info = self.game.info();
        let fields = json!({
            "description": info.description,
            "rules": info.rules,
            "source": info.source,
            "origin": info.origin,
            "author": info.author,
        });
        data(py, &fields)
    }

    /// What it was loaded from.
    #[getter]
    fn reading(&self) -> Reading {
        Reading(self.game.reading().clone())
    }

    /// Its options, each with its `heading`, its `items` and the one `chosen`.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.reading().options(py)
    }

    /// Its rulesets, each with its `name` and its `options`.
    #[getter]
    fn rulesets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.reading().rulesets(py)
    }

    /// The item that applies of every option, each as `Heading/Item`.
    #[getter]
    fn choices(&self) -> Vec<String> {
        self.game.choices()
    }

    /// Every way of choosing the options that were left open.
    fn readings(&self) -> PyResult<Vec<Reading>> {
        self.reading().readings()
    }

    /// The coordinate of each site of the board, by its number.
    #[getter]
    fn sites(&self) -> Vec<&str> {
        let board = self.game.board();
        (0..board.len())
            .filter_map(|site| board.label(site))
            .collect()
    }

    /// It is drawn after this many turns for each player.
    #[getter]
    fn turn_limit(&self) -> u32 {
        self.game.limits().turns
    }

    /// It is drawn after this many moves in all.
    #[getter]
    fn move_limit(&self) -> u32 {
        self.game.limits().moves
    }

    /// Whether anything in it is thrown or drawn.
    #[getter]
    fn has_chance(&self) -> bool {
        self.game.has_chance()
    }

    /// Whether it can hide anything from a player, as simultaneous moves do too.
    #[getter]
    fn has_secrets(&self) -> bool {
        self.game.has_secrets()
    }

    /// Whether its players choose together. They are asked in turn, and see nothing until the last.
    #[getter]
    fn is_simultaneous(&self) -> bool {
        self.game.is_simultaneous()
    }

    /// Whether it is a match of several games.
    #[getter]
    fn is_match(&self) -> bool {
        self.game.is_match()
    }

    /// How many actions there are. Each stands for the same two sites in every position.
    #[getter]
    fn num_actions(&self, py: Python) -> usize {
        py.detach(|| self.game.num_actions())
    }

    /// The planes, rows and columns of every observation. Row 0 is the bottom one.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.game.observation_shape().into()
    }

    /// What each of those planes is.
    #[getter]
    fn observation_names(&self) -> Vec<String> {
        self.game.observation_names()
    }

    /// A hash of its rules, which layout, comments and the names of defines do not affect.
    #[getter]
    fn fingerprint(&self) -> String {
        self.game.fingerprint()
    }

    /// The position before the first move. Every throw follows from `seed`, or else from a fresh one.
    #[pyo3(signature = (seed = None))]
    fn start(this: Bound<Self>, seed: Option<u64>) -> PyResult<Position> {
        Position::start(this, seed.unwrap_or_else(fresh_seed))
    }

    /// So many games that are stepped together, on so many threads.
    /// Every throw follows from `seed`, or else from a fresh one.
    #[pyo3(signature = (size, seed = None, threads = 1))]
    fn batch(this: Bound<Self>, size: usize, seed: Option<u64>, threads: usize) -> PyResult<Batch> {
        let (game, seed) = (this.get().game.clone(), seed.unwrap_or_else(fresh_seed));
        let threads = checked_threads(threads)?;
        let make = move |_: &_| game.batch(size, seed)?.threads(threads);
        let batch = Work::on_one_thread().run(this.py(), make)?;
        Ok(Batch::new(this.unbind(), batch))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(self.game.start().or_raise()?.svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let pack = || self.game.reading().pack();
        let parcel = json(&self.parcel.clone().map_or_else(pack, Ok).or_raise()?).or_raise()?;
        Ok((py.import("krida._pickling")?.getattr("game")?, (parcel,)))
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        call_for(py, "load", self.game.reading())
    }
}

/// The process and the time are in it, since a fork inherits the hasher's keys.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one((std::process::id(), SystemTime::now()))
}
