//! Running matches, saved so that a restart resumes them.
//!
//! A match's replay is its journal. Beside it goes a private file with what a replay must not hold.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use antfront_format::protocol::MatchCode;
use antfront_format::replay::{EXTENSION, Replay, Tail};
use antfront_server_core::SavedGame;
use serde::{Deserialize, Serialize};

use super::failures::{report_failure, report_unusable};
use super::safe_file::unused_path;
use super::{DataDir, JsonFile, ReplayFile, read_json};

/// A match that was running when the server stopped.
pub(crate) struct SavedMatch {
    pub game: SavedGame,
    pub replay: Replay,
    /// Ready to go on after the replay's last tick.
    pub file: ReplayFile,
}

#[derive(Serialize, Deserialize)]
struct Record {
    code: MatchCode,
    /// Only the file's name, so that a data folder can move.
    replay: String,
    game: SavedGame,
}

impl JsonFile for Record {
    const VERSION: u32 = 1;
}

impl DataDir {
    pub(crate) fn save_match(&self, code: &MatchCode, journal: &ReplayFile, game: SavedGame) {
        self.save_record(code, journal.name(), game);
    }

    pub(super) fn save_record(&self, code: &MatchCode, replay: String, game: SavedGame) {
        self.store(self.record_path(code), &Record { code: code.clone(), replay, game });
    }

    pub(super) fn load_match(&self, code: &MatchCode) -> Result<SavedMatch, String> {
        self.load(&self.record_path(code)).map(|(_, saved)| saved).map_err(|cause| cause.to_string())
    }

    pub(crate) fn forget_match(&self, code: &MatchCode) {
        self.remove(&self.record_path(code));
    }

    /// No match will resume. Their replays stay.
    pub fn forget_matches(&self) {
        self.record_paths()
            .filter_map(|path| read_json::<Record>(&path).ok()?)
            .for_each(|it| self.forget_match(&it.code));
    }

    /// For a match that cannot be resumed: another version of the server may be able to.
    pub(crate) fn set_match_aside(&self, code: &MatchCode, cause: &dyn Display) {
        report_unusable(&self.record_path(code), cause);
    }

    /// Every saved match that can be read. The others are logged and set aside.
    pub(crate) fn saved_matches(&self) -> impl Iterator<Item = (MatchCode, SavedMatch)> {
        self.record_paths().filter_map(|path| self.load(&path).map_err(|cause| report_unusable(&path, &cause)).ok())
    }

    /// The replays that saved and parked matches still need.
    pub(super) fn journals(&self) -> BTreeSet<PathBuf> {
        let records = self.record_paths().filter_map(|path| self.read::<Record>(&path).ok()?);
        let names = records.map(|record| record.replay).chain(self.parked_replays());
        names.map(|name| ReplayFile::path_in(&self.replays(), &name)).collect()
    }

    fn load(&self, path: &Path) -> Result<(MatchCode, SavedMatch), Box<dyn Error>> {
        let Record { code, replay, game } = self.read(path)?.ok_or("it leads nowhere")?;
        // Under another name it would never be forgotten, and two matches might write one journal.
        if path != self.record_path(&code) {
            return Err(format!("it holds match {code}, and is not named after it").into());
        }
        let journal = ReplayFile::path_in(&self.replays(), &replay);
        let read = File::open(&journal).map_err(Into::into).and_then(Replay::read);
        let replay = read.map_err(|cause| format!("its replay is {}, and {cause}", journal.display()))?;
        if let Tail::Damaged(fault) = replay.tail() {
            let copy = unused_path(&journal, &format!("damaged.{EXTENSION}"));
            tracing::warn!("match {code} goes on from tick {}, where its replay is damaged", fault.tick);
            if let Err(error) = fs::copy(&journal, &copy) {
                report_failure(&copy, &error);
            }
        }
        Ok((code, SavedMatch { game, file: ReplayFile::reopen(journal, replay.sound_bytes()), replay }))
    }

    fn records(&self) -> PathBuf {
        self.path().join("matches")
    }

    fn record_path(&self, code: &MatchCode) -> PathBuf {
        // Windows reserves bare names such as `con`.
        self.records().join(format!("match-{code}.json"))
    }

    fn record_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files_in(&self.records()).into_iter()
    }
}
