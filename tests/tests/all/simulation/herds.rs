//! Income that no worker carries: herds, and handicaps.

use antfront_sim::{Caste, ColonyId, Order, Percent, Refusal, SiteId, SiteKind, World};

use super::game::{Match, THEM, US, barracks, map};

/// The herd in the middle pays 270 a minute.
fn gully(teams: &[u8], soldiers: u32) -> (Match, SiteId, Order) {
    let game = Match::on(map("gully"), teams, |rules| {
        barracks(soldiers)(rules);
        rules.creatures.iter_mut().for_each(|creature| creature.health = 0);
        rules.reserve.food = 0;
    });
    let (site, order) = (game.world.map().site_of(SiteKind::Herd).unwrap(), game.gather(SiteKind::Herd, Caste::Worker));
    (game, site, order)
}

fn holder(game: &Match, site: SiteId) -> Option<ColonyId> {
    game.world.sites()[site.index()].holder
}

#[test]
fn a_herd_pays_whoever_guarded_it_last_after_the_guards_have_gone() {
    let (mut game, site, order) = gully(&[1, 2], 100);
    game.order(US, Caste::Worker, Order::Shut).order(THEM, Caste::Worker, Order::Shut);
    let before = game.send(US, Caste::Soldier, order).wait(90).figures(US).harvest;
    assert_eq!((game.figures(US).out, holder(&game, site)), (0, Some(US)));
    assert_eq!(game.wait(60).figures(US).harvest - before, 270);

    let kept = game.send(THEM, Caste::Soldier, order).wait(15).figures(US).harvest;
    assert_eq!((holder(&game, site), game.wait(60).figures(US).harvest), (Some(THEM), kept));
    assert_eq!(game.world.sites()[site.index()].food, 0);
}

#[test]
fn a_trickle_takes_no_herd_and_workers_are_told_to_send_fighters() {
    let (mut game, site, order) = gully(&[1, 2], 60);
    assert_eq!(holder(game.send(US, Caste::Soldier, order).wait(30), site), None);
    assert_eq!(game.world.check(US, order.command(Caste::Worker)), Err(Refusal::NothingToCarry));
}

#[test]
fn an_ally_who_comes_to_help_does_not_take_the_herd() {
    let (mut game, site, order) = gully(&[1, 1, 2], 100);
    game.send(US, Caste::Soldier, order).wait(70).send(ColonyId(1), Caste::Soldier, order).wait(30);
    assert_eq!(holder(&game, site), Some(US));
}

#[test]
fn a_handicap_multiplies_all_that_a_colony_brings_in() {
    let incomes = |handicap: u16| {
        // With no room for eggs, both colonies keep the same workers.
        let mut game = Match::new(|rules| (rules.colony.max_ants, rules.colony.queen_food) = (60, 0));
        game.world = World::new(game.world.setup().clone().with_handicaps(&[Percent(handicap)]).unwrap()).unwrap();
        game.wait(100);
        [US, THEM].map(|colony| game.figures(colony).harvest)
    };
    let [even, rival] = incomes(100);
    assert!(even > 500);
    assert_eq!([incomes(150), incomes(33)], [[even * 150 / 100, rival], [even * 33 / 100, rival]]);
}
