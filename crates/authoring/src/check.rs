//! Checking a description, as users ask for it.

use std::ops::ControlFlow;

use krida_analysis::evidence::Case;
use krida_analysis::progress::{Monitor, Progress};
use krida_game::Reading;
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::expand::GameOption;
use rayon::prelude::*;

use crate::lint::{self, Depth};

/// Finds the errors and the doubtful points of a [`Game`](krida_game::Game) or a [`Reading`], and
/// of its evidence. It also plays a few games.
///
/// ```
/// let text = r#"(game "Three" (players 2)
///     (equipment {(board (square 3)) (piece "Disc" Each)})
///     (rules (play (move Add (to (sites Emty)))) (end (if (is Line 3) (result Mover Win)))))"#;
/// let report = krida::authoring::check(krida::Loader::new().read("three.game", text)?).run()?;
/// let mistake = &report.problems[0].diagnostic;
/// assert_eq!(mistake.location().map(|place| place.line), Some(3));
/// # Ok::<(), krida::Error>(())
/// ```
pub fn check<'a>(reading: impl Into<Reading>) -> Check<'a> {
    Check {
        reading: reading.into(),
        all_readings: false,
        monitor: Monitor::default(),
    }
}

/// How to [`check`].
#[must_use]
pub struct Check<'a> {
    reading: Reading,
    all_readings: bool,
    monitor: Monitor<'a>,
}

/// What [`check`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// Each once, however many readings have it.
    pub problems: Vec<Problem>,
    /// How many readings were checked.
    pub readings: usize,
}

/// An error or a warning, with the reading that has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong, and where.
    pub diagnostic: Diagnostic,
    /// The fewest items, each as `Heading/Item`, that have to be chosen to bring it about.
    pub choices: Vec<String>,
}

impl<'a> Check<'a> {
    /// Checks every choice of the options that are still open.
    pub fn all_readings(mut self, all_readings: bool) -> Self {
        self.all_readings = all_readings;
        self
    }

    /// Follows it, and may stop it: see [`Progress`]. That is an error.
    pub fn watch(mut self, watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a) -> Self {
        self.monitor = Monitor::new(watch);
        self
    }

    /// Checks it. Its own mistakes are in the report.
    ///
    /// # Errors
    ///
    /// If there are too many readings, or it is stopped.
    pub fn run(self) -> Result<CheckReport> {
        let mut report = CheckReport {
            problems: Vec::new(),
            readings: 0,
        };
        let case = match Case::of(&self.reading, &[], Vec::new()) {
            Ok(case) => case,
            Err(error) => {
                report.add(error.diagnostics().to_vec(), &[]);
                return Ok(report);
            }
        };
        let examine = |it: &Reading| lint::examine(&case, it.own_loader(), Depth::Playing);
        report.add(examine(&self.reading), &[]);
        // If the options cannot be read, that has just been found.
        let Some(Ok(options)) = self.all_readings.then(|| self.reading.options()) else {
            return Ok(report);
        };

        let others = self.reading.readings()?.into_iter();
        let mut others = Vec::from_iter(others.map(|it| (departures(&it, &options), it)));
        others.retain(|(departures, _)| !departures.is_empty());
        others.sort_by_cached_key(|(departures, _)| departures.len());
        let meter = self.monitor.meter(others.len() as u64, "readings");
        let examined = others.par_iter().map(|(_, reading)| {
            let found = examine(reading);
            meter.tick_or_fail().map(|()| found)
        });
        let examined = examined.collect::<Result<Vec<_>, _>>()?;
        for (diagnostics, (departures, _)) in examined.into_iter().zip(&others) {
            report.add(diagnostics, departures);
        }
        Ok(report)
    }
}

impl CheckReport {
    /// Adds what one more reading has, and those before it have not.
    fn add(&mut self, mut diagnostics: Vec<Diagnostic>, choices: &[String]) {
        diagnostics.retain(|new| !self.problems.iter().any(|it| it.diagnostic.is_like(new)));
        let problem = |diagnostic| Problem {
            diagnostic,
            choices: choices.to_vec(),
        };
        self.problems.extend(diagnostics.into_iter().map(problem));
        self.readings += 1;
    }
}

/// The choices that turn the reading of `options` into this one.
fn departures(reading: &Reading, options: &[GameOption]) -> Vec<String> {
    let choices = reading.choices().iter().zip(options);
    let changed = choices.filter(|(choice, option)| **choice != option.choice());
    changed.map(|(choice, _)| choice.clone()).collect()
}
