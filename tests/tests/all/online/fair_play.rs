//! Nobody wins, loses or is kept out by an accident of who came first or who went away.

use std::time::Duration;

use antfront_client_core::{ClientEvent, Control, JoinOptions, unfinished_match};
use antfront_format::protocol::{Dismissal, LobbyEdit, Request};
use antfront_format::replay::EndReason;
use antfront_server::config::Config;
use antfront_server::ops::AdminCommand;
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, TICKS_PER_SECOND, TeamId};
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, finish, game, lobby, ready, started, watching};

fn was_told(net: &Network, who: usize, words: &str) -> bool {
    net.view(who).chat.iter().any(|line| line.text.contains(words))
}

#[test]
fn whoever_has_resigned_cannot_win_on_the_harvest_of_their_stand_in() {
    let mut net = started(Config { players: 1, bots: vec![Strategy::Turtle; 2], ..duel(120) }, Conditions::PERFECT);
    net.request(0, Request::Resign);
    let end = finish(&mut net, &[0]);
    assert_eq!(game(&net, 0).world.outcome().unwrap().winner, Some(TeamId(1)), "the stand-in should be ahead");
    assert_eq!(end.by, EndReason::Resignation);
    assert_ne!(end.winner, Some(TeamId(1)));
}

#[test]
fn the_first_to_arrive_cannot_kick_their_only_opponent() {
    let mut net = started(duel(5), Conditions::PERFECT);
    net.request(0, Request::Kick(net.view(1).me.unwrap()));
    finish(&mut net, &[0, 1]);
    assert!(net[0].notices()[0].contains("cannot kick your opponent"));
}

#[test]
fn an_owner_who_walks_away_loses_the_seat_however_many_look_in() {
    let mut config = duel(5);
    config.limits.idle_lobby_seconds = 60;
    let mut net = Network::new(config, 1);
    let owner = arrive(&mut net, Network::options("Ada"));
    for _ in 0..4 {
        assert_eq!(net.problem(owner), None);
        let visitor = arrive(&mut net, watching("Eve"));
        net.run(16.0);
        net.leave(visitor);
    }
    assert_eq!(net.problem(owner), Some(Dismissal::IdleSeat.into()));
}

#[test]
fn a_second_friend_of_a_host_watches_until_the_host_adds_a_seat() {
    let mut net = Network::new(Config { hosted_by_player: true, ..duel(5) }, 1);
    let [host, _, second] = ["Ada", "Bo", "Cy"].map(|name| arrive(&mut net, Network::options(name)));
    let seat = |net: &Network| lobby(net, host).seat_of(net.view(second).me.unwrap());
    assert_eq!((net.problem(second), seat(&net)), (None, None));
    assert!(was_told(&net, host, "Cy came to play"));

    net.request(host, Request::Edit(LobbyEdit::AddSeat));
    net.run(0.2);
    assert_eq!(seat(&net), Some(ColonyId(2)));
}

#[test]
fn a_new_password_keeps_strangers_out_and_players_in() {
    let mut net = Network::new(Config { password: Some("old".into()), ..duel(20) }, 1);
    let knowing = |name| JoinOptions { password: Some("old".into()), ..ready(name) };
    let players = ["Ada", "Bo"].map(|name| arrive(&mut net, knowing(name)));
    net.run(2.0);
    net.settings.password = Some("new".into());
    net.restart_server();
    let stranger = arrive(&mut net, JoinOptions { watch: true, ..knowing("Eve") });
    finish(&mut net, &players);
    assert_eq!(net.problem(stranger), Some(Dismissal::WrongPassword.into()));
}

#[test]
fn a_resumed_match_stands_still_until_a_player_is_back() {
    let mut net = started(duel(30), Conditions::PERFECT);
    net.run(3.0);
    [0, 1].into_iter().for_each(|who| net.kill(who));
    net.restart_server();
    arrive(&mut net, watching("Eve"));
    let resumed_at = net.server_tick();
    net.run(100.0);
    assert_eq!(net.server_tick(), resumed_at);

    net.restart(0);
    net.run(2.0);
    assert!(net.server_tick() > resumed_at);
    assert_eq!(game(&net, 0).players[1].control, Control::Away, "the other still has the whole grace period");
}

#[test]
fn the_menu_offers_a_persons_seat_and_never_a_programs() {
    for by_program in [false, true] {
        let mut net = Network::new(Config { players: 1, bots: vec![Strategy::Turtle], ..duel(60) }, 1);
        let who = arrive(&mut net, JoinOptions { by_program, ..ready("Ada") });
        net.run(2.0);
        net.kill(who);
        net.skip(Duration::from_secs(5));
        assert_eq!(unfinished_match(&net[who].store).is_some(), !by_program);
    }
}

#[test]
fn a_name_that_is_another_players_id_is_refused_as_ambiguous() {
    let mut net = started(duel(60), Conditions::PERFECT);
    let adas_id = net.view(0).me.unwrap().0.to_string();
    arrive(&mut net, watching(&adas_id));
    let ban = |net: &mut Network, player: String| {
        AdminCommand::Ban { player, address: false, sentence: Default::default() }.carry_out(net.hub())
    };
    assert!(ban(&mut net, adas_id.clone()).unwrap_err().contains("ambiguous"));
    ban(&mut net, format!("id:{adas_id}")).unwrap();
    net.run(0.2);
    assert_eq!([0, 2].map(|who| net.problem(who)), [Some(Dismissal::Banned.into()), None]);
}

#[test]
fn a_look_alike_name_is_numbered_in_the_lobby_and_in_the_replay() {
    let mut net = Network::new(duel(2), 1);
    let players = ["Ada", "Аda\u{200d}"].map(|name| arrive(&mut net, ready(name)));
    finish(&mut net, &players);
    let second = net.server_replays()[0].header().players[1].name.clone();
    assert!(second.ends_with(" (2)"), "{second}");
    assert_eq!(lobby(&net, 0).members[1].name, second);
}

#[test]
fn a_slow_link_is_back_in_a_large_match_after_one_snapshot() {
    let mut net = started(Config { players: 1, bots: vec![Strategy::Turtle; 7], ..duel(900) }, Conditions::PERFECT);
    net.run_until(310.0, |net| net.server_tick() > Some(300 * TICKS_PER_SECOND));
    net.kill(0);
    let snapshot_bytes = net.server_replays()[0].verify().unwrap().snapshot().len();
    // So slow that the match is over 11 s on by the time that a snapshot has come.
    let kilobits = (snapshot_bytes * 8 / 11_000) as u32;

    (net[0].link, net[0].stream_bytes) = (Conditions { kilobits_per_second: Some(kilobits), ..Conditions::POOR }, 0);
    net.restart_server();
    net.restart(0);
    let took =
        net.run_until(90.0, |net| net[0].events.iter().any(|event| matches!(event, ClientEvent::Rejoined { .. })));
    assert!((10.0..30.0).contains(&took), "it took {took} s");
    net.run(30.0);
    assert!(!game(&net, 0).catching_up);
    assert!(
        net[0].stream_bytes < 2 * snapshot_bytes,
        "{} bytes for a snapshot of {snapshot_bytes}",
        net[0].stream_bytes
    );
}
