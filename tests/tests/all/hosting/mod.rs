//! A dedicated server's upkeep.

mod admin;
mod agones;
mod config;
mod disk;
mod lifetime;
mod metrics;
mod mock_http;
mod reach;
mod restart;

use antfront_tests::programs::{Running, assert_one_result};
use antfront_tests::rig::{Folders, Rig};
use serde_json::Value;

fn tick_of(event: &Value) -> u64 {
    event["tick"].as_u64().unwrap()
}

fn play_past(bot: &mut Running, tick: u64) -> u64 {
    tick_of(&bot.event_where(|event| event["event"] == "status" && tick_of(event) >= tick))
}
