//! The button that sends all the fighters at once, with the wave that they would make.

use antfront_sim::{Caste, ColonyId, World};
use bevy_egui::egui::{Align2, Pos2, StrokeKind, vec2};

use super::context::Hud;
use super::paint::fitted;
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
    let (painter, launch) = (hud.ui.painter(), Launch::of(hud.world, colony));
    let rect = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(232.0, 52.0));
    let help = format!("{}\nClick, then choose where they go. Their doors shut behind them.", explained(hud.world));
    let response = hud.button(rect, NAME).on_hover_text(help);
    if response.clicked() {
        hud.controls.select(Some(Group::Fighters));
    }
    let (edge, ink) = if launch.fury.is_some() { (theme::ACCENT, theme::ACCENT) } else { (theme::EDGE, theme::MUTED) };
    painter.rect(rect, 8, if response.hovered() { theme::RAISED } else { theme::BAR }, (1.5, edge), StrokeKind::Inside);
    let key = hud.controls.settings.keys.label(Action::SendAll);
    theme::paint_key_cap(painter, rect.right_top() + vec2(-20.0, 16.0), &key);
    let text = rect.shrink2(vec2(10.0, 6.0));
    fitted(painter, text, Align2::LEFT_TOP, &["Send all fighters"], theme::bold(15.0), theme::TEXT);
    fitted(
        painter,
        text.with_max_y(text.bottom() - 4.0),
        Align2::LEFT_BOTTOM,
        &[&launch.strength()],
        theme::body(13.0),
        ink,
    );
    if launch.fury.is_none() {
        theme::paint_gauge(painter, text.with_min_y(text.bottom() - 3.0), launch.filled, theme::ACCENT);
    }
}
