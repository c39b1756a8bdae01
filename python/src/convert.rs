//! The library's data and errors, as Python has them.

use krida::Diagnostic;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use serde::Serialize;

pub trait OrRaise<T> {
    /// A failure becomes `krida.Error`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<krida::Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error.into()))
    }
}

#[cold]
fn exception(error: &krida::Error) -> PyErr {
    Python::attach(|py| {
        let made = || {
            let (diagnostics, report) = (
                data(py, &error.diagnostics())?,
                krida::text::rendered(error),
            );
            let class = py.import("krida._error")?.getattr("Error")?;
            class.call1((error.to_string(), diagnostics, report))
        };
        made().map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub fn misuse(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("usage", message)
}

pub fn json(value: &impl Serialize) -> Result<String, Diagnostic> {
    serde_json::to_string(value).map_err(|cause| Diagnostic::error("unwritable", cause.to_string()))
}

/// What the program's JSON would be read as.
pub fn data<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let text = json(value).or_raise()?;
    py.import("json")?.call_method1("loads", (text,))
}

pub fn warn(py: Python, warnings: &[Diagnostic]) -> PyResult<()> {
    for warning in warnings {
        let text = krida::Error::from(warning.clone()).to_string();
        let category = py.get_type::<PyUserWarning>();
        py.import("warnings")?
            .call_method1("warn", (text, category, 2))?;
    }
    Ok(())
}

/// What an analysis found, for `krida.Result` to hold.
#[derive(Default, IntoPyObject)]
pub struct Found {
    pub kind: &'static str,
    pub json: String,
    pub html: Option<String>,
    pub csv: Option<String>,
}

impl Found {
    pub fn of(kind: &'static str, value: &impl Serialize) -> krida::Result<Self> {
        Ok(Self {
            kind,
            json: json(value)?,
            ..Self::default()
        })
    }
}
