//! Help with writing a description. `krida/_authoring.py` has the documentation.

use krida::{Severity, authoring};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Found, OrRaise, warn};
use crate::position::Position;
use crate::reading::Reading;
use crate::work::Work;

#[pyfunction]
pub fn check(py: Python, reading: &Reading, all_readings: bool, work: Work) -> PyResult<Found> {
    let reading = reading.0.clone();
    work.run(py, move |link| {
        let request = authoring::check(&reading).all_readings(all_readings);
        let report = request.watch(link.watch()).run()?;
        let diagnostics = Vec::from_iter(report.problems.into_iter().map(|problem| {
            match problem.choices.is_empty() {
                true => problem.diagnostic,
                false => (problem.diagnostic)
                    .with_more_help(format!("found with {}", problem.choices.join(", "))),
            }
        }));
        let fails = diagnostics
            .iter()
            .any(|it| it.severity() == Severity::Error);
        let name_if = |is_so: bool| Vec::from_iter(is_so.then(|| reading.name()));
        let findings = json!({
            "diagnostics": diagnostics,
            "passed": name_if(!fails),
            "failed": name_if(fails),
            "readings": report.readings,
        });
        Found::of("check", &findings)
    })
}

#[pyfunction]
pub fn format(name: &str, text: &str) -> PyResult<String> {
    Ok(authoring::format(name, text).or_raise()?.text)
}

#[pyfunction]
pub fn export(py: Python, reading: &Reading) -> PyResult<String> {
    let reading = reading.0.clone();
    let export = Work::on_one_thread().run(py, move |_| authoring::export(reading))?;
    warn(py, &export.warnings).map(|()| export.text)
}

#[pyfunction]
pub fn sheet(py: Python, position: &Position) -> PyResult<String> {
    let position = position.position.clone();
    Work::on_one_thread().run(py, move |_| authoring::sheet(&position))
}

#[pyfunction]
pub fn explain(name: &str) -> PyResult<Found> {
    (authoring::explain(name).and_then(|it| Found::of("explain", &it))).or_raise()
}
