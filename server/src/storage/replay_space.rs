//! The cap on the space that replays take.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use antfront_format::replay::EXTENSION;

use super::DataDir;
use super::disk_thread::{self, Chore};

impl DataDir {
    /// Soon deletes the oldest replays past the cap, but never a running match's or the newest.
    pub fn trim_replays(&self, max_mb: u32) {
        if self.0.trim_is_due.swap(true, Ordering::SeqCst) {
            return;
        }
        let folder = Arc::downgrade(&self.0);
        disk_thread::add(move || {
            if let Some(folder) = folder.upgrade() {
                folder.trim_is_due.store(false, Ordering::SeqCst);
                Self(folder).trim_now(u64::from(max_mb) << 20);
            }
            Chore::Done
        });
    }

    fn trim_now(&self, max_bytes: u64) {
        let entries = fs::read_dir(self.replays()).into_iter().flatten().flatten();
        let mut replays: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == EXTENSION))
            .filter_map(|entry| {
                let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((metadata.modified().ok()?, entry.path(), metadata.len()))
            })
            .collect();
        let mut total_bytes: u64 = replays.iter().map(|(_, _, bytes)| bytes).sum();
        if total_bytes <= max_bytes {
            return;
        }
        let journals = self.journals();
        replays.retain(|(_, path, _)| !journals.contains(path));
        replays.sort();
        replays.pop();
        for (_, path, bytes) in replays {
            if total_bytes <= max_bytes {
                break;
            }
            match fs::remove_file(&path) {
                Ok(()) => {
                    total_bytes -= bytes;
                    tracing::info!("deleted {} to stay within replay_space_mb", path.display());
                }
                Err(error) => return tracing::warn!("cannot delete {}: {error}", path.display()),
            }
        }
    }
}
