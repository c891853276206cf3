//! Builds Antfront's page: `antfront-bundle FOLDER quick|small`.
//!
//! The server's build script runs this, and embeds what it leaves in `FOLDER/quick` or `FOLDER/small`. It is a program
//! of its own so that its libraries stay out of every other build.

mod files;
mod pack;
mod wasm;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// For tests and development: done in seconds once Bevy is built.
    Quick,
    /// For players: minutes of optimising and compressing, for a smaller download.
    Small,
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let built = match &arguments[..] {
        [folder, aim] if aim == "quick" => build(Path::new(folder), Aim::Quick, "quick"),
        [folder, aim] if aim == "small" => build(Path::new(folder), Aim::Small, "small"),
        _ => Err("usage: antfront-bundle FOLDER quick|small".into()),
    };
    built
        .inspect_err(|error| eprintln!("error: cannot build the page: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn build(folder: &Path, aim: Aim, name: &str) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let bindings = folder.join("bindings");
    wasm::bind(&wasm::compile(&folder.join("wasm"), aim)?, &bindings)?;
    pack::write(&files::Page::gather(&web_folder()?.join("page"), &bindings)?, aim, &folder.join(name))
}

/// Asked as it runs, since two checkouts may share one build of this program.
fn web_folder() -> Result<PathBuf> {
    Ok(Path::new(&env::var_os("CARGO_MANIFEST_DIR").ok_or("start this with `cargo run`")?).join(".."))
}
