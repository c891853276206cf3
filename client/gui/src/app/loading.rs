//! What the window shows while the pictures are made. No screen runs until they are.

use bevy::prelude::*;
use bevy_egui::egui::{LayerId, Rect, Ui, UiBuilder, vec2};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};

use crate::field::Baking;
use crate::model::Stage;
use crate::theme;

/// A frame is drawn on another thread while the next is made. This many make sure that one is on the screen
/// before the first real frame, which is slow: it bakes the ground.
const LEAST_FRAMES: u32 = 3;

/// Exists until the first screen is drawn.
#[derive(Resource, Default)]
pub struct Loading {
    frames: u32,
}

pub fn plugin(app: &mut App) {
    let loaded = || not(resource_exists::<Loading>);
    let [red, green, blue, _] = theme::SOIL.to_array();
    app.init_resource::<Loading>()
        .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .configure_sets(Update, (Stage::Feed, Stage::Field, Stage::Send).run_if(loaded()))
        .configure_sets(EguiPrimaryContextPass, (Stage::Field, Stage::Screens).run_if(loaded()))
        .add_systems(First, finish.run_if(resource_exists::<Loading>))
        .add_systems(EguiPrimaryContextPass, draw.run_if(resource_exists::<Loading>));
}

fn finish(mut commands: Commands, mut loading: ResMut<Loading>, baking: Res<Baking>) {
    loading.frames += 1;
    if loading.frames > LEAST_FRAMES && baking.is_done() {
        commands.remove_resource::<Loading>();
    }
}

fn draw(mut context: Single<&mut EguiContext>) {
    let ctx = context.get_mut();
    let (screen, layer) = (ctx.content_rect(), LayerId::background());
    let scale = ((screen.width() - 40.0) / theme::LOGO_SIZE.x).clamp(0.5, 1.0);
    let line = Rect::from_center_size(screen.center() + vec2(0.0, 80.0), vec2(150.0, 24.0));
    let mut ui = Ui::new(ctx.clone(), "loading".into(), UiBuilder::new().layer_id(layer).max_rect(line));
    let corner = screen.center() - vec2(theme::LOGO_SIZE.x / 2.0, 100.0) * scale;
    theme::paint_logo(&ctx.layer_painter(layer), corner, scale);
    ui.horizontal(|ui| {
        theme::spinner(ui);
        theme::note(ui, "Digging the nest…");
    });
}
