//! The battle that plays behind the menus.

use antfront_sim::scenario::Scenario;
use antfront_sim::text_file::TextFile;
use antfront_sim::{Rules, TICKS_PER_SECOND, TickInputs, World};
use bevy::prelude::*;

use crate::model::local_world::LocalWorld;
use crate::model::settings::Settings;
use crate::model::{OnField, Role, Scene, Stage, random_seed};

/// The armies are about to meet when the menu opens.
const HEAD_START_TICKS: u32 = 4 * TICKS_PER_SECOND;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Stage::Feed).run_if(resource_equals(OnField(false))));
}

fn play(time: Res<Time>, settings: Res<Settings>, mut scene: ResMut<Scene>, mut battle: Local<Option<LocalWorld>>) {
    battle.take_if(|battle| battle.world().outcome().is_some());
    let battle = battle.get_or_insert_with(|| LocalWorld::new(new_battle(random_seed())));
    if !settings.reduced_motion {
        battle.advance(time.delta(), |_| TickInputs::default());
    }
    battle.show(&mut scene, Role::Backdrop);
}

fn new_battle(seed: u64) -> World {
    let file = TextFile::from_text("backdrop.toml", include_str!("backdrop.toml"));
    let scenario = Scenario::from_file(&file).expect("the embedded scenario is valid");
    let mut world = scenario.world(Rules::default(), seed).expect("the embedded scenario is valid");
    for _ in 0..HEAD_START_TICKS {
        world.step(&TickInputs::default());
    }
    world
}
