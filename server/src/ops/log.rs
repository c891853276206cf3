//! The log, on standard error. A reader that stalls loses lines and holds up no match.

use std::io::{self, IsTerminal};

use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};

use crate::config::LogFilter;

const MAX_WAITING_LINES: usize = 8192;

/// Dropping it gives the last lines a second to get out.
pub struct Log {
    flush: Option<WorkerGuard>,
    lost: ErrorCounter,
}

impl Log {
    pub fn start() -> Self {
        let (writer, flush) =
            NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(io::stderr());
        let lost = writer.error_counter();
        tracing_subscriber::fmt()
            .with_env_filter(LogFilter::from_environment().directives)
            .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .with_target(false)
            .with_writer(writer)
            .init();
        Self { flush: Some(flush), lost }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        // With a full queue, the guard complains on standard output, which holds JSON and may be stalled too.
        if self.lost.dropped_lines() > 0 {
            std::mem::forget(self.flush.take());
        }
    }
}
