//! A world that the window steps by itself, with no server: the menu's battle, the tutorial and the lab.

use std::sync::Arc;
use std::time::Duration;

use antfront_sim::{Event, TICKS_PER_SECOND, TickInputs, World};

use super::scene::{Role, Scene};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

pub struct LocalWorld {
    world: Arc<World>,
    since_tick: Duration,
    unshown: Vec<Event>,
}

impl LocalWorld {
    pub fn new(world: World) -> Self {
        Self { world: Arc::new(world), since_tick: Duration::ZERO, unshown: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Carries on with another world in place of this one.
    pub fn replace(&mut self, world: World) {
        self.world = Arc::new(world);
    }

    /// Steps once for every tick that `elapsed` completes.
    pub fn advance(&mut self, elapsed: Duration, mut inputs: impl FnMut(&World) -> TickInputs) {
        self.since_tick += elapsed;
        while self.since_tick >= TICK && self.world.outcome().is_none() {
            self.since_tick -= TICK;
            let inputs = inputs(&self.world);
            Arc::make_mut(&mut self.world).step(&inputs);
            self.unshown.extend_from_slice(self.world.events());
        }
    }

    pub fn show(&mut self, scene: &mut Scene, role: Role) {
        scene.world = Some(self.world.clone());
        scene.fraction = self.since_tick.div_duration_f32(TICK).min(1.0);
        scene.events.append(&mut self.unshown);
        scene.role = role;
    }
}
