//! With the feature `page`, builds the page from source and leaves it in `OUT_DIR` for the server to embed.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// All that the page is made from.
const SOURCES: [&str; 11] = [
    "Cargo.lock",
    "Cargo.toml",
    "client/core",
    "client/gui",
    "client/web/Cargo.toml",
    "client/web/bundle",
    "client/web/page",
    "client/web/src",
    "scenarios",
    "server/core",
    "shared",
];

/// What cargo tells a build script about the server's own build. None of it holds for the page's.
const NOT_INHERITED: [&str; 3] = ["CARGO_BUILD_TARGET", "CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_PAGE").is_none() {
        return Ok(());
    }
    for source in SOURCES {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The scripts name a lasting folder, so that all their builds share one of Bevy.
    let folder = env::var_os("ANTFRONT_PAGE_TARGET").map_or_else(|| out.join("target"), PathBuf::from);
    let aim = if env::var("PROFILE")? == "release" { "small" } else { "quick" };
    bundle(&folder, aim)?;
    for file in fs::read_dir(folder.join(aim))? {
        let file = file?;
        fs::copy(file.path(), out.join(file.file_name()))?;
    }
    Ok(())
}

fn bundle(folder: &Path, aim: &str) -> Result<(), Box<dyn Error>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .args(["run", "--locked", "--release", "--package", "antfront-bundle", "--target-dir"])
        .arg(folder.join("tool"));
    cargo.arg("--").arg(folder).arg(aim);
    for variable in NOT_INHERITED {
        cargo.env_remove(variable);
    }
    // Other build scripts would take these for their own features, and for the system that they build for.
    let is_ours = |name: &str| name.starts_with("CARGO_FEATURE_") || name.starts_with("CARGO_CFG_");
    for (variable, _) in env::vars_os().filter(|(name, _)| is_ours(&name.to_string_lossy())) {
        cargo.env_remove(variable);
    }
    if cargo.status()?.success() { Ok(()) } else { Err("the page did not build; the lines above say why".into()) }
}
