//! Files that released versions wrote. If one of these fails, change the code and never the file.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use antfront::tools::input;
use antfront::tools::open_replay;
use antfront_server::config::{Flags, Settings};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Caste, Event, MapKind, Rules, Setup};
use antfront_tests::folders;
use antfront_tests::programs::{self, Running};
use serde_json::{Value, json};

fn releases() -> Vec<PathBuf> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let releases: Vec<_> = corpus.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

/// Each replay's last tick and hash, by its path.
fn hashes(release: &Path) -> BTreeMap<String, Value> {
    serde_json::from_slice(&fs::read(release.join("hashes.json")).unwrap()).unwrap()
}

#[test]
fn every_released_replay_plays_to_its_hash() {
    let (mut biters, mut maps, mut endings) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let (mut notes, mut orders, mut events) = (HashSet::new(), HashSet::new(), HashSet::new());
    for release in releases() {
        for (path, expected) in hashes(&release) {
            let replay = open_replay(&release.join(&path)).unwrap();
            let played = replay.play(|world| {
                for event in world.events() {
                    events.insert(std::mem::discriminant(event));
                    if let Event::Bite { caste, .. } = event {
                        biters.insert(caste.name());
                    }
                }
            });
            for world in [played, replay.world_at(replay.last_tick())].map(|world| world.expect(&path)) {
                assert_eq!(json!({ "ticks": world.tick(), "hash": world.hash().to_string() }), expected, "{path}");
            }
            maps.extend(replay.header().setup.map.kind.map(MapKind::name));
            endings.extend(replay.end().map(|end| end.by.name()));
            notes.extend(replay.notes().iter().map(|(_, note)| std::mem::discriminant(note)));
            orders.extend(replay.commands().iter().map(|it| std::mem::discriminant(&it.command.order())));
        }
    }
    assert_eq!((biters.len(), maps.len()), (Caste::ALL.len(), MapKind::ALL.len()), "{biters:?} on {maps:?}");
    assert_eq!((endings.len(), notes.len(), orders.len(), events.len()), (6, 13, 3, 11), "{endings:?}");
}

#[test]
fn every_released_configuration_means_what_it_says() {
    fn assert_holds(in_force: &Value, written: &Value) {
        for (key, value) in written.as_object().unwrap() {
            match key.as_str() {
                "limits" => assert_holds(&in_force[key], value),
                "data_dir" | "rules" => assert!(in_force[key].as_str().unwrap().ends_with(value.as_str().unwrap())),
                "password" => {}
                _ => assert_eq!(&in_force[key], value, "{key}"),
            }
        }
    }
    for release in releases() {
        let path = release.join("server.toml");
        let written: Value = TextFile::read("server.toml", fs::File::open(&path).unwrap()).unwrap().parse().unwrap();
        let (settings, config) = Settings::load(&Flags { config: Some(path), ..Flags::default() }).unwrap();
        assert_holds(&json!(settings), &written);
        assert_eq!(config.password.as_deref(), written["password"].as_str());
        let played_under = open_replay(&release.join("replays/own-rules.antreplay")).unwrap();
        let Setup { revision, rules, .. } = &played_under.header().setup;
        assert_eq!(Rules { time_limit_seconds: rules.time_limit_seconds, ..config.rules.of(*revision) }, *rules);
    }
}

#[test]
fn every_released_scenario_sets_up_its_armies() {
    for release in releases() {
        let world = input::scenario(&release.join("scenario.toml")).unwrap().world(Rules::default(), 1).unwrap();
        let majors = 96 / world.rules().castes[Caste::Major].food;
        assert_eq!((world.survivors(), world.last_tick()), (vec![12, majors, 7], 615));
        assert_eq!((world.ants().iter().filter(|ant| ant.health == 1234).count(), world.map().obstacles.len()), (7, 1));
    }
}

#[test]
fn a_real_server_and_its_player_finish_every_released_saved_match() {
    for release in releases() {
        let scratch = tempfile::tempdir().unwrap();
        let [data, home] = ["saved", "home"].map(|part| {
            folders::copy(&release.join(part), &scratch.path().join(part));
            scratch.path().join(part)
        });
        let (_, saved) = hashes(&release).into_iter().find(|(path, _)| path.starts_with("saved/")).unwrap();
        let mut server = Running::spawn(&mut programs::server(&data));
        let invite = server.event("listening")["invite"].as_str().unwrap().to_owned();
        let old_invite = fs::read_to_string(release.join("invite.txt")).unwrap();
        assert_eq!(invite.split_once('#').unwrap().1, old_invite.split_once('#').unwrap().1, "the key is the same");
        let join = ["bot", &invite, "--json", "--name", "Zoë", "--match", "league", "--password", "sesame"];
        let mut player = Running::spawn(programs::client(&home).args(join));
        assert_eq!(player.event("joined")["colony"], 1);

        assert!(server.event("match_resumed")["tick"].as_u64() >= saved["ticks"].as_u64());
        let ended = server.event("match_ended");
        programs::assert_one_result(&ended, &mut [player]);
        let bans: Value = serde_json::from_slice(&fs::read(release.join("saved/bans.json")).unwrap()).unwrap();
        let unbanned =
            programs::run(programs::server(&data).args(["admin", "unban", bans["keys"][0].as_str().unwrap()]));
        assert_eq!(unbanned.status, Some(0), "{unbanned:?}");
        let replay = open_replay(ended["replay"].as_str().unwrap().as_ref()).unwrap();
        let resumed_from = replay.world_at(saved["ticks"].as_u64().unwrap() as u32).unwrap();
        assert_eq!(resumed_from.hash().to_string(), saved["hash"]);
        assert_eq!(home.join("replays").read_dir().unwrap().count(), 1, "the player's replay goes on in its file");
    }
}
