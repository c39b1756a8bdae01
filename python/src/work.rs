//! Long calls. They run on threads of their own, while the caller's waits without the GIL and
//! looks for Ctrl-C.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use krida::analysis::Progress;
use pyo3::prelude::*;

use crate::convert::{OrRaise, misuse};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// How long work has to wind down once it is stopped. After that it is left to do so alone.
const GRACE: Duration = Duration::from_millis(500);

const MOST_THREADS: usize = 1024;

#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Work {
    /// The default is one for each core.
    pub threads: Option<usize>,
    pub progress: Option<Py<PyAny>>,
}

/// What the work and its caller tell each other.
#[derive(Clone, Default)]
pub struct Link(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_stopped: AtomicBool,
    progress: Mutex<Option<Progress>>,
    /// The first that Python code has raised within the work.
    exception: Mutex<Option<PyErr>>,
}

impl Link {
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Ordering::Relaxed)
    }

    pub fn stop(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let link = self.clone();
        move || link.is_stopped()
    }

    pub fn watch(&self) -> impl Fn(Progress) -> ControlFlow<()> + Send + Sync + use<> {
        let link = self.clone();
        move |progress| {
            if let Ok(mut latest) = link.0.progress.try_lock() {
                *latest = Some(progress);
            }
            match link.is_stopped() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        }
    }

    /// Stops the work, and has the caller raise this.
    pub fn fail(&self, exception: PyErr) {
        if let Ok(mut first) = self.0.exception.lock() {
            first.get_or_insert(exception);
        }
        self.0.is_stopped.store(true, Ordering::Relaxed);
    }

    fn take_exception(&self) -> Option<PyErr> {
        self.0.exception.lock().ok()?.take()
    }

    fn take_progress(&self) -> Option<Progress> {
        self.0.progress.lock().ok()?.take()
    }
}

impl Work {
    pub fn on_one_thread() -> Self {
        Self {
            threads: Some(1),
            progress: None,
        }
    }

    pub fn run<T: Send + 'static>(
        self,
        py: Python,
        work: impl FnOnce(&Link) -> krida::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (link, (sender, receiver)) = (Link::default(), mpsc::channel());
        let (own, receiver) = (link.clone(), Mutex::new(receiver));
        // Rayon's global pool would not outlive a fork, as `multiprocessing` makes.
        let threads = self.threads.map(checked_threads).transpose()?;
        let pool = krida::thread_pool(threads).or_raise()?;
        pool.spawn(move || _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&own)))));
        let wait = |time| py.detach(|| receiver.lock().ok()?.recv_timeout(time).ok());
        loop {
            let outcome = wait(BETWEEN_LOOKS);
            if let Err(exception) = py.check_signals().and_then(|()| self.report(py, &link)) {
                link.fail(exception);
            }
            if let Some(exception) = link.take_exception() {
                _ = outcome.or_else(|| wait(GRACE));
                return Err(exception);
            }
            if let Some(outcome) = outcome {
                // pyo3 makes an exception of a panic.
                return (outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))).or_raise();
            }
        }
    }

    fn report(&self, py: Python, link: &Link) -> PyResult<()> {
        if let Some((callback, it)) = self.progress.as_ref().zip(link.take_progress()) {
            callback.call1(py, (it.done, it.total, it.unit))?;
        }
        Ok(())
    }
}

pub fn checked_threads(threads: usize) -> PyResult<usize> {
    match threads {
        1..=MOST_THREADS => Ok(threads),
        _ => Err(misuse(format!(
            "`threads` is from 1 to {MOST_THREADS}, not {threads}"
        )))
        .or_raise(),
    }
}
