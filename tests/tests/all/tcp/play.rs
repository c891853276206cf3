//! A browser's part in a match.

use std::sync::Arc;
use std::time::Instant;

use antfront_client_core::store::MemoryStore;
use antfront_client_core::{ClientEvent, Connection, Driver, JoinOptions, Output, Transport};
use antfront_format::protocol::{Dismissal, Invite, Packet, ServerMessage};
use antfront_format::replay::End;
use antfront_server::Server;
use antfront_server::config::Config;
use antfront_server::report::Event;
use antfront_sim::bots::Strategy;
use antfront_tests::programs::eventually;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::scene::{Scene, config, crowd, join};
use super::visitor::Tab;

/// The loop that the page runs, round the real session.
fn play_in_a_tab(link: Invite) -> End {
    let (address, server) = (link.address().parse().unwrap(), link.fingerprint.unwrap());
    let options = JoinOptions { ready: true, autopilot: Some(Strategy::Pulser), ..JoinOptions::new(link, "Bo") };
    let mut driver = Driver::new(Instant::now(), options, Arc::new(MemoryStore::default()));
    let mut tab = Tab::open(address);
    tab.0.get_ref().set_nonblocking(true).unwrap();
    driver.handle_connected(Instant::now(), server, Transport::WebSocket);
    eventually("the result", || {
        loop {
            match tab.0.read() {
                Ok(Message::Binary(bytes)) => match Packet::decode(&bytes).unwrap() {
                    Packet::Frame(payload) => driver.handle_frame(Instant::now(), payload),
                    Packet::Datagram(payload) => driver.handle_datagram(Instant::now(), payload),
                    other => panic!("{other:?}"),
                },
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => break,
                Err(error) => panic!("{error}"),
            }
        }
        driver.poll(Instant::now());
        while let Some(output) = driver.next_output() {
            match output {
                Output::Frame(payload) => _ = tab.send(Packet::Frame(payload)),
                Output::Datagram(payload) => _ = tab.send(Packet::Datagram(payload)),
                Output::Event(event @ (ClientEvent::Repaired { .. } | ClientEvent::Closed(_))) => panic!("{event:?}"),
                _ => {}
            }
        }
        let game = driver.view(Instant::now()).game.clone()?;
        game.result.map(|end| End { hash: game.world.hash(), ..end })
    })
}

#[test]
fn a_browser_and_a_native_client_play_a_match_to_one_hash() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config { players: 2, bots: Vec::new(), speed: 20.0, ..config(&folder.path().join("server")) };
    config.rules.set_time_limit(30);
    let mut server = Server::start(config).unwrap();
    let link: Invite = server.link().unwrap();
    let native = join(link.clone(), "Ada", &folder);
    let browsers = play_in_a_tab(link);
    let natives = eventually("the result", || native.view().game.clone().filter(|game| game.result.is_some()));
    let ended = |event| if let Event::MatchEnded { end, replay, .. } = event { Some((end, replay)) } else { None };
    let (end, replay) = server.events().iter().find_map(ended).unwrap();
    assert_eq!((browsers, natives.result, natives.world.hash()), (end, Some(end), end.hash));
    let replay = antfront_format::replay::Replay::read(std::fs::File::open(replay).unwrap()).unwrap();
    assert!(!replay.commands().is_empty(), "the browser's commands were played");
    assert!(server.metrics().to_string().contains("antfront_repairs_total 0\n"));
}

#[test]
fn each_side_can_ping_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(config(folder.path())).unwrap();
    let mut tab = Tab::watch(server.address(), "main", "Bo").welcomed();
    tab.send(Packet::Ping(b"12345678"));
    assert_eq!(
        tab.packet(|packet| if let Packet::Pong(bytes) = packet { Some(bytes.to_vec()) } else { None }),
        b"12345678"
    );
    // A hidden tab sends nothing of its own, so it is the server that must keep asking.
    while !tab.0.read().unwrap().is_ping() {}
}

#[test]
fn a_snapshot_larger_than_a_piece_arrives_whole_and_a_name_that_is_html_stays_as_it_is() {
    let scene = Scene::new(crowd);
    let mut tab = Tab::watch(scene.server.address(), "main", "<b>Bo</b>");
    let (mut snapshot, mut names) = (None, None);
    let (snapshot, names): (Vec<u8>, Vec<String>) = tab.message(|message| {
        match message {
            ServerMessage::Enter(entrance) => snapshot = Some(entrance.snapshot),
            ServerMessage::Lobby(lobby) => {
                names = Some(lobby.members.iter().map(|member| member.name.clone()).collect())
            }
            _ => {}
        }
        snapshot.clone().zip(names.clone())
    });
    assert!(snapshot.len() > 16 << 10, "only {} bytes", snapshot.len());
    antfront_sim::World::restore(&snapshot).unwrap();
    assert_eq!(names, ["Ada", "<b>Bo</b>"]);
}

#[test]
fn a_browser_is_told_when_the_host_leaves() {
    let Scene { server, folder: _folder, .. } = Scene::new(|_| {});
    let mut tab = Tab::watch(server.address(), "main", "Bo").welcomed();
    let told = std::thread::spawn(move || tab.dismissal());
    drop(server);
    assert_eq!(told.join().unwrap(), Dismissal::HostLeft);
}
