//! Matches outlive the server.

use std::fs;
use std::io::Write;

use antfront_tests::programs;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Folders, Rig, assert_one_result, play_past, tick_of};

/// Starts again as before, and gives the tick that the match resumes from.
fn restart(site: &Folders, host: &mut Rig, flags: &str) -> u64 {
    let again = site.start(&format!("{flags} --listen {}", host.get("address")));
    assert_eq!(again.get("invite"), host.get("invite"));
    *host = again;
    tick_of(&host.server.event("match_resumed"))
}

#[test]
fn a_match_survives_kills_at_random_moments_and_torn_writes() {
    // Nobody attacks, so the match lasts however slowly the test runs.
    const FLAGS: &str = "--bots turtle --speed 4 --time-limit 7200 --matches 1";
    let site = Folders::default();
    let mut host = site.start(FLAGS);
    let mut bots = ["ada", "bo"].map(|name| host.join(name, "--strategy turtle"));
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut resumed_tick = 0;
    for round in 0..4 {
        let kill_tick = resumed_tick + 90 + random.next_u64() % 90;
        let seen_tick = bots.iter_mut().map(|bot| play_past(bot, kill_tick)).max().unwrap();
        host.server.kill();
        if round % 2 == 1 {
            fs::File::options().append(true).open(&site.replays()[0]).unwrap().write_all(&[9, 0, 0]).unwrap();
        }
        resumed_tick = restart(&site, &mut host, FLAGS);
        assert!(resumed_tick >= seen_tick, "a client had seen tick {seen_tick}, but the server has {resumed_tick}");
        bots.iter_mut().for_each(|bot| drop(bot.event("rejoined")));
    }
    bots.iter_mut().for_each(|bot| _ = play_past(bot, resumed_tick + 90));
    host.end_match();
    assert_one_result(&host.server.event("match_ended"), &mut bots);
    assert_eq!((host.server.finish().status, site.replays().len()), (Some(0), 1));
    assert!(bots.iter().flat_map(|bot| bot.seen()).all(|event| event["event"] != "repaired"));
}

#[cfg(unix)]
#[test]
fn sigterm_keeps_the_match_and_an_ended_one_is_not_resumed() {
    const FLAGS: &str = "--players 1 --bots turtle --speed 4 --time-limit 7200";
    let site = Folders::default();
    let mut host = site.start(FLAGS);
    let mut bot = host.join("ada", "--strategy turtle");
    let seen_tick = play_past(&mut bot, 60);
    host.server.signal("TERM");
    assert_eq!(host.server.finish().status, Some(0));
    assert!(restart(&site, &mut host, FLAGS) >= seen_tick);
    bot.event("rejoined");
    host.end_match();
    assert_one_result(&host.server.event("match_ended"), std::slice::from_mut(&mut bot));

    site.wait_until_no_match_is_saved();
    host.server.kill();
    let _host = site.start(FLAGS);
    assert_eq!(site.admin(&["list"]).json()["matches"], serde_json::json!([]));
}

#[test]
fn saved_matches_that_cannot_resume_are_set_aside_with_their_cause_and_the_others_resume() {
    const FLAGS: &str = "--players 1 --bots open";
    let spoilt = [
        ("cut", "\"barred\": []", "", "it is damaged"),
        ("newer", "\"version\": 1", "\"version\": 2", "a newer Antfront wrote it"),
        ("renamed", "\"renamed\"", "\"good\"", "is not named after it"),
        ("orphan", ".antreplay", ".gone", "cannot be read"),
        ("stranger", "\"open\"", "\"grandmaster\"", "unknown bot"),
        ("unfit", "\"seniority\": 0", "\"seniority\": 9", "do not fit"),
    ];
    let site = Folders::default();
    let mut host = site.start(FLAGS);
    for code in spoilt.map(|(code, ..)| code).into_iter().chain(["good"]) {
        host.join(code, &format!("--match {code}")).event("status");
    }
    host.server.kill();
    let record = |code| site.data().join(format!("matches/match-{code}.json"));
    let texts = spoilt.map(|(code, from, to, _)| fs::read_to_string(record(code)).unwrap().replace(from, to));
    for ((code, ..), text) in spoilt.iter().zip(&texts) {
        fs::write(record(code), text).unwrap();
        fs::write(record(code).with_extension("unreadable"), "an earlier one").unwrap();
    }

    restart(&site, &mut host, FLAGS);
    assert_eq!(host.server.seen().last().unwrap()["match"], "good");
    for ((code, _, _, cause), text) in spoilt.iter().zip(texts) {
        let logged = host.server.wait_for_log(&format!("match-{code}.2.unreadable"));
        assert!(logged.contains(cause), "{logged}");
        let kept =
            ["unreadable", "2.unreadable"].map(|it| fs::read_to_string(record(code).with_extension(it)).unwrap());
        assert_eq!(kept, ["an earlier one", &text]);
    }
    assert_eq!(site.replays().len(), 7);
    host.join("newcomer", "--match unfit").event("started");
}

#[test]
fn bans_from_a_newer_version_are_kept_and_reported() {
    let site = Folders::default();
    fs::create_dir(site.data()).unwrap();
    fs::write(site.data().join("bans.json"), "{\"version\": 3}").unwrap();
    assert!(site.start("").server.wait_for_log("bans.unreadable").contains("a newer Antfront wrote it"));
    assert_eq!(fs::read_to_string(site.data().join("bans.unreadable")).unwrap(), "{\"version\": 3}");
}

#[test]
fn a_start_that_fails_leaves_a_saved_match_where_it_was() {
    let site = Folders::default();
    let host = site.start("--players 1 --bots open");
    host.join("ada", "").event("status");
    drop(host);
    let journal = || fs::read(&site.replays()[0]).unwrap();
    let (before, taken) = (journal(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let refused = programs::run(&mut site.server(&format!("--metrics {}", taken.local_addr().unwrap())));
    assert_eq!((refused.status, journal()), (Some(1), before));
}

#[test]
fn a_second_server_cannot_take_the_folder_or_a_port() {
    let (site, other) = (Folders::default(), Folders::default());
    let host = site.start("--metrics 127.0.0.1:0");
    for (mut command, message) in [
        (site.server(""), "another server is using the data folder"),
        (other.server(&format!("--listen {}", host.get("address"))), "--listen"),
        (other.server(&format!("--metrics {}", host.get("metrics"))), "--metrics"),
    ] {
        let refused = programs::run(&mut command);
        assert!(refused.status == Some(1) && refused.stderr.contains(message), "{refused:?}");
    }
    assert_eq!(site.admin(&["list"]).status, Some(0));
}

#[test]
fn a_damaged_key_is_reported_and_not_replaced() {
    let site = Folders::default();
    drop(site.start(""));
    let path = site.data().join("key.pem");
    let sound = fs::read(&path).unwrap();
    let mut in_the_serial_number = sound.clone();
    in_the_serial_number[60] = if sound[60] == b'A' { b'B' } else { b'A' };
    for damaged in [&sound[..300], &in_the_serial_number] {
        fs::write(&path, damaged).unwrap();
        let refused = programs::run(&mut site.server(""));
        assert!(refused.status == Some(2) && refused.stderr.contains("key.pem is damaged"), "{refused:?}");
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_key_the_admin_token_and_the_seats() {
    use std::os::unix::fs::PermissionsExt;

    let site = Folders::default();
    let modes = || {
        let files = ["key.pem", "admin.json", "matches/match-main.json"];
        files.map(|name| site.data().join(name).metadata().unwrap().permissions().mode() & 0o777)
    };
    let host = site.start("--players 1 --bots open");
    host.join("ada", "").event("status");
    assert_eq!(modes(), [0o600; 3]);
    drop(host);
    fs::set_permissions(site.data().join("key.pem"), PermissionsExt::from_mode(0o644)).unwrap();
    let _host = site.start("");
    assert_eq!(modes(), [0o600; 3]);
}
