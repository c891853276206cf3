//! What can be set, and the usual values.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::keys::Bindings;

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
    /// Likewise: a host name for the invite, or the link of a tunnel. Empty for none.
    pub host_address: String,
    /// The one whose matches were last listed, or on which a match was last made. Empty for none.
    pub server: String,
    pub tutorial_offered: bool,
    pub keys: Bindings,
    /// Settings of another version of the game.
    #[serde(flatten)]
    pub(super) unknown: toml::Table,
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
            host_address: String::new(),
            server: String::new(),
            tutorial_offered: false,
            keys: Bindings::default(),
            unknown: toml::Table::new(),
        }
    }
}

impl Settings {
    pub(super) fn within_limits(self) -> Self {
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
