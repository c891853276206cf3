//! Every real process records its match as it runs, whatever happens to it.

use std::path::{Path, PathBuf};

use antfront_tests::programs::{self, Running};
use antfront_tests::rig::Rig;

fn replays_in(folder: &Path) -> Vec<PathBuf> {
    folder.join("replays").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Kills `program`, whose replay must then be sound and reach `tick`.
#[track_caller]
fn assert_recorded(program: &mut Running, folder: &Path, tick: u64) {
    program.kill();
    let [replay] = &replays_in(folder)[..] else { panic!("one match must leave one replay") };
    let verified = programs::verify(replay);
    assert!(verified["complete"] == false && verified["ticks"].as_u64() >= Some(tick), "{verified} before {tick}");
}

fn next_tick(bot: &mut Running) -> u64 {
    bot.event("status")["tick"].as_u64().unwrap()
}

#[test]
fn a_player_a_late_spectator_and_the_server_keep_all_that_they_saw_when_killed() {
    let mut rig = Rig::start(&["--players", "1", "--bots", "turtle", "--speed", "5"]);
    let mut player = rig.bot(&rig.invite, "Zoë côté", &["--corrupt-at", "100"]);
    player.event("repaired");
    let mut spectator = rig.bot(&rig.invite, "Élan tardif", &["--watch"]);
    // The first status can come before the history has.
    let ticks = [&mut player, &mut spectator].map(|bot| (0..3).map(|_| next_tick(bot)).max().unwrap());
    assert_recorded(&mut player, &rig.home("Zoë côté"), ticks[0]);
    assert_recorded(&mut spectator, &rig.home("Élan tardif"), ticks[1]);
    let folder = rig.folders.data();
    assert_recorded(&mut rig.server, &folder, ticks[0].max(ticks[1]));
}

#[test]
fn clients_that_share_a_folder_and_matches_that_share_a_code_each_have_their_own_file() {
    let mut rig = Rig::start(&["--time-limit", "2", "--speed", "20", "--seed", "1"]);
    for _ in 0..3 {
        let mut bots = [0, 1].map(|_| rig.bot(&rig.invite, "Zoë côté", &[]));
        rig.agreed_result(&mut bots);
    }
    assert_eq!([replays_in(&rig.home("Zoë côté")).len(), rig.folders.replays().len()], [6, 3]);
}
