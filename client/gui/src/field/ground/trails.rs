//! Paths that wear in where ants walk, and stains where they die. Both grow over when they have gone.

use antfront_sim::{TICKS_PER_SECOND, World};
use bevy::math::Vec2;

use crate::field::units::place;

const SAMPLE_TICKS: u32 = 5;
const NEAR_TICKS: u32 = 15 * TICKS_PER_SECOND;
const GUESSED_TICKS: u32 = 30;
const SHOW_TICKS: u32 = 20;
/// Ant-ticks on one texel that wear it half-way.
const HALF_WORN: f32 = 130.0;
const HALF_LIFE_TICKS: f32 = 50.0 * TICKS_PER_SECOND as f32;

/// Deaths on one texel that stain it half-way.
const HALF_STAINED: f32 = 2.0;
const STAIN_HALF_LIFE_TICKS: f32 = 150.0 * TICKS_PER_SECOND as f32;

#[derive(Clone)]
pub struct Trails {
    half_size: Vec2,
    width: usize,
    height: usize,
    /// Ant-ticks on each texel, top row first.
    footfall: Vec<f32>,
    deaths: Vec<f32>,
    sampled_tick: u32,
    shown_tick: u32,
}

impl Trails {
    pub fn new(half_size: Vec2, width: usize, height: usize) -> Self {
        let (footfall, deaths) = (vec![0.0; width * height], vec![0.0; width * height]);
        Self { half_size, width, height, footfall, deaths, sampled_tick: 0, shown_tick: 0 }
    }

    /// Carries on from another moment, with the paths as they are if that is near. If not, the ground is
    /// guessed to be worn where the ants now are.
    pub fn jump_to(&mut self, world: &World) {
        let tick = world.tick();
        if tick.abs_diff(self.sampled_tick) > NEAR_TICKS {
            self.footfall.fill(0.0);
            self.deaths.fill(0.0);
            self.add_footfall(world, GUESSED_TICKS);
        }
        (self.sampled_tick, self.shown_tick) = (tick, tick);
    }

    /// Returns whether it is time to show the change.
    pub fn tread(&mut self, world: &World) -> bool {
        let ticks = world.tick().saturating_sub(self.sampled_tick);
        let is_over = world.outcome().is_some();
        if ticks < if is_over { 1 } else { SAMPLE_TICKS } {
            return false;
        }
        self.sampled_tick = world.tick();
        self.add_footfall(world, ticks.min(8 * SAMPLE_TICKS));
        let unshown = world.tick() - self.shown_tick;
        // The last tick is shown too, for the ruin of a nest.
        let due = unshown >= SHOW_TICKS || is_over;
        if due {
            self.shown_tick = world.tick();
            let left = 0.5_f32.powf(unshown as f32 / HALF_LIFE_TICKS);
            self.footfall.iter_mut().for_each(|footfall| *footfall *= left);
            let left = 0.5_f32.powf(unshown as f32 / STAIN_HALF_LIFE_TICKS);
            self.deaths.iter_mut().for_each(|deaths| *deaths *= left);
        }
        due
    }

    pub fn stain(&mut self, at: Vec2) {
        let texel = self.texel(at);
        for row in [texel - self.width, texel, texel + self.width] {
            self.deaths[row - 1..=row + 1].iter_mut().for_each(|deaths| *deaths += 0.3);
        }
        self.deaths[texel] += 0.7;
    }

    fn add_footfall(&mut self, world: &World, ticks: u32) {
        for ant in world.ants() {
            let texel = self.texel(place(ant.at));
            self.footfall[texel] += ticks as f32;
            for beside in [texel - 1, texel + 1, texel - self.width, texel + self.width] {
                self.footfall[beside] += ticks as f32 * 0.45;
            }
        }
    }

    /// From 0 to 1.
    pub fn wear_at(&self, at: Vec2) -> f32 {
        wear(self.footfall[self.texel(at)])
    }

    /// Each texel's wear and stain.
    pub fn marks(&self) -> impl Iterator<Item = (f32, f32)> {
        self.footfall
            .iter()
            .zip(&self.deaths)
            .map(|(&footfall, &deaths)| (wear(footfall), deaths / (deaths + HALF_STAINED)))
    }

    /// Never one on the border, so that it has four neighbours.
    fn texel(&self, at: Vec2) -> usize {
        let share = Vec2::new(at.x, -at.y) / self.half_size * 0.5 + 0.5;
        let column = ((share.x * self.width as f32) as usize).clamp(1, self.width - 2);
        let row = ((share.y * self.height as f32) as usize).clamp(1, self.height - 2);
        row * self.width + column
    }
}

fn wear(footfall: f32) -> f32 {
    footfall / (footfall + HALF_WORN)
}

#[cfg(test)]
mod tests {
    use antfront_sim::{MapKind, Rules, Setup, TeamId, TickInputs};

    use super::*;

    #[test]
    fn a_path_wears_in_where_workers_walk_and_a_far_jump_clears_it() {
        let setup = Setup::generate(Rules::default(), MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1);
        let mut world = World::new(setup.unwrap()).unwrap();
        let start = world.clone();
        let mut trails = Trails::new(place(world.map().half_size), 300, 220);
        for _ in 0..20 * TICKS_PER_SECOND {
            world.step(&TickInputs::default());
            trails.tread(&world);
        }
        let to_seeds = place(world.map().nests[0]).midpoint(place(world.map().sites[0].at));
        assert!(trails.wear_at(to_seeds) > 0.3, "{}", trails.wear_at(to_seeds));
        assert_eq!(trails.wear_at(Vec2::ZERO), 0.0);
        trails.jump_to(&world);
        assert!(trails.wear_at(to_seeds) > 0.3);
        trails.jump_to(&start);
        assert_eq!(trails.wear_at(to_seeds), 0.0);
    }
}
