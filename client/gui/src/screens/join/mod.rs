//! Joining a game by its invite or link, or from a list.

mod destination;
mod listed;
mod lists;
mod nearby;

use antfront_client_core::JoinOptions;
use antfront_format::protocol::Invite;
use bevy::prelude::*;
use bevy_egui::egui::{Event, Ui, vec2};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};

use crate::model::settings::Settings;
use crate::model::shell::Machine;
use crate::model::{Attempt, Gui, Party, Screen, Stage, forget, words};
use crate::theme::{self, TextField, TextKind};
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::{self, name_row, row};
use destination::Destination;
use lists::Lists;

#[derive(Resource, Default)]
struct JoinForm {
    invite: String,
    password: String,
    watch: bool,
    /// Whether the link or the command that led here asked to be ready at once.
    ready: bool,
    /// A join that the server has not answered yet.
    attempt: Option<Party>,
    problem: Option<String>,
    offers_watching: bool,
    focus: Field,
    wants_paste: bool,
    lists: Lists,
}

/// The field that takes the keyboard next.
#[derive(Clone, Copy, Default, PartialEq)]
enum Field {
    #[default]
    Invite,
    Password,
    Neither,
}

pub fn plugin(app: &mut App) {
    let shown = (draw, paste).chain().in_set(Stage::Screens).run_if(in_state(Screen::Join));
    app.add_systems(OnEnter(Screen::Join), enter)
        .add_systems(OnExit(Screen::Join), forget::<JoinForm>)
        .add_systems(EguiPrimaryContextPass, shown);
}

fn enter(world: &mut World) {
    let own_server = world.resource::<Machine>().page().map(|page| page.server());
    let lists = Lists::starting_on(own_server.or_else(|| world.resource::<Settings>().server.parse().ok()));
    let mut form = JoinForm { lists, ..default() };
    if let Some(Attempt(party)) = world.remove_resource() {
        if let Some(options) = party.options() {
            (form.invite, form.watch) = (options.invite.to_string(), options.watch);
            form.password = options.password.clone().unwrap_or_default();
        }
        (form.ready, form.attempt) = (party.owes_ready, Some(party));
    }
    world.insert_resource(form);
}

fn draw(mut gui: Gui, mut form: ResMut<JoinForm>) {
    if let Some(party) = form.answered() {
        gui.go_with(Screen::Game, party);
    }
    let waiting = form.attempt.is_some();
    let mut join = false;
    let page = Page::new("Join a game", if waiting { "Cancel" } else { "Back" }, vec2(680.0, 640.0));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        body.add_enabled_ui(!waiting, |ui| {
            join |= form.fields(ui, &mut gui);
            let JoinForm { lists, invite: typed, .. } = &mut *form;
            if let Some(invite) = lists.show(ui, &mut gui, typed) {
                form.pick(invite);
                join = true;
            }
        });
        if let Some(options) = form.attempt.as_ref().and_then(Party::options) {
            theme::spinner(footer);
            footer.label(format!("Connecting to {}…", options.invite.address()));
            return;
        }
        join |= page::main_button(footer, "Join", true).clicked();
        if let [true] = page::other_buttons(footer, [form.offers_watching.then_some("Watch instead")]) {
            (form.watch, join) = (true, true);
        }
    });
    if join {
        form.join(&gui);
    } else if exit.is_some() && form.attempt.take().is_none() {
        gui.go(Screen::Menu);
    }
}

/// As if Ctrl+V were pressed in the next frame, when the emptied field has the keyboard.
fn paste(
    mut form: ResMut<JoinForm>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut to_egui: MessageWriter<EguiInputEvent>,
) {
    if std::mem::take(&mut form.wants_paste) {
        to_egui.write(EguiInputEvent { context: *context, event: Event::Paste(String::new()) });
    }
}

impl JoinForm {
    /// A password that was typed for one server is not shown to another.
    fn pick(&mut self, invite: String) {
        let server = |text: &str| text.parse::<Invite>().ok().map(|invite| invite.address());
        if server(&self.invite).is_some_and(|typed| Some(typed) != server(&invite)) {
            self.password.clear();
        }
        self.invite = invite;
    }

    fn join(&mut self, gui: &Gui) {
        (self.offers_watching, self.problem) = (false, None);
        let page = gui.machine.page();
        match (destination::read(&self.invite, page.map(|page| page.server())), page) {
            (Ok(Destination::Join(invite)), _) => {
                let wishes = invite.wishes.clone();
                let password = Some(self.password.clone()).filter(|password| !password.is_empty());
                let usual = JoinOptions::new(invite, wishes.name.unwrap_or_else(|| gui.settings.name.clone()));
                let options = JoinOptions { password, watch: self.watch || wishes.watch, ready: false, ..usual };
                let ready = (self.ready || wishes.ready) && !options.watch;
                self.attempt = Some(Party::join(&*gui.machine.0, options).ready(ready));
            }
            (Ok(Destination::Visit(link)), Some(page)) => page.visit(&link),
            (Ok(Destination::Visit(_)), None) => {}
            (Err(problem), _) => self.problem = Some(problem),
        }
    }

    /// The party, once the server has let it in. A refusal is kept to be shown.
    fn answered(&mut self) -> Option<Party> {
        let answer = self.attempt.as_ref()?.answer()?;
        let party = self.attempt.take();
        let Err(problem) = answer else { return party };
        self.offers_watching = problem.offers_watching();
        self.focus = if problem.wants_password() { Field::Password } else { Field::Neither };
        self.problem = Some(words::refusal(&problem));
        None
    }

    /// Says whether Enter was pressed in one of them.
    fn fields(&mut self, ui: &mut Ui, gui: &mut Gui) -> bool {
        let (in_page, is_phone) = (gui.machine.page().is_some(), gui.layout.is_phone());
        let can_focus = ui.is_enabled() && !ui.is_sizing_pass();
        let focus = if can_focus { std::mem::replace(&mut self.focus, Field::Neither) } else { Field::Neither };
        // On a phone it comes first, where it needs no scrolling and no keyboard hides it.
        if let Some(problem) = self.problem.as_ref().filter(|_| is_phone) {
            rows::problem(ui, problem);
        }
        let (label, hint) =
            if in_page { ("Match", "A code or a link") } else { ("Invite", "antfront://…  or a server's address") };
        let invite = row(ui, label, |ui| {
            let field = TextField::new("invite field", &mut self.invite, TextKind::Exact).hint(hint);
            // A soft keyboard is not raised unasked.
            let field = field.focus(focus == Field::Invite && !(in_page && gui.layout.finger));
            let edited = field.show(ui, ui.available_width() - if in_page { 0.0 } else { 66.0 });
            if !in_page && theme::small_button(ui, "Paste").clicked() {
                (self.invite, self.focus, self.wants_paste) = (String::new(), Field::Invite, true);
            }
            edited
        });
        if in_page {
            theme::note(ui, "Friends who give the same code meet in one match. Leave it empty for this server's own.");
        }
        name_row(ui, &mut gui.settings.name);
        let password = row(ui, "Password", |ui| {
            let field = TextField::new("password field", &mut self.password, TextKind::Secret);
            field.hint("If the host set one").focus(focus == Field::Password).show(ui, ui.available_width())
        });
        row(ui, "", |ui| theme::switch(ui, &mut self.watch, "Only watch"));
        if let Some(problem) = self.problem.as_ref().filter(|_| !is_phone) {
            rows::problem(ui, problem);
        }
        invite.submitted || password.submitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_stays_with_the_server_that_it_was_typed_for() {
        let mut form = JoinForm { invite: "ants.example.org".into(), password: "aphid".into(), ..default() };
        form.pick("antfront://ants.example.org/den".into());
        assert_eq!(form.password, "aphid");
        form.pick("antfront://192.0.2.1/den".into());
        assert_eq!(form.password, "");
    }
}
