//! Following an analysis, and stopping it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use krida_agents::Stop;
use krida_syntax::diagnostic::Diagnostic;

/// How far an analysis has got. Its `watch` callback is given this now and then, on any thread,
/// and stops the analysis by answering [`ControlFlow::Break`].
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
///
/// let game = krida::Game::load("caturvimsati")?;
/// let statistics = krida::analysis::simulate(&game)
///     .games(1_000_000)
///     .watch(|progress| if progress.done < 50 { Continue(()) } else { Break(()) })
///     .run()?;
/// assert!((50..1_000_000).contains(&statistics.games));
/// # Ok::<(), krida::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many it has done in this stage of its work.
    pub done: u64,
    /// How many it may have to do.
    pub total: u64,
    /// What it counts, such as `games` or `positions`.
    pub unit: &'static str,
}

/// A caller's callbacks.
pub struct Monitor<'a> {
    pub watch: Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a>,
    /// Whether the games in hand are to be given up.
    pub abandon: Box<dyn Fn() -> bool + Send + Sync + 'a>,
}

impl<'a> Monitor<'a> {
    pub fn new(watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a) -> Self {
        Self {
            watch: Box::new(watch),
            abandon: Box::new(|| false),
        }
    }

    /// Begins a stage of the work.
    pub fn meter(&self, total: u64, unit: &'static str) -> Meter<'_> {
        let meter = Meter {
            monitor: self,
            done: AtomicU64::new(0),
            total,
            unit,
        };
        _ = meter.report(0);
        meter
    }
}

impl Default for Monitor<'_> {
    fn default() -> Self {
        Self::new(|_| ControlFlow::Continue(()))
    }
}

/// Counts one stage, for any number of threads.
pub struct Meter<'a> {
    monitor: &'a Monitor<'a>,
    done: AtomicU64,
    total: u64,
    unit: &'static str,
}

impl Meter<'_> {
    pub fn report(&self, done: u64) -> ControlFlow<()> {
        let Self { total, unit, .. } = *self;
        (self.monitor.watch)(Progress { done, total, unit })
    }

    pub fn is_abandoned(&self) -> bool {
        (self.monitor.abandon)()
    }

    /// Counts one more.
    pub fn tick(&self) -> ControlFlow<()> {
        self.add(1)
    }

    pub fn add(&self, more: u64) -> ControlFlow<()> {
        self.report(self.done.fetch_add(more, Ordering::Relaxed) + more)
    }

    /// The same, for work that is of no use unless it is whole.
    pub fn tick_or_fail(&self) -> Result<(), Diagnostic> {
        match self.tick() {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(interrupted()),
        }
    }
}

/// Fails if `stop` says so.
pub fn go_on(stop: Stop) -> Result<(), Diagnostic> {
    match stop() {
        true => Err(interrupted()),
        false => Ok(()),
    }
}

pub fn interrupted() -> Diagnostic {
    Diagnostic::error("interrupted", "the work was stopped before it had a result")
}
