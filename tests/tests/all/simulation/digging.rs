//! Enlarging chambers, and the traits that they give.

use antfront_sim::{Caste, ColonyId, Event, Order, Refusal, Rules, SiteKind, Trait, World};

use super::game::{Match, THEM, US};

fn dig(game: &Match, colony: ColonyId, chamber: Caste) -> Order {
    game.gather(SiteKind::Dig { of: colony }, chamber)
}

fn with_workers(rules: &mut Rules) {
    (rules.colony.workers, rules.countdown.seconds) = (200, 0);
}

#[test]
fn diggers_bring_no_food_finish_the_chamber_that_feeds_names_and_go_back_to_gathering() {
    let mut game = Match::new(with_workers);
    let order = dig(&game, US, Caste::Soldier);
    game.order(US, Caste::Worker, order).wait(12);
    let (dug, left) = (game.world.colony(US).dug[Caste::Soldier], game.world.loads_to_dig(US, Caste::Soldier));
    assert!(dug > 100 && dug + left == game.world.rules().digging.loads, "{dug} and {left}");
    assert_eq!((game.figures(US).harvest, game.world.colony(US).feeds), (0, Caste::Worker));

    game.wait(20);
    assert_eq!(game.world.traits(US), [game.world.offered_trait(Caste::Soldier).unwrap()]);
    assert_eq!(game.count(|event| matches!(event, Event::ChamberEnlarged { .. })), 1);
    assert!(game.world.digging(US).is_none() && game.world.traits(THEM).is_empty());
    assert!(game.wait(45).figures(US).harvest > 300);
}

#[test]
fn each_chamber_takes_more_and_there_are_only_three() {
    let mut game = Match::new(with_workers);
    let mut prices = Vec::new();
    for chamber in [Caste::Major, Caste::Worker, Caste::Spitter] {
        prices.push(game.world.loads_to_dig(US, chamber));
        let order = dig(&game, US, chamber);
        game.order(US, Caste::Worker, order).wait(75);
        assert_eq!(game.world.check(US, order.command(Caste::Worker)), Err(Refusal::NothingToDig));
    }
    assert_eq!(prices, [380, 520, 660]);
    assert_eq!(Vec::from_iter(game.world.colony(US).enlarged()), [Caste::Major, Caste::Worker, Caste::Spitter]);
    assert_eq!(game.world.check(US, dig(&game, US, Caste::Soldier).command(Caste::Worker)), Err(Refusal::NothingToDig));
}

#[test]
fn only_a_nests_own_workers_dig_it() {
    let game = Match::new(|_| {});
    let order = dig(&game, US, Caste::Soldier);
    assert_eq!(game.world.check(THEM, order.command(Caste::Worker)), Err(Refusal::NotYourDig));
    assert_eq!(game.world.check(US, order.command(Caste::Soldier)), Err(Refusal::NotYourDig));
}

#[test]
fn work_keeps_through_a_pause_and_a_trickle_of_raiders_but_a_wave_caves_it_in() {
    for (soldiers, caves_in) in [(20, false), (100, true)] {
        let mut game = Match::new(|rules| (rules.colony.soldiers, rules.raid.queen_health) = (soldiers, 10_000));
        let order = dig(&game, THEM, Caste::Major);
        game.order(THEM, Caste::Worker, order).wait(10).order(THEM, Caste::Worker, Order::Shut).wait(10);
        let dug = game.world.colony(THEM).dug[Caste::Major];
        game.send(US, Caste::Soldier, Order::Fight { toward: THEM }).wait(40);
        assert!(dug > 0 && game.figures(US).lost > 0);
        assert_eq!(game.world.colony(THEM).dug[Caste::Major], if caves_in { 0 } else { dug });
        assert_eq!(game.count(|event| *event == Event::CaveIn { colony: THEM }), usize::from(caves_in));
    }
}

#[test]
fn seeds_offer_each_trait_about_half_of_the_time() {
    let game = Match::new(|_| {});
    let setup = game.world.setup();
    let offers = (0..400).map(|seed| {
        antfront_sim::Setup::generate(setup.rules.clone(), super::game::map("meadow"), setup.teams.clone(), seed)
            .unwrap()
            .offer
    });
    let offers: Vec<_> = offers.collect();
    for gift in Trait::all() {
        let count = offers.iter().filter(|offer| offer.to(gift.caste()) == gift).count();
        assert!((160..=240).contains(&count), "{gift}: {count}");
    }
}

/// Both colonies have the same ants, and ours has dug for the trait.
fn with_trait(gift: Trait) -> Match {
    let mut game = Match::new(|rules| {
        (rules.digging.loads, rules.colony.soldiers, rules.countdown.seconds) = (1, 0, 0);
        (rules.colony.queen_food, rules.colony.upkeep_worth, rules.reserve.food) = (100, 1_000_000, 0);
        rules.creatures.iter_mut().for_each(|creature| creature.health = 0);
    });
    let mut setup = game.world.setup().clone();
    setup.offer = setup.offer.with(gift);
    game.world = World::new(setup).unwrap();
    let order = dig(&game, US, gift.caste());
    game.order(US, Caste::Worker, order).wait(6);
    assert_eq!(game.world.traits(US), [gift]);
    game
}

#[test]
fn each_fighters_trait_wins_a_battle_against_the_same_caste_without_it() {
    for gift in Trait::all().filter(|gift| gift.caste() != Caste::Worker) {
        let (mut game, caste) = (with_trait(gift), gift.caste());
        for colony in [US, THEM] {
            let order = game.gather(SiteKind::Seeds { of: colony }, caste);
            game.order(colony, Caste::Worker, order).order(colony, Caste::Worker, Order::Shut);
        }
        game.wait(16).order(US, caste, Order::Fight { toward: THEM }).order(US, caste, Order::Shut);
        game.order(THEM, caste, Order::Fight { toward: US }).order(THEM, caste, Order::Shut).wait(5);
        let of_caste = || game.world.ants().iter().filter(|ant| ant.caste == caste);
        assert!(of_caste().count() > 20 && of_caste().all(|ant| ant.has_trait == (ant.colony == US)), "{gift}");
        game.wait(23);
        let [ours, theirs] = [US, THEM].map(|colony| game.figures(colony).lost);
        assert!(10 * ours < 9 * theirs, "{gift}: {ours} lost against {theirs}");
    }
}

#[test]
fn each_workers_trait_brings_more_food_home() {
    for gift in [Trait::Honeypot, Trait::Trail] {
        let mut game = with_trait(gift);
        for (colony, site) in [(US, 2), (THEM, 3)] {
            game.order(colony, Caste::Worker, Order::Gather { site: antfront_sim::SiteId(site), feeds: Caste::Major });
        }
        game.wait(40);
        let before = [US, THEM].map(|colony| game.figures(colony).harvest);
        game.wait(140);
        let [ours, theirs] = [US, THEM].map(|colony| game.figures(colony).harvest - before[colony.index()]);
        assert!(100 * ours > 108 * theirs, "{gift}: {ours} against {theirs}");
    }
}
