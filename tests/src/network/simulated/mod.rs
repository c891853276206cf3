//! A server and its clients in one thread, on a virtual clock. One seed gives one run, byte for byte.

mod link;
mod participant;
mod server;

use std::ops::{Index, IndexMut};
use std::time::{Duration, Instant};

use antfront_client_core::{ClientEvent, Driver, JoinOptions, Link, Output, Problem, SessionView, Transport};
use antfront_format::protocol::{MatchCode, Request};
use antfront_format::replay::{End, Replay};
use antfront_server::config::Config;
use antfront_server_core::{HostSettings, Hub, Origin, Surroundings};
use antfront_sim::Command;

use self::link::{Connection, IDLE_TIMEOUT, Packet};
use self::participant::FINGERPRINT;
pub use self::participant::Participant;
use self::server::{Disk, Process};
use super::conditions::{Conditions, Dice};

const STEP: Duration = Duration::from_millis(4);
/// What a power cut may take: the disk is synced once a second.
const UNSYNCED_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crash {
    Kill,
    /// Killed partway through its next write.
    TornWrite,
    /// Writes that were not yet synced are lost, though clients have seen them.
    PowerCut,
}

/// Indexing gives a participant, by the number that `join` returned.
pub struct Network {
    now: Instant,
    dice: Dice,
    began: Instant,
    /// Those of the server's next start.
    pub settings: HostSettings,
    disk: Disk,
    server: Option<Process>,
    participants: Vec<Participant>,
    connections: Vec<Connection>,
}

impl Network {
    pub fn new(config: Config, seed: u64) -> Self {
        let (now, settings) = (Instant::now(), config.host_settings());
        let (disk, server, participants, connections) = Default::default();
        let mut net =
            Self { now, dice: Dice::new(seed), began: now, settings, disk, server, participants, connections };
        net.restart_server();
        net
    }

    /// Options for the default match.
    pub fn options(name: &str) -> JoinOptions {
        JoinOptions::new("server.invalid".parse().unwrap(), name)
    }

    /// The client dials in the next step, so its address and its store can still be changed.
    pub fn join(&mut self, options: JoinOptions, link: Conditions) -> usize {
        let number = self.participants.len();
        self.participants.push(Participant::new(number, options, link));
        self.restart(number);
        number
    }

    pub fn kill(&mut self, who: usize) {
        self[who].kill();
        self.hang_up(who);
    }

    pub fn restart(&mut self, who: usize) {
        self.kill(who);
        self.participants[who].start(self.now);
    }

    pub fn command(&mut self, who: usize, command: Command) {
        let now = self.now;
        self.driver(who).command(now, command);
    }

    pub fn request(&mut self, who: usize, request: Request) {
        self.driver(who).request(request);
    }

    pub fn leave(&mut self, who: usize) {
        self.driver(who).leave();
    }

    pub fn view(&self, who: usize) -> SessionView {
        SessionView::clone(&self[who].view(self.now))
    }

    pub fn problem(&self, who: usize) -> Option<Problem> {
        if let Link::Closed(problem) = self.view(who).link { Some(problem) } else { None }
    }

    pub fn crash_server(&mut self, crash: Crash) {
        match (crash, &mut self.server) {
            (Crash::TornWrite, Some(server)) => return server.doomed = true,
            (Crash::PowerCut, Some(_)) => self.disk.lose_tail(UNSYNCED_TICKS, &mut self.dice),
            _ => {}
        }
        self.server = None;
        self.connections.iter_mut().for_each(|connection| (connection.peer, connection.closing) = (None, false));
    }

    pub fn restart_server(&mut self) {
        self.crash_server(Crash::Kill);
        let unix_seconds = (self.now - self.began).as_secs() as i64;
        let outside = Surroundings { now: self.now, unix_seconds, entropy: self.dice.any() };
        self.server = Some(Process::start(self.settings.clone(), &self.disk, outside));
    }

    pub fn hub(&mut self) -> &mut Hub {
        self.server.as_mut().expect("the server is down").host.hub()
    }

    pub fn server_is_up(&self) -> bool {
        self.server.is_some()
    }

    pub fn server_has_finished(&self) -> bool {
        self.server.as_ref().is_some_and(|server| server.finished)
    }

    pub fn server_has_saved_games(&self) -> bool {
        !self.disk.store.saved.is_empty()
    }

    /// Of the default match.
    pub fn server_tick(&self) -> Option<u32> {
        self.server.as_ref()?.host.tick(&MatchCode::default())
    }

    pub fn server_results(&self) -> &[End] {
        &self.disk.results
    }

    pub fn resumed_ticks(&self) -> &[u32] {
        &self.disk.resumed_ticks
    }

    pub fn server_replays(&self) -> Vec<Replay> {
        self.disk.store.replays.iter().map(|file| Replay::read(&file[..]).unwrap()).collect()
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / STEP.as_secs_f64()).round() as u64).for_each(|_| self.step());
    }

    /// Lets time pass in which nothing runs, as when every machine is off.
    pub fn skip(&mut self, time: Duration) {
        self.now += time;
        self.participants.iter().for_each(|participant| participant.store.age_by(time));
    }

    /// Gives the virtual seconds that it took, and panics if `limit_seconds` were not enough.
    #[track_caller]
    pub fn run_until(&mut self, limit_seconds: f64, is_done: impl Fn(&Self) -> bool) -> f64 {
        let start = self.now;
        while !is_done(self) {
            assert!((self.now - start).as_secs_f64() < limit_seconds, "not done in {limit_seconds} virtual seconds");
            self.step();
        }
        (self.now - start).as_secs_f64()
    }

    fn step(&mut self) {
        self.now += STEP;
        (0..self.connections.len()).for_each(|index| self.deliver(index));
        self.connections.retain(|connection| connection.client_holds || connection.peer.is_some());
        (0..self.participants.len()).for_each(|who| self.run_client(who));
        let Some(server) = &mut self.server else { return };
        server.poll(self.now, &mut self.disk, &mut self.dice);
        for (peer, packet) in server.outgoing.drain(..) {
            if let Some(connection) = self.connections.iter_mut().find(|connection| connection.peer == Some(peer)) {
                let link = self.participants[connection.participant].link;
                match packet {
                    Some(packet) => connection.down.send(self.now, packet, link, &mut self.dice),
                    None => (connection.peer, connection.closing) = (None, true),
                }
            }
        }
        if server.dead {
            self.crash_server(Crash::Kill);
        }
    }

    fn deliver(&mut self, index: usize) {
        let (now, connection) = (self.now, &mut self.connections[index]);
        let participant = &mut self.participants[connection.participant];
        let (link, is_awake) = (participant.link, connection.client_holds && !participant.frozen);
        let can_talk = is_awake && link != Conditions::CUT && self.server.is_some();
        if can_talk {
            connection.heard_at = now;
        }
        let timed_out = now >= connection.heard_at + IDLE_TIMEOUT;
        if let Some((server, peer)) = self.server.as_mut().zip(connection.peer) {
            for packet in connection.up.receive(now, link, &mut self.dice) {
                match packet {
                    Packet::Frame(bytes) => server.host.handle_frame(now, peer, &bytes),
                    Packet::Datagram(bytes) => server.host.handle_datagram(now, peer, &bytes),
                }
            }
            if timed_out {
                server.host.disconnect(peer);
                connection.peer = None;
            }
        }
        if !is_awake {
            return;
        }
        let who = connection.participant;
        let packets = connection.down.receive(now, link, &mut self.dice);
        let has_last_words = connection.closing && connection.down.has_frames();
        // A server answers a connection that it does not know with a reset.
        let is_closed = timed_out || (can_talk && connection.peer.is_none() && !has_last_words);
        connection.client_holds = !is_closed;
        for packet in packets {
            let (Packet::Frame(bytes) | Packet::Datagram(bytes)) = &packet;
            self[who].payload_bytes += bytes.len();
            match packet {
                Packet::Frame(bytes) => {
                    self[who].stream_bytes += bytes.len();
                    self.driver(who).handle_frame(now, &bytes);
                }
                Packet::Datagram(bytes) => self.driver(who).handle_datagram(now, &bytes),
            }
        }
        if is_closed {
            self.driver(who).handle_closed(now);
        }
    }

    fn run_client(&mut self, who: usize) {
        let now = self.now;
        if self[who].frozen || !self[who].is_running() {
            return;
        }
        if self[who].connects_at.take_if(|at| *at <= now).is_some() {
            self.connect(who);
        }
        while self[who].stirred || self[who].driver().and_then(|driver| driver.deadline()).is_some_and(|at| at <= now) {
            self.driver(who).poll(now);
            self[who].stirred = false;
        }
        while let Some(output) = self[who].driver().and_then(Driver::next_output) {
            match output {
                Output::Frame(bytes) => {
                    let packet = Packet::Frame(bytes.to_vec());
                    self.send(who, packet);
                }
                Output::Datagram(bytes) => {
                    let packet = Packet::Datagram(bytes.to_vec());
                    self.send(who, packet);
                }
                Output::Dial(_) => {
                    let link = self[who].link;
                    let delay = link.deliveries(&mut self.dice).first().map(|one_way| now + *one_way * 2);
                    self[who].connects_at = self[who].connects_at.or(delay);
                }
                Output::HangUp => self.hang_up(who),
                Output::Event(ClientEvent::World(_)) => {}
                Output::Event(event) => self[who].events.push(event),
            }
        }
    }

    fn send(&mut self, who: usize, packet: Packet) {
        let (Packet::Frame(bytes) | Packet::Datagram(bytes)) = &packet;
        self[who].payload_bytes += bytes.len();
        let mut held = self.connections.iter_mut().filter(|connection| connection.client_holds);
        if let Some(connection) = held.find(|connection| connection.participant == who) {
            connection.up.send(self.now, packet, self.participants[who].link, &mut self.dice);
        }
    }

    fn connect(&mut self, who: usize) {
        let (now, &Participant { address, link, .. }) = (self.now, &self.participants[who]);
        let Some(server) = self.server.as_mut().filter(|_| link != Conditions::CUT) else { return };
        match server.host.connect(now, Origin { address, transport: antfront_server_core::Transport::Quic }) {
            Ok(peer) => {
                self.connections.push(Connection::new(who, peer, now));
                self.driver(who).handle_connected(now, FINGERPRINT, Transport::Quic);
            }
            Err(why) => self.driver(who).handle_problem(now, why.into()),
        }
    }

    fn hang_up(&mut self, who: usize) {
        let own = self.connections.iter_mut().filter(|connection| connection.participant == who);
        own.for_each(|connection| connection.client_holds = false);
    }

    fn driver(&mut self, who: usize) -> &mut Driver {
        self[who].stirred = true;
        self[who].driver().expect("the client is not running")
    }
}

impl Index<usize> for Network {
    type Output = Participant;

    fn index(&self, who: usize) -> &Participant {
        &self.participants[who]
    }
}

impl IndexMut<usize> for Network {
    fn index_mut(&mut self, who: usize) -> &mut Participant {
        &mut self.participants[who]
    }
}
