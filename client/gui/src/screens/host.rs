//! Opening a game for friends. Seats, bots and the map are chosen afterwards, in the lobby.

use std::net::Ipv4Addr;

use antfront_format::protocol::DEFAULT_PORT;
use antfront_server::config::{Config, Flags};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{TextEdit, Ui, vec2};

use super::menu::Menu;
use crate::failure::Failure;
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::{name_row, speed_row};
use crate::screens::session::{Session, hosting_config};
use crate::model::settings::Reach;
use crate::model::{Gui, Screen, Stage};
use crate::theme;
use crate::home::Home;
use crate::net::JoinOptions;

#[derive(Resource)]
pub struct HostForm {
    password: String,
    port: String,
    advertise: String,
    rules_file: String,
    speed: f64,
    problem: Option<String>,
    resumes: bool,
}

impl Screen for HostForm {}

impl Default for HostForm {
    fn default() -> Self {
        Self {
            password: String::new(),
            port: DEFAULT_PORT.to_string(),
            advertise: String::new(),
            rules_file: String::new(),
            speed: 1.0,
            problem: None,
            resumes: false,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(resource_exists::<HostForm>));
}

fn draw(mut gui: Gui, mut form: ResMut<HostForm>) {
    let mut start = false;
    let page = Page::new("Host a game", "Back", vec2(600.0, if form.problem.is_some() { 560.0 } else { 490.0 }));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        if let Some(problem) = &form.problem {
            page::problem(body, problem);
        }
        name_row(body, &mut gui.settings.name);
        form.fields(body, &mut gui.settings.who_can_join);
        let (label, next) = if form.resumes {
            ("Resume the match", "The old invite still works.")
        } else {
            ("Open the lobby", "Seats, bots and the map come next.")
        };
        start = theme::primary_button(footer, label).clicked();
        theme::note(footer, next);
    });
    if start {
        let config = form.config(gui.settings.who_can_join, &gui.home);
        match config.and_then(|config| Session::host(config, &gui.settings.name, &gui.home)) {
            Ok(session) => gui.open(session),
            Err(failure) => form.problem = Some(failure.to_string()),
        }
    } else if exit.is_some() {
        gui.open(Menu::new(&gui.home));
    }
}

impl HostForm {
    /// For the game that the player was hosting when the window went down.
    pub fn resuming(seat: &JoinOptions) -> Self {
        let (port, password) = (seat.invite.port.to_string(), seat.password.clone().unwrap_or_default());
        Self { port, password, resumes: true, ..default() }
    }

    fn fields(&mut self, ui: &mut Ui, reach: &mut Reach) {
        let text_row = |ui: &mut Ui, label: &str, edit: TextEdit| {
            let name = format!("{} field", label.to_lowercase());
            page::row(ui, label, |ui| theme::text_field(ui, &name, ui.available_width(), edit.char_limit(1000)));
        };
        text_row(ui, "Password", TextEdit::singleline(&mut self.password).password(true).hint_text("None"));
        let reaches = [
            (Reach::Internet, "Anyone invited"),
            (Reach::Network, "My network"),
            (Reach::ThisComputer, "This computer"),
        ];
        page::row(ui, "Who can join", |ui| theme::choice(ui, reach, &reaches));
        let about = match *reach {
            Reach::Internet => "Asks your router to open the port, and lists the game on your network.",
            Reach::Network => "Lists the game on your network, and leaves your router alone.",
            Reach::ThisComputer => "For a second window here, or a tunnel of your own.",
        };
        page::row(ui, "", |ui| theme::note(ui, about));
        ui.add_space(4.0);
        theme::caption(ui, "Seldom needed");
        text_row(ui, "UDP port", TextEdit::singleline(&mut self.port).hint_text("Any free port"));
        text_row(
            ui,
            "Address",
            TextEdit::singleline(&mut self.advertise).hint_text("A host name to put in the invite"),
        );
        text_row(ui, "Rules file", TextEdit::singleline(&mut self.rules_file).hint_text("A balance table of your own"));
        speed_row(ui, &mut self.speed);
    }

    fn config(&self, reach: Reach, home: &Home) -> Result<Config, Failure> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let port = given(&self.port).map_or(Ok(0), |port| port.parse());
        let port =
            port.map_err(|_| Failure::input("the port must be a number up to 65535, or empty for any free one"))?;
        let flags = Flags {
            password: Some(self.password.clone()).filter(|password| !password.is_empty()),
            advertise: given(&self.advertise),
            rules: given(&self.rules_file).map(Into::into),
            speed: Some(self.speed),
            upnp: Some(reach == Reach::Internet),
            ..default()
        };
        let mut config = hosting_config(flags, home)?;
        config.listen.set_port(port);
        if reach == Reach::ThisComputer {
            config.listen.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        Ok(config)
    }
}
