//! A few games of each target. `scripts/balance targets` plays enough for a figure.

use antfront_balance::{League, Player, Search, Vary, Venue};
use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::bots::Strategy;

const HARD: Player = Player::Bot(Strategy::AdaptiveHard.recipe());

fn wins_of_six(first: Player, second: Player) -> usize {
    Venue::default().duels(first, second, 6).wins()
}

#[test]
fn drip_and_spreader_beat_an_open_door_but_not_the_best_bot() {
    for rival in [Player::Drip(30), Player::Spreader] {
        assert!(wins_of_six(rival, HARD) <= 2, "{rival}");
        assert!(wins_of_six(rival, Strategy::Open.into()) >= 4, "{rival}");
    }
}

#[test]
fn a_wall_of_majors_loses_by_8_minutes() {
    let series = Venue::default().duels(HARD, Player::Wall, 6);
    assert_eq!(series.wins(), 6);
    assert!(series.0.iter().all(|game| game.ticks <= 480 * TICKS_PER_SECOND), "{series:?}");
}

#[test]
fn a_newcomer_beats_the_easy_bot_and_each_level_beats_the_one_below() {
    let [easy, middle] = [Strategy::AdaptiveEasy, Strategy::Adaptive].map(Player::from);
    for (better, worse) in [(Player::NEWCOMER, easy), (middle, easy), (HARD, middle)] {
        // Each side once on every map, against the target of 70%.
        assert!(Venue::default().duels(better, worse, 14).wins() >= 10, "{better} against {worse}");
    }
}

/// Its matches last 90 s, so the larger harvest wins.
fn short_matches() -> Venue {
    let mut venue = Venue::default();
    venue.rules.time_limit_seconds = 90;
    venue
}

#[test]
fn a_league_credits_each_win_to_the_player_and_not_to_the_seat() {
    let league = League::play(&short_matches(), &[Player::Wall, HARD], 4, false);
    assert_eq!([0, 1].map(|player| league.score(player, |_| true)), [(0, 4), (4, 4)]);
}

#[test]
fn a_search_finds_a_bot_that_beats_a_weak_one_and_finds_it_again() {
    let search =
        Search { venue: short_matches(), targets: vec![Strategy::Turtle.into()], vary: Vary::All, candidates: 4 };
    let [best, again] = [(); 2].map(|()| search.run(2, |_, _| {})[0]);
    assert_eq!(best.player, again.player);
    assert_eq!(search.venue.after(100).duels(best.player, search.targets[0], 4).wins(), 4);
}

#[test]
fn a_player_reads_back_as_it_is_written_and_a_wrong_one_is_named() {
    for text in ["pulser", "drip:reserve=60", "wall", "pulser:mix=[1,0,0,0]:wave=900:flicks", "raider:raid_odds=null"] {
        assert_eq!(text.parse::<Player>().unwrap().to_string(), text);
    }
    for (text, cause) in [("pulser:wav=1", "unknown field `wav`"), ("pulser:wave", "KEY=VALUE"), ("nobody", "nobody")] {
        let error = text.parse::<Player>().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn on_every_map_spreader_beats_an_open_door_and_never_digs() {
    let venue = Venue::default();
    let series = venue.duels(Player::Spreader, Strategy::Open.into(), 2 * venue.maps().len() as u32);
    assert_eq!(series.wins(), series.0.len());
    assert!(series.0.iter().zip([0, 1].into_iter().cycle()).all(|(game, seat)| !game.has_dug[seat]));
}

#[test]
fn on_every_map_bots_dig_hunt_and_hold_ground() {
    let venue = Venue::default();
    let series = venue.duels(HARD, Strategy::Pulser.into(), 2 * venue.maps().len() as u32);
    for (index, map) in venue.maps().iter().enumerate() {
        let games = series.on_map(index).0;
        assert!(games.iter().any(|game| game.first_traits.iter().all(Option::is_some)), "{}", map.name());
        assert!(games.iter().any(|game| game.first_kill.is_some()), "{}", map.name());
        assert_eq!(games.iter().any(|game| game.herds_taken > 0), map.name() != "meadow", "{}", map.name());
    }
}
