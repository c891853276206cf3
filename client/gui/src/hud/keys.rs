//! Playing by keyboard.

use antfront_sim::{Caste, World};
use bevy::prelude::*;
use bevy_egui::egui;

use super::controls::Controls;
use super::targets::Group;
use crate::field::battle;
use crate::model::scene::Role;
use crate::model::scene::Step;
use crate::model::settings::Action;
use crate::model::{Keys, Tap};

pub const PAN_POINTS_PER_SECOND: f32 = 900.0;
const ZOOM_PER_SECOND: f32 = 6.0;
/// A tap moves the camera for this long, even if the key is up again before the frame.
const TAP_SECONDS: f32 = 0.05;
const CAMERA: [Action; 6] =
    [Action::PanUp, Action::PanDown, Action::PanLeft, Action::PanRight, Action::ZoomIn, Action::ZoomOut];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(Step::React));
}

fn read_keys(mut keys: Keys, mut controls: Controls) {
    let taps = keys.taps();
    let Some(world) = controls.scene.world.clone().filter(|_| controls.scene.role != Role::Backdrop) else { return };
    for tap in taps {
        act(&mut controls, &world, tap);
    }
    let seconds = controls.time.delta_secs().min(0.2);
    for action in CAMERA.into_iter().filter(|&action| keys.held(action)) {
        move_camera(&mut controls, action, seconds);
    }
}

fn act(controls: &mut Controls, world: &World, Tap { action, shift }: Tap) {
    match action {
        Action::Door(caste) if shift => controls.select(Some(Group::Chamber(caste))),
        Action::Door(caste) => controls.toggle_door(caste),
        Action::Feed(caste) => controls.step_mix(caste, !shift),
        Action::ShutAll => controls.shut_fighters_in(),
        Action::NextChamber => {
            let next = controls.selection.group.map_or(0, |group| group.caste().index() + 1);
            controls.select(Caste::ALL.get(next).copied().map(Group::Chamber));
        }
        Action::SendAll if controls.selection.group != Some(Group::Fighters) => controls.select(Some(Group::Fighters)),
        Action::Dig if controls.selection.group != Some(Group::Diggers) => controls.select(Some(Group::Diggers)),
        Action::PreviousTarget => controls.step_target(-1),
        Action::NextTarget => controls.step_target(1),
        Action::Send | Action::SendAll | Action::Dig => {
            if let Some(target) = controls.selection.group.and(controls.selection.target) {
                controls.choose(target);
            }
        }
        Action::Cancel => controls.select(None),
        Action::NextNest => controls.show_next_nest(world),
        Action::Home => controls.go_home(world),
        Action::Overview => controls.toggle_overview(world),
        Action::JumpToAlert => {
            let battle = battle::largest(world).map(|battle| battle.centre);
            if let Some(place) = controls.alerts.place_to_jump_to(controls.time.elapsed_secs(), battle) {
                controls.camera.look_at(place);
            }
        }
        Action::Follow if controls.scene.player().is_none() => controls.camera.toggle_following(),
        Action::Ping => controls.ping(controls.camera.pointer.unwrap_or(controls.camera.centre())),
        _ => move_camera(controls, action, TAP_SECONDS),
    }
}

fn move_camera(controls: &mut Controls, action: Action, seconds: f32) {
    let (camera, points) = (&mut controls.camera, PAN_POINTS_PER_SECOND * seconds);
    match action {
        Action::PanUp => camera.drag(egui::vec2(0.0, points)),
        Action::PanDown => camera.drag(egui::vec2(0.0, -points)),
        Action::PanLeft => camera.drag(egui::vec2(points, 0.0)),
        Action::PanRight => camera.drag(egui::vec2(-points, 0.0)),
        Action::ZoomIn => camera.zoom_in(ZOOM_PER_SECOND.powf(seconds)),
        Action::ZoomOut => camera.zoom_in(ZOOM_PER_SECOND.powf(-seconds)),
        _ => {}
    }
}
