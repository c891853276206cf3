//! The one way to write, remove and set aside a small file. After a crash or a power cut, the file is either as it
//! was or as it was written, and never in between.

use std::fs;
use std::io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces a file with one that only its owner can read. Makes the folder if need be, and returns once both the
/// bytes and the name are on the disk.
pub fn write_private(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    // On Windows, `fs::rename` can replace a file that someone is reading, and `persist` cannot.
    let (_, draft) = synced_draft(path, bytes.as_ref())?.keep()?;
    fs::rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_name(path)
}

/// Like [`write_private`], but leaves a file that is already there. Of two programs that try at once, the first wins.
pub fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match synced_draft(path, bytes)?.persist_noclobber(path) {
        Err(failure) if !path.exists() => Err(failure.error),
        _ => sync_name(path),
    }
}

/// Removes a file, so that a power cut does not bring it back.
pub fn remove_synced(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    sync_name(path)
}

/// Moves a file that cannot be used to where it will not be read or replaced, and gives that path.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    set_aside_as(path, |_| unused_path(path, "unreadable"))
}

/// Like [`set_aside`], to the first free path that `numbered` gives, counting from 1.
pub fn set_aside_as(path: &Path, numbered: impl Fn(u32) -> PathBuf) -> io::Result<PathBuf> {
    let aside = (1..=1000).map(numbered).find(|aside| !aside.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside)?;
    sync_name(&aside).map(|()| aside)
}

/// `path` with another extension, and a number before that if the name is taken.
pub(super) fn unused_path(path: &Path, extension: &str) -> PathBuf {
    let mut unused = path.with_extension(extension);
    let mut number = 1;
    while unused.exists() {
        number += 1;
        unused = path.with_extension(format!("{number}.{extension}"));
    }
    unused
}

/// Makes a folder and those above it, and puts each new name on the disk.
pub(super) fn create_folder(folder: &Path) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
    fs::create_dir_all(folder)?;
    missing.into_iter().try_for_each(sync_name)
}

/// A file's name is part of its folder, so syncing the file alone does not keep it.
pub(super) fn sync_name(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder in this way.
    if cfg!(windows) {
        return Ok(());
    }
    match fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all()) {
        // Some shared file systems cannot sync a folder, and a folder may be writable and yet not readable.
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported | PermissionDenied) => Ok(()),
        synced => synced,
    }
}

/// A temporary file is private from the moment that it is made.
fn synced_draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    create_folder(folder_of(path))?;
    let mut draft = NamedTempFile::new_in(folder_of(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
