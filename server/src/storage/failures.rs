//! Telling the host of a file that cannot be written or read.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::LazyLock;

use prometheus_client::metrics::counter::Counter;

use super::safe_file::set_aside;

/// How often a file of this process has begun to refuse writes, or has been taken from under it.
pub(crate) static FAILURES: LazyLock<Counter> = LazyLock::new(Counter::default);

pub(super) fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

pub(super) fn report_failure(path: &Path, error: &io::Error) {
    FAILURES.inc();
    tracing::error!("cannot write {}: {error}. Play goes on; free some space or make it writable", path.display());
}

/// Also sets the file aside, so that nothing replaces it.
pub(super) fn report_unusable(path: &Path, cause: &dyn Display) {
    let name = path.display();
    match set_aside(path) {
        Ok(aside) => tracing::error!(
            "going on without {name}: {cause}. It is kept as {}; to try again, rename it back and restart",
            aside.display()
        ),
        Err(error) => tracing::error!("going on without {name}: {cause}. Nor can it be moved: {error}"),
    }
}
