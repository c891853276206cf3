//! A second nest, small, over the field: what a rival has at home and out, while the player's own stays in view.

use antfront_client_core::story::strength_at_home;
use antfront_sim::{Caste, ColonyId};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, StrokeKind, vec2};

use super::context::Hud;
use super::paint::{PLATE, fitted, paint_ant, paint_trait};
use super::{digging, names};
use crate::model::words::{self, capitalised, rough_number};
use crate::theme;

pub const NAME: &str = "nest beside";
const SIZE: [f32; 2] = [252.0, 108.0];

/// With its top left at `corner`. Gives the height that it takes.
pub fn show(hud: &mut Hud, corner: Pos2) -> f32 {
    let selection = &hud.controls.selection;
    let Some(colony) =
        selection.beside.filter(|&colony| colony != selection.nest && hud.world.colony(colony).is_alive())
    else {
        return 0.0;
    };
    let (painter, card) = (hud.ui.painter(), Rect::from_min_size(corner, SIZE.into()));
    painter.rect(card, 8, PLATE, (1.5, hud.colour(colony)), StrokeKind::Inside);
    let inner = card.shrink2(vec2(8.0, 5.0));
    let (title, rest) = inner.split_top_bottom_at_y(inner.top() + 18.0);
    let (rooms, foot) = rest.split_top_bottom_at_y(inner.bottom() - 16.0);
    theme::paint_marking(painter, title.left_center() + vec2(6.0, 0.0), 5.5, colony);
    let name = capitalised(&format!("{} nest", names::whose(&hud.controls.scene, colony)));
    let title = title.with_min_x(title.left() + 17.0);
    fitted(painter, title, Align2::RIGHT_CENTER, &["×"], theme::bold(16.0), theme::MUTED);
    fitted(
        painter,
        title.with_max_x(title.right() - 14.0),
        Align2::LEFT_CENTER,
        &[&name],
        theme::bold(14.0),
        theme::TEXT,
    );
    let width = rooms.width() / Caste::ALL.len() as f32;
    for caste in Caste::ALL {
        let left = rooms.left() + width * caste.index() as f32;
        room(hud, rooms.with_min_x(left).with_max_x(left + width), colony, caste);
    }
    let [theirs, ours] =
        [colony, hud.controls.selection.nest].map(|nest| words::number(strength_at_home(hud.world, nest)));
    let long =
        format!("Strength at home {theirs} · {} {ours}", hud.controls.scene.player().map_or("against", |_| "yours"));
    fitted(painter, foot, Align2::LEFT_CENTER, &[&long], theme::body(12.5), theme::MUTED);
    if hud.button(card, NAME).clicked() {
        hud.controls.selection.beside = None;
    }
    card.height() + 6.0
}

fn room(hud: &Hud, rect: Rect, colony: ColonyId, caste: Caste) {
    let (painter, state) = (hud.ui.painter(), hud.world.colony(colony));
    let (inside, out) = (state.chambers[caste].inside.len() as u32, state.chambers[caste].out);
    let (cave, counts) = rect.shrink(1.5).split_top_bottom_at_y(rect.bottom() - 28.0);
    painter.rect_filled(
        cave,
        12,
        Color32::from_rgb(0x7c, 0x60, 0x42).gamma_multiply(if inside + out > 0 { 1.0 } else { 0.3 }),
    );
    match hud.world.offered_trait(caste).filter(|_| state.has_enlarged(caste)) {
        Some(gift) => paint_trait(painter, cave.center(), cave.height(), gift, hud.colour(colony)),
        None => paint_ant(painter, cave.center(), cave.height(), caste, hud.colour(colony)),
    }
    let dug = digging::share_dug(hud.world, colony, caste);
    if hud.world.digging(colony) == Some(caste) && dug < 1.0 {
        theme::paint_gauge(painter, cave.shrink2(vec2(4.0, 0.0)).with_min_y(cave.bottom() - 3.0), dug, theme::GOOD);
    }
    for (count, word, align) in [(inside, "in", Align2::CENTER_TOP), (out, "out", Align2::CENTER_BOTTOM)] {
        let (count, ink) = (rough_number(count), if count > 0 { theme::TEXT } else { theme::EDGE });
        fitted(
            painter,
            counts.expand2(vec2(2.0, 0.0)),
            align,
            &[&format!("{count} {word}"), &count],
            theme::body(12.0),
            ink,
        );
    }
}
