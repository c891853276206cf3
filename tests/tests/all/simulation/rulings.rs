//! The rules of a match, each reached through the two commands alone.

use antfront_sim::Caste::{Major, Soldier, Worker};
use antfront_sim::{
    Ant, ColonyId, Ending, Errand, Event, Order, Outcome, Refusal, Rules, SiteId, SiteKind, TeamId, TickInputs,
};

use super::game::{Match, RAID, THEM, US, barracks};

/// Their soldiers stand guard at far-off aphids for the whole match.
fn with_their_nest_empty(game: &mut Match) -> &mut Match {
    let away = game.gather(SiteKind::Aphids, Worker);
    game.send(THEM, Soldier, away).wait(30)
}

fn long_guard(soldiers: u32) -> impl Fn(&mut Rules) {
    move |rules| {
        barracks(soldiers)(rules);
        rules.colony.guard_seconds = 600;
    }
}

#[test]
fn left_alone_workers_gather_seeds_and_breed_while_the_soldiers_stay_in() {
    let figures = Match::new(|_| {}).wait(60).figures(US);
    assert!(figures.ants[Worker] > 100 && figures.harvest > 350, "{figures:?}");
    assert_eq!(figures.ants[Soldier], 20);
}

#[test]
fn food_hatches_the_caste_that_it_feeds_and_some_gatherers_stay_on_the_seeds() {
    let mut game = Match::new(|rules| rules.colony.workers = 100);
    let aphids = game.gather(SiteKind::Aphids, Major);
    let figures = game.order(US, Worker, aphids).wait(60).figures(US);
    assert!(figures.ants[Major] > 10 && figures.ants[Worker] == 100, "{figures:?}");
    let nest = game.world.map().nests[0];
    let far = game.world.ants().iter().filter(|ant| ant.colony == US && ant.at.distance(nest) > 35);
    assert!((40..=76).contains(&far.count()));
}

#[test]
fn ants_that_are_out_finish_their_trip_whatever_the_door_does() {
    let mut game = Match::new(barracks(20));
    let guard = game.gather(SiteKind::Aphids, Worker);
    assert_eq!(game.send(US, Soldier, guard).wait(50).figures(US).out, 20);
    assert!(game.world.first_home_ticks(US, Soldier).unwrap() < 15 * 30);
    assert_eq!(game.wait(25).figures(US).out, 0);
    assert_eq!(game.order(US, Soldier, guard).wait(80).figures(US).out, 20, "an open door sends them out again");
}

#[test]
fn only_a_large_rested_group_gets_both_bonuses() {
    for (soldiers, seconds, bonuses) in [(40, 31, (true, true)), (40, 5, (false, true)), (10, 31, (true, false))] {
        let mut game = Match::of_revision_1(barracks(soldiers));
        game.wait(seconds).send(US, Soldier, RAID);
        assert!(game.world.ants().iter().all(|ant| (ant.rested, ant.in_wave) == bonuses));
        assert_eq!(game.world.ants().len(), soldiers as usize);
    }
}

#[test]
fn each_raider_bites_an_undefended_queen_once_and_goes_home() {
    let mut game = Match::new(long_guard(20));
    with_their_nest_empty(&mut game).send(US, Soldier, RAID).wait(80);
    assert_eq!(game.count(|event| matches!(event, Event::QueenBitten { colony: THEM, by: US })), 20);
    assert_eq!(game.figures(THEM).queen_health, game.world.rules().raid.queen_health - 20 * 6);
    assert_eq!((game.figures(US).out, game.figures(US).lost), (0, 0));
}

#[test]
fn ants_inside_hold_the_tunnel_and_the_wounded_heal_at_home() {
    let mut game = Match::of_revision_1(barracks(100));
    game.send(US, Soldier, RAID).wait(45);
    assert!(game.figures(THEM).lost > 10 && game.figures(US).lost > 10);
    assert_eq!(game.figures(THEM).queen_health, 3000);
    game.wait(70);
    let chambers = game.world.colonies().iter().map(|colony| &colony.chambers[Soldier]);
    assert!(chambers.clone().all(|chamber| chamber.out == 0 && !chamber.inside.is_empty()));
    assert!(chambers.flat_map(|chamber| &chamber.inside).all(|ant| ant.health == 40));
}

#[test]
fn a_wounded_queen_hatches_soldiers_twice_and_then_her_death_ends_the_match() {
    let mut game = Match::of_revision_1(|rules| {
        long_guard(100)(rules);
        (rules.raid.queen_health, rules.raid.emergency_soldiers) = (300, 3);
    });
    with_their_nest_empty(&mut game).send(US, Soldier, RAID).wait(60);
    assert_eq!(game.count(|event| matches!(event, Event::Emergency { colony: THEM })), 2);
    assert_eq!(game.world.outcome(), Some(Outcome { winner: Some(TeamId(1)), by: Ending::Queen }));
    assert_eq!((game.figures(THEM).hatched, game.figures(THEM).lost), (106, 106));
    assert_eq!(game.world.check(US, RAID.command(Soldier)), Err(Refusal::MatchOver));
}

#[test]
fn a_door_toward_a_dead_nest_shuts_and_a_dead_colony_only_watches() {
    let mut game = Match::of(&[1, 2, 3], |rules| {
        long_guard(40)(rules);
        (rules.raid.queen_health, rules.raid.emergency_soldiers) = (50, 0);
    });
    let away = game.gather(SiteKind::Seeds { of: THEM }, Worker);
    game.send(THEM, Soldier, away).order(US, Soldier, RAID).wait(120);
    assert_eq!((game.figures(THEM).queen_health, game.world.outcome()), (0, None));
    assert_eq!((game.world.colony(US).chambers[Soldier].order, game.figures(US).out), (Order::Shut, 0));
    assert_eq!(game.world.check(THEM, Order::Shut.command(Worker)), Err(Refusal::QueenDead));
}

#[test]
fn allies_guard_each_other_and_never_bite() {
    let mut game = Match::of(&[1, 1, 2], |_| {});
    game.send(US, Soldier, RAID).wait(40);
    assert_eq!(game.world.ants().iter().filter(|ant| ant.errand == Errand::GuardNest(THEM)).count(), 20);
    assert_eq!(game.count(|event| matches!(event, Event::Bite { .. })), 0);
}

#[test]
fn guards_hunt_gatherers_who_flee_once_bitten() {
    let mut game = Match::of_revision_1(|_| {});
    let aphids = game.gather(SiteKind::Aphids, Worker);
    game.order(THEM, Worker, aphids).wait(20).send(US, Soldier, aphids).wait(26);
    assert!(game.world.ants().iter().any(|ant| ant.errand == Errand::Flee));
    assert!(game.world.ants().iter().all(|ant| ant.errand != Errand::Flee || ant.health < 16));
    assert!(game.figures(THEM).lost > 5 && game.figures(US).lost == 0);
}

#[test]
fn prey_is_announced_then_falls_and_when_it_is_gone_workers_go_back_to_the_seeds() {
    let mut game = Match::of_revision_1(|_| {});
    let (prey, seeds) = (game.gather(SiteKind::Prey, Soldier), game.gather(SiteKind::Seeds { of: US }, Soldier));
    assert_eq!(game.wait(71).count(|event| matches!(event, Event::PreyAnnounced { .. })), 1);
    let before = game.order(US, Worker, prey).wait(15).figures(US).harvest;
    assert_eq!(game.count(|event| matches!(event, Event::PreyLanded { .. })), 0);
    assert!(game.wait(70).figures(US).harvest > before + 900);
    assert_eq!(game.world.colony(US).chambers[Worker].order, seeds);
}

#[test]
fn at_the_time_limit_the_larger_harvest_wins_and_a_tie_is_a_draw() {
    let mut game = Match::new(|rules| rules.time_limit_seconds = 50);
    game.order(US, Worker, Order::Shut).wait(60);
    assert_eq!(
        (game.world.tick(), game.world.outcome()),
        (1500, Some(Outcome { winner: Some(TeamId(2)), by: Ending::Harvest }))
    );
    let delivered: u32 =
        game.events.iter().map(|event| if let Event::Delivered { food, .. } = event { *food } else { 0 }).sum();
    assert!(game.figures(THEM).harvest > delivered * 11 / 10, "the last part counts double");

    let mut idle =
        Match::new(|rules| (rules.time_limit_seconds, rules.colony.workers, rules.colony.queen_food) = (5, 0, 0));
    assert_eq!(idle.wait(5).world.outcome(), Some(Outcome { winner: None, by: Ending::Harvest }));
}

#[test]
fn upkeep_stops_fighters_eggs_but_kills_nobody() {
    let mut game = Match::new(|rules| (rules.colony.workers, rules.colony.soldiers) = (10, 1000));
    let seeds = game.gather(SiteKind::Seeds { of: US }, Soldier);
    let figures = game.order(US, Worker, seeds).wait(60).figures(US);
    assert_eq!((figures.ants[Soldier], figures.eggs, figures.lost, figures.upkeep), (1000, 0, 0, 600));
}

#[test]
fn a_full_colony_still_scores_and_one_with_no_workers_hatches_some() {
    let full = Match::new(|rules| rules.colony.max_ants = 70).wait(60).figures(US);
    assert!(full.ants.0.iter().sum::<u32>() == 70 && full.harvest > 300, "{full:?}");

    let mut game = Match::new(|rules| (rules.colony.workers, rules.colony.soldiers) = (0, 0));
    let seeds = game.gather(SiteKind::Seeds { of: US }, Major);
    assert_eq!(game.order(US, Worker, seeds).wait(60).figures(US).ants[Worker], 10);
}

#[test]
fn an_invalid_command_is_refused_and_changes_nothing() {
    let (mut game, mut idle) = (Match::new(|_| {}), Match::new(|_| {}));
    for (colony, order, refusal) in [
        (ColonyId(2), RAID, Refusal::NoSuchColony),
        (US, Order::Fight { toward: ColonyId(2) }, Refusal::NoSuchNest),
        (US, Order::Gather { site: SiteId(1), feeds: Major }, Refusal::EnemySeeds),
        (US, Order::Gather { site: SiteId(200), feeds: Major }, Refusal::NoSuchSite),
    ] {
        assert_eq!(game.world.check(colony, order.command(Soldier)), Err(refusal));
        assert_eq!(game.order(colony, Soldier, order).world.hash(), idle.order(US, Soldier, Order::Shut).world.hash());
    }
    let their_seeds = game.gather(SiteKind::Seeds { of: THEM }, Worker);
    assert_eq!(game.world.check(US, their_seeds.command(Worker)), Ok(()));
    assert_eq!(Match::of(&[1, 1, 2], |_| {}).world.check(US, their_seeds.command(Soldier)), Ok(()));
}

#[test]
fn no_ant_gets_home_without_walking_there() {
    let mut game = Match::of_revision_1(|rules| (rules.colony.workers, rules.food.prey_warning_seconds) = (100, 80));
    let prey = game.gather(SiteKind::Prey, Worker);
    game.order(THEM, Worker, prey).wait(15).send(US, Soldier, prey);
    let nest = game.world.map().nests[1];
    for _ in 0..60 * 30 {
        let before = game.world.clone();
        game.world.step(&TickInputs::default());
        let is_far_out = |ant: &&Ant| ant.colony == THEM && ant.at.distance(nest) > 20;
        let gone =
            before.ants().iter().filter(is_far_out).filter(|ant| game.world.ants().iter().all(|now| now.id != ant.id));
        assert!(gone.count() as u32 <= game.figures(THEM).lost - before.figures(THEM).lost);
    }
    assert!(game.figures(THEM).lost > 30);
}

#[test]
fn majors_alone_close_a_tunnel_of_odd_width() {
    let mut game = Match::new(|rules| {
        long_guard(20)(rules);
        (rules.raid.tunnel_width, rules.raid.tunnel_growth) = (5, 0);
        (rules.colony.queen_food, rules.colony.least_workers) = (32, 0);
    });
    let seeds = game.gather(SiteKind::Seeds { of: THEM }, Major);
    game.order(THEM, Worker, seeds);
    with_their_nest_empty(&mut game).send(US, Soldier, RAID).wait(60);
    assert!(game.figures(US).lost > 5);
    assert_eq!(game.figures(THEM).queen_health, game.world.rules().raid.queen_health);
}
