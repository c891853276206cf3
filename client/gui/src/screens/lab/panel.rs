//! The lab's controls.

use std::collections::BTreeSet;

use antfront_sim::clock::Clock;
use antfront_sim::scenario::EXAMPLES;
use antfront_sim::{Switch, TeamId};
use bevy::prelude::{Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Area, Color32, Frame, Id, Order, RichText, ScrollArea, Slider, SliderClamping, Ui, vec2};

use super::{Lab, SPEEDS, overlays};
use crate::field::art::bytes;
use crate::field::camera::View;
use crate::field::units::team_livery;
use crate::model::settings::{Action, Settings};
use crate::model::words;
use crate::theme;
use crate::tools::input;

const MARGIN: f32 = 14.0;

pub fn show(mut contexts: EguiContexts, view: Res<View>, settings: Res<Settings>, mut lab: ResMut<Lab>) -> Result {
    let rect = view.screen.with_min_x(view.window.right());
    let area = Area::new(Id::new("lab")).order(Order::Background).fixed_pos(rect.min).fade_in(false).constrain(false);
    area.show(contexts.ctx_mut()?, |ui| {
        Frame::new().fill(theme::PANEL).inner_margin(MARGIN).show(ui, |ui| {
            ui.set_width(rect.width() - 2.0 * MARGIN);
            ui.set_height((rect.height() - 2.0 * MARGIN).max(0.0));
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            heading(ui, &mut lab);
            transport(ui, &mut lab, &settings);
            tally(ui, &lab);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                overlay_switches(ui, &mut lab);
                rules(ui, &mut lab);
            });
        });
    });
    Ok(())
}

fn heading(ui: &mut Ui, lab: &mut Lab) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Lab").font(theme::display(26.0)).color(theme::TEXT));
        theme::drop_down(ui, "scenario", 190.0, &lab.title.clone(), |ui| {
            for &(name, _) in EXAMPLES {
                if !ui.selectable_label(lab.title == name, name).clicked() {
                    continue;
                }
                match input::scenario(name.as_ref()) {
                    Ok(scenario) => {
                        (lab.title, lab.scenario) = (name.to_owned(), scenario);
                        // A new seed, so that the camera finds the new armies even on the same ground.
                        lab.restart(lab.world().setup().seed.wrapping_add(1));
                    }
                    Err(error) => lab.problem = Some(error.to_string()),
                }
            }
        });
    });
}

fn transport(ui: &mut Ui, lab: &mut Lab, settings: &Settings) {
    let seed = lab.world().setup().seed;
    ui.horizontal(|ui| {
        let mut button = |label, help: String| {
            let response = theme::small_button(ui, label).on_hover_text(help);
            theme::landmark(&response, label);
            response.clicked()
        };
        lab.paused ^=
            button(if lab.paused { "Play" } else { "Pause" }, format!("Key: {}", settings.keys.label(Action::Pause)));
        if button("Step", format!("One tick. Key: {}", settings.keys.label(Action::StepForward))) {
            lab.step_once();
        }
        if button("Restart", "The same battle, under the rules below".into()) {
            lab.restart(seed);
        }
        if button("Next seed", format!("This is seed {seed}")) {
            lab.restart(seed.wrapping_add(1));
        }
    });
    let speeds: Vec<_> = SPEEDS.into_iter().map(words::speed).enumerate().collect();
    theme::choice(ui, &mut lab.speed, &speeds);
}

fn tally(ui: &mut Ui, lab: &Lab) {
    let (world, tick) = (lab.world(), lab.world().tick());
    ui.horizontal_wrapped(|ui| {
        let teams = &world.setup().teams;
        for number in teams.iter().map(|team| team.0).collect::<BTreeSet<_>>() {
            theme::marking(ui, team_livery(TeamId(number)));
            let alive = world.ants().iter().filter(|ant| teams[ant.colony.index()].0 == number).count();
            ui.label(RichText::new(format!("Team {number}: {alive}  ")).font(theme::bold(15.0)));
        }
    });
    let state = match world.outcome().map(|outcome| outcome.winner) {
        None => String::new(),
        Some(None) => ". Over, with no winner".into(),
        Some(Some(team)) => format!(". Team {} wins", team.0),
    };
    theme::note(ui, &format!("{}, tick {tick}{state}", Clock(tick)));
    if let Some(problem) = &lab.problem {
        ui.colored_label(theme::BAD, problem);
    }
}

fn overlay_switches(ui: &mut Ui, lab: &mut Lab) {
    theme::caption(ui, "Show");
    let shown = &mut lab.overlays;
    let switches = [
        (
            &mut shown.scan,
            "Scan radius",
            overlays::SCAN,
            "How far an ant senses: the one at the pointer, and a few more.",
        ),
        (&mut shown.alarm, "Alarm", overlays::ALARM, "Ants that know of an enemy only through friends."),
        (&mut shown.relay, "Relay links", overlays::RELAY, "From whom each alerted ant has the news."),
        (&mut shown.targets, "Targets", overlays::TARGET, "The enemy that each ant has picked for itself."),
        (
            &mut shown.director,
            "Clusters",
            overlays::DIRECTOR,
            "The director's fights, and the ants that it sends to them.",
        ),
    ];
    ui.columns(2, |columns| {
        for (index, (on, label, dye, help)) in switches.into_iter().enumerate() {
            let (ui, [red, green, blue, _]) = (&mut columns[index % 2], bytes(dye, 1.0));
            let response = theme::switch(ui, on, label).on_hover_text(help);
            if *on {
                let knob = response.rect.left_center() + vec2(29.0, 0.0);
                ui.painter().circle_filled(knob, 5.0, Color32::from_rgb(red, green, blue));
            }
        }
    });
}

fn rules(ui: &mut Ui, lab: &mut Lab) {
    let mut rules = lab.world().rules().clone();
    theme::caption(ui, "Rules");
    ui.columns(2, |columns| {
        for (index, switch) in Switch::ALL.into_iter().enumerate() {
            let mut on = rules.swarm.is_on(switch);
            theme::switch(&mut columns[index % 2], &mut on, &words::capitalised(switch.name()));
            rules.swarm.set(switch, on);
        }
    });
    theme::caption(ui, "Constants");
    ui.spacing_mut().slider_width = ui.available_width() - 84.0;
    ui.spacing_mut().interact_size.y = 20.0;
    for mut knob in rules.swarm.knobs() {
        theme::note(ui, &words::capitalised(&knob.name.replace('_', " ")));
        let mut value = knob.get();
        let slider = Slider::new(&mut value, knob.min..=knob.max).clamping(SliderClamping::Edits);
        let slider = ui.add(slider.fixed_decimals(if knob.is_whole() { 0 } else { 2 }));
        theme::landmark(&slider, knob.name);
        if slider.changed() {
            knob.set(value);
        }
    }
    if theme::small_button(ui, "Reset the rules").clicked() {
        rules = lab.first_rules.clone();
    }
    if rules != *lab.world().rules() {
        lab.set_rules(rules);
    }
}
