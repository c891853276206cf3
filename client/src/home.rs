//! Where a player's settings, keys and replays are kept on a computer.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use antfront_client_core::store::{Claim, Item, ReplaySink, Shelf, Store, damaged_name};
use antfront_format::protocol::MatchCode;
use antfront_server::storage::{ReplayFile, create_private, remove_synced, set_aside, set_aside_as, write_private};

/// A player's folders.
#[derive(Clone, Debug)]
pub struct Home {
    /// Settings, keys and seat tokens.
    pub settings: PathBuf,
    /// Replays, and the data folder of games hosted here.
    pub data: PathBuf,
}

impl Home {
    /// `ANTFRONT_HOME` if it is set, or else the system's usual folders.
    pub fn locate() -> Self {
        if let Some(root) = std::env::var_os("ANTFRONT_HOME").filter(|root| !root.is_empty()) {
            return Self::at(root.into());
        }
        match directories::ProjectDirs::from("", "", "antfront") {
            Some(folders) => Self { settings: folders.config_dir().into(), data: folders.data_dir().into() },
            None => Self::at(".antfront".into()),
        }
    }

    pub fn at(root: PathBuf) -> Self {
        Self { settings: root.clone(), data: root }
    }

    pub fn replays(&self) -> PathBuf {
        self.folder(Shelf::Replays)
    }

    /// No name leads out of its shelf's folder.
    pub fn path(&self, shelf: Shelf, name: &str) -> PathBuf {
        let mut path = self.folder(shelf);
        path.extend(Path::new(name).components().filter(|part| matches!(part, Component::Normal(_))));
        path
    }

    fn folder(&self, shelf: Shelf) -> PathBuf {
        match shelf {
            Shelf::Settings => self.settings.clone(),
            Shelf::KnownServers => self.settings.join("known-servers"),
            Shelf::Seats => self.settings.join("seats"),
            Shelf::Replays => self.data.join("replays"),
            Shelf::Labels => self.data.join("labels"),
            Shelf::Desyncs => self.data.join("desyncs"),
        }
    }

    /// A ticket is replaced whole, so its lock is on a file beside it.
    fn lock_path(&self, seat: &str) -> PathBuf {
        self.path(Shelf::Seats, seat).with_extension("lock")
    }
}

impl Store for Home {
    fn list(&self, shelf: Shelf) -> Vec<Item> {
        let folder = self.folder(shelf);
        let mut paths: Vec<_> = paths_in(&folder).collect();
        if shelf == Shelf::Desyncs {
            paths = paths.iter().flat_map(|report| paths_in(report)).collect();
        }
        let item = |path: &PathBuf| {
            let modified = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
            let parts: Vec<_> = path.strip_prefix(&folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
            Some(Item { name: parts.join("/"), age: modified.elapsed().unwrap_or_default() })
        };
        paths.iter().filter_map(item).collect()
    }

    fn read(&self, shelf: Shelf, name: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match File::open(self.path(shelf, name)).and_then(|file| file.take(max_bytes).read_to_end(&mut bytes)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            outcome => outcome.map(|_| Some(bytes)),
        }
    }

    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_private(self.path(shelf, name), bytes)
    }

    fn write_new(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> io::Result<()> {
        create_private(&self.path(shelf, name), bytes)
    }

    fn remove(&self, shelf: Shelf, name: &str) -> io::Result<()> {
        let removed = remove_synced(&self.path(shelf, name));
        match (shelf, name.split_once('/')) {
            (Shelf::Seats, _) => drop(fs::remove_file(self.lock_path(name))),
            // This fails until the report's last part has gone.
            (Shelf::Desyncs, Some((report, _))) => drop(fs::remove_dir(self.path(shelf, report))),
            _ => {}
        }
        removed
    }

    fn set_aside(&self, shelf: Shelf, name: &str) -> io::Result<String> {
        let path = self.path(shelf, name);
        let aside = match shelf {
            // A player may want to mend these, so they keep their extension.
            Shelf::Settings => set_aside_as(&path, |number| self.path(shelf, &damaged_name(name, number)))?,
            _ => set_aside(&path)?,
        };
        Ok(aside.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    fn claim(&self, name: &str) -> Option<Claim> {
        fs::create_dir_all(self.folder(Shelf::Seats)).ok()?;
        let lock = File::options().create(true).append(true).read(true).open(self.lock_path(name)).ok()?;
        lock.try_lock().ok().map(|()| Box::new(lock) as Claim)
    }

    fn create_replay(&self, code: &MatchCode) -> Box<dyn ReplaySink> {
        Box::new(Recording(ReplayFile::create(&self.replays(), code.as_str())))
    }

    fn reopen_replay(&self, name: &str, keep_bytes: u64) -> Box<dyn ReplaySink> {
        Box::new(Recording(ReplayFile::reopen(self.path(Shelf::Replays, name), keep_bytes)))
    }

    fn describe(&self, shelf: Shelf, name: &str) -> String {
        let path = self.path(shelf, name);
        std::path::absolute(&path).unwrap_or(path).to_string_lossy().into_owned()
    }
}

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

struct Recording(ReplayFile);

impl ReplaySink for Recording {
    fn name(&self) -> String {
        self.0.name()
    }

    fn append(&mut self, bytes: &[u8]) {
        self.0.append(bytes);
    }

    fn error(&self) -> Option<&str> {
        self.0.error()
    }
}
