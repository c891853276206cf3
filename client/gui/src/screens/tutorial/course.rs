//! The tutorial's small world, its two scripted rivals, and when each lesson is learned.

use antfront_sim::text_file::TextFile;
use antfront_sim::{
    Caste, Chamber, ColonyId, Command, Length, Map, MapKind, Order, Point, Rules, Setup, SiteId, SiteKind, SitePlan,
    TICKS_PER_SECOND, TeamId, World,
};

pub const PLAYER: ColonyId = ColonyId(0);
/// The nearest nest, and so the one that a door opens toward.
pub const RIVAL: ColonyId = ColonyId(1);
pub const RAIDERS: ColonyId = ColonyId(2);
pub const APHIDS: SiteId = SiteId(3);

/// The soldiers to hold back for the first wave.
pub const WAVE: usize = 50;
/// The raid waits until this many soldiers are at home, so that it is beaten.
const DEFENDERS: usize = 12;
/// The world runs on for this long while the player reads, and then waits.
const PATIENCE_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Lesson {
    Gather,
    Feed,
    Hold,
    Release,
    Defend,
    Kill,
    Done,
}

/// What the player has to do before the lesson can go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    SendWorkers,
    FeedSoldiers,
    ShutDoor,
    OpenDoor,
}

impl Task {
    /// For a player who has no mouse and no keys.
    pub fn touch_words(self) -> &'static str {
        match self {
            Self::SendWorkers => "Tap the aphids, or drag the workers onto them.",
            Self::FeedSoldiers => "Tap the soldiers' Feed button.",
            Self::ShutDoor => "Tap the soldiers' door to shut it.",
            Self::OpenDoor => "Tap the soldiers' door, or drag them onto the Rival's nest.",
        }
    }
}

pub struct Course {
    pub lesson: Lesson,
    pub raid_began: bool,
    ticks_on_task: u32,
}

pub fn new_world() -> World {
    let at = |x: i32, y: i32| Point { x: Length::from_num(x), y: Length::from_num(y) };
    let seeds = |of, at| SitePlan::new(at, SiteKind::Seeds { of });
    let map = Map {
        kind: Some(MapKind::Meadow),

        nests: vec![at(-20, 14), at(34, 14), at(-56, -36)],
        sites: vec![
            seeds(PLAYER, at(-34, 22)),
            seeds(RIVAL, at(48, 22)),
            seeds(RAIDERS, at(-70, -42)),
            SitePlan::new(at(-3, 23), SiteKind::Aphids),
        ],
        ..Map::bare(at(90, 60))
    };
    let rules = Rules::from_file(&TextFile::from_text("rules.toml", include_str!("rules.toml")));
    let rules = rules.expect("a test reads the tutorial's rules");
    let teams = vec![TeamId(1), TeamId(2), TeamId(2)];
    World::new(Setup::new(rules, map, teams, 1)).expect("a test plays the tutorial's map")
}

pub fn soldiers(world: &World, colony: ColonyId) -> &Chamber {
    &world.colony(colony).chambers[Caste::Soldier]
}

impl Course {
    pub fn new() -> Self {
        Self { lesson: Lesson::Gather, raid_began: false, ticks_on_task: 0 }
    }

    /// Read from the world, so that a player who undoes an earlier step is led back to it.
    pub fn task(&self, world: &World) -> Option<Task> {
        let colony = world.colony(PLAYER);
        let at_aphids = matches!(colony.chambers[Caste::Worker].order, Order::Gather { site: APHIDS, .. });
        let door = soldiers(world, PLAYER).order;
        match self.lesson {
            Lesson::Done => None,
            _ if !at_aphids => Some(Task::SendWorkers),
            Lesson::Gather => None,
            _ if colony.feeds != Caste::Soldier => Some(Task::FeedSoldiers),
            Lesson::Hold | Lesson::Defend if door != Order::Shut => Some(Task::ShutDoor),
            Lesson::Release | Lesson::Kill if door != (Order::Fight { toward: RIVAL }) => Some(Task::OpenDoor),
            _ => None,
        }
    }

    /// Whether the world should stand still until the player acts.
    pub fn is_waiting(&self) -> bool {
        self.ticks_on_task >= PATIENCE_TICKS
    }

    /// Call before each step. Moves the lesson on, and returns the rivals' commands.
    pub fn tick(&mut self, world: &World) -> Vec<(ColonyId, Command)> {
        let has_task = self.task(world).is_some();
        self.ticks_on_task = if has_task { self.ticks_on_task + 1 } else { 0 };
        let fighters = |colony| world.figures(colony).ants[Caste::Soldier];
        let held = soldiers(world, PLAYER).inside.len();
        self.lesson = match self.lesson {
            _ if !world.colony(RIVAL).is_alive() => Lesson::Done,
            lesson if has_task => lesson,
            Lesson::Gather => Lesson::Feed,
            Lesson::Feed => Lesson::Hold,
            Lesson::Hold if held >= WAVE => Lesson::Release,
            Lesson::Release if fighters(RIVAL) == 0 => Lesson::Defend,
            Lesson::Defend if fighters(RAIDERS) == 0 => Lesson::Kill,
            lesson => lesson,
        };
        self.raid_began |= self.lesson == Lesson::Defend && !has_task && held >= DEFENDERS;
        let rival_sallies = self.lesson == Lesson::Release && soldiers(world, PLAYER).out > 0;
        let attackers =
            [(RIVAL, rival_sallies), (RAIDERS, self.raid_began)].into_iter().filter(|(_, attacks)| *attacks);
        attackers.map(|(colony, _)| (colony, Command::Door { chamber: Caste::Soldier, toward: Some(PLAYER) })).collect()
    }
}

#[cfg(test)]
mod tests {
    use antfront_sim::TickInputs;

    use super::*;

    /// Plays as told, `delay_ticks` after each task appears. Returns the lessons seen, and the last world.
    fn follow_the_course(delay_ticks: u32) -> (Vec<Lesson>, World, bool) {
        let (mut world, mut course) = (new_world(), Course::new());
        let (mut lessons, mut tunnel_was_raided) = (vec![course.lesson], false);
        while course.lesson != Lesson::Done && world.tick() < 600 * TICKS_PER_SECOND {
            let mut commands = course.tick(&world);
            let gather = |feeds| Command::Gather { chamber: Caste::Worker, site: APHIDS, feeds };
            let door = |toward| Command::Door { chamber: Caste::Soldier, toward };
            let task = course.task(&world).filter(|_| course.ticks_on_task >= delay_ticks);
            commands.extend(task.map(|task| match task {
                Task::SendWorkers => (PLAYER, gather(Caste::Worker)),
                Task::FeedSoldiers => (PLAYER, gather(Caste::Soldier)),
                Task::ShutDoor => (PLAYER, door(None)),
                Task::OpenDoor => (PLAYER, door(Some(RIVAL))),
            }));
            world.step(&TickInputs { commands });
            tunnel_was_raided |= !world.colony(PLAYER).tunnel.is_empty();
            lessons.push(course.lesson);
        }
        lessons.dedup();
        (lessons, world, tunnel_was_raided)
    }

    #[test]
    fn a_quick_player_and_a_slow_one_both_meet_every_lesson_and_win() {
        use Lesson::*;
        for (delay_ticks, most_seconds) in [(1, 120), (4 * TICKS_PER_SECOND, 140), (PATIENCE_TICKS, 180)] {
            let (lessons, world, tunnel_was_raided) = follow_the_course(delay_ticks);
            assert_eq!(lessons, [Gather, Feed, Hold, Release, Defend, Kill, Done], "after {delay_ticks} ticks");
            assert!(tunnel_was_raided && world.colony(PLAYER).is_alive(), "after {delay_ticks} ticks");
            assert!(world.tick() <= most_seconds * TICKS_PER_SECOND, "it took {} ticks", world.tick());
        }
    }
}
