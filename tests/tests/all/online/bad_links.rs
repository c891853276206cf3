//! Loss, delay, duplication and reordering, on the virtual clock.

use antfront_client_core::{ClientEvent, JoinOptions};
use antfront_server::config::Config;
use antfront_sim::bots::Strategy;
use antfront_sim::{Caste, ColonyId, Command};
use antfront_tests::network::{Conditions, Network};

use super::{SHUT, duel, finish, game, lag, ready, started};

fn bots_play(config: Config, links: &[Conditions]) -> Network {
    let players = usize::from(config.players);
    let mut net = Network::new(config, 1);
    for (number, &link) in links.iter().enumerate() {
        net.join(JoinOptions { autopilot: Some(Strategy::Pulser), watch: number >= players, ..ready("Bot") }, link);
    }
    finish(&mut net, &Vec::from_iter(0..links.len()));
    net
}

#[test]
fn on_a_poor_link_the_median_input_delay_is_under_the_round_trip_and_100_ms() {
    let net = bots_play(duel(120), &[Conditions::POOR; 2]);
    let mut delays =
        net[0].pick(|event| if let ClientEvent::Status { input_delay, .. } = event { *input_delay } else { None });
    delays.sort();
    assert!(delays.len() > 110);
    let median = delays[delays.len() / 2].as_millis();
    assert!((100..200).contains(&median), "{median} ms");
}

#[test]
fn on_an_awful_link_every_command_is_applied_once_and_in_order() {
    let mut net = started(duel(60), Conditions::AWFUL);
    let command = |n: usize| Command::Door {
        chamber: Caste::ALL[1 + n % 4],
        toward: (!n.is_multiple_of(3)).then_some(ColonyId(1)),
    };
    let given: Vec<_> = (0..400).map(command).collect();
    for &command in &given {
        net.command(0, command);
        net.run(0.1);
    }
    finish(&mut net, &[0, 1]);
    assert_eq!(net.server_replays()[0].commands().iter().map(|recorded| recorded.command).collect::<Vec<_>>(), given);
    assert!(net.server_replays()[0].commands().iter().all(|recorded| recorded.colony == ColonyId(0)));
}

#[test]
fn eight_players_and_eight_spectators_on_different_links_end_on_one_hash() {
    let links: Vec<_> = (0..16).map(|number| Conditions::graded(100 - number * 6)).collect();
    bots_play(Config { players: 8, ..duel(20) }, &links);
}

#[test]
fn traffic_does_not_grow_with_the_number_of_ants() {
    let mut net = Network::new(duel(400), 1);
    let bot = JoinOptions { autopilot: Some(Strategy::Turtle), ..ready("Bot") };
    for _ in 0..2 {
        net.join(bot.clone(), Conditions::POOR);
    }
    let mut measure_after = |seconds: f64| {
        net.run(seconds);
        let before = net[0].payload_bytes;
        net.run(20.0);
        let ants: u32 = game(&net, 0).world.figures(ColonyId(0)).ants.iter().map(|(_, count)| count).sum();
        (ants, net[0].payload_bytes - before)
    };
    let ((few, early_bytes), (many, late_bytes)) = (measure_after(10.0), measure_after(330.0));
    assert!(many > 3 * few, "{few} ants, then {many}");
    assert!(late_bytes < early_bytes * 5 / 4, "{early_bytes} bytes, then {late_bytes}");
}

#[test]
fn a_frozen_client_stalls_nobody_and_catches_up() {
    for frozen_seconds in [3, 20] {
        let mut net = started(duel(40), Conditions::PERFECT);
        net[1].frozen = true;
        for _ in 0..frozen_seconds * 10 {
            net.run(0.1);
            assert!(lag(&net, 0) <= 2);
        }
        assert!(lag(&net, 1) >= frozen_seconds * 29);
        net[1].frozen = false;
        net.run_until(1.0, |net| lag(net, 1) <= 4);
        finish(&mut net, &[0, 1]);
    }
}

#[test]
fn ticks_that_overflow_a_datagram_come_by_the_stream() {
    let mut net = started(Config { speed: 2.0, ..duel(30) }, Conditions::PERFECT);
    net[1].link = Conditions::CUT;
    for _ in 0..200 {
        net.command(0, SHUT);
        net.run(0.02);
    }
    net[1].link = Conditions::PERFECT;
    net.run_until(1.0, |net| lag(net, 1) <= 8);
    finish(&mut net, &[0, 1]);
    assert_eq!((net[1].rejoins(), net[1].replay().commands().len()), (0, 200));
}

#[test]
fn a_command_shows_as_pending_at_once_and_until_its_tick_has_run() {
    let mut net = started(duel(30), Conditions { round_trip_ms: 400, ..Conditions::PERFECT });
    net.run(2.0);
    net.command(0, SHUT);
    assert_eq!(net.view(0).pending, [SHUT]);
    let waited = net.run_until(1.0, |net| net.view(0).pending.is_empty());
    assert!((0.4..0.5).contains(&waited), "{waited} s");
}
