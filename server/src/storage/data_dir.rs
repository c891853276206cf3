//! The folder itself: its lock, and its small files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::disk_thread::{self, Progress};
use super::failures::{is_full, report_failure, report_unusable};
use super::json_file::{JsonFile, JsonFileError, read_json};
use super::replay_file;
use super::safe_file::{create_folder, remove_synced, write_private};
use crate::lock::locked;

const LOCK_FILE: &str = "lock";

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
    pub(super) fn unusable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Unusable { path: path.to_owned(), cause }
    }
}

/// A data folder, locked until the last clone is dropped.
#[derive(Clone, Debug)]
pub struct DataDir(pub(super) Arc<Folder>);

#[derive(Debug)]
pub(super) struct Folder {
    path: PathBuf,
    unsaved: Mutex<BTreeMap<PathBuf, Unsaved>>,
    pub(super) trim_is_due: AtomicBool,
    _lock: File,
}

/// The latest contents of a small file that the disk has refused.
#[derive(Debug)]
struct Unsaved {
    bytes: Vec<u8>,
    error: io::Error,
}

impl DataDir {
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        let path = std::path::absolute(path).map_err(StorageError::unusable(path))?;
        create_folder(&path).map_err(StorageError::unusable(&path))?;
        let _lock = lock_folder(&path)?;
        let data = Self(Arc::new(Folder { path, unsaved: Mutex::default(), trim_is_due: false.into(), _lock }));
        if let Err(error) = create_folder(&data.replays()) {
            report_failure(&data.replays(), &error);
        }
        Ok(data)
    }

    /// Whether a server has the folder at `path` open.
    pub(crate) fn is_in_use(path: &Path) -> bool {
        File::open(path.join(LOCK_FILE))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    pub(crate) fn replays(&self) -> PathBuf {
        self.path().join("replays")
    }

    /// The last chance before the process ends: syncs everything, and logs what is not stored.
    pub(crate) fn finish(&self) {
        for appender in replay_file::unfinished_in(&self.replays()) {
            replay_file::store(&appender);
            locked(&appender).report_loss();
        }
        for (path, Unsaved { bytes, .. }) in std::mem::take(&mut *locked(&self.0.unsaved)) {
            if let Err(error) = write_private(&path, bytes) {
                tracing::error!("the changes to {} are lost: {error}", path.display());
            }
        }
    }

    /// Replaces a small JSON file now, or as soon as the disk allows. Each file has one writer at a time.
    pub(crate) fn store(&self, path: PathBuf, contents: &impl JsonFile) {
        // A retry must not put older contents over these.
        let was_unsaved = locked(&self.0.unsaved).remove(&path).is_some();
        let bytes = contents.to_json();
        let Err(error) = write_private(&path, &bytes) else { return };
        if !was_unsaved {
            report_failure(&path, &error);
        }
        let mut unsaved = locked(&self.0.unsaved);
        if unsaved.is_empty() {
            self.repeat(Self::retry);
        }
        unsaved.insert(path, Unsaved { bytes, error });
    }

    pub(crate) fn remove(&self, path: &Path) {
        let was_unsaved = locked(&self.0.unsaved).remove(path).is_some();
        match remove_synced(path) {
            Err(error) if error.kind() != ErrorKind::NotFound && !was_unsaved => report_failure(path, &error),
            _ => {}
        }
    }

    /// What was last stored, whether or not the disk has taken it yet.
    pub(super) fn read<T: JsonFile>(&self, path: &Path) -> Result<Option<T>, JsonFileError> {
        let waiting = locked(&self.0.unsaved).get(path).map(|unsaved| T::from_json(&unsaved.bytes));
        waiting.map_or_else(|| read_json(path), |contents| contents.map(Some))
    }

    /// None if there is no such file, or if it cannot be used, which is logged.
    pub(super) fn read_or_set_aside<T: JsonFile>(&self, path: &Path) -> Option<T> {
        self.read(path).inspect_err(|cause| report_unusable(path, cause)).ok()?
    }

    /// The JSON files in a folder, with those that the disk has not taken yet.
    pub(super) fn files_in(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let mut paths: BTreeSet<_> = locked(&self.0.unsaved).keys().cloned().collect();
        paths.extend(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.retain(|path| path.parent() == Some(folder) && path.extension().is_some_and(|kind| kind == "json"));
        paths
    }

    /// Why a small file is not on the disk as it was last stored, if it is not.
    pub(super) fn why_unsaved(&self, path: &Path) -> Option<String> {
        locked(&self.0.unsaved).get(path).map(|unsaved| format!("cannot write {}: {}", path.display(), unsaved.error))
    }

    pub(super) fn sizes_short_of_space(&self) -> Vec<u64> {
        let unsaved = locked(&self.0.unsaved);
        unsaved.values().filter(|file| is_full(&file.error)).map(|file| file.bytes.len() as u64).collect()
    }

    /// Runs `job` on the disk's thread, until it is done or the folder is closed.
    pub(super) fn repeat(&self, mut job: impl FnMut(&Self) -> Progress + Send + 'static) {
        let folder = Arc::downgrade(&self.0);
        disk_thread::repeat(move || folder.upgrade().map_or(Progress::Done, |folder| job(&Self(folder))));
    }

    fn retry(&self) -> Progress {
        let mut unsaved = locked(&self.0.unsaved);
        unsaved.retain(|path, file| match write_private(path, &file.bytes) {
            Ok(()) => {
                tracing::info!("{} is stored now", path.display());
                false
            }
            Err(error) => {
                file.error = error;
                true
            }
        });
        if unsaved.is_empty() { Progress::Done } else { Progress::Again }
    }
}

/// The system frees the lock however the process ends, so a crash leaves none behind.
fn lock_folder(folder: &Path) -> Result<File, StorageError> {
    let path = folder.join(LOCK_FILE);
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
