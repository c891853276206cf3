//! A replay's file: its name, and keeping it on the disk while its match runs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use antfront_format::replay::EXTENSION;

use super::appender::Appender;
use super::disk_thread::{self, Progress};
use crate::lock::locked;

/// A name starts with the time, so the order of names is the order of matches.
const TIME_FORMAT: &str = "%Y-%m-%d_%H%M%S";
/// How long the disk is still tried after the match.
const LINGER_SECONDS: u32 = 300;

/// Every replay that this process has still to finish.
static UNFINISHED: Mutex<Vec<Weak<Mutex<Appender>>>> = Mutex::new(Vec::new());

/// Appends at once, and syncs once a second on another thread.
#[derive(Debug)]
pub struct ReplayFile {
    path: PathBuf,
    appender: Arc<Mutex<Appender>>,
    /// Lets the disk's thread see when this is dropped.
    _in_use: Arc<()>,
    error: Option<String>,
}

impl ReplayFile {
    /// A new file in `folder`, named by the time and the match's code. It never takes the place of another.
    pub fn create(folder: &Path, code: &str) -> Self {
        let time = jiff::Timestamp::now();
        let unique = getrandom::u32().unwrap_or(time.subsec_nanosecond() as u32);
        let name = format!("{}_{}_{unique:08x}.{EXTENSION}", time.strftime(TIME_FORMAT), name_part(code));
        Self::start(folder.join(name), None)
    }

    /// Goes on with a file, after dropping whatever follows its first `sound_bytes`.
    pub fn reopen(path: impl AsRef<Path>, sound_bytes: u64) -> Self {
        Self::start(path.as_ref().to_owned(), Some(sound_bytes))
    }

    fn start(path: PathBuf, keep_bytes: Option<u64>) -> Self {
        let path = std::path::absolute(&path).unwrap_or(path);
        // An earlier writer that is still waiting for the disk would put its bytes among the new one's.
        for earlier in unfinished_in(&path) {
            locked(&earlier).give_up();
        }
        let appender = Appender::open(path.clone(), keep_bytes);
        let error = appender.error().map(ToString::to_string);
        let (appender, in_use) = (Arc::new(Mutex::new(appender)), Arc::new(()));
        locked(&UNFINISHED).push(Arc::downgrade(&appender));
        keep_on_disk(Arc::clone(&appender), Arc::downgrade(&in_use));
        Self { path, appender, _in_use: in_use, error }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How another file refers to this one. It is plain ASCII, whatever the folder is called.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where the file with that [`name`](Self::name) is. No name leads out of `folder`.
    pub(super) fn path_in(folder: &Path, name: &str) -> PathBuf {
        folder.join(Path::new(name).file_name().unwrap_or_default())
    }

    pub fn append(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let mut appender = locked(&self.appender);
        appender.append(bytes);
        self.error = appender.error().map(ToString::to_string);
    }

    /// Puts all that was appended on the disk now, and not within the next second.
    pub(super) fn sync(&self) {
        store(&self.appender);
    }

    /// Why the last bytes are not in the file, if they are not.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}

impl Drop for ReplayFile {
    fn drop(&mut self) {
        let mut appender = locked(&self.appender);
        appender.restore_if_gone();
        if let bytes @ 1.. = appender.unstored_bytes() {
            let (name, minutes) = (self.path.display(), LINGER_SECONDS / 60);
            tracing::warn!("the last {bytes} bytes of {name} are not stored yet. They are tried for {minutes} minutes");
        }
    }
}

/// Whatever a match code holds, it stays one short, plain piece of a file name.
fn name_part(code: &str) -> String {
    code.chars().take(32).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}

/// Whether [`ReplayFile::create`] could have given this name.
pub(super) fn is_own_name(name: &str) -> bool {
    let Some((stem, EXTENSION)) = name.rsplit_once('.') else { return false };
    let [unique, code, time] = stem.rsplitn(3, '_').collect::<Vec<_>>()[..] else { return false };
    let is_unique = u32::from_str_radix(unique, 16).is_ok_and(|number| format!("{number:08x}") == unique);
    is_unique && name_part(code) == code && jiff::civil::DateTime::strptime(TIME_FORMAT, time).is_ok()
}

/// The unfinished replays in a folder, or at a path.
pub(super) fn unfinished_in(place: &Path) -> Vec<Arc<Mutex<Appender>>> {
    let mut all = locked(&UNFINISHED);
    all.retain(|appender| appender.strong_count() > 0);
    all.iter().filter_map(Weak::upgrade).filter(|appender| locked(appender).path().starts_with(place)).collect()
}

/// Writes what the disk had refused, and syncs.
pub(super) fn store(appender: &Mutex<Appender>) {
    let sync = {
        let mut appender = locked(appender);
        appender.retry();
        appender.take_sync()
    };
    if let Err(error) = sync() {
        locked(appender).fail(error);
    }
}

/// Looks after a file until it has been dropped and all of it is stored.
fn keep_on_disk(appender: Arc<Mutex<Appender>>, in_use: Weak<()>) {
    let mut lingered_seconds = 0;
    disk_thread::repeat(move || {
        if in_use.strong_count() > 0 {
            locked(&appender).restore_if_gone();
            store(&appender);
            return Progress::Again;
        }
        store(&appender);
        lingered_seconds += 1;
        let mut appender = locked(&appender);
        if appender.unstored_bytes() > 0 && lingered_seconds <= LINGER_SECONDS {
            return Progress::Again;
        }
        appender.give_up();
        Progress::Done
    });
}

#[cfg(test)]
mod tests {
    use std::fs;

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

    #[cfg(unix)]
    #[test]
    fn a_file_that_is_taken_away_during_its_match_is_written_again() {
        let mishaps: [fn(&Path); 4] = [
            |path| fs::remove_file(path).unwrap(),
            |path| fs::rename(path, path.with_file_name("mine")).unwrap(),
            |path| fs::rename(path.parent().unwrap(), path.parent().unwrap().with_file_name("old")).unwrap(),
            |path| crate::storage::write_private(path, "an older copy").unwrap(),
        ];
        for mishap in mishaps {
            let folder = tempfile::tempdir().unwrap();
            let mut file = ReplayFile::create(&folder.path().join("replays"), "main");
            let path = file.path().to_owned();
            file.append(b"before ");
            mishap(&path);
            file.append(b"after");
            drop(file);
            assert_eq!(fs::read(path).unwrap(), b"before after");
        }
    }

    #[test]
    fn a_file_that_is_emptied_during_its_match_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = ReplayFile::create(folder.path(), "main");
        file.append(b"before");
        fs::write(file.path(), "").unwrap();
        locked(&file.appender).restore_if_gone();
        file.append(b"after");
        assert_eq!(file.error(), Some("another program has cut it short"));
    }

    #[test]
    fn a_name_that_a_person_gave_is_not_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let name = ReplayFile::create(folder.path(), "Cup_final 2").name();
        assert!(is_own_name(&name), "{name}");
        for (from, to) in [(".", " (1)."), (".", ".damaged."), ("antreplay", "zip"), ("cup", "Cup"), ("_cup", "x_cup")]
        {
            assert!(!is_own_name(&name.replace(from, to)), "{to}");
        }
        assert!(!is_own_name("cup final.antreplay") && !is_own_name(&format!("best-{name}")));
    }
}
