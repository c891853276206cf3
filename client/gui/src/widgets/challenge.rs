//! What a challenge asks, wherever one is shown: in its list, in a lobby and in the results.

use antfront_client_core::Best;
use antfront_sim::challenge::{Challenge, Measure, Medal};
use bevy_egui::egui::{Align2, RichText, Sense, StrokeKind, Ui, vec2};

use crate::model::words::capitalised;
use crate::theme;

pub fn brief(ui: &mut Ui, challenge: &Challenge) {
    ui.label(RichText::new(challenge.goal_in_words()).font(theme::bold(17.0)).color(theme::ACCENT));
    ui.label(RichText::new(&challenge.brief).font(theme::body(15.0)));
}

/// The three medals with their marks. The one that was `earned` is ringed.
pub fn medals(ui: &mut Ui, challenge: &Challenge, earned: Option<Medal>) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    for (medal, place) in Medal::ALL.into_iter().zip(0_u8..) {
        let left = row.left() + row.width() / 3.0 * f32::from(place);
        let (cell, painter) = (row.with_min_x(left).with_max_x(left + row.width() / 3.0 - 4.0), ui.painter());
        let edge = if earned == Some(medal) { theme::medal_colour(medal) } else { theme::SOIL };
        painter.rect(cell, 6, theme::SOIL, (1.5, edge), StrokeKind::Inside);
        theme::paint_medal(painter, cell.left_center() + vec2(18.0, 0.0), 11.0, Some(medal));
        let (text, mark) =
            (cell.left_center() + vec2(35.0, 0.0), challenge.measure.in_words(challenge.medals[medal as usize]));
        let mark = if challenge.measure == Measure::Time { format!("by {mark}") } else { mark };
        painter.text(
            text,
            Align2::LEFT_BOTTOM,
            capitalised(medal.name()),
            theme::bold(13.0),
            theme::medal_colour(medal),
        );
        painter.text(text, Align2::LEFT_TOP, mark, theme::body(13.0), theme::TEXT);
    }
}

/// Such as "silver, 2:41".
pub fn best_in_words(challenge: &Challenge, best: Best) -> String {
    format!("{}, {}", best.medal.name(), challenge.measure.in_words(best.score))
}
