//! The built-in challenges, with the player's medals.

use antfront_client_core::Medals;
use antfront_server_core::HostSettings;
use antfront_sim::Setup;
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::ChallengePlan;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, CursorIcon, Sense, StrokeKind, Ui, vec2};

use crate::hud::paint_map;
use crate::model::shell::Machine;
use crate::model::{Gui, Notices, Screen, Stage, forget};
use crate::theme;
use crate::widgets::page::{self, Page, Parts, Side};
use crate::widgets::{challenge, dialog};

#[derive(Resource)]
struct Challenges {
    medals: Medals,
    /// Each as it is for one player, to show its map.
    setups: Vec<Option<Setup>>,
    /// Its place among the built-in ones.
    chosen: usize,
    /// A phone shows the chosen one over the list.
    is_open: bool,
    with_bot: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Challenges), enter)
        .add_systems(OnExit(Screen::Challenges), forget::<Challenges>)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(in_state(Screen::Challenges)));
}

fn enter(mut commands: Commands, machine: Res<Machine>, mut notices: ResMut<Notices>) {
    let medals = Medals::read(&*machine.store()).map_err(|problem| notices.warn(problem)).unwrap_or_default();
    let plans = ChallengePlan::built_in();
    commands.insert_resource(Challenges {
        setups: plans.iter().map(|plan| plan.setup(1, 1).ok()).collect(),
        chosen: plans.iter().position(|plan| medals.best(plan).is_none()).unwrap_or_default(),
        medals,
        is_open: false,
        with_bot: false,
    });
}

fn draw(mut gui: Gui, mut screen: ResMut<Challenges>) {
    let (ctx, is_phone, mut start) = (gui.ctx(), gui.layout.is_phone(), false);
    let exit = Page::new("Challenges", "Back", vec2(940.0, 580.0)).show(&ctx, |Parts { body, footer, .. }| {
        if is_phone {
            return screen.list(body);
        }
        page::columns(body, 480.0, |ui, side| match side {
            Side::Left => screen.list(ui),
            Side::Right => screen.details(ui, 190.0),
        });
        start = page::main_button(footer, "Play", true).clicked();
    });

    let plan = &ChallengePlan::built_in()[screen.chosen];
    if is_phone && screen.is_open {
        let mut is_cancelled = false;
        let is_dismissed = dialog::show(&ctx, &plan.challenge.title, 420.0, |ui| {
            screen.details(ui, if gui.layout.screen.height() > 600.0 { 150.0 } else { 0.0 });
            dialog::buttons(ui, |ui| {
                start = theme::wide_button(ui, "Play", true).clicked();
                is_cancelled = theme::wide_button(ui, "Cancel", false).clicked();
            });
        });
        screen.is_open = !is_dismissed && !is_cancelled;
    }

    if start {
        let bots = Vec::from_iter((screen.with_bot && plan.players > 1).then_some(Strategy::AdaptiveHard));
        let settings = HostSettings { challenge: Some(plan.clone()), bots, ..default() };
        gui.play_alone(settings);
    } else if exit.is_some() {
        gui.go(Screen::Menu);
    }
}

impl Challenges {
    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (place, plan) in ChallengePlan::built_in().iter().enumerate() {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::click());
            let (painter, best) = (ui.painter(), self.medals.best(plan));
            let fill = if response.hovered() { theme::RAISED } else { theme::SOIL };
            painter.rect(
                rect,
                6,
                fill,
                (1.0, if place == self.chosen { theme::ACCENT } else { fill }),
                StrokeKind::Inside,
            );
            theme::paint_medal(painter, rect.left_center() + vec2(24.0, 0.0), 14.0, best.map(|best| best.medal));
            let text = rect.left_center() + vec2(48.0, 2.0);
            painter.text(text, Align2::LEFT_BOTTOM, &plan.challenge.title, theme::bold(16.0), theme::TEXT);
            painter.text(text, Align2::LEFT_TOP, plan.summary(), theme::body(13.0), theme::MUTED);
            theme::paint_focus(ui, &response);
            theme::landmark(&response, &plan.challenge.title);
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                (self.chosen, self.is_open) = (place, true);
            }
        }
    }

    fn details(&mut self, ui: &mut Ui, map_height: f32) {
        let plan = &ChallengePlan::built_in()[self.chosen];
        if let Some(setup) = self.setups[self.chosen].as_ref().filter(|_| map_height > 0.0) {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), map_height), Sense::hover());
            paint_map(ui.painter(), rect.shrink(3.0), &setup.map);
        }
        let best = self.medals.best(plan);
        challenge::brief(ui, &plan.challenge);
        challenge::medals(ui, &plan.challenge, best.map(|best| best.medal));
        if let Some(best) = best {
            theme::note(ui, &format!("Your best: {}.", challenge::best_in_words(&plan.challenge, best)));
        }
        if plan.players > 1 {
            theme::switch(ui, &mut self.with_bot, "With a hard bot at your side");
            theme::note(ui, "To play it with friends, choose it in a lobby.");
        }
    }
}
