//! The lab: a scenario to pause and step, with every swarm rule to switch and tune while it runs.

mod panel;

use std::time::Duration;

use antfront_sim::scenario::Scenario;
use antfront_sim::{Rules, SetupError, TickInputs, World};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::field::LabOverlays;
use crate::model::local_world::{LocalWorld, TICK};
use crate::model::settings::Action;
use crate::model::{Experiment, Gui, Keys, Layout, Role, Scene, Screen, Stage, forget};
use crate::widgets::game_menu;

const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
/// A machine that cannot keep up slows the battle down instead of freezing the window.
const MOST_TICKS_A_FRAME: u32 = 12;

pub fn plugin(app: &mut App) {
    let open = || resource_exists::<Lab>;
    app.add_systems(OnEnter(Screen::Lab), enter)
        .add_systems(OnExit(Screen::Lab), (forget::<Lab>, forget::<LabOverlays>))
        .add_systems(Update, (read_keys, play).chain().in_set(Stage::Feed).run_if(open()))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open()));
}

#[derive(Resource)]
struct Lab {
    title: String,
    scenario: Scenario,
    /// Those that the lab was opened with. The ones in force are the world's.
    first_rules: Rules,
    local: LocalWorld,
    paused: bool,
    /// An index into `SPEEDS`.
    speed: usize,

    /// Why the last change was refused.
    problem: Option<String>,
}

impl Lab {
    fn new(Experiment { title, scenario, world }: Experiment) -> Self {
        let first_rules = world.rules().clone();
        Self { title, scenario, first_rules, local: LocalWorld::new(world), paused: false, speed: 2, problem: None }
    }

    fn world(&self) -> &World {
        self.local.world()
    }

    fn adopt(&mut self, world: Result<World, SetupError>) {
        self.problem = world.map(|world| self.local.replace(world)).err().map(|error| error.to_string());
    }

    fn restart(&mut self, seed: u64) {
        self.adopt(self.scenario.world(self.world().rules().clone(), seed));
    }

    fn set_rules(&mut self, rules: Rules) {
        self.adopt(self.world().with_rules(rules));
    }

    fn step_once(&mut self) {
        self.paused = true;
        self.local.advance(TICK, |_| TickInputs::default());
    }

    /// Runs the ticks that fall due in `elapsed`, and shows the result.
    fn advance(&mut self, elapsed: Duration, scene: &mut Scene) {
        if !self.paused {
            let due = elapsed.mul_f32(SPEEDS[self.speed]).min(TICK * MOST_TICKS_A_FRAME);
            self.local.advance(due, |_| TickInputs::default());
        }
        self.local.show(scene, Role::Watcher);
        if self.paused {
            scene.fraction = 1.0;
        }
    }
}

fn enter(world: &mut bevy::prelude::World) {
    if let Some(experiment) = world.remove_resource() {
        world.insert_resource(Lab::new(experiment));
        world.insert_resource(LabOverlays::default());
    }
}

fn read_keys(mut keys: Keys, mut lab: ResMut<Lab>) {
    for tap in keys.taps() {
        match tap.action {
            Action::Pause => lab.paused ^= true,
            Action::StepForward => lab.step_once(),
            Action::Slower => lab.speed = lab.speed.saturating_sub(1),
            Action::Faster => lab.speed = (lab.speed + 1).min(SPEEDS.len() - 1),
            _ => {}
        }
    }
}

fn play(time: Res<Time<Real>>, layout: Res<Layout>, mut lab: ResMut<Lab>, mut scene: ResMut<Scene>) {
    lab.advance(time.delta(), &mut scene);
    scene.sidebar = panel::size(&layout);
}

fn draw(mut gui: Gui, mut lab: ResMut<Lab>, mut overlays: ResMut<LabOverlays>) {
    panel::show(&mut gui, &mut lab, &mut overlays);
    game_menu::show(&mut gui, |ui, gui| game_menu::leave_entry(ui, gui, "Leave the lab"));
}

#[cfg(test)]
mod tests {
    use antfront_sim::Switch;

    use super::*;

    fn lab() -> Lab {
        Lab::new(Experiment::example("clash", 1).unwrap())
    }

    #[test]
    fn a_paused_lab_moves_only_by_single_steps() {
        let (mut lab, mut scene) = (lab(), Scene::default());
        lab.step_once();
        lab.advance(Duration::from_secs(5), &mut scene);
        lab.advance(Duration::from_secs(5), &mut scene);
        assert_eq!(scene.world.unwrap().tick(), 1);
    }

    #[test]
    fn a_rule_is_switched_without_stopping_the_battle_and_stays_off_after_a_restart() {
        let (mut lab, mut scene) = (lab(), Scene::default());
        lab.advance(Duration::from_millis(350), &mut scene);
        let mut rules = Rules::default();
        rules.swarm.set(Switch::Relay, false);
        lab.set_rules(rules.clone());
        assert_eq!((lab.world().tick(), lab.world().rules()), (10, &rules));
        lab.restart(2);
        assert_eq!((lab.world().tick(), lab.world().rules()), (0, &rules));
    }
}
