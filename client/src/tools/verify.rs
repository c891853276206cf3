//! `antfront verify`.

use std::path::PathBuf;

use antfront_client_core::playback::Summary;
use antfront_format::replay::{Fault, Replay, Tail};
use antfront_sim::clock::Clock;
use antfront_sim::{TeamId, World};
use serde_json::json;

use super::input::open_replay;
use super::output;
use crate::failure::Failure;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A replay's file, or its link
    file: PathBuf,
    /// Only seek to this tick (or M:SS), as the viewer does, and give its hash
    #[arg(long, value_name = "TICK", value_parser = tick_or_time)]
    at: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn tick_or_time(text: &str) -> Result<u32, String> {
    let tick = Clock::from_tick_or_time(text).map(|Clock(tick)| tick);
    tick.map_err(|_| "give a tick such as 900, or a time such as 0:30".into())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let replay = open_replay(&args.file)?;
    let played = match args.at {
        Some(tick) => seek(&replay, tick)?,
        None => play_through(&replay),
    };
    let complete = replay.is_complete();
    let world = match played {
        Ok(world) => world,
        Err(fault) => {
            if args.json {
                let (ticks, error) = (fault.tick, fault.to_string());
                let (hash, winner) = (None::<()>, None::<()>);
                output::json(&json!({
                    "ok": false, "complete": complete, "ticks": ticks, "hash": hash, "winner": winner, "error": error,
                }))?;
            }
            return Err(Failure::job(format!("{}: {fault}", args.file.display())));
        }
    };
    let (ticks, hash) = (world.tick(), world.hash().to_string());
    let winner = winner(&replay, &world).map(|team| team.0);
    if args.json {
        return output::json(&json!({
            "ok": true, "complete": complete, "ticks": ticks, "hash": hash, "winner": winner,
            "first_tick": replay.first_tick(), "last_tick": replay.last_tick(),
        }));
    }
    let place = format!("{} (tick {ticks}), hash {hash}", Clock(ticks));
    output::line(match args.at {
        Some(_) => format!("At {place}"),
        None => format!("Sound up to {place}. {}", Summary::of(&replay).result()),
    })
}

fn seek(replay: &Replay, tick: u32) -> Result<Result<World, Fault>, Failure> {
    if let Tail::Damaged(fault) = replay.tail() {
        return Ok(Err(fault));
    }
    let (first, last) = (replay.first_tick(), replay.last_tick());
    if !(first..=last).contains(&tick) {
        return Err(Failure::input(format!("the replay has no tick {tick}. Choose one from {first} to {last}")));
    }
    Ok(replay.world_at(tick))
}

fn play_through(replay: &Replay) -> Result<World, Fault> {
    let progress = output::progress((replay.last_tick() - replay.first_tick()).into(), "ticks");
    let played = replay.play(|_| progress.inc(1));
    progress.finish_and_clear();
    played
}

/// A resignation is in the replay and not in the world; a cut file may hold the last tick and not the result.
fn winner(replay: &Replay, world: &World) -> Option<TeamId> {
    match replay.end() {
        Some(end) if end.tick == world.tick() => end.winner,
        _ => world.outcome()?.winner,
    }
}
