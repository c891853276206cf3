//! The main menu.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Area, Color32, Context, CursorIcon, Id, LayerId, Pos2, Sense, Ui, pos2, vec2};

use super::host::HostForm;
use super::join::JoinForm;
use super::lab;
use super::replays::ReplayList;
use super::skirmish::SkirmishForm;
use crate::widgets::page;
use crate::screens::session::was_hosted_here;
use crate::model::{Dialog, Gui, Screen, Stage};
use crate::theme;
use crate::screens::tutorial::Tutorial;
use crate::home::Home;
use crate::net::{JoinOptions, unfinished_match};

const LEFT: f32 = 72.0;

#[derive(Resource)]
pub struct Menu {
    /// A seat left by a crash, or by quitting in the middle of a match.
    unfinished: Option<JoinOptions>,
}

impl Screen for Menu {}

impl Menu {
    pub fn new(home: &Home) -> Self {
        Self { unfinished: unfinished_match(home) }
    }
}

pub fn plugin(app: &mut App) {
    let shown = resource_exists::<Menu>.and_then(resource_equals(Dialog::None));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(shown));
}

fn draw(mut gui: Gui, menu: Res<Menu>, mut exit: MessageWriter<AppExit>) {
    let ctx = gui.ctx();
    let screen = ctx.content_rect();
    let top = (screen.center().y - 290.0).max(10.0);
    paint_shade_and_title(&ctx, pos2(LEFT, top));

    Area::new(Id::new("main menu")).fixed_pos(pos2(LEFT - 16.0, top + 150.0)).show(&ctx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = if menu.unfinished.is_some() { 9.0 } else { 8.0 };
        let height = ((screen.bottom() - top - 190.0) / rows).min(50.0);
        let mut entry = |label: &str, about: &str| entry(ui, height, label, about);
        if let Some(seat) = &menu.unfinished
            && entry("Rejoin", "Take your seat again")
        {
            if was_hosted_here(seat, &gui.home) {
                gui.settings.name.clone_from(&seat.name);
                gui.open(HostForm::resuming(seat));
            } else {
                gui.open(JoinForm::joining(seat.clone(), &gui.home));
            }
        }
        if entry("Skirmish", "Play against bots") {
            gui.open(SkirmishForm);
        }
        if entry("Host a game", "Invite your friends") {
            gui.open(HostForm::default());
        }
        if entry("Join a game", "Paste an invite") {
            gui.open(JoinForm::default());
        }
        if entry("Tutorial", "Learn in two minutes") {
            gui.open(Tutorial::new());
        }
        if entry("Replays", "Watch past matches") {
            gui.open(ReplayList::new(&gui.home));
        }
        if entry("Swarm lab", "Switch the ants' rules") {
            gui.open_or_warn(lab::load(lab::FIRST_EXAMPLE.as_ref(), 1));
        }
        if entry("Settings", "Name, sound and keys") {
            *gui.dialog = Dialog::Settings;
        }
        if entry("Quit", "") {
            exit.write(AppExit::Success);
        }
    });
    if !gui.settings.tutorial_offered {
        offer_tutorial(&mut gui);
    }
}

fn paint_shade_and_title(ctx: &Context, at: Pos2) {
    /// Where the shade has each strength. Light is blended linearly, so it takes nearly all to hide a bright ant.
    const SHADE: [(f32, f32); 6] =
        [(0.0, 0.99), (430.0, 0.975), (490.0, 0.9), (560.0, 0.68), (650.0, 0.3), (760.0, 0.0)];
    let screen = ctx.content_rect();
    let painter = ctx.layer_painter(LayerId::background());
    for ((left, from), (right, to)) in SHADE.into_iter().zip(SHADE.into_iter().skip(1)) {
        let [from, to] = [from, to].map(|strength| theme::SOIL.gamma_multiply(strength));
        theme::paint_fade(&painter, screen.with_min_x(left).with_max_x(right), from, to);
    }
    theme::paint_logo(&painter, at);
    let version = concat!("Version ", env!("CARGO_PKG_VERSION"));
    painter.text(pos2(LEFT, screen.bottom() - 16.0), Align2::LEFT_BOTTOM, version, theme::body(13.0), theme::MUTED);
}

fn entry(ui: &mut Ui, height: f32, label: &str, about: &str) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(400.0, height), Sense::click());
    let lit = ui.ctx().animate_bool_responsive(response.id, response.hovered() || response.has_focus());
    let painter = ui.painter();
    let band = rect.shrink2(vec2(0.0, 3.0));
    theme::paint_fade(painter, band, theme::ACCENT.gamma_multiply(0.25 * lit), Color32::TRANSPARENT);
    painter.rect_filled(band.with_max_x(band.left() + 3.0), 0, theme::ACCENT.gamma_multiply(lit));
    let ink = theme::TEXT.lerp_to_gamma(theme::ACCENT, lit);
    painter.text(
        rect.left_center() + vec2(18.0 + 6.0 * lit, 1.0),
        Align2::LEFT_CENTER,
        label,
        theme::display(26.0),
        ink,
    );
    let small_ink = theme::MUTED.lerp_to_gamma(theme::TEXT, lit);
    painter.text(rect.left_center() + vec2(210.0, 2.0), Align2::LEFT_CENTER, about, theme::body(15.0), small_ink);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn offer_tutorial(gui: &mut Gui) {
    let escaped = page::dialog(&gui.ctx(), "Welcome to the nest", 400.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(
                "You never steer an ant. You choose when each chamber's door opens, and where the workers forage. \
                 The tutorial shows how, in two minutes of play.",
            );
        });
        ui.add_space(10.0);
        if theme::wide_button(ui, "Play the tutorial", true).clicked() {
            gui.open(Tutorial::new());
            gui.settings.tutorial_offered = true;
        }
        gui.settings.tutorial_offered |= theme::wide_button(ui, "Not now", false).clicked();
    });
    gui.settings.tutorial_offered |= escaped;
}
