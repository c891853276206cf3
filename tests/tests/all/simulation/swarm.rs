//! Each rule of the swarm does what it is for, and nothing else does it when the rule is off.

use std::collections::BTreeSet;

use antfront_sim::scenario::EXAMPLES;
use antfront_sim::{Ant, AntState, Event, Switch, TickInputs};

use super::battle::{Battle, Run, army, distance, share, width};

/// How far to the left of the `column` example's route each ant is, 40 u along it.
fn crossings(run: &Run) -> Vec<f32> {
    let (sin, cos) = 40f32.atan2(170.0).sin_cos();
    let on_route = |ant: &Ant| {
        let [x, y] = ant.at.to_f32();
        ((x + 85.0) * cos + (y + 20.0) * sin, (y + 20.0) * cos - (x + 85.0) * sin)
    };
    run.lives()
        .iter()
        .filter_map(|life| life.iter().map(on_route).find(|place| place.0 >= 40.0))
        .map(|place| place.1)
        .collect()
}

#[test]
fn spread_widens_a_column() {
    let column = Battle::load("column").off(Switch::Feel);
    let (with, without) = column.with_and_without(Switch::Spread, |run| width(crossings(run).into_iter()));
    assert!(with > 1.5 * without, "{with} against {without}");
}

#[test]
fn a_column_keeps_its_pace_and_shows_no_lanes() {
    let run = Battle::load("column").run();
    for life in run.lives() {
        let gained = distance(life[0].at, [85.0, 20.0]) - distance(life[life.len() - 1].at, [85.0, 20.0]);
        assert!(gained / (life.len() as f32 / 30.0) > 4.5);
    }
    let strips: BTreeSet<i32> =
        crossings(&run).iter().filter(|left| left.abs() < 5.0).map(|left| (left * 2.0).floor() as i32).collect();
    assert_eq!(strips.len(), 20);
}

#[test]
fn jitter_varies_the_speed() {
    let steps =
        |run: &Run| width(run.frames[1..].iter().flatten().map(|ant| distance(ant.at, ant.was_at().to_f32()) / 0.2));
    let (with, without) = Battle::load("abreast").with_and_without(Switch::Jitter, steps);
    assert!((0.12..0.2).contains(&with) && without < 0.02, "{with} against {without}");
}

#[test]
fn an_alarm_runs_down_a_chain_and_stops_at_a_gap() {
    let alerted = |run: &Run| {
        [0, 1].map(|army| {
            run.world.ants().iter().filter(|ant| ant.colony.0 == army && ant.state == AntState::Alerted).count()
        })
    };
    assert_eq!(Battle::load("chain").with_and_without(Switch::Relay, alerted), ([19, 0], [0, 0]));
}

#[test]
fn a_column_turns_to_an_enemy_that_only_its_flank_can_see() {
    let engaged = |run: &Run| share(run.world.ants().iter().map(|ant| distance(ant.at, [2.0, -18.0]) < 15.0));
    let (with, without) = Battle::load("ambush").off(Switch::Director).with_and_without(Switch::Relay, engaged);
    assert!(with > 0.9 && without < 0.5, "{with} against {without}");
}

#[test]
fn an_alarm_dies_with_the_enemy_and_the_march_goes_on() {
    let (marchers, prey) = (army(1, "soldier", "count = 80", "disc", [0.0, -60.0], [0.0, 95.0]), [0.0, -40.0]);
    let far = army(2, "worker", "count = 1", "disc", [45.0, -95.0], [45.0, -95.0]);
    let text = format!(
        "seconds = 20\nsize = [100, 200]\n{marchers}{}{far}",
        army(2, "soldier", "count = 6", "disc", prey, prey)
    );
    let run = Battle::parse(&text).run();
    let last_death = run.frames.iter().rposition(|ants| ants.iter().any(|ant| ant.colony.0 == 1)).unwrap();
    assert!(run.frames[last_death].iter().any(|ant| ant.state == AntState::Alerted));
    assert!(run.frames[last_death + 120].iter().all(|ant| ant.state == AntState::March));
    assert!(run.share_reaching([0.0, 20.0], 25.0) > 0.85);
}

#[test]
fn prespread_fans_a_column_out_the_more_enemies_there_are() {
    let widening = |enemies: u32| {
        let text = EXAMPLES.iter().find(|example| example.0 == "approach").unwrap().1;
        let battle = Battle::parse(&text.replace("count = 70", &format!("count = {enemies}")));
        let approach = |run: &Run| {
            let alarm =
                run.frames.iter().position(|ants| ants.iter().any(|ant| ant.state == AntState::Alerted)).unwrap();
            let places = run.frames[alarm + 60..alarm + 120].iter().flatten().map(|ant| ant.at.to_f32());
            width(places.filter(|[x, _]| (-20.0..-6.0).contains(x)).map(|[_, y]| y))
        };
        let (with, without) =
            battle.off(Switch::Feel).off(Switch::Director).with_and_without(Switch::Prespread, approach);
        with / without
    };
    let (many, one) = (widening(70), widening(1));
    assert!(many > 1.3 && many > 1.15 * one, "{many} against {one}");
}

#[test]
fn feel_leads_out_of_a_pocket_and_round_it() {
    let (with, without) =
        Battle::load("barrier").with_and_without(Switch::Feel, |run| run.share_reaching([0.0, 18.0], 8.0));
    assert!(with > 0.95 && without < 0.1, "{with} against {without}");
}

#[test]
fn feel_wraps_many_round_few() {
    let sectors = |run: &Run| {
        let biters = run.world.ants().iter().filter(|ant| ant.colony.0 == 0 && ant.state == AntState::Bite);
        let hours = biters.map(|ant| ant.at.to_f32()).map(|[x, y]| (y.atan2(x).to_degrees() / 30.0).floor() as i32);
        hours.collect::<BTreeSet<_>>().len()
    };
    let (with, without) = Battle::load("ring").off(Switch::Prespread).with_and_without(Switch::Feel, sectors);
    assert!(with >= 11 && without < 9, "{with} against {without}");
}

#[test]
fn feel_gets_every_ant_past_stones() {
    let (with, without) =
        Battle::load("gorge").with_and_without(Switch::Feel, |run| run.share_reaching([70.0, 0.0], 30.0));
    assert!(with == 1.0 && without < 1.0, "{with} against {without}");
}

#[test]
fn the_director_brings_in_a_party_that_is_out_of_earshot() {
    let (with, without) =
        Battle::load("detour").with_and_without(Switch::Director, |run| run.share_reaching([0.0, 0.0], 10.0));
    assert!(with > 0.9 && without == 0.0, "{with} against {without}");
}

#[test]
fn an_ant_goes_for_the_nearer_of_two_enemies() {
    let stand = |at: [f32; 2]| format!("[[army]]\nteam = 2\ncaste = 'major'\ncount = 1\nstart = 'disc'\nat = {at:?}\n");
    for near in [[3.2, 0.0], [0.0, -3.2]] {
        let hunter = army(1, "soldier", "count = 1", "disc", [0.0; 2], [0.0; 2]);
        let run =
            Battle::parse(&format!("seconds = 1\nsize = [40, 40]\n{hunter}{}{}", stand([-2.6, 2.6]), stand(near)))
                .run();
        assert_eq!(run.share_reaching(near, 1.85), 1.0);
    }
}

#[test]
fn each_caste_uses_its_ability() {
    let scenario = antfront::tools::input::scenario("castes".as_ref()).unwrap();
    let mut world = scenario.world(Default::default(), 1).unwrap();
    let (mut leaps, mut longest_bite, mut most_victims) = (0, [0f32; 5], [0; 5]);
    while world.outcome().is_none() {
        world.step(&TickInputs::default());
        for event in world.events() {
            leaps += usize::from(matches!(event, Event::Leap { .. }));
            if let Event::Bite { from, at, caste, .. } = *event {
                let at_once = world
                    .events()
                    .iter()
                    .filter(|other| matches!(other, Event::Bite { from: same, .. } if *same == from));
                most_victims[caste.index()] = at_once.count().max(most_victims[caste.index()]);
                longest_bite[caste.index()] = distance(from, at.to_f32()).max(longest_bite[caste.index()]);
            }
        }
        assert!(world.ants().iter().all(|ant| ant.leap_ticks == 0 || ant.caste.name() == "trap-jaw"));
    }
    assert!(leaps > 10);
    assert_eq!(most_victims, [1, 1, 1, 1, 3]);
    assert_eq!(longest_bite.map(|length| length > 5.0), [false, false, false, true, false]);
}
