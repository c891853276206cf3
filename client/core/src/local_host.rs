//! A game for one: the real server and the real client, joined with no socket, file or thread.
//!
//! They run when the window asks for a view. As on any server, the match does not wait for a window that has stopped
//! drawing, so the time in between is then played through, a slice at each call.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antfront_format::protocol::{DEFAULT_PORT, Hex, Invite, Request};
use antfront_server_core::{Host, HostOutput, HostSettings, MemoryStore, Origin, PeerId, Surroundings};
use antfront_sim::Command;
use web_time::Instant;

use crate::connection::Connection;
use crate::driver::{Driver, Output};
use crate::event::{ClientEvent, UnreadEvents};
use crate::options::JoinOptions;
use crate::store::Store;
use crate::view::{SessionView, Transport};

/// A call works for as long as its caller has been away, within these bounds. So the window gets half of the time.
const SHORTEST_SLICE: Duration = Duration::from_millis(2);
const LONGEST_SLICE: Duration = Duration::from_millis(200);
/// A machine that is too slow falls no further behind than this, and plays slower instead.
const MAX_ARREARS: Duration = Duration::from_secs(1);
/// After a longer gap the window has stopped drawing, and is not merely slow.
const STOPPED_DRAWING: Duration = Duration::from_secs(1);

/// Its match starts once the player says that they are ready. Dropping it ends the match, and completes the replay.
pub struct LocalHost {
    clock: Box<dyn Fn() -> Instant + Send + Sync>,
    game: Mutex<LocalGame>,
}

struct LocalGame {
    host: Host,
    driver: Driver,
    peer: Option<PeerId>,
    events: UnreadEvents,
    /// The time that both ends have come to.
    now: Instant,
    /// What a slow machine has left unplayed. The game's time is behind the clock by this much for good.
    given_up: Duration,
    /// What is still to be played.
    arrears: Duration,
    /// By the clock.
    returned_at: Instant,
    pace: Pace,
}

/// From the clock's time to the game's.
#[derive(Clone, Copy)]
struct Pace {
    times: f64,
    /// When it was set.
    clock_start: Instant,
    /// The same moment in the game.
    game_start: Instant,
}

impl Pace {
    fn follows_clock(self) -> bool {
        self.clock_start == self.game_start && self.times == 1.0
    }

    fn game_time(self, clock: Instant) -> Instant {
        self.game_start + clock.saturating_duration_since(self.clock_start).mul_f64(self.times)
    }

    fn clock_time(self, game: Instant) -> Instant {
        self.clock_start + game.saturating_duration_since(self.game_start).div_f64(self.times)
    }
}

impl LocalHost {
    pub fn start(settings: HostSettings, name: &str, store: Arc<dyn Store>) -> Self {
        Self::with_clock(settings, name, store, Instant::now)
    }

    pub fn with_clock(
        settings: HostSettings,
        name: &str,
        store: Arc<dyn Store>,
        clock: impl Fn() -> Instant + Send + Sync + 'static,
    ) -> Self {
        let (now, date) = (clock(), jiff::Timestamp::now());
        let entropy = getrandom::u64().unwrap_or(date.as_nanosecond() as u64);
        let settings =
            HostSettings { players: 1, open_matches: false, password: None, countdown_seconds: 0, ..settings };
        let options = JoinOptions { remember: false, ..JoinOptions::new(Invite::new("localhost", DEFAULT_PORT), name) };
        let outside = Surroundings { now, unix_seconds: date.as_second(), entropy };
        let game = LocalGame {
            host: Host::new(settings, &MemoryStore::default(), outside),
            driver: Driver::unpinned(now, options, store),
            peer: None,
            events: UnreadEvents::default(),
            now,
            given_up: Duration::ZERO,
            arrears: Duration::ZERO,
            returned_at: now,
            pace: Pace { times: 1.0, clock_start: now, game_start: now },
        };
        Self { clock: Box::new(clock), game: Mutex::new(game) }
    }

    /// The game, as far on as one slice of work brings it.
    fn game(&self) -> MutexGuard<'_, LocalGame> {
        let mut game = self.game.lock().unwrap_or_else(PoisonError::into_inner);
        game.catch_up(&self.clock);
        game
    }
}

impl Connection for LocalHost {
    fn view(&self) -> Arc<SessionView> {
        let game = &mut *self.game();
        let mut view = game.driver.view(game.now);
        let is_behind = game.arrears > MAX_ARREARS;
        let is_off_the_clock = !game.given_up.is_zero() || !game.pace.follows_clock();
        if (is_behind || is_off_the_clock)
            && let Some(shown) = &mut Arc::make_mut(&mut view).game
        {
            shown.catching_up |= is_behind;
            shown.ticked_at = game.pace.clock_time(shown.ticked_at + game.given_up);
            shown.speed *= game.pace.times;
        }
        view
    }

    fn events(&self, into: &mut Vec<ClientEvent>) {
        self.game().events.drain_into(into);
    }

    fn command(&self, command: Command) {
        let game = &mut *self.game();
        game.driver.command(game.now, command);
    }

    fn request(&self, request: Request) {
        let game = &mut *self.game();
        game.driver.request(request);
        game.exchange();
    }

    fn hurry(&self, times: f64) {
        let (game, now) = (&mut *self.game(), (self.clock)());
        game.pace = Pace { times, clock_start: now, game_start: game.pace.game_time(now) };
    }
}

impl Drop for LocalHost {
    fn drop(&mut self) {
        // After a panic, neither end can be trusted to run.
        if let Ok(game) = self.game.get_mut() {
            game.host.hub().host_left();
            game.exchange();
            game.driver.leave();
            game.exchange();
        }
    }
}

impl LocalGame {
    fn catch_up(&mut self, clock: impl Fn() -> Instant) {
        let began = clock();
        let away = began.saturating_duration_since(self.returned_at);
        let (target, stop_at) =
            (self.pace.game_time(began) - self.given_up, began + away.clamp(SHORTEST_SLICE, LONGEST_SLICE));
        let mut is_level = self.step_toward(target);
        while !is_level && clock() < stop_at {
            is_level = self.step_toward(target);
        }
        let behind = target.saturating_duration_since(self.now);
        let owed = self.arrears + if away > STOPPED_DRAWING { away } else { Duration::ZERO };
        self.arrears = behind.min(owed.max(MAX_ARREARS));
        self.given_up += behind - self.arrears;
        self.returned_at = clock();
    }

    /// Goes on to the next deadline of either end. True if there is none up to `target`.
    fn step_toward(&mut self, target: Instant) -> bool {
        let deadline = self.host.deadline().into_iter().chain(self.driver.deadline()).min().filter(|&at| at <= target);
        self.now = self.now.max(deadline.unwrap_or(target));
        if deadline.is_some() {
            self.exchange();
        }
        deadline.is_none()
    }

    /// Passes bytes both ways until neither end has more to say.
    fn exchange(&mut self) {
        self.driver.poll(self.now);
        self.client_to_host();
        // The host's own replay is not kept, since the player's is the same.
        self.host.poll(self.now, &mut MemoryStore::default());
        while self.host_to_client() {
            self.client_to_host();
            self.host.poll(self.now, &mut MemoryStore::default());
        }
    }

    fn client_to_host(&mut self) {
        let Self { host, driver, events, now, .. } = self;
        while let Some(output) = driver.next_output() {
            match (output, self.peer) {
                (Output::Dial(_), _) => match host.connect(*now, Origin::local()) {
                    Ok(peer) => {
                        self.peer = Some(peer);
                        driver.handle_connected(*now, Hex([0; 16]), Transport::Local);
                    }
                    Err(why) => driver.handle_problem(*now, why.into()),
                },
                (Output::HangUp, Some(peer)) => {
                    self.peer = None;
                    host.disconnect(peer);
                }
                (Output::Frame(bytes), Some(peer)) => host.handle_frame(*now, peer, bytes),
                (Output::Datagram(bytes), Some(peer)) => host.handle_datagram(*now, peer, bytes),
                (Output::HangUp | Output::Frame(_) | Output::Datagram(_), None) => {}
                (Output::Event(event), _) => events.push(event),
            }
        }
    }

    /// False if the host had nothing to say.
    fn host_to_client(&mut self) -> bool {
        let mut has_spoken = false;
        while let Some(output) = self.host.next_output() {
            match output {
                HostOutput::Frame(_, bytes) => self.driver.handle_frame(self.now, &bytes),
                HostOutput::Datagram(_, bytes) => self.driver.handle_datagram(self.now, &bytes),
                HostOutput::HangUp(_) => {
                    self.peer = None;
                    self.driver.handle_closed(self.now);
                }
                HostOutput::Write(_) | HostOutput::Event(..) | HostOutput::Finished => {}
            }
            has_spoken = true;
        }
        has_spoken
    }
}
