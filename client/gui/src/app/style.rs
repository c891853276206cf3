//! Keeps egui's style in step with the settings and the layout.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};

use crate::model::settings::Settings;
use crate::model::{Layout, Stage};
use crate::theme;

pub fn plugin(app: &mut App) {
    // Left unordered, a new glyph or picture can reach the graphics card a frame after the shape that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(PreUpdate, install.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput))
        .add_systems(EguiPrimaryContextPass, adjust.before(Stage::Field));
}

fn install(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    theme::install(context.get_mut());
}

fn adjust(mut context: Single<&mut EguiContext>, layout: Res<Layout>, settings: Res<Settings>) {
    let ctx = context.get_mut();
    theme::set_least_control(ctx, layout.least_control());
    let animation_seconds = if settings.reduced_motion { 0.0 } else { 0.12 };
    if ctx.global_style().animation_time != animation_seconds {
        ctx.all_styles_mut(|style| style.animation_time = animation_seconds);
    }
}
