//! Opening the window, or saying why it cannot be opened.

use std::panic;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet};

use crate::failure::Failure;
use crate::model::settings::Settings;
use crate::theme;

/// Screens are laid out for this many points, and scaled to fill a window of any size.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

const WITHOUT_A_WINDOW: &str = "`antfront bot`, `verify`, `inspect` and `simulate` need no window";

/// Fails early, before a seat is taken or a port opened, where there is plainly no display.
pub fn check_display() -> Result<(), Failure> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let named_in_environment = cfg!(all(unix, not(target_os = "macos")));
    if named_in_environment && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(Failure::job(format!(
            "no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY is set. \
             Start the game from a desktop; {WITHOUT_A_WINDOW}"
        )));
    }
    Ok(())
}

/// Bevy, with a display and a graphics driver.
pub fn new_app() -> Result<App, Failure> {
    // Bevy's only way to report that either is missing is to panic.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(build);
    panic::set_hook(usual_hook);
    built.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Failure::job(explain(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default()))
    })
}

fn build() -> App {
    let window = Window {
        title: "Antfront".into(),
        name: Some("antfront".into()),
        resolution: WindowResolution::new(DESIGN_SIZE.x as u32, DESIGN_SIZE.y as u32),
        resize_constraints: WindowResizeConstraints { min_width: 800.0, min_height: 450.0, ..default() },
        ..default()
    };
    let filter = "wgpu=error,naga=error,winit=error,bevy_render::renderer=error,bevy_egui=error".into();
    let log = LogPlugin { level: Level::WARN, filter, ..default() };
    // Otherwise the first frames are blank, while their shaders wait for a free core.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(log).set(render),
    );
    app.add_plugins(EguiPlugin::default());
    app
}

fn explain(panic: &str) -> String {
    if panic.contains("GPU") {
        "no graphics driver was found. Install one for Vulkan, Metal or Direct3D 12 \
         (on Debian: libvulkan1 and mesa-vulkan-drivers)"
            .into()
    } else if panic.contains("XOpenDisplayFailed") || panic.contains("NoCompositor") {
        format!(
            "the display named by DISPLAY or WAYLAND_DISPLAY does not answer. \
             Start the game from a desktop; {WITHOUT_A_WINDOW}"
        )
    } else {
        format!("the window cannot be opened on this display: {panic}. The README lists the libraries that it needs")
    }
}

pub fn plugin(app: &mut App) {
    // Left unordered, a new glyph or picture can reach the graphics card a frame after the shape that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(PreUpdate, dress.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput));
}

fn dress(mut context: Single<&mut EguiContext>, window: Single<&Window>, settings: Res<Settings>) {
    let is_new = context.is_added();
    let ctx = context.get_mut();
    if is_new {
        theme::install(ctx);
    }
    let fit = (window.size() / DESIGN_SIZE).min_element();
    // In steps, since each new scale draws the fonts again. A minimised window has no size.
    let zoom = (fit * settings.ui_scale * 20.0 + 0.01).floor() / 20.0;
    if zoom > 0.25 {
        ctx.set_zoom_factor(zoom);
    }
    let animation_seconds = if settings.reduced_motion { 0.0 } else { 0.12 };
    if ctx.global_style().animation_time != animation_seconds {
        ctx.all_styles_mut(|style| style.animation_time = animation_seconds);
    }
}
