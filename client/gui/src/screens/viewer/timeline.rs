//! The timeline: drag it either way, and see where the battles are.

use antfront_client_core::playback::{Playback, Sample};
use antfront_sim::clock::Clock;
use bevy_egui::egui::{CursorIcon, EventFilter, Key, Rect, Sense, Ui, pos2, remap_clamp, vec2};

use crate::theme;

/// Fills the width that is left. Says whether the playhead is being held.
pub fn show(ui: &mut Ui, playback: &mut Playback) -> bool {
    let size = vec2(ui.available_width(), theme::least_control(ui).max(32.0));
    let (whole, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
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
    if response.has_focus() {
        let arrows = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        for (key, forward) in [(Key::ArrowLeft, false), (Key::ArrowRight, true)] {
            (0..ui.input(|input| input.num_presses(key))).for_each(|_| super::leap(playback, forward));
        }
    }
    theme::paint_focus(ui, &response);

    let (painter, survey) = (ui.painter(), playback.survey());
    let deaths = |pair: &[Sample]| lost(&pair[1]).saturating_sub(lost(&pair[0]));
    let bloodiest = survey.samples.windows(2).map(deaths).max().unwrap_or(0).max(1);
    for pair in survey.samples.windows(2).filter(|pair| deaths(pair) > 0) {
        let (from, to) = (pair[0].tick, pair[1].tick);
        if survey.battles.iter().any(|battle| battle.from_tick <= to && from <= battle.to_tick) {
            let (foot, height) = (rail.top() - 2.0, 2.0 + 15.0 * (deaths(pair) as f32 / bloodiest as f32).sqrt());
            let column =
                Rect::from_x_y_ranges(x_of(from)..=(x_of(to) - 1.0).max(x_of(from) + 2.0), foot - height..=foot);
            painter.rect_filled(column, 0, theme::BAD);
        }
    }
    let playhead = pos2(x_of(playback.tick()), rail.center().y);
    painter.rect_filled(rail, 3, theme::SOIL);
    painter.rect_filled(rail.with_max_x(x_of(survey.reached)), 3, theme::EDGE);
    painter.rect_filled(rail.with_max_x(playhead.x), 3, theme::ACCENT);
    if let Some(fault) = playback.fault() {
        painter.rect_filled(rail.with_min_x(x_of(fault.tick).min(rail.right() - 6.0)), 3, theme::BAD);
    }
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

fn lost(sample: &Sample) -> u32 {
    sample.colonies.iter().map(|figures| figures.lost).sum()
}
