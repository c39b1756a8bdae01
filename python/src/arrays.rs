//! numpy's arrays. The library writes straight into them.

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::convert::OrRaise;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// A new array, which `write` fills without the GIL. It has to set every item.
pub fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    write: impl FnOnce(&mut [T]) -> krida::Result<()> + Send,
) -> PyResult<Array<'py, T>> {
    // Unlike the crate's function, Python's raises `MemoryError`.
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = EMPTY.import(py, "numpy", "empty")?;
    let array: Array<T> = array.call1((shape, numpy::dtype::<T>(py)))?.cast_into()?;
    let mut borrowed = array.readwrite();
    let numbers = borrowed.as_slice_mut()?;
    py.detach(|| write(numbers)).or_raise()?;
    Ok(array)
}

pub fn collected<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    items: impl Iterator<Item = T> + Send,
) -> PyResult<Array<'py, T>> {
    filled(py, shape, |places| {
        places
            .iter_mut()
            .zip(items)
            .for_each(|(place, item)| *place = item);
        Ok(())
    })
}
