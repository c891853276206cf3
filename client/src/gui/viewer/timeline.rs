//! The timeline: drag it either way, and see where the battles are.

use antfront_shared::clock::Clock;
use bevy_egui::egui::{CursorIcon, Rect, Sense, Ui, pos2, remap_clamp, vec2};

use crate::gui::theme;
use crate::playback::Playback;

/// Fills the width that is left. Says whether the playhead is being held.
pub fn show(ui: &mut Ui, playback: &mut Playback) -> bool {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click_and_drag());
    theme::landmark(&response, "timeline");
    let rail = Rect::from_center_size(whole.center() + vec2(0.0, 7.0), vec2(whole.width() - 16.0, 6.0));
    let (first, last) = (playback.replay().first_tick(), playback.replay().last_tick());
    let ticks = first as f32..=last.max(first + 1) as f32;
    let x_of = |tick: u32| remap_clamp(tick as f32, ticks.clone(), rail.x_range());
    let tick_at = |x: f32| remap_clamp(x, rail.x_range(), ticks.clone()).round() as u32;

    let held = response.interact_pointer_pos().map(|pointer| tick_at(pointer.x));
    if let Some(tick) = held.filter(|&tick| tick != playback.tick()) {
        playback.seek(tick);
    }

    let (painter, survey) = (ui.painter(), playback.survey());
    let bloodiest = survey.battles.iter().map(|battle| battle.deaths).max().unwrap_or(1).max(1);
    for battle in &survey.battles {
        let height = 4.0 + 12.0 * (battle.deaths as f32 / bloodiest as f32).sqrt();
        let (from, to) = (x_of(battle.from_tick), x_of(battle.to_tick));
        let mark = Rect::from_x_y_ranges(from..=to.max(from + 3.0), rail.top() - 2.0 - height..=rail.top() - 2.0);
        painter.rect_filled(mark, 2, theme::BAD.gamma_multiply(0.8));
    }
    let playhead = pos2(x_of(playback.tick()), rail.center().y);
    painter.rect_filled(rail, 3, theme::SOIL);
    painter.rect_filled(rail.with_max_x(x_of(survey.reached)), 3, theme::EDGE);
    painter.rect_filled(rail.with_max_x(playhead.x), 3, theme::ACCENT);
    painter.vline(playhead.x, whole.top()..=playhead.y, (1.5, theme::TEXT));
    painter.circle(playhead, 7.0, theme::TEXT, (2.0, theme::SOIL));

    if let Some(tick) = response.hover_pos().map(|pointer| tick_at(pointer.x)) {
        let battle = survey.battles.iter().find(|battle| (battle.from_tick..=battle.to_tick).contains(&tick));
        let about = battle.map_or(String::new(), |battle| format!(" · a battle in which {} died", battle.deaths));
        response
            .on_hover_cursor(CursorIcon::ResizeHorizontal)
            .on_hover_text_at_pointer(format!("{}{about}", Clock(tick)));
    }
    held.is_some()
}
