//! The interface of a match: a bar above the field, the nest beside or below it, and labels on it.
//!
//! `keys`, `pointer` and `touch` work the `controls`. A phone has panels of its own, in `phone`.

mod alerts;
mod beside;
mod chart;
mod context;
mod controls;
mod crowd;
mod destinations;
mod digging;
mod goal;
mod group_button;
mod keys;
mod labels;
mod launch;
mod minimap;
mod mix;
mod names;
pub(crate) mod narration;
mod nest;
mod orders;
mod paint;
mod phone;
mod pointer;
mod race;
mod raid;
mod routes;
mod signs;
mod standings;
mod targets;
mod ticker;
mod top_bar;
mod touch;
mod ways;

use antfront_client_core::story::{Army, find_armies};
use bevy::prelude::*;
use bevy_egui::egui::{LayerId, Ui, UiBuilder, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::field::Grain;
use crate::model::scene::Step;
use crate::model::{Cut, Focus, Layout, Role, Stage};
use alerts::Alerts;
pub(crate) use chart::paint_map;
use context::{Gathering, Hud};
use controls::Controls;
pub(crate) use controls::Selection;
use nest::{Plan, Traffic};
pub(crate) use paint::paint_ant;
use raid::RaidView;
use touch::Gestures;

pub fn plugin(app: &mut App) {
    app.add_plugins((controls::plugin, keys::plugin, touch::plugin))
        .init_resource::<Alerts>()
        .add_systems(Update, alerts::gather.in_set(Step::React))
        .add_systems(EguiPrimaryContextPass, show.in_set(Stage::Field));
}

/// What is kept from frame to frame.
#[derive(Default)]
struct Memory {
    /// Found once a tick.
    armies: (Option<u32>, Vec<Army>),
    traffic: Traffic,
    raid: RaidView,
}

fn show(
    mut contexts: EguiContexts,
    mut controls: Controls,
    (focus, grain, cut): (Res<Focus>, Res<Grain>, Res<Cut>),
    mut layout: ResMut<Layout>,
    mut gestures: ResMut<Gestures>,
    mut memory: Local<Memory>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if *cut != Cut::None {
        *memory = Memory::default();
    }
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
    let hovered = if focus.pointer_free { pointer::handle_on_field(&mut hud) } else { None };
    // A window shrunk to almost nothing has no room for panels.
    if !hud.controls.scene.has_panels() || layout.field.size().min_elem() < 40.0 {
        return Ok(());
    }
    hud.gathering = Gathering::of(&world, hud.controls.selection.nest);
    let Memory { armies: (counted_at, armies), traffic, raid } = &mut *memory;
    if counted_at.replace(world.tick()) != Some(world.tick()) {
        *armies = find_armies(&world);
    }
    routes::show(&hud, armies);
    ways::show(&hud, hovered);
    labels::show(&mut hud, armies);
    let mut corner = layout.free.left_top() + vec2(6.0, hud.controls.scene.card + 6.0);
    let plate = race::show(&hud, corner).or_else(|| goal::show(&hud).filter(|_| layout.is_phone()));
    corner.y = plate.map_or(corner.y, |plate| plate.bottom() + 6.0).max(corner.y);
    // A phone has no room for them beside a tray.
    if !layout.is_phone() || hud.controls.selection.group.is_none() {
        corner.y += beside::show(&mut hud, corner);
        raid.show(&mut hud, corner);
    }
    top_bar::show(&mut hud);
    if layout.is_phone() {
        let covered_from = phone::show(&mut hud, armies, traffic);
        layout.free.max.y = covered_from.clamp(layout.free.top(), layout.free.bottom());
        layout.share(ctx);
    } else {
        desktop_panels(&mut hud, armies, traffic);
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
