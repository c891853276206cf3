//! The data folder. Once it is open, a failing disk is logged and retried, and stops nothing.

mod bans;
mod disk_thread;
mod identity;
mod json_file;
mod matches;
mod replay_file;
mod replay_space;
mod safe_file;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;

pub use self::bans::Bans;
use self::disk_thread::Chore;
pub use self::identity::Identity;
pub use self::json_file::{JsonFile, JsonFileError};
pub(crate) use self::matches::SavedMatch;
pub use self::replay_file::ReplayFile;
pub use self::safe_file::{create_private, remove_synced, set_aside, write_private};

/// How often a file of this process has begun to refuse writes.
pub(crate) static FAILURES: LazyLock<Counter> = LazyLock::new(Counter::default);

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("another server is using the data folder {}. Stop it, or give this one its own --data-dir", .0.display())]
    InUse(PathBuf),
    #[error("cannot use {}: {cause}. Check its kind and permissions, or choose another folder with --data-dir", path.display())]
    Unusable { path: PathBuf, cause: io::Error },
    #[error(
        "the key file {} is damaged. Restore it from a backup, or delete it to make a new key, which breaks every invite",
        .0.display()
    )]
    DamagedKey(PathBuf),
}

impl StorageError {
    fn unusable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Unusable { path: path.to_owned(), cause }
    }
}

/// A data folder, locked until the last clone is dropped.
#[derive(Clone, Debug)]
pub struct DataDir(Arc<Folder>);

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    /// The latest contents of each small file that the disk has refused.
    unsaved: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    trim_is_due: AtomicBool,
    _lock: File,
}

impl DataDir {
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        let path = std::path::absolute(path).map_err(StorageError::unusable(path))?;
        safe_file::create_folder(&path).map_err(StorageError::unusable(&path))?;
        let _lock = lock_folder(&path)?;
        let folder = Self(Arc::new(Folder { path, unsaved: Mutex::default(), trim_is_due: false.into(), _lock }));
        if let Err(error) = safe_file::create_folder(folder.replays()) {
            report_failure(&folder.replays(), &error);
        }
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    pub(crate) fn replays(&self) -> PathBuf {
        self.path().join("replays")
    }

    /// Replaces a small JSON file now, or as soon as the disk allows.
    fn store(&self, path: PathBuf, contents: &impl JsonFile) {
        let bytes = contents.to_json();
        let mut unsaved = locked(&self.0.unsaved);
        let Err(error) = write_private(&path, &bytes) else {
            unsaved.remove(&path);
            return;
        };
        if unsaved.insert(path.clone(), bytes).is_none() {
            report_failure(&path, &error);
            let folder = Arc::downgrade(&self.0);
            disk_thread::add(move || folder.upgrade().map_or(Chore::Done, |folder| folder.retry(&path)));
        }
    }
}

impl Folder {
    fn retry(&self, path: &Path) -> Chore {
        let mut unsaved = locked(&self.unsaved);
        if unsaved.get(path).is_some_and(|bytes| write_private(path, bytes).is_err()) {
            return Chore::Again;
        }
        unsaved.remove(path);
        Chore::Done
    }
}

/// The system frees the lock however the process ends, so a crash leaves none behind.
fn lock_folder(folder: &Path) -> Result<File, StorageError> {
    let path = folder.join("lock");
    let for_writing = File::options().append(true).read(true).create(true).open(&path);
    let file = for_writing.or_else(|error| File::open(&path).or(Err(error))).map_err(StorageError::unusable(folder))?;
    // A server that has just been told to stop may still be on its way out.
    for _ in 0..20 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(100)),
            Err(TryLockError::Error(error)) => return Err(StorageError::unusable(&path)(error)),
        }
    }
    Err(StorageError::InUse(folder.to_owned()))
}

fn report_failure(path: &Path, error: &io::Error) {
    FAILURES.inc();
    tracing::error!("cannot write {}: {error}. Play goes on; free some space or make it writable", path.display());
}

fn report_unusable(path: &Path, cause: &dyn Display) {
    let name = path.display();
    match set_aside(path) {
        Ok(aside) => tracing::error!(
            "going on without {name}: {cause}. It is kept as {}; to try again, rename it back and restart",
            aside.display()
        ),
        Err(error) => tracing::error!("going on without {name}: {cause}. Nor can it be moved: {error}"),
    }
}

/// A panic in one match must not take the disk from the others.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
