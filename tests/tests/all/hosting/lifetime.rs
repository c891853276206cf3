//! Nothing piles up in a server that is left alone.

use super::{Folders, assert_one_result};

#[test]
fn an_idle_lobby_closes() {
    let site = Folders::default();
    let host = site.spawn(&mut site.configured("[limits]\nidle_lobby_seconds = 1", "--metrics 127.0.0.1:0"));
    let waited = host.join("ada", "--match lonely").finish();
    assert!(waited.status == Some(1) && waited.stderr.contains("nothing happened"), "{waited:?}");
    host.wait_for_metric("antfront_lobbies", 0.0);
}

#[test]
fn an_abandoned_match_ends_with_a_whole_replay() {
    let site = Folders::default();
    let mut host = site.spawn(&mut site.configured("[limits]\nabandoned_match_seconds = 1", "--players 1 --bots open"));
    host.join("ada", "").event("status");
    assert_one_result(&host.server.event("match_ended"), &mut []);
    let end = antfront::tools::open_replay(&site.replays()[0]).unwrap().end().unwrap();
    assert_eq!(end.by.name(), "abandoned");
}

#[cfg(target_os = "linux")]
#[test]
fn threads_and_open_files_come_back_to_where_they_were() {
    let site = Folders::default();
    let host = site.start("--players 1 --bots open --time-limit 1 --speed 50");
    let held =
        || ["task", "fd"].map(|kind| std::fs::read_dir(format!("/proc/{}/{kind}", host.server.id())).unwrap().count());
    let [threads, files] = held();
    for index in 0..25 {
        assert_eq!(host.join("ada", &format!("--match m{index}")).finish().status, Some(0));
    }
    // The one thread more is the disk's, which starts with the first file.
    antfront_tests::programs::eventually("them to be let go", || {
        (held()[0] <= threads + 1 && held()[1] <= files).then_some(())
    });
    assert_eq!(site.replays().len(), 25);
    site.wait_until_no_match_is_saved();
}
