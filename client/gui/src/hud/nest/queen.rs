//! The royal chamber.

use std::f32::consts::{FRAC_PI_2, PI};

use antfront_sim::RaiderPlace;
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::plan::{Plan, line_under};
use crate::field::art::Prop;
use crate::hud::context::Hud;
use crate::hud::names;
use crate::hud::paint::{Stamp, fitted};
use crate::model::words;
use crate::theme;

pub(super) fn show(hud: &Hud, plan: &Plan) {
    let (painter, colony, room) = (hud.ui.painter(), hud.controls.selection.nest, plan.royal_room);
    let (state, colour) = (hud.world.colony(colony), hud.colour(colony));
    theme::place_at(painter.ctx(), "queen", room);
    let (held, width) = (hud.world.tunnel_blocked(colony), hud.world.tunnel_width());
    let mut help = format!(
        "If she dies, the colony dies. Ants that are kept inside defend her tunnel. They hold {held} of its {width} \
         places, and raiders get through the rest."
    );
    if state.reserve > 0 {
        help +=
            &format!("\nShe keeps {} food, to hatch fighters if her colony is behind and outnumbered.", state.reserve);
    }
    hud.tip(room, &help);

    let mut eggs = Stamp::new(painter.ctx(), Prop::Bead, super::chamber::EGG, 9.0);
    for (x, y) in [(16.0, 8.0), (23.0, 7.0), (30.0, 7.0), (19.0, 13.0), (26.0, 12.5)] {
        eggs.add(room.right_bottom() - vec2(x, y), 0.0, Color32::WHITE);
    }
    eggs.paint(painter);
    paint_queen(hud, room);

    let text = room.shrink2(vec2(3.0, 0.0));
    let name = words::capitalised(&format!("{} queen", names::whose(&hud.controls.scene, colony)));
    let title = line_under(text, 0);
    let health =
        painter.text(title.right_center(), Align2::RIGHT_CENTER, state.queen_health, theme::body(13.0), theme::MUTED);
    let title = title.with_max_x(health.left() - 4.0);
    fitted(painter, title, Align2::LEFT_CENTER, &[&name, "Queen"], theme::bold(15.0), theme::TEXT);
    theme::paint_gauge(painter, line_under(text, 1).shrink2(vec2(0.0, 5.0)), hud.queen_share(colony), colour);
    let (wordings, ink) = status(hud);
    fitted(
        painter,
        line_under(text, 2),
        Align2::LEFT_CENTER,
        &wordings.each_ref().map(String::as_str),
        theme::body(13.0),
        ink,
    );
}

/// The most pressing thing to know of her, in a long wording and a short one.
pub fn status(hud: &Hud) -> ([String; 2], Color32) {
    let (world, colony) = (hud.world, hud.controls.selection.nest);
    let (state, held, width) = (world.colony(colony), world.tunnel_blocked(colony), world.tunnel_width());
    match state.tunnel.len() {
        _ if !state.is_alive() => (["Dead".into(), "Dead".into()], theme::BAD),
        1 => (["1 raider inside".into(), "Raided".into()], theme::BAD),
        raiders @ 2.. => ([format!("{raiders} raiders inside"), "Raided".into()], theme::BAD),
        0 if world.is_drawing_on_reserve(colony) => {
            ([format!("Using reserve: {}", state.reserve), "Reserve".into()], theme::WARN)
        }
        0 if held < width => {
            ([format!("Tunnel: {held} of {width} held"), format!("{}% held", 100 * held / width)], theme::WARN)
        }
        0 => (["Tunnel held".into(), "Held".into()], theme::MUTED),
    }
}

pub fn paint_queen(hud: &Hud, room: Rect) {
    let (painter, colony) = (hud.ui.painter(), hud.controls.selection.nest);
    let (state, colour) = (hud.world.colony(colony), hud.colour(colony));
    let in_danger = state.tunnel.iter().any(|raider| raider.place == RaiderPlace::Passing);
    let (pace, tint) = match (state.is_alive(), in_danger) {
        (false, _) => (0.0, Color32::from_gray(170)),
        (true, true) => (14.0, Color32::WHITE.lerp_to_gamma(theme::BAD, hud.pulse())),
        (true, false) => (1.1, Color32::WHITE),
    };
    let sway =
        if hud.controls.settings.reduced_motion { 0.0 } else { 0.04 * (hud.controls.scene.seconds() * pace).sin() };
    // In a narrow room she stands on end.
    let is_narrow = room.height() > 1.2 * room.width();
    let (length, turn) = if is_narrow { (room.height(), -FRAC_PI_2) } else { (room.width(), PI + 0.2) };
    let picture = if state.is_alive() { Prop::Queen } else { Prop::DeadQueen };
    let mut queen = Stamp::new(painter.ctx(), picture, colour, (length * 0.9).min(108.0));
    queen.add(room.center() + vec2(-2.0, 2.0), turn + sway, tint).paint(painter);
}
