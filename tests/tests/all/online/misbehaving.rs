//! Clients that break the rules, against the real server on loopback. A match runs beside each, and must not notice.

use std::net::{Ipv4Addr, UdpSocket};

use antfront::home::Home;
use antfront::net::Client;
use antfront_client_core::{ClientEvent, Link, Problem};
use antfront_client_core::{Connection, JoinOptions};
use antfront_format::codec;
use antfront_format::protocol::{
    ClientDatagram, ClientMessage, Dismissal, GameId, Greeting, Invite, ServerMessage, SnapshotReason, frame,
};
use antfront_format::replay::{EndReason, Replay};
use antfront_server::Server;
use antfront_server::config::{Config, Limits};
use antfront_server::report::Event;
use antfront_sim::bots::Strategy;
use antfront_tests::network::RawClient;
use antfront_tests::programs::eventually;
use tempfile::TempDir;

use super::{SHUT, duel};

struct Scene {
    bystander: Client,
    server: Server,
    folder: TempDir,
}

impl Scene {
    fn new(set_limits: impl FnOnce(&mut Limits)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (listen, data_dir) = ((Ipv4Addr::LOCALHOST, 0).into(), folder.path().join("server"));
        let mut config = Config { listen, data_dir, players: 1, bots: vec![Strategy::Turtle], ..duel(3600) };
        set_limits(&mut config.limits);
        let server = Server::start(config).unwrap();
        let options = JoinOptions { ready: true, ..JoinOptions::new(server.invite(), "Ada") };
        let bystander = Client::join(options, &Home::at(folder.path().join("ada")));
        eventually("the match to start", || bystander.view().game.clone());
        Self { bystander, server, folder }
    }

    fn elsewhere(&self) -> Invite {
        Invite { code: "other".parse().ok(), ..self.server.invite() }
    }

    /// A spectator of the bystander's match.
    fn intruder(&self) -> (RawClient, GameId) {
        let mut client = RawClient::join(&self.server.invite(), "Eve", true);
        let game = client
            .wait_for(|message| if let ServerMessage::Enter(entrance) = message { Some(entrance.game) } else { None });
        (client, game)
    }

    /// The server has counted a refusal for `reason`, and the bystander plays on, on the same connection.
    fn shrugs_off(&self, reason: &str) {
        let is_counted = |line: &str| line.contains(&format!("\"{reason}\"")) && !line.ends_with(" 0");
        eventually(reason, || self.server.metrics().to_string().lines().any(is_counted).then_some(()));
        self.bystander.command(SHUT);
        eventually("a command to run", || self.bystander.view().pending.is_empty().then_some(()));
        let is_trouble = |event: &ClientEvent| {
            matches!(event, ClientEvent::Repaired { .. } | ClientEvent::Closed(_) | ClientEvent::Notice(_))
        };
        assert_eq!(self.bystander.wait_for_events(std::time::Duration::ZERO).into_iter().find(is_trouble), None);
    }
}

#[test]
fn junk_is_refused_at_every_layer() {
    let scene = Scene::new(|_| {});
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    for length in 0..1400usize {
        let junk: Vec<u8> = (0..length).map(|index| codec::checksum(&(index * length).to_le_bytes()) as u8).collect();
        socket.send_to(&junk, scene.server.address()).unwrap();
    }
    let (mut client, _) = scene.intruder();
    client.write(&frame(&[0xff; 40]));
    assert_eq!(client.dismissal(), Dismissal::Malformed);

    let (mut client, _) = scene.intruder();
    (0..10).for_each(|_| _ = client.send_datagram(&[0xff; 40]));
    assert_eq!(client.dismissal(), Dismissal::Malformed);
    scene.shrugs_off("malformed");
}

#[test]
fn an_oversized_frame_is_refused_before_it_is_read() {
    let scene = Scene::new(|_| {});
    let (mut client, _) = scene.intruder();
    client.write(&u32::MAX.to_le_bytes());
    assert_eq!(client.dismissal(), Dismissal::Oversized);
    client.wait_until_closed();
    scene.shrugs_off("oversized");
}

#[test]
fn a_spectator_commands_no_colony() {
    let scene = Scene::new(|_| {});
    let (mut client, game) = scene.intruder();
    let datagram =
        ClientDatagram { game: game.tag(), ticks_received: u32::MAX, first_command: 0, commands: vec![SHUT] };
    (0..10).for_each(|_| _ = client.send_datagram(&codec::encode(&datagram)));
    let why = client
        .wait_for(|message| if let ServerMessage::CommandRefused { why, .. } = message { Some(why) } else { None });
    assert!(why.contains("no colony"), "{why}");
    scene.shrugs_off("not_your_colony");
}

#[test]
fn a_flood_of_messages_or_of_datagrams_ends_the_connection() {
    let scene = Scene::new(|_| {});
    let (mut client, game) = scene.intruder();
    let message = frame(&codec::encode(&ClientMessage::WantSnapshot(game, SnapshotReason::Behind)));
    client.write(&message.repeat(1000));
    assert_eq!(client.dismissal(), Dismissal::Flood);

    let (mut client, game) = scene.intruder();
    let datagram =
        codec::encode(&ClientDatagram { game: game.tag(), ticks_received: 0, first_command: 0, commands: vec![] });
    (0..20_000).for_each(|_| _ = client.send_datagram(&datagram));
    assert_eq!(client.dismissal(), Dismissal::Flood);
    scene.shrugs_off("flood");
    scene.shrugs_off("snapshot_rate");
}

#[test]
fn a_stalled_handshake_gives_up_its_place() {
    let scene = Scene::new(|limits| (limits.exempt_loopback, limits.max_connections_per_address) = (false, 2));
    let silent = RawClient::connect(&scene.server.invite()).unwrap();
    silent.wait_until_closed();
    scene.shrugs_off("handshake_timeout");
    eventually("the place to be free", || RawClient::connect(&scene.server.invite()).ok().map(drop));
}

#[test]
fn clients_that_stall_inside_the_tls_handshake_keep_nobody_out_and_give_up_their_places() {
    let scene = Scene::new(|_| {});
    // More than may be unproven at once. Of each, the server gets the first packet and no other.
    let relays: Vec<_> = (0..20).map(|_| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap()).collect();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    for relay in &relays {
        runtime.spawn(antfront::net::connect(relay.local_addr().unwrap(), None));
        let mut packet = [0; 1500];
        let length = relay.recv(&mut packet).unwrap();
        relay.send_to(&packet[..length], scene.server.address()).unwrap();
    }
    drop(scene.intruder());
    scene.shrugs_off("handshake_timeout");
    let is_alone = || scene.server.metrics().to_string().contains("antfront_connections 1\n");
    eventually("the places to be free", || is_alone().then_some(()));
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let scene = Scene::new(|limits| limits.max_connections = 1);
    assert_eq!(RawClient::connect(&scene.server.invite()).err(), Some(Some(Dismissal::TooManyConnections.into())));
    scene.shrugs_off("too_many_connections");
}

#[test]
fn a_client_that_never_reads_is_dropped_before_its_queue_grows() {
    let scene = Scene::new(|_| {});
    let (client, game) = scene.intruder();
    let count = |reason: &str| {
        let metrics = scene.server.metrics().to_string();
        let line = metrics.lines().find(|line| line.contains(&format!("\"{reason}\"")));
        line.map_or(0, |line| line.rsplit(' ').next().unwrap().parse().unwrap())
    };
    // Each command is refused, with a sentence that piles up unread. All the rounds that can be on their way at once
    // are less than a flood, so a slow server only makes this slow.
    while count("too_slow") == 0 {
        let refused: u32 = count("not_your_colony");
        for first_command in (refused..).step_by(48).take(50) {
            let datagram =
                ClientDatagram { game: game.tag(), ticks_received: 0, first_command, commands: vec![SHUT; 48] };
            client.send_datagram(&codec::encode(&datagram));
        }
        eventually("refusals", || (count("not_your_colony") > refused || count("too_slow") > 0).then_some(()));
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    scene.shrugs_off("too_slow");
}

#[test]
fn another_version_is_told_ours() {
    let scene = Scene::new(|_| {});
    let mut client = RawClient::connect(&scene.server.invite()).unwrap();
    assert_eq!(client.greet(&Greeting { protocol: 99, ..Greeting::ours() }), Greeting::ours());
    drop(client);
    scene.shrugs_off("other_version");
}

#[test]
fn a_panic_ends_one_match_and_leaves_its_replay() {
    let mut scene = Scene::new(|_| {});
    let events = scene.server.events();
    let join = || {
        let options = JoinOptions { ready: true, ..JoinOptions::new(scene.elsewhere(), "Bo") };
        let client = Client::join(options, &Home::at(scene.folder.path().join("bo")));
        eventually("a second of play", || client.view().game.clone().filter(|game| game.world.tick() > 30));
        client
    };
    let victim = join();
    scene.server.handle().inject_panic(&scene.elsewhere().code.unwrap());
    eventually("the fault to be told", || (victim.view().link == Link::Closed(Dismissal::Fault.into())).then_some(()));
    let replay =
        Replay::read(std::fs::File::open(victim.view().replay.as_ref().map(|replay| &replay.place).unwrap()).unwrap())
            .unwrap();
    assert!(replay.verify().unwrap().tick() > 30);
    let Some(Event::MatchEnded { end, replay, .. }) =
        events.try_iter().find(|event| matches!(event, Event::MatchEnded { .. }))
    else {
        panic!("no end was reported")
    };
    let servers = antfront::tools::open_replay(&replay).unwrap();
    assert_eq!((end.by, servers.end(), servers.verify().unwrap().hash()), (EndReason::Fault, Some(end), end.hash));
    scene.shrugs_off("fault");
    drop(victim);
    join();
}

#[test]
fn when_the_host_quits_the_others_are_told_and_keep_a_whole_replay() {
    let Scene { bystander, server, folder: _folder } = Scene::new(|_| {});
    drop(server);
    let told = Link::Closed(Problem::Dismissed(Dismissal::HostLeft));
    let view = eventually("the news", || Some(bystander.view()).filter(|view| view.link == told));
    let replay =
        Replay::read(std::fs::File::open(view.replay.as_ref().map(|replay| &replay.place).unwrap()).unwrap()).unwrap();
    assert_eq!(replay.end().map(|end| (end.by, end.hash)), Some((EndReason::Host, replay.verify().unwrap().hash())));
}
