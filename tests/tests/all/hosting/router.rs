//! The home router's port.

use std::time::Duration;

use antfront_server::reach::{MappingStatus, PortMapping};
use antfront_tests::programs::eventually;

use super::Folders;
use super::mock_http::MockHttp;
use super::mock_router::MockRouter;
use super::own_network::{OWN_IP, in_own_network};

const PUBLIC_IP: &str = "203.0.113.7";

fn ask(listening: &str, with_tcp: bool) -> (PortMapping, MappingStatus) {
    let mapping = PortMapping::request_every(Duration::from_millis(50), listening.parse().unwrap(), with_tcp);
    let status = eventually("an answer", || Some(mapping.status()).filter(|status| *status != MappingStatus::Asking));
    (mapping, status)
}

fn open(outside: &str, browsers: bool) -> MappingStatus {
    MappingStatus::Open { outside: outside.parse().unwrap(), browsers }
}

fn both(outside_port: u16, inside_port: u16) -> [String; 2] {
    ["TCP", "UDP"].map(|protocol| format!("{protocol} {outside_port} to {OWN_IP}:{inside_port}"))
}

#[test]
fn a_port_that_is_free_for_both_protocols_is_opened_and_given_back() {
    in_own_network(|| {
        let router = MockRouter::start(PUBLIC_IP);
        assert_eq!(ask("127.0.0.1:4000", true).1, MappingStatus::NotNeeded);
        let others = ["TCP 4000", "UDP 4001"].map(|port| (port.to_owned(), "192.168.77.9:80".to_owned()));
        router.state().forwards.extend(others);
        let before = router.forwards();

        let (mapping, status) = ask("[::]:4000", true);
        assert_eq!(status, open("203.0.113.7:4002", true));
        assert_eq!(
            router.forwards().into_iter().filter(|it| !before.contains(it)).collect::<Vec<_>>(),
            both(4002, 4000)
        );
        drop(mapping);
        eventually("the port to be given back", || (router.forwards() == before).then_some(()));
    });
}

#[test]
fn the_host_is_told_when_only_one_protocol_is_forwarded() {
    in_own_network(|| {
        let router = MockRouter::start(PUBLIC_IP);
        let (_without_tcp, status) = ask("0.0.0.0:3000", false);
        assert_eq!((status, &router.forwards()[..]), (open("203.0.113.7:3000", false), &both(3000, 3000)[1..]));

        router.state().denied = Some("TCP");
        let (_udp_only, status) = ask("0.0.0.0:4000", true);
        assert_eq!(status, open("203.0.113.7:4000", false));
        assert!(!status.is_good() && status.outside_for_link().is_none());
        assert!(status.to_string().contains("browsers cannot"));

        router.state().denied = Some("UDP");
        assert_eq!(
            ask("0.0.0.0:5000", true).1,
            MappingStatus::BrowsersOnly { outside: "203.0.113.7:5000".parse().unwrap() }
        );
    });
}

#[test]
fn without_a_router_the_host_is_told_what_to_do_and_one_that_comes_later_is_asked() {
    in_own_network(|| {
        let (mapping, status) = ask("0.0.0.0:4000", true);
        let advice = status.to_string();
        assert!(advice.contains("no router answered") && advice.contains("forward TCP and UDP port 4000"), "{advice}");
        let _router = MockRouter::start(PUBLIC_IP);
        eventually("the port", || mapping.status().is_good().then_some(()));
    });
}

#[test]
fn behind_another_router_the_host_is_not_told_to_forward_a_port() {
    in_own_network(|| {
        let router = MockRouter::start("");
        for outside_ip in ["", "0.0.0.0", "100.64.3.4", "192.168.1.20", "192.0.0.2"] {
            router.state().outside_ip = outside_ip;
            let status = ask("0.0.0.0:4000", true).1;
            assert_eq!(status, MappingStatus::BehindAnotherRouter, "{outside_ip:?}");
            assert!(!status.to_string().contains(['<', '>']) && !status.to_string().contains("forward"));
        }
        assert!(router.forwards().is_empty());
    });
}

#[test]
fn a_router_that_restarts_is_missed_and_asked_again() {
    in_own_network(|| {
        let mut router = MockRouter::start(PUBLIC_IP);
        let (mapping, status) = ask("0.0.0.0:4000", true);
        assert!(status.is_good());
        router.switch_off();
        eventually("the loss", || (mapping.status() == MappingStatus::Lost).then_some(()));

        router.switch_on("203.0.113.99");
        eventually("the new address", || (mapping.status() == open("203.0.113.99:4000", true)).then_some(()));
        assert_eq!(router.forwards(), both(4000, 4000));

        router.state().forwards.clear();
        eventually("a forgotten port", || (router.forwards() == both(4000, 4000)).then_some(()));
    });
}

#[test]
fn a_server_calls_the_router_and_not_the_proxy_in_its_environment() {
    in_own_network(|| {
        let (router, site) = (MockRouter::start(PUBLIC_IP), Folders::default());
        let proxy = MockHttp::serve("127.0.0.1", |_, _| (502, String::new()));
        for (variable, port) in [("http_proxy", 4000), ("ALL_PROXY", 5000)] {
            let mut command = site.server(&format!("--listen 0.0.0.0:{port} --upnp"));
            let host = site.spawn(command.env(variable, format!("http://127.0.0.1:{}", proxy.port)));
            let said = host.server.wait_for_log("router");
            assert!(said.contains(&format!("opened {PUBLIC_IP}:{port}, so")) && proxy.calls().is_empty(), "{said}");
            assert!(both(port, port).iter().all(|forward| router.forwards().contains(forward)));
        }
    });
}
