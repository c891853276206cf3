//! What a screen needs to draw itself and to lead to another.

use antfront_client_core::JoinOptions;
use antfront_format::protocol::ReplayLink;
use antfront_server_core::HostSettings;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};

use super::layout::Layout;
use super::navigation::{Attempt, Dialog, Screen};
use super::notices::Notices;
use super::party::Party;
use super::settings::Settings;
use super::shell::Machine;

#[derive(SystemParam)]
pub struct Gui<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    next: ResMut<'w, NextState<Screen>>,
    pub commands: Commands<'w, 's>,
    pub settings: ResMut<'w, Settings>,
    pub notices: ResMut<'w, Notices>,
    pub dialog: ResMut<'w, Dialog>,
    pub layout: Res<'w, Layout>,
    pub machine: Res<'w, Machine>,
}

impl Gui<'_, '_> {
    pub fn ctx(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    pub fn go(&mut self, screen: Screen) {
        NextState::set(&mut self.next, screen);
    }

    pub fn go_with(&mut self, screen: Screen, needed: impl Resource) {
        self.commands.insert_resource(needed);
        self.go(screen);
    }

    /// Opens a screen with something that may have failed to load, or says why it did.
    pub fn go_or_warn(&mut self, screen: Screen, needed: Result<impl Resource, String>) {
        match needed {
            Ok(needed) => self.go_with(screen, needed),
            Err(problem) => self.notices.warn(problem),
        }
    }

    /// Goes to the Join screen, with the join under way.
    pub fn join(&mut self, options: JoinOptions) {
        let attempt = Attempt(Party::join(&*self.machine.0, options));
        self.go_with(Screen::Join, attempt);
    }

    pub fn play_alone(&mut self, settings: HostSettings) {
        let party = Party::solo(settings, &self.settings.name, self.machine.store());
        self.go_with(Screen::Game, party);
    }

    /// A link or an invite to a match.
    pub fn copy_for_friends(&mut self, text: &str) {
        self.copy(text.to_owned());
        let what = if text.starts_with("http") { "link" } else { "invite" };
        self.notices.say(format!("The {what} is on the clipboard. Send it to your friends."));
    }

    pub fn copy_link(&mut self, link: &ReplayLink) {
        self.copy(link.to_string());
        self.notices.say("The link is on the clipboard. Anyone who has it can watch.");
    }

    pub fn copy(&mut self, text: String) {
        match self.machine.page() {
            Some(page) => page.copy(&text),
            None => self.ctx().copy_text(text),
        }
    }
}
