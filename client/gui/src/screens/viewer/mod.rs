//! The replay viewer.

mod overlays;
mod takeover;
mod timeline;
mod transport;

use std::path::Path;
use std::sync::Arc;

use antfront_sim::clock::Clock;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::field::{Role, Scene, Selection, View};
use super::parts::game_menu;
use super::parts::graphs::Measure;
use super::screens::replays::ReplayList;
use super::session::Session;
use super::settings::Action;
use super::shell::{self, Dialog, Gui, Keys, Screen, Stage, Tap};
use super::{theme, words};
use crate::failure::Failure;
use crate::playback::{self, Playback, SPEEDS};
use takeover::Takeover;

/// How far a step goes with Shift held.
const LEAP_TICKS: u32 = 10 * antfront_sim::TICKS_PER_SECOND;

#[derive(Resource)]
pub struct Viewer {
    playback: Playback,
    names: Vec<String>,
    /// The playhead is being dragged, so play waits.
    scrubbing: bool,
    graph: Option<Measure>,
    takeover: Option<Takeover>,
    /// The game whose results led here. It stays connected, so that a rematch is still possible.
    parked: Option<Session>,
}

impl Screen for Viewer {
    const ON_FIELD: bool = true;
}

impl Viewer {
    pub fn load(path: &Path) -> Result<Self, Failure> {
        let replay = playback::open(path)?;
        let names =
            words::colony_names(replay.header().players.iter().map(|player| (player.name.as_str(), player.bot)));
        let playback = Playback::new(replay).map_err(|fault| Failure::job(format!("{}: {fault}", path.display())))?;
        Ok(Self { playback, names, scrubbing: false, graph: None, takeover: None, parked: None })
    }

    pub fn starting_at(mut self, time: Clock) -> Result<Self, Failure> {
        let last = self.playback.replay().last_tick();
        if time.0 > last {
            return Err(Failure::input(format!("--at {time} is past the end of the replay, {}", Clock(last))));
        }
        self.playback.seek(time.0);
        Ok(self)
    }

    /// Opens the viewer on `path`, or says why not.
    pub fn watch(gui: &mut Gui, path: &Path) {
        match Self::load(path) {
            Ok(viewer) => gui.commands.queue(move |world: &mut World| {
                let parked = world.remove_resource::<Session>();
                shell::open(world, Self { parked, ..viewer });
            }),
            Err(failure) => gui.notices.warn(failure.to_string()),
        }
    }

    /// Whether a game with other people waits behind the viewer.
    pub fn holds_a_game(&self) -> bool {
        self.parked.as_ref().is_some_and(Session::has_company)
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

    /// Goes back to the game whose results led here.
    fn resume_parked(&mut self, gui: &mut Gui) {
        if let Some(session) = self.parked.take() {
            gui.open(session);
        }
    }
}

pub fn plugin(app: &mut App) {
    let open = resource_exists::<Viewer>;
    app.add_systems(Update, (obey_keys, play).chain().in_set(Stage::Feed).run_if(open))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open));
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

fn play(time: Res<Time>, dialog: Res<Dialog>, mut viewer: ResMut<Viewer>, mut scene: ResMut<Scene>) {
    if !viewer.scrubbing && viewer.takeover.is_none() && *dialog == Dialog::None {
        viewer.playback.advance(time.delta(), |world| scene.events.extend_from_slice(world.events()));
    }
    if scene.world.as_ref().is_none_or(|shown| shown.tick() != viewer.playback.tick()) {
        scene.world = Some(Arc::new(viewer.playback.world().clone()));
        scene.names.clone_from(&viewer.names);
    }
    scene.fraction = viewer.playback.blend();
    (scene.role, scene.footer) = (Role::Watcher, transport::HEIGHT);
}

fn draw(mut gui: Gui, mut viewer: ResMut<Viewer>, view: Res<View>, selection: Res<Selection>) {
    // The rematch that the player agreed to must not start unseen.
    if viewer.parked.as_ref().is_some_and(Session::is_running) {
        return viewer.resume_parked(&mut gui);
    }
    transport::show(&mut gui, &mut viewer, selection.nest);
    overlays::show(&gui.ctx(), &mut viewer, view.covered_below());
    if viewer.takeover.is_some() {
        return takeover::show(&mut gui, &mut viewer);
    }
    game_menu::show(&mut gui, |ui, gui| {
        if theme::wide_button(ui, if viewer.graph.is_some() { "Hide the graphs" } else { "Show the graphs" }, false)
            .clicked()
        {
            viewer.toggle_graph();
            *gui.dialog = Dialog::None;
        }
        if takeover::is_possible(&viewer) && theme::wide_button(ui, "Play from this moment", false).clicked() {
            viewer.takeover = Some(Takeover::new(viewer.playback.world(), selection.nest));
            *gui.dialog = Dialog::None;
        }
        if viewer.parked.is_some() {
            if theme::wide_button(ui, "Back to the game", false).clicked() {
                viewer.resume_parked(gui);
            }
        } else {
            if theme::wide_button(ui, "Other replays", false).clicked() {
                gui.open(ReplayList::new(&gui.home));
            }
            game_menu::leave_entry(ui, gui, "Main menu");
        }
    });
}
