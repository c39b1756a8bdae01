//! Pools of threads that are the caller's own.

use krida_syntax::diagnostic::{Diagnostic, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// As much as a main thread has, since work on them may load descriptions.
const STACK: usize = 8 << 20;

/// So many threads, or else one for each core.
pub fn thread_pool(threads: Option<usize>) -> Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    builder.stack_size(STACK).build().map_err(|cause| {
        Diagnostic::error("no-threads", format!("cannot start the threads: {cause}")).into()
    })
}
