//! Whatever the players command, nothing is made from nothing and nobody is lost.

use antfront_sim::{
    Caste, ColonyId, Command, MapPlan, Order, Percent, Rules, Setup, SiteId, Size, TeamId, TickInputs, World,
};
use proptest::prelude::*;

const COMMAND_TICKS: u32 = 90 * 30;

/// A match with random commands, some of them invalid. Queens are frail and armies large, so that much happens soon.
#[derive(Clone, Debug)]
pub struct Script {
    map: MapPlan,
    teams: Vec<TeamId>,
    seed: u64,
    size: Size,
    queen_health: u32,
    commands: Vec<(u32, ColonyId, Command)>,
}

pub fn script() -> impl Strategy<Value = Script> {
    let caste = || (0..7usize).prop_map(|index| *Caste::ALL.get(index).unwrap_or(&Caste::Soldier));
    let command = prop_oneof![
        3 => (caste(), proptest::option::of(0..6u8)).prop_map(|(chamber, nest)| Command::Door { chamber, toward: nest.map(ColonyId) }),
        2 => (caste(), 0..24u8, caste()).prop_map(|(chamber, site, feeds)| Command::Gather { chamber, site: SiteId(site), feeds }),
    ];
    let commands = proptest::collection::vec((0..COMMAND_TICKS, (0..6u8).prop_map(ColonyId), command), 60..200);
    let teams = proptest::collection::vec((1..5u8).prop_map(TeamId), 0..4);
    (0..MapPlan::built_in().len(), teams, any::<u64>(), 20..1500u32, commands).prop_map(
        |(map, mut teams, seed, queen_health, commands)| {
            teams.extend([TeamId(1), TeamId(2)]);
            Script { map: MapPlan::built_in()[map].clone(), teams, seed, queen_health, commands, size: Size::Normal }
        },
    )
}

impl Script {
    pub fn plain() -> Self {
        Self {
            map: MapPlan::default(),
            teams: vec![TeamId(1), TeamId(2)],
            seed: 1,
            size: Size::Normal,
            queen_health: 4000,
            commands: vec![],
        }
    }

    fn world_of(&self, seconds: u32) -> World {
        let mut rules = Rules { time_limit_seconds: seconds, ..Rules::default() };
        (rules.raid.queen_health, rules.colony.soldiers, rules.colony.queen_food) = (self.queen_health, 50, 9);
        (rules.colony.max_ants, rules.food.seeds_last_seconds, rules.food.prey_period_seconds) = (220, 60, 40);
        (rules.digging.loads, rules.digging.more_loads, rules.colony.wave_food) = (12, 5, 100);
        rules.creatures.iter_mut().for_each(|creature| (creature.first_seconds, creature.health) = (10, 300));
        let setup = Setup::generate(rules, &self.map, self.teams.clone(), self.seed).unwrap();
        let setup = setup.at_size(self.size).unwrap();
        World::new(setup.with_handicaps(&[Percent(65), Percent(137)]).unwrap()).unwrap()
    }

    pub fn world(&self) -> World {
        self.world_of(120)
    }

    pub fn inputs(&self, tick: u32) -> TickInputs {
        let due = self.commands.iter().filter(|command| command.0 == tick);
        TickInputs { commands: due.map(|&(_, colony, command)| (colony, command)).collect() }
    }
}

fn assert_all_is_accounted_for(world: &World) {
    let raiders = || world.colonies().iter().flat_map(|colony| &colony.tunnel);
    let chambers = || world.colonies().iter().flat_map(|colony| &colony.chambers.0);
    for (colony, id) in world.colonies().iter().zip((0..).map(ColonyId)) {
        let inside: usize = colony.chambers.0.iter().map(|chamber| chamber.inside.len()).sum();
        let above = world.ants().iter().filter(|ant| ant.colony == id).count();
        let alive = (inside + above + raiders().filter(|raider| raider.colony == id).count()) as u32;
        let figures = world.figures(id);
        assert_eq!((figures.hatched, figures.ants.0.iter().sum()), (alive + figures.lost, alive));
        assert!(colony.is_alive() || alive + figures.eggs == 0);
        assert!(alive + figures.eggs <= world.rules().colony.max_ants + 2 * world.rules().raid.emergency_soldiers);
    }
    let loads = world.ants().iter().map(|ant| ant.load).chain(raiders().map(|raider| raider.load)).map(u32::from);
    let held = loads.chain(world.sites().iter().map(|site| site.food)).chain(chambers().map(|chamber| chamber.food));
    let food = world.food_ledger();
    assert_eq!(food.made, u64::from(held.sum::<u32>()) + food.upkeep + food.eggs + food.lost);
}

proptest! {
    #![proptest_config(super::cases(3))]

    #[test]
    fn on_every_map_food_and_ants_are_conserved_and_everyone_comes_home_or_dies(
        scripts in proptest::collection::vec(script(), MapPlan::built_in().len()),
    ) {
        for (script, map) in scripts.into_iter().zip(MapPlan::built_in()) {
            play_out(&Script { map: map.clone(), ..script });
        }
    }
}

proptest! {
    #![proptest_config(super::cases(1))]

    #[test]
    fn at_every_size_food_and_ants_are_conserved_and_everyone_comes_home_or_dies(large in script(), vast in script()) {
        play_out(&Script { size: Size::Large, ..large });
        play_out(&Script { size: Size::Vast, teams: vec![TeamId(1), TeamId(2)], ..vast });
    }
}

fn play_out(script: &Script) {
    let mut world = script.world_of(400);
    let colonies = (0..script.teams.len() as u8).map(ColonyId);
    let shut = colonies.flat_map(|colony| Caste::ALL.map(|caste| (colony, Order::Shut.command(caste))));
    let shut_every_door = TickInputs { commands: shut.collect() };
    while world.outcome().is_none() {
        world.step(&if world.tick() < COMMAND_TICKS { script.inputs(world.tick()) } else { shut_every_door.clone() });
        if world.tick().is_multiple_of(10) {
            assert_all_is_accounted_for(&world);
        }
        if world.tick() == 390 * 30 {
            assert_eq!(world.ants(), &[]);
            assert!(world.colonies().iter().all(|colony| colony.tunnel.is_empty()));
        }
    }
    assert!(world.tick() <= 400 * 30);
    assert_all_is_accounted_for(&world);
}
