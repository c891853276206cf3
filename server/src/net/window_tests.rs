//! A snapshot's download between two real QUIC state machines, over a simulated link and on a virtual clock.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn_proto::{ClientConfig, Connection, DatagramEvent, Dir, Endpoint, EndpointConfig, ServerConfig};
use rustls::pki_types::PrivatePkcs8KeyDer;

use super::transport;

/// Of a large match, and of eight vast colonies.
const SNAPSHOT_BYTES: usize = 170_000;
const VAST_SNAPSHOT_BYTES: usize = 2_600_000;
const ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
const STEP: Duration = Duration::from_millis(1);

/// The same each way.
#[derive(Clone, Copy, Debug)]
struct Link {
    round_trip_ms: u64,
    jitter_ms: u64,
    loss_percent: u64,
    kbit_per_second: u64,
    /// What waits for the link past this is dropped.
    queue_bytes: u64,
}

const FAST: Link =
    Link { round_trip_ms: 100, jitter_ms: 0, loss_percent: 0, kbit_per_second: 100_000, queue_bytes: 1 << 20 };

struct End {
    endpoint: Endpoint,
    connection: Option<Connection>,
    /// By when each packet arrives, and its number.
    inbox: BTreeMap<(Instant, u64), Vec<u8>>,
    link_free_at: Instant,
    sent_bytes: u64,
    overflowed_bytes: u64,
}

struct Network {
    now: Instant,
    link: Link,
    /// Draws loss and jitter.
    draws: u64,
    server: End,
    client: End,
}

impl End {
    fn new(now: Instant, server: Option<ServerConfig>) -> Self {
        let endpoint = Endpoint::new(Arc::new(EndpointConfig::default()), server.map(Arc::new), false, Some([1; 32]));
        Self {
            endpoint,
            connection: None,
            inbox: BTreeMap::new(),
            link_free_at: now,
            sent_bytes: 0,
            overflowed_bytes: 0,
        }
    }

    fn connection(&mut self) -> &mut Connection {
        self.connection.as_mut().unwrap()
    }

    fn receive(&mut self, now: Instant) {
        while let Some(packet) = self.inbox.first_entry().filter(|packet| packet.key().0 <= now) {
            match self.endpoint.handle(now, ADDRESS, None, None, packet.remove()[..].into(), &mut Vec::new()) {
                Some(DatagramEvent::NewConnection(incoming)) => {
                    self.connection = Some(self.endpoint.accept(incoming, now, &mut Vec::new(), None).unwrap().1);
                }
                Some(DatagramEvent::ConnectionEvent(_, event)) => self.connection().handle_event(event),
                _ => {}
            }
        }
    }

    fn send(&mut self, now: Instant, link: Link, draws: &mut u64, to: &mut End) {
        let Some(connection) = &mut self.connection else { return };
        connection.handle_timeout(now);
        let mut draw = |bound: u64| {
            *draws += 1;
            (*draws, antfront_format::codec::checksum(&draws.to_le_bytes()) % bound)
        };
        let time_for = |bytes: u64| Duration::from_micros(bytes * 8000 / link.kbit_per_second);
        let mut packet = Vec::new();
        while connection.poll_transmit(now, 1, &mut packet).is_some() {
            let packet = std::mem::take(&mut packet);
            self.sent_bytes += packet.len() as u64;
            if self.link_free_at > now + time_for(link.queue_bytes) {
                self.overflowed_bytes += packet.len() as u64;
                continue;
            }
            self.link_free_at = self.link_free_at.max(now) + time_for(packet.len() as u64);
            let (number, jitter_ms) = draw(2 * link.jitter_ms + 1);
            let delay = Duration::from_millis(link.round_trip_ms / 2 + jitter_ms - link.jitter_ms);
            if draw(100).1 >= link.loss_percent {
                to.inbox.insert((self.link_free_at + delay, number), packet);
            }
        }
    }
}

impl Network {
    /// Connected, with nothing sent but the handshake, whose packets are not lost.
    fn new(link: Link, seed: u64) -> Self {
        let now = Instant::now();
        let made = rcgen::generate_simple_self_signed(["antfront".to_owned()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        let mut server = ServerConfig::with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap();
        server.transport_config(transport::settings(0, 4 << 20));
        let mut roots = rustls::RootCertStore::empty();
        roots.add(made.cert.der().clone()).unwrap();
        let mut dialling = ClientConfig::with_root_certificates(Arc::new(roots)).unwrap();
        dialling.transport_config(transport::settings(1, 4 << 20));
        let mut client = End::new(now, None);
        client.connection = Some(client.endpoint.connect(now, dialling, ADDRESS, "antfront").unwrap().1);
        let (server, handshake_link) = (End::new(now, Some(server)), Link { loss_percent: 0, ..link });
        let mut network = Self { now, link: handshake_link, draws: seed << 32, server, client };
        while network.client.connection().stats().frame_rx.handshake_done == 0 {
            network.step();
        }
        Self { link, ..network }
    }

    fn step(&mut self) {
        let Self { now, link, draws, server, client } = self;
        *now += STEP;
        server.receive(*now);
        server.send(*now, *link, draws, client);
        client.receive(*now);
        client.send(*now, *link, draws, server);
    }

    /// Gives the seconds that it took, and the share of the server's bytes that the link's queue had no room for.
    fn download(&mut self, bytes: usize) -> (f64, f64) {
        let began = self.now;
        (self.server.sent_bytes, self.server.overflowed_bytes) = (0, 0);
        let server = self.server.connection();
        let stream = match server.streams().open(Dir::Bi) {
            Some(stream) => stream,
            None => quinn_proto::StreamId::new(quinn_proto::Side::Server, Dir::Bi, 0),
        };
        let (snapshot, mut written, mut received) = (vec![0; bytes], 0, 0);
        while received < bytes {
            written += self.server.connection().send_stream(stream).write(&snapshot[written..]).unwrap_or(0);
            // Reading and writing take no heed of these, and they would pile up.
            while self.server.connection().poll().is_some() {}
            self.step();
            assert!(!self.client.connection().is_closed());
            if let Ok(mut chunks) = self.client.connection().recv_stream(stream).read(true) {
                received +=
                    std::iter::from_fn(|| chunks.next(usize::MAX).ok()?).map(|chunk| chunk.bytes.len()).sum::<usize>();
                _ = chunks.finalize();
            }
        }
        let figures =
            ((self.now - began).as_secs_f64(), self.server.overflowed_bytes as f64 / self.server.sent_bytes as f64);
        // The last acknowledgements come home.
        (0..2000).for_each(|_| self.step());
        figures
    }

    fn window(&mut self) -> u64 {
        self.server.connection().congestion_state().window()
    }
}

fn narrow(kbit_per_second: u64, queue_bytes: u64, round_trip_ms: u64) -> Link {
    Link { kbit_per_second, queue_bytes, round_trip_ms, ..FAST }
}

#[test]
fn random_loss_and_jitter_do_not_starve_a_snapshot() {
    let cases = [
        (FAST, 0.5),
        (Link { loss_percent: 5, jitter_ms: 20, ..FAST }, 2.5),
        (Link { loss_percent: 20, jitter_ms: 60, round_trip_ms: 300, ..FAST }, 10.0),
    ];
    for ((link, most_seconds), seed) in cases.into_iter().flat_map(|case| (0..3).map(move |seed| (case, seed))) {
        let (seconds, _) = Network::new(link, seed).download(SNAPSHOT_BYTES);
        assert!(seconds < most_seconds, "{seconds} s on {link:?}");
    }
}

#[test]
fn a_narrow_link_is_filled_and_not_flooded() {
    for link in [narrow(256, 16_000, 100), narrow(256, 200_000, 100), narrow(2000, 8000, 40)] {
        let mut network = Network::new(link, 0);
        network.download(SNAPSHOT_BYTES);
        let (seconds, overflowed) = network.download(SNAPSHOT_BYTES);
        let at_best = 8.0 * SNAPSHOT_BYTES as f64 / (1000 * link.kbit_per_second) as f64;
        assert!(seconds < 1.6 * at_best + 0.5 && overflowed < 0.4, "{seconds} s, {overflowed} lost, on {link:?}");
    }
}

#[test]
fn a_vast_snapshot_comes_at_the_speed_of_the_link() {
    for link in [FAST, Link { loss_percent: 5, ..FAST }, narrow(10_000, 125_000, 100), narrow(10_000, 30_000, 100)] {
        let mut network = Network::new(link, 0);
        let (seconds, overflowed) = network.download(VAST_SNAPSHOT_BYTES);
        let at_best = 8.0 * VAST_SNAPSHOT_BYTES as f64 / (1000 * link.kbit_per_second) as f64;
        assert!(seconds < at_best + 1.8 && overflowed < 0.25, "{seconds} s, {overflowed} lost, on {link:?}");
        assert!(network.window() <= 64 << 10, "{link:?}");
    }
}
