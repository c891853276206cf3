//! Opening the window, or saying why it cannot be opened.

use std::panic;

use antfront_gui::model::layout::DESIGN_SIZE;
use antfront_gui::model::settings::Settings;
use bevy::app::{PluginGroupBuilder, ScheduleRunnerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{ExitCondition, WindowMode, WindowResizeConstraints, WindowResolution};
use bevy::winit::WinitPlugin;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiClipboard, EguiInputSet, EguiPlugin, egui};

use crate::failure::Failure;

const WITHOUT_A_WINDOW: &str = "`antfront bot`, `verify`, `inspect` and `simulate` need no window";

/// Fails early, before a seat is taken or a port opened, where there is plainly no display.
pub fn check() -> Result<(), Failure> {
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
    started(build)
}

/// Bevy, with only a graphics driver. It updates as fast as it can.
pub fn new_app_with_no_window() -> Result<App, Failure> {
    started(|| {
        let no_window = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
        let mut app = App::new();
        app.add_plugins((plugins(no_window).disable::<WinitPlugin>(), ScheduleRunnerPlugin::default()));
        app
    })
}

fn started(build: fn() -> App) -> Result<App, Failure> {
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
        resize_constraints: WindowResizeConstraints { min_width: 360.0, min_height: 360.0, ..default() },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(plugins(WindowPlugin { primary_window: Some(window), ..default() }));
    let before_egui_reads = fill_pastes.after(EguiInputSet::ReadBevyMessages).before(EguiInputSet::WriteEguiEvents);
    app.add_plugins((EguiPlugin::default(), super::icon::plugin))
        .add_systems(PreUpdate, before_egui_reads)
        .add_systems(Update, obey_full_screen.run_if(resource_changed::<Settings>));
    app
}

fn plugins(windows: WindowPlugin) -> PluginGroupBuilder {
    let filter = "wgpu=error,naga=error,winit=error,bevy_render::renderer=error,bevy_egui=error".into();
    let log = LogPlugin { level: Level::WARN, filter, ..default() };
    // Otherwise the first frames are blank, while their shaders wait for a free core.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    DefaultPlugins.set(windows).set(log).set(render)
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
        format!(
            "the window cannot be opened on this display: {panic}. docs/installing.md lists the libraries that it needs"
        )
    }
}

/// A Paste button has no clipboard at hand, so it asks with an empty paste.
fn fill_pastes(mut inputs: MessageMutator<EguiInputEvent>, mut clipboard: ResMut<EguiClipboard>) {
    for input in inputs.read() {
        if let egui::Event::Paste(text) = &mut input.event
            && text.is_empty()
        {
            *text = clipboard.get_text().unwrap_or_default();
        }
    }
}

fn obey_full_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.fullscreen { full } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    }
}
