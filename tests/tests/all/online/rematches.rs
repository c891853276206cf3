//! What friends have from one match to the next: their colours, a countdown, and the score.

use antfront_client_core::JoinOptions;
use antfront_format::protocol::{Holder, LobbyEdit, Request};
use antfront_server::config::Config;
use antfront_server_core::Start;
use antfront_sim::{ColonyId, MapKind, Rules, Setup, TeamId, TickInputs, World};
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, finish, game, lobby, ready, started};

#[test]
fn each_picks_a_free_colour_which_the_match_and_its_replays_keep() {
    let mut net = Network::new(duel(3), 1);
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
    for (who, seat, colour) in [(bo, 1, 6), (ada, 0, 6), (bo, 0, 3), (ada, 0, 8), (ada, 0, 1)] {
        net.request(who, Request::Edit(LobbyEdit::Colour(ColonyId(seat), colour)));
        net.run(0.2);
    }
    assert_eq!(net[ada].notices(), ["Someone else has that colour.", "There is no such colour."]);
    assert_eq!(net[bo].notices().len(), 1);
    [ada, bo].into_iter().for_each(|who| net.request(who, Request::Ready(true)));
    finish(&mut net, &[ada, bo]);
    for colours in
        [game(&net, bo).colours, net[ada].replay().header().colours, net.server_replays()[0].header().colours]
    {
        assert_eq!([0, 1].map(|seat| colours.of(ColonyId(seat))), [1, 6]);
    }
}

#[test]
fn the_score_counts_each_rematch() {
    let mut net = started(duel(900), Conditions::PERFECT);
    assert!(net.view(0).terms.wins.is_empty());
    for (loser, score) in [(1, [1, 0]), (0, [1, 1]), (1, [2, 1])] {
        net.run(1.0);
        net.request(loser, Request::Resign);
        net.run(1.0);
        assert_eq!([0, 1].map(|who| net.view(who).terms.wins.clone()), [score; 2]);
        (0..2).for_each(|who| net.request(who, Request::Ready(true)));
    }
}

#[test]
fn people_get_a_countdown_and_programs_do_not_wait_for_one() {
    let counted = || Config { countdown_seconds: 3, ..duel(900) };
    let mut net = started(counted(), Conditions::PERFECT);
    let each_second = [0.3, 1.0, 1.0].map(|seconds| {
        net.run(seconds);
        (game(&net, 1).pause.countdown(), game(&net, 1).world.tick())
    });
    assert_eq!(each_second, [3, 2, 1].map(|left| (Some(left), 0)));
    net.run(1.7);
    assert!(!game(&net, 1).pause.paused && (20..=30).contains(&game(&net, 1).world.tick()));

    let mut net = Network::new(counted(), 1);
    let [bot, _] = ["Ada", "Bo"].map(|name| arrive(&mut net, JoinOptions { one_game: true, ..ready(name) }));
    net.run(1.0);
    assert!(game(&net, bot).world.tick() > 20);
}

#[test]
fn friends_play_on_from_a_moment_with_the_host_in_the_colony_that_they_chose() {
    let setup = Setup::generate(Rules::default(), MapKind::Pond, vec![TeamId(1), TeamId(2)], 5).unwrap();
    let mut world = World::new(setup).unwrap();
    (0..200).for_each(|_| world.step(&TickInputs::default()));
    let start_from = Some(Start { world: world.clone(), colony: ColonyId(1), others: None });
    let mut net = Network::new(Config { start_from, ..duel(900) }, 1);
    let host = arrive(&mut net, ready("Ada"));
    assert_eq!((net.view(host).terms.first_tick, lobby(&net, host).seats[0].holder), (200, Holder::Open));
    let friend = arrive(&mut net, ready("Bo"));
    net.run(2.0);
    assert_eq!([host, friend].map(|who| game(&net, who).colony), [1, 0].map(|seat| Some(ColonyId(seat))));
    assert_eq!(net[friend].replay().world_at(200).unwrap().hash(), world.hash());
}
