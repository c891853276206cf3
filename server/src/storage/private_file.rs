//! Small files that only their owner can read, and that are replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::chores::{self, Chore};

/// Makes the folder if need be, and returns once the bytes are on the disk.
pub fn write_private(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let draft = draft(path.as_ref(), bytes.as_ref())?;
    draft.as_file().sync_all()?;
    replace(path.as_ref(), draft)
}

/// Likewise, unless the file is there. Of two programs that try at once, the first wins.
pub fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft(path, bytes)?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if !path.exists() => Err(failure.error),
        _ => Ok(()),
    }
}

/// Survives the process at once, and a power cut a second later.
pub(super) fn write_and_sync_later(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, draft(path, bytes)?)?;
    let path = path.to_owned();
    chores::add(move || {
        // The file may rightly be gone by now.
        if let Ok(Err(error)) = fs::File::options().append(true).open(&path).map(|file| file.sync_all()) {
            super::report_failure(&path, &error);
        }
        Chore::Done
    });
    Ok(())
}

/// A temporary file is private from the moment that it is made.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}

/// On Windows, `fs::rename` can replace a file that someone is reading, and `persist` cannot.
fn replace(path: &Path, draft: NamedTempFile) -> io::Result<()> {
    let (_, draft) = draft.keep()?;
    fs::rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}
