//! Small files that only their owner can read, and that are replaced whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::chores::{self, Chore};

/// Makes the folder if need be, and returns once the bytes are on the disk.
pub fn write_private(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let draft = draft(path.as_ref(), bytes.as_ref())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Survives the process at once, and a power cut a second later.
pub(super) fn write_and_sync_later(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist(path)?;
    let path = path.to_owned();
    chores::add(move || {
        // The file may rightly be gone by now.
        if let Ok(Err(error)) = std::fs::File::options().append(true).open(&path).map(|file| file.sync_all()) {
            super::report_failure(&path, &error);
        }
        Chore::Done
    });
    Ok(())
}

/// A temporary file is private from the moment that it is made.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}
