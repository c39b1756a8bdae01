//! Finding descriptions.

use std::path::PathBuf;

use krida::{Limits, Loader, Parcel};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::{Value, json};

use crate::convert::{OrRaise, data, json, misuse, warn};
use crate::game::Game;
use crate::work::Work;

/// The keywords of `krida.load`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rules {
    options: Vec<String>,
    ruleset: Option<String>,
    ludii: Option<PathBuf>,
    turn_limit: Option<u32>,
    move_limit: Option<u32>,
    position: Option<String>,
    mover: Option<u8>,
    phase: Option<String>,
}

impl Rules {
    fn loader(self) -> Loader {
        let loader = self.options.into_iter().fold(Loader::new(), Loader::option);
        let loader = self.ruleset.into_iter().fold(loader, Loader::ruleset);
        let loader = self.ludii.into_iter().fold(loader, Loader::ludii);
        let loader = self.turn_limit.into_iter().fold(loader, Loader::turn_limit);
        let loader = self.move_limit.into_iter().fold(loader, Loader::move_limit);
        let loader = self.position.into_iter().fold(loader, Loader::position);
        let loader = self.mover.into_iter().fold(loader, Loader::mover);
        self.phase.into_iter().fold(loader, Loader::phase)
    }
}

/// A description with a choice of its options. It has been found, but may yet fail to load.
///
/// It pickles with its files, so it can be sent to a machine that lacks them.
#[pyclass(frozen, module = "krida")]
pub struct Reading(pub krida::Reading);

#[pymethods]
impl Reading {
    /// What it was called when it was looked for: a path, or the name of a game.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The items that were asked for, each as `Heading/Item`.
    #[getter]
    fn choices(&self) -> &[String] {
        self.0.choices()
    }

    /// The ruleset that was asked for.
    #[getter]
    fn ruleset(&self) -> Option<&str> {
        self.0.chosen_ruleset()
    }

    /// The options that it offers, each with its `heading`, its `items` and the one `chosen`.
    #[getter]
    pub fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let option = |option: krida::GameOption| {
            let items = option.items.iter();
            let items = items.map(|it| json!({ "name": it.name, "description": it.description }));
            json!({
                "heading": option.heading,
                "chosen": option.item().name,
                "items": Value::from_iter(items),
            })
        };
        let options = self.0.options().or_raise()?.into_iter();
        data(py, &Value::from_iter(options.map(option)))
    }

    /// The rulesets that it offers, each with its `name` and its `options`.
    #[getter]
    pub fn rulesets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let ruleset =
            |it: krida::Ruleset| json!({ "name": it.short_name(), "options": it.choices });
        let rulesets = self.0.rulesets().or_raise()?.into_iter();
        data(py, &Value::from_iter(rulesets.map(ruleset)))
    }

    /// Every way of choosing the options that are still open.
    pub fn readings(&self) -> PyResult<Vec<Self>> {
        Ok(self
            .0
            .readings()
            .or_raise()?
            .into_iter()
            .map(Self)
            .collect())
    }

    /// The same description, whose `readings` are no more than `size`, drawn at random.
    #[pyo3(signature = (size, seed = 0))]
    fn sample(&self, size: usize, seed: u64) -> Self {
        Self(self.0.clone().sample(size, seed))
    }

    /// Loads it. A mistake raises `krida.Error`, and what only looks wrong gives a warning.
    fn load(&self, py: Python) -> PyResult<Game> {
        let reading = self.0.clone();
        let game = Work::on_one_thread().run(py, move |_| Game::load(&reading))?;
        warn(py, game.game.warnings())?;
        Ok(game)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let parcel = json(&self.0.pack().or_raise()?).or_raise()?;
        Ok((py.import("krida._pickling")?.getattr("reading")?, (parcel,)))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        call_for(py, "find", &self.0)
    }
}

/// How a function of `krida` is asked for a reading.
pub fn call_for(py: Python, function: &str, reading: &krida::Reading) -> PyResult<String> {
    let (limits, usual, opening) = (reading.limits(), Limits::default(), reading.opening());
    let keywords = [
        ("ruleset", reading.chosen_ruleset().into_bound_py_any(py)?),
        ("options", reading.choices().into_bound_py_any(py)?),
        (
            "turn_limit",
            (limits.turns != usual.turns)
                .then_some(limits.turns)
                .into_bound_py_any(py)?,
        ),
        (
            "move_limit",
            (limits.moves != usual.moves)
                .then_some(limits.moves)
                .into_bound_py_any(py)?,
        ),
        (
            "position",
            opening.position.as_deref().into_bound_py_any(py)?,
        ),
        ("mover", opening.mover.into_bound_py_any(py)?),
        ("phase", opening.phase.as_deref().into_bound_py_any(py)?),
    ];
    let mut call = format!(
        "krida.{function}({}",
        PyString::new(py, reading.name()).repr()?
    );
    for (keyword, value) in keywords {
        if value.is_truthy()? {
            call += &format!(", {keyword}={}", value.repr()?);
        }
    }
    Ok(call + ")")
}

#[pyfunction]
pub fn find(game: &str, rules: Rules) -> PyResult<Reading> {
    rules.loader().find(game).map(Reading).or_raise()
}

#[pyfunction]
pub fn read(name: &str, text: &[u8], rules: Rules) -> PyResult<Reading> {
    rules.loader().read(name, text).map(Reading).or_raise()
}

#[pyfunction]
pub fn unpack(parcel: &str) -> PyResult<Reading> {
    let damaged = |cause| misuse(format!("the pickled game is damaged: {cause}"));
    let parcel: Parcel = serde_json::from_str(parcel).map_err(damaged).or_raise()?;
    parcel.open().map(Reading).or_raise()
}

#[pyfunction]
pub fn games(rules: Rules) -> PyResult<Vec<String>> {
    let ludiis = rules.loader().ludii_games().or_raise()?.into_iter();
    let shipped = Loader::shipped_games().map(str::to_owned);
    Ok(shipped
        .chain(ludiis.map(|name| format!("ludii:{name}")))
        .collect())
}
