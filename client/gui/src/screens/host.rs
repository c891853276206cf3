//! Opening a game for friends. Seats, bots and the map are chosen afterwards, in the lobby.

use antfront_format::protocol::DEFAULT_PORT;
use antfront_server_core::HostSettings;
use antfront_sim::text_file;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Ui, vec2};

use crate::model::settings::{Reach, Settings};
use crate::model::shell::HostPlan;
use crate::model::{Gui, Layout, Party, Resuming, Screen, Stage, ToHost, forget};
use crate::theme::{self, TextField, TextKind};
use crate::widgets::other_ways;
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::{self, name_row, row, speed_row};

#[derive(Resource, Default)]
struct HostForm {
    password: String,
    port: String,
    rules_file: String,
    speed: f64,
    problem: Option<String>,
    resumes: bool,
    start: Option<HostSettings>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Host), enter)
        .add_systems(OnExit(Screen::Host), forget::<HostForm>)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(in_state(Screen::Host)));
}

fn enter(world: &mut World) {
    let seat = world.remove_resource::<Resuming>().map(|Resuming(seat)| seat);
    let start = world.remove_resource::<ToHost>().map(|ToHost(start)| start);
    world.insert_resource(HostForm {
        start,
        port: seat.as_ref().map_or(DEFAULT_PORT, |seat| seat.invite.port).to_string(),
        resumes: seat.is_some(),
        password: seat.and_then(|seat| seat.password).unwrap_or_default(),
        speed: 1.0,
        ..default()
    });
}

fn draw(mut gui: Gui, mut form: ResMut<HostForm>) {
    let mut start = false;
    let page = Page::new("Host a game", "Back", vec2(600.0, if form.problem.is_some() { 600.0 } else { 535.0 }));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        if let Some(problem) = &form.problem {
            rows::problem(body, problem);
        }
        name_row(body, &mut gui.settings.name);
        form.fields(body, &mut gui.settings);
        if !form.resumes && form.start.is_none() {
            row(body, "No open port?", |ui| other_ways::button(ui, &mut gui));
        }
        let (label, next) = if form.resumes {
            ("Resume the match", "The old invite still works.")
        } else if form.start.is_some() {
            ("Open the lobby", "Friends take the other colonies.")
        } else {
            ("Open the lobby", "Seats, bots and the map come next.")
        };
        start = page::main_button(footer, label, true).clicked();
        theme::note(footer, next);
    });
    if start {
        match form.host(&gui) {
            Ok(party) => gui.go_with(Screen::Game, party),
            Err(problem) => form.problem = Some(problem),
        }
    } else if exit.is_some() {
        gui.go(Screen::Menu);
    }
}

impl HostForm {
    fn fields(&mut self, ui: &mut Ui, Settings { who_can_join: reach, host_address, .. }: &mut Settings) {
        let text_row = |ui: &mut Ui, label: &str, text: &mut String, kind, hint| {
            let name = format!("{} field", label.to_lowercase());
            row(ui, label, |ui| TextField::new(&name, text, kind).hint(hint).show(ui, ui.available_width()));
        };
        text_row(ui, "Password", &mut self.password, TextKind::Secret, "None");
        let reaches = [
            (Reach::Internet, "Anyone invited"),
            (Reach::Network, "My network"),
            (Reach::ThisComputer, "This computer"),
        ];
        let about = match *reach {
            Reach::Internet => "Asks your router to open the port, and lists the game on your network.",
            Reach::Network => "Lists the game on your network, and leaves your router alone.",
            Reach::ThisComputer => "For a second window here, or a tunnel of your own.",
        };
        if Layout::of(ui).is_phone() {
            theme::caption(ui, "Who can join");
            theme::choice(ui, reach, &reaches);
            theme::note(ui, about);
        } else {
            row(ui, "Who can join", |ui| theme::choice(ui, reach, &reaches));
            row(ui, "", |ui| theme::note(ui, about));
        }
        ui.add_space(4.0);
        theme::caption(ui, "Seldom needed");
        text_row(ui, "Port", &mut self.port, TextKind::Digits, "Any free port");
        text_row(ui, "Address", host_address, TextKind::Exact, "A host name for the invite, or a tunnel's link");
        text_row(ui, "Rules file", &mut self.rules_file, TextKind::Exact, "A balance table of your own");
        speed_row(ui, &mut self.speed);
    }

    fn host(&self, gui: &Gui) -> Result<Party, String> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let port = given(&self.port).map_or(Some(0), |port| text_file::whole(&port));
        let plan = HostPlan {
            name: gui.settings.name.clone(),
            password: Some(self.password.clone()).filter(|password| !password.is_empty()),
            reach: gui.settings.who_can_join,
            port: port.ok_or("the port must be a number up to 65535, or empty for any free one")?,
            advertise: given(&gui.settings.host_address),
            rules_file: given(&self.rules_file),
            speed: self.speed,
            start: self.start.clone(),
        };
        let server = gui.machine.computer().ok_or("a browser cannot host a game")?.host(&plan)?;
        Ok(Party::host(&*gui.machine.0, server))
    }
}
