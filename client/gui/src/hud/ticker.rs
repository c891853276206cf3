//! The list in the field's corner: the battle, armies on their way, and alerts. A click on any of them goes there.

use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, pos2, vec2};

use super::armies::Army;
use super::paint::{PLATE, fitted, picture, text_width};
use super::{Hud, names};
use crate::field::art::{ART, Prop};
use crate::field::battle;
use crate::field::orders::{Target, are_rivals};
use crate::model::settings::Action;
use crate::theme;

const MOST_ALERT_ROWS: usize = 3;
const MOST_ARMY_ROWS: usize = 2;
const LEAST_BATTLE: u32 = 20;
const WIDEST_ROW: f32 = 390.0;

pub fn show(hud: &mut Hud, armies: &[Army]) {
    let corner = hud.controls.view.window.right_top();
    let mut top = corner.y + 8.0;
    battle_row(hud, &mut top);
    army_rows(hud, &mut top, armies);
    alert_rows(hud, &mut top);
    theme::landmark_at(hud.ui.ctx(), "alerts", Rect::from_two_pos(corner, pos2(corner.x - WIDEST_ROW, top)));
}

fn battle_row(hud: &mut Hud, top: &mut f32) {
    let Some(battle) = battle::largest(hud.world).filter(|battle| battle.at_the_front >= LEAST_BATTLE) else { return };
    let text = format!("A battle of {} ants", battle.ants(hud.world));
    let rect = row(hud, top, &text, theme::ACCENT, Some(battle.centre));
    picture(hud.ui.painter(), ART.prop(Prop::Spark), theme::ACCENT, icon_place(rect), 34.0, 0.8);
    theme::landmark_at(hud.ui.ctx(), "battle", rect);
}

/// Threats to the player first, and then the player's own.
fn army_rows(hud: &mut Hud, top: &mut f32, armies: &[Army]) {
    let player = hud.controls.scene.player();
    let is_threat = |army: &Army| {
        player.is_some_and(|player| army.target == Target::Nest(player) && are_rivals(hud.world, player, army.colony))
    };
    let mut marching: Vec<_> = armies.iter().map(|army| (is_threat(army), army)).collect();
    marching.retain(|(threat, army)| *threat || army.ticks_away > 0);
    marching.sort_by_key(|(threat, army)| (!threat, Some(army.colony) != player));
    for (threat, army) in marching.into_iter().take(MOST_ARMY_ROWS) {
        let target = names::target(&hud.controls.scene, hud.world, army.target);
        let wait = Clock(army.ticks_away + TICKS_PER_SECOND - 1);
        let text = match army.ticks_away {
            0 => format!("{} are raiding {target}", army.ants),
            _ if army.is_wave() => format!("A wave of {} reaches {target} in {wait}", army.ants),
            _ => format!("{} reach {target} in {wait}", army.ants),
        };
        let rect = row(hud, top, &text, if threat { theme::BAD } else { theme::TEXT }, Some(army.centre));
        theme::paint_marking(hud.ui.painter(), icon_place(rect), 6.0, army.colony);
    }
}

fn alert_rows(hud: &mut Hud, top: &mut f32) {
    let fresh: Vec<_> = hud.controls.alerts.fresh(hud.seconds).take(MOST_ALERT_ROWS).cloned().collect();
    let mut key = Some(hud.controls.settings.keys.label(Action::JumpToAlert)).filter(|label| label.len() == 1);
    for alert in fresh {
        let icon = icon_place(row(hud, top, &alert.text, alert.colour, alert.at));
        match key.take_if(|_| alert.at.is_some()) {
            Some(key) => _ = theme::paint_key_cap(hud.ui.painter(), icon - vec2(0.0, 1.0), &key),
            None => _ = hud.ui.painter().circle_filled(icon, 3.5, alert.colour),
        }
    }
}

fn icon_place(row: Rect) -> Pos2 {
    row.left_center() + vec2(17.0, 0.0)
}

/// Leaves room for an icon at its left.
fn row(hud: &mut Hud, top: &mut f32, text: &str, colour: Color32, at: Option<Vec2>) -> Rect {
    let painter = hud.ui.painter();
    let width = (text_width(painter, text, theme::bold(14.0)) + 46.0).min(WIDEST_ROW);
    let rect = Align2::RIGHT_TOP.anchor_size(pos2(hud.controls.view.window.right() - 8.0, *top), vec2(width, 28.0));
    let response = hud.button(rect, &format!("alert at {top}"));
    *top += 32.0;
    painter.rect_filled(rect, 6, if response.hovered() { theme::RAISED } else { PLATE });
    fitted(
        painter,
        rect.with_min_x(rect.left() + 34.0).with_max_x(rect.right() - 8.0),
        Align2::LEFT_CENTER,
        &[text],
        theme::bold(14.0),
        colour,
    );
    if let Some(at) = at.filter(|_| response.clicked()) {
        hud.controls.view.look_at(at);
    }
    rect
}
