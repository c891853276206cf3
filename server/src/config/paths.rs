//! Paths as a host types them, where no shell has read them first.

use std::path::{Path, PathBuf};

use super::unquoted::unquoted;

/// Takes off quotes, and fills in `~` and `$NAME`. A relative path starts from `folder`, and an empty one is none.
pub(super) fn read(written: &Path, folder: &Path, warnings: &mut Vec<String>) -> Option<PathBuf> {
    let as_written = folder.join(written);
    let Some(text) = written.to_str() else { return Some(as_written) };
    let (path, oddity) = match shellexpand::full(unquoted(text)) {
        Ok(meant) if meant.is_empty() => return None,
        // An earlier release took the path as it was written, and may have left the server's key there.
        Ok(meant) if meant != text && as_written.exists() => {
            (as_written, format!("something of that very name is there. To use {meant} instead, move it there"))
        }
        Ok(meant) if meant.starts_with(['~', '%']) => (folder.join(&*meant), "only ~/ and $NAME are filled in".into()),
        Ok(meant) => return Some(folder.join(&*meant)),
        Err(error) => (as_written, format!("${} is not set", error.var_name)),
    };
    warnings.push(format!("the path {text:?} is taken as it is written: {oddity}"));
    Some(path)
}
