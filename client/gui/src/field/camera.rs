//! Which part of the field is on the screen.

use antfront_sim::{Event, World};
use bevy::camera::CameraMainTextureUsages;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use bevy_egui::egui::{self, Pos2};

use super::units::{place, stretch};
use super::{battle, director};
use crate::model::Layout;
use crate::model::scene::{Cut, LookAt, Role, Scene, Step};
use crate::model::settings::Settings;

/// Zooms, in points to the u.
const CLOSEST: f32 = 56.0;
const AT_HOME: f32 = 10.0;
const BEHIND_MENU: f32 = 19.0;
/// A phone is held closer and has less room, so its zooms are this share of those.
const ON_A_PHONE: f32 = 0.7;
/// The share of the way to its goal that a gliding camera has left after a second.
const GLIDE: f32 = 0.0001;
const DRIFT: f32 = 0.25;
const FOLLOWING: f32 = 0.12;
/// In seconds: how often a camera that follows chooses its shot, and how long it stays where it was sent.
const RETHINK: f32 = 0.7;
const DWELL: f32 = 9.0;
/// The main menu covers the left of the screen, so its battle is this share of the width to the right.
const CLEAR_OF_MENU: f32 = 0.16;

pub fn plugin(app: &mut App) {
    app.init_resource::<FieldCamera>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, Msaa::Off, CameraMainTextureUsages::default().with(TextureUsages::COPY_DST)));
        })
        .add_systems(Update, (take_layout, frame_new_match, steer).chain().in_set(Step::React));
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Shot {
    centre: Vec2,
    zoom: f32,
}

/// Maps places on the field (u, y up) to the screen (egui's points, y down).
#[derive(Resource, Clone, Debug)]
pub struct FieldCamera {
    now: Shot,
    goal: Shot,
    half_map: Vec2,
    /// Of the overview, which leaves out the empty edge of the map.
    half_places: Vec2,
    /// While it follows the action by itself: the seconds until it next chooses a shot.
    following: Option<f32>,
    /// How many times as wide as usual a mound is.
    mound: f32,
    on_a_phone: bool,
    pub screen: egui::Rect,
    /// The part of the screen that no panel covers.
    pub window: egui::Rect,
    /// The part of that in which shots are framed. The camera's centre is its centre.
    stage: egui::Rect,
    /// The place under the pointer, on the field or on the minimap.
    pub pointer: Option<Vec2>,
}

impl Default for FieldCamera {
    fn default() -> Self {
        let screen = egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let shot = Shot { centre: Vec2::ZERO, zoom: AT_HOME };
        Self {
            now: shot,
            goal: shot,
            half_map: Vec2::splat(100.0),
            half_places: Vec2::splat(100.0),
            following: None,
            mound: 1.0,
            on_a_phone: false,
            screen,
            window: screen,
            stage: screen,
            pointer: None,
        }
    }
}

impl FieldCamera {
    pub fn fit(&mut self, layout: &Layout) {
        (self.screen, self.window, self.stage) = (layout.screen, layout.field, layout.stage);
        self.on_a_phone = layout.is_phone();
    }

    /// Points to the u.
    pub fn zoom(&self) -> f32 {
        self.now.zoom
    }

    pub fn centre(&self) -> Vec2 {
        self.now.centre
    }

    pub fn to_screen(&self, place: Vec2) -> Pos2 {
        let offset = (place - self.now.centre) * self.now.zoom;
        self.stage.center() + egui::vec2(offset.x, -offset.y)
    }

    pub fn to_field(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.stage.center()) / self.now.zoom;
        self.now.centre + Vec2::new(offset.x, -offset.y)
    }

    /// The ground that can be seen.
    pub fn seen(&self) -> Rect {
        Rect::from_corners(self.to_field(self.window.min), self.to_field(self.window.max))
    }

    pub fn look_at(&mut self, place: Vec2) {
        (self.goal.centre, self.following) = (place, None);
    }

    /// Whether it chooses its own shots. Moving it by hand ends that.
    pub fn follows(&self) -> bool {
        self.following.is_some()
    }

    pub fn toggle_following(&mut self) {
        self.following = self.following.xor(Some(0.0));
    }

    /// Goes in on a place, and follows the action from there.
    fn dwell_on(&mut self, world: &World, place: Vec2) {
        self.aim(Rect::from_center_half_size(place, Vec2::splat(22.0 * stretch(world))));
        self.following = Some(DWELL);
    }

    /// The middle of what is seen, and its width in u. With them, another screen can show the same ground.
    pub(super) fn view(&self) -> (Vec2, f32) {
        (self.seen().center(), self.seen().width())
    }

    /// Cuts to a shot that is `across` u wide, however near or far that is.
    pub(super) fn cut_to(&mut self, centre: Vec2, across: f32) {
        self.goal = Shot { centre, zoom: self.stage.width() / across };
        self.now = self.goal;
    }

    fn aim(&mut self, area: Rect) {
        self.goal =
            Shot { centre: area.center(), zoom: self.zoom_to_fit(area.half_size()).min(self.scaled(BEHIND_MENU)) };
    }

    /// It holds still while its subject is well in view.
    fn follow(&mut self, world: &World, events: &[Event], seconds: f32) {
        let Some(wait) = self.following.map(|wait| wait - seconds) else { return };
        if let Some(nest) = director::ruins(world, events).next() {
            return self.dwell_on(world, nest.area.center());
        }
        self.following = Some(if wait > 0.0 { wait } else { RETHINK });
        if wait <= 0.0 {
            let (before, seen) = (self.goal, Some(self.seen()).filter(|_| !self.shows_whole_map()));
            self.aim(director::best_subject(world, seen).map_or(director::places(world), |subject| subject.area));
            let has_strayed =
                before.centre.distance(self.goal.centre) * before.zoom > 0.14 * self.stage.size().min_elem();
            if !has_strayed && (0.75..1.35).contains(&(self.goal.zoom / before.zoom)) {
                self.goal = before;
            }
        }
    }

    /// Moves at once, as if the ground were dragged by `points`.
    pub fn drag(&mut self, points: egui::Vec2) {
        self.following.take_if(|_| points != egui::Vec2::ZERO);
        let shift = Vec2::new(-points.x, points.y) / self.now.zoom;
        self.now.centre += shift;
        self.goal.centre += shift;
    }

    pub fn zoom_in(&mut self, factor: f32) {
        self.following = None;
        self.goal.zoom = (self.goal.zoom * factor).clamp(self.farthest(), self.scaled(CLOSEST));
    }

    /// Zooms so that the ground under `pivot` stays there.
    pub fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let under = self.to_field(pivot);
        self.zoom_in(factor);
        self.goal.centre = under + (self.now.centre - under) * self.now.zoom / self.goal.zoom;
    }

    /// Moves at once, so that the ground which was under `from` is under `to`, and `factor` times as large.
    pub fn pinch(&mut self, from: Pos2, to: Pos2, factor: f32) {
        let under = self.to_field(from);
        self.goal = self.now;
        self.zoom_in(factor);
        self.now = self.goal;
        self.drag(to - self.to_screen(under));
    }

    pub fn go_home(&mut self, nest: Vec2) {
        self.following = None;
        // A little toward the middle, where everything comes from. Up and down, that would hide the seeds.
        let aside = if self.on_a_phone { 5.0 } else { 14.0 } * self.mound;
        let zoom = self.goal.zoom.max(self.zoom_at_home());
        self.goal = Shot { centre: nest - Vec2::X * nest.x.clamp(-aside, aside), zoom };
    }

    pub fn shows_whole_map(&self) -> bool {
        self.goal.zoom <= self.overview() * 1.05
    }

    /// Shows the whole map, or goes back in if it is already shown.
    pub fn toggle_overview(&mut self, back_to: Vec2) {
        if self.shows_whole_map() {
            self.go_home(back_to);
        } else {
            (self.goal, self.following) = (Shot { centre: Vec2::ZERO, zoom: self.overview() }, None);
        }
    }

    /// Cuts to a shot that holds all of `area`.
    pub fn frame(&mut self, world: &World, area: Rect) {
        (self.half_map, self.mound) = (place(world.map().half_size), world.size().mound() as f32);
        self.half_places = director::places(world).half_size();
        self.aim(area);
        self.now = self.goal;
    }

    fn scaled(&self, zoom: f32) -> f32 {
        if self.on_a_phone { zoom * ON_A_PHONE } else { zoom }
    }

    /// Farther out where the field is a low strip, but in a normal match never so far that ants are only marks.
    fn zoom_at_home(&self) -> f32 {
        let normal =
            if self.on_a_phone { (self.stage.height() / 30.0).clamp(5.2, self.scaled(AT_HOME)) } else { AT_HOME };
        // So that a wider mound, and the seeds beside it, are still in view.
        2.0 * normal / (1.0 + self.mound)
    }

    fn zoom_to_fit(&self, half_size: Vec2) -> f32 {
        (Vec2::new(self.stage.width(), self.stage.height()) / (2.0 * half_size + 12.0)).min_element()
    }

    fn overview(&self) -> f32 {
        self.zoom_to_fit(self.half_places).min(self.zoom_at_home() * 0.9).max(self.farthest())
    }

    fn farthest(&self) -> f32 {
        self.zoom_to_fit(self.half_map).clamp(0.01, self.zoom_at_home())
    }

    fn glide(&mut self, share: f32) {
        self.goal.zoom = self.goal.zoom.clamp(self.farthest(), self.scaled(CLOSEST));
        // Easing the view's width, not its zoom, keeps the pivot of a zoom still all the way.
        self.now.zoom = self.now.zoom.recip().lerp(self.goal.zoom.recip(), share).recip();
        self.now.centre = self.now.centre.lerp(self.goal.centre, share);
        // It comes fully to rest, so that the picture of the ground can be kept.
        if self.now.centre.distance(self.goal.centre) * self.now.zoom < 0.2
            && (self.now.zoom / self.goal.zoom - 1.0).abs() < 0.0005
        {
            self.now = self.goal;
        }
        let half_window = Vec2::new(self.stage.width(), self.stage.height()) / 2.0;
        for shot in [&mut self.now, &mut self.goal] {
            let room = (self.half_map - half_window * 0.7 / shot.zoom).max(Vec2::ZERO);
            shot.centre = shot.centre.clamp(-room, room);
        }
    }
}

fn take_layout(layout: Res<Layout>, mut camera: ResMut<FieldCamera>) {
    camera.fit(&layout);
}

fn frame_new_match(scene: Res<Scene>, cut: Res<Cut>, mut camera: ResMut<FieldCamera>) {
    let Some(world) = scene.world.as_ref().filter(|_| *cut == Cut::Match) else { return };
    let nests = &world.map().nests;
    let ants = world.ants().iter().flat_map(|ant| [ant.at, ant.goal]);
    let places = nests.iter().copied().chain(ants.filter(|_| nests.is_empty())).map(place);
    let area = places
        .map(|at| {
            Rect::from_center_size(
                at,
                Vec2::splat(if nests.is_empty() { 4.0 } else { 60.0 * world.size().mound() as f32 }),
            )
        })
        .reduce(|all, one| all.union(one));
    camera.frame(world, area.unwrap_or(Rect::from_center_half_size(Vec2::ZERO, place(world.map().half_size))));
    match scene.role {
        Role::Player(colony) => camera.go_home(nests.get(colony.index()).map_or(Vec2::ZERO, |&nest| place(nest))),
        Role::Backdrop => {
            camera.goal.zoom = camera.scaled(BEHIND_MENU);
            camera.goal.centre = action(world, &camera).unwrap_or_default();
        }
        Role::Watcher if !nests.is_empty() => camera.aim(director::places(world)),
        Role::Watcher => {}
    }
    camera.now = camera.goal;
}

fn steer(
    scene: Res<Scene>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut requests: MessageReader<LookAt>,
    (cut, mut was_watching): (Res<Cut>, Local<bool>),
    mut camera: ResMut<FieldCamera>,
) {
    let Some(world) = &scene.world else { return };
    let is_watching = scene.role == Role::Watcher && scene.has_panels();
    if std::mem::replace(&mut *was_watching, is_watching) != is_watching || *cut == Cut::Match {
        camera.following = is_watching.then_some(0.0);
    }
    match requests.read().last() {
        Some(LookAt(point)) if is_watching => camera.dwell_on(world, place(*point)),
        Some(LookAt(point)) => camera.look_at(place(*point)),
        None => camera.follow(world, &scene.events, time.delta_secs()),
    }
    let left_after_a_second = match (scene.role, settings.reduced_motion) {
        (Role::Backdrop, true) => return,
        (Role::Backdrop, false) => {
            let slack = camera.seen().half_size().min_element() * 0.4;
            let strayed = action(world, &camera).filter(|action| action.distance(camera.goal.centre) > slack);
            camera.goal.centre = strayed.unwrap_or(camera.goal.centre);
            DRIFT
        }
        (_, true) => 0.0,
        (_, false) if camera.follows() => FOLLOWING,
        (_, false) => GLIDE,
    };
    camera.glide(1.0 - left_after_a_second.powf(time.delta_secs()));
}

/// Where a backdrop looks: at the fight, or until there is one, at the ant nearest the map's centre.
fn action(world: &World, camera: &FieldCamera) -> Option<Vec2> {
    let nearest = || world.ants().iter().map(|ant| place(ant.at)).min_by_key(|at| at.length_squared() as u32);
    let at = battle::largest(world).map(|battle| battle.centre).or_else(nearest)?;
    let aside = if world.colonies().is_empty() && !camera.on_a_phone {
        CLEAR_OF_MENU * camera.window.width() / camera.goal.zoom
    } else {
        0.0
    };
    Some(at - Vec2::X * aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_under_the_pointer_stays_there_throughout_a_zoom() {
        let mut camera = FieldCamera::default();
        let pointer = egui::pos2(900.0, 200.0);
        let under = camera.to_field(pointer);
        camera.zoom_about(pointer, 2.0);
        for _ in 0..20 {
            camera.glide(0.4);
            assert!(camera.to_screen(under).distance(pointer) < 0.1);
        }
        assert!((camera.zoom() - 2.0 * AT_HOME).abs() < 0.01);
    }

    #[test]
    fn pinched_ground_stays_between_the_fingers() {
        let mut camera = FieldCamera::default();
        let (from, to) = (egui::pos2(500.0, 300.0), egui::pos2(560.0, 280.0));
        let under = camera.to_field(from);
        camera.pinch(from, to, 1.5);
        assert!(camera.to_screen(under).distance(to) < 0.1);
        assert_eq!(camera.zoom(), 1.5 * AT_HOME);
    }

    #[test]
    fn the_camera_cannot_leave_the_map() {
        let mut camera = FieldCamera::default();
        camera.drag(egui::vec2(1e6, -1e6));
        camera.zoom_about(Pos2::ZERO, 1e6);
        camera.glide(1.0);
        assert!(camera.centre().abs().cmple(camera.half_map).all());
        assert!(camera.zoom() <= CLOSEST + 0.01);
    }
}
