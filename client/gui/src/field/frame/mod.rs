//! Turns a world into the sprites of one frame. Nothing here touches the graphics card.

mod ants;
mod creatures;
mod effects;
mod holdings;
mod layers;
mod overview;
mod places;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use super::camera::FieldCamera;
use super::ground::Ground;
use super::units::calm;
use crate::model::scene::{Cut, Scene};
use crate::model::settings::Settings;
use ants::Gaits;
use creatures::Creatures;
use effects::Effects;
use holdings::Holdings;
pub use layers::Frame;
use layers::Moment;
use overview::Overview;

/// Litter shorter than this many points is left out, in full and in low detail.
const LEAST_LITTER: [f32; 2] = [3.5, 6.0];

pub fn plugin(app: &mut App) {
    app.init_resource::<Frame>().init_resource::<Composer>();
    // After the interface has moved the camera, so that labels stay on what they name.
    app.add_systems(PostUpdate, compose.in_set(Compose).after(EguiPostUpdateSet::EndPass));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Compose;

/// What is remembered from frame to frame.
#[derive(Resource, Clone, Default)]
pub struct Composer {
    holdings: Holdings,
    gaits: Gaits,
    overview: Overview,
    creatures: Creatures,
    effects: Effects,
}

impl Composer {
    pub fn compose(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        ground: &Ground,
        camera: &FieldCamera,
        settings: &Settings,
    ) {
        frame.litter.clear();
        frame.lying.clear();
        frame.standing.clear();
        let Some(world) = &scene.world else { return };
        let moment = Moment {
            world,
            colours: scene.colours,
            fraction: scene.fraction.clamp(0.0, 1.0),
            seconds: scene.seconds(),
            seen: camera.seen(),
            zoom: camera.zoom(),
            low_detail: settings.low_detail,
            reduced_motion: settings.reduced_motion,
        };
        let calm = calm(moment.zoom);
        let least_litter = LEAST_LITTER[usize::from(settings.low_detail)] * (0.5 + calm) / moment.zoom;
        frame.litter.extend(ground.litter(moment.seen, least_litter, 1.0 - 0.75 * calm));
        self.holdings.add(frame, &moment);
        places::add(frame, &moment, ground.biome);
        self.effects.note(&scene.events, &moment);
        if overview::suits(&moment) {
            self.overview.add_crowds(frame, &moment);
            return self.creatures.add(frame, &moment);
        }
        self.effects.add_bodies(frame, &moment);
        self.gaits.add_ants(frame, &moment);
        self.creatures.add(frame, &moment);
        self.effects.add_bursts(frame, &moment);
    }
}

fn compose(
    scene: Res<Scene>,
    cut: Res<Cut>,
    ground: Option<Res<Ground>>,
    camera: Res<FieldCamera>,
    settings: Res<Settings>,
    mut composer: ResMut<Composer>,
    mut frame: ResMut<Frame>,
) {
    if *cut != Cut::None {
        *composer = Composer::default();
    }
    if let Some(ground) = ground {
        composer.compose(&mut frame, &scene, &ground, &camera, &settings);
    }
}
