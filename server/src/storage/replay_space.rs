//! The cap on the space that replays take, and making room on a full disk.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::DataDir;
use super::disk_thread::Progress;
use super::replay_file::{is_own_name, unfinished_in};
use crate::lock::locked;

/// A disk hands out its space in pieces of about this size.
const BLOCK_BYTES: u64 = 4096;
/// How long the space that replays had on a full disk goes on being their cap.
const FULL_DISK_MEMORY: Duration = Duration::from_secs(3600);

impl DataDir {
    /// Soon deletes the oldest replays past the cap.
    pub(crate) fn trim_replays(&self, max_mb: u32) {
        if self.0.trim_is_due.swap(true, Ordering::SeqCst) {
            return;
        }
        self.repeat(move |data| {
            data.0.trim_is_due.store(false, Ordering::SeqCst);
            data.trim_to(u64::from(max_mb) << 20, "to stay within replay_space_mb");
            Progress::Done
        });
    }

    /// From now on, old replays give way to new files when the disk is full.
    ///
    /// The space that replays had when it filled becomes their cap. So no more is deleted than is written, and
    /// another program that is filling the disk cannot have every replay deleted for it.
    pub(crate) fn make_room_when_full(&self) {
        let mut filled: Option<(Instant, u64)> = None;
        self.repeat(move |data| {
            if let wanted_bytes @ 1.. = data.bytes_short_of_space() {
                let held_bytes = total_bytes(&data.own_replays());
                let recent = filled.filter(|(when, _)| when.elapsed() < FULL_DISK_MEMORY);
                let (_, cap_bytes) = filled.insert(recent.unwrap_or((Instant::now(), 0)));
                *cap_bytes = held_bytes.max(*cap_bytes);
                data.trim_to(cap_bytes.saturating_sub(wanted_bytes), "to make room on a full disk");
            }
            Progress::Again
        });
    }

    fn bytes_short_of_space(&self) -> u64 {
        let replays = unfinished_in(&self.replays()).into_iter().filter_map(|appender| {
            let appender = locked(&appender);
            appender.is_short_of_space().then(|| appender.unstored_bytes())
        });
        replays.chain(self.sizes_short_of_space()).map(|bytes| bytes.next_multiple_of(BLOCK_BYTES)).sum()
    }

    /// Spares the replays of running and parked matches, and the newest of the rest.
    fn trim_to(&self, max_bytes: u64, why: &str) {
        let mut replays = self.own_replays();
        let mut held_bytes = total_bytes(&replays);
        if held_bytes <= max_bytes {
            return;
        }
        let journals = self.journals();
        replays.retain(|(path, _)| !journals.contains(path));
        replays.pop();
        // A match may have begun, or been taken up again, since the records were listed.
        replays.retain(|(path, _)| unfinished_in(path).is_empty());
        for (path, bytes) in replays {
            if held_bytes <= max_bytes {
                break;
            }
            if let Err(error) = fs::remove_file(&path) {
                return tracing::warn!("cannot delete {}: {error}", path.display());
            }
            held_bytes -= bytes;
            tracing::info!("deleted {} {why}", path.display());
        }
    }

    /// The replays that still have the server's name for them, oldest first, with the space that each takes. A
    /// file's time would not do, since copying a folder changes it.
    fn own_replays(&self) -> Vec<(PathBuf, u64)> {
        let entries = fs::read_dir(self.replays()).into_iter().flatten().flatten();
        let mut replays: Vec<_> = entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_own_name))
            .filter_map(|entry| {
                let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((entry.path(), metadata.len().next_multiple_of(BLOCK_BYTES)))
            })
            .collect();
        replays.sort();
        replays
    }
}

fn total_bytes(replays: &[(PathBuf, u64)]) -> u64 {
    replays.iter().map(|(_, bytes)| bytes).sum()
}
