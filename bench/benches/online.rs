//! Real clients and a real server on bad links, timed by the wall clock. It sends signals, so it needs Unix.
//!
//! Arguments: any of `poor`, `awful`, `frozen`, `outage`, `late` and `repair`. With none, all run.

use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

use antfront_bench::seconds;
use antfront_tests::network::{Conditions, Proxy};
use antfront_tests::programs::Running;
use antfront_tests::rig::Rig;
use serde_json::Value;

type Case = (&'static str, fn() -> bool);

const CASES: [Case; 6] =
    [("poor", poor), ("awful", awful), ("frozen", frozen), ("outage", outage), ("late", late), ("repair", repair)];

/// These never end a match early.
const PEACEFUL: &[&str] = &["--strategy", "turtle"];

fn main() -> ExitCode {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = CASES.into_iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name));
    let missed = chosen.filter(|(name, run)| {
        let met = run();
        println!("{name}: {}\n", if met { "met" } else { "MISSED" });
        !met
    });
    ExitCode::from(u8::from(missed.count() > 0))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn reach(bot: &mut Running, tick: u64) -> Value {
    bot.event_where(|event| event["event"] == "status" && event["tick"].as_u64() >= Some(tick))
}

/// Plays a minute to one result. Gives the median input delay in ms, and the busier direction's bytes a second.
fn minute_on(link: Conditions) -> (f64, f64) {
    let mut rig = Rig::start(&["--time-limit", "60"]);
    let [(proxy, first), (_other, second)] = [0, 1].map(|_| Proxy::before(&rig.invite, link));
    let mut bots = [rig.bot(&first, "Ada", &[]), rig.bot(&second, "Bo", &[])];
    rig.agreed_result(&mut bots);
    let delay =
        median(bots.iter().flat_map(Running::seen).filter_map(|event| event["input_delay_ms"].as_f64()).collect());
    let traffic = proxy.traffic();
    let (up, down) = (traffic.to_server_bytes as f64 / 60.0, traffic.to_client_bytes as f64 / 60.0);
    println!("{link:?}: one result, median input delay {delay:.0} ms, {up:.0} B/s up, {down:.0} B/s down");
    (delay, up.max(down))
}

fn poor() -> bool {
    let (delay_ms, bytes_per_second) = minute_on(Conditions::POOR);
    delay_ms < f64::from(Conditions::POOR.round_trip_ms) + 100.0 && bytes_per_second < 4000.0
}

fn awful() -> bool {
    minute_on(Conditions::AWFUL).1 < 4000.0
}

fn frozen() -> bool {
    let rig = Rig::start(&[]);
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| rig.bot(&rig.invite, name, PEACEFUL));
    reach(&mut ada, 90);
    bo.signal("STOP");
    let longest_second = (0..20).map(|_| seconds(|| ada.event("status"))).fold(0.0, f64::max);
    bo.signal("CONT");
    let back = seconds(|| bo.event("rejoined"));
    let in_step = back + seconds(|| reach(&mut bo, 90 + 21 * 30));
    println!("frozen for 20 s: the other's longest second took {longest_second:.3} s");
    println!("thawed: back after {back:.2} s, and agreeing on the next hash after {in_step:.2} s");
    longest_second < 1.25 && in_step < 5.0
}

fn outage() -> bool {
    let rig = Rig::start(&["--players", "1", "--bots", "turtle"]);
    let (proxy, invite) = Proxy::before(&rig.invite, Conditions::POOR);
    let mut bot = rig.bot(&invite, "Ada", PEACEFUL);
    reach(&mut bot, 60);
    proxy.set(Conditions::CUT);
    sleep(Duration::from_secs(40));
    proxy.change_address();
    proxy.set(Conditions::POOR);
    let after_outage = seconds(|| bot.event("rejoined"));
    let after_kill = seconds_to_come_back(&mut bot, || rig.bot(&invite, "Ada", PEACEFUL));
    println!("on a poor link: back {after_outage:.2} s after a 40 s outage, and {after_kill:.2} s after a kill");
    after_outage.max(after_kill) < 5.0
}

fn seconds_to_come_back(bot: &mut Running, start: impl Fn() -> Running) -> f64 {
    bot.kill();
    seconds(|| {
        *bot = start();
        bot.event("rejoined")
    })
}

fn late() -> bool {
    let rig = Rig::start(&["--players", "1", "--bots", "turtle", "--speed", "10", "--time-limit", "1800"]);
    let (_proxy, invite) = Proxy::before(&rig.invite, Conditions { round_trip_ms: 100, ..Conditions::PERFECT });
    let start = || rig.bot(&invite, "Ada", PEACEFUL);
    let mut bot = start();
    let [early, late] = [1, 14].map(|minute| {
        reach(&mut bot, (minute - 1) * 60 * 30 + 300);
        median((0..5).map(|_| seconds_to_come_back(&mut bot, start)).collect())
    });
    println!("at 100 ms: a restarted client is back in {early:.2} s in minute 1, and {late:.2} s in minute 14");
    late < 1.0 || late <= 2.0 * early
}

fn repair() -> bool {
    let rig = Rig::start(&["--players", "1", "--bots", "turtle"]);
    // Just after a hash, which is the longest that a fault can go unseen.
    let mut bot = rig.bot(&rig.invite, "Ada", &["--corrupt-at", "90,210,330,450,570"]);
    let times = [90, 210, 330, 450, 570].map(|tick| {
        reach(&mut bot, tick);
        seconds(|| bot.event("repaired"))
    });
    let slowest = times.into_iter().fold(0.0, f64::max);
    println!("one bit flipped, five times: the slowest repair took {slowest:.2} s");
    slowest < 2.0
}
