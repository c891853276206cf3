//! A seat's token, stored so that the seat can be taken back after a crash.
//!
//! A running client keeps its ticket locked. So a second client with the same name and folder gets a seat of its
//! own, while one that is started after a crash finds the ticket free.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use antfront_format::protocol::{Fingerprint, GameId, Hex, Invite};
use antfront_format::secret::{digest_of, random_secret};
use antfront_server::storage::{JsonFile, write_private};
use serde::{Deserialize, Serialize};

use super::files::FileProblem;
use crate::home::Home;
use crate::session::JoinOptions;

/// The menu offers a match for as long as the longest can last.
const OFFERED_FOR: Duration = Duration::from_secs(3 * 3600);
/// A server that is down keeps its matches, so the token is kept far longer.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// What a ticket's file holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stub {
    invite: String,
    name: String,
    password: Option<String>,
    pub token: Hex<32>,
    pub watch: bool,
    /// A program's seat is not offered to a person.
    autopilot: bool,
    pub game: Option<GameId>,
    /// The name of that game's file, in the replays folder.
    pub replay: Option<String>,
}

impl JsonFile for Stub {
    const VERSION: u32 = 1;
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

    fn read(&self) -> Result<Option<Stub>, FileProblem> {
        Stub::read(&self.path).map_err(|cause| FileProblem::Unusable(self.path.clone(), cause))
    }

    fn clear(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

impl Ticket {
    /// The free ticket for this server, match and name, or else a new one. One that cannot be read is left as it is.
    pub(super) fn claim(
        home: &Home,
        options: &JoinOptions,
        server: Fingerprint,
        problems: &mut Vec<FileProblem>,
    ) -> io::Result<Self> {
        let JoinOptions { name, password, watch, .. } = options.clone();
        let invite = Invite { fingerprint: Some(server), ..options.invite.clone() }.to_string();
        let (token, autopilot) = (Hex(random_secret()?.0), options.autopilot.is_some());
        let fresh = Stub { invite, name, password, token, watch, autopilot, game: None, replay: None };
        if !options.remember {
            return Ok(Self { stub: fresh, place: None });
        }
        let stem = digest_of(format!("{server} {} {}", options.code(), options.name).as_bytes()).to_string();
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem));
        for place in tickets(home).into_iter().map(|(_, path)| path).filter(is_ours).filter_map(Place::take) {
            match place.read() {
                Ok(Some(old)) if old.watch == watch => {
                    let stub = Stub { token: old.token, game: old.game, replay: old.replay, ..fresh };
                    return Ok(Self { stub, place: Some(place) });
                }
                Ok(_) => {}
                Err(problem) => problems.push(problem),
            }
        }
        let path = folder(home).join(format!("{stem}-{}.json", digest_of(&token.0)));
        let place = fs::create_dir_all(folder(home)).ok().and_then(|()| Place::take(path));
        problems.extend(place.is_none().then_some(FileProblem::Unwritable));
        Ok(Self { stub: fresh, place })
    }

    pub(super) fn save(&self) -> Result<(), FileProblem> {
        Ok(self.place.iter().try_for_each(|place| write_private(&place.path, self.stub.to_json()))?)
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
    let mut stubs = recent.filter_map(|(_, path)| Place::take(path)?.read().ok()?);
    let stub = stubs.find(|stub| stub.game.is_some() && !stub.watch && !stub.autopilot)?;
    let options = JoinOptions::new(stub.invite.parse().ok()?, stub.name);
    Some(JoinOptions { password: stub.password, only_rejoin: true, ..options })
}

fn folder(home: &Home) -> PathBuf {
    home.settings.join("seats")
}

/// Every ticket with its age, newest first. Those too old to matter are deleted, if they are ours to read.
fn tickets(home: &Home) -> Vec<(Duration, PathBuf)> {
    let age = |path: &Path| fs::metadata(path).ok()?.modified().ok().map(|time| time.elapsed().unwrap_or_default());
    let paths = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    let (mut kept, stale): (Vec<_>, Vec<_>) =
        paths.filter_map(|path| Some((age(&path)?, path))).partition(|(age, _)| *age < KEPT_FOR);
    let stale = stale.into_iter().filter_map(|(_, path)| Place::take(path));
    stale.filter(|place| place.read().is_ok()).for_each(Place::clear);
    kept.sort();
    kept
}
