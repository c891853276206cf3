//! Settings as people's scripts and tools deliver them: each works, or is warned of at the start.

use std::fs;

use antfront_tests::programs::{self, Finished};
use serde_json::json;

use super::Folders;

/// `--check`, in the site's folder, which is also the user's home.
fn check(site: &Folders, environment: &[(&str, &str)], flags: &[&str]) -> Finished {
    let mut command = programs::command("antfront-server");
    command.args(["--check", "--json"]).args(flags).current_dir(site.root()).env("HOME", site.root());
    programs::run(command.envs(environment.iter().copied()))
}

#[track_caller]
fn assert_warns(checked: Finished, warning: &str) {
    assert!(checked.status == Some(0) && checked.stderr.contains(warning), "{warning}: {checked:?}");
}

#[test]
fn a_value_means_the_same_with_quotes_spaces_or_a_carriage_return() {
    let site = Folders::default();
    let plain = [
        ("ANTFRONT_LISTEN", "localhost:4000"),
        ("ANTFRONT_ADVERTISE", "ants.example.org"),
        ("ANTFRONT_DATA_DIR", "/srv/ants"),
        ("ANTFRONT_PLAYERS", "1"),
        ("ANTFRONT_BOTS", "pulser,turtle"),
        ("ANTFRONT_TEAMS", "1,2,2"),
        ("ANTFRONT_MAP", "pond"),
        ("ANTFRONT_SPEED", "1.5"),
        ("ANTFRONT_LAN", "yes"),
        ("ANTFRONT_UPNP", "Off"),
        ("ANTFRONT_LOG", "warn"),
        ("ANTFRONT_SEED", ""),
    ];
    let tidy = check(&site, &plain, &[]).json();
    assert_eq!(json!([tidy["listen"], tidy["lan"], tidy["teams"]]), json!(["127.0.0.1:4000", true, [1, 2, 2]]));
    for wrapping in ["\"_\"", "'_'", "_\r", " _ ", "\"_\"\r", "“_”", "_\n"] {
        let values = plain.map(|(_, value)| wrapping.replace('_', &value.replace(',', ", ")));
        let wrapped: Vec<_> = plain.iter().zip(&values).map(|((name, _), value)| (*name, value.as_str())).collect();
        let checked = check(&site, &wrapped, &[]);
        assert_eq!((checked.json(), checked.stderr.as_str()), (tidy.clone(), ""), "{wrapping:?}");
    }
    let as_in_a_file = [("ANTFRONT_BOTS", "[\"pulser\", \"turtle\"]")];
    assert_eq!(check(&site, &as_in_a_file, &[]).json()["bots"], tidy["bots"]);
}

#[test]
fn a_variable_that_is_no_setting_is_warned_of() {
    let site = Folders::default();
    for (name, advice) in [
        ("ANTFRONT_PASWORD", "Did you mean ANTFRONT_PASSWORD?"),
        ("ANTFORNT_PASSWORD", "Did you mean ANTFRONT_PASSWORD?"),
        ("antfront_password", "Did you mean ANTFRONT_PASSWORD?"),
        ("\u{feff}ANTFRONT_PASSWORD", "Did you mean ANTFRONT_PASSWORD?"),
        ("ANTFRONT_PASSWORD ", "Did you mean ANTFRONT_PASSWORD?"),
        ("ANTFRONT_PASSWORD_FILE", "Did you mean ANTFRONT_PASSWORD?"),
        ("ANTFRONT_LOG_LEVEL", "Did you mean ANTFRONT_LOG?"),
        ("ANTFRONT_PORT", "Did you mean ANTFRONT_LISTEN?"),
        ("ANTFRONT_MAX_MATCHES", "Set `max_matches` in the configuration file"),
        ("ANTFRONT_COLOUR", "--help lists the variables"),
    ] {
        let checked = check(&site, &[(name, "hunter2")], &[]);
        assert!(!checked.stderr.contains("hunter2"));
        assert_warns(checked, advice);
    }
    let mut quiet = site.server("");
    let host = site.spawn(quiet.env("ANTFRONT_PASWORD", "x").env("ANTFRONT_LOG", "off"));
    host.server.wait_for_log("\"ANTFRONT_PASWORD\" is not a setting");
}

#[test]
fn what_kubernetes_sets_for_a_service_is_passed_over_in_silence() {
    let environment = [
        ("ANTFRONT_SERVICE_HOST", "10.96.0.11"),
        ("ANTFRONT_SERVICE_PORT", "26870"),
        ("ANTFRONT_SERVICE_PORT_GAME", "26870"),
        ("ANTFRONT_PORT", "udp://10.96.0.11:26870"),
        ("ANTFRONT_PORT_26870_UDP", "udp://10.96.0.11:26870"),
        ("ANTFRONT_PORT_26870_UDP_ADDR", "10.96.0.11"),
        ("ANTFRONT_METRICS_PORT", "tcp://10.96.0.12:26871"),
        ("ANTFRONT_METRICS_PORT_26871_TCP_PORT", "26871"),
    ];
    let checked = check(&Folders::default(), &environment, &[]);
    assert_eq!((checked.status, checked.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_password_loses_its_line_end_and_any_other_oddity_is_warned_of() {
    let site = Folders::default();
    let host = site.spawn(site.server("").env("ANTFRONT_PASSWORD", "sesame\r\n"));
    host.join("ada", "--password sesame").event("joined");
    for (password, warning) in [
        ("\"sesame\"", "is in quotes"),
        ("sesame ", "ends with a space"),
        ("${SECRET}", "not filled in"),
        ("sesame # for friends", "comment"),
        ("", "no password is asked for"),
    ] {
        assert_warns(check(&site, &[("ANTFRONT_PASSWORD", password)], &[]), warning);
    }
}

#[test]
fn a_number_that_may_mean_thousands_is_read_with_a_warning_wherever_it_stands() {
    let site = Folders::default();
    site.configure("time_limit = 3.000");
    for checked in [
        check(&site, &[], &["--config", "server.toml"]),
        check(&site, &[], &["--time-limit", "3.000"]),
        check(&site, &[("ANTFRONT_TIME_LIMIT", "3.000")], &[]),
    ] {
        assert_eq!(checked.json()["time_limit"], 3);
        assert_warns(checked, "`time_limit` is 3.000, which is read as 3");
    }
    fs::write(site.root().join("rules.toml"), "[colony]\nworkers = 30.000\n").unwrap();
    assert_warns(check(&site, &[], &["--rules", "rules.toml"]), "rules.toml, line 2");
    let wrong = check(&site, &[("ANTFRONT_PLAYERS", "two")], &[]);
    assert!(wrong.status == Some(2) && wrong.stderr.contains("ANTFRONT_PLAYERS) must be a whole number"), "{wrong:?}");
}

#[cfg(unix)]
#[test]
fn a_path_may_start_from_the_home_folder_unless_an_earlier_server_took_it_as_written() {
    let site = Folders::default();
    site.configure("data_dir = \"~/ants\"");
    let meant = json!(site.root().join("ants"));
    assert_eq!(check(&site, &[], &["--config=~/server.toml"]).json()["data_dir"], meant);
    assert_eq!(check(&site, &[], &["--data-dir=~/ants"]).json()["data_dir"], meant);
    assert_eq!(check(&site, &[("ANTFRONT_DATA_DIR", "${HOME}/ants")], &[]).json()["data_dir"], meant);
    assert_warns(check(&site, &[], &["--data-dir=$NOWHERE/ants"]), "$NOWHERE is not set");
    assert_warns(check(&site, &[], &["--data-dir=%APPDATA%/ants"]), "is taken as it is written");

    fs::create_dir_all(site.root().join("~/ants")).unwrap();
    let kept = check(&site, &[], &["--config", "server.toml"]);
    assert_eq!(kept.json()["data_dir"], "~/ants");
    assert_warns(kept, "something of that very name is there");
}

#[test]
fn no_spelling_of_the_log_level_silences_the_log() {
    for (level, has_info, is_warned_of) in [
        ("WARNING", false, false),
        ("antfront_server=warning", false, false),
        ("verbose", true, false),
        ("lots", true, true),
    ] {
        let site = Folders::default();
        fs::create_dir(site.data()).unwrap();
        fs::write(site.data().join("bans.json"), "damaged").unwrap();
        let host = site.spawn(site.server("").env("ANTFRONT_LOG", level));
        host.server.wait_for_log("bans.unreadable");
        let log = host.server.stderr();
        assert_eq!((log.contains("made a new key"), log.contains("ANTFRONT_LOG")), (has_info, is_warned_of), "{level}");
    }
}
