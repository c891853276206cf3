//! The window's icon, on Windows and X11. Wayland takes it from the entry that `antfront register` installs.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use tiny_skia::Pixmap;
use winit::window::Icon;

const ICON_PNG: &[u8] = include_bytes!("../../../deploy/antfront.png");

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// The windows are the main thread's.
fn set_icon(_: NonSendMarker) {
    let picture = Pixmap::decode_png(ICON_PNG).ok();
    let icon =
        picture.and_then(|picture| Icon::from_rgba(picture.data().to_vec(), picture.width(), picture.height()).ok());
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
