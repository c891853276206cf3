//! The interface of a match: a bar above the field, the nest below it, and labels on it.

mod alerts;
mod armies;
mod chart;
mod destinations;
mod labels;
mod minimap;
mod names;
mod nest;
mod paint;
mod pointer;
mod ticker;
mod top_bar;
mod ways;

use antfront_sim::World;
use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::field::Step;
use crate::field::camera::View;
use crate::field::controls::Controls;
use crate::model::scene::{Role, Scene};
use crate::model::{Focus, Stage};
pub use alerts::Alerts;
pub use chart::paint_map;
pub use paint::paint_ant;

/// Heights, in points.
pub const TOP_BAR: f32 = 44.0;
const NEST_STRIP: f32 = 190.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Alerts>()
        .add_systems(Update, alerts::gather.in_set(Step::React))
        .add_systems(EguiPrimaryContextPass, measure_screen.before(Stage::Field))
        .add_systems(EguiPrimaryContextPass, show.in_set(Stage::Field).in_set(Shown));
}

/// By the end of this set, the camera has taken this frame's input.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shown;

/// Also behind the loading screen, so that the first shot is framed for the real size.
fn measure_screen(mut contexts: EguiContexts, mut view: ResMut<View>) -> Result {
    view.screen = contexts.ctx_mut()?.viewport_rect();
    Ok(())
}

fn has_panels(scene: &Scene) -> bool {
    scene.role != Role::Backdrop && scene.world.as_ref().is_some_and(|world| !world.colonies().is_empty())
}

/// The part of the screen that is left for the field.
pub fn window(screen: egui::Rect, scene: &Scene) -> egui::Rect {
    let top = screen.top() + TOP_BAR;
    match scene.role {
        _ if has_panels(scene) => {
            screen.with_min_y(top).with_max_y((screen.bottom() - scene.footer - NEST_STRIP).max(top + 1.0))
        }
        Role::Watcher => screen.with_max_x((screen.right() - super::lab::PANEL_WIDTH).max(screen.left() + 1.0)),
        Role::Backdrop | Role::Player(_) => screen,
    }
}

/// What every part of the interface is drawn with.
struct Hud<'a, 'w> {
    ui: &'a Ui,
    world: &'a World,
    controls: &'a mut Controls<'w>,
    /// Real time, which goes on in a pause.
    seconds: f32,
}

impl Hud<'_, '_> {
    /// Swings between 0 and 1, unless the player has asked for stillness.
    fn pulse(&self) -> f32 {
        if self.controls.settings.reduced_motion { 1.0 } else { 0.5 + 0.5 * (self.seconds * 6.0).sin() }
    }

    fn tip(&self, rect: egui::Rect, text: &str) {
        let id = egui::Id::new(("tip", rect.left() as i32, rect.top() as i32));
        self.ui.interact(rect, id, egui::Sense::hover()).on_hover_text(text);
    }

    /// Makes `rect` clickable, and known by `name` to the tutorial.
    fn button(&self, rect: egui::Rect, name: &str) -> egui::Response {
        crate::theme::landmark_at(self.ui.ctx(), name, rect);
        self.ui.interact(rect, egui::Id::new(name), egui::Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

fn show(
    mut contexts: EguiContexts,
    mut controls: Controls,
    focus: Res<Focus>,
    mut traffic: Local<nest::Traffic>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let screen = controls.view.screen;
    let window = window(screen, &controls.scene);
    controls.view.window = window;
    let Some(world) = controls.scene.world.clone().filter(|_| controls.scene.role != Role::Backdrop) else {
        return Ok(());
    };
    let ui = Ui::new(ctx.clone(), "field".into(), UiBuilder::new().layer_id(LayerId::background()).max_rect(screen));
    let mut hud = Hud { ui: &ui, world: &world, seconds: controls.time.elapsed_secs(), controls: &mut controls };
    let hovered = if focus.pointer_free { pointer::work_the_ground(&mut hud) } else { None };
    // A window shrunk to almost nothing has no room for panels.
    if !has_panels(&hud.controls.scene) || screen.width() < 400.0 {
        return Ok(());
    }
    let armies = armies::count(&hud);
    ways::show(&hud, hovered);
    labels::show(&mut hud, &armies);
    top_bar::show(&mut hud, screen.with_max_y(window.top()));
    let strip = screen.with_min_y(window.bottom()).with_max_y(window.bottom() + NEST_STRIP);
    let (minimap, nest) = strip.split_left_right_at_x(strip.left() + (strip.width() * 0.18).min(260.0));
    nest::show(&mut hud, strip, nest, &mut traffic);
    minimap::show(&mut hud, minimap);
    destinations::show(&mut hud, nest);
    ticker::show(&mut hud, &armies);
    Ok(())
}
