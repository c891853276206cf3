//! The five castes side by side: what each costs, does and beats.

use antfront_sim::{Caste, ColonyId, Rules};
use bevy_egui::egui::{RichText, Sense, Ui, vec2};

use crate::field::paint_ant;
use crate::model::words;
use crate::theme;

pub const HEIGHT: f32 = 226.0;

pub fn show(ui: &mut Ui) {
    let rules = Rules::default();
    theme::caption(ui, "The castes");
    theme::well().inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
        ui.columns_const(|columns: &mut [Ui; Caste::ALL.len()]| {
            for (ui, caste) in columns.iter_mut().zip(Caste::ALL) {
                ui.vertical_centered(|ui| column(ui, caste, rules.castes[caste].food));
            }
        });
    });
}

fn column(ui: &mut Ui, caste: Caste, food: u32) {
    let (stage, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
    ui.painter().circle_filled(stage.center(), 40.0, theme::EDGE.lerp_to_gamma(theme::MUTED, 0.2));
    paint_ant(ui.painter(), stage.center(), 76.0, caste, theme::colony_colour(ColonyId(0)));
    let small = |text: &str, colour| RichText::new(text).font(theme::body(13.0)).color(colour);
    ui.label(RichText::new(words::plural(caste)).font(theme::bold(15.0)));
    ui.label(small(&format!("{food} food"), theme::MUTED));
    let strength = words::beaten_by(caste).map_or("Feed the rest".into(), |beaten| format!("Beat {beaten}s"));
    ui.label(small(&strength, theme::GOOD));
    ui.label(small(words::talent(caste), theme::MUTED));
}
