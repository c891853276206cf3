//! A finger that carries a chamber to a place.

use antfront_sim::Caste;
use bevy_egui::egui::{Id, LayerId, Order, Pos2, Response, vec2};

use crate::hud::context::Hud;
use crate::hud::paint::paint_ant;
use crate::theme;

pub struct Drag {
    pub from: Pos2,
    pub to: Pos2,
    pub is_dropped: bool,
}

fn pointer(response: &Response) -> Option<Pos2> {
    response.ctx.input(|input| input.pointer.interact_pos())
}

/// Whether the finger is no longer on the control.
pub fn has_left(response: &Response) -> bool {
    pointer(response).is_none_or(|at| !response.rect.contains(at))
}

/// The drag that began on the control `from`, if there is one.
pub fn drag(hud: &Hud, from: &Response) -> Option<Drag> {
    let is_dropped = from.drag_stopped() && !hud.gestures.cancelled;
    let to = pointer(from).filter(|_| from.dragged() || is_dropped)?;
    Some(Drag { from: from.rect.center(), to, is_dropped })
}

/// A trail from the chamber, and an ant that is held clear of the finger.
pub fn paint_drag(hud: &Hud, drag: &Drag, caste: Caste) {
    let painter = hud.ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::new("drag")));
    let colour = if hud.controls.selection.target.is_some() { theme::GOOD } else { theme::TEXT };
    let dots = (drag.from.distance(drag.to) / 14.0) as u16;
    for dot in 0..dots {
        painter.circle(drag.from.lerp(drag.to, f32::from(dot) / f32::from(dots)), 3.0, colour, (1.0, theme::SOIL));
    }
    painter.circle_stroke(drag.to, 26.0, (3.0, colour));
    paint_ant(&painter, drag.to - vec2(0.0, 50.0), 48.0, caste, hud.colour(hud.controls.selection.nest));
}
