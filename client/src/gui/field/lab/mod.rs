//! The lab: a scenario to pause and step, with every swarm rule to switch and tune while it runs.

mod overlays;
mod panel;

use std::sync::Arc;

use antfront_shared::scenario::Scenario;
use antfront_shared::{Rules, SetupError, TICKS_PER_SECOND, TickInputs, World};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::Step;
use super::scene::{Role, Scene};
use crate::gui::settings::{Action, Settings};
use crate::gui::{Focus, Stage};
use overlays::Overlays;

pub const PANEL_WIDTH: f32 = 340.0;
const SPEEDS: [(f32, &str); 5] = [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];
/// A machine that cannot keep up slows the battle down instead of freezing the window.
const MOST_TICKS_A_FRAME: f32 = 12.0;

pub fn plugin(app: &mut App) {
    let open = resource_exists::<Lab>;
    app.add_systems(Update, (read_keys, play).chain().in_set(Step::Play).run_if(open))
        .add_systems(EguiPrimaryContextPass, panel::show.in_set(Stage::Field).after(super::hud::Shown).run_if(open))
        .add_systems(PostUpdate, overlays::add.after(super::frame::Compose).run_if(open));
}

/// While this resource exists, the lab fills in the [`Scene`] itself.
#[derive(Resource)]
pub struct Lab {
    title: String,
    scenario: Scenario,
    /// Those that the lab was opened with. The ones in force are the world's.
    first_rules: Rules,
    world: Arc<World>,
    paused: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    /// Whole ticks that are due, and the part of the next that has passed.
    owed_ticks: f32,
    overlays: Overlays,
    /// Why the last change was refused.
    problem: Option<String>,
}

impl Lab {
    pub fn new(title: String, scenario: Scenario, rules: Rules, seed: u64) -> Result<Self, SetupError> {
        let world = Arc::new(scenario.world(rules.clone(), seed)?);
        let overlays = Overlays::default();
        Ok(Self {
            title,
            scenario,
            first_rules: rules,
            world,
            paused: false,
            speed: 2,
            owed_ticks: 0.0,
            overlays,
            problem: None,
        })
    }

    fn adopt(&mut self, world: Result<World, SetupError>) {
        self.problem = world.map(|world| self.world = Arc::new(world)).err().map(|error| error.to_string());
    }

    fn restart(&mut self, seed: u64) {
        self.adopt(self.scenario.world(self.world.rules().clone(), seed));
    }

    fn set_rules(&mut self, rules: Rules) {
        self.adopt(self.world.with_rules(rules));
    }

    fn step_once(&mut self) {
        (self.paused, self.owed_ticks) = (true, 1.0);
    }

    /// Runs the ticks that fall due in `seconds`, and shows the result.
    fn advance(&mut self, seconds: f32, scene: &mut Scene) {
        if !self.paused {
            self.owed_ticks += (seconds * SPEEDS[self.speed].0 * TICKS_PER_SECOND as f32).min(MOST_TICKS_A_FRAME);
        }
        // With the scene's copy let go, the world is stepped in place.
        scene.world = None;
        while self.owed_ticks >= 1.0 && self.world.outcome().is_none() {
            Arc::make_mut(&mut self.world).step(&TickInputs::default());
            scene.events.extend_from_slice(self.world.events());
            self.owed_ticks -= 1.0;
        }
        self.owed_ticks = self.owed_ticks.fract();
        scene.fraction = if self.paused || self.world.outcome().is_some() { 1.0 } else { self.owed_ticks };
        (scene.world, scene.role, scene.connection) = (Some(self.world.clone()), Role::Watcher, None);
    }
}

fn read_keys(keyboard: Res<ButtonInput<KeyCode>>, settings: Res<Settings>, focus: Res<Focus>, mut lab: ResMut<Lab>) {
    let tapped = |action| focus.keys_free && settings.keys.just_pressed(action, &keyboard);
    lab.paused ^= tapped(Action::Pause);
    if tapped(Action::StepForward) {
        lab.step_once();
    }
    let speed = (lab.speed + usize::from(tapped(Action::Faster))).saturating_sub(usize::from(tapped(Action::Slower)));
    lab.speed = speed.min(SPEEDS.len() - 1);
}

fn play(time: Res<Time<Real>>, mut lab: ResMut<Lab>, mut scene: ResMut<Scene>) {
    lab.advance(time.delta_secs(), &mut scene);
}

#[cfg(test)]
mod tests {
    use antfront_shared::Switch;

    use super::*;

    fn lab() -> Lab {
        Lab::new("clash".into(), panel::example("clash").unwrap(), Rules::default(), 1).unwrap()
    }

    #[test]
    fn a_paused_lab_moves_only_by_single_steps() {
        let (mut lab, mut scene) = (lab(), Scene::default());
        lab.step_once();
        lab.advance(5.0, &mut scene);
        lab.advance(5.0, &mut scene);
        assert_eq!(scene.world.unwrap().tick(), 1);
    }

    #[test]
    fn a_rule_is_switched_without_stopping_the_battle_and_stays_off_after_a_restart() {
        let (mut lab, mut scene) = (lab(), Scene::default());
        lab.advance(0.35, &mut scene);
        let mut rules = Rules::default();
        rules.swarm.set(Switch::Relay, false);
        lab.set_rules(rules.clone());
        assert_eq!((lab.world.tick(), lab.world.rules()), (10, &rules));
        lab.restart(2);
        assert_eq!((lab.world.tick(), lab.world.rules()), (0, &rules));
    }
}
