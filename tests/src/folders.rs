//! Folders that a program has left behind.

use std::fs;
use std::path::Path;

/// Leaves out lock files, which mean nothing once their program is gone.
pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let copied = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &copied);
        } else if !entry.file_name().to_string_lossy().ends_with("lock") {
            fs::write(copied, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}
