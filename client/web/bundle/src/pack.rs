//! Compresses the page both ways, and writes the Rust that embeds it.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};
use std::path::Path;
use std::thread;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::files::{Page, content_type};
use crate::{Aim, Result};

/// The largest window that browsers take, as a power of two.
const BROTLI_WINDOW: u32 = 24;

pub fn write(page: &Page, aim: Aim, folder: &Path) -> Result<()> {
    let (listing, path) = (listing(page)?, folder.join("page.rs"));
    if fs::read_to_string(&path).is_ok_and(|last| last == listing) {
        return Ok(());
    }
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    for (name, bytes) in &page.files {
        thread::scope(|scope| {
            let gzipped = scope.spawn(|| fs::write(folder.join(format!("{name}.gz")), gzip(bytes, aim)?));
            fs::write(folder.join(format!("{name}.br")), brotli(bytes, aim)?)?;
            gzipped.join().expect("compressing does not panic")
        })?;
    }
    // Last, so that a build that was cut short is done again.
    Ok(fs::write(path, listing)?)
}

/// An expression of the server's types `Page` and `File`.
fn listing(page: &Page) -> Result<String> {
    let mut rust = format!("Page {{ id: {:?}, files: &[\n", page.id);
    for name in page.files.keys() {
        let content_type = content_type(name).unwrap_or_default();
        writeln!(
            rust,
            "    File {{ name: {name:?}, content_type: {content_type:?}, \
             gzip: include_bytes!(\"{name}.gz\"), brotli: include_bytes!(\"{name}.br\") }},"
        )?;
    }
    Ok(rust + "] }\n")
}

fn gzip(bytes: &[u8], aim: Aim) -> io::Result<Vec<u8>> {
    let level = if aim == Aim::Small { Compression::best() } else { Compression::fast() };
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn brotli(bytes: &[u8], aim: Aim) -> io::Result<Vec<u8>> {
    let quality = if aim == Aim::Small { 11 } else { 2 };
    let mut encoder = brotli::CompressorWriter::new(Vec::new(), 0, quality, BROTLI_WINDOW);
    encoder.write_all(bytes)?;
    encoder.finish()
}
