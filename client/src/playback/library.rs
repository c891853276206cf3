//! What can be said of a replay without playing it, and the list of a folder's replays.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use antfront_format::replay::{EXTENSION, End, EndReason, Player, Replay, Tail};
use antfront_sim::TeamId;
use antfront_sim::clock::Clock;

/// The most replays that are listed: the newest.
const MAX_LISTED: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub code: String,
    /// In local time.
    pub date: String,
    pub started_unix: i64,
    pub players: Vec<Player>,
    pub teams: Vec<TeamId>,
    pub map: String,
    pub first_tick: u32,
    pub last_tick: u32,
    pub end: Option<End>,
    pub complete: bool,
    pub damaged: bool,
}

impl Summary {
    pub fn of(replay: &Replay) -> Self {
        let header = replay.header();
        let local = |time: jiff::Timestamp| time.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R").to_string();
        Self {
            code: header.code.clone(),
            date: jiff::Timestamp::from_second(header.started_unix).map_or_else(|_| "unknown".into(), local),
            started_unix: header.started_unix,
            players: header.players.clone(),
            teams: header.setup.teams.clone(),
            map: header.setup.map.kind.map_or("custom", |kind| kind.name()).to_owned(),
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            end: replay.end(),
            complete: replay.is_complete(),
            damaged: matches!(replay.tail(), Tail::Damaged(_)),
        }
    }

    pub fn length(&self) -> Clock {
        Clock(self.last_tick)
    }

    pub fn result(&self) -> String {
        let Some(end) = self.end else {
            return format!("{} at {}", if self.damaged { "Damaged" } else { "Cut off" }, self.length());
        };
        let how = match end.by {
            EndReason::Queen if end.winner.is_none() => "the last queens died together",
            EndReason::Queen => "queen killed",
            EndReason::Harvest if end.winner.is_none() => "equal harvests",
            EndReason::Harvest => "larger harvest",
            EndReason::Resignation => "resignation",
            EndReason::Host => "ended by the host",
            EndReason::Abandoned => "everyone left",
            EndReason::Fault => "ended by a server error",
        };
        let winners = self.players.iter().zip(&self.teams).filter(|&(_, &team)| Some(team) == end.winner);
        match winners.map(|(player, _)| player.name.as_str()).collect::<Vec<_>>() {
            names if names.is_empty() => format!("No winner: {how}"),
            names => format!("{} won: {how}", names.join(" and ")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub path: PathBuf,
    /// Or why the file cannot be opened.
    pub summary: Result<Summary, String>,
}

/// The replays in a folder, newest first. It reads each one.
pub fn list(folder: &Path) -> Vec<Listed> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_replay = |path: &PathBuf| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION));
    let mut paths: Vec<_> = paths.filter(|path| is_replay(path) && path.is_file()).collect();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()));
    paths.truncate(MAX_LISTED);
    let summarize = |path: &Path| super::open(path).map(|replay| Summary::of(&replay)).map_err(|why| why.to_string());
    let mut listed: Vec<_> = paths.into_iter().map(|path| Listed { summary: summarize(&path), path }).collect();
    listed.sort_by_key(|entry| Reverse(entry.summary.as_ref().ok().map(|summary| summary.started_unix)));
    listed
}
