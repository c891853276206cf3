//! What every store does.

use std::any::Any;
use std::io::{self, ErrorKind};
use std::time::Duration;

use antfront_format::protocol::MatchCode;
use antfront_format::replay::EXTENSION;

/// On [`Shelf::Settings`].
pub const SETTINGS: &str = "settings.toml";

const MAX_SET_ASIDE: u32 = 1000;

/// Each kind of thing has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    /// The settings, the medals and the client's key.
    Settings,
    /// The certificate that was last trusted at each address.
    KnownServers,
    /// The tokens with which seats are taken back.
    Seats,
    Replays,
    /// The titles, bookmarks and links of replays.
    Labels,
    /// Reports, whose parts are named `REPORT/PART`.
    Desyncs,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: String,
    /// Since it was last written.
    pub age: Duration,
}

/// Holds a seat's name until it is dropped, or its program ends.
pub type Claim = Box<dyn Any + Send + Sync>;

pub trait Store: Send + Sync {
    /// In no order. A shelf that cannot be read is empty.
    fn list(&self, shelf: Shelf) -> Vec<Item>;

    /// At most the first `max_bytes`. None if there is no such thing.
    fn read(&self, shelf: Shelf, name: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>>;

    /// Replaces it whole, or not at all.
    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, shelf: Shelf, name: &str) -> io::Result<()>;

    /// Takes a name on [`Shelf::Seats`], which need not have been written yet. None while a running client has it.
    fn claim(&self, name: &str) -> Option<Claim>;

    /// Starts a replay under a name that no other has.
    fn create_replay(&self, code: &MatchCode) -> Box<dyn ReplaySink>;

    /// Goes on with a replay, after dropping whatever follows its first `keep_bytes`.
    fn reopen_replay(&self, name: &str, keep_bytes: u64) -> Box<dyn ReplaySink>;

    /// Where a player would find it. An empty name means the shelf itself.
    fn describe(&self, shelf: Shelf, name: &str) -> String;

    /// Writes it, unless it is there. A store that programs share lets the first of them win.
    fn write_new(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.read(shelf, name, 0)?.is_none() { self.write(shelf, name, bytes) } else { Ok(()) }
    }

    /// Moves what cannot be used to where it will not be read or replaced, and gives its new name.
    fn set_aside(&self, shelf: Shelf, name: &str) -> io::Result<String> {
        let bytes = self.read(shelf, name, u64::MAX)?.ok_or(ErrorKind::NotFound)?;
        let mut names = (1..=MAX_SET_ASIDE).map(|number| damaged_name(name, number));
        let aside = names.find(|name| matches!(self.read(shelf, name, 0), Ok(None))).ok_or(ErrorKind::AlreadyExists)?;
        self.write(shelf, &aside, &bytes)?;
        self.remove(shelf, name).map(|()| aside)
    }
}

/// A replay that is being recorded.
pub trait ReplaySink: Send {
    /// On [`Shelf::Replays`].
    fn name(&self) -> String;

    fn append(&mut self, bytes: &[u8]);

    /// Why the last bytes are not stored, if they are not.
    fn error(&self) -> Option<&str>;
}

/// Such as `settings.damaged-1.toml`.
pub fn damaged_name(name: &str, number: u32) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}.damaged-{number}{extension}")
}

/// The time, the match's code, and a random part for the matches that share both.
pub fn new_replay_name(code: &MatchCode) -> String {
    let time = jiff::Timestamp::now();
    let unique = getrandom::u32().unwrap_or(time.subsec_nanosecond() as u32);
    format!("{}_{code}_{unique:08x}.{EXTENSION}", time.strftime("%Y-%m-%d_%H%M%S"))
}
