//! Opens a stored replay, or a file of any kind, on the screen that suits it.

use std::io::Read;
use std::path::Path;

use antfront_client_core::playback;
use antfront_format::replay::Replay;
use antfront_server_core::HostSettings;
use antfront_sim::MapPlan;
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::scenario::Scenario;
use antfront_sim::text_file::{TextFile, TextFileError};
use bevy::prelude::*;

use super::experiment::Experiment;
use super::gui::Gui;
use super::navigation::{Screen, ToWatch};

impl Gui<'_, '_> {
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
}

fn to_watch(name: &str, replay: Replay, tick: Option<u32>) -> Result<ToWatch, String> {
    ToWatch::new(replay, tick).map_err(|fault| format!("{name}: {fault}"))
}
