//! What the host's commands do to the matches.

use antfront_client_core::{Control, JoinOptions, Link};
use antfront_format::protocol::Dismissal;
use antfront_format::replay::{EndReason, Note};
use antfront_format::secret::digest_of;
use antfront_server::config::Config;
use antfront_server::ops::{AdminAnswer, AdminCommand};
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, finish, game, lobby, started, watching};

fn order(net: &mut Network, command: AdminCommand) {
    command.carry_out(net.hub()).unwrap();
    net.run(0.2);
}

#[test]
fn the_list_gives_numbers_by_which_to_kick() {
    let mut net = started(duel(60), Conditions::PERFECT);
    net.run(1.0);
    let Ok(AdminAnswer::Matches(matches)) = AdminCommand::List.carry_out(net.hub()) else { panic!("no list") };
    let bo = &matches[0].people[1];
    assert_eq!(
        (&*matches[0].phase, &*bo.name, bo.colony, bo.address),
        ("playing", "Bo", Some(2), Some(net[1].address))
    );
    order(&mut net, AdminCommand::Kick { player: bo.id.to_string() });
    assert_eq!((net.problem(1), game(&net, 0).players[1].control), (Some(Dismissal::Kicked.into()), Control::Bot));
    assert!(AdminCommand::Kick { player: "Bo".into() }.carry_out(net.hub()).unwrap_err().contains("no player"));
}

#[test]
fn a_ban_spares_the_household_unless_the_host_asks_for_the_address() {
    for address in [false, true] {
        let mut net = started(duel(60), Conditions::PERFECT);
        let sibling = net.join(watching("Sib"), Conditions::PERFECT);
        net[sibling].address = net[1].address;
        net.run(0.2);
        order(&mut net, AdminCommand::Ban { player: "Bo".into(), address, sentence: Default::default() });
        assert_eq!(net.problem(sibling), address.then_some(Dismissal::Banned.into()));

        net.restart_server();
        net[1].address = "203.0.113.9:1".parse().unwrap();
        net.restart(1);
        net.run(2.0);
        assert_eq!((net.problem(1), net.view(0).link), (Some(Dismissal::Banned.into()), Link::Online));
    }
}

#[test]
fn a_ban_can_be_lifted() {
    let mut net = Network::new(duel(60), 1);
    let eve = arrive(&mut net, watching("Eve"));
    order(&mut net, AdminCommand::Ban { player: "Eve".into(), address: false, sentence: Default::default() });
    let entry = digest_of(&net[eve].key().0).to_string();
    order(&mut net, AdminCommand::Unban { entry });
    net.restart(eve);
    net.run(0.2);
    assert_eq!(net.view(eve).link, Link::Online);
}

#[test]
fn the_host_can_speak_and_end_a_match() {
    let mut net = started(duel(60), Conditions::PERFECT);
    order(&mut net, AdminCommand::Say { text: "back\nsoon".into(), code: None });
    assert_eq!(net[1].heard(), ["The host: back soon"]);
    assert!(AdminCommand::Say { text: " ".into(), code: None }.carry_out(net.hub()).is_err());
    order(&mut net, AdminCommand::End { code: "MAIN".into() });
    let end = finish(&mut net, &[0, 1]);
    assert_eq!((end.by, end.winner), (EndReason::Host, None));
    let said = Note::Chat { name: "The host".into(), team: None, text: "back soon".into() };
    for replay in [net.server_replays().remove(0), net[1].replay()] {
        assert!(replay.notes().iter().any(|(_, note)| *note == said));
    }
}

#[test]
fn nobody_can_take_the_hosts_name() {
    let mut net = Network::new(duel(60), 1);
    let eve = arrive(&mut net, watching("the HOST"));
    assert_eq!(lobby(&net, eve).members[0].name, "the HOST (2)");
}

#[test]
fn draining_closes_lobbies_and_lets_running_matches_finish() {
    let mut net = started(Config { players: 2, ..duel(20) }, Conditions::POOR);
    let other = || JoinOptions::new("server.invalid/other".parse().unwrap(), "Eve");
    let waiting = arrive(&mut net, other());
    order(&mut net, AdminCommand::Drain);
    let late = arrive(&mut net, other());
    assert_eq!(
        [waiting, late].map(|who| net.problem(who)),
        [Some(Dismissal::Closing.into()), Some(Dismissal::Closing.into())]
    );
    net.restart(1);
    assert!(!net.server_has_finished());
    assert_eq!(finish(&mut net, &[0, 1]).by, EndReason::Harvest);
    net.run_until(2.0, Network::server_has_finished);
}
