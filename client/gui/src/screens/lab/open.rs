//! The way into the lab and out of it. The field runs the lab itself.

use std::path::Path;

use antfront_sim::Rules;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::failure::Failure;
use crate::field::Lab;
use crate::widgets::game_menu;
use crate::model::{Gui, Screen, Stage};
use crate::tools::input;

pub const FIRST_EXAMPLE: &str = "clash";

impl Screen for Lab {
    const ON_FIELD: bool = true;
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, menu.in_set(Stage::Screens).run_if(resource_exists::<Lab>));
}

/// `scenario` is a file, or the name of an example.
pub fn load(scenario: &Path, seed: u64) -> Result<Lab, Failure> {
    let title = scenario.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Lab::new(title, input::scenario(scenario)?, Rules::default(), seed).map_err(Failure::input)
}

fn menu(mut gui: Gui) {
    game_menu::show(&mut gui, |ui, gui| game_menu::leave_entry(ui, gui, "Leave the lab"));
}
