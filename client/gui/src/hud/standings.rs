//! The teams in the top bar: each in one frame, with its place in the harvest and its colonies' queens.

use antfront_client_core::story::Standing;
use antfront_sim::ColonyId;
use bevy_egui::egui::{Align2, Rect, StrokeKind, vec2};

use super::context::Hud;
use super::digging;
use super::paint::fitted;
use crate::model::words::{number, rough_number};
use crate::theme;

const HEIGHT: f32 = 38.0;

/// `place` is as wide as the team has colonies.
pub fn team(hud: &mut Hud, place: Rect, standing: &Standing) {
    let (painter, frame) =
        (hud.ui.painter(), Rect::from_center_size(place.center(), vec2(place.width() - 3.0, HEIGHT)));
    let is_ours = hud.controls.scene.player().is_some_and(|player| standing.colonies.contains(&player));
    let has_allies = standing.colonies.len() > 1;
    let edge = if is_ours && has_allies { (1.5, theme::GOOD) } else { (1.0, theme::EDGE) };
    painter.rect(frame, 6, theme::PANEL, edge, StrokeKind::Inside);
    let width = place.width() / standing.colonies.len() as f32;
    for (&member, index) in standing.colonies.iter().zip(0_u8..) {
        let cell = Rect::from_min_size(place.min + vec2(width * f32::from(index), 0.0), vec2(width, place.height()));
        colony(hud, cell, cell.intersect(frame), member);
    }

    // In a challenge the harvest decides nothing.
    let Some(rank) = standing.place.map(ordinal).filter(|_| hud.world.challenge().is_none()) else {
        let word = if standing.place.is_none() { "Out" } else { "" };
        fitted(painter, frame.shrink(3.0), Align2::CENTER_TOP, &[word], theme::bold(12.0), theme::MUTED);
        return;
    };
    let name = match (has_allies, is_ours) {
        (false, _) => String::new(),
        (true, true) => "Your team · ".into(),
        (true, false) => format!("Team {} · ", standing.team.0),
    };
    let (exact, rough) = (number(standing.harvest), rough_number(standing.harvest));
    let wordings = [
        format!("{name}{rank} · harvest {exact}"),
        format!("{name}{rank} · {exact}"),
        format!("{name}{rank} {rough}"),
        format!("{rank} {rough}"),
        rank,
    ];
    let leads = standing.place == Some(1) && hud.world.lead(standing.team).is_none_or(|lead| lead > 0);
    let (font, ink) = if leads { (theme::bold(12.0), theme::ACCENT) } else { (theme::body(12.0), theme::TEXT) };
    fitted(
        painter,
        frame.shrink2(vec2(1.5, 2.0)),
        Align2::CENTER_TOP,
        &wordings.each_ref().map(String::as_str),
        font,
        ink,
    );
}

fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}

fn colony(hud: &mut Hud, pressed: Rect, cell: Rect, colony: ColonyId) {
    let (painter, state, scene) = (hud.ui.painter(), hud.world.colony(colony), &hud.controls.scene);
    let name = if scene.player() == Some(colony) { "You" } else { scene.name(colony) }.to_owned();
    let mut response = hud.button(pressed, &format!("colony {}", colony.index()));
    if !hud.layout.finger {
        response = response.on_hover_ui(|ui| _ = ui.label(help(hud, colony)));
    }
    let selection = &hud.controls.selection;
    if response.hovered() || selection.beside == Some(colony) || (scene.player().is_none() && selection.nest == colony)
    {
        painter.rect_filled(cell.shrink(1.5), 5, theme::RAISED);
    }
    if !state.tunnel.is_empty() {
        painter.rect_stroke(cell, 6, (1.5, theme::BAD.gamma_multiply(hud.pulse())), StrokeKind::Inside);
    }
    let inner = cell.shrink2(vec2((cell.width() * 0.07).min(7.0), 3.0));
    let line = inner.with_min_y(inner.top() + 13.0).with_max_y(inner.bottom() - 4.0);
    theme::paint_marking(painter, line.left_center() + vec2(5.5, 0.0), 5.5, colony);
    let (line, ink) = (line.with_min_x(line.left() + 14.0), if state.is_alive() { theme::TEXT } else { theme::EDGE });
    let first_word = name.split(' ').next().unwrap_or_default();
    let letters: String = name.chars().take(3).collect();
    let wordings = if line.width() < 36.0 { &[&*name, first_word, &letters, ""][..] } else { &[&*name, first_word] };
    fitted(
        painter,
        line,
        Align2::LEFT_CENTER,
        wordings,
        theme::bold(if line.width() < 36.0 { 12.0 } else { 13.0 }),
        ink,
    );
    theme::paint_gauge(painter, inner.with_min_y(inner.bottom() - 3.0), hud.queen_share(colony), hud.colour(colony));
    if response.clicked() {
        hud.controls.look_into(colony);
    }
}

fn help(hud: &Hud, colony: ColonyId) -> String {
    let (name, state) = (hud.controls.scene.name(colony), hud.world.colony(colony));
    let mut help =
        format!("{name}, team {}\nQueen's health: {}\nHarvest: {}", state.team.0, state.queen_health, state.harvest);
    help.extend(hud.world.setup().handicaps.get(colony.index()).map(|income| format!("\nIncome: {income}")));
    help.extend(state.enlarged().filter_map(|chamber| Some(format!("\n{}", digging::explained(hud.world, chamber)?))));
    help + "\nClick to look into this nest."
}
