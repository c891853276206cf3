//! The native client, where UDP is blocked.

use antfront_client_core::{Connection, Link, Problem, Transport};
use antfront_format::protocol::{Dismissal, Hex, Invite, Scheme};
use antfront_server::Server;
use antfront_server::config::Config;
use antfront_tests::network::Relay;
use antfront_tests::programs::eventually;
use antfront_tests::rig::Rig;

use super::scene::{config, crowd, join, problem_of};
use super::visitor::Tab;

#[test]
fn a_bot_with_a_link_and_no_udp_plays_a_match_against_one_on_quic() {
    let mut rig = Rig::start(&["--seed", "1", "--speed", "20", "--time-limit", "30"]);
    let relay = Relay::to(rig.invite.address().parse().unwrap());
    let link = Invite { scheme: Scheme::Http, ..relay.before(&rig.invite) };
    let mut bots = [rig.bot(&link, "Adelaide", &[]), rig.bot(&rig.invite, "Bo", &[])];
    let status = bots[0].event("status");
    assert_eq!(status["transport"], "websocket");
    assert!(status["sent_bytes"].as_u64() > Some(0) && status["received_bytes"].as_u64() > Some(0));
    rig.agreed_result(&mut bots);
    assert!(relay.has_overheard("101 Switching Protocols"));
    assert!(!relay.has_overheard("ANTFRONT") && !relay.has_overheard("Adelaide"), "all else is encrypted");
}

#[test]
fn a_cut_connection_is_made_again_and_has_a_round_trip() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = config(&folder.path().join("server"));
    crowd(&mut config);
    let server = Server::start(config).unwrap();
    let relay = Relay::to(server.address());
    let client = join(relay.before(&server.invite()), "Ada", &folder);
    eventually("the game", || client.view().game.clone().filter(|_| !client.view().rtt.is_zero()));
    relay.cut_connections();
    eventually("a rejoin", || server.metrics().to_string().contains("antfront_rejoins_total 1\n").then_some(()));
    let view = eventually("the link", || Some(client.view()).filter(|view| view.link == Link::Online));
    assert_eq!(view.transport, Some(Transport::WebSocket));
}

#[test]
fn the_fingerprint_is_checked_and_remembered_as_on_quic() {
    let folder = tempfile::tempdir().unwrap();
    let [server, stranger] =
        ["server", "stranger"].map(|name| Server::start(config(&folder.path().join(name))).unwrap());
    let [ours, theirs] = [&server, &stranger].map(|server| server.invite().fingerprint.unwrap());
    let relay = Relay::to(server.address());
    let by_way_of_relay = |fingerprint| join(Invite { fingerprint, ..relay.before(&server.invite()) }, "Ada", &folder);

    let expected = Hex([7; 16]);
    assert_eq!(problem_of(&by_way_of_relay(Some(expected))), Problem::WrongFingerprint { expected, found: ours });

    let first_visit = by_way_of_relay(None);
    eventually("the game", || first_visit.view().game.clone());
    drop(first_visit);
    relay.lead_to(stranger.address());
    let problem = problem_of(&by_way_of_relay(None));
    assert!(
        matches!(problem, Problem::ChangedCertificate { expected, found, .. } if (expected, found) == (ours, theirs))
    );
}

#[test]
fn a_full_server_and_a_wanted_password_are_told_as_on_quic() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config { password: Some("p".into()), ..config(&folder.path().join("locked")) };
    let locked = Server::start(config.clone()).unwrap();
    let relay = Relay::to(locked.address());
    assert_eq!(problem_of(&join(relay.before(&locked.invite()), "Ada", &folder)), Dismissal::PasswordNeeded.into());

    (config.password, config.data_dir, config.limits.max_connections) = (None, folder.path().join("full"), 1);
    let full = Server::start(config).unwrap();
    let _first = Tab::watch(full.address(), "main", "Bo").welcomed();
    relay.lead_to(full.address());
    assert_eq!(problem_of(&join(relay.before(&full.invite()), "Ada", &folder)), Dismissal::TooManyConnections.into());
}

#[test]
fn an_https_link_is_dialled_over_quic() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(config(&folder.path().join("server"))).unwrap();
    let client = join(Invite { scheme: Scheme::Https, ..server.invite() }, "Ada", &folder);
    eventually("the game", || client.view().game.clone());
    assert_eq!(client.view().transport, Some(Transport::Quic));
}
