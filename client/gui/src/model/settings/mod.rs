//! The player's settings, which are saved whenever they change.

mod file;
mod keys;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{MonitorSelection, WindowMode};
use serde::{Deserialize, Serialize};

use super::field::is_software;
use super::shell::Notices;
use crate::home::Home;
use file::SettingsFile;
pub use keys::{Action, Bindings};

pub const UI_SCALES: [f32; 5] = [0.75, 0.9, 1.0, 1.1, 1.25];

/// How far a hosted game is opened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Internet,
    Network,
    ThisComputer,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: String,
    /// From 0 to 1. It multiplies the two below.
    pub volume: f32,
    pub effects_volume: f32,
    pub interface_volume: f32,
    pub fullscreen: bool,
    pub ui_scale: f32,
    pub reduced_motion: bool,
    pub low_detail: bool,
    pub edge_pan: bool,
    pub find_lan_games: bool,
    /// Of the game that was hosted last, so that resuming it opens no more than was open.
    pub who_can_join: Reach,
    pub tutorial_offered: bool,
    pub keys: Bindings,
    /// Settings of another version of the game.
    #[serde(flatten)]
    unknown: toml::Table,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Player".into(),
            volume: 0.8,
            effects_volume: 1.0,
            interface_volume: 0.7,
            fullscreen: false,
            ui_scale: 1.0,
            reduced_motion: false,
            low_detail: false,
            edge_pan: true,
            find_lan_games: true,
            who_can_join: Reach::Internet,
            tutorial_offered: false,
            keys: Bindings::default(),
            unknown: toml::Table::new(),
        }
    }
}

impl Settings {
    fn within_limits(self) -> Self {
        let usual = Self::default();
        let limit = |value: f32, usual: f32, least, most| if value.is_nan() { usual } else { value.clamp(least, most) };
        let [smallest, .., largest] = UI_SCALES;
        Self {
            volume: limit(self.volume, usual.volume, 0.0, 1.0),
            effects_volume: limit(self.effects_volume, usual.effects_volume, 0.0, 1.0),
            interface_volume: limit(self.interface_volume, usual.interface_volume, 0.0, 1.0),
            ui_scale: limit(self.ui_scale, usual.ui_scale, smallest, largest),
            ..self
        }
    }
}

/// The settings as they are on disk.
#[derive(Resource)]
pub(super) struct Loaded {
    file: SettingsFile,
    pub settings: Settings,
    /// What to tell the player about a file that could not be used.
    problem: Option<String>,
}

impl From<&Home> for Loaded {
    fn from(home: &Home) -> Self {
        let (file, settings, problem) = SettingsFile::open(&home.settings);
        if let Some(problem) = &problem {
            crate::tools::output::remark(format_args!("warning: {problem}"));
        }
        Self { file, settings, problem }
    }
}

pub(super) fn install(app: &mut App, mut loaded: Loaded) {
    if let Some(problem) = loaded.problem.take() {
        app.world_mut().resource_mut::<Notices>().keep(problem);
    }
    app.insert_resource(loaded.settings.clone())
        .insert_resource(loaded)
        .add_systems(Startup, choose_detail)
        .add_systems(Update, apply_fullscreen)
        .add_systems(Last, save);
}

/// With no graphics card, a first start is in low detail.
fn choose_detail(loaded: Res<Loaded>, adapter: Res<RenderAdapterInfo>, mut settings: ResMut<Settings>) {
    settings.low_detail |= loaded.file.is_missing() && is_software(&adapter);
}

fn save(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut saved: ResMut<Loaded>,
    mut notices: ResMut<Notices>,
) {
    // A slider is saved once, when it is let go.
    if *settings == saved.settings || mouse.pressed(MouseButton::Left) {
        return;
    }
    saved.settings = settings.clone();
    if let Err(problem) = saved.file.save(&settings) {
        notices.warn(problem);
    }
}

fn apply_fullscreen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.fullscreen { full } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    }
}
