//! Waves and raids from revision 2 on, where no trick with a door pays and no tunnel holds for ever.

use antfront_sim::Caste::{Major, Soldier, Spitter, Worker};
use antfront_sim::{Event, Order, SiteKind, TickInputs};

use super::game::{Match, RAID, THEM, US, barracks};

#[test]
fn a_larger_wave_bites_harder_up_to_a_limit() {
    for (soldiers, tenths_more) in [(74, 0), (75, 5), (150, 10), (750, 50), (1000, 50)] {
        let mut game = Match::new(barracks(soldiers));
        game.order(US, Soldier, RAID).wait(1);
        assert!(!game.world.ants().is_empty());
        assert!(game.world.ants().iter().all(|ant| ant.fury == tenths_more), "{soldiers}");
    }
}

#[test]
fn a_wave_leaves_whole_though_its_door_shuts_at_once_but_a_smaller_group_does_not() {
    for (soldiers, out) in [(100, 100), (70, 1)] {
        let mut game = Match::new(barracks(soldiers));
        game.order(US, Soldier, RAID).order(US, Soldier, Order::Shut).wait(15);
        assert_eq!(game.figures(US).out, out);
    }
}

#[test]
fn doors_that_open_together_send_one_wave() {
    let mut game = Match::new(|rules| (rules.colony.soldiers, rules.reserve.food) = (50, 0));
    let seeds = game.gather(SiteKind::Seeds { of: US }, Spitter);
    game.order(US, Worker, seeds).wait(35);
    assert!(!game.world.has_wave(US, &[Soldier]) && !game.world.has_wave(US, &[Spitter]));

    game.world.step(&TickInputs { commands: [Soldier, Spitter].map(|caste| (US, RAID.command(caste))).into() });
    game.wait(1);
    for caste in [Soldier, Spitter] {
        let mut ants = game.world.ants().iter().filter(|ant| ant.caste == caste).peekable();
        assert!(ants.peek().is_some() && ants.all(|ant| ant.in_wave), "{caste}");
    }
}

#[test]
fn workers_do_not_hold_the_tunnel_and_raiders_walk_past_them() {
    let mut game = Match::new(|rules| rules.colony.workers = 100);
    let away = game.gather(SiteKind::Aphids, Worker);
    game.wait(5).order(THEM, Soldier, away).send(US, Soldier, RAID).wait(45);
    assert!(game.count(|event| matches!(event, Event::QueenBitten { colony: THEM, .. })) >= 15);
    assert_eq!(game.figures(THEM).lost, 0);
}

#[test]
fn nobody_heals_or_hatches_while_a_wave_is_in_the_tunnel() {
    let mut game = Match::new(|rules| rules.colony.soldiers = 100);
    let seeds = game.gather(SiteKind::Seeds { of: THEM }, Major);
    game.order(THEM, Worker, seeds).wait(30).send(US, Soldier, RAID);
    let health = |game: &Match| -> u32 {
        game.world.colony(THEM).chambers[Major].inside.iter().map(|ant| u32::from(ant.health)).sum()
    };
    let mut raided_ticks = 0;
    for _ in 0..60 * 30 {
        let (was_raided, before) = (!game.world.colony(THEM).tunnel.is_empty(), health(&game));
        game.world.step(&TickInputs::default());
        if was_raided && !game.world.colony(THEM).tunnel.is_empty() {
            raided_ticks += 1;
            assert!(health(&game) <= before);
        }
    }
    assert!(raided_ticks > 5 * 30, "{raided_ticks}");
}

#[test]
fn a_trickle_of_raiders_does_not_stop_eggs_from_hatching() {
    let mut game = Match::new(|rules| rules.colony.soldiers = 70);
    game.order(US, Soldier, RAID);
    let mut hatched_in_the_raid = 0;
    for _ in 0..60 * 30 {
        let (was_raided, before) = (!game.world.colony(THEM).tunnel.is_empty(), game.figures(THEM).hatched);
        game.world.step(&TickInputs::default());
        hatched_in_the_raid += u32::from(was_raided) * (game.figures(THEM).hatched - before);
    }
    assert!(hatched_in_the_raid >= 5, "{hatched_in_the_raid}");
}
