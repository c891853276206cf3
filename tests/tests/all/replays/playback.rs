//! What the viewer is built on.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use antfront::home::Home;
use antfront_client_core::playback::{Playback, ReplayList};
use antfront_client_core::story::Sample;
use antfront_format::replay::Replay;
use antfront_server::storage::ReplayFile;
use antfront_tests::programs::eventually;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{NAMES, Recording};

/// Long enough for stored snapshots and a battle.
static LONG: LazyLock<Recording> = LazyLock::new(|| Recording::of(180, 0));

fn surveyed(replay: Replay) -> Playback {
    let playback = Playback::new(replay).unwrap();
    eventually("the survey", || playback.survey().done.then_some(()));
    playback
}

#[test]
fn seeking_to_any_tick_gives_the_hash_of_playing_straight_there() {
    let replay = LONG.replay();
    let stored = replay.stored_tick(3600);
    assert!(stored > 0);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let last = LONG.last_tick();
    for (mut playback, count) in [(Playback::new(replay.clone()).unwrap(), 4), (surveyed(replay), 60)] {
        let edges = [stored + 1, stored, stored - 1, 0, last, last - 1, 1];
        for tick in (0..count).map(|_| random.next_u32() % last).chain(edges) {
            playback.seek(tick);
            assert_eq!((playback.tick(), playback.world().hash()), (tick, LONG.hashes[tick as usize]));
        }
        assert_eq!(playback.fault(), None);
    }
}

#[test]
fn a_snapshot_after_the_first_tick_comes_with_a_hash() {
    let replay = Recording::of(60, 100).replay();
    let stored = replay.stored_tick(replay.last_tick());
    assert!(stored > 100 && replay.hash_at(stored).is_some(), "{stored}");
}

#[test]
fn a_replay_that_starts_late_seeks_within_its_own_ticks() {
    let recording = Recording::of(10, 100);
    let mut playback = surveyed(recording.replay());
    for (asked, tick) in [(250, 250), (0, 100), (u32::MAX, 300), (101, 101)] {
        playback.seek(asked);
        assert_eq!(playback.world().hash(), recording.hashes[tick]);
    }
    playback.step_back();
    playback.step_back();
    assert_eq!(playback.tick(), 100);
}

#[test]
fn the_survey_has_the_figures_and_marks_where_ants_died() {
    let mut playback = surveyed(LONG.replay());
    let survey = playback.survey().story.clone();
    assert_eq!(survey.samples.last().unwrap().tick, LONG.last_tick());
    playback.seek(survey.samples[20].tick);
    assert_eq!(survey.samples[20], Sample::of(playback.world()));

    assert!(!survey.battles.is_empty());
    for battle in &survey.battles {
        let [before, after] = [battle.from_tick - 1, battle.to_tick].map(|tick| {
            playback.seek(tick);
            Sample::of(playback.world()).colonies.iter().map(|figures| figures.lost).sum::<u32>()
        });
        assert!(after - before >= battle.deaths(), "{battle:?}, but {before} and then {after} were lost");
    }
}

#[test]
fn play_follows_the_speed_and_stops_when_paused() {
    let mut playback = Playback::new(LONG.replay()).unwrap();
    let mut shown = Vec::new();
    playback.set_speed(0.25);
    for _ in 0..399 {
        playback.advance(Duration::from_millis(10), |world| shown.push(world.tick()));
    }
    assert_eq!(shown, (1..=30).collect::<Vec<_>>());
    playback.set_paused(true);
    playback.advance(Duration::from_secs(1), |_| panic!("it is paused"));
    assert!(playback.step() && playback.tick() == 31);
}

#[test]
fn the_viewer_stops_at_damage_and_says_so() {
    let mut recording = Recording::of(8, 0);
    let (length, tick) = recording.growth[5];
    recording.bytes[length + 9] ^= 1;
    let mut playback = Playback::new(recording.replay()).unwrap();
    assert_eq!(playback.fault().unwrap().tick, tick);
    playback.seek(u32::MAX);
    assert!(playback.tick() == tick && playback.at_end() && !playback.step());
}

#[test]
fn matches_of_one_code_and_moment_get_their_own_files_and_are_listed() {
    let home = tempfile::tempdir().unwrap();
    let home = Home::at(home.path().join("mes fourmis d'été"));
    let folder = home.replays();
    let recording = Recording::of(3, 0);
    for _ in 0..20 {
        let mut file = ReplayFile::create(&folder, "../same");
        file.append(&recording.bytes);
        assert_eq!((file.path().parent(), file.error()), (Some(&*folder), None));
    }
    std::fs::write(folder.join("empty.antreplay"), "").unwrap();
    std::fs::write(folder.join("notes.txt"), "no replay").unwrap();

    let mut list = ReplayList::new(Arc::new(home));
    list.work(Duration::ZERO);
    assert_eq!((list.entries().len(), list.is_done()), (1, false));
    list.work(Duration::MAX);
    let listed = list.entries();
    assert_eq!(listed.len(), 21);
    let summary = listed[0].summary.as_ref().unwrap();
    assert_eq!((&*summary.players[0].name, &*summary.map, summary.last_tick), (NAMES[0], "passes", 90));
    assert!(summary.complete && summary.date.starts_with("2027-01-1") && summary.result().contains("harvest"));
    assert!(listed[20].summary.as_ref().unwrap_err().contains("empty"));
}
