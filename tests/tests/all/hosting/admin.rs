//! The host's commands.

use antfront::home::Home;
use antfront::net::Client;
use antfront_client_core::{Connection, JoinOptions};
use antfront_tests::programs::{Running, eventually};
use serde_json::{Value, json};

use super::{Folders, assert_one_result, play_past};

#[track_caller]
fn order(site: &Folders, words: &[&str]) -> Value {
    let answered = site.admin(words);
    assert_eq!(answered.status, Some(0), "{answered:?}");
    answered.json()
}

#[track_caller]
fn assert_refused(mut bot: Running, reason: &str) {
    let finished = bot.finish();
    assert!(finished.status == Some(1) && finished.stderr.contains(reason), "{finished:?}");
}

fn people(site: &Folders, count: usize) -> Vec<Value> {
    let listed = || order(site, &["list"])["matches"][0]["people"].as_array().cloned();
    eventually("the list", || listed().filter(|people| people.len() == count))
}

#[test]
fn the_host_lists_kicks_and_ends() {
    let site = Folders::default();
    let mut host = site.start("");
    let [mut ada, bo] = ["ada", "bo"].map(|name| host.join(name, ""));
    play_past(&mut ada, 30);
    let listed = people(&site, 2).into_iter().find(|person| person["name"] == "bo").unwrap();
    order(&site, &["kick", &listed["id"].to_string()]);
    assert_refused(bo, "kicked");
    let unknown = site.admin(&["end", "other"]);
    assert!(unknown.status == Some(1) && unknown.stderr.contains("no match"), "{unknown:?}");

    order(&site, &["end", "MAIN"]);
    let ended = host.server.event("match_ended");
    assert_eq!(ended["winner"], json!(null));
    assert_one_result(&ended, &mut [ada]);
}

#[test]
fn what_the_host_says_reaches_the_chat() {
    let site = Folders::default();
    let host = site.start("");
    let client =
        Client::join(JoinOptions::new(host.get("invite").parse().unwrap(), "ada"), &Home::at(site.root().into()));
    people(&site, 1);
    order(&site, &["say", "back in five"]);
    eventually("the chat", || client.view().chat.iter().any(|line| line.text.contains("back in five")).then_some(()));
}

#[test]
fn a_ban_is_by_key_unless_the_address_is_asked_for_and_outlasts_a_restart() {
    let site = Folders::default();
    let host = site.start("--players 4");
    let pest = host.join("pest", "");
    let key = people(&site, 1)[0]["key"].as_str().unwrap().to_owned();
    order(&site, &["ban", "pest"]);
    assert_refused(pest, "banned");
    eventually("the ban to be saved", || site.data().join("bans.json").exists().then_some(()));
    drop(host);

    let host = site.start("--players 4");
    assert_refused(host.join("pest", ""), "banned");
    let _housemate = host.join("housemate", "");
    people(&site, 1);
    order(&site, &["unban", &key]);
    order(&site, &["ban", "housemate", "--address"]);
    assert_refused(host.join("pest", ""), "banned");
    order(&site, &["unban", "127.0.0.1"]);
    host.join("pest", "").event("joined");
}

#[test]
fn a_drained_server_finishes_its_match_starts_no_other_and_exits() {
    let site = Folders::default();
    let mut host = site.start("--players 1 --bots open");
    let mut ada = host.join("ada", "");
    let tick = play_past(&mut ada, 30);
    order(&site, &["drain"]);
    assert_refused(host.join("bo", "--match late"), "closing");
    play_past(&mut ada, tick + 60);
    order(&site, &["end", "main"]);
    assert_one_result(&host.server.event("match_ended"), &mut [ada]);
    assert_eq!(host.server.finish().status, Some(0));
    assert!(site.admin(&["list"]).stderr.contains("no server is running"));
}

#[test]
fn a_running_server_that_is_out_of_reach_is_not_said_to_be_stopped() {
    let site = Folders::default();
    let _host = site.start("");
    let path = site.data().join("admin.json");
    let mut access: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    // Nothing can listen there.
    access["port"] = 0.into();
    std::fs::write(path, access.to_string()).unwrap();
    let failed = site.admin(&["list"]);
    assert!(failed.status == Some(1) && failed.stderr.contains("If it is in a container"), "{failed:?}");
}

#[test]
fn a_command_without_the_data_folders_token_is_refused() {
    let (site, stranger) = (Folders::default(), Folders::default());
    let host = site.start("");
    let mut access: Value = serde_json::from_slice(&std::fs::read(site.data().join("admin.json")).unwrap()).unwrap();
    access["token"] = "0".repeat(64).into();
    std::fs::create_dir(stranger.data()).unwrap();
    std::fs::write(stranger.data().join("admin.json"), access.to_string()).unwrap();
    let refused = stranger.admin(&["drain"]);
    assert!(refused.status == Some(1) && refused.stderr.contains("token"), "{refused:?}");
    host.join("ada", "").event("joined");
}
