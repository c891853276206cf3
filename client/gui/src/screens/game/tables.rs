//! The results' figures for each colony.

use std::collections::BTreeSet;

use antfront_client_core::GameView;
use antfront_client_core::story::Sample;
use antfront_sim::{Caste, ColonyId, TeamId};
use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::players::names;
use crate::hud::paint_ant;
use crate::model::{Layout, words};
use crate::theme;
use crate::widgets::graphs::Measure;

pub fn totals(ui: &mut Ui, game: &GameView, winner: Option<TeamId>) {
    let is_phone = Layout::of(ui).is_phone();
    let column = if is_phone { 52.0 } else { 78.0 };
    let has_allies =
        game.players.iter().map(|player| player.team.0).collect::<BTreeSet<_>>().len() < game.players.len();
    let row_height = if game.players.len() > 4 { 22.0 } else { 28.0 };
    let row = |ui: &mut Ui, cells: [String; 4], font, colour| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), row_height), Sense::hover());
        for (cell, from_right) in cells.into_iter().rev().zip(0_u8..) {
            let at = rect.right_center() - vec2(column * f32::from(from_right) + 4.0, 0.0);
            ui.painter().text(at, Align2::RIGHT_CENTER, cell, Clone::clone(&font), colour);
        }
        rect.with_max_x(rect.right() - 4.0 * column)
    };
    theme::well().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(
            ui,
            ["Harvest", "Hatched", "Kills", "Lost"].map(String::from),
            theme::bold(if is_phone { 12.0 } else { 13.0 }),
            theme::MUTED,
        );
        for ((player, name), colony) in game.players.iter().zip(names(game)).zip((0..).map(ColonyId)) {
            let figures = game.world.figures(colony);
            let cells = [figures.harvest, figures.hatched, figures.kills, figures.lost].map(|count| count.to_string());
            let place = row(ui, cells, theme::body(16.0), theme::TEXT);
            let painter = ui.painter_at(place);
            theme::paint_marking(&painter, place.left_center() + vec2(9.0, 0.0), 7.0, colony);
            let at = place.left_center() + vec2(26.0, 0.0);
            let has_won = winner == Some(player.team);
            // A phone has no room for the words after a name.
            if is_phone {
                let ink = if has_won { theme::ACCENT } else { theme::TEXT };
                painter.text(at, Align2::LEFT_CENTER, name, theme::bold(15.0), ink);
                continue;
            }
            let written = painter.text(at, Align2::LEFT_CENTER, name, theme::bold(16.0), theme::TEXT);
            let mut at = written.right_center() + vec2(10.0, 0.0);
            if has_allies {
                let team = format!("Team {}", player.team.0);
                at.x = painter.text(at, Align2::LEFT_CENTER, team, theme::body(13.0), theme::MUTED).right() + 10.0;
            }
            if has_won {
                painter.text(at, Align2::LEFT_CENTER, "Winner", theme::bold(13.0), theme::ACCENT);
            }
        }
    });
}

/// Each colony's ants when its army was at its largest, for as many colonies as there is room for.
pub fn largest_armies(ui: &mut Ui, samples: &[Sample]) {
    let colonies = samples.first().map_or(0, |sample| sample.colonies.len());
    let room = if Layout::of(ui).is_phone() { f32::MAX } else { ui.available_height() - 66.0 };
    let row_height = (room / colonies.max(1) as f32).floor().clamp(32.0, 44.0);
    let rows = colonies.min((room / row_height) as usize);
    if rows == 0 {
        return;
    }
    theme::caption(ui, "At their strongest");
    theme::well().inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let column = |row: Rect, caste: Caste| row.left_center() + vec2(38.0 + 62.0 * caste.index() as f32, 0.0);
        let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        for caste in Caste::ALL {
            let at = column(heading, caste) + vec2(12.0, 0.0);
            ui.painter().text(at, Align2::CENTER_CENTER, words::plural(caste), theme::body(12.0), theme::MUTED);
        }
        for colony in (0..rows as u8).map(ColonyId) {
            let moments = samples.iter().map(|sample| &sample.colonies[colony.index()]);
            let Some(peak) = moments.max_by_key(|figures| Measure::Army.of(figures)) else { continue };
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), row_height), Sense::hover());
            theme::paint_marking(ui.painter(), row.left_center() + vec2(11.0, 0.0), 7.0, colony);
            for (caste, &ants) in peak.ants.iter() {
                let at = column(row, caste);
                let strength = if ants == 0 { 0.3 } else { 1.0 };
                paint_ant(ui.painter(), at, 34.0, caste, theme::worn_by(ui, colony).gamma_multiply(strength));
                let ink = theme::TEXT.gamma_multiply(strength);
                ui.painter().text(at + vec2(14.0, 0.0), Align2::LEFT_CENTER, ants, theme::bold(14.0), ink);
            }
        }
    });
}
