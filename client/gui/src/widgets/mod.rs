//! What several screens are put together from.

pub mod banner;
pub mod castes;
pub mod challenge;
pub mod dialog;
pub mod drop_down;
pub mod game_menu;
pub mod graphs;
pub mod map_picker;
pub mod other_ways;
pub mod page;
pub mod qr;
pub mod rows;
pub mod seats;
