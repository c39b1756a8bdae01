//! Who plays in a study: one of krida's agents, a program, or a Python function.

use std::sync::Arc;

use krida::agents::{Agent, Builtin, Program, Stop};
use krida::{Diagnostic, Move, Rng};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rand::Rng as _;

use crate::convert::OrRaise;
use crate::game::Game;
use crate::position::{Choice, Position};
use crate::work::Link;

pub enum Contender {
    Builtin(Builtin),
    Program(Program),
    Function(String, Py<PyAny>),
}

impl FromPyObject<'_, '_> for Contender {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if given.is_callable() {
            let name =
                (given.getattr("__name__")).or_else(|_| given.get_type().getattr("__name__"));
            return Ok(Self::Function(name?.to_string(), given.to_owned().unbind()));
        }
        let text: &str = given.extract().map_err(|_| {
            PyTypeError::new_err(
                "an agent is a text such as 'uct:200', or a function of a position",
            )
        })?;
        match text.strip_prefix("run:") {
            Some(command) => Program::new(command).map(Self::Program).or_raise(),
            None => text.parse().map(Self::Builtin).or_raise(),
        }
    }
}

/// A Python function in a seat.
#[derive(Clone)]
pub struct Function {
    name: String,
    function: Arc<Py<PyAny>>,
    link: Link,
    /// What Python has for the game that it is playing.
    game: Option<Arc<Py<Game>>>,
}

impl Function {
    pub fn new(name: String, function: Py<PyAny>, link: &Link) -> Self {
        Self {
            name,
            function: Arc::new(function),
            link: link.clone(),
            game: None,
        }
    }

    fn ask(&mut self, py: Python, position: &krida::Position, seed: u64) -> PyResult<Move> {
        let game = match self.game.take() {
            Some(game) => game,
            None => Arc::new(Py::new(py, Game::of(position.game()))?),
        };
        let shown = Position::copy_of(self.game.insert(game).clone_ref(py), position, seed);
        let answer = self.function.bind(py).call1((shown,))?;
        let chosen: Choice = answer.extract().map_err(|_| {
            let name = &self.name;
            PyTypeError::new_err(format!(
                "`{name}` has to give a move, its text or its action, not {answer:?}"
            ))
        })?;
        chosen.in_position(position)
    }
}

impl Agent for Function {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn choose(
        &mut self,
        position: &krida::Position,
        rng: &mut Rng,
        _: Stop,
    ) -> krida::Result<Move> {
        // Once the work is stopped, the interpreter may be on its way out.
        if !self.link.is_stopped() {
            match Python::try_attach(|py| self.ask(py, position, rng.next_u64())) {
                Some(Ok(chosen)) => return Ok(chosen),
                Some(Err(exception)) => self.link.fail(exception),
                None => {}
            }
        }
        Err(Diagnostic::error("interrupted", "the agent gave no move").into())
    }
}
