//! The address in the invite, and the local network's list.

use antfront_server::reach::{LanSearch, Listing};
use antfront_tests::programs::{self, eventually};

use super::Folders;
use super::own_network::{OWN_IP, add_link, in_own_network, ip};

#[test]
fn a_listed_game_is_found_joined_and_gone_when_it_stops() {
    in_own_network(|| {
        let browser = LanSearch::start().unwrap();
        assert!(Listing::announce("127.0.0.1:4000".parse().unwrap(), "Hidden", "127.0.0.1:4000", false).is_none());
        let site = Folders::default();
        let mut host = site.start("--listen 0.0.0.0:0 --lan --advertise outside.invalid:9 --password p");
        let game = eventually("the game", || browser.games().pop());
        assert!(game.password && game.invite.starts_with(&format!("antfront://{OWN_IP}:")), "{game:?}");
        host.invite = game.invite.parse().unwrap();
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

#[test]
fn the_invite_names_the_default_routes_address_and_no_virtual_link() {
    in_own_network(|| {
        let site = Folders::default();
        let assert_names = |address: &str| {
            let invite = site.start("--listen [::]:4000").get("invite").to_owned();
            assert!(invite.starts_with(&format!("antfront://{address}:4000#")), "{invite}");
        };
        // A VPN for games, a proxy program, and a virtual machine's adapter.
        for (name, address) in [("vpn", "26.14.3.9/8"), ("proxy", "198.18.0.1/16"), ("VMware8", "192.168.11.1/24")] {
            add_link(name, address);
        }
        assert_names("192.168.77.2");
        ip("route replace default dev proxy");
        assert_names("192.168.77.2");
        ip("route delete default");
        assert_names("192.168.77.2");
        add_link("wifi", "10.0.0.8/24");
        ip("route add default dev wifi");
        assert_names("10.0.0.8");
    });
}
