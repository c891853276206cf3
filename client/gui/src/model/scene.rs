//! What to show, and the messages that pass between the field and the rest of the window.

use std::sync::Arc;

use antfront_client_core::story::Story;
use antfront_format::protocol::Colours;
use antfront_sim::{ColonyId, Command, Event, Map, Point, TICKS_PER_SECOND, World};
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::Stage;
use crate::theme;

/// A longer step between two frames is a seek or a rejoin, not fast play.
const LONGEST_STEP_TICKS: u32 = 20 * TICKS_PER_SECOND;

const LONGEST_AFTERMATH_SECONDS: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Scene>()
        .init_resource::<Cut>()
        .add_message::<Ordered>()
        .add_message::<PingAsked>()
        .add_message::<PingShown>()
        .add_message::<LookAt>()
        .configure_sets(Update, (Step::Notice, Step::KeepUp, Step::React).chain().in_set(Stage::Field))
        .add_systems(Update, (notice_cuts, time_aftermath).in_set(Step::Notice))
        .add_systems(Last, |mut scene: ResMut<Scene>| scene.events.clear());
}

/// The steps of `Stage::Field` in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Is this still the same match, and still going forward?
    Notice,
    /// What was kept of another match or moment is dropped.
    KeepUp,
    React,
}

#[derive(Resource, Default)]
pub struct Scene {
    pub world: Option<Arc<World>>,
    /// How far the ants are through their last step, from 0 to 1.
    pub fraction: f32,
    /// Those of every step since the last frame. It is emptied at the end of each frame.
    pub events: Vec<Event>,
    pub role: Role,
    /// One for each colony. A colony without one goes by its colour.
    pub names: Vec<String>,
    pub colours: Colours,
    /// In a replay it runs ahead of the world.
    pub story: Option<Arc<Story>>,
    /// The seconds since the world's last tick, once the match is over. A queen takes a while to die.
    pub aftermath: f32,
    /// How many times as fast as usual the player has made a skirmish.
    pub hurry: Option<f32>,
    pub connection: Option<ConnectionStatus>,
    /// Points to leave free at the foot of the screen, for a bar of the screen's own.
    pub footer: f32,
    /// Points to leave free at the right, for a panel of the screen's own. On an upright phone they are at the foot.
    pub sidebar: f32,
    /// Points at the top of a phone's field that a card of the screen's own hides. The camera frames its shots below.
    pub card: f32,
}

impl Scene {
    pub fn name(&self, colony: ColonyId) -> &str {
        self.names.get(colony.index()).map_or(theme::colony_name(self.colours, colony), String::as_str)
    }

    pub fn colour(&self, colony: ColonyId) -> Color32 {
        theme::colony_colour(self.colours, colony)
    }

    pub fn player(&self) -> Option<ColonyId> {
        if let Role::Player(colony) = self.role { Some(colony) } else { None }
    }

    /// Whether there are nests to show round the field.
    pub fn has_panels(&self) -> bool {
        self.role != Role::Backdrop && self.world.as_ref().is_some_and(|world| !world.colonies().is_empty())
    }

    /// Game time, which stands still in a pause.
    pub fn seconds(&self) -> f32 {
        let ticks = self.world.as_ref().map_or(0.0, |world| world.tick() as f32 + self.fraction);
        ticks / TICKS_PER_SECOND as f32 + self.aftermath
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// Behind a menu: no controls, and a camera that follows the fight.
    #[default]
    Backdrop,
    Player(ColonyId),
    /// Sees any nest, and gives no orders.
    Watcher,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConnectionStatus {
    pub rtt_ms: u32,
    pub quality: Quality,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    Good,
    Fair,
    Poor,
}

/// The player gave a command, and the world would accept it.
#[derive(Message)]
pub struct Ordered(pub Command);

/// The player points the team to a place.
#[derive(Message)]
pub struct PingAsked(pub Point);

#[derive(Message)]
pub struct PingShown {
    pub at: Point,
    pub by: ColonyId,
}

/// Glides the camera to a place.
#[derive(Message)]
pub struct LookAt(pub Point);

/// Whether this frame goes on from the one before, or jumps. A jump to another match is also one in time.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Cut {
    #[default]
    None,
    /// Another moment of the same match.
    Time,
    /// Another match, or another part in it.
    Match,
}

fn time_aftermath(time: Res<Time>, mut scene: ResMut<Scene>) {
    let is_over = scene.world.as_ref().is_some_and(|world| world.outcome().is_some());
    scene.aftermath = if is_over { (scene.aftermath + time.delta_secs()).min(LONGEST_AFTERMATH_SECONDS) } else { 0.0 };
}

struct Shown {
    map: Map,
    seed: u64,
    role: Role,
    tick: u32,
}

fn notice_cuts(scene: Res<Scene>, mut cut: ResMut<Cut>, mut shown: Local<Option<Shown>>) {
    let Some(world) = &scene.world else {
        (*cut, *shown) = (Cut::None, None);
        return;
    };
    let (seed, tick) = (world.setup().seed, world.tick());
    // A player who is out watches on, and results are shown over the match's last view. Neither is a cut.
    let same_part = |shown: &Shown| match (shown.role, scene.role) {
        (_, Role::Backdrop) | (Role::Player(_), Role::Watcher) => true,
        (before, now) => before == now,
    };
    match &mut *shown {
        Some(shown) if shown.seed == seed && same_part(shown) && shown.map == *world.map() => {
            *cut = if (shown.tick..shown.tick + LONGEST_STEP_TICKS).contains(&tick) { Cut::None } else { Cut::Time };
            (shown.tick, shown.role) = (tick, scene.role);
        }
        _ => (*cut, *shown) = (Cut::Match, Some(Shown { map: world.map().clone(), seed, role: scene.role, tick })),
    }
}
