//! Many games that are stepped together.

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::arrays::{Array, collected, filled};
use crate::convert::{OrRaise, misuse};
use crate::game::{Game, fresh_seed};
use crate::position::Position;

/// Games that are stepped together. One that ends starts again. `Game.batch` gives one.
///
/// Its arrays have a row for each game. Each is made when it is first asked for after a step,
/// and no later step changes it.
#[pyclass(module = "krida")]
pub struct Batch {
    /// The game that they all are.
    #[pyo3(get)]
    game: Py<Game>,
    batch: krida::Batch,
    made: Arrays,
}

#[derive(Default)]
struct Arrays {
    observations: Option<Py<PyArrayDyn<f32>>>,
    masks: Option<Py<PyArrayDyn<bool>>>,
    movers: Option<Py<PyArrayDyn<i64>>>,
    rewards: Option<Py<PyArrayDyn<f32>>>,
    done: Option<Py<PyArrayDyn<bool>>>,
}

impl Batch {
    pub fn new(game: Py<Game>, batch: krida::Batch) -> Self {
        let made = Arrays::default();
        Self { game, batch, made }
    }
}

#[pymethods]
impl Batch {
    /// Makes one move in each game. Unless there is one legal action for each, it raises
    /// `krida.Error` and changes nothing.
    fn step(&mut self, actions: &Bound<PyAny>) -> PyResult<()> {
        let (py, actions) = (actions.py(), read_actions(actions, self.__len__())?);
        self.made = Arrays::default();
        py.detach(|| self.batch.step(&actions)).or_raise()
    }

    /// A legal action for each game, all being equally likely.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let actions = self.batch.random_actions().into_iter();
        PyArray1::from_iter(py, actions.map(|action| action as i64))
    }

    /// What each mover sees, as `float32` of the shape `(size, *game.observation_shape)`.
    #[getter]
    fn observations<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let (batch, size) = (&self.batch, self.__len__());
        let [planes, rows, columns] = batch.game().observation_shape();
        kept(py, &mut self.made.observations, || {
            filled(py, &[size, planes, rows, columns], |it| {
                batch.write_observations(it)
            })
        })
    }

    /// Which actions are legal, as `bool` of the shape `(size, game.num_actions)`.
    #[getter]
    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let (batch, shape) = (
            &self.batch,
            [self.__len__(), self.batch.game().num_actions()],
        );
        kept(py, &mut self.made.masks, || {
            filled(py, &shape, |it| batch.write_masks(it))
        })
    }

    /// The seat that is to move in each game, from 1.
    #[getter]
    fn movers<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let (size, seats) = (self.__len__(), self.batch.movers().map(|seat| seat as i64));
        kept(py, &mut self.made.movers, || collected(py, &[size], seats))
    }

    /// What the last step gave each seat, as `float32` of the shape `(size, game.players)`.
    /// It is 0 unless that ended the game, and then from 1 for first place to -1 for last.
    #[getter]
    fn rewards<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let (batch, shape) = (&self.batch, [self.__len__(), self.batch.game().players()]);
        kept(py, &mut self.made.rewards, || {
            collected(py, &shape, batch.rewards())
        })
    }

    /// Whether the last step ended each game. Its other rows are then of the start of the next.
    #[getter]
    fn done<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let (batch, size) = (&self.batch, self.__len__());
        kept(py, &mut self.made.done, || {
            collected(py, &[size], batch.done())
        })
    }

    /// A copy of one game as it stands, with new throws to come.
    fn position(&self, py: Python, index: usize) -> PyResult<Position> {
        let position = self.batch.position(index).or_raise()?;
        Ok(Position::copy_of(
            self.game.clone_ref(py),
            &position,
            fresh_seed(),
        ))
    }

    fn __len__(&self) -> usize {
        self.batch.len()
    }
}

fn kept<'py, T: Element>(
    py: Python<'py>,
    place: &mut Option<Py<PyArrayDyn<T>>>,
    make: impl FnOnce() -> PyResult<Array<'py, T>>,
) -> PyResult<Array<'py, T>> {
    let array = match place.take() {
        Some(array) => array,
        None => make()?.unbind(),
    };
    Ok(place.insert(array).bind(py).clone())
}

fn read_actions(actions: &Bound<PyAny>, size: usize) -> PyResult<Vec<krida::Action>> {
    let array = match actions.cast::<PyArray1<i64>>() {
        Ok(array) if array.shape() == [size] && array.is_aligned() && array.is_c_contiguous() => {
            array.clone()
        }
        _ => converted(actions, size)?,
    };
    let numbers = array.to_vec()?.into_iter();
    numbers.map(crate::position::action).collect()
}

fn converted<'py>(actions: &Bound<'py, PyAny>, size: usize) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let numpy = actions.py().import("numpy")?;
    let array: Bound<PyUntypedArray> = numpy.call_method1("asarray", (actions,))?.cast_into()?;
    if array.shape() != [size] || !b"iu".contains(&array.dtype().kind()) {
        let (shape, dtype) = (array.getattr("shape")?, array.dtype());
        let message = format!(
            "the actions have to be integers of the shape ({size},), not {dtype} of the shape {shape}"
        );
        return Err(misuse(message)).or_raise();
    }
    Ok(array.call_method1("astype", ("int64",))?.cast_into()?)
}
