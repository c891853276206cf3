//! One player: skirmishes, settings and replays.

use antfront_shared::clock::Clock;
use antfront_shared::replay::Recorded;
use antfront_shared::{Caste, ColonyId, Command, MapKind};
use antfront_tests::programs::{self, eventually};

use super::desktop::{Desktop, Home, Seen};

const OPEN_SOLDIERS: Command = Command::Door { chamber: Caste::Soldier, toward: Some(ColonyId(1)) };

#[track_caller]
fn wait_until_recorded(home: &Home, command: Command) {
    eventually("the command in the replay", || {
        let is_it = |recorded: &Recorded| (recorded.colony, recorded.command) == (ColonyId(0), command);
        home.replays().iter().any(|(_, replay)| replay.commands().iter().any(is_it)).then_some(())
    });
}

#[test]
fn door_keys_reach_the_replay() {
    let (desktop, home) = (Desktop::new(), Home::new(None));
    let window = desktop.open(&home, 0, &["play", "--bot", "turtle", "--map", "pond", "--seed", "7"]);
    window.sees("door soldier");
    assert!(!window.look().has("tutorial"), "`play` must not stop to offer the tutorial");
    window.press("2");
    wait_until_recorded(&home, OPEN_SOLDIERS);
    window.press("space");
    wait_until_recorded(&home, Command::Door { chamber: Caste::Soldier, toward: None });

    window.press("Escape");
    window.click("Resign");
    window.click("Yes");
    window.sees("WHY YOU LOST");
    assert_eq!(home.verified_match()["winner"], 2);
    let setup = home.replays()[0].1.header().setup.clone();
    assert_eq!((setup.map.kind, setup.seed), (Some(MapKind::Pond), 7));
}

#[test]
fn a_skirmish_leads_from_the_menu_to_its_result_and_a_rematch() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let window = desktop.open(&home, 0, &[]);
    for name in ["Skirmish", "Passes", "Add a colony", "time limit list", "1 minute", "4×", "Start"] {
        window.click(name);
    }
    window.sees("had the larger harvest, at 1:00");
    let verified = home.verified_match();
    assert_eq!((&verified["ticks"], &verified["complete"]), (&1800.into(), &true.into()));

    window.click("Rematch");
    let setups = eventually("the rematch's replay", || {
        <[_; 2]>::try_from(home.replays()).ok().map(|both| both.map(|(_, replay)| replay.header().setup.clone()))
    });
    assert_ne!(setups[0].seed, setups[1].seed);
    assert!(setups.iter().all(|setup| setup.teams.len() == 3 && setup.map.kind == Some(MapKind::Passes)));
    window.no_longer_sees("Rematch");
}

#[test]
fn damaged_settings_are_set_aside_and_a_key_bound_by_keyboard_lasts() {
    let (desktop, home) = (Desktop::new(), Home::new(Some("volume = = 3")));
    let window = desktop.open(&home, 0, &[]);
    window.sees("settings.damaged-1.toml");
    window.sees("Welcome");
    window.press("Escape");
    window.no_longer_sees("Welcome");
    for _ in ["Skirmish", "Host", "Join", "Tutorial", "Replays", "Lab", "Settings"] {
        window.press("Down");
    }
    window.press("Return");
    window.click("Low detail");
    window.click("Keys");
    window.click("key for Soldiers' door");
    window.press("k");
    let saved = || std::fs::read_to_string(home.path().join("settings.toml")).ok();
    eventually("the key in the file", || saved().filter(|text| text.contains("door-soldier = \"K\"")));
    drop(window);

    let window = desktop.open(&home, 0, &["play", "--bot", "turtle"]);
    window.sees("door soldier");
    window.press("k");
    wait_until_recorded(&home, OPEN_SOLDIERS);
}

/// The time on the viewer's clock, which reads "1:05 / 7:30".
fn playhead(seen: &Seen) -> Option<u32> {
    let time = |text: &str| text.split_once(" / ")?.0.parse::<Clock>().ok().filter(|_| text.contains(':'));
    seen.find(|text| time(text).is_some()).and_then(|(text, _)| time(text)).map(|clock| clock.0)
}

#[test]
fn a_listed_replay_is_dragged_both_ways_and_played_on_from_there() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let bots_alone =
        ["--players", "0", "--bots", "rusher,pulser", "--time-limit", "180", "--speed", "100", "--matches", "1"];
    let played = programs::run(programs::server(home.path()).args(bots_alone));
    assert_eq!(played.status, Some(0), "{played:?}");
    let original = home.replays().remove(0).1;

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
