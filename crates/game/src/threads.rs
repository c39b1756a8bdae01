//! Pools of threads that are the caller's own.

use krida_syntax::diagnostic::{Diagnostic, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// As much as a main thread has, since work on them may load descriptions.
const STACK: usize = 8 << 20;

/// So many threads, or else one for each core. An analysis runs on those of the pool that it is in.
///
/// ```
/// let game = krida::Game::load("tic-tac-toe")?;
/// let study = || krida::analysis::simulate(&game).games(10).run();
/// assert_eq!(krida::thread_pool(Some(1))?.install(study)?.games, 10);
/// # Ok::<(), krida::Error>(())
/// ```
///
/// # Errors
///
/// If they cannot be started.
pub fn thread_pool(threads: Option<usize>) -> Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    builder.stack_size(STACK).build().map_err(|cause| {
        Diagnostic::error("no-threads", format!("cannot start the threads: {cause}")).into()
    })
}
