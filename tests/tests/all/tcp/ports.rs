//! When the server has a TCP port, and what it says of it.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket};

use antfront_client_core::Connection;
use antfront_server::Server;
use antfront_server::config::Config;
use antfront_tests::programs::{self, Running, eventually};

use super::scene::{config, join};
use super::visitor::{Tab, get};

/// A TCP listener whose port is free for UDP.
fn taken_for_tcp() -> (TcpListener, SocketAddr) {
    eventually("a port", || {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        UdpSocket::bind(address).ok().map(|_| (listener, address))
    })
}

#[test]
fn the_listening_event_has_a_link_that_works_and_the_log_warns_of_plain_http() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::spawn(&mut programs::server(folder.path()));
    let listening = server.event("listening");
    let (address, invite) = (listening["address"].as_str().unwrap(), listening["invite"].as_str().unwrap());
    assert_eq!(listening["link"], format!("http://{address}/#{}", invite.split_once('#').unwrap().1));
    assert_eq!(get(address.parse().unwrap(), "/_/about", &[]).status, 200);
    server.wait_for_log("seat tokens and password digests");
}

#[test]
fn with_web_off_there_is_no_link_and_the_tcp_port_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let listening = Running::spawn(programs::server(folder.path()).arg("--web=false")).event("listening");
    assert_eq!(listening.get("link"), Some(&serde_json::Value::Null));

    let listen = taken_for_tcp().1;
    let config = Config { listen, web: false, ..config(&folder.path().join("embedded")) };
    let server = eventually("the port", || Server::start(config.clone()).ok());
    eventually("TCP to be free", || TcpListener::bind(listen).ok());
    assert!(!server.serves_tcp());
}

#[test]
fn a_taken_tcp_port_is_a_warning_and_the_server_runs_on() {
    let (folder, (_rival, address)) = (tempfile::tempdir().unwrap(), taken_for_tcp());
    let mut server = Running::spawn(programs::server(&folder.path().join("server")).arg(format!("--listen={address}")));
    let listening = server.event("listening");
    assert!(listening["link"].is_null());
    server.wait_for_log(&format!("TCP port {} is in use", address.port()));
    let client = join(listening["invite"].as_str().unwrap().parse().unwrap(), "Ada", &folder);
    eventually("the lobby", || client.view().lobby.clone());
}

#[test]
fn tcp_gives_way_to_the_metrics() {
    let (folder, address) = (tempfile::tempdir().unwrap(), taken_for_tcp().1);
    let config = Config { listen: address, metrics: Some(address), ..config(folder.path()) };
    assert_eq!(eventually("the port", || Server::start(config.clone()).ok()).link(), None);
}

#[test]
fn a_restarted_server_has_its_tcp_port_again_while_old_connections_linger() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(config(folder.path())).unwrap();
    let (config, link) = (Config { listen: server.address(), ..config(folder.path()) }, server.link());
    // The server closes first, so its end of the connection stays in TIME_WAIT.
    get(server.address(), "/", &[]);
    drop(server);
    // Another test's new process can hold this one's files and sockets for a moment.
    let server = eventually("the port", || Server::start(config.clone()).ok().filter(Server::serves_tcp));
    assert_eq!(server.link(), link);
    Tab::watch(server.address(), "main", "Ada").welcomed();
}
