//! A replay's file, which outlasts a full or read-only disk.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use antfront_format::replay::EXTENSION;

use super::disk_thread::{self, Chore};
use super::{locked, report_failure};

/// What is held in memory while the disk refuses it. Past this, the replay stays cut where the disk stopped.
const MAX_BACKLOG_BYTES: usize = 16 << 20;
/// How long the disk is still tried after the match.
const LINGER_SECONDS: u32 = 300;

static SINKS: Mutex<Vec<Weak<Mutex<Sink>>>> = Mutex::new(Vec::new());

/// Appends at once, and syncs once a second on another thread.
#[derive(Debug)]
pub struct ReplayFile {
    path: PathBuf,
    sink: Arc<Mutex<Sink>>,
    error: Option<String>,
}

#[derive(Debug, Default)]
struct Sink {
    path: PathBuf,
    /// The length to go on from, in a file that is already there.
    keep_bytes: Option<u64>,
    file: Option<Arc<File>>,
    backlog: VecDeque<u8>,
    unsynced: bool,
    given_up: bool,
    error: Option<String>,
}

impl ReplayFile {
    /// A new file in `folder`, named by the time and the match's code. It never takes the place of another.
    pub fn create(folder: &Path, code: &str) -> Self {
        let time = jiff::Timestamp::now();
        let unique = getrandom::u32().unwrap_or(time.subsec_nanosecond() as u32);
        let name = format!("{}_{}_{unique:08x}.{EXTENSION}", time.strftime("%Y-%m-%d_%H%M%S"), name_part(code));
        Self::start(folder.join(name), None)
    }

    /// Goes on with a file, after dropping whatever follows its first `sound_bytes`.
    pub fn reopen(path: impl AsRef<Path>, sound_bytes: u64) -> Self {
        Self::start(path.as_ref().to_owned(), Some(sound_bytes))
    }

    fn start(path: PathBuf, keep_bytes: Option<u64>) -> Self {
        let path = std::path::absolute(&path).unwrap_or(path);
        let mut sinks = locked(&SINKS);
        sinks.retain(|sink| sink.strong_count() > 0);
        // An earlier writer that is still waiting for the disk would put its bytes among the new one's.
        for earlier in sinks.iter().filter_map(Weak::upgrade).filter(|_| keep_bytes.is_some()) {
            let mut earlier = locked(&earlier);
            earlier.given_up |= earlier.path == path;
        }
        let mut sink = Sink { path: path.clone(), keep_bytes, ..Sink::default() };
        sink.drain();
        let error = sink.error.clone();
        let sink = Arc::new(Mutex::new(sink));
        sinks.push(Arc::downgrade(&sink));
        keep_up(Arc::clone(&sink));
        Self { path, sink, error }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How another file refers to this one. It is plain ASCII, whatever the folder is called.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where the file with that [`name`](Self::name) is. No name leads out of `folder`.
    pub fn path_in(folder: &Path, name: &str) -> PathBuf {
        folder.join(Path::new(name).file_name().unwrap_or_default())
    }

    pub fn append(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let mut sink = locked(&self.sink);
        sink.append(bytes);
        self.error.clone_from(&sink.error);
    }

    /// Why the last bytes are not in the file, if they are not.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}

/// Whatever a match code holds, it stays one short, plain piece of a file name.
fn name_part(code: &str) -> String {
    code.chars().take(32).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}

/// Retries and syncs a file until it has been dropped and all of it is stored.
fn keep_up(shared: Arc<Mutex<Sink>>) {
    let mut lingered_seconds = 0;
    disk_thread::add(move || {
        let is_dropped = Arc::strong_count(&shared) == 1;
        let mut sink = locked(&shared);
        sink.drain();
        let unsynced = std::mem::take(&mut sink.unsynced);
        let (file, is_stored) = (sink.file.clone().filter(|_| unsynced), sink.backlog.is_empty());
        // Syncing is slow, and the next tick needs the lock.
        drop(sink);
        if let Some(Err(error)) = file.map(|file| file.sync_data()) {
            locked(&shared).fail(&error);
        }
        lingered_seconds += u32::from(is_dropped);
        if is_dropped && (is_stored || lingered_seconds > LINGER_SECONDS) { Chore::Done } else { Chore::Again }
    });
}

impl Sink {
    fn append(&mut self, bytes: &[u8]) {
        if self.given_up {
            return;
        }
        self.backlog.extend(bytes);
        self.drain();
        if self.backlog.len() > MAX_BACKLOG_BYTES {
            tracing::error!("gave up on {}: the disk has refused it for too long", self.path.display());
            (self.given_up, self.backlog) = (true, VecDeque::new());
        }
    }

    fn drain(&mut self) {
        if self.given_up {
            return;
        }
        match self.write_backlog() {
            Ok(()) if self.error.take().is_some() => tracing::info!("{} is being written again", self.path.display()),
            Ok(()) => {}
            Err(error) => self.fail(&error),
        }
    }

    fn fail(&mut self, error: &io::Error) {
        if self.error.replace(error.to_string()).is_none() {
            report_failure(&self.path, error);
        }
    }

    /// Only what the disk took leaves the backlog, so a write that stops halfway is later finished exactly.
    fn write_backlog(&mut self) -> io::Result<()> {
        let mut file: &File = match &self.file {
            Some(file) => file,
            None => self.file.insert(Arc::new(self.open()?)),
        };
        while !self.backlog.is_empty() {
            match file.write(self.backlog.as_slices().0) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(written) => drop(self.backlog.drain(..written)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            self.unsynced = true;
        }
        // A snapshot's worth of memory is not needed again for minutes.
        self.backlog.shrink_to(1024);
        Ok(())
    }

    fn open(&self) -> io::Result<File> {
        if let Some(length) = self.keep_bytes {
            File::options().write(true).open(&self.path)?.set_len(length)?;
        } else if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        File::options().append(true).create_new(self.keep_bytes.is_none()).open(&self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writer_that_waits_for_the_disk_gives_way_to_the_one_that_reopens_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("match.antreplay");
        let mut earlier = ReplayFile::reopen(&path, 0);
        earlier.append(b"stale");
        assert!(earlier.error().is_some());

        fs::write(&path, "torn").unwrap();
        let mut later = ReplayFile::reopen(&path, 0);
        later.append(b"fresh");
        earlier.append(b"stale");
        assert_eq!(fs::read(&path).unwrap(), b"fresh");
    }
}
