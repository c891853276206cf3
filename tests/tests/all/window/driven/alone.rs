//! One player: skirmishes and settings.

use antfront_format::replay::Recorded;
use antfront_sim::{Caste, ColonyId, Command, MapKind, SiteId};
use antfront_tests::programs::eventually;

use super::desktop::{Desktop, Home};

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
fn a_mix_feeds_its_chambers_in_turn_and_the_doors_shut_behind_all_the_fighters() {
    let (desktop, home) = (Desktop::new(), Home::new(None));
    let window = desktop.open(&home, 0, &["play", "--bot", "turtle", "--seed", "7"]);
    for name in ["feed spitter", "feed major", "send all", "send to Turtle bot's nest"] {
        window.click(name);
    }
    wait_until_recorded(&home, OPEN_SOLDIERS);
    wait_until_recorded(&home, Command::Door { chamber: Caste::Soldier, toward: None });
    for feeds in [Caste::Spitter, Caste::Major] {
        wait_until_recorded(&home, Command::Gather { chamber: Caste::Worker, site: SiteId(0), feeds });
    }
}

#[test]
fn a_skirmish_leads_from_the_menu_to_its_result_and_a_rematch() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let window = desktop.open(&home, 0, &[]);
    for name in ["Skirmish", "map list", "Passes", "Add a colony", "time limit list", "1 minute", "4×", "seed field"] {
        window.click(name);
    }
    window.press("ctrl+a");
    window.enter("7");
    window.click("Start");
    window.sees(", at 1:00.");
    let verified = home.verified_match();
    assert_eq!((&verified["ticks"], &verified["complete"]), (&1800.into(), &true.into()));

    window.click("Rematch");
    let setups = eventually("the rematch's replay", || {
        <[_; 2]>::try_from(home.replays()).ok().map(|both| both.map(|(_, replay)| replay.header().setup.clone()))
    });
    let seeds = setups.each_ref().map(|setup| setup.seed);
    assert_eq!(seeds.iter().filter(|&&seed| seed == 7).count(), 1, "{seeds:?}");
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
    for _ in ["Skirmish", "Challenges", "Host", "Host on a server", "Join", "Tutorial", "Replays", "Lab", "Settings"] {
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

    let window = desktop.open(&home, 0, &["play", "--bot", "turtle", "--seed", "7"]);
    window.sees("door soldier");
    window.press("k");
    wait_until_recorded(&home, OPEN_SOLDIERS);
}

#[test]
fn a_player_who_resigns_among_several_bots_is_told_why_and_can_watch_them_play_on() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let window = desktop.open(&home, 0, &["play", "--bot", "turtle,turtle", "--seed", "7"]);
    window.sees("Sky bot");
    window.press("Escape");
    for name in ["Resign", "Yes", "What went wrong?"] {
        window.click(name);
    }
    window.sees("Nothing had gone far wrong yet");
    window.click("Watch the rest");
    window.sees("The others play on");
    assert!(!window.look().has("Paused"), "the menu's pause outlasted the vote of the one who made it");
}

#[test]
fn a_chamber_is_chosen_from_the_tray_of_traits() {
    let (desktop, home) = (Desktop::new(), Home::new(None));
    let window = desktop.open(&home, 0, &["play", "--challenge", "digging"]);
    window.sees("Enlarge 3 chambers");
    window.click("dig");
    window.click("dig worker");
    wait_until_recorded(&home, Command::Gather { chamber: Caste::Worker, site: SiteId(5), feeds: Caste::Worker });
    window.sees("Dig for trail");
}

#[test]
fn a_medal_is_shown_at_the_end_of_a_challenge_and_kept() {
    let (desktop, home) = (Desktop::new(), Home::new(None));
    let file = home.path().join("snack.toml");
    let challenge = "name = 'snack'\ntitle = 'Snack'\nbrief = 'Wait.'\nmap = 'gully'\nants = { worker = 9 }\n\
        goal = { kind = 'harvest', amount = 2 }\nmedals = { by = 'time', bronze = 60, silver = 30, gold = 1 }";
    std::fs::write(&file, challenge).unwrap();
    let window = desktop.open(&home, 0, &["play", "--challenge", file.to_str().unwrap()]);
    window.sees("Silver medal");
    assert!(std::fs::read_to_string(home.path().join("medals.json")).unwrap().contains("silver"));
    window.click("Challenges");
    window.click("Big game");
    window.click("Play");
    window.sees("Kill 3 creatures");
}
