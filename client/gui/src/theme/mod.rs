//! The one look of every screen: panels of dark soil, parchment text and an amber accent.

mod colonies;
mod icons;
mod inputs;
mod landmarks;
mod logo;
mod palette;
mod style;
mod buttons;

pub use colonies::{colony_colour, colony_name, marking, paint_marking};
pub use icons::{Icon, icon_button};
pub use inputs::{choice, drop_down, slider, switch, text_field};
pub use landmarks::{all_landmarks, find_landmark, landmark, landmark_at};
pub use logo::paint_logo;
pub use palette::*;
pub use style::{body, bold, display, hud_panel, install, panel, well};
pub use buttons::{
    button, caption, key_cap, note, paint_fade, paint_focus, paint_gauge, paint_key_cap, primary_button, small_button,
    spinner, tag, title, wide_button,
};
