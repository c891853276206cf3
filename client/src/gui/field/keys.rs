//! Playing by keyboard.

use antfront_shared::Caste;
use bevy::prelude::*;
use bevy_egui::egui;

use super::Step;
use super::controls::Controls;
use super::scene::Role;
use crate::gui::Focus;
use crate::gui::settings::Action;

pub const PAN_POINTS_PER_SECOND: f32 = 900.0;
/// A tap counts as this long, even if the key is up again before the frame.
const TAP_SECONDS: f32 = 0.04;
const ZOOM_PER_SECOND: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(Step::React));
}

fn read_keys(keyboard: Res<ButtonInput<KeyCode>>, focus: Res<Focus>, mut controls: Controls) {
    let Some(world) = controls.scene.world.clone() else { return };
    if !focus.keys_free || controls.scene.role == Role::Backdrop {
        return;
    }
    let keys = controls.settings.keys.clone();
    let tapped = |action| keys.just_pressed(action, &keyboard);
    let shift = keyboard.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);

    for caste in Caste::ALL {
        match tapped(Action::Door(caste)) {
            true if shift => controls.select(Some(caste)),
            true => controls.toggle_door(caste),
            false => {}
        }
        if tapped(Action::Feed(caste)) {
            controls.feed(caste);
        }
    }
    if tapped(Action::ShutAll) {
        controls.shut_fighters_in();
    }
    if tapped(Action::NextChamber) {
        let next = controls.selection.chamber.map_or(0, |chamber| chamber.index() + 1);
        controls.select(Caste::ALL.get(next).copied());
    }
    for (action, step) in [(Action::PreviousTarget, -1), (Action::NextTarget, 1)] {
        if tapped(action) {
            controls.step_target(step);
        }
    }
    if let Some(target) =
        controls.selection.target.filter(|_| tapped(Action::Send) && controls.selection.chamber.is_some())
    {
        controls.choose(target);
    }
    if tapped(Action::Cancel) {
        controls.select(None);
    }
    if tapped(Action::NextNest) {
        controls.show_next_nest(&world);
    }

    let home = controls.home(&world);
    if tapped(Action::Home) {
        controls.view.go_home(home);
        controls.selection.nest = controls.scene.player().unwrap_or(controls.selection.nest);
    }
    if tapped(Action::Overview) {
        controls.view.toggle_overview(home);
    }
    if let Some(place) = controls.alerts.latest_place().filter(|_| tapped(Action::JumpToAlert)) {
        controls.view.look_at(place);
    }
    if tapped(Action::Ping) {
        let place = controls.view.pointer.unwrap_or(controls.view.centre());
        controls.ping(place);
    }

    let frame = controls.time.delta_secs().min(0.2);
    let held = |action| match (tapped(action), keys.pressed(action, &keyboard)) {
        (true, _) => TAP_SECONDS,
        (false, true) => frame,
        (false, false) => 0.0,
    };
    let pan = egui::vec2(held(Action::PanLeft) - held(Action::PanRight), held(Action::PanUp) - held(Action::PanDown));
    controls.view.drag(pan * PAN_POINTS_PER_SECOND);
    let zoom = held(Action::ZoomIn) - held(Action::ZoomOut);
    if zoom != 0.0 {
        controls.view.zoom_in(ZOOM_PER_SECOND.powf(zoom));
    }
}
