//! Battles are fair, castes answer each other, and timing beats an open door. docs/balance.md has the full tables.

use antfront::tools::tournament::game::Fixture;
use antfront_sim::bots::Strategy;
use antfront_sim::{Caste, MapPlan, Rules, TeamId};

use super::battle::{Battle, army, share};

fn wins_of_team_1(text: &str, runs: u64) -> f32 {
    let battle = Battle::parse(text);
    share((1..=runs).filter_map(|seed| battle.winner(seed)).map(|team| team == TeamId(1)))
}

#[test]
fn mirror_battles_favour_no_side_and_no_team() {
    for [x, y] in [[9.0, 0.0], [0.0, 9.0], [6.5, 6.5]] {
        for [first, second] in [[1, 2], [2, 1]] {
            let side = |team, at| army(team, "soldier", "count = 12", "disc", at, [0.0; 2]);
            let wins = wins_of_team_1(
                &format!("seconds = 60\nsize = [60, 60]\n{}{}", side(first, [-x, -y]), side(second, [x, y])),
                400,
            );
            assert!((0.43..=0.57).contains(&wins), "{wins} along {x}, {y}");
        }
    }
}

#[test]
fn neither_of_two_overlapping_discs_has_the_better_start() {
    let side = |team, x: f32| army(team, "soldier", "count = 40", "disc", [x, 0.0], [0.0; 2]);
    let wins = wins_of_team_1(&format!("seconds = 60\nsize = [60, 60]\n{}{}", side(1, -2.0), side(2, 2.0)), 200);
    assert!((0.4..=0.6).contains(&wins), "{wins}");
}

fn at_equal_cost(first: &[Caste], second: &[Caste], start: &str) -> f32 {
    let side = |team, castes: &[Caste], x: f32| {
        let food = format!("food = {}", 800 / castes.len());
        castes.iter().map(|caste| army(team, caste.name(), &food, start, [x, 0.0], [-x, 0.0])).collect::<String>()
    };
    wins_of_team_1(&format!("seconds = 150\nsize = [200, 140]\n{}{}", side(1, first, -35.0), side(2, second, 35.0)), 8)
}

#[test]
fn each_fighting_caste_beats_the_next() {
    for (index, caste) in Caste::FIGHTERS.into_iter().enumerate() {
        let next = Caste::FIGHTERS[(index + 1) % 4];
        assert!(at_equal_cost(&[caste], &[next], "disc") >= 0.7, "{caste} against {next}");
    }
}

#[test]
fn a_mixed_army_beats_any_one_caste() {
    for caste in Caste::ALL {
        assert!(at_equal_cost(&Caste::FIGHTERS, &[caste], "hole") >= 0.65, "{caste}");
    }
}

#[test]
fn waves_beat_both_baselines_on_every_map() {
    for (map, baseline) in MapPlan::built_in().iter().zip([Strategy::Open, Strategy::Turtle].into_iter().cycle()) {
        let fixture = Fixture {
            bots: vec![baseline, Strategy::AdaptiveHard],
            map,
            handicaps: &[],
            size: antfront_sim::Size::Normal,
            seed: 1,
        };
        let game = fixture.play(&Rules::default(), None).unwrap();
        assert_eq!(game.winner, Some(TeamId(2)), "{game:?}");
    }
}
