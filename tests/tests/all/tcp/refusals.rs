//! Visitors who break the rules. A match runs beside each, and must not notice.

use std::io::Write;

use antfront_format::codec;
use antfront_format::protocol::{
    ClientDatagram, Dismissal, Greeting, MAX_CLIENT_FRAME_BYTES, MAX_DATAGRAM_BYTES, Packet,
};
use antfront_tests::programs::eventually;
use tokio_tungstenite::tungstenite::Message;

use super::scene::Scene;
use super::visitor::{Tab, connect, get, rest_of};

fn intruder(scene: &Scene) -> Tab {
    Tab::watch(scene.server.address(), "main", "Eve").welcomed()
}

#[test]
fn another_sites_page_cannot_play() {
    let scene = Scene::new(|_| {});
    for origin in ["http://other.test", "http://127.0.0.1", "null"] {
        for path in ["/_/play", "/_/pinned"] {
            assert_eq!(Tab::open_from(origin, scene.server.address(), path).unwrap_err(), 403);
        }
    }
    scene.shrugs_off("other_origin");
}

#[test]
fn junk_and_oversized_messages_are_refused_in_words() {
    let scene = Scene::new(|_| {});
    for (message, why) in [
        (Message::text("hello"), Dismissal::Malformed),
        (Message::binary(vec![]), Dismissal::Malformed),
        (Message::binary(vec![9, 9]), Dismissal::Malformed),
        (Message::binary(Packet::Frame(&[0xff; 40]).encode()), Dismissal::Malformed),
        (Message::binary(Packet::Frame(&[0; MAX_CLIENT_FRAME_BYTES + 1]).encode()), Dismissal::Oversized),
        (Message::binary(Packet::Datagram(&[0; MAX_DATAGRAM_BYTES + 1]).encode()), Dismissal::Oversized),
    ] {
        let mut tab = intruder(&scene);
        tab.0.send(message).unwrap();
        assert_eq!(tab.dismissal(), why);
    }
    // Only the header of a frame that claims a terabyte, and before any greeting.
    let mut tab = Tab::open(scene.server.address());
    tab.0.get_mut().write_all(&[0x82, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap();
    assert_eq!((tab.greeting(), tab.dismissal()), (Greeting::ours(), Dismissal::Oversized));
    scene.shrugs_off("oversized");
}

#[test]
fn a_flood_of_any_kind_ends_the_connection() {
    let scene = Scene::new(|_| {});
    let datagram = codec::encode(&ClientDatagram { game: 0, ticks_received: 0, first_command: 0, commands: vec![] });
    let packets = [Packet::Datagram(&datagram), Packet::Ping(b""), Packet::Pong(b"")];
    for message in packets.map(|packet| Message::binary(packet.encode())).into_iter().chain([Message::Ping("".into())])
    {
        let mut tab = intruder(&scene);
        (0..5000).for_each(|_| tab.0.write(message.clone()).unwrap());
        tab.0.flush().unwrap();
        assert_eq!(tab.dismissal(), Dismissal::Flood, "{message:?}");
    }
    // Empty fragments never add up to a message.
    let mut stream = intruder(&scene).0.into_inner();
    stream.write_all(&[0x02, 0x80, 0, 0, 0, 0]).unwrap();
    while stream.write_all(&[0x00, 0x80, 0, 0, 0, 0].repeat(10_000)).is_ok() {}
    let floods = "antfront_refusals_total{reason=\"flood\"} 5\n";
    assert!(scene.server.metrics().to_string().contains(floods));
    scene.shrugs_off("flood");
}

#[test]
fn a_stalled_request_and_a_stalled_handshake_give_up_their_places() {
    let scene = Scene::new(|_| {});
    let mut request = connect(scene.server.address());
    request.write_all(b"GET / HTTP/1.1\r\nHost: a\r\nX: ").unwrap();
    let mut silent = Tab::open(scene.server.address());
    let mut pinned = Tab::open_from(&format!("http://{}", scene.server.address()), scene.server.address(), "/_/pinned");
    assert_eq!((silent.greeting(), silent.dismissal()), (Greeting::ours(), Dismissal::TooSlow));
    assert!(pinned.as_mut().unwrap().0.read().is_err());
    assert_eq!(rest_of(request), b"");
    scene.shrugs_off("handshake_timeout");
    scene.shrugs_off("http_stalled");
    eventually("the places", || scene.server.metrics().to_string().contains("antfront_connections 1\n").then_some(()));
}

#[test]
fn oversized_headers_and_junk_are_refused() {
    let scene = Scene::new(|_| {});
    let cookie = |bytes| format!("Cookie: {}", "a".repeat(bytes));
    assert_eq!(get(scene.server.address(), "/", &[&cookie(15 << 10)]).status, 200);
    for (request, reason) in [
        (format!("GET / HTTP/1.1\r\n{}\r\n\r\n", cookie(17 << 10)), "http_oversized"),
        ("\x16\x03\x01".into(), "http_malformed"),
    ] {
        let mut stream = connect(scene.server.address());
        stream.write_all(request.as_bytes()).unwrap();
        assert!(!rest_of(stream).starts_with(b"HTTP/1.1 2"));
        scene.shrugs_off(reason);
    }
}

#[test]
fn one_address_has_only_so_many_connections_and_downloads() {
    let scene = Scene::new(|config| config.limits.max_connections_per_address = 1);
    let address = scene.server.address();
    let idle: Vec<_> = (0..16).map(|_| connect(address)).collect();
    assert_eq!(rest_of(connect(address)), b"");
    scene.shrugs_off("http_connections");
    for stream in idle {
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        rest_of(stream);
    }
    let download = || {
        let mut stream = connect(address);
        stream.write_all(b"GET /_/page/abc123/large.wasm HTTP/1.1\r\nHost: a\r\nAccept-Encoding: br\r\n\r\n").ok()?;
        let mut status = [0; 12];
        std::io::Read::read_exact(&mut stream, &mut status).ok().map(|()| status)
    };
    eventually("a refusal", || download().filter(|status| status == b"HTTP/1.1 429"));
    scene.shrugs_off("http_rate");
}

#[test]
fn loopback_is_exempt_over_tcp_only_when_the_configuration_names_that() {
    let scene = Scene::new(|config| config.limits.max_connections_per_address = 1);
    let _first = intruder(&scene);
    let mut second = Tab::open(scene.server.address());
    assert_eq!((second.greeting(), second.dismissal()), (Greeting::ours(), Dismissal::TooManyConnections));
    scene.shrugs_off("too_many_connections");

    let scene = Scene::new(|config| {
        (config.limits.max_connections_per_address, config.limits.exempt_loopback_tcp) = (1, true);
    });
    let _both = ["Bo", "Cy"].map(|name| Tab::watch(scene.server.address(), "main", name).welcomed());
}

#[test]
fn the_hubs_refusals_reach_a_browser() {
    let scene = Scene::new(|config| (config.open_matches, config.limits.max_spectators) = (false, 0));
    let address = scene.server.address();
    assert_eq!(Tab::watch(address, "other", "Bo").dismissal(), Dismissal::NoSuchMatch);
    assert_eq!(Tab::watch(address, "main", "Bo").dismissal(), Dismissal::TooManySpectators);
    scene.shrugs_off("no_such_match");
}
