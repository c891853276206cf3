//! The one look of every screen: panels of dark soil, parchment text and an amber accent.

mod buttons;
mod colonies;
mod icons;
mod inputs;
mod landmarks;
mod logo;
mod medals;
mod palette;
mod shapes;
mod style;
mod text;
mod text_field;

pub use buttons::{button, paint_focus, primary_button, small_button, wide_button};
pub use colonies::{colony_colour, colony_name, marking, paint_marking, wear_colours, worn_by};
pub use icons::{Icon, icon_button};
pub use inputs::{choice, slider, switch};
pub use landmarks::{Landmark, all_landmarks, find_landmark, landmark, landmark_at, place_at};
pub use logo::{LOGO_SIZE, paint_logo};
pub use medals::{medal_colour, paint_medal};
pub use palette::*;
pub use shapes::{paint_fade, paint_gauge, spinner};
pub use style::{
    add_fallback_font, body, bold, control_height, display, hud_panel, install, least_control, panel, scroll_area,
    set_least_control, well,
};
pub use text::{caption, key_cap, note, paint_key_cap, tag, title};
pub use text_field::{Edited, TextBox, TextField, TextKind, Typed, hear_page_inputs, text_boxes};
