//! A challenge's plate under the top bar: the goal, the medal that is in reach, and the next wave.

use antfront_sim::challenge::{Challenge, Goal, Measure, Medal, Standing};
use antfront_sim::{Order, TICKS_PER_SECOND};
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, Vec2, pos2, vec2};

use super::context::Hud;
use super::paint::{PLATE, fitted};
use super::targets::Target;
use super::{names, ticker};
use crate::model::words;
use crate::theme;

const WIDTH: f32 = 420.0;
/// The brief stays on the plate for this long.
const BRIEF_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// From this long before it sets out, a wave is written as a danger.
const NEAR_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// Gives the plate, if there is one.
pub fn show(hud: &Hud) -> Option<Rect> {
    let world = hud.world;
    let (challenge, standing) = world.challenge().zip(world.standing()).filter(|_| world.outcome().is_none())?;
    let (painter, width) = (hud.ui.painter(), WIDTH.min(hud.layout.free.width() - 12.0));
    let mut notes: Vec<_> = next_wave(hud).into_iter().collect();
    // A phone has no room for the brief beside a tray.
    let is_briefing = world.tick() < BRIEF_TICKS && (!hud.layout.is_phone() || hud.controls.selection.group.is_none());
    notes.extend(is_briefing.then(|| (challenge.brief.clone(), theme::TEXT)));
    let note = |(text, colour)| painter.layout(text, theme::body(13.0), colour, width - 20.0);
    let notes: Vec<_> = notes.into_iter().map(note).collect();
    let plate = claim_plate(hud, vec2(width, 36.0 + notes.iter().map(|note| note.size().y + 3.0).sum::<f32>()));
    painter.rect(plate, 8, PLATE, (1.5, theme::EDGE), StrokeKind::Inside);

    let line = plate.shrink2(vec2(10.0, 5.0)).with_max_y(plate.top() + 23.0);
    let (medal, colour) = medal_in_reach(challenge, standing);
    let medal = fitted(painter, line, Align2::RIGHT_CENTER, &[&medal], theme::bold(13.0), colour);
    let goal = challenge.goal_in_words();
    let (heading, share) = match world.setup().scripted_rival().filter(|_| challenge.goal == Goal::Queen) {
        Some(rival) => (goal.clone(), 1.0 - hud.queen_share(rival)),
        None => (format!("{goal}: {}", standing.progress), standing.progress as f32 / challenge.amount.max(1) as f32),
    };
    let count = format!("{} of {}", standing.progress, challenge.amount);
    let room = line.with_max_x(medal.left() - 6.0);
    fitted(painter, room, Align2::LEFT_CENTER, &[&heading, &count], theme::bold(15.0), theme::ACCENT);
    theme::paint_gauge(
        painter,
        line.with_min_y(line.bottom() + 2.0).with_max_y(line.bottom() + 6.0),
        share,
        theme::ACCENT,
    );

    let mut corner = line.left_bottom() + vec2(0.0, 10.0);
    for note in notes {
        let height = note.size().y;
        painter.galley(corner, note, theme::TEXT);
        corner.y += height + 3.0;
    }
    Some(plate)
}

/// The best that can still be earned, or where waves are counted, the next.
fn medal_in_reach(challenge: &Challenge, standing: Standing) -> (String, Color32) {
    let earned = challenge.medal_for(standing.score);
    let medal = match challenge.measure {
        Measure::Waves => Medal::ALL.into_iter().find(|&medal| Some(medal) > earned).or(earned),
        Measure::Time | Measure::Losses => earned,
    };
    let Some(medal) = medal else { return ("No medal".into(), theme::MUTED) };
    let (name, mark) = (words::capitalised(medal.name()), challenge.medals[medal as usize]);
    let text = match challenge.measure {
        Measure::Time => format!("{name} until {}", challenge.measure.in_words(mark)),
        Measure::Losses => format!("{name}: {} of {mark} lost", standing.score),
        Measure::Waves => format!("{name} at {mark}"),
    };
    (text, theme::medal_colour(medal))
}

fn next_wave(hud: &Hud) -> Option<(String, Color32)> {
    let (world, coming) = (hud.world, hud.world.coming_wave()?);
    let place = names::target(&hud.controls.scene, world, Target::of(world, coming.order)?);
    let is_raid = matches!(coming.order, Order::Fight { toward } if Some(toward) != world.setup().scripted_rival());
    let (wait, verb) = (coming.wave.tick - world.tick(), if is_raid { "raid" } else { "guard" });
    let (clock, ants) = (words::wait(wait), words::army(&coming.wave.ants));
    let colour = if wait < NEAR_TICKS { theme::BAD } else { theme::WARN };
    Some((format!("Wave {} in {clock}, to {verb} {place}: {ants}", coming.number), colour))
}

/// The place under the top bar, which labels then keep clear of.
fn claim_plate(hud: &Hud, size: Vec2) -> Rect {
    let room = hud.layout.free;
    let clear_of_ticker =
        if hud.layout.is_phone() { f32::MAX } else { room.right() - ticker::WIDEST_ROW - size.x / 2.0 - 16.0 };
    let top = pos2(room.center().x.min(clear_of_ticker), room.top() + 8.0);
    let plate = Align2::CENTER_TOP.anchor_size(top, size.min(vec2(room.width() - 12.0, f32::MAX)));
    theme::place_at(hud.ui.ctx(), "race", plate);
    plate
}
