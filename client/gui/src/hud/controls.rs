//! Everything that a player can do, whether by key, pointer or finger.

use std::sync::Arc;

use antfront_sim::{Caste, ColonyId, Command, Order, World};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::alerts::Alerts;
use super::orders::{GivenOrders, Target, destinations};
use crate::field::FieldCamera;
use crate::field::units::{place, point};
use crate::model::Notices;
use crate::model::Sound;
use crate::model::scene::Step;
use crate::model::scene::{Cut, Ordered, PingAsked, Scene};
use crate::model::settings::Settings;

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>().add_systems(Update, keep_up.in_set(Step::KeepUp));
}

/// What the player has in hand.
#[derive(Resource)]
pub struct Selection {
    /// The chamber that is waiting for a destination.
    pub chamber: Option<Caste>,
    /// Whose nest the cut-away shows.
    pub nest: ColonyId,
    /// The destination under the keyboard's cursor or the pointer.
    pub(super) target: Option<Target>,
    /// The next click on the field pings.
    pub(super) pinging: bool,
    /// The last place that a chamber was sent to, and when, in real seconds.
    pub(super) sent: Option<(Target, f32)>,
    orders: GivenOrders,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            chamber: None,
            nest: ColonyId(0),
            target: None,
            pinging: false,
            sent: None,
            orders: GivenOrders::default(),
        }
    }
}

fn keep_up(scene: Res<Scene>, cut: Res<Cut>, mut selection: ResMut<Selection>) {
    if *cut == Cut::Match {
        *selection = Selection { nest: scene.player().unwrap_or(ColonyId(0)), ..default() };
    }
    if let (Some(world), Some(colony)) = (&scene.world, scene.player()) {
        selection.orders.release_latches(world, colony, scene.connection.map_or(0, |connection| connection.rtt_ms));
        selection.chamber.take_if(|_| !world.colony(colony).is_alive() || world.outcome().is_some());
    }
}

#[derive(SystemParam)]
pub struct Controls<'w> {
    pub scene: Res<'w, Scene>,
    pub settings: Res<'w, Settings>,
    pub camera: ResMut<'w, FieldCamera>,
    pub selection: ResMut<'w, Selection>,
    pub alerts: Res<'w, Alerts>,
    pub time: Res<'w, Time<Real>>,
    notices: ResMut<'w, Notices>,
    ordered: MessageWriter<'w, Ordered>,
    pings: MessageWriter<'w, PingAsked>,
    sounds: MessageWriter<'w, Sound>,
}

impl Controls<'_> {
    /// The world and the player's colony, while there are orders to give.
    pub fn commander(&self) -> Option<(Arc<World>, ColonyId)> {
        let (world, colony) = self.scene.world.clone().zip(self.scene.player())?;
        (world.colony(colony).is_alive() && world.outcome().is_none()).then_some((world, colony))
    }

    /// The player's own orders count from the moment that they are given.
    pub fn order(&self, world: &World, colony: ColonyId, chamber: Caste) -> Order {
        match self.scene.player() {
            Some(player) if player == colony => self.selection.orders.order(world, colony, chamber),
            _ => world.colony(colony).chambers[chamber].order,
        }
    }

    pub fn feeds(&self, world: &World, colony: ColonyId) -> Caste {
        match self.scene.player() {
            Some(player) if player == colony => self.selection.orders.feeds(world, colony),
            _ => world.colony(colony).feeds,
        }
    }

    pub fn usual_target(&self, world: &World, colony: ColonyId, chamber: Caste) -> Target {
        self.selection.orders.usual_target(world, colony, chamber)
    }

    pub fn toggle_door(&mut self, chamber: Caste) {
        self.give(|orders, world, colony| Some(orders.toggle(world, colony, chamber)));
    }

    pub fn shut_fighters_in(&mut self) {
        for chamber in Caste::ALL.into_iter().filter(|&caste| caste != Caste::Worker) {
            self.give(|_, _, _| Some(Command::Door { chamber, toward: None }));
        }
    }

    pub fn feed_chamber(&mut self, chamber: Caste) {
        self.give(|orders, world, colony| orders.feed_chamber(world, colony, chamber));
    }

    pub fn select(&mut self, chamber: Option<Caste>) {
        self.selection.pinging = false;
        let Some((world, colony)) = self.commander() else { return };
        self.selection.target = chamber.map(|chamber| self.usual_target(&world, colony, chamber));
        (self.selection.chamber, self.selection.nest) = (chamber, colony);
        self.sounds.write(Sound::Click);
    }

    /// Moves the keyboard's cursor along the selected chamber's destinations.
    pub fn step_target(&mut self, step: isize) {
        let Some(((world, colony), chamber)) = self.commander().zip(self.selection.chamber) else { return };
        let targets = destinations(&world, colony, chamber);
        let now = targets.iter().position(|&target| Some(target) == self.selection.target);
        let next = now.map_or(0, |now| (now as isize + step).rem_euclid(targets.len() as isize) as usize);
        self.selection.target = targets.get(next).copied();
    }

    /// A place was clicked. With no chamber in hand, food calls the workers and a nest is looked into.
    pub fn choose(&mut self, target: Target) {
        let chamber = match (self.selection.chamber.take(), target) {
            (Some(chamber), _) => chamber,
            (None, Target::Site(_)) => Caste::Worker,
            (None, Target::Nest(nest)) => return self.selection.nest = nest,
        };
        self.give(|orders, world, colony| Some(orders.send(world, colony, chamber, target)));
    }

    pub fn show_next_nest(&mut self, world: &World) {
        self.selection.chamber = None;
        self.selection.nest = ColonyId((self.selection.nest.0 + 1) % world.colonies().len().max(1) as u8);
    }

    /// The player's nest, or the one being watched.
    pub fn home(&self, world: &World) -> Vec2 {
        let colony = self.scene.player().unwrap_or(self.selection.nest);
        world.map().nests.get(colony.index()).map_or(Vec2::ZERO, |&nest| place(nest))
    }

    pub fn toggle_overview(&mut self, world: &World) {
        let home = self.home(world);
        self.camera.toggle_overview(home);
    }

    pub fn go_home(&mut self, world: &World) {
        let home = self.home(world);
        self.camera.go_home(home);
        self.selection.nest = self.scene.player().unwrap_or(self.selection.nest);
    }

    pub fn ping(&mut self, at: Vec2) {
        self.selection.pinging = false;
        if let Some((world, _)) = self.scene.world.as_ref().zip(self.scene.player()) {
            let half_size = place(world.map().half_size);
            self.pings.write(PingAsked(point(at.clamp(-half_size, half_size))));
        }
    }

    fn give(&mut self, command: impl FnOnce(&GivenOrders, &World, ColonyId) -> Option<Command>) {
        let Some((world, colony)) = self.commander() else { return };
        let Some(command) = command(&self.selection.orders, &world, colony) else { return };
        self.selection.nest = colony;
        if let Err(refusal) = world.check(colony, command) {
            return self.notices.warn(refusal.to_string());
        }
        let (before, after) = (Target::of(self.order(&world, colony, command.chamber())), Target::of(command.order()));
        if before != after {
            self.selection.sent = after.map(|target| (target, self.time.elapsed_secs()));
        }
        self.sounds.write(match (before, after) {
            (_, None) => Sound::DoorShut,
            (None, Some(_)) => Sound::DoorOpen,
            (Some(_), Some(_)) => Sound::Confirm,
        });
        self.selection.orders.latch(&world, colony, command);
        self.ordered.write(Ordered(command));
    }
}
