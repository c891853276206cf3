//! The end of a match: who won, how, and what next.

use std::collections::BTreeSet;
use std::time::Duration;

use antfront_format::replay::{End, EndReason};
use antfront_sim::clock::Clock;
use antfront_sim::{Caste, ColonyId, TeamId};
use bevy_egui::egui::{Align2, Rect, RichText, Sense, Ui, vec2};

use super::feed::names;
use super::history::History;
use super::{Session, banners, chat, lobby, match_menu, post_mortem};
use crate::field::paint_ant;
use crate::widgets::graphs::{Graph, Measure};
use crate::widgets::page::{self, Exit, Page, Parts};
use crate::screens::menu::Menu;
use crate::model::{Dialog, Gui};
use crate::screens::viewer::Viewer;
use crate::model::words;
use crate::theme;
use crate::playback::Sample;
use crate::session::{GameView, Link};

/// The last moment of the match stays in view this long before the results cover it.
const LAST_LOOK: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Results {
    pub since_end: Duration,
    /// The player has gone back to the lobby, to change seats or the map.
    pub in_lobby: bool,
    /// The player is out of a match that goes on, and has asked what went wrong.
    pub asks_why: bool,
    put_aside: bool,
    history: History,
    measure: Measure,
}

impl Results {
    pub fn covers_field(&self) -> bool {
        self.since_end >= LAST_LOOK && !self.put_aside
    }
}

pub fn show(gui: &mut Gui, session: &mut Session, game: &GameView, end: End) {
    let ctx = gui.ctx();
    let my_team = game.colony.map(|colony| game.players[colony.index()].team);
    let (title, colour) = match (end.winner, my_team) {
        (None, _) if matches!(end.by, EndReason::Harvest | EndReason::Queen) => ("Draw", theme::TEXT),
        (None, _) | (_, None) => ("Match over", theme::TEXT),
        (winner, mine) if winner == mine => ("Victory", theme::ACCENT),
        _ => ("Defeat", theme::BAD),
    };
    if !session.results.covers_field() {
        page::banner(&ctx, title, |ui| {
            if theme::small_button(ui, "Show the results").clicked() {
                (session.results.since_end, session.results.put_aside) = (LAST_LOOK, false);
            }
        });
        if session.results.put_aside && page::take_escape(&ctx) {
            session.results.put_aside = false;
        }
        return match_menu::show(gui, session);
    }

    let samples = session.results.history.samples(game, session.view.replay.as_deref());
    let names = names(game);
    let back = if session.hosting.is_some() && session.has_company() { "Stop hosting" } else { "Main menu" };
    let exit =
        Page::new(title, back, vec2(1060.0, 620.0)).tinted(colour).show(&ctx, |Parts { header, body, footer }| {
            header.label(RichText::new(how_it_ended(game, end)).font(theme::body(17.0)));
            page::columns(body, 350.0, |left, right| {
                table(left, game, end.winner);
                left.add_space(4.0);
                let height = (left.available_height() - 44.0).max(140.0);
                Graph { samples: &samples, names: &names, marked: None, height }
                    .show(left, &mut session.results.measure);
                post_mortem::in_results(right, game, end, &samples);
                if session.solo {
                    largest_armies(right, &samples);
                } else {
                    chat::in_card(right, session);
                }
            });
            next_steps(footer, gui, session);
        });
    match exit {
        Some(Exit::Button) => gui.open(Menu::new(&gui.home)),
        Some(Exit::Escape) => *gui.dialog = Dialog::Menu,
        None => {}
    }
}

fn team_name(game: &GameView, team: TeamId) -> String {
    let members = game.players.iter().zip(names(game)).filter(|(player, _)| player.team == team);
    match &members.collect::<Vec<_>>()[..] {
        [(_, alone)] => alone.clone(),
        _ => format!("Team {}", team.0),
    }
}

fn how_it_ended(game: &GameView, end: End) -> String {
    let (time, winner) = (Clock(end.tick), end.winner.map(|team| team_name(game, team)));
    match (end.by, winner) {
        (EndReason::Queen, Some(winner)) => format!("{winner} had the last queen alive, at {time}."),
        (EndReason::Harvest, Some(winner)) => format!("{winner} had the larger harvest, at {time}."),
        (EndReason::Resignation, Some(winner)) => format!("{winner} won by resignation, at {time}."),
        (EndReason::Host, _) => format!("The host ended the match at {time}."),
        (EndReason::Abandoned, _) => format!("Every player had left by {time}."),
        (EndReason::Fault, _) => format!("A fault in the server stopped the match at {time}."),
        (_, None) => format!("Nobody was ahead at {time}."),
    }
}

fn table(ui: &mut Ui, game: &GameView, winner: Option<TeamId>) {
    const COLUMN: f32 = 78.0;
    let has_allies =
        game.players.iter().map(|player| player.team.0).collect::<BTreeSet<_>>().len() < game.players.len();
    let row_height = if game.players.len() > 4 { 22.0 } else { 28.0 };
    let row = |ui: &mut Ui, cells: [String; 4], font, colour| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), row_height), Sense::hover());
        for (cell, from_right) in cells.into_iter().rev().zip(0_u8..) {
            let at = rect.right_center() - vec2(COLUMN * f32::from(from_right) + 4.0, 0.0);
            ui.painter().text(at, Align2::RIGHT_CENTER, cell, Clone::clone(&font), colour);
        }
        rect.with_max_x(rect.right() - 4.0 * COLUMN)
    };
    theme::well().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(ui, ["Harvest", "Hatched", "Kills", "Lost"].map(String::from), theme::bold(13.0), theme::MUTED);
        for ((player, name), colony) in game.players.iter().zip(names(game)).zip((0..).map(ColonyId)) {
            let figures = game.world.figures(colony);
            let cells = [figures.harvest, figures.hatched, figures.kills, figures.lost].map(|count| count.to_string());
            let place = row(ui, cells, theme::body(16.0), theme::TEXT);
            let painter = ui.painter_at(place);
            theme::paint_marking(&painter, place.left_center() + vec2(9.0, 0.0), 7.0, colony);
            let at = place.left_center() + vec2(26.0, 0.0);
            let written = painter.text(at, Align2::LEFT_CENTER, name, theme::bold(16.0), theme::TEXT);
            let mut at = written.right_center() + vec2(10.0, 0.0);
            if has_allies {
                let team = format!("Team {}", player.team.0);
                at.x = painter.text(at, Align2::LEFT_CENTER, team, theme::body(13.0), theme::MUTED).right() + 10.0;
            }
            if winner == Some(player.team) {
                painter.text(at, Align2::LEFT_CENTER, "Winner", theme::bold(13.0), theme::ACCENT);
            }
        }
    });
}

/// Each colony's ants when its army was at its largest, for as many colonies as there is room for.
fn largest_armies(ui: &mut Ui, samples: &[Sample]) {
    let colonies = samples.first().map_or(0, |sample| sample.colonies.len());
    let room = ui.available_height() - 66.0;
    let row_height = (room / colonies.max(1) as f32).floor().clamp(32.0, 44.0);
    let rows = colonies.min((room / row_height) as usize);
    if rows == 0 {
        return;
    }
    theme::caption(ui, "At their strongest");
    theme::well().inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let column = |row: Rect, caste: Caste| row.left_center() + vec2(38.0 + 62.0 * caste.index() as f32, 0.0);
        let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        for caste in Caste::ALL {
            let at = column(heading, caste) + vec2(12.0, 0.0);
            ui.painter().text(at, Align2::CENTER_CENTER, words::plural(caste), theme::body(12.0), theme::MUTED);
        }
        for colony in (0..rows as u8).map(ColonyId) {
            let moments = samples.iter().map(|sample| &sample.colonies[colony.index()]);
            let Some(peak) = moments.max_by_key(|figures| Measure::Army.of(figures)) else { continue };
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), row_height), Sense::hover());
            theme::paint_marking(ui.painter(), row.left_center() + vec2(11.0, 0.0), 7.0, colony);
            for (caste, &ants) in peak.ants.iter() {
                let at = column(row, caste);
                let strength = if ants == 0 { 0.3 } else { 1.0 };
                paint_ant(ui.painter(), at, 34.0, caste, theme::colony_colour(colony).gamma_multiply(strength));
                let ink = theme::TEXT.gamma_multiply(strength);
                ui.painter().text(at + vec2(14.0, 0.0), Align2::LEFT_CENTER, ants, theme::bold(14.0), ink);
            }
        }
    });
}

/// Laid out from the right.
fn next_steps(ui: &mut Ui, gui: &mut Gui, session: &mut Session) {
    let view = session.view.clone();
    let lobby = view.lobby.as_ref().filter(|_| view.link == Link::Online);
    if lobby.zip(view.me).is_some_and(|(lobby, me)| lobby.seat_of(me).is_some()) {
        lobby::ready_button(ui, session, "Rematch", "Cancel rematch");
    }
    if let Some(replay) = &view.replay
        && theme::button(ui, "Watch replay").clicked()
    {
        Viewer::watch(gui, replay);
    }
    session.results.put_aside |= theme::button(ui, "See the field").clicked();
    if lobby.is_some() && !session.solo {
        session.results.in_lobby |= theme::button(ui, "Lobby").clicked();
    }
    let wanted = lobby.filter(|lobby| lobby.members.iter().any(|member| member.ready));
    let wish = wanted.map(|lobby| format!("Rematch: {}", lobby::waiting_for(lobby)));
    if let Some(status) = banners::link_trouble(&view.link).or(wish) {
        theme::note(ui, &status);
    }
}
