//! The real host, with a disk in memory that outlives it and can fail.

use std::time::Instant;

use antfront_format::replay::{End, Replay};
use antfront_server_core::{
    Host, HostOutput, HostSettings, MemoryStore, PeerId, RoomEvent, RoomWrite, Surroundings, Write,
};

use super::link::Packet;
use crate::network::conditions::Dice;

#[derive(Default)]
pub(super) struct Disk {
    pub store: MemoryStore,
    /// What the server has reported, over all its runs.
    pub results: Vec<End>,
    pub resumed_ticks: Vec<u32>,
}

impl Disk {
    /// Loses what was not yet synced of each running game: at most its last `ticks`.
    pub(super) fn lose_tail(&mut self, ticks: u32, dice: &mut Dice) {
        for code in self.store.saved.keys() {
            let file = &mut self.store.replays[self.store.journals[code]];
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
    pub host: Host,
    /// A packet of None hangs up.
    pub outgoing: Vec<(PeerId, Option<Packet>)>,
    pub finished: bool,
    /// The next append is to stop partway, and be the last thing that this process does.
    pub doomed: bool,
    pub dead: bool,
}

impl Process {
    pub(super) fn start(settings: HostSettings, disk: &Disk, outside: Surroundings) -> Self {
        let host = Host::new(settings, &disk.store, outside);
        Self { host, outgoing: Vec::new(), finished: false, doomed: false, dead: false }
    }

    pub(super) fn poll(&mut self, now: Instant, disk: &mut Disk, dice: &mut Dice) {
        self.host.poll(now, &mut disk.store);
        while let Some(output) = self.host.next_output().filter(|_| !self.dead) {
            match output {
                HostOutput::Frame(peer, bytes) => self.outgoing.push((peer, Some(Packet::Frame(bytes)))),
                HostOutput::Datagram(peer, bytes) => self.outgoing.push((peer, Some(Packet::Datagram(bytes)))),
                HostOutput::HangUp(peer) => self.outgoing.push((peer, None)),
                HostOutput::Write(mut write) => {
                    if let Write::Room(_, RoomWrite::Append(bytes)) = &mut write
                        && self.doomed
                    {
                        bytes.truncate(dice.below(bytes.len() as u32) as usize);
                        self.dead = true;
                    }
                    disk.store.apply(write);
                }
                HostOutput::Event(_, RoomEvent::Resumed { tick }) => disk.resumed_ticks.push(tick),
                HostOutput::Event(_, RoomEvent::Ended(end)) => disk.results.push(end),
                HostOutput::Event(..) => {}
                HostOutput::Finished => self.finished = true,
            }
        }
    }
}
