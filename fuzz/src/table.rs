//! A server and a client that play each other in memory, so that a target can interfere in the middle of a match.

use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_client_core::{Driver, JoinOptions, Output, Store, Transport};
use antfront_format::protocol::{Hex, Invite};
use antfront_server_core::{Host, HostOutput, HostSettings, MemoryStore, Origin, PeerId, Surroundings};
use antfront_sim::bots::Strategy;

pub struct Table {
    pub now: Instant,
    pub host: Host,
    pub client: Driver,
    /// The client's latest connection.
    pub peer: PeerId,
    pub disk: MemoryStore,
}

impl Table {
    /// One person, who is not ready yet, against a bot.
    pub fn new(disk: MemoryStore, home: Arc<dyn Store>) -> Self {
        let mut settings = HostSettings { players: 1, bots: vec![Strategy::Turtle], ..HostSettings::default() };
        settings.rules.change(|rules| (rules.colony.workers, rules.colony.soldiers) = (4, 6));
        (settings.signboard, settings.max_size) = (Some(Default::default()), antfront_sim::Size::Large);
        let now = Instant::now();
        let host = Host::new(settings, &disk, Surroundings { now, unix_seconds: 0, entropy: 1 });
        let client = Driver::new(now, JoinOptions::new(Invite::new("ants.test", 1), "Ada"), home);
        let mut table = Self { now, host, client, peer: PeerId(0), disk };
        (0..4).for_each(|_| table.turn(|_| {}));
        table
    }

    /// A tick's worth of time. `tamper` may change whatever the server sends.
    pub fn turn(&mut self, mut tamper: impl FnMut(&mut Vec<u8>)) {
        self.now += Duration::from_millis(34);
        let Self { now, host, client, peer, disk } = self;
        client.poll(*now);
        while let Some(output) = client.next_output() {
            match output {
                Output::Dial(_) => {
                    *peer = host.connect(*now, Origin::local()).unwrap();
                    client.handle_connected(*now, Hex([0; 16]), Transport::Quic);
                }
                Output::Frame(bytes) => host.handle_frame(*now, *peer, bytes),
                Output::Datagram(bytes) => host.handle_datagram(*now, *peer, bytes),
                Output::HangUp => host.disconnect(*peer),
                Output::Event(_) => {}
            }
        }
        host.poll(*now, disk);
        while let Some(output) = host.next_output() {
            match output {
                HostOutput::Frame(_, mut bytes) => {
                    tamper(&mut bytes);
                    client.handle_frame(*now, &bytes);
                }
                HostOutput::Datagram(_, mut bytes) => {
                    tamper(&mut bytes);
                    client.handle_datagram(*now, &bytes);
                }
                HostOutput::HangUp(_) => client.handle_closed(*now),
                HostOutput::Write(write) => disk.apply(write),
                HostOutput::Event(..) | HostOutput::Finished => {}
            }
        }
        client.view(*now);
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::new(MemoryStore::default(), Arc::new(antfront_client_core::store::MemoryStore::default()))
    }
}
