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

pub(crate) use buttons::{button, paint_focus, primary_button, small_button, wide_button};
pub(crate) use colonies::{colony_colour, colony_name, marking, paint_marking, wear_colours, worn_by};
pub(crate) use icons::{Icon, icon_button};
pub(crate) use inputs::{choice, slider, switch};
pub(crate) use landmarks::{Landmark, all_landmarks, find_landmark, landmark, landmark_at, place_at};
pub(crate) use logo::{LOGO_SIZE, paint_logo};
pub(crate) use medals::{medal_colour, paint_medal};
pub(crate) use palette::*;
pub(crate) use shapes::{paint_fade, paint_gauge, spinner};
pub use style::install;
pub(crate) use style::{
    add_fallback_font, body, bold, control_height, display, hud_panel, least_control, panel, scroll_area,
    set_least_control, well,
};
pub(crate) use text::{caption, key_cap, note, paint_key_cap, tag, title};
pub use text_field::{TextBox, TextKind, Typed};
pub(crate) use text_field::{TextField, hear_page_inputs, text_boxes};
