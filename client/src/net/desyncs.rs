//! Keeps the two worlds of a desync, for whoever looks for its cause.

use std::path::PathBuf;
use std::{fs, io};

use antfront_format::protocol::MatchCode;
use antfront_sim::World;

use crate::home::Home;

/// Past this, the oldest is deleted.
const MAX_KEPT: usize = 20;
const DIFFERENCE_FILE: &str = "difference.txt";

/// Gives the folder that they are in.
pub(super) fn save(
    home: &Home,
    code: &MatchCode,
    ours: &World,
    servers: &World,
    difference: &str,
) -> io::Result<PathBuf> {
    let all = home.data.join("desyncs");
    let time = jiff::Timestamp::now().strftime("%Y-%m-%d_%H%M%S%.3f");
    let folder = all.join(format!("{time}_{code}_tick-{}", servers.tick()));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("client.snapshot"), ours.snapshot())?;
    fs::write(folder.join("server.snapshot"), servers.snapshot())?;
    fs::write(folder.join(DIFFERENCE_FILE), format!("{difference} (client, then server)\n"))?;
    let mut saved: Vec<_> = fs::read_dir(all)?.flatten().map(|entry| entry.path()).collect();
    saved.retain(|path| path.join(DIFFERENCE_FILE).exists());
    saved.sort();
    saved.iter().rev().skip(MAX_KEPT).for_each(|old| drop(fs::remove_dir_all(old)));
    Ok(folder)
}
