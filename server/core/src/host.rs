//! A whole server with no socket, file or thread: bytes in and bytes out, given the time.
//!
//! Its caller uses the `handle_` methods, then `poll`, then carries out each `next_output`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use antfront_format::codec;
use antfront_format::protocol::{Dismissal, Greeting, MatchCode, ServerMessage};
use web_time::Instant;

use crate::gate::{Gate, Incoming};
use crate::hub::Hub;
use crate::input::{Opening, RoomInput, Source};
use crate::memory_store::{MemoryStore, Write};
use crate::output::{HubOutput, RoomEvent, RoomOutput, RoomWrite};
use crate::peer::{Origin, PeerId};
use crate::room::Room;
use crate::settings::HostSettings;
use crate::surroundings::Surroundings;

#[derive(Clone, Debug)]
pub enum HostOutput {
    /// A frame's payload.
    Frame(PeerId, Vec<u8>),
    Datagram(PeerId, Vec<u8>),
    /// The host has forgotten this connection. What it sent before should still arrive.
    HangUp(PeerId),
    /// For `MemoryStore::apply`, if anything is to outlast this host.
    Write(Write),
    Event(MatchCode, RoomEvent),
    /// The host has done what it was started for.
    Finished,
}

struct Client {
    gate: Gate,
    room: Option<MatchCode>,
}

pub struct Host {
    outside: Surroundings,
    hub: Hub,
    rooms: BTreeMap<MatchCode, Room>,
    clients: BTreeMap<PeerId, Client>,
    /// What the hub has asked for and what clients have sent, in order, until the next poll.
    mail: VecDeque<HubOutput>,
    out: VecDeque<HostOutput>,
}

impl Host {
    /// The games that `store` has saved resume at the first poll.
    pub fn new(settings: HostSettings, store: &MemoryStore, outside: Surroundings) -> Self {
        let hub = Hub::new(Arc::new(settings), store.stored(), outside);
        let (rooms, clients, mail, out) = Default::default();
        Self { outside, hub, rooms, clients, mail, out }
    }

    pub fn connect(&mut self, now: Instant, origin: Origin) -> Result<PeerId, Dismissal> {
        let peer = self.hub.connect(now, origin)?;
        self.clients.insert(peer, Client { gate: Gate::new(peer, now), room: None });
        Ok(peer)
    }

    /// Takes one frame's payload. The first is the greeting.
    pub fn handle_frame(&mut self, now: Instant, peer: PeerId, bytes: &[u8]) {
        let Some(client) = self.clients.get_mut(&peer) else { return };
        match client.gate.frame(now, bytes) {
            Ok(Incoming::Greeted(answer)) => self.out.push_back(HostOutput::Frame(peer, answer.encode())),
            Ok(Incoming::OtherVersion { answer, .. }) => {
                self.out.push_back(HostOutput::Frame(peer, answer.encode()));
                self.hang_up(peer);
            }
            Ok(Incoming::Join(version, join)) => match self.hub.join(now, peer, version, *join) {
                Ok(code) => client.room = Some(code),
                Err(why) => self.dismiss(peer, why),
            },
            Ok(Incoming::Input(input)) => self.forward(peer, input),
            Ok(Incoming::Last(input)) => {
                self.forward(peer, input);
                self.hang_up(peer);
            }
            Err(why) => self.dismiss(peer, why),
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, peer: PeerId, bytes: &[u8]) {
        match self.clients.get_mut(&peer).map(|client| client.gate.datagram(now, bytes)) {
            Some(Ok(Some(input))) => self.forward(peer, input),
            Some(Err(why)) => self.dismiss(peer, why),
            Some(Ok(None)) | None => {}
        }
    }

    pub fn disconnect(&mut self, peer: PeerId) {
        self.forward(peer, RoomInput::Disconnected(peer));
        self.clients.remove(&peer);
        self.hub.disconnect(peer);
    }

    /// Runs the rooms that have mail or are due. `store` must hold every `Write` given out so far, or none of them.
    pub fn poll(&mut self, now: Instant, store: &mut MemoryStore) {
        self.hub.poll(now);
        let due = self.rooms.iter().filter(|(_, room)| room.deadline() <= now);
        let mut stirred: BTreeSet<_> = due.map(|(code, _)| code.clone()).collect();
        while let Some(mail) = self.mail.pop_front().or_else(|| self.hub.next_output()) {
            match mail {
                HubOutput::Open(opening) => self.open(now, opening, store),
                HubOutput::ToRoom(code, input) => match (self.rooms.get_mut(&code), input) {
                    (Some(room), input) => {
                        room.handle(now, input);
                        stirred.insert(code);
                    }
                    (None, RoomInput::Join(peer, _)) => self.dismiss(peer, Dismissal::Fault),
                    (None, _) => {}
                },
                HubOutput::Close(code) => drop(self.rooms.remove(&code)),
                HubOutput::Write(write) => self.out.push_back(HostOutput::Write(Write::Hub(write))),
                HubOutput::Presence(_) => {}
                HubOutput::Finished => self.out.push_back(HostOutput::Finished),
            }
        }
        for code in stirred {
            self.run_room(now, &code);
        }
    }

    pub fn next_output(&mut self) -> Option<HostOutput> {
        self.out.pop_front()
    }

    /// When to poll again, if nothing comes in before.
    pub fn deadline(&self) -> Option<Instant> {
        let has_mail = !self.mail.is_empty() || self.hub.has_output();
        self.rooms.values().map(Room::deadline).chain(has_mail.then_some(self.outside.now)).min()
    }

    /// The tick of the game being played under `code`, if there is one.
    pub fn tick(&self, code: &MatchCode) -> Option<u32> {
        self.rooms.get(code)?.tick()
    }

    /// For the host's commands.
    pub fn hub(&mut self) -> &mut Hub {
        &mut self.hub
    }

    fn open(&mut self, now: Instant, opening: Opening, store: &mut MemoryStore) {
        let (code, stored) = (opening.code.clone(), (opening.source != Source::New).then(|| store.load(&opening)));
        let mut room = Room::new(now, opening, self.outside.fork());
        if stored.is_none_or(|stored| stored.is_some_and(|(game, replay)| room.resume(now, game, &replay).is_ok())) {
            self.rooms.insert(code, room);
        } else {
            self.hub.handle_failure(&code, false);
            self.out.push_back(HostOutput::Write(Write::Room(code, RoomWrite::Forget)));
        }
    }

    fn run_room(&mut self, now: Instant, code: &MatchCode) {
        let Some(room) = self.rooms.get_mut(code) else { return };
        room.poll(now);
        while let Some(output) = self.rooms.get_mut(code).and_then(Room::next_output) {
            match output {
                RoomOutput::Send(peer, message) => self.send(peer, &message),
                RoomOutput::Datagram(peer, bytes) => self.out.push_back(HostOutput::Datagram(peer, bytes)),
                RoomOutput::Dismiss(peer, why) => self.dismiss(peer, why),
                RoomOutput::Write(write) => self.out.push_back(HostOutput::Write(Write::Room(code.clone(), write))),
                RoomOutput::Event(event) => self.out.push_back(HostOutput::Event(code.clone(), event)),
                RoomOutput::Report(report) => self.hub.handle_report(code, report),
            }
        }
    }

    fn forward(&mut self, peer: PeerId, input: RoomInput) {
        // A client's mail must not overtake its join.
        self.mail.extend(std::iter::from_fn(|| self.hub.next_output()));
        if let Some(code) = self.clients.get(&peer).and_then(|client| client.room.clone()) {
            self.mail.push_back(HubOutput::ToRoom(code, input));
        }
    }

    fn send(&mut self, peer: PeerId, message: &ServerMessage) {
        if self.clients.contains_key(&peer) {
            self.out.push_back(HostOutput::Frame(peer, codec::encode(message)));
        }
    }

    fn dismiss(&mut self, peer: PeerId, why: Dismissal) {
        let Some(client) = self.clients.get(&peer) else { return };
        if !client.gate.has_greeted() {
            self.out.push_back(HostOutput::Frame(peer, Greeting::ours().encode()));
        }
        self.send(peer, &ServerMessage::Dismissed(why));
        self.hang_up(peer);
    }

    fn hang_up(&mut self, peer: PeerId) {
        self.disconnect(peer);
        self.out.push_back(HostOutput::HangUp(peer));
    }
}
