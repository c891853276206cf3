//! Compiles the game to WebAssembly, and makes the script that binds it to the page.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use wasm_bindgen_cli_support::Bindgen;

use crate::{Aim, Result, web_folder};

const TARGET: &str = "wasm32-unknown-unknown";

/// With the bitcode kept, both aims share one build of Bevy, and differ only in the last step.
const RUST_FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Cembed-bitcode=yes"];

pub fn compile(target_folder: &Path, aim: Aim) -> Result<PathBuf> {
    let mut cargo = cargo()?;
    cargo.current_dir(web_folder()?).env("CARGO_ENCODED_RUSTFLAGS", RUST_FLAGS.join("\x1f"));
    cargo.args(["rustc", "--locked", "--package", "antfront-web", "--profile", "web", "--target", TARGET]);
    cargo.arg("--target-dir").arg(target_folder);
    if aim == Aim::Small {
        cargo.args(["--", "-Clto=fat"]);
    }
    if !cargo.status()?.success() {
        return Err(
            format!("the game did not compile. If `core` was not found, run `rustup target add {TARGET}`").into()
        );
    }
    Ok(target_folder.join(TARGET).join("web/antfront_web.wasm"))
}

/// The cargo that started this program, unless `ANTFRONT_WASM_TOOLCHAIN` names the folder of another.
fn cargo() -> Result<Command> {
    let Some(toolchain) = env::var_os("ANTFRONT_WASM_TOOLCHAIN") else { return Ok(Command::new(env::var("CARGO")?)) };
    let bin = Path::new(&toolchain).join("bin");
    let usual_path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.env("RUSTC", bin.join("rustc"));
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&usual_path)))?);
    Ok(cargo)
}

/// Writes `game.js`, its types and `game_bg.wasm`.
pub fn bind(wasm: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(wasm)
        .out_name("game")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
