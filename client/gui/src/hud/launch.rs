//! The button that sends all the fighters at once, with the wave that they would make.

use antfront_sim::{Caste, ColonyId, World};
use bevy_egui::egui::{Align2, Pos2, vec2};

use super::context::Hud;
use super::group_button::GroupButton;
use super::targets::Group;
use crate::model::settings::Action;
use crate::theme;

pub const NAME: &str = "send all";

/// The fighters who wait in a nest.
pub struct Launch {
    pub ants: usize,
    /// As a share of the least wave.
    pub filled: f32,
    /// If they make a wave.
    pub fury: Option<u8>,
}

impl Launch {
    pub fn of(world: &World, colony: ColonyId) -> Self {
        let inside = |caste: Caste| world.colony(colony).chambers[caste].inside.len();
        let worth: u32 =
            Caste::FIGHTERS.into_iter().map(|caste| inside(caste) as u32 * world.rules().castes[caste].food).sum();
        Self {
            ants: Caste::FIGHTERS.into_iter().map(inside).sum(),
            filled: worth as f32 / world.wave_food() as f32,
            fury: world.wave_fury(colony, &Caste::FIGHTERS).filter(|_| worth > 0),
        }
    }

    pub fn strength(&self) -> String {
        match self.fury {
            Some(0) => format!("A wave of {}", self.ants),
            Some(fury) => format!("A wave of {} bites {}", self.ants, times(fury)),
            None => format!("{} at home: too few for a wave", self.ants),
        }
    }
}

/// How hard a wave bites: "×2.5".
pub fn times(fury: u8) -> String {
    format!("×{:.1}", 1.0 + f32::from(fury) / 10.0)
}

/// What a wave is, under the rules of this match.
pub fn explained(world: &World) -> String {
    let rules = &world.rules().colony;
    let mut text = format!("Fighters worth {} food who leave together are a wave.", rules.wave_food);
    if rules.wave_bonus_percent > 0 {
        text += &format!(" For each {} food in it, they bite {}% harder.", rules.wave_food, rules.wave_bonus_percent);
    }
    if rules.wave_shield_percent > 0 {
        text += &format!(" They take {}% less damage.", rules.wave_shield_percent);
    }
    text
}

pub fn desktop_button(hud: &mut Hud, corner: Pos2) {
    let Some((_, colony)) = hud.controls.commander() else { return };
    let launch = Launch::of(hud.world, colony);
    let is_wave = launch.fury.is_some();
    let button = GroupButton {
        name: NAME,
        group: Group::Fighters,
        action: Action::SendAll,
        help: &format!("{}\nClick, then choose where they go. Their doors shut behind them.", explained(hud.world)),
        title: "Send all fighters",
        detail: &launch.strength(),
        detail_colour: if is_wave { theme::ACCENT } else { theme::MUTED },
        edge: if is_wave { theme::ACCENT } else { theme::EDGE },
        gauge: (!is_wave).then_some(launch.filled),
    };
    button.show(hud, Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(232.0, 52.0)));
}
