//! A world that the window steps by itself, with no server: the menu's battle, the tutorial and the lab.

use std::time::Duration;

use antfront_client_core::Spares;
use antfront_sim::{Event, TICKS_PER_SECOND, TickInputs, World};

use super::scene::{Role, Scene};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

pub struct LocalWorld {
    world: World,
    /// The copies that the field draws from.
    shown: Spares<World>,
    /// Whether the world differs from the last copy.
    has_changed: bool,
    since_tick: Duration,
    unshown: Vec<Event>,
}

impl LocalWorld {
    pub fn new(world: World) -> Self {
        Self { world, shown: Spares::default(), has_changed: true, since_tick: Duration::ZERO, unshown: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Carries on with another world in place of this one.
    pub fn replace(&mut self, world: World) {
        (self.world, self.has_changed) = (world, true);
    }

    /// Steps once for every tick that `elapsed` completes.
    pub fn advance(&mut self, elapsed: Duration, mut inputs: impl FnMut(&World) -> TickInputs) {
        self.since_tick += elapsed;
        while self.since_tick >= TICK && self.world.outcome().is_none() {
            self.since_tick -= TICK;
            let inputs = inputs(&self.world);
            self.world.step(&inputs);
            self.has_changed = true;
            self.unshown.extend_from_slice(self.world.events());
        }
    }

    pub fn show(&mut self, scene: &mut Scene, role: Role) {
        if std::mem::take(&mut self.has_changed) || scene.world.is_none() {
            scene.world = Some(self.shown.copy(&self.world));
        }
        scene.fraction = self.since_tick.div_duration_f32(TICK).min(1.0);
        scene.events.append(&mut self.unshown);
        scene.role = role;
    }
}
