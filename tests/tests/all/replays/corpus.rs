//! Files that released versions wrote. If one of these fails, change the code and never the file.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use antfront::tools::input;
use antfront::tools::open_replay;
use antfront_server::config::{Flags, Settings};
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::text_file::TextFile;
use antfront_sim::{Caste, Event, MapKind, MapPlan, Rules, Setup, Size};
use antfront_tests::folders;
use antfront_tests::programs::{self, Running};
use serde_json::{Value, json};

pub fn release(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(version)
}

fn releases() -> Vec<PathBuf> {
    let releases: Vec<_> = release("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

/// Each replay's last tick and hash, by its path.
pub fn hashes(release: &Path) -> BTreeMap<String, Value> {
    serde_json::from_slice(&fs::read(release.join("hashes.json")).unwrap()).unwrap()
}

#[test]
fn every_released_replay_plays_to_its_hash() {
    let (mut biters, mut maps, mut endings) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut sizes = BTreeSet::new();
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
            let Setup { map, size, revision, .. } = &replay.header().setup;
            maps.insert((*revision, map.name().to_owned()));
            sizes.insert(*size);
            endings.extend(replay.end().map(|end| format!("{:?}", end.by)));
            notes.extend(replay.notes().iter().map(|(_, note)| std::mem::discriminant(note)));
            orders.extend(replay.commands().iter().map(|it| std::mem::discriminant(&it.command.order())));
        }
    }
    assert_eq!((biters.len(), sizes.len()), (Caste::ALL.len(), Size::ALL.len()));
    let wanted = MapKind::ALL
        .map(|map| (1, map.name()))
        .into_iter()
        .chain(MapPlan::built_in().iter().map(|map| (2, map.name())));
    for (revision, map) in wanted {
        assert!(maps.contains(&(revision, map.into())), "{map} under revision {revision}");
    }
    assert_eq!((endings.len(), notes.len(), orders.len(), events.len()), (8, 13, 3, 22), "{endings:?}");
}

#[test]
fn every_released_configuration_means_what_it_says() {
    fn assert_holds(in_force: &Value, written: &Value) {
        for (key, value) in written.as_object().unwrap() {
            match key.as_str() {
                "limits" => assert_holds(&in_force[key], value),
                "preset" => {
                    value.as_array().unwrap().iter().zip(0..).for_each(|(it, at)| assert_holds(&in_force[key][at], it))
                }
                "data_dir" | "rules" | "map" | "tls_cert" | "tls_key" => {
                    assert!(in_force[key].as_str().unwrap().ends_with(value.as_str().unwrap()))
                }
                "password" => {}
                _ => assert_eq!(&in_force[key], value, "{key}"),
            }
        }
    }
    let load = |path: PathBuf| {
        let written: Value = TextFile::read("server.toml", fs::File::open(&path).unwrap()).unwrap().parse().unwrap();
        let (settings, config) = Settings::load(&Flags { config: Some(path), ..Flags::default() }).unwrap();
        assert_holds(&json!(settings), &written);
        assert_eq!(config.password.as_deref(), written["password"].as_str());
        config
    };
    load(release("0.2.0").join("own-certificate.toml"));
    load(release("0.2.0").join("no-web.toml"));
    for release in releases() {
        let config = load(release.join("server.toml"));
        let played_under = open_replay(&release.join("replays/own-rules.antreplay")).unwrap();
        let Setup { revision, rules, .. } = &played_under.header().setup;
        assert_eq!(Rules { time_limit_seconds: rules.time_limit_seconds, ..config.rules.of(*revision) }, *rules);
    }
}

#[test]
fn a_released_map_and_challenge_give_the_match_that_they_gave() {
    let path = |name: &str| release("0.2.0").join(name);
    let played = |name: &str| open_replay(&path(&format!("replays/{name}.antreplay"))).unwrap().header().setup.clone();
    let Setup { rules, teams, seed, map, .. } = played("own-rules");
    let plan = input::chosen(path("map.toml").to_str().unwrap(), MapPlan::from_file).unwrap();
    assert_eq!(Setup::generate_for(2, rules, plan, teams, seed).unwrap().map, map);
    let plan = input::chosen(path("challenge.toml").to_str().unwrap(), ChallengePlan::from_file).unwrap();
    let (today, then) = (plan.setup(2, 0).unwrap(), played("own-challenge"));
    assert_eq!((today.challenge, today.map, today.offer), (then.challenge, then.map, then.offer));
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
        let (_, saved) = hashes(&release)
            .into_iter()
            .find(|(path, _)| path.starts_with("saved/") && path.contains("_league_"))
            .unwrap();
        let replays_before = home.join("replays").read_dir().unwrap().count();
        let mut server = Running::spawn(&mut programs::server(&data));
        let invite = server.event("listening")["invite"].as_str().unwrap().to_owned();
        let old_invite = fs::read_to_string(release.join("invite.txt")).unwrap();
        assert_eq!(invite.split_once('#').unwrap().1, old_invite.split_once('#').unwrap().1, "the key is the same");
        let join = ["bot", &invite, "--json", "--name", "Zoë", "--match", "league", "--password", "sesame"];
        let mut player = Running::spawn(programs::client(&home).args(join));
        assert_eq!(player.event("joined")["colony"], 1);

        assert!(server.event("match_resumed")["tick"].as_u64() >= saved["ticks"].as_u64());
        let bans: Value = serde_json::from_slice(&fs::read(release.join("saved/bans.json")).unwrap()).unwrap();
        let unbanned = programs::run(programs::server(&data).args([
            "admin",
            "unban",
            bans["keys"][0].as_str().or(bans["bans"][0]["target"].as_str()).unwrap(),
        ]));
        assert_eq!(unbanned.status, Some(0), "{unbanned:?}");
        let ended = server.event("match_ended");
        programs::assert_one_result(&ended, &mut [player]);
        let replay = open_replay(ended["replay"].as_str().unwrap().as_ref()).unwrap();
        let resumed_from = replay.world_at(saved["ticks"].as_u64().unwrap() as u32).unwrap();
        assert_eq!(resumed_from.hash().to_string(), saved["hash"]);
        assert_eq!(
            home.join("replays").read_dir().unwrap().count(),
            replays_before,
            "the player's replay goes on in its file"
        );
    }
}
