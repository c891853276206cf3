//! The list of replays, and the viewer.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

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

#[test]
fn a_bookmark_and_a_title_are_kept_and_a_deleted_replay_is_gone() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let file = record_a_match(&home).0;
    let window = desktop.open(&home, 0, &["replay", file.to_str().unwrap(), "--at", "1:30"]);
    window.click("Pause");
    window.click("Bookmark");
    let marked = window.wait("the playhead", playhead);
    drop(window);

    let window = desktop.open(&home, 0, &[]);
    for name in ["Replays", "Rename or delete", "title field"] {
        window.click(name);
    }
    window.enter("Friday");
    window.sees("Friday");
    for name in ["Watch", "Moments"] {
        window.click(name);
    }
    window.sees("Bookmark");
    window.sees(&Clock(marked).to_string());
    drop(window);

    let window = desktop.open(&home, 0, &[]);
    for name in ["Replays", "Rename or delete", "Delete", "Yes"] {
        window.click(name);
    }
    window.no_longer_sees("Friday");
    assert!(!file.exists());
}

#[test]
fn a_clip_of_five_seconds_is_drawn_with_no_display_in_under_ten_megabytes() {
    let home = Home::of("Ada");
    let (replay, gif) = (record_a_match(&home).0, home.path().join("clash.gif"));
    let mut clip = programs::client(home.path());
    clip.arg("clip").arg(replay).args(["--at", "2:00", "--seconds", "5", "--out"]).arg(&gif);
    let drawn = programs::run(clip.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert_eq!(drawn.status, Some(0), "{drawn:?}");
    assert!(fs::metadata(&gif).unwrap().len() < 10_000_000);
    // For each frame: its hundredths of a second, and its number of colours.
    let frames = programs::run(Command::new("identify").args(["-format", "%T %k\n"]).arg(&gif)).stdout;
    let frames: Vec<Vec<u32>> = frames.lines().map(|line| line.split(' ').flat_map(str::parse).collect()).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame[0]).sum()), (100, 500));
    assert!(frames[0][1] > 100 && frames.iter().all(|frame| frame[1] > 1), "{frames:?}");
}

#[test]
fn a_file_or_an_invite_opens_with_no_command() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let corpus = crate::replays::corpus::release("0.2.0");
    let rig = antfront_tests::rig::Rig::start(&["--password", "aphid"]);
    let path = |name: &str| corpus.join(name).to_str().unwrap().to_owned();
    for (given, shown) in [
        (path("replays/late-join.antreplay"), "/ 1:00"),
        (path("challenge.toml"), "Μυρμήγκια"),
        (path("rules.toml"), "no scenario, challenge or map"),
        (rig.get("link").to_owned(), "needs a password"),
    ] {
        desktop.open(&home, 0, &[&given]).sees(shown);
    }
}
