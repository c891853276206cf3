//! Drops, crashes and desyncs, on the virtual clock.

use antfront_client_core::store::Shelf;
use antfront_client_core::{ClientEvent, Control, JoinOptions, Link, Problem};
use antfront_format::protocol::{Dismissal, Request};
use antfront_format::replay::{EndReason, Note};
use antfront_server::config::Config;
use antfront_sim::ColonyId;
use antfront_sim::bots::Strategy;
use antfront_tests::network::{Conditions, Crash, Network};

use super::{SHUT, arrive, duel, finish, game, lag, lobby, ready, started, watching};

fn control_of_bo(net: &Network) -> Control {
    game(net, 0).players[1].control
}

#[test]
fn after_an_outage_a_player_takes_the_colony_back_from_the_bot() {
    let mut net = started(duel(90), Conditions::POOR);
    net[1].link = Conditions::CUT;
    net.command(1, SHUT);
    net.run(30.0);
    assert_eq!(control_of_bo(&net), Control::Away);
    assert!(matches!(net.view(1).link, Link::Reconnecting { .. }));
    net.run(10.0);
    assert_eq!(control_of_bo(&net), Control::Bot);

    net[1].link = Conditions::POOR;
    net[1].address = "198.51.100.7:9".parse().unwrap();
    net.run_until(5.0, |net| {
        control_of_bo(net) == Control::Person && lag(net, 1) < 10 && net.view(1).pending.is_empty()
    });
    finish(&mut net, &[0, 1]);
    let (replay, colony) = (net[1].replay(), ColonyId(1));
    let notes: Vec<_> = replay.notes().iter().map(|(_, note)| note.clone()).collect();
    assert_eq!(notes, [Note::Dropped { colony }, Note::TakenOver { colony }, Note::Rejoined { colony }]);
    assert_eq!(replay.commands().last().map(|recorded| recorded.command), Some(SHUT));
}

#[test]
fn a_command_that_got_through_just_before_an_outage_is_not_sent_again() {
    let link = Conditions { round_trip_ms: 200, ..Conditions::PERFECT };
    let mut net = started(duel(30), link);
    net.command(1, SHUT);
    net.run(0.05);
    net[1].frozen = true;
    net.run(10.0);
    net.restart_server();
    net[1].frozen = false;
    finish(&mut net, &[0, 1]);
    assert_eq!(net[1].replay().commands().len(), 1);
}

#[test]
fn only_the_token_takes_a_seat_back_and_the_replay_goes_on_in_one_file() {
    let mut net = started(duel(30), Conditions::PERFECT);
    net.run(5.0);
    net.kill(1);
    net.run(10.0);
    let namesake = net.join(ready("Bo"), Conditions::PERFECT);
    net[namesake].copy_from(&net[1].store, Shelf::Settings);
    net.run(1.0);
    assert!(net.problem(namesake).unwrap().offers_watching());
    net.restart(1);
    finish(&mut net, &[0, 1]);
    assert_eq!((game(&net, 1).colony, net[1].rejoins(), net[1].replay_count()), (Some(ColonyId(1)), 1, 1));
}

#[test]
fn a_second_copy_with_the_token_displaces_the_first() {
    let mut net = started(duel(30), Conditions::PERFECT);
    let copy = net.join(ready("Bo"), Conditions::PERFECT);
    [Shelf::Settings, Shelf::Seats].into_iter().for_each(|shelf| net[copy].copy_from(&net[1].store, shelf));
    finish(&mut net, &[0, copy]);
    assert_eq!(net.problem(1), Some(Dismissal::Replaced.into()));
}

#[test]
fn quitting_hands_over_at_once_and_keeps_the_seat() {
    let mut net = started(duel(60), Conditions::PERFECT);
    net.leave(1);
    net.run_until(0.5, |net| control_of_bo(net) == Control::Bot);
    net.run(40.0);
    net.restart(1);
    net.run_until(0.5, |net| control_of_bo(net) == Control::Person);
    finish(&mut net, &[0, 1]);
}

#[test]
fn a_late_spectator_gets_a_whole_replay() {
    let mut net = started(Config { bots: vec![Strategy::Rusher], ..duel(40) }, Conditions::PERFECT);
    net.run(30.0);
    let late = net.join(watching("Eve"), Conditions::AWFUL);
    finish(&mut net, &[late]);
    assert!(!net[late].replay().commands().is_empty());
}

/// A match that has ended on a server that is to exit then, but which Bo has dropped out of.
fn ended_without_bo() -> Network {
    let mut net = started(Config { matches: Some(1), ..duel(10) }, Conditions::PERFECT);
    net[1].link = Conditions::CUT;
    net.run(20.0);
    assert_eq!((net[0].results().len(), net.server_has_finished()), (1, false));
    net
}

#[test]
fn a_player_who_missed_the_end_still_learns_it_and_only_then_does_the_server_exit() {
    let mut net = ended_without_bo();
    net[1].link = Conditions::PERFECT;
    finish(&mut net, &[1]);
    net.run_until(1.0, Network::server_has_finished);
    assert!(!net.server_has_saved_games());
}

#[test]
fn a_server_that_is_to_exit_waits_45_seconds_for_a_player_who_dropped() {
    // The drop was noticed 5 s into the 20.
    assert_eq!(ended_without_bo().run_until(60.0, Network::server_has_finished).round(), 30.0);
}

#[test]
fn a_match_that_ended_before_a_restart_gives_its_result_and_is_not_reported_or_counted_again() {
    let mut net = ended_without_bo();
    net.restart_server();
    net[1].link = Conditions::PERFECT;
    finish(&mut net, &[1]);
    net.run_until(10.0, |net| !net.server_has_saved_games());
    assert_eq!((net.resumed_ticks(), net.server_results().len()), (&[][..], 1));
    assert!(!net.server_has_finished());
}

#[test]
fn a_neighbours_wrong_passwords_do_not_hold_up_a_rejoin() {
    let mut net = Network::new(Config { password: Some("right".into()), ..duel(60) }, 1);
    let with = |password: &str, name| JoinOptions { password: Some(password.into()), ..ready(name) };
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, with("right", name)));
    net[bo].link = Conditions::CUT;
    net.run(6.0);
    for _ in 0..Config::default().limits.password_tries_per_minute {
        let neighbour = net.join(with("wrong", "Eve"), Conditions::PERFECT);
        net[neighbour].address = net[bo].address;
    }
    net.run(0.2);
    net[bo].link = Conditions::PERFECT;
    net.run_until(3.0, |net| net[bo].rejoins() == 1);
    finish(&mut net, &[ada, bo]);
}

#[test]
fn a_lobby_keeps_a_dropped_players_seat_for_the_grace_period_in_game_time() {
    for (speed, seconds) in [(1.0, 30.0), (10.0, 3.0)] {
        let mut net = Network::new(Config { speed, ..duel(60) }, 1);
        let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
        net.kill(bo);
        net.run_until(10.0, |net| !lobby(net, ada).members[1].connected);
        let kept = net.run_until(60.0, |net| lobby(net, ada).members.len() == 1);
        assert!((seconds - 0.1..seconds + 1.1).contains(&kept), "{kept} s at speed {speed}");
    }
}

#[test]
fn a_flipped_bit_is_repaired_within_two_seconds_and_nobody_else_notices() {
    for tick in [31, 45, 60, 299] {
        let mut net = Network::new(duel(10), tick.into());
        arrive(&mut net, ready("Ada"));
        arrive(&mut net, JoinOptions { corrupt_at: vec![tick], ..ready("Bo") });
        finish(&mut net, &[0, 1]);
        let repairs = |who: usize| {
            net[who].pick(|event| if let ClientEvent::Repaired { tick } = event { Some(*tick) } else { None })
        };
        assert!(matches!(repairs(1)[..], [repaired] if repaired <= tick + 60), "{:?} after {tick}", repairs(1));
        assert!(net[1].differences()[0].contains("!="), "{:?}", net[1].differences());
        assert_eq!((repairs(0), net[0].notices(), net[0].rejoins()), (vec![], vec![], 0));
    }
}

#[test]
fn after_three_repairs_in_a_row_a_client_stops_and_says_why() {
    let mut net = Network::new(duel(60), 1);
    arrive(&mut net, ready("Ada"));
    arrive(&mut net, JoinOptions { corrupt_at: (0..60).map(|second| second * 30 + 29).collect(), ..ready("Bo") });
    let seconds = net.run_until(20.0, |net| net.problem(1).is_some());
    assert_eq!((net.problem(1), net[1].differences().len()), (Some(Problem::KeepsDesyncing { repairs: 3 }), 3));
    assert!(seconds > 4.0, "snapshots must be two seconds apart");
    finish(&mut net, &[0]);
}

#[test]
fn a_restarted_server_loses_under_two_seconds_and_no_client_is_ahead_of_it() {
    for crash in [Crash::Kill, Crash::TornWrite] {
        let mut net = started(Config { bots: vec![Strategy::Pulser], ..duel(60) }, Conditions::POOR);
        net.run(20.9);
        net.crash_server(crash);
        net.run_until(2.0, |net| !net.server_is_up());
        net.run(8.0);
        let seen = game(&net, 0).world.tick();
        net.restart_server();
        net.run_until(5.0, |net| net[0].rejoins() == 1 && net[1].rejoins() == 1);
        assert!(seen < net.resumed_ticks()[0] + 30);
        finish(&mut net, &[0, 1]);
        assert_eq!((net.server_replays().len(), net[0].replay_count()), (1, 1));
    }
}

#[test]
fn a_client_that_saw_what_a_power_cut_took_follows_the_servers_log() {
    let mut net = started(duel(30), Conditions::PERFECT);
    for _ in 0..100 {
        net.command(0, SHUT);
        net.run(0.1);
    }
    net.crash_server(Crash::PowerCut);
    net.restart_server();
    finish(&mut net, &[0, 1]);
    assert!(net[0].replay().commands().len() < 100);
    assert_eq!(net[0].replay_count(), 2);
}

#[test]
fn a_resignation_and_a_lobby_outlast_a_restart() {
    let mut net = started(Config { players: 3, ..duel(60) }, Conditions::PERFECT);
    net.request(1, Request::Resign);
    let waiting = arrive(&mut net, JoinOptions::new("server.invalid/other".parse().unwrap(), "Eve"));
    net.restart_server();
    net.run(2.0);
    assert_eq!((control_of_bo(&net), net.view(waiting).link), (Control::Resigned, Link::Online));
}

#[test]
fn a_first_join_gives_up_after_ten_seconds_and_a_rejoin_after_two_minutes() {
    let mut net = started(duel(900), Conditions::PERFECT);
    net.crash_server(Crash::Kill);
    let newcomer = net.join(ready("Eve"), Conditions::PERFECT);
    assert_eq!(net.run_until(20.0, |net| net.problem(newcomer).is_some()).round(), 10.0);
    assert_eq!(net.run_until(200.0, |net| net.problem(0).is_some()).round(), 115.0);
    assert!(matches!(
        (net.problem(newcomer), net.problem(0)),
        (Some(Problem::NoAnswer { .. }), Some(Problem::Lost { .. }))
    ));
}

#[test]
fn abandoned_matches_and_idle_lobbies_expire() {
    let mut config = duel(900);
    (config.limits.abandoned_match_seconds, config.limits.idle_lobby_seconds) = (20, 40);
    let mut net = started(config, Conditions::PERFECT);
    let idler = arrive(&mut net, JoinOptions::new("server.invalid/other".parse().unwrap(), "Eve"));
    [0, 1].into_iter().for_each(|who| net.kill(who));
    net.run(20.0);
    assert!(net.server_results().is_empty());
    net.run(10.0);
    assert_eq!((net.server_results()[0].by, net.problem(idler)), (EndReason::Abandoned, None));
    net.run(120.0);
    assert_eq!(net.problem(idler), Some(Dismissal::IdleLobby.into()));
    assert_eq!((net.hub().census(), net.server_has_saved_games()), (Default::default(), false));

    net[0].options.only_rejoin = true;
    net.restart(0);
    net.run(1.0);
    assert_eq!(net.problem(0), Some(Dismissal::MatchGone.into()));
}

#[test]
fn a_player_who_missed_the_whole_game_is_still_given_it() {
    let mut net = Network::new(duel(3), 1);
    let ada = arrive(&mut net, JoinOptions { one_game: true, ..ready("Ada") });
    net[ada].link = Conditions::CUT;
    let bo = arrive(&mut net, ready("Bo"));
    net.run(10.0);
    net[ada].link = Conditions::PERFECT;
    finish(&mut net, &[ada, bo]);
}

#[test]
fn a_spectator_who_missed_the_end_and_the_start_of_the_rematch_gets_both() {
    let mut net = started(duel(20), Conditions::PERFECT);
    let eve = arrive(&mut net, watching("Eve"));
    net[eve].link = Conditions::CUT;
    finish(&mut net, &[0, 1]);
    [0, 1].into_iter().for_each(|who| net.request(who, Request::Ready(true)));
    net.run(1.0);
    net[eve].link = Conditions::PERFECT;
    net.run_until(30.0, |net| net[eve].results().len() == 2);
    assert_eq!(net[eve].results(), net.server_results());
}
