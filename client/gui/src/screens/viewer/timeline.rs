//! The timeline. Battles stand over it, in their winner's colour. It has the colour of whoever leads, and the marks
//! hang under it.

use antfront_client_core::playback::Playback;
use antfront_client_core::story::{Battle, Happening};
use antfront_sim::clock::Clock;
use bevy_egui::egui::{CursorIcon, EventFilter, Key, Rect, Sense, Shape, Stroke, Ui, pos2, remap_clamp, vec2};

use super::moments::{Kind, Moment};
use crate::theme;

const HEIGHT: f32 = 46.0;
/// In points. The pointer is on a moment that is this near.
const NEAR: f32 = 6.0;

/// Fills the width that is left. Says whether the playhead is being held.
pub fn show(ui: &mut Ui, playback: &mut Playback, moments: &[Moment]) -> bool {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    theme::landmark(&response, "timeline");
    let rail = Rect::from_center_size(whole.center() + vec2(0.0, 3.0), vec2(whole.width() - 16.0, 5.0));
    let (first, last) = (playback.replay().first_tick(), playback.replay().last_tick());
    let ticks = first as f32..=last.max(first + 1) as f32;
    let x_of = |tick: u32| remap_clamp(tick as f32, ticks.clone(), rail.x_range());
    let tick_at = |x: f32| remap_clamp(x, rail.x_range(), ticks.clone()).round() as u32;

    let held = response.interact_pointer_pos().map(|pointer| tick_at(pointer.x));
    if let Some(tick) = held.filter(|&tick| tick != playback.destination().unwrap_or(playback.tick())) {
        playback.head_for(tick);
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
    let mut battles: Vec<&Battle> = survey.story.battles.iter().collect();
    battles.sort_by_key(|battle| std::cmp::Reverse(battle.deaths()));
    for battle in &battles {
        let height = 4.0 + 17.0 * (battle.deaths() as f32 / battles[0].deaths() as f32).sqrt();
        let (left, right, foot) = (x_of(battle.from_tick) - 1.5, x_of(battle.to_tick) + 1.5, rail.top() - 1.5);
        let slope = ((right - left) / 2.0 - 0.5).min(5.0);
        let hump = [(left, foot), (left + slope, foot - height), (right - slope, foot - height), (right, foot)];
        let colour = battle.winner(playback.world()).map_or(theme::MUTED, |winner| theme::worn_by(ui, winner));
        painter.add(Shape::convex_polygon(hump.map(Into::into).into(), colour, Stroke::new(1.0, theme::PANEL)));
    }
    painter.rect_filled(rail, 2, theme::SOIL);
    let read = rail.with_max_x(x_of(survey.reached));
    painter.rect_filled(read, 2, theme::EDGE);
    for mark in survey.story.marks.iter().filter(|mark| mark.what == Happening::Lead) {
        painter.rect_filled(read.with_min_x(x_of(mark.tick)), 2, theme::worn_by(ui, mark.colony));
    }
    if let Some(fault) = playback.fault() {
        painter.rect_filled(rail.with_min_x(x_of(fault.tick).min(rail.right() - 6.0)), 2, theme::BAD);
    }
    for Moment { tick, kind, .. } in moments {
        let down = match kind {
            Kind::Battle(_) | Kind::Mark(_, Happening::Kill(_)) => continue,
            Kind::Bookmark => -19.0,
            Kind::Mark(_, Happening::Launch { .. }) => 7.0,
            Kind::Mark(..) => 15.0,
        };
        kind.paint(painter, pos2(x_of(*tick), rail.center().y + down));
    }
    let playhead = pos2(x_of(playback.destination().unwrap_or(playback.tick())), rail.center().y);
    painter.vline(playhead.x, whole.y_range(), (1.5, theme::TEXT));
    painter.circle(playhead, 6.0, theme::TEXT, (2.0, theme::SOIL));

    if let Some(pointer) = response.hover_pos() {
        let tick = tick_at(pointer.x);
        let battle = battles.iter().find(|battle| (battle.from_tick..=battle.to_tick).contains(&tick));
        let is_here = |moment: &&Moment| {
            (x_of(moment.tick) - pointer.x).abs() < NEAR || battle.is_some_and(|it| it.from_tick == moment.tick)
        };
        let lines = moments.iter().filter(is_here).take(4).map(|moment| format!("\n{}", moment.text));
        let text = Clock(tick).to_string() + &lines.collect::<String>();
        response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text_at_pointer(text);
    }
    held.is_some()
}
