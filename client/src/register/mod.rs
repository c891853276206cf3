//! `antfront register`: has the desktop open invites and replays with this program, for this user alone.

mod linux;
mod macos;
mod windows;

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::failure::Failure;
use crate::tools::output;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Take it all back
    #[arg(long)]
    undo: bool,
}

type Done = Result<(), String>;

pub fn run(args: Args) -> Result<(), Failure> {
    let folders = directories::BaseDirs::new().ok_or_else(|| Failure::job("this user has no home folder"))?;
    if args.undo {
        match std::env::consts::OS {
            "windows" => windows::unregister(),
            "macos" => macos::unregister(folders.home_dir()),
            _ => linux::unregister(folders.data_dir()),
        }
        .map_err(Failure::job)?;
        return output::line("Invites and replays no longer open with Antfront.");
    }
    let program = std::env::current_exe().map_err(Failure::job)?;
    let program = program.to_str().filter(|path| !path.contains(char::is_control));
    let program =
        program.ok_or_else(|| Failure::job("the game's path is not plain text. Move it to another folder"))?;
    match std::env::consts::OS {
        "windows" => windows::register(program),
        "macos" => macos::register(program, folders.home_dir()),
        _ => linux::register(program, folders.data_dir()),
    }
    .map_err(Failure::job)?;
    output::line(format_args!("Invites and replays now open with {program}. Run this again if you move it."))
}

fn call(tool: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Done {
    let ran = Command::new(tool).args(arguments).stdin(Stdio::null()).output();
    match ran.map_err(|error| format!("cannot run {tool}: {error}"))? {
        ran if ran.status.success() => Ok(()),
        ran => Err(format!("{tool} failed: {}", String::from_utf8_lossy(&ran.stderr).trim())),
    }
}

/// What is not there has been removed.
fn removed(path: &Path, outcome: std::io::Result<()>) -> Done {
    outcome
        .or_else(|error| if path.exists() { Err(format!("cannot remove {}: {error}", path.display())) } else { Ok(()) })
}
