//! The page's files, under an id that changes with any of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Result;

const INDEX: &str = "index.html";
const GAME: &str = "game_bg.wasm";

pub struct Page {
    /// Part of every file's address but the index's, so that browsers may keep them for good.
    pub id: String,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Page {
    pub fn gather(sources: &Path, bindings: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(sources)?.chain(fs::read_dir(bindings)?) {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if content_type(&name).is_some() {
                files.insert(name, fs::read(entry.path())?);
            }
        }
        let digest = files.iter().fold(Sha256::new(), |sum, (name, bytes)| sum.chain_update(name).chain_update(bytes));
        let mut page = Self { id: hex::encode(&digest.finalize()[..8]), files };
        page.fill_in_index()?;
        Ok(page)
    }

    fn fill_in_index(&mut self) -> Result<()> {
        let folder = format!("/_/page/{}", self.id);
        // Named at once, the scripts come in one round trip and not in one for each level of imports.
        let scripts = self.files.keys().filter(|name| name.ends_with(".js"));
        let preloads: Vec<_> =
            scripts.map(|name| format!(r#"<link rel="modulepreload" href="{folder}/{name}">"#)).collect();
        let index = str::from_utf8(&self.files[INDEX])?
            .replace("<!-- preloads -->", &preloads.join("\n    "))
            .replace("$FOLDER", &folder)
            .replace("$GAME_BYTES", &self.files[GAME].len().to_string());
        self.files.insert(INDEX.into(), index.into_bytes());
        Ok(())
    }
}

/// None for a file that is no part of the page.
pub fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    })
}
