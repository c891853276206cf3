//! Joining a game by its invite, or from the list of games on this network.

use antfront_format::protocol::Invite;
use antfront_server::reach::{LanGame, LanSearch};
use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Label, Layout, ScrollArea, TextEdit, Ui, vec2};
use bevy_egui::{EguiClipboard, EguiPrimaryContextPass};

use super::menu::Menu;
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::name_row;
use crate::screens::session::Session;
use crate::model::{Gui, Screen, Stage};
use crate::model::words;
use crate::theme;
use crate::home::Home;
use crate::net::JoinOptions;

const MAX_INVITE_CHARS: usize = 1000;

#[derive(Resource, Default)]
pub struct JoinForm {
    invite: String,
    password: String,
    watch: bool,
    /// A join that the server has not answered yet.
    attempt: Option<Session>,
    problem: Option<String>,
    offers_watching: bool,
    focus: Field,
    /// Started when the list is first shown.
    browser: Option<Result<LanSearch, String>>,
}

/// The field that takes the keyboard next.
#[derive(Default, PartialEq)]
enum Field {
    #[default]
    Invite,
    Password,
    Neither,
}

impl Screen for JoinForm {}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(resource_exists::<JoinForm>));
}

fn draw(mut gui: Gui, mut form: ResMut<JoinForm>, mut clipboard: ResMut<EguiClipboard>) {
    if let Some(session) = form.answered() {
        gui.open(session);
    }
    let waiting = form.attempt.is_some();
    let mut join = false;
    let page = Page::new("Join a game", if waiting { "Cancel" } else { "Back" }, vec2(680.0, 520.0));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        body.add_enabled_ui(!waiting, |ui| {
            join |= form.fields(ui, &mut gui.settings.name, &mut clipboard);
            join |= form.nearby(ui, &mut gui.settings.find_lan_games);
        });
        if let Some(attempt) = &form.attempt {
            theme::spinner(footer);
            footer.label(format!("Connecting to {}…", attempt.invite().address()));
            return;
        }
        join |= theme::primary_button(footer, "Join").clicked();
        if form.offers_watching && theme::button(footer, "Watch instead").clicked() {
            (form.watch, join) = (true, true);
        }
    });
    if join {
        form.join(&gui.settings.name, &gui.home);
    } else if exit.is_some() && form.attempt.take().is_none() {
        gui.open(Menu::new(&gui.home));
    }
}

impl JoinForm {
    /// The form with a join already under way.
    pub fn joining(options: JoinOptions, home: &Home) -> Self {
        Self {
            invite: options.invite.to_string(),
            password: options.password.clone().unwrap_or_default(),
            watch: options.watch,
            attempt: Some(Session::join(options, home)),
            ..default()
        }
    }

    fn join(&mut self, name: &str, home: &Home) {
        self.offers_watching = false;
        self.problem = match self.invite.parse::<Invite>() {
            Ok(invite) => {
                let password = Some(self.password.clone()).filter(|password| !password.is_empty());
                let options = JoinOptions { password, watch: self.watch, ..JoinOptions::new(invite, name) };
                self.attempt = Some(Session::join(options, home));
                None
            }
            Err(error) => Some(error.to_string()),
        };
    }

    /// The session, once the server has let it in. A refusal is kept to be shown.
    fn answered(&mut self) -> Option<Session> {
        let answer = self.attempt.as_ref()?.answer()?;
        let session = self.attempt.take();
        let Err(problem) = answer else { return session };
        self.offers_watching = problem.offers_watching();
        self.focus = if problem.wants_password() { Field::Password } else { Field::Neither };
        self.problem = Some(problem.to_string());
        None
    }

    /// Says whether Enter was pressed in one of them.
    fn fields(&mut self, ui: &mut Ui, name: &mut String, clipboard: &mut EguiClipboard) -> bool {
        let invite = page::row(ui, "Invite", |ui| {
            let edit = TextEdit::singleline(&mut self.invite)
                .char_limit(MAX_INVITE_CHARS)
                .hint_text("antfront://…  or a server's address");
            let field = theme::text_field(ui, "invite field", ui.available_width() - 66.0, edit);
            if theme::small_button(ui, "Paste").clicked() {
                self.invite = clipboard.get_text().unwrap_or_default().trim().chars().take(MAX_INVITE_CHARS).collect();
            }
            field
        });
        name_row(ui, name);
        let password = page::row(ui, "Password", |ui| {
            let edit = TextEdit::singleline(&mut self.password).password(true).hint_text("If the host set one");
            theme::text_field(ui, "password field", ui.available_width(), edit)
        });
        page::row(ui, "", |ui| theme::switch(ui, &mut self.watch, "Only watch"));
        if ui.is_enabled() && !ui.is_sizing_pass() {
            match std::mem::replace(&mut self.focus, Field::Neither) {
                Field::Invite => invite.request_focus(),
                Field::Password => password.request_focus(),
                Field::Neither => {}
            }
        }
        if let Some(problem) = &self.problem {
            page::problem(ui, problem);
        }
        (invite.lost_focus() || password.lost_focus()) && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// Says whether a game was picked.
    fn nearby(&mut self, ui: &mut Ui, looking: &mut bool) -> bool {
        ui.add_space(6.0);
        theme::caption(ui, "On your network");
        let mut picked = None;
        theme::well().show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), (ui.available_height() - 2.0).max(40.0)));
            if !*looking {
                theme::switch(ui, looking, "Look for nearby games");
                return;
            }
            match self.browser.get_or_insert_with(LanSearch::start).as_ref().map(LanSearch::games) {
                Err(problem) => theme::note(ui, &words::sentence(problem)),
                Ok(games) if games.is_empty() => {
                    ui.horizontal(|ui| {
                        theme::spinner(ui);
                        theme::note(ui, "Looking. A game hosted nearby will appear here.");
                    });
                }
                Ok(games) => {
                    ScrollArea::vertical().show(ui, |ui| {
                        for game in games {
                            picked = lan_row(ui, &game).then_some(game.invite).or(picked.take());
                        }
                    });
                }
            }
        });
        picked.map(|invite| self.invite = invite).is_some()
    }
}

fn lan_row(ui: &mut Ui, game: &LanGame) -> bool {
    let row = |ui: &mut Ui| {
        let clicked = theme::small_button(ui, "Join this").clicked();
        if game.password {
            theme::tag(ui, "Password", theme::WARN);
        }
        if let Ok(invite) = game.invite.parse::<Invite>() {
            theme::note(ui, &invite.address());
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(&game.name).truncate()));
        clicked
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), row).inner
}
