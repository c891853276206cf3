//! The replay viewer.

mod moments;
mod overlays;
mod sharing;
mod takeover;
mod timeline;
mod transport;

use antfront_client_core::playback::{Playback, SPEEDS};
use antfront_client_core::{Bookmark, Label, Spares};
use antfront_format::protocol::ReplayLink;
use antfront_sim::TICKS_PER_SECOND;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::field::units::point;
use crate::field::{Film, Filmed};
use crate::hud::Selection;
use crate::model::settings::Action;
use crate::model::shell::Machine;
use crate::model::{
    Dialog, Gui, Keys, Layout, LookAt, Notices, Party, Role, Scene, Screen, Stage, Tap, ToWatch, forget, words,
};
use crate::theme;
use crate::widgets::game_menu;
use crate::widgets::graphs::Measure;
use moments::Moment;
use takeover::Takeover;

/// How far a step goes with Shift held.
const LEAP_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A moment is shown from this long before it.
const LEAD_IN_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Resource)]
struct Viewer {
    playback: Playback,
    names: Vec<String>,
    shown: Spares<antfront_sim::World>,
    /// The playhead is being dragged, so play waits.
    scrubbing: bool,
    graph: Option<Measure>,
    /// Play waits for this too.
    panel: Option<Panel>,
    label: Label,
    link: Option<ReplayLink>,
    moments: Vec<Moment>,
    /// How far the survey had got when the moments were listed. None if they are out of date.
    moments_reach: Option<u32>,
    /// Where the camera is to go, once the seek has ended.
    place: Option<Vec2>,
    /// It was opened at a link's moment, and waits there.
    was_sent_here: bool,
}

#[derive(Clone, Copy)]
enum Panel {
    Takeover(Takeover),
    Moments,
    Sharing,
}

impl Viewer {
    fn new(ToWatch { mut playback, place, link }: ToWatch, label: Label) -> Self {
        let header = playback.replay().header();
        let names = words::colony_names(header.players.iter().map(|it| (it.name.as_str(), it.bot)), header.colours);
        let was_sent_here = link.as_ref().is_some_and(|link| link.at.is_some());
        playback.set_paused(was_sent_here);
        Self {
            playback,
            names,
            shown: default(),
            scrubbing: false,
            graph: None,
            panel: None,
            link: link.or(label.link()),
            label,
            moments: Vec::new(),
            moments_reach: None,
            place,
            was_sent_here,
        }
    }

    /// A bookmark within a second of the playhead is this moment's.
    fn is_here(&self, bookmark: &Bookmark) -> bool {
        bookmark.tick.abs_diff(self.playback.tick()) <= TICKS_PER_SECOND
    }

    fn bookmark_label(&self) -> &'static str {
        if self.label.bookmarks.iter().any(|it| self.is_here(it)) { "Remove the bookmark" } else { "Bookmark" }
    }

    fn toggle_bookmark(&mut self, machine: &Machine, notices: &mut Notices) {
        let changed = Label::change(&*machine.store(), &Label::name_of(self.playback.replay()), |label| {
            match label.bookmarks.iter().position(|bookmark| self.is_here(bookmark)) {
                Some(here) => _ = label.bookmarks.remove(here),
                None => label.bookmarks.push(Bookmark { tick: self.playback.tick() }),
            }
        });
        match changed {
            Ok(label) if label == self.label => {
                notices.warn(format!("A replay takes {} bookmarks.", Label::MAX_BOOKMARKS))
            }
            Ok(label) => (self.label, self.moments_reach) = (label, None),
            Err(problem) => notices.warn(problem),
        }
    }

    fn go_to_moment(&mut self, index: usize) {
        let Moment { tick, at, .. } = self.moments[index];
        // A bookmark is at its very tick.
        self.playback.head_for(tick.saturating_sub(if at.is_some() { LEAD_IN_TICKS } else { 0 }));
        self.place = at;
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
        .add_systems(OnExit(Screen::Viewer), (forget::<Viewer>, forget::<Film>, forget::<Filmed>))
        .add_systems(Update, (obey_keys, play).chain().in_set(Stage::Feed).run_if(open()))
        .add_systems(EguiPrimaryContextPass, (draw, sharing::run).chain().in_set(Stage::Screens).run_if(open()));
}

fn enter(world: &mut World) {
    let Some(replay) = world.remove_resource::<ToWatch>() else { return };
    let label = Label::read(&*world.resource::<Machine>().store(), &Label::name_of(replay.playback.replay()));
    let label = label.map_err(|problem| world.resource_mut::<Notices>().warn(problem)).unwrap_or_default();
    world.insert_resource(Viewer::new(replay, label));
}

fn obey_keys(mut viewer: ResMut<Viewer>, mut keys: Keys, machine: Res<Machine>, mut notices: ResMut<Notices>) {
    for Tap { action, shift } in keys.taps() {
        let forward = matches!(action, Action::StepForward | Action::Faster);
        match action {
            // The key that shuts the doors has nothing else to do here, and is usually the space bar.
            Action::Pause | Action::ShutAll => viewer.play_or_pause(),
            Action::Slower | Action::Faster => viewer.change_speed(forward),
            Action::StepBack | Action::StepForward if shift => leap(&mut viewer.playback, forward),
            Action::StepBack | Action::StepForward => viewer.step(forward),
            Action::Bookmark => viewer.toggle_bookmark(&machine, &mut notices),
            _ => {}
        }
    }
}

fn leap(playback: &mut Playback, forward: bool) {
    let now = playback.destination().unwrap_or(playback.tick());
    playback.head_for(if forward { now + LEAP_TICKS } else { now.saturating_sub(LEAP_TICKS) });
}

fn play(
    (time, dialog, layout): (Res<Time>, Res<Dialog>, Res<Layout>),
    mut viewer: ResMut<Viewer>,
    mut scene: ResMut<Scene>,
    mut look: MessageWriter<LookAt>,
) {
    let Viewer { playback, names, shown, scrubbing, panel, label, moments, moments_reach, place, .. } = &mut *viewer;
    let is_held = *scrubbing || panel.is_some() || *dialog != Dialog::None;
    let elapsed = if is_held { default() } else { time.delta() };
    playback.advance(elapsed, |world| scene.events.extend_from_slice(world.events()));
    if scene.world.as_ref().is_none_or(|shown| shown.tick() != playback.tick()) {
        scene.world = Some(shown.copy(playback.world()));
        scene.names.clone_from(names);
    }
    look.write_batch(place.take_if(|_| playback.destination().is_none()).map(|at| LookAt(point(at))));
    let survey = playback.survey();
    (scene.colours, scene.story) = (playback.replay().header().colours, Some(survey.story.clone()));
    let reach = survey.reached + u32::from(survey.done);
    if moments_reach.replace(reach) != Some(reach) {
        *moments = moments::all(&scene, playback.world(), &survey.story, label);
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
    match viewer.panel {
        Some(Panel::Takeover(choice)) => return takeover::show(&mut gui, &mut viewer, choice),
        Some(Panel::Moments) => {
            let choice = moments::list(&gui.ctx(), &viewer.moments, viewer.playback.tick() + LEAD_IN_TICKS);
            if let Some(moments::Choice::GoTo(index)) = choice {
                viewer.go_to_moment(index);
            }
            viewer.panel.take_if(|_| choice.is_some());
            return;
        }
        Some(Panel::Sharing) => return,
        None => {}
    }
    game_menu::show(&mut gui, |ui, gui| {
        let graphs = if viewer.graph.is_some() { "Hide the graphs" } else { "Show the graphs" };
        if theme::wide_button(ui, graphs, false).clicked() {
            viewer.toggle_graph();
            *gui.dialog = Dialog::None;
        }
        if theme::wide_button(ui, viewer.bookmark_label(), false).clicked() {
            viewer.toggle_bookmark(&gui.machine, &mut gui.notices);
            *gui.dialog = Dialog::None;
        }
        let takeover = offered.map(|offered| ("Play from this moment", Panel::Takeover(offered)));
        for (label, panel) in
            [("Go to a moment", Panel::Moments), ("Share this moment", Panel::Sharing)].into_iter().chain(takeover)
        {
            if theme::wide_button(ui, label, false).clicked() {
                (viewer.panel, *gui.dialog) = (Some(panel), Dialog::None);
            }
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
