//! Draws the notices, and sounds the click of a button.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Area, CursorIcon, Id, Label, Order, RichText, pos2};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};

use crate::model::{Form, Layout, Notices, Sound, Stage};
use crate::theme;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Update, age)
        .add_systems(EguiPrimaryContextPass, (draw, click_sound).after(Stage::Screens));
}

/// `Time` counts a long frame as a short one, so a notice cannot pass unseen while the window is hidden.
fn age(time: Res<Time>, mut notices: ResMut<Notices>, mut sounds: MessageWriter<Sound>) {
    notices.0.retain_mut(|notice| {
        if !std::mem::replace(&mut notice.announced, true) && notice.warning {
            sounds.write(Sound::Refuse);
        }
        notice.seconds_left -= time.delta_secs();
        notice.seconds_left > 0.0
    });
}

fn draw(mut context: Single<&mut EguiContext>, layout: Res<Layout>, mut notices: ResMut<Notices>) {
    let ctx = context.get_mut();
    let is_over_page = ctx.memory(|memory| memory.top_modal_layer().is_some());
    // On a phone's page, they stay clear of the buttons at its foot.
    let (room, mut lift) = match layout.form {
        Form::Upright if is_over_page => (layout.safe, 120.0),
        Form::Sideways if is_over_page => (layout.safe, 60.0),
        Form::Upright | Form::Sideways => (layout.free, 8.0),
        Form::Desktop => (layout.screen.with_max_y(layout.free.bottom()), 20.0),
    };
    for notice in notices.0.iter_mut().rev() {
        let area = Area::new(Id::new(("notice", &notice.text))).order(Order::Tooltip).pivot(Align2::CENTER_BOTTOM);
        let shown = area.fixed_pos(pos2(room.center().x, room.bottom() - lift)).show(ctx, |ui| {
            let edge = if notice.warning { theme::WARN } else { theme::EDGE };
            ui.multiply_opacity((notice.seconds_left * 2.0).min(1.0));
            theme::hud_panel().stroke((1.0, edge)).inner_margin(egui::Margin::symmetric(16, 10)).show(ui, |ui| {
                ui.set_max_width((room.width() - 56.0).clamp(100.0, 620.0));
                ui.add(Label::new(RichText::new(&notice.text)).wrap());
            });
        });
        if shown.response.clicked() {
            notice.seconds_left = 0.0;
        }
        lift += shown.response.rect.height() + 6.0;
    }
}

/// The field's own controls have their own sounds.
fn click_sound(mut context: Single<&mut EguiContext>, layout: Res<Layout>, mut sounds: MessageWriter<Sound>) {
    let ctx = context.get_mut();
    let clicked = ctx.interaction_snapshot(|snapshot| snapshot.clicked).and_then(|id| ctx.read_response(id));
    let Some(clicked) = clicked.filter(|clicked| clicked.layer_id.order != Order::Background) else { return };
    let is_button = if layout.finger {
        theme::all_landmarks(ctx).iter().any(|landmark| landmark.rect == clicked.rect)
    } else {
        ctx.output(|output| output.cursor_icon == CursorIcon::PointingHand)
    };
    if is_button {
        sounds.write(Sound::Click);
    }
}
