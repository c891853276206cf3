//! The end of a match: who won, how, and what next.

use std::sync::Arc;
use std::time::Duration;

use antfront_client_core::story::{Finding, Story};
use antfront_client_core::{Best, GameView, Link};
use antfront_format::protocol::ReplayLink;
use antfront_format::replay::{End, EndReason};
use bevy_egui::egui::{RichText, Ui, vec2};

use super::history::History;
use super::outcome::{Outcome, how_it_ended};
use super::players::names;
use super::{GameScreen, banners, lobby, match_menu, medal, post_mortem, series, tables};
use crate::model::{Dialog, Gui, Party, Screen, words};
use crate::theme;
use crate::widgets::graphs::{Graph, Measure};
use crate::widgets::page::{self, Exit, Page, Parts, Side};
use crate::widgets::{banner, dialog};

/// The last moment of the match stays in view this long before the results cover it.
const LAST_LOOK: Duration = Duration::from_millis(1500);
/// A queen takes longer to die.
const QUEENS_DEATH: Duration = Duration::from_millis(4500);

#[derive(Default)]
pub struct Results {
    /// None until the match has ended.
    pub since_end: Option<Duration>,
    /// The player has gone back to the lobby, to change seats or the map.
    pub in_lobby: bool,
    /// The player is out of a match that goes on, and has asked what went wrong.
    pub asks_why: bool,
    /// In a challenge, from before this match.
    pub best_before: Option<Best>,
    /// None if the server does not share its replays.
    pub link: Option<ReplayLink>,
    /// The cause that the player has asked to see.
    chosen: Option<Finding>,
    put_aside: bool,
    history: History,
    measure: Measure,
    tab: Tab,
}

/// A phone shows one part at a time.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Result,
    Graphs,
    Chat,
}

/// The match that is over.
struct Finished<'a> {
    game: &'a GameView,
    end: End,
    story: Arc<Story>,
}

impl Results {
    pub fn covers_field(&self, end: End) -> bool {
        self.since_end >= Some(if end.by == EndReason::Queen { QUEENS_DEATH } else { LAST_LOOK }) && !self.put_aside
    }
}

pub fn show(gui: &mut Gui, party: &Party, screen: &mut GameScreen, game: &GameView, end: End) {
    let (ctx, results) = (gui.ctx(), &mut screen.results);
    let medal = medal::earned(game).map(|medal| (format!("{} medal", words::capitalised(medal.name())), medal));
    let (title, colour) = match &medal {
        Some((title, medal)) => (title.as_str(), theme::medal_colour(*medal)),
        None => Outcome::of(game, end).title(),
    };
    if !results.covers_field(end) {
        banner::show(&ctx, title, |ui| {
            if theme::small_button(ui, "Show the results").clicked() {
                (results.since_end, results.put_aside) = (Some(QUEENS_DEATH), false);
            }
        });
        if results.put_aside && dialog::take_escape(&ctx) {
            results.put_aside = false;
        }
        return match_menu::show(gui, party, screen);
    }

    let story = results.history.story(game, party.view.replay.as_deref(), &*gui.machine.store());
    let finished = Finished { game, end, story };
    let (back, way_out) = match game.world.challenge() {
        Some(_) if party.is_solo() => ("Challenges", Screen::Challenges),
        _ if party.server().is_some() && party.has_company() => ("Stop hosting", Screen::Menu),
        _ => ("Main menu", Screen::Menu),
    };
    let page = Page::new(title, back, vec2(1060.0, 620.0)).tinted(colour);
    let exit = page.show(&ctx, |Parts { header, body, footer }| {
        if gui.layout.is_phone() {
            let tabs = [(Tab::Result, "Result"), (Tab::Graphs, "Graphs"), (Tab::Chat, &screen.chat.tab_label())];
            let tabs = &tabs[..if party.is_solo() { 2 } else { 3 }];
            page::in_header(header, 360.0, |ui| _ = theme::choice(ui, &mut screen.results.tab, tabs));
            finished.one_tab(body, party, screen);
        } else {
            finished.summary(header);
            finished.all_at_once(body, party, screen);
        }
        next_steps(footer, gui, party, &mut screen.results);
    });
    match exit {
        Some(Exit::Button) => gui.go(way_out),
        Some(Exit::Escape) => *gui.dialog = Dialog::Menu,
        None => {}
    }
}

impl Finished<'_> {
    fn all_at_once(&self, ui: &mut Ui, party: &Party, screen: &mut GameScreen) {
        page::columns(ui, 350.0, |ui, side| match side {
            Side::Left => {
                series::show(ui, &party.view);
                tables::totals(ui, self.game, self.end.winner);
                ui.add_space(4.0);
                self.graph(ui, (ui.available_height() - 44.0).max(140.0), &mut screen.results.measure);
            }
            Side::Right => {
                self.lesson(ui, party, &mut screen.results);
                if party.is_solo() {
                    tables::largest_armies(ui, &self.story.samples);
                } else {
                    screen.chat.in_card(ui, party);
                }
            }
        });
    }

    fn one_tab(&self, ui: &mut Ui, party: &Party, screen: &mut GameScreen) {
        match screen.results.tab {
            Tab::Result => page::columns(ui, 380.0, |ui, side| match side {
                Side::Left => {
                    self.summary(ui);
                    series::show(ui, &party.view);
                    tables::totals(ui, self.game, self.end.winner);
                }
                Side::Right => {
                    self.lesson(ui, party, &mut screen.results);
                    tables::largest_armies(ui, &self.story.samples);
                }
            }),
            Tab::Graphs => {
                self.graph(ui, (ui.available_height() - 90.0).clamp(140.0, 340.0), &mut screen.results.measure)
            }
            Tab::Chat => screen.chat.in_card(ui, party),
        }
    }

    fn lesson(&self, ui: &mut Ui, party: &Party, results: &mut Results) {
        match self.game.world.challenge() {
            Some(_) => medal::card(ui, self.game, results.best_before),
            None => {
                results.chosen =
                    post_mortem::in_results(ui, self.game, self.end, &self.story, party.view.replay.is_some())
            }
        }
    }

    fn summary(&self, ui: &mut Ui) {
        ui.label(RichText::new(how_it_ended(self.game, self.end)).font(theme::body(17.0)));
    }

    fn graph(&self, ui: &mut Ui, height: f32, measure: &mut Measure) {
        Graph { samples: &self.story.samples, names: &names(self.game), marked: None, height }.show(ui, measure);
    }
}

fn next_steps(footer: &mut Ui, gui: &mut Gui, party: &Party, results: &mut Results) {
    let view = &party.view;
    let lobby = view.lobby.as_ref().filter(|_| view.link == Link::Online);
    if lobby.zip(view.me).is_some_and(|(lobby, me)| lobby.seat_of(me).is_some()) {
        let again = if view.terms.challenge.is_some() { "Try again" } else { "Rematch" };
        lobby::ready_button(footer, party, again, "Cancel rematch");
    }
    let has_lobby = lobby.is_some() && !party.is_solo();
    let (watch, share) = if gui.layout.is_phone() { ("Replay", "Share") } else { ("Watch replay", "Copy link") };
    let field = if gui.layout.is_phone() && results.link.is_some() { "Field" } else { "See the field" };
    let labels = [
        view.replay.as_ref().map(|_| watch),
        results.link.as_ref().map(|_| share),
        Some(field),
        has_lobby.then_some("Lobby"),
    ];
    let [watch, share, see_field, to_lobby] = page::other_buttons(footer, labels);
    match view.replay.as_ref().map(|replay| (replay, results.chosen.take())) {
        Some((replay, Some(finding))) => post_mortem::watch(gui, &replay.name, finding),
        Some((replay, None)) if watch => gui.watch(&replay.name),
        _ => {}
    }
    if let Some(link) = results.link.as_ref().filter(|_| share) {
        gui.copy_link(link);
    }
    results.put_aside |= see_field;
    results.in_lobby |= to_lobby;

    let wanted = lobby.filter(|lobby| lobby.members.iter().any(|member| member.ready));
    let wish = wanted.map(|lobby| format!("Rematch: {}", lobby::waiting_for(lobby)));
    if let Some(status) = banners::link_trouble(&view.link).or(wish) {
        theme::note(footer, &status);
    }
}
