//! The look of a phone's buttons.

use bevy_egui::egui::{Align2, Color32, Rect, Response, StrokeKind, vec2};

use crate::hud::context::Hud;
use crate::hud::paint::fitted;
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
