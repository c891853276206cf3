//! Short messages that appear over any screen, and the click of a button.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Area, CursorIcon, Id, Label, Order, RichText, vec2};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};

use super::Stage;
use crate::field::{Sound, View};
use crate::theme;
use crate::model::words::sentence;

const MAX_SHOWN: usize = 4;

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    warning: bool,
    seconds_left: f32,
    announced: bool,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.add(text.into(), false, 3.0);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(sentence(&text.into()), true, 4.0);
    }

    /// A warning that must not be missed: it stays for long, or until it is closed.
    pub fn keep(&mut self, text: impl Into<String>) {
        self.add(text.into(), true, 60.0);
    }

    fn add(&mut self, text: String, warning: bool, seconds: f32) {
        const READING_CHARS_PER_SECOND: f32 = 20.0;
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        let seconds_left = seconds + text.chars().count() as f32 / READING_CHARS_PER_SECOND;
        self.0.push(Notice { text, warning, seconds_left, announced: false });
    }
}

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

fn draw(mut context: Single<&mut EguiContext>, view: Res<View>, mut notices: ResMut<Notices>) {
    let ctx = context.get_mut();
    let mut lift = view.covered_below() + 20.0;
    for notice in notices.0.iter_mut().rev() {
        let area = Area::new(Id::new(("notice", &notice.text))).order(Order::Tooltip);
        let shown = area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -lift)).show(ctx, |ui| {
            let edge = if notice.warning { theme::WARN } else { theme::EDGE };
            ui.multiply_opacity((notice.seconds_left * 2.0).min(1.0));
            theme::hud_panel().stroke((1.0, edge)).inner_margin(egui::Margin::symmetric(16, 10)).show(ui, |ui| {
                ui.set_max_width(620.0);
                ui.add(Label::new(RichText::new(&notice.text)).wrap());
            });
        });
        if shown.response.clicked() {
            notice.seconds_left = 0.0;
        }
        lift += shown.response.rect.height() + 6.0;
    }
}

/// A button is whatever shows the pointing hand. The field's own controls have their own sounds.
fn click_sound(mut context: Single<&mut EguiContext>, mut sounds: MessageWriter<Sound>) {
    let ctx = context.get_mut();
    let clicked = ctx.interaction_snapshot(|snapshot| snapshot.clicked).and_then(|id| ctx.read_response(id));
    if clicked.is_some_and(|clicked| clicked.layer_id.order != Order::Background)
        && ctx.output(|output| output.cursor_icon == CursorIcon::PointingHand)
    {
        sounds.write(Sound::Click);
    }
}
