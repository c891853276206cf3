//! Matches that are lost on purpose, each in its own way.

use antfront_client_core::story::{Cause, Chronicler, find_armies, why_it_lost};
use antfront_sim::bots::{Recipe, Strategy};
use antfront_sim::{Caste, ColonyId, Command, SiteId, SiteKind, TeamId, World};

use super::{play_by, start};

const PULSER: Recipe = Strategy::Pulser.recipe();
/// It never leaves home.
const HOMEBODY: Recipe =
    Recipe { raid_odds: None, finish_odds: None, sally_odds: None, hunt_odds: None, herd_odds: None, ..PULSER };

#[track_caller]
fn assert_first_cause(loser: Recipe, winner: Recipe, is_right: fn(Cause) -> bool) {
    assert_first_cause_of(|world| loser.commands(world, ColonyId(0)), winner, is_right);
}

#[track_caller]
fn assert_first_cause_of(loser: impl Fn(&World) -> Vec<Command>, winner: Recipe, is_right: fn(Cause) -> bool) {
    let script = |world: &World, id| if id == ColonyId(0) { loser(world) } else { winner.commands(world, id) };
    for (map, seed) in [("meadow", 1), ("gully", 2)] {
        let mut chronicler = Chronicler::new(&start(map, seed, 2));
        let end = play_by(start(map, seed, 2), script, |world| chronicler.watch(world));
        chronicler.conclude(&end);
        let findings = why_it_lost(&chronicler.story(), &end, ColonyId(0), ColonyId(1));
        assert_eq!(end.outcome().unwrap().winner, Some(TeamId(2)), "{map}");
        assert!(is_right(findings[0].cause) && findings[0].tick < end.tick(), "{map}: {findings:?}");
    }
}

#[test]
fn doors_that_are_never_shut() {
    assert_first_cause(Strategy::Open.recipe(), PULSER, |cause| matches!(cause, Cause::Trickle { .. }));
}

#[test]
fn too_few_workers() {
    let poor = Recipe { first_workers: 60, workers: 60, ..PULSER };
    assert_first_cause(poor, PULSER, |cause| matches!(cause, Cause::FewWorkers { .. }));
}

#[test]
fn nothing_but_workers() {
    let feed_workers = |command| match command {
        Command::Gather { chamber, site, .. } => Command::Gather { chamber, site, feeds: Caste::Worker },
        other => other,
    };
    let bot = Recipe { trait_shares: 0, ..HOMEBODY };
    let greedy = |world: &World| bot.commands(world, ColonyId(0)).into_iter().map(feed_workers).collect();
    assert_first_cause_of(greedy, Strategy::Rusher.recipe(), |cause| matches!(cause, Cause::FewFighters { .. }));
}

#[test]
fn workers_that_are_kept_on_the_seeds() {
    let timid = Recipe { roams: false, ..PULSER };
    assert_first_cause(timid, PULSER, |cause| matches!(cause, Cause::IdleWorkers { .. }));
}

#[test]
fn the_caste_that_the_rival_beats() {
    let [spitters, trap_jaws] = [[0, 0, 1, 0], [0, 1, 0, 0]].map(|mix| Recipe { mix, trait_shares: 0, ..PULSER });
    assert_first_cause(spitters, trap_jaws, |cause| matches!(cause, Cause::WrongCaste { .. }));
}

#[test]
fn an_army_that_is_away_when_the_raid_comes() {
    // It keeps its army at home until a raid sets out, and then sends it all to the aphids.
    let rover = |world: &World| {
        let mut commands = HOMEBODY.commands(world, ColonyId(0));
        commands.retain(|command| matches!(command, Command::Gather { chamber: Caste::Worker, .. }));
        if world.tick().is_multiple_of(30) {
            let at_home = Caste::FIGHTERS.iter().map(|&caste| world.colony(ColonyId(0)).chambers[caste].inside.len());
            let leaves = at_home.sum::<usize>() > 60 && find_armies(world).iter().any(|army| army.raids().is_some());
            let site = SiteId(world.map().sites.iter().position(|site| site.kind == SiteKind::Aphids).unwrap() as u8);
            commands.extend(Caste::FIGHTERS.map(|chamber| match leaves {
                true => Command::Gather { chamber, site, feeds: chamber },
                false => Command::Door { chamber, toward: None },
            }));
        }
        commands
    };
    let thief = Recipe { raid_odds: Some(0), hunt_odds: None, herd_odds: None, ..PULSER };
    assert_first_cause_of(rover, thief, |cause| matches!(cause, Cause::ArmyAway { .. }));
}

#[test]
fn ground_that_is_left_to_the_rival() {
    let hunter = Recipe { hunt_odds: Some(0), herd_odds: Some(0), ..HOMEBODY };
    let idler = Recipe { minds_countdown: false, ..HOMEBODY };
    assert_first_cause(idler, hunter, |cause| matches!(cause, Cause::GroundGivenUp { .. }));
}
