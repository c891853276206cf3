//! On random fields, no ant vibrates, orbits, tunnels, leaves the field or stays stuck.

use antfront_sim::{Ant, Caste};
use proptest::prelude::*;

use super::battle::{Battle, Run, army, distance};

/// Stones stand in a loose row between the starts in the west and the goals in the east.
fn field(seconds: u32, teams: [u8; 2]) -> impl Strategy<Value = String> {
    let party = (0..5usize, 1..120u32, any::<bool>(), -45f32..45.0, -49f32..49.0);
    let stones = proptest::collection::vec((-15f32..15.0, 1f32..9.0), 0..5);
    ([party.clone(), party], stones).prop_map(move |(parties, stones)| {
        let mut text = format!("seconds = {seconds}\nsize = [160, 100]\n");
        for ((caste, count, is_hole, from, to), team) in parties.into_iter().zip(teams) {
            let (start, side) = (if is_hole { "hole" } else { "disc" }, if team == 1 { 1.0 } else { -1.0 });
            text += &army(
                team,
                Caste::ALL[caste].name(),
                &format!("count = {count}"),
                start,
                [-60.0 * side, from],
                [70.0 * side, to],
            );
        }
        for ((x, radius), y) in stones.into_iter().zip([0, 22, -22, 44]) {
            text += &format!("[[stone]]\nat = [{x}, {y}]\nradius = {radius}\n");
        }
        text
    })
}

fn radius(run: &Run, ant: &Ant) -> f32 {
    run.world.rules().castes[ant.caste].radius.to_f32()
}

fn assert_bodies_are_solid(run: &Run) {
    for ant in run.frames.iter().flatten() {
        let [x, y] = ant.at.to_f32();
        assert!(x.abs() <= 80.01 - radius(run, ant) && y.abs() <= 50.01 - radius(run, ant), "{ant:?} is in the wall");
        for stone in &run.world.map().obstacles {
            let gap = distance(stone.at, [x, y]) - stone.radius.to_num::<f32>() - radius(run, ant);
            assert!(gap > -0.01, "{ant:?} is in a stone");
        }
    }
    // Two that step, or leap, into one gap in the same tick may overlap. Neither then goes deeper.
    for ants in run.frames.iter().step_by(15) {
        let walkers: Vec<&Ant> = ants.iter().filter(|ant| ant.caste != Caste::TrapJaw).collect();
        for (index, ant) in walkers.iter().enumerate() {
            for other in &walkers[..index] {
                let gap = distance(ant.at, other.at.to_f32()) - radius(run, ant) - radius(run, other);
                assert!(gap > -0.45, "{ant:?} is inside {other:?}");
            }
        }
    }
}

/// Vibrating is stepping to and fro, where turning round now and then is not.
fn assert_nobody_vibrates(run: &Run) {
    for life in run.lives() {
        for second in life.chunks(30) {
            let steps: Vec<[i32; 2]> =
                second.iter().filter(|ant| ant.leap_ticks == 0).map(|ant| ant.moved.map(i32::from)).collect();
            let reversals =
                steps.windows(2).filter(|pair| pair[0][0] * pair[1][0] + pair[0][1] * pair[1][1] < 0).count();
            assert!(reversals <= 4, "{:?} reversed {reversals} times in a second", second[0]);
        }
    }
}

proptest! {
    #![proptest_config(super::cases(16))]

    #[test]
    fn marchers_reach_their_goal_and_come_to_rest(text in field(90, [1, 1])) {
        let run = Battle::parse(&text).run();
        assert_bodies_are_solid(&run);
        assert_nobody_vibrates(&run);
        for ant in run.frames[run.frames.len() - 30..].iter().flatten() {
            prop_assert!(distance(ant.at, ant.goal.to_f32()) < 45.0, "{ant:?} is stuck");
            prop_assert_eq!(ant.moved, [0, 0], "{:?} never rests", ant);
        }
    }

    #[test]
    fn bodies_stay_solid_in_a_fight(text in field(40, [1, 2])) {
        let run = Battle::parse(&text).run();
        assert_bodies_are_solid(&run);
        assert_nobody_vibrates(&run);
    }
}

#[test]
fn a_goal_under_a_stone_or_in_a_corner_is_not_circled_for_ever() {
    for (goal, stone) in [([0.0, 0.0], "[[stone]]\nat = [2, 0]\nradius = 9"), ([80.0, 50.0], "")] {
        let party = army(1, "soldier", "count = 60", "hole", [-40.0, 0.0], goal);
        let run = Battle::parse(&format!("seconds = 50\nsize = [160, 100]\n{party}{stone}")).run();
        assert_bodies_are_solid(&run);
        assert!(run.world.ants().iter().all(|ant| ant.moved == [0, 0] && distance(ant.at, goal) < 25.0));
    }
}

#[test]
fn a_line_across_a_stone_stands_round_it() {
    let line = "[[army]]\nteam = 1\ncaste = 'soldier'\ncount = 101\nstart = 'line'\nat = [-50, 30]\nto = [50, 30]\n";
    let text = format!("seconds = 1\nsize = [160, 100]\n{line}[[stone]]\nat = [0, 30]\nradius = 40");
    assert_bodies_are_solid(&Battle::parse(&text).run());
}
