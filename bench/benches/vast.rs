//! Eight vast colonies on a real server, with a real client at 100 ms, and then their replay. It needs Linux.
//!
//! The match is hurried to its busiest minutes and to its end. Between, it runs at its true speed beside a normal duel.

use std::process::ExitCode;
use std::time::Instant;

use antfront_bench::{Usage, seconds};
use antfront_client_core::playback::Playback;
use antfront_format::replay::Replay;
use antfront_sim::TICKS_PER_SECOND;
use antfront_tests::network::{Conditions, Proxy};
use antfront_tests::programs::Running;
use antfront_tests::rig::{Folders, Rig};

const SEATS: &str = "--size vast --seed 1 --players 1 --bots pulser,boomer,counter,pulser,raider,adaptive-hard,pulser";
const BUSIEST_SECOND: u32 = 270;
const MEASURED_SECONDS: u32 = 20;
const HURRIED: f64 = 8.0;
const PLAYER: &[&str] = &["--strategy", "pulser"];

fn main() -> ExitCode {
    let folders = Folders::default();
    let hurry = |until: u32| {
        let mut rig = start(&folders, SEATS, HURRIED);
        let mut bot = rig.bot(&rig.invite, "Ada", PLAYER);
        while next_second(&mut bot).is_some_and(|second| second < until) {}
        rig.server.kill();
    };
    hurry(BUSIEST_SECOND);
    let is_live_met = live(start(&folders, "--players 1 --bots turtle", 1.0));
    hurry(u32::MAX);
    let largest = folders.replays().into_iter().map(|path| std::fs::read(path).unwrap()).max_by_key(Vec::len).unwrap();
    ExitCode::from(u8::from(!(replay(&largest) & is_live_met)))
}

/// A saved match keeps its speed, so the speed is changed in its file.
fn start(folders: &Folders, flags: &str, speed: f64) -> Rig {
    let path = folders.data().join("matches/match-main.json");
    let saved = std::fs::read(&path).ok().map(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).unwrap());
    let is_saved = saved.is_some();
    if let Some(mut saved) = saved {
        saved["game"]["speed"] = speed.into();
        std::fs::write(path, saved.to_string()).unwrap();
    }
    let mut rig = folders.start(&format!("{flags} --speed {speed}"));
    if is_saved {
        let is_resumed = |event: &serde_json::Value| event["event"] == "match_resumed" && event["match"] == "main";
        println!("the server resumed it in {:.1} s", seconds(|| rig.server.event_where(is_resumed)));
    }
    rig
}

/// None once the match is over.
fn next_second(bot: &mut Running) -> Option<u32> {
    let event = bot.event_where(|event| event["event"] == "status" || event["event"] == "ended");
    event["tick"].as_u64().filter(|_| event["event"] == "status").map(|tick| tick as u32 / TICKS_PER_SECOND)
}

fn live(rig: Rig) -> bool {
    let (proxy, invite) = Proxy::before(&rig.invite, Conditions { round_trip_ms: 100, ..Conditions::PERFECT });
    let mut bot = rig.bot(&invite, "Ada", PLAYER);
    let mut rejoin = || {
        next_second(&mut bot);
        bot.kill();
        seconds(|| {
            bot = rig.bot(&invite, "Ada", PLAYER);
            bot.event("rejoined");
            next_second(&mut bot)
        })
    };
    let slowest_rejoin = (0..3).map(|_| rejoin()).fold(0.0, f64::max);
    println!("the slowest of three rejoins, until it agrees on a hash: {slowest_rejoin:.2} s (target: under 5)");

    let mut neighbour = rig.join("Bo", "--match beside");
    neighbour.event("status");
    let look = |bot: &Running| (Usage::of(&rig.server), Usage::of(bot), proxy.traffic(), Instant::now());
    let before = look(&bot);
    let longest_second = (0..MEASURED_SECONDS).map(|_| seconds(|| neighbour.event("status"))).fold(0.0, f64::max);
    let after = look(&bot);

    let span = (after.3 - before.3).as_secs_f64();
    let cores = [(before.0, after.0), (before.1, after.1)].map(|(was, is)| (is.cpu_seconds - was.cpu_seconds) / span);
    let up = (after.2.to_server_bytes - before.2.to_server_bytes) as f64 / span;
    let down = (after.2.to_client_bytes - before.2.to_client_bytes) as f64 / span;
    println!("cores: {:.2} for the server, {:.2} for the client (target: under 0.5)", cores[0], cores[1]);
    println!("memory: {:.0} MB and {:.0} MB", after.0.memory_mb, after.1.memory_mb);
    println!("traffic: {up:.0} B/s up, {down:.0} B/s down (target: under 4,000)");
    println!("the longest second of the match beside it: {longest_second:.3} s");
    slowest_rejoin < 5.0 && cores[0].max(cores[1]) < 0.5 && up.max(down) < 4000.0 && longest_second < 1.1
}

fn replay(bytes: &[u8]) -> bool {
    let megabytes = bytes.len() as f64 / 1e6;
    let replay = Replay::read(bytes).unwrap();
    let (last, mut playback) = (replay.last_tick(), Playback::new(replay).unwrap());
    println!("the replay of {} s: {megabytes:.1} MB (target: under 20)", last / TICKS_PER_SECOND);
    let mut peak = 0;
    for second in [BUSIEST_SECOND, last / TICKS_PER_SECOND - 1, 30] {
        let took = seconds(|| playback.seek(second * TICKS_PER_SECOND));
        println!("seeking to {second} s: {took:.1} s, to {} ants above ground", playback.world().ants().len());
        peak = peak.max(playback.world().ants().len());
    }
    megabytes < 20.0 && peak >= 100_000 && playback.fault().is_none()
}
