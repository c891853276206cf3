//! The list in the field's corner: the battle, armies on their way, reports and alerts. A click on any goes there.

mod lines;

use antfront_client_core::story::Army;
use bevy_egui::egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

pub use self::lines::{Line, Subject, lines};
use super::context::Hud;
use super::paint::{PLATE, fitted, paint_ant, picture, text_width};
use crate::field::art::Prop;
use crate::model::settings::Action;
use crate::model::words;
use crate::theme;

pub const WIDEST_ROW: f32 = 390.0;
/// Of a row that has a second line.
const NARROWEST_ROW: f32 = 250.0;

pub fn show(hud: &mut Hud, armies: &[Army]) {
    let corner = hud.layout.field.right_top() + vec2(-8.0, 8.0);
    let mut covered = Rect::from_min_max(corner, corner);
    let mut key = Some(hud.controls.settings.keys.label(Action::JumpToAlert)).filter(|label| label.len() == 1);
    for line in lines(hud, armies) {
        let (painter, is_alert) = (hud.ui.painter(), matches!(line.subject, Subject::Alert));
        let least = if is_alert { vec2(0.0, 28.0) } else { vec2(NARROWEST_ROW, 46.0) };
        let least = least + vec2(if matches!(line.subject, Subject::Army { .. }) { 110.0 } else { 0.0 }, 0.0);
        let width = (text_width(painter, &line.text[0], theme::bold(14.0)) + 44.0).clamp(least.x, WIDEST_ROW);
        let rect = Align2::RIGHT_TOP.anchor_size(pos2(corner.x, covered.bottom()), vec2(width, least.y));
        let response = hud.button(rect, &format!("alert at {}", rect.top()));
        covered = covered.union(rect.with_max_y(rect.bottom() + 4.0));
        painter.rect_filled(rect, 6, if response.hovered() { theme::RAISED } else { PLATE });
        let text = rect.with_min_x(rect.left() + 34.0).with_max_x(rect.right() - 8.0);
        let (first, second) = text.split_top_bottom_at_y(rect.top() + if is_alert { 28.0 } else { 25.0 });
        fitted(painter, first, Align2::LEFT_CENTER, &[&line.text[0], &line.text[1]], theme::bold(14.0), line.colour);
        paint_detail(hud, second.with_max_y(second.bottom() - 4.0), &line);
        let icon = rect.left_center() + vec2(17.0, 0.0);
        match key.take_if(|_| is_alert && line.at.is_some()) {
            Some(key) => _ = theme::paint_key_cap(painter, icon - vec2(0.0, 1.0), &key),
            None => paint_icon(painter, icon, &line),
        }
        if matches!(line.subject, Subject::Battle(_)) {
            theme::place_at(hud.ui.ctx(), "battle", rect);
        }
        if let Some(at) = line.at.filter(|_| response.clicked()) {
            hud.controls.camera.look_at(at);
        }
    }
    theme::place_at(hud.ui.ctx(), "alerts", covered);
}

pub fn paint_icon(painter: &Painter, centre: Pos2, line: &Line) {
    match line.subject {
        Subject::Battle(_) => picture(painter, Prop::Spark, theme::ACCENT, centre, 34.0, 0.8),
        Subject::Report { .. } => picture(painter, Prop::Spark, line.colour, centre, 26.0, 0.8),
        Subject::Army { colony, .. } => theme::paint_marking(painter, centre, 6.0, colony),
        Subject::Alert => _ = painter.circle_filled(centre, 3.5, line.colour),
    }
}

/// The second line: the odds, an army's castes and strength, or the losses.
pub fn paint_detail(hud: &Hud, room: Rect, line: &Line) {
    let painter = hud.ui.painter();
    let write = |room, align, text: &str, ink| fitted(painter, room, align, &[text], theme::body(12.5), ink);
    match &line.subject {
        Subject::Battle([left, right]) => {
            let from = write(room, Align2::LEFT_CENTER, &words::number(left.1), theme::TEXT).right();
            let to = write(room, Align2::RIGHT_CENTER, &words::number(right.1), theme::TEXT).left();
            let bar = Rect::from_x_y_ranges(from + 6.0..=to - 6.0, room.center().y - 4.0..=room.center().y + 4.0);
            let (ours, theirs) = bar.split_left_right_at_fraction(left.1 as f32 / (left.1 + right.1) as f32);
            painter.rect_filled(ours.with_max_x(ours.right() - 1.0), 3, hud.colour(left.0));
            painter.rect_filled(theirs.with_min_x(theirs.left() + 1.0), 3, hud.colour(right.0));
        }
        Subject::Army { colony, mix, strength } => {
            let mut left = room.left();
            for (caste, count) in mix.iter().filter(|(_, count)| **count > 0) {
                paint_ant(painter, pos2(left + 6.0, room.center().y), 21.0, caste, hud.colour(*colony));
                let count = words::rough_number(*count);
                left = write(room.with_min_x(left + 14.0), Align2::LEFT_CENTER, &count, theme::TEXT).right() + 5.0;
            }
            let short = strength.rsplit("· ").next().unwrap_or_default();
            let room = room.with_min_x(left);
            fitted(painter, room, Align2::RIGHT_CENTER, &[strength, short, ""], theme::body(12.5), theme::MUTED);
        }
        Subject::Report { losses } => _ = write(room, Align2::LEFT_CENTER, losses, theme::MUTED),
        Subject::Alert => {}
    }
}
