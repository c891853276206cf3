//! The marks on a timeline, and the reports after battles.

use antfront_client_core::story::{Chronicler, Happening};
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, TICKS_PER_SECOND};
use rayon::prelude::*;

use super::{play, start};

#[test]
fn every_half_minute_in_which_fifty_ants_die_has_a_mark() {
    let matches: [(&str, &[Strategy]); 3] = [
        ("meadow", &[Strategy::Open, Strategy::Turtle]),
        ("passes", &[Strategy::Raider, Strategy::Pulser]),
        ("pond", &[Strategy::Rusher, Strategy::Open, Strategy::Counter]),
    ];
    matches.into_par_iter().for_each(|(map, players)| {
        let mut chronicler = Chronicler::new(&start(map, 1, players.len()));
        let mut dead_by_tick = vec![0];
        let end = play(map, 1, &Vec::from_iter(players.iter().map(|it| it.recipe())), |world| {
            chronicler.watch(world);
            dead_by_tick.push((0..players.len() as u8).map(|id| world.figures(ColonyId(id)).lost).sum());
        });
        chronicler.conclude(&end);
        let story = chronicler.story();
        let spans = (0..end.tick()).map(|from| (from, (from + 30 * TICKS_PER_SECOND).min(end.tick())));
        let bloody = spans.filter(|&(from, to)| dead_by_tick[to as usize] - dead_by_tick[from as usize] >= 50);
        assert!(bloody.clone().count() > 0 && !story.has_gaps, "{map}");
        for (from, to) in bloody {
            let has_battle = story.battles.iter().any(|battle| battle.from_tick <= to && battle.to_tick > from);
            let mut deaths = story.marks.iter().filter(|mark| mark.what == Happening::QueenDied);
            assert!(has_battle || deaths.any(|mark| (from..=to).contains(&mark.tick)), "{map}: {from} to {to}");
        }
        assert!(story.battles.iter().map(|battle| battle.deaths()).sum::<u32>() <= dead_by_tick[end.tick() as usize]);
    });
}

#[test]
fn launches_traits_and_the_lead_are_marked_as_they_were() {
    let mut chronicler = Chronicler::new(&start("meadow", 2, 2));
    let mut came_out = Vec::new();
    let mut newest = 0;
    let end = play("meadow", 2, &[Strategy::Pulser.recipe(), Strategy::Boomer.recipe()], |world| {
        chronicler.watch(world);
        let new = world.ants().iter().filter(|ant| ant.id > newest && ant.in_wave);
        came_out.extend(new.map(|ant| ant.colony));
        newest = world.ants().iter().map(|ant| ant.id).fold(newest, u32::max);
    });
    chronicler.conclude(&end);
    let story = chronicler.story();
    for colony in [0, 1].map(ColonyId) {
        let own = || story.marks.iter().filter(|mark| mark.colony == colony).map(|mark| mark.what);
        let launched: u32 = own().map(|what| if let Happening::Launch { ants, .. } = what { ants } else { 0 }).sum();
        let truly = came_out.iter().filter(|&&whose| whose == colony).count() as u32;
        assert!(truly > 500 && launched.abs_diff(truly) < truly / 10, "{launched} against {truly}");
        let traits = own().filter_map(|what| if let Happening::Trait(caste) = what { Some(caste) } else { None });
        assert_eq!(Vec::from_iter(traits), Vec::from_iter(end.colony(colony).enlarged()));
    }
    let leads: Vec<_> = story.marks.iter().filter(|mark| mark.what == Happening::Lead).collect();
    assert!(!leads.is_empty() && leads.windows(2).all(|pair| pair[0].colony != pair[1].colony));
}
