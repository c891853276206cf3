//! The lab's controls.

use std::collections::BTreeSet;

use antfront_sim::clock::Clock;
use antfront_sim::scenario::EXAMPLES;
use antfront_sim::{Switch, TeamId};
use bevy_egui::egui::{Area, Id, Order, RichText, Slider, SliderClamping, Ui, UiBuilder, vec2};

use super::{Lab, SPEEDS};
use crate::field::{LabOverlays, team_livery};
use crate::model::settings::{Action, Settings};
use crate::model::{Experiment, Form, Gui, Layout, words};
use crate::theme;
use crate::widgets::drop_down::{DropDown, Entry};

/// Its width, or on an upright phone its height.
pub fn size(layout: &Layout) -> f32 {
    match layout.form {
        Form::Desktop => 340.0,
        Form::Sideways => 330.0,
        Form::Upright => 0.45 * layout.safe.height(),
    }
}

pub fn show(gui: &mut Gui, lab: &mut Lab, overlays: &mut LabOverlays) {
    let layout = *gui.layout;
    let whole = if layout.form == Form::Upright {
        layout.screen.with_min_y(layout.sidebar.top())
    } else {
        layout.screen.with_min_x(layout.sidebar.left())
    };
    let area = Area::new(Id::new("lab")).order(Order::Background).fixed_pos(whole.min).fade_in(false).constrain(false);
    area.show(&gui.ctx(), |ui| {
        ui.set_min_size(whole.size());
        ui.painter().rect_filled(whole, 0, theme::PANEL);
        let margin = if layout.is_phone() { vec2(10.0, 3.0) } else { vec2(14.0, 14.0) };
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(layout.sidebar.shrink2(margin)));
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        heading(ui, lab);
        transport(ui, lab, &gui.settings);
        // A phone's panel is too short to hold these still as well.
        if !layout.is_phone() {
            speed_and_tally(ui, lab);
            ui.separator();
        }
        theme::scroll_area(ui).auto_shrink(false).show(ui, |ui| {
            if layout.is_phone() {
                speed_and_tally(ui, lab);
            }
            overlay_switches(ui, overlays);
            rules(ui, lab);
        });
    });
}

fn heading(ui: &mut Ui, lab: &mut Lab) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Lab").font(theme::display(26.0)).color(theme::TEXT));
        let list = DropDown { name: "scenario", title: "Scenario", width: 190.0, current: &lab.title };
        let Some(name) = list.show(ui, EXAMPLES.iter().map(|&(name, _)| Entry::new(name, name))) else { return };
        // A new seed, so that the camera finds the new armies even on the same ground.
        let seed = lab.world().setup().seed.wrapping_add(1);
        match Experiment::example(name, seed) {
            Ok(Experiment { title, scenario, .. }) => {
                (lab.title, lab.scenario) = (title, scenario);
                lab.restart(seed);
            }
            Err(problem) => lab.problem = Some(problem),
        }
    });
}

fn transport(ui: &mut Ui, lab: &mut Lab, settings: &Settings) {
    let seed = lab.world().setup().seed;
    ui.horizontal(|ui| {
        let mut button = |label, help: String| theme::small_button(ui, label).on_hover_text(help).clicked();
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
}

fn speed_and_tally(ui: &mut Ui, lab: &mut Lab) {
    let speeds: Vec<_> = SPEEDS.into_iter().map(words::speed).enumerate().collect();
    theme::choice(ui, &mut lab.speed, &speeds);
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

fn overlay_switches(ui: &mut Ui, shown: &mut LabOverlays) {
    theme::caption(ui, "Show");

    let switches = [
        (
            &mut shown.scan,
            "Scan radius",
            LabOverlays::SCAN,
            "How far an ant senses: the one at the pointer, and a few more.",
        ),
        (&mut shown.alarm, "Alarm", LabOverlays::ALARM, "Ants that know of an enemy only through friends."),
        (&mut shown.relay, "Relay links", LabOverlays::RELAY, "From whom each alerted ant has the news."),
        (&mut shown.targets, "Targets", LabOverlays::TARGET, "The enemy that each ant has picked for itself."),
        (
            &mut shown.director,
            "Clusters",
            LabOverlays::DIRECTOR,
            "The director's fights, and the ants that it sends to them.",
        ),
    ];
    ui.columns(2, |columns| {
        for (index, (on, label, colour, help)) in switches.into_iter().enumerate() {
            let ui = &mut columns[index % 2];
            let response = theme::switch(ui, on, label).on_hover_text(help);
            if *on {
                let knob = response.rect.left_center() + vec2(29.0, 0.0);
                ui.painter().circle_filled(knob, 5.0, colour);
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
    ui.spacing_mut().interact_size.y = theme::least_control(ui).max(20.0);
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
