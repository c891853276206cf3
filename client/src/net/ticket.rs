//! A seat's token, stored so that the seat can be taken back after a crash.
//!
//! A running client keeps its ticket locked. So a second client with the same name and folder gets a seat of its
//! own, while one that is started after a crash finds the ticket free.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use antfront_server::storage::write_private;
use antfront_shared::protocol::{Fingerprint, GameId, Invite, Secret};
use serde::{Deserialize, Serialize};

use super::keyring::{file_stem, random_secret};
use crate::home::Home;
use crate::session::JoinOptions;

const MAX_FILE_BYTES: u64 = 64 << 10;
/// The menu offers a match for as long as the longest can last.
const OFFERED_FOR: Duration = Duration::from_secs(3 * 3600);
/// A server that is down keeps its matches, so the token is kept far longer.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stub {
    pub token: Secret,
    pub game: Option<GameId>,
    pub replay: Option<PathBuf>,
    invite: Invite,
    name: String,
    password: Option<String>,
    watch: bool,
    /// A program's seat is not offered to a person.
    autopilot: bool,
}

pub(super) struct Ticket {
    pub stub: Stub,
    /// None if the ticket is not to be stored, or cannot be.
    place: Option<Place>,
}

/// A ticket's file, and the lock on the file beside it. The ticket itself is replaced whole, so cannot hold a lock.
struct Place {
    path: PathBuf,
    _lock: File,
}

impl Place {
    fn take(path: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).append(true).read(true).open(path.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { path, _lock: lock })
    }

    fn read(&self) -> Option<Stub> {
        serde_json::from_reader(io::BufReader::new(File::open(&self.path).ok()?.take(MAX_FILE_BYTES))).ok()
    }

    fn clear(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

impl Ticket {
    /// The free ticket for this server, match and name, or else a new one.
    pub fn claim(home: &Home, options: &JoinOptions, server: Fingerprint) -> io::Result<Self> {
        let JoinOptions { name, password, watch, .. } = options.clone();
        let invite = Invite { fingerprint: Some(server), ..options.invite.clone() };
        let autopilot = options.autopilot.is_some();
        let fresh =
            Stub { token: random_secret()?, game: None, replay: None, invite, name, password, watch, autopilot };
        if !options.remember {
            return Ok(Self { stub: fresh, place: None });
        }
        let stem = file_stem(&format!("{server} {} {watch} {}", options.code(), options.name));
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem));
        let ours = tickets(home).into_iter().map(|(_, path)| path).filter(is_ours);
        if let Some((old, place)) = ours.filter_map(Place::take).find_map(|place| Some((place.read()?, place))) {
            let stub = Stub { token: old.token, game: old.game, replay: old.replay, ..fresh };
            return Ok(Self { stub, place: Some(place) });
        }
        let path = folder(home).join(format!("{stem}-{}.json", file_stem(&format!("{:?}", fresh.token.0))));
        Ok(Self { stub: fresh, place: fs::create_dir_all(folder(home)).ok().and_then(|()| Place::take(path)) })
    }

    pub fn save(&self) -> io::Result<()> {
        self.place.iter().try_for_each(|place| write_private(&place.path, serde_json::to_vec(&self.stub)?))
    }

    pub fn is_stored(&self) -> bool {
        self.place.is_some()
    }
}

/// A ticket outlives its client only while there is a game to come back to.
impl Drop for Ticket {
    fn drop(&mut self) {
        self.place.take().filter(|_| self.stub.game.is_none()).into_iter().for_each(Place::clear);
    }
}

/// How to get back into the latest game that this player crashed out of, or quit.
pub fn unfinished_match(home: &Home) -> Option<JoinOptions> {
    let recent = tickets(home).into_iter().filter(|(age, _)| *age < OFFERED_FOR);
    let mut stubs = recent.filter_map(|(_, path)| Place::take(path)?.read());
    let stub = stubs.find(|stub| stub.game.is_some() && !stub.watch && !stub.autopilot)?;
    Some(JoinOptions { password: stub.password, only_rejoin: true, ..JoinOptions::new(stub.invite, stub.name) })
}

fn folder(home: &Home) -> PathBuf {
    home.settings.join("seats")
}

/// Every ticket with its age, newest first. Those too old to matter are deleted.
fn tickets(home: &Home) -> Vec<(Duration, PathBuf)> {
    let age = |path: &Path| fs::metadata(path).ok()?.modified().ok().map(|time| time.elapsed().unwrap_or_default());
    let paths = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    let (mut kept, stale): (Vec<_>, Vec<_>) =
        paths.filter_map(|path| Some((age(&path)?, path))).partition(|(age, _)| *age < KEPT_FOR);
    stale.into_iter().filter_map(|(_, path)| Place::take(path)).for_each(Place::clear);
    kept.sort();
    kept
}
