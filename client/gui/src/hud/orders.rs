//! Turns what a player means ("open that door") into a command, and shows it as done until the world catches up.

use antfront_sim::{Caste, ColonyId, Command, Order, TICKS_PER_SECOND, World};

use super::mix::Mix;
use super::targets::{Target, are_rivals, destinations, owner_of_heap};

/// A latch holds for a round trip and this long, so that an earlier command that is still on its way cannot show.
const SETTLE_TICKS: u32 = 8;
/// After this much longer, a command that the world still does not show was refused or overtaken.
const GIVE_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// An order that is shown in place of the world's, while its command is on its way.
#[derive(Clone, Copy)]
struct Latch {
    order: Order,
    given_tick: u32,
}

/// One player's doors as that player last set them.
#[derive(Default)]
pub struct GivenOrders {
    latches: [Option<Latch>; Caste::ALL.len()],
    last_targets: [Option<Target>; Caste::ALL.len()],
    /// A door that has never been sent anywhere opens toward the rival that was last attacked.
    last_rival: Option<Target>,
    /// The doors to shut once their chambers are empty.
    emptying: [bool; Caste::ALL.len()],
    /// None until the player changes it, so that a colony that is taken over goes on as it was.
    mix: Option<Mix>,
    /// The second of the match in which the mix last chose a chamber.
    fed_at: u32,
}

impl GivenOrders {
    pub fn order(&self, world: &World, colony: ColonyId, chamber: Caste) -> Order {
        self.latches[chamber.index()].map_or(world.colony(colony).chambers[chamber].order, |latch| latch.order)
    }

    pub fn feeds(&self, world: &World, colony: ColonyId) -> Caste {
        match self.order(world, colony, Caste::Worker) {
            Order::Gather { site, feeds } if owner_of_heap(world, site).is_none() => feeds,
            _ => world.colony(colony).feeds,
        }
    }

    pub fn send(&self, world: &World, colony: ColonyId, chamber: Caste, target: Target) -> Command {
        target.command(chamber, self.feeds(world, colony))
    }

    /// Where a chamber goes when its door is simply opened.
    pub fn usual_target(&self, world: &World, colony: ColonyId, chamber: Caste) -> Target {
        let remembered = [self.last_targets[chamber.index()], self.last_rival.filter(|_| chamber != Caste::Worker)];
        let live = remembered.into_iter().flatten().find(|target| target.suits(world, colony, chamber));
        let home = Target::Nest(colony);
        live.or_else(|| destinations(world, colony, chamber).into_iter().find(|&target| target != home)).unwrap_or(home)
    }

    pub fn toggle(&self, world: &World, colony: ColonyId, chamber: Caste) -> Command {
        match self.order(world, colony, chamber) {
            Order::Shut => self.send(world, colony, chamber, self.usual_target(world, colony, chamber)),
            _ => Command::Door { chamber, toward: None },
        }
    }

    pub fn mix(&self, world: &World, colony: ColonyId) -> Mix {
        self.mix.unwrap_or_else(|| Mix::only(self.feeds(world, colony)))
    }

    /// Only gathering workers feed a chamber, so this puts them back to work if they are not. Diggers dig on.
    pub fn step_mix(&mut self, world: &World, colony: ColonyId, caste: Caste, is_up: bool) -> Option<Command> {
        let feeds = self.mix.insert(self.mix(world, colony).stepped(caste, is_up)).next(world, colony);
        let now = Target::of(world, self.order(world, colony, Caste::Worker));
        if matches!(now, Some(Target::Dig(..))) {
            return None;
        }
        let usual = self.usual_target(world, colony, Caste::Worker);
        now.into_iter().chain([usual]).chain(destinations(world, colony, Caste::Worker)).find_map(|target| match target
        {
            Target::Site(site) => Some(Command::Gather { chamber: Caste::Worker, site, feeds }),
            Target::Nest(_) | Target::Dig(..) => None,
        })
    }

    /// Has a door that was just opened shut again behind the ants who are inside now.
    pub fn shut_when_empty(&mut self, chamber: Caste) {
        self.emptying[chamber.index()] = true;
    }

    /// The commands that the window gives by itself: it shuts doors behind the fighters, and follows the mix.
    pub fn automatic_commands(&mut self, world: &World, colony: ColonyId) -> Vec<Command> {
        let is_empty =
            |&caste: &Caste| self.emptying[caste.index()] && world.colony(colony).chambers[caste].inside.is_empty();
        let mut commands: Vec<_> =
            Caste::ALL.into_iter().filter(is_empty).map(|caste| Order::Shut.command(caste)).collect();

        let second = world.tick() / TICKS_PER_SECOND;
        if let Some(mix) = self.mix.filter(|_| std::mem::replace(&mut self.fed_at, second) != second)
            && let Order::Gather { site, feeds: fed } = self.order(world, colony, Caste::Worker)
            && owner_of_heap(world, site).is_none()
        {
            let feeds = mix.next(world, colony);
            commands.extend((feeds != fed).then_some(Command::Gather { chamber: Caste::Worker, site, feeds }));
        }
        commands.iter().for_each(|&command| self.latch(world, colony, command));
        commands
    }

    pub fn latch(&mut self, world: &World, colony: ColonyId, command: Command) {
        let (chamber, order) = (command.chamber(), command.order());
        let target = Target::of(world, order).or(Target::of(world, self.order(world, colony, chamber)));
        self.last_targets[chamber.index()] = target.or(self.last_targets[chamber.index()]);
        if matches!(order, Order::Fight { toward } if are_rivals(world, colony, toward)) {
            self.last_rival = target;
        }
        self.emptying[chamber.index()] = false;
        self.latches[chamber.index()] = Some(Latch { order, given_tick: world.tick() });
    }

    pub fn release_latches(&mut self, world: &World, colony: ColonyId, rtt_ms: u32) {
        let settled = rtt_ms.min(60_000) * TICKS_PER_SECOND / 1000 + SETTLE_TICKS;
        for (latch, chamber) in self.latches.iter_mut().zip(Caste::ALL) {
            latch.take_if(|latch| {
                let agrees = world.colony(colony).chambers[chamber].order == latch.order;
                world.tick().abs_diff(latch.given_tick) >= settled + if agrees { 0 } else { GIVE_UP_TICKS }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use antfront_sim::{MapKind, Rules, Setup, SiteId, SiteKind, TeamId, TickInputs};

    use super::*;
    use crate::hud::targets::Group;

    const ME: ColonyId = ColonyId(0);

    fn world(teams: &[u8]) -> World {
        let teams = teams.iter().copied().map(TeamId).collect();
        World::new(Setup::generate(Rules::default(), MapKind::Meadow, teams, 1).unwrap()).unwrap()
    }

    fn wait(world: &mut World, orders: &mut GivenOrders, ticks: u32, rtt_ms: u32) {
        for _ in 0..ticks {
            world.step(&TickInputs::default());
            orders.release_latches(world, ME, rtt_ms);
        }
    }

    #[test]
    fn a_door_opens_toward_a_rival_and_never_an_ally() {
        let world = world(&[1, 1, 2, 2]);
        let Command::Door { toward: Some(nest), .. } = GivenOrders::default().toggle(&world, ME, Caste::Soldier) else {
            panic!("the door stayed shut");
        };
        assert!(are_rivals(&world, ME, nest));
    }

    #[test]
    fn only_places_that_the_rules_allow_are_offered() {
        let world = world(&[1, 2]);
        let rivals_seeds = world.map().sites.iter().position(|site| site.kind == SiteKind::Seeds { of: ColonyId(1) });
        let rivals_seeds = Target::Site(SiteId(rivals_seeds.unwrap() as u8));
        assert!(destinations(&world, ME, Caste::Worker).contains(&rivals_seeds));
        assert!(!destinations(&world, ME, Caste::Soldier).contains(&rivals_seeds));
    }

    #[test]
    fn the_mix_leaves_diggers_to_their_chamber_and_takes_over_again_when_it_is_finished() {
        let mut rules = Rules::default();
        rules.digging.loads = 20;
        let setup = Setup::generate(rules, MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1);
        let (mut world, mut orders) = (World::new(setup.unwrap()).unwrap(), GivenOrders::default());
        let dig = orders.send(&world, ME, Caste::Worker, Group::Diggers.destinations(&world, ME)[4]);
        orders.latch(&world, ME, dig);
        assert_eq!(orders.step_mix(&world, ME, Caste::Soldier, true), None);

        let mut commands = vec![dig];
        for _ in 0..40 * TICKS_PER_SECOND {
            world.step(&TickInputs { commands: commands.iter().map(|&command| (ME, command)).collect() });
            orders.release_latches(&world, ME, 0);
            commands = orders.automatic_commands(&world, ME);
        }
        assert_eq!(world.colony(ME).enlarged().collect::<Vec<_>>(), [Caste::Major]);
        assert_eq!((world.digging(ME), world.colony(ME).feeds), (None, Caste::Soldier));
    }

    #[test]
    fn an_order_shows_at_once_and_for_as_long_as_it_can_be_on_its_way() {
        let (mut world, mut orders) = (world(&[1, 2]), GivenOrders::default());
        let open = orders.toggle(&world, ME, Caste::Soldier);
        orders.latch(&world, ME, open);
        assert_eq!(orders.order(&world, ME, Caste::Soldier), open.order());
        wait(&mut world, &mut orders, 3 * TICKS_PER_SECOND, 3000);
        assert_eq!(orders.order(&world, ME, Caste::Soldier), open.order());
        wait(&mut world, &mut orders, SETTLE_TICKS + GIVE_UP_TICKS, 3000);
        assert_eq!(orders.order(&world, ME, Caste::Soldier), Order::Shut, "a lost command stops showing");
    }

    #[test]
    fn a_second_press_undoes_the_first_before_the_server_has_seen_either() {
        let (world, mut orders) = (world(&[1, 2]), GivenOrders::default());
        orders.latch(&world, ME, orders.toggle(&world, ME, Caste::Major));
        assert_eq!(orders.toggle(&world, ME, Caste::Major).order(), Order::Shut);
    }

    #[test]
    fn workers_go_back_to_the_site_and_the_chamber_that_they_left() {
        let (mut world, mut orders) = (world(&[1, 2]), GivenOrders::default());
        let Target::Site(site) = destinations(&world, ME, Caste::Worker)[1] else { panic!("food comes first") };
        let gather = Command::Gather { chamber: Caste::Worker, site, feeds: Caste::Spitter };
        world.step(&TickInputs { commands: vec![(ME, gather)] });
        orders.latch(&world, ME, orders.toggle(&world, ME, Caste::Worker));
        assert_eq!(orders.toggle(&world, ME, Caste::Worker), gather);
        let feed_majors = Command::Gather { chamber: Caste::Worker, site, feeds: Caste::Major };
        assert_eq!(orders.step_mix(&world, ME, Caste::Major, true), Some(feed_majors));
    }

    #[test]
    fn a_door_shuts_behind_the_fighters_unless_the_player_has_taken_it_over() {
        for is_taken_over in [false, true] {
            let (mut world, mut orders) = (world(&[1, 2]), GivenOrders::default());
            let open = orders.toggle(&world, ME, Caste::Soldier);
            orders.latch(&world, ME, open);
            orders.shut_when_empty(Caste::Soldier);
            if is_taken_over {
                orders.latch(&world, ME, open);
            }
            let mut commands = vec![open];
            for _ in 0..3 * TICKS_PER_SECOND {
                world.step(&TickInputs { commands: commands.iter().map(|&command| (ME, command)).collect() });
                commands = orders.automatic_commands(&world, ME);
            }
            let soldiers = &world.colony(ME).chambers[Caste::Soldier];
            assert_eq!((soldiers.out, soldiers.order != Order::Shut), (20, is_taken_over));
        }
    }
}
