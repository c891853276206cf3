//! The configuration file, the environment and the flags.

use antfront_server::config::{Config, Flags};
use antfront_tests::programs::{self, Finished};
use serde_json::{Value, json};

use super::Folders;

const SAMPLE: &str =
    "players = 3\nbots = [\"adaptive-hard\"]\nmap = \"pond\"\nspeed = 2.0\n\n[limits]\nmax_matches = 9\n";

fn check(site: &Folders, text: impl AsRef<[u8]>, environment: &[(&str, &str)], flags: &str) -> Finished {
    let mut command = programs::command("antfront-server");
    command.arg("--config").arg(site.configure(text)).args(["--check", "--json"]).args(flags.split_whitespace());
    programs::run(command.envs(environment.iter().copied()))
}

fn in_force(site: &Folders, text: impl AsRef<[u8]>) -> Value {
    check(site, text, &[], "").json()
}

#[test]
fn the_printed_configuration_holds_every_default() {
    let site = Folders::default();
    let printed = programs::run(programs::command("antfront-server").arg("--print-config")).stdout;
    let defaults = in_force(&site, "");
    assert_eq!(in_force(&site, &printed), defaults);
    assert!(defaults["listen"] == "[::]:26870" && defaults["limits"]["max_matches"].as_u64() >= Some(128));
    let keys = [&defaults, &defaults["limits"]].into_iter().flat_map(|table| table.as_object().unwrap().keys());
    for key in keys.filter(|key| *key != "limits") {
        assert!(printed.lines().any(|line| line.trim_start_matches("# ").starts_with(&format!("{key} = "))), "{key}");
    }
}

#[test]
fn flags_override_the_environment_which_overrides_the_file() {
    let environment = [("ANTFRONT_PLAYERS", "4"), ("ANTFRONT_MAP", "passes"), ("ANTFRONT_PASSWORD", "hunter2")];
    let checked = check(&Folders::default(), SAMPLE, &environment, "--players 5 --time-limit 60");
    let found = ["players", "map", "speed", "time_limit", "password"].map(|key| checked.json()[key].clone());
    assert_eq!(json!(found), json!([5, "passes", 2.0, 60, "(hidden)"]));
    assert!(!checked.stdout.contains("hunter2"));
}

#[test]
fn an_empty_variable_is_not_set_and_an_empty_flag_turns_a_setting_off() {
    let empty = ["ANTFRONT_PASSWORD", "ANTFRONT_SEED", "ANTFRONT_DATA_DIR", "ANTFRONT_UPNP"].map(|name| (name, ""));
    let password = |flags| check(&Folders::default(), "password = 'p'", &empty, flags).json()["password"].clone();
    assert_eq!([password(""), password("--password=")], [json!("(hidden)"), json!(null)]);
}

#[test]
fn a_file_gives_the_same_settings_however_it_was_saved() {
    let site = Folders::default();
    let tidy = in_force(&site, SAMPLE);
    assert_eq!((&tidy["players"], &tidy["limits"]["max_matches"]), (&json!(3), &json!(9)));
    let marked = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let variants = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        SAMPLE.to_uppercase().into_bytes(),
        SAMPLE.replace("3", "\"3\"").replace("2.0", "'2'").replace("max_matches", "max-matches").into_bytes(),
    ];
    for variant in variants {
        assert_eq!(in_force(&site, variant), tidy);
    }
}

#[test]
fn a_mistake_names_its_line_or_its_flag() {
    let site = Folders::default();
    for (from, to, flags, message) in [
        ("max_matches", "max_matchs", "", "line 7: unknown key `max_matchs`. Did you mean `max_matches`?"),
        ("= 9", "= 0", "", "line 7: `limits.max_matches` must be from 1 to"),
        ("= 3", "= 8", "", "line 1: `players` must leave 2 to 8 colonies"),
        ("pond", "lake", "", "line 3: `map` is wrong"),
        ("speed = 2.0", "listen = \"here\"", "", "line 4: `listen` must be an IP address"),
        ("speed = 2.0", "teams = [1, 2]", "", "line 4: `teams` must name a team"),
        ("speed = 2.0", "advertise = \"0.0.0.0\"", "", "line 4: `advertise` must be the HOST"),
        ("speed = 2.0", "rules = \"absent.toml\"", "", "absent.toml"),
        ("speed = 2.0", "size = \"huge\"", "", "line 4: `size` is wrong"),
        ("speed = 2.0", "max_size = \"large\"", "--size vast", "is vast, which is more than the max_size, large"),
        ("", "", "--speed 0", "--speed (or ANTFRONT_SPEED) must be from"),
        ("", "", "--time-limit 0", "--time-limit (or ANTFRONT_TIME_LIMIT) must be from"),
    ] {
        let checked = check(&site, SAMPLE.replacen(from, to, 1), &[], flags);
        assert!(checked.status == Some(2) && checked.stderr.contains(message), "{to}{flags}: {checked:?}");
    }
}

#[test]
fn paths_in_a_file_start_from_its_folder() {
    let site = Folders::default();
    std::fs::write(site.root().join("small.toml"), "[colony]\nmax_ants = 321\n").unwrap();
    let config = Some(site.configure("data_dir = \"data\"\nrules = \"small.toml\"\n"));
    let config = Config::load(&Flags { config, ..Flags::default() }).unwrap();
    assert_eq!((config.data_dir, config.rules.newest().colony.max_ants), (site.data(), 321));
}

#[test]
fn a_map_is_found_beside_the_file_that_names_it_and_terms_that_clash_are_refused() {
    let site = Folders::default();
    let beside = site.configure("").with_file_name("lawn.toml");
    std::fs::write(
        &beside,
        include_str!("../../../../shared/sim/maps/pasture.toml").replace("\"pasture\"", "\"lawn\""),
    )
    .unwrap();
    assert_eq!(in_force(&site, "map = 'lawn.toml'\nhandicap = [150, 100]")["map"], json!(beside));
    assert_eq!(in_force(&site, "challenge = 'Trap Jaws'")["players"], 1);

    for (flags, cause) in [
        ("--map dunes --revision 1", "--map (or ANTFRONT_MAP) asks for something that revision 1"),
        ("--handicap 100,100,150", "3 incomes, and there are 2 colonies"),
        ("--challenge survival --players 5", "takes 1 to 4 players"),
        ("--challenge survival --handicap 200", "cannot be set in a challenge"),
        ("--challenge survive", "unknown challenge"),
    ] {
        let refused = check(&site, "", &[], flags);
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}
