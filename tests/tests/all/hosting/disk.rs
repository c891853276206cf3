//! Disks that are full, read-only or over their cap. The first two are mounts in the server's own namespace.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use antfront_tests::programs::{self, Finished, eventually};

use super::{Folders, Rig, assert_one_result, play_past, tick_of};

const FLAGS: &str = "--players 1 --bots open --speed 20 --time-limit 200";

/// Runs a line of shell, with the data folder as `$0`, and then the server, in a mount namespace of their own.
fn start_after(site: &Folders, preparation: &str) -> Rig {
    fs::create_dir_all(site.data()).unwrap();
    let server = site.server(FLAGS);
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", &format!("{preparation} && exec \"$@\"")]).arg(site.data());
    site.spawn(command.arg(server.get_program()).args(server.get_args()))
}

/// A path as the server sees it.
fn inside(host: &Rig, path: impl Into<PathBuf>) -> PathBuf {
    format!("/proc/{}/root{}", host.server.id(), path.into().display()).into()
}

fn admin_inside(host: &Rig, words: &[&str]) -> Finished {
    programs::run(programs::server(&inside(host, host.folders.data())).arg("admin").args(words))
}

/// Makes a key, and gives the preparation that moves it to a small disk, runs `then`, and fills what is left.
fn on_a_full_disk(site: &Folders, then: &str) -> String {
    drop(site.start(""));
    let mount = "cd \"$0\" && mount -t tmpfs -o size=1m none \"$0\" && cp key.pem \"$0\" && cd \"$0\"";
    format!("{mount} && {then} && ! cat /dev/zero >ballast")
}

/// A name that the server could have given on that day.
fn replay_name(day: u8) -> String {
    format!("2020-01-{day:02}_120000_main_0badcafe.antreplay")
}

fn play_a_match(host: &mut Rig) -> PathBuf {
    let mut bot = host.join("ada", "");
    let ended = host.server.event("match_ended");
    assert_eq!(bot.event("ended")["hash"], ended["hash"]);
    assert!(tick_of(&ended) > 1000);
    ended["replay"].as_str().unwrap().into()
}

#[test]
fn a_match_goes_on_while_the_disk_is_full_and_is_stored_once_there_is_room() {
    let site = Folders::default();
    let mut host = start_after(&site, "mount -t tmpfs -o size=2m none \"$0\"");
    // With a name that a person gave it, it does not make room for the next.
    let (played, earlier) = (play_a_match(&mut host), site.data().join("replays/final.antreplay"));
    let earlier_bytes = fs::read(inside(&host, &played)).unwrap();
    fs::rename(inside(&host, played), inside(&host, &earlier)).unwrap();

    let mut bot = host.join("bo", "--match second");
    play_past(&mut bot, 30);
    let ballast = inside(&host, site.data().join("ballast"));
    assert!(fs::write(&ballast, vec![0; 4 << 20]).is_err());
    host.server.wait_for_log("No space left");
    let ended = host.server.event("match_ended");
    assert_eq!(bot.event("ended")["hash"], ended["hash"]);
    let replay = inside(&host, ended["replay"].as_str().unwrap());
    assert_eq!(programs::verify(&replay)["complete"], false);

    fs::remove_file(ballast).unwrap();
    host.server.wait_for_log("is being written again");
    assert_eq!(programs::verify(&replay)["hash"], ended["hash"]);
    assert_eq!(fs::read(inside(&host, &earlier)).unwrap(), earlier_bytes);
}

#[test]
fn after_a_start_on_a_full_disk_admin_commands_come_back_and_say_what_is_not_stored() {
    let site = Folders::default();
    let host = start_after(&site, &on_a_full_disk(&site, "true"));
    let admin = |words: &[&str]| admin_inside(&host, words);
    assert!(admin(&["list"]).stderr.contains("If its disk is full"));
    let ballast = inside(&host, site.data().join("ballast"));
    fs::remove_file(&ballast).unwrap();
    eventually("admin commands", || (admin(&["list"]).status == Some(0)).then_some(()));

    assert!(fs::write(&ballast, vec![0; 2 << 20]).is_err());
    let mut pest = host.join("pest", "");
    eventually("the list", || admin(&["list"]).stdout.contains("pest").then_some(()));
    let banned = admin(&["ban", "pest"]);
    assert!(banned.status == Some(1) && banned.stderr.contains("not stored"), "{banned:?}");
    assert!(pest.finish().stderr.contains("banned"));
    fs::remove_file(&ballast).unwrap();
    host.server.wait_for_log("bans.json is stored now");
}

#[test]
fn on_a_full_disk_the_oldest_replays_make_room_for_a_new_one() {
    let site = Folders::default();
    let [oldest, older, newest] = [1, 2, 3].map(replay_name);
    let names = format!("{oldest} {older} {newest} 1st-cup.antreplay");
    let fill = format!("mkdir replays && for name in {names}; do head -c 200000 /dev/zero >replays/$name; done");
    let mut host = start_after(&site, &on_a_full_disk(&site, &fill));
    let mut bot = host.join("ada", "");
    play_past(&mut bot, 30);
    host.server.wait_for_log(&format!("{oldest} to make room"));
    eventually("admin commands", || (admin_inside(&host, &["list"]).status == Some(0)).then_some(()));
    admin_inside(&host, &["end", "main"]);
    let ended = host.server.event("match_ended");
    let replay = inside(&host, ended["replay"].as_str().unwrap());
    assert_eq!(programs::verify(&replay)["hash"], ended["hash"]);
    assert!([&older, &newest, "1st-cup.antreplay"].iter().all(|name| replay.with_file_name(name).exists()));
}

#[test]
fn a_running_matchs_replay_that_is_deleted_is_written_again() {
    let site = Folders::default();
    let mut host = site.start("--players 1 --bots open --metrics 127.0.0.1:0");
    let mut bot = host.join("ada", "");
    play_past(&mut bot, 1);
    fs::remove_file(&site.replays()[0]).unwrap();
    host.server.wait_for_log("is written again");
    host.wait_for_metric("antfront_storage_failures_total", 1.0);
    host.end_match();
    assert_one_result(&host.server.event("match_ended"), &mut [bot]);
}

/// A power cut keeps only what was synced, so the order of the system's calls decides what survives one.
#[test]
fn a_file_is_synced_before_it_is_renamed_and_its_folder_after() {
    let site = Folders::default();
    let (server, trace) =
        (site.server("--players 1 --bots open --time-limit 1 --matches 1"), site.root().join("trace"));
    let mut command = Command::new("strace");
    command.args(["-f", "-y", "-e", "trace=/sync$|^rename", "-o"]).arg(&trace).arg(server.get_program());
    let mut host = site.spawn(command.args(server.get_args()));
    let _bot = host.join("ada", "");
    assert_eq!(host.server.finish().status, Some(0));

    let trace = fs::read_to_string(trace).unwrap();
    let syncs = |calls: &str, path: &str| {
        calls.lines().any(|call| call.contains("sync(") && call.contains(&format!("{path}>")))
    };
    for name in ["key.pem", "admin.json", "match-main.json"] {
        let rename = trace.lines().find(|call| call.contains(&format!("/{name}\""))).unwrap();
        let (before, after) = trace.split_once(rename).unwrap();
        let draft = rename.split('"').nth(1).unwrap();
        assert!(syncs(before, draft) && syncs(after, draft.rsplit_once('/').unwrap().0), "{name}:\n{trace}");
    }
    assert!(syncs(&trace, ".antreplay") && syncs(&trace, "/replays"), "{trace}");
}

#[test]
fn a_server_starts_and_plays_on_a_read_only_disk() {
    let site = Folders::default();
    let invite = site.start("").get("invite").to_owned();
    let mut host = start_after(&site, "mount --bind \"$0\" \"$0\" && mount -o remount,bind,ro \"$0\"");
    assert_eq!(host.get("invite").split_once('#').unwrap().1, invite.split_once('#').unwrap().1);
    assert!(!play_a_match(&mut host).exists());
    host.server.wait_for_log(".antreplay: Read-only file system");
}

#[test]
fn a_limit_on_file_size_cuts_the_replay_and_not_the_match() {
    let site = Folders::default();
    let mut host = start_after(&site, "ulimit -f 8");
    let replay = play_a_match(&mut host);
    host.server.wait_for_log("File too large");
    assert_eq!(programs::verify(&replay)["complete"], false);
}

#[test]
fn past_the_cap_the_oldest_by_name_go_but_never_a_running_matchs_or_one_that_a_person_named() {
    let site = Folders::default();
    let host = site.start("--players 1 --bots open");
    host.join("ada", "").event("status");
    drop(host);
    let (folder, record) = (site.data().join("replays"), site.data().join("matches/match-main.json"));
    let running = site.replays().remove(0);
    let renamed =
        fs::read_to_string(&record).unwrap().replace(running.file_name().unwrap().to_str().unwrap(), &replay_name(1));
    fs::write(record, renamed).unwrap();
    fs::rename(running, folder.join(replay_name(1))).unwrap();
    let mut names: Vec<_> = (1..=5).map(replay_name).chain(["cup final.antreplay".into()]).collect();
    // As after copying the folder, the files' times say nothing of their age.
    for (name, day) in names[1..].iter().rev().zip(1..) {
        fs::write(folder.join(name), vec![0; 400 << 10]).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(86_400 * day);
        File::options().append(true).open(folder.join(name)).unwrap().set_modified(time).unwrap();
    }

    let host = site.spawn(&mut site.configured("[limits]\nreplay_space_mb = 1", ""));
    host.server.wait_for_log(&format!("{} to stay within", names[2]));
    names.drain(1..=2);
    assert_eq!(site.replays(), names.iter().map(|name| folder.join(name)).collect::<Vec<_>>());
}
