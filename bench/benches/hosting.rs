//! A real server under many matches at once, many in a row, and kills. It reads /proc, so it needs Linux.
//!
//! Arguments: any of `crowd[=MATCHES]`, `soak[=MATCHES]` and `kills[=COUNT]`. With none, all three run.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::{Duration, Instant};

use antfront_bench::Usage;
use antfront_format::protocol::Invite;
use antfront_sim::TICKS_PER_SECOND;
use antfront_tests::network::Relay;
use antfront_tests::programs::{self, Running};
use serde_json::Value;

type Case = (&'static str, u32, fn(&Path, u32) -> bool);

const CASES: [Case; 3] = [("crowd", 100, crowd), ("soak", 1000, soak), ("kills", 10, kills)];

fn main() -> ExitCode {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut all_met = true;
    for (name, default_count, run) in CASES {
        let count = asked.iter().find_map(|word| word.strip_prefix(name));
        if asked.is_empty() || count.is_some() {
            let count = count.and_then(|count| count.strip_prefix('=')).map_or(default_count, |n| n.parse().unwrap());
            let met = run(tempfile::tempdir().unwrap().path(), count);
            println!("{name}: {}\n", if met { "met" } else { "MISSED" });
            all_met &= met;
        }
    }
    ExitCode::from(u8::from(!all_met))
}

/// A server whose matches are one client against a bot.
fn start(folder: &Path, flags: &str) -> (Running, Value) {
    let mut command = programs::server(&folder.join("data"));
    command.current_dir(folder).args(["--players", "1", "--bots", "open"]).args(flags.split_whitespace());
    let mut server = Running::spawn(&mut command);
    let listening = server.event("listening");
    (server, listening)
}

fn invite(listening: &Value) -> Invite {
    listening["invite"].as_str().unwrap().parse().unwrap()
}

fn join(folder: &Path, invite: &Invite, index: u32) -> Running {
    let (invite, code) = (invite.to_string(), format!("m{index}"));
    let arguments = ["bot", &invite, "--json", "--strategy", "open", "--match", &code];
    Running::spawn(programs::client(&folder.join(&code)).args(arguments))
}

/// Each match starts with its 1,000 ants, and sends them to fight. The clients simulate on this machine too.
/// Every other one is on a WebSocket, and one visitor downloads the game over and over.
fn crowd(folder: &Path, count: u32) -> bool {
    let rules = "[colony]\nworkers = 100\nsoldiers = 400\nmax_ants = 500\nqueen_food = 100\n";
    std::fs::write(folder.join("rules.toml"), rules).unwrap();
    std::fs::write(
        folder.join("server.toml"),
        "rules = 'rules.toml'\n[limits]\nmax_matches = 2000\nexempt_loopback_tcp = true",
    )
    .unwrap();
    let (mut server, listening) = start(folder, "--config server.toml");
    let empty = Usage::of(&server);
    let (direct, address) = (invite(&listening), invite(&listening).address().parse().unwrap());
    let without_udp = Relay::to(address);
    let ways = [without_udp.before(&direct), direct];
    let join_in_turn = |index| (join(folder, &ways[index as usize % 2], index), server.event("match_started")).0;
    let mut clients: Vec<_> = (0..count).map(join_in_turn).collect();
    let is_on_tcp = |client: &mut Running| client.event("status")["transport"] == "websocket";
    let on_tcp = clients.iter_mut().map(is_on_tcp).filter(|&it| it).count();
    let ticks = || {
        let listed = programs::run(programs::server(&folder.join("data")).args(["admin", "list"])).json();
        let ticks = listed["matches"].as_array().unwrap().iter().map(|row| row["tick"].as_f64().unwrap());
        (ticks.collect::<Vec<_>>(), Instant::now(), Usage::of(&server))
    };
    sleep(Duration::from_secs(15));
    let (first_ticks, began, before) = ticks();
    let megabytes = download_until(address, began + Duration::from_secs(30)) as f64 / 1e6;
    let (last_ticks, ended, after) = ticks();

    let seconds = (ended - began).as_secs_f64();
    let played = first_ticks.iter().zip(&last_ticks).map(|(first, last)| (last - first) / f64::from(TICKS_PER_SECOND));
    let slowest = played.fold(f64::MAX, f64::min);
    let cores = (after.cpu_seconds - before.cpu_seconds) / seconds;
    println!("{on_tcp} were on a WebSocket, and {megabytes:.0} MB of the page were downloaded meanwhile");
    println!("{count} matches: in {seconds:.1} s the slowest played {slowest:.1} s");
    println!("the server used {cores:.2} cores; at that cost two would hold {:.0}", 2.0 * f64::from(count) / cores);
    println!(
        "{:.2} MB a match, above {:.1} MB",
        (after.memory_mb - empty.memory_mb) / f64::from(count),
        empty.memory_mb
    );
    // The list is refreshed once a second.
    last_ticks.len() == count as usize && slowest > seconds - 1.5
}

/// Gives the bytes that came.
fn download_until(server: SocketAddr, end: Instant) -> usize {
    let get = |path: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(server).unwrap(), Vec::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        answer
    };
    let about: Value = serde_json::from_slice(get("/_/about").rsplit(|&byte| byte == b'\n').next().unwrap()).unwrap();
    let page = about["page"].as_str().expect("build the server with --features antfront-server/page");
    let mut bytes = 0;
    while Instant::now() < end {
        bytes += get(&format!("/_/page/{page}/game_bg.wasm")).len();
        sleep(Duration::from_millis(100));
    }
    bytes
}

fn soak(folder: &Path, count: u32) -> bool {
    let (server, listening) = start(folder, "--time-limit 2 --speed 100");
    let mut usages = Vec::new();
    for index in 1..=count {
        assert_eq!(join(folder, &invite(&listening), index).finish().status, Some(0));
        if index.is_multiple_of(count / 5) {
            // Long enough for the last connection and its files to be let go.
            sleep(Duration::from_secs(7));
            let usage @ Usage { memory_mb, threads, files, .. } = Usage::of(&server);
            println!("after {index} matches: {memory_mb:.1} MB, {threads} threads, {files} open files");
            usages.push(usage);
        }
    }
    let (first, last) = (usages[0], usages[usages.len() - 1]);
    last.memory_mb < 1.2 * first.memory_mb && last.threads <= first.threads && last.files <= first.files
}

fn kills(folder: &Path, count: u32) -> bool {
    let (mut server, listening) = start(folder, "");
    let again = format!("--listen {}", listening["address"].as_str().unwrap());
    let mut client = join(folder, &invite(&listening), 0);
    let (mut most_lost, mut slowest_return) = (f64::MIN, 0.0f64);
    let mut played = 0.0;
    for kill in 0..count {
        let status = client.event_where(|it| it["event"] == "status" && it["tick"].as_f64() > Some(played + 90.0));
        let since_status = Duration::from_millis(u64::from(kill) * 617 % 1000);
        sleep(since_status);
        server.kill();
        played = status["tick"].as_f64().unwrap() + since_status.as_secs_f64() * f64::from(TICKS_PER_SECOND);
        let journal = folder.join("data/replays").read_dir().unwrap().next().unwrap().unwrap().path();
        let stored = antfront::tools::open_replay(&journal).unwrap().last_tick();
        most_lost = most_lost.max((played - f64::from(stored)) / f64::from(TICKS_PER_SECOND));
        sleep(Duration::from_millis(u64::from(kill) * 1371 % 7000));
        let restarted = Instant::now();
        server = start(folder, &again).0;
        client.event("rejoined");
        slowest_return = slowest_return.max(restarted.elapsed().as_secs_f64());
    }
    println!(
        "{count} kills: at most {most_lost:.2} s not yet stored; the player was back within {slowest_return:.2} s"
    );
    most_lost <= 2.0 && slowest_return <= 5.0
}
