//! The size of a 15-minute replay, and the cost of seeking in it beside the cost of playing it through.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use antfront::playback::Playback;
use antfront_shared::bots::Bot;
use antfront_shared::replay::{End, Header, Player, Replay, Writer};
use antfront_shared::{ColonyId, MapKind, Rules, Setup, TeamId, TickInputs, World};

/// With the default rules, but for a queen who outlives the time limit.
fn record(bots: [&str; 2]) -> Vec<u8> {
    let mut rules = Rules::default();
    rules.raid.queen_health *= 1000;
    let setup = Setup::generate(rules, MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1).unwrap();
    let players = bots.map(|name| Player { name: name.into(), bot: true }).into();
    let mut world = World::new(setup.clone()).unwrap();
    let mut writer = Writer::new(&Header::new("bench", 0, players, setup), &world);
    while world.outcome().is_none() {
        let mut inputs = TickInputs::default();
        for (name, colony) in bots.into_iter().zip([ColonyId(0), ColonyId(1)]) {
            let commands = Bot::new(name.parse().unwrap(), colony).commands(&world);
            inputs.commands.extend(commands.into_iter().map(|command| (colony, command)));
        }
        world.step(&inputs);
        writer.record(&inputs, &world);
    }
    writer.end(End::of(&world).unwrap());
    writer.take()
}

/// The best of three, which leaves out the machine's other work.
fn time(mut work: impl FnMut() -> Duration) -> f64 {
    (0..3).map(|_| work().as_secs_f64()).fold(f64::MAX, f64::min)
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

/// The dearest ticks to seek to are those just before a snapshot.
fn worst(replay: &Replay, period: u32, mut seek: impl FnMut(u32) -> Duration) -> f64 {
    let ticks = (period - 1..replay.last_tick()).step_by(period as usize).chain([replay.last_tick()]);
    ticks.map(|tick| time(|| seek(tick))).fold(0.0, f64::max)
}

fn main() -> ExitCode {
    let mut all_met = true;
    println!(
        "| Bots | Size | Playing through | Worst seek on opening | Worst seek once surveyed |\n|---|---|---|---|---|"
    );
    for bots in [["adaptive", "pulser"], ["open", "open"], ["boomer", "turtle"]] {
        let bytes = record(bots);
        let replay = Replay::read(&bytes[..]).unwrap();
        let through = time(|| timed(|| replay.verify()));
        let opening = worst(&replay, 3600, |tick| {
            let mut playback = Playback::new(replay.clone()).unwrap();
            timed(|| playback.seek(tick))
        });
        let mut playback = Playback::new(replay.clone()).unwrap();
        while !playback.survey().done {
            std::thread::sleep(Duration::from_millis(10));
        }
        let surveyed = worst(&replay, 60, |tick| {
            playback.seek(0);
            timed(|| playback.seek(tick))
        });
        let share = |seek: f64| format!("{:.0} ms, 1/{:.1}", seek * 1000.0, through / seek);
        let (kb, opening_share, surveyed_share) = (bytes.len() / 1000, share(opening), share(surveyed));
        println!("| {} | {kb} kB | {through:.2} s | {opening_share} | {surveyed_share} |", bots.join(", "));
        all_met &= kb < 2000 && opening < through / 3.0 && surveyed < through / 50.0;
    }
    println!("\nUnder 2 MB, 1/3 and 1/50: {}", if all_met { "met" } else { "MISSED" });
    ExitCode::from(u8::from(!all_met))
}
