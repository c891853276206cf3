//! Carries text between the page's inputs and the fields that they lie over.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPostUpdateSet};

use crate::model::shell::Machine;
use crate::theme;

pub fn plugin(app: &mut App) {
    if app.world().resource::<Machine>().page().is_some() {
        app.add_systems(Update, hear).add_systems(PostUpdate, show.after(EguiPostUpdateSet::EndPass));
    }
}

fn hear(mut context: Single<&mut EguiContext>, machine: Res<Machine>) {
    if let Some(page) = machine.page() {
        theme::hear_page_inputs(context.get_mut(), page.typed());
    }
}

fn show(mut context: Single<&mut EguiContext>, machine: Res<Machine>) {
    if let Some(page) = machine.page() {
        page.show_text_boxes(&theme::text_boxes(context.get_mut()));
    }
}
