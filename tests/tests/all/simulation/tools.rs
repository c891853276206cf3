//! `simulate`, `bench` and `tournament`, as scripts use them.

use std::fs;

use antfront_sim::scenario::EXAMPLES;
use antfront_tests::programs::{self, Finished};
use tempfile::TempDir;

use super::battle::Battle;

const DUEL: &str = "seconds = 20\nsize = [90, 40]\n\n[[army]]\nteam = 1\ncaste = \"trap-jaw\"\ncount = 9\nstart = \"hole\"\n\
                    at = [-9, 0]\ntoward = [9, 0]\n\n[[army]]\nteam = 2\ncaste = \"soldier\"\nfood = 8\nstart = \"disc\"\nat = [9, 0]\n";

fn antfront(folder: &TempDir, arguments: &str) -> Finished {
    programs::run(programs::client(folder.path()).current_dir(folder.path()).args(arguments.split(' ')))
}

fn simulate(folder: &TempDir, text: &str, options: &str) -> Finished {
    fs::write(folder.path().join("duel.toml"), text).unwrap();
    antfront(folder, format!("simulate duel.toml --json {options}").trim_end())
}

#[test]
fn every_example_is_a_valid_scenario() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../scenarios")).unwrap();
    assert_eq!(files.count(), EXAMPLES.len());
    EXAMPLES.iter().for_each(|(name, _)| drop(Battle::load(name)));
}

#[test]
fn a_scenario_reads_the_same_however_it_was_typed() {
    let folder = TempDir::new().unwrap();
    let expected = simulate(&folder, DUEL, "").json();
    assert_eq!((&expected["winner"], &expected["survivors"]), (&1.into(), &serde_json::json!([9, 0])));
    for text in [
        DUEL.replace("trap-jaw", "trap_jaw").replace("soldier", "Soldier").replace("hole", "Hole"),
        DUEL.replace("90", "90.0").replace("count = 9", "Count = 9.0"),
        format!("\u{feff}{}", DUEL.replace('\n', "\r\n")),
    ] {
        assert_eq!(simulate(&folder, &text, "").json(), expected, "{text}");
    }
}

#[test]
fn a_wrong_scenario_is_named_with_its_line_and_limit() {
    let folder = TempDir::new().unwrap();
    for (from, to, parts) in [
        ("count = 9", "cuont = 9", ["line 7", "`count`"]),
        ("count = 9", "count = -9", ["line 7", "1 to 1000000"]),
        ("count = 9", "count = 10_000_000_000", ["line 7", "1 to 1000000"]),
        ("seconds = 20", "seconds = nan", ["line 1", "7200"]),
        ("at = [9, 0]", "at = [9, 21]", ["line 17", "-20 to 20"]),
        ("at = [9, 0]", "at = [nan, 0]", ["line 17", "-45 to 45"]),
        ("food = 8", "food = 90000", ["line 15", "limit for this field"]),
        ("soldier", "solider", ["line 14", "worker, soldier"]),
    ] {
        let finished = simulate(&folder, &DUEL.replace(from, to), "");
        assert_eq!(finished.status, Some(2), "{to}");
        assert!(parts.iter().chain(&["duel.toml"]).all(|part| finished.stderr.contains(part)), "{}", finished.stderr);
    }
}

#[test]
fn cheap_castes_cannot_buy_more_ants_than_the_limit() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("cheap.toml"), "castes.trap_jaw.food = 1").unwrap();
    let finished = simulate(&folder, &DUEL.replace("count = 9", "food = 4000000"), "--rules cheap.toml");
    assert!(finished.status == Some(2) && finished.stderr.contains("limit is 1000000"), "{}", finished.stderr);
}

#[test]
fn runs_take_one_seed_after_another_and_a_single_run_is_traced_and_drawn() {
    let folder = TempDir::new().unwrap();
    let runs = simulate(&folder, DUEL, "--runs 3 --seed 7").events();
    assert_eq!(runs[2], simulate(&folder, DUEL, "--seed 9 --trace t.csv --every 10 --picture p.png").json());
    assert_ne!(runs[1]["hash"], runs[2]["hash"]);
    let trace = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(
        trace.starts_with("tick,id,army,x,y,state\n0,1,2,9.000,0.000,march\n") && trace.contains(",bite\n"),
        "{trace}"
    );
    assert_eq!(trace.lines().filter(|line| line.starts_with("10,")).count(), 11);
    assert!(fs::read(folder.path().join("p.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(simulate(&folder, DUEL, "--runs 2 --trace t.csv").status, Some(2));
}

#[test]
fn the_bench_is_a_fight_with_one_hash_for_all_its_code() {
    let folder = TempDir::new().unwrap();
    let vector = antfront(&folder, "bench --ants 4000 --ticks 20 --threads 2 --json").json();
    let plain = antfront(&folder, "bench --ants 4000 --ticks 20 --scalar --positions p.csv --json").json();
    assert_eq!((&plain["hash"], &plain["simd"]), (&vector["hash"], &"scalar".into()));
    assert!(plain["biting_share"].as_f64().unwrap() > 0.04);
    assert!(antfront(&folder, "bench --ants 200 --json").json()["biting_share"].as_f64().unwrap() > 0.04);
    assert_eq!(fs::read_to_string(folder.path().join("p.csv")).unwrap().lines().count(), 4001);
}

#[test]
fn a_tournament_swaps_sides_and_records_replays_that_verify() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("short.toml"), "time_limit_seconds = 50").unwrap();
    let games =
        antfront(&folder, "tournament --bots open,turtle --games 2 --rules short.toml --record games --json").events();
    let lines: Vec<String> =
        games.iter().map(|game| format!("{} {} {}", game["bots"], game["winner"], game["by"])).collect();
    assert_eq!(lines, [r#"["open","turtle"] 1 "harvest""#, r#"["turtle","open"] 2 "harvest""#]);
    let replays =
        fs::read_dir(folder.path().join("games")).unwrap().map(|file| programs::verify(&file.unwrap().path()));
    assert_eq!(replays.filter(|verdict| verdict["complete"] == true && verdict["ticks"] == 1500).count(), 2);
}

#[test]
fn a_tournament_of_more_seats_moves_the_bots_up_and_reports_the_leads() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("short.toml"), "time_limit_seconds = 130\nreserve.food = 0").unwrap();
    let call = "tournament --bots boomer,turtle,adaptive-easy --seats 3 --games 3 --map all --rules short.toml";
    let games = antfront(&folder, &format!("{call} --json")).events();
    let found: Vec<String> = games.iter().map(|game| format!("{} {}", game["winner"], game["lead"])).collect();
    assert_eq!(found, [1, 3, 2].map(|seat| format!(r#"{seat} {{"team":{seat},"tick":3600}}"#)));

    let table = antfront(&folder, call).stdout;
    assert!(table.contains("With a lead of 1.5 to 1: 100%") && table.contains("each seat: 33%, 33%, 33%"), "{table}");
}

#[test]
fn maps_and_challenges_are_listed_for_scripts() {
    let folder = TempDir::new().unwrap();
    let maps = antfront(&folder, "maps --json").events();
    assert_eq!((maps.len(), &maps[0]), (7, &serde_json::json!({ "name": "meadow" })));
    let challenges = antfront(&folder, "challenges --json").events();
    assert_eq!(challenges.iter().filter(|challenge| challenge["players"] == 1).count(), 8);
    assert_eq!(challenges[8], serde_json::json!({ "name": "survival", "players": 4 }));
}

#[test]
fn a_tournament_takes_a_maps_file_and_handicaps_and_reports_traits_and_kills() {
    let folder = TempDir::new().unwrap();
    let meadow = include_str!("../../../../shared/sim/maps/meadow.toml");
    fs::write(folder.path().join("mine.toml"), meadow.replace("\"meadow\"", "\"lawn\"")).unwrap();
    for game in
        antfront(&folder, "tournament --bots pulser --games 2 --map mine.toml --handicap 60,100% --json").events()
    {
        assert_eq!((&game["map"], &game["winner"]), (&"lawn".into(), &2.into()));
        assert!(game["traits"][1][0].is_string() && game["creatures_killed"][1].as_u64() > Some(0), "{game}");
    }
    for (flags, cause) in [
        ("--map medow", "Choose from: meadow"),
        ("--map gone.toml", "gone.toml: cannot be read"),
        ("--handicap 100,100,100", "3 incomes for 2 seats"),
        ("--handicap 500", "from 25% to 400%"),
    ] {
        let refused = antfront(&folder, &format!("tournament {flags}"));
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}
