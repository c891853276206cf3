//! The look of a phone's buttons.

use bevy_egui::egui::{Align2, Color32, Rect, Response, Sense, StrokeKind, vec2};

use super::drag::{Drag, drag};
use crate::hud::context::Hud;
use crate::hud::launch::{self, Launch};
use crate::hud::paint::fitted;
use crate::hud::targets::Group;
use crate::theme;

/// A slab a little smaller than the area that is pressed. Returns the slab, and the colour to write on it in.
pub fn face(hud: &Hud, rect: Rect, lit: Option<Color32>, is_pressed: bool) -> (Rect, Color32) {
    let (slab, fill) = (rect.shrink(2.0), lit.unwrap_or(theme::RAISED));
    let fill = fill.lerp_to_gamma(theme::TEXT, if is_pressed { 0.25 } else { 0.0 });
    hud.ui.painter().rect(slab, 8, fill, (1.0, lit.map_or(theme::EDGE, |_| theme::SOIL)), StrokeKind::Inside);
    (slab, if lit.is_some() { theme::SOIL } else { theme::TEXT })
}

/// Under the picture on a slab.
pub fn word(hud: &Hud, slab: Rect, word: &str, ink: Color32) {
    fitted(hud.ui.painter(), slab.shrink2(vec2(2.0, 2.0)), Align2::CENTER_BOTTOM, &[word], theme::bold(13.0), ink);
}

pub fn text_button(hud: &Hud, rect: Rect, name: &str, label: &str, lit: Option<Color32>) -> Response {
    let response = hud.button(rect, name);
    let (slab, ink) = face(hud, rect, lit, response.is_pointer_button_down_on());
    fitted(hud.ui.painter(), slab, Align2::CENTER_CENTER, &[label], theme::bold(13.0), ink);
    response
}

/// Takes all the fighters in hand, by a tap or a drag. It is lit when they make a wave, and says how hard that bites.
pub fn send_all(hud: &mut Hud, rect: Rect) -> Option<Drag> {
    let colony = Some(hud.controls.selection.nest).filter(|&colony| hud.commands(colony))?;
    let response = hud.control(rect, launch::NAME, Sense::CLICK | Sense::DRAG);
    let drag = drag(hud, &response);
    if hud.is_tapped(&response) || (drag.is_some() && hud.controls.selection.group != Some(Group::Fighters)) {
        hud.controls.toggle_selection(Group::Fighters);
    }
    let launch = Launch::of(hud.world, colony);
    let (slab, ink) = face(hud, rect, launch.fury.map(|_| theme::GOOD), response.is_pointer_button_down_on());
    let strength = launch.fury.filter(|&fury| fury > 0).map_or(launch.ants.to_string(), launch::times);
    let room = slab.shrink2(vec2(1.0, 3.0));
    fitted(hud.ui.painter(), room, Align2::CENTER_TOP, &[&strength], theme::bold(14.0), ink);
    fitted(hud.ui.painter(), room, Align2::CENTER_BOTTOM, &["Send all", "All"], theme::bold(12.0), ink);
    drag
}
