//! The size of a 15-minute replay, and the cost of seeking in it beside the cost of playing it through.
//!
//! Arguments: the two bots, if not the usual ones.

use std::process::ExitCode;
use std::time::Duration;

use antfront_bench::seconds;
use antfront_client_core::playback::Playback;
use antfront_format::replay::{End, Header, Player, Replay, Writer};
use antfront_sim::bots;
use antfront_sim::{MapKind, Rules, Setup, TeamId, World};

/// With the default rules, but with no countdown, and a queen who outlives the time limit.
fn record(bots: [&str; 2]) -> Vec<u8> {
    let mut rules = Rules::default();
    rules.raid.queen_health *= 1000;
    rules.countdown.seconds = 0;
    let time_limit = rules.time_limit_ticks();
    let setup = Setup::generate(rules, MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1).unwrap();
    let players = bots.map(|name| Player { name: name.into(), bot: true }).into();
    let strategies = bots.map(|name| name.parse().unwrap());
    let mut world = World::new(setup.clone()).unwrap();
    let mut writer = Writer::new(&Header::new("bench", 0, players, setup), &world);
    while world.outcome().is_none() {
        let inputs = bots::inputs(&strategies, &world);
        world.step(&inputs);
        writer.record(&inputs, &world);
    }
    assert_eq!(world.tick(), time_limit, "the match ended early, and would flatter every figure");
    writer.end(End::of(&world).unwrap());
    writer.take()
}

/// A seek that looks like the worst so far is timed twice more, in case the machine's other work made it so.
fn worst(ticks: impl Iterator<Item = u32>, mut seek: impl FnMut(u32) -> f64) -> f64 {
    ticks.fold(0.0, |worst, tick| match seek(tick) {
        time if time > worst => time.min(seek(tick)).min(seek(tick)).max(worst),
        _ => worst,
    })
}

fn main() -> ExitCode {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bots = if let [first, second] = &named[..] { [first.as_str(), second] } else { ["adaptive", "pulser"] };
    let bytes = record(bots);
    let replay = Replay::read(&bytes[..]).unwrap();
    let through = seconds(|| replay.verify());

    // The dearest ticks to seek to are those just before a snapshot.
    let last = replay.last_tick();
    let before_stored = (0..last).rev().filter(|&tick| replay.stored_tick(tick + 1) == tick + 1 || tick + 1 == last);
    let opening = worst(before_stored, |tick| {
        let mut playback = Playback::new(replay.clone()).unwrap();
        seconds(|| playback.seek(tick))
    });
    let mut playback = Playback::new(replay.clone()).unwrap();
    while !playback.survey().done {
        std::thread::sleep(Duration::from_millis(10));
    }
    let surveyed = worst((0..last).rev().step_by(60), |tick| {
        playback.seek(0);
        seconds(|| playback.seek(tick))
    });

    println!("{} against {}: {} kB, played through in {through:.2} s", bots[0], bots[1], bytes.len() / 1000);
    for (when, seek) in [("just after opening", opening), ("once surveyed", surveyed)] {
        println!("the worst seek {when}: {:.0} ms, 1/{:.0} of that", seek * 1000.0, through / seek);
    }
    let met = bytes.len() < 2_000_000 && opening < through / 3.0 && surveyed < through / 50.0;
    println!("under 2 MB, 1/3 and 1/50: {}", if met { "met" } else { "MISSED" });
    ExitCode::from(u8::from(!met))
}
