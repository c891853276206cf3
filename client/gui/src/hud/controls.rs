//! Everything that a player can do, whether by key, pointer or finger.

use std::sync::Arc;

use antfront_sim::{Caste, ColonyId, Command, Order, SiteId, SiteKind, World};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::alerts::Alerts;
use super::mix::Mix;
use super::orders::GivenOrders;
use super::targets::{Group, Target, can_dig, owner_of_heap};
use crate::field::FieldCamera;
use crate::field::units::{place, point};
use crate::model::scene::Step;
use crate::model::scene::{Cut, Ordered, PingAsked, Scene};
use crate::model::settings::Settings;
use crate::model::{Layout, Notices, Sound};

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>().add_systems(Update, keep_up.in_set(Step::KeepUp));
}

/// What the player has in hand.
#[derive(Resource)]
pub struct Selection {
    /// Those who are waiting for a destination.
    pub(super) group: Option<Group>,
    /// Whose nest the cut-away shows. A player's is always their own.
    pub nest: ColonyId,
    /// The nest that is shown small, over the field.
    pub(super) beside: Option<ColonyId>,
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
            group: None,
            nest: ColonyId(0),
            beside: None,
            target: None,
            pinging: false,
            sent: None,
            orders: GivenOrders::default(),
        }
    }
}

fn keep_up(
    (scene, cut, layout): (Res<Scene>, Res<Cut>, Res<Layout>),
    mut selection: ResMut<Selection>,
    mut ordered: MessageWriter<Ordered>,
) {
    if *cut == Cut::Match {
        let nest = scene.player().unwrap_or(ColonyId(0));
        let is_duel = scene.world.as_ref().is_some_and(|it| it.colonies().len() == 2 && it.challenge().is_none());
        let beside = (is_duel && !layout.is_phone()).then(|| ColonyId(1 - nest.0));
        *selection = Selection { nest, beside, ..default() };
    }
    if let (Some(world), Some(colony)) = (&scene.world, scene.player()) {
        selection.orders.release_latches(world, colony, scene.connection.map_or(0, |connection| connection.rtt_ms));
        if world.colony(colony).is_alive() && world.outcome().is_none() {
            ordered.write_batch(selection.orders.automatic_commands(world, colony).into_iter().map(Ordered));
        } else {
            selection.group = None;
        }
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

    /// Of another colony, only the chamber that it is feeding is known.
    pub fn mix(&self, world: &World, colony: ColonyId) -> Mix {
        match self.scene.player() {
            Some(player) if player == colony => self.selection.orders.mix(world, colony),
            _ => Mix::only(world.colony(colony).feeds),
        }
    }

    pub fn usual_target(&self, world: &World, colony: ColonyId, chamber: Caste) -> Target {
        self.selection.orders.usual_target(world, colony, chamber)
    }

    pub fn toggle_door(&mut self, chamber: Caste) {
        self.give(|orders, world, colony| Some(orders.toggle(world, colony, chamber)));
    }

    pub fn shut_fighters_in(&mut self) {
        for chamber in Caste::FIGHTERS {
            self.give(|_, _, _| Some(Command::Door { chamber, toward: None }));
        }
    }

    /// Gives a chamber one share more of the food, or one fewer.
    pub fn step_mix(&mut self, chamber: Caste, is_up: bool) {
        self.give(|orders, world, colony| orders.step_mix(world, colony, chamber, is_up));
    }

    pub fn select(&mut self, group: Option<Group>) {
        self.selection.pinging = false;
        let Some((world, colony)) = self.commander() else { return };
        if group == Some(Group::Diggers) && !can_dig(&world, colony) {
            return self.notices.warn("No more chambers can be dug in this match.".to_owned());
        }
        let usual = group.map(|group| self.usual_target(&world, colony, group.caste()));
        self.selection.target = match usual {
            Some(Target::Nest(_) | Target::Site(_)) if group == Some(Group::Diggers) => {
                Group::Diggers.destinations(&world, colony).first().copied()
            }
            Some(Target::Dig(heap, _)) if group != Some(Group::Diggers) => Some(Target::Site(heap)),
            usual => usual,
        };
        self.selection.group = group;
        self.sounds.write(Sound::Click);
    }

    /// Takes a group in hand, or puts it down.
    pub fn toggle_selection(&mut self, group: Group) {
        self.select((self.selection.group != Some(group)).then_some(group));
    }

    /// Moves the keyboard's cursor along the selected group's destinations.
    pub fn step_target(&mut self, step: isize) {
        let Some(((world, colony), group)) = self.commander().zip(self.selection.group) else { return };
        let targets = group.destinations(&world, colony);
        let now = targets.iter().position(|&target| Some(target) == self.selection.target);
        let next = now.map_or(0, |now| (now as isize + step).rem_euclid(targets.len() as isize) as usize);
        self.selection.target = targets.get(next).copied();
    }

    /// A place was clicked. With nobody in hand, a nest is looked into.
    pub fn choose(&mut self, target: Target) {
        match (self.selection.group.take(), target) {
            (Some(Group::Fighters), _) => self.send_fighters(target),
            (Some(Group::Chamber(chamber)), _) if chamber != Caste::Worker => _ = self.send(chamber, target),
            (Some(Group::Chamber(_)), Target::Site(site)) => self.send_workers(site),
            (Some(Group::Chamber(_)), _) | (_, Target::Dig(..)) => _ = self.send(Caste::Worker, target),
            (_, Target::Site(site)) => self.call_to(site),
            (_, Target::Nest(nest)) => self.look_into(nest),
        }
    }

    /// Food calls the workers at once. A herd or a creature takes the fighters in hand, and a second click sends them,
    /// since that cannot be taken back.
    fn call_to(&mut self, site: SiteId) {
        let Some(world) = self.scene.world.clone() else { return };
        match owner_of_heap(&world, site) {
            Some(owner) if Some(owner) != self.scene.player() => self.look_into(owner),
            _ if is_for_fighters(&world, site) => {
                self.select(Some(Group::Fighters));
                self.selection.target = self.selection.group.map(|_| Target::Site(site));
            }
            _ => self.send_workers(site),
        }
    }

    /// At their own spoil heap, they must first be told which chamber to dig.
    fn send_workers(&mut self, site: SiteId) {
        match self.commander().filter(|(world, colony)| world.dig_site(*colony) == Some(site)) {
            Some(_) => self.select(Some(Group::Diggers)),
            None => _ = self.send(Caste::Worker, Target::Site(site)),
        }
    }

    fn send(&mut self, chamber: Caste, target: Target) -> bool {
        self.give(|orders, world, colony| Some(orders.send(world, colony, chamber, target)))
    }

    fn send_fighters(&mut self, target: Target) {
        let Some((world, colony)) = self.commander() else { return };
        let mut waiting = Caste::FIGHTERS.to_vec();
        waiting.retain(|&caste| !world.colony(colony).chambers[caste].inside.is_empty());
        if waiting.is_empty() {
            self.notices.warn("No fighters are at home.".to_owned());
        }
        for chamber in waiting {
            if !self.send(chamber, target) {
                return;
            }
            self.selection.orders.shut_when_empty(chamber);
        }
    }

    /// For a player, that nest opens beside their own, or closes if it was open. For a watcher it becomes the main
    /// nest, and the one that was moves beside it.
    pub fn look_into(&mut self, nest: ColonyId) {
        let Selection { nest: shown, beside, .. } = &mut *self.selection;
        *beside = match self.scene.player() {
            _ if nest == *shown => *beside,
            Some(_) => Some(nest).filter(|_| *beside != Some(nest)),
            None => Some(std::mem::replace(shown, nest)),
        };
    }

    pub fn show_next_nest(&mut self, world: &World) {
        let last = self.scene.player().and(self.selection.beside).unwrap_or(self.selection.nest);
        let next = ColonyId((last.0 + 1) % world.colonies().len().max(1) as u8);
        self.selection.beside.take_if(|_| self.scene.player().is_some());
        self.look_into(next);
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
    }

    pub fn ping(&mut self, at: Vec2) {
        self.selection.pinging = false;
        if let Some((world, _)) = self.scene.world.as_ref().zip(self.scene.player()) {
            let half_size = place(world.map().half_size);
            self.pings.write(PingAsked(point(at.clamp(-half_size, half_size))));
        }
    }

    /// Says whether the command was given.
    fn give(&mut self, command: impl FnOnce(&mut GivenOrders, &World, ColonyId) -> Option<Command>) -> bool {
        let Some((world, colony)) = self.commander() else { return false };
        let Some(command) = command(&mut self.selection.orders, &world, colony) else { return false };
        if let Err(refusal) = world.check(colony, command) {
            self.notices.warn(refusal.to_string());
            return false;
        }
        let (before, after) =
            (Target::of(&world, self.order(&world, colony, command.chamber())), Target::of(&world, command.order()));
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
        true
    }
}

/// Whether a site has nothing for workers until fighters have been there.
pub fn is_for_fighters(world: &World, site: SiteId) -> bool {
    world.map().sites[site.index()].kind == SiteKind::Herd
        || (world.creature_at(site).is_some() && !world.site_yields(site))
}
