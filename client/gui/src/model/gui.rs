//! What a screen needs to draw itself and to lead to another.

use std::io::Read;
use std::path::Path;

use antfront_client_core::JoinOptions;
use antfront_client_core::playback;
use antfront_format::protocol::ReplayLink;
use antfront_format::replay::Replay;
use antfront_server_core::HostSettings;
use antfront_sim::MapPlan;
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::scenario::Scenario;
use antfront_sim::text_file::{TextFile, TextFileError};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};

use super::experiment::Experiment;
use super::layout::Layout;
use super::navigation::{Attempt, Dialog, Screen, ToWatch};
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

    /// Watches one of the player's stored replays.
    pub fn watch(&mut self, name: &str) {
        self.watch_from(name, None);
    }

    /// `moment` is a tick, and where to look.
    pub fn watch_from(&mut self, name: &str, moment: Option<(u32, Vec2)>) {
        let (tick, place) = moment.unzip();
        let opened = playback::open(&*self.machine.store(), name).and_then(|replay| to_watch(name, replay, tick));
        self.go_or_warn(Screen::Viewer, opened.map(|opened| ToWatch { place, ..opened }));
    }

    pub fn open_path(&mut self, path: &Path) {
        match self.machine.computer().map(|computer| computer.open_file(path)) {
            Some(Ok(file)) => self.open_file(path, file),
            Some(Err(error)) => self.notices.warn(format!("{}: {error}", path.display())),
            None => {}
        }
    }

    /// Opens TOML as a scenario, a map or a challenge, and anything else as a replay.
    pub fn open_file(&mut self, path: &Path, contents: impl Read) {
        let name = path.display().to_string();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Err(error) = TextFile::read(&name, contents).and_then(|file| self.open_text(title, &file)) {
                self.notices.keep(error.to_string());
            }
        } else {
            let replay = Replay::read(contents).map_err(|cause| format!("{name}: {cause}"));
            self.go_or_warn(Screen::Viewer, replay.and_then(|replay| to_watch(&name, replay, None)));
        }
    }

    /// Each kind is known by a key that it must have.
    fn open_text(&mut self, title: String, file: &TextFile) -> Result<(), TextFileError> {
        if file.has_key("army")? {
            self.go_or_warn(Screen::Lab, Experiment::new(title, Scenario::from_file(file)?, 1));
        } else if file.has_key("goal")? {
            self.play_alone(HostSettings { challenge: Some(ChallengePlan::from_file(file)?), ..default() });
        } else if file.has_key("aphids")? {
            self.play_alone(HostSettings {
                map: MapPlan::from_file(file)?,
                bots: vec![Strategy::AdaptiveEasy],
                ..default()
            });
        } else {
            let cause = "this is no scenario, challenge or map: it has no `army`, `goal` or `aphids`";
            return Err(TextFileError { line: None, ..file.error_at("", cause) });
        }
        file.warnings().iter().for_each(|warning| self.notices.keep(warning.to_string()));
        Ok(())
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

fn to_watch(name: &str, replay: Replay, tick: Option<u32>) -> Result<ToWatch, String> {
    ToWatch::new(replay, tick).map_err(|fault| format!("{name}: {fault}"))
}
