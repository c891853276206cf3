//! The interface of a match: a bar above the field, the nest beside or below it, and labels on it.
//!
//! `keys`, `pointer` and `touch` work the `controls`. A phone has panels of its own, in `phone`.

mod alerts;
mod armies;
mod chart;
mod context;
mod controls;
mod destinations;
mod digging;
mod goal;
mod keys;
mod labels;
mod launch;
mod minimap;
mod mix;
mod names;
mod nest;
mod orders;
mod paint;
mod phone;
mod pointer;
mod race;
mod signs;
mod ticker;
mod top_bar;
mod touch;
mod ways;

use bevy::prelude::*;
use bevy_egui::egui::{LayerId, Ui, UiBuilder};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::field::Grain;
use crate::model::scene::Step;
use crate::model::{Focus, Layout, Role, Stage};
use alerts::Alerts;
use armies::Army;
pub use chart::paint_map;
use context::{Gathering, Hud};
use controls::Controls;
pub use controls::Selection;
use nest::{Plan, Traffic};
pub use paint::paint_ant;
use touch::Gestures;

pub fn plugin(app: &mut App) {
    app.add_plugins((controls::plugin, keys::plugin, touch::plugin))
        .init_resource::<Alerts>()
        .add_systems(Update, alerts::gather.in_set(Step::React))
        .add_systems(EguiPrimaryContextPass, show.in_set(Stage::Field));
}

fn show(
    mut contexts: EguiContexts,
    mut controls: Controls,
    (focus, grain): (Res<Focus>, Res<Grain>),
    mut layout: ResMut<Layout>,
    mut gestures: ResMut<Gestures>,
    mut traffic: Local<Traffic>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let Some(world) = controls.scene.world.clone().filter(|_| controls.scene.role != Role::Backdrop) else {
        return Ok(());
    };
    let behind_all = UiBuilder::new().layer_id(LayerId::background()).max_rect(layout.screen);
    let mut hud = Hud {
        ui: &Ui::new(ctx.clone(), "field".into(), behind_all),
        world: &world,
        seconds: controls.time.elapsed_secs(),
        controls: &mut controls,
        layout: *layout,
        gestures: if focus.pointer_free { std::mem::take(&mut gestures) } else { default() },
        grain: &grain,
        gathering: default(),
    };
    let hovered = if focus.pointer_free { pointer::work_the_ground(&mut hud) } else { None };
    // A window shrunk to almost nothing has no room for panels.
    if !hud.controls.scene.has_panels() || layout.field.size().min_elem() < 40.0 {
        return Ok(());
    }
    hud.gathering = Gathering::of(&world, hud.controls.selection.nest);
    let armies = armies::count(&hud);
    ways::show(&hud, hovered);
    labels::show(&mut hud, &armies);
    race::show(&hud);
    goal::show(&hud);
    top_bar::show(&mut hud);
    if layout.is_phone() {
        let covered_from = phone::show(&mut hud, &armies, &mut traffic);
        layout.free.max.y = covered_from.clamp(layout.free.top(), layout.free.bottom());
        layout.share(ctx);
    } else {
        desktop_panels(&mut hud, &armies, &mut traffic);
    }
    Ok(())
}

fn desktop_panels(hud: &mut Hud, armies: &[Army], traffic: &mut Traffic) {
    let strip = hud.layout.screen.with_min_y(hud.layout.field.bottom()).with_max_y(hud.layout.footer.top());
    let (minimap, nest) = strip.split_left_right_at_x(strip.left() + (strip.width() * 0.18).min(260.0));
    let plan = Plan::desktop(nest).of(hud.world, hud.controls.selection.nest);
    nest::show(hud, &plan, strip, traffic);
    minimap::show(hud, minimap);
    destinations::show(hud, nest);
    ticker::show(hud, armies);
}
