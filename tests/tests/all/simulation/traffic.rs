//! Nothing holds an army up for good: not its friends, not a pond, not a trickle of prey.

use std::collections::BTreeMap;

use antfront_sim::Caste::{Soldier, Worker};
use antfront_sim::{Errand, MapKind, SiteKind};

use super::game::{Match, RAID, THEM, US, barracks};

/// The longest that any of our ants spends on one such errand, in the seconds to come.
fn longest_seconds(game: &mut Match, seconds: u32, is_wanted: impl Fn(Errand) -> bool) -> u32 {
    let mut spent: BTreeMap<u32, u32> = BTreeMap::new();
    for _ in 0..seconds {
        for ant in game.wait(1).world.ants().iter().filter(|ant| ant.colony == US && is_wanted(ant.errand)) {
            *spent.entry(ant.id).or_default() += 1;
        }
    }
    spent.into_values().max().expect("some ant had that errand")
}

#[test]
fn those_who_come_home_are_not_walled_out_by_those_who_leave() {
    let mut game = Match::new(|rules| {
        barracks(900)(rules);
        rules.colony.guard_seconds = 1;
    });
    let aphids = game.gather(SiteKind::Aphids, Worker);
    game.order(US, Soldier, aphids);
    let seconds = longest_seconds(&mut game, 120, |errand| errand == Errand::Return);
    assert!(seconds <= 35, "a walk of 18 s took {seconds}");
}

#[test]
fn an_army_goes_round_the_pond_as_a_body() {
    let mut game = Match::on(MapKind::Pond, &[1, 2], barracks(300));
    game.order(US, Soldier, RAID).wait(30);
    let past = game.world.ants().iter().filter(|ant| ant.at.x > 0).count();
    assert_eq!(past, 300);
}

#[test]
fn guards_that_follow_workers_to_their_hole_do_not_stay_there() {
    let stay_seconds = |waylaid_seconds| {
        let mut game = Match::of_revision_1(|rules| {
            (rules.colony.soldiers, rules.colony.waylaid_seconds) = (0, waylaid_seconds);
            (rules.food.seed_gatherers, rules.colony.queen_food, rules.colony.max_ants) = (0, 30, 200);
        });
        let (seeds, aphids) = (game.gather(SiteKind::Seeds { of: US }, Soldier), game.gather(SiteKind::Aphids, Worker));
        game.order(US, Worker, seeds).order(THEM, Worker, aphids).wait(60).send(US, Soldier, aphids);
        longest_seconds(&mut game, 300, |errand| matches!(errand, Errand::GuardSite(_)))
    };
    let (with, without) = (stay_seconds(60), stay_seconds(600));
    assert!(with < 180 && without > 280, "{with} s, and {without} s without the rule");
}
