//! The state of the match at a glance: food, every queen, the clock, the harvest race and the connection.

use antfront_client_core::story::{self, Standing};
use antfront_sim::clock::Clock;
use antfront_sim::{ColonyId, TICKS_PER_SECOND};
use bevy_egui::egui::{Align2, Pos2, Rect, pos2, vec2};

use super::context::Hud;
use super::{names, standings};
use crate::model::scene::{ConnectionStatus, Quality};
use crate::model::{FINGERTIP, Form, Layout, words};
use crate::theme;

const WIDEST_CARD: f32 = 180.0;

/// In points.
struct Widths {
    economy: f32,
    clock: f32,
    /// For the connection, and the screen's own buttons.
    right: f32,
}

const DESKTOP: Widths = Widths { economy: 250.0, clock: 104.0, right: 124.0 };
const PHONE: Widths = Widths { economy: 176.0, clock: 84.0, right: 120.0 };

pub fn show(hud: &mut Hud) {
    let Layout { form, screen, safe, field, .. } = hud.layout;
    let bar = screen.with_max_y(field.top());
    hud.ui.painter().rect_filled(bar, 0, theme::BAR);
    let race = bar.with_min_y(bar.bottom() - 4.0);
    let rows = safe.with_max_y(race.top());
    let mut teams = story::standings(hud.world);
    teams.sort_by_key(|team| !hud.controls.scene.player().is_some_and(|player| team.colonies.contains(&player)));
    let colonies: Vec<ColonyId> = teams.iter().flat_map(|team| team.colonies.clone()).collect();
    let meter = match form {
        Form::Desktop => one_row(hud, rows, &teams, DESKTOP) + vec2(10.0, 0.0),
        Form::Sideways => {
            let spare = rows.width() - PHONE.clock - PHONE.right - FINGERTIP * colonies.len() as f32;
            one_row(hud, rows, &teams, Widths { economy: spare.clamp(0.0, PHONE.economy), ..PHONE })
        }
        Form::Upright => two_rows(hud, rows, &teams),
    };
    harvest_race(hud, race, &colonies);
    if let Some(connection) = hud.controls.scene.connection {
        connection_meter(hud, meter, connection);
    }
}

/// The clock between the colonies. Returns where the room at the right begins.
fn one_row(hud: &mut Hud, row: Rect, teams: &[Standing], widths: Widths) -> Pos2 {
    let room = row.with_min_x(row.left() + widths.economy).with_max_x(row.right() - widths.right);
    let colonies = |teams: &[Standing]| teams.iter().map(|team| team.colonies.len() as f32).sum::<f32>();
    let card = ((room.width() - widths.clock) / colonies(teams)).min(WIDEST_CARD);
    let (before, after) = teams.split_at(teams.len().div_ceil(2));
    let centred = row.center().x - widths.clock / 2.0 - card * colonies(before);
    let mut left = centred.min(room.right() - widths.clock - card * colonies(teams)).max(room.left());
    let mut next = |width: f32| {
        left += width;
        Rect::from_x_y_ranges(left - width..=left, row.y_range())
    };
    let text = |rect: Rect| Rect::from_center_size(rect.center(), vec2(rect.width(), 40.0));
    before.iter().for_each(|team| standings::team(hud, next(card * team.colonies.len() as f32), team));
    clock(hud, text(next(widths.clock)));
    after.iter().for_each(|team| standings::team(hud, next(card * team.colonies.len() as f32), team));
    economy(hud, text(row.with_max_x(room.left())));
    room.right_center()
}

/// The colonies have a row to themselves. Returns where the room at the right begins.
fn two_rows(hud: &mut Hud, rows: Rect, teams: &[Standing]) -> Pos2 {
    let (figures, cards) = rows.split_top_bottom_at_y(rows.bottom() - FINGERTIP);
    let figures = figures.shrink2(vec2(0.0, 4.0)).with_max_x(rows.right() - PHONE.right);
    let (left, right) = figures.split_left_right_at_x(figures.right() - PHONE.clock);
    economy(hud, left);
    clock(hud, right);
    let (card, mut left) = ((cards.width() - 4.0) / hud.world.colonies().len() as f32, cards.left() + 2.0);
    for team in teams {
        let right = left + card * team.colonies.len() as f32;
        standings::team(hud, Rect::from_x_y_ranges(std::mem::replace(&mut left, right)..=right, cards.y_range()), team);
    }
    figures.right_center()
}

/// As many of its columns as fit.
fn economy(hud: &Hud, rect: Rect) {
    let colony = hud.controls.selection.nest;
    let figures = hud.world.figures(colony);
    let ants: u32 = figures.ants.iter().map(|(_, count)| count).sum();
    let most = hud.world.rules().colony.max_ants;
    // Income is an average, and so starts from nothing.
    let starving = figures.upkeep > figures.income && hud.world.tick() > 20 * TICKS_PER_SECOND;
    let whose = names::whose(&hud.controls.scene, colony);
    let (food, widths) =
        if hud.layout.is_phone() { ("Food/min", [62.0, 56.0, 42.0]) } else { ("Food a minute", [96.0, 68.0, 60.0]) };
    let columns = [
        (food, format!("+{}", figures.income), theme::GOOD, format!("What {whose} workers and queen bring in.")),
        (
            "Upkeep",
            format!("−{}", figures.upkeep),
            if starving { theme::BAD } else { theme::TEXT },
            "What fighters eat in a minute. The rest becomes eggs.".to_owned(),
        ),
        (
            "Ants",
            ants.to_string(),
            if ants + figures.eggs >= most { theme::WARN } else { theme::TEXT },
            format!("A colony holds at most {most}, eggs included."),
        ),
    ];
    let (painter, mut left) = (hud.ui.painter(), rect.left() + 14.0);
    for ((name, value, colour, help), width) in columns.into_iter().zip(widths) {
        if left + width > rect.right() {
            break;
        }
        painter.text(pos2(left, rect.top() + 11.0), Align2::LEFT_CENTER, name, theme::body(12.0), theme::MUTED);
        painter.text(pos2(left, rect.top() + 28.0), Align2::LEFT_CENTER, value, theme::bold(17.0), colour);
        hud.tip(Rect::from_x_y_ranges(left..=left + width, rect.y_range()), &help);
        left += width;
    }
}

fn clock(hud: &Hud, rect: Rect) {
    let (painter, tick) = (hud.ui.painter(), hud.world.tick());
    let limit = Clock(hud.world.rules().time_limit_ticks());
    let doubled = hud.world.challenge().is_none() && tick >= hud.world.rules().double_from_tick();
    let (note, colour) = match hud.controls.scene.hurry {
        Some(times) => (format!("speed {}", words::speed(times)), theme::ACCENT),
        None if doubled => (format!("×2 until {limit}"), theme::WARN),
        None => (format!("of {limit}"), theme::MUTED),
    };
    painter.text(
        rect.center_top() + vec2(0.0, 14.0),
        Align2::CENTER_CENTER,
        Clock(tick),
        theme::bold(20.0),
        theme::TEXT,
    );
    painter.text(rect.center_top() + vec2(0.0, 31.0), Align2::CENTER_CENTER, note, theme::body(12.0), colour);
    if hud.world.challenge().is_some() {
        return hud.tip(rect, &format!("The challenge ends at {limit}."));
    }
    let from = Clock(hud.world.rules().double_from_tick());
    let mut help =
        format!("At {limit} the larger harvest wins: the stripe under this bar. Food counts double from {from}.");
    if let Some(lead) = hud.world.lead_to_start(hud.world.colony(hud.controls.selection.nest).team) {
        help += &format!(
            "\nA lead of {lead} now starts a countdown of {} s, which wins too.",
            hud.world.rules().countdown.seconds
        );
    }
    hud.tip(rect, &help);
}

/// Each colony's share of all the food, with allies side by side.
fn harvest_race(hud: &Hud, rect: Rect, colonies: &[ColonyId]) {
    // The head start keeps the first few seeds from swinging it wildly.
    let score = |colony: &ColonyId| hud.world.colony(*colony).harvest as f32 + 50.0;
    let (total, mut left) = (colonies.iter().map(score).sum::<f32>(), rect.left());
    hud.ui.painter().rect_filled(rect, 0, theme::BAR);
    for colony in colonies {
        let right = left + rect.width() * score(colony) / total;
        hud.ui.painter().rect_filled(rect.with_min_x(left + 1.0).with_max_x(right - 1.0), 0, hud.colour(*colony));
        left = right;
    }
}

fn connection_meter(hud: &Hud, left: Pos2, connection: ConnectionStatus) {
    let (bars, colour, word) = match connection.quality {
        Quality::Good => (3, theme::GOOD, "good"),
        Quality::Fair => (2, theme::WARN, "fair"),
        Quality::Poor => (1, theme::BAD, "poor"),
    };
    for index in 0..3_u8 {
        let step = f32::from(index);
        let rect = Align2::LEFT_BOTTOM.anchor_size(left + vec2(step * 5.0, 7.0), vec2(3.5, 6.0 + step * 4.0));
        hud.ui.painter().rect_filled(rect, 1, if index < bars { colour } else { theme::EDGE });
    }
    if hud.layout.is_phone() {
        return;
    }
    let delay = format!("{} ms", connection.rtt_ms);
    hud.ui.painter().text(left + vec2(19.0, 1.0), Align2::LEFT_CENTER, &delay, theme::body(12.0), theme::MUTED);
    hud.tip(
        Align2::LEFT_CENTER.anchor_size(left, vec2(66.0, 30.0)),
        &format!("The connection is {word}: {delay} there and back."),
    );
}
