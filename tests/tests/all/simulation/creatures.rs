//! Living prey.

use antfront_sim::{Caste, Creature, CreatureKind, Event, Rules, SiteKind, World};

use super::battle::distance;
use super::game::{Match, RAID, THEM, US, barracks, map};

/// On the map where this kind is in the middle, a second after it has come.
fn facing(kind: CreatureKind, seed: u64, change: impl FnOnce(&mut Rules)) -> Match {
    let mut game = Match::on(map(if kind == CreatureKind::Beetle { "meadow" } else { "passes" }), &[1, 2], |rules| {
        rules.creatures.iter_mut().for_each(|creature| creature.first_seconds = 0);
        rules.countdown.seconds = 0;
        change(rules);
    });
    game.world = World::new(antfront_sim::Setup { seed, ..game.world.setup().clone() }).unwrap();
    game.wait(1);
    game
}

fn creature(game: &Match) -> Creature {
    game.world.creatures()[0]
}

fn hunt(game: &mut Match, caste: Caste) {
    let order = game.gather(SiteKind::Prey, Caste::Worker);
    game.send(US, caste, order);
}

#[test]
fn thirty_soldiers_lose_to_a_creature_and_a_hundred_win_rested_or_not() {
    for (kind, seed) in
        [CreatureKind::Beetle, CreatureKind::Spider].into_iter().flat_map(|kind| (0..6).map(move |seed| (kind, seed)))
    {
        for (soldiers, wins) in [(30, false), (100, true)] {
            let mut game = facing(kind, seed, barracks(soldiers));
            hunt(game.wait(30 * (seed % 2) as u32), Caste::Soldier);
            game.wait(75);
            let (killed, lost) = (game.world.colony(US).creatures_killed, game.figures(US).lost);
            assert_eq!((killed, lost == soldiers), (wins.into(), !wins), "{soldiers} against a {kind:?}: {lost} lost");
        }
    }
}

#[test]
fn those_who_bite_it_stand_all_round_it_and_none_is_inside_it() {
    let mut game = facing(CreatureKind::Beetle, 1, barracks(100));
    hunt(&mut game, Caste::Soldier);
    let ([x, y], mut sectors) = (creature(game.wait(19)).at.to_f32(), [false; 12]);
    assert!(creature(&game).is_alive());
    for ant in game.world.ants().iter().filter(|ant| distance(ant.at, [x, y]) < 4.2) {
        let [east, north] = ant.at.to_f32();
        sectors[((north - y).atan2(east - x).to_degrees() + 360.0) as usize / 30 % 12] = true;
        assert!(distance(ant.at, [x, y]) > 3.3);
    }
    assert!(sectors.iter().filter(|&&is_held| is_held).count() >= 11, "{sectors:?}");
}

#[test]
fn spitters_kill_a_spider_with_no_loss_and_cannot_kill_a_beetle() {
    for (kind, wins) in [(CreatureKind::Spider, true), (CreatureKind::Beetle, false)] {
        let mut game = facing(kind, 1, |rules| {
            barracks(0)(rules);
            (rules.colony.queen_food, rules.colony.least_workers, rules.colony.max_ants) = (100, 0, 40);
        });
        let order = game.gather(SiteKind::Seeds { of: US }, Caste::Spitter);
        hunt(game.order(US, Caste::Worker, order).wait(20), Caste::Spitter);
        game.wait(110);
        assert_eq!((game.world.colony(US).creatures_killed, game.figures(US).lost), (wins.into(), 0), "{kind:?}");
    }
}

#[test]
fn it_shows_no_food_until_it_is_dead_and_then_feeds_whoever_carries_it() {
    let mut game = facing(CreatureKind::Beetle, 1, |rules| (rules.colony.soldiers, rules.colony.workers) = (120, 150));
    let (site, order) = (creature(&game).site, game.gather(SiteKind::Prey, Caste::Major));
    assert!(!game.world.site_yields(site) && game.world.sites()[site.index()] == Default::default());
    // Workers who are sent early go to the aphids meanwhile.
    game.order(US, Caste::Worker, order).wait(40);
    assert_eq!((game.figures(US).lost, game.world.colony(US).chambers[Caste::Worker].order), (0, order));

    game.send(THEM, Caste::Soldier, order);
    while creature(&game).is_alive() {
        game.wait(1);
    }
    assert_eq!(game.world.sites()[site.index()].food, game.world.rules().food.prey_food);
    assert_eq!([US, THEM].map(|colony| game.world.colony(colony).creatures_killed), [0, 1]);
    assert!(game.wait(88).world.sites()[site.index()].food < 100);
    assert!(creature(game.wait(2)).is_alive());
    assert_eq!(game.count(|event| matches!(event, Event::CreatureAnnounced { .. })), 1);
}

#[test]
fn raiders_walk_round_it_and_left_alone_it_heals_and_stays_near_its_site() {
    let mut game = facing(CreatureKind::Spider, 1, barracks(100));
    game.send(US, Caste::Soldier, RAID).wait(22);
    assert!(game.figures(US).lost <= 2 && creature(&game).health == 2000, "{} lost", game.figures(US).lost);

    let mut game = facing(CreatureKind::Beetle, 1, barracks(30));
    hunt(&mut game, Caste::Soldier);
    assert!(creature(game.wait(30)).health < 3500);
    let places: Vec<_> = (0..100).map(|_| creature(game.wait(1)).at).collect();
    assert_eq!(creature(&game).health, 4000);
    assert!(
        places.iter().all(|&at| distance(at, [0.0; 2]) < 4.0) && places.iter().any(|&at| distance(at, [0.0; 2]) > 1.0)
    );
}
