//! Disks that are full, read-only or over their cap. The first two are mounts in the server's own namespace.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use antfront_tests::programs::{self, eventually};

use super::{Folders, Rig, play_past, tick_of};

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
    let earlier = play_a_match(&mut host);
    let earlier_bytes = fs::read(inside(&host, &earlier)).unwrap();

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
fn the_oldest_replays_go_when_the_cap_is_reached_but_never_a_running_matchs() {
    let site = Folders::default();
    let host = site.start("--players 1 --bots open");
    host.join("ada", "").event("status");
    drop(host);
    let journal = site.replays().remove(0);
    let folder = site.data().join("replays");
    let paths = ["a.antreplay", "b.antreplay", "c.antreplay", "notes.txt"].map(|name| folder.join(name));
    paths.iter().for_each(|path| fs::write(path, vec![0; 400 << 10]).unwrap());
    for (path, day) in [&journal, &paths[3], &paths[1], &paths[0], &paths[2]].into_iter().zip(1..) {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(86_400 * day);
        File::options().append(true).open(path).unwrap().set_modified(time).unwrap();
    }

    let data = antfront_server::storage::DataDir::open(&site.data()).unwrap();
    data.trim_replays(1);
    eventually("a replay to go", || (!paths[1].exists()).then_some(()));
    assert_eq!(site.replays(), [journal, paths[0].clone(), paths[2].clone(), paths[3].clone()]);
    drop(data);

    fs::write(&paths[2], vec![0; 900 << 10]).unwrap();
    let _host = site.spawn(&mut site.configured("[limits]\nreplay_space_mb = 1", ""));
    eventually("the server to apply its cap", || (!paths[0].exists()).then_some(()));
}
