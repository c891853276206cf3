//! `antfront verify` and `antfront inspect`, as scripts use them.

use antfront_sim::ColonyId;
use antfront_tests::programs::{self, Finished};
use serde_json::json;

use super::{NAMES, Recording};

fn run_on(bytes: &[u8], arguments: &[&str]) -> Finished {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("un été à 🐜.antreplay");
    std::fs::write(&path, bytes).unwrap();
    programs::run(programs::client(home.path()).args(arguments).arg(path))
}

#[test]
fn verify_gives_the_hash_at_the_end_or_at_a_tick() {
    let recording = Recording::of(20, 0);
    let winner = recording.replay().end().unwrap().winner.map(|team| team.0);
    let whole = run_on(&recording.bytes, &["verify", "--json"]).json();
    let found = ["ok", "complete", "ticks", "hash", "winner"].map(|field| whole[field].clone());
    assert_eq!(json!(found), json!([true, true, 600, recording.hashes[600].to_string(), winner]));
    for (at, tick) in [("0", 0), ("77", 77), ("0:10", 300)] {
        let sought = run_on(&recording.bytes, &["verify", "--json", "--at", at]).json();
        assert_eq!(sought["hash"], recording.hashes[tick].to_string());
    }
    let beyond = run_on(&recording.bytes, &["verify", "--at", "601"]);
    assert!(beyond.status == Some(2) && beyond.stderr.contains("from 0 to 600"), "{beyond:?}");
}

#[test]
fn a_cut_file_verifies_and_a_damaged_one_fails_with_its_time() {
    let mut recording = Recording::of(20, 0);
    let &(length, _) = recording.growth.iter().find(|&&(_, tick)| tick == 330).unwrap();
    let cut = run_on(&recording.bytes[..length + 3], &["verify", "--json"]);
    assert_eq!((cut.status, &cut.json()["complete"], &cut.json()["ticks"]), (Some(0), &json!(false), &json!(330)));

    recording.bytes[length + 3] ^= 0x40;
    for call in [&["verify", "--json"][..], &["verify", "--at", "5"], &["inspect"]] {
        let damaged = run_on(&recording.bytes, call);
        assert!(damaged.status == Some(1) && damaged.stderr.contains("damaged at 0:11"), "{damaged:?}");
    }
    assert_eq!(run_on(&recording.bytes, &["verify", "--json"]).json()["ok"], false);
}

#[test]
fn each_kind_of_unplayable_file_has_its_own_message() {
    let sound = Recording::of(2, 0).bytes;
    let newer = [&sound[..10], &[3, 0], &sound[12..]].concat();
    for tool in ["verify", "inspect"] {
        for (bytes, message) in [
            (&b""[..], "is empty"),
            (b"\x89PNG\r\n\x1a\n and so on", "not an Antfront replay"),
            (&newer, "format 3, which is newer"),
            (&sound[..40], "cut off in its header"),
        ] {
            let failed = run_on(bytes, &[tool]);
            assert!(failed.status == Some(2) && failed.stderr.contains(message), "{failed:?}");
        }
        let missing = programs::run(programs::command("antfront").args([tool, "no such.antreplay"]));
        assert!(missing.status == Some(2) && missing.stderr.contains("no such.antreplay"), "{missing:?}");
    }
}

#[test]
fn inspect_shows_the_match_its_commands_and_its_notes() {
    let recording = Recording::of(20, 0);
    let summary = run_on(&recording.bytes, &["inspect", "--json"]).json();
    assert_eq!(
        summary["players"][1],
        json!({ "colony": 2, "name": NAMES[1], "team": 2, "bot": false, "handicap": 100 })
    );
    let found = ["map", "seed", "ticks", "by", "format_version"].map(|field| summary[field].clone());
    assert_eq!(json!(found), json!(["passes", 7, 600, "harvest", 2]));

    let commands = run_on(&recording.bytes, &["inspect", "--commands", "--json"]).events();
    assert_eq!(commands.len(), recording.replay().commands().len());
    assert!(commands.iter().any(|it| it["colony"] == 1 && it["chamber"] == "soldier" && it["toward"] == 2));
    let gathers = commands.iter().filter(|it| it["command"] == "gather");
    assert!(gathers.clone().count() > 0 && gathers.clone().all(|it| it["site"] == 3 || it["site"] == 4), "at aphids");
    let note = run_on(&recording.bytes, &["inspect", "--notes", "--json"]).json();
    assert_eq!(json!([note["tick"], note["kind"], note["colony"]]), json!([30, "chat", null]));
    let notes = run_on(&recording.bytes, &["inspect", "--notes"]).stdout;
    assert!(notes.contains("0:01") && notes.contains(" luck") && !notes.contains('\u{1b}'), "{notes:?}");
}

#[test]
fn an_output_never_replaces_a_replay_or_a_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let replay = Recording::of(2, 0).bytes;
    for (name, bytes, tool, flag) in [
        ("a.antreplay", &replay[..], "inspect", "--stats"),
        ("a.TOML", include_bytes!("../../../../scenarios/column.toml"), "simulate", "--trace"),
        ("b.toml", include_bytes!("../../../../scenarios/column.toml"), "simulate", "--picture"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let refused = programs::run(programs::client(folder.path()).arg(tool).arg(&path).arg(flag).arg(&path));
        assert!(refused.status == Some(2) && refused.stderr.contains(name), "{refused:?}");
        assert_eq!(std::fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn stats_hold_each_colonys_figures_and_no_formula() {
    let recording = Recording::of(20, 0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stats.csv");
    assert_eq!(run_on(&recording.bytes, &["inspect", "--stats", path.to_str().unwrap()]).status, Some(0));
    let table = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows.len(), 1 + 2 * 21);
    assert!(rows[1].starts_with("0,0,1,1,\"Zoë, \"\"the\"\" first\","), "{}", rows[1]);

    let cell = |title| rows[0].split(',').zip(rows[42].split(',')).find(|&(found, _)| found == title).unwrap().1;
    let harvest = recording.replay().verify().unwrap().figures(ColonyId(1)).harvest;
    assert_eq!(["tick", "name", "harvest"].map(cell), ["600", "'=HYPERLINK(1)", &harvest.to_string()]);
}
