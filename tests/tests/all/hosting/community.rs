//! What a ladder and a host learn of who played, and of who did what.

use std::fs;

use antfront_tests::rig::Folders;
use serde_json::{Value, json};

#[test]
fn the_events_say_who_came_who_played_and_who_left() {
    let mut host = Folders::default().start("--players 1 --bots turtle --speed 100 --time-limit 20 --map pond");
    let _ada = host.join("<b>Ada", "");
    let joined = host.server.event("player_joined");
    assert_eq!((&joined["match"], &joined["name"]), (&json!("main"), &json!("<b>Ada")));
    let end = host.server.event("match_ended");
    let ada = json!({ "name": "<b>Ada", "key": joined["key"], "team": 1, "bot": false });
    assert_eq!(end["players"], json!([ada, { "name": "turtle", "key": null, "team": 2, "bot": true }]));
    assert_eq!(host.server.event("player_left")["key"], joined["key"]);
}

#[test]
fn a_challenges_rival_goes_by_its_own_name() {
    let mut host = Folders::default().start("--challenge soldiers --speed 100");
    let _ada = host.join("Ada", "");
    assert_eq!(host.server.event("match_ended")["players"][1]["name"], "Wild ants");
}

#[test]
fn old_bans_open_beside_new_ones_and_each_deed_is_logged() {
    let (site, key) = (Folders::default(), "f13052efe3549df2d99b83120ee7e69c");
    fs::create_dir(site.data()).unwrap();
    fs::write(
        site.data().join("bans.json"),
        json!({ "version": 1, "keys": [key], "addresses": ["192.0.2.1"] }).to_string(),
    )
    .unwrap();
    let mut host = site.start("");
    assert_eq!(site.admin(&["ban", "203.0.113.7/24", "--for", "2h", "--reason", "a\nb\u{1b}"]).status, Some(0));
    assert_eq!(site.admin(&["ban", "Ada", "--for", "2"]).status, Some(2));
    host.server.kill();

    let _host = site.start("");
    let listed = site.admin(&["bans", "--json"]).json();
    let bans = listed["bans"].as_array().unwrap();
    assert_eq!(Vec::from_iter(bans.iter().map(|ban| &ban["target"])), [key, "192.0.2.1", "203.0.113.0/24"]);
    assert_eq!(bans[2]["until"].as_i64().unwrap() - bans[2]["since"].as_i64().unwrap(), 7200);
    let logged: Value = serde_json::from_slice(&fs::read(site.data().join("moderation.log")).unwrap()).unwrap();
    assert_eq!(logged["did"], "Banned range 203.0.113.0/24 for 2 hours. The reason: a b");
    let status = &site.admin(&["status", "--json"]).json()["status"];
    assert_eq!((&status["draining"], &status["matches"]), (&json!(false), &json!(0)));
}
