//! The router's port and the local network's list, each test in a network namespace of its own.
#![cfg(target_os = "linux")]

use std::net::{Ipv4Addr, UdpSocket};
use std::process::Command;

use antfront_server::reach::{LanSearch, Listing, MappingStatus, PortMapping};
use antfront_tests::programs::{self, eventually};

use super::Folders;
use super::mock_http::MockHttp;

const OWN_IP: Ipv4Addr = Ipv4Addr::new(192, 168, 77, 2);
const WAN_SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

/// Runs the calling test again, where its multicast can reach nothing else.
fn in_own_network(test: impl FnOnce()) {
    let namespace = std::fs::read_link("/proc/self/ns/net").unwrap();
    if std::env::var_os("OUTER_NETWORK").is_some_and(|outer| outer != namespace) {
        return test();
    }
    let script = format!(
        "PATH=$PATH:/usr/sbin:/sbin; ip link add lan0 type veth peer name lan1 && ip address add {OWN_IP}/24 dev lan0 \
         && for link in lo lan0 lan1; do ip link set $link up; done && ip route add default dev lan0 && exec \"$@\""
    );
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net", "sh", "-c", &script, "sh"]).arg(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env("OUTER_NETWORK", namespace);
    let finished = programs::run(command.env("no_proxy", "*").env("NO_PROXY", "*"));
    assert!(finished.stdout.contains("ok. 1 passed"), "{}{}", finished.stdout, finished.stderr);
}

/// A router on which port 26870 is taken.
fn router(outside_ip: &'static str) -> MockHttp {
    let http = MockHttp::serve(&OWN_IP.to_string(), move |route, body| match route {
        "GET /root.xml" => (200, device()),
        "GET /actions.xml" => (200, actions()),
        _ if body.contains("GetExternalIPAddress") => {
            reply("GetExternalIPAddress", &format!("<NewExternalIPAddress>{outside_ip}</NewExternalIPAddress>"))
        }
        _ if body.contains("<NewExternalPort>26870<") => {
            let error =
                "<UPnPError><errorCode>718</errorCode><errorDescription>Conflict</errorDescription></UPnPError>";
            (500, envelope(&format!("<s:Fault><detail>{error}</detail></s:Fault>")))
        }
        _ if body.contains("AddPortMapping") => reply("AddPortMapping", ""),
        _ => reply("DeletePortMapping", ""),
    });
    let searches = UdpSocket::bind("0.0.0.0:1900").unwrap();
    searches.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &OWN_IP).unwrap();
    let found = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{OWN_IP}:{}/root.xml\r\n\r\n", http.port);
    std::thread::spawn(move || {
        while let Ok((_, asker)) = searches.recv_from(&mut [0; 1500]) {
            searches.send_to(found.as_bytes(), asker).unwrap();
        }
    });
    http
}

fn device() -> String {
    let urls = "<SCPDURL>/actions.xml</SCPDURL><controlURL>/control</controlURL>";
    let service = format!("<service><serviceType>{WAN_SERVICE}</serviceType>{urls}</service>");
    format!("<root><device><serviceList>{service}</serviceList></device></root>")
}

fn actions() -> String {
    let action = |name, arguments: &[&str]| {
        let argument = |name| format!("<argument><name>New{name}</name><direction>in</direction></argument>");
        let arguments: String = arguments.iter().map(argument).collect();
        format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
    };
    let add =
        action("AddPortMapping", &["ExternalPort", "Protocol", "InternalPort", "InternalClient", "LeaseDuration"]);
    format!("<scpd><actionList>{add}{}</actionList></scpd>", action("DeletePortMapping", &["ExternalPort", "Protocol"]))
}

fn reply(action: &str, fields: &str) -> (u16, String) {
    (200, envelope(&format!("<u:{action}Response xmlns:u=\"{WAN_SERVICE}\">{fields}</u:{action}Response>")))
}

fn envelope(body: &str) -> String {
    format!("<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>{body}</s:Body></s:Envelope>")
}

fn ask(listening: &str) -> (PortMapping, MappingStatus) {
    let mapping = PortMapping::request(listening.parse().unwrap(), true);
    let status = eventually("an answer", || Some(mapping.status()).filter(|status| *status != MappingStatus::Asking));
    (mapping, status)
}

#[test]
fn a_free_port_is_opened_on_the_router_and_given_back() {
    in_own_network(|| {
        let router = router("203.0.113.7");
        assert_eq!(ask("127.0.0.1:26870").1, MappingStatus::NotNeeded);
        assert!(router.calls().is_empty());

        let (mapping, status) = ask("[::]:26870");
        assert_eq!(status, MappingStatus::Open { outside: "203.0.113.7:26871".parse().unwrap(), browsers: true });
        let added = router.calls().pop().unwrap().body;
        for field in ["Protocol>UDP<", "InternalPort>26870<", &format!("InternalClient>{OWN_IP}<")] {
            assert!(added.contains(field), "{added}");
        }
        drop(mapping);
        let is_removal = |body: &String| body.contains("DeletePortMapping") && body.contains(">26871<");
        eventually("the port to be given back", || router.calls().pop().map(|call| call.body).filter(is_removal));
    });
}

#[test]
fn without_a_router_that_can_help_the_host_is_told_what_to_do() {
    in_own_network(|| {
        let silent = ask("0.0.0.0:4000").1.to_string();
        assert!(silent.contains("no router answered") && silent.contains("forward UDP port 4000"), "{silent}");
        let _router = router("100.64.3.4");
        assert!(ask("0.0.0.0:4000").1.to_string().contains("behind another"));
    });
}

#[test]
fn a_listed_game_is_found_joined_and_gone_when_it_stops() {
    in_own_network(|| {
        let browser = LanSearch::start().unwrap();
        assert!(Listing::announce("127.0.0.1:4000".parse().unwrap(), "Hidden", "127.0.0.1:4000", false).is_none());
        let site = Folders::default();
        let mut host = site.start("--listen 0.0.0.0:0 --lan --advertise outside.invalid:9 --password p");
        let game = eventually("the game", || browser.games().pop());
        assert!(game.password && game.invite.starts_with(&format!("antfront://{OWN_IP}:")), "{game:?}");
        host.listening["invite"] = game.invite.into();
        host.join("ada", "--password p").event("joined");
        host.server.signal("TERM");
        eventually("the game to go", || browser.games().is_empty().then_some(()));
    });
}

#[test]
fn a_server_with_no_arguments_invites_to_its_own_address() {
    in_own_network(|| {
        let site = Folders::default();
        let host = site.spawn(programs::command("antfront-server").arg("--json").env("ANTFRONT_HOME", site.data()));
        assert!(host.get("invite").starts_with(&format!("antfront://{OWN_IP}:26870#")), "{}", host.get("invite"));
        host.join("ada", "").event("joined");
    });
}
