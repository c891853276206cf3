//! Which part of the field is on the screen.

use antfront_sim::World;
use bevy::camera::CameraMainTextureUsages;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use bevy_egui::egui::{self, Pos2};

use crate::model::scene::{Cut, LookAt, Role, Scene};
use super::units::place;
use super::{Step, battle};
use crate::model::settings::Settings;

/// Zooms, in points to the u.
const CLOSEST: f32 = 56.0;
const AT_HOME: f32 = 10.0;
const BEHIND_MENU: f32 = 19.0;
/// The share of the way to its goal that a gliding camera has left after a second.
const GLIDE: f32 = 0.0001;
const DRIFT: f32 = 0.25;
/// The main menu covers the left of the screen, so its battle is this share of the width to the right.
const CLEAR_OF_MENU: f32 = 0.16;

pub fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, Msaa::Off, CameraMainTextureUsages::default().with(TextureUsages::COPY_DST)));
        })
        .add_systems(Update, (frame_new_match, steer).chain().in_set(Step::React));
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Shot {
    centre: Vec2,
    zoom: f32,
}

/// Maps places on the field (u, y up) to the screen (egui's points, y down).
#[derive(Resource, Clone, Debug)]
pub struct View {
    now: Shot,
    goal: Shot,
    half_map: Vec2,
    pub screen: egui::Rect,
    /// The part of the screen that no panel covers. The camera's centre is its centre.
    pub window: egui::Rect,
    /// The place under the pointer, on the field or on the minimap.
    pub pointer: Option<Vec2>,
}

impl Default for View {
    fn default() -> Self {
        let screen = egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let shot = Shot { centre: Vec2::ZERO, zoom: AT_HOME };
        Self { now: shot, goal: shot, half_map: Vec2::splat(100.0), screen, window: screen, pointer: None }
    }
}

impl View {
    /// Points to the u.
    pub fn zoom(&self) -> f32 {
        self.now.zoom
    }

    pub fn centre(&self) -> Vec2 {
        self.now.centre
    }

    pub fn to_screen(&self, place: Vec2) -> Pos2 {
        let offset = (place - self.now.centre) * self.now.zoom;
        self.window.center() + egui::vec2(offset.x, -offset.y)
    }

    pub fn to_field(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.window.center()) / self.now.zoom;
        self.now.centre + Vec2::new(offset.x, -offset.y)
    }

    /// The ground that can be seen.
    pub fn seen(&self) -> Rect {
        Rect::from_corners(self.to_field(self.window.min), self.to_field(self.window.max))
    }

    /// The height of the panels under the field, in points.
    pub fn covered_below(&self) -> f32 {
        self.screen.bottom() - self.window.bottom()
    }

    pub fn look_at(&mut self, place: Vec2) {
        self.goal.centre = place;
    }

    /// Moves at once, as if the ground were dragged by `points`.
    pub fn drag(&mut self, points: egui::Vec2) {
        let shift = Vec2::new(-points.x, points.y) / self.now.zoom;
        self.now.centre += shift;
        self.goal.centre += shift;
    }

    pub fn zoom_in(&mut self, factor: f32) {
        self.goal.zoom = (self.goal.zoom * factor).clamp(self.farthest(), CLOSEST);
    }

    /// Zooms so that the ground under `pivot` stays there.
    pub fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let under = self.to_field(pivot);
        self.zoom_in(factor);
        self.goal.centre = under + (self.now.centre - under) * self.now.zoom / self.goal.zoom;
    }

    pub fn go_home(&mut self, nest: Vec2) {
        // A little toward the middle, where everything comes from. Up and down, that would hide the seeds.
        self.goal = Shot { centre: nest - Vec2::X * nest.x.clamp(-14.0, 14.0), zoom: self.goal.zoom.max(AT_HOME) };
    }

    /// Shows the whole map, or goes back in if it is already shown.
    pub fn toggle_overview(&mut self, back_to: Vec2) {
        if self.goal.zoom > self.farthest() * 1.05 {
            self.goal = Shot { centre: Vec2::ZERO, zoom: self.farthest() };
        } else {
            self.go_home(back_to);
        }
    }

    /// Cuts to a shot that holds all of `area`.
    pub fn frame(&mut self, world: &World, area: Rect) {
        self.half_map = place(world.map().half_size);
        self.goal = Shot { centre: area.center(), zoom: self.zoom_to_fit(area.half_size()).min(BEHIND_MENU) };
        self.now = self.goal;
    }

    fn zoom_to_fit(&self, half_size: Vec2) -> f32 {
        (Vec2::new(self.window.width(), self.window.height()) / (2.0 * half_size + 12.0)).min_element()
    }

    fn farthest(&self) -> f32 {
        self.zoom_to_fit(self.half_map).clamp(0.01, AT_HOME)
    }

    fn glide(&mut self, share: f32) {
        self.goal.zoom = self.goal.zoom.clamp(self.farthest(), CLOSEST);
        // Easing the view's width, not its zoom, keeps the pivot of a zoom still all the way.
        self.now.zoom = self.now.zoom.recip().lerp(self.goal.zoom.recip(), share).recip();
        self.now.centre = self.now.centre.lerp(self.goal.centre, share);
        // It comes fully to rest, so that the picture of the ground can be kept.
        if self.now.centre.distance(self.goal.centre) * self.now.zoom < 0.2
            && (self.now.zoom / self.goal.zoom - 1.0).abs() < 0.0005
        {
            self.now = self.goal;
        }
        let half_window = Vec2::new(self.window.width(), self.window.height()) / 2.0;
        for shot in [&mut self.now, &mut self.goal] {
            let room = (self.half_map - half_window * 0.7 / shot.zoom).max(Vec2::ZERO);
            shot.centre = shot.centre.clamp(-room, room);
        }
    }
}

fn frame_new_match(scene: Res<Scene>, cut: Res<Cut>, mut view: ResMut<View>) {
    let Some(world) = scene.world.as_ref().filter(|_| *cut == Cut::Match) else { return };
    view.window = super::hud::window(view.screen, &scene);
    let nests = &world.map().nests;
    let ants = world.ants().iter().flat_map(|ant| [ant.at, ant.goal]);
    let places = nests.iter().copied().chain(ants.filter(|_| nests.is_empty())).map(place);
    let area = places
        .map(|at| Rect::from_center_size(at, Vec2::splat(if nests.is_empty() { 4.0 } else { 60.0 })))
        .reduce(|all, one| all.union(one));
    view.frame(world, area.unwrap_or(Rect::from_center_half_size(Vec2::ZERO, place(world.map().half_size))));
    match scene.role {
        Role::Player(colony) => view.go_home(nests.get(colony.index()).map_or(Vec2::ZERO, |&nest| place(nest))),
        Role::Backdrop => {
            view.goal.zoom = BEHIND_MENU;
            view.goal.centre = action(world, &view).unwrap_or_default();
        }
        Role::Watcher => {}
    }
    view.now = view.goal;
}

fn steer(
    scene: Res<Scene>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut requests: MessageReader<LookAt>,
    mut view: ResMut<View>,
) {
    let Some(world) = &scene.world else { return };
    if let Some(LookAt(point)) = requests.read().last() {
        view.look_at(place(*point));
    }
    let left_after_a_second = match (scene.role, settings.reduced_motion) {
        (Role::Backdrop, true) => return,
        (Role::Backdrop, false) => {
            let slack = view.seen().half_size().min_element() * 0.4;
            let strayed = action(world, &view).filter(|action| action.distance(view.goal.centre) > slack);
            view.goal.centre = strayed.unwrap_or(view.goal.centre);
            DRIFT
        }
        (_, true) => 0.0,
        (_, false) => GLIDE,
    };
    view.glide(1.0 - left_after_a_second.powf(time.delta_secs()));
}

/// Where a backdrop looks: at the fight, or until there is one, at the ant nearest the map's centre.
fn action(world: &World, view: &View) -> Option<Vec2> {
    let nearest = || world.ants().iter().map(|ant| place(ant.at)).min_by_key(|at| at.length_squared() as u32);
    let at = battle::largest(world).map(|battle| battle.centre).or_else(nearest)?;
    let aside = if world.colonies().is_empty() { CLEAR_OF_MENU * view.window.width() / view.goal.zoom } else { 0.0 };
    Some(at - Vec2::X * aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_under_the_pointer_stays_there_throughout_a_zoom() {
        let mut view = View::default();
        let pointer = egui::pos2(900.0, 200.0);
        let under = view.to_field(pointer);
        view.zoom_about(pointer, 2.0);
        for _ in 0..20 {
            view.glide(0.4);
            assert!(view.to_screen(under).distance(pointer) < 0.1);
        }
        assert!((view.zoom() - 2.0 * AT_HOME).abs() < 0.01);
    }

    #[test]
    fn the_camera_cannot_leave_the_map() {
        let mut view = View::default();
        view.drag(egui::vec2(1e6, -1e6));
        view.zoom_about(Pos2::ZERO, 1e6);
        view.glide(1.0);
        assert!(view.centre().abs().cmple(view.half_map).all());
        assert!(view.zoom() <= CLOSEST + 0.01);
    }
}
