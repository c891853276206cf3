//! The log, on standard error. A reader that stalls loses lines and holds up no match.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::Duration;

use tracing_subscriber::EnvFilter;

const MAX_WAITING_LINES: usize = 8192;

enum Entry {
    Line(Vec<u8>),
    /// Dropped once every line before it is out.
    Flush(Sender<()>),
}

/// Dropping it gives the last lines a moment to get out.
pub struct Log(SyncSender<Entry>);

struct Queue(SyncSender<Entry>);

impl Log {
    /// `ANTFRONT_LOG` picks what is logged.
    pub fn start() -> Self {
        let (sender, entries) = mpsc::sync_channel(MAX_WAITING_LINES);
        std::thread::spawn(move || {
            for entry in entries {
                match entry {
                    Entry::Line(line) => drop(io::stderr().write_all(&line)),
                    Entry::Flush(done) => drop(done),
                }
            }
        });
        let chosen = std::env::var("ANTFRONT_LOG").ok().filter(|filter| !filter.is_empty());
        let queue = sender.clone();
        tracing_subscriber::fmt()
            .with_env_filter(EnvFilter::new(chosen.unwrap_or_else(|| "info".into())))
            .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .with_target(false)
            .with_writer(move || Queue(queue.clone()))
            .init();
        Self(sender)
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let (done, flushed) = mpsc::channel();
        if self.0.try_send(Entry::Flush(done)).is_ok() {
            flushed.recv_timeout(Duration::from_secs(1)).ok();
        }
    }
}

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.try_send(Entry::Line(line.to_vec())).ok();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
