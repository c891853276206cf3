//! Running matches, saved so that a restart resumes them.
//!
//! A match's replay is its journal. Beside it goes a private file with what a replay must not hold.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use antfront_shared::replay::{EXTENSION, Replay, Tail};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{DataDir, ReplayFile, locked, name_part, report_failure, set_aside};

/// A match that was running when the server stopped.
pub struct SavedMatch<T> {
    pub code: String,
    pub seats: T,
    pub replay: Replay,
    /// Ready to go on after the replay's last tick.
    pub file: ReplayFile,
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    code: String,
    /// Only the file's name, so that a data folder can move.
    replay: PathBuf,
    seats: T,
}

impl DataDir {
    pub fn save_match<T: Serialize>(&self, code: &str, replay: &Path, seats: &T) {
        let replay = replay.file_name().unwrap_or_default().into();
        self.store(self.record_path(code), &Record { code: code.to_owned(), replay, seats });
    }

    pub fn forget_match(&self, code: &str) {
        let path = self.record_path(code);
        let was_unsaved = locked(&self.0.unsaved).remove(&path).is_some();
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound && !was_unsaved => report_failure(&path, &error),
            _ => {}
        }
    }

    /// For a match that cannot be resumed: another version of the server may be able to.
    pub fn set_match_aside(&self, code: &str, cause: &dyn Error) {
        set_aside(&self.record_path(code), &cause);
    }

    /// Every saved match that can be read. The others are logged and set aside.
    pub fn saved_matches<T: DeserializeOwned>(&self) -> Vec<SavedMatch<T>> {
        self.record_paths().filter_map(|path| self.load(&path).map_err(|cause| set_aside(&path, &cause)).ok()).collect()
    }

    /// The replays that saved matches still need.
    pub(super) fn journals(&self) -> BTreeSet<PathBuf> {
        let mut records: Vec<_> = locked(&self.0.unsaved).values().cloned().collect();
        records.extend(self.record_paths().filter_map(|path| fs::read(path).ok()));
        let records = records.iter().filter_map(|bytes| serde_json::from_slice::<Record<IgnoredAny>>(bytes).ok());
        records.map(|record| self.replays().join(record.replay)).collect()
    }

    fn load<T: DeserializeOwned>(&self, path: &Path) -> Result<SavedMatch<T>, Box<dyn Error>> {
        let Record { code, replay, seats } = serde_json::from_slice(&fs::read(path)?)?;
        let journal = self.replays().join(replay.file_name().unwrap_or_default());
        let read = File::open(&journal).map_err(Into::into).and_then(Replay::read);
        let replay = read.map_err(|cause| format!("{}: {cause}", journal.display()))?;
        if let Tail::Damaged(fault) = replay.tail() {
            let copy = journal.with_extension(format!("damaged.{EXTENSION}"));
            tracing::warn!("match {code:?} goes on from tick {}, where its replay is damaged", fault.tick);
            if let Err(error) = fs::copy(&journal, &copy) {
                report_failure(&copy, &error);
            }
        }
        Ok(SavedMatch { code, seats, file: ReplayFile::reopen(journal, replay.sound_bytes()), replay })
    }

    fn records(&self) -> PathBuf {
        self.path().join("matches")
    }

    fn record_path(&self, code: &str) -> PathBuf {
        // Windows reserves bare names such as `con`.
        self.records().join(format!("match-{}.json", name_part(code)))
    }

    fn record_paths(&self) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(self.records()).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"))
    }
}
