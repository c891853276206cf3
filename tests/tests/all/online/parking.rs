//! Stopping a match, and finishing it another day.

use std::time::Duration;

use antfront_client_core::{JoinOptions, unfinished_match};
use antfront_format::protocol::{Dismissal, Request};
use antfront_server::config::Config;
use antfront_server::ops::AdminCommand;
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, finish, game, ready, started};

const DAY: Duration = Duration::from_secs(24 * 3600);

/// Both vote after three seconds of play, and quit. Gives the tick that they saw last.
fn park(net: &mut Network) -> u32 {
    net.run(3.0);
    [0, 1].into_iter().for_each(|who| net.request(who, Request::VotePark(true)));
    net.run(1.0);
    assert_eq!([0, 1].map(|who| net.problem(who)), [0, 1].map(|_| Some(Dismissal::Parked { days: 14 }.into())));
    let tick = game(net, 0).world.tick();
    [0, 1].into_iter().for_each(|who| net.kill(who));
    tick
}

/// As the menu's Rejoin does.
fn come_back(net: &mut Network, who: usize) {
    net[who].options = unfinished_match(&net[who].store).expect("the menu offers no match");
    net.restart(who);
    net.run(1.0);
}

#[test]
fn friends_stop_a_match_and_finish_it_the_next_day() {
    for hosted_by_player in [false, true] {
        let mut net = started(Config { hosted_by_player, ..duel(10) }, Conditions::PERFECT);
        let stopped_at = park(&mut net);
        if hosted_by_player {
            net.hub().host_left();
            net.run(1.0);
        }
        net.skip(DAY);
        if hosted_by_player {
            net.restart_server();
        }

        come_back(&mut net, 0);
        net.run(60.0);
        assert!(game(&net, 0).pause.paused, "it waits for both");
        assert!(game(&net, 0).world.tick().abs_diff(stopped_at) <= 3);
        come_back(&mut net, 1);
        assert_eq!(finish(&mut net, &[0, 1]).tick, 300);
        assert_eq!((net.server_replays().len(), net[0].replay_count(), net[1].replay_count()), (1, 1, 1));
    }
}

#[test]
fn one_vote_stops_nothing_and_lapses() {
    let mut net = started(duel(900), Conditions::PERFECT);
    net.request(0, Request::VotePark(true));
    net.run(1.0);
    assert_eq!((game(&net, 1).park_vote.votes.len(), game(&net, 1).park_vote.needed), (1, 2));
    net.run(60.0);
    assert_eq!((game(&net, 1).park_vote.votes.len(), net.problem(0)), (0, None));
}

#[test]
fn a_parked_match_holds_up_neither_the_next_match_nor_a_drain() {
    let mut config = duel(10);
    config.limits.max_matches = 1;
    let mut net = started(config, Conditions::PERFECT);
    park(&mut net);
    let strangers = ["Cy", "Di"].map(|name| arrive(&mut net, JoinOptions { one_game: true, ..ready(name) }));
    net.run_until(15.0, |net| strangers.iter().all(|&who| net[who].results().len() == 1));
    AdminCommand::Drain.carry_out(net.hub()).unwrap();
    net.run_until(60.0, Network::server_has_finished);

    net.restart_server();
    [0, 1].into_iter().for_each(|who| come_back(&mut net, who));
    net.run_until(15.0, |net| net[0].results().len() == 1);
}

#[test]
fn a_parked_match_is_kept_for_its_days_and_no_longer() {
    for (days, problem) in [(13, None), (15, Some(Dismissal::MatchGone.into()))] {
        let mut net = started(duel(60), Conditions::PERFECT);
        park(&mut net);
        net[0].options.only_rejoin = true;
        net.skip(DAY * days);
        net.restart_server();
        net.run(2.0);
        net.restart(0);
        net.run(1.0);
        assert_eq!(net.problem(0), problem, "after {days} days");
    }
}

#[test]
fn past_the_quota_the_players_are_told_and_play_on() {
    let mut config = duel(10);
    config.limits.max_parked_matches = 1;
    let mut net = started(config, Conditions::PERFECT);
    [0, 1].into_iter().for_each(|who| net.request(who, Request::VotePark(true)));
    net.run(1.0);
    let elsewhere = |name| JoinOptions { invite: "server.invalid/second".parse().unwrap(), ..ready(name) };
    let players = ["Cy", "Di"].map(|name| arrive(&mut net, elsewhere(name)));
    net.run(2.0);
    players.into_iter().for_each(|who| net.request(who, Request::VotePark(true)));
    net.run_until(20.0, |net| players.iter().all(|&who| !net[who].results().is_empty()));
    assert!(net.view(players[0]).chat.iter().any(|line| line.text.contains("no place left")));
}

#[test]
fn a_server_that_keeps_no_matches_says_so_at_the_first_vote() {
    let mut config = duel(10);
    config.limits.max_parked_matches = 0;
    let mut net = started(config, Conditions::PERFECT);
    net.request(0, Request::VotePark(true));
    finish(&mut net, &[0, 1]);
    assert!(net[0].notices()[0].contains("does not keep matches"));
}
