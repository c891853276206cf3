//! A dedicated server's upkeep.

mod admin;
mod agones;
mod community;
mod config;
mod disk;
mod environment;
mod lifetime;
mod metrics;
mod mock_http;
#[cfg(target_os = "linux")]
mod mock_router;
#[cfg(target_os = "linux")]
mod own_network;
#[cfg(target_os = "linux")]
mod reach;
mod reload;
mod restart;
#[cfg(target_os = "linux")]
mod router;
mod signals;

use antfront_tests::programs::{Running, assert_one_result};
use antfront_tests::rig::{Folders, Rig};
use serde_json::Value;

fn tick_of(event: &Value) -> u64 {
    event["tick"].as_u64().unwrap()
}

fn play_past(bot: &mut Running, tick: u64) -> u64 {
    tick_of(&bot.event_where(|event| event["event"] == "status" && tick_of(event) >= tick))
}
