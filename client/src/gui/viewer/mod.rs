//! The replay viewer.

mod takeover;
mod timeline;
mod transport;

use std::path::Path;
use std::sync::Arc;

use antfront_shared::clock::Clock;
use antfront_shared::replay::Note;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::field::{Role, Scene};
use super::screens::game_menu;
use super::screens::graphs::Measure;
use super::screens::replays::ReplayList;
use super::screens::seats::shown_name;
use super::session::Session;
use super::settings::{Action, Settings};
use super::shell::{self, Dialog, Focus, Gui, Screen, Stage};
use super::theme;
use crate::failure::Failure;
use crate::playback::{self, Playback, SPEEDS};
use takeover::Takeover;

/// How far a step goes with Shift held.
const LEAP_TICKS: u32 = 10 * antfront_shared::TICKS_PER_SECOND;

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
        let names = replay.header().players.iter().map(|player| shown_name(&player.name, player.bot)).collect();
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

    /// What was said, and who came and went, in the last few seconds.
    fn recent_notes(&self) -> impl Iterator<Item = &Note> {
        let now = self.playback.tick();
        let notes = self.playback.replay().notes();
        let past = &notes[..notes.partition_point(|(tick, _)| *tick <= now)];
        let recent = past[past.len().saturating_sub(4)..].iter().filter(move |(tick, _)| now - tick < LEAP_TICKS);
        recent.map(|(_, note)| note)
    }
}

pub fn plugin(app: &mut App) {
    let open = resource_exists::<Viewer>;
    app.add_systems(Update, (obey_keys, play).chain().in_set(Stage::Feed).run_if(open))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open));
}

fn obey_keys(
    mut viewer: ResMut<Viewer>,
    keyboard: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    focus: Res<Focus>,
) {
    let pressed = |action| focus.keys_free && settings.keys.just_pressed(action, &keyboard);
    if pressed(Action::Pause) || pressed(Action::ShutAll) {
        viewer.play_or_pause();
    }
    for (step, change_speed, forward) in
        [(Action::StepBack, Action::Slower, false), (Action::StepForward, Action::Faster, true)]
    {
        if pressed(change_speed) {
            viewer.change_speed(forward);
        }
        if pressed(step) && keyboard.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) {
            let now = viewer.playback.tick();
            viewer.playback.seek(if forward { now + LEAP_TICKS } else { now.saturating_sub(LEAP_TICKS) });
        } else if pressed(step) {
            viewer.step(forward);
        }
    }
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
    scene.role = Role::Watcher;
}

fn draw(mut gui: Gui, mut viewer: ResMut<Viewer>) {
    transport::show(&mut gui, &mut viewer);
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
            viewer.takeover = Some(Takeover::new(viewer.playback.world()));
            *gui.dialog = Dialog::None;
        }
        if viewer.parked.is_some() {
            if theme::wide_button(ui, "Back to the game", false).clicked() {
                viewer.parked.take().into_iter().for_each(|session| gui.open(session));
            }
        } else {
            if theme::wide_button(ui, "Other replays", false).clicked() {
                gui.open(ReplayList::new(&gui.home));
            }
            game_menu::leave_entry(ui, gui, "Main menu");
        }
    });
}
