//! A button over a desktop's nest that takes a group in hand: all the fighters, or the diggers.

use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, vec2};

use super::context::Hud;
use super::paint::fitted;
use super::targets::Group;
use crate::model::settings::Action;
use crate::theme;

pub struct GroupButton<'a> {
    /// Its identity and its landmark.
    pub name: &'a str,
    pub group: Group,
    /// Whose key it shows.
    pub action: Action,
    pub help: &'a str,
    pub title: &'a str,
    pub detail: &'a str,
    pub detail_colour: Color32,
    pub edge: Color32,
    /// How full a gauge along its foot is.
    pub gauge: Option<f32>,
}

impl GroupButton<'_> {
    pub fn show(&self, hud: &mut Hud, rect: Rect) {
        let response = hud.button(rect, self.name).on_hover_text(self.help);
        if response.clicked() {
            hud.controls.select(Some(self.group));
        }

        let painter = hud.ui.painter();
        let fill = if response.hovered() { theme::RAISED } else { theme::BAR };
        painter.rect(rect, 8, fill, (1.5, self.edge), StrokeKind::Inside);
        let key = hud.controls.settings.keys.label(self.action);
        theme::paint_key_cap(painter, rect.right_top() + vec2(-20.0, 16.0), &key);

        let text = rect.shrink2(vec2(10.0, 6.0));
        fitted(painter, text, Align2::LEFT_TOP, &[self.title], theme::bold(15.0), theme::TEXT);
        let above_gauge = text.with_max_y(text.bottom() - 4.0);
        fitted(painter, above_gauge, Align2::LEFT_BOTTOM, &[self.detail], theme::body(13.0), self.detail_colour);
        if let Some(share) = self.gauge {
            theme::paint_gauge(painter, text.with_min_y(text.bottom() - 3.0), share, theme::ACCENT);
        }
    }
}
