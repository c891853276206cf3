//! Who may not join, and the log of who did what.

use std::fs::{self, File};
use std::io::Write;

use antfront_server_core::{AuditEntry, Bans};
use serde_json::json;

use super::DataDir;
use super::failures::report_failure;

const FILE_NAME: &str = "bans.json";
const LOG_NAME: &str = "moderation.log";
/// Past this the log is renamed `.old`, in place of the one before.
const MAX_LOG_BYTES: u64 = 8 << 20;

impl DataDir {
    pub(crate) fn bans(&self) -> Bans {
        self.read_or_set_aside(&self.path().join(FILE_NAME)).unwrap_or_default()
    }

    /// Why the bans in force are not on the disk, if they are not.
    pub(crate) fn why_bans_are_unsaved(&self) -> Option<String> {
        self.why_unsaved(&self.path().join(FILE_NAME))
    }

    pub(crate) fn log_audit_entry(&self, AuditEntry { unix, by, key, what }: &AuditEntry) {
        tracing::info!(?by, "admin: {what}");
        let path = self.path().join(LOG_NAME);
        if fs::metadata(&path).is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
            fs::rename(&path, path.with_extension("log.old")).ok();
        }
        let time = jiff::Timestamp::from_second(*unix).unwrap_or_default().to_string();
        let line = json!({ "time": time, "by": by, "key": key, "did": what }).to_string() + "\n";
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        if let Err(error) =
            options.append(true).create(true).open(&path).and_then(|mut log| log.write_all(line.as_bytes()))
        {
            report_failure(&path, &error);
        }
    }

    pub(crate) fn save_bans(&self, bans: &Bans) {
        self.store(self.path().join(FILE_NAME), bans);
    }
}
