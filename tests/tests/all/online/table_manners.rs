//! Chat, pings, pauses, resigning, and commands that are refused.

use antfront_client_core::{ClientEvent, Control};
use antfront_format::protocol::{Audience, Request};
use antfront_format::replay::{EndReason, Note};
use antfront_server::config::Config;
use antfront_sim::bots::Strategy;
use antfront_sim::{Caste, ColonyId, Command, TeamId};
use antfront_tests::network::{Conditions, Network};

use super::{SHUT, arrive, duel, finish, game, lobby, ready, started, watching};

fn say(text: &str, audience: Audience) -> Request {
    Request::Chat { text: text.into(), audience }
}

fn two_against_one() -> Network {
    started(Config { players: 3, teams: vec![1, 1, 2], ..duel(60) }, Conditions::PERFECT)
}

fn ticks_in(net: &mut Network, seconds: f64) -> u32 {
    net.run(0.2);
    let before = net.server_tick().unwrap();
    net.run(seconds);
    net.server_tick().unwrap() - before
}

#[test]
fn team_chat_and_pings_reach_the_team_alone_even_by_way_of_a_replay() {
    let mut net = two_against_one();
    let at = game(&net, 0).world.map().nests[2];
    [say("hello", Audience::All), say("secret", Audience::Team), Request::Ping(at)]
        .into_iter()
        .for_each(|request| net.request(0, request));
    net.run(1.0);
    let eve = arrive(&mut net, watching("Eve"));
    net.request(eve, say("psst", Audience::Team));
    net.restart_server();
    net.restart(eve);
    finish(&mut net, &[0, 1, 2, eve]);
    assert_eq!([net[1].heard(), net[2].heard()], [&["Ada: hello", "Ada: secret"][..], &["Ada: hello"]]);
    let ping = ClientEvent::Ping { colony: ColonyId(0), at };
    assert_eq!([1, 2].map(|who| net[who].events.contains(&ping)), [true, false]);
    let tells = |who: usize| format!("{:?}", net[who].replay().notes()).contains("secret");
    assert_eq!([1, 2, eve].map(tells), [true, false, false]);
}

#[test]
fn odd_names_and_chat_are_carried_or_cleaned() {
    let mut net = Network::new(duel(5), 1);
    let odd = arrive(&mut net, ready("../Zoë🐜\n\u{1b}[31m"));
    let long = arrive(&mut net, ready(&"🐜".repeat(5000)));
    net.request(odd, say("héllo\r\nWARN forged\0", Audience::All));
    net.request(long, say(&"🐜".repeat(5000), Audience::All));
    finish(&mut net, &[odd, long]);
    assert_eq!(lobby(&net, long).members[0].name, "../Zoë🐜 [31m");
    let long_line = format!("{}: {}", "🐜".repeat(24), "🐜".repeat(240));
    assert_eq!(net[long].heard(), ["../Zoë🐜 [31m: héllo WARN forged", &long_line]);
}

#[test]
fn too_much_chat_is_refused_to_its_sender_alone() {
    let mut net = started(duel(60), Conditions::PERFECT);
    (0..30).for_each(|_| net.request(0, say("spam", Audience::All)));
    net.request(1, say("hi", Audience::All));
    net.run(1.0);
    assert_eq!((net[1].heard().len(), net[0].notices().len(), net[1].notices().len()), (11, 20, 0));
}

#[test]
fn a_pause_takes_a_majority_and_ends_with_its_budget() {
    let mut config = Config { players: 3, ..duel(60) };
    config.limits.pause_seconds = 20;
    let mut net = started(config, Conditions::PERFECT);
    net.request(0, Request::VotePause(true));
    assert_eq!(ticks_in(&mut net, 1.0), 30);
    net.request(1, Request::VotePause(true));
    assert_eq!(ticks_in(&mut net, 10.0), 0);
    assert_eq!(game(&net, 2).pause.seconds_left, Some(10));
    net.command(2, SHUT);
    net.request(0, Request::VotePause(false));
    assert_eq!((ticks_in(&mut net, 1.0), net.view(2).pending), (30, vec![]));

    [1, 2].into_iter().for_each(|who| net.request(who, Request::VotePause(true)));
    assert_eq!(ticks_in(&mut net, 9.0), 0);
    net.run(1.0);
    [1, 2].into_iter().for_each(|who| net.request(who, Request::VotePause(true)));
    assert_eq!((ticks_in(&mut net, 1.0), net[1].notices().len()), (30, 1));
    finish(&mut net, &[0, 1, 2]);
}

#[test]
fn a_lone_player_pauses_at_once_and_for_as_long_as_they_like() {
    let mut net = started(Config { players: 1, bots: vec![Strategy::Open], ..duel(60) }, Conditions::PERFECT);
    net.request(0, Request::VotePause(true));
    assert_eq!(ticks_in(&mut net, 400.0), 0);
}

#[test]
fn a_team_loses_when_the_last_of_it_resigns() {
    let mut net = two_against_one();
    net.request(0, Request::Resign);
    net.run(2.0);
    net.command(0, SHUT);
    assert_eq!((game(&net, 2).players[0].control, game(&net, 2).result), (Control::Resigned, None));
    net.request(1, Request::Resign);
    let end = finish(&mut net, &[0, 1, 2]);
    assert_eq!((end.winner, end.by, net[0].notices().len()), (Some(TeamId(2)), EndReason::Resignation, 1));
}

#[test]
fn an_invalid_command_is_ignored_with_a_notice_and_the_next_goes_through() {
    let mut net = started(duel(5), Conditions::AWFUL);
    net.command(0, Command::Door { chamber: Caste::Soldier, toward: Some(ColonyId(7)) });
    net.command(0, SHUT);
    finish(&mut net, &[0, 1]);
    assert_eq!((net[0].notices().len(), net[1].notices().len(), net[0].replay().commands().len()), (1, 0, 1));
}

#[test]
fn commands_past_the_rate_are_refused_by_game_time() {
    let applied_at = |speed: f64| {
        let mut config = Config { speed, ..duel(30) };
        config.limits.commands_per_second = 5;
        let mut net = started(config, Conditions::PERFECT);
        for _ in 0..40 {
            net.command(0, SHUT);
            net.run(0.05);
        }
        finish(&mut net, &[0]);
        assert_eq!(net[0].notices().len() + net[0].replay().commands().len(), 40);
        net[0].replay().commands().len()
    };
    assert!((19..=21).contains(&applied_at(1.0)));
    assert_eq!(applied_at(10.0), 40);
}

#[test]
fn a_match_that_ends_in_a_pause_does_not_leave_it_behind() {
    let mut net = started(duel(60), Conditions::PERFECT);
    [0, 1].into_iter().for_each(|who| net.request(who, Request::VotePause(true)));
    net.run(1.0);
    net.request(1, Request::Resign);
    finish(&mut net, &[0, 1]);
    assert_eq!(game(&net, 0).pause.votes, []);
    assert!(!game(&net, 0).pause.paused);
}

#[test]
fn an_owner_who_stood_up_cannot_kick_a_player_and_still_watches_after_a_restart() {
    let mut net = Network::new(duel(60), 1);
    let owner = arrive(&mut net, Network::options("Eve"));
    net.request(owner, Request::Watch);
    net.run(1.0);
    let players = ["Ada", "Bo"].map(|name| arrive(&mut net, ready(name)));
    net.run(2.0);
    let ada = lobby(&net, owner).members.iter().find(|member| member.name == "Ada").unwrap().id;
    net.request(owner, Request::Kick(ada));
    net.run(1.0);
    assert_eq!(net[owner].notices(), ["A spectator cannot kick a player during the match."]);
    net.restart_server();
    finish(&mut net, &[owner, players[0], players[1]]);
}

#[test]
fn a_lone_players_pause_outlasts_their_connection_and_the_server() {
    let mut net = started(Config { players: 1, bots: vec![Strategy::Open], ..duel(30) }, Conditions::PERFECT);
    net.run(1.5);
    net.request(0, Request::VotePause(true));
    net.run(1.0);
    let paused_at = net.server_tick();
    net.kill(0);
    net.run(40.0);
    for _ in 0..2 {
        net.restart_server();
        net.run(40.0);
    }
    net.restart(0);
    net.run(5.0);
    assert_eq!((net.server_tick(), game(&net, 0).pause.paused), (paused_at, true));
    net.request(0, Request::VotePause(false));
    finish(&mut net, &[0]);
    assert_eq!(net[0].replay_count(), 1);
}

#[test]
fn a_pause_by_vote_names_who_carried_it_and_ends_with_a_restart() {
    let mut net = started(duel(10), Conditions::PERFECT);
    [0, 1].into_iter().for_each(|who| net.request(who, Request::VotePause(true)));
    net.run(1.0);
    net.restart_server();
    finish(&mut net, &[0, 1]);
    let notes: Vec<_> = net[0].replay().notes().iter().map(|(_, note)| note.clone()).collect();
    assert_eq!(notes[..3], [Note::Paused { colony: Some(ColonyId(1)) }, Note::Restarted, Note::Unpaused]);
}

#[test]
fn a_lone_player_who_resigns_in_a_pause_leaves_the_bots_to_play_on() {
    let mut net = started(Config { players: 1, bots: vec![Strategy::Open; 2], ..duel(60) }, Conditions::PERFECT);
    net.request(0, Request::VotePause(true));
    net.request(0, Request::Resign);
    assert_eq!(ticks_in(&mut net, 1.0), 30);
}
