//! The five castes side by side: what each costs, does and beats.

use antfront_sim::{Caste, ColonyId, Rules};
use bevy_egui::egui::{Color32, RichText, Sense, Ui, vec2};

use crate::hud::paint_ant;
use crate::model::{Form, Layout, words};
use crate::theme;

pub const HEIGHT: f32 = 226.0;

pub fn show(ui: &mut Ui) {
    let rules = Rules::default();
    theme::caption(ui, "The castes");
    theme::well().inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
        if Layout::of(ui).form == Form::Upright {
            for caste in Caste::ALL {
                line(ui, caste, rules.castes[caste].food);
            }
            return;
        }
        ui.columns_const(|columns: &mut [Ui; Caste::ALL.len()]| {
            for (ui, caste) in columns.iter_mut().zip(Caste::ALL) {
                ui.vertical_centered(|ui| column(ui, caste, rules.castes[caste].food));
            }
        });
    });
}

fn column(ui: &mut Ui, caste: Caste, food: u32) {
    portrait(ui, caste, ui.available_width(), if Layout::of(ui).is_phone() { 52.0 } else { 84.0 });
    facts(ui, caste, food);
    ui.label(small(words::talent(caste), theme::MUTED));
}

fn line(ui: &mut Ui, caste: Caste, food: u32) {
    ui.set_min_width(ui.available_width());
    ui.horizontal(|ui| {
        portrait(ui, caste, 56.0, 54.0);
        ui.vertical(|ui| {
            ui.add_space(6.0);
            ui.horizontal(|ui| facts(ui, caste, food));
            ui.label(small(words::talent(caste), theme::MUTED));
        });
    });
}

/// Its name, its price and what it beats.
fn facts(ui: &mut Ui, caste: Caste, food: u32) {
    ui.label(RichText::new(words::plural(caste)).font(theme::bold(15.0)));
    ui.label(small(&format!("{food} food"), theme::MUTED));
    ui.label(small(&strength(caste), theme::GOOD));
}

fn portrait(ui: &mut Ui, caste: Caste, width: f32, height: f32) {
    let (stage, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    ui.painter().circle_filled(stage.center(), height / 2.0 - 2.0, theme::EDGE.lerp_to_gamma(theme::MUTED, 0.2));
    paint_ant(ui.painter(), stage.center(), height - 8.0, caste, theme::worn_by(ui, ColonyId(0)));
}

fn strength(caste: Caste) -> String {
    words::beaten_by(caste).map_or("Feed the rest".into(), |beaten| format!("Beat {beaten}s"))
}

fn small(text: &str, colour: Color32) -> RichText {
    RichText::new(text).font(theme::body(13.0)).color(colour)
}
