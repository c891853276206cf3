//! Making a private match on somebody's server, which needs no open port here.

use antfront_client_core::JoinOptions;
use antfront_format::protocol::{FrontPage, Invite, MatchCode, Wishes};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Ui, vec2};

use crate::model::settings::Settings;
use crate::model::shell::Awaited;
use crate::model::{Gui, Party, Screen, Stage, forget, words};
use crate::theme::{self, TextField, TextKind};
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::{self, name_row, row};

#[derive(Resource, Default)]
struct ServerForm {
    server: String,
    password: String,
    step: Step,
    problem: Option<String>,
}

#[derive(Default)]
enum Step {
    #[default]
    Filling,
    /// The answer says whether friends can be given a link, or need the invite.
    Asking(Invite, Awaited<FrontPage>),
    Joining(Party),
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::HostOnServer), enter)
        .add_systems(OnExit(Screen::HostOnServer), forget::<ServerForm>)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(in_state(Screen::HostOnServer)));
}

fn enter(mut commands: Commands, settings: Res<Settings>) {
    commands.insert_resource(ServerForm { server: settings.server.clone(), ..default() });
}

fn draw(mut gui: Gui, mut form: ResMut<ServerForm>) {
    form.step = match std::mem::take(&mut form.step) {
        Step::Asking(server, answer) if answer.get().is_some() => form.join(&gui, server, &answer),
        Step::Joining(party) if party.answer().is_some() => form.arrive(&mut gui, party),
        unchanged => unchanged,
    };
    let (is_waiting, mut start) = (!matches!(form.step, Step::Filling), false);
    let title = if gui.machine.page().is_some() { "Start a match" } else { "Host on a server" };
    let page = Page::new(title, if is_waiting { "Cancel" } else { "Back" }, vec2(680.0, 380.0));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        start = body.add_enabled_ui(!is_waiting, |ui| form.fields(ui, &mut gui)).inner;
        if is_waiting {
            theme::spinner(footer);
            footer.label("Connecting…");
        } else {
            start |= page::main_button(footer, "Make the match", true).clicked();
        }
    });
    if start {
        form.ask(&gui);
    } else if exit.is_some() && matches!(std::mem::take(&mut form.step), Step::Filling) {
        gui.go(Screen::Menu);
    }
}

impl ServerForm {
    /// Says whether Enter was pressed in one of them.
    fn fields(&mut self, ui: &mut Ui, gui: &mut Gui) -> bool {
        if let Some(problem) = &self.problem {
            rows::problem(ui, problem);
        }
        let text_row = |ui: &mut Ui, label: &str, text: &mut String, kind, hint| {
            let name = format!("{} field", label.to_lowercase());
            row(ui, label, |ui| TextField::new(&name, text, kind).hint(hint).show(ui, ui.available_width())).submitted
        };
        let mut submitted = gui.machine.page().is_none()
            && text_row(ui, "Server", &mut self.server, TextKind::Exact, "Its link, invite or address");
        name_row(ui, &mut gui.settings.name);
        submitted |=
            text_row(ui, "Password", &mut self.password, TextKind::Secret, "The server's, or one for this match");
        theme::note(ui, "The match is private: only those who have its link can find it. That link is copied for you.");
        submitted
    }

    fn ask(&mut self, gui: &Gui) {
        match gui.machine.page().map_or_else(|| self.server.parse(), |page| Ok(page.server())) {
            Ok(server) => {
                let answer = gui.machine.front_page(&server);
                (self.step, self.problem) = (Step::Asking(server, answer), None);
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    /// A server that lists nothing may still be reached by UDP.
    fn join(&mut self, gui: &Gui, server: Invite, answer: &Awaited<FrontPage>) -> Step {
        let has_page = matches!(answer.get(), Some(Ok(FrontPage { has_page: true, .. })));
        let Ok(chance) = getrandom::u64().map_err(|error| self.problem = Some(error.to_string())) else {
            return Step::Filling;
        };
        let server = if has_page { server.as_link() } else { server };
        let invite = Invite { code: Some(MatchCode::made_up(chance)), wishes: Wishes::default(), ..server };
        let password = Some(self.password.clone()).filter(|password| !password.is_empty());
        let options = JoinOptions { password, ..JoinOptions::new(invite, gui.settings.name.clone()) };
        Step::Joining(Party::join(&*gui.machine.0, options))
    }

    fn arrive(&mut self, gui: &mut Gui, party: Party) -> Step {
        if let Some(Err(problem)) = party.answer() {
            self.problem = Some(words::refusal(&problem));
        } else if let Some(JoinOptions { invite, .. }) = party.options() {
            gui.copy_for_friends(&invite.to_string());
            gui.settings.server = Invite { code: None, ..invite.clone() }.to_string();
            gui.go_with(Screen::Game, party);
        }
        Step::Filling
    }
}
