//! Runs scenarios for the tests.

use std::collections::BTreeMap;

use antfront_sim::scenario::{EXAMPLES, Scenario};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Ant, Point, Rules, Switch, TeamId, TickInputs, World};

#[derive(Clone)]
pub struct Battle {
    scenario: Scenario,
    rules: Rules,
}

/// The ants at every tick.
pub struct Run {
    pub frames: Vec<Vec<Ant>>,
    pub world: World,
}

impl Battle {
    pub fn load(name: &str) -> Self {
        Self::parse(EXAMPLES.iter().find(|example| example.0 == name).unwrap().1)
    }

    pub fn parse(text: &str) -> Self {
        Self {
            scenario: Scenario::from_file(&TextFile::from_text("test.toml", text)).unwrap(),
            rules: Rules::default(),
        }
    }

    pub fn off(mut self, rule: Switch) -> Self {
        self.rules.swarm.set(rule, false);
        self
    }

    pub fn run(&self) -> Run {
        let mut world = self.scenario.world(self.rules.clone(), 1).unwrap();
        let mut frames = vec![world.ants().to_vec()];
        while world.outcome().is_none() {
            world.step(&TickInputs::default());
            frames.push(world.ants().to_vec());
        }
        Run { frames, world }
    }

    /// A measure of the run with a rule, and of the run without it.
    pub fn with_and_without<T>(&self, rule: Switch, measure: impl Fn(&Run) -> T) -> (T, T) {
        (measure(&self.run()), measure(&self.clone().off(rule).run()))
    }

    pub fn winner(&self, seed: u64) -> Option<TeamId> {
        let mut world = self.scenario.world(self.rules.clone(), seed).unwrap();
        while world.outcome().is_none() {
            world.step(&TickInputs::default());
        }
        world.outcome().unwrap().winner
    }
}

impl Run {
    /// Each ant, tick by tick.
    pub fn lives(&self) -> Vec<Vec<Ant>> {
        let mut lives: BTreeMap<u32, Vec<Ant>> = BTreeMap::new();
        self.frames.iter().flatten().for_each(|ant| lives.entry(ant.id).or_default().push(*ant));
        lives.into_values().collect()
    }

    /// The share of the first army that ever comes within `radius` of a place.
    pub fn share_reaching(&self, place: [f32; 2], radius: f32) -> f32 {
        let lives = self.lives().into_iter().filter(|life| life[0].colony.0 == 0);
        share(lives.map(|life| life.iter().any(|ant| distance(ant.at, place) <= radius)))
    }
}

pub fn distance(from: Point, [x, y]: [f32; 2]) -> f32 {
    let [from_x, from_y] = from.to_f32();
    (from_x - x).hypot(from_y - y)
}

pub fn share(flags: impl Iterator<Item = bool>) -> f32 {
    let flags: Vec<bool> = flags.collect();
    assert!(!flags.is_empty());
    flags.iter().filter(|&&flag| flag).count() as f32 / flags.len() as f32
}

/// The span of the middle 80%.
pub fn width(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values[values.len() * 9 / 10] - values[values.len() / 10]
}

/// One `[[army]]` table. `size` is its `count` or `food` line.
pub fn army(team: u8, caste: &str, size: &str, start: &str, at: [f32; 2], toward: [f32; 2]) -> String {
    format!("[[army]]\nteam = {team}\ncaste = '{caste}'\n{size}\nstart = '{start}'\nat = {at:?}\ntoward = {toward:?}\n")
}
