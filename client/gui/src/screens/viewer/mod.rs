//! The replay viewer.

mod overlays;
mod takeover;
mod timeline;
mod transport;

use antfront_client_core::Spares;
use antfront_client_core::playback::{Playback, SPEEDS};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::hud::Selection;
use crate::model::settings::Action;
use crate::model::{Dialog, Gui, Keys, Layout, Party, Role, Scene, Screen, Stage, Tap, ToWatch, forget, words};
use crate::theme;
use crate::widgets::game_menu;
use crate::widgets::graphs::Measure;
use takeover::Takeover;

/// How far a step goes with Shift held.
const LEAP_TICKS: u32 = 10 * antfront_sim::TICKS_PER_SECOND;

#[derive(Resource)]
struct Viewer {
    playback: Playback,
    names: Vec<String>,
    shown: Spares<antfront_sim::World>,
    /// The playhead is being dragged, so play waits.
    scrubbing: bool,
    graph: Option<Measure>,
    takeover: Option<Takeover>,
}

impl Viewer {
    fn new(playback: Playback) -> Self {
        let players = playback.replay().header().players.iter();
        let names = words::colony_names(players.map(|player| (player.name.as_str(), player.bot)));
        Self { playback, names, shown: default(), scrubbing: false, graph: None, takeover: None }
    }

    fn play_or_pause(&mut self) {
        if self.playback.at_end() {
            self.playback.seek(0);
            self.playback.set_paused(false);
        } else {
            self.playback.set_paused(!self.playback.paused());
        }
    }

    fn step(&mut self, forward: bool) {
        self.playback.set_paused(true);
        if forward {
            self.playback.step();
        } else {
            self.playback.step_back();
        }
    }

    fn change_speed(&mut self, faster: bool) {
        let speed = self.playback.speed();
        let mut speeds = SPEEDS.into_iter();
        let next = if faster { speeds.find(|&next| next > speed) } else { speeds.rfind(|&next| next < speed) };
        self.playback.set_speed(next.unwrap_or(speed));
    }

    fn toggle_graph(&mut self) {
        self.graph = if self.graph.is_some() { None } else { Some(Measure::default()) };
    }
}

pub fn plugin(app: &mut App) {
    let open = || resource_exists::<Viewer>;
    app.add_systems(OnEnter(Screen::Viewer), enter)
        .add_systems(OnExit(Screen::Viewer), forget::<Viewer>)
        .add_systems(Update, (obey_keys, play).chain().in_set(Stage::Feed).run_if(open()))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open()));
}

fn enter(world: &mut World) {
    if let Some(ToWatch(playback)) = world.remove_resource() {
        world.insert_resource(Viewer::new(playback));
    }
}

fn obey_keys(mut viewer: ResMut<Viewer>, mut keys: Keys) {
    for Tap { action, shift } in keys.taps() {
        let forward = matches!(action, Action::StepForward | Action::Faster);
        match action {
            // The key that shuts the doors has nothing else to do here, and is usually the space bar.
            Action::Pause | Action::ShutAll => viewer.play_or_pause(),
            Action::Slower | Action::Faster => viewer.change_speed(forward),
            Action::StepBack | Action::StepForward if shift => leap(&mut viewer.playback, forward),
            Action::StepBack | Action::StepForward => viewer.step(forward),
            _ => {}
        }
    }
}

fn leap(playback: &mut Playback, forward: bool) {
    let now = playback.tick();
    playback.seek(if forward { now + LEAP_TICKS } else { now.saturating_sub(LEAP_TICKS) });
}

fn play(
    (time, dialog, layout): (Res<Time>, Res<Dialog>, Res<Layout>),
    mut viewer: ResMut<Viewer>,
    mut scene: ResMut<Scene>,
) {
    let Viewer { playback, names, shown, scrubbing, takeover, .. } = &mut *viewer;
    if !*scrubbing && takeover.is_none() && *dialog == Dialog::None {
        playback.advance(time.delta(), |world| scene.events.extend_from_slice(world.events()));
    }
    if scene.world.as_ref().is_none_or(|shown| shown.tick() != playback.tick()) {
        scene.world = Some(shown.copy(playback.world()));
        scene.names.clone_from(names);
    }
    scene.fraction = playback.blend();
    (scene.role, scene.footer) = (Role::Watcher, transport::height(layout.form));
}

/// `party` is the game whose results led here. It stays connected, so that a rematch is still possible.
fn draw(mut gui: Gui, mut viewer: ResMut<Viewer>, selection: Res<Selection>, party: Option<Res<Party>>) {
    let party = party.as_deref();
    // The rematch that the player agreed to must not start unseen.
    if party.is_some_and(Party::is_running) {
        return gui.go(Screen::Game);
    }
    let offered = Takeover::offer(viewer.playback.world(), selection.nest, party);
    transport::show(&mut gui, &mut viewer, offered, party.is_some());
    overlays::show(&gui.ctx(), &mut viewer);
    if viewer.takeover.is_some() {
        return takeover::show(&mut gui, &mut viewer);
    }
    game_menu::show(&mut gui, |ui, gui| {
        let graphs = if viewer.graph.is_some() { "Hide the graphs" } else { "Show the graphs" };
        if theme::wide_button(ui, graphs, false).clicked() {
            viewer.toggle_graph();
            *gui.dialog = Dialog::None;
        }
        if offered.is_some() && theme::wide_button(ui, "Play from this moment", false).clicked() {
            viewer.takeover = offered;
            *gui.dialog = Dialog::None;
        }
        if party.is_none() {
            if theme::wide_button(ui, "Other replays", false).clicked() {
                gui.go(Screen::Replays);
            }
            game_menu::leave_entry(ui, gui, "Main menu");
        } else if theme::wide_button(ui, "Back to the game", false).clicked() {
            gui.go(Screen::Game);
        }
    });
}
