//! The list of recorded matches.

mod editor;

use std::path::Path;
use std::time::Duration;

use antfront_client_core::playback::{Listed, ReplayList, Summary};
use antfront_client_core::store::Shelf;
use antfront_format::protocol::ReplayLink;
use antfront_format::replay::Player;
use antfront_sim::ColonyId;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Color32, Label, Margin, RichText, Ui, vec2};

use crate::model::shell::Machine;
use crate::model::words::{capitalised, sentence, with_shown_names};
use crate::model::{Download, Form, Gui, Layout, Screen, Stage, forget};
use crate::theme::{self, Icon, TextField, TextKind};
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows;
use editor::Editor;

/// Of each frame, while there are replays left to read.
const READING_TIME: Duration = Duration::from_millis(10);

#[derive(Resource)]
struct Replays {
    list: ReplayList,
    other_file: String,
    /// Open was pressed with no path to open.
    wants_path: bool,
    download: Download,
    editing: Option<Editor>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Replays), enter)
        .add_systems(OnExit(Screen::Replays), forget::<Replays>)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(in_state(Screen::Replays)));
}

fn enter(mut commands: Commands, machine: Res<Machine>) {
    commands.insert_resource(Replays {
        list: ReplayList::new(machine.store()),
        other_file: String::new(),
        wants_path: false,
        download: Download::default(),
        editing: None,
    });
}

fn draw(mut gui: Gui, mut replays: ResMut<Replays>) {
    replays.list.work(READING_TIME);
    let row_height = if gui.layout.form == Form::Upright { 80.0 } else { 58.0 };
    let mut edited = None;
    let page = Page::new("Replays", "Back", vec2(900.0, 560.0));
    let exit = page.show(&gui.ctx(), |Parts { body, footer, .. }| {
        let (entries, is_done) = (replays.list.entries(), replays.list.is_done());
        if entries.is_empty() {
            empty(body, !is_done);
        } else {
            body.spacing_mut().item_spacing.y = 4.0;
            theme::scroll_area(body).auto_shrink(false).show_rows(body, row_height, entries.len(), |ui, shown| {
                for listed in &entries[shown] {
                    let asks_more = ui.push_id(&listed.name, |ui| row(ui, &mut gui, listed, row_height)).inner;
                    edited = edited.take().or(asks_more.then(|| Editor::of(listed)));
                }
            });
        }
        match gui.machine.page() {
            Some(page) => {
                if page::main_button(footer, "Open a file", false).clicked() {
                    page.pick_file();
                }
            }
            None if gui.layout.is_phone() => rows::from_right(footer, 0.0, |ui| replays.path_field(ui, &mut gui)),
            None => replays.path_field(footer, &mut gui),
        }
    });
    replays.download.open_when_done(&mut gui);
    let Replays { list, editing, .. } = &mut *replays;
    let was_editing = editing.is_some();
    *editing = editing.take().or(edited).and_then(|editor| editor.show(&mut gui, list));
    if exit.is_some() && !was_editing {
        gui.go(Screen::Menu);
    }
}

impl Replays {
    fn path_field(&mut self, ui: &mut Ui, gui: &mut Gui) {
        let open = theme::button(ui, "Open").clicked();
        let field = TextField::new("file field", &mut self.other_file, TextKind::Exact);
        let field = field.hint("A link or a file's path, or drop a file here");
        let edited = field.focus(std::mem::take(&mut self.wants_path)).show(ui, ui.available_width().min(400.0));
        if open || edited.submitted {
            match self.other_file.trim().trim_matches(['"', '\'']) {
                "" => self.wants_path = true,
                link if ReplayLink::is_meant_by(link) => match link.parse::<ReplayLink>() {
                    Ok(link) => self.download.start(gui, link),
                    Err(cause) => gui.notices.warn(cause.to_string()),
                },
                path => gui.open_path(Path::new(path)),
            }
        }
        if self.download.is_under_way() {
            theme::spinner(ui);
        }
    }
}

/// Opens its folder, or in a browser downloads it.
fn show_file(gui: &mut Gui, name: &str) {
    let Err(problem) = gui.machine.show_replay(name) else { return };
    if gui.machine.computer().is_some() {
        let path = gui.machine.store().describe(Shelf::Replays, name);
        gui.notices.warn(format!("{problem}. The path is on the clipboard: {path}"));
        gui.copy(path);
    } else {
        gui.notices.warn(problem);
    }
}

fn empty(ui: &mut Ui, reading: bool) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 50.0).clamp(0.0, 150.0));
        if reading {
            theme::spinner(ui);
        } else {
            ui.heading("No replays yet");
            theme::note(ui, "Every match that you play or watch is recorded, and appears here.");
        }
    });
}

/// Says whether the player asks to rename or delete it.
fn row(ui: &mut Ui, gui: &mut Gui, listed: &Listed, height: f32) -> bool {
    let contents = |ui: &mut Ui| {
        let asks_more = theme::icon_button(ui, Icon::More, "Rename or delete").clicked();
        let in_page = gui.machine.page().is_some();
        let (icon, name) = if in_page { (Icon::Download, "Download") } else { (Icon::Folder, "Show in folder") };
        if theme::icon_button(ui, icon, name).clicked() {
            show_file(gui, &listed.name);
        }
        if listed.summary.is_ok() && theme::small_button(ui, "Watch").clicked() {
            gui.watch(&listed.name);
        }
        match &listed.summary {
            Ok(summary) => describe(ui, &with_shown_names(summary.clone()), &listed.title),
            Err(problem) => lines(ui, |ui| {
                cut_line(ui, &listed.name, theme::TEXT);
                let place = gui.machine.store().describe(Shelf::Replays, &listed.name);
                cut_line(ui, &sentence(problem.trim_start_matches(&format!("{place}: "))), theme::BAD);
            }),
        }
        asks_more
    };
    theme::well()
        .inner_margin(Margin::symmetric(12, 6))
        .show(ui, |ui| rows::from_right(ui, height - 12.0, contents))
        .inner
}

fn describe(ui: &mut Ui, summary: &Summary, title: &str) {
    theme::wear_colours(ui, summary.colours);
    let is_upright = Layout::of(ui).form == Form::Upright;
    if !is_upright {
        ui.add_space(8.0);
        ui.allocate_ui(vec2(190.0, ui.available_height()), |ui| {
            lines(ui, |ui| {
                cut_line(ui, &summary.date, theme::TEXT);
                cut_line(ui, &format!("{} · {}", capitalised(&summary.map), summary.length()), theme::MUTED);
            });
        });
    }
    lines(ui, |ui| {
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
                    ui.set_max_width(name_width.max(0.0));
                    ui.add(Label::new(RichText::new(&player.name).font(theme::bold(16.0))).truncate());
                });
                ui.add_space(5.0);
            }
        });
        match title {
            "" => cut_line(ui, &summary.result(), theme::MUTED),
            _ => cut_line(ui, title, theme::ACCENT),
        }
        if is_upright {
            cut_line(ui, &format!("{} · {}", summary.date, summary.length()), theme::MUTED);
        }
    });
}

fn lines(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    ui.with_layout(egui::Layout::top_down(Align::Min), |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        fill(ui);
    });
}

fn cut_line(ui: &mut Ui, text: &str, colour: Color32) {
    ui.horizontal(|ui| ui.add(Label::new(RichText::new(text).font(theme::body(14.5)).color(colour)).truncate()));
}
