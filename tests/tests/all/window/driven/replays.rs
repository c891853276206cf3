//! The list of replays, and the viewer.

use std::fs;
use std::path::PathBuf;

use antfront_format::replay::Replay;
use antfront_sim::clock::Clock;
use antfront_tests::programs::{self, eventually};

use super::desktop::{Desktop, Home, Seen};

fn record_a_match(home: &Home) -> (PathBuf, Replay) {
    let bots_alone =
        ["--players", "0", "--bots", "rusher,pulser", "--time-limit", "180", "--speed", "100", "--matches", "1"];
    let played = programs::run(programs::server(home.path()).args(bots_alone));
    assert_eq!(played.status, Some(0), "{played:?}");
    home.replays().remove(0)
}

/// The time on the viewer's clock, which reads "1:05 / 7:30".
fn playhead(seen: &Seen) -> Option<u32> {
    let time = |text: &str| text.split_once(" / ")?.0.parse::<Clock>().ok().filter(|_| text.contains(':'));
    seen.find(|text| time(text).is_some()).and_then(|(text, _)| time(text)).map(|clock| clock.0)
}

#[test]
fn a_listed_replay_is_dragged_both_ways_and_played_on_from_there() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let original = record_a_match(&home).1;
    let window = desktop.open(&home, 0, &[]);
    for name in ["Replays", "Watch", "Pause"] {
        window.click(name);
    }
    let [x, y] = window.point_at("timeline");
    window.input(&["mousedown", "1"]);
    let middle = window.wait("the middle", |seen| playhead(seen).filter(|&tick| tick > original.last_tick() / 3));
    window.move_pointer([x - 80, y]);
    window.input(&["mouseup", "1"]);
    let earlier = window.wait("an earlier time", |seen| playhead(seen).filter(|&tick| tick < middle));

    window.click("Play from here");
    window.click("Start");
    let from_there = || home.replays().into_iter().map(|(_, replay)| replay).find(|replay| replay.first_tick() > 0);
    let branch = eventually("the new match's replay", from_there);
    let start = branch.first_tick();
    assert_eq!(start / 30, earlier / 30);
    assert_eq!(branch.world_at(start).unwrap().hash(), original.world_at(start).unwrap().hash());
}

#[test]
fn a_dropped_file_opens_and_says_where_it_is_damaged() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let (sound, damaged, junk) =
        (record_a_match(&home).0, home.path().join("abîmé.antreplay"), home.path().join("junk"));
    let mut bytes = fs::read(&sound).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&damaged, bytes).unwrap();
    fs::write(&junk, "neither a replay nor a scenario").unwrap();

    let window = desktop.open(&home, 0, &[]);
    window.drop_file(&junk);
    window.sees("junk: ");
    window.drop_file(&sound);
    window.sees("Rusher bot");
    window.press("bracketright");
    // All in one frame.
    window.input(&["key", "--delay", "0", "--repeat", "4", "bracketright"]);
    window.sees("32×");
    window.sees("The end");
    window.drop_file(&damaged);
    window.sees("1×");
    window.input(&["key", "--delay", "0", "--repeat", "20", "shift+period"]);
    window.sees("Damaged replay");
}
