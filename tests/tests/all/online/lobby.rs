//! Seats, teams, bots and rematches.

use antfront_client_core::JoinOptions;
use antfront_format::protocol::{Dismissal, Holder, LobbyEdit, Request};
use antfront_server::config::{Config, Start};
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, MapKind, TeamId};
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, finish, game, lobby, ready, started, watching};

fn ask(net: &mut Network, who: usize, requests: impl IntoIterator<Item = Request>) {
    requests.into_iter().for_each(|request| net.request(who, request));
    net.run(0.2);
}

#[test]
fn the_match_is_the_one_that_the_lobby_agreed_on() {
    let mut net = Network::new(duel(900), 1);
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
    ask(&mut net, bo, [Request::Ready(true)]);
    let bot = LobbyEdit::Bot(ColonyId(2), Some(Strategy::Raider));
    let edits = [LobbyEdit::Map(MapKind::Pond), LobbyEdit::Seed(7), LobbyEdit::TimeLimit(5), LobbyEdit::AddSeat, bot];
    ask(&mut net, ada, edits.map(Request::Edit));
    ask(&mut net, bo, [Request::Edit(LobbyEdit::Team(ColonyId(1), TeamId(1)))]);
    ask(&mut net, ada, [Request::Ready(true)]);
    assert!(!lobby(&net, ada).playing, "a change must take back Bo's consent");
    ask(&mut net, bo, [Request::Ready(true)]);

    assert_eq!(finish(&mut net, &[ada, bo]).tick, 150);
    let header = net[bo].replay().header().clone();
    assert_eq!((header.setup.map.kind, header.setup.seed), (Some(MapKind::Pond), 7));
    assert_eq!(header.setup.teams, [1, 1, 3].map(TeamId));
    assert_eq!(header.players.iter().map(|player| &player.name).collect::<Vec<_>>(), ["Ada", "Bo", "raider"]);
}

#[test]
fn what_cannot_be_done_is_explained_and_changes_nothing() {
    let mut net = Network::new(duel(900), 1);
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
    let before = lobby(&net, ada);
    let owners = [
        LobbyEdit::RemoveSeat(ColonyId(0)),
        LobbyEdit::Bot(ColonyId(1), Some(Strategy::Open)),
        LobbyEdit::Bot(ColonyId(200), None),
        LobbyEdit::Team(ColonyId(0), TeamId(0)),
        LobbyEdit::TimeLimit(0),
        LobbyEdit::TimeLimit(u32::MAX),
    ];
    ask(&mut net, ada, owners.map(Request::Edit));
    let others = [
        Request::Edit(LobbyEdit::Seed(2)),
        Request::Kick(before.owner.unwrap()),
        Request::Sit(ColonyId(0)),
        Request::Resign,
    ];
    ask(&mut net, bo, others);
    assert_eq!((net[ada].notices().len(), net[bo].notices().len(), lobby(&net, ada)), (6, 4, before));
}

#[test]
fn one_team_alone_is_told_why_nothing_starts() {
    let mut net = Network::new(duel(900), 1);
    let ada = arrive(&mut net, ready("Ada"));
    ask(&mut net, ada, [Request::Edit(LobbyEdit::Team(ColonyId(1), TeamId(1)))]);
    arrive(&mut net, ready("Bo"));
    assert!(net.view(ada).chat.last().unwrap().text.contains("cannot start"));
    ask(&mut net, ada, [Request::Edit(LobbyEdit::Team(ColonyId(1), TeamId(2)))]);
    assert!(lobby(&net, ada).playing);
}

#[test]
fn players_and_spectators_change_places_and_the_owner_passes_on() {
    let mut net = Network::new(duel(900), 1);
    let [ada, bo] = ["Ada", "Ada"].map(|name| arrive(&mut net, Network::options(name)));
    let eve = arrive(&mut net, watching("Eve"));
    ask(&mut net, bo, [Request::Watch]);
    ask(&mut net, eve, [Request::Sit(ColonyId(1))]);
    net.leave(ada);
    net.run(0.2);
    let seen = lobby(&net, eve);
    assert_eq!(
        seen.seats.iter().map(|seat| seat.holder).collect::<Vec<_>>(),
        [Holder::Open, Holder::Person(net.view(eve).me.unwrap())]
    );
    assert_eq!(seen.spectators().map(|member| &member.name).collect::<Vec<_>>(), ["Ada (2)"]);
    assert_eq!(seen.owner, net.view(bo).me);
}

#[test]
fn whoever_is_kicked_stays_out_even_after_a_restart() {
    let mut net = started(Config { players: 3, ..duel(30) }, Conditions::PERFECT);
    let bo = net.view(1).me.unwrap();
    ask(&mut net, 0, [Request::Kick(bo)]);
    assert_eq!(net.problem(1), Some(Dismissal::Kicked.into()));
    net.restart_server();
    net[1].options.watch = true;
    net.restart(1);
    finish(&mut net, &[0]);
    assert_eq!(net.problem(1), Some(Dismissal::Kicked.into()));
}

#[test]
fn a_rematch_has_the_same_seats_and_a_new_seed() {
    let mut net = started(duel(5), Conditions::POOR);
    finish(&mut net, &[0, 1]);
    net.request(1, Request::Ready(true));
    net.run(40.0);
    assert!(game(&net, 0).result.is_some(), "a rematch needs everyone");
    net.request(0, Request::Ready(true));
    net.run_until(10.0, |net| net[0].results().len() == 2 && net[1].results().len() == 2);
    let [first, second] = &net.server_replays()[..] else { panic!("each game has a replay") };
    assert_eq!(first.header().players, second.header().players);
    assert_ne!(first.header().setup.seed, second.header().setup.seed);
    assert_eq!(net[0].results(), net.server_results());
}

#[test]
fn strangers_can_play_the_next_match_while_the_last_bots_are_still_leaving() {
    let mut net = Network::new(duel(5), 1);
    for round in 1..=3 {
        let pair = [0, 1].map(|_| arrive(&mut net, JoinOptions { one_game: true, ..ready("Bot") }));
        net.run_until(10.0, |net| pair.iter().all(|&who| net[who].results().len() == 1));
        assert_eq!((net.server_results().len(), net[0].results().len()), (round, 1));
    }
    assert!(net.server_results().iter().all(|end| *end == net.server_results()[0]), "one seed gives one hash");
}

#[test]
fn codes_pick_separate_matches() {
    let mut net = Network::new(duel(5), 1);
    for (name, code) in [("Ada", "red"), ("Bo", "blue"), ("Cy", "RED"), ("Di", "Blue")] {
        arrive(&mut net, JoinOptions { invite: format!("server.invalid/{code}").parse().unwrap(), ..ready(name) });
    }
    let names = |who| game(&net, who).players.iter().map(|player| player.name.clone()).collect::<Vec<_>>();
    assert_eq!([names(0), names(1)], [["Ada", "Cy"], ["Bo", "Di"]]);
}

#[test]
fn a_server_with_no_seats_for_people_plays_its_matches_by_itself() {
    let bots = vec![Strategy::Open, Strategy::Pulser];
    let mut net = Network::new(Config { players: 0, bots, matches: Some(2), ..duel(5) }, 1);
    net.run_until(12.0, Network::server_has_finished);
    assert_eq!(net.server_results().len(), 2);
}

#[test]
fn play_goes_on_from_a_given_position_in_the_chosen_colony() {
    let mut earlier = started(duel(10), Conditions::PERFECT);
    earlier.run(4.0);
    let world = (*game(&earlier, 0).world).clone();
    let start_from = Some(Start { world: world.clone(), colony: ColonyId(1), others: Some(Strategy::Open) });
    let mut net =
        started(Config { players: 1, bots: vec![Strategy::Open], start_from, ..duel(900) }, Conditions::PERFECT);
    net.run_until(10.0, |net| !net[0].results().is_empty());
    assert_eq!((game(&net, 0).colony, net[0].replay().first_tick()), (Some(ColonyId(1)), world.tick()));
    assert_eq!(net[0].replay().verify().unwrap().hash(), net.server_results()[0].hash);
}
