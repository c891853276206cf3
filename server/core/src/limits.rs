//! How much a server gives to its clients.

use serde::{Deserialize, Serialize};

const WEEK_SECONDS: u32 = 7 * 24 * 3600;

/// The server's `defaults.toml` explains each field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub max_connections: u32,
    pub max_connections_per_address: u32,
    pub exempt_loopback: bool,
    pub exempt_loopback_tcp: bool,
    pub max_matches: u32,
    pub max_matches_per_address: u32,
    pub max_parked_matches: u32,
    pub max_parked_matches_per_address: u32,
    pub parked_days: u32,
    pub max_spectators: u32,
    pub commands_per_second: u32,
    pub chats_per_minute: u32,
    pub password_tries_per_minute: u32,
    pub grace_seconds: u32,
    pub pause_seconds: u32,
    pub idle_lobby_seconds: u32,
    pub abandoned_match_seconds: u32,
    pub replay_space_mb: u32,
}

/// A limit that is out of its range. Its text follows the key's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be from {min} to {max}, not {value}")]
pub struct LimitError {
    pub key: &'static str,
    value: u32,
    min: u32,
    max: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_connections: 2048,
            max_connections_per_address: 32,
            exempt_loopback: true,
            exempt_loopback_tcp: false,
            max_matches: 256,
            max_matches_per_address: 8,
            max_parked_matches: 256,
            max_parked_matches_per_address: 8,
            parked_days: 14,
            max_spectators: 32,
            commands_per_second: 30,
            chats_per_minute: 30,
            password_tries_per_minute: 5,
            grace_seconds: 30,
            pause_seconds: 300,
            idle_lobby_seconds: 1800,
            abandoned_match_seconds: 300,
            replay_space_mb: 2048,
        }
    }
}

impl Limits {
    pub fn check(&self) -> Result<(), LimitError> {
        let ranges = [
            ("max_connections", self.max_connections, 1, 100_000),
            ("max_connections_per_address", self.max_connections_per_address, 1, 100_000),
            ("max_matches", self.max_matches, 1, 10_000),
            ("max_matches_per_address", self.max_matches_per_address, 1, 10_000),
            ("max_parked_matches", self.max_parked_matches, 0, 10_000),
            ("max_parked_matches_per_address", self.max_parked_matches_per_address, 1, 10_000),
            ("parked_days", self.parked_days, 1, 365),
            ("max_spectators", self.max_spectators, 0, 256),
            // Eight players at this rate for the longest match just fit a replay.
            ("commands_per_second", self.commands_per_second, 1, 60),
            ("chats_per_minute", self.chats_per_minute, 1, 600),
            ("password_tries_per_minute", self.password_tries_per_minute, 1, 600),
            ("grace_seconds", self.grace_seconds, 0, 7200),
            ("pause_seconds", self.pause_seconds, 0, WEEK_SECONDS),
            ("idle_lobby_seconds", self.idle_lobby_seconds, 1, WEEK_SECONDS),
            ("abandoned_match_seconds", self.abandoned_match_seconds, 1, WEEK_SECONDS),
            ("replay_space_mb", self.replay_space_mb, 1, u32::MAX),
        ];
        match ranges.into_iter().find(|&(_, value, min, max)| !(min..=max).contains(&value)) {
            Some((key, value, min, max)) => Err(LimitError { key, value, min, max }),
            None => Ok(()),
        }
    }
}
