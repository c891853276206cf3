//! Matches that their players have stopped, to finish another day. Each is a replay, and a private file like a running
//! match's.

use std::path::PathBuf;

use antfront_format::protocol::{GameId, MatchCode};
use antfront_server_core::ParkedGame;
use serde::{Deserialize, Serialize};

use super::{DataDir, JsonFile, ReplayFile, SavedMatch};

#[derive(Serialize, Deserialize)]
struct Record {
    /// Only the file's name, so that a data folder can move.
    replay: String,
    #[serde(flatten)]
    parked: ParkedGame,
}

impl JsonFile for Record {
    const VERSION: u32 = 1;
}

// Each move writes the new record before it removes the old. After a crash between the two, the hub finds both.
impl DataDir {
    pub(crate) fn park_match(&self, journal: &ReplayFile, parked: ParkedGame) {
        journal.sync();
        let (code, path) = (parked.code.clone(), self.parked_path(parked.id()));
        self.store(path.clone(), &Record { replay: journal.name(), parked });
        // On a full disk the running match's record stays, so that even a restart loses nothing.
        if self.why_unsaved(&path).is_none() {
            self.forget_match(&code);
        }
    }

    /// Makes a parked match a running one, under `code`.
    pub(crate) fn unpark(&self, game: GameId, code: &MatchCode) -> Result<SavedMatch, String> {
        let record = self.read_or_set_aside(&self.parked_path(game));
        let Record { replay, parked } = record.ok_or("the record of the parked match is gone")?;
        self.save_record(code, replay, parked.game);
        self.forget_parked(game);
        self.load_match(code)
    }

    pub(crate) fn forget_parked(&self, game: GameId) {
        self.remove(&self.parked_path(game));
    }

    /// Every one that can be read. The others are logged and set aside.
    pub(crate) fn parked_matches(&self) -> Vec<ParkedGame> {
        let paths = self.files_in(&self.parked_folder());
        let read = |path: &PathBuf| self.read_or_set_aside(path).map(|Record { parked, .. }| parked);
        // A copy under another name would never be forgotten.
        paths.iter().filter_map(|path| read(path).filter(|parked| *path == self.parked_path(parked.id()))).collect()
    }

    pub(super) fn parked_replays(&self) -> impl Iterator<Item = String> {
        let paths = self.files_in(&self.parked_folder()).into_iter();
        paths.filter_map(|path| Some(self.read::<Record>(&path).ok()??.replay))
    }

    fn parked_folder(&self) -> PathBuf {
        self.path().join("parked")
    }

    fn parked_path(&self, game: GameId) -> PathBuf {
        self.parked_folder().join(format!("{:016x}.json", game.0))
    }
}
