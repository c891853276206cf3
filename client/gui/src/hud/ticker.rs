//! The list in the field's corner: the battle, armies on their way, and alerts. A click on any of them goes there.

use antfront_sim::clock::Clock;
use antfront_sim::{ColonyId, TICKS_PER_SECOND};
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, pos2, vec2};

use super::armies::Army;
use super::context::Hud;
use super::names;
use super::orders::{Target, are_rivals};
use super::paint::{PLATE, fitted, picture, text_width};
use crate::field::art::Prop;
use crate::field::battle;
use crate::model::settings::Action;
use crate::theme;

const MOST_ALERT_ROWS: usize = 3;
const MOST_ARMY_ROWS: usize = 2;
const LEAST_BATTLE: u32 = 20;
pub const WIDEST_ROW: f32 = 390.0;

pub struct Line {
    pub text: String,
    pub colour: Color32,
    pub at: Option<Vec2>,
    pub subject: Subject,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Battle,
    Army(ColonyId),
    Alert,
}

pub fn show(hud: &mut Hud, armies: &[Army]) {
    let corner = hud.layout.field.right_top();
    let mut top = corner.y + 8.0;
    let mut key = Some(hud.controls.settings.keys.label(Action::JumpToAlert)).filter(|label| label.len() == 1);
    for line in lines(hud, armies) {
        let rect = row(hud, &mut top, &line.text, line.colour, line.at);
        let icon = rect.left_center() + vec2(17.0, 0.0);
        match key.take_if(|_| line.subject == Subject::Alert && line.at.is_some()) {
            Some(key) => _ = theme::paint_key_cap(hud.ui.painter(), icon - vec2(0.0, 1.0), &key),
            None => paint_icon(hud.ui.painter(), icon, &line),
        }
        if line.subject == Subject::Battle {
            theme::place_at(hud.ui.ctx(), "battle", rect);
        }
    }
    theme::place_at(hud.ui.ctx(), "alerts", Rect::from_two_pos(corner, pos2(corner.x - WIDEST_ROW, top)));
}

pub fn lines(hud: &Hud, armies: &[Army]) -> Vec<Line> {
    let battle = battle::largest(hud.world).filter(|battle| battle.at_the_front >= LEAST_BATTLE).map(|battle| Line {
        text: format!("A battle of {} ants", battle.ants(hud.world)),
        colour: theme::ACCENT,
        at: Some(battle.centre),
        subject: Subject::Battle,
    });
    let alerts = hud.controls.alerts.fresh(hud.seconds).take(MOST_ALERT_ROWS);
    let alerts = alerts.map(|alert| Line {
        text: alert.text.clone(),
        colour: alert.colour,
        at: alert.at,
        subject: Subject::Alert,
    });
    battle.into_iter().chain(army_lines(hud, armies)).chain(alerts).collect()
}

/// Threats to the player first, and then the player's own.
fn army_lines(hud: &Hud, armies: &[Army]) -> Vec<Line> {
    let player = hud.controls.scene.player();
    let is_threat = |army: &Army| {
        player.is_some_and(|player| army.target == Target::Nest(player) && are_rivals(hud.world, player, army.colony))
    };
    let mut marching: Vec<_> = armies.iter().map(|army| (is_threat(army), army)).collect();
    marching.retain(|(threat, army)| *threat || army.ticks_away > 0);
    marching.sort_by_key(|(threat, army)| (!threat, Some(army.colony) != player));
    let lines = marching.into_iter().take(MOST_ARMY_ROWS).map(|(threat, army)| {
        let target = names::target(&hud.controls.scene, hud.world, army.target);
        let wait = Clock(army.ticks_away + TICKS_PER_SECOND - 1);
        let text = match army.ticks_away {
            0 => format!("{} are raiding {target}", army.ants),
            _ if army.is_wave() => format!("A wave of {} reaches {target} in {wait}", army.ants),
            _ => format!("{} reach {target} in {wait}", army.ants),
        };
        let colour = if threat { theme::BAD } else { theme::TEXT };
        Line { text, colour, at: Some(army.centre), subject: Subject::Army(army.colony) }
    });
    lines.collect()
}

pub fn paint_icon(painter: &Painter, centre: Pos2, line: &Line) {
    match line.subject {
        Subject::Battle => picture(painter, Prop::Spark, theme::ACCENT, centre, 34.0, 0.8),
        Subject::Army(colony) => theme::paint_marking(painter, centre, 6.0, colony),
        Subject::Alert => _ = painter.circle_filled(centre, 3.5, line.colour),
    }
}

/// Leaves room for an icon at its left.
fn row(hud: &mut Hud, top: &mut f32, text: &str, colour: Color32, at: Option<Vec2>) -> Rect {
    let painter = hud.ui.painter();
    let width = (text_width(painter, text, theme::bold(14.0)) + 46.0).min(WIDEST_ROW);
    let rect = Align2::RIGHT_TOP.anchor_size(pos2(hud.controls.camera.window.right() - 8.0, *top), vec2(width, 28.0));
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
        hud.controls.camera.look_at(at);
    }
    rect
}
