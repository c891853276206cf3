//! The list of recorded matches.

use std::path::Path;
use std::thread::{self, JoinHandle};

use antfront_format::replay::Player;
use antfront_sim::ColonyId;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, Color32, Key, Label, Layout, Margin, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::menu::Menu;
use crate::widgets::page::{Page, Parts};
use crate::model::{Gui, Screen, Stage};
use crate::theme::{self, Icon};
use crate::screens::viewer::Viewer;
use crate::model::words::{capitalised, colony_names, sentence};
use crate::home::Home;
use crate::playback::{self, Listed, Summary};

const ROW_HEIGHT: f32 = 58.0;

#[derive(Resource)]
pub struct ReplayList {
    reading: Option<JoinHandle<Vec<Listed>>>,
    listed: Vec<Listed>,
    other_file: String,
}

impl Screen for ReplayList {}

impl ReplayList {
    pub fn new(home: &Home) -> Self {
        let folder = home.replays();
        let reading = thread::spawn(move || playback::list(&folder));
        Self { reading: Some(reading), listed: Vec::new(), other_file: String::new() }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(resource_exists::<ReplayList>));
}

fn show_in_folder(gui: &mut Gui, replay: &Path) {
    let folder = replay.parent().unwrap_or(replay);
    if open::that_detached(folder).is_err() {
        gui.ctx().copy_text(replay.display().to_string());
        gui.notices.warn(format!("No file manager would open. The path is on the clipboard: {}", replay.display()));
    }
}

fn draw(mut gui: Gui, mut list: ResMut<ReplayList>) {
    if let Some(reading) = list.reading.take_if(|reading| reading.is_finished()) {
        list.listed = reading.join().unwrap_or_default();
    }
    let page = Page::new("Replays", "Back", vec2(900.0, 560.0));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        if list.listed.is_empty() {
            empty(body, list.reading.is_some());
        } else {
            body.spacing_mut().item_spacing.y = 4.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(body, ROW_HEIGHT, list.listed.len(), |ui, shown| {
                for listed in &list.listed[shown] {
                    ui.push_id(&listed.path, |ui| row(ui, &mut gui, listed));
                }
            });
        }
        let open = theme::button(footer, "Open").clicked();
        let edit =
            TextEdit::singleline(&mut list.other_file).hint_text("Another file: its path, or drop it on the window");
        let field = theme::text_field(footer, "file field", 400.0, edit);
        let entered = field.lost_focus() && footer.input(|input| input.key_pressed(Key::Enter));
        if open || entered {
            match list.other_file.trim().trim_matches(['"', '\'']) {
                "" => field.request_focus(),
                path => Viewer::watch(&mut gui, Path::new(path)),
            }
        }
    });
    if exit.is_some() {
        gui.open(Menu::new(&gui.home));
    }
}

fn empty(ui: &mut Ui, reading: bool) {
    ui.vertical_centered(|ui| {
        ui.add_space(150.0);
        if reading {
            theme::spinner(ui);
        } else {
            ui.heading("No replays yet");
            theme::note(ui, "Every match that you play or watch is recorded, and appears here.");
        }
    });
}

fn row(ui: &mut Ui, gui: &mut Gui, listed: &Listed) {
    let contents = |ui: &mut Ui| {
        if theme::icon_button(ui, Icon::Folder, "Show in folder").clicked() {
            show_in_folder(gui, &listed.path);
        }
        if listed.summary.is_ok() && theme::small_button(ui, "Watch").clicked() {
            Viewer::watch(gui, &listed.path);
        }
        match &listed.summary {
            Ok(summary) => describe(ui, &with_shown_names(summary.clone())),
            Err(problem) => two_lines(ui, |ui| {
                cut_line(ui, listed.path.file_name().unwrap_or_default().to_string_lossy().as_ref(), theme::TEXT);
                let cause = problem.trim_start_matches(&format!("{}: ", listed.path.display()));
                cut_line(ui, &sentence(cause), theme::BAD);
            }),
        }
    };
    theme::well().inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
        let size = vec2(ui.available_width(), ROW_HEIGHT - 12.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
    });
}

pub fn with_shown_names(mut summary: Summary) -> Summary {
    let names = colony_names(summary.players.iter().map(|player| (player.name.as_str(), player.bot)));
    summary.players.iter_mut().zip(names).for_each(|(player, name)| player.name = name);
    summary
}

fn describe(ui: &mut Ui, summary: &Summary) {
    ui.add_space(8.0);
    ui.allocate_ui(vec2(190.0, ui.available_height()), |ui| {
        two_lines(ui, |ui| {
            cut_line(ui, &summary.date, theme::TEXT);
            cut_line(ui, &format!("{} · {}", capitalised(&summary.map), summary.length()), theme::MUTED);
        });
    });
    two_lines(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            // Of many colonies, the bots are only their markings.
            let is_named = |player: &Player| summary.players.len() <= 4 || !player.bot;
            let named = summary.players.iter().filter(|player| is_named(player)).count().max(1);
            let name_width = (ui.available_width() - 21.0 * summary.players.len() as f32) / named as f32 - 11.0;
            for (player, colony) in summary.players.iter().zip((0..).map(ColonyId)) {
                theme::marking(ui, colony);
                if !is_named(player) {
                    continue;
                }
                ui.scope(|ui| {
                    ui.set_max_width(name_width);
                    ui.add(Label::new(RichText::new(&player.name).font(theme::bold(16.0))).truncate());
                });
                ui.add_space(5.0);
            }
        });
        cut_line(ui, &summary.result(), theme::MUTED);
    });
}

fn two_lines(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        fill(ui);
    });
}

fn cut_line(ui: &mut Ui, text: &str, colour: Color32) {
    ui.horizontal(|ui| ui.add(Label::new(RichText::new(text).font(theme::body(14.5)).color(colour)).truncate()));
}
