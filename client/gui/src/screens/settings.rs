//! The settings, which open over any screen.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Layout, Ui, vec2};

use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::name_row;
use crate::model::settings::{Action, Bindings, Settings, UI_SCALES};
use crate::model::{Current, Dialog, Gui, Stage};
use crate::theme;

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

fn draw(mut gui: Gui, current: Res<Current>, keyboard: Res<ButtonInput<KeyCode>>, mut editing: Local<Editing>) {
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
        header.allocate_ui(vec2(240.0, 34.0), |ui| {
            theme::choice(ui, &mut editing.tab, &[(Tab::General, "General"), (Tab::Keys, "Keys")]);
        });
        if editing.tab == Tab::General {
            editing.listening = None;
            general(body, &mut gui.settings);
        } else {
            keys(body, &gui.settings.keys, &mut editing.listening);
            if theme::button(footer, "Reset keys").clicked() {
                gui.settings.keys.reset();
            }
            theme::note(footer, "Click a key, then press the new one.");
        }
    });
    if exit.is_some() {
        editing.listening = None;
        *gui.dialog = if current.on_field { Dialog::Menu } else { Dialog::None };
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

fn general(ui: &mut Ui, settings: &mut Settings) {
    let explained = |ui: &mut Ui, on: &mut bool, label, explanation| {
        theme::switch(ui, on, label);
        ui.add_space(-12.0);
        ui.horizontal(|ui| {
            ui.add_space(50.0);
            theme::note(ui, explanation);
        });
    };
    ui.spacing_mut().item_spacing.y = 14.0;
    ui.add_space(6.0);
    page::columns(ui, ui.available_width() / 2.0 - 14.0, |left, right| {
        theme::caption(left, "Player");
        name_row(left, &mut settings.name);
        left.add_space(14.0);
        theme::caption(left, "Sound");
        page::row(left, "Volume", |ui| theme::slider(ui, "volume slider", &mut settings.volume));
        page::row(left, "Battle", |ui| theme::slider(ui, "battle slider", &mut settings.effects_volume));
        page::row(left, "Interface", |ui| theme::slider(ui, "interface slider", &mut settings.interface_volume));
        left.add_space(14.0);
        theme::caption(left, "Network");
        let about = "The Join screen asks your network who is hosting.";
        explained(left, &mut settings.find_lan_games, "Look for nearby games", about);

        theme::caption(right, "Display");
        let scales = UI_SCALES.map(|scale| (scale, format!("{:.0}%", scale * 100.0)));
        page::row(right, "Interface size", |ui| theme::choice(ui, &mut settings.ui_scale, &scales));
        right.add_space(6.0);
        explained(right, &mut settings.fullscreen, "Full screen", "Fills the monitor that the window is on.");
        explained(right, &mut settings.low_detail, "Low detail", "Smoother play with no graphics card.");
        explained(right, &mut settings.reduced_motion, "Reduced motion", "Nothing glides, shakes or pulses.");
        explained(
            right,
            &mut settings.edge_pan,
            "Pan at the edge",
            "The camera follows a pointer at the window's edge.",
        );
    });
}

fn keys(ui: &mut Ui, bindings: &Bindings, listening: &mut Option<Action>) {
    /// The column of each group, chosen so that the three come out about as long.
    const COLUMNS: [usize; 6] = [0, 0, 2, 1, 2, 2];
    ui.spacing_mut().item_spacing = vec2(28.0, 3.0);
    ui.columns_const(|columns: &mut [Ui; 3]| {
        for ((heading, actions), column) in Action::groups().zip(COLUMNS) {
            let ui = &mut columns[column];
            theme::caption(ui, heading);
            for (action, label) in actions {
                let waiting = *listening == Some(action);
                let key = if waiting { "Press a key".into() } else { bindings.label(action) };
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 24.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.label(label);
                        let button =
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| key_button(ui, &key, waiting));
                        theme::landmark(&button.inner, &format!("key for {label}"));
                        if button.inner.clicked() {
                            *listening = (!waiting).then_some(action);
                        }
                    },
                );
            }
            ui.add_space(10.0);
        }
    });
}

fn key_button(ui: &mut Ui, key: &str, waiting: bool) -> egui::Response {
    ui.spacing_mut().button_padding = vec2(8.0, 2.0);
    let text = egui::RichText::new(key).font(theme::bold(14.0));
    ui.add_sized([if waiting { 96.0 } else { 64.0 }, 24.0], egui::Button::new(text).selected(waiting))
}
