//! The real hub and rooms, with a disk in memory that outlives them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use antfront_format::codec;
use antfront_format::protocol::{ClientMessage, Dismissal, MatchCode, ServerMessage};
use antfront_format::replay::{End, Replay};
use antfront_server::config::Config;
use antfront_server::gate::Gate;
use antfront_server::gate::PeerId;
use antfront_server::hub::{Hub, HubOutput};
use antfront_server::room::{Room, RoomInput, RoomOutput, SavedGame, Surroundings};
use antfront_server::storage::Bans;

use super::link::Packet;
use crate::network::conditions::Dice;

#[derive(Default)]
pub(super) struct Disk {
    pub replays: Vec<Vec<u8>>,
    /// Each room's latest replay.
    open: BTreeMap<MatchCode, usize>,
    saved: BTreeMap<MatchCode, String>,
    bans: Bans,
    /// What the server has reported, over all its runs.
    pub results: Vec<End>,
    pub resumed_ticks: Vec<u32>,
}

impl Disk {
    pub(super) fn holds_saved_games(&self) -> bool {
        !self.saved.is_empty()
    }

    /// Loses what was not yet synced of each running game: at most its last `ticks`.
    pub(super) fn lose_tail(&mut self, ticks: u32, dice: &mut Dice) {
        for code in self.saved.keys() {
            let file = &mut self.replays[self.open[code]];
            let last_tick = |length: usize| Replay::read(&file[..length]).ok().map(|replay| replay.last_tick());
            let floor = last_tick(file.len()).unwrap().saturating_sub(ticks);
            let cuts = std::iter::successors(Some(100 + dice.below(300) as usize), |cut| Some(cut / 2));
            let length =
                cuts.map(|cut| file.len().saturating_sub(cut)).find(|&length| last_tick(length) >= Some(floor));
            file.truncate(length.unwrap());
        }
    }
}

pub(super) struct Process {
    config: Arc<Config>,
    pub hub: Hub,
    rooms: BTreeMap<MatchCode, Room>,
    /// Rooms that have had mail. The rest are polled only at their deadlines, as the real shell does.
    stirred: BTreeSet<MatchCode>,
    peers: BTreeMap<PeerId, (Gate, Option<MatchCode>)>,
    pub outgoing: Vec<(PeerId, Packet)>,
    pub finished: bool,
    /// The next append is to stop partway, and be the last thing that this process does.
    pub doomed: bool,
    pub dead: bool,
}

impl Process {
    pub(super) fn start(config: Arc<Config>, disk: &Disk) -> Self {
        let password = |json: &str| serde_json::from_str::<SavedGame>(json).unwrap().password();
        let saved = disk.saved.iter().map(|(code, json)| (code.clone(), password(json))).collect();
        let hub = Hub::new(Arc::clone(&config), disk.bans.clone(), saved);
        let (rooms, stirred, peers) = Default::default();
        Self { config, hub, rooms, stirred, peers, outgoing: Vec::new(), finished: false, doomed: false, dead: false }
    }

    pub(super) fn tick(&self, code: &MatchCode) -> Option<u32> {
        self.rooms.get(code)?.tick()
    }

    pub(super) fn connect(&mut self, now: Instant, address: SocketAddr) -> Result<PeerId, Dismissal> {
        let peer = self.hub.connect(now, address)?;
        self.peers.insert(peer, (Gate::new(now), None));
        Ok(peer)
    }

    pub(super) fn disconnect(&mut self, now: Instant, peer: PeerId) {
        self.hub.disconnect(peer);
        if let Some((_, Some(code))) = self.peers.remove(&peer) {
            self.tell(now, &code, RoomInput::Disconnected(peer));
        }
    }

    pub(super) fn receive(&mut self, now: Instant, peer: PeerId, packet: Packet) {
        let Some((gate, room)) = self.peers.get_mut(&peer) else { return };
        let input = match packet {
            Packet::Frame(bytes) => gate.message(now, &bytes).map(|message| RoomInput::Message(peer, message)),
            Packet::Datagram(bytes) => gate.datagram(now, &bytes).map(|datagram| RoomInput::Datagram(peer, datagram)),
        };
        let is_last = matches!(input, Ok(RoomInput::Message(_, ClientMessage::Leave)));
        let outcome = match (input, room.clone()) {
            (Ok(RoomInput::Message(_, ClientMessage::Join(join))), None) => {
                *room = Some(join.code.clone());
                self.hub.join(now, peer, *join)
            }
            (input, room) => input.map(|input| room.iter().for_each(|code| self.tell(now, code, input.clone()))),
        };
        outcome.unwrap_or_else(|why| self.dismiss(now, peer, why));
        if is_last {
            self.disconnect(now, peer);
        }
    }

    pub(super) fn poll(&mut self, now: Instant, disk: &mut Disk, dice: &mut Dice) {
        self.hub.poll(now);
        while let Some(output) = self.hub.next_output() {
            match output {
                HubOutput::Open(opening) => {
                    let (code, outside) =
                        (opening.code.clone(), Surroundings { now, unix_seconds: 0, entropy: dice.any() });
                    let mut room = Room::new(opening, Arc::clone(&self.config), outside);
                    if let Some(json) = disk.saved.get(&code) {
                        let file = &mut disk.replays[disk.open[&code]];
                        let replay = Replay::read(&file[..]).unwrap();
                        file.truncate(replay.sound_bytes() as usize);
                        room.resume(now, serde_json::from_str(json).unwrap(), &replay).unwrap();
                    }
                    self.rooms.insert(code, room);
                }
                HubOutput::ToRoom(code, input) => self.tell(now, &code, input),
                HubOutput::Close(code) => drop(self.rooms.remove(&code)),
                HubOutput::SaveBans(bans) => disk.bans = bans,
                HubOutput::Finished => self.finished = true,
            }
        }
        let due = self.rooms.iter().filter(|(_, room)| room.deadline() <= now);
        self.stirred.extend(due.map(|(code, _)| code.clone()));
        for code in std::mem::take(&mut self.stirred) {
            self.rooms.entry(code.clone()).and_modify(|room| room.poll(now));
            while let Some(output) = self.rooms.get_mut(&code).filter(|_| !self.dead).and_then(Room::next_output) {
                self.carry_out(now, &code, output, disk, dice);
            }
        }
    }

    fn carry_out(&mut self, now: Instant, code: &MatchCode, output: RoomOutput, disk: &mut Disk, dice: &mut Dice) {
        match output {
            RoomOutput::Send(peer, message) => self.outgoing.push((peer, Packet::Frame(codec::encode(&message)))),
            RoomOutput::Datagram(peer, bytes) => self.outgoing.push((peer, Packet::Datagram(bytes))),
            RoomOutput::Dismiss(peer, why) => self.dismiss(now, peer, why),
            RoomOutput::NewReplay => {
                disk.open.insert(code.clone(), disk.replays.len());
                disk.replays.push(Vec::new());
            }
            RoomOutput::Append(mut bytes) => {
                if self.doomed {
                    bytes.truncate(dice.below(bytes.len() as u32) as usize);
                    self.dead = true;
                }
                disk.replays[disk.open[code]].extend(bytes);
            }
            RoomOutput::Save(saved) => drop(disk.saved.insert(code.clone(), serde_json::to_string(&saved).unwrap())),
            RoomOutput::Forget => drop(disk.saved.remove(code)),
            RoomOutput::Resumed { tick } => disk.resumed_ticks.push(tick),
            RoomOutput::Ended(end) => disk.results.push(end),
            RoomOutput::Report(report) => self.hub.handle_report(code, report),
            RoomOutput::Started | RoomOutput::Tally(_) => {}
        }
    }

    fn dismiss(&mut self, now: Instant, peer: PeerId, why: Dismissal) {
        self.outgoing.push((peer, Packet::Frame(codec::encode(&ServerMessage::Dismissed(why)))));
        self.disconnect(now, peer);
    }

    fn tell(&mut self, now: Instant, code: &MatchCode, input: RoomInput) {
        if let Some(room) = self.rooms.get_mut(code) {
            room.handle(now, input);
            self.stirred.insert(code.clone());
        }
    }
}
