//! A skirmish: the real server and client, with no socket.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use antfront_client_core::store::{MemoryStore, Shelf};
use antfront_client_core::{Connection, LocalHost, Store, playback};
use antfront_format::protocol::Request;
use antfront_format::replay::{EndReason, Replay};
use antfront_server::config::Config;
use antfront_sim::bots::Strategy;

use super::{SHUT, duel};

struct Skirmish {
    host: LocalHost,
    clock: Arc<Mutex<Instant>>,
}

impl Skirmish {
    fn start(seconds: u32, store: &MemoryStore) -> Self {
        let settings = Config { players: 1, bots: vec![Strategy::Pulser], ..duel(seconds) }.host_settings();
        let clock = Arc::new(Mutex::new(Instant::now()));
        let read = Arc::clone(&clock);
        let host = LocalHost::with_clock(settings, "Ada", Arc::new(store.clone()), move || *read.lock().unwrap());
        let skirmish = Self { host, clock };
        skirmish.draw_frames(1);
        skirmish.host.request(Request::Ready(true));
        skirmish
    }

    /// At 50 a second. Gives the tick that the last one showed.
    fn draw_frames(&self, count: u32) -> u32 {
        let frames = (0..count).map(|_| {
            *self.clock.lock().unwrap() += Duration::from_millis(20);
            self.host.view().game.as_ref().map_or(0, |game| game.world.tick())
        });
        frames.fold(0, |_, tick| tick)
    }
}

fn only_replay(store: &MemoryStore) -> Replay {
    let [item] = &store.list(Shelf::Replays)[..] else { panic!("there must be one replay") };
    playback::open(store, &item.name).unwrap()
}

#[test]
fn a_skirmish_keeps_time_obeys_and_leaves_a_replay_and_nothing_else() {
    let store = MemoryStore::default();
    let skirmish = Skirmish::start(5, &store);
    assert!((57..=60).contains(&skirmish.draw_frames(100)));
    skirmish.host.command(SHUT);
    assert_eq!(skirmish.host.view().pending, [SHUT]);
    assert_eq!(skirmish.draw_frames(200), 150);

    let (end, replay) = (skirmish.host.view().game.as_ref().unwrap().result.unwrap(), only_replay(&store));
    assert_eq!((replay.end(), replay.verify().unwrap().hash()), (Some(end), end.hash));
    assert!(replay.commands().iter().any(|recorded| recorded.colony.0 == 0 && recorded.command == SHUT));
    assert_eq!([Shelf::Seats, Shelf::KnownServers].map(|shelf| store.list(shelf)), [[], []]);
}

#[test]
fn leaving_a_skirmish_completes_its_replay() {
    let store = MemoryStore::default();
    let last_seen = Skirmish::start(900, &store).draw_frames(100);
    let end = only_replay(&store).end().unwrap();
    assert_eq!(end.by, EndReason::Host);
    assert!(end.tick >= last_seen);
}

#[test]
fn a_skirmish_can_be_sped_up_and_slowed_down_as_it_runs() {
    let skirmish = Skirmish::start(900, &MemoryStore::default());
    let mut tick = skirmish.draw_frames(50);
    for (times, ticks) in [(4.0, 120), (0.5, 15), (1.0, 30)] {
        skirmish.host.hurry(times);
        let before = std::mem::replace(&mut tick, skirmish.draw_frames(50));
        assert!((tick - before).abs_diff(ticks) <= 2, "{} ticks at {times}", tick - before);
        assert_eq!(skirmish.host.view().game.as_ref().unwrap().speed, times);
    }
}
