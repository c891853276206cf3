//! The server and the client as the window uses them: inside one process.

use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use antfront::home::Home;
use antfront::net::Client;
use antfront_client_core::{ClientEvent, Connection, GameView, JoinOptions, unfinished_match};
use antfront_format::protocol::Request;
use antfront_server::config::Config;
use antfront_server::{Server, StartError};
use antfront_sim::ColonyId;
use antfront_sim::bots::Strategy;
use antfront_tests::programs::eventually;

use super::duel;

fn skirmish(data_dir: &Path) -> Config {
    let listen = (Ipv4Addr::LOCALHOST, 0).into();
    Config { listen, data_dir: data_dir.into(), players: 1, bots: vec![Strategy::Turtle], ..duel(3600) }
}

fn play(options: JoinOptions, home: &Home) -> (Client, GameView) {
    let client = Client::join(JoinOptions { ready: true, ..options }, home);
    let game = eventually("the game", || client.view().game.clone());
    (client, game)
}

#[test]
fn the_menu_offers_a_match_that_was_left_until_it_is_over() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().join("Ada's côté"));
    let server =
        Server::start(Config { password: Some("p".into()), ..skirmish(&folder.path().join("server")) }).unwrap();
    let (client, first) =
        play(JoinOptions { password: Some("p".into()), ..JoinOptions::new(server.invite(), "Ada") }, &home);
    assert_eq!(unfinished_match(&home), None, "it is still being played");
    drop(client);

    let (client, again) = play(unfinished_match(&home).unwrap(), &home);
    assert_eq!((again.id, again.colony), (first.id, first.colony));
    client.request(Request::Resign);
    eventually("the result", || client.view().game.as_ref()?.result);
    drop(client);
    assert_eq!((unfinished_match(&home), fs::read_dir(home.replays()).unwrap().count()), (None, 1));
}

#[test]
fn the_menu_offers_a_match_to_someone_who_came_to_watch_and_sat_down() {
    let folder = tempfile::tempdir().unwrap();
    let (home, server) = (Home::at(folder.path().join("ada")), Server::start(skirmish(folder.path())).unwrap());
    let client =
        Client::join(JoinOptions { watch: true, ready: true, ..JoinOptions::new(server.invite(), "Ada") }, &home);
    eventually("the lobby", || client.view().lobby.clone());
    client.request(Request::Sit(ColonyId(0)));
    eventually("the game", || client.view().game.clone());
    drop(client);
    assert_eq!(play(unfinished_match(&home).unwrap(), &home).1.colony, Some(ColonyId(0)));
}

#[test]
fn a_home_that_cannot_be_written_costs_two_notices_and_not_the_match() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let server = Server::start(skirmish(&folder.path().join("server"))).unwrap();
    let (client, _) = play(JoinOptions::new(server.invite(), "Ada"), &Home::at(folder.path().join("file")));
    eventually("two seconds of play", || client.view().game.clone().filter(|game| game.world.tick() > 60));
    assert_eq!(
        client.wait_for_events(Duration::ZERO).iter().filter(|event| matches!(event, ClientEvent::Notice(_))).count(),
        2
    );
}

#[test]
fn the_advertised_address_goes_into_the_invite_for_others_only() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("Ants.example.org.", "ants.example.org:PORT"),
        ("192.0.2.1:26870", "192.0.2.1:26870"),
        ("2001:db8::1", "[2001:db8::1]:PORT"),
        ("[2001:db8::1]:9", "[2001:db8::1]:9"),
    ];
    for (number, (advertise, address)) in cases.into_iter().enumerate() {
        let config = skirmish(&folder.path().join(number.to_string()));
        let server = Server::start(Config { advertise: Some(advertise.into()), ..config }).unwrap();
        assert_eq!(server.invite().address(), address.replace("PORT", &server.address().port().to_string()));
        assert_eq!(server.local_invite().address(), server.address().to_string());
    }
}

#[test]
fn a_host_who_has_quit_can_host_again_with_the_same_invite() {
    let folder = tempfile::tempdir().unwrap();
    let (home, config) = (Home::at(folder.path().join("ada")), skirmish(&folder.path().join("server")));
    let server = Server::start(config.clone()).unwrap();
    let (invite, config) = (server.invite(), Config { listen: server.address(), ..config });
    let rival = Config { data_dir: folder.path().join("rival"), ..config.clone() };
    assert!(matches!(Server::start(rival), Err(StartError::PortInUse(_))));
    let (client, first) = play(JoinOptions::new(invite.clone(), "Ada"), &home);
    drop((client, server));

    // Another test's new process can hold this one's files and sockets for a moment.
    let _server = eventually("the port and the folder", || Server::start(config.clone()).ok());
    assert_ne!(play(JoinOptions::new(invite, "Ada"), &home).1.id, first.id);
}
