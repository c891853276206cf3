//! What gatherers decide for themselves from revision 2 on, and what the player is told about it.

use antfront_sim::Caste::{Major, Soldier, Worker};
use antfront_sim::{Errand, Event, Hold, Order, SiteId, SiteKind};

use super::game::{Match, RAID, THEM, US};

fn bound_for(game: &Match, kind: SiteKind) -> Vec<usize> {
    let sites = (0..).map(SiteId).zip(&game.world.map().sites).filter(|(_, site)| site.kind == kind);
    let ours = || game.world.ants().iter().filter(|ant| ant.colony == US);
    sites.map(|(site, _)| ours().filter(|ant| ant.errand == Errand::Gather(site)).count()).collect()
}

#[test]
fn workers_spill_over_from_full_aphids_but_not_from_their_own_seeds() {
    let mut game = Match::new(|rules| rules.colony.workers = 600);
    game.wait(20);
    assert_eq!(bound_for(&game, SiteKind::Aphids), [0, 0]);
    assert_eq!(game.world.prospects(US).hold, Some(Hold::NoFood));

    let aphids = game.gather(SiteKind::Aphids, Major);
    game.order(US, Worker, aphids).wait(15);
    assert!(bound_for(&game, SiteKind::Aphids).iter().all(|&workers| workers > 50));
}

#[test]
fn workers_keep_away_from_guarded_food() {
    let mut game = Match::new(|rules| (rules.colony.workers, rules.colony.soldiers) = (100, 60));
    let aphids = game.gather(SiteKind::Aphids, Major);
    game.send(THEM, Soldier, aphids).wait(20).order(US, Worker, aphids).wait(10);
    assert!(matches!(bound_for(&game, SiteKind::Aphids)[..], [0, elsewhere] if elsewhere > 30));
    assert_eq!(game.world.prospects(US).sites.iter().filter(|site| site.is_guarded).count(), 1);
}

#[test]
fn guards_do_not_follow_a_trail_of_workers_to_its_door() {
    let mut game =
        Match::new(|rules| (rules.colony.workers, rules.colony.soldiers, rules.countdown.seconds) = (290, 150, 0));
    let aphids = game.gather(SiteKind::Aphids, Major);
    game.order(US, Worker, aphids).wait(60).send(THEM, Soldier, aphids).wait(90);
    let nest = game.world.map().nests[US.index()];
    assert!((10..100).contains(&game.figures(US).lost), "{:?}", game.figures(US));
    assert_eq!(game.count(|event| matches!(event, Event::Death { at, .. } if at.distance(nest) < 50)), 0);
}

#[test]
fn workers_shelter_from_a_siege_and_come_out_when_it_lifts() {
    let mut game = Match::new(|rules| (rules.colony.soldiers, rules.raid.queen_health) = (60, 3000));
    let away = game.gather(SiteKind::Aphids, Worker);
    game.send(THEM, Soldier, away).send(US, Soldier, RAID).wait(27);
    assert_eq!(game.world.prospects(THEM).hold, Some(Hold::Siege));
    assert_ne!(game.world.colony(THEM).chambers[Worker].order, Order::Shut);
    let before = game.wait(40).figures(THEM).harvest;
    assert!(game.wait(20).figures(THEM).harvest > before + 80);
}

#[test]
fn the_food_that_is_said_to_be_on_its_way_comes_home() {
    let mut game = Match::new(|rules| rules.colony.workers = 100);
    let aphids = game.gather(SiteKind::Aphids, Major);
    game.order(US, Worker, aphids).wait(25).order(US, Worker, Order::Shut);
    let (coming, before) = (game.world.food_on_its_way(US), game.figures(US).harvest);
    assert!(coming[Major] > 300 && coming[Soldier] == 0, "{coming:?}");
    assert_eq!(game.wait(60).figures(US).harvest - before, coming[Major]);
}

#[test]
fn the_workers_that_are_said_to_be_enough_gather_nearly_as_much_as_twice_as_many() {
    let needed = Match::new(|_| {}).world.workers_needed(US);
    let [half, enough, twice] = [needed / 2, needed, 2 * needed].map(|workers| {
        let mut game = Match::new(|rules| (rules.colony.workers, rules.countdown.seconds) = (workers, 0));
        let aphids = game.gather(SiteKind::Aphids, Major);
        let before = game.order(US, Worker, aphids).wait(120).figures(US).harvest;
        game.wait(120).figures(US).harvest - before
    });
    assert!(100 * enough > 85 * twice && 100 * half < 70 * twice, "{half}, {enough}, {twice}");
}

#[test]
fn when_their_prey_is_gone_workers_go_back_to_other_food() {
    let mut game = Match::new(|rules| {
        (rules.colony.workers, rules.countdown.seconds) = (200, 0);
        rules.creatures.iter_mut().for_each(|creature| creature.health = 1);
    });
    let prey = game.gather(SiteKind::Prey, Soldier);
    let before = game.wait(75).order(US, Soldier, prey).order(US, Worker, prey).figures(US).harvest;
    assert!(game.wait(70).figures(US).harvest > before + 900);
    let order = game.world.colony(US).chambers[Worker].order;
    assert!(order != prey && matches!(order, Order::Gather { feeds: Soldier, .. }));
}
