//! The settings, which open over any screen.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Ui, vec2};

use crate::model::settings::{Action, Bindings, UI_SCALES};
use crate::model::{Dialog, Gui, Layout, OnField, Stage};
use crate::theme;
use crate::widgets::page::{self, Page, Parts, Side};
use crate::widgets::rows::{name_row, row};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    General,
    Keys,
}

#[derive(Default)]
struct Editing {
    tab: Tab,
    /// The action that the next key pressed is for.
    listening: Option<Action>,
}

pub fn plugin(app: &mut App) {
    let draw = draw.in_set(Stage::Screens).run_if(resource_equals(Dialog::Settings));
    app.add_systems(EguiPrimaryContextPass, draw);
}

fn draw(mut gui: Gui, on_field: Res<OnField>, keyboard: Res<ButtonInput<KeyCode>>, mut editing: Local<Editing>) {
    let ctx = gui.ctx();
    if let Some(action) = editing.listening {
        // The key is for the binding, not for the button that has the focus.
        ctx.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Key { .. })));
        let pressed = keyboard.get_just_pressed().next().filter(|_| ctx.current_pass_index() == 0);
        if let Some(&key) = pressed {
            editing.listening = None;
            bind(&mut gui, action, key);
        }
    }
    let page = Page::new("Settings", "Done", vec2(900.0, 556.0));
    let exit = page.show(&ctx, |Parts { header, body, footer }| {
        if gui.layout.is_phone() && gui.layout.finger {
            editing.tab = Tab::General;
        } else {
            page::in_header(header, 240.0, |ui| {
                theme::choice(ui, &mut editing.tab, &[(Tab::General, "General"), (Tab::Keys, "Keys")]);
            });
        }
        if editing.tab == Tab::General {
            editing.listening = None;
            general(body, &mut gui);
        } else {
            keys(body, &gui.settings.keys, &mut editing.listening);
            if page::main_button(footer, "Reset keys", false).clicked() {
                gui.settings.keys.reset();
            }
            theme::note(footer, "Click a key, then press the new one.");
        }
    });
    if exit.is_some() {
        editing.listening = None;
        *gui.dialog = if on_field.0 { Dialog::Menu } else { Dialog::None };
    }
}

fn bind(gui: &mut Gui, action: Action, key: KeyCode) {
    if Bindings::can_bind(key) {
        let old_key = gui.settings.keys.label(action);
        if let Some(displaced) = gui.settings.keys.bind(action, key) {
            gui.notices.say(format!("That key was in use. “{displaced}” is now on {old_key}."));
        }
    } else if key != KeyCode::Escape {
        gui.notices.warn("That key cannot be used. Pick a letter, a digit, a sign, an arrow or a function key.");
    }
}

fn general(ui: &mut Ui, gui: &mut Gui) {
    let gap = if gui.layout.is_phone() { 4.0 } else { 14.0 };
    ui.spacing_mut().item_spacing.y = gap;
    ui.add_space(6.0);
    page::columns(ui, ui.available_width() / 2.0 - 14.0, |ui, side| match side {
        Side::Left => player_and_sound(ui, gui, gap),
        Side::Right => display(ui, gui),
    });
}

fn player_and_sound(ui: &mut Ui, gui: &mut Gui, gap: f32) {
    let settings = &mut *gui.settings;
    theme::caption(ui, "Player");
    name_row(ui, &mut settings.name);
    ui.add_space(gap);
    theme::caption(ui, "Sound");
    row(ui, "Volume", |ui| theme::slider(ui, "volume slider", &mut settings.volume));
    row(ui, "Battle", |ui| theme::slider(ui, "battle slider", &mut settings.effects_volume));
    row(ui, "Interface", |ui| theme::slider(ui, "interface slider", &mut settings.interface_volume));
    if gui.machine.computer().is_some() {
        ui.add_space(gap);
        theme::caption(ui, "Network");
        let about = "The Join screen asks your network who is hosting.";
        explained(ui, &mut settings.find_lan_games, "Look for nearby games", about);
    }
}

fn display(ui: &mut Ui, gui: &mut Gui) {
    let settings = &mut *gui.settings;
    theme::caption(ui, "Display");
    if !gui.layout.is_phone() {
        let scales = UI_SCALES.map(|scale| (scale, format!("{:.0}%", scale * 100.0)));
        row(ui, "Interface size", |ui| theme::choice(ui, &mut settings.ui_scale, &scales));
        ui.add_space(6.0);
    }
    match gui.machine.page() {
        // A browser leaves full screen by itself, and enters it only when asked, so it is no stored setting there.
        Some(page) => {
            if let Some(mut full) = page.is_full_screen()
                && explained(ui, &mut full, "Full screen", "Hides the browser's bars.")
            {
                page.set_full_screen(full);
            }
        }
        None => {
            explained(ui, &mut settings.fullscreen, "Full screen", "Fills the monitor that the window is on.");
        }
    }
    let about =
        if gui.layout.finger { "Smoother play on a slow phone." } else { "Smoother play with no graphics card." };
    explained(ui, &mut settings.low_detail, "Low detail", about);
    explained(ui, &mut settings.reduced_motion, "Reduced motion", "Nothing glides, shakes or pulses.");
    if !gui.layout.finger {
        explained(ui, &mut settings.edge_pan, "Pan at the edge", "The camera follows a pointer at the window's edge.");
    }
}

/// Says whether it was switched.
fn explained(ui: &mut Ui, on: &mut bool, label: &str, explanation: &str) -> bool {
    let changed = theme::switch(ui, on, label).changed();
    ui.add_space(if Layout::of(ui).is_phone() { -16.0 } else { -12.0 });
    ui.horizontal(|ui| {
        ui.add_space(50.0);
        theme::note(ui, explanation);
    });
    changed
}

fn keys(ui: &mut Ui, bindings: &Bindings, listening: &mut Option<Action>) {
    /// The column of each group, chosen so that the three come out about as long.
    const COLUMNS: [usize; 6] = [0, 0, 2, 1, 2, 2];
    ui.spacing_mut().item_spacing = vec2(28.0, 3.0);
    let count = ((ui.available_width() / 220.0) as usize).clamp(1, 3);
    ui.columns(count, |columns| {
        for ((heading, actions), column) in Action::groups().zip(COLUMNS) {
            let ui = &mut columns[column.min(count - 1)];
            theme::caption(ui, heading);
            for (action, label) in actions {
                let waiting = *listening == Some(action);
                let key = if waiting { "Press a key".into() } else { bindings.label(action) };
                if key_row(ui, label, &key, waiting) {
                    *listening = (!waiting).then_some(action);
                }
            }
            ui.add_space(10.0);
        }
    });
}

/// Says whether the key was clicked.
fn key_row(ui: &mut Ui, label: &str, key: &str, waiting: bool) -> bool {
    let height = theme::least_control(ui).max(24.0);
    let button = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        let text = egui::RichText::new(key).font(theme::bold(14.0));
        ui.add_sized([if waiting { 96.0 } else { 64.0 }, height], egui::Button::new(text).selected(waiting))
    };
    let line = |ui: &mut Ui| {
        ui.label(label);
        ui.with_layout(egui::Layout::right_to_left(Align::Center), button).inner
    };
    let size = vec2(ui.available_width(), height);
    let button = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), line).inner;
    theme::landmark(&button, &format!("key for {label}"));
    button.clicked()
}
