//! Finds the armies on the field. Ants with one errand are one army as long as no wide gap parts them.

use antfront_sim::{Ant, AntState, Caste, ColonyId, Errand, Order, PerCaste, TICKS_PER_SECOND, World};
use glam::Vec2;

use super::march::{March, Stage, Ways, ticks};
use super::strength::{strength_inside, strength_of};
use super::world::stretch;

/// Fewer ants than this are stragglers.
const LEAST_ANTS: u32 = 8;
/// In u. Ants are counted in bands this wide round their goal, and so many empty bands part two armies.
const BAND: f32 = 4.0;
const GAP_BANDS: usize = 5;
/// Two armies whose heads come this near, in u, fall on each other.
const MEETING_REACH: f32 = 24.0;
/// An army is held up once one ant in this many knows of an enemy.
const ALARMED_ONE_IN: u32 = 8;

#[derive(Clone, Debug)]
pub struct Army {
    pub colony: ColonyId,
    /// A raid or a guard.
    pub errand: Errand,
    /// With those of its wave who have yet to come out.
    pub mix: PerCaste<u32>,
    pub strength: u32,
    /// How much harder it bites, in tenths. None unless most of it left in a wave.
    pub fury: Option<u8>,
    pub head: Vec2,
    pub centre: Vec2,
    pub goal: Vec2,
    pub stage: Stage,
    /// The least and the greatest distance of its ants from the goal, in whole bands.
    pub span: std::ops::Range<f32>,
}

impl Army {
    pub fn ants(&self) -> u32 {
        self.mix.0.iter().sum()
    }

    /// Whose queen it is after. A guard is after nobody's.
    pub fn raids(&self) -> Option<ColonyId> {
        if let Errand::Raid(nest) = self.errand { Some(nest) } else { None }
    }

    fn march(&self, world: &World, from: Vec2) -> March {
        let Stage::Marching { ticks } = self.stage else { return March { from, to: from, seconds: 0.0 } };
        let way = self.goal - self.head;
        let way = way.clamp_length_max((way.length() - arrival_radius(world)).max(0.0));
        March { from, to: from + way, seconds: ticks as f32 / TICKS_PER_SECOND as f32 }
    }
}

/// Within this many u of its goal, an ant has arrived. It is where the rules count a raider as at the nest.
pub fn arrival_radius(world: &World) -> f32 {
    20.0 * stretch(world)
}

#[derive(Clone, Copy, Default)]
struct Band {
    mix: PerCaste<u32>,
    ants: u32,
    sum: Vec2,
    strength: f32,
    in_wave: u32,
    fury: u32,
    alarmed: u32,
    has_arrivals: bool,
    /// For each caste, the one that is nearest the goal: how near, where, and its speed.
    leaders: PerCaste<Option<(f32, Vec2, f32)>>,
}

/// All of a colony's ants that have one errand.
struct Column {
    colony: ColonyId,
    errand: Errand,
    goal: Vec2,
    bands: Vec<Band>,
}

/// The strongest first.
pub fn find_armies(world: &World) -> Vec<Army> {
    let (width, mut columns) = (BAND * stretch(world), Vec::<Column>::new());
    for ant in world.ants() {
        let Some(goal) = goal_of(world, ant.errand) else { continue };
        let known = columns.iter().position(|column| (column.colony, column.errand) == (ant.colony, ant.errand));
        let index = known.unwrap_or_else(|| {
            columns.push(Column { colony: ant.colony, errand: ant.errand, goal, bands: Vec::new() });
            columns.len() - 1
        });
        columns[index].add(world, ant, width);
    }
    let ways = Ways::of(world.map());
    let mut armies: Vec<Army> = columns.iter().flat_map(|column| column.armies(world, &ways, width)).collect();
    armies.retain(|army| army.ants() >= LEAST_ANTS * world.size().ants());
    armies.sort_by_key(|army| (std::cmp::Reverse(army.strength), army.colony.0));
    foresee_meetings(world, &mut armies);
    armies
}

fn goal_of(world: &World, errand: Errand) -> Option<Vec2> {
    let goal = match errand {
        Errand::Raid(nest) | Errand::GuardNest(nest) => world.map().nests[nest.index()],
        Errand::GuardSite(site) => world.map().sites[site.index()].at,
        _ => return None,
    };
    Some(goal.to_f32().into())
}

impl Column {
    fn add(&mut self, world: &World, ant: &Ant, width: f32) {
        let at = Vec2::from(ant.at.to_f32());
        let distance = at.distance(self.goal);
        let index = (distance / width) as usize;
        self.bands.resize(self.bands.len().max(index + 1), Band::default());
        let band = &mut self.bands[index];
        band.mix[ant.caste] += 1;
        band.ants += 1;
        band.sum += at;
        band.strength += strength_of(world, ant);
        band.in_wave += u32::from(ant.in_wave);
        band.fury += u32::from(ant.fury);
        band.alarmed += u32::from(ant.state != AntState::March);
        band.has_arrivals |= ant.has_arrived() || distance < arrival_radius(world);
        if band.leaders[ant.caste].is_none_or(|(nearest, ..)| distance < nearest) {
            band.leaders[ant.caste] = Some((distance, at, world.caste_rules(ant.caste, ant.has_trait).speed.to_f32()));
        }
    }

    fn armies(&self, world: &World, ways: &Ways, width: f32) -> Vec<Army> {
        let filled: Vec<usize> = (0..self.bands.len()).filter(|&index| self.bands[index].ants > 0).collect();
        let runs = filled.chunk_by(|near, far| far - near <= GAP_BANDS).map(|run| run[0]..run[run.len() - 1] + 1);
        runs.map(|run| {
            self.army(world, ways, &self.bands[run.clone()], run.start as f32 * width..run.end as f32 * width)
        })
        .collect()
    }

    /// The first of `bands` is not empty.
    fn army(&self, world: &World, ways: &Ways, bands: &[Band], span: std::ops::Range<f32>) -> Army {
        let total = |of: &dyn Fn(&Band) -> u32| bands.iter().map(of).sum::<u32>();
        let ants = total(&|band| band.ants);
        let leaders = bands.iter().flat_map(|band| band.leaders.0).flatten();
        let wait = |(_, at, speed): (f32, Vec2, f32)| (ways.length(at, self.goal) - arrival_radius(world)) / speed;
        let mut army = Army {
            colony: self.colony,
            errand: self.errand,
            mix: PerCaste::from_fn(|caste| total(&|band| band.mix[caste])),
            strength: bands.iter().map(|band| band.strength).sum::<f32>() as u32,
            fury: (2 * total(&|band| band.in_wave) > ants)
                .then(|| ((total(&|band| band.fury) + ants / 2) / ants) as u8),
            head: bands[0].sum / bands[0].ants as f32,
            centre: bands.iter().map(|band| band.sum).sum::<Vec2>() / ants as f32,
            goal: self.goal,
            stage: match bands.iter().any(|band| band.has_arrivals) {
                true => Stage::Arrived,
                false if total(&|band| band.alarmed) * ALARMED_ONE_IN >= ants => Stage::Fighting,
                false => Stage::Marching { ticks: ticks(leaders.map(wait).fold(f32::MAX, f32::min)) },
            },
            span,
        };
        let home = Vec2::from(world.map().nests[self.colony.index()].to_f32()).distance(self.goal);
        if (army.span.start..army.span.end + arrival_radius(world)).contains(&home) {
            add_those_still_inside(world, &mut army);
        }
        army
    }
}

fn add_those_still_inside(world: &World, army: &mut Army) {
    for caste in Caste::FIGHTERS {
        let chamber = &world.colony(army.colony).chambers[caste];
        let follows = match (chamber.leaving_order(), army.errand) {
            (Order::Fight { toward }, Errand::Raid(nest) | Errand::GuardNest(nest)) => toward == nest,
            (Order::Gather { site, .. }, Errand::GuardSite(guarded)) => site == guarded,
            _ => false,
        };
        let count = if follows { chamber.leaving_in_wave() } else { 0 };
        army.mix[caste] += count;
        army.strength += strength_inside(world, army.colony, caste, count as usize, army.fury.unwrap_or(0)) as u32;
    }
}

fn foresee_meetings(world: &World, armies: &mut [Army]) {
    let (seen, reach) = (armies.to_vec(), MEETING_REACH * stretch(world));
    for army in armies {
        let Stage::Marching { ticks: arrival } = army.stage else { continue };
        let is_enemy = |other: &&Army| world.colony(other.colony).team != world.colony(army.colony).team;
        let meetings = seen.iter().filter(is_enemy).flat_map(|other| {
            let meeting = |part| army.march(world, army.head).meets(other.march(world, part), reach);
            [other.head, other.centre].map(|part| meeting(part).map(|(ticks, at)| (ticks, at, other.colony)))
        });
        if let Some((ticks, at, whom)) = meetings.flatten().filter(|it| it.0 < arrival).min_by_key(|it| it.0) {
            army.stage = Stage::Meeting { ticks, at, whom };
        }
    }
}
