//! What a host has chosen.

use std::ops::RangeInclusive;

use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, MapKind, RULES_REVISION, Rulebook, World};

use crate::limits::Limits;

/// The server's `defaults.toml` explains the fields that a file can set.
#[derive(Clone, Debug)]
pub struct HostSettings {
    pub password: Option<String>,
    pub open_matches: bool,
    pub matches: Option<u32>,
    pub players: u8,
    pub bots: Vec<Strategy>,
    pub teams: Vec<u8>,
    pub map: MapKind,
    pub seed: Option<u64>,
    pub speed: f64,
    /// With the time limit applied.
    pub rules: Rulebook,
    pub limits: Limits,
    /// Makes the first match go on from a replay.
    pub start_from: Option<Start>,
    /// The revisions of the rules under which a match may start.
    pub revisions: RangeInclusive<u32>,
    /// The server runs inside a player's game. No friend is turned away for want of a seat, and that player may kick
    /// anyone.
    pub hosted_by_player: bool,
}

/// A world to go on from, and the colony that the one player takes.
#[derive(Clone, Debug)]
pub struct Start {
    pub world: World,
    pub colony: ColonyId,
}

impl Default for HostSettings {
    fn default() -> Self {
        Self {
            password: None,
            open_matches: true,
            matches: None,
            players: 2,
            bots: Vec::new(),
            teams: Vec::new(),
            map: MapKind::Meadow,
            seed: None,
            speed: 1.0,
            rules: Rulebook::default(),
            limits: Limits::default(),
            start_from: None,
            revisions: 1..=RULES_REVISION,
            hosted_by_player: false,
        }
    }
}
