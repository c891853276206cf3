//! A file that only grows, and that outlasts a full disk or being deleted.

use std::collections::VecDeque;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failures::{FAILURES, is_full, report_failure};
use super::safe_file::{create_folder, set_aside, sync_name};

/// What is held in memory while the disk refuses it. Past this, the file stays cut where the disk stopped.
const MAX_BACKLOG_BYTES: usize = 16 << 20;

#[derive(Debug, Default)]
pub(super) struct Appender {
    path: PathBuf,
    /// The length to go on from, in a file that is already there.
    keep_bytes: Option<u64>,
    file: Option<Arc<File>>,
    stored_bytes: u64,
    backlog: VecDeque<u8>,
    bytes_unsynced: bool,
    name_unsynced: bool,
    given_up: bool,
    error: Option<io::Error>,
}

impl Appender {
    pub(super) fn open(path: PathBuf, keep_bytes: Option<u64>) -> Self {
        let mut appender = Self { path, keep_bytes, ..Self::default() };
        appender.retry();
        appender
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Why the last bytes are not in the file, if they are not.
    pub(super) fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    pub(super) fn unstored_bytes(&self) -> u64 {
        self.backlog.len() as u64
    }

    pub(super) fn is_short_of_space(&self) -> bool {
        !self.given_up && self.error().is_some_and(is_full)
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        if self.given_up {
            return;
        }
        self.backlog.extend(bytes);
        self.retry();
        if self.backlog.len() > MAX_BACKLOG_BYTES {
            self.give_up();
        }
    }

    /// Writes what the disk has refused so far.
    pub(super) fn retry(&mut self) {
        if self.given_up {
            return;
        }
        match self.write_backlog() {
            Ok(()) if self.error.take().is_some() => tracing::info!("{} is being written again", self.path.display()),
            Ok(()) => {}
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn give_up(&mut self) {
        self.report_loss();
        (self.given_up, self.backlog) = (true, VecDeque::new());
    }

    pub(super) fn report_loss(&self) {
        if let bytes @ 1.. = self.unstored_bytes() {
            tracing::error!("{} is incomplete: the disk never took its last {bytes} bytes", self.path.display());
        }
    }

    pub(super) fn fail(&mut self, error: io::Error) {
        if self.error.is_none() {
            report_failure(&self.path, &error);
        }
        self.error = Some(error);
    }

    /// The syncing that is due. It is slow, so the caller does it without holding up the next append.
    pub(super) fn take_sync(&mut self) -> impl FnOnce() -> io::Result<()> + use<> {
        let file = self.file.clone().filter(|_| std::mem::take(&mut self.bytes_unsynced));
        let path = std::mem::take(&mut self.name_unsynced).then(|| self.path.clone());
        move || {
            file.map_or(Ok(()), |file| file.sync_data())?;
            path.map_or(Ok(()), |path| sync_name(&path))
        }
    }

    /// Writes the whole file again if it has been deleted, moved or replaced. Its bytes can still be read through
    /// the handle that is open.
    pub(super) fn restore_if_gone(&mut self) {
        let Some(file) = self.file.clone().filter(|_| !self.given_up) else { return };
        let Ok(ours) = file.metadata() else { return };
        let name = self.path.display();
        if ours.len() < self.stored_bytes {
            FAILURES.inc();
            tracing::error!("another program has cut {name} short, so the rest of its match is not recorded");
            self.error = Some(io::Error::other("another program has cut it short"));
            self.given_up = true;
            return;
        }
        let is_replaced = match fs::metadata(&self.path) {
            Ok(found) if is_same_file(&found, &ours) => return,
            Err(error) if error.kind() != ErrorKind::NotFound => return,
            found => found.is_ok(),
        };
        match read_whole(&file).and_then(|bytes| is_replaced.then(|| set_aside(&self.path)).transpose().map(|_| bytes))
        {
            Ok(bytes) => {
                FAILURES.inc();
                tracing::warn!("{name} was deleted, moved or replaced during its match, so it is written again");
                self.backlog = bytes.into_iter().chain(self.backlog.drain(..)).collect();
                (self.file, self.keep_bytes) = (None, None);
                // On a full disk, closing the old file is what makes room for the new.
                drop(file);
                self.retry();
            }
            Err(error) => {
                self.fail(error);
                self.give_up();
            }
        }
    }

    /// Only what the disk took leaves the backlog, so a write that stops halfway is later finished exactly.
    fn write_backlog(&mut self) -> io::Result<()> {
        if self.file.is_none() {
            self.file = Some(Arc::new(self.open_file()?));
            (self.stored_bytes, self.name_unsynced) = (self.keep_bytes.unwrap_or(0), true);
        }
        while let Some(mut file) = self.file.as_deref().filter(|_| !self.backlog.is_empty()) {
            match file.write(self.backlog.as_slices().0) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(written) => {
                    self.backlog.drain(..written);
                    self.stored_bytes += written as u64;
                    self.bytes_unsynced = true;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        // A snapshot's worth of memory is not needed again for minutes.
        self.backlog.shrink_to(1024);
        Ok(())
    }

    fn open_file(&self) -> io::Result<File> {
        if let Some(length) = self.keep_bytes {
            File::options().write(true).open(&self.path)?.set_len(length)?;
        } else if let Some(folder) = self.path.parent() {
            create_folder(folder)?;
        }
        File::options().read(true).append(true).create_new(self.keep_bytes.is_none()).open(&self.path)
    }
}

fn read_whole(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

#[cfg(not(unix))]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.created().ok() == other.created().ok()
}
