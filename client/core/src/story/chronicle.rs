//! Keeps the story of a match as its ticks go by.

use std::sync::Arc;

use antfront_sim::{Caste, ColonyId, Event, Figures, MAX_COLONIES, Order, PerCaste, SiteId, TICKS_PER_SECOND};
use antfront_sim::{TeamId, World};
use glam::Vec2;

use super::battles::{Battle, BattleFinder, fallen};
use super::standings::standings;
use super::world::colony_ids;

/// To take the lead in a normal match, a team must be ahead by this much food plus a 25th of its harvest.
const CLEAR_LEAD_FOOD: u32 = 100;
const CLEAR_LEAD_ONE_IN: u32 = 25;
/// Doors that open within this long of each other send one wave.
const LAUNCH_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// Every colony's figures at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub tick: u32,
    pub colonies: Vec<Figures>,
    /// The ants in each nest.
    pub inside: Vec<PerCaste<u32>>,
}

impl Sample {
    const PERIOD_TICKS: u32 = 5 * TICKS_PER_SECOND;

    pub fn of(world: &World) -> Self {
        Self {
            tick: world.tick(),
            colonies: colony_ids(world).map(|colony| world.figures(colony)).collect(),
            inside: colony_ids(world).map(|colony| inside(world, colony)).collect(),
        }
    }
}

fn inside(world: &World, colony: ColonyId) -> PerCaste<u32> {
    PerCaste::from_fn(|caste| world.colony(colony).chambers[caste].inside.len() as u32)
}

/// A moment that is worth going to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: u32,
    pub at: Vec2,
    pub colony: ColonyId,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Launch {
        ants: u32,
        order: Order,
    },
    Trait(Caste),
    Kill(SiteId),
    /// Its team took the lead in the harvest.
    Lead,
    Countdown,
    QueenDied,
}

/// What has become of one colony's ants and ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ledger {
    pub lost: PerCaste<u32>,
    /// Those of them that had left in no wave.
    pub strays_lost: PerCaste<u32>,
    pub herd_seconds: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// At both ends, and every five seconds between.
    pub samples: Vec<Sample>,
    pub battles: Vec<Battle>,
    /// In the order of their ticks.
    pub marks: Vec<Mark>,
    /// Some ticks were not seen, as after a rejoin.
    pub has_gaps: bool,
    pub(super) ledgers: [Ledger; MAX_COLONIES],
}

#[derive(Clone)]
pub struct Chronicler {
    story: Story,
    /// As of the last whole second.
    told: Arc<Story>,
    tick: u32,
    battles: BattleFinder,
    leader: Option<TeamId>,
    /// For each colony at the last tick: who was inside, and how many of them were leaving in a wave.
    nests: [(PerCaste<u32>, u32); MAX_COLONIES],
}

impl Chronicler {
    pub fn new(world: &World) -> Self {
        let story = Story { samples: vec![Sample::of(world)], has_gaps: world.tick() > 0, ..Story::default() };
        let nests = nests(world);
        Self {
            told: Arc::new(story.clone()),
            story,
            tick: world.tick(),
            battles: Default::default(),
            leader: None,
            nests,
        }
    }

    pub fn story(&self) -> Arc<Story> {
        Arc::clone(&self.told)
    }

    /// Takes the world after each step. It allocates only for news, and once a second.
    pub fn watch(&mut self, world: &World) {
        if std::mem::replace(&mut self.tick, world.tick()) + 1 != world.tick() {
            (self.story.has_gaps, self.nests) = (true, nests(world));
        }
        for ant in fallen(world) {
            let ledger = &mut self.story.ledgers[ant.colony.index()];
            ledger.lost[ant.caste] += 1;
            ledger.strays_lost[ant.caste] += u32::from(!ant.in_wave && ant.caste != Caste::Worker);
            self.battles.add(world, &ant);
        }
        self.note_events(world);
        self.note_launches(world);
        if world.tick().is_multiple_of(TICKS_PER_SECOND) {
            for holder in world.sites().iter().filter_map(|site| site.holder) {
                self.story.ledgers[holder.index()].herd_seconds += 1;
            }
            self.note_lead(world);
            self.tell(world, world.tick().is_multiple_of(Sample::PERIOD_TICKS));
        }
    }

    /// For the last world that there will be.
    pub fn conclude(&mut self, world: &World) {
        self.story.has_gaps |= self.tick != world.tick();
        self.tell(world, true);
    }

    fn tell(&mut self, world: &World, takes_sample: bool) {
        self.battles.end_second(world, &mut self.story.battles);
        if takes_sample {
            self.story.samples.retain(|earlier| earlier.tick < world.tick());
            self.story.samples.push(Sample::of(world));
        }
        self.told = Arc::new(self.story.clone());
    }

    fn mark(&mut self, world: &World, colony: ColonyId, what: Happening) {
        let at = match what {
            Happening::Kill(site) => world.map().sites[site.index()].at,
            _ => world.map().nests[colony.index()],
        };
        self.story.marks.push(Mark { tick: world.tick(), at: at.to_f32().into(), colony, what });
    }

    fn note_events(&mut self, world: &World) {
        for event in world.events() {
            let first_of = |team| colony_ids(world).find(|&colony| world.colony(colony).team == team);
            let (colony, what) = match *event {
                Event::ChamberEnlarged { colony, chamber } => (Some(colony), Happening::Trait(chamber)),
                Event::CreatureKilled { site, by } => (Some(by), Happening::Kill(site)),
                Event::CountdownStarted { team } => (first_of(team), Happening::Countdown),
                Event::QueenDied { colony } => (Some(colony), Happening::QueenDied),
                _ => continue,
            };
            if let Some(colony) = colony {
                self.mark(world, colony, what);
            }
        }
    }

    fn note_launches(&mut self, world: &World) {
        let before = std::mem::replace(&mut self.nests, nests(world));
        for colony in colony_ids(world) {
            let ((were_inside, were_leaving), chambers) = (before[colony.index()], &world.colony(colony).chambers);
            let leaving = Caste::FIGHTERS.into_iter().filter(|&caste| chambers[caste].leaving_in_wave() > 0);
            let Some(first) = leaving.clone().next().filter(|_| self.nests[colony.index()].1 > were_leaving) else {
                continue;
            };
            let ants: u32 = leaving.map(|caste| were_inside[caste]).sum();
            let recent = self.story.marks.iter_mut().rev().take_while(|mark| mark.tick + LAUNCH_TICKS > world.tick());
            let same_wave = recent.filter(|mark| mark.colony == colony).find_map(|mark| match &mut mark.what {
                Happening::Launch { ants, .. } => Some(ants),
                _ => None,
            });
            match same_wave {
                Some(so_far) => *so_far += ants.saturating_sub(were_leaving),
                None => self.mark(world, colony, Happening::Launch { ants, order: chambers[first].leaving_order() }),
            }
        }
    }

    fn note_lead(&mut self, world: &World) {
        let standings = standings(world);
        let Some(first) = standings.iter().find(|standing| standing.place == Some(1)) else { return };
        let margin = CLEAR_LEAD_FOOD * world.size().ants() + first.harvest / CLEAR_LEAD_ONE_IN;
        let is_clear = world.lead(first.team).is_some_and(|lead| lead >= i64::from(margin));
        if is_clear && world.challenge().is_none() && self.leader.replace(first.team) != Some(first.team) {
            self.mark(world, first.colonies[0], Happening::Lead);
        }
    }
}

fn nests(world: &World) -> [(PerCaste<u32>, u32); MAX_COLONIES] {
    let mut nests = [(PerCaste::default(), 0); MAX_COLONIES];
    for colony in colony_ids(world) {
        let leaving = Caste::FIGHTERS.map(|caste| world.colony(colony).chambers[caste].leaving_in_wave());
        nests[colony.index()] = (inside(world, colony), leaving.iter().sum());
    }
    nests
}
